// The walk that gives out registers. allocation.h has the overview. Private to this folder.
#pragma once

#include <array>

#include "machine/allocation/allocation.h"
#include "machine/allocation/lifetimes.h"
#include "machine/allocation/parallel_move.h"

namespace i6::internal::mir {

class Allocator {
 public:
  Allocator(SelectedFunction& function, CompiledCode& code);
  Allocation run();

 private:
  // What the allocator has learnt about a value, and how far it has come in its lifetime.
  struct Progress {
    uint32_t interval = end_of_list;
    uint32_t use = end_of_list;
    Register reg = no_register;
    bool needs_slot = false;
    bool starts_in_slot = false;       // A parameter that got no register.
    uint32_t resident_loop = no_loop;  // The last loop that has it in a register at its header.
    float spill_frequency = 0;         // Of all the places where it leaves its register without being saved.
    float weight = 0;                  // While a loop is being entered.
  };

  struct Resident {
    ValueId value;
    Register reg;
    bool is_saved;
  };

  // A call with a safepoint, and the tagged values that its registers hold.
  struct CallWithRoots {
    Position position;
    uint32_t safepoint;
    Slice in_registers;
  };

  Progress& progress_of(ValueId value) { return progress_[index_of(value)]; }
  const SelectedBlock& block() const { return function_.blocks[block_]; }
  Place slot_of(ValueId value) const { return Place::slot_of(lifetimes_[value].group); }

  // allocator.cpp: the registers, and the steps within a block.
  // Positions must not go back from one question to the next.
  bool is_live_at(ValueId value, Position position);
  void assign(Register reg, ValueId value, bool is_saved);
  void occupy(Register reg, ValueId value, bool is_saved);
  void release(Register reg);
  void save(Register reg);
  void add_spill(ValueId value, Register reg, float frequency);
  RegisterSet registers_for(ValueId value) const;
  Register choose_free(RegisterSet choices, ValueId value);
  Position next_call_after(Position position);
  float benefit_of_register(ValueId value, Position position);
  Register take_register(RegisterSet choices, ValueId value);
  void allocate_step(Step& step);
  void clear_clobbered(const Step& step, std::span<Operand> operands);
  RegisterSet allocate_inputs(const Step& step, std::span<Operand> operands);
  Register allocate_result(const Operand& result, std::span<const Operand> operands, RegisterSet taken,
                           RegisterSet temporaries);
  void record_safepoint(const Step& step);

  // block_entry.cpp: what is in registers at the start of a block, and the moves on the edges into it.
  void enter_block();
  void enter_function();
  void inherit_registers(const SelectedEdge& edge);
  void drop_uncommon_registers();
  void place_parameters(const SelectedEdge& likeliest);
  void choose_loop_residents(const SelectedEdge& entry);
  void place_parameter(Operand& parameter, Register wanted);
  Register register_at_end(const SelectedEdge& edge, ValueId value) const;
  Slice record_residents();
  void connect(SelectedEdge& edge);
  void leave_block();

  // spilling.cpp
  void place_spills(Allocation& allocation);
  void assign_slots();
  void find_tagged_slots();

  SelectedFunction& function_;
  CompiledCode& code_;
  Lifetimes lifetimes_;
  std::vector<Progress> progress_;

  uint32_t block_ = 0;
  uint32_t step_ = 0;
  std::array<ValueId, max_register_count> values_{};  // By register.
  std::array<Position, max_register_count> ends_{};   // Of the intervals that those are in.
  RegisterSet occupied_;
  RegisterSet saved_;           // Those whose values are in their slots as well.
  RegisterSet loop_registers_;  // Those that the innermost loop has in use at its header.

  std::vector<Resident> residents_;
  std::vector<Slice> at_start_;  // By block. Only for the headers of loops, and the current one.
  std::vector<Slice> at_end_;
  std::vector<RegisterSet> header_registers_;  // By block.
  struct CallPlace {
    Position position;
    float frequency;
  };
  std::vector<CallPlace> calls_;  // Those that clobber most registers.
  size_t next_call_ = 0;
  std::vector<CallWithRoots> calls_with_roots_;
  std::vector<ValueId> tagged_in_registers_;
  ParallelMove parallel_;
};

}  // namespace i6::internal::mir
