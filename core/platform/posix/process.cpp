#include "core/platform/process.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <ctime>

namespace residuum::platform {
namespace {

constexpr std::array kStopSignals = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

// A shell ignores SIGINT for whatever it starts in the background, which expresses no wish.
const sigset_t& heeded_signals() {
  static const sigset_t heeded = [] {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : kStopSignals) {
      struct sigaction action {};
      sigaction(signal, nullptr, &action);
      if (is_urgent(signal) || action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    return signals;
  }();
  return heeded;
}

}  // namespace

std::vector<std::string> arguments_in_utf8(std::span<char*> in_code_page) {
  return {in_code_page.begin(), in_code_page.end()};
}

void prepare_standard_streams() {
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ));
}

bool has_window_to_itself() {
  return false;
}

// It is linked.
bool load_opencl_loader() {
  return true;
}

// Those that are ignored are held too, since PoCL's compiler would install handlers for them.
void hold_stop_signals() {
  sigset_t signals = heeded_signals();
  for (const int signal : kStopSignals) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool has_stop_signal() {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(kStopSignals, [&](int signal) {
    return sigismember(&pending, signal) == 1 && sigismember(&heeded_signals(), signal) == 1;
  });
}

std::optional<int> take_stop_signal() {
  int signal = 0;
  if (!has_stop_signal() || sigwait(&heeded_signals(), &signal) != 0) return std::nullopt;
  return signal;
}

bool is_urgent(int signal) {
  return signal == SIGINT || signal == SIGTERM;
}

void survive_failed_writes() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::optional<int> terminal_width() {
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : 80;
}

double process_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace residuum::platform
