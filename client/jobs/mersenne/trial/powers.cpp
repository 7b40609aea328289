#include "client/jobs/mersenne/trial/powers.hpp"

#include "client/simd/targets.hpp"

#define HWY_TARGET_INCLUDE "client/jobs/mersenne/trial/powers-inl.hpp"
#include <hwy/foreach_target.h>
#include HWY_TARGET_INCLUDE

namespace residuum::trial {

HWY_EXPORT(find_fractions);

void replace_by_fractions(const ClassBlock& block, std::span<std::uint64_t> places) {
  HWY_DYNAMIC_DISPATCH(find_fractions)(block, places);
}

}  // namespace residuum::trial
