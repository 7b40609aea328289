// One device in use: its memory and its queue. It waits by sleeping, because some drivers spin on
// a whole CPU core in every blocking call.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "client/opencl/poll_backoff.hpp"
#include "client/opencl/program.hpp"
#include "core/platform/clock.hpp"

namespace residuum::opencl {

class Buffer {
 public:
  const cl::Buffer& handle() const { return handle_; }
  std::size_t bytes() const { return bytes_; }

 private:
  friend class Session;

  cl::Buffer handle_;
  std::size_t bytes_ = 0;
  std::shared_ptr<void> share_of_memory_;
};

struct Kernel {
  cl::Kernel handle;
  std::string name;
  std::size_t max_group_size = 0;  // Its own, which its need of registers may lower.
};

struct Launch {
  std::size_t groups = 0;
  std::size_t group_size = 0;
  std::size_t bytes_moved = 0;  // Through global memory, tables apart. For profiles only.
};

struct KernelTimes {
  std::uint64_t launches = 0;
  double seconds = 0;
  double longest_seconds = 0;
  double bytes_moved = 0;
};

class Session {
 public:
  Session(Device device, const std::filesystem::path& cache_folder, Throttle throttle);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Device& device() const { return device_; }
  const Throttle& throttle() const { return throttle_; }

  cl::Program build(const ProgramSource& source) { return compiler_->build(source); }
  // For threads that may outlive the session. What it has built, `build` then has at once or from
  // the caches.
  std::shared_ptr<Compiler> background_compiler() const;
  Kernel kernel(const cl::Program& program, const std::string& name) const;

  Buffer allocate(std::size_t bytes);
  std::size_t peak_bytes() const { return peak_bytes_; }

  // Transfers wait for the queue, and are complete on return.
  template <typename T>
  void write(const Buffer& target, std::span<const T> source, std::size_t first = 0) {
    finish();
    check(queue_.enqueueWriteBuffer(target.handle(), CL_TRUE, first * sizeof(T),
                                    source.size_bytes(), source.data()),
          "writing to the device");
  }
  // A read that silently does nothing leaves zeros, and not old values that could pass for new.
  template <typename T>
  void read_into(std::span<T> target, const Buffer& source, std::size_t first = 0) {
    std::ranges::fill(target, T{});
    finish();
    check(queue_.enqueueReadBuffer(source.handle(), CL_TRUE, first * sizeof(T), target.size_bytes(),
                                   target.data()),
          "reading from the device");
  }
  template <typename T>
  std::vector<T> read(const Buffer& source, std::size_t count, std::size_t first = 0) {
    std::vector<T> values(count);
    read_into<T>(values, source, first);
    return values;
  }
  template <typename T>
  Buffer upload(const std::vector<T>& values) {
    Buffer buffer = allocate(values.size() * sizeof(T));
    write<T>(buffer, values);
    return buffer;
  }

  void copy(const Buffer& target, const Buffer& source, std::size_t bytes);
  void clear(const Buffer& target);

  template <typename... Arguments>
  void run(Kernel& kernel, Launch launch, const Arguments&... arguments) {
    cl_uint index = 0;
    (check(kernel.handle.setArg(index++, argument(arguments)), "passing an argument"), ...);
    enqueue(kernel, launch);
  }

  // Waits for all that was queued before the previous call. Under a duty cycle, it finishes.
  void keep_pace();
  // Also takes the rest that a duty cycle asks for.
  void finish();
  // A check is shorter than a batch, so a sleep that suits a batch would leave the device idle.
  void set_checking(bool is_checking) { is_checking_ = is_checking; }

  // Timing every launch costs some speed.
  void start_profile();
  std::map<std::string, KernelTimes> take_profile();

 private:
  struct TimedLaunch {
    cl::Event event;
    std::string name;
    std::size_t bytes_moved;
  };

  static const cl::Buffer& argument(const Buffer& buffer) { return buffer.handle(); }
  template <typename T>
  static const T& argument(const T& value) {
    return value;
  }

  [[noreturn]] void refuse_group_size(const Kernel& kernel, std::size_t group_size);
  void open_queue(cl_command_queue_properties properties);
  void note_work();
  void enqueue(const Kernel& kernel, Launch launch);
  cl::Event mark();
  void wait_for(const cl::Event& event, PollBackoff& backoff);
  void collect_times();

  Device device_;
  Throttle throttle_;
  Cache cache_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::shared_ptr<Compiler> compiler_;
  std::shared_ptr<std::size_t> bytes_in_use_ = std::make_shared<std::size_t>(0);
  std::size_t peak_bytes_ = 0;
  std::optional<cl::Event> previous_mark_;
  std::size_t launches_since_mark_ = 0;
  // With work queued behind a mark, waking late costs nothing.
  PollBackoff pacing_backoff_{throttle_.kernel_seconds() / 15};
  PollBackoff finishing_backoff_{5e-5};
  PollBackoff checking_backoff_{5e-5};
  bool is_checking_ = false;
  std::optional<Stopwatch> busy_;  // Since the queue was last known to be empty.
  bool stalled_ = false;
  bool profiling_ = false;
  std::deque<TimedLaunch> timed_launches_;
  std::map<std::string, KernelTimes> profile_;
};

}  // namespace residuum::opencl
