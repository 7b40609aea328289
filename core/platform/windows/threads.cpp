#include <io.h>
#include <malloc.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "calls.hpp"
#include "core/platform/system_threads.hpp"

namespace residuum::platform {
namespace {

std::atomic<void (*)()> crash_handler = nullptr;

template <typename Action>
void for_each_thread(const std::set<ThreadId>& threads, Action action) {
  for (const ThreadId id : threads) {
    HANDLE thread =
        OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, static_cast<DWORD>(id));
    action(thread);
    CloseHandle(thread);
  }
}

}  // namespace

ThreadId this_thread_id() {
  return GetCurrentThreadId();
}

// All threads share one heap, so none may be halted while it holds that heap's lock.
void halt_threads(const std::set<ThreadId>& threads) {
  auto* const heap = std::bit_cast<HANDLE>(_get_heap_handle());
  HeapLock(heap);
  for_each_thread(threads, [](HANDLE thread) {
    SuspendThread(thread);
    CONTEXT context{};
    context.ContextFlags = CONTEXT_CONTROL;
    GetThreadContext(thread, &context);  // Waits until it has halted.
  });
  HeapUnlock(heap);
}

void resume_threads(const std::set<ThreadId>& threads) {
  for_each_thread(threads, ResumeThread);
}

void catch_crashes(void (*handler)()) {
  crash_handler = handler;
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* /*exception*/) -> LONG {
    crash_handler.load()();
    return EXCEPTION_EXECUTE_HANDLER;
  });
  static_cast<void>(std::signal(SIGABRT, [](int /*signal*/) { crash_handler.load()(); }));
}

void reserve_stack_for_crashes() {
  ULONG bytes = 1 << 16;
  SetThreadStackGuarantee(&bytes);
}

// Through the C library's descriptor, which BOINC points at the task's log.
void write_last_words(const char* text) {
  _write(2, text, static_cast<unsigned>(std::strlen(text)));
}

bool make_empty_file(const std::filesystem::path& path) {
  return CreateFileW(path.c_str(), GENERIC_WRITE, kShareAll, nullptr, CREATE_ALWAYS, 0, nullptr) !=
         INVALID_HANDLE_VALUE;
}

void end_at_once(int status) {
  while (true) TerminateProcess(GetCurrentProcess(), static_cast<UINT>(status));
}

}  // namespace residuum::platform
