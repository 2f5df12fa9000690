// The threads and promises that wait on one shared buffer (ECMA-262, 25.4.3). Any thread may use it.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

namespace i6::internal {

// Wakes one isolate's thread.
struct Bell {
  std::mutex mutex;
  std::condition_variable rung;
};

struct Waiter {
  const void* address;
  Bell* bell;
  bool is_notified = false;  // Guarded by the bell's mutex.
};

// Its mutex is the specification's critical section, and is taken before a bell's.
class WaiterList {
 public:
  // Adds the waiter if `should_wait()`, with no notification between the two.
  template <typename Condition>
  bool add_if(Waiter* waiter, Condition&& should_wait) {
    const std::scoped_lock lock(mutex_);
    if (!should_wait()) return false;
    waiters_.push_back(waiter);
    return true;
  }

  // Returns false if a notification has removed it already.
  bool remove(Waiter* waiter) {
    const std::scoped_lock lock(mutex_);
    return waiters_.remove(waiter) != 0;
  }

  // Wakes at most `limit` of those that wait at the address, oldest first. Returns how many.
  uint32_t notify(const void* address, double limit) {
    const std::scoped_lock lock(mutex_);
    uint32_t count = 0;
    waiters_.remove_if([&](Waiter* waiter) {
      if (waiter->address != address || count >= limit) return false;
      ++count;
      const std::scoped_lock bell_lock(waiter->bell->mutex);
      waiter->is_notified = true;
      waiter->bell->rung.notify_all();
      return true;
    });
    return count;
  }

 private:
  std::mutex mutex_;
  std::list<Waiter*> waiters_;
};

}  // namespace i6::internal
