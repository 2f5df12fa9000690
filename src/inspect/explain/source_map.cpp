#include "inspect/explain/source_map.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace i6::internal::explain {
namespace {

std::optional<uint32_t> base64_digit(char character) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const size_t digit = digits.find(character);
  return digit == std::string_view::npos ? std::nullopt : std::optional<uint32_t>(digit);
}

// Takes one number off the front. It is in groups of five bits, and the lowest bit is its sign.
std::optional<int64_t> take_number(std::string_view& text) {
  constexpr uint32_t has_more = 32;
  uint64_t bits = 0;
  for (uint32_t shift = 0; shift < 35 && !text.empty(); shift += 5) {
    const std::optional<uint32_t> digit = base64_digit(text.front());
    if (!digit) break;
    text.remove_prefix(1);
    bits |= uint64_t{*digit % has_more} << shift;
    if (*digit < has_more) return static_cast<int64_t>(bits >> 1) * ((bits & 1) != 0 ? -1 : 1);
  }
  return std::nullopt;
}

std::string decode_percent_escapes(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t byte = 0;
    const bool is_escape =
        text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    at += is_escape ? 2 : 0;
  }
  return decoded;
}

}  // namespace

bool SourceMap::add_mappings(std::string_view mappings, Position start, uint32_t first_original) {
  // Each field is a distance from its value in the last segment: the column, and the original with its line
  // and column. A fifth is for a name.
  int64_t fields[5] = {start.column, first_original};
  uint32_t line = start.line;
  while (!mappings.empty()) {
    if (mappings.front() == ';' || mappings.front() == ',') {
      if (mappings.front() == ';') {
        ++line;
        fields[0] = 0;
      }
      mappings.remove_prefix(1);
      continue;
    }
    size_t count = 0;
    for (; !mappings.empty() && mappings.front() != ';' && mappings.front() != ','; ++count) {
      const std::optional<int64_t> distance = take_number(mappings);
      if (!distance || count == std::size(fields)) return false;
      fields[count] += *distance;
      if (fields[count] < 0 || fields[count] >= INT32_MAX) return false;
    }
    const auto field = [&](size_t index) { return static_cast<uint32_t>(fields[index]); };
    if (count != 1 && (count < 4 || field(1) >= originals.size())) return false;
    segments.push_back({{line, field(0)}, count == 1 ? Segment::unmapped : field(1), {field(2), field(3)}});
  }
  if (!std::ranges::is_sorted(segments, {}, &Segment::generated))
    std::ranges::sort(segments, {}, &Segment::generated);
  return true;
}

const SourceMap::Segment* SourceMap::find(Position generated) const {
  const auto after = std::ranges::upper_bound(segments, generated, {}, &Segment::generated);
  if (after == segments.begin()) return nullptr;
  const Segment& segment = after[-1];
  return segment.generated.line == generated.line && segment.original != Segment::unmapped ? &segment
                                                                                           : nullptr;
}

// Only comments may follow it, so the same text in a string does not count.
std::string_view find_source_map_url(std::string_view script) {
  constexpr std::string_view marker = "//# sourceMappingURL=";
  constexpr std::string_view space = " \t\r\n";
  const size_t start = script.rfind(marker);
  if (start == std::string_view::npos) return {};
  script.remove_prefix(start + marker.size());
  const std::string_view url = script.substr(0, script.find_first_of(space));
  const size_t next = script.find_first_not_of(space, url.size());
  const bool is_last = next == std::string_view::npos || script.substr(next).starts_with("//");
  return is_last && url.find_first_of("'\"`") == std::string_view::npos ? url : std::string_view();
}

std::optional<std::string> decode_data_url(std::string_view url) {
  const size_t comma = url.find(',');
  if (!url.starts_with("data:") || comma == std::string_view::npos) return std::nullopt;
  if (!url.substr(0, comma).ends_with(";base64")) return decode_percent_escapes(url.substr(comma + 1));
  std::string bytes;
  uint32_t bits = 0;
  uint32_t bit_count = 0;
  for (const char character : url.substr(comma + 1, url.find('=', comma) - comma - 1)) {
    const std::optional<uint32_t> digit = base64_digit(character);
    if (!digit) return std::nullopt;
    bits = (bits << 6) | *digit;
    bit_count += 6;
    if (bit_count >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
  }
  return bytes;
}

std::optional<std::string> resolve_file_url(std::string_view url, std::string_view base) {
  constexpr std::string_view file_scheme = "file://";
  if (url.starts_with(file_scheme)) url.remove_prefix(file_scheme.size());
  if (url.find(':') < url.find('/')) return std::nullopt;
  // A module that is imported with a query or a fragment is named by its URL.
  std::string base_path(base);
  if (base.starts_with(file_scheme))
    base_path = decode_percent_escapes(base.substr(0, base.find_first_of("?#")).substr(file_scheme.size()));
  return (std::filesystem::path(base_path).parent_path() / decode_percent_escapes(url))
      .lexically_normal()
      .string();
}

}  // namespace i6::internal::explain
