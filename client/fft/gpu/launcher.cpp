#include "client/fft/gpu/launcher.hpp"

#include <tuple>

#include "client/fft/gpu/schedule.hpp"
#include "client/runtime/log.hpp"

namespace residuum::mersenne {
namespace {

using opencl::Buffer;
using opencl::Launch;
using opencl::ProgramSource;
using Kind = Pass::Kind;

// As in kernels/fft/work_queue.cl and command_batch.cl.
constexpr std::size_t kCounterBytes = 128;
struct BatchEntry {
  Kind kind = Kind::kEnd;
  std::array<cl_uchar, 3> slots = {};
  cl_uint end = UINT32_MAX;
};

}  // namespace

Launcher::Launcher(std::shared_ptr<opencl::Session> session, Plan plan, std::uint32_t exponent)
    : session_(std::move(session)),
      plan_(std::move(plan)),
      exponent_(exponent),
      base_{static_cast<cl_uint>(exponent / plan_.words()),
            static_cast<cl_uint>((exponent % plan_.words() << 32) / plan_.words())},
      spectrum_(session_->allocate(std::max(plan_.spectrum_bytes(), plan_.register_bytes()))),
      roundoff_(session_->allocate(sizeof(cl_float))),
      flag_(session_->allocate(sizeof(cl_uint))),
      can_run_batches_(plan_.launches == Launches::kChained) {
  const RootTables tables = make_root_tables(plan_);
  sources_ = kernel_sources(plan_, tables, session_->device());
  program_ = session_->build(sources_.main());
  roots_ = session_->upload(limbs_of_roots(plan_, tables, exponent));
  pairs_ = session_->upload(tables.pairs);
  const Weights weights = make_weights(plan_, exponent);
  factors_ = session_->upload(weights.factors);
  phases_ = session_->upload(weights.phases);
  session_->clear(roundoff_);
  if (!sources_.is_chained) return;
  const Schedule schedule =
      make_schedule(plan_, tables, session_->device().resident_groups(plan_.rows.items));
  schedule_ = session_->upload(schedule.tasks);
  schedule_size_ = static_cast<cl_uint>(schedule.tasks.size());
  work_queue_ = session_->allocate((schedule.counters + 1) * kCounterBytes);
  carry_buffer_ = session_->allocate(sizeof(cl_long) * plan_.carry_tasks() * plan_.height());
  if (plan_.has_fused_middle()) second_spectrum_ = session_->allocate(plan_.spectrum_bytes());
}

Launcher::Addend Launcher::addend_of(Affine then) const {
  const std::uint64_t place = std::uint64_t{then.addend_bit()} * plan_.words();
  return {then.addend, static_cast<cl_uint>(place / exponent_),
          static_cast<cl_uint>(place % exponent_), exponent_};
}

template <typename... Arguments>
void Launcher::launch(std::string_view name, Launch size, const Arguments&... arguments) {
  auto found = kernels_.find(name);
  if (found == kernels_.end()) {
    found = kernels_.emplace(name, session_->kernel(program_, std::string(name))).first;
  }
  session_->run(found->second, size, arguments...);
}

void Launcher::import_words(const Buffer& target) {
  launch("import_words", over_runs(plan_.word_bytes() + plan_.register_bytes()), target, spectrum_);
}

void Launcher::export_words(const Buffer& source) {
  launch("export_words", over_runs(plan_.word_bytes() + plan_.register_bytes()), spectrum_, source,
         phases_, base_);
}

bool Launcher::are_equal(const Buffer& a, const Buffer& b) {
  run(Pass{Kind::kSubtract, {&spectrum_, &a, &b}});
  session_->clear(flag_);
  launch("flag_nonzero", over_runs(plan_.register_bytes()), flag_, spectrum_, phases_, base_);
  return session_->read<cl_uint>(flag_, 1).front() == 0;
}

void Launcher::run_apart(const CommandBatch& batch) {
  for (const Pass& pass : batch.passes()) run(pass);
}

// The last squaring is never in the chain.
void Launcher::square(const Buffer& target, std::uint64_t times, Affine then,
                      std::uint64_t triplings) {
  run(Pass{Kind::kForwardColumns, {&target}});
  if (times > 1) square_chained(static_cast<cl_uint>(times - 1), then, triplings);
  if (plan_.middle > 1) run(Pass{Kind::kForwardMiddle});
  launch("square_rows", over_pairs(2), spectrum_, roots_, pairs_);
  if (plan_.middle > 1) run(Pass{Kind::kInverseMiddle});
  run(Pass{Kind::kInverseColumns, {&target}}, then.after(times - 1));
}

double Launcher::take_roundoff() {
  const float roundoff = session_->read<cl_float>(roundoff_, 1).front();
  session_->clear(roundoff_);
  return roundoff;
}

Launch Launcher::over_runs(std::size_t bytes) const {
  return {plan_.runs() / plan_.plain_items(), plan_.plain_items(), bytes};
}

Launch Launcher::over_pairs(std::size_t spectra) const {
  return {plan_.pair_count(), plan_.rows.items, spectra * plan_.spectrum_bytes()};
}

Launch Launcher::over_work_queue(std::size_t bytes) const {
  const std::size_t max_tasks = std::max<std::size_t>(plan_.carry_tasks(), plan_.pair_count());
  return {std::min(session_->device().resident_groups(plan_.rows.items), max_tasks),
          plan_.rows.items, bytes};
}

Launch Launcher::tasks_of(Kind kind) const {
  const auto over_strips = [this](std::size_t bytes) {
    return Launch{plan_.strips(), plan_.columns.items, bytes};
  };
  switch (kind) {
    case Kind::kCopy:
      return over_strips(2 * plan_.register_bytes());
    case Kind::kSubtract:
      return over_strips(3 * plan_.register_bytes());
    case Kind::kForwardColumns:
    case Kind::kInverseColumns:
      return over_strips(plan_.register_bytes() + plan_.spectrum_bytes());
    case Kind::kForwardMiddle:
    case Kind::kInverseMiddle:
      return {plan_.middle_tasks(), plan_.rows.items, 2 * plan_.spectrum_bytes()};
    case Kind::kPrepareRows:
      return over_pairs(2);
    case Kind::kMultiplyRows:
      return over_pairs(3);
    case Kind::kEnd:
      break;
  }
  return {};
}

void Launcher::run(const Pass& pass, Affine then) {
  const auto [first, second, third] = pass.buffers;
  const Launch size = tasks_of(pass.kind);
  switch (pass.kind) {
    case Kind::kCopy:
      return session_->copy(*first, *second, plan_.register_bytes());
    case Kind::kSubtract:
      return launch("subtract_registers", over_runs(size.bytes_moved), *first, *second, *third,
                    phases_, base_);
    case Kind::kForwardColumns:
      return launch("forward_columns", size, spectrum_, *first, roots_, factors_, phases_, base_);
    case Kind::kForwardMiddle:
      return launch("forward_middle", size, spectrum_, roots_);
    case Kind::kPrepareRows:
      return launch("prepare_rows", size, spectrum_, roots_, pairs_, *first);
    case Kind::kMultiplyRows:
      return launch("multiply_rows", size, spectrum_, roots_, pairs_, *first);
    case Kind::kInverseMiddle:
      return launch("inverse_middle", size, spectrum_, roots_);
    case Kind::kInverseColumns:
      return launch("inverse_columns", size, spectrum_, *first, roots_, factors_, phases_, base_,
                    then.multiplier, addend_of(then), roundoff_);
    case Kind::kEnd:
      return;
  }
}

bool Launcher::load_batch_kernel() {
  if (!can_run_batches_ || kernels_.contains("run_batch")) return can_run_batches_;
  try {
    kernels_.emplace("run_batch",
                     session_->kernel(session_->build(sources_.command_batch()), "run_batch"));
  } catch (const opencl::CompileError& error) {
    log("Launching each pass apart, since {}", error.what());
    can_run_batches_ = false;
  }
  return can_run_batches_;
}

void Launcher::run_together(const CommandBatch& batch) {
  if (batch.passes().size() < 2 || !load_batch_kernel()) return run_apart(batch);
  std::array<BatchEntry, CommandBatch::kMaxPasses + 1> entries;
  cl_uint queue_head = 0;
  std::size_t bytes = 0;
  for (auto* entry = entries.begin(); const Pass& pass : batch.passes()) {
    const Launch tasks = tasks_of(pass.kind);
    queue_head += static_cast<cl_uint>(tasks.groups);
    bytes += tasks.bytes_moved;
    *entry++ = {pass.kind, batch.slots_of(pass), queue_head};
  }
  std::array<const Buffer*, CommandBatch::kSlots> slots{};
  slots.fill(&spectrum_);
  std::ranges::copy(batch.buffers(), slots.begin());
  session_->clear(work_queue_);
  const auto launch_with = [&](const auto*... buffers) {
    launch("run_batch", over_work_queue(bytes), spectrum_, roots_, pairs_, factors_, phases_, base_,
           roundoff_, work_queue_, entries, *buffers...);
  };
  std::apply(launch_with, slots);
}

// Returns the name to launch it by.
std::string_view Launcher::load_chain(Affine then, cl_ulong triplings) {
  const bool is_shifted = then.shift.bits != 0;
  if (!is_shifted && triplings == 0) return "square_chain";
  const std::string_view name = is_shifted ? "square_chain, shifted" : "square_chain, tripling";
  if (!kernels_.contains(name)) {
    const ProgramSource source = is_shifted ? sources_.shifted_chain() : sources_.tripling_chain();
    kernels_.emplace(name, session_->kernel(session_->build(source), "square_chain"));
  }
  return name;
}

void Launcher::square_chained(cl_uint count, Affine then, cl_ulong triplings) {
  const std::string_view name = load_chain(then, triplings);
  session_->clear(work_queue_);
  session_->clear(carry_buffer_);
  launch(name, over_work_queue(count * plan_.squaring_bytes()), spectrum_,
         plan_.has_fused_middle() ? second_spectrum_ : spectrum_, roots_, pairs_, factors_, phases_,
         base_, addend_of(then), roundoff_, carry_buffer_, schedule_, schedule_size_, work_queue_,
         count, triplings);
}

}  // namespace residuum::mersenne
