// How Intl.DateTimeFormat shows the objects of Temporal.
//
// Each class has only some of the components, so it gets a formatter of its own, whose settings are derived
// from those that the script asked for. A plain date or time is shown as if it were in UTC.
#pragma once

#include "builtins/intl/settings.h"

namespace i6::internal::intl {

// GetDateTimeFormat and AdjustDateTimeStyleFormat. `pattern` is the one that the general settings have led
// to. Nothing if they ask only for what the class lacks.
std::optional<Settings> temporal_settings(const Settings& general, std::u16string_view pattern, Type type);

// Throws unless a formatter with this calendar may show the object.
Completion<void> check_calendar(Isolate& isolate, const JSObject* object, std::string_view calendar);
// In milliseconds. It can be up to a day beyond the range of Date.
double time_to_format(const JSObject* object);

}  // namespace i6::internal::intl
