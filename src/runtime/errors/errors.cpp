#include "runtime/errors/errors.h"

#include <fmt/args.h>
#include <fmt/core.h>

#include "heap/forbidding_scopes.h"
#include "objects/map_log.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

std::string peek_text(JSObject* object, PropertyKey key) {
  const auto* string = peek_property(object, key).try_as<String>(object->heap());
  return string == nullptr ? std::string() : string->to_utf8(Text::max_quoted_length);
}

std::string describe_function(const JSFunction* function) {
  constexpr uint32_t max_length = 128;
  constexpr uint32_t shown_at_end = 2;
  const SharedFunction* shared = function->shared;
  if (shared->is(SharedFunction::IsNative)) {
    return fmt::format("function {}() {{ [native code] }}",
                       shared->name->as<String>(function->heap())->to_utf8());
  }
  const Text source = shared->script->source->text().slice(shared->source_start, shared->source_end);
  if (source.length() <= max_length) return source.to_utf8();
  return source.slice(0, 111).to_utf8() + "...<omitted>..." +
         source.slice(source.length() - shown_at_end, source.length()).to_utf8();
}

std::string describe_object(Isolate& isolate, JSObject* object) {
  while (object->type() == Type::Proxy && static_cast<JSProxy*>(object)->target != nullptr)
    object = static_cast<JSProxy*>(object)->target;
  if (object->type() == Type::Function) return describe_function(static_cast<JSFunction*>(object));
  if (object->type() == Type::Error) {
    const std::string name = peek_text(object, names::name);
    const std::string message = peek_text(object, names::message);
    return name.empty() || message.empty() ? name + message : name + ": " + message;
  }
  if (peek_property(object, names::to_string) ==
      peek_property(isolate.intrinsic(Intrinsic::ObjectPrototype), names::to_string)) {
    if (const auto* constructor = peek_property(object, names::constructor).try_as<JSFunction>(isolate)) {
      const std::string name = constructor->shared->name->as<String>(isolate)->to_utf8();
      if (!name.empty()) return fmt::format("#<{}>", name);
    }
  }
  std::string tag = peek_text(object, symbols::to_string_tag);
  if (tag.empty()) {
    switch (object->type()) {
      case Type::Array: tag = "Array"; break;
      case Type::Date: tag = "Date"; break;
      case Type::RegExp: tag = "RegExp"; break;
      case Type::StringWrapper: tag = "String"; break;
      default: tag = "Object";
    }
  }
  return fmt::format("[object {}]", tag);
}

}  // namespace

std::string describe(Isolate& isolate, Value value) {
  const NoScriptScope no_script(isolate);
  if (is_number(isolate, value)) return format_number(number_value(isolate, value));
  if (auto* object = value.try_as<JSObject>(isolate)) return describe_object(isolate, object);
  if (value.is<String>(isolate)) return value.as<String>(isolate)->to_utf8(Text::max_quoted_length);
  if (value.is<Symbol>(isolate)) return name_to_utf8(isolate, value);
  if (const auto* bigint = value.try_as<BigInt>(isolate)) {
    if (bigint->length() > max_quick_limbs) return "<a very large BigInt>";
    return bigint_to_decimal(bigint);
  }
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  return value.is_null() ? "null" : "undefined";
}

std::string MessageArgument::to_utf8(Isolate& isolate) const {
  if (kind_ == Kind::Text) return std::string(text_);
  return kind_ == Kind::Number ? format_number(number_) : describe(isolate, value_);
}

JSObject* create_error(Isolate& isolate, Intrinsic prototype, Value message) {
  auto* error = create_object<JSError>(isolate, prototype);
  capture_stack_trace(isolate, error);
  if (!message.is_undefined()) error->add_named(names::message, message, Attributes::NonEnumerable);
  return error;
}

Thrown throw_error(Isolate& isolate, Intrinsic prototype, const char* format,
                   std::initializer_list<MessageArgument> arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> parts;
  for (const MessageArgument& argument : arguments) parts.push_back(argument.to_utf8(isolate));
  const std::string text = arguments.size() == 0 ? std::string(format) : fmt::vformat(format, parts);
  const String* message = TRY(String::from_utf8(isolate, text));
  return isolate.throw_value(create_error(isolate, prototype, message));
}

Thrown throw_stack_overflow(Isolate& isolate) {
  return throw_range_error(isolate, "Maximum call stack size exceeded");
}

Completion<bool> fail(Isolate& isolate, OnFailure on_failure, const char* format,
                      std::initializer_list<MessageArgument> arguments) {
  if (on_failure == OnFailure::ReturnFalse) return false;
  return throw_error(isolate, Intrinsic::TypeErrorPrototype, format, arguments);
}

}  // namespace i6::internal
