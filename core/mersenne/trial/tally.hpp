// The factors and the witnesses that have been found so far.
#pragma once

#include <set>

#include "core/mersenne/trial/range.hpp"

namespace residuum::trial {

class Tally {
 public:
  explicit Tally(const Range& range) : range_(range) {}

  // It must have passed is_witness().
  void add(Uint128 candidate);

  const std::set<Uint128>& factors() const { return factors_; }
  // The ledger keeps only the counts.
  bool has_list() const { return !kept_; }
  const std::set<Uint128>& witnesses() const { return witnesses_; }
  std::uint64_t count() const { return kept_ ? kept_->count : witnesses_.size(); }
  std::vector<mpz_class> counts_by_slice() const;

  // These two need the list. A level is short if it is so as a whole, or in an eighth.
  WitnessCount count_in(const Span& span) const;
  bool is_short(unsigned level) const;

  void write(FieldWriter& out) const;
  void read(Fields& outcome);

 private:
  struct Counts {
    std::uint64_t count = 0;
    std::vector<mpz_class> by_slice;
  };

  std::uint64_t witnesses_within(const Span& span) const;

  Range range_;
  std::set<Uint128> factors_;
  std::set<Uint128> witnesses_;
  std::optional<Counts> kept_;
};

std::vector<mpz_class> as_integers(const std::set<Uint128>& candidates);

}  // namespace residuum::trial
