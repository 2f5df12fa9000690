// Stopping a script from a signal.
#pragma once

#include <i6/i6.h>

namespace i6::shell {

// From now on Ctrl-C terminates the isolate's script, and interrupts reading.
void terminate_on_keyboard_interrupt(Isolate& js);
// The time limit cannot end a script that waits for input, unless that wait is interrupted.
void interrupt_reading_after(TimePoint deadline);
// Whether Ctrl-C was pressed since the last call.
bool take_keyboard_interrupt();

}  // namespace i6::shell
