// The numbers that a transform runs on: complex floating point for an FFT, GF(p^2) for an NTT, or
// several side by side. This is the CPU's side. kernels/fft/numbers has their arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace residuum::mersenne {

// A complex number as the kernels store it. Limbs that the type does not use are zero.
using Limbs = std::array<std::uint64_t, 3>;

// Root k of order n. Roots of different orders are powers of one another, and root 1 of 4 is -i.
struct RootIndex {
  std::uint64_t k = 0;
  std::uint64_t n = 1;
};

using Macros = std::map<std::string, std::string>;

// What the kernels need of a number type, for one length.
class Constants {
 public:
  virtual ~Constants() = default;

  // Times the weight 2^(phase / words).
  virtual Limbs weighted_root(RootIndex index, std::int64_t phase) const = 0;
  Limbs root(RootIndex index) const { return weighted_root(index, 0); }
  // A root close to 1, as the kernels' `twisted` takes it.
  virtual Limbs twist(RootIndex index) const { return root(index); }
  // The even and the odd part of a root of odd order, as the two parts of one number.
  virtual Limbs root_parts(RootIndex index) const { return root(index); }
  // What the kernels' `rotated_within_quarter` takes.
  virtual Limbs rotation(RootIndex index) const { return root(index); }
  virtual Limbs reciprocal(std::int64_t integer) const = 0;

  // Appends the factor 2^(phase / words), and then its inverse. That also undoes the
  // scaling of the transform, as far as a factor can.
  virtual void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase) const = 0;

  virtual Macros macros() const { return {}; }
};

using ConstantsPtr = std::shared_ptr<const Constants>;

struct NumberType {
  std::vector<std::string> kernel_files;  // In kernels/fft/numbers.
  std::uint32_t limbs = 0;
  std::function<ConstantsPtr(std::uint64_t words)> constants_for;
  bool needs_fp64 = false;
  bool has_real_odd_roots = false;

  // Which root is the conjugate of this one.
  std::uint64_t conjugate(RootIndex index) const {
    // Modulo a prime, conjugation is the Frobenius map. Both Mersenne primes act alike on the roots
    // in use.
    const std::uint64_t power = has_real_odd_roots ? INT32_MAX % index.n : index.n - 1;
    return power * index.k % index.n;
  }
};

NumberType fp64_numbers();
NumberType fp32_numbers();
// GF(p^2), for the Mersenne prime p = 2^bits - 1.
NumberType mersenne_numbers(unsigned bits);
// Both of those side by side, so that a word can hold more bits.
NumberType m61_m31_numbers();
// Single precision, beside GF(p^2) for one or two primes of 28 bits.
NumberType fp32_with_primes(unsigned count);

}  // namespace residuum::mersenne
