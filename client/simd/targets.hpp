// Comes before any header of Highway, and says which instruction sets its code is compiled for.
//
// A source names a file in HWY_TARGET_INCLUDE, and Highway includes it once for each set, in a
// namespace of that set's. Such files end in -inl.hpp, and have no include guard.
#pragma once

// SSSE3 serves the CPUs with SSE4 about as well. SVE's vectors cannot be put in an array.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#include <hwy/targets.h>

#include <cstddef>

// An array of vectors lives in registers only if every index is a constant.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name.
#define UNROLLED(i, count) _Pragma("GCC unroll 16") for (std::size_t i = 0; i < (count); ++i)
