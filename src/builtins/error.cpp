// Error and its subtypes (ECMA-262, 20.5), with V8's additions for stack traces.
#include "builtins/builtin.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

constexpr double default_stack_trace_limit = 10;

// The steps that all the constructors share.
Completion<JSError*> construct_error(Isolate& isolate, const Arguments& arguments, Intrinsic prototype,
                                     Value message, Value options) {
  const Value new_target = arguments.is_construct() ? arguments.new_target : arguments.function;
  JSError* error = TRY(create_from_constructor<JSError>(isolate, new_target, prototype));
  // The constructors of a subclass are no part of the story of its errors.
  capture_stack_trace(isolate, error, new_target.is<JSFunction>(isolate) ? new_target : arguments.function);
  if (!message.is_undefined())
    error->add_named(names::message, TRY(to_string(isolate, message)), Attributes::NonEnumerable);
  auto* bag = options.try_as<JSObject>(isolate);
  if (bag != nullptr && TRY(has_property(isolate, bag, names::cause)))
    error->add_named(names::cause, TRY(get(isolate, bag, names::cause)), Attributes::NonEnumerable);
  return error;
}

template <Intrinsic Prototype>
Completion<Value> error_constructor(Isolate& isolate, const Arguments& arguments) {
  return construct_error(isolate, arguments, Prototype, arguments[0], arguments[1]);
}

Completion<Value> aggregate_error_constructor(Isolate& isolate, const Arguments& arguments) {
  JSError* error = TRY(
      construct_error(isolate, arguments, Intrinsic::AggregateErrorPrototype, arguments[1], arguments[2]));
  ValueList errors(isolate);
  TRY(append_iterable(isolate, arguments[0], errors));
  error->add_named(names::errors, TRY(create_array_from_list(isolate, errors)), Attributes::NonEnumerable);
  return error;
}

Completion<Value> suppressed_error_constructor(Isolate& isolate, const Arguments& arguments) {
  JSError* error = TRY(construct_error(isolate, arguments, Intrinsic::SuppressedErrorPrototype, arguments[2],
                                       Value::undefined()));
  error->add_named(names::error, arguments[0], Attributes::NonEnumerable);
  error->add_named(names::suppressed, arguments[1], Attributes::NonEnumerable);
  return error;
}

Completion<Value> error_is_error(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(arguments[0].is<JSError>(isolate));
}

Completion<Value> error_capture_stack_trace(Isolate& isolate, const Arguments& arguments) {
  auto* holder = arguments[0].try_as<JSObject>(isolate);
  if (holder == nullptr || holder->type() == Type::Proxy)
    return throw_type_error(isolate, "Invalid argument {}", arguments[0]);
  if (!holder->is_extensible())
    return throw_type_error(isolate, "Cannot define property stack, object is not extensible");
  const PropertyDescriptor current = TRY(get_own_property(isolate, holder, names::stack));
  if (current.exists() && !current.is_configurable())
    return throw_type_error(isolate, messages::cannot_redefine, names::stack);
  TRY(holder->reserve_named(stack_trace_property_count));
  capture_stack_trace(isolate, holder,
                      arguments[1].is<JSFunction>(isolate) ? arguments[1] : arguments.function);
  return Value::undefined();
}

Completion<Value> error_prototype_to_string(Isolate& isolate, const Arguments& arguments) {
  return error_to_string(isolate, TRY(receiver_as<JSObject>(isolate, arguments, "Error.prototype.toString")));
}

Completion<Value> stack_getter(Isolate& isolate, const Arguments& arguments) {
  return get_error_stack(isolate, arguments.receiver().try_as<JSObject>(isolate));
}

Completion<Value> stack_setter(Isolate& isolate, const Arguments& arguments) {
  set_error_stack(arguments.receiver().try_as<JSObject>(isolate), arguments[0]);
  return Value::undefined();
}

constexpr BuiltinProperty constructor_properties[] = {
    method("captureStackTrace", error_capture_stack_trace, 2),
    method("isError", error_is_error, 1),
    constant(names::stack_trace_limit, default_stack_trace_limit).with(Attributes::All),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::ErrorConstructor),
    text_property(names::name, "Error"),
    text_property(names::message, ""),
    method(names::to_string, error_prototype_to_string, 0),
};

constexpr IntrinsicSpec subtype_constructor(NativeFunction function, const char* name, uint8_t length,
                                            Intrinsic prototype) {
  return {.parent = Intrinsic::ErrorConstructor,
          .function = function,
          .name = name,
          .length = length,
          .prototype = prototype};
}

}  // namespace

const IntrinsicSpec error_constructor_spec{.function = error_constructor<Intrinsic::ErrorPrototype>,
                                           .name = "Error",
                                           .length = 1,
                                           .prototype = Intrinsic::ErrorPrototype,
                                           .properties = constructor_properties};
const IntrinsicSpec error_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec error_stack_getter_spec{.function = stack_getter};
const IntrinsicSpec error_stack_setter_spec{.function = stack_setter, .length = 1};

#define I6_ERROR_SUBTYPE(prefix, Subtype, text, function, length)                                     \
  constexpr BuiltinProperty prefix##_properties[] = {                                                 \
      link_to(names::constructor, Intrinsic::Subtype##Constructor), text_property(names::name, text), \
      text_property(names::message, "")};                                                             \
  const IntrinsicSpec prefix##_prototype_spec{.parent = Intrinsic::ErrorPrototype,                    \
                                              .properties = prefix##_properties};                     \
  const IntrinsicSpec prefix##_constructor_spec =                                                     \
      subtype_constructor(function, text, length, Intrinsic::Subtype##Prototype)
#define I6_NATIVE_ERROR(prefix, Subtype, text) \
  I6_ERROR_SUBTYPE(prefix, Subtype, text, error_constructor<Intrinsic::Subtype##Prototype>, 1)

I6_NATIVE_ERROR(eval_error, EvalError, "EvalError");
I6_NATIVE_ERROR(range_error, RangeError, "RangeError");
I6_NATIVE_ERROR(reference_error, ReferenceError, "ReferenceError");
I6_NATIVE_ERROR(syntax_error, SyntaxError, "SyntaxError");
I6_NATIVE_ERROR(type_error, TypeError, "TypeError");
I6_NATIVE_ERROR(uri_error, UriError, "URIError");
I6_ERROR_SUBTYPE(aggregate_error, AggregateError, "AggregateError", aggregate_error_constructor, 2);
I6_ERROR_SUBTYPE(suppressed_error, SuppressedError, "SuppressedError", suppressed_error_constructor, 3);

#undef I6_NATIVE_ERROR
#undef I6_ERROR_SUBTYPE

}  // namespace i6::internal
