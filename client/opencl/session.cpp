#include "client/opencl/session.hpp"

#include <algorithm>
#include <cstdlib>

#include "client/runtime/group_size.hpp"
#include "core/platform/crash.hpp"
#include "core/platform/sleep.hpp"

namespace residuum::opencl {
namespace {

// A driver whose queue is full spins until it has room.
constexpr std::size_t kMaxLaunchesBetweenMarks = 256;
constexpr double kMaxOversleepSeconds = 2e-3;

double stall_seconds(const Device& device) {
  if (const char* chosen = std::getenv("RESIDUUM_STALL_SECONDS")) {
    if (const double seconds = std::strtod(chosen, nullptr); seconds > 0) return seconds;
  }
  // A CPU device compiles at the first launch, and at the lowest priority it may get little time.
  return device.is_gpu ? 60 : 3600;
}

bool is_complete(const cl::Event& event) {
  cl_int status = CL_SUCCESS;
  const cl_int state = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(&status);
  check(status, "waiting for the device");
  check(std::min(state, CL_SUCCESS), "running a kernel");
  return state == CL_COMPLETE;
}

cl::Context new_context(const Device& device, cl_int& status) {
  return {cl::Device(static_cast<cl_device_id>(device.id), true), nullptr, nullptr, nullptr,
          &status};
}

std::uint64_t mebibytes(std::uint64_t bytes) {
  return (bytes + (1 << 20) - 1) >> 20;
}

}  // namespace

Session::Session(Device device, const std::filesystem::path& cache_folder, Throttle throttle)
    : device_(std::move(device)), throttle_(throttle), cache_(cache_folder) {
  platform::explain_crashes(fmt::format(
      "residuum: crashed while using {} ({}, driver {}), most likely in that driver, as it "
      "compiled or ran a kernel. Update it, or use another device, such as --device host",
      device_.name, device_.platform, device_.driver));
  cl_int status = CL_SUCCESS;
  context_ = new_context(device_, status);
  check(status, "opening the device");
  open_queue(0);
  compiler_ = std::make_shared<Compiler>(context_, device_, cache_);
}

Session::~Session() {
  // Releasing a queue waits for it, so a stalled one is left to the end of the process.
  if (stalled_) {
    queue_() = nullptr;
    context_() = nullptr;
  } else {
    queue_.finish();
  }
}

std::shared_ptr<Compiler> Session::background_compiler() const {
  if (!device_.compiles_apart) return compiler_;
  cl_int status = CL_SUCCESS;
  const cl::Context context = new_context(device_, status);
  return status == CL_SUCCESS ? std::make_shared<Compiler>(context, device_, cache_) : compiler_;
}

Kernel Session::kernel(const cl::Program& program, const std::string& name) const {
  cl_int status = CL_SUCCESS;
  const cl::Kernel handle(program, name.c_str(), &status);
  check(status, "loading a kernel");
  const std::size_t limit = handle.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(
      cl::Device(static_cast<cl_device_id>(device_.id), true), &status);
  check(status, "asking a kernel for its limits");
  return {handle, name, limit};
}

Buffer Session::allocate(std::size_t bytes) {
  const std::size_t total = *bytes_in_use_ + bytes;
  if (total > device_.global_bytes || bytes > device_.max_buffer_bytes) {
    throw MachineError(fmt::format(
        "{} has too little memory for this work, which needs at least {} MiB with {} MiB in one "
        "piece; it has {} MiB and allows {} MiB. Use another device, or smaller work",
        device_.name, mebibytes(total), mebibytes(bytes), mebibytes(device_.global_bytes),
        mebibytes(device_.max_buffer_bytes)));
  }
  cl_int status = CL_SUCCESS;
  Buffer buffer;
  buffer.handle_ = cl::Buffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  check(status, "allocating device memory");
  buffer.bytes_ = bytes;
  *bytes_in_use_ = total;
  buffer.share_of_memory_ = {nullptr, [in_use = bytes_in_use_, bytes](void*) { *in_use -= bytes; }};
  peak_bytes_ = std::max(peak_bytes_, total);
  return buffer;
}

void Session::copy(const Buffer& target, const Buffer& source, std::size_t bytes) {
  note_work();
  check(queue_.enqueueCopyBuffer(source.handle(), target.handle(), 0, 0, bytes),
        "copying on the device");
}

void Session::clear(const Buffer& target) {
  note_work();
  check(queue_.enqueueFillBuffer(target.handle(), cl_uint{0}, 0, target.bytes()),
        "clearing device memory");
}

void Session::keep_pace() {
  if (throttle_.rests()) return finish();
  const auto earlier = std::exchange(previous_mark_, mark());
  if (earlier) wait_for(*earlier, pacing_backoff_);
}

void Session::finish() {
  if (!busy_) return;
  previous_mark_.reset();
  wait_for(mark(), is_checking_ ? checking_backoff_ : finishing_backoff_);
  throttle_.rest(busy_->seconds());
  busy_.reset();
}

void Session::start_profile() {
  finish();
  open_queue(CL_QUEUE_PROFILING_ENABLE);
  profiling_ = true;
}

std::map<std::string, KernelTimes> Session::take_profile() {
  finish();
  open_queue(0);
  profiling_ = false;
  return std::exchange(profile_, {});
}

void Session::refuse_group_size(const Kernel& kernel, std::size_t group_size) {
  constexpr std::size_t kMinGroupSize = 8;
  const std::string cause = fmt::format("{} cannot run {} in groups of {} work-items", device_.name,
                                        kernel.name, group_size);
  const std::size_t limit =
      kernel.max_group_size < group_size ? kernel.max_group_size : group_size / 2;
  if (limit < kMinGroupSize || limit >= device_.max_group_size) {
    throw MachineError(cause + ". Update its driver, or use another device");
  }
  device_.max_group_size = limit;
  throw GroupTooLarge(cause);
}

void Session::open_queue(cl_command_queue_properties properties) {
  cl_int status = CL_SUCCESS;
  queue_ = cl::CommandQueue(context_, cl::Device(static_cast<cl_device_id>(device_.id), true),
                            properties, &status);
  check(status, "opening a queue");
}

void Session::note_work() {
  if (!busy_) busy_.emplace();
}

void Session::enqueue(const Kernel& kernel, Launch launch) {
  note_work();
  cl::Event event;
  const bool is_past_limit = launch.group_size > kernel.max_group_size;
  if (is_past_limit && !device_.understates_group_sizes)
    refuse_group_size(kernel, launch.group_size);
  const cl_int status =
      queue_.enqueueNDRangeKernel(kernel.handle, cl::NullRange, launch.groups * launch.group_size,
                                  launch.group_size, nullptr, profiling_ ? &event : nullptr);
  if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE ||
      (status == CL_OUT_OF_RESOURCES && is_past_limit)) {
    refuse_group_size(kernel, launch.group_size);
  }
  check(status, "launching a kernel");
  if (profiling_) timed_launches_.push_back({event, kernel.name, launch.bytes_moved});
  if (++launches_since_mark_ == kMaxLaunchesBetweenMarks) keep_pace();
}

cl::Event Session::mark() {
  cl::Event event;
  check(queue_.enqueueMarkerWithWaitList(nullptr, &event), "marking the queue");
  check(queue_.flush(), "starting the queue");
  launches_since_mark_ = 0;
  return event;
}

void Session::wait_for(const cl::Event& event, PollBackoff& backoff) {
  // Counts sleeps and not the clock, which also runs while the whole process is stopped.
  double waited = 0;
  while (!is_complete(event)) {
    if (waited > stall_seconds(device_)) {
      stalled_ = true;
      throw DriverFailure(fmt::format(
          "{} has stalled: a batch of milliseconds took over {:.0f} s. Start again, after a "
          "restart of the machine if it recurs",
          device_.name, waited));
    }
    const double sleep_seconds = backoff.next(waited);
    const Stopwatch clock;
    platform::sleep_precisely(sleep_seconds);
    waited += std::min(clock.seconds(), sleep_seconds + kMaxOversleepSeconds);
  }
  backoff.record(waited);
  collect_times();
}

void Session::collect_times() {
  for (; !timed_launches_.empty() && is_complete(timed_launches_.front().event);
       timed_launches_.pop_front()) {
    const TimedLaunch& launch = timed_launches_.front();
    const auto nanoseconds = launch.event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                             launch.event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const double seconds = static_cast<double>(nanoseconds) * 1e-9;
    KernelTimes& times = profile_[launch.name];
    ++times.launches;
    times.seconds += seconds;
    times.longest_seconds = std::max(times.longest_seconds, seconds);
    times.bytes_moved += static_cast<double>(launch.bytes_moved);
  }
}

std::shared_ptr<Session> open_session(const Device& device,
                                      const std::filesystem::path& cache_folder,
                                      Throttle throttle) {
  return std::make_shared<Session>(device, cache_folder, throttle);
}

}  // namespace residuum::opencl
