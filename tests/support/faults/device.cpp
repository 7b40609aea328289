// failed-call       a launch or a read fails
// hang              no command completes any more
// flipped-bit       a bit changes in one of the buffers that a kernel is about to use
// flipped-register  the same in any register that has been in a subtraction, as those of stage 2
// are bad-table         a word changes in one of those buffers that the host has written stuck-bit
// a bit changes, and changes back whenever it is written skipped-group     the last group of a
// launch does not run wrong-for-a-while 20 launches of a Collatz kernel get a wrong argument, and
// memory stays sound
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "tests/support/faults/plan.hpp"

namespace {

struct Buffer {
  size_t bytes = 0;
  size_t written_bytes = 0;
  bool is_register = false;
};

struct Kernel {
  std::string name;
  std::map<cl_uint, cl_mem> buffers;
};

struct Bits {
  cl_mem buffer;
  size_t offset;
  cl_uint mask;
  cl_uint value;
};

std::map<cl_mem, Buffer> buffers;
std::map<cl_kernel, Kernel> kernels;
std::optional<Bits> stuck;
int wrong_launches_left = 0;

size_t random_below(size_t bound) {
  const char* seed = std::getenv("FAULT_MOMENT");
  static std::mt19937_64 random(std::hash<std::string_view>{}(seed != nullptr ? seed : ""));
  return random() % bound;
}

cl_uint word_at(cl_command_queue queue, cl_mem buffer, size_t offset) {
  cl_uint word = 0;
  REAL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, offset, 4, &word, 0, nullptr, nullptr);
  return word;
}

void force(cl_command_queue queue, const Bits& bits) {
  const cl_uint word = (word_at(queue, bits.buffer, bits.offset) & ~bits.mask) | bits.value;
  REAL(clEnqueueWriteBuffer)
  (queue, bits.buffer, CL_TRUE, bits.offset, 4, &word, 0, nullptr, nullptr);
}

// Many buffers are lists that are filled from the front, where a change then matters most.
Bits invert(cl_command_queue queue, cl_mem buffer, size_t bytes, cl_uint mask) {
  const size_t offset =
      4 * random_below((random_below(2) == 0 ? bytes : std::min<size_t>(bytes, 64)) / 4);
  const Bits bits{buffer, offset, mask, ~word_at(queue, buffer, offset) & mask};
  force(queue, bits);
  return bits;
}

Bits flip_a_bit(cl_command_queue queue, const std::vector<cl_mem>& choice) {
  cl_mem buffer = choice.at(random_below(choice.size()));
  return invert(queue, buffer, buffers.at(buffer).bytes, 1U << random_below(32));
}

void harm_memory(cl_command_queue queue, const Kernel& kernel) {
  std::vector<cl_mem> used;
  used.reserve(kernel.buffers.size());
  for (const auto& argument : kernel.buffers) used.push_back(argument.second);
  if (faults::strikes("flipped-bit")) flip_a_bit(queue, used);
  if (faults::strikes("stuck-bit")) stuck = flip_a_bit(queue, used);

  std::erase_if(used, [](cl_mem buffer) { return buffers.at(buffer).written_bytes < 4; });
  if (!used.empty() && faults::strikes("bad-table")) {
    cl_mem table = used.at(random_below(used.size()));
    invert(queue, table, buffers.at(table).written_bytes, ~0U);
  }

  if (kernel.name != "subtract_registers") return;
  for (const cl_uint multiplicand : {1U, 2U})
    buffers.at(kernel.buffers.at(multiplicand)).is_register = true;
  if (!faults::strikes("flipped-register")) return;
  std::vector<cl_mem> registers;
  for (const auto& [handle, buffer] : buffers) {
    if (buffer.is_register) registers.push_back(handle);
  }
  flip_a_bit(queue, registers);
}

// A range begins elsewhere; a sweep has the same leaves, but other starts are left of each.
void harm_argument(cl_kernel handle, const Kernel& kernel) {
  if (faults::strikes("wrong-for-a-while")) wrong_launches_left = 20;
  if (wrong_launches_left == 0) return;
  --wrong_launches_left;
  const cl_uint4 elsewhere{{0, 0, 1, 0}};
  if (kernel.name == "follow_tiles") REAL(clSetKernelArg)(handle, 7, sizeof elsewhere, &elsewhere);
  if (kernel.name != "sweep_tiles") return;
  static const std::vector<cl_uint> first_starts_only(1024, 1);
  cl_context context = nullptr;
  REAL(clGetKernelInfo)
  (handle, CL_KERNEL_CONTEXT, sizeof(void*), static_cast<void*>(&context), nullptr);
  cl_mem masks = REAL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, 4 * first_starts_only.size(),
                                      const_cast<cl_uint*>(first_starts_only.data()), nullptr);
  REAL(clSetKernelArg)(handle, 4, sizeof(void*), static_cast<void*>(&masks));
}

}  // namespace

// The names of the parameters differ between releases of the headers.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* source,
                      cl_int* status) {
  cl_mem buffer = REAL(clCreateBuffer)(context, flags, size, source, status);
  buffers[buffer] = {size};
  return buffer;
}

// It may not be the last release, but after that the buffer must be left alone.
cl_int clReleaseMemObject(cl_mem buffer) {
  if (stuck && stuck->buffer == buffer) stuck.reset();
  if (buffers.contains(buffer)) buffers.at(buffer).is_register = false;
  return REAL(clReleaseMemObject)(buffer);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = REAL(clCreateKernel)(program, name, status);
  kernels[kernel] = {name, {}};
  wrong_launches_left = 0;  // The device is being set up anew.
  return kernel;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  static const auto real = REAL(clSetKernelArg);
  if (size == sizeof(void*) && value != nullptr) {
    cl_mem buffer = *static_cast<const cl_mem*>(value);
    if (buffers.contains(buffer)) kernels[kernel].buffers[index] = buffer;
  }
  return real(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group,
                              cl_uint wait_count, const cl_event* waits, cl_event* event) {
  static const auto real = REAL(clEnqueueNDRangeKernel);
  faults::maybe_end_process();
  if (faults::strikes("failed-call")) return CL_OUT_OF_RESOURCES;
  harm_memory(queue, kernels.at(kernel));
  harm_argument(kernel, kernels.at(kernel));
  const size_t running = *items - (faults::strikes("skipped-group") ? *group : 0);
  if (running == 0) return CL_SUCCESS;
  if (stuck) force(queue, *stuck);
  const cl_int status =
      real(queue, kernel, dimensions, offset, &running, group, wait_count, waits, event);
  if (stuck) force(queue, *stuck);
  return status;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* source, cl_uint wait_count,
                            const cl_event* waits, cl_event* event) {
  buffers.at(buffer).written_bytes = offset + size;
  return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, source, wait_count,
                                    waits, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* target, cl_uint wait_count, const cl_event* waits,
                           cl_event* event) {
  if (faults::strikes("failed-call")) return CL_OUT_OF_RESOURCES;
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, target, wait_count, waits,
                                   event);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t room, void* value, size_t* size) {
  if (name == CL_EVENT_COMMAND_EXECUTION_STATUS &&
      (faults::strikes("hang") || faults::has_struck("hang"))) {
    *static_cast<cl_int*>(value) = CL_RUNNING;
    return CL_SUCCESS;
  }
  return REAL(clGetEventInfo)(event, name, room, value, size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
