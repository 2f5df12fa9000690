// The machine IR: one function, as a control-flow graph in SSA form.
//
// Everything is in flat arrays and is named by its index. A value is the instruction that computes it. There
// are no phis: a block has parameters, and each edge into it carries an argument for each.
//
// Blocks are in an order in which each follows all its predecessors but for the back edges of a loop, and a
// loop is entered only at its header. Code that seldom runs stands beside what it belongs to, which keeps the
// lifetimes of values in one piece. It is moved out of the way only when the code is laid out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "machine/registers.h"

namespace i6::internal::mir {

enum class ValueId : uint32_t {};
enum class BlockId : uint32_t {};
enum class ListId : uint32_t {};
enum class SafepointId : uint32_t {};
inline constexpr ValueId no_value{UINT32_MAX};
inline constexpr BlockId no_block{UINT32_MAX};
inline constexpr ListId no_list{UINT32_MAX};
inline constexpr SafepointId no_safepoint{UINT32_MAX};

template <typename Id>
constexpr uint32_t index_of(Id id) {
  return static_cast<uint32_t>(id);
}

// Some neighbouring items of one of the arrays.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;

  // From `first` to the present end of the array.
  template <typename T>
  static Slice since(size_t first, const std::vector<T>& items) {
    return {static_cast<uint32_t>(first), static_cast<uint32_t>(items.size() - first)};
  }
  template <typename Items>
  auto of(Items& items) const {
    return std::span(items.data() + first, count);
  }
  uint32_t end() const { return first + count; }
};

struct Test {
  Condition condition;
  ValueId left;
  ValueId right = no_value;

  Test operator!() const { return {negated(condition), left, right}; }
};

// base + (index << shift) + offset. The base is 64 bits wide, and a 32-bit index is taken as unsigned.
struct Address {
  static constexpr uint8_t max_shift = 3;

  ValueId base;
  int32_t offset = 0;
  ValueId index = no_value;
  uint8_t shift = 0;
  Region region = any_region;

  Address operator+(int32_t more) const { return {base, offset + more, index, shift, region}; }
};

struct Instruction {
  struct Memory {
    int32_t offset;
    uint8_t shift;
    Region region;
  };

  Opcode opcode;
  Type type = Type::None;
  Condition condition = Condition::Equal;  // If its first two inputs are a test.
  union {
    Access access = Access::Whole;
    Rounding rounding;
    Register reg;  // Of a parameter of the entry, or of a result.
  };
  // A load takes a base and an index, and a store then its value. Those that it does not have are `no_value`.
  ValueId inputs[4] = {no_value, no_value, no_value, no_value};
  union {
    int64_t bits = 0;  // Of a constant. Those of a 32-bit integer are sign-extended.
    Memory memory;
    SafepointId safepoint;  // Of an exit. With `no_safepoint`, the function returns its `failure`.
    uint32_t call;          // Its index.
  };

  Test test() const { return {condition, inputs[0], inputs[1]}; }
  Address address() const { return {inputs[0], memory.offset, inputs[1], memory.shift, memory.region}; }
};

// Values that must be findable at a safepoint. Neighbouring safepoints mostly share a list, or its parent.
struct ValueList {
  Slice values;
  ListId parent;
};

// A place at which other code looks at the frame: an exit, or a call. It gets back where the values of its
// list are, and where the tagged values are that are still needed (machine.h). That one mechanism serves
// deoptimization, stack traces and the collector.
struct Safepoint {
  ListId list;
};

struct RegisterArgument {
  ValueId value;
  Register reg;
};

enum class Callee : uint8_t {
  Foreign,    // It may leave anything in the upper half of a 32-bit result, as C++ does.
  Generated,  // It leaves zeros there.
  Itself,     // This very function. The call needs no target.
};

struct Call {
  Callee callee = Callee::Foreign;
  int32_t code_target = 0;  // Its distance from the base pointer, unless `target` is given.
  RegisterArgument target{no_value, no_register};
  Slice arguments;
  Slice results;  // Of instructions.
  RegisterSet clobbers;
  // So many bytes of arguments have been stored from the stack pointer up. It is the callee's
  // `incoming_size`.
  uint32_t stack_argument_size = 0;
  SafepointId safepoint = no_safepoint;
  // The callee may look at the safepoint's values or collect, but cannot see the registers that it preserves.
  // So those values are in their slots, and so are all the tagged ones.
  bool needs_values_in_frame = false;
};

struct Edge {
  BlockId target;
  Slice arguments;
  float frequency;
};

struct Block {
  Slice instructions;
  Slice parameters;  // Of instructions.
  Slice edges;
  float frequency = 0;  // How often it runs, for each call of the function.
  uint32_t predecessor_count = 0;
};

// The frame pointer points to the caller's, and the return address follows.
inline constexpr int32_t frame_record_size = 16;

struct Function {
  const Instruction& operator[](ValueId value) const { return instructions[index_of(value)]; }
  const Block& operator[](BlockId block) const { return blocks[index_of(block)]; }

  std::vector<Instruction> instructions;
  std::vector<Block> blocks;
  std::vector<BlockId> order;  // Those that can be reached. The first is the entry.
  std::vector<Edge> edges;
  std::vector<ValueId> values;  // Of edges and lists.
  std::vector<RegisterArgument> arguments;
  std::vector<Call> calls;
  std::vector<ValueList> lists;
  std::vector<Safepoint> safepoints;

  // The frame has the client's bytes just below the frame pointer, then the spill slots, and then the
  // client's bytes for outgoing arguments from the stack pointer up.
  uint32_t header_size = 0;
  uint32_t outgoing_size = 0;
  // The bytes of its own arguments that are on the stack, a multiple of the stack's alignment. The callee
  // removes them, so that a tail call may pass more or fewer.
  uint32_t incoming_size = 0;
  // An exit with a safepoint calls the code at this distance from the base pointer, with every register as it
  // was.
  int32_t exit_handler = 0;
  int32_t failure = 0;
};

std::string to_text(const Function& function);
// Aborts if the function breaks a rule of the IR.
void verify(const Function& function);

}  // namespace i6::internal::mir
