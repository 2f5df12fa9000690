#include "inspect/value_format.h"

#include "heap/forbidding_scopes.h"
#include "inspect/value_formatter.h"
#include "inspect/value_names.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {

Completion<void> format_value(Isolate& isolate, Value value, const FormatOptions& options,
                              std::string& text) {
  return ValueFormatter(isolate, options).format(value, text);
}

std::string format_oddball(Value oddball, const FormatOptions& options) {
  if (oddball.is_boolean()) return toned(oddball.is_true() ? "true" : "false", Tone::Number, options);
  return oddball.is_null() ? toned("null", Tone::Null, options)
                           : toned("undefined", Tone::Undefined, options);
}

std::string format_double(double number, const FormatOptions& options) {
  const std::string digits = number == 0 && std::signbit(number) ? "-0" : format_number(number);
  return toned(options.numeric_separator ? with_separators(digits) : digits, Tone::Number, options);
}

std::string summarize_exception(Isolate& isolate, Value thrown) {
  const NoScriptScope no_script(isolate);
  auto* object = thrown.try_as<JSObject>(isolate);
  if (object == nullptr)
    return "Uncaught " +
           (thrown.is<BigInt>(isolate) ? describe(isolate, thrown) + "n" : describe(isolate, thrown));
  // Older code throws instances of its own constructors, which have a message but no name.
  std::string name = peek_text(object, names::name);
  if (name.empty()) name = peek_class_name(object);
  const std::string message = peek_text(object, names::message);
  // A DOMException has getters for both. Its stack, already formatted, starts with what they return.
  if (object->type() == Type::Error && !peek_property(object, names::message).is<String>(isolate)) {
    const std::string stack = peek_text(object, symbols::stack_trace);
    if (!stack.empty()) return stack.substr(0, stack.find("\n    at "));
  }
  if (object->type() != Type::Error && !name.ends_with("Error") && message.empty())
    return "Uncaught " + describe(isolate, thrown);
  return message.empty() ? name : name + ": " + message;
}

}  // namespace i6::internal
