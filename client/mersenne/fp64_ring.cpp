#include "client/mersenne/fp64_ring.hpp"

#include <bit>
#include <map>

#include "client/mersenne/tables.hpp"
#include "client/opencl/session.hpp"
#include "core/mersenne/lengths.hpp"
#include "core/mersenne/words.hpp"

namespace residuum::mersenne {
namespace {

using opencl::Buffer;
using opencl::Kernel;
using opencl::Launch;

// As in kernels/mersenne/digits.cl.
struct Base {
  cl_uint small_bits;
  cl_uint big_words;
};

class Fp64Ring final : public Ring {
 public:
  Fp64Ring(std::shared_ptr<opencl::Session> session, const Plan& plan, Launches launches,
           std::uint32_t exponent)
      : session_(std::move(session)),
        plan_(plan),
        launches_(launches),
        exponent_(exponent),
        base_{static_cast<cl_uint>(exponent / plan.words()),
              static_cast<cl_uint>(exponent % plan.words())},
        spectrum_(session_->allocate(spectrum_bytes())),
        roundoff_(session_->allocate(sizeof(cl_uint))),
        flag_(session_->allocate(sizeof(cl_uint))),
        board_(session_->allocate(2 * sizeof(cl_uint))) {
    Transform transform = make_transform(plan);
    if (launches == Launches::kChained) transform.source.add_files({"mersenne/chain.cl"});
    if (session_->device().nvidia_generation > 0) {
      // Left alone, it takes so many registers that only one group fits a multiprocessor.
      transform.source.add_option("-cl-nv-maxrregcount=128");
      transform.source.add_option("-DNVIDIA");
    }
    program_ = session_->build(transform.source);
    roots_ = session_->upload(transform.roots);
    const Weights weights = make_weights(plan, exponent);
    weights_ = session_->upload(weights.factors);
    phases_ = session_->upload(weights.phases);
    session_->clear(roundoff_);
  }

  RingInfo info() const override {
    return {"fp64", plan_.words(), !is_safe(plan_.words(), exponent_)};
  }

  void load(Register target, const mpz_class& value) override {
    const std::vector<Word> words = to_words(value, exponent_, plan_.words());
    session_->write<Word>(spectrum_, words);
    run("import_words", over_points(word_bytes() + register_bytes()), written(target), spectrum_,
        phases_, base_);
    // The device may carry a word that was one too large, so the same value can come back in
    // other words.
    const std::vector<Word> echo = download(target);
    if (echo != words && from_words(echo, exponent_) != from_words(words, exponent_)) {
      throw TransferFault("a value changed on its way to the device");
    }
  }

  mpz_class read(Register source) override {
    const std::vector<Word> words = download(source);
    if (download(source) != words) throw TransferFault("a value read twice came back different");
    return from_words(words, exponent_);
  }

  bool equal(Register a, Register b) override {
    add_into_spectrum(a, b, -1);
    session_->clear(flag_);
    run("flag_nonzero", over_points(register_bytes()), flag_, spectrum_, phases_, base_);
    return session_->read<cl_uint>(flag_, 1).front() == 0;
  }

  void copy(Register target, Register source) override {
    if (target != source) session_->copy(written(target), registers_.at(source), register_bytes());
  }

  void add(Register target, Register term) override {
    add_into_spectrum(target, term, 1);
    session_->copy(written(target), spectrum_, register_bytes());
  }

  void subtract(Register target, Register term) override {
    add_into_spectrum(target, term, -1);
    session_->copy(written(target), spectrum_, register_bytes());
  }

  void square(Register target, std::uint64_t times, Affine then) override {
    if (std::abs(then.multiplier) > Affine::kMaxMultiplier) {
      throw std::invalid_argument("the multiplier is too large to fold into the carry");
    }
    if (launches_ == Launches::kChained && times > 1) {
      square_chained(target, times, then);
      return;
    }
    for (std::uint64_t i = 0; i < times; ++i) {
      transform_columns(target);
      run("square_rows", over_rows(2), spectrum_, roots_);
      transform_columns_back(target, then);
    }
  }

  void prepare(Operand target, Register source) override {
    if (!operands_.contains(target)) operands_[target] = session_->allocate(spectrum_bytes());
    transform_columns(source);
    run("prepare_rows", over_rows(2), spectrum_, roots_, operands_.at(target));
  }

  void multiply_prepared(Register target, Operand factor) override {
    transform_columns(target);
    run("multiply_rows", over_rows(3), spectrum_, roots_, operands_.at(factor));
    transform_columns_back(target, {});
  }

  void multiply(Register target, Register factor) override {
    constexpr Operand kOwn{UINT32_MAX};
    prepare(kOwn, factor);
    multiply_prepared(target, kOwn);
  }

  double take_roundoff() override {
    const std::uint64_t upper_half = session_->read<cl_uint>(roundoff_, 1).front();
    session_->clear(roundoff_);
    return std::bit_cast<double>(upper_half << 32);
  }

  void keep_pace() override { session_->keep_pace(); }

 private:
  std::size_t word_bytes() const { return plan_.words() * sizeof(Word); }
  std::size_t register_bytes() const { return plan_.points() * (sizeof(cl_long) + sizeof(cl_int)); }
  std::size_t spectrum_bytes() const { return plan_.points() * sizeof(cl_double2); }

  Launch over_points(std::size_t bytes) const {
    return {plan_.points() / plan_.plain_group, bytes};
  }
  Launch over_columns() const {
    return {plan_.column_count() / plan_.columns.lines, register_bytes() + spectrum_bytes()};
  }
  Launch over_middle() const { return {plan_.middle_tasks(), 2 * spectrum_bytes()}; }
  Launch over_rows(std::size_t spectra) const {
    return {plan_.row_count() / 2, spectra * spectrum_bytes()};
  }

  template <typename... Arguments>
  void run(std::string_view name, Launch launch, const Arguments&... arguments) {
    auto found = kernels_.find(name);
    if (found == kernels_.end()) {
      found = kernels_.emplace(name, session_->kernel(program_, std::string(name))).first;
    }
    session_->run(found->second, launch, arguments...);
  }

  const Buffer& written(Register target) {
    if (!registers_.contains(target)) registers_[target] = session_->allocate(register_bytes());
    return registers_.at(target);
  }

  std::vector<Word> download(Register source) {
    run("export_words", over_points(word_bytes() + register_bytes()), spectrum_,
        registers_.at(source), phases_, base_);
    return session_->read<Word>(spectrum_, plan_.words());
  }

  // Between multiplications the spectrum's buffer is free, and large enough for a register.
  void add_into_spectrum(Register a, Register b, cl_int sign) {
    run("add_registers", over_points(3 * register_bytes()), spectrum_, registers_.at(a),
        registers_.at(b), sign, phases_, base_);
  }

  void transform_columns(Register source) {
    run("forward_columns", over_columns(), spectrum_, registers_.at(source), roots_, weights_,
        phases_, base_);
    if (plan_.middle > 1) run("forward_middle", over_middle(), spectrum_, roots_);
  }

  void transform_columns_back(Register target, Affine then) {
    if (plan_.middle > 1) run("inverse_middle", over_middle(), spectrum_, roots_);
    run("inverse_columns", over_columns(), spectrum_, registers_.at(target), roots_, weights_,
        phases_, base_, then, roundoff_);
  }

  void square_chained(Register target, std::uint64_t times, Affine then) {
    constexpr std::uint64_t kMostPerLaunch = 4096;  // Keeps tickets far below 2^31.
    constexpr std::size_t kItemsPerUnit = 512;      // As many as have room at 128 registers each.
    const std::size_t resident =
        session_->device().compute_units * kItemsPerUnit / plan_.group_size();
    const std::size_t groups =
        std::min(resident, std::max(over_columns().groups, over_rows(2).groups));
    const std::size_t bytes = 2 * over_columns().bytes_moved + over_rows(2).bytes_moved +
                              (plan_.middle > 1 ? 2 * over_middle().bytes_moved : 0);
    for (std::uint64_t done = 0; done < times; done += kMostPerLaunch) {
      const auto count = static_cast<cl_uint>(std::min(times - done, kMostPerLaunch));
      session_->clear(board_);
      run("square_chain", {groups, count * bytes}, spectrum_, registers_.at(target), roots_,
          weights_, phases_, base_, then, roundoff_, board_, count);
    }
  }

  std::shared_ptr<opencl::Session> session_;
  Plan plan_;
  Launches launches_;
  std::uint32_t exponent_;
  Base base_;
  Buffer spectrum_;
  Buffer roundoff_;
  Buffer flag_;
  Buffer board_;
  Buffer roots_;
  Buffer weights_;
  Buffer phases_;
  cl::Program program_;
  std::map<std::string_view, Kernel> kernels_;
  std::map<Register, Buffer> registers_;
  std::map<Operand, Buffer> operands_;
};

}  // namespace

std::unique_ptr<Ring> make_fp64_ring(std::shared_ptr<opencl::Session> session, const Plan& plan,
                                     Launches launches, std::uint32_t exponent) {
  return std::make_unique<Fp64Ring>(std::move(session), plan, launches, exponent);
}

}  // namespace residuum::mersenne
