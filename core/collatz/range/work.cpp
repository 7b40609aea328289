#include "core/collatz/range/work.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/collatz/range/outcome.hpp"
#include "core/collatz/range/sieve.hpp"

namespace residuum::collatz {
namespace {

unsigned take_small(Fields& fields, const std::string& name, Bounds bounds, unsigned otherwise) {
  return static_cast<unsigned>(fields.take_integer(name, bounds).value_or(otherwise));
}

Range take_range(Fields& fields) {
  Range r;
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
  return r;
}

}  // namespace

RangeWork::RangeWork(Fields& fields) : SearchWork(take_range(fields), fields) {}

void RangeWork::write_whole(FieldWriter& out) const {
  out.put("task_id", decimal(range_.task_id));
  out.put("task_size", range_.task_size);
  out.put("sieve_bits", range_.sieve_bits);
  out.put("mod_sieve", range_.mod_sieve);
}

std::string RangeWork::whole_title() const {
  return fmt::format("Collatz task {} of 2^{} numbers", range_.task_id, range_.task_size);
}

Extent RangeWork::extent() const {
  const unsigned bits = range_.task_size - (range_.only_slice ? range_.slice_bits() : 0);
  return {std::exp2(bits), "numbers"};
}

std::string RangeWork::whole_slug() const {
  return fmt::format("{}-size{}", range_.task_id, range_.task_size);
}

// docs/performance.md compares this with measured runs.
Cost RangeWork::cost() const {
  const auto classes = static_cast<double>(live_class_count(range_.sieve_bits));
  const double starts =
      extent().amount * classes / std::exp2(range_.sieve_bits) * range_.kept_per_nine() / 9;
  return {.gpu_seconds = starts * 6.6e-12,
          .cpu_seconds = starts * 6e-9 + classes * 5e-9,
          .plain_seconds = starts * 1.6e-7 + classes * 5e-9,
          .memory_bytes = 5e8 + 5 * classes,
          .disk_bytes = 1e8};
}

OutcomePtr RangeWork::read_outcome(Fields fields) const {
  Tally tally(range_);
  tally.read(fields);
  return outcome_of(*this, std::move(tally));
}

}  // namespace residuum::collatz
