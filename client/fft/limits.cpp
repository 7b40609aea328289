// Round-off is close to normal, and its spread doubles with each half bit more in a word. The
// kernels report only the largest of many, so the spread is inferred from the mean of such maxima.
#include "client/fft/limits.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "core/base/errors.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kFirst{0};
constexpr Register kSecond{1};
constexpr Register kThird{2};

// Words with the smallest weights have the widest spread, and the maxima come from them.
constexpr double kShareOfWordsThatCount = 1.0 / 8;

// How many standard deviations a normal variable passes, either way, with this chance.
double deviations_passed_with(double chance) {
  double low = 0;
  double high = 40;
  while (high - low > 1e-6) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::numbers::sqrt2) > chance ? low : high) = middle;
  }
  return low;
}

double expected_largest_of(double count) {
  return deviations_passed_with(std::exp(-std::numbers::egamma) / count);
}

mpz_class random_residue(std::uint32_t exponent, unsigned seed) {
  gmp_randclass random(gmp_randinit_default);
  random.seed(seed);
  return reduce(random.get_z_bits(exponent), exponent);
}

// Positive if the words could hold more.
double spare_bits(Ring& ring, std::uint32_t exponent) {
  constexpr int kSamples = 48;
  constexpr std::size_t kWordsPerSample = 1 << 16;
  const RingInfo info = ring.info();
  const std::size_t squarings = std::clamp<std::size_t>(kWordsPerSample / info.length, 2, 64);
  ring.load(kFirst, random_residue(exponent, 1));
  double mean = 0;
  for (int i = 0; i < kSamples; ++i) {
    ring.square(kFirst, squarings, {});
    mean += ring.take_roundoff() / kSamples;
  }
  // The largest round-off says nothing once it cannot grow.
  if (mean > 0.45) return -0.5;
  const double words = static_cast<double>(info.length) * kShareOfWordsThatCount;
  const double spread = mean / expected_largest_of(words * static_cast<double>(squarings));
  const double worst = spread * deviations_passed_with(kChanceOfRoundoffFault / words / exponent);
  return std::min(std::log2(info.roundoff_limit / worst) / 2, 1.0);
}

}  // namespace

std::uint32_t prime_up_to(double bound) {
  mpz_class candidate(bound);
  while (mpz_probab_prime_p(candidate.get_mpz_t(), 25) == 0) --candidate;
  return static_cast<std::uint32_t>(candidate.get_ui());
}

std::uint32_t measure_limit(const RingOfExponent& make_ring, std::uint32_t guess,
                            double margin_bits) {
  constexpr double kCloseEnoughBits = 0.1;
  constexpr std::size_t kMaxRounds = 10;
  // At short lengths there may be no prime that is close enough, and the search comes round again.
  std::set<std::uint32_t> tried;
  for (std::uint32_t exponent = prime_up_to(guess); tried.size() < kMaxRounds;) {
    tried.insert(exponent);
    const std::unique_ptr<Ring> ring = make_ring(exponent);
    const double spare = spare_bits(*ring, exponent) - margin_bits;
    const std::uint32_t next =
        prime_up_to(exponent + spare * static_cast<double>(ring->info().length));
    if (std::abs(spare) < kCloseEnoughBits) return next;
    if (tried.contains(next)) return std::min(next, exponent);
    exponent = next;
  }
  throw MachineError("round-off does not follow the size of the words. Run `residuum selftest`");
}

bool agrees_with_gmp(Ring& ring, std::uint32_t exponent) {
  const mpz_class a = random_residue(exponent, 2);
  const mpz_class b = random_residue(exponent, 3);
  ring.load(kFirst, a);
  ring.load(kSecond, b);
  ring.multiply(kSecond, kFirst);
  ring.square(kFirst, 1, {});
  return ring.read(kFirst) == reduce(a * a, exponent) &&
         ring.read(kSecond) == reduce(a * b, exponent);
}

// With x' and x'' one and two blocks after x, the square of x x' a block later is x' x''.
bool passes_gerbicz_block(Ring& ring, std::uint32_t exponent) {
  constexpr std::uint64_t kBlock = 32;
  ring.load(kFirst, random_residue(exponent, 4));
  ring.copy(kSecond, kFirst);
  ring.square(kFirst, kBlock, {});
  ring.multiply(kSecond, kFirst);
  ring.square(kSecond, kBlock, {});
  ring.copy(kThird, kFirst);
  ring.square(kFirst, kBlock, {});
  ring.multiply(kThird, kFirst);
  // Zero would satisfy the identity, but it would also equal the last square.
  return ring.equal(kSecond, kThird) && !ring.equal(kSecond, kFirst) &&
         ring.take_roundoff() <= ring.info().roundoff_limit;
}

}  // namespace residuum::mersenne
