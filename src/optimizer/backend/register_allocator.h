// Linear-scan register allocation, done while the code is emitted (Traub's second-chance binpacking).
//
// A value gets a register when it is defined or needed, and loses it to one that is needed sooner, so its
// live range splits wherever the pressure is. It is written to its spill slot only on the paths where that
// happens, unless it lives across several calls. The first edge into a block decides what is in the registers
// there, and the others move their values to match. At a loop's header, that is what the loop uses.
//
// A node's lowering asks for all its registers first, and only then emits jumps: the allocation must be the
// same on every way out of it.
#pragma once

#include <array>
#include <optional>
#include <queue>

#include "codegen/value_assembler.h"
#include "optimizer/backend/lifetimes.h"

namespace i6::internal::ir {

class RegisterAllocator {
 public:
  // The float registers are numbered after the others.
  using Index = uint32_t;
  static constexpr Index nowhere = UINT32_MAX;

  struct Move {
    Operand target;
    Operand source;
    Form form;
    const Node* floating = nullptr;  // In place of `source`.
  };

  RegisterAllocator(Graph& graph, ValueAssembler& assembler, uint32_t constants_offset,
                    uint32_t reserved_slots);

  void start_block(const Block* block);
  void start_node(Node* node);
  void finish_node();

  // Where a value is now. A floating node that is no operand is put in a temporary register.
  Operand operand(Node* value);
  Register use(Node* value);
  FloatRegister use_float(Node* value);
  Register temporary() { return static_cast<Register>(take(Form::Tagged)); }
  FloatRegister float_temporary() { return float_register(take(Form::Float64)); }

  // The current node's result. It may share a register with an input that is not needed again, unless the
  // lowering asks for one apart.
  enum class Sharing : uint8_t { WithInputs, Apart };
  Register define(Sharing sharing = Sharing::WithInputs) {
    return static_cast<Register>(define_index(sharing));
  }
  FloatRegister define_float(Sharing sharing = Sharing::WithInputs) {
    return float_register(define_index(sharing));
  }
  void define_in(Operand reg);

  // Saves what the current node, a call, must not lose; puts its arguments in place; and empties the
  // registers.
  enum class Callee : uint8_t { JavaScript, C };
  void prepare_call(Vector<Move> arguments, Callee callee);
  Move move_of(Operand target, const Node* value) const;
  void emit_move(const Move& move);

  // Edges. A branch passes its state on as it is. `plan_edge` gives the moves on the way from `from` to its
  // only successor, where `from` is the current block or an empty one after it.
  void pass_on_to(const Block* successor) { entries_[successor->index] = state_; }
  Vector<Move> plan_edge(const Block* from);
  void emit_moves(Vector<Move> moves);

  // The collector scans the stack conservatively, so a variable's earlier value would stay alive in its slot
  // for as long as the loop runs.
  void clear_stale_slots(const Block* header);

  Index register_of(const Node* value) const { return places_[value->id].reg; }
  static Address slot_address(uint32_t slot);
  Address slot_of(const Node* value) const { return slot_address(places_[value->id].slot); }
  bool has_live_floats() const { return (state_.occupied | locked_) >> registers::count != 0; }
  uint32_t slot_count() const { return slot_count_; }

 private:
  static constexpr Index index_count = registers::count + registers::float_count;

  struct State {
    std::array<Node*, index_count> values{};
    uint32_t occupied = 0;
    uint32_t dirty = 0;  // Its slot may not hold the value.
  };
  struct Place {
    Index reg = nowhere;
    uint32_t slot = nowhere;
  };

  static FloatRegister float_register(Index index) {
    return static_cast<FloatRegister>(index - registers::count);
  }
  static Operand register_at(Index index) {
    return index < registers::count ? Operand(static_cast<Register>(index)) : float_register(index);
  }
  static uint32_t allocatable(Form form);

  std::optional<Operand> floating_operand(const Node* value) const;
  Index use_index(Node* value);
  Index define_index(Sharing sharing);
  Index take(Form form, Index preferred = nowhere);
  Index preference_for(const Node* value) const;
  void assign(Index index, Node* value, bool is_dirty);
  void release(Index index);
  void spill(Index index);
  void spill_early(const Node* value);
  void reserve_slot(const Node* value);
  State choose_entry(const Block* from, const Block* to);
  void load_loop_invariants(State& entry, const Block* header) const;

  ValueAssembler& assembler_;
  Lifetimes lifetimes_;
  uint32_t constants_offset_;
  const Block* block_ = nullptr;
  Node* node_ = nullptr;
  Position position_ = 0;
  State state_;
  uint32_t locked_ = 0;  // In use by the current node.
  Vector<Place> places_;
  Vector<std::optional<State>> entries_;
  uint32_t slot_count_;
  Vector<const Node*> variables_in_slots_;  // Phis and their inputs, if they may hold much.
  // With the position after which each is free.
  std::priority_queue<std::pair<Position, uint32_t>, Vector<std::pair<Position, uint32_t>>, std::greater<>>
      slots_;
};

}  // namespace i6::internal::ir
