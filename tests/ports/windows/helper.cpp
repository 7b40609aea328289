// What the tests need another Windows program for. Each command prints a line once it is ready,
// and goes on until its standard input ends.
//
//   share FILE NAME   offers the file as shared memory of that name, as a BOINC client does
//   hold FILE         keeps the file open for itself alone, as a virus scanner may
//   send MESSAGE      sends that message to the worker's window, as Windows does at a log-off
#include <windows.h>

#include <iostream>
#include <span>
#include <string>

namespace {

HANDLE open_file(const wchar_t* path, DWORD sharing) {
  return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, sharing, nullptr, OPEN_EXISTING, 0,
                     nullptr);
}

bool send_to_worker(UINT message) {
  HWND window = FindWindowW(L"Residuum", nullptr);
  return window != nullptr && SendNotifyMessageW(window, message, TRUE, 0) != 0;
}

bool carry_out(std::span<wchar_t*> words) {
  const std::wstring command = words[1];
  if (command == L"send") return send_to_worker(static_cast<UINT>(std::stoi(words[2])));
  if (command == L"hold") return open_file(words[2], 0) != INVALID_HANDLE_VALUE;
  HANDLE file = open_file(words[2], FILE_SHARE_READ | FILE_SHARE_WRITE);
  return CreateFileMappingW(file, nullptr, PAGE_READWRITE, 0, 0, words[3]) != nullptr;
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the program starts here.
int wmain(int count, wchar_t** words) {
  if (!carry_out({words, static_cast<std::size_t>(count)})) return 1;
  std::cout << GetCurrentProcessId() << '\n' << std::flush;
  for (std::string line; std::getline(std::cin, line);) {
  }
  return 0;
}
