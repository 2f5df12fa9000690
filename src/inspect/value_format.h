// Values as Node's `util.inspect` prints them, for `console.log` and the REPL.
//
// An object is shown as a *listing*: a head that says what it is, then its contents, then its properties.
//
//   value_formatter   Walks the objects, and minds depth, cycles, proxies and the limit on memory.
//   value_names       Finds the name of an object's class.
//   value_heads       Makes the head for each kind of object, with value_errors for errors.
//   value_contents    Lists elements, entries and bytes.
//   value_properties  Chooses and lists properties.
//   value_text        Spells primitives, and colours and measures text.
//   value_layout      Breaks a listing into lines.
//
// The getters of listed properties are shown and not called, unless an option asks for that. Script can run
// for what describes an object (its tag, its name, an error's stack, a collection's own iterator), and in the
// method that a class offers for the purpose (custom_inspection.h).
#pragma once

#include <string>

#include "runtime/isolate.h"

namespace i6::internal {

struct Compactness {
  // An object goes on one line only if fewer levels than this lie inside it.
  double levels = 3;
  // Node's older layout, `compact: true`. Any object can go on one line, and braces get no line of their own.
  bool is_legacy = false;
};

enum class CalledGetters : uint8_t { None, All, WithoutSetter, WithSetter };

// Those of `util.inspect`. The limits are whole numbers, or infinite.
struct FormatOptions {
  bool show_hidden = false;
  double depth = 2;
  bool colors = false;
  bool custom_inspect = true;
  bool show_proxy = false;
  double max_array_length = 100;
  double max_string_length = 10000;
  double break_length = 80;
  Compactness compact;
  Value sorted = Value::boolean(false);  // Or a comparator.
  CalledGetters getters = CalledGetters::None;
  bool numeric_separator = false;
};

// Appends to `text`.
Completion<void> format_value(Isolate& isolate, Value value, const FormatOptions& options, std::string& text);
// For the values that need no heap.
std::string format_oddball(Value oddball, const FormatOptions& options);
std::string format_double(double number, const FormatOptions& options);

// One line about a thrown value: "TypeError: x is not a function", or "Uncaught 42". It runs no script.
std::string summarize_exception(Isolate& isolate, Value thrown);

}  // namespace i6::internal
