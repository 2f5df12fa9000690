// The spellings that dates are written in.
#include <fmt/core.h>

#include "builtins/date/date.h"

namespace i6::internal::date {
namespace {

constexpr std::string_view weekday_names[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
constexpr int32_t max_four_digits = 9999;

std::string year_text(int32_t year) { return fmt::format("{}{:04}", year < 0 ? "-" : "", std::abs(year)); }
std::string clock_text(const Parts& parts) {
  return fmt::format("{:02}:{:02}:{:02}", parts[Hour], parts[Minute], parts[Second]);
}

std::string date_text(const Parts& parts) {
  return fmt::format("{} {} {:02} {}", weekday_names[parts[Weekday]], month_names[parts[Month]], parts[Day],
                     year_text(parts[Year]));
}

std::string time_text(Isolate& isolate, int64_t time, const Parts& parts) {
  const int64_t offset = local_offset(isolate, time);
  const int64_t minutes = std::abs(offset) / ms_per_minute;
  return fmt::format("{} GMT{}{:02}{:02} ({})", clock_text(parts), offset < 0 ? '-' : '+', minutes / 60,
                     minutes % 60, local_zone_name(isolate, time));
}

std::string utc_text(const Parts& parts) {
  return fmt::format("{}, {:02} {} {} {} GMT", weekday_names[parts[Weekday]], parts[Day],
                     month_names[parts[Month]], year_text(parts[Year]), clock_text(parts));
}

// Programs write this one by the million, so it does without fmt.
std::string iso_text(const Parts& parts) {
  const bool is_extended = parts[Year] < 0 || parts[Year] > max_four_digits;
  std::string text = is_extended ? "+000000-00-00T00:00:00.000Z" : "0000-00-00T00:00:00.000Z";
  if (parts[Year] < 0) text.front() = '-';
  // Each field's last digit, counted from the end of the text.
  const std::pair<int32_t, size_t> fields[] = {
      {std::abs(parts[Year]), 21}, {parts[Month] + 1, 18}, {parts[Day], 15},       {parts[Hour], 12},
      {parts[Minute], 9},          {parts[Second], 6},     {parts[Millisecond], 2}};
  for (auto [number, distance] : fields) {
    for (; number > 0; number /= 10) text[text.size() - distance++] = static_cast<char>('0' + (number % 10));
  }
  return text;
}

}  // namespace

std::string format(Isolate& isolate, double time, Style style) {
  if (std::isnan(time)) return "Invalid Date";
  const Parts parts =
      split_in(isolate, style == Style::Utc || style == Style::Iso ? Zone::Utc : Zone::Local, time);
  switch (style) {
    case Style::Full: return date_text(parts) + " " + time_text(isolate, static_cast<int64_t>(time), parts);
    case Style::DateOnly: return date_text(parts);
    case Style::TimeOnly: return time_text(isolate, static_cast<int64_t>(time), parts);
    case Style::Utc: return utc_text(parts);
    case Style::Iso: return iso_text(parts);
  }
  I6_UNREACHABLE();
}

}  // namespace i6::internal::date
