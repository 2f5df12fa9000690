// What a profiler has seen. It refers to functions and maps, which never move, and keeps them alive.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "ic/inline_cache.h"
#include "objects/observer.h"
#include "optimizer/deopt/reasons.h"

namespace i6::internal::profile {

// An instruction, or a native function.
struct Place {
  const SharedFunction* function = nullptr;
  uint32_t offset = 0;

  bool is_builtin() const { return function->script == nullptr; }
  // Whether it is in a script of the user's.
  bool is_visible() const {
    return function != nullptr && !is_builtin() && !function->is(SharedFunction::IsHiddenFromTraces);
  }
  uint64_t bits() const { return (uint64_t{cage::offset_of(function)} << 32) | offset; }
  bool operator==(const Place&) const = default;
  bool operator<(const Place& other) const { return bits() < other.bits(); }

  struct Hash {
    size_t operator()(const Place& place) const { return place.bits(); }
  };
};

template <typename T>
using ByPlace = std::unordered_map<Place, T, Place::Hash>;

enum class CodeTier : uint8_t { Interpreter, Baseline, Optimized };

// A stack, as its innermost place and the rest. Number zero is the empty one.
struct StackNode {
  uint32_t caller;
  Place place;
};

// Times are in milliseconds. Moments count from the start, by the wall clock. Costs are CPU time.
struct Sample {
  double moment;
  float cost;
  uint32_t stack;
  Work work;
  CodeTier tier;
};

struct CacheHistory {
  struct Step {
    double moment;
    CacheState state;
  };

  std::vector<Step> steps;
  std::vector<Map*> maps;  // The first few receivers'. None for a call.
  // Of the last receiver with such elements, their number.
  uint32_t boxed_doubles = 0;
  uint32_t sparse_elements = 0;
};

// The objects that one instruction has moved to other storage.
struct Conversion {
  Place place;
  const Map* source;  // Of the first of them.
  const Map* target;  // For named properties, with the reason. Null for elements.
  const char* reason;
  ElementsKind kind;  // For elements, with the most that an object had.
  uint32_t size;
  uint64_t count;
};

// The calls from one place of a built-in whose time depends on its input.
struct BuiltinUse {
  uint64_t calls = 0;
  uint64_t items = 0;   // The lengths of the arrays or strings, summed.
  std::string pattern;  // If it is given a regular expression.
};

struct Deoptimization {
  double moment;
  const SharedFunction* function;  // Whose code was left.
  Place place;
  DeoptReason reason;
  uint64_t count = 1;  // Exceptions come in runs, which are one event.
};

struct Compilation {
  double moment;
  const SharedFunction* function;
  CodeTier tier;
};

struct Refusal {
  const SharedFunction* callee;
  const char* reason;
};

struct TimedPause {
  double moment;
  double cost;
  const char* type;
  const char* cause;
};

struct Allocation {
  uint64_t bytes = 0;
  uint64_t samples = 0;
};

struct HeapSize {
  double moment;
  size_t bytes;
};

struct Recording {
  explicit Recording(Heap& heap) : kept(heap) {}

  double duration = 0;
  std::vector<StackNode> stacks{{}};
  std::vector<Sample> samples;
  ByPlace<Allocation> allocations;
  ByPlace<BuiltinUse> builtin_uses;

  ByPlace<CacheHistory> caches;
  // Where each transition was first taken. This keeps no map alive: a new one replaces a dead one's entry.
  std::unordered_map<const Map*, Place> class_origins;
  std::vector<Conversion> conversions;

  std::vector<Compilation> compilations;
  std::vector<Deoptimization> deoptimizations;
  ByPlace<Refusal> refusals;

  std::vector<TimedPause> pauses;
  std::vector<HeapSize> heap_sizes;

  ValueList kept;
};

}  // namespace i6::internal::profile
