// BOINC's XML. Its own parsers read by lines, so what is written keeps one element to a line.
#pragma once

#include <filesystem>
#include <pugixml.hpp>
#include <string>

namespace residuum::server {

// Keeps comments. Throws InputError.
pugi::xml_document read_xml(const std::filesystem::path& path);
// Takes several roots, and keeps whatever parsed before an error.
pugi::xml_document parse_fragment(std::string_view text);

std::string to_xml(const pugi::xml_document& document);

pugi::xml_node child_or_new(pugi::xml_node parent, const char* name);
// Empty text makes a flag, such as <opencl/>.
void add_text(pugi::xml_node parent, const std::string& name, const std::string& text);
// The first `element` whose child `key` has this text.
pugi::xml_node find_by(pugi::xml_node parent, const char* element, const char* key,
                       std::string_view text);

}  // namespace residuum::server
