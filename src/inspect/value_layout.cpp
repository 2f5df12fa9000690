#include "inspect/value_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/unicode.h"

namespace i6::internal {
namespace {

constexpr size_t line_width = 80;
// An object with this many levels inside it never goes on one line.
constexpr uint32_t max_compact_nesting = 3;
constexpr size_t max_ungrouped_entries = 6;
constexpr size_t max_columns = 12;
constexpr std::string_view separator = ", ";

// Whether a terminal gives it two columns: East Asian characters, and emoji.
bool is_wide(char32_t point) {
  constexpr std::pair<char32_t, char32_t> ranges[] = {{0x1100, 0x115f},  {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},
                                                      {0xf900, 0xfaff},  {0xff01, 0xff60}, {0x1f300, 0x1faff},
                                                      {0x20000, 0x3fffd}};
  return std::ranges::any_of(ranges,
                             [&](auto range) { return point >= range.first && point <= range.second; });
}

// Counts columns. The escape sequences of colours take none.
size_t width_of(std::string_view text) {
  size_t width = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\x1b') {
      i = std::min(text.find('m', i), text.size());
    } else if (static_cast<uint8_t>(text[i]) <= max_ascii) {
      ++width;
    } else {
      const Utf8Sequence sequence = decode_utf8_sequence(text.substr(i));
      width += is_wide(sequence.point) ? 2 : 1;
      i += sequence.length - 1;
    }
  }
  return width;
}

std::string joined(std::span<const std::string> parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : between).append(part);
  return text;
}

// Aims at a block that looks square, characters being taller than wide. One if columns would not help.
size_t count_columns(std::span<const size_t> widths, size_t entry_count, size_t indentation) {
  constexpr double character_height = 2.5;
  const size_t widest = *std::max_element(widths.begin(), widths.end());
  const auto cell = static_cast<double>(widest + separator.size());
  const auto total =
      static_cast<double>(std::accumulate(widths.begin(), widths.end(), widths.size() * separator.size()));
  const double room = static_cast<double>(line_width) - static_cast<double>(indentation);
  const bool is_dominated_by_one = total / cell <= 5 && widest > 6;
  if (cell * 3 >= room || is_dominated_by_one) return 1;
  const double biased_cell =
      std::max(cell - 3 - std::sqrt(cell - (total / static_cast<double>(entry_count))), 1.0);
  const double square = std::round(
      std::sqrt(character_height * biased_cell * static_cast<double>(widths.size())) / biased_cell);
  return std::min(static_cast<size_t>(std::min(square, room / cell)), max_columns);
}

// Rows of several short elements each, or else the entries as they are.
std::vector<std::string> group_into_rows(const Listing& listing, size_t indentation) {
  const size_t count = listing.entries.size() - (listing.has_overflow_note ? 1 : 0);
  std::vector<size_t> widths(count);
  std::transform(listing.entries.begin(), listing.entries.begin() + std::ssize(widths), widths.begin(),
                 width_of);
  const size_t columns = count_columns(widths, listing.entries.size(), indentation);
  if (columns <= 1) return listing.entries;

  std::vector<size_t> column_widths(columns);
  for (size_t i = 0; i < count; ++i)
    column_widths[i % columns] = std::max(column_widths[i % columns], widths[i]);
  std::vector<std::string> rows;
  for (size_t i = 0; i < count; ++i) {
    if (i % columns == 0) rows.emplace_back();
    const std::string padding(column_widths[i % columns] - widths[i], ' ');
    const bool ends_row = (i + 1) % columns == 0 || i + 1 == count;
    rows.back().append(listing.is_numeric ? padding : "").append(listing.entries[i]);
    if (!ends_row) rows.back().append(separator).append(listing.is_numeric ? "" : padding);
  }
  if (listing.has_overflow_note) rows.push_back(listing.entries.back());
  return rows;
}

bool fits_on_one_line(const Listing& listing, size_t indentation) {
  constexpr size_t margin = 10;
  size_t width = indentation + width_of(listing.open) + width_of(listing.base) + margin;
  for (const std::string& entry : listing.entries) {
    if (entry.find('\n') != std::string::npos) return false;
    width += width_of(entry) + separator.size();
  }
  return width <= line_width && listing.base.find('\n') == std::string::npos;
}

std::string escape_of(char16_t unit) {
  constexpr std::string_view escaped = "\b\t\n\f\r";
  if (is_surrogate(unit)) return fmt::format("\\u{:04x}", +unit);
  const size_t index = escaped.find(static_cast<char>(unit));
  return index != std::string_view::npos ? std::string{'\\', "btnfr"[index]}
                                         : fmt::format("\\x{:02X}", +unit);
}

}  // namespace

std::string colored(std::string_view text, Tone tone) {
  // Indexed by Tone: the ANSI codes that start and end each.
  constexpr std::pair<int, int> codes[] = {{33, 39}, {32, 39}, {36, 39}, {90, 39},
                                           {1, 22},  {35, 39}, {31, 39}};
  const auto [start, end] = codes[static_cast<size_t>(tone)];
  return fmt::format("\x1b[{}m{}\x1b[{}m", start, text, end);
}

std::string quoted(Text text) {
  constexpr char32_t last_control = 0x9f;
  const std::string plain = text.to_utf8();
  const auto lacks = [&](std::string_view part) { return plain.find(part) == std::string::npos; };
  const char quote = lacks("'") ? '\'' : lacks("\"") ? '"' : lacks("`") && lacks("${") ? '`' : '\'';

  std::string literal(1, quote);
  for (uint32_t i = 0; i < text.length();) {
    const char32_t point = code_point_at(text, i);
    const uint32_t next = i + utf16_length(point);
    if (point == '\\' || point == static_cast<char32_t>(quote)) literal += '\\';
    const bool is_invisible =
        point < ' ' || (point >= max_ascii && point <= last_control) || is_surrogate(point);
    literal += is_invisible ? escape_of(text[i]) : text.slice(i, next).to_utf8();
    i = next;
  }
  return literal + quote;
}

std::vector<Text> split_if_long(Text text, size_t indentation) {
  constexpr uint32_t min_split_length = 17;
  constexpr size_t margin = 4;
  if (text.length() < min_split_length || text.length() + indentation + margin <= line_width) return {text};
  std::vector<Text> lines;
  for (uint32_t start = 0, end = 1; end <= text.length(); ++end) {
    if (text[end - 1] != '\n' && end != text.length()) continue;
    lines.push_back(text.slice(start, end));
    start = end;
  }
  return lines;
}

std::string lay_out(const Listing& listing, size_t indentation, uint32_t nesting) {
  const std::string head = listing.base.empty() ? listing.open : listing.base + " " + listing.open;
  if (listing.entries.empty()) return listing.base.empty() ? listing.open + listing.close : listing.base;
  const bool may_group = listing.is_array && listing.entries.size() > max_ungrouped_entries;
  const std::vector<std::string> rows = may_group ? group_into_rows(listing, indentation) : listing.entries;
  if (nesting < max_compact_nesting && rows.size() == listing.entries.size() &&
      fits_on_one_line(listing, indentation)) {
    return fmt::format("{} {} {}", head, joined(rows, separator), listing.close);
  }
  const std::string line_break = "\n" + std::string(indentation, ' ');
  return fmt::format("{}{}  {}{}{}", head, line_break, joined(rows, "," + line_break + "  "), line_break,
                     listing.close);
}

}  // namespace i6::internal
