#include "server/ledger/outcomes.hpp"

#include <nlohmann/json.hpp>

#include "core/base/integer.hpp"

namespace residuum::server {
namespace {

// The checksums of one job lie close together, so only their excess over the least is kept.
void insert_slices(Ledger& ledger, Id claim, const std::vector<mpz_class>& checksums) {
  const auto [least, most] = std::ranges::minmax(checksums);
  const std::size_t bits = mpz_sizeinbase(mpz_class(most - least).get_mpz_t(), 2);
  mpz_class packed;
  for (std::size_t i = checksums.size(); i-- > 0;) {
    const mpz_class excess = checksums[i] - least;
    for (std::size_t bit = 0; bit < bits; ++bit) {
      if (mpz_tstbit(excess.get_mpz_t(), bit) != 0) mpz_setbit(packed.get_mpz_t(), i * bits + bit);
    }
  }
  ledger.run("INSERT INTO slices VALUES (?, ?, ?, ?, ?)",
             {claim, checksums.size(), least.get_str(), bits, to_bytes(packed)});
}

std::vector<mpz_class> unpacked(const Row& slices) {
  const mpz_class least(slices.text(1));
  const std::int64_t bits = slices.integer(2);
  const mpz_class packed = from_bytes(bytes_of(slices.text(3)));
  std::vector<mpz_class> checksums;
  checksums.reserve(static_cast<std::size_t>(slices.integer(0)));
  for (std::int64_t i = 0; i < slices.integer(0); ++i)
    checksums.emplace_back(least + bits_of(packed, i * bits, static_cast<std::uint64_t>(bits)));
  return checksums;
}

}  // namespace

void insert_claim(Ledger& ledger, Claim& claim, const Fields& outcome) {
  const auto checksums = outcome.peek<std::vector<mpz_class>>("slices");
  const bool is_packed = checksums && checksums->size() > 1;
  Json rest = outcome.json();
  if (is_packed) rest["slices"] = nullptr;  // It keeps its place among the fields.
  ledger.atomically([&] {
    claim.id = ledger.integer(
        "INSERT INTO claims (job, digest, state, outcome, basis) VALUES (?, ?, ?, ?, ?) "
        "RETURNING id",
        {claim.job, claim.digest, claim.state, to_line(rest), claim.basis});
    if (is_packed) insert_slices(ledger, claim.id, *checksums);
  });
}

Fields stored_outcome(Ledger& ledger, Id claim) {
  Json outcome =
      parse_own_json(ledger.texts("SELECT outcome FROM claims WHERE id = ?", {claim}).at(0));
  if (const auto slices =
          ledger.row("SELECT count, least, bits, packed FROM slices WHERE claim = ?", {claim}))
    outcome["slices"] = decimals(unpacked(*slices));
  return Fields(std::move(outcome));
}

}  // namespace residuum::server
