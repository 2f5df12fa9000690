#include "ic/site_update.h"

#include <algorithm>

#include "heap/forbidding_scopes.h"
#include "ic/cache_log.h"
#include "ic/data_cache.h"
#include "ic/inline_cache.h"
#include "ic/megamorphic_cache.h"
#include "objects/observer.h"
#include "objects/weak_list.h"

namespace i6::internal {
namespace {

AccessCase* create_case(Isolate& isolate, Value map, const AccessPlan& plan) {
  I6_ASSERT(plan.validity != nullptr && (plan.data.is_smi() || plan.data.is_weak()));
  I6_ASSERT(plan.name == any_index || plan.name == any_name || is_unique_name(isolate, plan.name));
  auto* access = isolate.allocate<AccessCase>(AccessCase::own_map, sizeof(AccessCase), Generation::Old);
  access->receiver_map = map.weak();
  access->name = plan.name;
  access->validity = plan.validity;
  access->shape_word = Value::smi(plan.shape.bits());
  access->data = plan.data;
  access->target = plan.target == nullptr ? Value() : Value(plan.target).weak();
  access->entry = Value::from_bits(AccessCase::no_stub_entry);
  if (isolate.upper.attach_stub != nullptr) isolate.upper.attach_stub(isolate, access);
  return access;
}

// Unlinks the cases that satisfy `is_unwanted`, and returns the number left.
template <typename Predicate>
uint32_t remove_cases(Field<Value>& list, Predicate&& is_unwanted) {
  uint32_t count = 0;
  for (Field<Value>* link = &list; !link->get().is_zero();) {
    auto* access = link->get().as<AccessCase>(heap_of(link));
    if (is_unwanted(access)) {
      *link = access->next.value();
    } else {
      link = &access->at_byte(offsetof(AccessCase, next));
      ++count;
    }
  }
  return count;
}

// See PropertySite::map. An entry stays true for as long as its map lives, so it is only ever replaced.
void offer_inline_entry(PropertySite& site, const Access& access, const AccessPlan& plan) {
  if (access.receiver.is_smi()) return;
  const Value map = access.receiver.as<HeapObject>(heap_of(&site))->map_word.weak();
  const AccessShape shape = plan.shape;
  const AccessKind kind = access.site.kind;
  if (access.site.is_keyed) {
    const bool is_element = shape.action == Action::LoadElement ||
                            (shape.action == Action::StoreElement && plan.target == nullptr);
    if (!is_element || !shape.is_array || holds_doubles(shape.elements_kind)) return;
    site.map = map;
    site.data = Value::smi(holds_smis(shape.elements_kind) ? 0 : 1);
  } else if (kind == AccessKind::GetMethod && shape.action == Action::Load &&
             shape.location == Location::Cell && !shape.may_load_box()) {
    site.map = map;
    site.data = plan.data;
    site.extra = plan.validity;
  } else if (kind == AccessKind::Get && shape.action == Action::ArrayLength) {
    site.map = map;
    site.data = Value::smi(offsetof(JSArray, length_value));
  } else if (kind == AccessKind::Get && shape.action == Action::StringLength) {
    site.map = map;
    site.data = Value::smi(offsetof(String, length_word));
  } else if (shape.location == Location::InObject && kind == AccessKind::Get &&
             shape.action == Action::Load && !shape.may_load_box()) {
    site.map = map;
    site.data = plan.data;
  } else if (shape.location == Location::InObject && shape.action == Action::Store) {
    site.map = shape.representation != Representation::Reference ? map : Value();
    site.extra = shape.representation >= Representation::Reference ? map : Value();
    site.data = plan.data;
  }
}

void become_megamorphic(PropertySite& site, const AccessCase* newest) {
  I6_ASSERT(site.cases->is<AccessCase>(newest->heap()));
  PropertySite::State state = site.state();
  state.wait = (1U << state.relapses) - 1;
  for (const auto* access = site.cases->as<AccessCase>(newest->heap()); access != nullptr;
       access = access->next) {
    state.saw_many_names = state.saw_many_names || access->name.get() != newest->name.get();
  }
  site.set_state(state);
  site.cases = megamorphic;
}

// What a primitive inherits depends on the realm.
bool has_several_realms(Isolate& isolate) { return root(isolate, Root::SoleRealm).is_zero(); }

void clean_feedback(Heap& heap, const Bytecode* bytecode) {
  const FixedArray* feedback = bytecode->feedback;
  for (uint32_t index = 0; index < feedback->length(); ++index) {
    const Value word = feedback->get(index);
    if (word.is_smi() || word.is_weak() || (word != megamorphic && !word.is<AccessCase>(heap))) continue;
    auto& site = site_at<PropertySite>(
        feedback, static_cast<int32_t>(index - (offsetof(PropertySite, cases) / word_size)));
    const CacheState before = heap.flags.log_ic ? state_of(site) : CacheState::Uninitialized;
    PropertySite::State state = site.state();
    if (word != megamorphic) {
      if (remove_cases(site.cases, [](const AccessCase* access) { return access->is_obsolete(); }) == 0)
        site.map = Value();
    } else if (state.wait != 0) {
      --state.wait;
    } else {
      state.relapses = std::min<uint8_t>(state.relapses + 1, PropertySite::max_relapses);
      site.cases = site.map = Value();
      if (state.kind == AccessKind::Set && !state.is_keyed) site.extra = Value();
    }
    site.set_state(state);
    if (heap.flags.log_ic && state_of(site) != before) log_cleaned_site(bytecode, site, before);
  }
}

}  // namespace

bool can_be_shared(Isolate& isolate, Value receiver, const AccessPlan& plan) {
  return receiver.is<JSObject>(isolate) || !plan.shape.checks_validity || !has_several_realms(isolate);
}

void update_site(Isolate& isolate, PropertySite& site, const Access& access, const AccessCase* failed) {
  const NoScriptScope no_script(isolate);
  if (site.cases.get() == megamorphic && !access.receiver.is<JSObject>(isolate) && !access.key.is_index() &&
      access.key != names::length && has_several_realms(isolate))
    return;
  const WorkScope work(isolate, Work::CacheMiss);
  const Map* arrived_with = cache_map_of(isolate, access.receiver).as<Map>(isolate);
  const AccessPlan plan = analyse_access(isolate, access);
  const Value map = cache_map_of(isolate, access.receiver);
  // No case can match a function that has yet to get its lazy properties, and here they keep coming.
  const bool keeps_missing =
      arrived_with->is(Map::HasLazyProperties) && map != Value(arrived_with) && !site.cases->is_zero();
  // Nor does a typed array's case convert what is stored.
  const bool converts = plan.shape.action == Action::StoreElement && is_typed(plan.shape.elements_kind) &&
                        !is_number(isolate, access.value);
  if (plan.shape.action == Action::General || keeps_missing || converts) note_uncacheable(site);
  if (!plan.shape.loads_data() && !access.receiver.is_boolean()) site.note_more_than_data();
  if (failed != nullptr && failed->guarded_map() == map.as<Map>(isolate) && !failed->is_obsolete()) {
    // The case is as good as any: this access is just not one that it covers.
    const bool is_same = failed->shape().bits() == plan.shape.bits() && failed->data.get() == plan.data;
    if (is_same) note_uncacheable(site);
    if (is_same || plan.shape.action == Action::General) return;
  }

  const CacheState before = isolate.flags.log_ic ? state_of(site) : CacheState::Uninitialized;
  AccessCase* created = create_case(isolate, map, plan);
  offer_inline_entry(site, access, plan);
  if (site.cases.get() != megamorphic) {
    const uint32_t others = remove_cases(site.cases, [&](const AccessCase* other) {
      return other->is_obsolete() ||
             (other->receiver_map.get() == map.weak() && other->name.get() == plan.name);
    });
    if (others < max_polymorphism) {
      created->next = site.cases->try_as<AccessCase>(isolate);
      site.cases = created;
    } else {
      become_megamorphic(site, created);
    }
  }
  if (site.cases.get() == megamorphic && can_be_shared(isolate, access.receiver, plan)) {
    megamorphic_cache::entry(isolate, access.site.kind, map.weak(), plan.name) = created;
    if (access.site.kind <= AccessKind::GetMethod) data_cache::remember(isolate, access.receiver, plan);
  }
  if (isolate.flags.log_ic && before != CacheState::Megamorphic)
    log_site_update(isolate, site, before, created);
  if (isolate.observer != nullptr) isolate.observer->cache_updated(access.receiver, state_of(site));
}

const AccessCase* case_for_map(Isolate& isolate, const PropertySite& site, Map* map, JSObject* example,
                               Value name) {
  const PropertySite::State state = site.state();
  const auto is_match = [&](const AccessCase* access) {
    return access != nullptr && access->receiver_map.get() == Value(map).weak() &&
           access->name.get() == name && !access->is_obsolete();
  };
  for (const auto* access = site.cases->try_as<AccessCase>(isolate); access != nullptr;
       access = access->next) {
    if (is_match(access)) return access;
  }
  const auto* shared =
      megamorphic_cache::entry(isolate, state.kind, Value(map).weak(), name).try_as<AccessCase>(isolate);
  if (is_match(shared)) return shared;

  // A store's case depends on the value. For a load, a blank object will do, unless it needs an own accessor.
  const bool has_own_accessor =
      map->find_field(name) != Map::not_found && map->details_at(map->find_field(name)).is_accessor();
  const bool is_plain =
      (map->flags & (Map::IsDictionary | Map::HasLazyProperties | Map::IsDeprecated)) == 0 &&
      !has_own_accessor;
  const auto* string = name.try_as<String>(isolate);
  if (string != nullptr && (!string->is_interned() || PropertyKey::from_interned(string).is_index()))
    return nullptr;
  const PropertyKey key = PropertyKey::from_name(name);
  if (state.kind >= AccessKind::Set ||
      (example == nullptr && (!is_plain || state.kind == AccessKind::InstanceOf)))
    return nullptr;
  JSObject* receiver = example != nullptr ? example : JSObject::create(isolate, map);
  if (receiver->map() != map || map->is(Map::IsDeprecated) || map->is(Map::HasLazyProperties)) return nullptr;
  return create_case(isolate, map, analyse_access(isolate, {state, receiver, key, Value()}));
}

void clean_inline_caches(Heap& heap) {
  clear_field_cache(heap);
  megamorphic_cache::clear(heap);
  data_cache::clear(heap);
  WeakList::for_each<Bytecode>(heap, root(heap, Root::Bytecodes),
                               [&](Bytecode* bytecode) { clean_feedback(heap, bytecode); });
}

CacheState state_of(const PropertySite& site) {
  if (site.cases->is_zero()) return CacheState::Uninitialized;
  if (site.cases.get() == megamorphic) return CacheState::Megamorphic;
  return site.cases->as<AccessCase>(heap_of(&site))->next == nullptr ? CacheState::Monomorphic
                                                                     : CacheState::Polymorphic;
}

const char* name_of(CacheState state) {
  static constexpr const char* shown[] = {"uninitialized", "monomorphic", "polymorphic", "megamorphic"};
  return shown[static_cast<size_t>(state)];
}

}  // namespace i6::internal
