// Date (ECMA-262, 21.4).
//
// A date is one number: milliseconds since 1970 in UTC, or NaN. calendar.cpp turns it into fields and back,
// time_zone.cpp moves it between UTC and local time, and parse.cpp and format.cpp read and write its
// spellings. No fields are cached on the object: splitting a time takes a few multiplications, and the zone's
// offsets are cached once for all dates.
#pragma once

#include <array>
#include <string>

#include "runtime/isolate.h"

namespace i6::internal {

class LocalZone;

struct JSDate : ObjectOf<Type::Date> {
  static constexpr uint32_t raw_bytes = sizeof(double);

  Unaligned<double> time;
};

namespace date {

inline constexpr int64_t ms_per_second = 1000;
inline constexpr int64_t ms_per_minute = 60 * ms_per_second;
inline constexpr int64_t ms_per_hour = 60 * ms_per_minute;
inline constexpr int64_t ms_per_day = 24 * ms_per_hour;
inline constexpr double max_time = 8.64e15;

// In the order of the constructor's arguments. Months count from 0, and days from 1.
enum Part : uint8_t { Year, Month, Day, Hour, Minute, Second, Millisecond, Weekday };
using Parts = std::array<int32_t, Weekday + 1>;
// As a script gives them: any numbers at all.
using LooseParts = std::array<double, Millisecond + 1>;

Parts split(int64_t time);
// MakeDate of MakeDay and MakeTime.
double join(const LooseParts& parts);
double current_time();
// TimeClip
double clip(double time);

enum class Zone : uint8_t { Local, Utc };

// It is read from the environment when the isolate first needs it, and then stays.
LocalZone& local_zone(Isolate& isolate);
// Local time minus UTC at this moment, in milliseconds.
int64_t local_offset(Isolate& isolate, int64_t time);
// The fields that a clock in the zone shows at a valid time.
Parts split_in(Isolate& isolate, Zone zone, double time);
// The clipped time at which a clock in the zone shows these fields.
double join_in(Isolate& isolate, Zone zone, const LooseParts& parts);
// "Central European Summer Time"
std::string local_zone_name(Isolate& isolate, int64_t time);

// NaN if the text is no date.
double parse(Isolate& isolate, Text text);

enum class Style : uint8_t { Full, DateOnly, TimeOnly, Utc, Iso };
// As UTF-8. "Invalid Date" for NaN.
std::string format(Isolate& isolate, double time, Style style);

inline constexpr std::string_view month_names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

}  // namespace date
}  // namespace i6::internal
