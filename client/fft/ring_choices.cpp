#include "client/fft/ring_choices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/integer.hpp"

namespace residuum::mersenne {

// A named length need not be safe, so long as there is a safe one to move on to.
std::vector<std::size_t> lengths_for(const Transform& transform, const TransformRequest& request) {
  const std::uint32_t exponent = request.exponent;
  const std::vector<std::size_t> holding = transform.lengths_holding(exponent);
  std::vector<std::size_t> safe = holding;
  std::erase_if(safe, [&](std::size_t length) {
    return !transform.is_safe(length, exponent, request.max_roundoff);
  });
  if (safe.empty() && (request.transform || request.length)) {
    const std::uint32_t largest = transform.largest_exponent(
        transform.largest_exponents.rbegin()->first, request.max_roundoff);
    throw InputError(fmt::format(
        "{} {} cannot hold exponent {}, which is {}. Leave the option out",
        request.transform ? "--transform" : "any --length of", transform.name, exponent,
        exponent > largest ? "above its limit of " + with_commas(largest) : "too small"));
  }
  if (!request.length) return safe;
  if (std::ranges::count(holding, *request.length) > 0) return {*request.length};
  throw InputError(fmt::format("--length {} of {} cannot hold exponent {}; these can: {}",
                               *request.length, transform.name, exponent, fmt::join(safe, ", ")));
}

}  // namespace residuum::mersenne
