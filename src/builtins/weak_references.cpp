// WeakRef and FinalizationRegistry (ECMA-262, 26).
#include "runtime/operations/weak_references.h"

#include "builtins/builtin.h"

namespace i6::internal {
namespace {

Completion<Value> weak_ref_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "WeakRef");
  if (!can_be_held_weakly(isolate, arguments[0])) return throw_type_error(isolate, "WeakRef: invalid target");
  auto* reference =
      TRY(create_from_constructor<JSWeakRef>(isolate, arguments.new_target, Intrinsic::WeakRefPrototype));
  reference->target = arguments[0].weak();
  TRY(reference->deref());
  return reference;
}

Completion<Value> weak_ref_deref(Isolate& isolate, const Arguments& arguments) {
  return TRY(receiver_as<JSWeakRef>(isolate, arguments, "WeakRef.prototype.deref"))->deref();
}

Completion<Value> registry_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct())
    return throw_type_error(isolate, messages::requires_new, "FinalizationRegistry");
  if (!is_callable(isolate, arguments[0]))
    return throw_type_error(isolate, "FinalizationRegistry: cleanup must be callable");
  auto* registry = TRY(create_from_constructor<JSFinalizationRegistry>(
      isolate, arguments.new_target, Intrinsic::FinalizationRegistryPrototype));
  registry->realm = isolate.realm();
  registry->callback = arguments[0];
  registry->activate();
  return registry;
}

Completion<Value> require_token(Isolate& isolate, Value token) {
  if (can_be_held_weakly(isolate, token)) return token;
  return throw_type_error(isolate, "Invalid unregisterToken ('{}')", token);
}

Completion<Value> registry_register(Isolate& isolate, const Arguments& arguments) {
  auto* registry =
      TRY(receiver_as<JSFinalizationRegistry>(isolate, arguments, "FinalizationRegistry.prototype.register"));
  const Value target = arguments[0];
  if (!can_be_held_weakly(isolate, target))
    return throw_type_error(isolate, "FinalizationRegistry.prototype.register: invalid target");
  if (target == arguments[1])
    return throw_type_error(isolate,
                            "FinalizationRegistry.prototype.register: target and holdings must not be same");
  if (!arguments[2].is_undefined()) TRY(require_token(isolate, arguments[2]));
  TRY(registry->add(target, arguments[1], arguments[2]));
  return Value::undefined();
}

Completion<Value> registry_unregister(Isolate& isolate, const Arguments& arguments) {
  auto* registry = TRY(
      receiver_as<JSFinalizationRegistry>(isolate, arguments, "FinalizationRegistry.prototype.unregister"));
  return Value::boolean(registry->unregister(TRY(require_token(isolate, arguments[0]))));
}

constexpr BuiltinProperty weak_ref_properties[] = {
    link_to(names::constructor, Intrinsic::WeakRefConstructor),
    method("deref", weak_ref_deref, 0),
    to_string_tag("WeakRef"),
};

constexpr BuiltinProperty registry_properties[] = {
    link_to(names::constructor, Intrinsic::FinalizationRegistryConstructor),
    method("register", registry_register, 2),
    method("unregister", registry_unregister, 1),
    to_string_tag("FinalizationRegistry"),
};

}  // namespace

const IntrinsicSpec weak_ref_constructor_spec{.function = weak_ref_constructor,
                                              .name = "WeakRef",
                                              .length = 1,
                                              .prototype = Intrinsic::WeakRefPrototype};
const IntrinsicSpec weak_ref_prototype_spec{.properties = weak_ref_properties};
const IntrinsicSpec finalization_registry_constructor_spec{
    .function = registry_constructor,
    .name = "FinalizationRegistry",
    .length = 1,
    .prototype = Intrinsic::FinalizationRegistryPrototype};
const IntrinsicSpec finalization_registry_prototype_spec{.properties = registry_properties};

}  // namespace i6::internal
