#include <fmt/core.h>

#include "calls.hpp"
#include "core/platform/shared_file.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {
namespace {

// It succeeds only if all who have the file open do no more than `shared` allows them.
std::optional<Descriptor> open_sharing(const std::filesystem::path& path, DWORD rights,
                                       DWORD shared, std::error_code& error) {
  constexpr double kMaxSeconds = 0.25;
  HANDLE handle = INVALID_HANDLE_VALUE;
  const auto open = [&] {
    handle = CreateFileW(path.c_str(), rights, shared, nullptr, OPEN_EXISTING, 0, nullptr);
    return handle != INVALID_HANDLE_VALUE;
  };
  error = once_free(open, kMaxSeconds);
  return error ? std::nullopt : std::optional(descriptor_of(handle, path));
}

class OpenedForEachUse final : public SharedAccess {
 public:
  explicit OpenedForEachUse(std::filesystem::path path)
      : path_(std::move(path)), id_(Descriptor(path_, Descriptor::Access::kReadAndWrite).id()) {}

  std::shared_ptr<const Descriptor> descriptor() const override {
    return exclusive_ ? exclusive_
                      : std::make_shared<Descriptor>(path_, Descriptor::Access::kReadAndWrite);
  }
  FileId id() const override { return id_; }

  // A named object lasts as long as some process has it open.
  bool try_to_lock() override {
    const std::string name = fmt::format("Global\\residuum-{:x}-{:x}", id_.first, id_.second);
    HANDLE mutex = CreateMutexA(nullptr, FALSE, name.c_str());
    const DWORD outcome = GetLastError();
    if (mutex != nullptr) lock_.emplace(descriptor_of(mutex, path_));
    return outcome != ERROR_ALREADY_EXISTS && outcome != ERROR_ACCESS_DENIED;
  }

  bool exclude_others() override {
    std::error_code error;
    if (auto file = open_sharing(path_, GENERIC_READ | GENERIC_WRITE, 0, error))
      exclusive_ = std::make_shared<Descriptor>(std::move(*file));
    return !error;
  }
  void admit_others() override { exclusive_.reset(); }

 private:
  std::filesystem::path path_;
  FileId id_;
  std::optional<Descriptor> lock_;
  std::shared_ptr<Descriptor> exclusive_;
};

}  // namespace

std::unique_ptr<SharedAccess> SharedAccess::to(const std::filesystem::path& path) {
  return std::make_unique<OpenedForEachUse>(path);
}

bool is_being_written(const std::filesystem::path& path) {
  std::error_code error;
  open_sharing(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, error);
  return error.value() == ERROR_SHARING_VIOLATION;
}

}  // namespace residuum::platform
