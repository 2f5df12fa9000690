#include "regexp/x64/native_compiler.h"

#include <memory>

#include "base/system/anchor.h"
#include "regexp/matcher.h"
#include "regexp/native.h"

namespace i6::internal::regexp {
namespace {

constexpr uint32_t max_instructions = 50'000;
constexpr size_t max_data_size = size_t{4} << 20;
constexpr size_t stack_begin_offset = offsetof(MatchState, stack) + offsetof(BacktrackStack, begin);
constexpr size_t stack_limit_offset = offsetof(MatchState, stack) + offsetof(BacktrackStack, limit);
constexpr int stack_word_size = sizeof(uint32_t);

size_t max_code_size(const Program& program) {
  constexpr size_t entry_and_exits = 256;
  constexpr size_t simple_instruction = 128;
  constexpr size_t instruction_with_set = 1024;
  size_t size = entry_and_exits;
  for (const Instruction& instruction : program.instructions()) {
    const Opcode opcode = instruction.opcode;
    const bool has_set = opcode == Opcode::InSet || opcode == Opcode::CodePoint || opcode == Opcode::Scan ||
                         opcode == Opcode::Search;
    size += has_set ? instruction_with_set : simple_instruction;
  }
  return size;
}

}  // namespace

std::vector<uint8_t> compile_to_native(const Program& program) {
  if (program.instruction_count > max_instructions) return {};
  const size_t size = max_code_size(program);
  const auto buffer = std::make_unique_for_overwrite<uint8_t[]>(size);
  return NativeCompiler(program, {buffer.get(), size}).compile();
}

NativeCompiler::NativeCompiler(const Program& program, std::span<uint8_t> buffer)
    : CodeGenerator(buffer.size(), buffer.data()),
      program_(program),
      unit_size_(unit_size(program.encoding)),
      labels_(program.instruction_count) {
  setDefaultJmpNEAR(true);
}

std::vector<uint8_t> NativeCompiler::compile() {
  const std::span<const Instruction> instructions = program_.instructions();
  std::vector<bool> is_target(instructions.size());
  for (const Instruction& instruction : instructions) {
    if (instruction.target != Instruction::no_target) is_target[instruction.target] = true;
  }
  emit_entry();
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    if (is_target[index]) L(labels_[index]);
    emit(instructions[index], index);
    if (data_.size() > max_data_size) return {};
  }
  emit_exits();
  L(data_start_);
  I6_CHECK(Xbyak::GetError() == Xbyak::ERR_NONE);

  std::vector<uint8_t> code(getCode(), getCurr());
  code.insert(code.end(), data_.begin(), data_.end());
  return code;
}

void NativeCompiler::emit_entry() {
  mov(subject_, ptr[state_ + offsetof(MatchState, subject)]);
  mov(length_.cvt32(), ptr[state_ + offsetof(MatchState, length)]);
  mov(position_.cvt32(), ptr[state_ + offsetof(MatchState, start)]);
  mov(registers_, ptr[state_ + offsetof(MatchState, registers)]);
  if (program_.stack_slack > 0) mov(top_, ptr[state_ + stack_begin_offset]);
  lea(tables_, ptr[rip + data_start_]);
}

void NativeCompiler::emit_exits() {
  L(interrupted_);
  mov(eax, static_cast<uint32_t>(MatchResult::Interrupted));
  ret();
  L(out_of_memory_);
  mov(eax, static_cast<uint32_t>(MatchResult::OutOfMemory));
  ret();

  // Calls the C++ function whose anchored address is in rax, with the state, rcx and the position. An even
  // number of pushes keeps the stack aligned.
  L(call_function_);
  const Reg64 saved[] = {state_, subject_, position_, registers_, top_, tables_, length_, rcx};
  for (const Reg64& reg : saved) push(reg);
  add(rax, ptr[state_ + offsetof(MatchState, anchor)]);
  mov(rsi, rcx);
  call(rax);
  for (size_t i = std::size(saved); i-- > 0;) pop(saved[i]);
  ret();
}

void NativeCompiler::load_unit(const Xbyak::Reg32& destination, const Xbyak::RegExp& address) {
  movzx(destination, unit_size_ == 1 ? byte[address] : word[address]);
}

void NativeCompiler::push_word(const Xbyak::Reg32& source) {
  mov(ptr[top_], source);
  add(top_, stack_word_size);
}

void NativeCompiler::pop_word(const Xbyak::Reg32& destination) {
  sub(top_, stack_word_size);
  mov(destination, ptr[top_]);
}

void NativeCompiler::emit(const Instruction& instruction, uint32_t index) {
  const Label& target = labels_[instruction.target == Instruction::no_target ? index : instruction.target];
  const int32_t value = instruction.value;
  const auto the_register = [&] { return register_at(instruction.operand); };
  switch (instruction.opcode) {
    case Opcode::RequireAhead:
      if (value > 1) lea(rax, ptr[position_ + (value - 1)]);
      cmp(value > 1 ? rax : position_, length_);
      return jge(target);
    case Opcode::RequireBehind: cmp(position_, value); return jl(target);
    case Opcode::Literal: return emit_literal(instruction, target);
    case Opcode::InSet:
      load_unit(eax, unit_address(position_, instruction.offset));
      return branch_on_set(instruction.operand, max_unit(program_.encoding), Branch::IfOutside, target);
    case Opcode::Jump: return jmp(target);
    case Opcode::CodePoint: return emit_code_point(instruction, index, target);
    case Opcode::Backreference: return emit_backreference(instruction, index, target);
    case Opcode::Scan: return emit_scan(instruction);
    case Opcode::Search: return emit_search(target);
    case Opcode::Advance: return add(position_, value);
    case Opcode::StorePosition:
      if (value != 0) lea(eax, ptr[position_ + value]);
      return mov(the_register(), value != 0 ? eax : position_.cvt32());
    case Opcode::LoadPosition: return mov(position_.cvt32(), the_register());
    case Opcode::SetRegister: return mov(the_register(), value);
    case Opcode::AddToRegister: return add(the_register(), value);
    case Opcode::JumpIfLess: cmp(the_register(), value); return jl(target);
    case Opcode::JumpIfAtLeast: cmp(the_register(), value); return jge(target);
    case Opcode::JumpIfAtPosition: cmp(the_register(), position_.cvt32()); return je(target);
    case Opcode::PushPosition: return push_word(position_.cvt32());
    case Opcode::PopPosition: return pop_word(position_.cvt32());
    case Opcode::PushRegister: mov(eax, the_register()); return push_word(eax);
    case Opcode::PopRegister: pop_word(eax); return mov(the_register(), eax);
    case Opcode::PushTarget: lea(rax, ptr[rip + target]); return push_word(eax);
    case Opcode::Backtrack: return emit_backtrack();
    case Opcode::GiveBack: return emit_give_back(instruction, target);
    case Opcode::SaveStack:
      mov(rax, top_);
      sub(rax, ptr[state_ + stack_begin_offset]);
      return mov(the_register(), eax);
    case Opcode::RestoreStack:
      mov(top_.cvt32(), the_register());
      return add(top_, ptr[state_ + stack_begin_offset]);
    case Opcode::Loop: return emit_loop(target);
    case Opcode::Succeed: mov(eax, static_cast<uint32_t>(MatchResult::Match)); return ret();
    case Opcode::Fail: mov(eax, static_cast<uint32_t>(MatchResult::NoMatch)); return ret();
  }
}

void NativeCompiler::emit_literal(const Instruction& instruction, const Label& otherwise) {
  const Xbyak::RegExp address = unit_address(position_, instruction.offset);
  switch (instruction.units * unit_size_) {
    case 1: movzx(eax, byte[address]); break;
    case 2: movzx(eax, word[address]); break;
    default: mov(eax, dword[address]); break;
  }
  if (instruction.operand != 0) or_(eax, instruction.operand);
  cmp(eax, instruction.value);
  jne(otherwise);
}

void NativeCompiler::emit_code_point(const Instruction& instruction, uint32_t index, const Label& otherwise) {
  const bool is_forward = instruction.units > 0;
  Label surrogate;
  Label done;
  if (is_forward) {
    cmp(position_, length_);
  } else {
    test(position_, position_);
  }
  je(otherwise);
  load_unit(eax, unit_address(position_, is_forward ? 0 : -1));
  lea(ecx, ptr[rax - first_lead_surrogate]);
  cmp(ecx, last_trail_surrogate - first_lead_surrogate);
  jbe(surrogate);
  branch_on_set(instruction.operand, max_code_unit, Branch::IfOutside, otherwise);
  add(position_, instruction.units);
  jmp(done, T_SHORT);
  L(surrogate);
  emit_step_over(index, otherwise);
  L(done);
}

void NativeCompiler::emit_backreference(const Instruction& instruction, uint32_t index,
                                        const Label& otherwise) {
  if (instruction.units < 0 || static_cast<Comparison>(instruction.value) != Comparison::Exact) {
    return emit_step_over(index, otherwise);
  }
  // An unmatched group starts and ends at the same value, like an empty one.
  Label next;
  Label check_end;
  mov(eax, register_at(2 * instruction.operand));
  jmp(check_end, T_SHORT);
  L(next);
  cmp(position_, length_);
  je(otherwise);
  load_unit(ecx, unit_address(rax));
  cmp(ptr[unit_address(position_)], ecx.changeBit(static_cast<int>(8 * unit_size_)));
  jne(otherwise);
  inc(eax);
  inc(position_);
  L(check_end);
  cmp(eax, register_at((2 * instruction.operand) + 1));
  jne(next);
}

void NativeCompiler::emit_step_over(uint32_t index, const Label& otherwise) {
  mov(ecx, index);
  mov(rax, to_anchored(step_over));
  call(call_function_);
  test(eax, eax);
  js(otherwise);
  mov(position_.cvt32(), eax);
}

void NativeCompiler::emit_give_back(const Instruction& instruction, const Label& exhausted) {
  Label has_more;
  cmp(ptr[top_ - stack_word_size], position_.cvt32());
  jne(has_more, T_SHORT);
  sub(top_, stack_word_size);
  jmp(exhausted);
  L(has_more);
  add(position_, instruction.value);
}

// The stack holds the low half of the target's address. The tables are near enough to supply the rest.
void NativeCompiler::emit_backtrack() {
  emit_poll();
  pop_word(eax);
  sub(eax, tables_.cvt32());
  cdqe();
  add(rax, tables_);
  jmp(rax);
}

void NativeCompiler::emit_loop(const Label& head) {
  emit_poll();
  if (program_.stack_slack > 0) {
    cmp(top_, ptr[state_ + stack_limit_offset]);
    jbe(head);
    mov(rcx, top_);
    mov(rax, to_anchored(grow_stack));
    call(call_function_);
    test(rax, rax);
    jz(out_of_memory_);
    mov(top_, rax);
  }
  jmp(head);
}

// `Poll::must_stop`, for code that uses no native stack.
void NativeCompiler::emit_poll() {
  mov(rax, ptr[state_ + offsetof(MatchState, poll)]);
  test(byte[rax + offsetof(Poll, interrupts)], Poll::stopping_interrupts);
  jnz(interrupted_);
}

}  // namespace i6::internal::regexp
