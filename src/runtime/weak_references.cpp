#include "runtime/weak_references.h"

#include "runtime/calls.h"
#include "runtime/jobs.h"

namespace i6::internal {

// It is on two lists: that of its registry, and that of its token if it has one.
struct Registration : Record {
  struct Links {
    Field<Registration> earlier;
    Field<Registration> later;
  };

  Field<Value> target;  // Weak. Zero once the registration is over.
  Field<Value> held_value;
  Field<Value> token;  // Weak, or zero.
  Links in_registry;
  Links with_token;
};

namespace {

// What Root::FinalizationRegistries holds.
struct Registries : Record {
  Field<Value> list;            // Weakly.
  Field<Value> searched_after;  // The number of major collections before the last search.
};

using List = Registration::Links Registration::*;

void link(Registration* registration, Registration* latest, List list) {
  (registration->*list).earlier = latest;
  if (latest != nullptr) (latest->*list).later = registration;
}

// Returns whether the registration was the latest of the list.
bool unlink(Registration* registration, List list) {
  Registration* earlier = (registration->*list).earlier;
  Registration* later = (registration->*list).later;
  if (earlier != nullptr) (earlier->*list).later = later;
  if (later != nullptr) (later->*list).earlier = earlier;
  return later == nullptr;
}

Registration* latest_with(const JSFinalizationRegistry* registry, Value token) {
  const Value latest = registry->latest_by_token.get(token);
  return latest.is_hole() ? nullptr : latest.as<Registration>(registry->heap());
}

void end_registration(JSFinalizationRegistry* registry, Registration* registration) {
  registration->target = Value();
  if (unlink(registration, &Registration::in_registry))
    registry->latest = registration->in_registry.earlier.get();
  if (!unlink(registration, &Registration::with_token) || !registration->token->is_live_weak()) return;
  const Value token = registration->token->strong();
  if (const Registration* earlier = registration->with_token.earlier; earlier != nullptr) {
    registry->latest_by_token.set(token, earlier);
  } else {
    registry->latest_by_token.remove(token);
  }
}

Completion<void> clean_up(Isolate& isolate, Value registry_value, Value registration_value,
                          Value /*unused*/) {
  auto* registry = registry_value.as<JSFinalizationRegistry>(isolate);
  auto* registration = registration_value.as<Registration>(isolate);
  // An earlier callback may have unregistered it.
  if (registration->target->is_zero()) return {};
  end_registration(registry, registration);
  TRY(call(isolate, registry->callback, Value::undefined(), registration->held_value.get()));
  return {};
}

void enqueue_cleanups_of(Isolate& isolate, const JSFinalizationRegistry* registry) {
  const RealmScope scope(isolate, registry->realm);
  for (const Registration* each = registry->latest; each != nullptr; each = each->in_registry.earlier) {
    if (each->target->is_cleared()) enqueue_job(isolate, clean_up, registry, each);
  }
}

}  // namespace

Value JSWeakRef::deref() {
  if (target->is_cleared()) return Value::undefined();
  if (kept->is_zero()) {
    kept = target->strong();
    const Value list = GrowingList::append(heap(), root(heap(), Root::KeptObjects), this);
    root(heap(), Root::KeptObjects) = list;
  }
  return kept;
}

void clear_kept_objects(Isolate& isolate) {
  Value& list = root(isolate, Root::KeptObjects);
  for (const Value reference : GrowingList::values(isolate, list))
    reference.as<JSWeakRef>(isolate)->kept = Value();
  list = Value();
}

void JSFinalizationRegistry::activate() {
  if (root(heap(), Root::FinalizationRegistries).is_zero())
    root(heap(), Root::FinalizationRegistries) = Record::create<Registries>(heap());
  auto* registries = root(heap(), Root::FinalizationRegistries).as<Registries>(heap());
  registries->list = GrowingList::append(heap(), registries->list, Value(this).weak());
}

void JSFinalizationRegistry::add(Value target, Value held_value, Value token) {
  auto* registration = Record::create<Registration>(heap());
  registration->target = target.weak();
  registration->held_value = held_value;
  link(registration, latest, &Registration::in_registry);
  latest = registration;
  if (token.is_undefined()) return;
  registration->token = token.weak();
  link(registration, latest_with(this, token), &Registration::with_token);
  latest_by_token.set(token, registration);
}

bool JSFinalizationRegistry::unregister(Value token) {
  const bool has_any = latest_with(this, token) != nullptr;
  while (Registration* registration = latest_with(this, token)) end_registration(this, registration);
  return has_any;
}

void enqueue_finalization_cleanups(Isolate& isolate) {
  if (root(isolate, Root::FinalizationRegistries).is_zero()) return;
  auto* registries = root(isolate, Root::FinalizationRegistries).as<Registries>(isolate);
  const Value collections = Value::smi(static_cast<int64_t>(isolate.statistics().major_collections));
  if (registries->searched_after.get() == collections) return;
  registries->searched_after = collections;

  const auto* list = registries->list->as<GrowingList>(isolate);
  for (uint32_t index = 0; index < list->size(); ++index) {
    const Value registry = list->at(index);
    if (registry.is_live_weak())
      enqueue_cleanups_of(isolate, registry.strong().as<JSFinalizationRegistry>(isolate));
  }
  keep_alive(list);
}

}  // namespace i6::internal
