// What a locale calls a time zone at some instant: "CEST", "Mountain Time" or "GMT+05:30".
//
// ICU picks a name by its own rules for the zone, which may be out of date. So it is asked about the latest
// instant at which those rules set the clocks as they really are. If there is none, it names the offset.
#pragma once

#include <map>
#include <optional>

#include "builtins/intl/icu_calls.h"
#include "time/time_zone.h"

namespace i6::internal::intl {

class ZoneNames {
 public:
  // `pattern` is the one field that names a zone, such as "zzzz". `name` is the zone's, if it has one.
  ZoneNames(ZonePointer zone, std::string_view name, std::u16string_view pattern, const std::string& locale,
            Status& status);

  std::u16string name_at(Seconds instant, Status& status);
  // Whether ICU's own rules for the zone are right at this instant.
  bool is_known_to_icu(Seconds instant) const;
  const std::string& icu_name() const { return icu_name_; }

 private:
  std::optional<Seconds> find_match_in_icu(Seconds instant, const Period& period) const;
  std::u16string name_of_offset(Seconds offset, Status& status);
  std::u16string name_of_zero_offset(Status& status);

  std::u16string pattern_;
  ZonePointer zone_;
  std::string icu_name_;
  ZonePointer icu_zone_;  // Null if ICU does not know the zone.
  Calendar icu_calendar_;
  DateFormat formatter_;
  std::map<Seconds, std::u16string> offset_names_;
};

}  // namespace i6::internal::intl
