#include "interrupts.h"

#include <atomic>
#include <csignal>
#include <ctime>

namespace i6::shell {
namespace {

std::atomic<Isolate*> target;
std::atomic<bool> was_keyboard_interrupt;

// Without SA_RESTART, so that the signal interrupts reading.
void set_handler(int signal_number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal_number, &action, nullptr);
}

// One signal may come just before the shell starts to read, and then interrupts nothing. So a reminder keeps
// sending a signal that has no other effect.
class Reminder {
 public:
  static constexpr timespec interval{.tv_sec = 0, .tv_nsec = 20'000'000};

  void create() {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGURG;
    timer_create(CLOCK_MONOTONIC, &event, &timer_);
    set_handler(SIGURG, [](int) {});
  }
  // Zero stops it.
  void start_after(timespec delay) const {
    const itimerspec times{.it_interval = interval, .it_value = delay};
    timer_settime(timer_, 0, &times, nullptr);
  }

 private:
  timer_t timer_{};
};

Reminder keyboard_reminder;

}  // namespace

void terminate_on_keyboard_interrupt(Isolate& js) {
  target = &js;
  keyboard_reminder.create();
  set_handler(SIGINT, [](int) {
    was_keyboard_interrupt = true;
    keyboard_reminder.start_after(Reminder::interval);
    target.load()->terminate();
  });
}

void interrupt_reading_after(TimePoint deadline) {
  using std::chrono::nanoseconds;
  const nanoseconds delay =
      std::max<nanoseconds>(deadline - TimePoint::clock::now(), {}) + nanoseconds(Reminder::interval.tv_nsec);
  Reminder reminder;
  reminder.create();
  reminder.start_after({.tv_sec = delay.count() / std::nano::den, .tv_nsec = delay.count() % std::nano::den});
}

bool take_keyboard_interrupt() {
  if (!was_keyboard_interrupt) return false;
  keyboard_reminder.start_after({});
  was_keyboard_interrupt = false;
  return true;
}

}  // namespace i6::shell
