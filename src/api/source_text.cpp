// Source files as people save them. Anything but UTF-8 is refused, since guessing would garble strings.
#include <fmt/core.h>

#include <algorithm>

#include "api/engine.h"
#include "objects/text_codecs.h"
#include "runtime/errors/errors.h"

namespace i6::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

// The wide encoding that the first bytes show, by a byte order mark or by the zeros around ASCII; or null.
const char* detect_wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes.size() < 4) return nullptr;
  const auto is_zero = [&](size_t index) { return bytes[index] == '\0'; };
  if (!is_zero(0) && is_zero(1) && is_zero(3)) return is_zero(2) ? "UTF-32LE" : "UTF-16LE";
  if (is_zero(0) && is_zero(2) && !is_zero(3)) return is_zero(1) ? "UTF-32BE" : "UTF-16BE";
  return nullptr;
}

// The bytes must have one.
size_t find_bad_byte(std::string_view bytes) {
  for (size_t offset = 0;;) {
    const internal::Utf8Sequence sequence = internal::decode_utf8_sequence(bytes.substr(offset));
    if (!sequence.is_valid) return offset;
    offset += sequence.length;
  }
}

internal::Thrown throw_bad_byte(internal::Isolate& isolate, std::string_view bytes, std::string_view name) {
  const size_t offset = find_bad_byte(bytes);
  const std::string_view before = bytes.substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  const size_t column = internal::measure_utf8(before.substr(before.rfind('\n') + 1)).length + 1;
  const std::string byte = fmt::format("0x{:02X}", static_cast<uint8_t>(bytes[offset]));
  return throw_syntax_error(
      isolate,
      "{}:{}:{}: the byte {} is not valid UTF-8. The file may be in a legacy encoding such as "
      "Windows-1252 or Shift JIS: save it as UTF-8",
      name, line, column, byte);
}

}  // namespace

Completion<internal::String*> decode_source(internal::Isolate& isolate, std::string_view bytes,
                                            std::string_view name) {
  if (const char* encoding = detect_wide_encoding(bytes); encoding != nullptr) {
    return throw_syntax_error(isolate, "{}:1:1: the file is encoded as {}: save it as UTF-8", name, encoding);
  }
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  internal::String* source = TRY(string_from_valid_utf8(isolate, bytes));
  if (source == nullptr) return throw_bad_byte(isolate, bytes, name);
  return source;
}

Completion<internal::String*> decode_source(internal::Isolate& isolate, internal::String* bytes,
                                            std::string_view name) {
  const std::string_view view(reinterpret_cast<const char*>(bytes->units<uint8_t>()), bytes->length());
  // A shorter string is one of the static ones.
  if (view.size() > 1 && detect_wide_encoding(view) == nullptr && internal::is_ascii(view)) return bytes;
  const Completion<internal::String*> decoded = decode_source(isolate, view, name);
  keep_alive(bytes);
  return decoded;
}

}  // namespace i6::detail
