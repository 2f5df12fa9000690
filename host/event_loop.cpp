// The loop that runs jobs, and the tasks that scripts/tasks.js queues.
#include <i6/web.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "host.h"

namespace i6 {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

const auto start_time = std::chrono::steady_clock::now();

// Termination wakes no sleeper, so the loop looks for it this often.
constexpr double longest_sleep = 10;
// Atomics.waitAsync and an event source cannot be slept on together, so they take turns this short.
constexpr double shared_sleep = 1;

// Calls a function of the queue. A script that has queued nothing has not even loaded it.
Result<Value> call_queue(Isolate& js, std::string_view function) {
  if (I6_TRY(host::find_script(js, host::tasks_script)).is_undefined()) return Value();
  return host::call_script(js, host::tasks_script, function);
}

Result<void> run_jobs(Isolate& js, Rejections rejections) {
  I6_TRY(js.run_jobs());
  const std::vector<Error> reasons = js.take_unhandled_rejections();
  if (reasons.empty() || rejections == Rejections::AreIgnored) return {};
  return reasons.front();
}

// Waits for at most `delay`, and handles what comes from other threads meanwhile.
Result<void> wait_for_event(Isolate& js, EventSource* source, double delay) {
  if (js.is_waiting()) {
    I6_TRY(js.wait(source != nullptr ? std::min(delay, shared_sleep) : delay));
    delay = 0;
  }
  if (source != nullptr) return source->handle_event(delay);
  std::this_thread::sleep_for(Milliseconds(delay));
  return {};
}

}  // namespace

double elapsed_milliseconds() { return Milliseconds(std::chrono::steady_clock::now() - start_time).count(); }

Result<void> run_event_loop(Isolate& js, const EventLoopOptions& options) {
  for (bool is_turn_of_queue = true;; is_turn_of_queue = !is_turn_of_queue) {
    I6_TRY(run_jobs(js, options.rejections));
    if (options.is_done && options.is_done()) return {};
    EventSource* source = options.source != nullptr && options.source->is_active() ? options.source : nullptr;
    const bool expects_event = source != nullptr || js.is_waiting();
    if (!expects_event && !I6_TRY(call_queue(js, "hasWork")).to_boolean()) return {};

    const Value next = I6_TRY(call_queue(js, "timeToNextTask"));
    const double delay = next.is_undefined() ? INFINITY : I6_TRY(next.to_number());
    if (delay == 0 && (is_turn_of_queue || !expects_event)) {
      I6_TRY(call_queue(js, "runNextTask"));
    } else {
      I6_TRY(wait_for_event(js, source, std::min(delay, longest_sleep)));
    }
  }
}

Result<void> cancel_tasks(Isolate& js) {
  I6_TRY(call_queue(js, "cancelAllTasks"));
  return {};
}

}  // namespace i6
