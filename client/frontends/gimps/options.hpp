// What `residuum gimps` is told.
#pragma once

#include "client/frontends/terminal/terminal.hpp"

namespace residuum {

struct GimpsOptions {
  std::filesystem::path folder = ".";
  TerminalOptions terminal;
  std::string user;
  std::string computer;
  std::optional<unsigned> proof_power;
  std::optional<unsigned> worker;
  bool waits_for_work = false;

  std::filesystem::path state_folder() const {
    return terminal.state_folder.value_or(folder / "residuum-state");
  }
};

}  // namespace residuum
