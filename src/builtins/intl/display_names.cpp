// Intl.DisplayNames (ECMA-402, 12).
#include "builtins/intl/cache.h"
#include "builtins/intl/number_formatter.h"

namespace i6::internal::intl {
namespace {

constexpr Words field_names =
    "era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName";
constexpr UDateTimePatternField fields[] = {
    UDATPG_ERA_FIELD,          UDATPG_YEAR_FIELD,    UDATPG_QUARTER_FIELD, UDATPG_MONTH_FIELD,
    UDATPG_WEEK_OF_YEAR_FIELD, UDATPG_WEEKDAY_FIELD, UDATPG_DAY_FIELD,     UDATPG_DAYPERIOD_FIELD,
    UDATPG_HOUR_FIELD,         UDATPG_MINUTE_FIELD,  UDATPG_SECOND_FIELD,  UDATPG_ZONE_FIELD};

class DisplayNames : public Formatter {
 public:
  DisplayNames(const Settings& settings, Status& status)
      : locale_(icu_locale_of(settings)),
        type_(settings[Option::Type]),
        width_(index_in(widths, settings[Option::Style])) {
    UDisplayContext contexts[] = {
        settings[Option::LanguageDisplay] == "dialect" ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
        settings[Option::Style] == "long" ? UDISPCTX_LENGTH_FULL : UDISPCTX_LENGTH_SHORT,
        UDISPCTX_CAPITALIZATION_FOR_STANDALONE,
        // A language whose region has no name is still named: "French (XY)".
        type_ == "language" && settings[Option::Fallback] == "code" ? UDISPCTX_SUBSTITUTE
                                                                    : UDISPCTX_NO_SUBSTITUTE};
    names_.reset(api().uldn_openForContext(locale_.c_str(), contexts, std::size(contexts), status));
    if (type_ == "dateTimeField") generator_.reset(api().udatpg_open(locale_.c_str(), status));
  }

  // CanonicalCodeForDisplayNames. Empty if the code is not valid.
  std::string canonical_code(const std::string& code) const {
    if (type_ == "language") {
      std::optional<LanguageId> id = LanguageId::parse(code);
      if (id) id->replace_aliases();
      return id ? id->to_string() : "";
    }
    if (type_ == "region") return is_region_subtag(code) ? ascii_upper(code) : "";
    if (type_ == "script") return is_script_subtag(code) ? ascii_title(code) : "";
    if (type_ == "currency") return is_currency_code(code) ? ascii_upper(code) : "";
    if (type_ == "calendar") return is_keyword_value(code) ? ascii_lower(code) : "";
    return is_among(field_names, code) ? code : "";
  }

  // Empty if there is none, which ICU reports as a failure.
  std::u16string name_of(const std::string& code) const {
    constexpr UCurrNameStyle currency_styles[] = {UCURR_LONG_NAME, UCURR_SYMBOL_NAME,
                                                  UCURR_NARROW_SYMBOL_NAME};
    if (type_ == "currency") return currency_name(code, locale_.c_str(), currency_styles[width_]);
    Status status;
    return output_of(status, [&](char16_t* buffer, int32_t capacity) {
      if (type_ == "region")
        return api().uldn_regionDisplayName(names_.get(), code.c_str(), buffer, capacity, status);
      if (type_ == "script")
        return api().uldn_scriptDisplayName(names_.get(), code.c_str(), buffer, capacity, status);
      if (type_ == "language") {
        const std::string locale = LanguageTag::parse(code)->to_icu_locale();
        return api().uldn_localeDisplayName(names_.get(), locale.c_str(), buffer, capacity, status);
      }
      if (type_ == "calendar") {
        const char* calendar = api().uloc_toLegacyType("ca", code.c_str());
        return api().uldn_keyValueDisplayName(names_.get(), "calendar",
                                              calendar != nullptr ? calendar : code.c_str(), buffer, capacity,
                                              status);
      }
      constexpr UDateTimePGDisplayWidth styles[] = {UDATPG_WIDE, UDATPG_ABBREVIATED, UDATPG_NARROW};
      return api().udatpg_getFieldDisplayName(generator_.get(), fields[index_in(field_names, code)],
                                              styles[width_], buffer, capacity, status);
    });
  }

 private:
  std::string locale_;
  std::string type_;
  int width_;
  Owned<ULocaleDisplayNames, &icu::Library::uldn_close> names_;
  PatternGenerator generator_;
};

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.choice(Option::Style, widths, "long"));
  const std::string_view type =
      TRY(reader.choice(Option::Type, "language region script currency calendar dateTimeField"));
  if (type.empty()) return throw_type_error(reader.isolate, "Intl.DisplayNames needs the option type");
  TRY(reader.choice(Option::Fallback, "code none", "code"));
  const std::string_view display =
      TRY(reader.peek_choice(Option::LanguageDisplay, "dialect standard", "dialect"));
  if (type == "language") reader.settings.set(Option::LanguageDisplay, display);
  return {};
}

constexpr Option shown[] = {Option::Locale, Option::Style, Option::Type, Option::Fallback,
                            Option::LanguageDisplay};
constexpr ServiceSpec service{.name = "DisplayNames",
                              .constructor = Intrinsic::DisplayNamesConstructor,
                              .prototype = Intrinsic::DisplayNamesPrototype,
                              .read_options = read_options,
                              .open = open_formatter<DisplayNames>,
                              .shown = shown};

Completion<Value> display_name_of(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const String* given = TRY(to_string(isolate, arguments[0]));
  const auto* display_names = TRY(formatter_as<DisplayNames>(isolate, service, object));
  const Settings settings(object->settings);
  const std::string code = display_names->canonical_code(TRY(to_identifier(isolate, given)));
  if (code.empty()) return throw_range_error(isolate, "Invalid {} code: {}", settings[Option::Type], given);
  if (const std::u16string name = display_names->name_of(code); !name.empty())
    return finish(isolate, name, {});
  return settings[Option::Fallback] == "code" ? String::create(isolate, Text(code)) : Value::undefined();
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("of", display_name_of, 1),
    to_string_tag("Intl.DisplayNames"),
};

}  // namespace
}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec display_names_constructor_spec = intl::service_constructor<intl::service>(2);
constinit const IntrinsicSpec display_names_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
