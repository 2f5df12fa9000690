// The back end: from a low-level IR to machine code. It knows no JavaScript and no heap.
//
//   ir/           The IR, and the builder that clients write it with. That simplifies as it goes.
//   selector.h    Chooses the CPU's instructions (selected.h), which still name values rather than registers.
//   allocation/   Finds the lifetime of each value, and gives it registers and perhaps a slot in the frame.
//   layout.h      Orders the blocks so that the usual way takes few jumps.
//   x64/          All that is particular to one CPU, behind target.h.
//
// machine.cpp runs these in order. Compiling must stay cheap, since scripts wait for it: each step is a few
// passes over flat arrays. Only lifetimes cost more, where thousands of values are live in thousands of
// blocks: they take a word of bits for each block and each 64 values that span it, and an interval after each
// gap.
//
// To add an operation, give it a row in ir/operations.h, a case in each CPU's selector, and one in the tests'
// evaluator and generator (tests/unit/machine/), which check the back end with random functions.
#pragma once

#include "machine/assembled_code.h"
#include "machine/ir/function.h"

namespace i6::internal::mir {

struct ValueInRegister {
  ValueId value;
  Register reg;
};

// What the frame looks like at one safepoint.
struct SafepointPlaces {
  SafepointId safepoint;
  // Of the call, or of the call of the exit handler.
  uint32_t return_offset;
  // A value of the safepoint's list that is not among these is in its slot.
  Slice registers;
  // For a call: where the tagged values are that are needed afterwards. Other copies of them may be used
  // afterwards too, so the collector must not move what they refer to. Safepoints may share their slots'
  // slice.
  RegisterSet tagged_registers;
  Slice tagged_slots;
  RegisterSet live_registers;  // The others hold nothing that is needed afterwards.
};

struct CompiledCode {
  AssembledCode assembled;
  uint32_t frame_size = 0;  // From the frame pointer down to the stack pointer.
  // By value: where its slot is, from the frame pointer. Each value has one slot for its whole life, or none.
  std::vector<int32_t> slot_offsets;
  std::vector<SafepointPlaces> safepoints;  // In the order of their offsets.
  std::vector<ValueInRegister> values_in_registers;
  std::vector<int32_t> tagged_slots;
  std::vector<CodeComment> comments;
};

enum class Annotation : uint8_t { None, Blocks };

// The code must start at a multiple of `code_alignment`.
CompiledCode compile(const Function& function, Annotation annotation = Annotation::None);

}  // namespace i6::internal::mir
