// Property accesses through a site.
#include "ic/inline_cache.h"

#include "ic/execution.h"
#include "ic/megamorphic_cache.h"
#include "ic/site_update.h"
#include "runtime/errors/errors.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal {
namespace {

// Puts a key in the form that cases are matched against: a Smi that is an index, or a name. A string that
// spells an index stays a name, which no case has. Returns false if that would take a conversion.
I6_INLINE bool normalize_key(const Heap& heap, Value& key) {
  if (key.is_smi()) return key.to_smi() >= 0;
  auto* cell = key.as<HeapObject>(heap);
  if (cell->has_map_up_to(StaticMap::InternedUtf16) || Symbol::matches(cell)) return true;
  if (!String::matches(cell) || !static_cast<String*>(cell)->hash_or_twin->is_reference()) return false;
  key = static_cast<String*>(cell)->hash_or_twin;
  return true;
}

I6_INLINE AccessCase* find_case(Isolate& isolate, const PropertySite& site, Value receiver, Value key) {
  const Value map = cache_map_of(isolate, receiver);
  const Value name = key.is_smi() ? any_index : key;
  const auto is_match = [&](const AccessCase* access) {
    return access->receiver_map.get() == map.weak() &&
           (access->name.get() == name || (access->name.get() == any_name && name != any_index));
  };
  if (site.cases.get() != megamorphic) {
    for (Value link = site.cases; !link.is_zero(); link = link.as<AccessCase>(isolate)->next.value()) {
      if (is_match(link.as<AccessCase>(isolate))) return link.as<AccessCase>(isolate);
    }
    return nullptr;
  }
  const auto probe = [&](Value probed_name) {
    const Value entry = megamorphic_cache::entry(isolate, site.state().kind, map.weak(), probed_name);
    return !entry.is_zero() && is_match(entry.as<AccessCase>(isolate)) ? entry.as<AccessCase>(isolate)
                                                                       : nullptr;
  };
  AccessCase* found = probe(name);
  return found != nullptr ? found : probe(any_name);
}

I6_INLINE void ensure_stub(Isolate& isolate, AccessCase* access) {
  if (I6_UNLIKELY(access->stub.value().is_zero()) && isolate.upper.attach_stub != nullptr)
    isolate.upper.attach_stub(isolate, access);
}

// Whether there is nothing left to learn from a miss of this case.
I6_INLINE bool is_settled(const PropertySite& site, const AccessCase* failed) {
  const PropertySite::State state = site.state();
  return state.saw_uncacheable && (state.saw_more_than_data || state.kind > AccessKind::GetMethod) &&
         (failed->shape().action == Action::General || failed->name.get() == any_name) &&
         !failed->is_obsolete();
}

bool has_own_accessor(const Heap& heap, Value receiver, PropertyKey key) {
  const Slot slot =
      receiver.is<JSObject>(heap) ? receiver.as<JSObject>(heap)->find_named(key.name()) : Slot{};
  return slot.exists() && slot.details.is_accessor();
}

// Converts the key, and updates the site if a case could have matched it.
Completion<PropertyKey> learn(Isolate& isolate, PropertySite& site, Value receiver, Value key, Value value,
                              const AccessCase* failed) {
  if (key.is<JSObject>(isolate)) {
    // First, since the conversion may throw.
    site.note_more_than_data();
    note_uncacheable(site);
  }
  const PropertyKey converted = TRY(to_property_key(isolate, key));
  if (failed != nullptr && is_settled(site, failed)) return converted;
  const bool is_matchable =
      converted.is_index() ? key.is_smi() : key.is<String>(isolate) || key.is<Symbol>(isolate);
  if (is_matchable && failed == nullptr && !converted.is_index() && converted.name() != key) {
    // A rope, which was matched against nothing.
    if (find_case(isolate, site, receiver, converted.name()) != nullptr) return converted;
  }
  const bool is_known_miss = failed != nullptr && !failed->is_obsolete() &&
                             (failed->shape().action == Action::General || failed->name.get() == any_name);
  if (!is_matchable || converted.is_index() || receiver.is<JSProxy>(isolate) ||
      (is_known_miss && has_own_accessor(isolate, receiver, converted)))
    site.note_more_than_data();
  if (!is_matchable || is_known_miss) {
    note_uncacheable(site);
  } else {
    update_site(isolate, site, {site.state(), receiver, converted, value}, failed);
  }
  return converted;
}

const Symbol* as_private(const Heap& heap, Value key) {
  const auto* symbol = key.try_as<Symbol>(heap);
  return symbol != nullptr && symbol->is_private() ? symbol : nullptr;
}

Completion<JSObject*> require_private(Isolate& isolate, Value receiver, const Symbol* name,
                                      const char* message) {
  auto* object = receiver.try_as<JSObject>(isolate);
  if (object != nullptr && object->find_named(name).exists()) return object;
  if (name->kind() == Symbol::Kind::PrivateBrand) message = "Receiver must be an instance of class {}";
  return throw_type_error(isolate, message, name->description.get());
}

I6_NOINLINE Completion<Value> load_generally(Isolate& isolate, Value start, Value key, PropertySite& site,
                                             Value receiver, const AccessCase* failed) {
  const bool is_has = site.state().kind == AccessKind::Has;
  if (is_has ? !start.is<JSObject>(isolate) : start.is_nullish()) {
    note_uncacheable(site);
    if (is_has)
      return throw_type_error(isolate, "Cannot use 'in' operator to search for '{}' in {}", key, start);
    return throw_type_error(isolate, messages::cannot_read_from_nullish, start, key);
  }
  const PropertyKey converted = TRY(learn(isolate, site, start, key, Value(), failed));
  if (is_has) return Value::boolean(TRY(has_property(isolate, start.as<JSObject>(isolate), converted)));
  if (const Symbol* name = as_private(isolate, key)) {
    TRY(require_private(isolate, start, name,
                        "Cannot read private member {} from an object whose class did not declare it"));
  }
  return start.is<JSObject>(isolate) ? get(isolate, start.as<JSObject>(isolate), converted, receiver)
                                     : get_value(isolate, start, converted);
}

Completion<bool> define_generally(Isolate& isolate, JSObject* object, PropertyKey key, Value value) {
  const Symbol* name = key.is_index() ? nullptr : as_private(isolate, key.name());
  if (name != nullptr && object->find_named(name).exists()) {
    const bool is_brand = name->kind() == Symbol::Kind::PrivateBrand;
    return throw_type_error(isolate,
                            is_brand
                                ? "Cannot initialize private methods of class {} twice on the same object"
                                : "Cannot initialize {} twice on the same object",
                            name->description.get());
  }
  return create_data_property(isolate, object, key, value);
}

// Returns false if the dictionary has the name, or if anything could have a say in adding it.
Completion<bool> add_to_dictionary(JSObject* object, Value name, Value value) {
  if (!object->is_extensible() || name.is<Symbol>(object->heap())) return false;
  if (PropertyKey::from_interned(name.as<String>(object->heap())).is_index()) return false;
  for (const JSObject* link = object; link != nullptr; link = link->prototype()) {
    if (link->type() != Type::Object || link->dictionary()->find_name(name) != nullptr) return false;
  }
  TRY(object->try_add_named(name, value));
  return true;
}

// The length of an array with fast elements is writable, and no element resists its removal.
bool is_simple_resize(const Heap& heap, Value receiver, Value length) {
  return receiver.is<JSArray>(heap) && is_fast(receiver.as<JSArray>(heap)->elements_kind()) &&
         length.is_smi() && length.to_smi() >= 0;
}

I6_NOINLINE Completion<Value> store_generally(Isolate& isolate, Value receiver, Value key, PropertySite& site,
                                              Value value, const AccessCase* failed) {
  if (receiver.is_nullish()) {
    note_uncacheable(site);
    return throw_type_error(isolate, messages::cannot_write_to_nullish, receiver, key);
  }
  const PropertySite::State state = site.state();
  const PropertyKey converted = TRY(learn(isolate, site, receiver, key, value, failed));
  if (state.kind == AccessKind::Define)
    return Value::boolean(TRY(define_generally(isolate, receiver.as<JSObject>(isolate), converted, value)));
  if (const Symbol* name = as_private(isolate, key)) {
    TRY(require_private(isolate, receiver, name,
                        "Cannot write private member {} to an object whose class did not declare it"));
  }
  const OnFailure on_failure = state.is_strict ? OnFailure::Throw : OnFailure::ReturnFalse;
  JSObject* object = TRY(to_object(isolate, receiver));
  TRY(set(isolate, object, converted, value, receiver, on_failure,
          state.is_keyed ? KeyOrigin::Computed : KeyOrigin::Literal));
  return value;
}

// A string that is about to be a key for the first time gets its interned twin here.
I6_INLINE Completion<bool> prepare_key(const Heap& heap, Value& key) {
  if (I6_LIKELY(normalize_key(heap, key))) return true;
  auto* string = key.try_as<String>(heap);
  uint32_t index = 0;
  if (string == nullptr || string->is_rope() || parse_array_index(string->text(), index)) return false;
  key = TRY(string->try_intern());
  return true;
}

I6_INLINE Completion<Value> load(Isolate& isolate, Value start, Value key, PropertySite& site,
                                 Value receiver) {
  // As when a table is asked for the character past the end of a string. No tier's own code matches such a
  // key.
  if (I6_UNLIKELY(key.is_undefined())) {
    key = names::undefined;
    site.note_more_than_data();
    note_uncacheable(site);
  }
  AccessCase* access = TRY(prepare_key(isolate, key)) ? find_case(isolate, site, start, key) : nullptr;
  if (I6_LIKELY(access != nullptr)) {
    ensure_stub(isolate, access);
    const Completion<Value> result = execute_load(isolate, access, start, key, receiver);
    if (I6_LIKELY(result.value() != not_handled)) return result;
  }
  return load_generally(isolate, start, key, site, receiver, access);
}

}  // namespace

Completion<Value> cached_load(Isolate& isolate, Value receiver, Value key, PropertySite& site) {
  return load(isolate, receiver, key, site, receiver);
}

Completion<Value> cached_super_load(Isolate& isolate, Value start, Value key, PropertySite& site,
                                    Value receiver) {
  return load(isolate, start, key, site, receiver);
}

Completion<Value> cached_store(Isolate& isolate, Value receiver, Value key, PropertySite& site, Value value) {
  AccessCase* access = TRY(prepare_key(isolate, key)) ? find_case(isolate, site, receiver, key) : nullptr;
  if (I6_LIKELY(access != nullptr)) {
    ensure_stub(isolate, access);
    if (access->name.get() == any_name && TRY(add_to_dictionary(receiver.as<JSObject>(isolate), key, value)))
      return value;
    const Completion<Value> result = execute_store(isolate, access, receiver, key, value);
    if (I6_LIKELY(result.value() != not_handled)) return result;
    if (key == names::length && site.state().kind == AccessKind::Set && site.state().saw_uncacheable &&
        is_simple_resize(isolate, receiver, value)) {
      TRY(receiver.as<JSArray>(isolate)->set_length(value.to_count()));
      return value;
    }
  }
  return store_generally(isolate, receiver, key, site, value, access);
}

Completion<Value> cached_instance_of(Isolate& isolate, Value constructor, Value value, PropertySite& site) {
  AccessCase* access = find_case(isolate, site, constructor, names::prototype);
  if (access != nullptr) {
    ensure_stub(isolate, access);
    const Value prototype = TRY(execute_load(isolate, access, constructor, names::prototype, constructor));
    if (I6_LIKELY(prototype != not_handled))
      return Value::boolean(TRY(is_instance_by_prototype(isolate, value, prototype)));
  }
  if (constructor.is<JSObject>(isolate)) {
    TRY(learn(isolate, site, constructor, names::prototype, Value(), access));
  } else {
    note_uncacheable(site);
  }
  return Value::boolean(TRY(instance_of(isolate, value, constructor)));
}

}  // namespace i6::internal
