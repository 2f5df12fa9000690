// Formatting dates and ranges of them.
#pragma once

#include <optional>

#include "builtins/intl/date_pattern.h"
#include "builtins/intl/service.h"

namespace i6::internal::intl {

inline constexpr Words date_styles = "full long medium short";

class DateFormatter : public Formatter {
 public:
  DateFormatter(const Settings& settings, Status& status);

  void describe(Settings& settings) const override;

  // The time to format in place of `time`. ICU's zone data can be older than the system's, which Date
  // follows, and in the system's zone both must show the same clock.
  double reconcile(Isolate& isolate, double time);

  // Valid until the next call.
  std::u16string_view format(double time, Status& status);
  LabelledText format_with_fields(double time, Status& status);
  LabelledText format_range(double start, double end, Status& status);

 private:
  using DateFormat = Owned<UDateFormat, &icu::Library::udat_close>;

  DateFormat open_with_pattern(const std::u16string& pattern, const std::string& locale,
                               Status& status) const;
  std::u16string format_in_icu(const DateFormat& format, Status& status) const;
  void open_with_styles(const Settings& settings, const std::string& locale, Status& status);
  // Sets the calendar to `time`.
  int64_t offset_at(double time, Status& status);
  Calendar create_calendar(Status& status) const;

  std::u16string zone_;
  std::u16string pattern_;
  std::string range_locale_;
  bool is_gregorian_;
  bool is_system_zone_;
  DateFormat formatter_;
  Calendar calendar_;
  std::optional<QuickDatePattern> quick_;
  DateFormat zone_formatter_;  // For `quick_`.
  std::u16string output_;
  Owned<UDateIntervalFormat, &icu::Library::udtitvfmt_close> range_formatter_;  // Opened on first use.
};

}  // namespace i6::internal::intl
