#include "server/site/page.hpp"

#include <fmt/format.h>

#include "server/common/embedded.hpp"

namespace residuum::server {

std::string page_of(const Project& project, std::string_view title_html, std::string_view body) {
  const std::string name = escaped(project.option("long_name"));
  return framed(name,
                fmt::format(fmt::runtime(asset_file("site/links.html")), fmt::arg("project", name)),
                title_html, body);
}

}  // namespace residuum::server
