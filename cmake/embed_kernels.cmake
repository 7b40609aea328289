# Writes OUTPUT, a C++ file that holds the text of each of FILES (relative to KERNEL_DIR).
set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${KERNEL_DIR}/${name}" text)
  string(APPEND entries "      {\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from kernels/.
#include <map>
#include <string_view>

namespace residuum::opencl {

std::string_view kernel_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files = {
${entries}  };
  return files.at(name);
}

}  // namespace residuum::opencl
")
