// The outcome of a shard, built up in any order.
#pragma once

#include <cstdint>

#include "core/collatz/path_counts.hpp"
#include "core/collatz/sweep/shard.hpp"

namespace residuum::sweep {

// Past its leaf a path is measured in strides. It adds 1 to the checksum, and 1 for each stride
// that it begins after the early ones: only following it can tell how many those are.
inline constexpr unsigned kStrideSteps = 12;
inline constexpr unsigned kEarlyStrides = 5;

class Tally {
 public:
  explicit Tally(const Shard& shard);

  // The plain reference for one start.
  void follow(std::uint32_t slice, Uint128 start);
  // For starts that are known to fall, and to stay too low for a report.
  void add_low_paths(std::uint32_t slice, std::uint64_t count, std::uint64_t late_strides);
  void add(const Tally& other);

  const Shard& shard() const { return shard_; }
  const collatz::PathCounts& counts() const { return counts_; }
  // The peak of each start that is reported.
  const Heights& reports() const { return reports_; }

  void write(FieldWriter& out) const;
  // Into an empty tally. Throws InputError.
  void read(Fields& outcome);
  bool operator==(const Tally&) const = default;

 private:
  Shard shard_;
  collatz::PathCounts counts_;
  Heights reports_;
};

}  // namespace residuum::sweep
