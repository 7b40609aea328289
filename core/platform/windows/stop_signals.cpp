// Windows has no signals to hold. Its console and its session send events, which are queued here
// under the numbers that they would have on other systems.
#include <atomic>
#include <csignal>
#include <mutex>

#include "calls.hpp"
#include "core/platform/process.hpp"

namespace residuum::platform {
namespace {

std::atomic<int> pending_signal = 0;

// Windows ends the process when this returns, and in any case after about five seconds. A second
// signal has the worker save without checking first.
[[noreturn]] void stop_before_the_end() {
  pending_signal = SIGTERM;
  std::this_thread::sleep_for(Seconds(2));
  pending_signal = SIGTERM;
  while (true) Sleep(INFINITE);
}

BOOL WINAPI take_console_event(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) stop_before_the_end();
  pending_signal = SIGINT;
  return TRUE;
}

LRESULT CALLBACK take_window_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_CLOSE || (message == WM_ENDSESSION && first != 0)) stop_before_the_end();
  return DefWindowProcW(window, message, first, second);
}

// A program that has loaded user32.dll, as a GPU's driver does, hears of a log-off or a shutdown
// only through a window.
void serve_hidden_window() {
  WNDCLASSW kind{};
  kind.lpfnWndProc = take_window_message;
  kind.lpszClassName = L"Residuum";
  RegisterClassW(&kind);
  if (CreateWindowW(kind.lpszClassName, L"Residuum", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr,
                    nullptr) == nullptr) {
    return;
  }
  for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

void hold_stop_signals() {
  static std::once_flag once;
  std::call_once(once, [] {
    SetConsoleCtrlHandler(take_console_event, TRUE);
    std::thread(serve_hidden_window).detach();
  });
}

bool has_stop_signal() {
  return pending_signal != 0;
}

std::optional<int> take_stop_signal() {
  const int signal = pending_signal.exchange(0);
  return signal != 0 ? std::optional(signal) : std::nullopt;
}

bool is_urgent(int /*signal*/) {
  return true;
}

}  // namespace residuum::platform
