#include "builtins/intl/time_zones.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <unordered_map>

#include "base/unicode.h"
#include "builtins/date/date.h"
#include "builtins/intl/language_tag.h"
#include "builtins/intl/settings.h"

namespace i6::internal::intl {
namespace {

constexpr int minutes_per_hour = 60;

// ICU also has names that Java once used.
bool is_from_iana(const std::string& name) {
  if (name.size() == 3) return is_among("CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET", name);
  return !name.starts_with("SystemV/") && !is_among("Etc/Unknown Factory", name);
}

Names icu_zones(USystemTimeZoneType type, const char* region) {
  Status status;
  Names names = names_in(api().ucal_openTimeZoneIDEnumeration(type, region, nullptr, status));
  std::erase_if(names, [](const std::string& name) { return !is_from_iana(name); });
  return names;
}

bool is_offset(std::string_view name) { return name.starts_with('+') || name.starts_with('-'); }

std::string offset_identifier(int64_t minutes) {
  return fmt::format("{}{:02}:{:02}", minutes < 0 ? '-' : '+', std::abs(minutes) / minutes_per_hour,
                     std::abs(minutes) % minutes_per_hour);
}

// "+05", "+0530" or "+05:30"
std::string normalize_offset(std::string_view name) {
  constexpr int hours_per_day = 24;
  std::string digits(name.substr(1));
  if (digits.size() == 2) digits += "00";
  if (digits.size() == 5 && digits[2] == ':') digits.erase(2, 1);
  if (digits.size() != 4 || !std::ranges::all_of(digits, is_decimal_digit)) return {};
  const auto pair_at = [&](size_t index) { return ((digits[index] - '0') * 10) + (digits[index + 1] - '0'); };
  if (pair_at(0) >= hours_per_day || pair_at(2) >= minutes_per_hour) return {};
  const int minutes = (pair_at(0) * minutes_per_hour) + pair_at(2);
  return offset_identifier(name[0] == '-' ? -minutes : minutes);
}

std::string primary_name(const std::string& name) { return is_among("Etc/UTC Etc/GMT", name) ? "UTC" : name; }

}  // namespace

std::string normalize_time_zone(std::string_view name) {
  if (is_offset(name)) return normalize_offset(name);
  static const auto by_lower_case = [] {
    std::unordered_map<std::string, std::string> zones;
    for (const std::string& zone : icu_zones(UCAL_ZONE_TYPE_ANY, nullptr)) zones[ascii_lower(zone)] = zone;
    return zones;
  }();
  const auto found = by_lower_case.find(ascii_lower(name));
  return found == by_lower_case.end() ? "" : found->second;
}

const std::string& system_zone_name() {
  static const std::string known = []() -> std::string {
    // ICU ignores a `TZ` that spells out rules.
    const char* variable = std::getenv("TZ");
    if (variable != nullptr && std::strpbrk(variable, "+-0123456789") != nullptr &&
        std::strchr(variable, '/') == nullptr && normalize_time_zone(variable).empty())
      return "";
    Status status;
    const std::u16string name = output_of(status, [&](char16_t* buffer, int32_t capacity) {
      return api().ucal_getDefaultTimeZone(buffer, capacity, status);
    });
    UBool is_named = 0;
    const std::string canonical = narrow(output_of(status, [&](char16_t* buffer, int32_t capacity) {
      return api().ucal_getCanonicalTimeZoneID(name.data(), size_of(name), buffer, capacity, &is_named,
                                               status);
    }));
    return is_named != 0 && is_from_iana(canonical) ? primary_name(canonical) : "";
  }();
  return known;
}

std::string system_time_zone(Isolate& isolate) {
  if (!system_zone_name().empty()) return system_zone_name();
  return offset_identifier(date::local_offset(isolate, static_cast<int64_t>(date::current_time())) /
                           date::ms_per_minute);
}

std::u16string icu_time_zone(std::string_view identifier) {
  return (is_offset(identifier) ? u"GMT" : u"") + widen(identifier);
}

Names primary_time_zones(const char* region) {
  Names names = icu_zones(UCAL_ZONE_TYPE_CANONICAL, region);
  for (std::string& name : names) name = primary_name(name);
  sort_uniquely(names);
  return names;
}

}  // namespace i6::internal::intl
