// Intl.Locale (ECMA-402, 15). An object holds only its tag, which each method parses.
#include <functional>

#include "builtins/intl/date_pattern.h"
#include "builtins/intl/service.h"
#include "builtins/intl/time_zones.h"

namespace i6::internal::intl {
namespace {

constexpr Words weekday_names = "sun mon tue wed thu fri sat sun";
constexpr int days_per_week = 7;

bool is_variant_list(std::string_view text) {
  const std::optional<LanguageId> id = LanguageId::parse("und-Zzzz-ZZ-" + std::string(text));
  return id.has_value();
}

bool is_first_day(std::string_view text) {
  return is_among("0 1 2 3 4 5 6 7", text) || is_keyword_value(text);
}

// UpdateLanguageId and MakeLocaleRecord
Completion<void> apply_options(OptionReader& reader, LanguageTag& tag) {
  Settings& settings = reader.settings;
  TRY(reader.identifier(Option::Language, is_language_subtag));
  TRY(reader.identifier(Option::Script, is_script_subtag));
  TRY(reader.identifier(Option::Region, is_region_subtag));
  TRY(reader.identifier(Option::Variants, is_variant_list));
  if (settings.has(Option::Language)) tag.id.language = settings[Option::Language];
  if (settings.has(Option::Script)) tag.id.script = ascii_title(settings[Option::Script]);
  if (settings.has(Option::Region)) tag.id.region = ascii_upper(settings[Option::Region]);
  if (settings.has(Option::Variants))
    tag.id.variants = LanguageId::parse("und-" + std::string(settings[Option::Variants]))->variants;

  TRY(reader.keyword(Option::Calendar));
  TRY(reader.keyword(Option::Collation));
  TRY(reader.identifier(Option::FirstDayOfWeek, is_first_day));
  if (settings[Option::FirstDayOfWeek].size() == 1)
    settings.set(Option::FirstDayOfWeek, word_at(weekday_names, settings.integer(Option::FirstDayOfWeek)));
  TRY(reader.choice(Option::HourCycle, hour_cycles));
  TRY(reader.choice(Option::CaseFirst, case_orders));
  TRY(reader.boolean(Option::Numeric));
  TRY(reader.keyword(Option::NumberingSystem));
  for (const Option option : {Option::Calendar, Option::Collation, Option::FirstDayOfWeek, Option::HourCycle,
                              Option::CaseFirst, Option::Numeric, Option::NumberingSystem}) {
    if (settings.has(option)) tag.keywords[keyword_of(option)] = settings[option];
  }
  return {};
}

Value initialize_locale(JSIntl* object, const LanguageTag& tag) {
  object->settings = String::intern(object->heap(), Text(tag.to_string()));
  object->set_kind(Intrinsic::LocalePrototype);
  return object;
}

Completion<Value> locale_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "Intl.Locale");
  auto* object =
      TRY(create_from_constructor<JSIntl>(isolate, arguments.new_target, Intrinsic::LocalePrototype));
  Value given = arguments[0];
  if (!given.is<String>(isolate) && !given.is<JSObject>(isolate))
    return throw_type_error(isolate,
                            "First argument to Intl.Locale constructor must be a string or an object");
  const auto* other = given.try_as<JSIntl>(isolate);
  given = other != nullptr && other->is(Intrinsic::LocalePrototype) ? other->settings.get()
                                                                    : TRY(to_string(isolate, given));
  OptionReader reader(isolate, "Locale");
  TRY(reader.open(arguments[1], PrimitiveOptions::Wrap));
  LanguageTag tag = *LanguageTag::parse(ascii_of(TRY(to_canonical_tag(isolate, given))));
  TRY(apply_options(reader, tag));
  tag.canonicalize();
  return initialize_locale(object, tag);
}

// Makes a method or a getter of a function of the tag.
template <Completion<Value> (*Function)(Isolate&, LanguageTag&)>
Completion<Value> of_tag(Isolate& isolate, const Arguments& arguments) {
  const JSIntl* object =
      TRY(this_intl_object(isolate, arguments, Intrinsic::LocalePrototype, "Intl.Locale.prototype"));
  // The object may come from a snapshot.
  TRY(require_icu(isolate));
  LanguageTag tag = *LanguageTag::parse(ascii_of(object->settings));
  return Function(isolate, tag);
}

Value string_or_undefined(Isolate& isolate, const std::string& text) {
  return text.empty() ? Value::undefined() : String::create(isolate, Text(text));
}

Completion<Value> whole_tag(Isolate& isolate, LanguageTag& tag) {
  return string_or_undefined(isolate, tag.to_string());
}

template <auto Member>
Completion<Value> id_part(Isolate& isolate, LanguageTag& tag) {
  return string_or_undefined(isolate, std::invoke(Member, tag.id));
}

template <Option Which>
Completion<Value> keyword_value(Isolate& isolate, LanguageTag& tag) {
  const auto keyword = tag.keywords.find(keyword_of(Which));
  const bool is_present = keyword != tag.keywords.end();
  if (Which == Option::Numeric) return Value::boolean(is_present && keyword->second.empty());
  return is_present ? String::create(isolate, Text(keyword->second)) : Value::undefined();
}

template <void (LanguageId::*Change)()>
Completion<Value> changed_locale(Isolate& isolate, LanguageTag& tag) {
  (tag.id.*Change)();
  return initialize_locale(create_object<JSIntl>(isolate, Intrinsic::LocalePrototype), tag);
}

// The language, in the region whose customs the tag asks for: RegionPreference.
std::string customs_of(LanguageTag& tag) {
  const auto region_in = [&](const char* key) {
    const std::string& subdivision = tag.keywords[key];
    for (const size_t length : {2, 3}) {
      if (subdivision.size() > length && is_region_subtag(subdivision.substr(0, length)))
        return ascii_upper(subdivision.substr(0, length));
    }
    return std::string();
  };
  LanguageId likely = tag.id;
  likely.add_likely_subtags();
  LanguageId id{tag.id.language};
  for (const std::string& region :
       {region_in("rg"), tag.id.region, region_in("sd"), likely.region, std::string("001")}) {
    if (id.region.empty()) id.region = region;
  }
  return LanguageTag{id}.to_icu_locale();
}

// ICU would fall back on the default locale.
std::string data_locale_of(const LanguageTag& tag) {
  return best_available_locale(tag.id.to_string()).empty() ? "root" : LanguageTag{tag.id}.to_icu_locale();
}

// The value of the keyword if the tag has it, and otherwise those that are in use, the most usual first.
template <Option Which>
Completion<Value> values_in_use(Isolate& isolate, LanguageTag& tag) {
  if (const auto keyword = tag.keywords.find(keyword_of(Which)); keyword != tag.keywords.end())
    return to_array(isolate, Names{keyword->second});
  if (Which == Option::Calendar)
    return to_array(isolate, calendars_of(customs_of(tag), Calendars::Preferred));
  if (Which == Option::Collation) return to_array(isolate, collations_of(data_locale_of(tag)));
  if (Which == Option::NumberingSystem)
    return to_array(isolate, Names{numbering_system_of(data_locale_of(tag))});
  Status status;
  const PatternGenerator generator(api().udatpg_open(customs_of(tag).c_str(), status));
  return to_array(isolate, Names{std::string(default_hour_cycle(generator.get(), status))});
}

Completion<Value> time_zones_in_use(Isolate& isolate, LanguageTag& tag) {
  if (tag.id.region.empty()) return Value::undefined();
  return to_array(isolate, primary_time_zones(tag.id.region));
}

Completion<Value> text_info(Isolate& isolate, LanguageTag& tag) {
  tag.id.add_likely_subtags();
  const bool is_right_to_left = api().uloc_isRightToLeft(LanguageTag{tag.id}.to_icu_locale().c_str()) != 0;
  JSObject* info = create_plain_object(isolate);
  add_property(info, "direction", String::intern(isolate, is_right_to_left ? "rtl" : "ltr"));
  return info;
}

// Days count from Monday as 1. ICU's count from Sunday.
Completion<Value> week_info(Isolate& isolate, LanguageTag& tag) {
  Status status;
  const Calendar calendar(api().ucal_open(u"UTC", -1, customs_of(tag).c_str(), UCAL_GREGORIAN, status));
  TRY(status.check(isolate));
  int first_day = index_in(weekday_names, tag.keywords[keyword_of(Option::FirstDayOfWeek)]);
  if (first_day < 0)
    first_day = api().ucal_getAttribute(calendar.get(), UCAL_FIRST_DAY_OF_WEEK) - UCAL_SUNDAY;
  JSArray* weekend = create_array(isolate);
  for (int day = 1; day <= days_per_week; ++day) {
    const auto in_icu = static_cast<UCalendarDaysOfWeek>(UCAL_SUNDAY + (day % days_per_week));
    if (api().ucal_getDayOfWeekType(calendar.get(), in_icu, status) != UCAL_WEEKDAY)
      TRY(weekend->push(Value::smi(day)));
  }
  JSObject* info = create_plain_object(isolate);
  add_property(info, "firstDay", Value::smi(first_day == 0 ? days_per_week : first_day));
  add_property(info, "weekend", weekend);
  return info;
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::LocaleConstructor),
    method(names::to_string, of_tag<whole_tag>, 0),
    method("maximize", of_tag<changed_locale<&LanguageId::add_likely_subtags>>, 0),
    method("minimize", of_tag<changed_locale<&LanguageId::remove_likely_subtags>>, 0),
    accessor("language", of_tag<id_part<&LanguageId::language>>),
    accessor("script", of_tag<id_part<&LanguageId::script>>),
    accessor("region", of_tag<id_part<&LanguageId::region>>),
    accessor("variants", of_tag<id_part<&LanguageId::variants_text>>),
    accessor("baseName", of_tag<id_part<&LanguageId::to_string>>),
    accessor("calendar", of_tag<keyword_value<Option::Calendar>>),
    accessor("caseFirst", of_tag<keyword_value<Option::CaseFirst>>),
    accessor("collation", of_tag<keyword_value<Option::Collation>>),
    accessor("firstDayOfWeek", of_tag<keyword_value<Option::FirstDayOfWeek>>),
    accessor("hourCycle", of_tag<keyword_value<Option::HourCycle>>),
    accessor("numeric", of_tag<keyword_value<Option::Numeric>>),
    accessor("numberingSystem", of_tag<keyword_value<Option::NumberingSystem>>),
    method("getCalendars", of_tag<values_in_use<Option::Calendar>>, 0),
    method("getCollations", of_tag<values_in_use<Option::Collation>>, 0),
    method("getHourCycles", of_tag<values_in_use<Option::HourCycle>>, 0),
    method("getNumberingSystems", of_tag<values_in_use<Option::NumberingSystem>>, 0),
    method("getTimeZones", of_tag<time_zones_in_use>, 0),
    method("getTextInfo", of_tag<text_info>, 0),
    method("getWeekInfo", of_tag<week_info>, 0),
    to_string_tag("Intl.Locale"),
};

}  // namespace
}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec locale_constructor_spec{.function = intl::locale_constructor,
                                                      .name = "Locale",
                                                      .length = 1,
                                                      .prototype = Intrinsic::LocalePrototype};
constinit const IntrinsicSpec locale_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
