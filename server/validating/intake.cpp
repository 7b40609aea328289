#include "server/validating/intake.hpp"

#include "core/base/errors.hpp"
#include "core/mersenne/work.hpp"
#include "core/work/result.hpp"
#include "server/common/log.hpp"
#include "server/ledger/proofs.hpp"
#include "server/ledger/replica_records.hpp"
#include "server/ledger/validation_queue.hpp"

namespace residuum::server {
namespace {

// Only in the form that our worker gives it, since the export repeats it.
void note_any_proof(Ledger& ledger, const JobRecord& job, const Replica& replica,
                    const std::string& digest, const Fields& run) {
  if (!job.takes_proof || job.verdict) return;
  if (const auto said =
          mersenne::ProofDescription::read(run.peek<Fields>("proof").value_or(Fields())))
    add_proof(ledger, {replica.id, job.id, replica.user, digest, replica.proof_name(), *said});
}

// The export repeats this too.
void note_any_shift(Ledger& ledger, const JobRecord& job, Id user, const Fields& run) {
  const auto* test = job.unit.as<mersenne::MersenneWork>();
  const auto shift = run.peek<std::uint64_t>("shift");
  if (test != nullptr && shift && *shift < test->exponent())
    record_shift(ledger, job, user, static_cast<std::int64_t>(*shift));
}

std::optional<CheckedReplica> answer_in(Ledger& ledger, const Bytes& upload, const JobRecord& job,
                                        const Replica& replica) {
  try {
    if (is_forged(ledger, replica.id)) throw InputError("its proof is forged");
    const Result result = UncheckedResult::parse(Fields::parse(upload)).checked(job.unit);
    CheckedReplica answer{{replica.user, replica.host}, result.outcome->digest(), result.outcome};
    note_any_proof(ledger, job, replica, answer.digest, result.run);
    note_any_shift(ledger, job, replica.user, result.run);
    for (const mpz_class& factor : result.outcome->extra_factors(result.run))
      record_extra_factor(ledger, job, factor);
    return answer;
  } catch (const InputError& flaw) {
    note("{}, from host {}, is invalid: {}", replica.file_name, replica.host, flaw.what());
    return std::nullopt;
  }
}

}  // namespace

std::vector<CheckedReplica> read_and_record(Project& project, const JobRecord& job,
                                            const std::vector<Replica>& replicas) {
  Ledger& ledger = project.ledger();
  std::vector<CheckedReplica> answers;
  std::vector<ReplicaRecord> records;
  for (const Replica& replica : replicas) {
    const auto upload = read_upload(project, replica);
    if (!upload) continue;
    auto answer = answer_in(ledger, *upload, job, replica);
    records.push_back({replica.id, replica.user, replica.host, replica.version, replica.received_at,
                       replica.file_name, answer ? std::optional(answer->digest) : std::nullopt});
    if (answer) answers.push_back(std::move(*answer));
  }
  ledger.atomically([&] {
    for (const ReplicaRecord& record : records) record_replica(ledger, job, record);
    put_in_validation(ledger, job.id);
  });
  return answers;
}

}  // namespace residuum::server
