#include "client/runtime/log.hpp"

#include <cstdio>
#include <mutex>
#include <string>

namespace residuum {
namespace {

std::recursive_mutex log_mutex;  // The threads that compile use the cache, which logs.
bool status_is_shown = false;
std::function<void(std::string_view)> copy_taker;

// A log that cannot be written is no reason to stop computing.
void write_over_status(std::string_view text, bool is_status) {
  const std::string all = fmt::format("{}{}", status_is_shown ? "\r\033[K" : "", text);
  static_cast<void>(std::fwrite(all.data(), 1, all.size(), stderr));
  static_cast<void>(std::fflush(stderr));
  status_is_shown = is_status;
}

}  // namespace

void log_line(std::string_view line) {
  const std::scoped_lock lock(log_mutex);
  write_over_status(fmt::format("{}\n", line), false);
  if (copy_taker) copy_taker(line);
}

LogCopy::LogCopy(std::function<void(std::string_view)> take) {
  const std::scoped_lock lock(log_mutex);
  copy_taker = std::move(take);
}

LogCopy::~LogCopy() {
  const std::scoped_lock lock(log_mutex);
  copy_taker = nullptr;
}

void show_status(std::string_view line) {
  const std::scoped_lock lock(log_mutex);
  write_over_status(line, !line.empty());
}

}  // namespace residuum
