#include "inspect/value_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode/code_point_set.h"
#include "objects/long_work.h"

namespace i6::internal {
namespace {

CodePointSet with_properties(std::initializer_list<std::string_view> names) {
  CodePointSet points;
  std::vector<std::u32string> strings;
  for (const std::string_view name : names)
    UnicodeProperty::find(std::nullopt, name)->add_to(points, strings);
  return points;
}

bool is_in(CodePointRanges ranges, char32_t point) {
  const auto found = std::ranges::lower_bound(ranges, point, {}, &CodePointRange::last);
  return found != ranges.end() && found->first <= point;
}

size_t columns_of(char32_t point) {
  if (point < max_ascii) return point < ' ' ? 0 : 1;
  static const CodePointSet invisible = with_properties({"Cc", "Cf", "Me", "Mn"});
  static const CodePointSet emoji = with_properties({"Emoji_Presentation"});
  constexpr CodePointRange east_asian[] = {{0x1100, 0x115f}, {0x2e80, 0xa4cf},  {0xac00, 0xd7a3},
                                           {0xf900, 0xfaff}, {0xfe30, 0xfe6b},  {0xff01, 0xff60},
                                           {0xffe0, 0xffe6}, {0x20000, 0x3fffd}};
  if (is_in(invisible.ranges(), point)) return 0;
  return is_in(east_asian, point) || is_in(emoji.ranges(), point) ? 2 : 1;
}

template <typename Measure>
size_t sum_over_characters(std::string_view text, Measure measure) {
  size_t sum = 0;
  for (size_t index = 0; index < text.size();) {
    if (text[index] == '\x1b') {
      index = std::min(text.find('m', index), text.size()) + 1;
    } else if (static_cast<uint8_t>(text[index]) <= max_ascii) {
      sum += measure(text[index++]);
    } else {
      const Utf8Sequence sequence = decode_utf8_sequence(text.substr(index));
      sum += measure(sequence.point);
      index += sequence.length;
    }
  }
  return sum;
}

std::string escape_of(char16_t unit) {
  constexpr std::string_view named = "\b\t\n\f\r";
  if (is_surrogate(unit)) return fmt::format("\\u{:04x}", +unit);
  const size_t index = named.find(static_cast<char>(unit));
  if (index == std::string_view::npos) return fmt::format("\\x{:02X}", +unit);
  return {'\\', "btnfr"[index]};
}

void append_escaped(std::string& output, Text text, char quote) {
  constexpr char32_t last_control = 0x9f;
  for (uint32_t index = 0; index < text.length();) {
    const char32_t point = code_point_at(text, index);
    const uint32_t next = index + utf16_length(point);
    if (point == '\\' || point == static_cast<char32_t>(quote)) output += '\\';
    const bool is_invisible =
        point < ' ' || (point >= max_ascii && point <= last_control) || is_surrogate(point);
    output += is_invisible ? escape_of(text[index]) : text.slice(index, next).to_utf8();
    index = next;
  }
}

Completion<char32_t> choose_quote(Heap& heap, Text text) {
  for (const char32_t quote : {'\'', '"', '`'}) {
    const auto needs_escape = [&](size_t index) {
      const bool starts_substitution = index != 0 && text[index - 1] == '$' && text[index] == '{';
      return text[index] == quote || (quote == '`' && starts_substitution);
    };
    if (TRY(find_in_chunks(heap, 0, text.length(), needs_escape)) == text.length()) return quote;
  }
  return U'\'';
}

}  // namespace

std::string colored(std::string_view text, Tone tone) {
  // Indexed by Tone: the ANSI codes that start and end each.
  constexpr std::pair<int, int> codes[] = {{33, 39}, {32, 39}, {36, 39}, {90, 39}, {1, 22},
                                           {35, 39}, {31, 39}, {4, 24},  {2, 22}};
  static_assert(std::size(codes) == static_cast<size_t>(Tone::Inherited) + 1);
  const auto [start, end] = codes[static_cast<size_t>(tone)];
  return fmt::format("\x1b[{}m{}\x1b[{}m", start, text, end);
}

std::string toned(std::string_view text, Tone tone, const FormatOptions& options) {
  return options.colors ? colored(text, tone) : std::string(text);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

uint64_t shown_of(uint64_t count, double limit) {
  return static_cast<uint64_t>(std::clamp(limit, 0.0, static_cast<double>(count)));
}

std::string with_separators(std::string_view number) {
  constexpr size_t group = 3;
  if (number.find_first_not_of("-.0123456789") != std::string_view::npos) return std::string(number);
  const size_t point = std::min(number.find('.'), number.size());
  std::string text;
  for (size_t index = 0; index < number.size(); ++index) {
    const size_t digits_to_point = index <= point ? point - index : index - point - 1;
    const bool is_between_digits =
        index != 0 && is_decimal_digit(number[index - 1]) && is_decimal_digit(number[index]);
    if (is_between_digits && digits_to_point % group == 0) text += '_';
    text += number[index];
  }
  return text;
}

Completion<std::string> escaped(Heap& heap, Text text, char quote) {
  constexpr size_t longest_escape = std::string_view("\\ud800").size();
  TRY(require_room(heap, text.length() * longest_escape));
  std::string output;
  TRY(for_each_piece(heap, text, [&](uint32_t begin, uint32_t end) {
    append_escaped(output, text.slice(begin, end), quote);
  }));
  return output;
}

Completion<std::string> quoted(Heap& heap, Text text) {
  const auto quote = static_cast<char>(TRY(choose_quote(heap, text)));
  return quote + TRY(escaped(heap, text, quote)) + quote;
}

size_t find_text(std::string_view text, std::string_view part) {
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

void append_indented(std::string& text, std::string_view lines, size_t indentation) {
  for (const char byte : lines) {
    text += byte;
    if (byte == '\n') text.append(indentation, ' ');
  }
}

size_t length_of(std::string_view text) { return sum_over_characters(text, utf16_length); }

size_t width_of(std::string_view text) { return sum_over_characters(text, columns_of); }

}  // namespace i6::internal
