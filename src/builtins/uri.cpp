#include "builtins/uri.h"

#include "base/unicode/unicode.h"
#include "builtins/builtin.h"
#include "objects/long_work.h"
#include "objects/string_builder.h"

namespace i6::internal {
namespace {

class AsciiSet {
 public:
  constexpr AsciiSet with(std::string_view characters) const {
    AsciiSet result = *this;
    for (const char character : characters) result.members_[static_cast<size_t>(character)] = true;
    return result;
  }
  bool contains(char32_t point) const { return point <= max_ascii && members_[point]; }

 private:
  bool members_[max_ascii + 1] = {};
};

constexpr std::string_view reserved_characters = ";/?:@&=+$,#";
constexpr AsciiSet no_characters;
constexpr AsciiSet reserved = no_characters.with(reserved_characters);
constexpr AsciiSet word_characters =
    no_characters.with("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
constexpr AsciiSet plain_in_component = word_characters.with("-.!~*'()");
constexpr AsciiSet plain_in_uri = plain_in_component.with(reserved_characters);
constexpr AsciiSet plain_in_escape = word_characters.with("@*+-./");

constexpr uint32_t byte_escape_length = 3;  // %XX
constexpr uint32_t unit_escape_length = 6;  // %uXXXX
constexpr uint32_t max_utf8_length = 4;

Thrown throw_malformed(Isolate& isolate) {
  return throw_error(isolate, Intrinsic::UriErrorPrototype, "URI malformed");
}

void append_hex(StringBuilder& result, uint32_t number, uint32_t digits) {
  while (digits-- > 0) result.append("0123456789ABCDEF"[(number >> (digits * 4)) % 16]);
}

// Negative unless that many hexadecimal digits are there.
int parse_hex(Text text, uint32_t start, uint32_t digits) {
  if (start + digits > text.length()) return -1;
  int number = 0;
  for (uint32_t index = start; index < start + digits; ++index) {
    const int digit = hex_digit_value(text[index]);
    if (digit < 0) return -1;
    number = (number * 16) + digit;
  }
  return number;
}

int parse_byte_escape(Text text, uint32_t index) {
  return index < text.length() && text[index] == '%' ? parse_hex(text, index + 1, 2) : -1;
}

void append_byte_escape(StringBuilder& result, uint8_t byte) {
  result.append('%');
  append_hex(result, byte, 2);
}

// Copies the characters that are plain. For any other, `rewrite(result, text, index)` appends its replacement
// and returns how many units that stands for, or zero if the text is malformed.
template <typename IsPlain, typename Rewrite>
Completion<Value> translate(Isolate& isolate, Value input, IsPlain is_plain, Rewrite rewrite) {
  String* string = TRY(to_flat_string(isolate, input));
  const Text text = string->text();
  StringBuilder result(isolate);
  for (uint32_t index = 0; index < text.length();) {
    const uint32_t start = index;
    index =
        TRY(find_in_chunks(isolate, index, text.length(), [&](size_t at) { return !is_plain(text[at]); }));
    if (index - start == text.length()) return string;
    if (index > start) result.append(text.slice(start, index));
    if (index == text.length()) break;
    const uint32_t consumed = rewrite(result, text, index);
    if (consumed == 0) return throw_malformed(isolate);
    index += consumed;
    TRY(isolate.check_stack());
  }
  return result.finish();
}

Completion<Value> encode(Isolate& isolate, Value input, const AsciiSet& plain) {
  return translate(
      isolate, input, [&](char16_t unit) { return plain.contains(unit); },
      [](StringBuilder& result, Text text, uint32_t index) -> uint32_t {
        const char32_t point = code_point_at(text, index);
        if (is_surrogate(point)) return 0;
        for (const char byte : text.slice(index, index + utf16_length(point)).to_utf8())
          append_byte_escape(result, static_cast<uint8_t>(byte));
        return utf16_length(point);
      });
}

bool is_not_percent(char16_t unit) { return unit != '%'; }

Completion<Value> decode(Isolate& isolate, Value input, const AsciiSet& preserved) {
  return translate(isolate, input, is_not_percent,
                   [&](StringBuilder& result, Text text, uint32_t index) -> uint32_t {
                     char bytes[max_utf8_length];
                     uint32_t count = 0;
                     for (; count < max_utf8_length; ++count) {
                       const int byte = parse_byte_escape(text, index + (count * byte_escape_length));
                       if (byte < 0) break;
                       bytes[count] = static_cast<char>(byte);
                     }
                     if (count == 0) return 0;
                     const Utf8Sequence sequence = decode_utf8_sequence({bytes, count});
                     if (!sequence.is_valid) return 0;
                     if (preserved.contains(sequence.point)) {
                       result.append(text.slice(index, index + byte_escape_length));
                     } else {
                       result.append_code_point(sequence.point);
                     }
                     return sequence.length * byte_escape_length;
                   });
}

}  // namespace

Completion<Value> encode_uri(Isolate& isolate, const Arguments& arguments) {
  return encode(isolate, arguments[0], plain_in_uri);
}

Completion<Value> encode_uri_component(Isolate& isolate, const Arguments& arguments) {
  return encode(isolate, arguments[0], plain_in_component);
}

Completion<Value> decode_uri(Isolate& isolate, const Arguments& arguments) {
  return decode(isolate, arguments[0], reserved);
}

Completion<Value> decode_uri_component(Isolate& isolate, const Arguments& arguments) {
  return decode(isolate, arguments[0], no_characters);
}

Completion<Value> global_escape(Isolate& isolate, const Arguments& arguments) {
  return translate(
      isolate, arguments[0], [](char16_t unit) { return plain_in_escape.contains(unit); },
      [](StringBuilder& result, Text text, uint32_t index) -> uint32_t {
        if (text[index] <= max_latin1) {
          append_byte_escape(result, static_cast<uint8_t>(text[index]));
        } else {
          result.append(Text("%u"));
          append_hex(result, text[index], 4);
        }
        return 1;
      });
}

Completion<Value> global_unescape(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], is_not_percent,
                   [](StringBuilder& result, Text text, uint32_t index) -> uint32_t {
                     const bool is_wide = index + 1 < text.length() && text[index + 1] == 'u';
                     const int unit = is_wide ? parse_hex(text, index + 2, 4) : parse_hex(text, index + 1, 2);
                     if (unit < 0) {
                       result.append('%');
                       return 1;
                     }
                     result.append(static_cast<char16_t>(unit));
                     return is_wide ? unit_escape_length : byte_escape_length;
                   });
}

}  // namespace i6::internal
