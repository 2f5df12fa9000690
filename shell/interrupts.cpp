#include "interrupts.h"

#include <sys/time.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <ctime>

namespace i6::shell {
namespace {

std::atomic<Isolate*> target;
std::atomic<bool> was_keyboard_interrupt;

// Ctrl-C may come just before the shell starts to read, and then interrupts nothing. So until it has been
// noticed, this timer keeps sending a signal that has no other effect.
timer_t reminder;
constexpr int reminder_signal = SIGURG;
constexpr timespec reminder_interval{.tv_sec = 0, .tv_nsec = 20'000'000};

void set_reminder(timespec interval) {
  const itimerspec times{.it_interval = interval, .it_value = interval};
  timer_settime(reminder, 0, &times, nullptr);
}

// Without SA_RESTART, so that the signal interrupts reading.
void set_handler(int signal_number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal_number, &action, nullptr);
}

}  // namespace

void terminate_on_keyboard_interrupt(Isolate& js) {
  target = &js;
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = reminder_signal;
  timer_create(CLOCK_MONOTONIC, &event, &reminder);
  set_handler(reminder_signal, [](int) {});
  set_handler(SIGINT, [](int) {
    was_keyboard_interrupt = true;
    set_reminder(reminder_interval);
    target.load()->terminate();
  });
}

void terminate_after(Isolate& js, double seconds) {
  target = &js;
  set_handler(SIGALRM, [](int) { target.load()->terminate(); });
  // It repeats, in case the first signal arrives just before the shell goes to sleep.
  const itimerval timer{.it_interval = {.tv_sec = 0, .tv_usec = 50'000},
                        .it_value = {.tv_sec = static_cast<time_t>(seconds),
                                     .tv_usec = static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool take_keyboard_interrupt() {
  if (!was_keyboard_interrupt) return false;
  set_reminder({});
  was_keyboard_interrupt = false;
  return true;
}

}  // namespace i6::shell
