#include "client/opencl/program_source.hpp"

namespace residuum::opencl {

void ProgramSource::add_files(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    text_ += fmt::format("#line 1 \"{}\"\n{}\n", name, kernel_file(name));
  }
}

void ProgramSource::instantiate(std::string_view name,
                                const std::map<std::string, std::string>& parameters) {
  for (const auto& [parameter, value] : parameters) define(parameter, value);
  add_files({name});
  for (const auto& parameter : parameters) text_ += fmt::format("#undef {}\n", parameter.first);
}

}  // namespace residuum::opencl
