#include "core/mersenne/trial/work.hpp"

#include <fmt/format.h>

#include "core/base/narrow.hpp"
#include "core/mersenne/number.hpp"
#include "core/mersenne/trial/outcome.hpp"
#include "core/mersenne/work.hpp"

namespace residuum::trial {
namespace {

// For each k. docs/performance.md says where these come from.
constexpr double kGpuSeconds = 2.7e-12;
constexpr double kCpuSeconds = 1.5e-9;
constexpr double kPlainSeconds = 5e-8;

double size_of_level(std::uint32_t exponent, unsigned level) {
  return std::ldexp(0.5 / exponent, static_cast<int>(level));
}

Range take_range(Fields& fields) {
  const std::uint32_t exponent = mersenne::take_exponent(fields, UINT32_MAX);
  const auto from = to_uint32(fields.take_integer("bits_from", {1, kMaxBits - 1}).value_or(1));
  const auto to = fields.take_integer("bits_to", {from + 1, kMaxBits})
                      .value_or(std::max(worthwhile_bits(exponent), from + 1));
  return {exponent, from, to_uint32(to)};
}

}  // namespace

TrialWork::TrialWork(Fields& fields) : SearchWork(take_range(fields), fields) {}

void TrialWork::write_whole(FieldWriter& out) const {
  out.put("exponent", range_.exponent);
  out.put("bits_from", range_.bits_from);
  out.put("bits_to", range_.bits_to);
}

std::string TrialWork::whole_title() const {
  return fmt::format("Trial factoring of M{} from 2^{} to 2^{}", range_.exponent, range_.bits_from,
                     range_.bits_to);
}

std::string TrialWork::whole_slug() const {
  return fmt::format("M{}-{}-{}", range_.exponent, range_.bits_from, range_.bits_to);
}

Extent TrialWork::extent() const {
  return {std::max(static_cast<double>(range_.span().size()), 1.0), "candidates"};
}

Cost TrialWork::cost() const {
  const double size = extent().amount;
  return {.gpu_seconds = size * kGpuSeconds,
          .cpu_seconds = size * kCpuSeconds,
          .plain_seconds = size * kPlainSeconds,
          .memory_bytes = 5e8,
          .disk_bytes = 1e8};
}

OutcomePtr TrialWork::read_outcome(Fields fields) const {
  Tally tally(range_);
  tally.read(fields);
  return outcome_of(*this, std::move(tally));
}

WorkPtr TrialWork::cheap_part(double seconds) const {
  unsigned to = range_.bits_from;
  while (to < range_.bits_to && size_of_level(range_.exponent, to) * kPlainSeconds < seconds) ++to;
  if (to == range_.bits_from || !has_witnesses()) return nullptr;
  Fields fields = Fields::of(*this).with("bits_to", to);
  return std::make_shared<TrialWork>(fields);
}

// Level b holds a factor with a chance of about 1 / b.
unsigned worthwhile_bits(std::uint32_t exponent) {
  const double test_seconds = exponent * mersenne::gpu_squaring_seconds(exponent);
  unsigned level = 2;
  while (level < kMaxBits && size_of_level(exponent, level) * kGpuSeconds < test_seconds / level)
    ++level;
  return level;
}

}  // namespace residuum::trial
