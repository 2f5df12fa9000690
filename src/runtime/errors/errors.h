// Throwing the engine's own errors. Messages follow V8's wording, which programs match on.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "runtime/isolate.h"

namespace i6::internal {

// Describes a value without running script: `#<Point>` for an object, the text itself for a string.
std::string describe(Isolate& isolate, Value value);

// Fills a `{}` in a message.
class MessageArgument {
 public:
  MessageArgument(Value value) : kind_(Kind::Value), value_(value) {}
  MessageArgument(const Cell* cell) : MessageArgument(Value(cell)) {}
  MessageArgument(StaticName name) : MessageArgument(name.value) {}
  MessageArgument(PropertyKey key)
      : MessageArgument(key.is_index() ? MessageArgument(key.index()) : MessageArgument(key.name())) {}
  MessageArgument(std::string_view utf8) : text_(utf8) {}
  MessageArgument(const char* utf8) : text_(utf8) {}
  MessageArgument(const std::string& utf8) : text_(utf8) {}
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  MessageArgument(Number number) : kind_(Kind::Number), number_(static_cast<double>(number)) {}

  std::string to_utf8(Isolate& isolate) const;

 private:
  enum class Kind : uint8_t { Text, Value, Number };

  Kind kind_ = Kind::Text;
  Value value_;
  double number_ = 0;
  std::string_view text_;
};

// A new error with a stack trace, and with a `message` unless that is undefined.
JSObject* create_error(Isolate& isolate, Intrinsic prototype, Value message);
[[gnu::cold]] Thrown throw_error(Isolate& isolate, Intrinsic prototype, const char* format,
                                 std::initializer_list<MessageArgument> arguments = {});

template <typename... Parts>
Thrown throw_type_error(Isolate& isolate, const char* format, const Parts&... parts) {
  return throw_error(isolate, Intrinsic::TypeErrorPrototype, format, {parts...});
}
template <typename... Parts>
Thrown throw_range_error(Isolate& isolate, const char* format, const Parts&... parts) {
  return throw_error(isolate, Intrinsic::RangeErrorPrototype, format, {parts...});
}
template <typename... Parts>
Thrown throw_reference_error(Isolate& isolate, const char* format, const Parts&... parts) {
  return throw_error(isolate, Intrinsic::ReferenceErrorPrototype, format, {parts...});
}
template <typename... Parts>
Thrown throw_syntax_error(Isolate& isolate, const char* format, const Parts&... parts) {
  return throw_error(isolate, Intrinsic::SyntaxErrorPrototype, format, {parts...});
}

Thrown throw_stack_overflow(Isolate& isolate);

// The messages that more than one place gives. One that a single place gives stands there.
namespace messages {
inline constexpr const char* not_a_function = "{} is not a function";
inline constexpr const char* not_a_constructor = "{} is not a constructor";
inline constexpr const char* not_iterable = "{} is not iterable";
inline constexpr const char* not_an_object = "{} is not an object";
inline constexpr const char* cannot_read_from_nullish = "Cannot read properties of {} (reading '{}')";
inline constexpr const char* cannot_write_to_nullish = "Cannot set properties of {} (setting '{}')";
inline constexpr const char* not_defined = "{} is not defined";
inline constexpr const char* called_on_non_object = "{} called on non-object";
inline constexpr const char* called_on_nullish = "{} called on null or undefined";
inline constexpr const char* incompatible_receiver = "Method {} called on incompatible receiver {}";
inline constexpr const char* requires_new = "Constructor {} requires 'new'";
inline constexpr const char* iterator_result_not_an_object = "Iterator result {} is not an object";
inline constexpr const char* invalid_array_length = "Invalid array length";
inline constexpr const char* invalid_string_length = "Invalid string length";
inline constexpr const char* uninitialized_binding = "Cannot access '{}' before initialization";
inline constexpr const char* assignment_to_constant = "Assignment to constant variable.";
inline constexpr const char* read_only_property = "Cannot assign to read only property '{}' of {} '{}'";
inline constexpr const char* cannot_redefine = "Cannot redefine property: {}";
inline constexpr const char* cannot_delete = "Cannot delete property '{}' of {}";
inline constexpr const char* not_extensible = "Cannot add property {}, object is not extensible";
inline constexpr const char* mixed_bigint = "Cannot mix BigInt and other types, use explicit conversions";
inline constexpr const char* detached_buffer = "Cannot perform {} on a detached ArrayBuffer";
}  // namespace messages

}  // namespace i6::internal
