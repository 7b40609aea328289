#include "client/fft/cpu/shape.hpp"

#include <algorithm>
#include <bit>

namespace residuum::mersenne::cpu {
namespace {

// The odd ones come first, since the first stage needs no twiddle factors. A butterfly of 8 points
// fits the registers only where there are 32.
std::vector<std::size_t> radices_of(std::size_t length, VectorUnit unit) {
  std::vector<std::size_t> radices;
  for (const std::size_t odd : {7U, 5U, 3U}) {
    for (; length % odd == 0; length /= odd) radices.push_back(odd);
  }
  for (; length > 1; length /= radices.back()) {
    const int levels = std::countr_zero(length);
    const bool takes_four = levels % 2 == 0 && (unit.registers < 32 || levels <= 4);
    radices.push_back(levels == 1 ? 2 : takes_four ? 4 : 8);
  }
  return radices;
}

}  // namespace

// Columns and rows are about as long, so that both fit the second level of cache. But a short
// column would waste too much on its last group.
Shape shape_for(std::size_t words, VectorUnit unit) {
  constexpr std::size_t kLongEnough = 384;
  std::size_t row_length = 8;
  std::size_t column_length = words / unit.lanes / row_length;
  while (column_length % 2 == 0 && column_length > std::max(row_length, kLongEnough)) {
    column_length /= 2;
    row_length *= 2;
  }
  return {unit.lanes, column_length, row_length, radices_of(column_length, unit),
          radices_of(row_length, unit)};
}

}  // namespace residuum::mersenne::cpu
