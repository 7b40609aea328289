#include "server/batch/checked_results.hpp"

#include "core/base/checksum.hpp"
#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/common/log.hpp"

namespace residuum::server {
namespace {

Fields fields_of(Unit unit, const Extras& extras) {
  std::vector<mpz_class> positions;
  std::vector<mpz_class> heights;
  for (const auto& [position, height] : extras.heights) {
    positions.push_back(position);
    heights.push_back(height);
  }
  return Fields::of([&](FieldWriter& out) {
    out.put("unit", unit);
    out.put_if_any("find", extras.find);
    out.put("positions", positions);
    out.put("heights", heights);
    out.put("leaves_unsettled", extras.leaves_unsettled);
    out.put_if_any("follow_up", extras.follow_up);
  });
}

Extras extras_in(Fields& fields) {
  Extras extras{fields.take<std::string>("find")};
  const auto positions = fields.require<std::vector<mpz_class>>("positions");
  const auto heights = fields.require<std::vector<mpz_class>>("heights");
  if (heights.size() != positions.size())
    refuse_field("heights", "must have one for each position");
  for (std::size_t i = 0; i < positions.size(); ++i) extras.heights[positions[i]] = heights[i];
  extras.leaves_unsettled = fields.require<bool>("leaves_unsettled");
  if (const auto work = fields.take<Fields>("follow_up")) extras.follow_up = WorkUnit::parse(*work);
  return extras;
}

}  // namespace

// Another release may check more, so it starts anew.
CheckedResults::CheckedResults(const Batch& batch)
    : path_(batch.folder / "checked.cbor"), key_(batch.plan.fingerprint() + RESIDUUM_VERSION) {
  const auto content = without_checksum(platform::read_any_file(path_).value_or(Bytes{}));
  if (!content) return;
  const Fields fields = Fields::parse_cbor(*content);
  if (fields.peek<std::string>("key") == key_) read(fields);
}

const CheckedResult* CheckedResults::find(Unit unit, std::uint64_t stamp) const {
  const auto found = results_.find(unit);
  return found != results_.end() && found->second.stamp == stamp ? &found->second : nullptr;
}

const CheckedResult& CheckedResults::add(Unit unit, std::uint64_t stamp, const Outcome& outcome,
                                         Extras extras) {
  constexpr double kSecondsBetweenSaves = 120;
  CheckedResult& result = results_[unit] = {stamp, outcome.exhibit().value_or(Exhibit{}).rank};
  names_of_totals_.clear();
  for (const auto& [name, count] : outcome.totals()) {
    names_of_totals_.emplace_back(name);
    result.totals.push_back(count);
  }
  if (!extras.empty()) result.extras = std::make_shared<Extras>(std::move(extras));
  if (!since_unsaved_change_) since_unsaved_change_.emplace();
  if (since_unsaved_change_->seconds() > kSecondsBetweenSaves) save();
  return result;
}

// The numbers of all results are in one list, since an object for each would take gigabytes.
void CheckedResults::save() try {
  if (!std::exchange(since_unsaved_change_, std::nullopt)) return;
  std::vector<std::uint64_t> numbers;
  std::vector<Fields> extras;
  for (const auto& [unit, result] : results_) {
    numbers.insert(numbers.end(), {unit, result.stamp, result.rank});
    numbers.insert(numbers.end(), result.totals.begin(), result.totals.end());
    if (result.extras) extras.push_back(fields_of(unit, *result.extras));
  }
  const Fields fields = Fields::of([&](FieldWriter& out) {
    out.put("key", key_);
    out.put("names_of_totals", names_of_totals_);
    out.put("numbers", numbers);
    out.put("extras", extras);
  });
  platform::write_durably(path_, with_checksum(fields.cbor()));
} catch (const MachineError& error) {
  note("These results will have to be read again: {}", error.what());
}

void CheckedResults::read(Fields fields) {
  names_of_totals_ = fields.require<std::vector<std::string>>("names_of_totals");
  const auto numbers = fields.require<std::vector<std::uint64_t>>("numbers");
  const std::size_t width = 3 + names_of_totals_.size();
  for (std::span rest(numbers); rest.size() >= width; rest = rest.subspan(width)) {
    const std::span totals = rest.first(width).subspan(3);
    results_.emplace_hint(results_.end(), rest[0],
                          CheckedResult{rest[1], rest[2], {totals.begin(), totals.end()}});
  }
  for (Fields& each : fields.require<std::vector<Fields>>("extras")) {
    const auto result = results_.find(each.require<Unit>("unit"));
    if (result == results_.end()) refuse_field("unit", "has no result");
    result->second.extras = std::make_shared<Extras>(extras_in(each));
  }
}

}  // namespace residuum::server
