#include "builtins/intl/time_zones.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode/unicode.h"
#include "builtins/date/date.h"
#include "builtins/intl/settings.h"
#include "time/icu_zones.h"
#include "time/local_zone.h"

namespace i6::internal::intl {
namespace {

// "+05", "+0530" or "+05:30"
std::optional<Seconds> parse_offset(std::string_view name) {
  if (!name.starts_with('+') && !name.starts_with('-')) return std::nullopt;
  std::string digits(name.substr(1));
  if (digits.size() == 2) digits += "00";
  if (digits.size() == 5 && digits[2] == ':') digits.erase(2, 1);
  if (digits.size() != 4 || !std::ranges::all_of(digits, is_decimal_digit)) return std::nullopt;
  const auto pair_at = [&](size_t index) { return ((digits[index] - '0') * 10) + (digits[index + 1] - '0'); };
  const Seconds minutes = pair_at(2) * seconds_per_minute;
  const Seconds offset = (pair_at(0) * seconds_per_hour) + minutes;
  if (minutes >= seconds_per_hour || !is_valid_offset(offset)) return std::nullopt;
  return name.starts_with('-') ? -offset : offset;
}

// A zone that is newer than ICU is taken to be no alias.
std::string primary_name(const std::string& name) {
  const std::string canonical = icu::canonical_zone_name(name).value_or(name);
  return is_among("Etc/UTC Etc/GMT", canonical) ? "UTC" : canonical;
}

}  // namespace

std::string offset_identifier(Seconds offset) {
  const Seconds size = std::abs(offset);
  std::string text = fmt::format("{}{:02}:{:02}", offset < 0 ? '-' : '+', size / seconds_per_hour,
                                 size % seconds_per_hour / seconds_per_minute);
  if (size % seconds_per_minute != 0) text += fmt::format(":{:02}", size % seconds_per_minute);
  return text;
}

std::string normalize_time_zone(std::string_view name) {
  if (const std::optional<Seconds> offset = parse_offset(name)) return offset_identifier(*offset);
  return ZoneDatabase::system().find(name).value_or("");
}

ZoneResult open_time_zone(const std::string& identifier) {
  if (const std::optional<Seconds> offset = parse_offset(identifier)) return {make_fixed_zone(*offset)};
  return ZoneDatabase::system().open(identifier);
}

std::string local_time_zone(Isolate& isolate) {
  if (const std::string& name = date::local_zone(isolate).name(); !name.empty()) return primary_name(name);
  const int64_t offset = date::local_offset(isolate, static_cast<int64_t>(date::current_time()));
  return offset_identifier(offset / date::ms_per_minute * seconds_per_minute);
}

Names primary_time_zones(const std::string& region) {
  Names names = icu_zone_names(Aliases::Exclude, region);
  for (const std::string& name : ZoneDatabase::system().names_in_region(region)) {
    if (!icu::canonical_zone_name(name)) names.push_back(name);
  }
  for (std::string& name : names) name = primary_name(name);
  // These have become aliases since ICU was released.
  std::erase_if(names, [](const std::string& name) {
    return primary_name(ZoneDatabase::system().primary_name(name)) != name;
  });
  sort_uniquely(names);
  return names;
}

}  // namespace i6::internal::intl
