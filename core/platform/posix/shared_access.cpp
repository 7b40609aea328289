#include <fcntl.h>

#include <csignal>
#include <thread>

#include "calls.hpp"
#include "core/platform/clock.hpp"
#include "core/platform/shared_file.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {
namespace {

enum class Lease { kGranted, kFileIsOpen, kNotOffered };

// Linux grants a lease only if no other open file conflicts with it, and then holds up any open()
// that would.
Lease take_lease([[maybe_unused]] const Descriptor& file, [[maybe_unused]] int type) {
#ifdef __linux__
  constexpr double kMaxSeconds = 0.25;
  // The holder is told of each open() by a signal, and the usual one would end the process.
  ::fcntl(number_of(file), F_SETSIG, SIGURG);
  for (const Stopwatch clock; ::fcntl(number_of(file), F_SETLEASE, type) != 0;) {
    if (errno != EAGAIN || type == F_UNLCK) return Lease::kNotOffered;
    if (clock.seconds() > kMaxSeconds) return Lease::kFileIsOpen;
    std::this_thread::sleep_for(Seconds(0.001));
  }
  return Lease::kGranted;
#else
  return Lease::kNotOffered;
#endif
}

class KeptOpen final : public SharedAccess {
 public:
  explicit KeptOpen(const std::filesystem::path& path)
      : file_(std::make_shared<Descriptor>(path, Descriptor::Access::kReadAndWrite)) {}

  std::shared_ptr<const Descriptor> descriptor() const override { return file_; }
  FileId id() const override { return file_->id(); }
  bool try_to_lock() override { return file_->try_to_lock(); }
  bool exclude_others() override { return take_lease(*file_, F_WRLCK) == Lease::kGranted; }
  void admit_others() override { take_lease(*file_, F_UNLCK); }

 private:
  std::shared_ptr<Descriptor> file_;
};

}  // namespace

std::unique_ptr<SharedAccess> SharedAccess::to(const std::filesystem::path& path) {
  return std::make_unique<KeptOpen>(path);
}

bool is_being_written(const std::filesystem::path& path) {
  const auto file = Descriptor::open_any(path, Descriptor::Access::kRead);
  return file && take_lease(*file, F_RDLCK) == Lease::kFileIsOpen;
}

}  // namespace residuum::platform
