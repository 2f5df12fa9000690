// Local time: the isolate's zone, with a cache of its offsets in front.
#include <optional>

#include "base/unicode/icu.h"
#include "builtins/date/date.h"
#include "time/gregorian.h"
#include "time/local_zone.h"

namespace i6::internal::date {
namespace {

class LocalTime {
 public:
  explicit LocalTime(Isolate& /*isolate*/) {}

  LocalZone& local_zone() { return local_zone_; }

  int64_t offset_at(int64_t time) {
    const int32_t offset = offset_of_span_at(time);
    return offset != varies ? offset : period_at(time).type.offset * ms_per_second;
  }

  // The time at which the clocks show `local_time`.
  int64_t time_of(int64_t local_time) {
    // The answer is less than a day away, and so in one of these two spans.
    const int32_t offset = offset_of_span_at(local_time - ms_per_day);
    if (offset != varies && offset == offset_of_span_at(local_time + ms_per_day)) return local_time - offset;
    const Seconds local_seconds = floor_divide(local_time, ms_per_second);
    return local_time + ((zone_.instant_of(local_seconds) - local_seconds) * ms_per_second);
  }

  std::string name_at(int64_t time) {
    const Period period = period_at(time);
    if (period.type.abbreviation == "UTC") return "Coordinated Universal Time";
    const bool is_summer = zone_.is_summer_time(period);
    std::optional<std::string>& name = is_summer ? summer_name_ : standard_name_;
    if (!name) name = look_up_name(is_summer ? icu::Season::Daylight : icu::Season::Standard);
    return name->empty() ? std::string(period.type.abbreviation) : *name;
  }

 private:
  // The cache cuts time into spans of six days. Few of them have a transition.
  static constexpr int span_bits = 29;
  static constexpr int32_t varies = INT32_MIN;
  struct Span {
    int32_t number = INT32_MIN;
    int32_t offset = 0;
  };
  static_assert((int64_t{1} << span_bits) >= 2 * ms_per_day);

  Period period_at(int64_t time) const { return zone_.period_at(floor_divide(time, ms_per_second)); }

  I6_INLINE int32_t offset_of_span_at(int64_t time) {
    const int64_t number = time >> span_bits;
    Span& span = spans_[static_cast<uint64_t>(number) % spans_.size()];
    if (I6_UNLIKELY(span.number != number)) span = look_up_span(number);
    return span.offset;
  }

  I6_NOINLINE Span look_up_span(int64_t number) const {
    const Period period = period_at(number << span_bits);
    const bool is_uniform = period.contains(floor_divide((number + 1) << span_bits, ms_per_second));
    const auto offset = static_cast<int32_t>(period.type.offset * ms_per_second);
    return {static_cast<int32_t>(number), is_uniform ? offset : varies};
  }

  // Empty if ICU is missing, or does not know the zone.
  std::string look_up_name(icu::Season season) {
    const std::string& zone = local_zone_.name();
    if (zone.empty()) return {};
    return Text(icu::long_zone_name(zone, season).value_or(u"")).to_utf8();
  }

  LocalZone local_zone_ = LocalZone::from_environment();
  const TimeZone& zone_ = *local_zone_.zone();
  std::array<Span, 1024> spans_;
  std::optional<std::string> standard_name_;
  std::optional<std::string> summer_name_;
};

LocalTime& local_time(Isolate& isolate) { return isolate.service<LocalTime>(Service::Date); }

}  // namespace

LocalZone& local_zone(Isolate& isolate) { return local_time(isolate).local_zone(); }

int64_t local_offset(Isolate& isolate, int64_t time) { return local_time(isolate).offset_at(time); }

std::string local_zone_name(Isolate& isolate, int64_t time) { return local_time(isolate).name_at(time); }

Parts split_in(Isolate& isolate, Zone zone, double time) {
  const auto whole = static_cast<int64_t>(time);
  return split(zone == Zone::Utc ? whole : whole + local_offset(isolate, whole));
}

double join_in(Isolate& isolate, Zone zone, const LooseParts& parts) {
  const double shown = join(parts);
  if (zone == Zone::Utc || !(std::fabs(shown) <= max_time + ms_per_day)) return clip(shown);
  return clip(static_cast<double>(local_time(isolate).time_of(static_cast<int64_t>(shown))));
}

}  // namespace i6::internal::date
