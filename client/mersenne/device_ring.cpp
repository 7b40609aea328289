#include "client/mersenne/device_ring.hpp"

#include <map>

#include "client/mersenne/arithmetic.hpp"
#include "client/mersenne/kernel_source.hpp"
#include "client/mersenne/schedule.hpp"
#include "client/opencl/session.hpp"
#include "core/mersenne/words.hpp"

namespace residuum::mersenne {
namespace {

using opencl::Buffer;
using opencl::Kernel;
using opencl::Launch;

// As in kernels/mersenne/digits.cl and chain.cl.
struct Base {
  cl_uint small_bits;
  cl_uint big_phases;
};
constexpr std::size_t kCounterBytes = 128;

template <typename Word>
class DeviceRing final : public Ring {
 public:
  DeviceRing(std::shared_ptr<opencl::Session> session, Plan plan, std::uint32_t exponent)
      : session_(std::move(session)),
        plan_(std::move(plan)),
        exponent_(exponent),
        base_{static_cast<cl_uint>(exponent / plan_.words()),
              static_cast<cl_uint>((exponent % plan_.words() << 32) / plan_.words())},
        spectrum_(session_->allocate(std::max(plan_.spectrum_bytes(), plan_.register_bytes()))),
        roundoff_(session_->allocate(sizeof(cl_float))),
        flag_(session_->allocate(sizeof(cl_uint))),
        words_(plan_.words()),
        echo_(plan_.words()) {
    const RootTables tables = make_root_tables(plan_);
    source_ = kernel_source(plan_, tables, session_->device());
    program_ = session_->build(source_);
    roots_ = session_->upload(tables.limbs);
    pairs_ = session_->upload(tables.pairs);
    const Weights weights = make_weights(plan_, exponent);
    factors_ = session_->upload(weights.factors);
    phases_ = session_->upload(weights.phases);
    session_->clear(roundoff_);
    if (plan_.launches == Launches::kChained) {
      const Schedule schedule =
          make_schedule(plan_, tables, resident_groups(session_->device(), plan_.rows.items));
      schedule_ = session_->upload(schedule.tasks);
      schedule_size_ = static_cast<cl_uint>(schedule.tasks.size());
      board_ = session_->allocate((schedule.counters + 1) * kCounterBytes);
      mail_ = session_->allocate(plan_.carry_bytes() + plan_.height() * sizeof(cl_long));
    }
  }

  RingInfo info() const override {
    return {std::string(plan_.transform->name),
            plan_.words(),
            !plan_.transform->is_safe(plan_.words(), exponent_),
            plan_.transform->roundoff_limit,
            plan_.register_bytes(),
            plan_.fixed_bytes() + 3 * plan_.operand_bytes(),
            session_->device().global_bytes};
  }

  void load(Register target, const mpz_class& value) override {
    to_words(words_, value, exponent_);
    session_->write<Word>(spectrum_, words_);
    run("import_words", over_runs(plan_.word_bytes() + plan_.register_bytes()), written(target),
        spectrum_);
    // The device may carry a word that was one too large, so the same value can come back in
    // other words.
    download(echo_, target);
    if (echo_ != words_ && from_words(echo_, exponent_) != from_words(words_, exponent_)) {
      throw TransferFault("a value changed on its way to the device");
    }
  }

  mpz_class read(Register source) override {
    download(words_, source);
    download(echo_, source);
    if (echo_ != words_) throw TransferFault("a value read twice came back different");
    return from_words(words_, exponent_);
  }

  bool equal(Register a, Register b) override {
    subtract_into(spectrum_, a, b);
    session_->clear(flag_);
    run("flag_nonzero", over_runs(plan_.register_bytes()), flag_, spectrum_, phases_, base_);
    return session_->read<cl_uint>(flag_, 1).front() == 0;
  }

  void copy(Register target, Register source) override {
    if (target != source)
      session_->copy(written(target), registers_.at(source), plan_.register_bytes());
  }

  // The kernel cannot work in place. Between multiplications the spectrum's buffer is free, and
  // large enough for a register.
  void subtract(Register target, Register from, Register term) override {
    if (target != from && target != term) return subtract_into(written(target), from, term);
    subtract_into(spectrum_, from, term);
    session_->copy(written(target), spectrum_, plan_.register_bytes());
  }

  void square(Register target, std::uint64_t times, Affine then) override {
    if (std::abs(then.multiplier) > Affine::kMaxMultiplier) {
      throw std::invalid_argument("the multiplier is too large to fold into the carry");
    }
    constexpr std::uint64_t kMostPerChain = 4096;  // Keeps tickets far below 2^31.
    while (times > 0) {
      const std::uint64_t count = plan_.launches == Launches::kChained && then.multiplier == 1
                                      ? std::min(times, kMostPerChain)
                                      : 1;
      square_in_one_go(target, count, then, 0);
      times -= count;
    }
  }

  void square_and_triple(Register target, unsigned times, std::uint64_t triplings) override {
    if (plan_.launches != Launches::kChained || times < 2) {
      return Ring::square_and_triple(target, times, triplings);
    }
    square_in_one_go(target, times, {.multiplier = triplings % 2 == 1 ? 3 : 1}, triplings & ~1ULL);
  }

  void prepare(Operand target, Register source) override {
    if (!operands_.contains(target)) {
      operands_[target] = session_->allocate(plan_.operand_bytes());
    }
    transform_columns(source);
    if (plan_.middle > 1) run("forward_middle", over_middle(), spectrum_, roots_);
    run("prepare_rows", over_pairs(2), spectrum_, roots_, pairs_, operands_.at(target));
  }

  void multiply_prepared(Register target, Operand factor) override {
    transform_columns(target);
    run_on_rows("multiply_rows", 3, operands_.at(factor));
    transform_columns_back(target, {});
  }

  void multiply(Register target, Register factor) override {
    constexpr Operand kOwn{UINT32_MAX};
    prepare(kOwn, factor);
    multiply_prepared(target, kOwn);
  }

  double take_roundoff() override {
    const float roundoff = session_->read<cl_float>(roundoff_, 1).front();
    session_->clear(roundoff_);
    return roundoff;
  }

  void keep_pace() override { session_->keep_pace(); }

 private:
  Launch over_runs(std::size_t bytes) const {
    return {plan_.runs() / plan_.plain_items(), plan_.plain_items(), bytes};
  }
  Launch over_strips() const {
    return {plan_.strips(), plan_.columns.items, plan_.register_bytes() + plan_.spectrum_bytes()};
  }
  Launch over_middle() const {
    return {plan_.middle_tasks(), plan_.rows.items, 2 * plan_.spectrum_bytes()};
  }
  Launch over_pairs(std::size_t spectra) const {
    return {plan_.pair_count(), plan_.rows.items, spectra * plan_.spectrum_bytes()};
  }

  template <typename... Arguments>
  void run(std::string_view name, Launch launch, const Arguments&... arguments) {
    auto found = kernels_.find(name);
    if (found == kernels_.end()) {
      found = kernels_.emplace(name, opencl::Session::kernel(program_, std::string(name))).first;
    }
    session_->run(found->second, launch, arguments...);
  }

  const Buffer& written(Register target) {
    if (!registers_.contains(target))
      registers_[target] = session_->allocate(plan_.register_bytes());
    return registers_.at(target);
  }

  void download(std::span<Word> words, Register source) {
    run("export_words", over_runs(plan_.word_bytes() + plan_.register_bytes()), spectrum_,
        registers_.at(source), phases_, base_);
    session_->read_into(words, spectrum_);
  }

  void subtract_into(const Buffer& difference, Register from, Register term) {
    run("subtract_registers", over_runs(3 * plan_.register_bytes()), difference,
        registers_.at(from), registers_.at(term), phases_, base_);
  }

  void transform_columns(Register source) {
    run("forward_columns", over_strips(), spectrum_, registers_.at(source), roots_, factors_,
        phases_, base_);
  }

  template <typename... Operands>
  void run_on_rows(std::string_view name, std::size_t spectra, const Operands&... operands) {
    if (plan_.middle > 1) run("forward_middle", over_middle(), spectrum_, roots_);
    run(name, over_pairs(spectra), spectrum_, roots_, pairs_, operands...);
    if (plan_.middle > 1) run("inverse_middle", over_middle(), spectrum_, roots_);
  }

  void transform_columns_back(Register target, Affine then) {
    run("inverse_columns", over_strips(), spectrum_, registers_.at(target), roots_, factors_,
        phases_, base_, then, roundoff_);
  }

  // The multiplier is for the last squaring alone, which is never in the chain.
  void square_in_one_go(Register target, std::uint64_t count, Affine then,
                        std::uint64_t triplings) {
    transform_columns(target);
    if (count > 1) square_chained(static_cast<cl_uint>(count - 1), then.addend, triplings);
    run_on_rows("square_rows", 2);
    transform_columns_back(target, then);
  }

  // Compiled only when it is first needed.
  std::string_view chain_that_triples() {
    constexpr std::string_view kName = "square_chain, tripling";
    if (!kernels_.contains(kName)) {
      opencl::ProgramSource source = source_;
      source.add_option("-DTRIPLES");
      kernels_.emplace(kName, opencl::Session::kernel(session_->build(source), "square_chain"));
    }
    return kName;
  }

  void square_chained(cl_uint count, cl_int addend, cl_ulong triplings) {
    const std::size_t groups =
        std::min(resident_groups(session_->device(), plan_.rows.items),
                 std::max<std::size_t>(plan_.strips() + 1, plan_.pair_count()));
    const std::size_t bytes =
        (plan_.middle > 1 ? 8 : 4) * plan_.spectrum_bytes() + 2 * plan_.carry_bytes();
    session_->clear(board_);
    session_->clear(mail_);
    run(triplings != 0 ? chain_that_triples() : "square_chain",
        {groups, plan_.rows.items, count * bytes}, spectrum_, roots_, pairs_, factors_, phases_,
        base_, addend, roundoff_, mail_, schedule_, schedule_size_, board_, count, triplings);
  }

  std::shared_ptr<opencl::Session> session_;
  Plan plan_;
  std::uint32_t exponent_;
  Base base_;
  Buffer spectrum_;
  Buffer roundoff_;
  Buffer flag_;
  // Kept, because mapping fresh memory would cost more than all the rest of a transfer.
  std::vector<Word> words_;
  std::vector<Word> echo_;
  Buffer schedule_;
  cl_uint schedule_size_ = 0;
  Buffer board_;
  Buffer mail_;
  Buffer roots_;
  Buffer pairs_;
  Buffer factors_;
  Buffer phases_;
  opencl::ProgramSource source_;
  cl::Program program_;
  std::map<std::string_view, Kernel> kernels_;
  std::map<Register, Buffer> registers_;
  std::map<Operand, Buffer> operands_;
};

}  // namespace

std::unique_ptr<Ring> make_device_ring(std::shared_ptr<opencl::Session> session, const Plan& plan,
                                       std::uint32_t exponent) {
  if (arithmetic_of(*plan.transform).traits().word_bytes == sizeof(WideWord)) {
    return std::make_unique<DeviceRing<WideWord>>(std::move(session), plan, exponent);
  }
  return std::make_unique<DeviceRing<Word>>(std::move(session), plan, exponent);
}

}  // namespace residuum::mersenne
