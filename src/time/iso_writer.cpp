#include "time/iso_writer.h"

#include <charconv>
#include <cmath>
#include <cstring>

namespace i6::internal::temporal {
namespace {

bool is_shown(Calendar calendar, Show show) {
  return show == Show::Auto ? calendar != Calendar::Iso : show != Show::Never;
}

// Whether a month or a day of the year is written as the whole date that stands for it.
bool needs_whole_date(Calendar calendar, Show show) {
  return calendar != Calendar::Iso || is_shown(calendar, show);
}

}  // namespace

IsoWriter& IsoWriter::add(std::string_view text) {
  I6_CHECK(text.size() <= sizeof(letters_) - size_);
  std::memcpy(letters_ + size_, text.data(), text.size());
  size_ += text.size();
  return *this;
}

I6_INLINE IsoWriter& IsoWriter::padded(uint32_t number, size_t width) {
  I6_ASSERT(width <= sizeof(letters_) - size_);
  char* start = letters_ + size_;
  size_ += width;
  for (size_t index = width; index-- > 0; number /= 10) start[index] = static_cast<char>('0' + (number % 10));
  return *this;
}

IsoWriter& IsoWriter::integer(uint64_t number) {
  size_ = std::to_chars(letters_ + size_, std::end(letters_), number).ptr - letters_;
  return *this;
}

IsoWriter& IsoWriter::fraction(uint32_t billionths, Precision precision) {
  constexpr int max_digits = 9;
  if (precision.digits ? *precision.digits == 0 : billionths == 0) return *this;
  add('.').padded(billionths, max_digits);
  if (precision.digits) {
    size_ -= max_digits - *precision.digits;
  } else {
    while (letters_[size_ - 1] == '0') --size_;
  }
  return *this;
}

IsoWriter& IsoWriter::year_month(IsoDate date) {
  if (0 <= date.year && date.year <= 9999) {
    padded(date.year, 4);
  } else {
    add(date.year < 0 ? '-' : '+').padded(std::abs(date.year), 6);
  }
  return add('-').padded(date.month, 2);
}

IsoWriter& IsoWriter::date(IsoDate date) { return year_month(date).add('-').padded(date.day, 2); }

IsoWriter& IsoWriter::time(TimeOfDay time, Precision precision) {
  const auto seconds = static_cast<uint32_t>(time / ns_per_second);
  padded(seconds / 3600, 2).add(':').padded(seconds / 60 % 60, 2);
  if (!precision.has_seconds) return *this;
  return add(':').padded(seconds % 60, 2).fraction(time % ns_per_second, precision);
}

IsoWriter& IsoWriter::date_time(IsoDateTime date_time, Precision precision) {
  return date(date_time.date).add('T').time(date_time.time, precision);
}

IsoWriter& IsoWriter::offset(int64_t nanoseconds) {
  return add(nanoseconds < 0 ? '-' : '+')
      .time(std::abs(nanoseconds), {.has_seconds = nanoseconds % ns_per_minute != 0});
}

IsoWriter& IsoWriter::zone(const Zone& zone) {
  return zone.named != nullptr ? add(zone.named->name()) : offset(zone.offset_minutes * ns_per_minute);
}

IsoWriter& IsoWriter::plain_date(IsoDate date, Calendar calendar, Show show) {
  return this->date(date).calendar_annotation(calendar, show);
}

IsoWriter& IsoWriter::plain_year_month(IsoDate date, Calendar calendar, Show show) {
  return needs_whole_date(calendar, show) ? plain_date(date, calendar, show) : year_month(date);
}

IsoWriter& IsoWriter::plain_month_day(IsoDate date, Calendar calendar, Show show) {
  if (needs_whole_date(calendar, show)) return plain_date(date, calendar, show);
  return padded(date.month, 2).add('-').padded(date.day, 2);
}

IsoWriter& IsoWriter::instant(Nanoseconds instant, Precision precision) {
  return date_time(IsoDateTime::in_utc(instant), precision).add('Z');
}

IsoWriter& IsoWriter::zoned_date_time(Nanoseconds instant, int64_t from_utc, std::string_view zone_name,
                                      Calendar calendar, const ZonedStyle& style) {
  date_time(IsoDateTime::in_utc(instant + from_utc), style.precision);
  if (style.offset != Show::Never) offset(round_offset_to_minutes(from_utc));
  if (style.zone != Show::Never) {
    add(style.zone == Show::Critical ? "[!" : "[");
    (zone_name.empty() ? offset(from_utc) : add(zone_name)).add(']');
  }
  return calendar_annotation(calendar, style.calendar);
}

IsoWriter& IsoWriter::zoned_date_time(const ZonedDateTime& zoned, const ZonedStyle& style) {
  const std::string_view name = zoned.zone.named != nullptr ? zoned.zone.named->name() : std::string_view();
  return zoned_date_time(zoned.instant, zoned.zone.offset_at(zoned.instant), name, zoned.calendar, style);
}

IsoWriter& IsoWriter::calendar_annotation(Calendar calendar, Show show) {
  if (!is_shown(calendar, show)) return *this;
  return add(show == Show::Critical ? "[!u-ca=" : "[u-ca=").add(spec_of(calendar).identifier).add(']');
}

IsoWriter& IsoWriter::month_code(MonthCode code) {
  add('M').padded(code.number, 2);
  return code.is_leap ? add('L') : *this;
}

// TemporalDurationToString
IsoWriter& IsoWriter::duration(const Duration& duration, Precision precision) {
  const auto add_unit = [&](Unit unit, char designator) {
    if (duration[unit] != 0) integer(static_cast<uint64_t>(std::fabs(duration[unit]))).add(designator);
  };
  add(duration.sign() < 0 ? "-P" : "P");
  add_unit(Unit::Year, 'Y');
  add_unit(Unit::Month, 'M');
  add_unit(Unit::Week, 'W');
  add_unit(Unit::Day, 'D');
  const Nanoseconds small_units = magnitude_of(duration.time_from(Unit::Second));
  const bool has_seconds = small_units != 0 || duration.sign() == 0 || precision.digits;
  if (has_seconds || duration[Unit::Hour] != 0 || duration[Unit::Minute] != 0) add('T');
  add_unit(Unit::Hour, 'H');
  add_unit(Unit::Minute, 'M');
  if (!has_seconds) return *this;
  const Division seconds = divide(small_units, ns_per_second);
  return integer(static_cast<uint64_t>(seconds.quotient)).fraction(seconds.remainder, precision).add('S');
}

}  // namespace i6::internal::temporal
