// The table of kinds.
#include "core/mersenne/kinds/kinds.hpp"
#include "core/clump/kind.hpp"
#include "core/collatz/range/kind.hpp"
#include "core/collatz/sweep/kind.hpp"

namespace residuum {

std::span<const Kind> kinds() {
  static const std::vector<Kind> table = {
      // clang-format off
      mersenne::prp_kind(),
      mersenne::ll_kind(),
      mersenne::tf_kind(),
      mersenne::pm1_kind(),
      mersenne::prp1_kind(),
      mersenne::cert_kind(),
      collatz::range_kind(),
      sweep::sweep_kind(),
      clump::clump_kind(),
      // clang-format on
  };
  return table;
}

}  // namespace residuum
