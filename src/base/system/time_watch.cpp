#include "base/system/time_watch.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "base/system/threads.h"

namespace i6::internal {

using Clock = TimeWatch::Clock;
using namespace std::chrono_literals;

class Watchdog {
 public:
  // Never destroyed, since the thread outlives `main`.
  static Watchdog& get() {
    static Watchdog* const watchdog = [] {
      pthread_atfork([] { get().mutex.lock(); }, [] { get().mutex.unlock(); },
                     [] { get().recover_from_fork(); });
      return new Watchdog;
    }();
    return *watchdog;
  }

  // Returns false if there can be no thread. The caller holds the mutex.
  bool add(TimeWatch& watch) {
    if (!is_started_ && !start()) return false;
    watches_.push_back(&watch);
    has_had_work_ = true;
    if (next_look(watch, watch.seen_at_) + 1ms < wake_time_) has_changed_.notify_one();
    return true;
  }
  void remove(TimeWatch& watch) { std::erase(watches_, &watch); }

  std::mutex mutex;

 private:
  static constexpr Clock::duration longest_interval = 10ms;

  // An entry overruns its limit by at most one interval.
  static Clock::time_point next_look(const TimeWatch& watch, Clock::time_point now) {
    const Clock::time_point routine =
        now + std::clamp<Clock::duration>(watch.limit_ / 8, 200us, longest_interval);
    return watch.due_time() > now ? std::min(routine, watch.due_time()) : routine;
  }

  // Returns whether the watch can be dropped.
  static bool look_at(TimeWatch& watch, Clock::time_point now) {
    uint64_t state = watch.state_.load();
    const bool has_moved = std::exchange(watch.seen_state_, state) != state;
    if (has_moved) watch.seen_at_ = now;
    if (!watch.is_entered_) {
      return (!has_moved || now >= watch.deadline_) &&
             watch.state_.compare_exchange_strong(state, state | TimeWatch::is_unwatched);
    }
    if (now < watch.due_time() ||
        !watch.state_.compare_exchange_strong(state, state | TimeWatch::is_unwatched))
      return false;
    watch.poll_.request(Interrupt::TimeLimit);
    return true;
  }

  bool start() {
    return is_started_ = start_thread("i6 watchdog", [] { get().run(); });
  }

  [[noreturn]] void run() {
    std::unique_lock lock(mutex);
    while (true) {
      const Clock::time_point now = Clock::now();
      std::erase_if(watches_, [&](TimeWatch* watch) { return look_at(*watch, now); });
      // Staying up a little longer saves a stream of short-lived isolates from waking this thread each time.
      wake_time_ = std::exchange(has_had_work_, false) ? now + longest_interval : now + 24h;
      for (const TimeWatch* watch : watches_) wake_time_ = std::min(wake_time_, next_look(*watch, now));
      has_changed_.wait_until(lock, wake_time_);
    }
  }

  // The child has no watchdog thread. It needs one at once only if the fork was made during an entry.
  void recover_from_fork() {
    new (&has_changed_) std::condition_variable;
    is_started_ = false;
    std::erase_if(watches_, [](TimeWatch* watch) {
      if (watch->is_entered_) return false;
      watch->state_ |= TimeWatch::is_unwatched;
      return true;
    });
    if (!watches_.empty()) start();
    mutex.unlock();
  }

  std::condition_variable has_changed_;
  std::vector<TimeWatch*> watches_;
  Clock::time_point wake_time_;
  bool is_started_ = false;
  bool has_had_work_ = false;
};

TimeWatch::~TimeWatch() { stop_watching(); }

void TimeWatch::set_limits(Clock::duration for_each_entry, Clock::time_point deadline) {
  stop_watching();
  limit_ = for_each_entry;
  deadline_ = deadline;
  has_limit_ = limit_ != Clock::duration::max() || deadline_ != Clock::time_point::max();
}

Clock::time_point TimeWatch::due_time() const {
  return limit_ < deadline_ - seen_at_ ? seen_at_ + limit_ : deadline_;
}

void TimeWatch::start_watching() {
  Watchdog& watchdog = Watchdog::get();
  const std::scoped_lock lock(watchdog.mutex);
  poll_.withdraw(Interrupt::TimeLimit);
  seen_at_ = Clock::now();
  if (seen_at_ < due_time() && watchdog.add(*this)) {
    seen_state_ = state_ &= ~is_unwatched;
    return;
  }
  // The time is up, or else nothing could end the script when it is.
  poll_.request(Interrupt::TimeLimit);
}

void TimeWatch::stop_watching() {
  if (!has_limit_) return;
  const std::scoped_lock lock(Watchdog::get().mutex);
  if ((state_.fetch_or(is_unwatched) & is_unwatched) == 0) Watchdog::get().remove(*this);
  poll_.withdraw(Interrupt::TimeLimit);
}

}  // namespace i6::internal
