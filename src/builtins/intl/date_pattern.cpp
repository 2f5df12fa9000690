#include "builtins/intl/date_pattern.h"

#include <algorithm>
#include <charconv>

#include "base/unicode/unicode.h"
#include "builtins/date/date.h"

namespace i6::internal::intl {
namespace {

// In the order of `hour_cycles`.
constexpr std::string_view hour_letters = "KhHk";
constexpr int months_per_year = 12;
constexpr int hours_per_half_day = 12;

bool has_letter(std::string_view letters, char letter) {
  return letters.find(letter) != std::string_view::npos;
}

bool is_zone(const PatternItem& item) { return has_letter("zOv", item.letter); }

bool is_name(const PatternItem& item) {
  return has_letter("EGa", item.letter) || (has_letter("MLc", item.letter) && item.count > 2);
}

// The number that a field shows, or the index of its name. Negative for a field that only ICU knows.
int32_t value_of(const PatternItem& item, const date::Parts& parts) {
  const int32_t hour = parts[date::Hour];
  switch (item.letter) {
    case 'G': return 0;
    case 'y': return item.count == 2 ? parts[date::Year] % 100 : parts[date::Year];
    case 'M':
    case 'L': return parts[date::Month] + 1;
    case 'd': return parts[date::Day];
    case 'E':
    case 'c': return is_name(item) ? parts[date::Weekday] : -1;
    case 'a': return hour / hours_per_half_day;
    case 'K': return hour % hours_per_half_day;
    case 'h': return hour % hours_per_half_day == 0 ? hours_per_half_day : hour % hours_per_half_day;
    case 'H': return hour;
    case 'k': return hour == 0 ? 2 * hours_per_half_day : hour;
    case 'm': return parts[date::Minute];
    case 's': return parts[date::Second];
    case 'S': return parts[date::Millisecond] / (item.count == 1 ? 100 : item.count == 2 ? 10 : 1);
    default: return -1;
  }
}

}  // namespace

std::vector<PatternItem> parse_pattern(std::u16string_view pattern) {
  std::vector<PatternItem> items;
  bool is_quoted = false;
  for (size_t index = 0; index < pattern.size(); ++index) {
    const char16_t unit = pattern[index];
    if (pattern.substr(index).starts_with(u"''")) {
      ++index;
    } else if (unit == '\'') {
      is_quoted = !is_quoted;
      continue;
    }
    const char letter = !is_quoted && is_ascii_letter(unit) ? static_cast<char>(unit) : '\0';
    if (items.empty() || items.back().letter != letter)
      items.push_back({.letter = letter, .position = index});
    ++items.back().count;
    if (letter == 0) items.back().literal += unit;
  }
  return items;
}

std::u16string zone_field_of(std::u16string_view pattern) {
  for (const PatternItem& item : parse_pattern(pattern)) {
    if (is_zone(item)) return std::u16string(item.count, item.letter);
  }
  return {};
}

std::string_view hour_cycle_of(std::u16string_view pattern) {
  for (const PatternItem& item : parse_pattern(pattern)) {
    if (has_letter(hour_letters, item.letter))
      return word_at(hour_cycles, static_cast<int>(hour_letters.find(item.letter)));
  }
  return {};
}

std::string_view default_hour_cycle(const UDateTimePatternGenerator* generator, Status& status) {
  static_assert(UDAT_HOUR_CYCLE_11 == 0 && UDAT_HOUR_CYCLE_24 == 3);
  return status.failed() ? "h23" : word_at(hour_cycles, api().udatpg_getDefaultHourCycle(generator, status));
}

std::u16string with_hour_cycle(std::u16string pattern, std::string_view hour_cycle) {
  for (const PatternItem& item : parse_pattern(pattern)) {
    if (has_letter(hour_letters, item.letter))
      pattern.replace(item.position, item.count, item.count, hour_letters[index_in(hour_cycles, hour_cycle)]);
  }
  return pattern;
}

std::u16string date_skeleton(const Settings& settings) {
  std::string skeleton;
  for (const DateComponent& component : date_components) {
    if (settings.has(component.option))
      skeleton += word_at(component.symbols, index_in(component.values, settings[component.option]));
  }
  return widen(skeleton);
}

void describe_pattern(std::u16string_view pattern, Settings& settings) {
  const std::vector<PatternItem> items = parse_pattern(pattern);
  for (const DateComponent& component : date_components) {
    settings.set(component.option, "");
    for (const PatternItem& item : items) {
      const bool is_synonym = has_letter(component.letters, item.letter);
      const int index = index_in(component.symbols,
                                 std::string(item.count, is_synonym ? component.letters[0] : item.letter));
      // Other lengths mean the same as one letter.
      if (index >= 0 || is_synonym)
        settings.set(component.option, word_at(component.values, std::max(index, 0)));
    }
  }
}

QuickDatePattern::QuickDatePattern(std::u16string_view pattern) {
  for (const PatternItem& item : parse_pattern(pattern)) {
    if (item.letter != 0 && !is_zone(item) && value_of(item, {}) < 0) {
      items_.clear();
      return;
    }
    items_.push_back({item, std::vector<std::u16string>(is_name(item) ? months_per_year + 1 : 0)});
  }
}

std::u16string_view QuickDatePattern::format(int64_t local_time, std::u16string_view zone_name) {
  const date::Parts parts = date::split(local_time);
  if (!is_verified_ || parts[date::Year] < 1) return {};
  output_.clear();
  for (const Item& item : items_) {
    if (item.letter == 0) {
      for (const char16_t unit : item.literal) output_ += unit;
    } else if (is_zone(item)) {
      output_ += zone_name;
    } else if (item.names.empty()) {
      char digits[sizeof("275760")];
      const std::string_view number(digits,
                                    std::to_chars(digits, std::end(digits), value_of(item, parts)).ptr);
      for (size_t length = number.size(); length < item.count; ++length) output_ += u'0';
      for (const char digit : number) output_ += static_cast<char16_t>(digit);
    } else {
      const std::u16string& name = item.names[value_of(item, parts)];
      if (name.empty()) return {};
      output_ += name;
    }
  }
  return output_;
}

void QuickDatePattern::learn(int64_t local_time, std::u16string_view zone_name,
                             const LabelledText& from_icu) {
  const date::Parts parts = date::split(local_time);
  if (parts[date::Year] < 1) return;
  auto span = from_icu.types.begin();
  for (Item& item : items_) {
    if (item.letter == 0 || span == from_icu.types.end()) continue;
    if (!item.names.empty())
      item.names[value_of(item, parts)] = from_icu.text.substr(span->begin, span->end - span->begin);
    ++span;
  }
  is_verified_ = true;
  // A locale can give one field numerals of its own, which the pattern does not show.
  if (format(local_time, zone_name) != from_icu.text) items_.clear();
}

}  // namespace i6::internal::intl
