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

// A function of the queue. Undefined while no script has queued anything, and so has not even loaded it.
Result<Value> find_in_queue(Isolate& js, std::string_view function) {
  const Value exports = I6_TRY(host::find_script(js, host::tasks_script));
  return exports.is_undefined() ? exports : exports.get(function);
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
  Value take_turn;
  for (bool is_turn_of_queue = true;; is_turn_of_queue = !is_turn_of_queue) {
    I6_TRY(run_jobs(js, options.rejections));
    if (options.is_done && options.is_done()) return {};
    EventSource* source = options.source != nullptr && options.source->is_active() ? options.source : nullptr;
    const bool expects_event = source != nullptr || js.is_waiting();
    if (take_turn.is_undefined()) take_turn = I6_TRY(find_in_queue(js, "takeTurn"));

    // scripts/tasks.js says what the outcomes mean.
    Value outcome = expects_event ? Value(INFINITY) : Value(false);
    if (!take_turn.is_undefined())
      outcome = I6_TRY(take_turn.call(expects_event, is_turn_of_queue || !expects_event));
    if (outcome.is_number()) {
      I6_TRY(wait_for_event(js, source, std::min(*outcome.to_number(), longest_sleep)));
    } else if (!outcome.to_boolean()) {
      return {};
    }
  }
}

Result<void> cancel_tasks(Isolate& js) {
  const Value cancel_all = I6_TRY(find_in_queue(js, "cancelAllTasks"));
  if (cancel_all.is_undefined()) return {};
  return cancel_all.call<void>();
}

}  // namespace i6
