#include "runtime/instructions/instruction_support.h"

#include <algorithm>

#include "heap/forbidding_scopes.h"
#include "objects/collections.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

Map* literal_map(Isolate& isolate, const FixedArray* keys, uint32_t spare, const Value* values) {
  Map* map = isolate.realm()->object_map(keys->length() + spare);
  for (uint32_t index = 0; index < keys->length(); ++index) {
    map = map->with_field(keys->get(index), Attributes::All, representation_of(isolate, values[index]));
  }
  return map;
}

I6_INLINE bool can_hold(const Map* map, const Value* values) {
  for (uint32_t index = 0; index < map->field_count; ++index) {
    if (!fits(map->heap(), values[index], map->field_type(index))) return false;
  }
  return !map->is(Map::IsDeprecated);
}

bool gives_entries(const Heap& heap, Value iterator) {
  return iterator.is<JSMapIterator>(heap) &&
         iterator.as<JSMapIterator>(heap)->iteration_kind() == IterationKind::Entries;
}

Value step_to_element(Isolate& isolate, JSArrayIterator* iterator) {
  const auto* array = iterator->object->try_as<JSArray>(isolate);
  const Value index = iterator->index;
  if (array == nullptr || !is_fast_or_frozen(array->elements_kind()) || !index.is_smi() ||
      iterator->kind.get() != Value::smi(static_cast<int>(IterationKind::Entries)))
    return no_shortcut;
  if (index.to_count() >= array->fast_length()) {
    iterator->object = Value::undefined();
    return Value::hole();
  }
  const Value element = array->fast_element(index.to_count());
  if (element.is_hole()) return no_shortcut;
  iterator->index.initialize(Value::smi(index.to_smi() + 1));
  isolate.realm()->slot(RealmSlot::SecondOfPair) = element;
  return index;
}

std::span<const Value> arguments_of(const FrameHeader& frame, uint32_t first) {
  return std::span(frame.values + 1, frame.argument_count).subspan(std::min(first, frame.argument_count));
}

}  // namespace

Value coerce_this(Isolate& isolate, Value receiver) {
  if (receiver.is_nullish()) return isolate.realm()->global_object.value();
  const Completion<JSObject*> object = to_object(isolate, receiver);
  return object.threw() ? Value::exception() : Value(object.value());
}

Completion<Value> throw_uninitialized(Isolate& isolate, Value name) {
  if (!name.is_undefined()) return throw_reference_error(isolate, messages::uninitialized_binding, name);
  return throw_reference_error(isolate,
                               "Must call super constructor in derived class before accessing 'this' or "
                               "returning from derived constructor");
}

Completion<Value> to_string_value(Isolate& isolate, Value value) { return to_string(isolate, value); }

Completion<Value> to_property_key_value(Isolate& isolate, Value value) {
  return to_primitive(isolate, value, PreferredType::String);
}

Completion<Value> load_prototype(Isolate& isolate, Value object) {
  const JSObject* prototype = TRY(get_prototype_of(isolate, object.as<JSObject>(isolate)));
  return prototype == nullptr ? Value::null() : Value(prototype);
}

Value load_boxed_variable(Isolate& isolate, Value stored, uint8_t* hints) {
  const Value number = copy_if_box(isolate, stored);
  const bool is_integer = !stored.is<MutableDouble>(isolate) && is_int32(number_value(isolate, number));
  *hints |= is_integer ? SawInt32 : SawDouble;
  return number;
}

Context* copy_context_to(Context* copy, const Context* original) {
  copy->parent.initialize(original->parent);
  for (uint32_t slot = 0; slot < original->length(); ++slot) {
    const Value value = copy_if_box(copy->heap(), original->at(slot));
    copy->at(slot) = value;
  }
  return copy;
}

Value clone_context(Isolate& isolate, Value context) {
  const auto* original = context.as<Context>(isolate);
  return copy_context_to(Context::create(isolate, original->length()), original);
}

Value create_object_literal(Isolate& isolate, ObjectSite& site, const FixedArray* keys, uint32_t spare,
                            const Value* values) {
  if (I6_UNLIKELY(site.map->is_zero() || !can_hold(site.map->as<Map>(isolate), values)))
    site.map = literal_map(isolate, keys, spare, values);
  const auto* map = site.map->as<Map>(isolate);
  JSObject* object = JSObject::create(isolate, map);
  for (uint32_t index = 0; index < map->field_count; ++index) {
    if (I6_UNLIKELY(is_boxed(map->details_at(index).representation))) {
      object->initialize_field(index, values[index]);
    } else {
      object->at_byte(sizeof(JSObject) + (size_t{index} * word_size)) = values[index];
    }
  }
  return object;
}

Completion<Value> spread_properties(Isolate& isolate, Value target, Value source, ObjectSite& site) {
  auto* object = source.try_as<JSObject>(isolate);
  if (object != nullptr) object->migrate_if_deprecated();
  if (object == nullptr || !copy_plain_fields(target.as<JSObject>(isolate), object, CopyBy::Defining)) {
    site.map = any_source;
    TRY(copy_data_properties(isolate, target.as<JSObject>(isolate), source));
  } else if (const Value known = site.map; known != object->map_word.weak() && known != any_source) {
    const bool is_first = !known.is_live_weak() || known.strong().as<Map>(isolate)->is(Map::IsDeprecated);
    site.map = is_first ? object->map_word.weak() : any_source;
  }
  return Value::undefined();
}

ElementsKind learn_elements_kind(const Heap& heap, ArraySite& site) {
  constexpr int32_t max_growth = 100;
  auto kind = static_cast<ElementsKind>(site.kind->to_smi());
  if (site.sample->is_live_weak()) {
    const ElementsKind reached = site.sample->strong().as<JSArray>(heap)->elements_kind();
    if (is_fast(reached)) kind = unite(kind, reached);
    site.kind = Value::smi(static_cast<int>(kind));
    const bool has_elements = site.sample->strong().as<JSArray>(heap)->elements->length() != 0;
    site.growth.initialize(
        Value::smi(std::clamp(site.growth->to_smi() + (has_elements ? 1 : -1), -max_growth, max_growth)));
  }
  return kind;
}

Completion<Value> create_array_literal(Isolate& isolate, ArraySite& site, const Value* values,
                                       uint32_t count) {
  // The sample survives scavenges, so after the first few arrays only one in many is taken.
  constexpr uint32_t always_sampled = 32;
  const ElementsKind kind = learn_elements_kind(isolate, site);
  const JSArray* array = TRY(create_array_from_list(isolate, {values, count}, kind));
  const uint32_t created = site.count->to_count() + 1;
  site.count = Value::smi(created & Value::smi_max);
  site.kind = Value::smi(static_cast<int>(array->elements_kind()));
  site.sample = created < always_sampled || std::has_single_bit(created) ? Value(array).weak() : Value();
  return array;
}

Value callee_thrower(Realm* realm) {
  Field<Value>& pair = realm->slot(RealmSlot::CalleeThrower);
  if (pair->is_zero()) {
    const JSObject* thrower = realm->intrinsic(Intrinsic::ThrowTypeError);
    pair = AccessorPair::create(realm->heap(), thrower, thrower);
  }
  return pair;
}

Completion<Value> create_arguments(Isolate& isolate, const FrameHeader& frame, ArgumentsKind kind,
                                   Value context, Value slots) {
  Realm* realm = realm_of(frame.function.as<JSFunction>(isolate)->shared);
  const Value callee = kind == ArgumentsKind::Strict ? callee_thrower(realm) : frame.function;
  const Value iterator = realm->intrinsic(Intrinsic::ArrayValues);
  const Map* map = realm->map(arguments_map_for(kind));
  FixedArray* elements = TRY(FixedArray::try_of(isolate, arguments_of(frame, 0)));
  JSObject* object = JSObject::create(isolate, map);
  object->elements.initialize(elements);
  Field<Value>* fields = &object->field_at(map, 0);
  fields[0].initialize(Value::smi(frame.argument_count));
  fields[1].initialize(callee);
  fields[2].initialize(iterator);
  if (kind == ArgumentsKind::Mapped) {
    const std::span<const Value> all_slots = slots.as<FixedArray>(isolate)->values();
    auto* mapped = static_cast<JSMappedArguments*>(object);
    mapped->context = context.as<Context>(isolate);
    mapped->slots = TRY(FixedArray::try_of(
        isolate, all_slots.first(std::min<size_t>(all_slots.size(), frame.argument_count))));
  }
  return object;
}

Completion<Value> create_rest(Isolate& isolate, const FrameHeader& frame, uint32_t first) {
  return create_array_from_list(isolate, arguments_of(frame, first), ElementsKind::Packed);
}

Value step_unobservably(Isolate& isolate, Value iterator, Value next) {
  const NoScriptScope no_script(isolate);
  const Builtin builtin = builtin_of(isolate, next);
  const bool is_unobservable = builtin == Builtin::StringIteratorNext ||
                               builtin == Builtin::SetIteratorNext ||
                               (builtin == Builtin::MapIteratorNext && !gives_entries(isolate, iterator));
  return is_unobservable ? isolate.upper.step_builtin_iterator(isolate, builtin, iterator).value()
                         : no_shortcut;
}

Value step_to_pair(Isolate& isolate, Value iterator, Value next) {
  const NoScriptScope no_script(isolate);
  const Builtin builtin = builtin_of(isolate, next);
  if (builtin == Builtin::ArrayIteratorNext && iterator.is<JSArrayIterator>(isolate))
    return step_to_element(isolate, iterator.as<JSArrayIterator>(isolate));
  if (builtin != Builtin::MapIteratorNext || !gives_entries(isolate, iterator)) return no_shortcut;
  const Field<Value>* entry = iterator.as<JSMapIterator>(isolate)->advance();
  if (entry == nullptr) return Value::hole();
  isolate.realm()->slot(RealmSlot::SecondOfPair) = entry[1];
  return entry[0];
}

Completion<Value> step_iterator(Isolate& isolate, Value iterator, Value next, IteratorSite& site) {
  const auto record = [&](int32_t bits) { site.kinds.initialize(Value::smi(site.kinds->to_smi() | bits)); };
  if (!next.is_smi()) {
    if (builtin_of(isolate, next) == Builtin::GeneratorNext &&
        iterator.as<JSObject>(isolate)->type() == Type::Generator) {
      record(IteratorSite::saw_generator);
      return isolate.upper.step_builtin_iterator(isolate, Builtin::GeneratorNext, iterator);
    }
    if (const Value first = step_to_pair(isolate, iterator, next); first != no_shortcut) {
      record(iterator.is<JSMapIterator>(isolate) ? IteratorSite::saw_map_entries
                                                 : IteratorSite::saw_array_entries);
      if (first.is_hole()) return first;
      Field<Value>& second = isolate.realm()->slot(RealmSlot::SecondOfPair);
      JSArray* pair = create_pair(isolate, first, second);
      second.initialize(Value());
      return pair;
    }
    if (const Value value = step_unobservably(isolate, iterator, next); value != no_shortcut) {
      const int32_t collection =
          iterator.is<JSSetIterator>(isolate) ? IteratorSite::saw_set : IteratorSite::saw_map_column;
      record(iterator.is<JSStringIterator>(isolate) ? IteratorSite::saw_string : collection);
      return value;
    }
    const Completion<Value> value = try_step_builtin_iterator(isolate, {iterator, next});
    record(value.value() == no_shortcut ? IteratorSite::saw_other : IteratorSite::saw_builtin);
    return value;
  }
  auto* array = iterator.as<JSArray>(isolate);
  const uint32_t index = next.to_count();
  record(1 << static_cast<int>(array->elements_kind()));
  if (index >= array->length()) return Value::hole();
  if (const Value value = is_fast(array->elements_kind()) ? array->fast_element(index) : Value::hole();
      !value.is_hole())
    return value;
  record(IteratorSite::saw_hole);
  return get_index(isolate, array, index);
}

Value materialize_array_iterator(Isolate& isolate, Value array, Value index) {
  I6_ASSERT(array.is<JSArray>(isolate) && index.is_smi());
  JSArrayIterator* iterator =
      create_array_iterator(isolate, array.as<JSObject>(isolate), IterationKind::Values);
  iterator->index = index;
  return iterator;
}

}  // namespace i6::internal
