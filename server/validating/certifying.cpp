#include "server/validating/certifying.hpp"

#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/mersenne/proofs/cert_work.hpp"
#include "server/validating/run_worker.hpp"

namespace residuum::server {
namespace {

double seconds_on_cpu(const Settings& settings, const WorkUnit& certificate) {
  const Cost cost = certificate.work().cost();
  return settings.fold_device == "plain" ? cost.plain_seconds : cost.cpu_seconds;
}

// A GPU is timed, since the cost model knows only one.
double seconds_on_device(Project& project, const WorkUnit& certificate) {
  const Settings& settings = project.settings();
  const double on_cpu = seconds_on_cpu(settings, certificate);
  if (settings.fold_device == "host" || on_cpu <= settings.server_certificate_seconds)
    return on_cpu;
  const std::string exponent = decimal(certificate.as<mersenne::CertWork>()->exponent());
  platform::Command command = project.worker_command(
      {"bench", "prp", "--exponent", exponent, "--seconds", "1", "--json"}, settings.fold_device);
  command.max_seconds *= 3;  // The first time, it compiles and times several plans.
  const Json timings = parse_own_json(platform::run_child(command));
  return timings.at(0).at("figure").get<double>() * 1e-6 * certificate.work().extent().amount;
}

std::string run_certificate(Project& project, const Proof& proof, double seconds) {
  const WorkUnit certificate = proof.certificate();
  platform::Command command = project.worker_command(
      {"run", "/dev/stdin", "--input", project.start_value_path(proof.result, certificate),
       "--state", project.proof_folder(proof.result)},
      project.settings().fold_device);
  command.input = certificate.identity().line();
  command.max_seconds += 10 * seconds;
  return mersenne::sha3_in(*result_of(command, certificate).outcome);
}

}  // namespace

void certify(Project& project, const Proof& proof, const JobRecord& job) {
  Ledger& ledger = project.ledger();
  if (proof.found_sha3) return compare_with_expected_hash(ledger, proof, *proof.found_sha3);
  const WorkUnit certificate = proof.certificate();
  const auto for_volunteer = certificate.work().proving_work();
  // What a certifier's proof leaves, the server must do itself: no further certificate follows.
  const bool is_last =
      !for_volunteer ||
      (job.certifies && certificate.work().extent().amount <= mersenne::kShortCertificateSquarings);
  const double seconds = is_last ? seconds_on_cpu(project.settings(), certificate)
                                 : seconds_on_device(project, certificate);
  if (!is_last && seconds > project.settings().server_certificate_seconds)
    return plan_certificate(ledger, proof, WorkUnit(for_volunteer));

  const std::string found = run_certificate(project, proof, seconds);
  // A mismatch would cost the prover's credit, so it must come out twice.
  if (proof.expected_sha3() != found && run_certificate(project, proof, seconds) != found)
    throw MachineError("a certificate came out in two ways: this server's hardware may be failing");
  compare_with_expected_hash(ledger, proof, found);
}

}  // namespace residuum::server
