// How often each branch of a function went each way in baseline code. The optimizer lays out its code, and
// chooses what to keep in registers, by these.
//
// Counting costs time and code, so only some edges have a counter, and the rest follow from those: the way on
// from each conditional jump, and the start of each loop, handler and case of a jump with several targets.
// The counters are in the order of the bytecode, so the compiler and the reader need no table to agree.
#pragma once

#include <optional>
#include <vector>

#include "base/containers/bit_set.h"
#include "bytecode/decoder.h"

namespace i6::internal {

// The `data` of baseline code.
struct BaselineData : Record {
  Field<ByteArray> loop_entries;  // Null if there are none.
  Field<ByteArray> counters;      // The same.
  Field<Value> earlier_calls;     // The bits of the bytecode's `call_count` when it was compiled, as a Smi's.

  static BaselineData* of(const Code* code) { return code->data->as<BaselineData>(code->heap()); }
};

// It takes the jumps one by one, so that the compiler can find them in a walk that it makes anyway.
class CounterPlaces {
 public:
  explicit CounterPlaces(const Bytecode* bytecode);
  // For each instruction that has targets.
  void add_jump(const Decoder& at);

  uint32_t count() const { return count_; }
  bool is_before(uint32_t offset) const { return counted_starts_.contains(offset); }
  static bool is_after(const Decoder& at) { return at.has_targets() && falls_through(at.opcode()); }

 private:
  void add_start(uint32_t offset);

  BitSet counted_starts_;
  uint32_t count_ = 0;
};

class ExecutionCounts {
 public:
  explicit ExecutionCounts(const SharedFunction* function);

  // That the instruction goes to one of its targets, or on to the next. Nothing if it has not been seen to
  // run.
  std::optional<float> probability(const Decoder& at, uint32_t destination) const;
  // How often a loop's header runs each time that the loop is entered.
  float iterations(uint32_t header) const;

 private:
  struct Counts {
    uint32_t runs = 0;
    uint32_t arrivals = 0;  // From earlier instructions.
    uint32_t went_on = 0;   // After a conditional jump.
  };

  std::vector<Counts> by_offset_;  // Empty without baseline code.
};

}  // namespace i6::internal
