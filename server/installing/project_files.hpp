// Our files in the project, and our entries in its own XML files. An entry that is there already
// stays as the admin has it.
#pragma once

#include <array>

#include "server/installing/bundle.hpp"
#include "server/installing/changes.hpp"

namespace residuum::server {

inline constexpr std::array kScripts = {"bin/residuum_check", "bin/residuum_compare",
                                        "bin/residuum_assimilate"};
// None is named after an app, since BOINC's remote submission fails on such a template.
inline constexpr std::array kTemplates = {"residuum_in",        "residuum_out",
                                          "residuum_start_in",  "residuum_proof_out",
                                          "residuum_remote_in", "residuum_remote_out"};

void add_apps_and_platforms(Project& project, const Bundle& bundle, Changes& changes);
void add_plan_classes(const Project& project, const Bundle& bundle, bool is_beta, Changes& changes);
void add_daemons(const Project& project, Changes& changes);

// The <daemon> and <task> entries, which their <output> identifies.
pugi::xml_document our_daemons();

}  // namespace residuum::server
