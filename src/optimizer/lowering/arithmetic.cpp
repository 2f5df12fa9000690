// Arithmetic on 32-bit integers, doubles and 64-bit words.
#include <bit>

#include "machine/target.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

ValueId on_inputs(Context& code, Opcode opcode) {
  const ValueId left = code.input(0);
  return code.binary(opcode, left, code.input(1));
}

ValueId checked_on_inputs(Context& code, Opcode opcode) {
  const ValueId left = code.input(0);
  return code.checked(opcode, left, code.input(1), code.deoptimize());
}

// The first input if the condition holds between the two, and otherwise the second.
ValueId choose(Context& code, Condition condition, ValueId first, ValueId second) {
  return code.select({condition, first, second}, first, second);
}

ValueId multiply_exactly(Context& code) {
  const ValueId product = checked_on_inputs(code, Opcode::CheckedMultiply);
  if (code.node()->data<ir::NegativeZero>() == ir::NegativeZero::Impossible) return product;
  const BlockId is_zero = code.new_block();
  const BlockId done = code.new_block();
  code.branch(code.compare(product, Condition::Equal, 0), is_zero, done, odds::unlikely);
  code.start(is_zero);
  code.jump_if(code.compare(on_inputs(code, Opcode::Or), Condition::Less, 0), code.deoptimize());
  code.fall_into(done);
  return product;
}

// Where the true result is NaN or negative zero, the checked operation fails and the other gives zero.
ValueId remainder(Context& code) {
  const Node* node = code.node();
  const bool is_checked = node->op == Op::CheckedRemainder;
  const bool is_signed = is_checked || node->data<Signedness>() == Signedness::Signed;
  const ValueId left = code.input(0);
  const ValueId right = code.input(1);
  const BlockId general = code.new_block();
  const BlockId done = code.new_block({Type::I32});
  const Destination is_zero = code.to(done, {code.i32(0)});
  if (node->inputs[1]->range.low <= 0) {
    if (is_signed) code.jump_if(code.compare(right, Condition::LessOrEqual, 0), general);
    if (!is_signed) code.jump_if(code.compare(right, Condition::Equal, 0), is_zero);
  }
  if (is_signed && node->inputs[0]->range.low < 0)
    code.jump_if(code.compare(left, Condition::Less, 0), general);
  code.jump(code.to(done, {code.binary(Opcode::RemainderUnsigned, left, right)}));

  code.start(general);
  const Destination no_integer = is_checked ? code.deoptimize() : is_zero;
  code.jump_if(code.compare(right, Condition::Equal, 0), no_integer);
  // Dividing the least integer by -1 is not defined, and 1 leaves the same remainder.
  const ValueId divisor = code.select(code.compare(right, Condition::Equal, -1), code.i32(1), right);
  const ValueId rest = code.binary(Opcode::Remainder, left, divisor);
  if (is_checked) {
    code.jump_if(code.compare(left, Condition::GreaterOrEqual, 0), code.to(done, {rest}), odds::even);
    code.jump_if(code.compare(rest, Condition::Equal, 0), no_integer);
  }
  return code.fall_into(done, rest);
}

ValueId clamp_to_byte(Context& code) {
  const ValueId value = code.input(0);
  if (code.node()->inputs[0]->form != Form::Float64)
    return choose(code, Condition::Less, choose(code, Condition::Greater, value, code.i32(0)),
                  code.i32(UINT8_MAX));
  const BlockId done = code.new_block({Type::I32});
  code.jump_if({Condition::FloatNotLess, code.f64(0), value}, code.to(done, {code.i32(0)}), odds::unlikely);
  code.jump_if({Condition::FloatLessOrEqual, code.f64(UINT8_MAX), value},
               code.to(done, {code.i32(UINT8_MAX)}), odds::unlikely);
  const ValueId rounded = code.round(mir::Rounding::NearestEven, value);
  return code.fall_into(done, code.unary(Opcode::FloatToInteger, rounded, Type::I32));
}

// The ceiling, less one if that is more than a half above.
ValueId round_half_up(Context& code) {
  const ValueId number = code.input(0);
  const ValueId ceiling = code.round(mir::Rounding::Up, number);
  const ValueId half_below = code.binary(Opcode::Add, ceiling, code.f64(-0.5));
  const BlockId done = code.new_block({Type::F64});
  code.jump_if({Condition::FloatNotLess, number, half_below}, code.to(done, {ceiling}), odds::even);
  return code.fall_into(done, code.binary(Opcode::Subtract, ceiling, code.f64(1)));
}

ValueId minimum_or_maximum(Context& code) {
  const bool is_minimum = code.node()->op == Op::FloatMinimum;
  const ValueId left = code.input(0);
  const ValueId right = code.input(1);
  const BlockId done = code.new_block({Type::F64});
  code.jump_if({Condition::FloatLess, left, right}, code.to(done, {is_minimum ? left : right}), odds::even);
  code.jump_if({Condition::FloatLess, right, left}, code.to(done, {is_minimum ? right : left}), odds::likely);
  // A sum keeps a NaN. Equal values differ at most in the sign of zero.
  const ValueId sum = code.binary(Opcode::Add, left, right);
  code.jump_if({Condition::Unordered, left, right}, code.to(done, {sum}));
  return code.fall_into(done, code.binary(is_minimum ? Opcode::Or : Opcode::And, left, right));
}

ValueId call_float_function(Context& code) {
  const ValueId function = address_of_function(code, code.i64(code.node()->data<ir::CFunction>().anchored));
  const mir::RegisterArgument arguments[] = {{code.input(0), registers::c_float_arguments[0]},
                                             {code.input(1), registers::c_float_arguments[1]}};
  const mir::CallResult results[] = {{Type::F64, registers::float_result}};
  return code.call({.target = {function, registers::c_target}, .clobbers = mir::target::c_clobbers},
                   arguments, results);
}

// As bigint_to_uint64.
ValueId low_word_of_bigint(Context& code) {
  const ValueId bigint = code.input(0);
  const BlockId done = code.new_block({Type::I64});
  code.jump_if(code.equals(code.load_count(bigint), Value::smi(0)), code.to(done, {code.i64(0)}),
               odds::unlikely);
  const ValueId magnitude = code.load(Type::I64, code.field(bigint, sizeof(BigInt)));
  const ValueId sign = code.load(Type::I32, code.field(bigint, offsetof(BigInt, is_negative)));
  code.jump_if(code.compare(sign, Condition::Equal, 0), code.to(done, {magnitude}), odds::likely);
  return code.fall_into(done, code.binary(Opcode::Subtract, code.i64(0), magnitude));
}

// Multiplying by a reciprocal that is rounded up at this precision gives the exact quotient.
ValueId divide_word(Context& code) {
  const ValueId dividend = code.input(0);
  const auto divisor = static_cast<uint32_t>(code.node()->int_value());
  if (std::has_single_bit(divisor))
    return code.binary(Opcode::ShiftRightUnsigned, dividend, std::countr_zero(divisor));
  constexpr int word_bits = 64;
  const int precision = std::max<int>(word_bits, ir::exact_bits + std::bit_width(divisor));
  const auto reciprocal =
      static_cast<int64_t>(((static_cast<unsigned __int128>(1) << precision) / divisor) + 1);
  const ValueId scaled = code.binary(Opcode::MultiplyHighUnsigned, dividend, code.i64(reciprocal));
  return code.binary(Opcode::ShiftRightUnsigned, scaled, precision - word_bits);
}

}  // namespace

ValueId lower_integer_arithmetic(Context& code) {
  switch (code.node()->op) {
    case Op::IntAdd: return on_inputs(code, Opcode::Add);
    case Op::IntSubtract: return on_inputs(code, Opcode::Subtract);
    case Op::IntMultiply: return on_inputs(code, Opcode::Multiply);
    case Op::IntAnd: return on_inputs(code, Opcode::And);
    case Op::IntOr: return on_inputs(code, Opcode::Or);
    case Op::IntXor: return on_inputs(code, Opcode::Xor);
    case Op::IntShiftLeft: return on_inputs(code, Opcode::ShiftLeft);
    case Op::IntShiftRight: return on_inputs(code, Opcode::ShiftRight);
    case Op::IntShiftRightUnsigned: return on_inputs(code, Opcode::ShiftRightUnsigned);
    case Op::IntMinimum: return choose(code, Condition::Less, code.input(0), code.input(1));
    case Op::IntMaximum: return choose(code, Condition::Greater, code.input(0), code.input(1));
    case Op::IntLeadingZeros: return code.unary(Opcode::CountLeadingZeros, code.input(0));
    case Op::IntClampToByte: return clamp_to_byte(code);
    case Op::CheckedAdd: return checked_on_inputs(code, Opcode::CheckedAdd);
    case Op::CheckedSubtract: return checked_on_inputs(code, Opcode::CheckedSubtract);
    case Op::CheckedMultiply: return multiply_exactly(code);
    case Op::IntRemainder:
    case Op::CheckedRemainder: return remainder(code);
    default: I6_UNREACHABLE();
  }
}

ValueId lower_float_arithmetic(Context& code) {
  switch (code.node()->op) {
    case Op::FloatAdd: return on_inputs(code, Opcode::Add);
    case Op::FloatSubtract: return on_inputs(code, Opcode::Subtract);
    case Op::FloatMultiply: return on_inputs(code, Opcode::Multiply);
    case Op::FloatDivide: return on_inputs(code, Opcode::Divide);
    case Op::FloatNegate: return code.unary(Opcode::Negate, code.input(0));
    case Op::FloatAbsolute: return code.unary(Opcode::Absolute, code.input(0));
    case Op::FloatSquareRoot: return code.unary(Opcode::SquareRoot, code.input(0));
    case Op::FloatRound: return code.round(code.node()->data<mir::Rounding>(), code.input(0));
    case Op::FloatRoundHalfUp: return round_half_up(code);
    case Op::FloatToFloat32:
      return code.unary(Opcode::ConvertFloat, code.unary(Opcode::ConvertFloat, code.input(0), Type::F32),
                        Type::F64);
    case Op::FloatMinimum:
    case Op::FloatMaximum: return minimum_or_maximum(code);
    case Op::FloatCall: return call_float_function(code);
    default: I6_UNREACHABLE();
  }
}

ValueId lower_word_arithmetic(Context& code) {
  switch (code.node()->op) {
    case Op::BigIntToWord: return low_word_of_bigint(code);
    case Op::IntToWord: {
      const bool is_unsigned = code.node()->inputs[0]->form == Form::Uint32;
      return code.extend(Type::I64, is_unsigned ? Access::Unsigned32 : Access::Signed32, code.input(0));
    }
    case Op::WordToInt: return code.extend(Type::I32, Access::Whole, code.input(0));
    case Op::WordOperation: return on_inputs(code, code.node()->data<Opcode>());
    case Op::WordQuotient: return divide_word(code);
    case Op::CheckExact: {
      const ValueId excess = code.binary(Opcode::ShiftRightUnsigned, code.input(0), code.node()->int_value());
      code.jump_if(code.compare(excess, Condition::NotEqual, 0), code.deoptimize());
      return no_value;
    }
    default: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::lowering
