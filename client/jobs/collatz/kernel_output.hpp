// Reads and checks what the kernels of ranges and of sweeps give back: sums for each group, and a
// list of the starts that they leave to the CPU. kernels/jobs/collatz/output.cl is the other side.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/opencl/session.hpp"

namespace residuum::collatz {

struct GroupSums {
  cl_uint paths = 0;
  cl_uint steps = 0;
  cl_uint deferred = 0;
  cl_uint seal = 0;

  // Whether two other groups, which shared this one's work, found the same.
  bool is_sum_of(const GroupSums& a, const GroupSums& b) const {
    return paths == a.paths + b.paths && steps == a.steps + b.steps &&
           deferred == a.deferred + b.deferred;
  }
};

struct Deferral {
  cl_ulong start = 0;
  cl_uint group = 0;
  cl_uint seal = 0;
};

class KernelOutput {
 public:
  struct Contents {
    std::span<const GroupSums> sums;                 // Until the next run.
    std::optional<std::vector<Deferral>> deferrals;  // Nothing if there were more than fit.
  };

  static constexpr std::uint32_t kMaxGroups = 1 << 16;
  static constexpr std::uint32_t kMaxDeferrals = 1 << 16;

  static void add_to(opencl::ProgramSource& source);

  explicit KernelOutput(std::shared_ptr<opencl::Session> session);

  // The kernel's last three arguments are the fields of its Output.
  template <typename... Arguments>
  void start(opencl::Kernel& kernel, opencl::Launch launch, const Arguments&... arguments) {
    session_->clear(sums_);
    session_->run(kernel, launch, arguments..., sums_, deferrals_, ++launch_);
  }
  // Waits for it. Throws FailedCheck.
  Contents read(std::size_t groups);

 private:
  std::vector<Deferral> read_deferrals(std::span<const GroupSums> sums, std::size_t count) const;
  cl_uint seal_of(cl_uint group, cl_uint a, cl_uint b, cl_uint c) const;

  std::shared_ptr<opencl::Session> session_;
  opencl::Buffer sums_;
  opencl::Buffer deferrals_;
  std::vector<GroupSums> sums_on_cpu_;  // Kept, since fresh pages cost more than the transfer.
  cl_uint launch_ = 0;
};

}  // namespace residuum::collatz
