// The modular arithmetic at the very ends of its ranges, which random residues never reach.
#include <gmock/gmock.h>

#include "client/opencl/session.hpp"
#include "core/base/integer.hpp"
#include "tests/support/devices.hpp"

namespace residuum::mersenne {
namespace {

constexpr const char* kKernel = R"(
#define REAL(function) JOINED(FIELD, function)
KERNEL(1) combine(global const ulong* values, uint count, global ulong* results) {
  const uint i = get_global_id(0);
  const REAL(Real) a = values[i % count], b = values[i / count % count];
  const REAL(Real) c = values[i / count / count % count], d = values[i / count / count / count];
  results[5 * i] = REAL(product)(a, b);
  results[5 * i + 1] = REAL(add_products)(a, b, c, d);
  results[5 * i + 2] = REAL(add_products)(a, b, c, REAL(negated_factor)(d));
  results[5 * i + 3] = REAL(reduced)(REAL(plus)(REAL(plus)(a, b), REAL(plus)(c, d)));
  results[5 * i + 4] = REAL(reduced)(REAL(minus)(REAL(plus)(a, b), REAL(plus)(c, d)));
})";

void expect_exact(unsigned bits, cl_ulong max_reduced, const std::vector<cl_ulong>& values) {
  const auto session = on_device().session;
  opencl::ProgramSource source;
  source.add_option(session->device().options_for_transforms());
  source.add_text("#define LIMBS 1\n#define WORD int\n#define MINUS_QUARTER {{0}}\n");
  source.define("SMALL_ROOTS", "{{0}}");
  source.define("FIELD", fmt::format("m{}", bits));
  source.add_files({"fft/numbers/types.cl", fmt::format("fft/numbers/m{}.cl", bits)});
  source.add_text(kKernel);

  const std::size_t n = values.size();
  const std::size_t cases = n * n * n * n;
  const opencl::Buffer output = session->allocate(5 * cases * sizeof(cl_ulong));
  const opencl::Buffer input = session->upload(values);
  opencl::Kernel kernel = session->kernel(session->build(source), "combine");
  session->run(kernel, {cases, 1}, input, static_cast<cl_uint>(n), output);
  const auto results = session->read<cl_ulong>(output, 5 * cases);

  const mpz_class prime = power_of_two(bits) - 1;
  for (std::size_t i = 0; i < cases; ++i) {
    const mpz_class a = to_mpz(values[i % n]);
    const mpz_class b = to_mpz(values[i / n % n]);
    const mpz_class c = to_mpz(values[i / n / n % n]);
    const mpz_class d = to_mpz(values[i / n / n / n]);
    const std::vector<mpz_class> expected = {a * b, a * b + c * d, a * b - c * d, a + b + c + d,
                                             a + b - c - d};
    for (std::size_t k = 0; k < expected.size(); ++k) {
      ASSERT_LE(results[5 * i + k], max_reduced) << i << " " << k;
      ASSERT_EQ((expected[k] - to_mpz(results[5 * i + k])) % prime, 0) << i << " " << k;
    }
  }
}

TEST(Modular, M61IsExactAtTheExtremes) {
  constexpr cl_ulong kPrime = (1ULL << 61) - 1;
  constexpr cl_ulong kHalf = 1ULL << 31;
  expect_exact(
      61, kPrime + 7,
      {0, 1, kHalf - 1, kHalf, kPrime - kHalf, kPrime - 1, kPrime, kPrime + 1, kPrime + 7});
}

TEST(Modular, M31IsExactAtTheExtremes) {
  constexpr cl_ulong kPrime = (1ULL << 31) - 1;
  expect_exact(31, kPrime, {0, 1, kPrime / 2, kPrime / 2 + 1, kPrime - 1, kPrime});
}

constexpr const char* kPrimeKernel = R"(
KERNEL(1) multiply(global const int* values, global const int* factors, global int* results) {
  const uint i = get_global_id(0);
  const int a = values[i % 8], b = values[i / 8 % 8], c = factors[i / 64 % 4], d = factors[i / 256];
  results[2 * i] = montgomery_reduced(plus_signed_product(signed_product(a, c), b, d), 0);
  results[2 * i + 1] = barrett_reduced(a, 0);
})";

// The kernels' bounds on the largest and the smallest prime that any length could have.
TEST(Modular, PrimesOf28BitsKeepTheirBoundsAtTheExtremes) {
  for (const int prime : {(1 << 28) - (1 << 19) - 1, (1 << 26) + 1}) {
    mpz_class inverse = -prime;
    mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), power_of_two(32).get_mpz_t());
    const auto session = on_device().session;
    opencl::ProgramSource source;
    source.add_option(session->device().options_for_transforms());
    source.define("PRIMES", 1);
    source.define("PRIME_LIST", prime);
    source.define("NEGATED_INVERSES", inverse.get_str() + "u");
    source.add_files({"fft/numbers/primes.cl"});
    source.add_text(kPrimeKernel);

    const int half = prime / 2;
    const std::vector<int> values = {0,         -1,         half + 1,         -half - 1,
                                     8 * prime, -8 * prime, 7 * prime + half, -7 * prime - half};
    const std::vector<int> factors = {0, 1, half, -half};
    constexpr std::size_t kCases = 1024;
    const opencl::Buffer output = session->allocate(2 * kCases * sizeof(int));
    const std::array inputs = {session->upload(values), session->upload(factors)};
    opencl::Kernel kernel = session->kernel(session->build(source), "multiply");
    session->run(kernel, {kCases, 1}, inputs[0], inputs[1], output);
    const auto results = session->read<int>(output, 2 * kCases);
    for (std::size_t i = 0; i < kCases; ++i) {
      const std::int64_t a = values[i % 8];
      const std::int64_t b = values[i / 8 % 8];
      const std::int64_t sum = a * factors[i / 64 % 4] + b * factors[i / 256];
      ASSERT_EQ((sum - results[2 * i] * (std::int64_t{1} << 32)) % prime, 0) << i;
      ASSERT_LE(std::abs(results[2 * i]), prime) << i;
      ASSERT_EQ((a - results[2 * i + 1]) % prime, 0) << i;
      ASSERT_LE(std::abs(results[2 * i + 1]), half + (1 << 18)) << i;
    }
  }
}

}  // namespace
}  // namespace residuum::mersenne
