// What the work of all searches shares: it can be narrowed to one slice, which tests the whole.
#pragma once

#include "core/work/work.hpp"

namespace residuum {

// A Range has slice_count(), and an optional only_slice.
template <typename Range>
class SearchWork : public Work {
 public:
  void write(FieldWriter& out) const final {
    write_whole(out);
    out.put_if_any("slice", range_.only_slice);
  }
  std::string title() const final { return whole_title() + slice_after(", slice "); }
  std::string slug() const final { return whole_slug() + slice_after("-slice"); }
  std::uint32_t slice_count() const final { return range_.only_slice ? 0 : range_.slice_count(); }

 protected:
  // `whole` was taken from the other fields.
  SearchWork(const Range& whole, Fields& fields) : range_(whole) {
    if (const auto slice = fields.take_integer("slice", {0, whole.slice_count() - 1})) {
      range_.only_slice = static_cast<std::uint32_t>(*slice);
    }
  }

  virtual void write_whole(FieldWriter& out) const = 0;
  virtual std::string whole_title() const = 0;
  virtual std::string whole_slug() const = 0;

  Range range_;

 private:
  std::string slice_after(const std::string& words) const {
    return range_.only_slice ? words + std::to_string(*range_.only_slice) : "";
  }
};

}  // namespace residuum
