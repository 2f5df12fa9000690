// Time limits. One watchdog thread serves all isolates, and starts when the first of them needs it.
//
// A call from the host takes a few nanoseconds, which leaves no time to read a clock or wake a thread. So the
// isolate only counts its entries. The watchdog looks at that count now and then, times an entry
// from when it first sees it, and stops looking at an isolate that it finds idle.
#pragma once

#include <atomic>
#include <chrono>

#include "base/check.h"
#include "base/poll.h"

namespace i6::internal {

class TimeWatch {
 public:
  using Clock = std::chrono::steady_clock;

  explicit TimeWatch(Poll& poll) : poll_(poll) {}
  TimeWatch(const TimeWatch&) = delete;
  TimeWatch& operator=(const TimeWatch&) = delete;
  ~TimeWatch();

  // The largest values mean no limit. Call it between entries.
  void set_limits(Clock::duration for_each_entry, Clock::time_point deadline);
  Clock::duration limit() const { return limit_; }
  Clock::time_point deadline() const { return deadline_; }

  // Between these, passing a limit raises Interrupt::TimeLimit. If the entry ends before it notices, the next
  // one withdraws the interrupt.
  I6_INLINE void enter() {
    if (!has_limit_) return;
    is_entered_.store(true, std::memory_order_relaxed);
    if (I6_UNLIKELY((state_.fetch_add(count_step) & is_unwatched) != 0)) start_watching();
  }
  I6_INLINE void leave() { is_entered_.store(false, std::memory_order_relaxed); }

 private:
  friend class Watchdog;
  // The bits of `state_`. The watchdog acts only if it can set the first while the count stays as it saw it.
  static constexpr uint64_t is_unwatched = 1;
  static constexpr uint64_t count_step = 2;

  void start_watching();
  void stop_watching();
  Clock::time_point due_time() const;

  Poll& poll_;
  bool has_limit_ = false;
  std::atomic<bool> is_entered_ = false;
  std::atomic<uint64_t> state_{is_unwatched};
  // The watchdog's mutex guards these.
  Clock::duration limit_ = Clock::duration::max();
  Clock::time_point deadline_ = Clock::time_point::max();
  uint64_t seen_state_ = 0;
  Clock::time_point seen_at_;
};

}  // namespace i6::internal
