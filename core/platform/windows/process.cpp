#include "core/platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>

#include "calls.hpp"

// After windows.h, whose types it needs.
#include <shellapi.h>

namespace residuum::platform {
namespace {

bool takes_escape_codes(HANDLE console) {
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace

std::vector<std::string> arguments_in_utf8(std::span<char*> /*in_code_page*/) {
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (const wchar_t* word : std::span(words, static_cast<std::size_t>(count)))
    arguments.push_back(std::filesystem::path(word).string());
  LocalFree(static_cast<void*>(words));
  return arguments;
}

// Windows buffers either all or nothing.
void prepare_standard_streams() {
  static_cast<void>(std::setvbuf(stdout, nullptr, _IONBF, 0));
  _setmode(_fileno(stdout), _O_BINARY);
  static const UINT earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  static_cast<void>(std::atexit([] { SetConsoleOutputCP(earlier_code_page); }));
}

bool has_window_to_itself() {
  std::array<DWORD, 2> processes{};
  return GetConsoleProcessList(processes.data(), processes.size()) == 1 &&
         _isatty(_fileno(stdin)) != 0;
}

// Not from the working folder, where anyone may have left a file of that name.
bool load_opencl_loader() {
  return LoadLibraryExA("OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32) != nullptr;
}

// A write that fails ends no process here.
void survive_failed_writes() {}

std::optional<int> terminal_width() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!takes_escape_codes(console) || GetConsoleScreenBufferInfo(console, &screen) == 0)
    return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

double process_seconds() {
  FILETIME start;
  FILETIME end;
  FILETIME in_kernel{};
  FILETIME in_program{};
  GetProcessTimes(GetCurrentProcess(), &start, &end, &in_kernel, &in_program);
  return 1e-7 * static_cast<double>(std::bit_cast<std::uint64_t>(in_kernel) +
                                    std::bit_cast<std::uint64_t>(in_program));
}

}  // namespace residuum::platform
