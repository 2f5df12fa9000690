// Decides how an access can be repeated quickly for any receiver with the same map.
#include "heap/forbidding_scopes.h"
#include "ic/access_case.h"
#include "runtime/modules/module.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal {
namespace {

AccessPlan plan_for(Action action) { return {.shape = AccessShape{.action = action}}; }

// The cell that guards a claim about the keys of `object` and its prototypes, given its map.
PropertyCell* validity_for(JSObject* object) {
  return object->is_watched() ? object->own_validity() : object->map()->prototype_validity();
}

struct Lookup {
  JSObject* holder = nullptr;  // Null if the property is absent.
  Slot slot;
  bool is_opaque = false;  // An exotic object is in the way.
};

Lookup look_up(JSObject* object, PropertyKey key) {
  for (; object != nullptr; object = key.is_hidden(object->heap()) ? nullptr : object->prototype()) {
    if (is_exotic_for(object, key)) return {.is_opaque = true};
    if (const Slot slot = find_own_slot(object, key.name()); slot.exists()) return {object, slot};
  }
  return {};
}

AccessPlan plan_at(Action action, JSObject* start, const Lookup& found) {
  AccessPlan plan = plan_for(action);
  plan.shape.representation = Representation::Any;
  if (found.slot.is_field()) {
    const Map* map = found.holder->map();
    plan.shape.location =
        map->is_in_object(found.slot.field_index) ? Location::InObject : Location::OutOfObject;
    plan.shape.representation = found.slot.details.representation;
    plan.data = Value::smi(map->field_offset(found.slot.field_index));
  } else {
    plan.shape.location = Location::Cell;
    plan.shape.may_own_box = action == Action::Load && found.holder->type() == Type::Global;
    plan.data = found.slot.location->get().weak();
    plan.validity = validity_for(start);
  }
  return plan;
}

AccessPlan plan_in_dictionary(Action action) {
  return {.shape = AccessShape{.action = action, .location = Location::Dictionary}, .name = any_name};
}

AccessPlan analyse_export_load(Isolate& isolate, JSObject* module_namespace, PropertyKey key) {
  const PropertyCell* cell = cell_for_export(isolate, module_namespace, key);
  if (cell == nullptr) return {};
  const Action action = cell->value->is<AccessorPair>(isolate) ? Action::CallGetter : Action::Load;
  return {
      .shape =
          AccessShape{.action = action, .location = Location::Cell, .representation = Representation::Any},
      .data = Value(cell).weak(),
      .validity = validity_for(module_namespace)};
}

AccessPlan analyse_lookup(Isolate& isolate, Value receiver, PropertyKey key) {
  if (key == names::length && receiver.is<String>(isolate)) return plan_for(Action::StringLength);
  if (key == names::length && receiver.is<JSArray>(isolate)) return plan_for(Action::ArrayLength);

  auto* object = receiver.try_as<JSObject>(isolate);
  if (object != nullptr && object->type() == Type::ModuleNamespace)
    return analyse_export_load(isolate, object, key);

  JSObject* start = object != nullptr ? object : prototype_for_primitive(isolate, receiver);
  const Lookup found = look_up(start, key);
  if (found.is_opaque || (key.is_hidden(isolate) && (object == nullptr || found.holder == nullptr)))
    return {};
  if (found.holder == nullptr)
    return {.shape = AccessShape{.action = Action::LoadUndefined}, .validity = validity_for(start)};
  if (!found.slot.details.is_accessor()) return plan_at(Action::Load, start, found);
  const Value getter = found.holder->read(found.slot).as<AccessorPair>(isolate)->getter;
  const bool is_length = start->type() == Type::TypedArray && !found.slot.is_field() &&
                         builtin_of(isolate, getter) == Builtin::TypedArrayLength;
  return plan_at(is_length ? Action::TypedArrayLength : Action::CallGetter, start, found);
}

AccessPlan analyse_named_load(Isolate& isolate, Value receiver, PropertyKey key) {
  if (receiver.is_boolean()) return {};  // It shares its map with null and undefined.
  const auto* object = receiver.try_as<JSObject>(isolate);
  const bool is_in_dictionary = object != nullptr && object->is_plain_dictionary() &&
                                object->type() != Type::ModuleNamespace &&
                                !(key == names::length && object->type() == Type::Array);
  return is_in_dictionary ? plan_in_dictionary(Action::Load) : analyse_lookup(isolate, receiver, key);
}

AccessPlan analyse_has(JSObject* object, PropertyKey key) {
  if (object->is_plain_dictionary())
    return object->type() <= Type::Array ? plan_in_dictionary(Action::Present) : AccessPlan{};
  const Lookup found = look_up(object, key);
  if (found.is_opaque) return {};
  return {.shape = AccessShape{.action = found.holder != nullptr ? Action::Present : Action::Absent},
          .validity = found.slot.is_field() ? nullptr : validity_for(object)};
}

// `instanceof` is a load of `prototype`, where the constructor has the standard, unchangeable @@hasInstance.
AccessPlan analyse_instance_of(Isolate& isolate, JSObject* constructor) {
  if (constructor->type() != Type::Function) return {};
  // Compilers for older engines make a class's `prototype` read-only by redefining it, which leaves a
  // dictionary.
  if (constructor->is_plain_dictionary() && constructor->find_named(names::prototype).exists() &&
      !constructor->has_any_element())
    constructor->become_watched();
  if (constructor->is_plain_dictionary()) return {};
  const Lookup prototype{constructor, find_own_slot(constructor, names::prototype)};
  if (!prototype.slot.exists() || prototype.slot.details.is_accessor() ||
      prototype.slot.details.is_configurable())
    return {};
  if (builtin_of(isolate, constructor) == Builtin::BoundFunction) return {};
  const Lookup method = look_up(constructor, symbols::has_instance);
  if (method.holder == nullptr || method.slot.is_field() ||
      method.slot.details.attributes != Attributes::None ||
      builtin_of(isolate, method.holder->read(method.slot)) != Builtin::FunctionHasInstance) {
    return {};
  }
  AccessPlan plan = plan_at(Action::Load, constructor, prototype);
  plan.validity = validity_for(constructor);
  return plan;
}

AccessPlan analyse_addition(JSObject* object, const Access& access) {
  const Value name = access.key.name();
  create_lazy_properties(object);
  if (!object->has_fast_properties() || !object->is_extensible()) return {};
  const KeyOrigin origin =
      access.site.is_keyed && access.site.kind == AccessKind::Set ? KeyOrigin::Computed : KeyOrigin::Literal;
  const Map* target = object->map_after_adding(name, access.value, Attributes::All, origin);
  if (target == nullptr) return {};
  object->map()->mark_unstable();
  const uint32_t index = target->field_count - 1U;
  return {.shape = AccessShape{.action = Action::AddField,
                               .location =
                                   target->is_in_object(index) ? Location::InObject : Location::OutOfObject,
                               .representation = target->details_at(index).representation},
          .data = Value::smi(target->field_offset(index)),
          .target = target,
          .validity = access.site.kind == AccessKind::Set ? validity_for(object) : nullptr};
}

AccessPlan plan_own_store(JSObject* object, const Access& access, Slot slot) {
  if (slot.is_field()) {
    object->prepare_field(slot.field_index, access.value);
    slot = object->find_named(access.key.name());
  }
  return plan_at(Action::Store, object, {object, slot});
}

AccessPlan analyse_definition(JSObject* object, const Access& access) {
  if (is_exotic_for(object, access.key)) return {};
  const Slot slot = find_own_slot(object, access.key.name());
  if (!slot.exists()) return analyse_addition(object, access);
  const bool only_writes = object->type() == Type::Object && slot.is_field() &&
                           slot.details.attributes == Attributes::All &&
                           !access.key.is_hidden(object->heap());
  return only_writes ? plan_own_store(object, access, slot) : AccessPlan{};
}

AccessPlan analyse_named_store(JSObject* object, const Access& access) {
  const PropertyKey key = access.key;
  if (access.site.kind == AccessKind::Define) return analyse_definition(object, access);
  // A store to a function's `prototype` must retire its initial map.
  if (object->type() == Type::Function && (key == names::prototype || object->is_plain_dictionary()))
    return {};
  if (object->is_plain_dictionary()) return plan_in_dictionary(Action::Store);
  const Lookup found = look_up(object, key);
  if (found.is_opaque || (found.holder == nullptr && key.is_hidden(object->heap()))) return {};
  if (found.holder != nullptr && found.slot.details.is_accessor())
    return plan_at(Action::CallSetter, object, found);
  if (found.holder != nullptr && !found.slot.details.is_writable()) return {};
  return found.holder != object ? analyse_addition(object, access)
                                : plan_own_store(object, access, found.slot);
}

AccessPlan plan_for_elements(Action action, const JSObject* object) {
  const ElementsKind kind =
      action == Action::StoreElement ? object->elements_kind() : thawed(object->elements_kind());
  const bool is_supported = is_fast(kind) ? object->type() != Type::MappedArguments
                                          : is_typed(kind) && kind != ElementsKind::Float16;
  if (!is_supported) return {};
  return {.shape = AccessShape{
              .action = action, .elements_kind = kind, .is_array = object->type() == Type::Array}};
}

uint32_t element_bound(const JSObject* object) {
  return object->type() == Type::TypedArray ? static_cast<const JSTypedArray*>(object)->fast_length
                                            : object->fast_extent();
}

// A missing element is looked for on the prototypes.
AccessPlan with_guard_for_missing(AccessPlan plan, PropertyCell* validity) {
  plan.validity = validity;
  return validity->value->is_true() ? plan : AccessPlan{};
}

AccessPlan analyse_element_load(Isolate& isolate, Value receiver, uint32_t index) {
  if (const auto* string = receiver.try_as<String>(isolate)) {
    if (index < string->length()) return plan_for(Action::LoadCharacter);
    // String.prototype is exotic itself, but its string is empty.
    JSObject* prototype = prototype_for_primitive(isolate, receiver);
    if (prototype->has_any_element() || !prototype->map()->prototypes_have_no_elements()) return {};
    return {.shape = AccessShape{.action = Action::LoadCharacter, .allows_missing = true},
            .validity = prototype->own_validity()};
  }
  const auto* object = receiver.try_as<JSObject>(isolate);
  AccessPlan plan = object == nullptr ? AccessPlan{} : plan_for_elements(Action::LoadElement, object);
  if (plan.shape.action == Action::General) return plan;
  const bool is_typed_array = is_typed(plan.shape.elements_kind);
  plan.shape.allows_missing =
      index >= element_bound(object) || (!is_typed_array && object->fast_element(index).is_hole());
  return plan.shape.allows_missing && !is_typed_array
             ? with_guard_for_missing(plan, object->map()->prototype_validity())
             : plan;
}

AccessPlan analyse_has_element(const JSObject* object) {
  const AccessPlan plan = plan_for_elements(Action::HasElement, object);
  if (plan.shape.action == Action::General || is_typed(plan.shape.elements_kind)) return {};
  return with_guard_for_missing(plan, object->map()->prototype_validity());
}

AccessPlan analyse_element_store(JSObject* object, const Access& access) {
  AccessPlan plan = plan_for_elements(Action::StoreElement, object);
  if (plan.shape.action == Action::General) return plan;
  const uint32_t bound = element_bound(object);
  plan.shape.allows_missing = access.key.index() >= bound;
  if (is_typed(plan.shape.elements_kind)) return access.site.kind == AccessKind::Set ? plan : AccessPlan{};
  ElementsKind kind = unite(plan.shape.elements_kind, elements_kind_for(object->heap(), access.value));
  if (access.key.index() > bound) kind = to_holey(kind);
  if (kind != plan.shape.elements_kind) {
    plan.target = object->map()->with_elements_kind(kind);
    plan.shape.elements_kind = kind;
    object->map()->mark_unstable();
  }
  return plan.shape.allows_missing || is_holey(kind)
             ? with_guard_for_missing(plan, object->map()->prototype_validity())
             : plan;
}

AccessPlan dispatch(Isolate& isolate, const Access& access) {
  auto* object = access.receiver.try_as<JSObject>(isolate);
  const PropertyKey key = access.key;
  if (access.site.kind == AccessKind::Get || access.site.kind == AccessKind::GetMethod) {
    return key.is_index() ? analyse_element_load(isolate, access.receiver, key.index())
                          : analyse_named_load(isolate, access.receiver, key);
  }
  if (object == nullptr) return {};
  if (access.site.kind == AccessKind::Has)
    return key.is_index() ? analyse_has_element(object) : analyse_has(object, key);
  if (access.site.kind == AccessKind::InstanceOf) return analyse_instance_of(isolate, object);
  return key.is_index() ? analyse_element_store(object, access) : analyse_named_store(object, access);
}

AccessPlan with_guards(const Heap& heap, AccessPlan plan, PropertyKey key) {
  if (plan.name != any_name) plan.name = key.is_index() ? any_index : key.name();
  if (plan.validity == nullptr) plan.validity = valid_cell.as<PropertyCell>(heap);
  plan.shape.checks_validity = Value(plan.validity) != valid_cell;
  return plan;
}

}  // namespace

AccessPlan analyse_access(Isolate& isolate, const Access& access) {
  I6_ASSERT(!access.receiver.is_nullish());
  const NoScriptScope no_script(isolate);
  // The plan must suit the map that the receiver ends up with. Creating its lazy properties changes that, and
  // makes a bound function a dictionary.
  if (auto* object = access.receiver.try_as<JSObject>(isolate)) {
    object->migrate_if_deprecated();
    if (object->map()->is(Map::HasLazyProperties) && !access.key.is_index())
      find_own_slot(object, access.key.name());
  }
  return with_guards(isolate, dispatch(isolate, access), access.key);
}

AccessPlan analyse_load_past_dictionary(Isolate& isolate, Value receiver, PropertyKey key) {
  I6_ASSERT(!receiver.is_nullish() && !key.is_index());
  const NoScriptScope no_script(isolate);
  return with_guards(isolate, analyse_lookup(isolate, receiver, key), key);
}

const char* name_of(Action action) {
  static constexpr const char* shown[] = {
      "general",      "load",          "call getter",        "load undefined",
      "array length", "string length", "typed array length", "present",
      "absent",       "store",         "call setter",        "add field",
      "load element", "has element",   "load character",     "store element"};
  static_assert(std::size(shown) == static_cast<size_t>(last_action) + 1);
  return shown[static_cast<size_t>(action)];
}

}  // namespace i6::internal
