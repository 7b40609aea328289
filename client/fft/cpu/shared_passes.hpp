// Shares each pass among threads, and hands the carries on from one run of strips to the next.
#pragma once

#include "client/fft/cpu/passes.hpp"
#include "core/base/thread_pool.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne::cpu {

using Words = simd::AlignedVector<Word>;

class SharedPasses {
 public:
  SharedPasses(std::size_t length, std::uint32_t exponent, unsigned threads);

  const Shape& shape() const { return tables_.shape; }

  void sort_into_strips(const Words& in_order, Words& words);
  void sort_into_order(const Words& words, Words& in_order);

  void forward_columns(const Words& words, Doubles& spectrum);
  void rows(RowStep step, Doubles& spectrum, const Doubles& factor);
  void inverse_columns(Doubles& spectrum, Words& words, Affine then);
  // The inverse and then the forward pass, in one. It leaves no value in the words.
  void fused_columns(Doubles& spectrum, Words& words, Affine then);
  void subtract(const Words& from, const Words& term, Words& difference);

  double take_roundoff();

 private:
  using StripWork = std::function<double(const Strips&)>;

  // Calls copy(a word's place in order, its place in strips) for each word.
  template <typename Copy>
  void for_each_word(const Copy& copy);
  CarryTerms terms_of(Affine then) const;
  Run part_of(std::size_t count, std::size_t part) const;
  void for_each_run(const StripWork& work);
  // Runs `carry` from carries of zero. Each run then takes in those of the run before, which
  // completes its first strip, and goes on to `finish`.
  void carry_around(const StripWork& carry, Words& words,
                    const std::function<void(const Strips&)>& finish = nullptr);

  std::uint32_t exponent_;
  Passes passes_;
  Tables tables_;
  ThreadPool pool_;
  std::vector<Doubles> scratch_;  // For each thread.
  std::vector<Doubles> carries_;  // For each run.
  std::vector<double> roundoff_;  // For each run.
};

}  // namespace residuum::mersenne::cpu
