#include "core/platform/sleep.hpp"

#include "calls.hpp"

namespace residuum::platform {

// MinGW's own sleep returns at once below a millisecond, and else waits for a tick of 16 ms.
void sleep_precisely(double seconds) {
  constexpr DWORD kHighResolution = 2;  // From Windows 10 1803 on.
  HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS);
  if (timer == nullptr) return Sleep(static_cast<DWORD>(1e3 * seconds) + 1);
  const LARGE_INTEGER from_now = {.QuadPart = -static_cast<LONGLONG>(1e7 * seconds) - 1};
  if (SetWaitableTimer(timer, &from_now, 0, nullptr, nullptr, 0) != 0)
    WaitForSingleObject(timer, INFINITE);
  CloseHandle(timer);
}

}  // namespace residuum::platform
