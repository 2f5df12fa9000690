#include "regexp/native_compiler.h"

#include <algorithm>

#include "base/system/anchor.h"
#include "regexp/native.h"

namespace i6::internal::regexp {
namespace {

constexpr uint32_t max_instructions = 50'000;
constexpr size_t max_data_size = size_t{4} << 20;
// The ranges beyond U+FFFF that code compares with: in one set, and in all.
constexpr size_t max_astral_ranges = 128;
constexpr size_t max_compared_ranges = 1024;
constexpr size_t typical_instruction_size = 32;
constexpr size_t stack_begin_offset = offsetof(MatchState, stack) + offsetof(BacktrackStack, begin);
constexpr size_t stack_limit_offset = offsetof(MatchState, stack) + offsetof(BacktrackStack, limit);
constexpr int32_t stack_word_size = sizeof(uint32_t);

constexpr Address at(Register base, size_t offset) { return {base, static_cast<int32_t>(offset)}; }
constexpr Address word_at(Register base, size_t index) { return at(base, index * sizeof(int32_t)); }

}  // namespace

std::vector<uint8_t> compile_to_native(const Program& program) {
  if (program.instruction_count > max_instructions) return {};
  return NativeCompiler(program).compile();
}

NativeCompiler::NativeCompiler(const Program& program)
    : MacroAssembler(program.instruction_count * typical_instruction_size),
      program_(program),
      unit_size_(static_cast<int32_t>(unit_size(program.encoding))),
      labels_(program.instruction_count),
      data_start_(new_label()),
      interrupted_(new_label()),
      out_of_memory_(new_label()) {
  for (Label& label : labels_) label = new_label();
}

std::vector<uint8_t> NativeCompiler::compile() {
  const std::span<const Instruction> instructions = program_.instructions();
  emit_entry();
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    bind(labels_[index]);
    emit(instructions[index], index);
    if (data_.size() > max_data_size) return {};
  }
  emit_exits();
  align(sizeof(Vector));
  bind(data_start_);

  std::vector<uint8_t> code = finish().bytes;
  code.insert(code.end(), data_.begin(), data_.end());
  return code;
}

void NativeCompiler::emit_entry() {
  move_pointer(subject, at(state, offsetof(MatchState, subject)));
  move(length, at(state, offsetof(MatchState, length)));
  move(position, at(state, offsetof(MatchState, start)));
  move_pointer(register_file, at(state, offsetof(MatchState, registers)));
  if (program_.stack_slack > 0) move_pointer(top, at(state, stack_begin_offset));
  load_address(tables, data_start_);
}

void NativeCompiler::emit_result(MatchResult result) {
  move(registers::result, static_cast<int32_t>(result));
  return_to_caller();
}

void NativeCompiler::emit_exits() {
  bind(interrupted_);
  emit_result(MatchResult::Interrupted);
  bind(out_of_memory_);
  emit_result(MatchResult::OutOfMemory);
  emit_helper(step_over_, to_anchored(step_over));
  emit_helper(grow_stack_, to_anchored(grow_stack));
}

// Calls a C++ function with the state, `spare` and the position, and leaves its result in `spare`. Code
// without a frame may not make a call, so this jumps to the helper and tells it where to come back to.
void NativeCompiler::call_helper(std::optional<Label>& helper) {
  if (!helper) helper = new_label();
  const Label resume = new_label();
  load_address(work, resume);
  jump(*helper);
  bind(resume);
}

void NativeCompiler::emit_helper(std::optional<Label> helper, int32_t anchored_function) {
  static_assert(state == registers::c_arguments[0] && position == registers::c_arguments[2]);
  constexpr RoutineFrame routine{
      .saved = {state, subject, position, register_file, top, tables, length, work}};
  if (!helper) return;
  bind(*helper);
  enter_routine(routine);
  move_pointer(registers::c_arguments[1], spare);
  move_pointer(registers::c_target, at(state, offsetof(MatchState, anchor)));
  add(registers::c_target, anchored_function, Width::Pointer);
  call(registers::c_target);
  move_pointer(spare, registers::result);
  leave_routine(routine);
  jump(work);
}

void NativeCompiler::push_word(Register source) {
  move(Address{top}, source);
  add(top, stack_word_size, Width::Pointer);
}

void NativeCompiler::pop_word(Register target) {
  subtract(top, stack_word_size, Width::Pointer);
  move(target, Address{top});
}

void NativeCompiler::emit(const Instruction& instruction, uint32_t index) {
  const Label target = labels_[instruction.target == Instruction::no_target ? index : instruction.target];
  const int32_t value = instruction.value;
  const Address the_register = word_at(register_file, instruction.operand);
  switch (instruction.opcode) {
    case Opcode::RequireAhead: emit_require_ahead(value, target); break;
    case Opcode::RequireBehind: branch(position, Condition::Less, value, target, Width::Pointer); break;
    case Opcode::Literal: emit_literal(instruction, target); break;
    case Opcode::InSet:
      load_unit(work, unit_address(position, instruction.offset));
      branch_on_set(instruction.operand, max_unit(program_.encoding), Membership::Outside, target);
      break;
    case Opcode::Jump: jump(target); break;
    case Opcode::CodePoint: emit_code_point(instruction, index, target); break;
    case Opcode::Backreference: emit_backreference(instruction, index, target); break;
    case Opcode::Scan: emit_scan(instruction); break;
    case Opcode::Search: emit_search(target); break;
    case Opcode::Advance: add(position, value, Width::Pointer); break;
    case Opcode::StorePosition: emit_store_position(the_register, value); break;
    case Opcode::LoadPosition: move(position, the_register); break;
    case Opcode::SetRegister: move(the_register, value); break;
    case Opcode::AddToRegister: add(the_register, value); break;
    case Opcode::JumpIfLess: branch(the_register, Condition::Less, value, target); break;
    case Opcode::JumpIfAtLeast: branch(the_register, Condition::GreaterOrEqual, value, target); break;
    case Opcode::JumpIfAtPosition: branch(the_register, Condition::Equal, position, target); break;
    case Opcode::PushPosition: push_word(position); break;
    case Opcode::PopPosition: pop_word(position); break;
    case Opcode::PushRegister:
      move(work, the_register);
      push_word(work);
      break;
    case Opcode::PopRegister:
      pop_word(work);
      move(the_register, work);
      break;
    case Opcode::PushTarget:
      load_address(work, target);
      push_word(work);
      break;
    case Opcode::Backtrack: emit_backtrack(); break;
    case Opcode::GiveBack: emit_give_back(instruction, target); break;
    case Opcode::SaveStack:
      move_pointer(work, top);
      subtract(work, at(state, stack_begin_offset), Width::Pointer);
      move(the_register, work);
      break;
    case Opcode::RestoreStack:
      move(top, the_register);
      add(top, at(state, stack_begin_offset), Width::Pointer);
      break;
    case Opcode::Loop: emit_loop(target); break;
    case Opcode::Succeed: emit_result(MatchResult::Match); break;
    case Opcode::Fail: emit_result(MatchResult::NoMatch); break;
  }
}

void NativeCompiler::emit_require_ahead(int32_t units, Label otherwise) {
  const Register last = units > 1 ? work : position;
  if (units > 1) load_address(last, {position, units - 1});
  branch(last, Condition::GreaterOrEqual, length, otherwise, Width::Pointer);
}

void NativeCompiler::emit_literal(const Instruction& instruction, Label otherwise) {
  const auto width = static_cast<Width>(instruction.units * unit_size_ * 8);
  I6_ASSERT(width == Width::Byte || width == Width::Half || width == Width::Word);
  extend(work, unit_address(position, instruction.offset), width, Signedness::Unsigned);
  if (instruction.operand != 0) apply(Arithmetic::Or, work, instruction.operand);
  branch(work, Condition::NotEqual, instruction.value, otherwise);
}

void NativeCompiler::emit_code_point(const Instruction& instruction, uint32_t index, Label otherwise) {
  const bool is_forward = instruction.units > 0;
  const Label surrogate = new_label();
  const Label done = new_label();
  branch(position, Condition::Equal, is_forward ? Operand(length) : Operand(0), otherwise, Width::Pointer);
  load_unit(work, unit_address(position, is_forward ? 0 : -1));
  load_address(spare, {work, -int32_t{first_lead_surrogate}}, Width::Word);
  branch(spare, Condition::BelowOrEqual, uint32_t{last_trail_surrogate - first_lead_surrogate}, surrogate);
  branch_on_set(instruction.operand, max_code_unit, Membership::Outside, otherwise);
  add(position, int32_t{instruction.units}, Width::Pointer);
  jump(done);
  bind(surrogate);
  if (is_forward) emit_surrogate_pair(instruction.operand, done, otherwise);
  emit_step_over(index, otherwise);
  bind(done);
}

// With a surrogate in `work`: moves over a pair that is in the set. It falls through for a lone surrogate, or
// if the set is too intricate.
void NativeCompiler::emit_surrogate_pair(uint32_t set, Label matched, Label otherwise) {
  const CodePointRanges all = program_.set(set).ranges();
  const CodePointRanges astral(std::ranges::upper_bound(all, max_code_unit, {}, &CodePointRange::last),
                               all.end());
  if (astral.size() > max_astral_ranges || compared_ranges_ > max_compared_ranges) return;
  compared_ranges_ += astral.size();
  const Label lone = new_label();
  const Label inside = new_label();
  branch(work, Condition::AboveOrEqual, uint32_t{first_trail_surrogate}, lone);
  load_address(spare, {position, 1});
  branch(spare, Condition::Equal, length, lone, Width::Pointer);
  load_unit(spare, unit_address(position, 1));
  subtract(spare, uint32_t{first_trail_surrogate});
  branch(spare, Condition::Above, uint32_t{surrogate_mask}, lone);
  shift(Shift::Left, work, work, surrogate_bits);
  add(work, spare);
  subtract(work, uint32_t{(first_lead_surrogate << surrogate_bits) - (max_code_unit + 1)});
  search_ranges(astral, inside, otherwise);
  bind(inside);
  add(position, 2, Width::Pointer);
  jump(matched);
  bind(lone);
}

// Most attempts fail at the first character, which needs no call if both are ASCII.
void NativeCompiler::reject_unlike_first_units(Address group_start, Label otherwise) {
  const Label undecided = new_label();
  move(work, group_start);
  branch(work, Condition::Equal, group_start + sizeof(int32_t), undecided);
  branch(position, Condition::Equal, length, otherwise, Width::Pointer);
  load_unit(work, unit_address(work));
  load_unit(spare, unit_address(position));
  branch(work, Condition::Above, uint32_t{max_ascii}, undecided);
  branch(spare, Condition::Above, uint32_t{max_ascii}, undecided);
  apply(Arithmetic::Xor, work, spare);
  branch(work, Condition::ShareBits, uint32_t{max_ascii & ~ascii_case_bit}, otherwise);
  bind(undecided);
}

void NativeCompiler::emit_backreference(const Instruction& instruction, uint32_t index, Label otherwise) {
  // An unmatched group starts and ends at the same value, like an empty one.
  const Address group_start = word_at(register_file, size_t{2} * instruction.operand);
  if (instruction.units < 0 || static_cast<Comparison>(instruction.value) != Comparison::Exact) {
    if (instruction.units > 0) reject_unlike_first_units(group_start, otherwise);
    emit_step_over(index, otherwise);
    return;
  }
  const Address group_end = group_start + sizeof(int32_t);
  const Register in_group = work;
  const Label check_end = new_label();
  move(in_group, group_start);
  jump(check_end);
  const Label next = here();
  branch(position, Condition::Equal, length, otherwise, Width::Pointer);
  load_unit(spare, unit_address(in_group));
  branch(unit_address(position), Condition::NotEqual, spare, otherwise, unit_width());
  add(in_group, 1);
  add(position, 1, Width::Pointer);
  bind(check_end);
  branch(in_group, Condition::NotEqual, group_end, next);
}

void NativeCompiler::emit_step_over(uint32_t index, Label otherwise) {
  move(spare, index);
  call_helper(step_over_);
  branch(spare, Condition::Less, 0, otherwise);
  move(position, spare);
}

void NativeCompiler::emit_store_position(Address target, int32_t distance) {
  const Register stored = distance != 0 ? work : position;
  if (distance != 0) load_address(stored, {position, distance}, Width::Word);
  move(target, stored);
}

void NativeCompiler::emit_give_back(const Instruction& instruction, Label exhausted) {
  const Label has_more = new_label();
  branch(Address{top, -stack_word_size}, Condition::NotEqual, position, has_more);
  subtract(top, stack_word_size, Width::Pointer);
  jump(exhausted);
  bind(has_more);
  add(position, instruction.value, Width::Pointer);
}

// The stack holds the low half of the target's address. The tables are near enough to supply the rest.
void NativeCompiler::emit_backtrack() {
  emit_poll();
  pop_word(work);
  subtract(work, tables);
  extend(work, work, Width::Word, Signedness::Signed);
  add(work, tables, Width::Pointer);
  jump(work);
}

void NativeCompiler::emit_loop(Label head) {
  emit_poll();
  if (program_.stack_slack > 0) {
    branch(top, Condition::BelowOrEqual, at(state, stack_limit_offset), head, Width::Pointer);
    move_pointer(spare, top);
    call_helper(grow_stack_);
    branch(spare, Condition::Equal, 0, out_of_memory_, Width::Pointer);
    move_pointer(top, spare);
  }
  jump(head);
}

// `Poll::must_stop`, for code that uses no native stack.
void NativeCompiler::emit_poll() {
  move_pointer(work, at(state, offsetof(MatchState, poll)));
  branch(at(work, offsetof(Poll, interrupts)), Condition::ShareBits, Poll::stopping_interrupts, interrupted_);
}

}  // namespace i6::internal::regexp
