// Sleeping on shared memory: Atomics.wait, waitAsync and notify, and what a host does to serve them.
#pragma once

#include "runtime/buffers/buffers.h"

namespace i6::internal {

// Whether Atomics.wait may put this isolate's thread to sleep. At first it may.
void set_can_block(Isolate& isolate, bool can_block);
bool can_block(Isolate& isolate);

// Whether a promise of Atomics.waitAsync is still pending.
bool has_async_waits(Isolate& isolate);
// Fulfills those promises whose waits are over. If there are none, it first sleeps until there is one, for at
// most `timeout` milliseconds, which may be zero or infinite. The host runs the jobs afterwards.
Completion<void> settle_async_waits(Isolate& isolate, double timeout);

struct WaitRequest {
  BackingStore* store;
  uint8_t* address;
  uint32_t size;  // Of the integer there: four or eight bytes.
  int64_t expected;
  double timeout;  // In milliseconds.
};

// Returns "ok", "not-equal" or "timed-out".
Completion<Value> wait_blocking(Isolate& isolate, const WaitRequest& request);
// Returns one of the last two, or else a promise.
Value wait_async(Isolate& isolate, const WaitRequest& request);
// Returns how many it woke.
uint32_t notify_waiters(Isolate& isolate, const BackingStore* store, const uint8_t* address, double limit);

}  // namespace i6::internal
