#include "base/unicode/unicode.h"

#include <algorithm>

#include "base/unicode/unicode_tables.h"

namespace i6::internal {
namespace {

bool contains(std::span<const char32_t> boundaries, char32_t point) {
  return (std::ranges::upper_bound(boundaries, point) - boundaries.begin()) % 2 != 0;
}

char32_t map(std::span<const unicode_tables::MappingRun> runs, char32_t point) {
  const auto run = std::ranges::lower_bound(runs, point, {}, &unicode_tables::MappingRun::last);
  return run != runs.end() && run->first <= point ? run->map(point) : point;
}

enum class Side : uint8_t { Before, After };

// Whether the nearest character on one side of `index` that is not case-ignorable is cased.
bool has_cased_neighbor(Text text, uint32_t index, Side side) {
  while (index != (side == Side::Before ? 0 : text.length())) {
    const char32_t point = side == Side::Before ? code_point_before(text, index) : code_point_at(text, index);
    if (!contains(unicode_tables::case_ignorable(), point)) return contains(unicode_tables::cased(), point);
    index = side == Side::Before ? index - utf16_length(point) : index + utf16_length(point);
  }
  return false;
}

// Changes the case of ASCII letters from `first_letter` on, and leaves the rest to `append(result, index)`.
template <typename Append>
std::u16string convert_case(Text text, uint32_t begin, uint32_t end, char16_t first_letter, Append append) {
  end = std::min(end, text.length());
  std::u16string result;
  result.reserve(end - begin);
  for (uint32_t i = begin; i < end;) {
    if (text[i] > max_ascii) {
      append(result, i);
      i += utf16_length(code_point_at(text, i));
      continue;
    }
    const uint32_t start = i;
    while (i < end && text[i] <= max_ascii) ++i;
    result.resize(result.size() + (i - start));
    const std::span run = std::span(result).last(i - start);
    text.slice(start, i).copy_to(run.data());
    for (char16_t& unit : run)
      unit ^= static_cast<char16_t>(unit - first_letter) <= 'z' - 'a' ? ascii_case_bit : 0;
  }
  return result;
}

}  // namespace

bool is_non_ascii_identifier_start(char32_t point) { return contains(unicode_tables::id_start(), point); }

// The two joiners that the grammar adds have been in ID_Continue since Unicode 15.1.
bool is_non_ascii_identifier_part(char32_t point) { return contains(unicode_tables::id_continue(), point); }

void append_code_point(std::u16string& units, char32_t point) {
  if (point > max_code_unit) {
    units += lead_surrogate(point);
    units += trail_surrogate(point);
  } else {
    units += static_cast<char16_t>(point);
  }
}

std::u16string to_lower_case(Text text, uint32_t begin, uint32_t end) {
  return convert_case(text, begin, end, 'A', [text](std::u16string& result, uint32_t index) {
    const char32_t point = code_point_at(text, index);
    if (point == U'İ') {
      result += u"i\u0307";
    } else if (point == U'Σ' && has_cased_neighbor(text, index, Side::Before) &&
               !has_cased_neighbor(text, index + 1, Side::After)) {
      result += u'ς';
    } else {
      append_code_point(result, map(unicode_tables::lower_case(), point));
    }
  });
}

std::u16string to_upper_case(Text text, uint32_t begin, uint32_t end) {
  return convert_case(text, begin, end, 'a', [text](std::u16string& result, uint32_t index) {
    const char32_t point = code_point_at(text, index);
    const auto expansions = unicode_tables::upper_case_expansions();
    const auto expansion = std::ranges::lower_bound(expansions, point, {}, &unicode_tables::Expansion::from);
    if (expansion != expansions.end() && expansion->from == point) {
      result.append(expansion->to, expansion->to[2] == 0 ? 2 : 3);
    } else {
      append_code_point(result, map(unicode_tables::upper_case(), point));
    }
  });
}

char32_t next_case_variant(char32_t point, CaseRule rule) {
  if (rule == CaseRule::SimpleFolding) return map(unicode_tables::folding_cycles(), point);
  if (point <= max_ascii) return is_ascii_letter(point) ? point ^ ascii_case_bit : point;
  return map(unicode_tables::upper_case_cycles(), point);
}

char32_t canonical_case(char32_t point, CaseRule rule) {
  if (point <= max_ascii) return is_ascii_letter(point) ? point & ~ascii_case_bit : point;
  // A cycle ascends until it wraps around.
  char32_t next = next_case_variant(point, rule);
  while (next > point) {
    point = next;
    next = next_case_variant(point, rule);
  }
  return next;
}

}  // namespace i6::internal
