// Moves, arithmetic and tests of integers.
#include <utility>

#include "codegen/x64/encoder.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

using x64::Flags;
using x64::Size;

x64::Arithmetic to_x64(Arithmetic operation) {
  switch (operation) {
    case Arithmetic::Add: return x64::Arithmetic::Add;
    case Arithmetic::Subtract: return x64::Arithmetic::Subtract;
    case Arithmetic::And: return x64::Arithmetic::And;
    case Arithmetic::Or: return x64::Arithmetic::Or;
    default: return x64::Arithmetic::Xor;
  }
}

Register extension_for(Shift kind) {
  switch (kind) {
    case Shift::Left: return static_cast<Register>(x64::Shift::Left);
    case Shift::Right: return static_cast<Register>(x64::Shift::Right);
    default: return static_cast<Register>(x64::Shift::RightUnsigned);
  }
}

x64::Encoding with_three_operands(Shift kind) {
  switch (kind) {
    case Shift::Left: return encodings::shlx;
    case Shift::Right: return encodings::sarx;
    default: return encodings::shrx;
  }
}

Flags flags_for(Condition condition) {
  I6_ASSERT(condition <= Condition::ShareNoBits);
  switch (condition) {
    case Condition::Less: return Flags::Less;
    case Condition::LessOrEqual: return Flags::LessOrEqual;
    case Condition::Greater: return Flags::Greater;
    case Condition::GreaterOrEqual: return Flags::GreaterOrEqual;
    case Condition::Below: return Flags::Below;
    case Condition::BelowOrEqual: return Flags::BelowOrEqual;
    case Condition::Above: return Flags::Above;
    case Condition::AboveOrEqual: return Flags::AboveOrEqual;
    case Condition::Equal:
    case Condition::ShareNoBits: return Flags::Equal;
    default: return Flags::NotEqual;
  }
}

Flags flags_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::Overflow: return Flags::Overflow;
    case Outcome::NoOverflow: return Flags::NoOverflow;
    case Outcome::Zero: return Flags::Equal;
    case Outcome::NotZero: return Flags::NotEqual;
    default: return Flags::Sign;
  }
}

}  // namespace

void MacroAssembler::move(Operand target, Operand source, Width width) {
  I6_ASSERT(width >= Width::Word || (target.is_memory() && !source.is_memory()));
  if (width == Width::Half) {
    I6_ASSERT(source.is_register());
    encoder_->emit(encodings::store_half, source.reg(), target);
  } else if (target.is_memory() && source.is_memory()) {
    I6_ASSERT(!target.uses(scratch));
    encoder_->move(size_for(width), scratch, to_argument(source));
    encoder_->move(size_for(width), to_argument(target), scratch);
  } else if (!source.is_register() || !target.is(source.reg())) {
    encoder_->move(size_for(width), to_argument(target), to_argument(source));
  }
}

void MacroAssembler::clear(Register target) { apply(Arithmetic::Xor, target, target); }

void MacroAssembler::extend(Register target, Operand source, Width from, Signedness signedness) {
  const bool is_signed = signedness == Signedness::Signed;
  if (from == Width::Byte) {
    encoder_->emit(is_signed ? encodings::movsx_byte : encodings::movzx_byte, target, source,
                   source.is_register() ? Width::Byte : Width::Word);
  } else if (from == Width::Half) {
    encoder_->emit(is_signed ? encodings::movsx_half : encodings::movzx_half, target, source);
  } else if (is_signed) {
    encoder_->emit(encodings::movsxd, target, source, Width::Pointer);
  } else {
    encoder_->move(Size::Default, target, to_argument(source));
  }
}

void MacroAssembler::load_address(Register target, Address address, Width width) {
  encoder_->load_address(size_for(width), target, to_argument(address));
}

void MacroAssembler::load_address(Register target, Label label) {
  encoder_->load_address(Size::Wide, target, x64::Argument::at(to_x64(label)));
}

void MacroAssembler::apply(Arithmetic operation, Operand target, Operand source, Width width) {
  I6_ASSERT(width >= Width::Word);
  if (I6_UNLIKELY(target.is_memory() && source.is_memory()))
    move(scratch, std::exchange(source, scratch), width);
  encoder_->apply(to_x64(operation), size_for(width), to_argument(target), to_argument(source));
}

void MacroAssembler::multiply(Register target, Operand left, Operand right) {
  if (left.is_immediate() || right.uses(target)) std::swap(left, right);
  if (right.is_immediate()) {
    if (left.is_immediate()) move(target, std::exchange(left, target));
    encoder_->emit(encodings::imul_immediate, target, left);
    encoder_->put(right.immediate(), sizeof(int32_t));
  } else {
    I6_ASSERT(left.is(target) || !right.uses(target));
    move(target, left);
    encoder_->emit(encodings::imul, target, right);
  }
}

void MacroAssembler::negate(Register target, Width width) {
  encoder_->emit(encodings::unary, encodings::neg_extension, target, width);
}

void MacroAssembler::shift(Shift kind, Register target, Operand source, Operand count) {
  I6_ASSERT(!count.is_memory());
  if (count.is_immediate()) {
    const int amount = count.immediate() & 31;
    move(target, source);
    if (amount == 0) return;
    encoder_->emit(amount == 1 ? encodings::shift_by_one : encodings::shift_by_immediate, extension_for(kind),
                   target);
    if (amount != 1) encoder_->put(amount, 1);
    return;
  }
  const Register shifted = count.is(target) ? scratch : target;
  if (x64::features().has_bmi) {
    if (source.is_immediate()) move(shifted, std::exchange(source, shifted));
    encoder_->emit_vex(with_three_operands(kind), Size::Default, target, count.reg(), to_argument(source));
    return;
  }
  // The count must be in rcx, so the two change places for a moment.
  const auto exchange_count = [&] {
    if (!count.is(x64::rcx)) encoder_->emit(encodings::xchg, x64::rcx, count, Width::Pointer);
  };
  move(shifted, source);
  exchange_count();
  encoder_->emit(encodings::shift_by_cl, extension_for(kind), shifted == x64::rcx ? count.reg() : shifted);
  exchange_count();
  move(target, shifted);
}

// The instruction works in rax and rdx, which are saved around it so that callers need not know.
void MacroAssembler::divide(Register quotient, Register remainder, Operand dividend, Operand divisor,
                            Signedness signedness) {
  I6_ASSERT(quotient != scratch && !dividend.uses(scratch) && !dividend.uses(second_scratch));
  move(scratch, divisor);
  move_pointer(second_scratch, x64::rax);
  move(x64::rax, dividend);
  move_bits_to_double(float_scratch, x64::rdx);
  if (signedness == Signedness::Signed) {
    encoder_->put(encodings::cdq, 1);
    encoder_->emit(encodings::unary, static_cast<Register>(x64::WideArithmetic::Divide), scratch);
  } else {
    clear(x64::rdx);
    encoder_->emit(encodings::unary, static_cast<Register>(x64::WideArithmetic::DivideUnsigned), scratch);
  }
  move(scratch, x64::rdx);
  encoder_->emit(encodings::xchg, x64::rax, second_scratch, Width::Pointer);
  move_double_to_bits(x64::rdx, float_scratch);
  if (quotient != no_register) move(quotient, second_scratch);
  if (remainder != no_register) move(remainder, scratch);
}

I6_INLINE Flags MacroAssembler::Encoder::compare(Operand left, Condition condition, Operand right,
                                                 Width width) {
  const Size size = size_for(width);
  if (I6_UNLIKELY(left.is_immediate() || (left.is_memory() && right.is_memory()))) {
    I6_ASSERT(!right.uses(scratch));
    move(size, scratch, to_argument(std::exchange(left, scratch)));
  }
  if (condition == Condition::ShareBits || condition == Condition::ShareNoBits) {
    I6_ASSERT(width != Width::Half);
    test(size, to_argument(left), to_argument(right));
  } else if (I6_UNLIKELY(width == Width::Half)) {
    I6_ASSERT(right.is_register());
    emit(encodings::compare_half, right.reg(), left);
  } else if (right.is_immediate() && right.immediate() == 0 && left.is_register()) {
    test(size, to_argument(left), to_argument(left));
  } else {
    apply(x64::Arithmetic::Compare, size, to_argument(left), to_argument(right));
  }
  return flags_for(condition);
}

void MacroAssembler::branch(Operand left, Condition condition, Operand right, Label label, Width width) {
  encoder_->jump_if(encoder_->compare(left, condition, right, width), to_x64(label));
}

void MacroAssembler::move_if(Operand left, Condition condition, Operand right, Register target,
                             Operand source, Width width) {
  I6_ASSERT(width >= Width::Word);
  const Flags holds = encoder_->compare(left, condition, right, width);
  if (source.is_immediate()) move(scratch, std::exchange(source, scratch), width);
  encoder_->emit(encodings::cmov(holds), target, source, width);
}

void MacroAssembler::branch_if_bit_is_set(Address bitmap, Register number, Label label) {
  encoder_->emit(encodings::bt, number, bitmap);
  encoder_->jump_if(Flags::Below, to_x64(label));  // The carry flag has the bit.
}

void MacroAssembler::apply_and_branch(Arithmetic operation, Operand target, Operand source, Outcome outcome,
                                      Label label, Width width) {
  apply(operation, target, source, width);
  encoder_->jump_if(flags_for(outcome), to_x64(label));
}

void MacroAssembler::multiply_and_branch_on_overflow(Register target, Operand left, Operand right,
                                                     Label label) {
  multiply(target, left, right);
  encoder_->jump_if(Flags::Overflow, to_x64(label));
}

}  // namespace i6::internal
