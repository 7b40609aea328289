// A page of the project's site, with the links to the others.
#pragma once

#include "server/boinc/project.hpp"
#include "server/report/html.hpp"

namespace residuum::server {

std::string page_of(const Project& project, std::string_view title_html, std::string_view body);

}  // namespace residuum::server
