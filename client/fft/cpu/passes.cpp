#include "client/fft/cpu/passes.hpp"

#include <array>
#include <bit>
#include <numbers>
#include <span>

#include "client/simd/targets.hpp"

#define HWY_TARGET_INCLUDE "client/fft/cpu/passes-inl.hpp"
#include <hwy/foreach_target.h>
#include HWY_TARGET_INCLUDE

namespace residuum::mersenne::cpu {

HWY_EXPORT(passes_of_target);

Passes vector_passes() {
  return HWY_DYNAMIC_DISPATCH(passes_of_target)();
}

}  // namespace residuum::mersenne::cpu
