#include "core/json.hpp"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "core/errors.hpp"
#include "core/os/files.hpp"
#include "core/os/text.hpp"

namespace residuum {
namespace {

constexpr std::size_t kMaxFieldsPerObject = 256;

// The parser would let the last of two equal keys win, and recurse as deep as the text asks.
class ShapeGuard {
 public:
  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMaxJsonDepth) {
      throw InputError(fmt::format("nested more than {} levels deep", kMaxJsonDepth));
    }
    if (event == Json::parse_event_t::object_start) keys_.emplace_back();
    if (event == Json::parse_event_t::object_end) keys_.pop_back();
    if (event == Json::parse_event_t::key) note_key(parsed);
    return true;
  }

 private:
  void note_key(const Json& key) {
    if (!keys_.back().insert(key.get<std::string>()).second) {
      throw InputError(fmt::format("field {} appears twice", excerpt(key)));
    }
    if (keys_.back().size() > kMaxFieldsPerObject) {
      throw InputError(fmt::format("an object has more than {} fields", kMaxFieldsPerObject));
    }
  }

  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(ByteView text) {
  if (text.size() > kMaxJsonBytes) {
    throw InputError(fmt::format("larger than the limit of {} bytes", kMaxJsonBytes));
  }
  try {
    return Json::parse(os::to_utf8(text), ShapeGuard());
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view without_code = message.substr(message.find("] ") + 2);
    throw InputError(fmt::format("not valid JSON: {:.200}", without_code));
  }
}

Json read_json_file(const std::filesystem::path& path) {
  try {
    return with_source(path.string(),
                       [&] { return parse_json(os::read_file(path, kMaxJsonBytes + 1)); });
  } catch (const MachineError& error) {
    throw InputError(error.what());
  }
}

std::string to_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string excerpt(const Json& value) {
  constexpr std::size_t kLongest = 80;
  const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

}  // namespace residuum
