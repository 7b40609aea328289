#include "client/frontends/gimps/journal.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "client/runtime/retries.hpp"
#include "core/base/checksum.hpp"
#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "core/platform/files.hpp"

namespace residuum::gimps {
namespace {

Json to_json(const Change& change) {
  Json object = {{"deletions", Json::array()}, {"removed_lines", change.removed_lines}};
  for (const auto& [path, fingerprint] : change.deletions)
    object["deletions"].push_back(Json::array({path.string(), fingerprint}));
  if (const auto& append = change.append)
    object["append"] = Json::array({append->file, append->old_size, append->lines});
  if (const auto& removal = change.removal) {
    const auto& [offset, before, after, cut_bytes] = removal->edit;
    object["removal"] = Json::array(
        {offset, Json::binary(before), Json::binary(after), cut_bytes, removal->copies_left});
  }
  if (change.mark) object["mark"] = change.mark->string();
  return object;
}

Change change_in(const Json& object) {
  Change change{.removed_lines = object.at("removed_lines")};
  for (const Json& parts : object.at("deletions"))
    change.deletions.push_back({parts.at(0).get<std::string>(), parts.at(1)});
  if (object.contains("append")) {
    const Json& parts = object.at("append");
    change.append = Change::Append{parts.at(0), parts.at(1), parts.at(2)};
  }
  if (object.contains("removal")) {
    const Json& parts = object.at("removal");
    change.removal = Change::Removal{
        {parts.at(0), parts.at(1).get_binary(), parts.at(2).get_binary(), parts.at(3)},
        parts.at(4)};
  }
  if (object.contains("mark")) change.mark = object.at("mark").get<std::string>();
  return change;
}

}  // namespace

void Journal::write(const Change& change) const {
  const Bytes stored = with_checksum(to_cbor(to_json(change)));
  with_retries([&] { platform::write_durably(path_, stored); });
}

std::optional<Change> Journal::read() const {
  const auto stored = platform::read_any_file(path_);
  if (!stored) return std::nullopt;
  try {
    return change_in(from_cbor(without_checksum(*stored).value_or(Bytes{})));
  } catch (const std::exception&) {
    throw MachineError(
        fmt::format("{} is damaged, or of another release. See that the last result and its line "
                    "of work are not both there, and delete it",
                    path_.string()));
  }
}

void Journal::clear(const std::function<void()>& then) const {
  platform::remove_file(path_);
  then();
  platform::remove_durably(path_);
}

}  // namespace residuum::gimps
