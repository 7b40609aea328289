# The script behind embed_files().
set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${FOLDER}/${name}" text)
  string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated.
#include <map>
#include <string_view>

namespace ${NAMESPACE} {

std::string_view ${FUNCTION}(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files = {
${entries}  };
  return files.at(name);
}

}  // namespace ${NAMESPACE}
")
