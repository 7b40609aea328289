// worktodo.txt and results.txt, which are shared with AutoPrimeNet and with people.
//
// No one step can change two files. So each change is first written to a journal, with a count by
// which it can later be seen whether it was made, and a kill at any point loses or repeats nothing.
#pragma once

#include <filesystem>
#include <functional>

#include "core/gimps/text_file.hpp"
#include "core/json.hpp"
#include "core/os/locks.hpp"

namespace residuum::gimps {

inline constexpr const char* kWorkFile = "worktodo.txt";
inline constexpr const char* kResultsFile = "results.txt";

class WorkFolder {
 public:
  // Whether work was put there, or a run has been there before.
  static bool is_one(const std::filesystem::path& folder);

  // `wait` is called again and again while another program holds a lock, and may throw. Finishes
  // what a kill has left undone.
  WorkFolder(std::filesystem::path folder, std::function<void()> wait);

  // After taking in any worktodo.add.
  std::vector<std::string> work_lines();
  // Whether work_lines() would have to wait.
  bool has_locked_work() const;
  // Throws InputError.
  void refuse_huge_work_files() const;
  void replace_by_result(const std::string& work_line, const std::string& result_line);

 private:
  std::filesystem::path lock_of(const std::string& name) const { return folder_ / (name + ".lck"); }
  void with_lock(const std::string& name, const std::function<void()>& action) const;
  TextFile read(const std::string& name) const;
  void take_in_additions();
  Json change_of(const char* name, const std::string& witness, const Json& appended) const;
  void carry_out(const Json& changes);
  void follow_journal();

  std::filesystem::path folder_;
  std::function<void()> wait_;
  os::ProcessLock own_lock_;
};

}  // namespace residuum::gimps
