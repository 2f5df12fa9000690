// Formatting dates and ranges of them.
//
// ICU's rules for time zones may be out of date. So it is given the time on the zone's clocks as if that were
// UTC, and the zone's name (zone_names.h) then takes the place of "UTC" in what it wrote.
#pragma once

#include <map>
#include <optional>

#include "builtins/intl/date_pattern.h"
#include "builtins/intl/lunisolar_days.h"
#include "builtins/intl/service.h"
#include "builtins/intl/temporal_formats.h"
#include "builtins/intl/zone_names.h"

namespace i6::internal::intl {

inline constexpr Words date_styles = "full long medium short";

class DateFormatter : public Formatter {
 public:
  DateFormatter(const Settings& settings, Status& status);

  // Settings without a time zone mean the isolate's local one, also after a snapshot has been restored.
  Completion<void> attach(Isolate& isolate, const Settings& settings) override;
  void describe(Settings& settings) const override;

  // The settings of the formatter for a class of Temporal. Nothing if these show no part of its objects.
  const std::optional<Settings>& settings_for(Type type);
  std::string_view calendar() const { return settings_[Option::Calendar]; }

  // Valid until the next call.
  std::u16string_view format(double time, Status& status);
  LabelledText format_with_fields(double time, Status& status);
  LabelledText format_range(double start, double end, Status& status);

 private:
  void open_with_styles(const Settings& settings, Status& status);
  Calendar create_calendar(Status& status) const;
  int64_t local_time_at(double time) const;
  // Empty if the pattern shows none.
  std::u16string zone_name_at(double time, Status& status);
  LabelledText format_by_icu(int64_t local_time, Status& status);
  std::optional<SubstituteDays> substitutes_at(double time, Status& status);
  void correct_date(LabelledText& formatted, double time, Status& status);
  LabelledText format_both_in_full(double start, double end, Status& status);
  void insert_zone_names(LabelledText& formatted, double start, double end, Status& status);

  Settings settings_;
  std::map<Type, std::optional<Settings>> temporal_settings_;
  std::string locale_;
  std::string range_locale_;
  std::u16string pattern_;
  bool is_gregorian_;
  std::optional<temporal::Calendar> lunisolar_;
  std::string zone_identifier_;
  ZonePointer zone_;
  std::optional<ZoneNames> zone_names_;
  DateFormat formatter_;
  Calendar calendar_;
  std::optional<QuickDatePattern> quick_;
  std::u16string output_;
  Owned<UDateIntervalFormat, &icu::Library::udtitvfmt_close> range_formatter_;  // Opened on first use.
};

}  // namespace i6::internal::intl
