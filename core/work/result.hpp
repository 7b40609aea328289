// The result format, and the comparison of replicas.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/work/work_unit.hpp"

namespace residuum {

// One that this program computed, or has checked.
struct Result {
  WorkUnit work;
  OutcomePtr outcome;
  Fields run = {};  // All that may differ between two runs, such as the device and the time.

  void write(FieldWriter& out) const;
  std::string text() const { return Fields::of(*this).text(); }
  // Those that the run lists, which may be more than the outcome's.
  std::vector<mpz_class> factors() const;
  // For people: the outcome, and any factors that the run knows and the outcome does not.
  std::string summary() const;
  // With residues cut short, so that nobody can answer a replica or a recheck by copying it.
  std::string public_summary() const;
  // Of the work and the outcome. The worker puts it in `run`, so that damage to its file shows.
  std::string fingerprint() const;
};

// As a stranger may have written it. Every function throws InputError.
struct UncheckedResult {
  WorkUnit work;
  Fields outcome;
  Fields run;

  static UncheckedResult parse(Fields object);
  static UncheckedResult read(const std::filesystem::path& path);

  // It must be of this work, and pass every cheap check.
  Result checked(const WorkUnit& issued) const;
  // For the user's own file, which must also be as the worker wrote it.
  Result unaltered(const WorkUnit& issued) const;
};

// Nothing when the two have the same work and the same outcome.
std::optional<std::string> first_difference(const UncheckedResult& a, const UncheckedResult& b);

}  // namespace residuum
