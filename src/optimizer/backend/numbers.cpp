// Conversions and arithmetic.
#include "optimizer/backend/emitter.h"
#include "optimizer/ir/folding.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

constexpr int32_t number_offset = I6_OFFSET(HeapNumber, value);

uint32_t allocate_box(Isolate& isolate, uint32_t map, uint32_t /*unused*/, uint32_t /*unused*/) {
  return Value(isolate.allocate<HeapNumber>(Value::from_bits(map))).bits();
}

uint32_t truncate_huge(Isolate& /*isolate*/, uint32_t low, uint32_t high, uint32_t /*unused*/) {
  return wrap_to_int32(std::bit_cast<double>(low | (uint64_t{high} << 32)));
}

}  // namespace

std::optional<Label> Emitter::deoptimize_if_fallible() {
  return can_fail(node_) ? std::optional(deoptimize()) : std::nullopt;
}

// `value` is no Smi. Without `fail`, it is known to be acceptable.
void Emitter::unbox(Register value, FloatRegister target, Accepts accepts, std::optional<Label> fail) {
  if (accepts == Accepts::NumberOrOddball) {
    const Label done = new_label();
    const Label is_boxed = new_label();
    branch(map_field(value), Condition::Equal, HeapNumber::own_map, is_boxed);
    for (const auto& [oddball, number] : {std::pair{Value::undefined(), double{NAN}},
                                          {Value::boolean(true), 1.0},
                                          {Value::boolean(false), 0.0},
                                          {Value::null(), 0.0}}) {
      move_double_constant(target, number);
      branch(value, Condition::Equal, oddball, done);
    }
    jump(fail.value_or(done));
    bind(is_boxed);
    move_double(target, field(value, number_offset));
    bind(done);
    return;
  }
  if (fail) branch(map_field(value), Condition::NotEqual, HeapNumber::own_map, *fail);
  move_double(target, field(value, number_offset));
}

// Emits only deferred code that needs no allocation, so it may itself be deferred.
void Emitter::truncate_to(Register target, FloatRegister number) {
  const Label done = new_label();
  truncate_double(target, number, defer([this, target, number, done] {
                    move_double(Address{stack}, number);
                    move(second_scratch, to_anchored(truncate_huge));
                    call_code(target_.routines.call_preserving_all);
                    move(target, scratch);
                    jump(done);
                  }));
  bind(done);
}

void Emitter::convert_to_int32() {
  Node* source = input(0);
  const bool truncates = node_->op == Op::Truncate;
  if (source->form == Form::Float64) {
    const FloatRegister number = allocator_.use_float(source);
    const Register target = allocator_.define();
    truncates ? truncate_to(target, number) : double_to_exact_int32(target, number, deoptimize());
    return;
  }
  const Register value = allocator_.use(source);
  if (source->is_integer()) {
    const Register target = allocator_.define();
    if (can_fail(node_)) branch(value, Condition::Less, 0, deoptimize());
    move(target, value);
    return;
  }
  const auto accepts = static_cast<Accepts>(node_->option);
  if (accepts == Accepts::Smi || source->is_only(types::smi)) {
    const Register target = allocator_.define();
    if (can_fail(node_)) jump_if_not_smi(value, deoptimize());
    untag_smi(target, value);
    return;
  }
  const FloatRegister number = allocator_.float_temporary();
  const Register target = allocator_.define();
  const Label done = new_label();
  const std::optional<Label> fail = deoptimize_if_fallible();
  jump_if_not_smi(value, defer([=, this] {
                    unbox(value, number, accepts, fail);
                    truncates ? truncate_to(target, number)
                              : double_to_exact_int32(target, number, fail.value_or(done));
                    jump(done);
                  }));
  untag_smi(target, value);
  bind(done);
}

void Emitter::convert_to_float64() {
  Node* source = input(0);
  if (source->form == Form::Float64) {
    const FloatRegister number = allocator_.use_float(source);
    move_double(allocator_.define_float(), number);
    return;
  }
  const Register value = allocator_.use(source);
  const FloatRegister target = allocator_.define_float();
  if (source->is_integer()) {
    integer_to_double(target, value, source->form == Form::Int32 ? Width::Word : Width::Pointer);
    return;
  }
  const Label done = new_label();
  const Label is_smi = new_label();
  jump_if_smi(value, is_smi);
  unbox(value, target, static_cast<Accepts>(node_->option), deoptimize_if_fallible());
  jump(done);
  bind(is_smi);
  untag_smi(scratch, value);
  integer_to_double(target, scratch);
  bind(done);
}

// The slow path of allocating a box. `number` puts the double in a register again.
Label Emitter::box_slowly(Register target, Value map, Label done, std::function<FloatRegister()> number) {
  return defer([=, this, call = preserving_call(allocate_box), number = std::move(number)] {
    call({map});
    move(target, scratch);
    move_double(field(target, number_offset), number());
    jump(done);
  });
}

void Emitter::convert_to_tagged() {
  Node* source = input(0);
  const Label done = new_label();
  if (source->form == Form::Float64) {
    const FloatRegister number = allocator_.use_float(source);
    const Register target = allocator_.define(Sharing::Apart);
    box_double(target, number, box_slowly(target, HeapNumber::own_map, done, [number] { return number; }));
    bind(done);
    return;
  }
  const Register value = allocator_.use(source);
  if (source->form == Form::Tagged || source->range.is_within(smi_range)) {
    const Register target = allocator_.define();
    source->form == Form::Tagged ? move(target, value) : load_address(target, {value, 0, value}, Width::Word);
    return;
  }
  const Register target = allocator_.define(Sharing::Apart);
  const Width width = source->form == Form::Int32 ? Width::Word : Width::Pointer;
  const auto to_double = [=, this] {
    integer_to_double(float_scratch, value, width);
    return float_scratch;
  };
  const Label is_full = box_slowly(target, HeapNumber::own_map, done, to_double);
  const Label needs_box = defer([=, this] {
    allocate_number(target, to_double(), HeapNumber::own_map, is_full);
    jump(done);
  });
  if (source->form == Form::Uint32) branch(value, Condition::Above, Value::smi_max, needs_box);
  move(target, value);
  add(target, target);
  if (source->form == Form::Int32) jump_if(Condition::Overflow, needs_box);
  bind(done);
}

void Emitter::convert_to_smi() {
  Node* source = input(0);
  const bool is_double = source->form == Form::Float64;
  const Operand value = is_double ? Operand(allocator_.use_float(source)) : allocator_.use(source);
  const Register target = allocator_.define();
  if (is_double) {
    double_to_exact_int32(target, value.float_reg(), deoptimize());
  } else {
    move(target, value);
  }
  if (source->form == Form::Tagged) {
    if (can_fail(node_)) jump_if_not_smi(target, deoptimize());
    return;
  }
  if (source->form == Form::Uint32 && can_fail(node_)) branch(target, Condition::Less, 0, deoptimize());
  add(target, target);
  if (can_fail(node_)) jump_if(Condition::Overflow, deoptimize());
}

void Emitter::integer_operation() {
  const Op op = node_->op;
  if (op == Op::IntClampToByte && input(0)->form == Form::Float64) {
    const FloatRegister number = allocator_.use_float(input(0));
    const Register target = allocator_.define();
    const Label done = new_label();
    move(target, 0);
    move_double_constant(float_scratch, 0);
    compare_doubles(number, float_scratch);
    jump_if(Condition::BelowOrEqual, done);
    move(target, 0xff);
    move_double_constant(float_scratch, 0xff);
    compare_doubles(number, float_scratch);
    jump_if(Condition::AboveOrEqual, done);
    round(Rounding::Nearest, float_scratch, number);
    double_to_integer(target, float_scratch);
    bind(done);
    return;
  }
  if (node_->inputs.size() == 1) {
    const Register value = allocator_.use(input(0));
    op == Op::IntClampToByte ? clamp_to_byte(allocator_.define(), value)
                             : count_leading_zeros(allocator_.define(), value);
    return;
  }
  Operand left = allocator_.operand(input(0));
  Operand right = allocator_.operand(input(1));
  const Register target = allocator_.define();
  const auto two_address = [&](Arithmetic operation) {
    if (right.is(target) && !left.is(target)) {
      if (operation == Arithmetic::Subtract) {
        negate(target);
        operation = Arithmetic::Add;
      }
      std::swap(left, right);
    }
    move(target, left);
    apply(operation, target, right);
  };
  switch (op) {
    case Op::IntAdd:
      if (!left.is_register() || right.is_memory() || left.is(target)) {
        two_address(Arithmetic::Add);
      } else {
        load_address(target,
                     right.is_immediate() ? Address{left.reg(), right.immediate()}
                                          : Address{left.reg(), 0, right.reg()},
                     Width::Word);
      }
      break;
    case Op::IntSubtract: two_address(Arithmetic::Subtract); break;
    case Op::IntAnd: two_address(Arithmetic::And); break;
    case Op::IntOr: two_address(Arithmetic::Or); break;
    case Op::IntXor: two_address(Arithmetic::Xor); break;
    case Op::IntMultiply: multiply(target, left, right); break;
    case Op::IntShiftLeft: shift(Shift::Left, target, left, right); break;
    case Op::IntShiftRight: shift(Shift::Right, target, left, right); break;
    case Op::IntShiftRightUnsigned: shift(Shift::RightUnsigned, target, left, right); break;
    case Op::IntSelect:
      if (right.is(target)) std::swap(left, right);
      move(target, left);
      compare(target, right);
      move_if(negated(static_cast<Condition>(node_->option)), target, right);
      break;
    default: I6_UNREACHABLE();
  }
}

void Emitter::checked_operation() {
  const Operand left = allocator_.operand(input(0));
  const Operand right = allocator_.operand(input(1));
  const Register target = allocator_.define(Sharing::Apart);
  const Label fail = deoptimize();
  if (node_->op == Op::CheckedMultiply) {
    multiply(target, left, right);
  } else {
    move(target, left);
    apply(node_->op == Op::CheckedAdd ? Arithmetic::Add : Arithmetic::Subtract, target, right);
  }
  jump_if(Condition::Overflow, fail);
  if (node_->op != Op::CheckedMultiply || node_->option != 0) return;
  const Label done = new_label();
  branch(target, Condition::Equal, 0, defer([=, this] {
           move(scratch, left);
           apply(Arithmetic::Or, scratch, right);
           jump_if(Condition::Negative, fail);
           jump(done);
         }));
  bind(done);
}

void Emitter::remainder() {
  const bool is_checked = node_->op == Op::CheckedRemainder;
  const bool is_signed = is_checked || static_cast<Signedness>(node_->option) == Signedness::Signed;
  const Register left = allocator_.use(input(0));
  const Operand right = allocator_.operand(input(1));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  // Where the true result is NaN or negative zero.
  const Label no_integer = is_checked ? deoptimize() : defer([=, this] {
    move(target, 0);
    jump(done);
  });
  const Label general = defer([=, this] {
    branch(right, Condition::Equal, 0, no_integer);
    if (is_signed) {
      const Label can_divide = new_label();
      branch(right, Condition::NotEqual, -1, can_divide);
      move(target, 0);
      branch(left, Condition::GreaterOrEqual, 0, done);
      jump(no_integer);
      bind(can_divide);
    }
    divide(no_register, target, left, right, is_signed ? Signedness::Signed : Signedness::Unsigned);
    branch(left, Condition::GreaterOrEqual, 0, done);
    branch(target, Condition::NotEqual, 0, done);
    jump(no_integer);
  });
  if (input(1)->range.low <= 0) branch(right, Condition::LessOrEqual, 0, general);
  if (!input(0)->range.is_within({0, INT32_MAX})) branch(left, Condition::Less, 0, general);
  const auto divisor = static_cast<uint32_t>(right.is_immediate() ? std::max(right.immediate(), 0) : 0);
  if (std::has_single_bit(divisor)) {
    move(target, left);
    apply(Arithmetic::And, target, divisor - 1);
  } else if (divisor != 0) {
    // For a dividend below 2^31, multiplying by this reciprocal gives the exact quotient.
    const int precision = 31 + std::bit_width(divisor);
    move_bits(scratch, (uint64_t{1} << precision) / divisor + 1);
    multiply(scratch, scratch, left, Width::Pointer);
    shift(Shift::RightUnsigned, scratch, scratch, precision, Width::Pointer);
    multiply(scratch, scratch, divisor);
    move(target, left);
    subtract(target, scratch);
  } else {
    divide(no_register, target, left, right, Signedness::Unsigned);
  }
  bind(done);
}

// Math.round: the ceiling, less one if that is more than a half above.
void Emitter::round_half_up(FloatRegister target, FloatRegister number, FloatRegister spare) {
  const Label done = new_label();
  round(Rounding::Up, target, number);
  move_double_constant(float_scratch, -0.5);
  apply(FloatArithmetic::Add, spare, target, float_scratch);
  compare_doubles(spare, number);
  jump_if(Condition::BelowOrEqual, done);
  move_double_constant(spare, 1);
  apply(FloatArithmetic::Subtract, target, target, spare);
  bind(done);
}

void Emitter::float_operation() {
  const FloatRegister left = allocator_.use_float(input(0));
  if (node_->op == Op::FloatRound && static_cast<Rounding>(node_->option) == Rounding::Nearest) {
    const FloatRegister spare = allocator_.float_temporary();
    round_half_up(allocator_.define_float(Sharing::Apart), left, spare);
    return;
  }
  const Operand right = node_->inputs.size() == 2 ? allocator_.operand(input(1)) : Operand(float_scratch);
  const FloatRegister target = allocator_.define_float();
  const auto with_bits = [&](FloatArithmetic operation, uint64_t bits) {
    move_double_constant(float_scratch, std::bit_cast<double>(bits));
    apply(operation, target, left, float_scratch);
  };
  constexpr uint64_t sign_bit = uint64_t{1} << 63;
  switch (node_->op) {
    case Op::FloatAdd: apply(FloatArithmetic::Add, target, left, right); break;
    case Op::FloatSubtract: apply(FloatArithmetic::Subtract, target, left, right); break;
    case Op::FloatMultiply: apply(FloatArithmetic::Multiply, target, left, right); break;
    case Op::FloatDivide: apply(FloatArithmetic::Divide, target, left, right); break;
    case Op::FloatNegate: with_bits(FloatArithmetic::Xor, sign_bit); break;
    case Op::FloatAbsolute: with_bits(FloatArithmetic::And, ~sign_bit); break;
    case Op::FloatSquareRoot: square_root(target, left); break;
    case Op::FloatRound: round(static_cast<Rounding>(node_->option), target, left); break;
    case Op::FloatToFloat32: round_to_float32(target, left); break;
    default: I6_UNREACHABLE();
  }
}

void Emitter::select_float() {
  const bool is_min = static_cast<Condition>(node_->option) == Condition::Below;
  const FloatRegister left = allocator_.use_float(input(0));
  const FloatRegister right = allocator_.use_float(input(1));
  const FloatRegister target = allocator_.define_float(Sharing::Apart);
  const Label done = new_label();
  move_double(target, left);
  compare_doubles(left, right);
  // Equal values differ at most in the sign of zero. A sum keeps a NaN.
  jump_if(Condition::Equal, defer([=, this] {
            const Label has_nan = new_label();
            jump_if(Condition::Unordered, has_nan);
            apply(is_min ? FloatArithmetic::Or : FloatArithmetic::And, target, left, right);
            jump(done);
            bind(has_nan);
            apply(FloatArithmetic::Add, target, left, right);
            jump(done);
          }));
  jump_if(static_cast<Condition>(node_->option), done);
  move_double(target, right);
  bind(done);
}

}  // namespace i6::internal::ir
