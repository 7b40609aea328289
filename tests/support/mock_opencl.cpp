// Preloaded into a program, this dresses PoCL's CPU devices up as GPUs, or makes them fail.
// MOCK_OPENCL holds any of these words:
//
//   two-gpus      an Intel and an NVIDIA platform, of one device each; POCL_DEVICES must name two
//   new-driver    another driver version
//   no-fp64       no double precision
//   small-memory  1 MiB of memory
//   small-buffers at most 800,000 bytes in one piece
//   small-groups  kernels take at most 16 work-items in a group, and say so
//   no-groups     they take no group at all, and do not say so
//   no-deferrals  a sweep takes no path to be too high
//   bad-compiler  the first program does not compile
//   bad-fallback  the second does not
//   segv-listing  the driver crashes when it is asked for its platforms
//   segv-compiler or when it compiles; abort-, exit- and deep-compiler end in other ways
//   segv-kernel   or on a thread of its own, at a launch
//   segv-rival    or after 5 s of compiling anything but the first program
//   slow-rival    any program but the first takes an hour to compile
//   stall         no command ever completes
//   lost          every launch fails
//   wrong         what is read from the device has a bit flipped
//   dropped-reads after 3,000 launches, reads of more than a number do nothing and report success
//   whole-writes  the host writes whole buffers only; Oclgrind loses track of the rest otherwise
//   tell-releases says so whenever a context is released
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

bool mocks(std::string_view word) {
  const char* words = std::getenv("MOCK_OPENCL");
  return words != nullptr && std::string_view(words).find(word) != std::string_view::npos;
}

constexpr size_t kSmallGroup = 16;
size_t launches = 0;

void crash_if(bool condition) {
  if (condition) static_cast<void>(std::raise(SIGSEGV));
}

// NOLINTNEXTLINE(misc-no-recursion): it is to overflow the stack.
size_t depth_of_stack(size_t depth) {
  return depth == SIZE_MAX ? 0 : 1 + depth_of_stack(depth + 1);
}

struct Gpu {
  std::string_view name;
  std::string_view vendor;
};

// A platform's handle is the address of its entry.
std::array<Gpu, 2> gpus = {
    {{"Mock Arc", "Intel(R) Corporation"}, {"Mock GeForce", "NVIDIA Corporation"}}};

cl_platform_id handle_of(Gpu& gpu) {
  return reinterpret_cast<cl_platform_id>(&gpu);
}

bool is_mock(cl_platform_id platform) {
  return platform == handle_of(gpus[0]) || platform == handle_of(gpus[1]);
}

std::array<cl_device_id, 2> real_devices() {
  std::array<cl_platform_id, 8> platforms{};
  cl_uint count = 0;
  REAL(clGetPlatformIDs)(platforms.size(), platforms.data(), &count);
  std::array<cl_device_id, 2> devices{};
  for (cl_uint i = 0; i < count && devices[1] == nullptr; ++i) {
    REAL(clGetDeviceIDs)(platforms.at(i), CL_DEVICE_TYPE_CPU, 2, devices.data(), nullptr);
  }
  return devices;
}

struct Reply {
  void* value;
  size_t* size;

  cl_int bytes(const void* source, size_t count) const {
    if (value != nullptr) std::memcpy(value, source, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(std::string_view literal) const { return bytes(literal.data(), literal.size() + 1); }
  template <typename T>
  cl_int number(T source) const {
    return bytes(&source, sizeof source);
  }
};

cl_int write_whole(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size,
                   const void* pattern, size_t pattern_size) {
  size_t total = 0;
  clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof total, &total, nullptr);
  std::vector<char> bytes(total);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, total, bytes.data(), 0, nullptr, nullptr);
  for (size_t at = offset; at < offset + size; at += pattern_size) {
    std::memcpy(&bytes[at], pattern, pattern_size);
  }
  return REAL(clEnqueueWriteBuffer)(queue, buffer, CL_TRUE, 0, total, bytes.data(), 0, nullptr,
                                    nullptr);
}

}  // namespace

// The names of the parameters differ between releases of the headers.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  crash_if(mocks("segv-listing"));
  if (!mocks("two-gpus")) return REAL(clGetPlatformIDs)(room, platforms, count);
  for (cl_uint i = 0; i < room && i < gpus.size(); ++i) platforms[i] = handle_of(gpus.at(i));
  if (count != nullptr) *count = gpus.size();
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void* value,
                         size_t* size) {
  if (!is_mock(platform)) return REAL(clGetPlatformInfo)(platform, name, room, value, size);
  const Reply reply{value, size};
  return reply.text(name == CL_PLATFORM_VERSION ? "OpenCL 1.2 mock"
                                                : reinterpret_cast<Gpu*>(platform)->vendor);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* devices, cl_uint* count) {
  if (!is_mock(platform)) return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return CL_DEVICE_NOT_FOUND;
  if (room > 0) devices[0] = real_devices().at(platform == handle_of(gpus[0]) ? 0 : 1);
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value,
                       size_t* size) {
  const Reply reply{value, size};
  if (mocks("two-gpus")) {
    const Gpu& gpu = gpus.at(device == real_devices()[0] ? 0 : 1);
    if (name == CL_DEVICE_NAME) return reply.text(gpu.name);
    if (name == CL_DEVICE_VENDOR) return reply.text(gpu.vendor);
    if (name == CL_DEVICE_TYPE) return reply.number<cl_device_type>(CL_DEVICE_TYPE_GPU);
  }
  if (mocks("new-driver") && name == CL_DRIVER_VERSION) return reply.text("999.1");
  if (mocks("no-fp64") && name == CL_DEVICE_EXTENSIONS) return reply.text("cl_khr_icd");
  if (mocks("small-memory") && name == CL_DEVICE_GLOBAL_MEM_SIZE) {
    return reply.number<cl_ulong>(1 << 20);
  }
  if (mocks("small-buffers") && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) {
    return reply.number<cl_ulong>(800'000);
  }
  return REAL(clGetDeviceInfo)(device, name, room, value, size);
}

cl_int clReleaseContext(cl_context context) {
  if (mocks("tell-releases")) static_cast<void>(std::fputs("A context is released\n", stderr));
  return REAL(clReleaseContext)(context);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t room, void* value,
                                size_t* size) {
  if (mocks("small-groups") && name == CL_KERNEL_WORK_GROUP_SIZE) {
    return Reply{value, size}.number(kSmallGroup);
  }
  return REAL(clGetKernelWorkGroupInfo)(kernel, device, name, room, value, size);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* status) {
  if (!mocks("no-deferrals"))
    return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
  constexpr std::string_view kLimit = "#define CEILING ";
  std::string source(texts[0], lengths[0]);
  const char* text = source.insert(source.find(kLimit) + kLimit.size(), "999999 + ").c_str();
  return REAL(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* context) {
  static std::atomic<int> counter = 0;
  const int builds = ++counter;
  if (builds > 1 && mocks("segv-rival")) std::this_thread::sleep_for(std::chrono::seconds(5));
  crash_if(mocks("segv-compiler") || (builds > 1 && mocks("segv-rival")));
  if (mocks("abort-compiler")) std::abort();
  if (mocks("exit-compiler")) std::exit(0);
  if (mocks("deep-compiler")) depth_of_stack(0);
  if (builds > 1 && mocks("slow-rival")) std::this_thread::sleep_for(std::chrono::hours(1));
  if (builds <= 2 && mocks(builds == 1 ? "bad-compiler" : "bad-fallback"))
    return CL_BUILD_PROGRAM_FAILURE;
  return REAL(clBuildProgram)(program, count, devices, options, notify, context);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t room, void* value, size_t* size) {
  if (mocks("stall") && name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    return Reply{value, size}.number<cl_int>(CL_RUNNING);
  }
  return REAL(clGetEventInfo)(event, name, room, value, size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group,
                              cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (mocks("segv-kernel")) std::thread(crash_if, true).join();
  if (mocks("lost")) return CL_OUT_OF_RESOURCES;
  if (mocks("no-groups") || (mocks("small-groups") && *group > kSmallGroup))
    return CL_INVALID_WORK_GROUP_SIZE;
  ++launches;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, wait_count,
                                      waits, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* target, cl_uint wait_count, const cl_event* waits,
                           cl_event* event) {
  if (mocks("dropped-reads") && launches > 3000 && size > sizeof(cl_uint)) return CL_SUCCESS;
  const cl_int status = REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, target,
                                                  wait_count, waits, event);
  if (mocks("wrong") && size > sizeof(cl_uint)) *static_cast<unsigned char*>(target) ^= 1;
  return status;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* source, cl_uint wait_count,
                            const cl_event* waits, cl_event* event) {
  if (mocks("whole-writes")) return write_whole(queue, buffer, offset, size, source, size);
  return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, source, wait_count,
                                    waits, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint wait_count,
                           const cl_event* waits, cl_event* event) {
  if (mocks("whole-writes")) return write_whole(queue, buffer, offset, size, pattern, pattern_size);
  return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size, wait_count,
                                   waits, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
