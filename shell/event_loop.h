// Timers, and the loop that runs them and the jobs that they queue.
#pragma once

#include <i6/i6.h>

#include <map>
#include <set>

namespace i6::shell {

// Milliseconds since the shell started.
double elapsed_milliseconds();
// Returns early if a signal arrives.
void sleep_milliseconds(double duration);

enum class Rejections : uint8_t { AreErrors, AreIgnored };

class EventLoop {
 public:
  EventLoop(Isolate& js, Rejections rejections) : js_(js), rejections_(rejections) {}

  // Defines setTimeout, setInterval, their `clear` functions and queueMicrotask in the current realm.
  Result<void> define_globals();

  // Runs the jobs. A rejection that nothing has handled by then is an error.
  Result<void> run_jobs();
  // Runs jobs and timers until there are none, or until `is_done` says so.
  Result<void> run(const std::function<bool()>& is_done = [] { return false; });
  void cancel_timers();

 private:
  enum class Repeat : uint8_t { Never, Always };
  struct Timer {
    Value callback;
    std::vector<Value> arguments;
    double delay;
    Repeat repeat;
    double due = 0;
  };

  Result<double> add_timer(const Call& call, Repeat repeat);
  void schedule(double id, Timer timer);
  void cancel(double id);
  Result<void> run_first_timer();

  Isolate& js_;
  Rejections rejections_;
  std::map<double, Timer> timers_;             // By identifier.
  std::set<std::pair<double, double>> queue_;  // Due times and identifiers.
  double last_id_ = 0;
};

}  // namespace i6::shell
