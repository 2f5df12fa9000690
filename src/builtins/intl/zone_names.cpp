#include "builtins/intl/zone_names.h"

#include <algorithm>

#include "base/unicode/unicode.h"
#include "builtins/date/date.h"
#include "builtins/intl/time_zones.h"
#include "time/gregorian.h"
#include "time/icu_zones.h"

namespace i6::internal::intl {
namespace {

// ICU takes this as the name of a zone whose offset never changes.
std::string icu_name_of_offset(Seconds offset) { return "GMT" + offset_identifier(offset); }

}  // namespace

ZoneNames::ZoneNames(ZonePointer zone, std::string_view name, std::u16string_view pattern,
                     const std::string& locale, Status& status)
    : pattern_(pattern),
      zone_(std::move(zone)),
      icu_name_(name),
      icu_zone_(open_icu_zone(name)),
      formatter_(open_date_format(pattern, locale, status)) {
  if (const Period period = zone_->period_at(0); icu_zone_ == nullptr && period.is_forever()) {
    icu_name_ = icu_name_of_offset(period.type.offset);
    icu_zone_ = zone_;
  }
  if (icu_zone_ != nullptr) icu_calendar_.reset(icu::open_calendar(icu_name_));
}

std::u16string ZoneNames::name_at(Seconds instant, Status& status) {
  const Period period = zone_->period_at(instant);
  if (pattern_.starts_with(u'O'))
    return period.type.offset == 0 ? name_of_zero_offset(status) : name_of_offset(period.type.offset, status);
  const std::optional<Seconds> match = find_match_in_icu(instant, period);
  if (!match) return name_of_offset(period.type.offset, status);
  api().ucal_setMillis(icu_calendar_.get(), static_cast<double>(*match * date::ms_per_second), status);
  return format_calendar(formatter_, icu_calendar_, status);
}

bool ZoneNames::is_known_to_icu(Seconds instant) const {
  return find_match_in_icu(instant, zone_->period_at(instant)) == instant;
}

std::optional<Seconds> ZoneNames::find_match_in_icu(Seconds instant, const Period& period) const {
  if (icu_calendar_ == nullptr) return std::nullopt;
  const LocalTimeType first = icu_zone_->period_at(instant).type;
  if (first.offset == period.type.offset && first.is_dst == period.type.is_dst) return instant;

  // In ICU, daylight saving time is always the later of the two.
  const bool is_summer = zone_->is_summer_time(period);
  // From this year on, ICU's rules only repeat themselves.
  constexpr Seconds last_to_search = gregorian::first_day_of_month(2100, 0) * seconds_per_day;
  for (Seconds candidate = instant; candidate > beginning_of_time;) {
    const Period in_icu = icu_zone_->period_at(candidate);
    if (in_icu.type.offset == period.type.offset && in_icu.type.is_dst == is_summer) return candidate;
    candidate = std::min(in_icu.begin - 1, last_to_search);
  }
  return std::nullopt;
}

std::u16string ZoneNames::name_of_offset(Seconds offset, Status& status) {
  std::u16string& name = offset_names_[offset];
  if (name.empty()) {
    const Calendar calendar(icu::open_calendar(icu_name_of_offset(offset)));
    if (calendar != nullptr) name = format_calendar(formatter_, calendar, status);
  }
  return name;
}

// Older versions of ICU write just "GMT". "GMT+0" or "GMT+00:00" is made from their name for ten hours.
std::u16string ZoneNames::name_of_zero_offset(Status& status) {
  std::u16string name = name_of_offset(10 * seconds_per_hour, status);
  const std::u16string twenty = name_of_offset(20 * seconds_per_hour, status);
  const auto difference = static_cast<size_t>(std::ranges::mismatch(name, twenty).in1 - name.begin());
  if (difference == name.size()) return name;
  // The digits of some numbering systems are surrogate pairs.
  const size_t digit_length = is_trail_surrogate(name[difference]) ? 2 : 1;
  const size_t one = difference + 1 - digit_length;
  const std::u16string zero = name.substr(one + digit_length, digit_length);
  return name.replace(one, digit_length, pattern_ == u"O" ? u"" : zero);
}

}  // namespace i6::internal::intl
