#include "server/batch/batch.hpp"

#include <fmt/format.h>

#include <fstream>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPlanName = "plan.cbor";

void require_hash(const WorkUnit& work, std::uint64_t hash) {
  if (hash_of(work) != hash) throw InputError("it is of other work: " + work.work().title());
}

}  // namespace

Batch Batch::open(const fs::path& folder) {
  const fs::path path = folder / kPlanName;
  if (!fs::is_regular_file(path)) {
    throw InputError(
        fmt::format("{} holds no batch; see `residuum-admin batch plan --help`", folder.string()));
  }
  return {fs::canonical(folder),
          with_source(path.string(), [&] { return BatchPlan::parse(platform::read_file(path)); })};
}

Batch Batch::create(const fs::path& folder, BatchPlan plan) {
  const auto refuse_if = [&](bool is_taken, std::string_view by) {
    if (is_taken) throw InputError(fmt::format("{} {}; name a new folder", folder.string(), by));
  };
  refuse_if(fs::exists(folder) && !fs::is_directory(folder), "is no folder");
  for (const char* name : {"work", "results", "audits", "run.sbatch"}) {
    refuse_if(fs::exists(folder / name) && !fs::exists(folder / kPlanName),
              fmt::format("has {}, but no plan", name));
  }
  platform::make_folders(folder);
  const auto is_free = [&](const fs::path& path) {
    return !fs::exists(path) || open(folder).plan.fingerprint() == plan.fingerprint();
  };
  // It is asked twice, since another plan may be stored at the same time.
  refuse_if(!is_free(folder / kPlanName) ||
                !platform::write_durably_if(folder / kPlanName, plan.file(), is_free),
            "holds another batch");
  for (const char* name : {"work", "results", "logs"}) platform::make_folders(folder / name);
  return {fs::canonical(folder), std::move(plan)};
}

fs::path Batch::work_path(Unit unit) const {
  return fmt::format("{}/work/{}.json", folder.native(), unit);
}

fs::path Batch::result_path(Unit unit) const {
  return fmt::format("{}/results/{}.json", folder.native(), unit);
}

fs::path Batch::audit_folder(unsigned number) const {
  return folder / "audits" / std::to_string(number);
}

std::vector<Batch> Batch::audits() const {
  std::vector<Batch> all;
  if (!fs::is_directory(folder / "audits")) return all;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "audits")) {
    if (fs::exists(entry.path() / kPlanName)) all.push_back(open(entry));
  }
  std::ranges::sort(all, {}, &Batch::folder);
  return all;
}

// A sync for each of a million files would take hours, and planning again mends any that is lost.
void Batch::write_work(Unit unit, const WorkUnit& work) const {
  const fs::path path = work_path(unit);
  const std::string text = Fields::of(work).text();
  if (const auto there = platform::read_any_file(path, text.size() + 1);
      there && text_of(*there) == text)
    return;
  std::ofstream file(path);
  file << text;
  file.close();
  if (!file) {
    throw MachineError(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
  }
}

WorkUnit Batch::read_work(Unit unit, std::uint64_t hash) const {
  WorkUnit work = WorkUnit::read(work_path(unit));
  with_source(work_path(unit), [&] { require_hash(work, hash); });
  return work;
}

Result Batch::read_result(Unit unit, std::uint64_t hash) const {
  const fs::path path = result_path(unit);
  if (fs::is_other(path)) throw InputError(path.string() + ": it is no plain file");
  const UncheckedResult given = UncheckedResult::read(path);
  return with_source(path, [&] {
    require_hash(given.work, hash);
    return given.unaltered(given.work);
  });
}

}  // namespace residuum::server
