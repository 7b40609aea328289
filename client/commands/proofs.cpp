#include "client/commands/proofs.hpp"

#include <fmt/core.h>

#include "client/mersenne/rings.hpp"
#include "client/proofs/fold_job.hpp"
#include "core/digest.hpp"
#include "core/mersenne/residue.hpp"
#include "core/os/files.hpp"
#include "core/os/process.hpp"
#include "core/proofs/cert_work.hpp"
#include "core/proofs/proof_file.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;
using namespace mersenne;

constexpr const char* kStartFile = "cert.bin";
constexpr const char* kWorkFile = "cert.json";

// The fault is the proof's, and not that of the command line.
class Refusal : public InputError {
 public:
  Refusal(const fs::path& file, const std::string& why, bool may_be_honest = false)
      : InputError(fmt::format("{} is refused: {}", file.string(), why)),
        reason(why),
        is_doubt(may_be_honest) {}

  std::string reason;
  bool is_doubt;
};

template <typename Action>
auto examining(const fs::path& file, const Action& action) {
  try {
    return action();
  } catch (const DoubtfulProof& doubt) {
    throw Refusal(file, doubt.what(), true);
  } catch (const InputError& flaw) {
    throw Refusal(file, flaw.what());
  }
}

// With a work unit, no more is read than a proof of that work can hold.
Proof read_proof(const fs::path& file, const PrpWork* work) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(file, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", file.string(), error.message()));
  return examining(file, [&] {
    if (work != nullptr && size > work->most_proof_bytes()) {
      throw InputError("it is larger than any proof of the work");
    }
    Proof proof = read_proof_file(file, size);
    if (work != nullptr &&
        (proof.number != work->number() || proof.power() > work->proof_power())) {
      throw InputError("its header is not of the work");
    }
    if (work != nullptr && proof.hash_bits != kHashBits)
      throw InputError("its challenges are too short");
    return proof;
  });
}

struct Folded {
  Result test;
  WorkUnit certificate;
  Bytes start;
  std::string sha3;
};

Folded fold_proof(const fs::path& file, const PrpWork* work, const mpz_class& secret,
                  const ComputeOptions& compute) {
  Proof proof = read_proof(file, work);
  const Number number = proof.number;
  const unsigned power = proof.power();
  const WorkUnit test(
      {{"kind", "prp"}, {"exponent", number.exponent}, {"known_factors", number.factors_json()}});
  os::hold_stop_signals();  // Before a driver starts its threads.
  const JobSettings settings = settings_for(compute);
  std::optional<FoldJob> job;
  with_groups_that_fit([&] {
    // A second try reads the proof again, so that the first need not keep a copy.
    job.emplace(dynamic_cast<const PrpWork&>(test.work()),
                rings_for(number.exponent, FoldJob::kMostRoundoff, settings),
                job ? read_proof(file, work) : std::move(proof), secret);
    examining(file, [&] { run_showing_progress(*job, {job->squarings(), "iterations"}); });
  });
  const Claim& claim = job->claim();
  return {{test, job->outcome(), {{"version", RESIDUUM_VERSION}, {"proof", {{"power", power}}}}},
          WorkUnit({{"kind", "cert"},
                    {"exponent", number.exponent},
                    {"squarings", claim.squarings},
                    {"input_sha3", sha3_of(claim.start, number)}}),
          encode(claim.start, number),
          sha3_of(claim.end, number)};
}

// A certificate checks its own arithmetic, but a fold does not.
void fold_again(const Folded& first, const fs::path& file, const PrpWork* work,
                const mpz_class& secret, const ComputeOptions& compute) {
  const Folded again = fold_proof(file, work, secret, compute);
  if (again.start != first.start || again.sha3 != first.sha3) {
    throw MachineError("the proof folded in two ways, so this device is not reliable");
  }
}

void check_fold_outputs(const fs::path& proof_file, const FoldOptions& options) {
  const fs::path& folder = options.out_folder;
  if (!os::can_write_in(folder)) {
    throw InputError(fmt::format("--out {}: not a folder that can be written to", folder.string()));
  }
  if (!fs::exists(folder)) return;
  std::vector<NamedFile> inputs = {{"the proof", proof_file}};
  if (options.work_file) inputs.push_back({"--work", *options.work_file});
  if (options.key_file) inputs.push_back({"--key", *options.key_file});
  check_outputs({{"the output", folder / kStartFile}, {"the output", folder / kWorkFile}}, inputs);
}

mpz_class new_secret() {
  mpz_class secret = to_mpz(secret_random() | std::uint64_t{1} << 63);
  mpz_nextprime(secret.get_mpz_t(), secret.get_mpz_t());
  return secret;
}

mpz_class secret_in(const fs::path& key_file) {
  const Json key = read_json_file(key_file);
  return with_source(key_file.string(), [&] {
    const auto secret = parse_decimal(Fields(key).take_text("secret").value_or(""));
    if (!secret || *secret < power_of_two(63))
      refuse_field("secret", "must be as `fold` printed it");
    return *secret;
  });
}

}  // namespace

int run_verify(const fs::path& proof_file, TerminalOptions options) {
  const Folded folded = fold_proof(proof_file, nullptr, 1, options.compute);
  std::string found;
  options.input = folded.start;
  options.take_result = [&](const Result& result) { found = result.outcome.at("sha3"); };
  if (const int status = run_in_terminal(folded.certificate, options); status != kExitDone)
    return status;
  if (found != folded.sha3) {
    fold_again(folded, proof_file, nullptr, 1, options.compute);
    throw Refusal(proof_file, "its equation does not hold");
  }
  const Result& test = folded.test;
  fmt::print("{}", options.print_json ? to_text(test.to_json())
                                      : fmt::format("The proof is valid: {}\n",
                                                    test.work.work().summarise(test.outcome)));
  return kExitDone;
}

void run_fold(const fs::path& proof_file, const FoldOptions& options) {
  std::optional<WorkUnit> unit;
  if (options.work_file) unit = WorkUnit::read(*options.work_file);
  if (unit && unit->work().most_proof_bytes() == 0) throw InputError("--work asks for no proof");
  check_fold_outputs(proof_file, options);
  const mpz_class secret = options.key_file ? secret_in(*options.key_file) : new_secret();
  try {
    const PrpWork* work = unit ? &dynamic_cast<const PrpWork&>(unit->work()) : nullptr;
    const Folded folded = fold_proof(proof_file, work, secret, options.compute);
    if (!options.folds_once) fold_again(folded, proof_file, work, secret, options.compute);
    os::make_folders(options.out_folder);
    write_and_keep_earlier(options.out_folder / kStartFile, folded.start);
    write_and_keep_earlier(options.out_folder / kWorkFile,
                           bytes_of(to_text(folded.certificate.identity())));
    fmt::print("{}", to_text({{"outcome", folded.test.outcome},
                              {"power", folded.test.run.at("proof").at("power")},
                              {"certificate", folded.certificate.identity()},
                              {"sha3", folded.sha3},
                              {"secret", secret.get_str()}}));
  } catch (const Refusal& refusal) {
    fmt::print("{}", to_text({{"refused", refusal.reason}, {"may_be_honest", refusal.is_doubt}}));
    throw;
  }
}

}  // namespace residuum
