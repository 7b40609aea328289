// What the tallies of ranges and of sweeps have in common.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/collatz/path.hpp"
#include "core/work/outcome.hpp"

namespace residuum::collatz {

// Sums are modulo 2^64.
struct PathCounts {
  std::uint64_t tested = 0;
  std::vector<std::uint64_t> checksums;  // One for each slice.
  std::set<mpz_class> unsettled = {};    // Starts that did not fall within the limit.

  std::uint64_t checksum() const;
  Totals totals() const { return {{"tested", tested}, {"checksum", checksum()}}; }
  void add(const PathCounts& other);

  // An outcome's own fields go between these two.
  void write_totals(FieldWriter& out) const;
  void write_lists(FieldWriter& out) const;
  // Throws InputError.
  void read(Fields& outcome);

  // Throws InputError if an unsettled start does fall.
  void check_unsettled(const std::function<Path(const mpz_class& start)>& path_from) const;

  // The verdict, the count and the checksum, for people.
  std::string summary(const std::string& title) const;
  // A start that does not fall, or else the outcome's highest peak if none published is as high.
  std::optional<Finding> finding(const mpz_class& start, const mpz_class& peak) const;

  bool operator==(const PathCounts&) const = default;
};

}  // namespace residuum::collatz
