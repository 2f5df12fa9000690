#include "builtins/intl/date_formatter.h"

#include <algorithm>

#include "builtins/date/date.h"
#include "builtins/intl/time_zones.h"

namespace i6::internal::intl {
namespace {

// ICU has put a narrow space before "AM" since version 72. That broke so many programs that V8 undoes it.
void use_plain_spaces(std::u16string& text) { std::ranges::replace(text, u'\u202f', u' '); }

// Programs ask for en-CA to get "2024-01-31". Version 72 alone has the American order there.
bool restore_canadian_order(std::u16string& pattern, const Settings& settings) {
  const size_t month = pattern.find(u'M');
  const size_t year = pattern.find(u"d/y");
  if (year == std::u16string::npos || month > year) return false;
  const size_t end = std::min(pattern.find_first_not_of(u'y', year + 2), pattern.size());
  pattern.replace(month, end - month, settings[Option::Year] == "2-digit" ? u"yy-MM-dd" : u"y-MM-dd");
  return true;
}

std::string_view choose_hour_cycle(const Settings& settings, const UDateTimePatternGenerator* generator,
                                   Status& status) {
  if (settings.has(Option::HourCycle)) return settings[Option::HourCycle];
  const std::string_view usual = default_hour_cycle(generator, status);
  if (!settings.has(Option::Hour12) || (settings[Option::Hour12] == "true") == has_twelve_hours(usual))
    return usual;
  if (settings[Option::Hour12] == "false") return "h23";
  // Only Japan calls noon zero o'clock.
  LanguageId id = LanguageTag::parse(settings[Option::Locale])->id;
  id.add_likely_subtags();
  return id.region == "JP" ? "h11" : "h12";
}

std::u16string skeleton_of(std::u16string_view pattern, Status& status) {
  return output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udatpg_getSkeleton(nullptr, pattern.data(), size_of(pattern), buffer, capacity, status);
  });
}

std::u16string best_pattern(UDateTimePatternGenerator* generator, const std::u16string& skeleton,
                            std::string_view hour_cycle, Status& status) {
  if (status.failed()) return {};
  const std::u16string wanted = with_hour_cycle(skeleton, hour_cycle);
  const std::u16string pattern = output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udatpg_getBestPatternWithOptions(generator, wanted.data(), size_of(wanted),
                                                  UDATPG_MATCH_HOUR_FIELD_LENGTH, buffer, capacity, status);
  });
  return with_hour_cycle(pattern, hour_cycle);
}

}  // namespace

DateFormatter::DateFormatter(const Settings& settings, Status& status)
    : zone_(icu_time_zone(settings[Option::TimeZone])),
      is_gregorian_(is_among("gregory iso8601", settings[Option::Calendar])),
      is_system_zone_(settings[Option::TimeZone] == system_zone_name()) {
  const std::string locale = icu_locale_of(settings, {Option::Calendar, Option::NumberingSystem});
  if (settings.has(Option::DateStyle) || settings.has(Option::TimeStyle)) {
    open_with_styles(settings, locale, status);
  } else {
    const PatternGenerator generator(api().udatpg_open(locale.c_str(), status));
    pattern_ = best_pattern(generator.get(), date_skeleton(settings),
                            choose_hour_cycle(settings, generator.get(), status), status);
    formatter_ = open_with_pattern(pattern_, locale, status);
  }
  if (status.failed()) return;
  if (locale.starts_with("en_CA") && restore_canadian_order(pattern_, settings))
    api().udat_applyPattern(formatter_.get(), 0, pattern_.data(), size_of(pattern_));
  calendar_ = create_calendar(status);
  use_plain_spaces(pattern_);
  if (is_gregorian_ && settings[Option::NumberingSystem] == "latn") quick_.emplace(pattern_);
  if (quick_ && !quick_->zone_pattern().empty())
    zone_formatter_ = open_with_pattern(quick_->zone_pattern(), locale, status);
  Settings for_ranges = settings;
  for_ranges.set(Option::HourCycle, hour_cycle_of(pattern_));
  range_locale_ = icu_locale_of(for_ranges, {Option::Calendar, Option::NumberingSystem, Option::HourCycle});
}

DateFormatter::DateFormat DateFormatter::open_with_pattern(const std::u16string& pattern,
                                                           const std::string& locale, Status& status) const {
  return DateFormat(api().udat_open(UDAT_PATTERN, UDAT_PATTERN, locale.c_str(), zone_.data(), size_of(zone_),
                                    pattern.data(), size_of(pattern), status));
}

// DateTimeStyleFormat
void DateFormatter::open_with_styles(const Settings& settings, const std::string& locale, Status& status) {
  static_assert(UDAT_NONE == -1 && UDAT_FULL == 0 && UDAT_SHORT == 3);
  const auto style = [&](Option option) {
    return static_cast<UDateFormatStyle>(index_in(date_styles, settings[option]));
  };
  formatter_.reset(api().udat_open(style(Option::TimeStyle), style(Option::DateStyle), locale.c_str(),
                                   zone_.data(), size_of(zone_), nullptr, 0, status));
  if (status.failed()) return;
  pattern_ = output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udat_toPattern(formatter_.get(), 0, buffer, capacity, status);
  });
  if (!settings.has(Option::TimeStyle) || !(settings.has(Option::HourCycle) || settings.has(Option::Hour12)))
    return;

  const PatternGenerator generator(api().udatpg_open(locale.c_str(), status));
  const std::string_view hour_cycle = choose_hour_cycle(settings, generator.get(), status);
  if (has_twelve_hours(hour_cycle) == has_twelve_hours(hour_cycle_of(pattern_))) {
    pattern_ = with_hour_cycle(pattern_, hour_cycle);
  } else {
    std::u16string skeleton = skeleton_of(pattern_, status);
    std::erase_if(skeleton, [](char16_t letter) { return letter == 'a' || letter == 'b' || letter == 'B'; });
    pattern_ = best_pattern(generator.get(), skeleton, hour_cycle, status);
  }
  api().udat_applyPattern(formatter_.get(), 0, pattern_.data(), size_of(pattern_));
}

Calendar DateFormatter::create_calendar(Status& status) const {
  Calendar calendar(api().ucal_clone(api().udat_getCalendar(formatter_.get()), status));
  // JavaScript has no Julian calendar before 1582. ICU refuses to change that for some kinds of calendar.
  Status refusal;
  if (is_gregorian_ && !status.failed())
    api().ucal_setGregorianChange(calendar.get(), -2 * date::max_time, refusal);
  return calendar;
}

void DateFormatter::describe(Settings& settings) const {
  const std::string_view hour_cycle = hour_cycle_of(pattern_);
  settings.set(Option::HourCycle, hour_cycle);
  settings.set(Option::Hour12, hour_cycle.empty() ? "" : has_twelve_hours(hour_cycle) ? "true" : "false");
  if (!settings.has(Option::DateStyle) && !settings.has(Option::TimeStyle))
    describe_pattern(pattern_, settings);
}

int64_t DateFormatter::offset_at(double time, Status& status) {
  api().ucal_setMillis(calendar_.get(), time, status);
  return api().ucal_get(calendar_.get(), UCAL_ZONE_OFFSET, status) +
         api().ucal_get(calendar_.get(), UCAL_DST_OFFSET, status);
}

double DateFormatter::reconcile(Isolate& isolate, double time) {
  if (!is_system_zone_) return time;
  Status status;
  const int64_t wanted = date::local_offset(isolate, static_cast<int64_t>(time));
  const auto shifted = [&](double guess) {
    return time + static_cast<double>(wanted - offset_at(guess, status));
  };
  const double first_guess = shifted(time);
  // The shift may cross a change of offset.
  return first_guess == time ? time : shifted(first_guess);
}

// Formats the time that the calendar is set to.
std::u16string DateFormatter::format_in_icu(const DateFormat& format, Status& status) const {
  std::u16string text = output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udat_formatCalendar(format.get(), calendar_.get(), buffer, capacity, nullptr, status);
  });
  use_plain_spaces(text);
  return text;
}

std::u16string_view DateFormatter::format(double time, Status& status) {
  const int64_t local_time = static_cast<int64_t>(time) + offset_at(time, status);
  if (!quick_ || !quick_->is_usable()) return output_ = format_in_icu(formatter_, status);
  const std::u16string zone_name = zone_formatter_ != nullptr ? format_in_icu(zone_formatter_, status) : u"";
  if (const std::u16string_view text = quick_->format(local_time, zone_name); !text.empty()) return text;
  const LabelledText result = format_with_fields(time, status);
  quick_->learn(local_time, zone_name, result);
  return output_ = result.text;
}

LabelledText DateFormatter::format_with_fields(double time, Status& status) {
  const Owned<UFieldPositionIterator, &icu::Library::ufieldpositer_close> fields(
      api().ufieldpositer_open(status));
  api().ucal_setMillis(calendar_.get(), time, status);
  LabelledText result{output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udat_formatCalendarForFields(formatter_.get(), calendar_.get(), buffer, capacity,
                                              fields.get(), status);
  })};
  if (status.failed()) return {};
  use_plain_spaces(result.text);
  int32_t begin = 0;
  int32_t end = 0;
  for (int32_t field = 0; (field = api().ufieldpositer_next(fields.get(), &begin, &end)) >= 0;)
    result.types.push_back({date_part_type(field), begin, end});
  return result;
}

LabelledText DateFormatter::format_range(double start, double end, Status& status) {
  if (range_formatter_ == nullptr) {
    const std::u16string skeleton = skeleton_of(pattern_, status);
    range_formatter_.reset(api().udtitvfmt_open(range_locale_.c_str(), skeleton.data(), size_of(skeleton),
                                                zone_.data(), size_of(zone_), status));
  }
  const Calendar end_calendar = create_calendar(status);
  const Owned<UFormattedDateInterval, &icu::Library::udtitvfmt_closeResult> result(
      api().udtitvfmt_openResult(status));
  if (status.failed()) return {};
  api().ucal_setMillis(calendar_.get(), start, status);
  api().ucal_setMillis(end_calendar.get(), end, status);
  api().udtitvfmt_formatCalendarToResult(range_formatter_.get(), calendar_.get(), end_calendar.get(),
                                         result.get(), status);
  LabelledText range = LabelledText::of(api().udtitvfmt_resultAsValue(result.get(), status), status);
  use_plain_spaces(range.text);
  // The ends differ in nothing that is shown.
  return range.sources.empty() ? format_with_fields(start, status) : range;
}

}  // namespace i6::internal::intl
