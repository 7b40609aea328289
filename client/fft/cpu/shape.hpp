// How the CPU's FFT cuts up a length. docs/cpu.md has a picture.
//
// Word (r * lanes + l) * row_length + c lies in lane l of vector r of column c. So a carry runs
// from column to column and stays in its lane. A strip is two neighbouring columns, which are
// transformed as the real and the imaginary part of one. A point is a vector of complex numbers:
// all the real parts, and then all the imaginary ones.
#pragma once

#include <cstddef>
#include <vector>

namespace residuum::mersenne::cpu {

struct VectorUnit {
  std::size_t lanes = 0;  // Of doubles.
  std::size_t registers = 0;
};

struct Shape {
  std::size_t lanes = 0;
  std::size_t column_length = 0;
  std::size_t row_length = 0;
  std::vector<std::size_t> column_radices;
  std::vector<std::size_t> row_radices;  // Each is 4 or 8.

  std::size_t words() const { return column_length * lanes * row_length; }
  std::size_t strips() const { return row_length / 2; }
  // A real column's spectrum is known from its first half. A group is one frequency for each lane.
  std::size_t groups() const { return column_length / 2 / lanes + 1; }
  std::size_t rows() const { return groups() * lanes; }

  // These three count doubles or words. Rows are padded, or a strip would lie in one cache set.
  std::size_t strip_size() const { return column_length * 2 * lanes; }
  std::size_t row_pitch() const { return (row_length + 2) * 2 * lanes; }
  std::size_t spectrum_size() const { return rows() * row_pitch(); }
};

// The length must be a multiple of 64, and have no prime factor above 7.
Shape shape_for(std::size_t words, VectorUnit unit);

}  // namespace residuum::mersenne::cpu
