// The threads and promises that wait on one shared buffer (ECMA-262, 25.4.3). Any thread may use it.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

namespace i6::internal {

// Wakes one isolate's thread.
struct Bell {
  std::mutex mutex;
  std::condition_variable rung;
};

struct Waiter {
  const void* address;
  Bell* bell;
  bool is_notified = false;                                // Guarded by the bell's mutex.
  std::optional<std::list<Waiter*>::iterator> place = {};  // While it is in a list, whose mutex guards this.
};

// Its mutex is the specification's critical section, and is taken before a bell's.
class WaiterList {
 public:
  // Adds the waiter if `should_wait()`, with no notification between the two.
  template <typename Condition>
  bool add_if(Waiter* waiter, Condition&& should_wait) {
    const std::scoped_lock lock(mutex_);
    if (!should_wait()) return false;
    waiter->place = waiters_.insert(waiters_.end(), waiter);
    return true;
  }

  // Returns false if a notification has removed it already.
  bool remove(Waiter* waiter) {
    const std::scoped_lock lock(mutex_);
    const auto place = std::exchange(waiter->place, std::nullopt);
    if (place) waiters_.erase(*place);
    return place.has_value();
  }

  // Wakes at most `limit` of those that wait at the address, oldest first. Returns how many.
  uint32_t notify(const void* address, double limit) {
    const std::scoped_lock lock(mutex_);
    uint32_t count = 0;
    waiters_.remove_if([&](Waiter* waiter) {
      if (waiter->address != address || count >= limit) return false;
      ++count;
      waiter->place.reset();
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
