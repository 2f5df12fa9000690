// Doubles and vectors, which share their registers.
#include <utility>

#include "codegen/x64/encoder.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

using x64::Flags;
using x64::Size;

uint8_t opcode_for(FloatArithmetic operation) {
  switch (operation) {
    case FloatArithmetic::Add: return x64::float_opcodes::add;
    case FloatArithmetic::Subtract: return x64::float_opcodes::subtract;
    case FloatArithmetic::Multiply: return x64::float_opcodes::multiply;
    case FloatArithmetic::Divide: return x64::float_opcodes::divide;
  }
  I6_UNREACHABLE();
}

x64::Encoding encoding_for(VectorOperation operation) {
  switch (operation) {
    case VectorOperation::And: return encodings::pand;
    case VectorOperation::NotAnd: return encodings::pandn;
    case VectorOperation::EqualBytes: return encodings::pcmpeqb;
    case VectorOperation::LookUpBytes: return encodings::pshufb;
    case VectorOperation::MinimumHalves: return encodings::pminuw;
    case VectorOperation::NarrowHalves: return encodings::packuswb;
  }
  I6_UNREACHABLE();
}

}  // namespace

void MacroAssembler::Encoder::copy_vector(Register target, Register source) {
  if (target != source) emit(encodings::movaps, target, source);
}

void MacroAssembler::Encoder::emit_with_three_registers(x64::Encoding encoding, Register target,
                                                        Register left, Register right) {
  if (x64::features().has_avx) {
    emit_vex(encoding, Size::Default, target, left, right);
    return;
  }
  if (right == target && left != target) {
    I6_ASSERT(left != float_scratch && right != float_scratch);
    copy_vector(float_scratch, std::exchange(right, float_scratch));
  }
  copy_vector(target, left);
  emit(encoding, target, right);
}

void MacroAssembler::load_double(Register target, Address source) {
  encoder_->emit(encodings::movsd_load, target, source);
}

void MacroAssembler::store_double(Address target, Register source) {
  encoder_->emit(encodings::movsd_store, source, target);
}

void MacroAssembler::load_float32(Register target, Address source) {
  encoder_->emit(encodings::movss_load, target, source);
  encoder_->emit(encodings::cvtss2sd, target, target);
}

// A conversion keeps its target's upper half, and so waits for whatever wrote that last. Working in place, or
// clearing the target first, avoids that.
void MacroAssembler::store_float32(Address target, Register source) {
  encoder_->copy_vector(float_scratch, source);
  encoder_->emit(encodings::cvtsd2ss, float_scratch, float_scratch);
  encoder_->emit(encodings::movss_store, float_scratch, target);
}

void MacroAssembler::integer_to_double(Register target, Register source, Width width) {
  encoder_->emit(encodings::xorps, target, target);
  encoder_->emit(encodings::cvtsi2sd, target, source, width);
}

void MacroAssembler::move_double_constant(Register target, double number) {
  encoder_->emit_short(encodings::mov_immediate, Size::Wide, scratch);
  encoder_->put(std::bit_cast<int64_t>(number), sizeof(number));
  move_bits_to_double(target, scratch);
}

void MacroAssembler::move_double_to_bits(Register target, Register source) {
  encoder_->emit(encodings::movq_from_vector, source, target, Width::Pointer);
}

void MacroAssembler::move_bits_to_double(Register target, Register source) {
  encoder_->emit(encodings::movq_to_vector, target, source, Width::Pointer);
}

void MacroAssembler::apply(FloatArithmetic operation, Register target, Register left, Register right) {
  encoder_->emit_with_three_registers({opcode_for(operation), x64::Map::M0F, x64::Prefix::PF2}, target, left,
                                      right);
}

// The compare sets the flags as for unsigned integers, and for a NaN sets Parity, Equal and Below. So only
// Above and AboveOrEqual fail for a NaN by themselves, and the operands are swapped to make use of them.
void MacroAssembler::branch_on_doubles(Register left, Condition condition, Register right, Label label) {
  const auto jump_if = [&](Flags flags, Label target) { encoder_->jump_if(flags, to_x64(target)); };
  encoder_->emit(encodings::ucomisd, right, left);
  switch (condition) {
    case Condition::FloatLess: jump_if(Flags::Above, label); break;
    case Condition::FloatNotLess: jump_if(Flags::BelowOrEqual, label); break;
    case Condition::FloatLessOrEqual: jump_if(Flags::AboveOrEqual, label); break;
    case Condition::FloatNotLessOrEqual: jump_if(Flags::Below, label); break;
    case Condition::Ordered: jump_if(Flags::NoParity, label); break;
    case Condition::Unordered: jump_if(Flags::Parity, label); break;
    case Condition::FloatNotEqual:
      jump_if(Flags::Parity, label);
      jump_if(Flags::NotEqual, label);
      break;
    case Condition::FloatEqual: {
      const Label is_unordered = new_label();
      jump_if(Flags::Parity, is_unordered);
      jump_if(Flags::Equal, label);
      bind(is_unordered);
      break;
    }
    default: I6_UNREACHABLE();
  }
}

void MacroAssembler::double_to_int32(Register target, Register source) {
  encoder_->emit(encodings::cvttsd2si, target, source);
}

// Out of range, the conversion gives the least integer, and only that one overflows when compared with one.
void MacroAssembler::truncate_double(Register target, Register source, Label if_huge) {
  encoder_->emit(encodings::cvttsd2si, scratch, source, Width::Pointer);
  encoder_->apply(x64::Arithmetic::Compare, Size::Wide, scratch, to_argument(1));
  encoder_->jump_if(Flags::Overflow, to_x64(if_huge));
  extend(target, scratch, Width::Word, Signedness::Unsigned);
}

void MacroAssembler::load_vector(Register target, Address source) {
  encoder_->emit(encodings::movdqu, target, source);
}

void MacroAssembler::apply(VectorOperation operation, Register target, Register left, Register right) {
  encoder_->emit_with_three_registers(encoding_for(operation), target, left, right);
}

void MacroAssembler::shift_halves_right(Register target, Register source, uint8_t count) {
  if (x64::features().has_avx) {
    encoder_->emit_vex(encodings::shift_halves, Size::Default, encodings::psrlw_extension, target, source);
  } else {
    encoder_->copy_vector(target, source);
    encoder_->emit(encodings::shift_halves, encodings::psrlw_extension, target);
  }
  encoder_->put(count, 1);
}

// A lane mask has one bit for each lane.
void MacroAssembler::make_lane_mask(Register mask, Register vector) {
  encoder_->emit(encodings::pmovmskb, mask, vector);
}

void MacroAssembler::drop_lanes(Register mask, Register count) {
  shift(Shift::RightUnsigned, mask, mask, count);
}

// Older CPUs run it as `bsf`, with the same result.
void MacroAssembler::find_first_lane(Register target, Register mask) {
  encoder_->emit(encodings::tzcnt, target, mask);
}

}  // namespace i6::internal
