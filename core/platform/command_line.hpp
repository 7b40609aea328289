// What the command lines of both programs share: --version, and how failures become exit codes.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "core/base/errors.hpp"
#include "core/base/out_of_memory.hpp"
#include "core/platform/process.hpp"

namespace residuum {

// `describe` adds the commands, whose callbacks do the work. Returns 0 unless one of them throws.
template <typename Describe>
int run_command_line(const char* program, int argc, char** argv, Describe describe) noexcept {
  const auto fail = [&](int status, const char* reason, const char* advice = "") {
    static_cast<void>(std::fprintf(stderr, "%s: %s%s\n", program, reason, advice));
    return status;
  };
  try {
    platform::survive_failed_writes();
    when_gmp_is_out_of_memory([](const char* message) {
      static_cast<void>(std::fprintf(stderr, "%s\n", message));
      std::_Exit(kExitMachineFailed);
    });
    CLI::App app("", program);
    app.set_version_flag("--version", fmt::format("{} {}", program, RESIDUUM_VERSION));
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // Or a path that starts with a slash is an option.
    describe(app);
    try {
      app.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app.exit(request);
    }
    // An earlier flush that failed leaves nothing for this one to fail on.
    const bool is_written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return is_written ? kExitDone : fail(kExitMachineFailed, "cannot write the output");
  } catch (const CLI::ParseError& error) {
    return fail(kExitBadInput, error.what(), " (see --help)");
  } catch (const InputError& error) {
    return fail(kExitBadInput, error.what());
  } catch (const Stopped& stop) {
    return fail(stop.exit_code(), stop.what());
  } catch (const std::bad_alloc&) {
    return fail(kExitMachineFailed, out_of_memory_message());
  } catch (const std::exception& error) {
    return fail(kExitMachineFailed, error.what());
  }
}

}  // namespace residuum
