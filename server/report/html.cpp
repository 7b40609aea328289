#include "server/report/html.hpp"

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

std::string framed(std::string_view project, std::string_view links, std::string_view title,
                   std::string_view body) {
  return fmt::format(fmt::runtime(asset_file("report/page.html")), fmt::arg("project", project),
                     fmt::arg("style", asset_file("report/page.css")), fmt::arg("links", links),
                     fmt::arg("title", title), fmt::arg("body", body));
}

}  // namespace residuum::server
