// What a job is given. Only its input bears on the outcome.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "client/opencl/device.hpp"
#include "client/runtime/search_loop.hpp"
#include "client/runtime/throttle.hpp"

namespace residuum {

inline constexpr unsigned kMaxThreads = 1024;

struct JobSettings {
  std::shared_ptr<opencl::Session> session;  // Null for the CPU without OpenCL.
  std::filesystem::path cache_folder;
  std::optional<std::string> transform = std::nullopt;
  std::optional<std::size_t> length = std::nullopt;
  unsigned threads = 1;                                      // Where there is no session.
  std::optional<std::uint64_t> memory_bytes = std::nullopt;  // For stage 2 of P-1.
  std::optional<std::uint64_t> disk_bytes = std::nullopt;    // For a proof.
  bool runs_ll_once = false;                                 // Where a second opinion will follow.
  // The job's own, kept with its checkpoints. Without one it makes no proof.
  std::filesystem::path scratch_folder = {};
  std::optional<Bytes> input = std::nullopt;
  unsigned compile_threads = 1;  // For plans that are to be timed.
  // Where `residuum tune` leaves what it has found, if that is not the cache above.
  std::optional<std::filesystem::path> tuning_folder = std::nullopt;
  bool is_plain = false;       // Without a session: GMP and the plain searches.
  Throttle cpu_throttle = {};  // A session has its own.

  // As results give it: "host" where there is no session.
  std::string device_name() const;
  SearchSettings for_search() const;
};

}  // namespace residuum
