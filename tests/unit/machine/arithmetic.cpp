#include "arithmetic.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

#include "base/check.h"

namespace i6::internal::mir {
namespace {

using Lanes = std::array<uint32_t, 4>;
using Halves = std::array<uint64_t, 2>;

Datum from_float(float number) { return {Type::F32, std::bit_cast<uint32_t>(number)}; }
Datum from_float(double number) { return {Type::F64, std::bit_cast<uint64_t>(number)}; }
float as_float(Datum datum) { return std::bit_cast<float>(static_cast<uint32_t>(datum.low)); }

Lanes lanes_of(Datum vector) { return std::bit_cast<Lanes>(Halves{vector.low, vector.high}); }
Datum from_lanes(Lanes lanes) {
  const auto halves = std::bit_cast<Halves>(lanes);
  return {Type::V128, halves[0], halves[1]};
}

Datum add_lanes(Datum left, Datum right) {
  Lanes sums = lanes_of(left);
  for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += lanes_of(right)[lane];
  return from_lanes(sums);
}

Datum least_integer(Type type) { return {type, uint64_t{1} << (bit_count(type) - 1)}; }

Datum float_to_integer(Type type, double number) {
  const double limit = std::ldexp(1.0, bit_count(type) - 1);
  const double whole = std::trunc(number);
  if (std::isnan(whole) || whole < -limit || whole >= limit) return least_integer(type);
  return {type, static_cast<uint64_t>(static_cast<int64_t>(whole))};
}

uint64_t reverse_bytes(uint64_t bits, int width) {
  uint64_t reversed = 0;
  for (int shift = 0; shift < width; shift += 8) reversed = (reversed << 8) | ((bits >> shift) & 0xff);
  return reversed;
}

// Both inputs have the type of the result, to which the caller cuts the bits.
uint64_t compute_integer(Opcode opcode, Datum left, Datum right) {
  const int width = bit_count(left.type);
  const auto count = static_cast<int>(right.low % width);
  switch (opcode) {
    case Opcode::Add:
    case Opcode::AddWithOverflow:
    case Opcode::CheckedAdd: return left.low + right.low;
    case Opcode::Subtract:
    case Opcode::CheckedSubtract: return left.low - right.low;
    case Opcode::Multiply:
    case Opcode::CheckedMultiply: return left.low * right.low;
    case Opcode::Divide: return left.as_signed() / right.as_signed();
    case Opcode::Remainder: return left.as_signed() % right.as_signed();
    case Opcode::DivideUnsigned: return left.low / right.low;
    case Opcode::RemainderUnsigned: return left.low % right.low;
    case Opcode::MultiplyHighUnsigned: return (static_cast<__uint128_t>(left.low) * right.low) >> width;
    case Opcode::ShiftLeft: return left.low << count;
    case Opcode::ShiftRight: return left.as_signed() >> count;
    case Opcode::ShiftRightUnsigned: return left.low >> count;
    case Opcode::RotateRight: return (left.low >> count) | (left.low << ((width - count) % width));
    case Opcode::CountLeadingZeros: return width - std::bit_width(left.low);
    case Opcode::ReverseBytes: return reverse_bytes(left.low, width);
    default: I6_UNREACHABLE();
  }
}

template <typename Float>
Float rounded(Rounding rounding, Float number) {
  switch (rounding) {
    case Rounding::NearestEven: return std::nearbyint(number);
    case Rounding::Down: return std::floor(number);
    case Rounding::Up: return std::ceil(number);
    case Rounding::TowardZero: return std::trunc(number);
  }
  I6_UNREACHABLE();
}

template <typename Float>
Float compute_float(const Instruction& instruction, Float left, Float right) {
  switch (instruction.opcode) {
    case Opcode::Add: return left + right;
    case Opcode::Subtract: return left - right;
    case Opcode::Multiply: return left * right;
    case Opcode::Divide: return left / right;
    case Opcode::Negate: return -left;
    case Opcode::Absolute: return std::fabs(left);
    case Opcode::SquareRoot: return std::sqrt(left);
    case Opcode::Round: return rounded(instruction.rounding, left);
    default: I6_UNREACHABLE();
  }
}

}  // namespace

Datum::Datum(Type its_type, uint64_t low_bits, uint64_t high_bits)
    : type(its_type),
      low(bit_count(its_type) == 32 ? static_cast<uint32_t>(low_bits) : low_bits),
      high(its_type == Type::V128 ? high_bits : 0) {}

int64_t Datum::as_signed() const {
  return is_wide(type) ? static_cast<int64_t>(low) : static_cast<int32_t>(low);
}

double Datum::as_double() const { return type == Type::F32 ? as_float(*this) : std::bit_cast<double>(low); }

bool Datum::is_same_as(const Datum& other) const {
  if (is_float(type) && std::isnan(as_double())) return std::isnan(other.as_double());
  return low == other.low && high == other.high;
}

std::string Datum::to_text() const {
  if (type == Type::V128) return fmt::format("v128 {:#x}{:016x}", high, low);
  return fmt::format("{} {:#x}", name_of(type), low);
}

Datum compute(const Instruction& instruction, Datum left, Datum right) {
  const Type type = instruction.type;
  switch (instruction.opcode) {
    case Opcode::And: return {type, left.low & right.low, left.high & right.high};
    case Opcode::Or: return {type, left.low | right.low, left.high | right.high};
    case Opcode::Xor: return {type, left.low ^ right.low, left.high ^ right.high};
    case Opcode::Splat: {
      const auto lane = static_cast<uint32_t>(left.low);
      return from_lanes({lane, lane, lane, lane});
    }
    case Opcode::AddLanes: return add_lanes(left, right);
    case Opcode::FirstLane:
    case Opcode::Reinterpret: return {type, left.low};
    case Opcode::Extend: return extended(type, instruction.access, left);
    case Opcode::FloatToInteger: return float_to_integer(type, left.as_double());
    case Opcode::IntegerToFloat:
      if (type == Type::F32) return from_float(static_cast<float>(left.as_signed()));
      return from_float(static_cast<double>(left.as_signed()));
    case Opcode::ConvertFloat:
      if (type == Type::F32) return from_float(static_cast<float>(left.as_double()));
      return from_float(left.as_double());
    default: break;
  }
  if (type == Type::F32) return from_float(compute_float(instruction, as_float(left), as_float(right)));
  if (type == Type::F64) return from_float(compute_float(instruction, left.as_double(), right.as_double()));
  return {type, compute_integer(instruction.opcode, {type, left.low}, {type, right.low})};
}

bool overflows(const Instruction& instruction, Datum left, Datum right) {
  const __int128_t first = Datum(instruction.type, left.low).as_signed();
  const __int128_t second = Datum(instruction.type, right.low).as_signed();
  __int128_t exact = first + second;
  if (instruction.opcode == Opcode::CheckedSubtract) exact = first - second;
  if (instruction.opcode == Opcode::CheckedMultiply) exact = first * second;
  return exact != compute(instruction, left, right).as_signed();
}

bool holds(Condition condition, Datum left, Datum right) {
  switch (condition) {
    case Condition::Equal: return left.low == right.low;
    case Condition::Less: return left.as_signed() < right.as_signed();
    case Condition::Greater: return left.as_signed() > right.as_signed();
    case Condition::Below: return left.low < right.low;
    case Condition::Above: return left.low > right.low;
    case Condition::ShareBits: return (left.low & right.low) != 0;
    case Condition::Saturated: return left.low == least_integer(left.type).low;
    case Condition::FloatEqual: return left.as_double() == right.as_double();
    case Condition::FloatLess: return left.as_double() < right.as_double();
    case Condition::FloatLessOrEqual: return left.as_double() <= right.as_double();
    case Condition::Ordered: return !std::isunordered(left.as_double(), right.as_double());
    case Condition::Overflowed: I6_UNREACHABLE();
    default: return !holds(negated(condition), left, right);
  }
}

Datum extended(Type type, Access access, Datum input) {
  const auto from_signed = [&](int64_t number) { return Datum(type, static_cast<uint64_t>(number)); };
  switch (access) {
    case Access::Whole: return {type, input.low, input.high};
    case Access::Signed8: return from_signed(static_cast<int8_t>(input.low));
    case Access::Signed16: return from_signed(static_cast<int16_t>(input.low));
    case Access::Signed32: return from_signed(static_cast<int32_t>(input.low));
    case Access::Unsigned8: return {type, static_cast<uint8_t>(input.low)};
    case Access::Unsigned16: return {type, static_cast<uint16_t>(input.low)};
    case Access::Unsigned32: return {type, static_cast<uint32_t>(input.low)};
  }
  I6_UNREACHABLE();
}

size_t byte_count(Type type, Access access) {
  switch (access) {
    case Access::Whole: return bit_count(type) / 8;
    case Access::Signed8:
    case Access::Unsigned8: return 1;
    case Access::Signed16:
    case Access::Unsigned16: return 2;
    case Access::Signed32:
    case Access::Unsigned32: return 4;
  }
  I6_UNREACHABLE();
}

}  // namespace i6::internal::mir
