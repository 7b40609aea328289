#include "core/os/text.hpp"

#include <iconv.h>

#include "core/errors.hpp"

namespace residuum::os {

std::string to_utf8(ByteView text) {
  std::string source = text_of(text);
  if (source.starts_with("\xEF\xBB\xBF")) return source.substr(3);
  if (!source.starts_with("\xFF\xFE") && !source.starts_with("\xFE\xFF")) return source;

  std::string converted(2 * source.size(), '\0');
  char* from = source.data();
  char* to = converted.data();
  std::size_t unread = source.size();
  std::size_t room = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw MachineError("iconv lacks UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) throw InputError("not valid UTF-16");
  converted.resize(converted.size() - room);
  return converted;
}

}  // namespace residuum::os
