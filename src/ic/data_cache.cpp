#include "ic/data_cache.h"

#include "heap/forbidding_scopes.h"
#include "ic/site_update.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::data_cache {
namespace {

std::optional<Entry> entry_for(const Heap& heap, Value receiver, const AccessPlan& plan) {
  const auto entry = [&](Kind kind, uint32_t place, Value guard = {}) {
    return Entry{map_of(heap, receiver), plan.name.bits() ^ static_cast<uint32_t>(kind), place, guard};
  };
  const AccessShape shape = plan.shape;
  if (shape.action == Action::ArrayLength) return entry(Kind::InObject, offsetof(JSArray, length_value));
  if (shape.action == Action::StringLength) return entry(Kind::InObject, offsetof(String, length_word));
  if (!shape.loads_data() || shape.location == Location::Dictionary) return std::nullopt;
  if (shape.action == Action::LoadUndefined || shape.location == Location::Cell) {
    const bool has_dictionary =
        receiver.is<JSObject>(heap) && receiver.as<JSObject>(heap)->is_plain_dictionary();
    return entry(has_dictionary ? Kind::CellBehindDictionary : Kind::Cell, plan.data.strong().bits(),
                 plan.validity);
  }
  const uint32_t differences = (shape.location == Location::OutOfObject ? is_outside.bits() : 0) |
                               (is_boxed(shape.representation) ? may_be_boxed.bits() : 0);
  return entry(differences == 0 ? Kind::InObject : Kind::Field, plan.data.to_count(),
               Value::from_bits(differences));
}

bool would_create_lazy_properties(const JSObject* object, Value name) {
  if (name != names::length && name != names::name && name != names::prototype) return false;
  while (object != nullptr && !object->map()->is(Map::HasLazyProperties)) object = object->prototype();
  return object != nullptr;
}

// The hole for a key that is an index, or that needs converting.
Value to_name(Heap& heap, Value key) {
  auto* string = key.try_as<String>(heap);
  if (string == nullptr) return key.is<Symbol>(heap) ? key : Value::hole();
  uint32_t index = 0;
  if (!string->try_flatten() || parse_array_index(string->text(), index)) return Value::hole();
  const String* name = string->intern_or_null();
  return name != nullptr ? Value(name) : Value::hole();
}

}  // namespace

void remember(Isolate& isolate, Value receiver, const AccessPlan& plan) {
  const std::optional<Entry> entry = entry_for(isolate, receiver, plan);
  if (!entry || !can_be_shared(isolate, receiver, plan)) return;
  I6_ASSERT(!isolate.is_young(entry->map) && !isolate.is_young(plan.name));
  const uint32_t position = position_of(entry->map, plan.name);
  Entry& first = entry_at(isolate, position);
  const bool replaces = first.map == entry->map && (first.tag ^ entry->tag) <= Value::tag_mask;
  if (!replaces && !first.map.is_zero()) entry_at(isolate, position ^ sizeof(Entry)) = first;
  first = *entry;
}

Value load(Isolate& isolate, Value receiver, Value key) {
  const NoScriptScope no_script(isolate);
  const Value name = to_name(isolate, key);
  if (name.is_hole() || receiver.is_nullish()) return Value::hole();
  auto* object = receiver.try_as<JSObject>(isolate);
  if (would_create_lazy_properties(object, name)) return Value::hole();
  if (object != nullptr && object->is_plain_dictionary() && object->type() <= Type::Array) {
    if (const Slot own = object->find_named(name); own.exists())
      return own.details.is_accessor() ? Value::hole() : object->read(own);
  }

  const AccessPlan plan = analyse_load_past_dictionary(isolate, receiver, PropertyKey::from_name(name));
  if (!plan.shape.loads_data()) return Value::hole();
  if (!receiver.is_boolean()) remember(isolate, receiver, plan);
  return get_value(isolate, receiver, PropertyKey::from_name(name)).value();
}

}  // namespace i6::internal::data_cache
