// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "client/frontends/terminal/terminal.hpp"

namespace residuum {

inline const CLI::Validator& seconds_check() {
  static const CLI::Validator check(
      [](const std::string& text) {
        double seconds = -1;
        const bool valid =
            CLI::detail::lexical_cast(text, seconds) && seconds >= 0 && seconds < 1e9;
        return valid ? "" : "must be a number of seconds, not " + text;
      },
      "");
  return check;
}

inline void add_device_option(CLI::App& command, ComputeOptions& options) {
  command
      .add_option("--device", options.device,
                  "A number from `devices`, gpu, cpu (both OpenCL), host or plain; default: a GPU, "
                  "else host")
      ->type_name("DEVICE");
  command
      .add_option("--threads", options.threads, "With --device host; default: one for each core")
      ->check(CLI::Range(1U, kMaxThreads).description(""))
      ->type_name("N");
  command
      .add_option("--simd", options.instruction_set,
                  "With --device host: avx512, avx2, sse, neon or scalar; default: the best")
      ->type_name("SET");
  command.add_flag("--gentle", options.throttle.is_gentle,
                   "Keep kernels under 10 ms, for a smooth desktop");
  command
      .add_option("--duty-cycle", options.throttle.duty_percent,
                  "Use the device for at most this share of the time, 10 to 100")
      ->check(CLI::Range(Throttle::kMinDutyPercent, 100U).description(""))
      ->type_name("PERCENT");
}

inline void add_transform_option(CLI::App& command, ComputeOptions& options) {
  command
      .add_option("--transform", options.transform,
                  "Mersenne work: such as fp64, fp32+2p28, m31+m61 or gmp; default: the fastest")
      ->type_name("NAME");
  command.add_flag("--no-fp64", options.avoids_fp64,
                   "Mersenne work: plan as for a GPU with weak or no FP64");
  command.add_flag("--portable", options.is_portable,
                   "Mersenne work: on NVIDIA too, use the kernels that other GPUs get");
}

inline void add_plan_options(CLI::App& command, ComputeOptions& options) {
  add_transform_option(command, options);
  command
      .add_option("--length", options.length,
                  "Mersenne work: the transform's length; default: the fastest that is safe")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("WORDS");
}

inline void add_compute_options(CLI::App& command, ComputeOptions& options) {
  add_device_option(command, options);
  add_plan_options(command, options);
}

inline void add_fast_option(CLI::App& command, ComputeOptions& options) {
  command.add_flag("--fast", options.runs_ll_once,
                   "Lucas-Lehmer: twice as fast, but misses half of all errors");
}

inline void add_size_option(CLI::App& command, const char* flag,
                            std::optional<std::uint64_t>& bytes, const char* help) {
  command.add_option(flag, bytes, help)
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("SIZE");
}

inline void add_limit_options(CLI::App& command, ComputeOptions& options) {
  add_size_option(command, "--memory", options.memory_bytes,
                  "P-1: the most for stage 2, such as 8G; default: half of a GPU's, else 512M");
  add_size_option(command, "--disk", options.disk_bytes,
                  "Proofs: the most for residues, such as 20G; default: what is free");
}

inline void add_checkpoint_options(CLI::App& command, TerminalOptions& options) {
  command
      .add_option("--state", options.state_folder,
                  "Keep checkpoints here; default: ~/.local/state/residuum")
      ->type_name("DIR");
  command
      .add_option("--checkpoint-seconds", options.checkpoint_seconds,
                  "Time between checkpoints; default: 120, or more if they are large")
      ->check(seconds_check())
      ->type_name("S");
}

}  // namespace residuum
