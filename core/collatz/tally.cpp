#include "core/collatz/tally.hpp"

#include <numeric>
#include <stdexcept>

namespace residuum::collatz {

mpz_class integer_in(const Json& text) {
  return parse_decimal(text.get<std::string>()).value();
}

Tally::Tally(const Range& range)
    : first_(range.first()), checksums_(range.only_slice ? 1 : range.slice_count()) {}

Tally::Tally(const Range& range, const Json& outcome) : Tally(range) {
  tested_ = low_64_bits(integer_in(outcome.at("tested")));
  const Json& slices = outcome.at("slices");
  if (slices.size() != checksums_.size()) throw std::invalid_argument("wrong number of slices");
  for (std::size_t i = 0; i < slices.size(); ++i) {
    checksums_[i] = low_64_bits(integer_in(slices.at(i)));
  }
  if (!outcome.at("peak").is_null()) {
    set_peak(integer_in(outcome.at("peak")), low_64_bits(integer_in(outcome.at("peak_offset"))));
  }
  for (const Json& start : outcome.at("unsettled")) unsettled_.insert(integer_in(start));
}

void Tally::add_path(std::uint32_t slice, std::uint64_t offset, const Path& path) {
  ++tested_;
  if (!path.fell) {
    unsettled_.insert(to_mpz(first_ + offset));
    return;
  }
  checksums_[slice] += path.odd_steps;
  if (path.wide_peak == 0 && path.narrow_peak < narrow_peak_) return;
  const mpz_class peak = path.peak();
  if (peak > peak_ || (peak == peak_ && offset < peak_offset_)) set_peak(peak, offset);
}

void Tally::add_low_paths(std::uint32_t slice, std::uint64_t count, std::uint64_t odd_steps) {
  tested_ += count;
  checksums_[slice] += odd_steps;
}

Json Tally::to_json() const {
  Json slices = Json::array();
  for (const std::uint64_t checksum : checksums_) slices.push_back(std::to_string(checksum));
  Json unsettled = Json::array();
  for (const mpz_class& start : unsettled_) unsettled.push_back(start.get_str());
  const bool has_peak = peak_ != 0;
  return {{"tested", std::to_string(tested_)},
          {"checksum", std::to_string(std::reduce(checksums_.begin(), checksums_.end()))},
          {"peak_offset", has_peak ? Json(std::to_string(peak_offset_)) : Json()},
          {"peak", has_peak ? Json(peak_.get_str()) : Json()},
          {"unsettled", unsettled},
          {"slices", slices}};
}

void Tally::set_peak(const mpz_class& peak, std::uint64_t offset) {
  peak_ = peak;
  peak_offset_ = offset;
  const mpz_class high = peak >> 64;
  narrow_peak_ =
      (high >> 64) != 0 ? ~Uint128{0} : Uint128{low_64_bits(high)} << 64 | low_64_bits(peak);
}

}  // namespace residuum::collatz
