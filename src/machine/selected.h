// A function in the instructions of one CPU, which are called steps here. Private to this folder.
//
// The allocator needs no more of a step than its operands, each with its role. It writes a register into
// each, and puts the moves that this takes before the step, or on an edge.
#pragma once

#include "machine/ir/function.h"

namespace i6::internal::mir {

struct Operand {
  enum class Role : uint8_t {
    Result,      // In `reg`, if the selector has set that.
    Temporary,   // A general register that no other operand has.
    Input,       // Read before any result is written, so the two may share a register.
    LateInput,   // Read afterwards.
    FixedInput,  // Copied to `reg`, which the step clobbers. It may be a constant.
    // The rest name no value.
    Pinned,
    Immediate,
    Literal,  // The index of a constant, which is put with the code.
    Address,  // Its offset. Its base follows, and then its index if it has one.
  };
  enum class Need : uint8_t { Register, RegisterOrSlot, Nothing };

  uint32_t payload;
  Role role;
  Register reg = no_register;  // If the allocator leaves it so, the value is in its slot.
  Need need = Need::Register;
  bool has_index : 1 = false;
  uint8_t shift : 2 = 0;

  ValueId value() const { return ValueId{payload}; }
  bool is_free_input() const { return role == Role::Input || role == Role::LateInput; }
};

struct Step {
  uint8_t opcode;  // The CPU's own, but zero is the label that starts each block and defines its parameters.
  uint8_t detail = 0;
  Type type = Type::None;
  bool is_call : 1 = false;
  bool needs_values_in_frame : 1 = false;
  // Its exit restores the first input, so the result may take that register even if the safepoint lists the
  // value.
  bool can_undo : 1 = false;
  SafepointId safepoint = no_safepoint;
  Slice operands;
  Slice moves;
  RegisterSet clobbers;
};

// Where a value is, or is to go.
struct Place {
  enum class Kind : uint8_t { Register, Slot, Constant };

  Kind kind;
  uint32_t index;  // The register's number, or the value.

  static Place in(Register reg) { return {Kind::Register, static_cast<uint32_t>(reg)}; }
  static Place slot_of(ValueId value) { return {Kind::Slot, index_of(value)}; }
  static Place constant(ValueId value) { return {Kind::Constant, index_of(value)}; }

  bool is_register() const { return kind == Kind::Register; }
  Register reg() const { return static_cast<Register>(index); }
  ValueId value() const { return ValueId{index}; }
  bool operator==(const Place&) const = default;
};

// No move changes the outcome of a test that came before it.
struct Move {
  enum class Kind : uint8_t {
    Copy,
    Swap,   // Of two general registers.
    Spill,  // To the slot of the register's own value. Left out if that was saved where it was defined.
    Omitted,
  };

  Place from;
  Place to;
  Type type;
  Kind kind = Kind::Copy;
};

// Blocks are named by their places in the order from here on.
inline constexpr uint32_t no_loop = UINT32_MAX;

struct SelectedEdge {
  uint32_t source;
  uint32_t target;
  Slice arguments;
  float frequency;
  Slice moves;

  bool is_back_edge() const { return target <= source; }
};

struct SelectedBlock {
  Slice steps;
  Slice edges;
  Slice incoming;  // Of `incoming_edges`.
  float frequency;
  // Loops are taken to be all the blocks from a header to its last back edge, which is enough for heuristics.
  uint32_t loop = no_loop;  // The header of the innermost one. A header is in its own.
  uint32_t loop_end = 0;    // Of a header: one past its last block.
  uint32_t loop_depth = 0;

  bool is_loop_header() const { return loop_end != 0; }
};

struct SelectedFunction {
  Type type_of(ValueId value) const { return types[index_of(value)]; }
  // Such a value has no lifetime. The selector adds values of its own, which are not in the source.
  bool is_constant(ValueId value) const {
    return index_of(value) < source.instructions.size() && is_invariant(source[value].opcode);
  }
  std::span<Operand> parameters_of(const SelectedBlock& block) {
    return steps[block.steps.first].operands.of(operands);
  }

  // Calls `function(parameter, argument)` for each parameter that is used.
  template <typename Visitor>
  void for_each_argument(const SelectedEdge& edge, Visitor&& visit) const {
    const Slice parameters = steps[blocks[edge.target].steps.first].operands;
    for (uint32_t number = 0; number < parameters.count; ++number) {
      const Operand& parameter = operands[parameters.first + number];
      if (parameter.role == Operand::Role::Result)
        visit(parameter, source.values[edge.arguments.first + number]);
    }
  }

  const Function& source;
  std::vector<Type> types;  // By value.
  std::vector<SelectedBlock> blocks;
  std::vector<SelectedEdge> edges;
  std::vector<uint32_t> incoming_edges;
  std::vector<Step> steps;
  std::vector<Operand> operands;
  std::vector<Move> moves;
};

}  // namespace i6::internal::mir
