// Intl.Collator (ECMA-402, 10), and localeCompare.
#include <algorithm>

#include "builtins/intl/cache.h"
#include "builtins/intl/letter_ranks.h"
#include "builtins/intl/long_collation.h"
#include "builtins/string/string.h"

namespace i6::internal::intl {
namespace {

class Collator : public Formatter {
 public:
  Collator(const Settings& settings, Status& status) {
    LanguageTag tag{LanguageTag::parse(settings[Option::Locale])->id};
    const std::string_view collation =
        settings[Option::Usage] == "search" ? "search" : settings[Option::Collation];
    if (!collation.empty()) tag.keywords.emplace("co", collation);
    collator_.reset(api().ucol_open(tag.to_icu_locale().c_str(), status));
    if (status.failed()) return;
    const auto set = [&](UColAttribute attribute, UColAttributeValue value) {
      api().ucol_setAttribute(collator_.get(), attribute, value, status);
    };
    // An absent option keeps the locale's default.
    const auto choose = [&](UColAttribute attribute, Option option, Words words,
                            std::initializer_list<UColAttributeValue> values) {
      if (settings.has(option)) set(attribute, values.begin()[index_in(words, settings[option])]);
    };
    // Canonically equivalent texts must compare equal.
    set(UCOL_NORMALIZATION_MODE, UCOL_ON);
    choose(UCOL_NUMERIC_COLLATION, Option::Numeric, "true false", {UCOL_ON, UCOL_OFF});
    choose(UCOL_ALTERNATE_HANDLING, Option::IgnorePunctuation, "true false",
           {UCOL_SHIFTED, UCOL_NON_IGNORABLE});
    choose(UCOL_CASE_FIRST, Option::CaseFirst, case_orders, {UCOL_UPPER_FIRST, UCOL_LOWER_FIRST, UCOL_OFF});
    choose(UCOL_STRENGTH, Option::Sensitivity, sensitivities,
           {UCOL_PRIMARY, UCOL_SECONDARY, UCOL_PRIMARY, UCOL_TERTIARY});
    if (settings[Option::Sensitivity] == "case") set(UCOL_CASE_LEVEL, UCOL_ON);
  }

  static constexpr Words sensitivities = "base accent case variant";

  void describe(Settings& settings) const override {
    Status status;
    const auto get = [&](UColAttribute attribute) {
      return api().ucol_getAttribute(collator_.get(), attribute, status);
    };
    if (!settings.has(Option::Collation) || settings[Option::Usage] == "search")
      settings.set(Option::Collation, "default");
    settings.set_default(Option::Numeric, "false");
    settings.set_default(Option::IgnorePunctuation,
                         get(UCOL_ALTERNATE_HANDLING) == UCOL_SHIFTED ? "true" : "false");
    settings.set_default(Option::CaseFirst, get(UCOL_CASE_FIRST) == UCOL_UPPER_FIRST ? "upper" : "false");
  }

  I6_INLINE Completion<int> compare(Isolate& isolate, const String* first, const String* second) {
    const int order = ranks_.compare(first->text(), second->text());
    return order != LetterRanks::undecided ? order : compare_slowly(isolate, first, second);
  }

 private:
  static constexpr uint32_t short_length = 512;
  // Ranking the letters takes as long as some thousands of comparisons.
  static constexpr uint64_t comparisons_before_ranking = 1000;

  [[gnu::noinline]] Completion<int> compare_slowly(Isolate& isolate, const String* first_string,
                                                   const String* second_string) {
    const Text first = first_string->text();
    const Text second = second_string->text();
    if (++slow_comparisons_ == comparisons_before_ranking) ranks_.learn(collator_.get());
    if (first == second) return 0;
    if (std::max(first.length(), second.length()) > short_length)
      return collate_long_texts(isolate, collator_.get(), first, second);
    char16_t left[short_length];
    char16_t right[short_length];
    first.copy_to(left);
    second.copy_to(right);
    return api().ucol_strcoll(collator_.get(), left, static_cast<int32_t>(first.length()), right,
                              static_cast<int32_t>(second.length()));
  }

  Owned<UCollator, &icu::Library::ucol_close> collator_;
  uint64_t slow_comparisons_ = 0;
  LetterRanks ranks_;
};

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.choice(Option::Usage, "sort search", "sort"));
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::Collation));
  TRY(reader.boolean(Option::Numeric));
  TRY(reader.choice(Option::CaseFirst, case_orders));
  TRY(reader.choice(Option::Sensitivity, Collator::sensitivities, "variant"));
  return reader.boolean(Option::IgnorePunctuation);
}

constexpr Option keywords[] = {Option::Collation, Option::CaseFirst, Option::Numeric};
constexpr Option shown[] = {
    Option::Locale,    Option::Usage,   Option::Sensitivity, Option::IgnorePunctuation,
    Option::Collation, Option::Numeric, Option::CaseFirst};
constexpr ServiceSpec service{.name = "Collator",
                              .constructor = Intrinsic::CollatorConstructor,
                              .prototype = Intrinsic::CollatorPrototype,
                              .plain_call = PlainCall::Constructs,
                              .primitive_options = PrimitiveOptions::Wrap,
                              .read_options = read_options,
                              .relevant_keywords = keywords,
                              .open = open_formatter<Collator>,
                              .shown = shown};

Completion<Value> bound_compare(Isolate& isolate, const Arguments& arguments) {
  const String* first = TRY(to_flat_string(isolate, arguments[0]));
  const String* second = TRY(to_flat_string(isolate, arguments[1]));
  auto* collator =
      TRY(formatter_as<Collator>(isolate, service, arguments.captured(isolate).as<JSIntl>(isolate)));
  return Value::smi(TRY(collator->compare(isolate, first, second)));
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    accessor("compare", get_bound_method<service, bound_compare, 2>),
    to_string_tag("Intl.Collator"),
};

}  // namespace

}  // namespace i6::internal::intl

namespace i6::internal {

Completion<Value> string_locale_compare(Isolate& isolate, const Arguments& arguments) {
  const String* first = TRY(this_string(isolate, arguments, "localeCompare"));
  const String* second = TRY(to_flat_string(isolate, arguments[0]));
  auto* collator =
      TRY(intl::formatter_as<intl::Collator>(isolate, intl::service, arguments[1], arguments[2]));
  return Value::smi(TRY(collator->compare(isolate, first, second)));
}

constinit const IntrinsicSpec collator_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec collator_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
