#include "runtime/operations/weak_references.h"

#include "objects/weak_list.h"
#include "runtime/async/jobs.h"
#include "runtime/calls/calls.h"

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
  Field<Value> list;            // A WeakList.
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
    registry->latest_by_token.replace(token, earlier);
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

Completion<Value> JSWeakRef::deref() {
  if (target->is_cleared()) return Value::undefined();
  if (kept->is_zero()) {
    const Value alive = target->strong();
    const GrowingList* list = TRY(GrowingList::try_append(heap(), root(heap(), Root::KeptObjects), this));
    root(heap(), Root::KeptObjects) = list;
    kept = alive;
  }
  return kept.get();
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
  registries->list = WeakList::add(registries->list, this);
}

Completion<void> JSFinalizationRegistry::add(Value target, Value held_value, Value token) {
  auto* registration = Record::create<Registration>(heap());
  registration->target = target.weak();
  registration->held_value = held_value;
  if (!token.is_undefined()) {
    Registration* earlier = latest_with(this, token);
    TRY(latest_by_token.set(token, registration));
    registration->token = token.weak();
    link(registration, earlier, &Registration::with_token);
  }
  link(registration, latest, &Registration::in_registry);
  latest = registration;
  return {};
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

  WeakList::for_each<JSFinalizationRegistry>(
      isolate, registries->list,
      [&](const JSFinalizationRegistry* registry) { enqueue_cleanups_of(isolate, registry); });
}

}  // namespace i6::internal
