#include "inspect/json_writer.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <utility>

namespace i6::internal {

void JsonWriter::literal(std::string_view json) {
  if (std::exchange(needs_comma_, true)) text_ += ',';
  text_ += json;
}

void JsonWriter::value(std::string_view text) {
  literal("\"");
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') {
      text_ += {'\\', byte};
    } else if (byte == '\n') {
      text_ += "\\n";
    } else if (static_cast<uint8_t>(byte) < ' ' || byte == '<') {
      text_ += fmt::format("\\u{:04x}", static_cast<int>(byte));
    } else {
      text_ += byte;
    }
  }
  text_ += '"';
}

void JsonWriter::value(double number) {
  constexpr double precision = 1000;
  literal(fmt::format("{}", std::round(number * precision) / precision));
}

void JsonWriter::write_integer(int64_t integer) {
  char digits[24];
  literal({digits, std::to_chars(std::begin(digits), std::end(digits), integer).ptr});
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

}  // namespace i6::internal
