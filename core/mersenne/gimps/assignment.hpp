// One line of worktodo.txt. docs/gimps.md lists the forms.
#pragma once

#include <optional>
#include <string>

#include "core/mersenne/factoring/bounds.hpp"
#include "core/work/work_unit.hpp"

namespace residuum::gimps {

struct Assignment {
  WorkUnit unit;
  std::string id;  // PrimeNet's, if there is one.
  // What a test's line says of P-1, if it asks for that first.
  std::optional<mersenne::Prospect> prospect = std::nullopt;
  mersenne::StageBounds given_bounds = {};

  std::uint32_t exponent() const { return unit.identity().require<std::uint32_t>("exponent"); }
  // Choosing its bounds takes milliseconds. Nothing if the line asks for none.
  std::optional<WorkUnit> factoring_first() const;
};

// Nothing for a comment or a heading. A PRP test gets `proof_power`, or else the usual power for
// its size. Throws InputError.
std::optional<Assignment> parse_assignment(std::string_view line,
                                           std::optional<unsigned> proof_power = std::nullopt);

}  // namespace residuum::gimps
