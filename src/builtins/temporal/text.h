// The strings of Temporal's values, with no options.
#pragma once

#include "builtins/temporal/temporal.h"
#include "time/iso_writer.h"

namespace i6::internal::temporal {

inline Value to_string_value(Heap& heap, const IsoWriter& writer) {
  return String::create(heap, writer.text());
}

// What `toJSON` gives, for an object of any of Temporal's classes. It neither allocates nor fails.
IsoWriter text_of(const JSObject* object);

}  // namespace i6::internal::temporal
