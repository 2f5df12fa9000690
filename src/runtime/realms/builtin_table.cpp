// Creates built-in objects from their tables, and properties that were put off until their first use.
#include "runtime/realms/builtin_table.h"

#include "objects/map_log.h"
#include "runtime/calls/bound_call.h"
#include "runtime/calls/calls.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

Value name_for(Heap& heap, BuiltinKey key) {
  return key.text != nullptr ? Value(String::intern(heap, key.text)) : key.value;
}

Value create_builtin(Realm* realm, const NativeSpec& spec, Value key, const char* prefix) {
  if (spec.function == nullptr) return Value::undefined();
  // A built-in's name is too short for this to fail.
  const String* name = function_name_for_key(Isolate::of(realm), PropertyKey::from_name(key), prefix).value();
  return create_native_function(realm, spec, name);
}

Value create_value(Realm* realm, const BuiltinProperty& property, Value key) {
  Heap& heap = realm->heap();
  switch (property.kind) {
    case BuiltinProperty::Kind::Method:
      return create_builtin(
          realm, {.function = property.function, .length = property.length, .identity = property.identity},
          key, "");
    case BuiltinProperty::Kind::Accessor: {
      const Value getter =
          create_builtin(realm, {.function = property.function, .identity = property.identity}, key, "get ");
      return AccessorPair::create(
          heap, getter, create_builtin(realm, {.function = property.setter, .length = 1}, key, "set "));
    }
    case BuiltinProperty::Kind::Intrinsic: return realm->intrinsic(property.intrinsic);
    case BuiltinProperty::Kind::Number: return make_number(heap, property.number, Generation::Old);
    case BuiltinProperty::Kind::Text: return String::intern(heap, property.text);
    case BuiltinProperty::Kind::Static: return property.static_value;
  }
  I6_UNREACHABLE();
}

// An object that is watched from its birth.
JSObject* create_watched(Heap& heap, JSObject* parent, InstanceSpec instances) {
  instances.elements_kind = ElementsKind::Dictionary;
  instances.flags |= Map::IsDictionary | Map::IsWatched;
  Dictionary* properties = Dictionary::create(heap);
  JSObject* object = JSObject::create(heap, Map::create_root(heap, parent, instances), Generation::Old);
  object->properties = reinterpret_cast<FixedArray*>(properties);
  return object;
}

JSObject* create_function(Realm* realm, const IntrinsicSpec& spec, JSObject* parent) {
  Heap& heap = realm->heap();
  const bool is_constructor = spec.is_constructor || spec.prototype != Intrinsic::None;
  InstanceSpec instances = instance_spec<JSFunction>();
  instances.flags = Map::IsCallable | (is_constructor ? Map::IsConstructor : 0);
  auto* function = static_cast<JSFunction*>(create_watched(heap, parent, instances));
  const uint16_t flags = is_constructor ? SharedFunction::IsConstructor : SharedFunction::Flag{};
  function->shared = create_native_shared(realm, {spec.function, spec.length, flags, spec.identity});
  function->shared->name = String::intern(heap, spec.name);
  function->context = Value::undefined();
  function->add_named(names::length, Value::smi(spec.length), Attributes::Configurable);
  function->add_named(names::name, function->shared->name, Attributes::Configurable);
  return function;
}

void describe_bound_function(JSFunction* function) {
  Heap& heap = function->heap();
  const auto* bound = function->context->as<BoundCall>(heap);
  // `bind` has checked that the name is not too long.
  const String* name =
      String::concat(heap, String::create(heap, BoundCall::name_prefix), bound->target_name).value();
  function->add_named(names::length, bound->function_length, Attributes::Configurable);
  function->add_named(names::name, name, Attributes::Configurable);
}

JSObject* create_default_prototype(JSFunction* function) {
  Heap& heap = function->heap();
  const SharedFunction* shared = function->shared;
  Realm* realm = realm_of(shared);
  if (shared->is(SharedFunction::IsGenerator)) {
    const Intrinsic parent = shared->is(SharedFunction::IsAsync) ? Intrinsic::AsyncGeneratorPrototype
                                                                 : Intrinsic::GeneratorPrototype;
    return JSObject::create(heap,
                            Map::for_instances(heap, realm->intrinsic(parent), instance_spec<JSObject>()));
  }
  JSObject* prototype = JSObject::create(heap, realm->object_map(1));
  prototype->add_named(names::constructor, function, Attributes::NonEnumerable);
  return prototype;
}

}  // namespace

Completion<Value> return_receiver(Isolate& /*isolate*/, const Arguments& arguments) {
  return arguments.receiver();
}

JSObject* Realm::create_intrinsic(Intrinsic which) {
  Isolate& isolate = Isolate::of(this);
  const MapLogPause pause(isolate);
  const IntrinsicSpec& spec = *isolate.upper.intrinsic_specs[static_cast<size_t>(which)];
  Intrinsic parent_name = which == Intrinsic::ObjectPrototype ? Intrinsic::None : spec.parent;
  if (spec.function != nullptr && parent_name == Intrinsic::ObjectPrototype &&
      which != Intrinsic::FunctionPrototype) {
    parent_name = Intrinsic::FunctionPrototype;
  }
  JSObject* parent = parent_name == Intrinsic::None ? nullptr : intrinsic(parent_name);
  Field<JSObject>& entry = intrinsics[static_cast<size_t>(which)];
  if (entry != nullptr) return entry;  // Its parent needed it.

  JSObject* object = nullptr;
  if (spec.function != nullptr) {
    object = create_function(this, spec, parent);
  } else if (spec.create != nullptr) {
    object = spec.create(isolate, parent);
    object->become_watched();
  } else {
    object = create_watched(
        isolate, parent,
        instance_spec<JSObject>().as(which == Intrinsic::Global ? Type::Global : Type::Object));
  }
  entry = object;
  object->map()->transition_key = this;
  if (which == Intrinsic::ObjectPrototype) object->map()->flags |= Map::HasImmutablePrototype;
  if (spec.prototype != Intrinsic::None)
    object->add_named(names::prototype, intrinsic(spec.prototype), Attributes::None);

  Dictionary* properties = object->dictionary()->rebuilt(static_cast<uint32_t>(spec.properties.size()));
  for (const BuiltinProperty& property : spec.properties) {
    const bool is_accessor = property.kind == BuiltinProperty::Kind::Accessor;
    const Details details{
        .attributes = is_accessor ? property.attributes | Attributes::Accessor : property.attributes,
        .is_lazy = true};
    properties =
        properties->add(name_for(isolate, property.key), Value::smi(to_anchored(&property)), details);
  }
  object->properties = reinterpret_cast<FixedArray*>(properties);
  object->map()->invalidate_validity();
  if (spec.finish != nullptr) spec.finish(isolate, this, object);
  return object;
}

Slot find_lazy_slot(JSObject* object, Value name) {
  Heap& heap = object->heap();
  if (const Slot slot = object->find_named(name); slot.exists()) {
    const auto* property = from_anchored<const BuiltinProperty*>(slot.location->get().to_smi());
    const Value value = create_value(object->map()->transition_key->as<Realm>(heap), *property, name);
    const PropertyCell* cell = PropertyCell::create(heap, value, PropertyCell::State::Pristine);
    if (Dictionary::Entry entry = object->dictionary()->find_name(name);
        entry[Dictionary::value_word]->is_smi()) {
      entry[Dictionary::value_word] = cell;
      entry[Dictionary::details_word] = Details{.attributes = slot.details.attributes}.to_smi();
    }
  } else if (name == names::length || name == names::name || name == names::prototype) {
    create_lazy_properties(object);
  }
  return object->find_named(name);
}

void create_lazy_properties(JSObject* object) {
  if (I6_LIKELY(!object->map()->is(Map::HasLazyProperties))) return;
  const MapLogPause pause(object->heap());
  auto* function = static_cast<JSFunction*>(object);
  const SharedFunction* shared = function->shared;
  function->follow_transition(Transition::LazyProperties);
  if (builtin_of(object->heap(), function) == Builtin::BoundFunction) {
    // Given a `prototype`, it could otherwise share a map with ordinary functions, which `instanceof` trusts.
    function->normalize_properties("a bound function");
    return describe_bound_function(function);
  }
  function->add_named(names::length, Value::smi(shared->length), Attributes::Configurable);
  function->add_named(names::name, shared->name, Attributes::Configurable);
  const bool is_plain_constructor = shared->is(SharedFunction::IsConstructor) &&
                                    !shared->is(SharedFunction::IsClassConstructor) &&
                                    !shared->is(SharedFunction::IsNative);
  if (is_plain_constructor || shared->is(SharedFunction::IsGenerator)) {
    function->add_named(names::prototype, create_default_prototype(function), Attributes::Writable);
  }
}

}  // namespace i6::internal
