// What each system's folder supplies for threads and crashes. For this folder's sources.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>

namespace residuum::platform {

using ThreadId = std::uintptr_t;

ThreadId this_thread_id();
void halt_threads(const std::set<ThreadId>& threads);
void resume_threads(const std::set<ThreadId>& threads);

// The handler runs on the thread that has crashed, and must not return.
void catch_crashes(void (*handler)());
// So that the handler can run after a stack overflow. It holds for the calling thread.
void reserve_stack_for_crashes();

// These three use neither the heap nor a lock.
void write_last_words(const char* text);
bool make_empty_file(const std::filesystem::path& path);
[[noreturn]] void end_at_once(int status);

}  // namespace residuum::platform
