#include "client/fft/cpu/shared_passes.hpp"

#include <algorithm>
#include <cmath>

namespace residuum::mersenne::cpu {
namespace {

// A few for each thread, since cores differ in speed and other programs take some of their time.
std::size_t run_count(const Shape& shape, std::size_t threads) {
  if (threads == 1) return 1;
  return std::min(threads * std::clamp<std::size_t>(shape.strips() / threads / 16, 1, 4),
                  shape.strips());
}

}  // namespace

SharedPasses::SharedPasses(std::size_t length, std::uint32_t exponent, unsigned threads)
    : exponent_(exponent),
      passes_(vector_passes()),
      tables_(shape_for(length, passes_.unit), exponent),
      pool_(threads),
      scratch_(pool_.size(), Doubles(shape().strip_size())),
      carries_(run_count(shape(), pool_.size()), Doubles(shape().strip_size() / 2)),
      roundoff_(carries_.size()) {}

void SharedPasses::sort_into_strips(const Words& in_order, Words& words) {
  for_each_word([&](std::size_t word, std::size_t place) { words[place] = in_order[word]; });
}

void SharedPasses::sort_into_order(const Words& words, Words& in_order) {
  for_each_word([&](std::size_t word, std::size_t place) { in_order[word] = words[place]; });
}

void SharedPasses::forward_columns(const Words& words, Doubles& spectrum) {
  for_each_run([&](const Strips& strips) {
    passes_.forward_columns(strips, words.data(), spectrum.data());
    return 0;
  });
}

void SharedPasses::rows(RowStep step, Doubles& spectrum, const Doubles& factor) {
  pool_.run(carries_.size(), [&](std::size_t part, unsigned /*thread*/) {
    passes_.rows(tables_, part_of(shape().rows(), part), step, spectrum.data(), factor.data());
  });
}

void SharedPasses::inverse_columns(Doubles& spectrum, Words& words, Affine then) {
  const auto carry = [&, terms = terms_of(then)](const Strips& strips) {
    return passes_.inverse_columns(strips, spectrum.data(), words.data(), terms, false);
  };
  carry_around(carry, words);
}

void SharedPasses::fused_columns(Doubles& spectrum, Words& words, Affine then) {
  const auto carry = [&, terms = terms_of(then)](const Strips& strips) {
    return passes_.inverse_columns(strips, spectrum.data(), words.data(), terms, true);
  };
  carry_around(carry, words, [&](Strips strips) {
    strips.run.end = strips.run.first + 1;
    passes_.forward_columns(strips, words.data(), spectrum.data());
  });
}

void SharedPasses::subtract(const Words& from, const Words& term, Words& difference) {
  const auto carry = [&](const Strips& strips) {
    passes_.subtract(strips, from.data(), term.data(), difference.data());
    return 0;
  };
  carry_around(carry, difference);
}

double SharedPasses::take_roundoff() {
  const double largest = std::ranges::max(roundoff_);
  std::ranges::fill(roundoff_, 0);
  return largest;
}

// A cache line's worth of columns at a time.
template <typename Copy>
void SharedPasses::for_each_word(const Copy& copy) {
  const std::size_t lanes = shape().lanes;
  const std::size_t length = shape().column_length;
  const std::size_t row_length = shape().row_length;
  const std::size_t width = std::min<std::size_t>(row_length, 16);
  pool_.run(row_length / width, [&](std::size_t part, unsigned /*thread*/) {
    for (std::size_t vector = 0; vector < length; ++vector) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t column = part * width; column < (part + 1) * width; ++column) {
          copy((vector * lanes + lane) * row_length + column,
               ((column / 2 * length + vector) * 2 + column % 2) * lanes + lane);
        }
      }
    }
  });
}

// A strip is two words wide, so the addend is smaller than a usual coefficient.
CarryTerms SharedPasses::terms_of(Affine then) const {
  const std::uint32_t bit = then.addend_bit();
  const std::uint64_t word = word_with_bit(bit, exponent_, shape().words()) / 2 * 2;
  const auto offset = static_cast<int>(bit - first_bit_of(word, exponent_, shape().words()));
  return {static_cast<double>(then.multiplier), std::ldexp(then.addend, offset),
          word % shape().row_length / 2, word / shape().row_length};
}

Run SharedPasses::part_of(std::size_t count, std::size_t part) const {
  return {count * part / carries_.size(), count * (part + 1) / carries_.size()};
}

void SharedPasses::for_each_run(const StripWork& work) {
  pool_.run(carries_.size(), [&](std::size_t part, unsigned thread) {
    const double roundoff = work(
        {tables_, part_of(shape().strips(), part), scratch_[thread].data(), carries_[part].data()});
    roundoff_[part] = std::max(roundoff_[part], roundoff);
  });
}

void SharedPasses::carry_around(const StripWork& carry, Words& words,
                                const std::function<void(const Strips&)>& finish) {
  for_each_run([&](const Strips& strips) {
    std::fill_n(strips.carries, shape().strip_size() / 2, 0);
    return carry(strips);
  });
  // What leaves the last column enters the next lane of the first, and 2^p is 1.
  std::rotate(carries_.begin(), carries_.end() - 1, carries_.end());
  Doubles& first = carries_.front();
  std::rotate(first.begin(), first.end() - 1, first.end());
  for_each_run([&](const Strips& strips) {
    const double roundoff = passes_.absorb_carries(strips, words.data());
    if (finish) finish(strips);
    return roundoff;
  });
}

}  // namespace residuum::mersenne::cpu
