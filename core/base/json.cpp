#include "core/base/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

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

// Control codes, odd spaces, and marks that turn the direction of text. JSON escapes those below.
bool is_invisible(std::string_view character) {
  constexpr std::array<std::array<std::string_view, 2>, 7> kRanges = {
      {{"\x7F", "\xC2\xA0"},
       {"\xC2\xAD", "\xC2\xAD"},
       {"\xD8\x9C", "\xD8\x9C"},
       {"\xE2\x80\x80", "\xE2\x80\x8F"},
       {"\xE2\x80\xA8", "\xE2\x80\xAF"},
       {"\xE2\x81\x9F", "\xE2\x81\xAF"},
       {kUtf8Mark, kUtf8Mark}}};
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return range[0] <= character && character <= range[1]; });
}

}  // namespace

Json parse_json(ByteView text) {
  if (text.size() > kMaxJsonBytes) {
    throw InputError(fmt::format("larger than the limit of {} bytes", kMaxJsonBytes));
  }
  try {
    return Json::parse(to_utf8(text), ShapeGuard());
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const std::string_view without_code = message.substr(message.find("] ") + 2);
    throw InputError(fmt::format("not valid JSON: {:.200}", without_code));
  }
}

Json parse_own_json(std::string_view text) {
  return Json::parse(text);
}

std::string to_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string to_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Bytes to_cbor(const Json& value) {
  return Json::to_cbor(value);
}

Json from_cbor(ByteView bytes) try {
  return Json::from_cbor(
      std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
} catch (const Json::exception& error) {
  throw InputError(error.what());
}

std::string excerpt_of_value(const Json& value) {
  constexpr std::size_t kLongest = 80;
  const std::string text = to_line(value);
  std::string shown;
  std::size_t next = 0;
  for (std::size_t count = 0; count < kLongest && next < text.size(); ++count) {
    const int lead_bits = std::countl_one(static_cast<unsigned char>(text[next]));
    const std::string character =
        text.substr(next, static_cast<std::size_t>(std::max(lead_bits, 1)));
    const std::string escape = Json(character).dump(-1, ' ', true);
    shown += is_invisible(character) ? escape.substr(1, escape.size() - 2) : character;
    next += character.size();
  }
  return next < text.size() ? shown + "..." : shown;
}

std::string excerpt(std::string_view text) {
  return excerpt_of_value(text);
}

}  // namespace residuum
