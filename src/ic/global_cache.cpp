// Global variables. A site holds the variable's cell, and a cell that is retired holds the hole.
#include "ic/cache_log.h"
#include "ic/inline_cache.h"
#include "runtime/errors/errors.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

void cache_cell(Isolate& isolate, GlobalSite& site, const Slot& slot, Value name) {
  I6_ASSERT(slot.location->get().is<PropertyCell>(isolate));
  const CacheState before = state_of(site);
  site.cell = *slot.location;
  if (isolate.flags.log_ic && state_of(site) != before)
    log_state_change(isolate, "global", name, before, state_of(site));
}

}  // namespace

CacheState state_of(const GlobalSite& site) {
  return site.cell->as<PropertyCell>(heap_of(&site))->is_valid() ? CacheState::Monomorphic
                                                                 : CacheState::Uninitialized;
}

Completion<Value> load_global_slowly(Isolate& isolate, Value name, GlobalSite& site, bool is_for_typeof) {
  const Realm* realm = isolate.realm();
  for (JSObject* holder : {realm->global_lexicals.get(), realm->global_object.get()}) {
    const Slot slot = find_own_slot(holder, name);
    if (!slot.exists() || slot.details.is_accessor()) continue;
    if (holder->read(slot).is_hole())
      return throw_reference_error(isolate, messages::uninitialized_binding, name);
    cache_cell(isolate, site, slot, name);
    return holder->read(slot);
  }
  const PropertyKey key = PropertyKey::from_name(name);
  if (TRY(has_property(isolate, realm->global_object, key))) return get(isolate, realm->global_object, key);
  if (is_for_typeof) return Value::undefined();
  return throw_reference_error(isolate, messages::not_defined, name);
}

Completion<Value> store_global_slowly(Isolate& isolate, Value name, GlobalSite& site, Value value,
                                      bool is_strict) {
  const Realm* realm = isolate.realm();
  JSObject* holder = realm->global_lexicals;
  Slot slot = holder->find_named(name);
  if (slot.exists()) {
    if (holder->read(slot).is_hole())
      return throw_reference_error(isolate, messages::uninitialized_binding, name);
    if (!slot.details.is_writable()) return throw_type_error(isolate, messages::assignment_to_constant);
  } else {
    holder = realm->global_object;
    slot = find_own_slot(holder, name);
  }
  if (slot.exists() && slot.details.is_writable()) {
    cache_cell(isolate, site, slot, name);
    holder->write(slot, value);
    return value;
  }
  const PropertyKey key = PropertyKey::from_name(name);
  if (!TRY(has_property(isolate, holder, key)) && is_strict)
    return throw_reference_error(isolate, messages::not_defined, name);
  TRY(set(isolate, holder, key, value, holder, is_strict ? OnFailure::Throw : OnFailure::ReturnFalse));
  return value;
}

}  // namespace i6::internal
