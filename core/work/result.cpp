#include "core/work/result.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/integer.hpp"
#include "core/work/json_file.hpp"

namespace residuum {
namespace {

Fields take_object(Fields& fields, std::string_view name) {
  auto value = fields.peek<Fields>(name);
  if (!value || value->empty()) refuse_field(name, "must be an object with fields");
  return std::move(*value);
}

std::optional<std::string> difference(const std::string& place, const Json& a, const Json& b);

std::optional<std::string> object_difference(const std::string& place, const Json& a,
                                             const Json& b) {
  for (const auto& item : a.items()) {
    const std::string inner = fmt::format("{}.{:.80}", place, item.key());
    if (!b.contains(item.key())) return inner + " is in the first only";
    if (auto found = difference(inner, item.value(), b.at(item.key()))) return found;
  }
  for (const auto& item : b.items()) {
    if (!a.contains(item.key())) {
      return fmt::format("{}.{:.80} is in the second only", place, item.key());
    }
  }
  return std::nullopt;
}

std::optional<std::string> array_difference(const std::string& place, const Json& a,
                                            const Json& b) {
  if (a.size() != b.size()) {
    return fmt::format("{} has {} entries against {}", place, a.size(), b.size());
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (auto found = difference(fmt::format("{}[{}]", place, i), a[i], b[i])) return found;
  }
  return std::nullopt;
}

std::optional<std::string> difference(const std::string& place, const Json& a, const Json& b) {
  if (a.is_object() && b.is_object()) return object_difference(place, a, b);
  if (a.is_array() && b.is_array()) return array_difference(place, a, b);
  if (a == b) return std::nullopt;
  return fmt::format("{} is {} against {}", place, excerpt(a), excerpt(b));
}

}  // namespace

void Result::write(FieldWriter& out) const {
  out.put("format", kFormat);
  out.put("work", work);
  out.put("outcome", *outcome);
  out.put("run", run);
}

std::vector<mpz_class> Result::factors() const {
  return run.peek<std::vector<mpz_class>>("factors").value_or(outcome->factors());
}

std::string Result::summary() const {
  const std::vector<mpz_class> all = factors();
  if (all.empty() || all == outcome->factors()) return outcome->summary();
  return fmt::format("{}\n  all factors found: {}", outcome->summary(),
                     fmt::join(decimals(all), ", "));
}

std::string Result::public_summary() const {
  constexpr std::size_t kDigitsShown = 8;
  std::string text = summary();
  for (const std::string_view label : {"res64 ", "SHA3 "}) {
    const std::size_t place = text.find(label);
    if (place == std::string::npos) continue;
    const std::size_t cut = place + label.size() + kDigitsShown;
    text.replace(cut, text.find_first_of(")\n", cut) - cut, "...");
  }
  return text;
}

std::string Result::fingerprint() const {
  return residuum::fingerprint(work.identity().line() + outcome->digest());
}

UncheckedResult UncheckedResult::parse(Fields object) {
  object.require_integer("format", {kFormat, kFormat});
  return {WorkUnit::parse(take_object(object, "work")), take_object(object, "outcome"),
          object.peek<Fields>("run").value_or(Fields())};
}

UncheckedResult UncheckedResult::read(const std::filesystem::path& path) {
  const Fields object = read_json_file(path);
  return with_source(path.string() + ": not a result", [&] { return parse(object); });
}

Result UncheckedResult::checked(const WorkUnit& issued) const {
  if (const auto found = difference("work", work.identity().json(), issued.identity().json())) {
    throw InputError("it is not of the work that was issued: " + *found);
  }
  return {work, issued.checked_outcome(outcome), run};
}

// Those of 1.0.0, and those that name no worker, have no fingerprint.
Result UncheckedResult::unaltered(const WorkUnit& issued) const {
  Result result = checked(issued);
  const bool has_one =
      run.has("fingerprint") || run.peek<std::string>("version").value_or("1.0.0") != "1.0.0";
  if (has_one && run.peek<std::string>("fingerprint") != result.fingerprint())
    throw InputError("it has been altered since the worker wrote it");
  return result;
}

std::optional<std::string> first_difference(const UncheckedResult& a, const UncheckedResult& b) {
  if (auto found = difference("work", a.work.identity().json(), b.work.identity().json()))
    return found;
  return difference("outcome", a.outcome.json(), b.outcome.json());
}

}  // namespace residuum
