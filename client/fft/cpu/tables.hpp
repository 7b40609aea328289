// The roots and weights of one shape and exponent. Their number grows with the root of the length.
#pragma once

#include <cstdint>

#include "client/fft/cpu/shape.hpp"
#include "client/simd/aligned_vector.hpp"

namespace residuum::mersenne::cpu {

using Doubles = simd::AlignedVector<double>;

// Splits each block into `radix` blocks of `stride` points. All butterflies of a block have the
// same twiddle factors, which come before the sums. The spectrum is left in digit-reversed order.
struct Stage {
  std::size_t radix = 0;
  std::size_t stride = 0;
  Doubles twiddles;  // For each block, radix - 1 complex numbers.
};

// Where a column's FFT leaves a frequency, and its negative.
struct Places {
  std::uint32_t own = 0;
  std::uint32_t mirror = 0;
};

struct Tables {
  // The exponent must be prime to the length.
  Tables(Shape wanted, std::uint32_t exponent);

  Shape shape;
  std::vector<Stage> column_stages;
  std::vector<Stage> row_stages;
  std::vector<Places> places;  // For each lane of each group.
  Doubles lane_twiddles;       // For each group, lanes - 1 points.
  // A row is a residue modulo x^row_length - w, with a root w of its own in each lane. That
  // multiplies the twiddle factors of each stage by radix - 1 points, which are these.
  Doubles row_roots;

  // A word's weight is the product of these two, halved if that is 4 or more. Each is followed by
  // its inverse. They also hold the scale of the transform, and so weights run from 2 to 4.
  Doubles row_weights;     // A number for each vector of a column.
  Doubles column_weights;  // A vector for each column.
  double small_base = 0;
  double big_weights_end = 0;  // Words of a lower weight have twice that base.
};

}  // namespace residuum::mersenne::cpu
