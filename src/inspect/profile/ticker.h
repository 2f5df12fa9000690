// The thread that asks for samples. One serves all isolates, and it runs only while one of them is profiled.
#pragma once

#include <atomic>
#include <chrono>

#include "base/poll.h"

namespace i6::internal::profile {

class Ticker {
 public:
  static constexpr std::chrono::microseconds interval{500};
  static constexpr double milliseconds = std::chrono::duration<double, std::milli>(interval).count();

  explicit Ticker(Poll& poll) : poll_(poll) {}
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker() { stop(); }

  // From now on each tick raises Interrupt::Sample. Returns false if the system refuses a thread.
  [[nodiscard]] bool start();
  void stop();
  // Whether there has been a tick since the last call.
  bool take_tick() { return has_ticked_.load(std::memory_order_relaxed) && has_ticked_.exchange(false); }

 private:
  static void run();

  Poll& poll_;
  std::atomic<bool> has_ticked_{false};
};

}  // namespace i6::internal::profile
