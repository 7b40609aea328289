#include "client/fft/cpu/tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <stdexcept>

#include "client/fft/precise_root.hpp"

namespace residuum::mersenne::cpu {
namespace {

using Frequencies = std::vector<std::uint64_t>;

// In each lane, the root of that order to the power of the lane's frequency times `power`.
void append_roots(Doubles& table, std::span<const std::uint64_t> frequencies, std::uint64_t power,
                  std::uint64_t order) {
  table.resize(table.size() + 2 * frequencies.size());
  const std::span point = std::span(table).last(2 * frequencies.size());
  for (std::size_t lane = 0; lane < frequencies.size(); ++lane) {
    const std::complex<double> root = precise_root({frequencies[lane] * power, order}).nearest();
    point[lane] = root.real();
    point[frequencies.size() + lane] = root.imag();
  }
}

// Returns the frequency that each place then holds.
Frequencies add_stages(std::vector<Stage>& stages, std::size_t length,
                       const std::vector<std::size_t>& radices) {
  Frequencies blocks = {0};
  for (const std::size_t radix : radices) {
    Stage stage{radix, length / blocks.size() / radix, {}};
    Frequencies smaller;
    for (const std::uint64_t& frequency : blocks) {
      for (std::size_t i = 0; i < radix; ++i) {
        if (i > 0) append_roots(stage.twiddles, {&frequency, 1}, i * stage.stride, length);
        smaller.push_back(frequency + i * blocks.size());
      }
    }
    stages.push_back(std::move(stage));
    blocks = std::move(smaller);
  }
  return blocks;
}

// One of each frequency and its negative, in the order of memory. Copies fill the last group.
std::vector<Places> half_of_spectrum(const Frequencies& frequencies, std::size_t count) {
  std::vector<std::uint32_t> place_of(frequencies.size());
  for (std::uint32_t place = 0; place < place_of.size(); ++place)
    place_of[frequencies[place]] = place;
  std::vector<Places> half;
  for (std::uint32_t place = 0; place < place_of.size(); ++place) {
    const std::uint32_t mirror = place_of[(place_of.size() - frequencies[place]) % place_of.size()];
    if (place <= mirror) half.push_back({place, mirror});
  }
  half.resize(count, Places(half.back()));
  return half;
}

void add_group(Tables& tables, Frequencies frequencies) {
  const Shape& shape = tables.shape;
  for (std::size_t lane = 1; lane < shape.lanes; ++lane)
    append_roots(tables.lane_twiddles, frequencies, lane, shape.column_length * shape.lanes);
  for (std::size_t row = 0; row < shape.lanes; ++row) {
    for (const Stage& stage : tables.row_stages) {
      for (std::size_t i = 1; i < stage.radix; ++i)
        append_roots(tables.row_roots, frequencies, i * stage.stride, shape.words());
    }
    for (std::uint64_t& frequency : frequencies) frequency += shape.column_length;
  }
}

void add_weights(Tables& tables, std::uint32_t exponent) {
  const Shape& shape = tables.shape;
  const std::uint64_t words = shape.words();
  const auto weight_of = [&](std::uint64_t word, int sign) {
    const std::uint64_t phase = (words - word * exponent % words) % words;
    return precise_weight(sign * static_cast<std::int64_t>(phase), words);
  };
  // The weights double each factor, and so does the parting of a strip into its columns.
  const auto power = static_cast<std::int64_t>(std::bit_ceil(words));
  const double scale = 1 / (16 * static_cast<double>(power));
  for (std::uint64_t word = 0; word < words; word += shape.lanes * shape.row_length) {
    tables.row_weights.push_back(2 * weight_of(word, 1).nearest());
    tables.row_weights.push_back((weight_of(word, -1) * Fixed::ratio(power, words)).nearest() *
                                 scale);
  }
  for (std::size_t column = 0; column < shape.row_length; ++column) {
    for (const int sign : {1, -1}) {
      for (std::size_t lane = 0; lane < shape.lanes; ++lane)
        tables.column_weights.push_back(
            weight_of(lane * shape.row_length + column, sign).nearest());
    }
  }
  tables.small_base = std::ldexp(1, static_cast<int>(exponent / words));
  // Half way between two weights, which differ by far more than their rounding.
  const auto big_words = static_cast<std::int64_t>(exponent % words);
  tables.big_weights_end = 2 * precise_weight(2 * big_words - 1, 2 * words).nearest();
}

}  // namespace

Tables::Tables(Shape wanted, std::uint32_t exponent) : shape(std::move(wanted)) {
  // Else a product of weights could be 4 exactly, and be rounded to either side.
  if (std::gcd(shape.words(), exponent) != 1)
    throw std::invalid_argument("the exponent shares a factor with the length");
  const Frequencies frequencies =
      add_stages(column_stages, shape.column_length, shape.column_radices);
  add_stages(row_stages, shape.row_length, shape.row_radices);
  places = half_of_spectrum(frequencies, shape.groups() * shape.lanes);
  for (std::size_t first = 0; first < places.size(); first += shape.lanes) {
    Frequencies group(shape.lanes);
    for (std::size_t lane = 0; lane < shape.lanes; ++lane)
      group[lane] = frequencies[places[first + lane].own];
    add_group(*this, std::move(group));
  }
  add_weights(*this, exponent);
}

}  // namespace residuum::mersenne::cpu
