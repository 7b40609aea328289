#include "client/frontends/gimps/work_folder.hpp"

#include <algorithm>
#include <array>

#include "client/frontends/gimps/shared_text.hpp"
#include "client/runtime/log.hpp"
#include "client/runtime/retries.hpp"
#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/platform/files.hpp"

namespace residuum::gimps {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwnLock = ".lock";
// A worktodo.add that is being taken in. Under its own name, it could not be told from the next.
constexpr const char* kAdditions = ".adding";
constexpr std::size_t kMaxBytes = 16 << 20;

void refuse_huge(std::uintmax_t bytes) {
  if (bytes > kMaxBytes) throw InputError("larger than the limit of 16 MiB");
}

TextFile text_of_work(const FileNames& names, Bytes content) {
  return with_source(names.work(), [&] {
    refuse_huge(content.size());
    return TextFile(std::move(content));
  });
}

// Without the empty ones.
std::vector<std::string> lines_to_add(const fs::path& file) {
  return with_source(file.string(), [&] {
    Bytes content = platform::read_any_file(file, kMaxBytes + 1).value_or(Bytes{});
    refuse_huge(content.size());
    const TextFile text(std::move(content));
    std::vector<std::string> lines(text.lines().begin(), text.lines().end());
    std::erase(lines, "");
    return lines;
  });
}

std::size_t copies_of(const std::string& line, const auto& lines) {
  return static_cast<std::size_t>(std::ranges::count(lines, line));
}

void carry_out_deletion(const Change::Deletion& deletion) {
  if (!deletion.fingerprint.empty()) {
    const auto content = platform::read_any_file(deletion.path);
    if (!content || fingerprint(text_of(*content)) != deletion.fingerprint) return;
  }
  platform::remove_all_durably(deletion.path);
}

}  // namespace

FileNames::FileNames(const fs::path& folder, std::optional<unsigned> worker) {
  const auto has_content = [&](const char* name) {
    return fs::exists(folder / name) && !fs::is_empty(folder / name);
  };
  if (!worker && fs::exists(folder / "worktodo-0.txt") &&
      std::ranges::none_of(std::array{"worktodo.txt", "worktodo.add", "worktodo.add.txt",
                                      "residuum.journal", "residuum.adding"},
                           has_content))
    worker = 0;
  if (worker) tag_ = fmt::format("-{}", *worker);
}

bool WorkFolder::is_one(const fs::path& folder, const FileNames& names) {
  return std::ranges::any_of(
      std::array{names.work(), names.additions()[0], names.additions()[1], names.own(kOwnLock)},
      [&](const std::string& name) { return fs::exists(folder / name); });
}

WorkFolder::WorkFolder(fs::path folder, FileNames names, std::function<void()> wait)
    : folder_(std::move(folder)),
      names_(std::move(names)),
      wait_(std::move(wait)),
      own_lock_(folder_ / names_.own(kOwnLock), "Held by Residuum\n"),
      journal_(folder_ / names_.own(".journal")) {
  for (const std::string& name :
       {names_.work(), names_.results(), names_.additions()[0], names_.additions()[1]}) {
    const fs::path lock = lock_of(name);
    if (fs::exists(lock) && own_lock_.try_to_create(lock)) platform::remove_file(lock);
  }
  // A file that cannot be written is found now, and not after the work.
  if (fs::exists(fs::symlink_status(folder_ / names_.results()))) {
    const platform::SharedFile results(folder_ / names_.results());
  }
}

TextFile WorkFolder::read_work() {
  finish_any_change();
  take_in_additions();
  for (const std::string& name : names_.additions()) take_in(name);
  Bytes content;
  with_lock(names_.work(), [&] { content = work_file().read(0, kMaxBytes + 1); });
  return text_of_work(names_, std::move(content));
}

bool WorkFolder::has_locked_work() const {
  return std::ranges::any_of(
      std::array{names_.work(), names_.additions()[0], names_.additions()[1]},
      [&](const std::string& name) { return fs::exists(lock_of(name)); });
}

void WorkFolder::replace_by_result(const std::vector<std::string>& work_lines,
                                   const std::string& result_line,
                                   std::vector<Change::Deletion> deletions) {
  const std::uint64_t size = platform::SharedFile(folder_ / names_.results()).size();
  carry_out(
      {Change::Append{names_.results(), size, {result_line}}, std::move(deletions), work_lines});
}

void WorkFolder::add_result(const std::string& result_line, const fs::path& mark) {
  const std::uint64_t size = platform::SharedFile(folder_ / names_.results()).size();
  carry_out({.append = Change::Append{names_.results(), size, {result_line}}, .mark = mark});
}

void WorkFolder::close_gaps() {
  with_lock(names_.work(), [&] { remove_lines({}); });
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
    platform::remove_file(lock);
    throw;
  }
  platform::remove_file(lock);
}

// Two folders whose work files are links to one would both do each line.
const platform::SharedFile& WorkFolder::work_file() {
  if (work_file_ && work_file_->is_still_at_its_path()) return *work_file_;
  if (work_file_.emplace(folder_ / names_.work()).try_to_lock()) return *work_file_;
  work_file_.reset();
  throw TemporaryError(fmt::format("another copy of this program is working on {}, through a link",
                                   (folder_ / names_.work()).string()));
}

void WorkFolder::take_in(const std::string& add_file) {
  const fs::path path = folder_ / add_file;
  if (!fs::exists(path)) return;
  bool is_taken = false;
  with_lock(add_file, [&] {
    // AutoPrimeNet may have taken it meanwhile. One that cannot be read keeps its name.
    if (!fs::exists(path)) return;
    if (platform::is_being_written(path))
      return log("{} is left until its writer closes it", add_file);
    lines_to_add(path);
    platform::move_durably(path, folder_ / names_.own(kAdditions));
    is_taken = true;
  });
  take_in_additions();
  if (is_taken) log("Took in {}", add_file);
}

void WorkFolder::take_in_additions() {
  const fs::path path = folder_ / names_.own(kAdditions);
  if (!fs::exists(path)) return;
  while (platform::is_being_written(path)) wait_();
  carry_out({Change::Append{names_.work(), work_file().size(), lines_to_add(path)}});
}

void WorkFolder::carry_out(Change change) {
  journal_.write(change);
  finish(std::move(change), false);
}

void WorkFolder::finish_any_change() {
  if (auto change = journal_.read()) finish(std::move(*change), true);
}

void WorkFolder::finish(Change change, bool may_have_begun) {
  if (const auto append = std::exchange(change.append, std::nullopt)) {
    with_lock(append->file, [&] {
      with_retries([&] {
        const platform::SharedFile file(folder_ / append->file);
        std::exchange(may_have_begun, true)
            ? finish_appending(file, append->old_size, append->lines)
            : append_lines(file, append->lines);
      });
    });
    if (append->file == names_.work()) platform::remove_durably(folder_ / names_.own(kAdditions));
    if (change.mark) {
      platform::make_folders(change.mark->parent_path());
      with_retries([&] { platform::write_durably(*change.mark, {}); });
    }
    if (change.removed_lines.empty()) return journal_.clear();
    // The wait for the next lock may be long, and the result may be taken away during it.
    journal_.write(change);
  }
  std::ranges::for_each(change.deletions, carry_out_deletion);
  with_lock(names_.work(),
            [&] { change.removal ? finish_removal(change) : remove_lines(change.removed_lines); });
}

// Cutting a line out rewrites all that follows it, so in a large file the gaps are left to add up.
// Nor is a file cut unless others are kept out, since one of them may append at any moment.
void WorkFolder::remove_lines(std::vector<std::string> lines) {
  constexpr std::uint64_t kLargeBytes = 64 << 10;
  const platform::SharedFile::Exclusion exclusion(work_file());
  const TextFile text = text_of_work(names_, work_file_->read(0, kMaxBytes + 1));
  const bool cuts = exclusion.is_granted() && (lines.empty() || work_file_->size() < kLargeBytes ||
                                               text.share_of_gaps() > 0.5);
  Change::Removal removal{cuts ? text.cut_out(lines) : text.blank_out(lines), {}};
  if (removal.edit.after.empty() && removal.edit.cut_bytes == 0) return journal_.clear();
  for (const std::string& line : lines) {
    const std::size_t copies = copies_of(line, text.lines());
    removal.copies_left.push_back(copies - std::min(copies, copies_of(line, lines)));
  }
  journal_.write({.removed_lines = std::move(lines), .removal = removal});
  apply(removal.edit, exclusion);
}

void WorkFolder::finish_removal(const Change& change) {
  const auto& [edit, copies_left] = *change.removal;
  if (is_amid(work_file(), edit)) return apply(edit, platform::SharedFile::Exclusion(*work_file_));
  const TextFile text = text_of_work(names_, work_file_->read(0, kMaxBytes + 1));
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < copies_left.size(); ++i) {
    const std::string& line = change.removed_lines.at(i);
    if (copies_of(line, text.lines()) > copies_left[i] + copies_of(line, lines))
      lines.push_back(line);
  }
  remove_lines(lines);
}

// The journal goes before the end of the file does. Otherwise a line that was appended after a kill
// could be taken for the one that was cut.
void WorkFolder::apply(const Edit& edit, const platform::SharedFile::Exclusion& exclusion) {
  with_retries([&] { work_file_->overwrite(edit.offset, edit.after); });
  const std::uint64_t end = edit.offset + edit.after.size();
  journal_.clear([&] { exclusion.truncate(end, end - edit.cut_bytes); });
}

}  // namespace residuum::gimps
