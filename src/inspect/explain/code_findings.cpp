// Findings about built-ins, calls, deoptimization and allocation.
#include <fmt/core.h>

#include <algorithm>

#include "bytecode/decoder.h"
#include "bytecode/runtime_functions.h"
#include "inspect/explain/findings.h"
#include "inspect/explain/words.h"
#include "runtime/errors/places.h"

namespace i6::internal::explain {
namespace {

using profile::BuiltinUse;
using profile::Deoptimization;

// A built-in that walks an array is a finding only if it does so again and again.
constexpr uint64_t min_repeated_calls = 50;
// In milliseconds. A match that never goes back takes a few nanoseconds for each character.
constexpr double linear_cost_per_match = 5e-3;
constexpr double linear_cost_per_character = 50e-6;
// Most functions that are optimized deoptimize once or twice, while the engine learns.
constexpr size_t min_deoptimizations = 4;
// A few large allocations are not what keeps the collector busy.
constexpr uint64_t min_allocation_samples = 64;
constexpr size_t max_listed = 4;

const char* advice_for_walking(std::string_view method) {
  if (method == "shift") return "Keep an index to the head of the queue instead.";
  if (method == "unshift") return "Use push, and reverse the array once at the end.";
  if (method == "concat") return "Push onto one array instead of making a new one each time.";
  if (method == "slice") return "Pass indexes around instead of copies.";
  if (method == "sort") return "Sort once after the loop, or keep a heap.";
  if (method == "splice")
    return "Make all the changes in one pass, as filter does, or move the last element into the gap.";
  return "Keep a Set or a Map of the elements, and look there.";
}

const char* advice_for_refusal(std::string_view reason) {
  if (reason.ends_with("recursive")) return "Turn the recursion into a loop.";
  if (reason.ends_with("async")) return "Use a plain function for what needs neither await nor yield.";
  if (reason.ends_with("too large")) return "Move the callee's rare paths to a function of their own.";
  return "Do more work in each call: move the loop into the callee.";
}

const char* advice_for(DeoptReason reason) {
  switch (reason) {
    case DeoptReason::Invalidated:
      return "Set up prototypes, globals and constant fields once, before the hot code runs.";
    case DeoptReason::OutOfBounds:
    case DeoptReason::Hole: return "Read only elements that exist.";
    case DeoptReason::Inexact: return "Keep products of integers between 0 and 2 ** 53.";
    case DeoptReason::WrongMap: return "Pass it objects of one shape.";
    case DeoptReason::WrongCallee:
    case DeoptReason::WrongClosure: return "Create the function once, and call the same one each time.";
    case DeoptReason::NeverRun: return "Move the branches that start to run late to functions of their own.";
    default: return "Keep each variable to one type, and integers within 31 bits.";
  }
}

uint64_t count_all(std::span<const Deoptimization* const> events) {
  uint64_t count = 0;
  for (const Deoptimization* event : events) count += event->count;
  return count;
}

// What an instruction allocates, and how to avoid that. No text if that is not all that it does.
std::pair<const char*, const char*> allocation_at(Place place) {
  constexpr const char* reuse = "Reuse one object, or keep the values in variables or typed arrays.";
  constexpr std::pair copies{
      "copies", "Add to one array or object in place. Spreading copies all that is in it, each time."};
  const Decoder at(place.function->bytecode, place.offset);
  switch (at.opcode()) {
    case Opcode::CreateObject:
    case Opcode::Construct: return {"objects", reuse};
    case Opcode::CreateArray: return {"arrays", reuse};
    case Opcode::CreateClosure:
    case Opcode::CreateContext:
    case Opcode::CloneContext:
      return {"closures", "Create the function once, and pass it what changes as arguments."};
    case Opcode::CreateArguments:
    case Opcode::CreateRest: return {"lists of arguments", "Name the parameters."};
    case Opcode::CopyProperties: return copies;
    case Opcode::CallRuntime: {
      const auto function = static_cast<RuntimeFunction>(at.as<op::CallRuntime>().function);
      if (function == RuntimeFunction::AppendIterable || function == RuntimeFunction::CopyOtherProperties)
        return copies;
      break;
    }
    default: break;
  }
  return {nullptr, "Create fewer temporary values here, or reuse them."};
}

}  // namespace

void Diagnosis::find_slow_builtins() {
  for (const auto& [place, call] : costs_.calls) {
    const BuiltinUse use = value_at(recording_.builtin_uses, place);
    const std::string name = names_.of(call.builtin);
    const uint64_t length = use.items / std::max<uint64_t>(use.calls, 1);
    const double linear_cost = (static_cast<double>(use.calls) * linear_cost_per_match) +
                               (static_cast<double>(use.items) * linear_cost_per_character);
    if (!use.pattern.empty()) {
      if (call.cost < linear_cost || !matters(call.cost)) continue;
      Finding& finding =
          add("backtracking", call.cost + claim(place), place, "A regular expression backtracks");
      finding.cause = fmt::format(
          "{} ran /{}/ {}, on {} on average. That took {:.0f} ns for each character, so it tries each many "
          "times over.",
          name, clipped(use.pattern, 80), counted(use.calls, "time"), counted(length, "character"),
          call.cost * 1e6 / static_cast<double>(std::max<uint64_t>(use.items, 1)));
      finding.advice =
          "Leave it one way to match: nest no repetitions, let no neighbours match the same characters, and "
          "anchor its start.";
    } else if (use.calls >= min_repeated_calls && matters(call.cost + call.callback_cost)) {
      Finding& finding =
          add("repeated-builtin", call.cost + call.callback_cost + claim(place), place, name + " in a loop");
      finding.cause = fmt::format(
          "It was called {} or more, on arrays of {} on average. A call takes time in proportion to that, so "
          "the whole is quadratic.",
          counted(use.calls, "time"), counted(length, "element"));
      finding.advice = advice_for_walking(display_name(call.builtin));
    } else if (name.ends_with("Error") && call.builtin->is(SharedFunction::IsConstructor) &&
               matters(call.cost)) {
      add_exceptions(place, call.cost + claim(place), fmt::format("Each new {} records the stack.", name));
    }
  }
}

// Creating an error and catching it are one finding.
void Diagnosis::add_exceptions(Place place, double cost, const std::string& cause) {
  const auto line = sources_.locate(place).file_and_line();
  for (Finding& finding : findings_) {
    if (finding.kind != std::string_view("exceptions") || finding.location.file_and_line() != line) continue;
    finding.cost += cost;
    finding.evidence.push_back({cause});
    return;
  }
  Finding& finding = add("exceptions", cost, place, "Many exceptions are thrown");
  finding.cause = "Throwing costs far more than returning.";
  finding.evidence.push_back({cause});
  finding.advice = "Return a value for an outcome that is expected, and throw only for what is rare.";
}

void Diagnosis::find_slow_calls() {
  const auto is_megamorphic = [&](Place place) {
    return recording_.caches.contains(place) &&
           worst_state(recording_.caches.at(place)) == CacheState::Megamorphic;
  };
  ByPlace<std::vector<std::string>> callees;
  for (const profile::StackNode& stack : std::span(recording_.stacks).subspan(1)) {
    const Place caller = recording_.stacks[stack.caller].place;
    if (!matters(value_at(costs_.own, caller)) || !is_megamorphic(caller)) continue;
    const Place callee = stack.place;
    const std::string name = callee.is_visible() ? fmt::format("{} (line {})", display_name(callee.function),
                                                               sources_.locate_start(callee.function).line)
                                                 : names_.of(callee.function);
    if (std::ranges::find(callees[caller], name) == callees[caller].end()) callees[caller].push_back(name);
  }
  for (const auto& [place, cost] : costs_.own) {
    if (!matters(cost) || claimed_.contains(place) || callee_site_at(place) == nullptr) continue;
    if (const auto refusal = recording_.refusals.find(place); refusal != recording_.refusals.end()) {
      const auto [callee, reason] = refusal->second;
      Finding& finding = add("not-inlined", claim(place), place, "A hot call is not inlined");
      finding.cause = fmt::format("{} was not inlined here: {}. The cost is that of the calls alone.",
                                  display_name(callee), reason);
      finding.advice = advice_for_refusal(reason);
    } else if (is_megamorphic(place)) {
      Finding& finding = add("megamorphic-call", claim(place), place, "A hot call has many targets");
      finding.cause =
          "It calls different functions, so none of them is inlined. The cost is that of the calls alone.";
      if (!callees[place].empty()) finding.evidence.push_back({"It calls " + listed(callees[place])});
      finding.advice = "Give each target a call of its own, as in a switch, or a loop of its own.";
    }
  }
}

// From its first deoptimization on, all the time that a function spends outside optimized code is lost to
// them.
void Diagnosis::find_deoptimizations() {
  struct Lost {
    std::vector<const Deoptimization*> events;
    double cost = 0;
  };
  std::unordered_map<const SharedFunction*, Lost> functions;
  for (const Deoptimization& event : recording_.deoptimizations)
    functions[event.function].events.push_back(&event);
  for (const profile::Sample& sample : recording_.samples) {
    const Place place = recording_.stacks[sample.stack].place;
    const bool is_lost = sample.work == Work::Deoptimizing || sample.work == Work::Compiling ||
                         (sample.tier != profile::CodeTier::Optimized && sample.work <= Work::CacheMiss &&
                          !claimed_.contains(place));
    const auto found = functions.find(place.function);
    if (is_lost && found != functions.end() && sample.moment > found->second.events[0]->moment)
      found->second.cost += sample.cost;
  }
  for (const auto& [function, lost] : functions) {
    if (Place{function}.is_visible() && count_all(lost.events) >= min_deoptimizations && matters(lost.cost))
      add_deoptimizations(lost.events, lost.cost);
  }
}

void Diagnosis::add_deoptimizations(std::span<const Deoptimization* const> events, double cost) {
  using Cause = std::pair<Place, DeoptReason>;
  const SharedFunction* function = events[0]->function;
  std::map<Cause, uint64_t> counts;
  for (const Deoptimization* event : events)
    counts[{event->place.is_visible() ? event->place : Place{function}, event->reason}] += event->count;
  std::vector<std::pair<Cause, uint64_t>> causes(counts.begin(), counts.end());
  std::ranges::sort(causes, std::greater(), &std::pair<Cause, uint64_t>::second);
  const auto [place, reason] = causes[0].first;
  Finding& finding = add("deoptimization", cost, place, display_name(function) + " keeps being deoptimized");
  finding.cause = fmt::format(
      "It left its optimized code {}{}. The cost is the time in slower tiers, and in compiling again.",
      counted(count_all(events), "time"),
      function->is(SharedFunction::NeverOptimize) ? ", until the optimizer gave up" : "");
  finding.advice = advice_for(reason);
  causes.resize(std::min(causes.size(), max_listed));
  for (const auto& [cause, count] : causes) {
    finding.evidence.push_back(
        {fmt::format("{}: {}", counted(count, "time"), name_of(cause.second)), sources_.locate(cause.first)});
  }
}

void Diagnosis::find_allocation() {
  for (const auto& [place, allocation] : recording_.allocations) {
    if (!place.is_visible() || claimed_.contains(place) || allocation.samples < min_allocation_samples)
      continue;
    const uint64_t bytes = allocation.bytes;
    const auto [what, advice] = allocation_at(place);
    const double collecting = collecting_cost(place);
    const double cost = collecting + (what != nullptr ? value_at(costs_.own, place) : 0);
    if (!matters(cost)) continue;
    if (what != nullptr) claim(place);
    Finding& finding = add("allocation", cost, place,
                           fmt::format("Many {} are allocated", what != nullptr ? what : "values"));
    finding.cause =
        fmt::format("This allocates {}, which is {}% of all. Its share of garbage collection is {}.",
                    in_bytes(bytes), bytes * 100 / costs_.allocated_bytes, in_milliseconds(collecting));
    finding.advice = advice;
  }
}

}  // namespace i6::internal::explain
