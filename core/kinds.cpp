// The table of kinds.
#include "core/collatz/work.hpp"
#include "core/kind.hpp"
#include "core/mersenne/work.hpp"

namespace residuum {

std::span<const Kind> kinds() {
  static const std::vector<Kind> table = {
      mersenne::prp_kind(),
      mersenne::ll_kind(),
      collatz::range_kind(),
  };
  return table;
}

}  // namespace residuum
