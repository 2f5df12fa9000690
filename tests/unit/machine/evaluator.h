// Runs a function of the machine IR one instruction at a time. This is the reference for compiled code.
#pragma once

#include <vector>

#include "world.h"

namespace i6::internal::mir {

struct ListedValue {
  ValueId value;
  Datum datum;
};

// A moment at which other code can see what the function has done.
struct Event {
  enum class Kind : uint8_t { Call, Exit, Return, Trap };

  Kind kind;
  int32_t stop = Sandbox::return_stop;
  std::vector<uint64_t> memory;
  std::vector<Datum> passed;  // The arguments, or the value that is returned.
  SafepointId safepoint = no_safepoint;
  std::vector<ListedValue> listed;

  // The rest are for a call.
  const Call* call = nullptr;
  // The lower halves of the tagged values that this run went on to use, and of all that it had computed.
  std::vector<uint32_t> needed_tagged;
  std::vector<uint32_t> known_tagged;
};

// Its calls, and then how it ended.
std::vector<Event> evaluate(const Function& function, World& world);

// With those of the list's parents.
std::vector<ValueId> values_listed_by(const Function& function, SafepointId safepoint);

}  // namespace i6::internal::mir
