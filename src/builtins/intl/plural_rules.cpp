// Intl.PluralRules (ECMA-402, 17).
#include "builtins/intl/cache.h"
#include "builtins/intl/number_formatter.h"

namespace i6::internal::intl {
namespace {

// The category depends on how the number is shown: "1 star", but "1.0 stars".
class PluralRules : public NumberFormatter {
 public:
  PluralRules(const Settings& settings, Status& status)
      : NumberFormatter(settings, status),
        rules_(api().uplrules_openForType(
            icu_locale_of(settings).c_str(),
            settings[Option::Type] == "ordinal" ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, status)) {}

  void describe(Settings& settings) const override {
    Status status;
    const Names used = names_in(api().uplrules_getKeywords(rules_.get(), status));
    std::string categories;
    for (const char* category : {"zero", "one", "two", "few", "many", "other"}) {
      if (contains(used, category)) (categories += category) += ' ';
    }
    settings.set(Option::PluralCategories, categories);
  }

  std::u16string select(const Amount& amount, Status& status) {
    const UFormattedNumber* shown = format_in_icu(amount, status);
    return output_of(status, [&](char16_t* buffer, int32_t capacity) {
      return api().uplrules_selectFormatted(rules_.get(), shown, buffer, capacity, status);
    });
  }

  std::u16string select_range(const Amount& start, const Amount& end, Status& status) {
    const std::u16string first(format(start, status));
    if (first == format(end, status)) return select(start, status);
    const UFormattedNumberRange* shown = format_range_in_icu(start, end, status);
    return output_of(status, [&](char16_t* buffer, int32_t capacity) {
      return api().uplrules_selectForRange(rules_.get(), shown, buffer, capacity, status);
    });
  }

 private:
  Owned<UPluralRules, &icu::Library::uplrules_close> rules_;
};

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.choice(Option::Type, "cardinal ordinal", "cardinal"));
  TRY(reader.choice(Option::Notation, notations, "standard"));
  TRY(read_compact_display(reader));
  return read_digit_options(reader, 0, 3);
}

using enum Option;
constexpr Option shown[] = {Locale,
                            Option::Type,
                            Notation,
                            CompactDisplay,
                            MinimumIntegerDigits,
                            MinimumFractionDigits,
                            MaximumFractionDigits,
                            MinimumSignificantDigits,
                            MaximumSignificantDigits,
                            PluralCategories,
                            RoundingIncrement,
                            RoundingMode,
                            RoundingPriority,
                            TrailingZeroDisplay};
constexpr ServiceSpec service{.name = "PluralRules",
                              .constructor = Intrinsic::PluralRulesConstructor,
                              .prototype = Intrinsic::PluralRulesPrototype,
                              .primitive_options = PrimitiveOptions::Wrap,
                              .read_options = read_options,
                              .open = open_formatter<PluralRules>,
                              .shown = shown};

Completion<Value> select_one(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const Amount amount = TRY(to_amount(isolate, arguments[0]));
  Status status;
  return finish(isolate, TRY(formatter_as<PluralRules>(isolate, service, object))->select(amount, status),
                status);
}

Completion<Value> select_range(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const auto [start, end] = TRY(to_amount_range(isolate, arguments));
  auto* rules = TRY(formatter_as<PluralRules>(isolate, service, object));
  Status status;
  return finish(isolate, rules->select_range(start, end, status), status);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("select", select_one, 1),
    method("selectRange", select_range, 2),
    to_string_tag("Intl.PluralRules"),
};

}  // namespace
}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec plural_rules_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec plural_rules_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
