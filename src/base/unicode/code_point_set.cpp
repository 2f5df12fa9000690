#include "base/unicode/code_point_set.h"

#include <algorithm>

#include "base/unicode/unicode_tables.h"

namespace i6::internal {
namespace {

using unicode_tables::PropertyKind;

bool has_word(std::string_view words, std::string_view word) {
  while (true) {
    const size_t space = words.find(' ');
    if (words.substr(0, space) == word) return true;
    if (space == std::string_view::npos) return false;
    words.remove_prefix(space + 1);
  }
}

bool name_selects(std::optional<std::string_view> name, PropertyKind kind) {
  switch (kind) {
    case PropertyKind::GeneralCategory: return !name || name == "General_Category" || name == "gc";
    case PropertyKind::Script: return name == "Script" || name == "sc";
    case PropertyKind::ScriptExtensions: return name == "Script_Extensions" || name == "scx";
    default: return !name;
  }
}

uint32_t take_number(std::span<const uint8_t>& data) {
  constexpr uint8_t more_follow = 0x80;
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    const uint8_t byte = data.front();
    data = data.subspan(1);
    number |= static_cast<uint32_t>(byte & ~more_follow) << shift;
    if ((byte & more_follow) == 0) return number;
  }
}

}  // namespace

bool intersects(CodePointRanges left, CodePointRanges right) {
  while (!left.empty() && !right.empty()) {
    if (left.front().last < right.front().first) {
      left = left.subspan(1);
    } else if (right.front().last < left.front().first) {
      right = right.subspan(1);
    } else {
      return true;
    }
  }
  return false;
}

void CodePointSet::add(char32_t first, char32_t last) {
  const auto begin =
      std::ranges::partition_point(ranges_, [&](CodePointRange range) { return range.last + 1 < first; });
  auto end = begin;
  while (end != ranges_.end() && end->first <= last + 1) ++end;
  if (begin == end) {
    ranges_.insert(begin, {first, last});
  } else {
    *begin = {std::min(first, begin->first), std::max(last, (end - 1)->last)};
    ranges_.erase(begin + 1, end);
  }
}

void CodePointSet::add(CodePointRanges other) {
  for (const CodePointRange range : other) add(range.first, range.last);
}

void CodePointSet::remove(CodePointRanges other) {
  invert();
  add(other);
  invert();
}

void CodePointSet::intersect(CodePointRanges other) {
  CodePointSet outside(other);
  outside.invert();
  remove(outside.ranges());
}

void CodePointSet::invert() {
  std::vector<CodePointRange> gaps;
  gaps.reserve(ranges_.size() + 1);
  char32_t next = 0;
  for (const CodePointRange range : ranges_) {
    if (range.first > next) gaps.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= max_code_point) gaps.push_back({next, max_code_point});
  ranges_ = std::move(gaps);
}

void CodePointSet::add_case_variants(CaseRule rule) {
  const auto runs = rule == CaseRule::SimpleFolding ? unicode_tables::folding_cycles()
                                                    : unicode_tables::upper_case_cycles();
  const std::vector<CodePointRange> members = ranges_;
  for (const auto [first, last] : members) {
    auto run = std::ranges::lower_bound(runs, first, {}, &unicode_tables::MappingRun::last);
    for (; run != runs.end() && run->first <= last; ++run) {
      for (char32_t point = std::max(first, run->first); point <= std::min(last, run->last); ++point) {
        // Follow the cycle only while it is outside this range: each member follows its own stretch.
        for (char32_t next = run->map(point); next < first || next > last;
             next = next_case_variant(next, rule)) {
          add(next);
        }
      }
    }
  }
}

std::optional<UnicodeProperty> UnicodeProperty::find(std::optional<std::string_view> name,
                                                     std::string_view value) {
  for (const unicode_tables::Property& property : unicode_tables::properties()) {
    if (name_selects(name, property.kind) && has_word(property.names, value)) {
      return UnicodeProperty(unicode_tables::property_data().subspan(property.offset, property.size),
                             property.kind == PropertyKind::Strings);
    }
  }
  return std::nullopt;
}

void UnicodeProperty::add_to(CodePointSet& points, std::vector<std::u32string>& strings) const {
  std::span<const uint8_t> data = data_;
  if (!is_of_strings_) {
    for (char32_t end = 0; !data.empty();) {
      const char32_t first = end + take_number(data);
      end = first + take_number(data);
      points.add(first, end - 1);
    }
    return;
  }
  for (std::u32string string; !data.empty();) {
    string.resize(take_number(data));
    for (uint32_t rest = take_number(data); rest > 0; --rest)
      string += static_cast<char32_t>(take_number(data));
    if (string.size() == 1) {
      points.add(string[0]);
    } else {
      strings.push_back(string);
    }
  }
}

}  // namespace i6::internal
