// Call sites. One callee is monomorphic, several closures of one function polymorphic, and more megamorphic.
#include "base/system/native_stack.h"
#include "ic/cache_log.h"
#include "ic/inline_cache.h"
#include "objects/observer.h"

namespace i6::internal {

CacheState state_of(const CalleeSite& site) {
  if (site.target.get() == any_callee) return CacheState::Megamorphic;
  if (!site.target->is_live_weak()) return CacheState::Uninitialized;
  return site.target->strong().is<SharedFunction>(heap_of(&site)) ? CacheState::Polymorphic
                                                                  : CacheState::Monomorphic;
}

void record_new_callee(Isolate& isolate, CalleeSite& site, JSCallable* callee) {
  const CacheState before = state_of(site);
  if (before == CacheState::Uninitialized) {
    // The first callee has died, so there may be no end to them.
    site.target = site.target->is_cleared() ? callee->shared.value().weak() : Value(callee).weak();
  } else if (before == CacheState::Monomorphic &&
             site.target->strong().as<JSCallable>(isolate)->shared.value() == callee->shared.value()) {
    site.target = callee->shared.value().weak();
  } else {
    site.target = any_callee;
  }
  if (isolate.flags.log_ic) log_state_change(isolate, "call", callee->shared->name, before, state_of(site));
  if (isolate.observer != nullptr) isolate.observer->call_updated(state_of(site));
  // A built-in that calls back may run for good, as in `[0].forEach(main)`, and then this was its first call.
  if (callee->shared->is(SharedFunction::IsNative)) clear_dead_stack();
}

}  // namespace i6::internal
