#include "core/base/text.hpp"

#include <utf8cpp/utf8.h>

#include "core/base/errors.hpp"

namespace residuum {
namespace {

// Of the two bytes of a UTF-16 unit.
std::size_t place_of_high_byte(Encoding encoding) {
  return encoding == Encoding::kUtf16LittleEndian ? 1 : 0;
}

[[noreturn]] void refuse_text() {
  throw InputError("not valid UTF-16");
}

}  // namespace

Encoding encoding_of(ByteView start_of_file) {
  const std::string mark =
      text_of(start_of_file.first(std::min<std::size_t>(start_of_file.size(), 2)));
  if (mark == "\xFF\xFE") return Encoding::kUtf16LittleEndian;
  return mark == "\xFE\xFF" ? Encoding::kUtf16BigEndian : Encoding::kBytes;
}

std::string decode(ByteView bytes, Encoding encoding) try {
  if (encoding == Encoding::kBytes) return text_of(bytes);
  if (bytes.size() % 2 != 0) refuse_text();
  const std::size_t high = place_of_high_byte(encoding);
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2)
    units += static_cast<char16_t>(bytes[i + high] << 8 | bytes[i + 1 - high]);
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  refuse_text();
}

Bytes encode(std::string_view text, Encoding encoding) try {
  if (encoding == Encoding::kBytes) return {text.begin(), text.end()};
  const std::size_t high = place_of_high_byte(encoding);
  Bytes bytes;
  for (const char16_t unit : utf8::utf8to16(text)) {
    bytes.push_back(static_cast<std::uint8_t>(unit >> 8 * (1 - high)));
    bytes.push_back(static_cast<std::uint8_t>(unit >> 8 * high));
  }
  return bytes;
} catch (const utf8::exception&) {
  refuse_text();
}

std::string to_utf8(ByteView file) {
  std::string text = decode(file, encoding_of(file));
  if (text.starts_with(kUtf8Mark)) text.erase(0, kUtf8Mark.size());
  return text;
}

}  // namespace residuum
