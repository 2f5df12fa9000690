// Accesses through a site: each runs the case that fits, or else the general algorithm, and updates the site.
// The overview is in access_case.h.
#pragma once

#include "ic/access_case.h"

namespace i6::internal {

enum class CacheState : uint8_t { Uninitialized, Monomorphic, Polymorphic, Megamorphic };

inline constexpr uint32_t max_polymorphism = 4;

CacheState state_of(const PropertySite& site);
CacheState state_of(const CalleeSite& site);
CacheState state_of(const GlobalSite& site);
const char* name_of(CacheState state);

// The key may be any value. For Get, GetMethod and Has.
Completion<Value> cached_load(Isolate& isolate, Value receiver, Value key, PropertySite& site);
Completion<Value> cached_super_load(Isolate& isolate, Value start, Value key, PropertySite& site,
                                    Value receiver);
// For Set and Define. The result means nothing.
Completion<Value> cached_store(Isolate& isolate, Value receiver, Value key, PropertySite& site, Value value);
Completion<Value> cached_instance_of(Isolate& isolate, Value constructor, Value value, PropertySite& site);

// For when the site's cell holds the hole or, for a store, is not mutable.
Completion<Value> load_global_slowly(Isolate& isolate, Value name, GlobalSite& site, bool is_for_typeof);
Completion<Value> store_global_slowly(Isolate& isolate, Value name, GlobalSite& site, Value value,
                                      bool is_strict);

void record_new_callee(Isolate& isolate, CalleeSite& site, JSCallable* callee);
I6_INLINE void record_call(Isolate& isolate, CalleeSite& site, JSCallable* callee) {
  site.count.initialize(Value::from_bits(site.count->bits() + Value::smi(1).bits()));
  const Value target = site.target;
  if (I6_UNLIKELY(target != Value(callee).weak() && target != any_callee &&
                  target != callee->shared.value().weak()))
    record_new_callee(isolate, site, callee);
}

// A case for a named access to objects with this map, from the site, the shared table or a new analysis; or
// null. `example` is such an object, or null.
const AccessCase* case_for_map(Isolate& isolate, const PropertySite& site, Map* map, JSObject* example,
                               Value name);

// After a major collection: empties the shared tables, drops obsolete cases, and lets megamorphic sites start
// over.
void clean_inline_caches(Heap& heap);

}  // namespace i6::internal
