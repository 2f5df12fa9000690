#include "builtins/intl/number_formatter.h"

#include <algorithm>
#include <charconv>

#include "base/unicode/unicode.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal::intl {
namespace {

// ICU takes a number whole, and cannot be interrupted.
constexpr uint32_t max_digits = 1'000'000;
constexpr size_t bytes_per_digit = 16;

Thrown throw_too_many_digits(Isolate& isolate) {
  return throw_range_error(isolate, "Intl cannot format a number of more than {} digits", max_digits);
}

Completion<Amount> exact_amount(Isolate& isolate, Text decimal) {
  const bool is_negative = decimal[0] == '-';
  if (decimal.length() - (is_negative ? 1 : 0) > max_digits) return throw_too_many_digits(isolate);
  TRY(require_room(isolate, decimal.length() * bytes_per_digit));
  return Amount{is_negative ? -1.0 : 1.0, decimal.to_utf8()};
}

Completion<Amount> bigint_amount(Isolate& isolate, const BigInt* integer) {
  constexpr uint32_t digits_per_limb = 19;  // At least.
  if (integer->length() > (max_digits / digits_per_limb) + 1) return throw_too_many_digits(isolate);
  return exact_amount(isolate, TRY(TRY(bigint_to_string(isolate, integer))->flatten()));
}

// The amount times a power of ten.
std::string decimal_of(const Amount& amount, int scale) {
  std::string text = amount.decimal.empty() ? format_number(std::fabs(amount.number)) : amount.decimal;
  if (amount.decimal.empty() && std::signbit(amount.number)) text.insert(0, "-");
  if (scale == 0 || std::isinf(amount.number)) return text;
  const size_t mark = std::min(text.find_first_of("eE"), text.size());
  const int64_t exponent = mark == text.size() ? 0 : std::strtoll(&text[mark + 1], nullptr, 10);
  return text.substr(0, mark) + "e" + std::to_string(exponent + scale);
}

// The digits of a number, as it prints, after rounding half away from zero.
struct RoundedDigits {
  static constexpr int max_integer_length = 16;
  static constexpr int max_fraction_length = 8;
  static constexpr double limit = 1e13;
  static constexpr double smallest = 1e-12;

  RoundedDigits(double magnitude, int scale, int minimum_fraction, int maximum_fraction) {
    // A leading zero takes any carry.
    std::ranges::fill(buffer, '0');
    char* end = std::to_chars(buffer + 1, std::end(buffer), magnitude, std::chars_format::fixed).ptr;
    char* point = std::find(buffer, end, '.');
    std::copy(point + 1, std::end(buffer), point);
    point += scale;
    end = point + maximum_fraction;
    if (*end >= '5') {
      char* digit = end - 1;
      while (*digit == '9') *digit-- = '0';
      ++*digit;
    }
    while (end > point + minimum_fraction && end[-1] == '0') --end;
    const char* begin = buffer;
    while (begin < point - 1 && *begin == '0') ++begin;
    digits = {begin, end};
    fraction_length = static_cast<int>(end - point);
  }

  char buffer[48];
  std::string_view digits;
  int fraction_length;
};

}  // namespace

// ToIntlMathematicalValue
Completion<Amount> to_amount(Isolate& isolate, Value value) {
  if (is_number(isolate, value)) return Amount{number_value(isolate, value)};
  const Value primitive = TRY(to_primitive(isolate, value, PreferredType::Number));
  if (primitive.is<BigInt>(isolate)) return bigint_amount(isolate, primitive.as<BigInt>(isolate));
  const double number = TRY(to_number(isolate, primitive));
  if (!primitive.is<String>(isolate) || !std::isfinite(number) || number == 0) return Amount{number};
  const Text text = trim_number_text(TRY(primitive.as<String>(isolate)->flatten()));
  if (radix_of_prefix(text) != 10) return bigint_amount(isolate, TRY(parse_bigint(isolate, text)));
  return exact_amount(isolate, text);
}

Completion<std::pair<Amount, Amount>> to_amount_range(Isolate& isolate, const Arguments& arguments) {
  TRY(require_both_ends(isolate, arguments));
  const Amount start = TRY(to_amount(isolate, arguments[0]));
  const Amount end = TRY(to_amount(isolate, arguments[1]));
  if (std::isnan(start.number) || std::isnan(end.number))
    return throw_range_error(isolate, "A range cannot start or end at NaN");
  return std::pair(start, end);
}

NumberFormatter::NumberFormatter(const Settings& settings, Status& status)
    : locale_(icu_locale_of(settings, {Option::NumberingSystem})),
      skeleton_(number_skeleton(settings)),
      is_unit_(settings.has(Option::Unit)),
      result_(api().unumf_openResult(status)),
      scale_(settings[Option::Style] == "percent" ? 2 : 0),
      minimum_fraction_(settings.integer(Option::MinimumFractionDigits)),
      maximum_fraction_(settings.integer(Option::MaximumFractionDigits)) {
  // A range is scaled here, since ICU 72 scales it twice if its ends look alike.
  const std::u16string scaled = scale_ == 0 ? skeleton_ : skeleton_ + u" scale/100";
  formatter_.reset(
      api().unumf_openForSkeletonAndLocale(scaled.data(), size_of(scaled), locale_.c_str(), status));
  // Names of units and currencies depend on the digits, by way of plural rules.
  has_shapes_ = !is_unit_ && settings[Option::CurrencyDisplay] != "name" &&
                settings[Option::NumberingSystem] == "latn" && settings[Option::Notation] == "standard" &&
                settings[Option::RoundingMode] == "halfExpand" &&
                settings[Option::RoundingIncrement] == "1" && settings[Option::MinimumIntegerDigits] == "1" &&
                settings[Option::TrailingZeroDisplay] == "auto" &&
                is_among("auto never always", settings[Option::SignDisplay]) &&
                !settings.has(Option::MaximumSignificantDigits) &&
                maximum_fraction_ <= RoundedDigits::max_fraction_length;
}

const UFormattedNumber* NumberFormatter::format_in_icu(const Amount& amount, Status& status) {
  if (amount.decimal.empty()) {
    // ICU would show the sign bit of a NaN.
    const double number = std::isnan(amount.number) ? std::fabs(amount.number) : amount.number;
    api().unumf_formatDouble(formatter_.get(), number, result_.get(), status);
  } else {
    api().unumf_formatDecimal(formatter_.get(), amount.decimal.data(), size_of(amount.decimal), result_.get(),
                              status);
  }
  return result_.get();
}

const UFormattedNumberRange* NumberFormatter::format_range_in_icu(const Amount& start, const Amount& end,
                                                                  Status& status) {
  if (range_formatter_ == nullptr) {
    range_result_.reset(api().unumrf_openResult(status));
    range_formatter_.reset(api().unumrf_openForSkeletonWithCollapseAndIdentityFallback(
        skeleton_.data(), size_of(skeleton_), UNUM_RANGE_COLLAPSE_AUTO, UNUM_IDENTITY_FALLBACK_APPROXIMATELY,
        locale_.c_str(), nullptr, status));
  }
  const std::string first = decimal_of(start, scale_);
  const std::string second = decimal_of(end, scale_);
  api().unumrf_formatDecimalRange(range_formatter_.get(), first.data(), size_of(first), second.data(),
                                  size_of(second), range_result_.get(), status);
  return range_result_.get();
}

// The fast path. Numbers with the same sign, and as many digits on each side of the point, have the same
// *shape*: they differ in nothing but those digits. So ICU formats the first of each shape, and the rest
// overwrite that.
std::u16string_view NumberFormatter::format_by_shape(double number, Status& status) {
  constexpr size_t lengths = RoundedDigits::max_integer_length + RoundedDigits::max_fraction_length + 1;
  const RoundedDigits rounded(std::fabs(number), scale_, minimum_fraction_, maximum_fraction_);
  shapes_.resize(2 * lengths * (maximum_fraction_ + 1));
  std::u16string& shape = shapes_[(((rounded.fraction_length * lengths) + rounded.digits.size()) * 2) +
                                  (std::signbit(number) ? 1 : 0)];
  if (shape.empty()) {
    const std::u16string_view text =
        text_of(api().unumf_resultAsValue(format_in_icu({number}, status), status), status);
    // The name of a currency could have digits of its own.
    if (std::ranges::count_if(text, is_decimal_digit) == std::ssize(rounded.digits)) shape = text;
    return text;
  }
  const char* digit = rounded.digits.data();
  for (char16_t& unit : shape) {
    if (is_decimal_digit(unit)) unit = *digit++;
  }
  return shape;
}

std::u16string_view NumberFormatter::format(const Amount& amount, Status& status) {
  const double magnitude = std::fabs(amount.number);
  if (has_shapes_ && amount.decimal.empty() && magnitude < RoundedDigits::limit &&
      (magnitude >= RoundedDigits::smallest || magnitude == 0))
    return format_by_shape(amount.number, status);
  return text_of(api().unumf_resultAsValue(format_in_icu(amount, status), status), status);
}

void NumberFormatter::refine_types(Parts& parts, const Amount& start, const Amount& end) const {
  for (Part& part : parts) {
    const double number =
        (part.source != nullptr && std::string_view(part.source) == "endRange" ? end : start).number;
    const std::string_view type = part.type;
    if (type == "minusSign" && (std::isnan(number) || !std::signbit(number))) part.type = "plusSign";
    if (type == "integer" && !std::isfinite(number)) part.type = std::isnan(number) ? "nan" : "infinity";
    if (type == "percentSign" && is_unit_) part.type = "unit";
  }
}

Parts NumberFormatter::partition(const Amount& amount, Status& status) {
  Parts parts =
      LabelledText::of(api().unumf_resultAsValue(format_in_icu(amount, status), status), status).partition();
  refine_types(parts, amount, amount);
  return parts;
}

Parts NumberFormatter::partition_range(const Amount& start, const Amount& end, Status& status) {
  LabelledText text =
      LabelledText::of(api().unumrf_resultAsValue(format_range_in_icu(start, end, status), status), status);
  // One approximate number stands for both ends.
  if (text.sources.size() == 2 && text.sources[0].begin == text.sources[1].begin) text.sources.clear();
  Parts parts = text.partition_range();
  refine_types(parts, start, end);
  return parts;
}

}  // namespace i6::internal::intl
