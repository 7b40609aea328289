// What the outcomes of all searches share: a tally, which a second run of one slice can test.
#pragma once

#include "core/work/outcome.hpp"

namespace residuum {

// A Tally has read() and write().
template <typename SomeWork, typename Tally>
class SearchOutcome : public Outcome {
 public:
  SearchOutcome(SomeWork work, Tally tally) : work_(std::move(work)), tally_(std::move(tally)) {}

  void write(FieldWriter& out) const final { tally_.write(out); }
  bool agrees_with(const Outcome& check) const final {
    const auto& slice = dynamic_cast<const SearchOutcome&>(check);
    return holds_slice(slice.work_, slice.tally_);
  }

 protected:
  // `part` is this work with a `slice`.
  virtual bool holds_slice(const SomeWork& part, const Tally& found) const = 0;

  SomeWork work_;
  Tally tally_;
};

// An outcome's checksums, one for each slice. The ledger leaves them out where it needs only the
// rest, and then they read as zeros.
inline std::vector<mpz_class> take_slices(Fields& outcome, std::size_t count) {
  auto slices =
      outcome.take<std::vector<mpz_class>>("slices").value_or(std::vector<mpz_class>(count));
  if (slices.size() != count)
    refuse_field("slices", "must have " + std::to_string(count) + " entries");
  return slices;
}

}  // namespace residuum
