#include "core/mersenne/trial/tally.hpp"

#include "core/mersenne/trial/search.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::trial {
namespace {

std::set<Uint128> take_candidates(Fields& outcome, std::string_view name, const Span& span) {
  std::set<Uint128> candidates;
  for (const mpz_class& number : outcome.require<std::vector<mpz_class>>(name)) {
    if (number >= power_of_two(kMaxBits) || !span.holds(to_uint128(number)))
      refuse_field(name, "holds " + excerpt(number.get_str()) + ", no candidate of this work");
    if (!candidates.empty() && to_uint128(number) <= *candidates.rbegin())
      refuse_field(name, "repeats " + number.get_str() + ", or has it out of order");
    candidates.insert(candidates.end(), to_uint128(number));
  }
  return candidates;
}

}  // namespace

void Tally::add(Uint128 candidate) {
  if (range_.has_witnesses()) witnesses_.insert(candidate);
  if (remainder_of(range_.exponent, candidate) == 1) factors_.insert(candidate);
}

std::vector<mpz_class> Tally::counts_by_slice() const {
  if (kept_) return kept_->by_slice;
  std::vector<mpz_class> counts;
  counts.reserve(range_.slices_covered());
  for (std::uint32_t place = 0; place < range_.slices_covered(); ++place)
    counts.push_back(to_mpz(witnesses_within(range_.slice(place))));
  return counts;
}

WitnessCount Tally::count_in(const Span& span) const {
  return {static_cast<double>(witnesses_within(span)), range_.expected_witnesses(span)};
}

bool Tally::is_short(unsigned level) const {
  constexpr std::uint32_t kParts = 8;
  const Span span = range_.level(level);
  for (std::uint32_t place = 0; place < kParts; ++place) {
    if (count_in(span.part(place, kParts)).is_short()) return true;
  }
  return count_in(span).is_short();
}

void Tally::write(FieldWriter& out) const {
  out.put("factors", as_integers(factors_));
  out.put("witness_count", count());
  out.put("slices", counts_by_slice());
  if (has_list()) out.put("witnesses", as_integers(witnesses_));
}

void Tally::read(Fields& outcome) {
  factors_ = take_candidates(outcome, "factors", range_.span());
  Counts counts{outcome.require<std::uint64_t>("witness_count"),
                take_slices(outcome, range_.slices_covered())};
  if (outcome.has("witnesses")) {
    witnesses_ = take_candidates(outcome, "witnesses", range_.span());
  } else {
    kept_ = std::move(counts);
  }
}

std::uint64_t Tally::witnesses_within(const Span& span) const {
  if (span.size() == 0) return 0;
  return static_cast<std::uint64_t>(
      std::distance(witnesses_.lower_bound(span.candidate(span.first)),
                    witnesses_.lower_bound(span.candidate(span.stop))));
}

std::vector<mpz_class> as_integers(const std::set<Uint128>& candidates) {
  std::vector<mpz_class> integers(candidates.size());
  std::ranges::transform(candidates, integers.begin(), to_mpz);
  return integers;
}

}  // namespace residuum::trial
