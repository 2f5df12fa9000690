// The samples of a recording, summed. All costs are milliseconds of CPU time.
#pragma once

#include "inspect/profile/recording.h"

namespace i6::internal::explain {

using profile::ByPlace;
using profile::Place;

struct Costs {
  explicit Costs(const profile::Recording& recording);

  struct BuiltinCall {
    const SharedFunction* builtin = nullptr;
    double cost = 0;
    double callback_cost = 0;  // In the functions that it calls, without their own callees.
  };
  struct Function {
    double tiers[3] = {};  // By CodeTier, in its own code.
    double self = 0;       // With the built-ins and the engine's work that it causes.
    double total = 0;
  };

  double total = 0;
  double collecting = 0;
  uint64_t allocated_bytes = 0;
  std::map<std::string_view, double> activities;

  // All places here are visible ones.
  ByPlace<double> own;     // In the instruction itself, with its cache misses and the entry of its callee.
  ByPlace<double> caused;  // The same, with built-ins, compiling and collecting.
  ByPlace<BuiltinCall> calls;  // Named after the built-in that took the most time there.
  std::unordered_map<const SharedFunction*, Function> functions;
};

// Looks up a cost, or anything else that is zero where it is absent.
template <typename T>
T value_at(const ByPlace<T>& values, Place place) {
  const auto found = values.find(place);
  return found != values.end() ? found->second : T();
}

// The site of a Call or a Construct, or null for another instruction.
const CalleeSite* callee_site_at(Place place);

}  // namespace i6::internal::explain
