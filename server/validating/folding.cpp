#include "server/validating/folding.hpp"

#include "core/digest.hpp"
#include "core/errors.hpp"
#include "core/os/files.hpp"
#include "core/result.hpp"
#include "server/daemon.hpp"
#include "server/journal.hpp"
#include "server/ledger/proofs.hpp"
#include "server/validating/audit.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

// BOINC deletes uploads as soon as their job is done. Returns whether the proof is there, and
// whole.
bool take_from_uploads(Project& project, const Proof& proof, const Work& work,
                       const fs::path& kept) {
  const fs::path source = fs::exists(kept) ? kept : project.upload_path(proof.upload);
  if (!fs::exists(source) || fs::file_size(source) > work.most_proof_bytes()) return false;
  const Bytes content = os::read_file(source, work.most_proof_bytes() + 1);
  // The damage may have been done on the way, or here.
  if (proof.description.at("md5") != md5(content)) return false;
  os::make_folders(kept.parent_path());
  if (source != kept) os::write_durably(kept, content);
  return true;
}

// Once is enough, since a proof is folded again before it is called forged.
Json run_fold(Project& project, const Proof& proof, const WorkUnit& unit, const fs::path& kept) {
  constexpr double kMostSquarings = 100'000;
  const fs::path folder = kept.parent_path();
  os::write_durably(folder / "work.json", bytes_of(to_text(unit.identity())));
  os::Command command = project.worker_command(
      {"fold", kept, "--work", folder / "work.json", "--out", folder, "--fast"},
      project.settings().fold_device);
  if (proof.folded.contains("secret")) {
    command.words.insert(command.words.end(), {"--key", "/dev/stdin"});
    command.input = proof.folded.dump();
  }
  command.most_seconds +=
      unit.work().cost().host_seconds * kMostSquarings / unit.work().extent().amount;
  command.may_refuse = true;
  return Json::parse(os::run_child(command));
}

// The start value gets a name of its own, since a fold that outlived its daemon may yet write
// cert.bin.
void certify(Project& project, Proof proof, const Json& folded) {
  proof.folded = folded;
  const WorkUnit test = job_with_id(project.ledger(), proof.job).unit;
  const bool is_audited = was_retracted(project.ledger(), test, proof.digest) ||
                          by_chance(project.settings().third_user_share);
  proof.matches_needed = is_audited ? 2 : 1;
  const fs::path path = start_value_path(project, proof);
  const Bytes start = os::read_file(path.parent_path() / "cert.bin");
  if (in_hex(sha3(start)) != path.filename()) {
    throw MachineError("the start value on disk is not the one that was folded");
  }
  os::write_durably(path, start);
  plan_certificate(project.ledger(), proof);
}

void fold(Project& project, const Proof& proof) {
  Database& ledger = project.ledger();
  const WorkUnit unit = job_with_id(ledger, proof.job).unit;
  const fs::path kept = project.proof_folder(proof.result) / "test.proof";
  if (!take_from_uploads(project, proof, unit.work(), kept))
    return settle(ledger, proof, "useless");
  const Json folded = run_fold(project, proof, unit, kept);
  if (folded.contains("refused"))
    note("The proof {} is refused: {}", proof.upload, excerpt(folded.at("refused")));
  if (folded.value("may_be_honest", false)) return settle(ledger, proof, "useless");
  // Only a second fold that says the same rules out a fault of this server.
  if (proof.state == "suspect" && folded == proof.folded) return settle(ledger, proof, "forged");
  if (folded.contains("refused") || outcome_digest(folded.at("outcome")) != proof.digest ||
      folded.at("power") != proof.description.at("power")) {
    return suspect(ledger, proof, folded);
  }
  // One of the folds went wrong, but not in its start value.
  if (proof.folded.contains("certificate") &&
      proof.folded.at("certificate") == folded.at("certificate")) {
    return settle(ledger, proof, "useless");
  }
  certify(project, proof, folded);
}

void delete_old_proofs(Project& project) {
  const double last = static_cast<double>(now()) - project.settings().proof_keep_days * kDay;
  for (const Proof& proof :
       find_proofs(project.ledger(), "has_files AND settled_at <= ?", {last})) {
    fs::remove_all(project.proof_folder(proof.result));
    project.ledger().run("UPDATE proofs SET has_files = 0 WHERE result = ?", {proof.result});
  }
}

}  // namespace

bool fold_proofs(Project& project) {
  bool has_advanced = false;
  for (const Proof& proof : proofs_to_fold(project.ledger())) {
    has_advanced = attempt(proof.upload, [&] { fold(project, proof); }) || has_advanced;
  }
  delete_old_proofs(project);
  return has_advanced;
}

}  // namespace residuum::server
