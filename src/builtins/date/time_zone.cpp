// Local time. Offsets come from the C library, which follows `TZ` and the system's current zone files and
// costs nothing to load. ICU is asked only for the zone's long name.
#include <ctime>
#include <optional>

#include "base/icu.h"
#include "builtins/date/date.h"

namespace i6::internal::date {
namespace {

std::tm ask_system(int64_t time) {
  const time_t seconds = (time - (time < 0 ? ms_per_second - 1 : 0)) / ms_per_second;
  std::tm local{};
  localtime_r(&seconds, &local);
  return local;
}

int64_t system_offset(int64_t time) { return ask_system(time).tm_gmtoff * ms_per_second; }

class TimeZone {
 public:
  explicit TimeZone(Isolate& /*isolate*/) { tzset(); }

  int64_t offset_at(int64_t time) {
    const int64_t number = time >> period_bits;
    Period& period = periods_[static_cast<uint64_t>(number) % periods_.size()];
    if (period.number != number) {
      const int64_t offset = system_offset(number << period_bits);
      period = {static_cast<int32_t>(number), offset == system_offset((number + 1) << period_bits)
                                                  ? static_cast<int32_t>(offset)
                                                  : changes};
    }
    return period.offset == changes ? system_offset(time) : period.offset;
  }

  const std::string& name_at(int64_t time) {
    const std::tm local = ask_system(time);
    const bool is_daylight = is_ahead_of_standard(time);
    std::string& name = is_daylight ? daylight_name_ : standard_name_;
    if (name.empty())
      name = look_up_name(local.tm_zone, is_daylight ? icu::Season::Daylight : icu::Season::Standard);
    return name;
  }

 private:
  // Time is cut into periods of six days. No zone changes its offset and changes back within one.
  static constexpr int period_bits = 29;
  static constexpr int32_t changes = INT32_MIN;
  struct Period {
    int32_t number = INT32_MIN;
    int32_t offset = 0;
  };

  // Zone files say that Ireland saves a negative hour in winter, but its names follow the usual way.
  static bool is_ahead_of_standard(int64_t time) {
    constexpr int64_t half_year = 182 * ms_per_day;
    const std::tm now = ask_system(time);
    const std::tm other = ask_system(time + half_year);
    return now.tm_isdst > 0 ? now.tm_gmtoff >= other.tm_gmtoff
                            : other.tm_isdst > 0 && now.tm_gmtoff > other.tm_gmtoff;
  }

  static std::string look_up_name(std::string_view abbreviation, icu::Season season) {
    if (abbreviation == "UTC") return "Coordinated Universal Time";
    const std::optional<std::u16string> name = icu::local_time_zone_name(season);
    return name ? Text(*name).to_utf8() : std::string(abbreviation);
  }

  std::array<Period, 1024> periods_;
  std::string standard_name_;
  std::string daylight_name_;
};

TimeZone& time_zone(Isolate& isolate) { return isolate.service<TimeZone>(Service::Date); }

}  // namespace

int64_t local_offset(Isolate& isolate, int64_t time) { return time_zone(isolate).offset_at(time); }

std::string local_zone_name(Isolate& isolate, int64_t time) { return time_zone(isolate).name_at(time); }

Parts split_in(Isolate& isolate, Zone zone, double time) {
  const auto whole = static_cast<int64_t>(time);
  return split(zone == Zone::Utc ? whole : whole + local_offset(isolate, whole));
}

double join_in(Isolate& isolate, Zone zone, const LooseParts& parts) {
  const double shown = join(parts);
  if (zone == Zone::Utc || !(std::fabs(shown) <= max_time + ms_per_day)) return clip(shown);
  // An hour that a change of offset repeats or skips is read with the offset from before the change.
  const auto local = static_cast<int64_t>(shown);
  const int64_t before = local_offset(isolate, local - ms_per_day);
  const int64_t after = local_offset(isolate, local + ms_per_day);
  const bool is_past_change = before != after && local_offset(isolate, local - before) != before &&
                              local_offset(isolate, local - after) == after;
  return clip(static_cast<double>(local - (is_past_change ? after : before)));
}

}  // namespace i6::internal::date
