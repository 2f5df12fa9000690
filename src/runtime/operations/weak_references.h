// The liveness rules behind WeakRef and FinalizationRegistry (ECMA-262, 9.9 to 9.13).
//
// The collector only clears weak words, and only in a major collection. Everything else happens when the job
// queue has run empty: if there has been such a collection since the last time, each registry is searched for
// registrations whose target is gone.
#pragma once

#include "objects/weak_table.h"
#include "runtime/isolate.h"

namespace i6::internal {

struct JSWeakRef : ObjectOf<Type::WeakRef> {
  Field<Value> target;  // Weak.
  Field<Value> kept;    // The target again, strongly, from its first use until the jobs have run; or zero.

  // WeakRefDeref
  Completion<Value> deref();
};

struct Registration;

struct JSFinalizationRegistry : ObjectOf<Type::FinalizationRegistry> {
  Field<Realm> realm;
  Field<Value> callback;
  Field<Registration> latest;
  WeakTable latest_by_token;

  // Call this once, to have the registry searched from now on.
  void activate();
  // `token` may be undefined.
  Completion<void> add(Value target, Value held_value, Value token);
  // Returns whether there was any registration with this token.
  bool unregister(Value token);
};

// ClearKeptObjects
void clear_kept_objects(Isolate& isolate);
// HostEnqueueFinalizationRegistryCleanupJob, with a job for each dead target.
void enqueue_finalization_cleanups(Isolate& isolate);

}  // namespace i6::internal
