// worktodo.txt and results.txt, which are shared with AutoPrimeNet and with people.
#pragma once

#include <array>
#include <filesystem>
#include <functional>

#include "client/frontends/gimps/journal.hpp"
#include "core/platform/locks.hpp"
#include "core/platform/shared_file.hpp"

namespace residuum::gimps {

// As PRPLL has it, worker 0 has worktodo-0.txt and results-0.txt.
class FileNames {
 public:
  // Without a number: those of worker 0 if only they have work, and else the plain ones.
  FileNames(const std::filesystem::path& folder, std::optional<unsigned> worker);

  std::string work() const { return "worktodo" + tag_ + ".txt"; }
  std::string results() const { return "results" + tag_ + ".txt"; }
  std::array<std::string, 2> additions() const {
    return {"worktodo" + tag_ + ".add", "worktodo" + tag_ + ".add.txt"};
  }
  std::string own(const std::string& ending) const { return "residuum" + tag_ + ending; }

 private:
  std::string tag_;
};

class WorkFolder {
 public:
  // Whether work was put there, or a run has been there before.
  static bool is_one(const std::filesystem::path& folder, const FileNames& names);

  // `wait` is called again and again while another program holds a lock, and may throw.
  WorkFolder(std::filesystem::path folder, FileNames names, std::function<void()> wait);

  // After finishing what a kill has left undone, and taking in any worktodo.add. Throws InputError
  // for a file that is too large, or not text.
  TextFile read_work();
  // Whether read_work() would have to wait.
  bool has_locked_work() const;

  void replace_by_result(const std::vector<std::string>& work_lines, const std::string& result_line,
                         std::vector<Change::Deletion> deletions);
  // For a line that stays. The file `mark` is there exactly if the result is.
  void add_result(const std::string& result_line, const std::filesystem::path& mark);
  // Those that lines have left in the work file, if it is large or another program had it open.
  void close_gaps();

 private:
  std::filesystem::path lock_of(const std::string& name) const { return folder_ / (name + ".lck"); }
  void with_lock(const std::string& name, const std::function<void()>& action) const;
  const platform::SharedFile& work_file();
  void take_in(const std::string& add_file);
  void take_in_additions();

  void carry_out(Change change);
  void finish_any_change();
  void finish(Change change, bool may_have_begun);
  void remove_lines(std::vector<std::string> lines);
  void finish_removal(const Change& change);
  void apply(const Edit& edit, const platform::SharedFile::Exclusion& exclusion);

  std::filesystem::path folder_;
  FileNames names_;
  std::function<void()> wait_;
  platform::ProcessLock own_lock_;
  Journal journal_;
  std::optional<platform::SharedFile> work_file_;
};

}  // namespace residuum::gimps
