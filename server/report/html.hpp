// The frame of all our pages. They have no scripts, and load nothing from other sites.
#pragma once

#include <string>
#include <string_view>

namespace residuum::server {

std::string escaped(std::string_view text);
// Each part is HTML.
std::string framed(std::string_view project, std::string_view links, std::string_view title,
                   std::string_view body);

}  // namespace residuum::server
