#include "client/gimps/work_folder.hpp"

#include "client/log.hpp"
#include "core/errors.hpp"
#include "core/os/files.hpp"
#include "core/seal.hpp"

namespace residuum::gimps {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwnLock = "residuum.lock";
constexpr const char* kJournal = "residuum.journal";
// A worktodo.add that is being taken in. Under its own name, it could not be told from the next.
constexpr const char* kAdditions = "residuum.adding";
constexpr std::array kAddFiles = {"worktodo.add", "worktodo.add.txt"};

}  // namespace

bool WorkFolder::is_one(const fs::path& folder) {
  return std::ranges::any_of(std::array{kWorkFile, kAddFiles[0], kAddFiles[1], kOwnLock},
                             [&](const char* name) { return fs::exists(folder / name); });
}

WorkFolder::WorkFolder(fs::path folder, std::function<void()> wait)
    : folder_(std::move(folder)),
      wait_(std::move(wait)),
      own_lock_(folder_ / kOwnLock, "Held by Residuum\n") {
  for (const std::string name : {kWorkFile, kResultsFile, kAddFiles[0], kAddFiles[1]}) {
    const fs::path lock = lock_of(name);
    if (fs::exists(lock) && own_lock_.try_to_create(lock)) os::remove_file(lock);
  }
  if (fs::exists(folder_ / kJournal)) follow_journal();
  take_in_additions();
}

std::vector<std::string> WorkFolder::work_lines() {
  for (const char* name : kAddFiles) {
    if (!fs::exists(folder_ / name)) continue;
    with_lock(name, [&] { os::move_durably(folder_ / name, folder_ / kAdditions); });
    take_in_additions();
    log("Took in {}", name);
  }
  std::vector<std::string> lines;
  with_lock(kWorkFile, [&] { lines = read(kWorkFile).lines(); });
  return lines;
}

bool WorkFolder::has_locked_work() const {
  return std::ranges::any_of(std::array{kWorkFile, kAddFiles[0], kAddFiles[1]},
                             [&](const char* name) { return fs::exists(lock_of(name)); });
}

void WorkFolder::refuse_huge_work_files() const {
  constexpr std::uintmax_t kMostBytes = 16 << 20;
  for (const char* name : {kWorkFile, kAddFiles[0], kAddFiles[1]}) {
    std::error_code is_absent;
    if (fs::file_size(folder_ / name, is_absent) <= kMostBytes || is_absent) continue;
    throw InputError(fmt::format("{}: larger than the limit of 16 MiB", (folder_ / name).string()));
  }
}

void WorkFolder::replace_by_result(const std::string& work_line, const std::string& result_line) {
  carry_out({change_of(kResultsFile, result_line, Json::array({result_line})),
             change_of(kWorkFile, work_line, nullptr)});
}

// Never two at once, or we and AutoPrimeNet could wait for each other.
void WorkFolder::with_lock(const std::string& name, const std::function<void()>& action) const {
  const fs::path lock = lock_of(name);
  for (int tries = 0; !own_lock_.try_to_create(lock); ++tries) {
    if (tries == 10)
      log("Waiting for {}. If no other program is at work there, delete it", lock.string());
    wait_();
  }
  try {
    action();
  } catch (...) {
    os::remove_file(lock);
    throw;
  }
  os::remove_file(lock);
}

TextFile WorkFolder::read(const std::string& name) const {
  return TextFile(fs::exists(folder_ / name) ? os::read_file(folder_ / name) : Bytes{});
}

void WorkFolder::take_in_additions() {
  std::vector<std::string> lines = read(kAdditions).lines();
  std::erase(lines, "");
  if (!lines.empty()) carry_out(Json::array({change_of(kWorkFile, lines.back(), lines)}));
  os::remove_file(folder_ / kAdditions);
}

// Appends lines, among them the witness; or without any, removes the witness.
Json WorkFolder::change_of(const char* name, const std::string& witness,
                           const Json& appended) const {
  Json change = {{"file", name}, {"witness", witness}, {"appended", appended}};
  with_lock(name, [&] { change["count"] = std::ranges::count(read(name).lines(), witness); });
  return change;
}

void WorkFolder::carry_out(const Json& changes) {
  os::write_durably(folder_ / kJournal, seal(Json::to_cbor(changes)));
  follow_journal();
}

void WorkFolder::follow_journal() {
  const auto journal = unseal(os::read_file(folder_ / kJournal));
  if (!journal) {
    throw MachineError(
        fmt::format("{} is damaged. See that the last result and its line of work are not both "
                    "there, and delete it",
                    (folder_ / kJournal).string()));
  }
  for (const Json& change : Json::from_cbor(*journal)) {
    const std::string name = change.at("file");
    const std::string witness = change.at("witness");
    with_lock(name, [&] {
      TextFile file = read(name);
      const std::vector<std::string> lines = file.lines();
      const auto gain =
          std::ranges::count(lines, witness) - change.at("count").get<std::ptrdiff_t>();
      const auto place =
          static_cast<std::size_t>(std::ranges::find(lines, witness) - lines.begin());
      if (change.at("appended").is_null() ? gain < 0 || place == lines.size() : gain > 0) return;
      if (change.at("appended").is_null()) file.remove(place);
      for (const Json& line : change.at("appended")) file.append(line);
      os::write_durably(folder_ / name, bytes_of(file.content()));
    });
  }
  os::remove_durably(folder_ / kAdditions);
  os::remove_durably(folder_ / kJournal);
}

}  // namespace residuum::gimps
