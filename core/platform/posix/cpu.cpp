#include "core/platform/cpu.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <string>
#include <thread>

namespace residuum::platform {

#ifdef __linux__

namespace {

// A container sees all of the machine's cores, but may be given the time of a few.
std::size_t cores_of_quota() {
  std::size_t quota = 0;
  std::size_t period = 0;
  std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
  return period == 0 ? SIZE_MAX : quota / period;
}

}  // namespace

unsigned physical_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::set<std::string> cores;
  for (unsigned cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::string siblings = std::to_string(cpu);
    std::ifstream(
        fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >>
        siblings;
    cores.insert(siblings);
  }
  return std::max(static_cast<unsigned>(std::min(cores.size(), cores_of_quota())), 1U);
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  madvise(start, bytes, MADV_HUGEPAGE);
}

#else

// Apple's Arm cores run one thread each.
unsigned physical_cores() {
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

#endif

}  // namespace residuum::platform
