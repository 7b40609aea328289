#include "client/jobs/mersenne/trial/trial_job.hpp"

#include "client/jobs/mersenne/trial/trial_cpu.hpp"
#include "client/jobs/mersenne/trial/trial_device.hpp"
#include "client/runtime/log.hpp"
#include "client/runtime/search_job.hpp"
#include "core/base/narrow.hpp"
#include "core/mersenne/trial/outcome.hpp"
#include "core/mersenne/trial/search.hpp"

namespace residuum::trial {
namespace {

// The plain reference takes a few milliseconds for so many candidates.
constexpr std::uint64_t kUnit = std::uint64_t{128} * kWheel;

struct Cursor {
  Span whole;
  Uint128 next = whole.first;
  unsigned repeated_level = 0;  // The last that was begun a second time.

  double fraction_done() const {
    return is_done() ? 1
                     : static_cast<double>(next - whole.first) / static_cast<double>(whole.size());
  }
  bool is_done() const { return next >= whole.stop; }
  static bool can_be_saved() { return true; }
  unsigned level() const { return level_of(whole.candidate(next)); }

  void write(FieldWriter& state) const {
    state.put("next_k", to_mpz(next));
    state.put("repeated_level", repeated_level);
  }
  void read(Fields& state) {
    const auto k = state.require<mpz_class>("next_k");
    if (k < to_mpz(whole.first) || k > to_mpz(whole.stop))
      refuse_field("next_k", "is out of range");
    next = to_uint128(k);
    repeated_level = to_uint32(state.require_integer("repeated_level", {0, kMaxBits}));
  }
};

class TrialJob final : public SearchJob<Cursor, Tally> {
 public:
  TrialJob(const TrialWork& work, const JobSettings& settings)
      : SearchJob(settings.for_search(), {work.range().span()}, Tally(work.range())),
        work_(work),
        range_(work.range()),
        session_(settings.session) {}

  std::size_t checkpoint_bytes() const override { return 2048 + 30 * tally_.witnesses().size(); }
  OutcomePtr outcome() const override { return outcome_of(work_, tally_); }

 private:
  SearchDevice& open_device() override {
    if (!session_) return cpu_.emplace(pool_, range_.exponent);
    return device_.emplace(session_, range_.exponent, limbs_for(range_.bits_to - 1));
  }

  // The last candidates of the work are the widest. At this rarity about a hundred are witnesses.
  Steps check_known_answers() override {
    constexpr unsigned kRarity = 3;
    Span span = range_.level(level_of(cursor_.whole.candidate(cursor_.whole.stop - 1)));
    span.first = span.stop - std::min<Uint128>(span.size(), kUnit);
    if (!known_answer_) known_answer_ = witnesses_in(span, kRarity);
    check_known_answer(search_quickly(span, kRarity, kMaxSievePrime) == *known_answer_);
    co_await kPause;
  }

  Steps search_batch(std::uint64_t& units) override {
    const unsigned level = cursor_.level();
    const Span whole_level = range_.level(level);
    const Span span = whole_level.within({0, cursor_.next, cursor_.next + size_of_batch(units)});
    const auto size = static_cast<std::uint64_t>(span.size());
    units = (size - 1) / kUnit + 1;
    // A prime that is far larger than a class would cost more than it strikes.
    for (const Uint128 witness :
         is_plain() ? search_plainly(span, range_.rarity(level), to_uint32(units))
                    : search_quickly(span, range_.rarity(level), 8 * size / kWheel))
      tally_.add(witness);
    cursor_.next = span.stop;
    if (span.stop == whole_level.stop && level > cursor_.repeated_level && tally_.is_short(level)) {
      log("The level from 2^{} has too few witnesses, and is searched again", level);
      cursor_.next = whole_level.first;
      cursor_.repeated_level = level;
    }
    co_return;
  }

  std::uint64_t size_of_batch(std::uint64_t units) const {
    if (!device_) return std::min(units * kUnit, TrialCpu::kMaxSpan);
    const std::uint64_t size = std::min(units * kUnit, TrialDevice::kMaxSpan);
    return size < 2 * device_->row_size() ? size : size - size % device_->row_size();
  }

  std::vector<Uint128> search_quickly(const Span& span, unsigned rarity, std::uint64_t most_prime) {
    return cpu_ ? cpu_->search(span, rarity, most_prime)
                : device_->search(span, rarity, most_prime);
  }

  std::vector<Uint128> search_plainly(const Span& span, unsigned rarity, std::uint32_t parts) {
    std::vector<std::vector<Uint128>> found(parts);
    pool_.run(parts, [&](std::size_t place, unsigned /*thread*/) {
      found[place] = witnesses_in(span.part(to_uint32(place), parts), rarity);
    });
    std::vector<Uint128> all;
    for (const auto& some : found) all.insert(all.end(), some.begin(), some.end());
    return all;
  }

  TrialWork work_;
  Range range_;
  std::shared_ptr<opencl::Session> session_;
  std::optional<TrialDevice> device_;
  std::optional<TrialCpu> cpu_;
  std::optional<std::vector<Uint128>> known_answer_;
};

std::vector<opencl::NamedProgram> programs(const WorkUnit& unit, const JobSettings& /*settings*/,
                                           const opencl::Device& device) {
  const auto bits_to = unit.identity().require<unsigned>("bits_to");
  return {{"sieving and testing candidates", trial_source(device, limbs_for(bits_to - 1))}};
}

std::vector<Trial> trials(const TrialSizes& sizes) {
  std::vector<Trial> all;
  for (const std::string& exponent : sizes.exponents) {
    for (const unsigned bits : {73U, 76U}) {
      Fields fields =
          Fields().with("exponent", exponent).with("bits_from", bits).with("bits_to", bits + 1);
      const WorkUnit unit = WorkUnit::of(TrialWork(fields));
      all.push_back({{unit},
                     fmt::format("tf {} at {} bits", exponent, bits),
                     "s for the level",
                     scaled_by(unit.work().extent().amount)});
    }
  }
  return all;
}

}  // namespace

JobKind trial_job_kind() {
  return {TrialWork::kName,
          make_job_of<TrialJob, TrialWork>,
          programs,
          {{TrialWork::kName, trials}},
          {{R"({"exponent": 29, "bits_to": 28})", R"({"factors": ["233", "1103", "2089"]})"},
           {R"({"exponent": 29117381, "bits_to": 46})", R"({"factors": ["931756193"]})"}}};
}

}  // namespace residuum::trial
