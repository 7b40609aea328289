// The terms on which BOINC hands out a work unit, from its cost.
#pragma once

#include <string>
#include <vector>

#include "core/work/work_unit.hpp"

namespace residuum::server {

struct Terms {
  std::string app;
  double operations = 0;
  double max_operations = 0;
  double memory_bytes = 0;
  double disk_bytes = 0;
  std::int64_t deadline_seconds = 0;
  double credit = 0;
};

Terms terms_for(const WorkUnit& unit);

// Every job's name has this shape, whatever its purpose. It has no underscore, which is where BOINC
// joins a job's name to a replica's number.
std::string job_name(const WorkUnit& unit, std::uint64_t tag);

struct App {
  std::string name;
  std::string title;
  std::string needs;
  bool runs_on_cpus = false;
  std::vector<std::string> kinds;
  std::string search;  // Its part of the site.
};

// Throws InputError. Only the server can supply a job's input.
void refuse_if_it_needs_input(const WorkUnit& unit);

std::vector<App> apps();
const std::string& search_of(std::string_view kind);

}  // namespace residuum::server
