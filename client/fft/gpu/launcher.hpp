// Launches the kernels of one plan, for one exponent. It owns the tables and the spectrum.
#pragma once

#include <map>
#include <memory>

#include "client/fft/gpu/command_batch.hpp"
#include "client/fft/gpu/kernel_source.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

class Launcher {
 public:
  Launcher(std::shared_ptr<opencl::Session> session, Plan plan, std::uint32_t exponent);

  // The spectrum's buffer. It is free between multiplications, and large enough for a register.
  const opencl::Buffer& spare() const { return spectrum_; }

  // Words in the order of the number's bits come and go through the spare buffer.
  void import_words(const opencl::Buffer& target);
  void export_words(const opencl::Buffer& source);
  bool are_equal(const opencl::Buffer& a, const opencl::Buffer& b);

  void run_apart(const CommandBatch& batch);
  // In one launch, if the plan and the compiler allow it.
  void run_together(const CommandBatch& batch);
  // `times` above 1 needs a chained plan. The multiplier applies only to the last squaring; the
  // bits of `triplings` say which earlier ones are tripled.
  void square(const opencl::Buffer& target, std::uint64_t times, Affine then,
              std::uint64_t triplings);

  double take_roundoff();

 private:
  // As in kernels/fft/digits.cl.
  struct Base {
    cl_uint small_bits;
    cl_uint big_phases;
  };

  // As in kernels/fft/digits.cl.
  struct Addend {
    cl_int value;
    cl_uint word;
    cl_uint remainder;
    cl_uint exponent;
  };

  Addend addend_of(Affine then) const;

  template <typename... Arguments>
  void launch(std::string_view name, opencl::Launch size, const Arguments&... arguments);
  opencl::Launch over_runs(std::size_t bytes) const;
  opencl::Launch over_pairs(std::size_t spectra) const;
  opencl::Launch over_work_queue(std::size_t bytes) const;
  // A group for each task that the pass has in a command batch.
  opencl::Launch tasks_of(Pass::Kind kind) const;

  void run(const Pass& pass, Affine then = {});
  bool load_batch_kernel();
  std::string_view load_chain(Affine then, cl_ulong triplings);
  void square_chained(cl_uint count, Affine then, cl_ulong triplings);

  std::shared_ptr<opencl::Session> session_;
  Plan plan_;
  std::uint32_t exponent_;
  Base base_;
  opencl::Buffer spectrum_;
  opencl::Buffer roundoff_;
  opencl::Buffer flag_;
  opencl::Buffer roots_;
  opencl::Buffer pairs_;
  opencl::Buffer factors_;
  opencl::Buffer phases_;
  opencl::Buffer schedule_;
  cl_uint schedule_size_ = 0;
  opencl::Buffer work_queue_;
  opencl::Buffer carry_buffer_;
  opencl::Buffer second_spectrum_;
  bool can_run_batches_;
  KernelSources sources_;
  cl::Program program_;
  std::map<std::string_view, opencl::Kernel> kernels_;
};

}  // namespace residuum::mersenne
