// The internal methods of proxies. Each calls its trap, and then checks the result against the target, so
// that a proxy cannot contradict what a frozen or sealed object has promised.
#include <utility>

#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/descriptor_objects.h"
#include "runtime/properties/proxy.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// A trap with the proxy's state at the time of its lookup, which the trap itself may revoke.
struct Trap {
  JSObject* target = nullptr;
  Value handler;
  Value function;

  bool is_absent() const { return function.is_undefined(); }

  template <typename... Values>
  Completion<Value> operator()(Isolate& isolate, Values... arguments) const {
    return call(isolate, function, handler, target, arguments...);
  }
  template <typename... Values>
  Completion<bool> ask(Isolate& isolate, Values... arguments) const {
    return to_boolean(isolate, TRY((*this)(isolate, arguments...)));
  }
};

Completion<Trap> find_trap(Isolate& isolate, const JSObject* object, StaticName name) {
  TRY(isolate.check_stack());
  const auto* proxy = static_cast<const JSProxy*>(object);
  if (proxy->handler == nullptr)
    return throw_type_error(isolate, "Cannot perform '{}' on a proxy that has been revoked", name);
  Trap trap{proxy->target, proxy->handler.value()};
  const Slot own = proxy->handler->type() == Type::Object ? proxy->handler->find_named(name) : Slot{};
  const bool is_own_method = own.is_field() && is_callable(isolate, *own.location);
  trap.function = is_own_method ? own.location->get() : TRY(get_method(isolate, trap.handler, name));
  return trap;
}

Completion<bool> fail_as_refused(Isolate& isolate, OnFailure on_failure, StaticName trap, PropertyKey key) {
  return fail(isolate, on_failure, "'{}' on proxy: trap returned falsish for property '{}'", {trap, key});
}

Completion<JSObject*> proxy_get_prototype_of(Isolate& isolate, JSObject* proxy) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::get_prototype_of));
  if (trap.is_absent()) return get_prototype_of(isolate, trap.target);
  const Value result = TRY(trap(isolate));
  auto* prototype = result.try_as<JSObject>(isolate);
  if (prototype == nullptr && !result.is_null())
    return throw_type_error(isolate, "'getPrototypeOf' on proxy: trap returned neither object nor null");
  if (TRY(is_extensible(isolate, trap.target)) || prototype == TRY(get_prototype_of(isolate, trap.target)))
    return prototype;
  return throw_type_error(isolate,
                          "'getPrototypeOf' on proxy: proxy target is non-extensible but the trap did not "
                          "return its actual prototype");
}

Completion<bool> proxy_set_prototype_of(Isolate& isolate, JSObject* proxy, JSObject* prototype,
                                        OnFailure on_failure) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::set_prototype_of));
  if (trap.is_absent()) return set_prototype_of(isolate, trap.target, prototype, on_failure);
  if (!TRY(trap.ask(isolate, prototype == nullptr ? Value::null() : Value(prototype))))
    return fail(isolate, on_failure, "'setPrototypeOf' on proxy: trap returned falsish", {});
  if (TRY(is_extensible(isolate, trap.target)) || prototype == TRY(get_prototype_of(isolate, trap.target)))
    return true;
  return throw_type_error(isolate,
                          "'setPrototypeOf' on proxy: trap returned truish for setting a new prototype on "
                          "the non-extensible proxy target");
}

Completion<bool> proxy_is_extensible(Isolate& isolate, JSObject* proxy) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::is_extensible));
  if (trap.is_absent()) return is_extensible(isolate, trap.target);
  const bool result = TRY(trap.ask(isolate));
  if (result == TRY(is_extensible(isolate, trap.target))) return result;
  return throw_type_error(
      isolate,
      "'isExtensible' on proxy: trap result does not reflect extensibility of proxy target (which is '{}')",
      Value::boolean(!result));
}

Completion<bool> proxy_prevent_extensions(Isolate& isolate, JSObject* proxy, OnFailure on_failure) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::prevent_extensions));
  if (trap.is_absent()) return prevent_extensions(isolate, trap.target, on_failure);
  if (!TRY(trap.ask(isolate)))
    return fail(isolate, on_failure, "'preventExtensions' on proxy: trap returned falsish", {});
  if (!TRY(is_extensible(isolate, trap.target))) return true;
  return throw_type_error(
      isolate, "'preventExtensions' on proxy: trap returned truish but the proxy target is extensible");
}

// Checks a trap's claim that a property is absent. Each message has a `{}` for the key.
Completion<void> check_may_be_absent(Isolate& isolate, JSObject* target, PropertyKey key,
                                     const PropertyDescriptor& actual, const char* if_permanent,
                                     const char* if_not_extensible) {
  if (!actual.exists()) return {};
  if (!actual.is_configurable()) return throw_type_error(isolate, if_permanent, key);
  if (!TRY(is_extensible(isolate, target))) return throw_type_error(isolate, if_not_extensible, key);
  return {};
}

// CompletePropertyDescriptor
PropertyDescriptor completed(PropertyDescriptor descriptor) {
  const auto fill = [](Value& field) { field = field.is_hole() ? Value::undefined() : field; };
  if (descriptor.is_accessor()) {
    fill(descriptor.getter);
    fill(descriptor.setter);
  } else {
    fill(descriptor.value);
    descriptor.writable = descriptor.is_writable();
  }
  descriptor.enumerable = descriptor.is_enumerable();
  descriptor.configurable = descriptor.is_configurable();
  return descriptor;
}

Completion<PropertyDescriptor> proxy_get_own_property(Isolate& isolate, JSObject* proxy, PropertyKey key) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::get_own_property_descriptor));
  if (trap.is_absent()) return get_own_property(isolate, trap.target, key);
  const Value result = TRY(trap(isolate, key.to_value(isolate)));
  if (!result.is_undefined() && !result.is<JSObject>(isolate))
    return throw_type_error(
        isolate,
        "'getOwnPropertyDescriptor' on proxy: trap returned neither object nor undefined for property '{}'",
        key);
  const PropertyDescriptor actual = TRY(get_own_property(isolate, trap.target, key));
  if (result.is_undefined()) {
    TRY(check_may_be_absent(isolate, trap.target, key, actual,
                            "'getOwnPropertyDescriptor' on proxy: trap returned undefined for property '{}' "
                            "which is non-configurable in the proxy target",
                            "'getOwnPropertyDescriptor' on proxy: trap returned undefined for property '{}' "
                            "which exists in the non-extensible proxy target"));
    return PropertyDescriptor{};
  }
  const bool extensible = TRY(is_extensible(isolate, trap.target));
  const PropertyDescriptor claimed = completed(TRY(to_property_descriptor(isolate, result)));
  if (!is_compatible_property_descriptor(isolate, extensible, claimed, actual))
    return throw_type_error(isolate,
                            "'getOwnPropertyDescriptor' on proxy: trap returned descriptor for property '{}' "
                            "that is incompatible with the existing property in the proxy target",
                            key);
  if (claimed.is_configurable()) return claimed;
  if (!actual.exists() || actual.is_configurable())
    return throw_type_error(isolate,
                            "'getOwnPropertyDescriptor' on proxy: trap reported non-configurability for "
                            "property '{}' which is either non-existent or configurable in the proxy target",
                            key);
  if (claimed.writable == false && actual.is_writable())
    return throw_type_error(
        isolate,
        "'getOwnPropertyDescriptor' on proxy: trap reported non-configurable and writable for property '{}' "
        "which is non-configurable, non-writable in the proxy target",
        key);
  return claimed;
}

Completion<bool> proxy_define_own_property(Isolate& isolate, JSObject* proxy, PropertyKey key,
                                           const PropertyDescriptor& descriptor, OnFailure on_failure) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::define_property));
  if (trap.is_absent()) return define_own_property(isolate, trap.target, key, descriptor, on_failure);
  if (!TRY(trap.ask(isolate, key.to_value(isolate), from_property_descriptor(isolate, descriptor))))
    return fail_as_refused(isolate, on_failure, names::define_property, key);
  const PropertyDescriptor actual = TRY(get_own_property(isolate, trap.target, key));
  const bool extensible = TRY(is_extensible(isolate, trap.target));
  if (!actual.exists() && !extensible)
    return throw_type_error(isolate,
                            "'defineProperty' on proxy: trap returned truish for adding property '{}'  to "
                            "the non-extensible proxy target",
                            key);
  if (!is_compatible_property_descriptor(isolate, extensible, descriptor, actual))
    return throw_type_error(isolate,
                            "'defineProperty' on proxy: trap returned truish for adding property '{}'  that "
                            "is incompatible with the existing property in the proxy target",
                            key);
  const bool is_permanent = actual.configurable == false;
  if (descriptor.configurable == false && !is_permanent)
    return throw_type_error(isolate,
                            "'defineProperty' on proxy: trap returned truish for defining non-configurable "
                            "property '{}' which is either non-existent or configurable in the proxy target",
                            key);
  if (is_permanent && actual.is_writable() && descriptor.writable == false)
    return throw_type_error(isolate,
                            "'defineProperty' on proxy: trap returned truish for defining non-configurable "
                            "property '{}' which cannot be non-writable, unless there exists a corresponding "
                            "non-configurable, non-writable own property of the target object.",
                            key);
  return true;
}

Completion<bool> proxy_has_property(Isolate& isolate, JSObject* proxy, PropertyKey key) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::has));
  if (trap.is_absent()) return has_property(isolate, trap.target, key);
  if (TRY(trap.ask(isolate, key.to_value(isolate)))) return true;
  TRY(check_may_be_absent(
      isolate, trap.target, key, TRY(get_own_property(isolate, trap.target, key)),
      "'has' on proxy: trap returned falsish for property '{}' which exists in the proxy target as "
      "non-configurable",
      "'has' on proxy: trap returned falsish for property '{}' but the proxy target is not extensible"));
  return false;
}

bool differs_from_constant(const Heap& heap, const PropertyDescriptor& actual, Value value) {
  return actual.writable == false && !same_value(heap, actual.value, value);
}

// Whether the target plainly has nothing that a trap's result could contradict.
I6_INLINE bool promises_nothing(JSObject* target, PropertyKey key) {
  if (target->type() != Type::Object && target->type() != Type::Array) return false;
  if (key.is_index()) return is_fast(target->elements_kind());
  if (key == names::length && target->type() == Type::Array)
    return !target->map()->is(Map::HasReadOnlyLength);
  const Slot slot = target->find_named(key.name());
  return !slot.exists() || slot.details.is_configurable() || slot.details.is_writable();
}

// The text of an index is kept, since a trap is likely to use it as a key.
Value key_for_trap(Isolate& isolate, PropertyKey key) {
  return key.is_index() ? number_to_string(isolate, key.index()) : key.name();
}

Completion<Value> proxy_get(Isolate& isolate, JSObject* proxy, PropertyKey key, Value receiver) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::get));
  if (trap.is_absent()) return get(isolate, trap.target, key, receiver);
  const Value value = TRY(trap(isolate, key_for_trap(isolate, key), receiver));
  if (promises_nothing(trap.target, key)) return value;
  const PropertyDescriptor actual = TRY(get_own_property(isolate, trap.target, key));
  if (actual.configurable != false) return value;
  if (differs_from_constant(isolate, actual, value))
    return throw_type_error(
        isolate,
        "'get' on proxy: property '{}' is a read-only and non-configurable data property on the proxy target "
        "but the proxy did not return its actual value (expected '{}' but got '{}')",
        key, actual.value, value);
  if (actual.getter.is_undefined() && !value.is_undefined())
    return throw_type_error(
        isolate,
        "'get' on proxy: property '{}' is a non-configurable accessor property on the proxy target and does "
        "not have a getter function, but the trap did not return 'undefined' (got '{}')",
        key, value);
  return value;
}

Completion<bool> proxy_set(Isolate& isolate, JSObject* proxy, PropertyKey key, Value value, Value receiver,
                           OnFailure on_failure) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::set));
  if (trap.is_absent()) return set(isolate, trap.target, key, value, receiver, on_failure);
  if (!TRY(trap.ask(isolate, key_for_trap(isolate, key), value, receiver)))
    return fail_as_refused(isolate, on_failure, names::set, key);
  if (promises_nothing(trap.target, key)) return true;
  const PropertyDescriptor actual = TRY(get_own_property(isolate, trap.target, key));
  if (actual.configurable != false) return true;
  if (differs_from_constant(isolate, actual, value))
    return throw_type_error(
        isolate,
        "'set' on proxy: trap returned truish for property '{}' which exists in the proxy target as a "
        "non-configurable and non-writable data property with a different value",
        key);
  if (actual.setter.is_undefined())
    return throw_type_error(
        isolate,
        "'set' on proxy: trap returned truish for property '{}' which exists in the proxy target as a "
        "non-configurable and non-writable accessor property without a setter",
        key);
  return true;
}

Completion<bool> proxy_delete(Isolate& isolate, JSObject* proxy, PropertyKey key, OnFailure on_failure) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::delete_property));
  if (trap.is_absent()) return delete_property(isolate, trap.target, key, on_failure);
  if (!TRY(trap.ask(isolate, key.to_value(isolate))))
    return fail_as_refused(isolate, on_failure, names::delete_property, key);
  TRY(check_may_be_absent(isolate, trap.target, key, TRY(get_own_property(isolate, trap.target, key)),
                          "'deleteProperty' on proxy: trap returned truish for property '{}' which is "
                          "non-configurable in the proxy target",
                          "'deleteProperty' on proxy: trap returned truish for property '{}' but the proxy "
                          "target is non-extensible"));
  return true;
}

// A set of keys in compact form.
class KeySet {
 public:
  explicit KeySet(Isolate& isolate) : isolate_(isolate), table_(Dictionary::create(isolate)) {}

  bool contains(Value compact) const {
    const PropertyKey key = PropertyKey::from_compact(isolate_, compact);
    return table_->find(Dictionary::hash_of(isolate_, compact), [&](Value other) {
      return PropertyKey::from_compact(isolate_, other) == key;
    }) != nullptr;
  }
  Completion<void> add(Value compact) {
    table_ = TRY(table_->try_add(compact, Value(), {}));
    return {};
  }

 private:
  Isolate& isolate_;
  Dictionary* table_;
};

// CreateListFromArrayLike with property keys, which it leaves in compact form.
Completion<void> read_key_list(Isolate& isolate, Value list, ValueList& keys) {
  auto* object = list.try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, messages::called_on_non_object, "CreateListFromArrayLike");
  const uint64_t length = TRY(length_of_array_like(isolate, object));
  if (length > JSObject::max_fast_capacity) return throw_range_error(isolate, messages::invalid_array_length);
  for (uint64_t index = 0; index < length; ++index) {
    TRY(isolate.check_stack());
    const Value key = TRY(get_index(isolate, object, index));
    if (!key.is<String>(isolate) && !key.is<Symbol>(isolate))
      return throw_type_error(isolate, "{} is not a valid property name", key);
    keys.push_back(TRY(to_property_key(isolate, key)).to_compact(isolate));
  }
  return {};
}

Completion<void> proxy_own_keys(Isolate& isolate, JSObject* proxy, ValueList& keys) {
  const Trap trap = TRY(find_trap(isolate, proxy, names::own_keys));
  if (trap.is_absent()) return own_keys(isolate, trap.target, keys);
  ValueList claimed(isolate);
  TRY(read_key_list(isolate, TRY(trap(isolate)), claimed));
  KeySet distinct(isolate);
  for (const Value key : claimed) {
    if (distinct.contains(key))
      return throw_type_error(isolate, "'ownKeys' on proxy: trap returned duplicate entries: '{}'", key);
    TRY(distinct.add(key));
  }

  const bool extensible = TRY(is_extensible(isolate, trap.target));
  ValueList actual(isolate);
  TRY(own_keys(isolate, trap.target, actual));
  Value missing = Value::hole();
  for (const Value key : actual) {
    const PropertyDescriptor property =
        TRY(get_own_property(isolate, trap.target, PropertyKey::from_compact(isolate, key)));
    if (missing.is_hole() && (!extensible || property.configurable == false) && !distinct.contains(key))
      missing = key;
  }
  if (!missing.is_hole())
    return throw_type_error(isolate, "'ownKeys' on proxy: trap result did not include '{}'", missing);
  if (!extensible && claimed.size() != actual.size())
    return throw_type_error(
        isolate, "'ownKeys' on proxy: trap returned extra keys but proxy target is non-extensible");
  keys.append(claimed);
  return {};
}

// [[Call]] and [[Construct]]
Completion<Value> call_through_trap(Isolate& isolate, const Arguments& arguments) {
  const auto* proxy = arguments.function.as<JSProxy>(isolate);
  const Trap trap =
      TRY(find_trap(isolate, proxy, arguments.is_construct() ? names::construct : names::apply));
  if (trap.is_absent()) {
    if (arguments.is_construct())
      return construct_with_list(isolate, trap.target, arguments.rest(), arguments.new_target);
    return invoke_callable(isolate, static_cast<JSCallable*>(trap.target), arguments.values,
                           arguments.size());
  }
  const JSArray* list = TRY(create_array_from_list(isolate, arguments.rest()));
  if (!arguments.is_construct()) return trap(isolate, arguments.receiver(), list);
  const Value result = TRY(trap(isolate, list, arguments.new_target));
  if (!result.is<JSObject>(isolate))
    return throw_type_error(isolate, "proxy [[Construct]] must return an object");
  return result;
}

// A proxy has no realm of its own. Without its frame, the caller's stays the current one.
Completion<Value> call_proxy(Isolate& isolate, const Arguments& arguments) {
  FrameLink* frame = std::exchange(isolate.top_frame, arguments.caller);
  const Completion<Value> result = call_through_trap(isolate, arguments);
  isolate.top_frame = frame;
  return result;
}

}  // namespace

Completion<JSProxy*> create_proxy(Isolate& isolate, Value target, Value handler) {
  if (!target.is<JSObject>(isolate) || !handler.is<JSObject>(isolate))
    return throw_type_error(isolate, "Cannot create proxy with a non-object as target or handler");
  InstanceSpec instances = instance_spec<JSProxy>();
  instances.flags = target.as<JSObject>(isolate)->map()->flags & (Map::IsCallable | Map::IsConstructor);
  auto* proxy =
      static_cast<JSProxy*>(JSObject::create(isolate, Map::for_instances(isolate, nullptr, instances)));
  proxy->target = target.as<JSObject>(isolate);
  proxy->handler = handler.as<JSObject>(isolate);
  if (is_callable(isolate, target)) {
    const auto flags = static_cast<uint16_t>(
        SharedFunction::IsHiddenFromTraces |
        (is_constructor(isolate, target) ? SharedFunction::IsConstructor : SharedFunction::Flag{}));
    proxy->shared = shared_for_native(isolate.realm(), {.function = call_proxy, .flags = flags});
  }
  return proxy;
}

const InternalMethods proxy_methods{.get_prototype_of = proxy_get_prototype_of,
                                    .set_prototype_of = proxy_set_prototype_of,
                                    .is_extensible = proxy_is_extensible,
                                    .prevent_extensions = proxy_prevent_extensions,
                                    .get_own_property = proxy_get_own_property,
                                    .define_own_property = proxy_define_own_property,
                                    .has_property = proxy_has_property,
                                    .get = proxy_get,
                                    .set = proxy_set,
                                    .delete_property = proxy_delete,
                                    .own_keys = proxy_own_keys};

}  // namespace i6::internal
