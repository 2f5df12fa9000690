#include "runtime/buffers/waiting.h"

#include <algorithm>
#include <chrono>

#include "runtime/async/promise.h"
#include "runtime/buffers/waiter_list.h"

namespace i6::internal {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// An interrupt rings no bell, so a sleeper looks for one this often.
constexpr double poll_interval = 10;

double now() { return Milliseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

// A place in a store's list, for as long as this object lives.
class Wait {
 public:
  Wait(const WaitRequest& request, Bell& bell)
      : store_(request.store), waiter_{request.address, &bell}, deadline_(now() + request.timeout) {
    store_->retain();
  }
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;
  ~Wait() {
    store_->waiters().remove(&waiter_);
    store_->release();
  }

  // Returns false if the memory holds another value.
  bool begin(const WaitRequest& request) {
    return store_->waiters().add_if(&waiter_, [&] {
      const int64_t actual = request.size == sizeof(int32_t)
                                 ? std::atomic_ref(*reinterpret_cast<int32_t*>(request.address)).load()
                                 : std::atomic_ref(*reinterpret_cast<int64_t*>(request.address)).load();
      return actual == request.expected;
    });
  }
  // When it is or will be over. The caller holds the bell's mutex.
  double end_time() const { return waiter_.is_notified ? 0 : deadline_; }
  Value end(Heap& heap) {
    return String::intern(heap, store_->waiters().remove(&waiter_) ? "timed-out" : "ok");
  }

 private:
  BackingStore* store_;
  Waiter waiter_;
  double deadline_;
};

struct AsyncWait {
  AsyncWait(Isolate& isolate, const WaitRequest& request, Bell& bell)
      : promise(isolate, create_promise(isolate)), wait(request, bell), heap(isolate) {
    heap.count_external(bytes);
  }
  AsyncWait(const AsyncWait&) = delete;
  AsyncWait& operator=(const AsyncWait&) = delete;
  ~AsyncWait() { heap.release_external(bytes); }

  // With its places in two lists.
  static constexpr size_t bytes = 192;

  Persistent promise;
  Wait wait;
  Heap& heap;
};

struct Agent {
  explicit Agent(Isolate& /*isolate*/) {}

  bool can_block = true;
  Bell bell;
  std::list<AsyncWait> async_waits;
};

Agent& agent_of(Isolate& isolate) { return isolate.service<Agent>(Service::Atomics); }

// Sleeps until the time that `end_time()` gives, which ringing the bell may bring forward.
template <typename EndTime>
Completion<void> sleep_until(Isolate& isolate, Bell& bell, EndTime&& end_time) {
  while (true) {
    TRY(isolate.check_stack());
    std::unique_lock lock(bell.mutex);
    const double remaining = end_time() - now();
    if (remaining <= 0) return {};
    bell.rung.wait_for(lock, Milliseconds(std::min(remaining, poll_interval)));
  }
}

// Fulfills the promises of the waits that were over at that time.
void settle_waits_ended_by(Isolate& isolate, Agent& agent, double time) {
  agent.async_waits.remove_if([&](AsyncWait& entry) {
    if (const std::scoped_lock lock(agent.bell.mutex); entry.wait.end_time() > time) return false;
    fulfill_promise(isolate, entry.promise.get().as<JSPromise>(isolate), entry.wait.end(isolate));
    return true;
  });
}

}  // namespace

void set_can_block(Isolate& isolate, bool can_block) {
  if (!can_block || isolate.has_service(Service::Atomics)) agent_of(isolate).can_block = can_block;
}

bool can_block(Isolate& isolate) { return agent_of(isolate).can_block; }

bool has_async_waits(Isolate& isolate) {
  return isolate.has_service(Service::Atomics) && !agent_of(isolate).async_waits.empty();
}

Completion<void> settle_async_waits(Isolate& isolate, double timeout) {
  if (!has_async_waits(isolate)) return {};
  Agent& agent = agent_of(isolate);
  const double deadline = now() + timeout;
  TRY(sleep_until(isolate, agent.bell, [&] {
    double first = deadline;
    for (const AsyncWait& entry : agent.async_waits) first = std::min(first, entry.wait.end_time());
    return first;
  }));
  settle_waits_ended_by(isolate, agent, now());
  return {};
}

Completion<Value> wait_blocking(Isolate& isolate, const WaitRequest& request) {
  Bell& bell = agent_of(isolate).bell;
  Wait wait(request, bell);
  if (!wait.begin(request)) return String::intern(isolate, "not-equal");
  TRY(sleep_until(isolate, bell, [&] { return wait.end_time(); }));
  return wait.end(isolate);
}

Value wait_async(Isolate& isolate, const WaitRequest& request) {
  Agent& agent = agent_of(isolate);
  AsyncWait& entry = agent.async_waits.emplace_back(isolate, request, agent.bell);
  const bool is_equal = entry.wait.begin(request);
  if (is_equal && request.timeout > 0) return entry.promise.get();
  const Value outcome = is_equal ? entry.wait.end(isolate) : String::intern(isolate, "not-equal");
  agent.async_waits.pop_back();
  return outcome;
}

uint32_t notify_waiters(Isolate& isolate, const BackingStore* store, const uint8_t* address, double limit) {
  const uint32_t count = store->waiters().notify(address, limit);
  // The isolate's own promises need not wait for the host.
  if (count != 0 && has_async_waits(isolate)) settle_waits_ended_by(isolate, agent_of(isolate), 0);
  return count;
}

}  // namespace i6::internal
