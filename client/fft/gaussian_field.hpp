// The complex numbers x + y i over the integers modulo a prime p of the form 8k - 1. As -1 has no
// square root there, they are a field, with roots of unity of every order that divides p^2 - 1.
#pragma once

#include <cstdint>
#include <vector>

namespace residuum::mersenne {

class GaussianField {
 public:
  struct Element {
    std::uint64_t x = 0;
    std::uint64_t y = 0;

    bool operator==(const Element&) const = default;
  };

  // The order of every root divides `order`: a multiple of 8, with no prime factor above 7.
  GaussianField(std::uint64_t prime, std::uint64_t order);

  std::uint64_t prime() const { return prime_; }

  Element plus(Element a, Element b) const;
  Element minus(Element a, Element b) const;
  Element times(Element a, Element b) const;
  Element power(Element base, std::uint64_t exponent) const;
  Element reciprocal(std::int64_t integer) const;

  // Root k of order n. Root 1 of order 8 is 1 - i times the root of 1/2 that is a power of 2.
  Element root(std::uint64_t k, std::uint64_t n) const;

 private:
  std::uint64_t product(std::uint64_t a, std::uint64_t b) const;
  Element find_generator() const;

  std::uint64_t prime_;
  std::uint64_t order_;
  // The generator to the power of each digit in each place.
  std::vector<std::vector<Element>> powers_;
};

}  // namespace residuum::mersenne
