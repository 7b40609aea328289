#include "client/fft/gpu/device_ring.hpp"

#include <map>

#include "client/fft/gpu/launcher.hpp"
#include "client/fft/words.hpp"

namespace residuum::mersenne {
namespace {

using opencl::Buffer;
using Kind = Pass::Kind;

template <typename Word>
class DeviceRing final : public Ring {
 public:
  DeviceRing(std::shared_ptr<opencl::Session> session, const Plan& plan, std::uint32_t exponent)
      : session_(std::move(session)),
        plan_(plan),
        exponent_(exponent),
        launcher_(session_, plan, exponent),
        words_(plan.words()),
        echo_(plan.words()) {}

  RingInfo info() const override {
    return {std::string(plan_.transform->name),
            plan_.words(),
            !plan_.transform->is_safe(plan_.words(), exponent_),
            plan_.transform->roundoff_limit,
            plan_.register_bytes(),
            plan_.fixed_bytes() + 3 * plan_.multiplicand_bytes(),
            session_->device().global_bytes};
  }

  void load(Register target, const mpz_class& value) override {
    flush();
    to_words(words_, value, exponent_);
    session_->write<Word>(launcher_.spare(), words_);
    launcher_.import_words(buffer_for_writing(target));
    // The device may carry a word that was one too large, so the same value can come back in
    // other words.
    download(echo_, target);
    if (echo_ != words_ && from_words(echo_, exponent_) != from_words(words_, exponent_)) {
      throw TransferFault("a value changed on its way to the device");
    }
  }

  mpz_class read(Register source) override {
    flush();
    download(words_, source);
    download(echo_, source);
    if (echo_ != words_) throw TransferFault("a value read twice came back different");
    return from_words(words_, exponent_);
  }

  bool equal(Register a, Register b) override {
    flush();
    return launcher_.are_equal(registers_.at(a), registers_.at(b));
  }

  void copy(Register target, Register source) override {
    if (target != source)
      hold_back({Kind::kCopy, {&buffer_for_writing(target), &registers_.at(source)}});
  }

  void subtract(Register target, Register from, Register term) override {
    const bool is_in_place = target == from || target == term;
    const Buffer& difference = is_in_place ? launcher_.spare() : buffer_for_writing(target);
    hold_back({Kind::kSubtract, {&difference, &registers_.at(from), &registers_.at(term)}});
    if (is_in_place) hold_back({Kind::kCopy, {&buffer_for_writing(target), &difference}});
  }

  void square(Register target, std::uint64_t times, Affine then) override {
    then.require_small_terms();
    flush();
    constexpr std::uint64_t kMaxPerChain = 4096;  // Keeps the work queue far below 2^31.
    const bool is_chained = plan_.launches == Launches::kChained && then.multiplier == 1;
    while (times > 0) {
      const std::uint64_t count = is_chained ? std::min(times, kMaxPerChain) : 1;
      launcher_.square(registers_.at(target), count, then, 0);
      then = then.after(count);
      times -= count;
    }
  }

  void square_and_triple(Register target, unsigned times, std::uint64_t triplings) override {
    if (plan_.launches != Launches::kChained || times < 2) {
      return Ring::square_and_triple(target, times, triplings);
    }
    flush();
    launcher_.square(registers_.at(target), times, {.multiplier = triplings % 2 == 1 ? 3 : 1},
                     triplings & ~1ULL);
  }

  void prepare(Multiplicand target, Register source) override {
    if (!multiplicands_.contains(target)) {
      multiplicands_[target] = session_->allocate(plan_.multiplicand_bytes());
    }
    transform_for_rows(source);
    hold_back({Kind::kPrepareRows, {&multiplicands_.at(target)}});
  }

  void multiply_prepared(Register target, Multiplicand factor) override {
    transform_for_rows(target);
    hold_back({Kind::kMultiplyRows, {&multiplicands_.at(factor)}});
    if (plan_.middle > 1) hold_back({Kind::kInverseMiddle});
    hold_back({Kind::kInverseColumns, {&registers_.at(target)}});
  }

  void launch_together(bool may) override {
    flush();
    may_launch_together_ = may;
  }

  double take_roundoff() override {
    flush();
    return launcher_.take_roundoff();
  }

  void keep_pace() override {
    flush();
    session_->keep_pace();
  }

 private:
  void hold_back(const Pass& pass) {
    if (!held_back_.has_room_for(pass)) flush();
    held_back_.add(pass);
  }

  void flush() {
    const CommandBatch batch = std::exchange(held_back_, {});
    may_launch_together_ ? launcher_.run_together(batch) : launcher_.run_apart(batch);
  }

  void transform_for_rows(Register source) {
    hold_back({Kind::kForwardColumns, {&registers_.at(source)}});
    if (plan_.middle > 1) hold_back({Kind::kForwardMiddle});
  }

  const Buffer& buffer_for_writing(Register target) {
    if (!registers_.contains(target))
      registers_[target] = session_->allocate(plan_.register_bytes());
    return registers_.at(target);
  }

  void download(std::span<Word> words, Register source) {
    launcher_.export_words(registers_.at(source));
    session_->read_into(words, launcher_.spare());
  }

  std::shared_ptr<opencl::Session> session_;
  Plan plan_;
  std::uint32_t exponent_;
  Launcher launcher_;
  CommandBatch held_back_;
  bool may_launch_together_ = false;
  // Kept, because mapping fresh memory would cost more than all the rest of a transfer.
  std::vector<Word> words_;
  std::vector<Word> echo_;
  std::map<Register, Buffer> registers_;
  std::map<Multiplicand, Buffer> multiplicands_;
};

}  // namespace

std::unique_ptr<Ring> make_device_ring(std::shared_ptr<opencl::Session> session, const Plan& plan,
                                       std::uint32_t exponent) {
  if (plan.transform->word_bytes == sizeof(WideWord)) {
    return std::make_unique<DeviceRing<WideWord>>(std::move(session), plan, exponent);
  }
  return std::make_unique<DeviceRing<Word>>(std::move(session), plan, exponent);
}

}  // namespace residuum::mersenne
