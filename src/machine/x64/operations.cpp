// The steps that compute, and their encodings.
#include <bit>
#include <utility>

#include "base/check.h"
#include "machine/x64/emitter.h"
#include "machine/x64/features.h"

namespace i6::internal::mir::x64 {
namespace {

using Role = Operand::Role;

Register extension(auto number) { return static_cast<Register>(number); }

Encoding scalar(uint8_t opcode, Type type) {
  return {opcode, Map::M0F, type == Type::F64 ? Prefix::PF2 : Prefix::PF3};
}
constexpr Encoding packed(uint8_t opcode) { return {opcode, Map::M0F}; }

Encoding vector_load(Type type) {
  if (type == Type::V128) return encodings::movups_load;
  return is_wide(type) ? encodings::movsd_load : encodings::movss_load;
}

Encoding vector_store(Type type) {
  if (type == Type::V128) return encodings::movups_store;
  return is_wide(type) ? encodings::movsd_store : encodings::movss_store;
}

}  // namespace

Argument Emitter::take() {
  const Operand& operand = *operand_++;
  switch (operand.role) {
    case Role::Immediate: return Argument::immediate(static_cast<int32_t>(operand.payload));
    case Role::Literal: return literal(function_.source[operand.value()].bits);
    case Role::Address: {
      const Register base = take_register();
      const Register index = operand.has_index ? take_register() : no_register;
      return Argument::memory(base, static_cast<int32_t>(operand.payload), index, operand.shift);
    }
    default: return operand.reg != no_register ? Argument(operand.reg) : slot_of(operand.value());
  }
}

// It leaves the flags alone.
void Emitter::copy(Type type, Argument target, Argument source) {
  if (source.is_register() && target.is(source.reg())) return;
  if (!target.is_register() && !source.is_register() && !source.is_immediate()) {
    emit(vector_load(type), Size::Default, vector_scratch, source);
    emit(vector_store(type), Size::Default, vector_scratch, target);
  } else if (!target.is_register()) {
    store(type, Access::Whole, target, source);
  } else if (source.is_immediate() && source.number >= 0) {
    move(Size::Default, target, source);  // This is shorter, and clears the upper half.
  } else if (source.is_immediate() || is_integer(type)) {
    move(size_for(type), target, source);
  } else {
    emit(source.is_register() ? encodings::movaps : vector_load(type), Size::Default, target.reg(), source);
  }
}

void Emitter::move_constant(Argument target, ValueId constant, bool may_change_flags) {
  const Instruction& instruction = function_.source[constant];
  const Type type = instruction.type;
  const int64_t bits = instruction.bits;
  const auto low = static_cast<int32_t>(bits);
  switch (instruction.opcode) {
    case Opcode::BasePointer: return copy(type, target, base_register);
    case Opcode::FramePointer: return copy(type, target, rbp);
    case Opcode::StackPointer: return copy(type, target, rsp);
    default: break;
  }
  if (!is_integer(type) && target.is_register() && bits == 0) {
    emit(encodings::xorps, Size::Default, target.reg(), target);
  } else if (!is_integer(type) || (!target.is_register() && bits != low)) {
    copy(type, target, literal(bits));
  } else if (bits == 0 && target.is_register() && may_change_flags) {
    apply(Arithmetic::Xor, Size::Default, target, target);
  } else if (bits == low) {
    copy(type, target, Argument::immediate(low));
  } else if (bits == static_cast<uint32_t>(bits)) {
    copy(Type::I32, target, Argument::immediate(low));
  } else {
    emit_short(encodings::mov_immediate, Size::Wide, target.reg());
    put(bits, sizeof(bits));
  }
}

void Emitter::extend(Type type, Access access, Register target, Argument source) {
  const Size byte_size = source.is_register() ? Size::Byte : Size::Default;
  switch (access) {
    case Access::Whole:
      // Even from the same register, which may have had 64 bits.
      if (is_integer(type) && !is_wide(type)) return extend(type, Access::Unsigned32, target, source);
      return copy(type, target, source);
    case Access::Unsigned8: return emit(encodings::movzx_byte, byte_size, target, source);
    case Access::Signed8:
      return emit(encodings::movsx_byte, is_wide(type) ? Size::Wide : byte_size, target, source);
    case Access::Unsigned16: return emit(encodings::movzx_half, Size::Default, target, source);
    case Access::Signed16: return emit(encodings::movsx_half, size_for(type), target, source);
    case Access::Unsigned32: return move(Size::Default, target, source);
    case Access::Signed32: return emit(encodings::movsxd, size_for(type), target, source);
  }
}

void Emitter::store(Type type, Access access, Argument target, Argument source) {
  if (!is_integer(type)) {
    emit(vector_store(type), Size::Default, source.reg(), target);
  } else if (access == Access::Signed8 || access == Access::Unsigned8) {
    move(Size::Byte, target, source);
  } else if (access != Access::Signed16 && access != Access::Unsigned16) {
    move(access == Access::Whole ? size_for(type) : Size::Default, target, source);
  } else if (source.is_immediate()) {
    emit(encodings::store_half_immediate, Size::Default, extension(0), target);
    put(source.number, sizeof(int16_t));
  } else {
    emit(encodings::store_half, Size::Default, source.reg(), target);
  }
}

void Emitter::arithmetic(const Step& step) {
  const auto operation = static_cast<Arithmetic>(step.detail);
  const Register target = take_register();
  Argument left = take();
  Argument right = take();
  if (right.is(target) && !left.is(target)) {
    I6_ASSERT(operation != Arithmetic::Subtract);
    std::swap(left, right);
  }
  const bool may_use_lea = static_cast<StepKind>(step.opcode) == StepKind::Arithmetic &&
                           operation == Arithmetic::Add && left.is_register() && !left.is(target);
  if (may_use_lea && right.is_immediate()) {
    load_address(size_for(step.type), target, Argument::memory(left.reg(), right.number));
  } else if (may_use_lea && right.is_register() && !right.is(rsp)) {
    load_address(size_for(step.type), target, Argument::memory(left.reg(), 0, right.reg()));
  } else {
    copy(step.type, target, left);
    apply(operation, size_for(step.type), target, right);
  }
}

void Emitter::multiply(Type type) {
  const Register target = take_register();
  Argument left = take();
  Argument right = take();
  if (right.is(target)) std::swap(left, right);
  if (right.is_immediate() && !left.is_immediate()) {
    const bool is_short = fits_byte(right.number);
    emit(is_short ? encodings::imul_short_immediate : encodings::imul_immediate, size_for(type), target,
         left);
    put(right.number, is_short ? 1 : sizeof(int32_t));
    return;
  }
  copy(type, target, left);
  emit(encodings::imul, size_for(type), target, right);
}

void Emitter::shift(Type type, Shift kind) {
  const Register target = take_register();
  const Argument source = take();
  const Argument count = take();
  const Size size = size_for(type);
  const bool has_third_operand = features().has_bmi && (kind == Shift::RotateRight) == count.is_immediate();
  if (has_third_operand && kind == Shift::RotateRight) {
    emit_vex(encodings::rorx, size, target, no_register, source);
    put(count.number, 1);
  } else if (has_third_operand) {
    const Encoding rightward = kind == Shift::Right ? encodings::sarx : encodings::shrx;
    emit_vex(kind == Shift::Left ? encodings::shlx : rightward, size, target, count.reg(), source);
  } else if (kind == Shift::Left && count.is_immediate() && count.number == 1 && source.is_register() &&
             !source.is(rsp)) {
    load_address(size, target, Argument::memory(source.reg(), 0, source.reg()));
  } else {
    copy(type, target, source);
    if (!count.is_immediate()) return emit(encodings::shift_by_cl, size, extension(kind), target);
    if (count.number == 1) return emit(encodings::shift_by_one, size, extension(kind), target);
    emit(encodings::shift_by_immediate, size, extension(kind), target);
    put(count.number, 1);
  }
}

void Emitter::count_leading_zeros(Type type) {
  const Register target = take_register();
  const Argument source = take();
  if (features().has_bmi) return emit(encodings::lzcnt, size_for(type), target, source);
  // `bsr` gives the number of the highest bit, and nothing for zero.
  const Register for_zero = take_register();
  const int32_t highest = bit_count(type) - 1;
  copy(Type::I32, for_zero, Argument::immediate(bit_count(type) + highest));
  emit(encodings::bsr, size_for(type), target, source);
  emit(encodings::cmov(Flags::Equal), Size::Default, target, for_zero);
  apply(Arithmetic::Xor, Size::Default, target, Argument::immediate(highest));
}

// Without AVX, `right` is not the target unless `left` is too.
void Emitter::vector_operation(Encoding encoding, Register target, Register left, Argument right, Size size) {
  if (features().has_avx) return emit_vex(encoding, size, target, left, right);
  copy(Type::V128, target, left);
  emit(encoding, size, target, right);
}

// An instruction that keeps the upper part of its target waits for whatever wrote that last. So those with
// one input take that part from their input, or from a cleared target.
void Emitter::float_operation(const Step& step) {
  const Type type = step.type;
  const Type result_type = function_.type_of(operand_->value());
  const Register target = take_register();
  const Argument first = take();
  switch (static_cast<StepKind>(step.opcode)) {
    case StepKind::FloatArithmetic:
      vector_operation(scalar(step.detail, type), target, first.reg(), take());
      break;
    case StepKind::VectorArithmetic: {
      const Prefix prefix = step.detail == float_opcodes::add_lanes ? Prefix::P66 : Prefix::None;
      vector_operation({step.detail, Map::M0F, prefix}, target, first.reg(), take());
      break;
    }
    case StepKind::ChangeSign: {
      const uint64_t sign = uint64_t{1} << (bit_count(type) - 1);
      const uint64_t mask = step.detail == float_opcodes::bit_xor ? sign : ~sign;
      vector_operation(packed(step.detail), target, first.reg(), literal(static_cast<int64_t>(mask)));
      break;
    }
    case StepKind::FloatUnary: vector_operation(scalar(step.detail, type), target, first.reg(), first); break;
    case StepKind::Round: {
      constexpr int without_exception = 8;
      vector_operation(type == Type::F64 ? encodings::roundsd : encodings::roundss, target, first.reg(),
                       first);
      put(step.detail | without_exception, 1);
      break;
    }
    case StepKind::IntegerToFloat:
      emit(encodings::xorps, Size::Default, target, target);
      emit(result_type == Type::F64 ? encodings::cvtsi2sd : encodings::cvtsi2ss, size_for(type), target,
           first);
      break;
    case StepKind::FloatToInteger:
      emit(type == Type::F64 ? encodings::cvttsd2si : encodings::cvttss2si, size_for(result_type), target,
           first);
      break;
    case StepKind::MoveToFloat: emit(encodings::movq_to_vector, size_for(type), target, first); break;
    case StepKind::MoveFromFloat:
      emit(encodings::movq_from_vector, size_for(type), first.reg(), target);
      break;
    case StepKind::Splat:
      emit(encodings::movq_to_vector, Size::Default, target, first);
      if (features().has_avx2)
        return emit_vex(encodings::vpbroadcastd, Size::Default, target, no_register, target);
      emit(encodings::pshufd, Size::Default, target, target);
      put(0, 1);
      break;
    default: I6_UNREACHABLE();
  }
}

Comparison Emitter::compare(const Step& step) {
  const auto comparison = std::bit_cast<Comparison>(step.detail);
  if (comparison.kind == Comparison::Kind::None) return comparison;
  const Argument left = take();
  const Argument right = take();
  const Size size = size_for(step.type);
  switch (comparison.kind) {
    case Comparison::Kind::Integers:
      if (left.is_register() && right.is_immediate() && right.number == 0) {
        test(size, left, left);
      } else {
        apply(Arithmetic::Compare, size, left, right);
      }
      break;
    case Comparison::Kind::Bytes: apply(Arithmetic::Compare, Size::Byte, left, right); break;
    case Comparison::Kind::Bits:
    case Comparison::Kind::ByteBits: test(size, left, right); break;
    default:
      emit(step.type == Type::F64 ? encodings::ucomisd : encodings::ucomiss, Size::Default, left.reg(),
           right);
  }
  return comparison;
}

void Emitter::conditional_move(const Step& step) {
  const Type type = function_.type_of(operand_->value());
  const Register target = take_register();
  Comparison comparison = compare(step);
  if (operand_->role == Role::Literal) {
    move_constant(target, operand_++->value(), false);
  } else {
    copy(type, target, take());
  }
  if (is_integer(type) && comparison.kind != Comparison::Kind::FloatEquality) {
    emit(encodings::cmov(comparison.holds_if), size_for(type), target, take());
    return;
  }
  const Label done = new_label();
  comparison.holds_if = negated(comparison.holds_if);
  jump_if(comparison, done);
  copy(type, target, take());
  bind(done);
}

void Emitter::emit_operation(const Step& step) {
  const Type type = step.type;
  switch (static_cast<StepKind>(step.opcode)) {
    case StepKind::Label:
    case StepKind::Nothing: break;
    case StepKind::Move: {
      const Register target = take_register();
      const bool is_constant = operand_->role == Role::Literal;
      if (is_constant) return move_constant(target, operand_->value(), true);
      extend(type, static_cast<Access>(step.detail), target, take());
      break;
    }
    case StepKind::ConstantAfterTest: {
      const Register target = take_register();
      move_constant(target, operand_->value(), false);
      break;
    }
    case StepKind::Store: {
      const Argument target = take();
      store(type, static_cast<Access>(step.detail), target, take());
      break;
    }
    case StepKind::LoadAddress: {
      const Register target = take_register();
      load_address(size_for(type), target, take());
      break;
    }
    case StepKind::Arithmetic:
    case StepKind::ArithmeticWithFlags: arithmetic(step); break;
    case StepKind::CheckedArithmetic:
      arithmetic(step);
      jump_if(Flags::Overflow, exit_for(step));
      break;
    case StepKind::Multiply: multiply(type); break;
    case StepKind::CheckedMultiply:
      multiply(type);
      jump_if(Flags::Overflow, exit_for(step));
      break;
    case StepKind::AndNot: {
      const Register target = take_register();
      const Register inverted = take_register();
      emit_vex(encodings::andn, size_for(type), target, inverted, take());
      break;
    }
    case StepKind::Shift: shift(type, static_cast<Shift>(step.detail)); break;
    case StepKind::WideArithmetic: {
      const auto operation = static_cast<WideArithmetic>(step.detail);
      operand_ += 2;
      if (operation == WideArithmetic::Divide) emit_short({encodings::cdq}, size_for(type), rax);  // Or cqo.
      if (operation == WideArithmetic::DivideUnsigned) apply(Arithmetic::Xor, Size::Default, rdx, rdx);
      emit(encodings::unary, size_for(type), extension(operation), take());
      break;
    }
    case StepKind::CountLeadingZeros: count_leading_zeros(type); break;
    case StepKind::ReverseBytes: {
      const Register target = take_register();
      copy(type, target, take());
      emit_short(encodings::bswap, size_for(type), target);
      break;
    }
    case StepKind::Select: conditional_move(step); break;
    case StepKind::Call: emit_call(step); break;
    default: float_operation(step);
  }
}

}  // namespace i6::internal::mir::x64
