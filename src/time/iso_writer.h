// Writes the strings of ISO 8601 and RFC 9557.
#pragma once

#include "time/zoned_time.h"

namespace i6::internal::temporal {

// How much of a time is shown.
struct Precision {
  bool has_seconds = true;
  std::optional<int> digits;  // Of the fraction. Without a number, as many as it needs.
};

// Whether an annotation is shown. `Auto` leaves out only the ISO calendar.
enum class Show : uint8_t { Auto, Always, Never, Critical };

struct ZonedStyle {
  Precision precision;
  Show offset = Show::Auto;
  Show zone = Show::Auto;
  Show calendar = Show::Auto;
};

// Builds one string in place. Each method appends to it, and returns the writer.
class IsoWriter {
 public:
  static constexpr size_t max_zone_name_length = 64;

  std::string_view text() const { return {letters_, size_}; }

  IsoWriter& add(char letter) {
    I6_ASSERT(size_ < sizeof(letters_));
    letters_[size_++] = letter;
    return *this;
  }
  IsoWriter& add(std::string_view text);

  // These three end with the calendar.
  IsoWriter& plain_date(IsoDate date, Calendar calendar, Show show = Show::Auto);
  IsoWriter& plain_year_month(IsoDate date, Calendar calendar, Show show = Show::Auto);
  IsoWriter& plain_month_day(IsoDate date, Calendar calendar, Show show = Show::Auto);
  IsoWriter& instant(Nanoseconds instant, Precision precision = {});
  // A zone without a name goes by its offset.
  IsoWriter& zoned_date_time(Nanoseconds instant, int64_t from_utc, std::string_view zone_name,
                             Calendar calendar, const ZonedStyle& style = {});
  IsoWriter& zoned_date_time(const ZonedDateTime& zoned, const ZonedStyle& style = {});
  IsoWriter& time(TimeOfDay time, Precision precision = {});
  IsoWriter& date_time(IsoDateTime date_time, Precision precision = {});
  // With seconds only if it has any.
  IsoWriter& offset(int64_t nanoseconds);
  IsoWriter& zone(const Zone& zone);
  IsoWriter& calendar_annotation(Calendar calendar, Show show);
  IsoWriter& month_code(MonthCode code);
  IsoWriter& duration(const Duration& duration, Precision precision = {});

 private:
  IsoWriter& year_month(IsoDate date);
  IsoWriter& date(IsoDate date);
  IsoWriter& padded(uint32_t number, size_t width);
  IsoWriter& integer(uint64_t number);
  IsoWriter& fraction(uint32_t billionths, Precision precision);

  // The longest is a date and time with all annotations.
  char letters_[80 + max_zone_name_length];
  size_t size_ = 0;
};

}  // namespace i6::internal::temporal
