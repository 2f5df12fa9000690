#include "random_values.h"

#include <algorithm>

#include "world.h"

namespace i6::internal::mir {
namespace {

constexpr Type all_types[] = {Type::I32,  Type::I64,    Type::F32,          Type::F64,
                              Type::V128, Type::Tagged, Type::TaggedAddress};
constexpr int max_depth = 3;

// The sandbox's data has two small regions, in which accesses often overlap, and then one for observations.
constexpr int32_t region_size = 128;
constexpr int32_t observations_start = 2 * region_size;
constexpr int32_t observation_size = 16;
constexpr uint32_t max_observations = (Sandbox::data_size - observations_start) / observation_size;
constexpr Region observations_region{3};
constexpr Region frame_region{4};

bool are_alike(Type first, Type second) {
  return first == second || (is_integer(first) && is_integer(second) && is_wide(first) == is_wide(second));
}

Type float_as_wide_as(Type type) { return is_wide(type) ? Type::F64 : Type::F32; }
Type integer_as_wide_as(Type type) { return is_wide(type) ? Type::I64 : Type::I32; }

}  // namespace

RandomValues::RandomValues(const Function& function, Builder& builder, Random& random, Constants constants)
    : function_(function),
      builder_(builder),
      random_(random),
      constants_(constants),
      window_size_(random.one_of({3, 8, 20, 40, 80})),
      constant_percent_(random.one_of({2, 10, 25, 60})),
      load_percent_(random.one_of({2, 10, 30})),
      nesting_percent_(random.one_of({0, 10, 40})) {
  const uint32_t type_count = random.one_of({1, 2, 4, 12});
  for (uint32_t count = 0; count < type_count; ++count) types_.push_back(random.among(all_types));
  // The same as the base pointer, but in a register of the allocator's choosing.
  data_pointer_ =
      builder.unary(Opcode::ReverseBytes, builder.unary(Opcode::ReverseBytes, builder.base_pointer()));
}

std::span<const Variable> RandomValues::window() const {
  return std::span(scope_).last(std::min(scope_.size(), window_size_));
}

Type RandomValues::type() { return random_.percent(90) ? random_.among(types_) : random_.among(all_types); }

Type RandomValues::integer_type() {
  const Type chosen = type();
  return is_integer(chosen) ? chosen : integer_as_wide_as(chosen);
}

ValueId RandomValues::constant(Type type, int64_t bits) {
  const ValueId value = builder_.constant(type, bits);
  if (constants_ == Constants::Visible) return value;
  return builder_.select({Condition::Equal, builder_.base_pointer(), builder_.frame_pointer()}, value, value);
}

ValueId RandomValues::random_constant(Type type) {
  return constant(type, type == Type::V128 ? 0 : static_cast<int64_t>(random_datum(random_, type).low));
}

ValueId RandomValues::with_constant(Opcode opcode, ValueId left, int64_t right, Type type) {
  return builder_.binary(opcode, left, constant(integer_as_wide_as(type), right), type);
}

// The IR does not say which NaN an operation gives, so one is replaced before its bits can matter.
ValueId RandomValues::with_known_bits(ValueId value, Type type) {
  if (!is_float(type)) return value;
  return builder_.select({Condition::Unordered, value, value}, constant(type, -1), value);
}

ValueId RandomValues::operand(Type type) {
  if (random_.percent(constant_percent_)) return random_constant(type);
  if (depth_ < max_depth && random_.percent(load_percent_)) return load(type);
  if (depth_ < max_depth && random_.percent(nesting_percent_)) return expression(type);
  if (type == Type::I64 && random_.percent(2))
    return random_.one_of({builder_.base_pointer(), builder_.frame_pointer(), builder_.stack_pointer()});
  std::vector<ValueId> choices;
  for (const Variable& variable : random_.percent(95) ? window() : scope_) {
    if (are_alike(variable.type, type)) choices.push_back(variable.value);
  }
  if (choices.empty()) return depth_ < max_depth ? load(type) : random_constant(type);
  return random_.percent(20) ? choices.back() : random_.among(choices);
}

ValueId RandomValues::integer_operand(Type type) {
  if (random_.percent(90)) return operand(type);
  return operand(is_wide(type) ? Type::I32 : Type::I64);
}

// Memory.

// From zero to seven.
ValueId RandomValues::small_index(Type type) { return with_constant(Opcode::And, operand(type), 7, type); }

// There is room for 16 bytes at it.
Address RandomValues::address() {
  const uint32_t region = random_.below(2);
  const auto offset = static_cast<int32_t>(random_.percent(70) ? random_.below(4) * 8 : random_.below(48));
  if (function_.header_size >= 32 && random_.percent(5))
    return {.base = builder_.frame_pointer(), .offset = (offset % 17) - 32, .region = frame_region};
  if (function_.outgoing_size >= 32 && random_.percent(5))
    return {.base = builder_.stack_pointer(), .offset = offset % 17, .region = frame_region};

  Address place{.base = random_.percent(60) ? builder_.base_pointer() : data_pointer_,
                .offset = static_cast<int32_t>(region * region_size) + offset,
                .region = random_.percent(80) ? static_cast<Region>(region + 1) : any_region};
  if (random_.percent(10))
    place.base = builder_.binary(Opcode::Add, place.base, small_index(Type::Tagged), Type::TaggedAddress);
  if (random_.percent(15)) {
    const int32_t moved = random_.one_of({8, -8, 1000, INT32_MAX - 1000, INT32_MIN + 1000});
    place.base = with_constant(Opcode::Add, place.base, moved, Type::I64);
    place.offset -= moved;
  }
  if (random_.percent(30)) {
    place.index = small_index(integer_type());
    place.shift = random_.below(4);
  } else if (random_.percent(5)) {
    // A narrow index with its top bit set, which must count as unsigned.
    place.base = with_constant(Opcode::Subtract, place.base, UINT32_MAX - 7, Type::I64);
    place.index = with_constant(Opcode::Or, operand(Type::I32), -8, Type::I32);
  } else if (random_.percent(1)) {
    place.base = builder_.binary(Opcode::Subtract, place.base, builder_.stack_pointer());
    place.index = builder_.stack_pointer();
  }
  return place;
}

Access RandomValues::access_for(Type type) {
  if (!is_integer(type) || random_.percent(60)) return Access::Whole;
  return random_.one_of({Access::Signed8, Access::Unsigned8, Access::Unsigned8, Access::Signed16,
                         Access::Unsigned16, Access::Signed32, Access::Unsigned32});
}

ValueId RandomValues::load(Type type) {
  ++depth_;
  const Address place = address();
  --depth_;
  return builder_.load(type, place, access_for(type));
}

void RandomValues::store() {
  const Type stored = type();
  const ValueId value = with_known_bits(operand(stored), stored);
  const Address place = address();
  builder_.store(place, value, access_for(stored));
}

void RandomValues::observe(ValueId value, Type type) {
  const auto number = static_cast<int32_t>(observation_count_++ % max_observations);
  const Address place{.base = builder_.base_pointer(),
                      .offset = observations_start + (number * observation_size),
                      .region = observations_region};
  builder_.store(place, with_known_bits(value, type));
}

// Tests.

Test RandomValues::test() {
  const Type tested = type();
  Test chosen{};
  if (is_float(tested) && random_.percent(10)) {
    chosen = {Condition::Saturated, builder_.unary(Opcode::FloatToInteger, operand(tested), integer_type())};
  } else if (is_float(tested)) {
    chosen.condition = random_.one_of(
        {Condition::FloatEqual, Condition::FloatLess, Condition::FloatLessOrEqual, Condition::Ordered});
    chosen.left = operand(tested);
    chosen.right = operand(tested);
  } else {
    const Type integer = integer_type();
    chosen.condition = random_.one_of({Condition::Equal, Condition::Less, Condition::Greater,
                                       Condition::Below, Condition::Above, Condition::ShareBits});
    chosen.left = random_.percent(15) ? load(integer) : operand(integer);
    chosen.right = random_.percent(25) ? random_constant(integer) : operand(integer);
    if (random_.percent(8)) {
      chosen = {Condition::Overflowed, builder_.binary(Opcode::AddWithOverflow, chosen.left, chosen.right)};
    } else if (random_.percent(10)) {
      const ValueId common = builder_.binary(Opcode::And, chosen.left, integer_operand(integer), integer);
      chosen = {Condition::Equal, common, constant(integer, 0)};
    }
  }
  return random_.percent(50) ? chosen : !chosen;
}

Test RandomValues::unlikely_test() {
  const Type integer = integer_type();
  const ValueId low_bits = with_constant(Opcode::And, operand(integer), 63, integer);
  return {Condition::Equal, low_bits, constant(integer, 4 + random_.below(59))};
}

// Expressions.

ValueId RandomValues::expression(Type type) {
  ++depth_;
  ValueId value = no_value;
  if (random_.percent(10)) {
    value = select(type);
  } else if (is_integer(type)) {
    value = integer_expression(type);
  } else if (is_float(type)) {
    value = float_expression(type);
  } else {
    value = vector_expression();
  }
  --depth_;
  return value;
}

ValueId RandomValues::select(Type type) {
  const ValueId if_holds = operand(type);
  const ValueId if_fails = operand(type);
  return builder_.select(test(), if_holds, if_fails);
}

ValueId RandomValues::integer_expression(Type type) {
  switch (random_.below(16)) {
    case 0: return division(type);
    case 1: return integer_from_other_bank(type);
    case 2: {
      const Opcode opcode = random_.one_of({Opcode::CountLeadingZeros, Opcode::ReverseBytes});
      return builder_.unary(opcode, operand(type), type);
    }
    case 3:
    case 4: {
      const Access access = access_for(type);
      return builder_.extend(type, access, operand(integer_type()));
    }
    case 5:
    case 6:
    case 7: return idiom(type);
    default: break;
  }
  const Opcode opcode = random_.one_of({Opcode::Add, Opcode::Add, Opcode::Subtract, Opcode::Subtract,
                                        Opcode::Multiply, Opcode::And, Opcode::Or, Opcode::Xor, Opcode::Xor,
                                        Opcode::MultiplyHighUnsigned, Opcode::ShiftLeft, Opcode::ShiftRight,
                                        Opcode::ShiftRightUnsigned, Opcode::RotateRight});
  const ValueId left = integer_operand(type);
  return builder_.binary(opcode, left, integer_operand(type), type);
}

// What the builder and the selector look for, and near misses.
ValueId RandomValues::idiom(Type type) {
  const Type inner = random_.percent(85) ? type : integer_type();
  const ValueId first = integer_operand(inner);
  const auto in_any_order = [&](Opcode opcode, ValueId one, ValueId other) {
    if (random_.percent(50)) std::swap(one, other);
    return builder_.binary(opcode, one, other, type);
  };
  switch (random_.below(6)) {
    case 0: {
      const ValueId scaled = with_constant(Opcode::ShiftLeft, first, random_.below(5), inner);
      return in_any_order(Opcode::Add, scaled, integer_operand(type));
    }
    case 1: {
      const ValueId inverted = with_constant(Opcode::Xor, first, -1, inner);
      return in_any_order(Opcode::And, inverted, integer_operand(type));
    }
    case 2: {
      const int64_t count = random_.below(70);
      const int64_t other_count = random_.one_of({32, 64, 64, 31}) - count;
      const ValueId up = with_constant(Opcode::ShiftLeft, first, count, inner);
      const ValueId down = with_constant(Opcode::ShiftRightUnsigned, first, other_count, inner);
      return in_any_order(random_.one_of({Opcode::Or, Opcode::Xor}), up, down);
    }
    case 3: {
      const int64_t count = random_.one_of({8, 16, 24});
      return with_constant(Opcode::ShiftRight, with_constant(Opcode::ShiftLeft, first, count, inner), count,
                           type);
    }
    case 4: {
      const ValueId sum = builder_.binary(Opcode::Add, first, random_constant(integer_type()), inner);
      return in_any_order(Opcode::Add, sum, random_constant(integer_type()));
    }
    default: return with_constant(Opcode::And, first, random_.one_of({0xff, 0xffff, -1}), type);
  }
}

// The divisor is neither zero nor minus one, so the quotient is defined.
ValueId RandomValues::division(Type type) {
  const Opcode opcode =
      random_.one_of({Opcode::Divide, Opcode::DivideUnsigned, Opcode::Remainder, Opcode::RemainderUnsigned});
  const ValueId dividend = integer_operand(type);
  const Type divisor_type = random_.percent(90) ? type : Type::I32;
  const ValueId wanted = random_.percent(50) ? random_constant(divisor_type) : operand(divisor_type);
  const ValueId next = with_constant(Opcode::Add, wanted, 1, divisor_type);
  const Test is_unfit{Condition::Below, next, constant(divisor_type, 2)};
  ValueId divisor = builder_.select(is_unfit, constant(divisor_type, 7), wanted);
  if (random_.percent(20)) {
    // From memory, so that the division can take the load in.
    const Address place{.base = data_pointer_};
    builder_.store(place, divisor);
    divisor = builder_.load(divisor_type, place);
  }
  return builder_.binary(opcode, dividend, divisor, type);
}

ValueId RandomValues::integer_from_other_bank(Type type) {
  if (!is_wide(type) && random_.percent(30))
    return builder_.unary(Opcode::FirstLane, operand(Type::V128), type);
  if (random_.percent(50))
    return builder_.unary(Opcode::FloatToInteger, operand(random_.one_of({Type::F32, Type::F64})), type);
  const Type source = float_as_wide_as(type);
  return builder_.unary(Opcode::Reinterpret, with_known_bits(operand(source), source), type);
}

ValueId RandomValues::float_expression(Type type) {
  switch (random_.below(12)) {
    case 0: return builder_.unary(Opcode::IntegerToFloat, operand(integer_type()), type);
    case 1: return builder_.unary(Opcode::Reinterpret, operand(integer_as_wide_as(type)), type);
    case 2: return builder_.unary(Opcode::ConvertFloat, operand(is_wide(type) ? Type::F32 : Type::F64), type);
    case 3: {
      const Rounding rounding =
          random_.one_of({Rounding::NearestEven, Rounding::Down, Rounding::Up, Rounding::TowardZero});
      return builder_.round(rounding, operand(type));
    }
    case 4:
    case 5: {
      const Opcode opcode = random_.one_of({Opcode::Negate, Opcode::Absolute, Opcode::SquareRoot});
      return builder_.unary(opcode, operand(type));
    }
    case 6: {
      const ValueId left = with_known_bits(operand(type), type);
      const ValueId right = random_.percent(50) ? random_constant(type) : load(type);
      return builder_.binary(random_.one_of({Opcode::And, Opcode::Or, Opcode::Xor}), left, right);
    }
    default: {
      const Opcode opcode = random_.one_of({Opcode::Add, Opcode::Subtract, Opcode::Multiply, Opcode::Divide});
      const ValueId left = operand(type);
      return builder_.binary(opcode, left, operand(type));
    }
  }
}

ValueId RandomValues::vector_expression() {
  if (random_.percent(20)) return builder_.unary(Opcode::Splat, operand(Type::I32), Type::V128);
  const Opcode opcode =
      random_.one_of({Opcode::AddLanes, Opcode::AddLanes, Opcode::And, Opcode::Or, Opcode::Xor});
  const ValueId left = operand(Type::V128);
  return builder_.binary(opcode, left, operand(Type::V128));
}

}  // namespace i6::internal::mir
