#include "client/jobs/collatz/kernel_strides.hpp"

#include <algorithm>

#include "client/jobs/collatz/kernel_output.hpp"
#include "core/collatz/heights.hpp"
#include "core/collatz/path.hpp"

namespace residuum::collatz {

opencl::ProgramSource source_with_strides(const opencl::DeviceProfile& device,
                                          std::size_t group_size, unsigned steps,
                                          unsigned known_strides) {
  opencl::ProgramSource source;
  if (device.takes_ptx) source.add_option("-DHAS_PTX");
  // Where six groups fit the local memory of a unit, this lets them fit its registers.
  if (device.takes_ptx && device.local_bytes_per_unit >= 6 * (38 << 10))
    source.add_option("-DREGISTER_LIMIT -cl-nv-maxrregcount=40");
  source.define("GROUP_SIZE", group_size);
  source.define("STRIDE_STEPS", steps);
  source.define("KNOWN_STRIDES", known_strides);
  KernelOutput::add_to(source);
  source.add_files({"jobs/products.cl", "jobs/collatz/bits.cl", "jobs/collatz/wide.cl",
                    "jobs/collatz/strides.cl", "jobs/collatz/queue.cl"});
  return source;
}

std::vector<std::uint32_t> stride_table(unsigned steps) {
  const std::uint32_t size = 1U << steps;
  std::vector<std::uint32_t> entries;
  for (std::uint32_t low_bits = 0; low_bits < size; ++low_bits) {
    std::uint32_t value = low_bits;
    std::uint32_t factor = 1;
    unsigned odd_steps = 0;
    int least_height = 0;
    for (unsigned step = 1; step <= steps; ++step, value = next_value(value)) {
      factor *= 1 + 2 * (value & 1);
      odd_steps += value & 1;
      least_height = std::max(least_height, 1 - height_after(step, odd_steps));
    }
    const std::uint32_t exact_term = value * size - low_bits * factor;
    const std::uint32_t term = exact_term + (odd_steps - exact_term) % 256;
    entries.push_back(static_cast<std::uint32_t>(least_height) << 20 | term);
  }
  return entries;
}

}  // namespace residuum::collatz
