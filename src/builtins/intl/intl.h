// Intl (ECMA-402), on ICU's C API. This header has what the other built-ins call.
//
// Collator, NumberFormat and the rest are *services*, and all work in one way (service.h). A constructor
// reads its options (settings.h) and negotiates a locale (negotiation.h). The outcome, its *settings*, is one
// short interned string, and that is all the object holds. The ICU objects that do the work make up a
// *formatter*, which a bounded cache outside the heap (cache.h) builds from the settings on demand. So an
// Intl object has no address to fix in a snapshot and needs no finalizer, equal objects share one formatter,
// and `toLocaleString` finds its formatter without making an object at all.
//
// ICU cannot be interrupted, and its memory is not the heap's. So it never sees input of unbounded size at
// once: lists are joined here, and long texts are handed over piecemeal.
//
// To add a service, write its ServiceSpec and its Formatter, and give it rows in runtime/realms/intrinsics.h.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal::intl {

// `numeric` is a Number or a BigInt.
Completion<Value> format_numeric(Isolate& isolate, Value numeric, Value locales, Value options);

enum class DateFields : uint8_t { Date, Time, Both };
// `time` is valid.
Completion<Value> format_date(Isolate& isolate, double time, DateFields fields, Value locales, Value options);
// For a Temporal.Duration, and for an object of any other class of Temporal.
Completion<Value> format_duration(Isolate& isolate, JSObject* duration, Value locales, Value options);
Completion<Value> format_temporal(Isolate& isolate, JSObject* object, Value locales, Value options);

enum class Case : uint8_t { Lower, Upper };
// TransformCase. Returns null for a language that has no case rules of its own.
Completion<String*> convert_case_by_language(Isolate& isolate, String* string, Case wanted, Value locales);

}  // namespace i6::internal::intl
