#include "core/collatz/work.hpp"

#include <fmt/format.h>

#include <cmath>

namespace residuum::collatz {
namespace {

constexpr unsigned kMaxTaskSize = 56;
constexpr unsigned kMaxStartBits = 96;

unsigned take_small(Fields& fields, const std::string& name, Bounds bounds, unsigned otherwise) {
  return static_cast<unsigned>(fields.take_integer(name, bounds).value_or(otherwise));
}

}  // namespace

RangeWork::RangeWork(Fields& fields) {
  Range& r = range_;
  r.task_id = fields.require_integer("task_id", {});
  r.task_size = take_small(fields, "task_size", {kMinSieveBits, kMaxTaskSize}, r.task_size);
  r.sieve_bits = take_small(fields, "sieve_bits", {kMinSieveBits, kMaxSieveBits}, r.sieve_bits);
  r.mod_sieve = take_small(fields, "mod_sieve", {1, 9}, r.mod_sieve);
  if (r.mod_sieve != 1 && r.mod_sieve != 3 && r.mod_sieve != 9) {
    refuse_field("mod_sieve", fmt::format("must be 1, 3 or 9, not {}", r.mod_sieve));
  }
  if (r.sieve_bits > r.task_size) {
    refuse_field("sieve_bits", fmt::format("is {}, but must not exceed \"task_size\", which is {}",
                                           r.sieve_bits, r.task_size));
  }
  if (r.first() >> kMaxStartBits != 0) {
    refuse_field("task_id", fmt::format("must be below 2^{}, so that the range ends by 2^{}",
                                        kMaxStartBits - r.task_size, kMaxStartBits));
  }
  if (const auto slice = fields.take_integer("slice", {0, r.slice_count() - 1})) {
    r.only_slice = static_cast<std::uint32_t>(*slice);
  }
}

Json RangeWork::fields() const {
  Json object = {{"task_id", std::to_string(range_.task_id)},
                 {"task_size", range_.task_size},
                 {"sieve_bits", range_.sieve_bits},
                 {"mod_sieve", range_.mod_sieve}};
  if (range_.only_slice) object["slice"] = *range_.only_slice;
  return object;
}

std::string RangeWork::title() const {
  const std::string task =
      fmt::format("Collatz task {} of 2^{} numbers", range_.task_id, range_.task_size);
  return range_.only_slice ? fmt::format("{}, slice {}", task, *range_.only_slice) : task;
}

Extent RangeWork::extent() const {
  const unsigned bits = range_.task_size - (range_.only_slice ? range_.slice_bits() : 0);
  return {std::exp2(bits), "numbers"};
}

std::string RangeWork::summarise(const Json& outcome) const {
  const auto number = [&](const char* name) { return outcome.at(name).get<std::string>(); };
  const Json& unsettled = outcome.at("unsettled");
  std::string text = fmt::format(
      "{}: {}\n  followed  {} starts\n  checksum  {}", title(),
      unsettled.empty() ? "every start is settled" : "POSSIBLE COUNTEREXAMPLES " + unsettled.dump(),
      with_commas(number("tested")), number("checksum"));
  if (!outcome.at("peak").is_null()) {
    const mpz_class start = to_mpz(range_.first()) + mpz_class(number("peak_offset"), 10);
    text += fmt::format("\n  peak      {}\n  from      {} (offset {})", number("peak"),
                        start.get_str(), number("peak_offset"));
  }
  return text;
}

Kind range_kind() {
  return {"collatz",
          "Verify the Collatz conjecture for a range of starts",
          {{"task_id", "The range starts at task_id * 2^task_size", true},
           {"task_size", "The range holds 2^task_size numbers (default 40)"},
           {"sieve_bits", "Skip starts by this many low bits, 8 to 34 (default 32)"},
           {"mod_sieve", "Skip starts by their remainder mod 3 or 9; 1 skips none (default 9)"},
           {"slice", "Do this slice of the range only"}},
          [](Fields& fields) -> std::shared_ptr<const Work> {
            return std::make_shared<RangeWork>(fields);
          }};
}

}  // namespace residuum::collatz
