#include "interrupts.h"

#include <sys/time.h>

#include <atomic>
#include <cmath>
#include <csignal>

namespace i6::shell {
namespace {

std::atomic<Isolate*> target;
std::atomic<bool> was_keyboard_interrupt;

void handle_signal(int signal_number) {
  if (signal_number == SIGINT) was_keyboard_interrupt = true;
  target.load()->terminate();
}

}  // namespace

void terminate_on_signal(Isolate& js, int signal_number) {
  target = &js;
  struct sigaction action{};
  action.sa_handler = handle_signal;
  sigaction(signal_number, &action, nullptr);
}

void terminate_after(Isolate& js, double seconds) {
  terminate_on_signal(js, SIGALRM);
  // It repeats, in case the first signal arrives just before the shell goes to sleep.
  const itimerval timer{.it_interval = {.tv_sec = 0, .tv_usec = 50'000},
                        .it_value = {.tv_sec = static_cast<time_t>(seconds),
                                     .tv_usec = static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool take_keyboard_interrupt() { return was_keyboard_interrupt.exchange(false); }

}  // namespace i6::shell
