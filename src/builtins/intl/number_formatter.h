// Formatting numbers, for NumberFormat and for the services that contain one.
#pragma once

#include "builtins/intl/parts.h"
#include "builtins/intl/service.h"

namespace i6::internal::intl {

// The units that NumberFormat knows, in order.
extern const Words sanctioned_units;
bool is_currency_code(std::string_view text);
// Empty if the locale has none.
std::u16string currency_name(std::string_view code, const char* locale, UCurrNameStyle style);

inline constexpr Words notations = "standard scientific engineering compact";

// SetNumberFormatDigitOptions
Completion<void> read_digit_options(OptionReader& reader, int default_minimum_fraction,
                                    int default_maximum_fraction);
// The option `compactDisplay`, which counts only with the compact notation.
Completion<void> read_compact_display(OptionReader& reader);
// All the options of a NumberFormat.
Completion<void> read_number_options(OptionReader& reader);
// The settings in ICU's language of number skeletons. Absent options have their defaults. A percentage is not
// scaled.
std::u16string number_skeleton(const Settings& settings);

// An Intl mathematical value.
struct Amount {
  double number = 0;    // If there is a `decimal`, only its sign counts.
  std::string decimal;  // For what may be more exact than a double.
};
Completion<Amount> to_amount(Isolate& isolate, Value value);
// The first two arguments of formatRange or selectRange.
Completion<std::pair<Amount, Amount>> to_amount_range(Isolate& isolate, const Arguments& arguments);

class NumberFormatter : public Formatter {
 public:
  NumberFormatter(const Settings& settings, Status& status);

  // Each result is valid until the next call.
  const UFormattedNumber* format_in_icu(const Amount& amount, Status& status);
  const UFormattedNumberRange* format_range_in_icu(const Amount& start, const Amount& end, Status& status);
  std::u16string_view format(const Amount& amount, Status& status);

  Parts partition(const Amount& amount, Status& status);
  Parts partition_range(const Amount& start, const Amount& end, Status& status);

 private:
  void refine_types(Parts& parts, const Amount& start, const Amount& end) const;
  std::u16string_view format_by_shape(double number, Status& status);

  std::string locale_;
  std::u16string skeleton_;
  bool is_unit_;
  Owned<UNumberFormatter, &icu::Library::unumf_close> formatter_;
  Owned<UFormattedNumber, &icu::Library::unumf_closeResult> result_;
  Owned<UNumberRangeFormatter, &icu::Library::unumrf_close> range_formatter_;  // Opened on first use.
  Owned<UFormattedNumberRange, &icu::Library::unumrf_closeResult> range_result_;

  // For format_by_shape.
  bool has_shapes_;
  int scale_;  // A power of ten.
  int minimum_fraction_;
  int maximum_fraction_;
  std::vector<std::u16string> shapes_;
};

}  // namespace i6::internal::intl
