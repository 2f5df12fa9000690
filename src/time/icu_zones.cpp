#include "time/icu_zones.h"

#include <algorithm>
#include <map>

#include "base/unicode/icu.h"

namespace i6::internal {
namespace {

constexpr double ms_per_second = 1000;

// ICU also has names that Java once used.
bool is_from_iana(std::string_view name) {
  constexpr std::string_view short_names[] = {"CET", "EET", "EST", "GMT", "HST", "MET", "MST",
                                              "PRC", "ROC", "ROK", "UCT", "UTC", "WET"};
  if (name.size() == 3) return std::ranges::find(short_names, name) != std::end(short_names);
  return !name.starts_with("SystemV/") && name != "Etc/Unknown" && name != "Factory";
}

class IcuZone final : public TimeZone {
 public:
  explicit IcuZone(UCalendar* calendar) : calendar_(calendar) {}
  ~IcuZone() override { api_.ucal_close(calendar_); }

  Period period_at(Seconds instant) const override {
    const auto next = known_.upper_bound(instant);
    if (next != known_.end() && next->second.contains(instant)) return next->second;
    constexpr size_t capacity = 512;
    if (known_.size() == capacity) known_.clear();
    const Period period = look_up(instant);
    return known_[period.end] = period;
  }

 private:
  Period look_up(Seconds instant) const {
    UErrorCode status = U_ZERO_ERROR;
    api_.ucal_setMillis(calendar_, static_cast<double>(instant) * ms_per_second, &status);
    const auto transition = [&](UTimeZoneTransitionType which, Seconds if_none) {
      UDate time = 0;
      const bool exists = api_.ucal_getTimeZoneTransitionDate(calendar_, which, &time, &status) != 0;
      return exists ? static_cast<Seconds>(time / ms_per_second) : if_none;
    };
    const int32_t saving = api_.ucal_get(calendar_, UCAL_DST_OFFSET, &status);
    const int32_t offset = api_.ucal_get(calendar_, UCAL_ZONE_OFFSET, &status) + saving;
    return {transition(UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE, beginning_of_time),
            transition(UCAL_TZ_TRANSITION_NEXT, end_of_time),
            {.offset = static_cast<Seconds>(offset / ms_per_second), .is_dst = saving != 0}};
  }

  const icu::Library& api_ = *icu::library();
  UCalendar* calendar_;
  mutable std::map<Seconds, Period> known_;  // By their ends. ICU takes microseconds to find one.
};

}  // namespace

std::vector<std::string> icu_zone_names(Aliases aliases, const std::string& region) {
  if (!icu::library()) return {};
  const icu::Library& api = *icu::library();
  UErrorCode status = U_ZERO_ERROR;
  UEnumeration* zones = api.ucal_openTimeZoneIDEnumeration(
      aliases == Aliases::Include ? UCAL_ZONE_TYPE_ANY : UCAL_ZONE_TYPE_CANONICAL,
      region.empty() ? nullptr : region.c_str(), nullptr, &status);
  std::vector<std::string> names;
  while (const char* name = api.uenum_next(zones, nullptr, &status)) {
    if (is_from_iana(name)) names.emplace_back(name);
  }
  api.uenum_close(zones);
  return names;
}

ZonePointer open_icu_zone(std::string_view name) {
  if (!icu::canonical_zone_name(name)) return nullptr;
  UCalendar* calendar = icu::open_calendar(name);
  return calendar == nullptr ? nullptr : std::make_shared<IcuZone>(calendar);
}

}  // namespace i6::internal
