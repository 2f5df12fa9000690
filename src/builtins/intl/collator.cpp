// Intl.Collator (ECMA-402, 10), and localeCompare.
#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/service.h"

namespace i6::internal::intl {
namespace {

// Gives ICU a long text one code unit at a time, so that there is no copy, and ends it early for an
// interrupt.
struct TextIterator : UCharIterator {
  TextIterator(Text units, const Poll& isolate_poll) : UCharIterator{}, text(units), poll(isolate_poll) {
    length = limit = static_cast<int32_t>(text.length());
    getIndex = [](UCharIterator* self, UCharIteratorOrigin origin) { return position_of(self, origin); };
    move = [](UCharIterator* self, int32_t delta, UCharIteratorOrigin origin) {
      return self->index = std::clamp(position_of(self, origin) + delta, 0, self->limit);
    };
    hasNext = [](UCharIterator* self) -> UBool { return static_cast<UBool>(self->index < self->limit); };
    hasPrevious = [](UCharIterator* self) -> UBool { return static_cast<UBool>(self->index > 0); };
    current = [](UCharIterator* self) {
      return self->index < self->limit ? unit_at(self, self->index) : U_SENTINEL;
    };
    next = [](UCharIterator* self) {
      if (static_cast<TextIterator*>(self)->poll.must_stop()) self->limit = self->index;
      return self->index < self->limit ? unit_at(self, self->index++) : U_SENTINEL;
    };
    previous = [](UCharIterator* self) {
      return self->index > 0 ? unit_at(self, --self->index) : U_SENTINEL;
    };
  }

  static int32_t position_of(const UCharIterator* self, UCharIteratorOrigin origin) {
    if (origin == UITER_CURRENT) return self->index;
    return origin == UITER_LIMIT || origin == UITER_LENGTH ? self->limit : 0;
  }
  static UChar32 unit_at(UCharIterator* self, int32_t position) {
    return static_cast<TextIterator*>(self)->text[position];
  }

  Text text;
  const Poll& poll;
};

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

    const char* source = api().ucol_getLocaleByType(collator_.get(), ULOC_ACTUAL_LOCALE, status);
    if (source != nullptr && collation.empty() && (*source == '\0' || std::string_view(source) == "root")) {
      set(UCOL_STRENGTH, UCOL_PRIMARY);
      rank_letters(settings[Option::Numeric] == "true");
    }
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

  Completion<int> compare(Isolate& isolate, Text first, Text second) const {
    if (std::max(first.length(), second.length()) > short_length) return compare_long(isolate, first, second);
    const int order = first.visit(
        [&](auto left) { return second.visit([&](auto right) { return compare_letters(left, right); }); });
    if (order != undecided) return order;
    if (first == second) return 0;
    char16_t left[short_length];
    char16_t right[short_length];
    first.copy_to(left);
    second.copy_to(right);
    return compare_in_icu({left, first.length()}, {right, second.length()});
  }

 private:
  static constexpr uint32_t short_length = 512;
  static constexpr int undecided = 2;
  static constexpr char16_t end_of_latin = 0x180;

  int compare_in_icu(std::u16string_view first, std::u16string_view second) const {
    return api().ucol_strcoll(collator_.get(), first.data(), size_of(first), second.data(), size_of(second));
  }

  Completion<int> compare_long(Isolate& isolate, Text first, Text second) const {
    // ICU keeps a weight for each character that it has passed, for the comparison of accents and case.
    constexpr size_t bytes_per_unit = 8;
    if (first == second) return 0;
    TRY(require_room(isolate, size_t{std::min(first.length(), second.length())} * 2 * bytes_per_unit));
    TextIterator left(first, isolate.poll);
    TextIterator right(second, isolate.poll);
    Status status;
    const int order = api().ucol_strcollIter(collator_.get(), &left, &right, status);
    TRY(isolate.check_stack());
    if (left.limit != left.length || right.limit != right.length) return throw_stack_overflow(isolate);
    TRY(status.check(isolate));
    return order;
  }

  // The fast path. Accents and case only break ties, so most pairs are decided by their first different
  // letter.
  int compare_letters(auto first, auto second) const {
    const auto rank_of = [&](char16_t unit) { return unit < end_of_latin ? ranks_[unit] : 0; };
    const size_t common = std::min(first.size(), second.size());
    for (size_t index = 0; index < common; ++index) {
      const int left = rank_of(first[index]);
      const int right = rank_of(second[index]);
      if (left == 0 || right == 0) return undecided;
      if (left != right) return left < right ? -1 : 1;
    }
    if (first.size() > common && rank_of(first[common]) != 0) return 1;
    if (second.size() > common && rank_of(second[common]) != 0) return -1;
    return undecided;
  }

  // Only for the root collation, which has no contractions of Latin letters. Printable ASCII is ranked,
  // unless it is ignored, and so is whatever is one ASCII character but for its accent.
  void rank_letters(bool digits_form_numbers) {
    const auto order = [&](char16_t first, char16_t second) {
      return compare_in_icu({&first, 1}, {&second, 1});
    };
    const auto precedes = [&](char16_t first, char16_t second) { return order(first, second) < 0; };
    std::u16string ascii;
    for (char16_t unit = ' '; unit < max_ascii; ++unit) {
      if (compare_in_icu({&unit, 1}, u"") != 0 && !(digits_form_numbers && is_decimal_digit(unit)))
        ascii += unit;
    }
    std::ranges::sort(ascii, precedes);
    for (char16_t unit = ' '; unit < end_of_latin; ++unit) {
      const auto base = std::ranges::lower_bound(ascii, unit, precedes);
      if (base != ascii.end() && order(*base, unit) == 0)
        ranks_[unit] = static_cast<uint8_t>(base - ascii.begin() + 1);
    }
  }

  Owned<UCollator, &icu::Library::ucol_close> collator_;
  std::array<uint8_t, end_of_latin> ranks_{};  // Zero where only ICU knows.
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
  const auto* collator =
      TRY(formatter_as<Collator>(isolate, service, arguments.captured(isolate).as<JSIntl>(isolate)));
  return Value::smi(TRY(collator->compare(isolate, first->text(), second->text())));
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    accessor("compare", get_bound_method<service, bound_compare, 2>),
    to_string_tag("Intl.Collator"),
};

}  // namespace

Completion<int> compare_strings(Isolate& isolate, const String* first, const String* second, Value locales,
                                Value options) {
  const auto* collator = TRY(formatter_as<Collator>(isolate, service, locales, options));
  return collator->compare(isolate, first->text(), second->text());
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec collator_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec collator_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
