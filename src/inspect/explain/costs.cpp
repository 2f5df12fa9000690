#include "inspect/explain/costs.h"

#include <unordered_set>
#include <utility>

#include "bytecode/decoder.h"

namespace i6::internal::explain {
namespace {

using profile::CodeTier;
using profile::Sample;
using profile::StackNode;

// The optimizer turns many built-ins into code of the caller's, where they have no frame.
const SharedFunction* builtin_called_at(Place place) {
  const CalleeSite* site = callee_site_at(place);
  if (site == nullptr || !site->target->is_live_weak()) return nullptr;
  const auto* callee = site->target->strong().try_as<JSFunction>(place.function->heap());
  return callee != nullptr && callee->shared->is(SharedFunction::IsNative) ? callee->shared.get() : nullptr;
}

std::string_view activity_of(const Sample& sample, bool is_in_builtin) {
  static constexpr std::string_view tiers[] = {"interpreter", "baseline code", "optimized code"};
  switch (sample.work) {
    case Work::CacheMiss: return "cache misses";
    case Work::Parsing: return "parsing";
    case Work::Compiling: return "compiling";
    case Work::Deoptimizing: return "deoptimizing";
    case Work::Collecting: return "garbage collection";
    default: break;
  }
  if (sample.stack == 0) return "the host";
  return is_in_builtin ? "built-ins" : tiers[static_cast<size_t>(sample.tier)];
}

// The innermost visible place of a stack, and the built-in that it has called.
struct Blame {
  uint32_t stack = 0;
  const SharedFunction* builtin = nullptr;
};

Blame blame(std::span<const StackNode> stacks, uint32_t stack) {
  const SharedFunction* builtin = nullptr;
  for (; stack != 0 && !stacks[stack].place.is_visible(); stack = stacks[stack].caller)
    builtin = stacks[stack].place.function;
  return {stack, builtin};
}

// A recursive function counts once for each sample.
void add_inclusive_costs(Costs& costs, std::span<const StackNode> stacks,
                         std::span<const double> stack_costs) {
  std::unordered_map<const SharedFunction*, uint32_t> counted_for;
  for (uint32_t leaf = 1; leaf < stacks.size(); ++leaf) {
    for (uint32_t stack = leaf; stack != 0 && stack_costs[leaf] > 0; stack = stacks[stack].caller) {
      const Place place = stacks[stack].place;
      if (place.is_visible() && std::exchange(counted_for[place.function], leaf) != leaf)
        costs.functions[place.function].total += stack_costs[leaf];
    }
  }
}

}  // namespace

const CalleeSite* callee_site_at(Place place) {
  const Bytecode* bytecode = place.function->bytecode;
  const Decoder at(bytecode, place.offset);
  if (at.done() || (at.opcode() != Opcode::Call && at.opcode() != Opcode::Construct)) return nullptr;
  const int32_t site = at.opcode() == Opcode::Call ? at.as<op::Call>().site : at.as<op::Construct>().site;
  return &site_at<CalleeSite>(bytecode->feedback, site);
}

Costs::Costs(const profile::Recording& recording) {
  const std::span<const StackNode> stacks = recording.stacks;
  std::vector<double> stack_costs(stacks.size());
  std::map<std::pair<Place, const SharedFunction*>, double> builtin_costs;
  const auto add_to_call = [&](Place place, const SharedFunction* builtin, double cost) -> BuiltinCall& {
    BuiltinCall& call = calls[place];
    if ((builtin_costs[{place, builtin}] += cost) >= builtin_costs[{place, call.builtin}])
      call.builtin = builtin;
    return call;
  };
  for (const Sample& sample : recording.samples) {
    auto [stack, builtin] = blame(stacks, sample.stack);
    const Place place = stacks[stack].place;
    const bool is_running = sample.work <= Work::CacheMiss;
    if (builtin == nullptr && stack != 0 && sample.tier == CodeTier::Optimized)
      builtin = builtin_called_at(place);
    total += sample.cost;
    stack_costs[sample.stack] += sample.cost;
    activities[activity_of(sample, builtin != nullptr)] += sample.cost;
    if (sample.work == Work::Collecting) collecting += sample.cost;
    if (stack == 0) continue;
    caused[place] += sample.cost;
    functions[place.function].self += sample.cost;
    if (!is_running) continue;
    if (builtin != nullptr) {
      add_to_call(place, builtin, sample.cost).cost += sample.cost;
      continue;
    }
    own[place] += sample.cost;
    functions[place.function].tiers[static_cast<size_t>(sample.tier)] += sample.cost;
    if (const Blame outer = blame(stacks, stacks[stack].caller); outer.builtin != nullptr && outer.stack != 0)
      add_to_call(stacks[outer.stack].place, outer.builtin, sample.cost).callback_cost += sample.cost;
  }
  add_inclusive_costs(*this, stacks, stack_costs);
  for (const auto& [place, allocation] : recording.allocations) allocated_bytes += allocation.bytes;
}

}  // namespace i6::internal::explain
