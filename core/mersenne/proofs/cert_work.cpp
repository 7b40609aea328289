#include "core/mersenne/proofs/cert_work.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/proof_power.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

class CertOutcome final : public Outcome {
 public:
  CertOutcome(std::string title, std::string sha3)
      : title_(std::move(title)), sha3_(std::move(sha3)) {}

  void write(FieldWriter& out) const override { out.put("sha3", sha3_); }
  // Any hash could be the right one.
  void check() const override {}
  std::string summary() const override { return fmt::format("{}: SHA3 {}", title_, sha3_); }

 private:
  std::string title_;
  std::string sha3_;
};

}  // namespace

CertWork::CertWork(const Number& number, std::uint64_t squarings, const mpz_class& start)
    : MersenneWork(Number{number.exponent}),
      squarings_(squarings),
      input_sha3_(sha3_of(start, number)) {}

CertWork::CertWork(Fields& fields)
    : MersenneWork(fields), squarings_(fields.require_integer("squarings", {1, kMaxIterations})) {
  if (fields.take_raw("input_sha3") != nullptr)
    input_sha3_ = take_hex(fields, "input_sha3", 64, Case::kLower);
  proof_power_ =
      static_cast<unsigned>(fields.take_integer("proof_power", {0, kMaxProofPower}).value_or(0));
  if (proof_power_ > 0 && squarings_ > kMaxExponent)
    refuse_field("proof_power", fmt::format("must be 0 with over {} squarings", kMaxExponent));
}

mpz_class CertWork::start_in(ByteView input) const {
  return with_source("the start value", [&] {
    mpz_class start = decode(input, number_);
    if (input_sha3_ && sha3_of(start, number_) != input_sha3_) {
      throw InputError("its hash is not \"input_sha3\"");
    }
    return start;
  });
}

void CertWork::write(FieldWriter& out) const {
  out.put("exponent", exponent());
  out.put("squarings", squarings_);
  out.put_if_any("input_sha3", input_sha3_);
  if (proof_power_ > 0) out.put("proof_power", proof_power_);
}

std::string CertWork::title() const {
  return fmt::format("Certificate of {} squarings for {}", with_commas(squarings_), number_.name());
}

Extent CertWork::extent() const {
  return {static_cast<double>(squarings_), "iterations"};
}

std::size_t CertWork::max_proof_bytes() const {
  return proof_power_ > 0 ? max_file_bytes(number_, proof_power_ + 1) : 0;
}

// A certificate is short, so its proof is no small part of the time.
Cost CertWork::cost() const {
  Cost cost = cost_with_proof(proof_power_);
  const double proving = (std::exp2(proof_power_) - 1) * kSquaringsPerChallenge;
  const double scale = 1 + proving / static_cast<double>(squarings_);
  cost.gpu_seconds *= scale;
  cost.cpu_seconds *= scale;
  cost.plain_seconds *= scale;
  return cost;
}

WorkPtr CertWork::proving_work() const {
  if (squarings_ > kMaxExponent) return nullptr;
  const auto squarings = static_cast<std::uint32_t>(squarings_);
  unsigned power = 1;
  while (power < volunteers_proof_power(number_) &&
         span_of(squarings, power) > kShortCertificateSquarings) {
    ++power;
  }
  if (usable_power(squarings, power) == 0) return nullptr;
  auto work = std::make_shared<CertWork>(*this);
  work->proof_power_ = power;
  return work;
}

OutcomePtr CertWork::read_outcome(Fields fields) const {
  return std::make_shared<CertOutcome>(title(), take_hex(fields, "sha3", 64, Case::kLower));
}

std::string sha3_of(const mpz_class& residue, const Number& number) {
  return in_hex(sha3(encode(residue, number)));
}

OutcomePtr outcome_of(const CertWork& work, const mpz_class& last_square) {
  return std::make_shared<CertOutcome>(work.title(), sha3_of(last_square, work.number()));
}

std::string sha3_in(const Outcome& outcome) {
  return Fields::of(outcome).require<std::string>("sha3");
}

}  // namespace residuum::mersenne
