// The passes of the CPU's FFT over memory. A call takes a run of strips or of rows, on one thread.
//
// Words are stored strip by strip, and a spectrum row by row.
#pragma once

#include "client/fft/cpu/tables.hpp"
#include "client/fft/words.hpp"

namespace residuum::mersenne::cpu {

struct Run {
  std::size_t first = 0;
  std::size_t end = 0;
};

struct Strips {
  const Tables& tables;
  Run run;
  double* scratch;  // Room for one strip.
  double* carries;  // A vector for each of a column's. It is left with what comes out of the run.
};

// An Affine. The addend joins one of the carries into one strip.
struct CarryTerms {
  double multiplier = 1;
  double addend = 0;
  std::size_t strip = 0;
  std::size_t carry = 0;
};

enum class RowStep { kPrepare, kSquare, kMultiply };

// Those that return a number return the largest round-off.
struct Passes {
  VectorUnit unit;
  // Weights the words, and transforms their columns.
  void (*forward_columns)(const Strips& strips, const Word* words, double* spectrum);
  // Transforms rows. Unless that is to prepare a factor, it multiplies them and transforms back.
  void (*rows)(const Tables& tables, Run run, RowStep step, double* spectrum, const double* factor);
  // Transforms columns back, and carries them into words. If fused, all strips but the first go
  // forward again at once, and their words are not written.
  double (*inverse_columns)(const Strips& strips, double* spectrum, Word* words,
                            const CarryTerms& terms, bool is_fused);
  void (*subtract)(const Strips& strips, const Word* from, const Word* term, Word* words);
  // Adds the carries to the run's first strip.
  double (*absorb_carries)(const Strips& strips, Word* words);
};

// For the instruction set in use.
Passes vector_passes();

}  // namespace residuum::mersenne::cpu
