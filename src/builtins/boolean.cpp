// Boolean (ECMA-262, 20.3).
#include "builtins/primitives.h"

namespace i6::internal {
namespace {

Completion<Value> boolean_constructor(Isolate& isolate, const Arguments& arguments) {
  const Value truth = Value::boolean(to_boolean(isolate, arguments[0]));
  if (!arguments.is_construct()) return truth;
  auto* wrapper = TRY(create_from_constructor<JSPrimitiveWrapper>(isolate, arguments.new_target,
                                                                  Intrinsic::BooleanPrototype));
  wrapper->value = truth;
  return wrapper;
}

Completion<Value> this_boolean_value(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  const Value value = unwrapped_receiver(isolate, arguments);
  if (value.is_boolean()) return value;
  return throw_type_error(isolate, "Boolean.prototype.{} requires that 'this' be a Boolean", method_name);
}

Completion<Value> boolean_to_string(Isolate& isolate, const Arguments& arguments) {
  return TRY(this_boolean_value(isolate, arguments, "toString")).is_true() ? names::true_ : names::false_;
}

Completion<Value> boolean_value_of(Isolate& isolate, const Arguments& arguments) {
  return this_boolean_value(isolate, arguments, "valueOf");
}

JSObject* create_boolean_prototype(Isolate& isolate, JSObject* parent) {
  auto* wrapper = static_cast<JSPrimitiveWrapper*>(
      JSObject::create(isolate, Map::for_instances(isolate, parent, instance_spec<JSPrimitiveWrapper>())));
  wrapper->value = Value::boolean(false);
  return wrapper;
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::BooleanConstructor),
    method(names::to_string, boolean_to_string, 0),
    method(names::value_of, boolean_value_of, 0),
};

}  // namespace

const IntrinsicSpec boolean_constructor_spec{.function = boolean_constructor,
                                             .name = "Boolean",
                                             .length = 1,
                                             .prototype = Intrinsic::BooleanPrototype,
                                             .identity = Builtin::BooleanConstructor};
const IntrinsicSpec boolean_prototype_spec{.properties = prototype_properties,
                                           .create = create_boolean_prototype};

}  // namespace i6::internal
