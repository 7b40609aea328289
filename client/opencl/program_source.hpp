// The text and the options of a program, put together from the embedded kernel files.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

namespace residuum::opencl {

// The text of a file under kernels/. The build generates this function.
std::string_view kernel_file(std::string_view name);

class ProgramSource {
 public:
  ProgramSource() { add_files({"common.cl"}); }

  template <typename Value>
  void define(std::string_view name, const Value& value) {
    text_ += fmt::format("#define {} {}\n", name, value);
  }
  void add_text(std::string_view text) { text_ += text; }
  void add_files(std::initializer_list<std::string_view> names);
  // One instance of a template file, whose parameters are defined for that instance alone.
  void instantiate(std::string_view name, const std::map<std::string, std::string>& parameters);
  void add_option(std::string_view option) { options_ += fmt::format(" {}", option); }

  const std::string& text() const { return text_; }
  const std::string& options() const { return options_; }

 private:
  std::string text_;
  std::string options_ = "-cl-std=CL1.2";
};

struct NamedProgram {
  std::string purpose;
  ProgramSource source;
};

}  // namespace residuum::opencl
