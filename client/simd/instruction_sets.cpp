#include "client/simd/instruction_sets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/simd/targets.hpp"
#include "core/base/errors.hpp"

namespace residuum::simd {
namespace {

std::size_t chosen = 0;

// Asked once, since asking makes Highway forget the choice.
const std::vector<std::int64_t>& targets() {
  static const std::vector<std::int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

std::string name_of(std::int64_t target) {
  switch (target) {
    case HWY_AVX3:
      return "avx512";
    case HWY_AVX2:
      return "avx2";
    case HWY_SSSE3:
      return "sse";
    case HWY_NEON:
      return "neon";
    case HWY_SCALAR:
    case HWY_EMU128:
      return "scalar";
    default:
      return hwy::TargetName(target);
  }
}

}  // namespace

const std::vector<std::string>& instruction_sets() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> names(targets().size());
    std::ranges::transform(targets(), names.begin(), name_of);
    return names;
  }();
  return all;
}

const std::string& instruction_set() {
  return instruction_sets().at(chosen);
}

void use_instruction_set(const std::string& name) {
  const std::vector<std::string>& names = instruction_sets();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("--simd \"{}\" is not among this CPU's: {}", name, fmt::join(names, ", ")));
  }
  chosen = static_cast<std::size_t>(found - names.begin());
  hwy::GetChosenTarget().Update(targets()[chosen]);
}

}  // namespace residuum::simd
