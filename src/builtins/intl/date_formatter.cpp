#include "builtins/intl/date_formatter.h"

#include <algorithm>

#include "builtins/date/date.h"
#include "builtins/intl/time_zones.h"
#include "heap/forbidding_scopes.h"
#include "time/gregorian.h"
#include "time/local_zone.h"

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

Seconds instant_of(double time) { return floor_divide(static_cast<int64_t>(time), date::ms_per_second); }

}  // namespace

DateFormatter::DateFormatter(const Settings& settings, Status& status)
    : settings_(settings),
      locale_(icu_locale_of(settings, {Option::Calendar, Option::NumberingSystem})),
      is_gregorian_(is_among("gregory iso8601", settings[Option::Calendar])),
      lunisolar_(find_lunisolar_calendar(settings[Option::Calendar])) {
  if (settings.has(Option::DateStyle) || settings.has(Option::TimeStyle)) {
    open_with_styles(settings, status);
  } else {
    const PatternGenerator generator(api().udatpg_open(locale_.c_str(), status));
    pattern_ = best_pattern(generator.get(), date_skeleton(settings),
                            choose_hour_cycle(settings, generator.get(), status), status);
    formatter_ = open_date_format(pattern_, locale_, status);
  }
  if (status.failed()) return;
  if (locale_.starts_with("en_CA") && restore_canadian_order(pattern_, settings))
    api().udat_applyPattern(formatter_.get(), 0, pattern_.data(), size_of(pattern_));
  calendar_ = create_calendar(status);
  use_plain_spaces(pattern_);
  if (is_gregorian_ && settings[Option::NumberingSystem] == "latn") quick_.emplace(pattern_);
  Settings for_ranges = settings;
  for_ranges.set(Option::HourCycle, hour_cycle_of(pattern_));
  range_locale_ = icu_locale_of(for_ranges, {Option::Calendar, Option::NumberingSystem, Option::HourCycle});
}

Completion<void> DateFormatter::attach(Isolate& isolate, const Settings& settings) {
  const NoScriptScope no_script(isolate);
  zone_identifier_ = settings[Option::TimeZone];
  if (zone_identifier_.empty()) {
    zone_identifier_ = local_time_zone(isolate);
    zone_ = date::local_zone(isolate).zone();
  } else {
    const ZoneResult opened = open_time_zone(zone_identifier_);
    if (opened.zone == nullptr) return throw_range_error(isolate, "{}", opened.error);
    zone_ = opened.zone;
  }
  Status status;
  if (const std::u16string field = zone_field_of(pattern_); !field.empty())
    zone_names_.emplace(zone_, zone_identifier_, field, locale_, status);
  return status.check(isolate);
}

// DateTimeStyleFormat
void DateFormatter::open_with_styles(const Settings& settings, Status& status) {
  static_assert(UDAT_NONE == -1 && UDAT_FULL == 0 && UDAT_SHORT == 3);
  const auto style = [&](Option option) {
    return static_cast<UDateFormatStyle>(index_in(date_styles, settings[option]));
  };
  formatter_.reset(api().udat_open(style(Option::TimeStyle), style(Option::DateStyle), locale_.c_str(),
                                   utc_zone.data(), size_of(utc_zone), nullptr, 0, status));
  if (status.failed()) return;
  pattern_ = output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udat_toPattern(formatter_.get(), 0, buffer, capacity, status);
  });
  if (!settings.has(Option::TimeStyle) || !(settings.has(Option::HourCycle) || settings.has(Option::Hour12)))
    return;

  const PatternGenerator generator(api().udatpg_open(locale_.c_str(), status));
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
  settings.set(Option::TimeZone, zone_identifier_);
  const std::string_view hour_cycle = hour_cycle_of(pattern_);
  settings.set(Option::HourCycle, hour_cycle);
  settings.set(Option::Hour12, hour_cycle.empty() ? "" : has_twelve_hours(hour_cycle) ? "true" : "false");
  if (!settings.has(Option::DateStyle) && !settings.has(Option::TimeStyle))
    describe_pattern(pattern_, settings);
}

const std::optional<Settings>& DateFormatter::settings_for(Type type) {
  if (!temporal_settings_.contains(type))
    temporal_settings_[type] = temporal_settings(settings_, pattern_, type);
  return temporal_settings_[type];
}

int64_t DateFormatter::local_time_at(double time) const {
  return static_cast<int64_t>(time) + (zone_->period_at(instant_of(time)).type.offset * date::ms_per_second);
}

std::u16string DateFormatter::zone_name_at(double time, Status& status) {
  if (!zone_names_) return {};
  std::u16string name = zone_names_->name_at(instant_of(time), status);
  use_plain_spaces(name);
  return name;
}

// In a range, ICU writes everything from the second date on for the end, even what both dates share.
void DateFormatter::insert_zone_names(LabelledText& formatted, double start, double end, Status& status) {
  for (const LabelledText::Span& span : formatted.types) {
    if (span.label != zone_name_type) continue;
    const auto has_begun = [&](const LabelledText::Span& source) { return source.begin <= span.begin; };
    const bool is_of_end = std::ranges::all_of(formatted.sources, has_begun);
    formatted.replace(span, zone_name_at(is_of_end ? end : start, status));
  }
}

std::optional<SubstituteDays> DateFormatter::substitutes_at(double time, Status& status) {
  if (!lunisolar_ || status.failed()) return std::nullopt;
  return find_substitute_days(*lunisolar_, calendar_.get(),
                              floor_divide(local_time_at(time), date::ms_per_day), status);
}

void DateFormatter::correct_date(LabelledText& formatted, double time, Status& status) {
  const std::optional<SubstituteDays> substitutes = substitutes_at(time, status);
  if (!substitutes) return;
  for (const LabelledText::Span& span : formatted.types) {
    const std::optional<int64_t> day = substitutes->for_part(span.label);
    if (!day) continue;
    const LabelledText other = format_by_icu(*day * date::ms_per_day, status);
    const auto same = std::ranges::find(other.types, span.label, &LabelledText::Span::label);
    if (same != other.types.end())
      formatted.replace(span, other.text.substr(same->begin, same->end - same->begin));
  }
}

// For ends that ICU misreads: it cannot tell which parts they share.
LabelledText DateFormatter::format_both_in_full(double start, double end, Status& status) {
  LabelledText range = format_with_fields(start, status);
  const LabelledText second = format_with_fields(end, status);
  if (second.text == range.text) return range;
  range.sources.push_back({"startRange", 0, size_of(range.text)});
  range.text += u" \u2013 ";
  const int32_t shift = size_of(range.text);
  range.text += second.text;
  range.sources.push_back({"endRange", shift, size_of(range.text)});
  for (const LabelledText::Span& span : second.types)
    range.types.push_back({span.label, span.begin + shift, span.end + shift});
  return range;
}

std::u16string_view DateFormatter::format(double time, Status& status) {
  const int64_t local_time = local_time_at(time);
  if (!quick_ || !quick_->is_usable()) {
    if (zone_names_ || lunisolar_) return output_ = format_with_fields(time, status).text;
    api().ucal_setMillis(calendar_.get(), static_cast<double>(local_time), status);
    output_ = format_calendar(formatter_, calendar_, status);
    use_plain_spaces(output_);
    return output_;
  }
  const std::u16string zone_name = zone_name_at(time, status);
  if (const std::u16string_view text = quick_->format(local_time, zone_name); !text.empty()) return text;
  const LabelledText result = format_with_fields(time, status);
  quick_->learn(local_time, zone_name, result);
  return output_ = result.text;
}

LabelledText DateFormatter::format_by_icu(int64_t local_time, Status& status) {
  const Owned<UFieldPositionIterator, &icu::Library::ufieldpositer_close> fields(
      api().ufieldpositer_open(status));
  api().ucal_setMillis(calendar_.get(), static_cast<double>(local_time), status);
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

LabelledText DateFormatter::format_with_fields(double time, Status& status) {
  LabelledText result = format_by_icu(local_time_at(time), status);
  correct_date(result, time, status);
  insert_zone_names(result, time, time, status);
  return result;
}

LabelledText DateFormatter::format_range(double start, double end, Status& status) {
  if (substitutes_at(start, status) || substitutes_at(end, status))
    return format_both_in_full(start, end, status);
  if (range_formatter_ == nullptr) {
    const std::u16string skeleton = skeleton_of(pattern_, status);
    range_formatter_.reset(api().udtitvfmt_open(range_locale_.c_str(), skeleton.data(), size_of(skeleton),
                                                utc_zone.data(), size_of(utc_zone), status));
  }
  // ICU shortens a zone's name to suit the range. That is left to it wherever its rules are right.
  const bool is_named_by_icu = zone_names_ && zone_names_->is_known_to_icu(instant_of(start)) &&
                               zone_names_->is_known_to_icu(instant_of(end));
  const auto calendar_at = [&](double time) {
    Calendar calendar = create_calendar(status);
    if (is_named_by_icu)
      api().ucal_setTimeZone(calendar.get(), widen(zone_names_->icu_name()).c_str(), -1, status);
    api().ucal_setMillis(calendar.get(), is_named_by_icu ? time : static_cast<double>(local_time_at(time)),
                         status);
    return calendar;
  };
  const Calendar start_calendar = calendar_at(start);
  const Calendar end_calendar = calendar_at(end);
  const Owned<UFormattedDateInterval, &icu::Library::udtitvfmt_closeResult> result(
      api().udtitvfmt_openResult(status));
  if (status.failed()) return {};
  api().udtitvfmt_formatCalendarToResult(range_formatter_.get(), start_calendar.get(), end_calendar.get(),
                                         result.get(), status);
  LabelledText range = LabelledText::of(api().udtitvfmt_resultAsValue(result.get(), status), status);
  use_plain_spaces(range.text);
  // The ends differ in nothing that is shown.
  if (range.sources.empty()) return format_with_fields(start, status);
  if (!is_named_by_icu) insert_zone_names(range, start, end, status);
  return range;
}

}  // namespace i6::internal::intl
