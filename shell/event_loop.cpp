#include "event_loop.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

namespace i6::shell {
namespace {

const auto start_time = std::chrono::steady_clock::now();

}  // namespace

double elapsed_milliseconds() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_time).count();
}

void sleep_milliseconds(double duration) {
  if (!(duration > 0)) return;
  const timespec time{.tv_sec = static_cast<time_t>(std::min(duration, double{INT32_MAX}) / 1e3),
                      .tv_nsec = static_cast<long>(std::fmod(duration, 1e3) * 1e6)};
  nanosleep(&time, nullptr);
}

Result<void> EventLoop::define_globals() {
  const auto clear = [this](double id) {
    if (!std::isnan(id)) cancel(id);
  };
  I6_TRY(js_.set("setTimeout", [this](const Call& call) { return add_timer(call, Repeat::Never); }));
  I6_TRY(js_.set("setInterval", [this](const Call& call) { return add_timer(call, Repeat::Always); }));
  I6_TRY(js_.set("clearTimeout", clear));
  I6_TRY(js_.set("clearInterval", clear));
  return js_.set("queueMicrotask", [this](const Value& callback) { return js_.queue_job(callback); });
}

Result<double> EventLoop::add_timer(const Call& call, Repeat repeat) {
  if (!call[0].is_function())
    return Error("The callback of a timer must be a function", Error::Type::TypeError);
  const double requested = I6_TRY(call[1].to_number());
  // As in Node, any other delay is one millisecond.
  const double delay = requested >= 1 && requested <= INT32_MAX ? std::trunc(requested) : 1;
  const std::span extra = call.arguments.subspan(std::min<size_t>(2, call.arguments.size()));
  schedule(++last_id_, {call[0], {extra.begin(), extra.end()}, delay, repeat});
  return last_id_;
}

void EventLoop::schedule(double id, Timer timer) {
  timer.due = elapsed_milliseconds() + timer.delay;
  queue_.emplace(timer.due, id);
  timers_.emplace(id, std::move(timer));
}

void EventLoop::cancel(double id) {
  const auto found = timers_.find(id);
  if (found == timers_.end()) return;
  queue_.erase({found->second.due, id});
  timers_.erase(found);
}

void EventLoop::cancel_timers() {
  timers_.clear();
  queue_.clear();
}

Result<void> EventLoop::run_first_timer() {
  const double id = queue_.begin()->second;
  const Timer timer = timers_.at(id);
  cancel(id);
  if (timer.repeat == Repeat::Always) schedule(id, timer);
  I6_TRY(timer.callback.call(timer.arguments));
  return {};
}

Result<void> EventLoop::run_jobs() {
  I6_TRY(js_.run_jobs());
  const std::vector<Error> reasons = js_.take_unhandled_rejections();
  if (reasons.empty() || rejections_ == Rejections::AreIgnored) return {};
  return reasons.front();
}

Result<void> EventLoop::run(const std::function<bool()>& is_done) {
  while (true) {
    I6_TRY(run_jobs());
    if ((queue_.empty() && !js_.is_waiting()) || is_done()) return {};
    const double delay =
        queue_.empty() ? INFINITY : std::max(queue_.begin()->first - elapsed_milliseconds(), 0.0);
    if (js_.is_waiting()) {
      I6_TRY(js_.wait(delay));
    } else {
      sleep_milliseconds(delay);
    }
    if (delay == 0) I6_TRY(run_first_timer());
  }
}

}  // namespace i6::shell
