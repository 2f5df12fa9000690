#include "machine/x64/emitter.h"

#include <fmt/core.h>

#include "base/check.h"
#include "machine/layout.h"
#include "machine/target.h"

namespace i6::internal::mir {

void emit_code(const SelectedFunction& function, const Allocation& allocation,
               std::span<const uint32_t> layout, Annotation annotation, CompiledCode& code) {
  x64::Emitter(function, allocation, code).run(layout, annotation);
}

namespace x64 {
namespace {

constexpr size_t typical_step_size = 5;
constexpr uint32_t literal_size = 16;
constexpr uint32_t loop_alignment = 16;

}  // namespace

Emitter::Emitter(const SelectedFunction& function, const Allocation& allocation, CompiledCode& code)
    : Assembler(function.steps.size() * typical_step_size),
      function_(function),
      allocation_(allocation),
      code_(code),
      safepoint_numbers_(function.steps.size()),
      return_addresses_(code.safepoints.size()) {
  block_labels_.reserve(function.blocks.size());
  for (size_t count = 0; count < function.blocks.size(); ++count) block_labels_.push_back(new_label());
  uint32_t safepoint_count = 0;
  for (size_t index = 0; index < function.steps.size(); ++index) {
    if (function.steps[index].safepoint != no_safepoint) safepoint_numbers_[index] = safepoint_count++;
  }
}

void Emitter::run(std::span<const uint32_t> layout, Annotation annotation) {
  entry_ = here();
  emit_short(encodings::push, Size::Default, rbp);
  copy(Type::I64, rbp, rsp);
  if (code_.frame_size != 0)
    apply(Arithmetic::Subtract, Size::Wide, rsp, Argument::immediate(static_cast<int32_t>(code_.frame_size)));

  std::vector<bool> is_loop_started(function_.blocks.size());
  for (size_t place = 0; place < layout.size(); ++place) {
    const SelectedBlock& block = function_.blocks[layout[place]];
    if (block.loop != no_loop && !is_loop_started[block.loop] && block.frequency > 2) align(loop_alignment);
    if (block.loop != no_loop) is_loop_started[block.loop] = true;
    bind(block_labels_[layout[place]]);
    next_block_ = place + 1 < layout.size() ? layout[place + 1] : UINT32_MAX;
    emit_block(block);
  }
  const Label out_of_line = here();
  emit_out_of_line();
  const Label data = here();
  emit_data();

  code_.assembled = finish();
  code_.assembled.data_size = static_cast<uint32_t>(code_.assembled.bytes.size()) - position_of(data);
  for (size_t number = 0; number < code_.safepoints.size(); ++number)
    code_.safepoints[number].return_offset = position_of(return_addresses_[number]);
  if (annotation == Annotation::None) return;
  for (const uint32_t block : layout)
    code_.comments.push_back(
        {position_of(block_labels_[block]), fmt::format("b{}", index_of(function_.source.order[block]))});
  code_.comments.push_back({position_of(out_of_line), "out of line"});
}

void Emitter::emit_block(const SelectedBlock& block) {
  for (const Step& step : block.steps.of(function_.steps)) {
    emit_moves(step.moves);
    if (step.operands.count != 0) start_operands(step);
    if (static_cast<StepKind>(step.opcode) >= StepKind::Check) {
      emit_control(step, block);
    } else {
      emit_operation(step);
      save_results(step);
    }
  }
}

void Emitter::save_results(const Step& step) {
  for (const Operand& operand : step.operands.of(function_.operands)) {
    if (operand.role == Operand::Role::Result && allocation_.is_saved_at_definition[operand.payload])
      copy(function_.type_of(operand.value()), slot_of(operand.value()), operand.reg);
  }
}

void Emitter::emit_moves(Slice moves) {
  const auto argument_for = [&](Place place) {
    return place.is_register() ? Argument(place.reg()) : slot_of(place.value());
  };
  for (const Move& move : moves.of(function_.moves)) {
    if (move.kind == Move::Kind::Omitted) continue;
    if (move.kind == Move::Kind::Swap) {
      emit(encodings::xchg, Size::Wide, move.from.reg(), move.to.reg());
    } else if (move.from.kind == Place::Kind::Constant) {
      move_constant(argument_for(move.to), move.from.value(), true);
    } else {
      copy(move.type, argument_for(move.to), argument_for(move.from));
    }
  }
}

void Emitter::note_return_address(const Step& step) {
  if (step.safepoint != no_safepoint)
    return_addresses_[safepoint_numbers_[&step - function_.steps.data()]] = here();
}

Label Emitter::exit_for(const Step& step) {
  if (step.safepoint != no_safepoint) return exits_.emplace_back(Exit{new_label(), &step}).label;
  if (failure_ == no_label) failure_ = new_label();
  return failure_;
}

void Emitter::emit_exit(const Step& step) {
  if (step.can_undo) {
    start_operands(step);
    const Register result = take_register();
    const bool has_overwritten = take().is(result);
    const bool has_added = static_cast<Arithmetic>(step.detail) == Arithmetic::Add;
    if (has_overwritten)
      apply(has_added ? Arithmetic::Subtract : Arithmetic::Add, size_for(step.type), result, take());
  }
  call_code(function_.source.exit_handler);
  note_return_address(step);
}

Label Emitter::label_for(const SelectedEdge& edge) {
  if (!has_moves(function_, edge.moves)) return block_labels_[edge.target];
  return split_edges_.emplace_back(SplitEdge{new_label(), &edge}).label;
}

void Emitter::follow(const SelectedEdge& edge) {
  emit_moves(edge.moves);
  if (edge.target != next_block_) jump(block_labels_[edge.target]);
}

void Emitter::jump_if(Comparison comparison, Label label) {
  if (comparison.kind != Comparison::Kind::FloatEquality) {
    jump_if(comparison.holds_if, label);
    return;
  }
  const Label is_unordered = comparison.holds_if == Flags::Equal ? new_label() : label;
  jump_if(Flags::Parity, is_unordered);
  jump_if(comparison.holds_if, label);
  if (is_unordered != label) bind(is_unordered);
}

void Emitter::emit_branch(Comparison comparison, const SelectedEdge& holds, const SelectedEdge& fails) {
  // The edge that is not jumped along has its moves in line. Without a block to fall into it needs a jump
  // too.
  const auto cost_of_jumping = [&](const SelectedEdge& taken, const SelectedEdge& other) {
    const float jumps_there = has_moves(function_, taken.moves) ? 2 : 1;
    return (taken.frequency * jumps_there) + (other.target == next_block_ ? 0 : other.frequency * 1.25F);
  };
  const bool jumps_if_holds = cost_of_jumping(holds, fails) <= cost_of_jumping(fails, holds);
  if (!jumps_if_holds) comparison.holds_if = negated(comparison.holds_if);
  jump_if(comparison, label_for(jumps_if_holds ? holds : fails));
  follow(jumps_if_holds ? fails : holds);
}

void Emitter::emit_switch(std::span<const SelectedEdge> edges) {
  constexpr size_t max_compares = 4;
  const Register number = take_register();
  const size_t count = edges.size() - 1;
  if (count <= max_compares) {
    for (size_t index = 0; index < count; ++index) {
      apply(Arithmetic::Compare, Size::Default, number, Argument::immediate(static_cast<int32_t>(index)));
      jump_if(Flags::Equal, label_for(edges[index]));
    }
    follow(edges.back());
    return;
  }
  const Register table = take_register();
  const Register target = take_register();
  JumpTable entries{new_label()};
  for (const SelectedEdge& edge : edges.first(count)) entries.targets.push_back(label_for(edge));
  apply(Arithmetic::Compare, Size::Default, number, Argument::immediate(static_cast<int32_t>(count)));
  jump_if(Flags::AboveOrEqual, label_for(edges.back()));
  load_address(Size::Wide, table, Argument::at(entries.label));
  extend(Type::I64, Access::Signed32, target, Argument::memory(table, 0, number, 2));
  apply(Arithmetic::Add, Size::Wide, target, table);
  emit(encodings::indirect, Size::Default, encodings::jmp_extension, target);
  tables_.push_back(std::move(entries));
}

void Emitter::emit_control(const Step& step, const SelectedBlock& block) {
  const std::span<const SelectedEdge> edges = block.edges.of(function_.edges);
  switch (static_cast<StepKind>(step.opcode)) {
    case StepKind::Check: jump_if(compare(step), exit_for(step)); break;
    case StepKind::Branch: emit_branch(compare(step), edges[0], edges[1]); break;
    case StepKind::Jump: follow(edges[0]); break;
    case StepKind::Switch: emit_switch(edges); break;
    case StepKind::TailCall: emit_tail_call(step); break;
    case StepKind::Return: emit_return(); break;
    case StepKind::Exit:
      if (step.safepoint == no_safepoint) return jump(exit_for(step));
      emit_exit(step);
      break;
    case StepKind::Trap: put(encodings::int3, 1); break;
    default: I6_UNREACHABLE();
  }
}

void Emitter::emit_out_of_line() {
  for (const SplitEdge& split_edge : split_edges_) {
    bind(split_edge.label);
    follow(*split_edge.edge);
  }
  if (failure_ != no_label) {
    bind(failure_);
    copy(Type::I32, result_register, Argument::immediate(function_.source.failure));
    emit_return();
  }
  for (const Exit& exit : exits_) {
    bind(exit.label);
    emit_exit(*exit.step);
  }
  // The last return address must lie inside the code.
  put(encodings::int3, 1);
}

Argument Emitter::literal(int64_t bits) {
  const auto [entry, is_new] = literals_.try_emplace(bits);
  if (is_new) entry->second = new_label();
  return Argument::at(entry->second);
}

void Emitter::emit_data() {
  if (literals_.empty() && tables_.empty()) return;
  align(literal_size);
  for (const auto& [bits, label] : literals_) {
    bind(label);
    put(bits, sizeof(bits));
    put(0, literal_size - sizeof(bits));
  }
  for (const JumpTable& table : tables_) {
    bind(table.label);
    for (const Label target : table.targets) put_distance(table.label, target);
  }
}

}  // namespace x64
}  // namespace i6::internal::mir
