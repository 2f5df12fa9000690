#include "builtins/temporal/text.h"

#include "builtins/temporal/state.h"

namespace i6::internal::temporal {

namespace {

void write_zoned(IsoWriter& writer, const JSZonedDateTime* object) {
  writer.zoned_date_time(object->instant, object->offset(), zone_name_of(object), object->calendar);
}

void write_dated(IsoWriter& writer, Type type, const PlainDateTime& shown) {
  switch (type) {
    case Type::PlainDate: writer.plain_date(shown.date, shown.calendar); break;
    case Type::PlainMonthDay: writer.plain_month_day(shown.date, shown.calendar); break;
    case Type::PlainYearMonth: writer.plain_year_month(shown.date, shown.calendar); break;
    default: writer.date_time(shown.local()).calendar_annotation(shown.calendar, Show::Auto);
  }
}

}  // namespace

IsoWriter text_of(const JSObject* object) {
  I6_ASSERT(is_temporal(object->type()));
  IsoWriter writer;
  switch (object->type()) {
    case Type::Duration: writer.duration(static_cast<const JSDuration*>(object)->contents); break;
    case Type::Instant: writer.instant(static_cast<const JSInstant*>(object)->contents); break;
    case Type::PlainTime: writer.time(static_cast<const JSPlainTime*>(object)->contents); break;
    case Type::ZonedDateTime: write_zoned(writer, static_cast<const JSZonedDateTime*>(object)); break;
    default: write_dated(writer, object->type(), *wall_clock_if_dated(object->heap(), object));
  }
  return writer;
}

}  // namespace i6::internal::temporal
