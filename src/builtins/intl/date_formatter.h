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

  // Valid until the next call.
  std::u16string_view format(double time, Status& status);
  LabelledText format_with_fields(double time, Status& status);
  LabelledText format_range(double start, double end, Status& status);

 private:
  void open_with_styles(const Settings& settings, const std::string& locale, Status& status);
  Calendar create_calendar(Status& status) const;

  std::u16string zone_;
  std::u16string pattern_;
  std::string range_locale_;
  bool is_gregorian_;
  Owned<UDateFormat, &icu::Library::udat_close> formatter_;
  Calendar calendar_;
  std::optional<QuickDatePattern> quick_;
  std::u16string output_;
  Owned<UDateIntervalFormat, &icu::Library::udtitvfmt_close> range_formatter_;  // Opened on first use.
};

}  // namespace i6::internal::intl
