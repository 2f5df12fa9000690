// Instruction selection for x86-64.
#include "machine/selector.h"

#include "base/check.h"
#include "machine/target.h"
#include "machine/x64/features.h"
#include "machine/x64/steps.h"

namespace i6::internal::mir {
namespace x64 {
namespace {

using Need = Operand::Need;
using Role = Operand::Role;

Flags flags_for(Condition condition) {
  switch (condition) {
    case Condition::Equal:
    case Condition::ShareNoBits:
    case Condition::FloatEqual: return Flags::Equal;
    case Condition::Less: return Flags::Less;
    case Condition::Greater: return Flags::Greater;
    case Condition::Below: return Flags::Below;
    // A comparison with a NaN looks like Below, so floats are compared the other way round.
    case Condition::Above:
    case Condition::FloatLess: return Flags::Above;
    case Condition::FloatLessOrEqual: return Flags::AboveOrEqual;
    // Subtracting one overflows only from the least integer.
    case Condition::Saturated:
    case Condition::Overflowed: return Flags::Overflow;
    case Condition::Ordered: return Flags::NoParity;
    default: return negated(flags_for(mir::negated(condition)));
  }
}

class X64Selector final : public Selector {
 public:
  using Selector::Selector;

 private:
  struct SelectedTest {
    Comparison comparison;
    Type type;
    Operands left;
    Operands right;
  };

  Step& add(StepKind kind, Type type, auto detail, std::initializer_list<Operands> operands) {
    return add_step(
        {.opcode = static_cast<uint8_t>(kind), .detail = std::bit_cast<uint8_t>(detail), .type = type},
        operands);
  }
  Step& add(StepKind kind, Type type, std::initializer_list<Operands> operands) {
    return add(kind, type, uint8_t{0}, operands);
  }
  Type type_of(ValueId value) const { return function_[value].type; }

  Register pinned_register(Opcode opcode) const override {
    if (opcode == Opcode::BasePointer) return base_register;
    return opcode == Opcode::FramePointer ? rbp : rsp;
  }

  bool may_take_in(const Instruction& user, const Instruction& input) const override {
    switch (input.opcode) {
      case Opcode::Load:
        return user.opcode == Opcode::Check || user.opcode == Opcode::Branch ||
               user.opcode == Opcode::IntegerToFloat ||
               (user.opcode >= Opcode::Add && user.opcode <= Opcode::Xor);
      case Opcode::ShiftLeft: return user.opcode == Opcode::Add;
      case Opcode::Xor: return user.opcode == Opcode::And;
      default: return false;
    }
  }

  void select_constant(Operand result, ValueId constant) override {
    // A select on overflow may need constants after its sum has set the flags.
    const StepKind kind = has_pending_flags_ ? StepKind::ConstantAfterTest : StepKind::Move;
    add(kind, type_of(constant), Access::Whole, {result, literal(constant)});
  }

  // Operands.

  static Operand literal(ValueId constant) { return {index_of(constant), Role::Literal}; }

  // For an operation of this type. It sign-extends its immediate, where the IR takes a narrow input as
  // unsigned.
  std::optional<int32_t> immediate_in(ValueId value, Type type) const {
    const std::optional<int64_t> bits = constant_in(value);
    if (!bits || !is_integer(type_of(value)) || *bits != static_cast<int32_t>(*bits)) return std::nullopt;
    if (*bits < 0 && is_wide(type) && !is_wide(type_of(value))) return std::nullopt;
    return static_cast<int32_t>(*bits);
  }

  Operands address(Address place, Role role) {
    Operand head{static_cast<uint32_t>(place.offset), Role::Address};
    head.has_index = place.index != no_value;
    head.shift = place.shift;
    Operands operands = head;
    operands += input(place.base, role);
    if (!head.has_index) return operands;
    // No encoding has rsp as an index.
    const bool is_stack_pointer = function_[place.index].opcode == Opcode::StackPointer;
    operands += is_stack_pointer ? copy_of(place.index, role) : input(place.index, role);
    return operands;
  }

  bool is_whole_load(ValueId value, Type type) const {
    const Instruction* load = peek(value, Opcode::Load);
    return load != nullptr && load->access == Access::Whole && bit_count(load->type) == bit_count(type);
  }

  // A register or memory. The registers of an address have a role of their own.
  Operands source(ValueId value, Type type, Role role, Role address_role) {
    if (is_whole_load(value, type)) return address(take(value, Opcode::Load)->address(), address_role);
    if (is_float(type) && constant_in(value)) return literal(value);
    return input(value, role,
                 bit_count(type_of(value)) == bit_count(type) ? Need::RegisterOrSlot : Need::Register);
  }
  Operands source(ValueId value, Type type, Role role = Role::Input) {
    return source(value, type, role, role);
  }

  Operands source_or_immediate(ValueId value, Type type, Role role, Role address_role) {
    if (const std::optional<int32_t> number = immediate_in(value, type)) return immediate(*number);
    return source(value, type, role, address_role);
  }

  // Tests.

  // A byte in memory is tested where it is.
  std::optional<SelectedTest> select_byte_test(Test test, Comparison::Kind kind) {
    const Instruction* load = peek(test.left, Opcode::Load);
    const std::optional<int64_t> number = constant_in(test.right);
    if (load == nullptr || !number || *number < 0 || *number > INT8_MAX) return std::nullopt;
    const bool is_signed = test.condition >= Condition::Less && test.condition <= Condition::LessOrEqual;
    const bool is_bits = kind == Comparison::Kind::Bits;
    if (!is_bits && (load->access != Access::Unsigned8 || is_signed)) return std::nullopt;
    return SelectedTest{
        {is_bits ? Comparison::Kind::ByteBits : Comparison::Kind::Bytes, flags_for(test.condition)},
        Type::I32,
        address(take(test.left, Opcode::Load)->address(), Role::Input),
        immediate(static_cast<int32_t>(*number))};
  }

  SelectedTest select_test(Test test) {
    const Type type = type_of(test.left);
    const Flags flags = flags_for(test.condition);
    if (test.condition == Condition::Overflowed || test.condition == Condition::NotOverflowed)
      return SelectedTest{{Comparison::Kind::None, flags}, type};
    if (test.condition == Condition::Saturated || test.condition == Condition::NotSaturated)
      return SelectedTest{{Comparison::Kind::Integers, flags}, type, source(test.left, type), immediate(1)};
    if (is_float(type)) {
      const bool is_equality =
          test.condition == Condition::FloatEqual || test.condition == Condition::FloatNotEqual;
      if (!is_equality) std::swap(test.left, test.right);
      const Operand left = input(test.left);
      return SelectedTest{{is_equality ? Comparison::Kind::FloatEquality : Comparison::Kind::Floats, flags},
                          type,
                          left,
                          source(test.right, type)};
    }
    const bool is_bits = test.condition == Condition::ShareBits || test.condition == Condition::ShareNoBits;
    const Comparison::Kind kind = is_bits ? Comparison::Kind::Bits : Comparison::Kind::Integers;
    if (const std::optional<SelectedTest> byte_test = select_byte_test(test, kind)) return *byte_test;
    if (const std::optional<int32_t> number = immediate_in(test.right, type))
      return SelectedTest{{kind, flags}, type, source(test.left, type), immediate(*number)};
    if (is_whole_load(test.left, type)) {
      const Operand right = input(test.right);
      return SelectedTest{{kind, flags}, type, source(test.left, type), right};
    }
    const Operand left = input(test.left);
    return SelectedTest{{kind, flags}, type, left, source(test.right, type)};
  }

  void select_conditional_move(ValueId value, const Instruction& instruction) {
    const SelectedTest test = select_test(instruction.test());
    has_pending_flags_ = test.comparison.kind == Comparison::Kind::None;
    const Operand if_fails = constant_in(instruction.inputs[3]) && is_integer(instruction.type)
                                 ? literal(instruction.inputs[3])
                                 : input(instruction.inputs[3], Role::Input, Need::RegisterOrSlot);
    const Operand if_holds = input(instruction.inputs[2], Role::LateInput, Need::RegisterOrSlot);
    add(StepKind::Select, test.type, test.comparison,
        {result(value), test.left, test.right, if_fails, if_holds});
    has_pending_flags_ = false;
  }

  // Integers.

  void select_arithmetic(ValueId value, const Instruction& instruction, StepKind kind, Arithmetic operation) {
    ValueId left = instruction.inputs[0];
    ValueId right = instruction.inputs[1];
    const Type type = instruction.type;
    const bool commutes = operation != Arithmetic::Subtract;
    if (commutes && is_whole_load(left, type) && !constant_in(right)) std::swap(left, right);
    // If the result takes the right input's register, the emitter turns the two round.
    const Operands second =
        source_or_immediate(right, type, commutes ? Role::Input : Role::LateInput, Role::LateInput);
    const bool has_one_input = immediate_in(right, type).has_value();
    const Operands first =
        source_or_immediate(left, type, Role::Input, has_one_input ? Role::Input : Role::LateInput);
    add(kind, type, operation, {result(value), first, second});
  }

  // `a + (b << n)`, for a small n.
  bool try_scaled_sum(ValueId value, ValueId base, ValueId term) {
    const Instruction* shift = peek(term, Opcode::ShiftLeft);
    const std::optional<int64_t> count = shift != nullptr ? constant_in(shift->inputs[1]) : std::nullopt;
    if (!count || *count < 0 || *count > Address::max_shift || constant_in(base) ||
        is_wide(shift->type) != is_wide(type_of(value)))
      return false;
    take(term, Opcode::ShiftLeft);
    add(StepKind::LoadAddress, type_of(value),
        {result(value), address({base, 0, shift->inputs[0], static_cast<uint8_t>(*count)}, Role::Input)});
    return true;
  }

  // `a & ~b`
  bool try_and_not(ValueId value, ValueId plain, ValueId inverted) {
    const Type type = type_of(value);
    const Instruction* inversion = peek(inverted, Opcode::Xor);
    if (!features().has_bmi || inversion == nullptr || inversion->type != type ||
        immediate_in(inversion->inputs[1], type) != -1 || constant_in(plain))
      return false;
    take(inverted, Opcode::Xor);
    const Operand first = input(inversion->inputs[0]);
    add(StepKind::AndNot, type, {result(value), first, source(plain, type)});
    return true;
  }

  void select_and(ValueId value, const Instruction& instruction) {
    const auto [left, right] = std::pair(instruction.inputs[0], instruction.inputs[1]);
    if (try_and_not(value, left, right) || try_and_not(value, right, left)) return;
    const std::optional<int64_t> mask = constant_in(right);
    if (mask == UINT8_MAX || mask == UINT16_MAX) {
      add(StepKind::Move, Type::I32, mask == UINT8_MAX ? Access::Unsigned8 : Access::Unsigned16,
          {result(value), source(left, type_of(left))});
      return;
    }
    select_arithmetic(value, instruction, StepKind::Arithmetic, Arithmetic::And);
  }

  void select_checked(ValueId value, const Instruction& instruction) {
    const Type type = instruction.type;
    const Operands right = source_or_immediate(instruction.inputs[1], type, Role::LateInput, Role::LateInput);
    const Operand left = input(instruction.inputs[0]);
    const Arithmetic operation =
        instruction.opcode == Opcode::CheckedAdd ? Arithmetic::Add : Arithmetic::Subtract;
    const bool multiplies = instruction.opcode == Opcode::CheckedMultiply;
    Step& step = add(multiplies ? StepKind::CheckedMultiply : StepKind::CheckedArithmetic, type, operation,
                     {result(value), left, right});
    step.safepoint = instruction.safepoint;
    // The operation clears the upper half of a wide input, which undoing it would not bring back.
    step.can_undo = !multiplies && !is_wide(type_of(instruction.inputs[0]));
  }

  void select_shift(ValueId value, const Instruction& instruction, Shift shift) {
    const Type type = instruction.type;
    const auto [shifted, count] = std::pair(instruction.inputs[0], instruction.inputs[1]);
    if (const std::optional<int64_t> bits = constant_in(count)) {
      add(StepKind::Shift, type, shift,
          {result(value), source(shifted, type),
           immediate(static_cast<int32_t>(*bits & (bit_count(type) - 1)))});
    } else if (features().has_bmi && shift != Shift::RotateRight) {
      const Operand amount = input(count);
      add(StepKind::Shift, type, shift, {result(value), source(shifted, type), amount});
    } else {
      const Operand first = fixed_input(shifted, rax);
      add(StepKind::Shift, type, shift, {result(value, rax), first, fixed_input(count, rcx)}).clobbers = {
          rax, rcx};
    }
  }

  // These work in rdx and rax.
  void select_wide_arithmetic(ValueId value, const Instruction& instruction, WideArithmetic operation,
                              Register answer) {
    const Operand left = fixed_input(instruction.inputs[0], rax);
    const Operands right = source(instruction.inputs[1], instruction.type, Role::LateInput);
    add(StepKind::WideArithmetic, instruction.type, operation, {result(value, answer), left, right})
        .clobbers = {rax, rdx};
  }

  void select_integer(ValueId value, const Instruction& instruction) {
    const auto [left, right] = std::pair(instruction.inputs[0], instruction.inputs[1]);
    switch (instruction.opcode) {
      case Opcode::Add:
        if (try_scaled_sum(value, left, right) || try_scaled_sum(value, right, left)) return;
        return select_arithmetic(value, instruction, StepKind::Arithmetic, Arithmetic::Add);
      case Opcode::AddWithOverflow:
        return select_arithmetic(value, instruction, StepKind::ArithmeticWithFlags, Arithmetic::Add);
      case Opcode::Subtract:
        return select_arithmetic(value, instruction, StepKind::Arithmetic, Arithmetic::Subtract);
      case Opcode::And: return select_and(value, instruction);
      case Opcode::Or: return select_arithmetic(value, instruction, StepKind::Arithmetic, Arithmetic::Or);
      case Opcode::Xor: return select_arithmetic(value, instruction, StepKind::Arithmetic, Arithmetic::Xor);
      case Opcode::Multiply:
        return select_arithmetic(value, instruction, StepKind::Multiply, Arithmetic::Add);
      case Opcode::Divide: return select_wide_arithmetic(value, instruction, WideArithmetic::Divide, rax);
      case Opcode::Remainder: return select_wide_arithmetic(value, instruction, WideArithmetic::Divide, rdx);
      case Opcode::DivideUnsigned:
        return select_wide_arithmetic(value, instruction, WideArithmetic::DivideUnsigned, rax);
      case Opcode::RemainderUnsigned:
        return select_wide_arithmetic(value, instruction, WideArithmetic::DivideUnsigned, rdx);
      case Opcode::MultiplyHighUnsigned:
        return select_wide_arithmetic(value, instruction, WideArithmetic::MultiplyUnsigned, rdx);
      case Opcode::ShiftLeft: return select_shift(value, instruction, Shift::Left);
      case Opcode::ShiftRight: return select_shift(value, instruction, Shift::Right);
      case Opcode::ShiftRightUnsigned: return select_shift(value, instruction, Shift::RightUnsigned);
      case Opcode::RotateRight: return select_shift(value, instruction, Shift::RotateRight);
      default: I6_UNREACHABLE();
    }
  }

  // Floats.

  void select_float(ValueId value, const Instruction& instruction) {
    uint8_t opcode = 0;
    switch (instruction.opcode) {
      case Opcode::Add: opcode = float_opcodes::add; break;
      case Opcode::Subtract: opcode = float_opcodes::subtract; break;
      case Opcode::Multiply: opcode = float_opcodes::multiply; break;
      case Opcode::Divide: opcode = float_opcodes::divide; break;
      case Opcode::And: opcode = float_opcodes::bit_and; break;
      case Opcode::Or: opcode = float_opcodes::bit_or; break;
      case Opcode::Xor: opcode = float_opcodes::bit_xor; break;
      case Opcode::AddLanes: opcode = float_opcodes::add_lanes; break;
      default: I6_UNREACHABLE();
    }
    ValueId left = instruction.inputs[0];
    ValueId right = instruction.inputs[1];
    const Type type = instruction.type;
    const bool commutes = opcode != float_opcodes::subtract && opcode != float_opcodes::divide;
    if (commutes && (is_whole_load(left, type) || constant_in(left))) std::swap(left, right);
    // Without AVX, the left input is first copied to the result.
    const Role role = features().has_avx ? Role::Input : Role::LateInput;
    const bool is_scalar = instruction.opcode <= Opcode::Divide;
    const Operands second = is_scalar ? source(right, type, role) : input(right, role);
    add(is_scalar ? StepKind::FloatArithmetic : StepKind::VectorArithmetic, type, opcode,
        {result(value), input(left), second});
  }

  void select_unary(ValueId value, const Instruction& instruction) {
    const ValueId operand = instruction.inputs[0];
    const Type from = type_of(operand);
    const auto from_register = [&](StepKind kind, Type type, auto detail) {
      add(kind, type, detail, {result(value), input(operand)});
    };
    switch (instruction.opcode) {
      case Opcode::Extend: {
        const bool widens = instruction.access == Access::Whole && !is_wide(from);
        add(StepKind::Move, instruction.type, widens ? Access::Unsigned32 : instruction.access,
            {result(value), source(operand, from)});
        break;
      }
      case Opcode::CountLeadingZeros:
        add(StepKind::CountLeadingZeros, from,
            {result(value), source(operand, from), features().has_bmi ? Operands() : temporary()});
        break;
      case Opcode::ReverseBytes: from_register(StepKind::ReverseBytes, from, uint8_t{0}); break;
      case Opcode::Negate: from_register(StepKind::ChangeSign, from, float_opcodes::bit_xor); break;
      case Opcode::Absolute: from_register(StepKind::ChangeSign, from, float_opcodes::bit_and); break;
      case Opcode::SquareRoot: from_register(StepKind::FloatUnary, from, float_opcodes::square_root); break;
      case Opcode::ConvertFloat: from_register(StepKind::FloatUnary, from, float_opcodes::convert); break;
      case Opcode::Round: from_register(StepKind::Round, from, instruction.rounding); break;
      case Opcode::Splat: from_register(StepKind::Splat, from, uint8_t{0}); break;
      case Opcode::FirstLane:
      case Opcode::Reinterpret:
        from_register(is_integer(from) ? StepKind::MoveToFloat : StepKind::MoveFromFloat, instruction.type,
                      uint8_t{0});
        break;
      case Opcode::IntegerToFloat:
        add(StepKind::IntegerToFloat, from, {result(value), source(operand, from)});
        break;
      case Opcode::FloatToInteger:
        add(StepKind::FloatToInteger, from, {result(value), source(operand, from)});
        break;
      default: I6_UNREACHABLE();
    }
  }

  void select(ValueId value, const Instruction& instruction) override {
    const ValueId first = instruction.inputs[0];
    switch (instruction.opcode) {
      case Opcode::Load:
        add(StepKind::Move, instruction.type, instruction.access,
            {result(value), address(instruction.address(), Role::Input)});
        break;
      case Opcode::Store: {
        const ValueId stored = instruction.inputs[2];
        const std::optional<int32_t> number = immediate_in(stored, type_of(stored));
        const Operand operand = number ? immediate(*number) : input(stored);
        add(StepKind::Store, type_of(stored), instruction.access,
            {address(instruction.address(), Role::Input), operand});
        break;
      }
      case Opcode::CheckedAdd:
      case Opcode::CheckedSubtract:
      case Opcode::CheckedMultiply: select_checked(value, instruction); break;
      case Opcode::Select: select_conditional_move(value, instruction); break;
      case Opcode::Check:
      case Opcode::Branch: {
        const SelectedTest test = select_test(instruction.test());
        const bool exits = instruction.opcode == Opcode::Check;
        Step& step = add(exits ? StepKind::Check : StepKind::Branch, test.type, test.comparison,
                         {test.left, test.right});
        if (exits) step.safepoint = instruction.safepoint;
        break;
      }
      case Opcode::Call:
        select_call(static_cast<uint8_t>(StepKind::Call), function_.calls[instruction.call]);
        break;
      case Opcode::TailCall:
        select_call(static_cast<uint8_t>(StepKind::TailCall), function_.calls[instruction.call]);
        break;
      case Opcode::KeepAlive:
        add(StepKind::Nothing, Type::None, {input(first, Role::Input, Need::Nothing)});
        break;
      case Opcode::Jump: add(StepKind::Jump, Type::None, {}); break;
      case Opcode::Switch:
        add(StepKind::Switch, Type::I32, {input(first, Role::LateInput), temporary(), temporary()});
        break;
      case Opcode::Return: {
        const Register reg = is_integer(type_of(first)) ? result_register : float_result_register;
        add(StepKind::Return, type_of(first), {fixed_input(first, reg)}).clobbers = {reg};
        break;
      }
      case Opcode::Exit: add(StepKind::Exit, Type::None, {}).safepoint = instruction.safepoint; break;
      case Opcode::Trap: add(StepKind::Trap, Type::None, {}); break;
      default:
        if (instruction.inputs[1] == no_value) {
          select_unary(value, instruction);
        } else if (is_integer(instruction.type)) {
          select_integer(value, instruction);
        } else {
          select_float(value, instruction);
        }
    }
  }

  bool has_pending_flags_ = false;
};

}  // namespace
}  // namespace x64

SelectedFunction select_instructions(const Function& function) { return x64::X64Selector(function).run(); }

}  // namespace i6::internal::mir
