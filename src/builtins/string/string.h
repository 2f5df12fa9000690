// String, its prototype and its iterator (ECMA-262, 22.1 and B.2.2).
//
// string.cpp has the tables, the constructor and the methods that pick characters out. The rest are declared
// here: those that search (string_search.cpp) and those that make a changed copy (string_transform.cpp).
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

Completion<String*> convert_string_receiver(Isolate& isolate, Value receiver, const char* method_name);
Thrown throw_nullish_receiver(Isolate& isolate, const char* method_name);

I6_INLINE Completion<void> require_coercible_receiver(Isolate& isolate, Value receiver,
                                                      const char* method_name) {
  if (I6_UNLIKELY(receiver.is_nullish())) return throw_nullish_receiver(isolate, method_name);
  return {};
}

// RequireObjectCoercible and ToString on `this`. The result is not a rope.
I6_INLINE Completion<String*> this_string(Isolate& isolate, const Arguments& arguments,
                                          const char* method_name) {
  String* string = arguments.receiver().try_as<String>(isolate);
  if (I6_LIKELY(string != nullptr && !string->is_rope())) return string;
  return convert_string_receiver(isolate, arguments.receiver(), method_name);
}

// The same for a method that may have no need of the characters.
I6_INLINE Completion<String*> this_string_or_rope(Isolate& isolate, const Arguments& arguments,
                                                  const char* method_name) {
  if (String* string = arguments.receiver().try_as<String>(isolate); I6_LIKELY(string != nullptr))
    return string;
  return convert_string_receiver(isolate, arguments.receiver(), method_name);
}

// ToIntegerOrInfinity, clamped to [0, length].
I6_INLINE Completion<uint32_t> to_position(Isolate& isolate, Value value, uint32_t length,
                                           uint32_t if_undefined) {
  if (value.is_smi()) return value.to_smi() < 0 ? 0 : std::min(value.to_count(), length);
  if (value.is_undefined()) return if_undefined;
  return static_cast<uint32_t>(std::fmin(std::fmax(TRY(to_integer_or_infinity(isolate, value)), 0), length));
}

// For text that was made outside the heap, at a length that the script chose.
Completion<String*> string_from_units(Isolate& isolate, Text text);

using StringMethod = Completion<Value>(Isolate& isolate, const Arguments& arguments);

StringMethod string_index_of, string_last_index_of, string_includes, string_starts_with, string_ends_with,
    string_match, string_match_all, string_search, string_replace, string_replace_all, string_split;

StringMethod string_to_lower_case, string_to_upper_case, string_to_locale_lower_case,
    string_to_locale_upper_case, string_trim, string_pad_start, string_pad_end, string_repeat,
    string_normalize, string_locale_compare, string_is_well_formed, string_to_well_formed;

// The text is held in place, so that this can be a template argument.
struct HtmlMethod {
  char name[10];
  char tag[7];
  char attribute[6] = "";

  constexpr bool has_attribute() const { return attribute[0] != 0; }
};

// CreateHTML
Completion<Value> create_html(Isolate& isolate, const Arguments& arguments, const HtmlMethod& method);

}  // namespace i6::internal
