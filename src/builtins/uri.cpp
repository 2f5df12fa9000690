#include "builtins/uri.h"

#include <array>
#include <bit>

#include "base/unicode/unicode.h"
#include "base/unicode/utf8_encoding.h"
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

// Each of the six functions is a class that turns one character or escape at a time into `Output` units:
//   is_plain(unit)                  Whether the unit stands for itself.
//   rewrite(text, index, output)    For any other, writes its replacement and advances `output`. Returns how
//                                   many units that replaces, or zero if the text is malformed.

constexpr uint32_t max_replacement_length = max_utf8_length * byte_escape_length;

I6_INLINE void write_hex(uint8_t*& output, uint32_t number, uint32_t digits) {
  while (digits-- > 0) *output++ = "0123456789ABCDEF"[(number >> (digits * 4)) % 16];
}

I6_INLINE void write_byte_escape(uint8_t*& output, uint32_t byte) {
  *output++ = '%';
  write_hex(output, byte, 2);
}

constexpr auto hex_values = [] {
  std::array<int8_t, max_latin1 + 1> table{};
  for (char32_t unit = 0; unit < table.size(); ++unit)
    table[unit] = static_cast<int8_t>(hex_digit_value(unit));
  return table;
}();

// Negative unless that many hexadecimal digits are there.
I6_INLINE int parse_hex(Text text, uint32_t start, uint32_t digits) {
  if (start + digits > text.length()) return -1;
  int number = 0;
  for (uint32_t index = start; index < start + digits; ++index) {
    const int digit = text[index] <= max_latin1 ? hex_values[text[index]] : -1;
    if (digit < 0) return -1;
    number = (number * 16) + digit;
  }
  return number;
}

I6_INLINE int parse_byte_escape(Text text, uint32_t index) {
  return index < text.length() && text[index] == '%' ? parse_hex(text, index + 1, 2) : -1;
}

// Encode
struct Encoder {
  using Output = uint8_t;
  const AsciiSet& plain;

  bool is_plain(char16_t unit) const { return plain.contains(unit); }
  I6_INLINE static uint32_t rewrite(Text text, uint32_t index, Output*& output) {
    const char32_t point = code_point_at(text, index);
    if (is_surrogate(point)) return 0;
    encode_utf8_sequence(point, [&](uint8_t byte) { write_byte_escape(output, byte); });
    return utf16_length(point);
  }
};

// Decode
struct Decoder {
  using Output = char16_t;
  const AsciiSet& preserved;

  static bool is_plain(char16_t unit) { return unit != '%'; }
  I6_INLINE uint32_t rewrite(Text text, uint32_t index, Output*& output) const {
    const int lead = parse_byte_escape(text, index);
    if (lead < 0) return 0;
    if (preserved.contains(lead)) {
      *output++ = '%';  // Its two digits are plain.
      return 1;
    }
    if (lead <= int{max_ascii}) {
      *output++ = static_cast<char16_t>(lead);
      return byte_escape_length;
    }
    char bytes[max_utf8_length] = {static_cast<char>(lead)};
    const uint32_t count = std::min<uint32_t>(std::countl_one(static_cast<uint8_t>(lead)), max_utf8_length);
    // What is no escape becomes 0xff, which is valid nowhere.
    for (uint32_t next = 1; next < count; ++next)
      bytes[next] = static_cast<char>(parse_byte_escape(text, index + (next * byte_escape_length)));
    const Utf8Sequence sequence = decode_utf8_sequence({bytes, count});
    if (!sequence.is_valid) return 0;
    if (sequence.point > max_code_unit) {
      *output++ = lead_surrogate(sequence.point);
      *output++ = trail_surrogate(sequence.point);
    } else {
      *output++ = static_cast<char16_t>(sequence.point);
    }
    return sequence.length * byte_escape_length;
  }
};

struct Escaper {
  using Output = uint8_t;

  static bool is_plain(char16_t unit) { return plain_in_escape.contains(unit); }
  I6_INLINE static uint32_t rewrite(Text text, uint32_t index, Output*& output) {
    if (text[index] <= max_latin1) {
      write_byte_escape(output, text[index]);
    } else {
      *output++ = '%';
      *output++ = 'u';
      write_hex(output, text[index], 4);
    }
    return 1;
  }
};

struct Unescaper {
  using Output = char16_t;

  static bool is_plain(char16_t unit) { return unit != '%'; }
  I6_INLINE static uint32_t rewrite(Text text, uint32_t index, Output*& output) {
    const bool is_wide = index + 1 < text.length() && text[index + 1] == 'u';
    const int unit = is_wide ? parse_hex(text, index + 2, 4) : parse_hex(text, index + 1, 2);
    *output++ = unit < 0 ? u'%' : static_cast<char16_t>(unit);
    if (unit < 0) return 1;
    return is_wide ? unit_escape_length : byte_escape_length;
  }
};

// The output is gathered a batch at a time, so that no single unit needs a check for room.
template <typename Unit, typename Translator>
Completion<Value> translate_units(Isolate& isolate, String* string, std::span<const Unit> units,
                                  const Translator& translator) {
  using Output = Translator::Output;
  constexpr uint32_t batch_length = 256;
  const Text text(units.data(), static_cast<uint32_t>(units.size()));
  uint32_t index = TRY(
      find_in_chunks(isolate, 0, units.size(), [&](size_t at) { return !translator.is_plain(units[at]); }));
  if (index == text.length()) return string;
  StringBuilder result(isolate);
  result.append(text.slice(0, index));
  Output batch[batch_length * max_replacement_length];
  while (index < text.length() && !result.has_overflowed()) {
    Output* output = batch;
    for (const uint32_t end = std::min(index + batch_length, text.length()); index < end;) {
      if (translator.is_plain(units[index])) {
        *output++ = static_cast<Output>(units[index++]);
        continue;
      }
      const uint32_t consumed = translator.rewrite(text, index, output);
      if (consumed == 0) return throw_malformed(isolate);
      index += consumed;
    }
    result.append(Text(batch, static_cast<uint32_t>(output - batch)));
    TRY(check_stop(isolate));
  }
  return result.finish();
}

template <typename Translator>
Completion<Value> translate(Isolate& isolate, Value input, const Translator& translator) {
  String* string = TRY(to_flat_string(isolate, input));
  return string->text().visit(
      [&](auto units) { return translate_units(isolate, string, units, translator); });
}

}  // namespace

Completion<Value> encode_uri(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Encoder{plain_in_uri});
}

Completion<Value> encode_uri_component(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Encoder{plain_in_component});
}

Completion<Value> decode_uri(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Decoder{reserved});
}

Completion<Value> decode_uri_component(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Decoder{no_characters});
}

Completion<Value> global_escape(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Escaper{});
}

Completion<Value> global_unescape(Isolate& isolate, const Arguments& arguments) {
  return translate(isolate, arguments[0], Unescaper{});
}

}  // namespace i6::internal
