#include "server/site/page.hpp"

#include <fmt/format.h>

#include "server/common/embedded.hpp"

namespace residuum::server {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return html;
}

std::string page_of(const Project& project, std::string_view title_html, std::string_view body) {
  return fmt::format(fmt::runtime(asset_file("site/page.html")),
                     fmt::arg("project", escaped(project.option("long_name"))),
                     fmt::arg("style", asset_file("site/page.css")), fmt::arg("title", title_html),
                     fmt::arg("body", body));
}

}  // namespace residuum::server
