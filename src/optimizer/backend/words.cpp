// Arithmetic on 64-bit integers.
#include <bit>
#include <limits>

#include "optimizer/backend/emitter.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)

void Emitter::convert_word() {
  const Register source = allocator_.use(input(0));
  if (node_->op == Op::CheckExact) {
    shift(Shift::RightUnsigned, scratch, source, node_->option, Width::Pointer);
    branch(scratch, Condition::NotEqual, 0, deoptimize(), Width::Pointer);
  } else {
    extend(allocator_.define(), source, Width::Word,
           node_->op == Op::IntToWord ? Signedness::Signed : Signedness::Unsigned);
  }
}

// Multiplying by a reciprocal that is rounded up at this precision gives the exact quotient.
void Emitter::divide_word() {
  const Register dividend = allocator_.use(input(0));
  const Register target = allocator_.define();
  const auto divisor = static_cast<uint32_t>(node_->immediate);
  if (std::has_single_bit(divisor))
    return shift(Shift::RightUnsigned, target, dividend, std::countr_zero(divisor), Width::Pointer);
  constexpr int word_bits = 64;
  const int precision = std::max<int>(word_bits, exact_bits + std::bit_width(divisor));
  multiply_high(target, dividend,
                static_cast<uint64_t>((static_cast<unsigned __int128>(1) << precision) / divisor) + 1);
  shift(Shift::RightUnsigned, target, target, precision - word_bits, Width::Pointer);
}

// As bigint_to_uint64.
void Emitter::load_low_word() {
  const Register bigint = allocator_.use(input(0));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  move(target, 0);
  branch(field(bigint, I6_OFFSET(BigInt, length_word)), Condition::Equal, 0, done);
  branch(field(bigint, I6_OFFSET(BigInt, is_negative)), Condition::NotEqual, 0, defer([=, this] {
           subtract(target, field(bigint, sizeof(BigInt)), Width::Pointer);
           jump(done);
         }));
  move_pointer(target, field(bigint, sizeof(BigInt)));
  bind(done);
}

void Emitter::word_operation() {
  const Register left = allocator_.use(input(0));
  const Register right = allocator_.use(node_->inputs.back());
  const Register target = allocator_.define(Sharing::Apart);
  const auto two_address = [&](Arithmetic operation) {
    move_pointer(target, left);
    apply(operation, target, right, Width::Pointer);
  };
  const auto shift_by_count = [&](Shift kind) {
    shift(kind, target, left, node_->immediate, Width::Pointer);
  };
  switch (static_cast<Opcode>(node_->option)) {
    case Opcode::Add: two_address(Arithmetic::Add); break;
    case Opcode::Subtract: two_address(Arithmetic::Subtract); break;
    case Opcode::Multiply: multiply(target, left, right, Width::Pointer); break;
    case Opcode::Remainder:
      divide(no_register, target, left, right, Signedness::Unsigned, Width::Pointer);
      break;
    case Opcode::Divide:
      divide(target, no_register, left, right, Signedness::Unsigned, Width::Pointer);
      break;
    case Opcode::BitAnd: two_address(Arithmetic::And); break;
    case Opcode::BitOr: two_address(Arithmetic::Or); break;
    case Opcode::BitXor: two_address(Arithmetic::Xor); break;
    case Opcode::ShiftLeft: shift_by_count(Shift::Left); break;
    case Opcode::ShiftRight: shift_by_count(Shift::Right); break;
    default: shift_by_count(Shift::RightUnsigned);
  }
}

}  // namespace i6::internal::ir
