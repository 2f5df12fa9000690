// Where each value is needed, for the register allocator.
#pragma once

#include "base/containers/bit_set.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::ir {

// Nodes are numbered in the order in which they are emitted.
using Position = uint32_t;

class Lifetimes {
 public:
  explicit Lifetimes(Graph& graph);

  Position start_of(const Block* block) const { return starts_[block->index]; }
  Position end_of(const Block* block) const { return starts_[block->index + 1] - 1; }

  bool is_live_in(const Node* value, const Block* block) const {
    const uint32_t number = values_[value->id].number;
    return number != local && live_in_[block->index].contains(number);
  }
  template <typename Function>
  void for_each_live_in(const Block* block, Function&& function) const {
    live_in_[block->index].for_each([&](uint32_t number) { function(numbered_[number]); });
  }

  // Makes `is_needed_after` answer for this block.
  void enter(const Block* block);
  bool is_needed_after(const Node* value, Position position) const;
  // After this, nothing needs the value's spill slot.
  Position end_of(const Node* value) const { return values_[value->id].end; }
  // How far it is to the next use that would like a register, going around the block's loop if need be.
  uint32_t distance_to_use(const Node* value, Position position, const Block* block) const;
  bool is_used_in_loop(const Node* value, const Block* header) const;
  // Whether every iteration makes a call, so that nothing stays in a register.
  bool always_calls(const Block* header) const { return always_calls_[header->index]; }
  // The number of calls after `from` and before `to`, on any path.
  uint32_t calls_between(Position from, Position to) const {
    return to <= from ? 0 : calls_before_[to] - calls_before_[from + 1];
  }
  // Whether no use that would like a register comes before the next call.
  bool waits_for_call(const Node* value, Position position) const;
  // A phi that the value flows into, or null.
  const Node* phi_fed_by(const Node* value) const { return values_[value->id].phi; }

 private:
  static constexpr uint32_t local = UINT32_MAX;

  struct ValueInfo {
    uint32_t number = local;  // Among the values that cross blocks.
    Position end = 0;
    Position last_use_in_block = 0;
    const Node* phi = nullptr;
    Vector<Position> uses;
  };

  // Calls `function(value, position, wants_register)`, backward.
  template <typename Function>
  void for_each_use(const Block* block, Function&& function);
  void propagate();

  Graph& graph_;
  Vector<Position> starts_;
  Vector<uint32_t> calls_before_;
  Vector<ValueInfo> values_;
  Vector<Node*> numbered_;
  Vector<BitSet> live_in_;
  Vector<bool> always_calls_;
  BitSet live_out_;
};

}  // namespace i6::internal::ir
