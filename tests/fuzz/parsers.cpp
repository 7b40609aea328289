#include "tests/fuzz/parsers.hpp"

#include <array>
#include <cmath>
#include <fstream>
#include <set>

#include "client/runtime/checkpoints.hpp"
#include "core/base/checksum.hpp"
#include "core/base/digest.hpp"
#include "core/mersenne/gimps/assignment.hpp"
#include "core/mersenne/gimps/text_file.hpp"
#include "core/mersenne/proofs/proof_file.hpp"
#include "core/platform/files.hpp"
#include "core/work/result.hpp"
#include "server/batch/checked_results.hpp"
#include "server/hosting/address.hpp"
#include "server/planning/position_list.hpp"
#include "server/planning/starts.hpp"
#include "server/remote/remote_project.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/scratch_folder.hpp"

// In place of the real one: every request gets the "address" for its reply.
namespace residuum::server {

Http::Http(std::string base, std::optional<std::string> ca_file, double timeout_seconds)
    : base_(std::move(base)), ca_file_(std::move(ca_file)), timeout_seconds_(timeout_seconds) {}

std::string Http::get(const std::string& /*page*/, const std::string& /*query*/) const {
  return base_.substr(std::min(base_.find('{'), base_.size()));
}

std::string Http::post(const std::string& /*page*/, const std::string& /*request*/) const {
  return base_;
}

}  // namespace residuum::server

namespace residuum::fuzz {
namespace {

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

void examine_unit(const WorkUnit& unit) {
  const WorkUnit again = unit_of(parse_json(bytes_of(unit.identity().text())));
  require(again.identity() == unit.identity(), "work reads back the same");
  require(!unit.work().title().empty() && !unit.work().slug().empty(), "work has names");
  const Cost cost = unit.work().cost();
  for (const double part :
       {cost.gpu_seconds, cost.cpu_seconds, cost.plain_seconds, cost.disk_bytes}) {
    require(std::isfinite(part) && part >= 0, "work has a cost");
  }
}

bool examine_work(ByteView input) {
  std::optional<WorkUnit> unit;
  try {
    unit = WorkUnit::parse(Fields::parse(input));
  } catch (const InputError&) {
    return false;
  }
  examine_unit(*unit);
  return true;
}

bool examine_result(ByteView input) {
  std::optional<UncheckedResult> given;
  std::optional<Result> result;
  try {
    given = UncheckedResult::parse(Fields::parse(input));
    result = given->checked(given->work);
  } catch (const InputError&) {
    return false;
  }
  require(!result->summary().empty(), "a result has a summary");
  result->outcome->finding();
  result->outcome->exhibit();
  result->outcome->extra_factors(result->run);
  const auto again = UncheckedResult::parse(Fields::parse(bytes_of(result->text())));
  require(!first_difference(*given, again), "a result reads back the same");
  return true;
}

// The sample work whose fields stand in the checkpoint.
const WorkUnit* unit_named_in(const Bytes& content) {
  static const std::vector<WorkUnit> units = [] {
    std::vector<WorkUnit> all;
    for (const Bytes& sample : samples_for(parsers().front()))
      all.push_back(WorkUnit::parse(Fields::parse(sample)));
    return all;
  }();
  const auto found = std::ranges::find_if(units, [&](const WorkUnit& unit) {
    Bytes fields = unit.identity().cbor();
    fields.erase(fields.begin());  // Their count, which an input adds to.
    return text_of(content).find(text_of(fields)) != std::string::npos;
  });
  return found == units.end() ? nullptr : &*found;
}

// A file's checksum is made right again, or nothing would get past it.
Bytes before_checksum(ByteView input) {
  return {input.begin(), input.end() - std::min<long>(std::ssize(input), sizeof(Digest))};
}

bool examine_checkpoint(ByteView input) {
  static const ScratchFolder folder;
  const Bytes content = before_checksum(input);
  const WorkUnit* unit = unit_named_in(content);
  if (unit == nullptr) return false;
  JobSettings settings{nullptr, folder.path()};
  if (unit->work().input_bytes() > 0) settings.input = Bytes(unit->work().input_bytes(), 1);
  const Checkpoints checkpoints(folder.path(), *unit, settings.input);
  std::ofstream(checkpoints.newest_path(), std::ios::binary) << text_of(with_checksum(content));

  std::optional<Checkpoint> checkpoint;
  try {
    checkpoint = checkpoints.load();
  } catch (const MachineError&) {
    return false;
  }
  if (!checkpoint) return false;
  const auto job = make_job(*unit, settings);
  try {
    job->restore(checkpoint->state);
  } catch (const std::exception&) {
    return false;
  }
  require(job->fraction_done() >= 0 && job->fraction_done() <= 1, "progress is a fraction");
  const auto second = make_job(*unit, settings);
  restore(*second, state_json(*job));
  require(state_json(*second) == state_json(*job), "a state reads back the same");
  return true;
}

bool examine_proof(ByteView input) {
  Bytes written;
  try {
    written = mersenne::file_of(mersenne::parse_proof(input));
  } catch (const InputError&) {
    return false;
  }
  require(mersenne::file_of(mersenne::parse_proof(written)) == written, "a proof reads back");
  return true;
}

// Taking a line out, in either way, leaves the other lines as they were.
void examine_removal(const gimps::TextFile& file, ByteView content) {
  std::vector<std::string> lines(file.lines().begin(), file.lines().end());
  std::erase(lines, "");
  if (lines.empty()) return;
  const std::string removed = lines.back();
  lines.erase(std::ranges::find(lines, removed));
  for (const gimps::Edit& edit : {file.blank_out({removed}), file.cut_out({removed})}) {
    require(edit.before.size() == edit.after.size(), "an edit is made in place");
    Bytes edited(content.begin(), content.end());
    std::ranges::copy(edit.after, edited.begin() + static_cast<long>(edit.offset));
    edited.resize(edited.size() - edit.cut_bytes);
    // Stray bytes that have moved to the front may now be a byte order mark.
    if (edit.cut_bytes > 0 && edit.offset == 0 && !edited.empty() && edited[0] >= 0xEF) continue;
    const gimps::TextFile after(edited);
    std::vector<std::string> left(after.lines().begin(), after.lines().end());
    std::erase(left, "");
    require(left == lines, "the other lines stay");
  }
}

bool examine_work_file(ByteView input) {
  std::optional<gimps::TextFile> file;
  try {
    file.emplace(Bytes(input.begin(), input.end()));
  } catch (const InputError&) {
    return false;
  }
  examine_removal(*file, input);
  bool is_accepted = true;
  for (const std::string_view line : file->lines()) {
    std::optional<gimps::Assignment> assignment;
    try {
      assignment = gimps::parse_assignment(line);
    } catch (const InputError&) {
      is_accepted = false;
    }
    if (assignment) examine_unit(assignment->unit);
  }
  return is_accepted;
}

bool examine_list(ByteView input) {
  server::PositionList positions;
  try {
    positions = server::parse_position_list(input, "exponent");
  } catch (const InputError&) {
    return false;
  }
  std::string plain;
  for (const auto& [position, line] : positions) {
    require(line >= 1 && line <= input.size(), "a position has a line");
    plain += std::to_string(position) + '\n';
  }
  require(std::ranges::equal(server::parse_position_list(bytes_of(plain), "exponent"), positions,
                             [](const auto& a, const auto& b) { return a.first == b.first; }),
          "a list reads back the same");
  return true;
}

bool examine_reply(ByteView input) {
  const std::string key = "0123456789abcdef";
  const server::RemoteProject project({text_of(input), std::nullopt, 1}, key);
  const auto is_accepted = [&](const auto& call) {
    try {
      call();
      return true;
    } catch (const MachineError& error) {
      require(std::string(error.what()).find(key) == std::string::npos, "the key stays secret");
      return false;
    }
  };
  return is_accepted([&] { project.find_batch("batch"); }) ||
         is_accepted([&] { project.create_batch("batch", "app"); }) || is_accepted([&] {
           project.fetch({"1", "done", "7"});
         });
}

bool examine_address(ByteView input) try {
  const auto address = server::Address::parse(text_of(input), std::nullopt);
  const std::string url = address.url();
  require(url.find_first_of(" \t\r\n\"'<>&$%{}\\") == std::string::npos &&
              url.find("/.") == std::string::npos,
          "an address means nothing to Apache or to XML");
  require(address.listen_port > 0, "an address has a port");
  return true;
} catch (const InputError&) {
  return false;
}

bool examine_start(ByteView input) {
  const auto start = server::parse_start(text_of(input));
  if (start && mpz_sizeinbase(start->get_mpz_t(), 10) < 100)
    require(server::parse_start(with_commas(decimal(*start))) == start,
            "a start reads back the same");
  return start.has_value();
}

// As for a checkpoint, the checksum is made right again.
bool examine_checked_results(ByteView input) try {
  const server::CheckedResults checked(Fields::parse_cbor(before_checksum(input)));
  return !checked.names_of_totals().empty();
} catch (const InputError&) {
  return false;
}

bool examine_plan(ByteView input) {
  server::BatchPlan plan;
  try {
    plan = server::BatchPlan::parse(with_checksum(before_checksum(input)));
  } catch (const InputError&) {
    return false;
  }
  const server::Campaign& campaign = plan.whole.campaign;
  require(!campaign.describe(0, plan.is_audit() ? campaign.span : plan.stops.back()).empty(),
          "a plan has a range");
  require(server::BatchPlan::parse(plan.file()).fingerprint() == plan.fingerprint(),
          "a plan reads back the same");
  return true;
}

std::vector<Bytes> files_for(const Parser& parser, const char* folder) {
  using Walk = std::filesystem::recursive_directory_iterator;
  std::vector<Bytes> files;
  for (const auto& path : std::set<std::filesystem::path>(Walk(folder), Walk())) {
    if (path.parent_path().filename() != parser.name || is_directory(path)) continue;
    files.push_back(platform::read_file(path));
  }
  return files;
}

}  // namespace

std::span<const Parser> parsers() {
  static constexpr std::array kParsers = {Parser{"work", examine_work},
                                          Parser{"result", examine_result},
                                          Parser{"checkpoint", examine_checkpoint},
                                          Parser{"proof", examine_proof},
                                          Parser{"worktodo", examine_work_file},
                                          Parser{"list", examine_list},
                                          Parser{"reply", examine_reply},
                                          Parser{"address", examine_address},
                                          Parser{"start", examine_start},
                                          Parser{"plan", examine_plan},
                                          Parser{"checked", examine_checked_results}};
  return kParsers;
}

std::vector<Bytes> samples_for(const Parser& parser) {
  return files_for(parser, RESIDUUM_TESTS "/samples");
}

std::vector<Bytes> findings_for(const Parser& parser) {
  return files_for(parser, RESIDUUM_TESTS "/fuzz/findings");
}

}  // namespace residuum::fuzz
