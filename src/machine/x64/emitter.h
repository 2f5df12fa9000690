// Turns allocated steps into bytes. Private to this folder.
#pragma once

#include <map>

#include "machine/allocation/allocation.h"
#include "machine/x64/steps.h"

namespace i6::internal::mir::x64 {

class Emitter : Assembler {
 public:
  Emitter(const SelectedFunction& function, const Allocation& allocation, CompiledCode& code);
  void run(std::span<const uint32_t> layout, Annotation annotation);

 private:
  struct Exit {
    Label label;
    const Step* step;
  };
  // The moves of an edge that has no better place for them.
  struct SplitEdge {
    Label label;
    const SelectedEdge* edge;
  };
  struct JumpTable {
    Label label;
    std::vector<Label> targets;
  };

  // emitter.cpp: the frame, blocks, and control.
  void emit_block(const SelectedBlock& block);
  void save_results(const Step& step);
  void emit_moves(Slice moves);
  void emit_control(const Step& step, const SelectedBlock& block);
  void emit_branch(Comparison comparison, const SelectedEdge& holds, const SelectedEdge& fails);
  void emit_switch(std::span<const SelectedEdge> edges);
  void emit_exit(const Step& step);
  void emit_out_of_line();
  void emit_data();
  void follow(const SelectedEdge& edge);
  void jump_if(Comparison comparison, Label label);
  using Assembler::jump_if;
  Label label_for(const SelectedEdge& edge);
  Label exit_for(const Step& step);
  void note_return_address(const Step& step);
  Argument literal(int64_t bits);

  // calls.cpp: calls, tail calls and returns.
  void emit_call(const Step& step);
  void emit_tail_call(const Step& step);
  void leave_frame_for_tail_call(int32_t argument_size);
  void emit_return();

  // operations.cpp: the steps that compute. Each takes its operands in turn.
  static Size size_for(Type type) { return is_wide(type) ? Size::Wide : Size::Default; }
  void start_operands(const Step& step) { operand_ = &function_.operands[step.operands.first]; }
  Argument take();
  Register take_register() { return take().reg(); }
  Argument slot_of(ValueId value) const { return Argument::memory(rbp, code_.slot_offsets[index_of(value)]); }
  void emit_operation(const Step& step);
  void copy(Type type, Argument target, Argument source);
  void move_constant(Argument target, ValueId constant, bool may_change_flags);
  void extend(Type type, Access access, Register target, Argument source);
  void store(Type type, Access access, Argument target, Argument source);
  void arithmetic(const Step& step);
  void multiply(Type type);
  void shift(Type type, Shift kind);
  void count_leading_zeros(Type type);
  void vector_operation(Encoding encoding, Register target, Register left, Argument right,
                        Size size = Size::Default);
  void float_operation(const Step& step);
  Comparison compare(const Step& step);
  void conditional_move(const Step& step);

  const SelectedFunction& function_;
  const Allocation& allocation_;
  CompiledCode& code_;
  const Operand* operand_ = nullptr;
  std::vector<Label> block_labels_;
  uint32_t next_block_ = 0;
  std::vector<uint32_t> safepoint_numbers_;  // By step.
  std::vector<Label> return_addresses_;      // By those numbers.
  std::vector<Exit> exits_;
  std::vector<SplitEdge> split_edges_;
  std::vector<JumpTable> tables_;
  std::map<int64_t, Label> literals_;
  Label entry_ = no_label;
  Label failure_ = no_label;
};

}  // namespace i6::internal::mir::x64
