#include "core/platform/crash.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <thread>

#include "core/base/errors.hpp"
#include "core/platform/background.hpp"
#include "core/platform/system_threads.hpp"

namespace residuum::platform {
namespace {

constexpr int kNotExiting = -1;

std::atomic<const std::string*> crash_message = nullptr;
std::atomic<const std::filesystem::path*> crash_mark = nullptr;
std::atomic<int> exit_status = kNotExiting;

// The handler may read a value at any time, so none is ever freed.
template <typename Value>
const Value* kept_for_good(Value value) {
  static std::mutex mutex;
  static auto* const values = new std::set<Value>;
  const std::scoped_lock lock(mutex);
  return &*values->insert(std::move(value)).first;
}

// The heap may be broken or locked.
void end_after_crash() {
  if (exit_status != kNotExiting) end_at_once(exit_status);
  static std::atomic_flag is_ending;
  // The threads of a kernel all crash at once.
  while (is_ending.test_and_set()) std::this_thread::yield();
  write_last_words(crash_message.load()->c_str());
  const std::filesystem::path* mark = crash_mark;
  end_at_once(mark != nullptr && make_empty_file(*mark) ? kExitDone : kExitMachineFailed);
}

}  // namespace

void explain_crashes(std::string_view message) {
  crash_message = kept_for_good(std::string(message) + "\n");
  reserve_stack_for_crashes();
  catch_crashes(end_after_crash);
}

void mark_crashes_with(const std::filesystem::path& file) {
  crash_mark = kept_for_good(file);
}

void catch_exits_of_drivers() {
  static_cast<void>(std::atexit([] {
    if (exit_status == kNotExiting && crash_message != nullptr) end_after_crash();
  }));
}

// What is registered last runs first.
void prepare_exit(int status) {
  exit_status = status;
  static_cast<void>(std::atexit([] {
    if (!has_background_threads()) return;
    static_cast<void>(std::fflush(nullptr));
    end_at_once(exit_status);
  }));
}

}  // namespace residuum::platform
