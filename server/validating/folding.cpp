#include "server/validating/folding.hpp"

#include <cmath>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/daemon.hpp"
#include "server/common/log.hpp"
#include "server/ledger/proofs.hpp"
#include "server/validating/certifying.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

// BOINC deletes uploads as soon as their job is done. Returns whether the proof is there, and
// whole.
bool take_from_uploads(Project& project, const Proof& proof, const Work& work,
                       const fs::path& kept) {
  const fs::path source = fs::exists(kept) ? kept : project.upload_path(proof.upload);
  if (!fs::exists(source) || fs::file_size(source) > work.max_proof_bytes()) return false;
  const Bytes content = platform::read_file(source, work.max_proof_bytes() + 1);
  // The damage may have been done on the way, or here.
  if (proof.description.md5 != md5(content)) return false;
  platform::make_folders(kept.parent_path());
  if (source != kept) platform::write_durably(kept, content);
  return true;
}

// Once is enough, since a proof is folded again before it is called forged.
Fields run_fold(Project& project, const Proof& proof, const JobRecord& job, const fs::path& kept) {
  const WorkUnit& unit = job.unit;
  constexpr double kMaxSquarings = 100'000;
  constexpr double kMaxSearchSeconds = 3600;  // For the orders of roots of unity.
  const fs::path folder = kept.parent_path();
  platform::write_durably(folder / "work.json", bytes_of(unit.identity().text()));
  platform::Command command =
      project.worker_command({"fold", kept, "--work", folder / "work.json", "--out", folder,
                              "--end", folder / "end.bin", "--fast"},
                             project.settings().fold_device);
  if (job.certifies) {
    const Proof first = proof_of_result(project.ledger(), *job.certifies);
    if (first.waits_for(unit)) {
      const fs::path end = project.proof_folder(first.result) / first.expected_sha3();
      command.words.insert(command.words.end(), {"--expect", end});
    }
  }
  if (proof.folded.has("secret")) {
    command.words.insert(command.words.end(), {"--key", "/dev/stdin"});
    command.input = proof.folded.line();
  }
  command.max_seconds += kMaxSearchSeconds + unit.work().cost().plain_seconds * kMaxSquarings /
                                                 unit.work().extent().amount;
  command.may_refuse = true;
  return Fields::parse_own(platform::run_child(command));
}

// A fold that outlived its daemon may yet write the file again.
void keep_by_hash(const fs::path& file, const std::string& hash) {
  const Bytes content = platform::read_file(file);
  if (in_hex(sha3(content)) != hash)
    throw MachineError(file.string() + " is not what the fold said that it wrote");
  platform::write_durably(file.parent_path() / hash, content);
  platform::remove_file(file);
}

void fold(Project& project, const Proof& proof, const JobRecord& job) {
  Ledger& ledger = project.ledger();
  const fs::path kept = project.proof_folder(proof.result) / "test.proof";
  if (!take_from_uploads(project, proof, job.unit.work(), kept))
    return decide_proof(ledger, proof, ProofState::kUseless);
  Fields folded = run_fold(project, proof, job, kept);
  const auto refusal = folded.take<std::string>("refused");
  if (refusal) note("The proof {} is refused: {}", proof.upload, excerpt(*refusal));
  if (folded.take<bool>("may_be_honest") == true)
    return decide_proof(ledger, proof, ProofState::kUseless);
  // Only a second fold that says the same rules out a fault of this server.
  if (proof.state == ProofState::kSuspect && folded == proof.folded)
    return decide_proof(ledger, proof, ProofState::kForged);
  if (refusal ||
      job.unit.work().read_outcome(folded.require<Fields>("outcome"))->digest() != proof.digest ||
      folded.require<std::uint64_t>("power") != proof.description.power) {
    return suspect(ledger, proof, folded);
  }
  keep_by_hash(kept.parent_path() / "cert.bin",
               folded.require<Fields>("certificate").require<std::string>("input_sha3"));
  keep_by_hash(kept.parent_path() / "end.bin", folded.require<std::string>("sha3"));
  record_fold(ledger, proof, folded);
}

void advance(Project& project, Proof proof, const JobRecord& job) {
  try {
    if (proof.state != ProofState::kFolded) fold(project, proof, job);
    proof = proof_of_result(project.ledger(), proof.result);
    if (proof.state == ProofState::kFolded) certify(project, proof, job);
  } catch (const std::exception& error) {
    record_failed_fold(project.ledger(), proof, error.what());
    throw;
  }
}

bool is_resting(const Proof& proof) {
  constexpr double kFirstRestSeconds = 60;
  const double rest = std::min<double>(kFirstRestSeconds * std::pow(4, proof.failures - 1), kDay);
  return proof.failures > 0 && static_cast<double>(now() - proof.failed_at) < rest;
}

// The proof of a prime is kept for good.
void delete_old_proofs(Project& project) {
  const double last = static_cast<double>(now()) - project.settings().proof_keep_days * kDay;
  for (const Proof& proof : proofs_to_delete(project.ledger(), last)) {
    fs::remove_all(project.proof_folder(proof.result));
    note_files_deleted(project.ledger(), proof);
  }
}

}  // namespace

bool fold_proofs(Project& project, bool at_once) {
  bool has_advanced = false;
  for (const Proof& proof : proofs_to_fold(project.ledger())) {
    const JobRecord job = job_with_id(project.ledger(), proof.job);
    if (proof.failures >= kFailuresBeforeReplica && (job.verdict || !job.is_open())) {
      decide_proof(project.ledger(), proof, ProofState::kUseless);
    } else if (at_once || !is_resting(proof)) {
      has_advanced = attempt(proof.upload, [&] { advance(project, proof, job); }) || has_advanced;
    }
  }
  delete_old_proofs(project);
  return has_advanced;
}

}  // namespace residuum::server
