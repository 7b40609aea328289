// The frame of all our pages. They have no scripts, and load nothing from other sites.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

std::string escaped(std::string_view text);
std::string page_of(const Project& project, std::string_view title_html, std::string_view body);

}  // namespace residuum::server
