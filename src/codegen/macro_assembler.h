// Machine code: the assembler, the memory that code lives in, and the stubs that all tiers share.
//
// The interface here is that of a two-address machine with condition flags, and names no instruction of any
// one CPU; x64/ implements it. ValueAssembler (value_assembler.h) adds what is known about cells.
//
// Generated code holds no absolute address. It reaches the heap through the cage register, other code by
// relative calls, and C++ by distance from an anchor (base/system/anchor.h). It embeds only cells that never
// move.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "codegen/registers.h"
#include "machine/assembled_code.h"

namespace i6::internal {

enum class Arithmetic : uint8_t { Add, Subtract, And, Or, Xor };
enum class Shift : uint8_t { Left, Right, RightUnsigned, RotateRight };
enum class FloatArithmetic : uint8_t { Add, Subtract, Multiply, Divide, And, Or, Xor };
enum class Rounding : uint8_t { Nearest, Down, Up, TowardZero };

// Whether this CPU can run what the assembler emits.
bool can_generate_code();
// Differs between CPUs that get different code.
uint64_t cpu_identity();

class MacroAssembler {
 public:
  MacroAssembler();
  MacroAssembler(const MacroAssembler&) = delete;
  MacroAssembler& operator=(const MacroAssembler&) = delete;
  ~MacroAssembler();

  uint32_t size() const;
  AssembledCode finish();

  // Labels and jumps.
  Label new_label();
  void bind(Label label);
  Label here();
  bool is_used(Label label) const;
  uint32_t position_of(Label label) const;
  void align(uint32_t bytes);
  void pad_to(uint32_t position);
  void jump(Label label);
  void jump_if(Condition condition, Label label);
  void jump(Register target);
  // `index` is in range, and is overwritten.
  void jump_through_table(Register index, std::span<const Label> targets);
  void call(Label label);
  void call(Register target);
  // To code that is already installed, at this distance from the cage's base.
  void call_code(int32_t target);
  void jump_to_code(int32_t target);
  void return_to_caller();
  void trap();
  void push(Register source);
  void pop(Register target);

  // Moves. They keep the flags.
  void move(Operand target, Operand source, Width width = Width::Word);
  void move_pointer(Operand target, Operand source) { move(target, source, Width::Pointer); }
  void move_bits(Register target, uint64_t bits);
  // Widens to 32 bits, or from 32 to 64.
  void extend(Register target, Operand source, Width from, Signedness signedness);
  void load_address(Register target, Address address, Width width = Width::Pointer);
  void load_address(Register target, Label label);
  void move_if(Condition condition, Register target, Operand source);

  // Integer arithmetic. The first three set the flags.
  void apply(Arithmetic operation, Operand target, Operand source, Width width = Width::Word);
  void multiply(Register target, Operand left, Operand right, Width width = Width::Word);
  void negate(Register target);
  void add(Operand target, Operand source, Width width = Width::Word) {
    apply(Arithmetic::Add, target, source, width);
  }
  void subtract(Operand target, Operand source, Width width = Width::Word) {
    apply(Arithmetic::Subtract, target, source, width);
  }
  // The count is taken modulo the width.
  void shift(Shift kind, Register target, Operand source, Operand count, Width width = Width::Word);
  // Either result may be `no_register`. The divisor is not zero, and the quotient does not overflow.
  void divide(Register quotient, Register remainder, Operand dividend, Operand divisor, Signedness signedness,
              Width width = Width::Word);
  // The upper half of the unsigned 128-bit product.
  void multiply_high(Register target, Register left, uint64_t right);
  void reverse_bytes(Register target, Width width);
  void count_leading_zeros(Register target, Register source);

  void compare(Operand left, Operand right, Width width = Width::Word);
  void test(Operand left, Operand right, Width width = Width::Word);
  void branch(Operand left, Condition condition, Operand right, Label label, Width width = Width::Word) {
    compare(left, right, width);
    jump_if(condition, label);
  }
  // Branches on whether `left & right` is Zero or NotZero.
  void branch_on_bits(Operand left, Operand right, Condition condition, Label label,
                      Width width = Width::Word) {
    test(left, right, width);
    jump_if(condition, label);
  }

  // Doubles.
  void move_double(Operand target, Operand source);
  void move_double_constant(FloatRegister target, double number);
  void move_double_to_bits(Register target, FloatRegister source);
  void move_bits_to_double(FloatRegister target, Register source);
  void apply(FloatArithmetic operation, FloatRegister target, FloatRegister left, Operand right);
  void square_root(FloatRegister target, FloatRegister source);
  void round(Rounding rounding, FloatRegister target, FloatRegister source);
  // Sets the flags as for unsigned integers. If either is NaN: Unordered, and also Equal and Below.
  void compare_doubles(FloatRegister left, Operand right);
  void integer_to_double(FloatRegister target, Operand source, Width width = Width::Word);
  // Truncates. Out of range, it gives the most negative integer.
  void double_to_integer(Register target, FloatRegister source, Width width = Width::Word);
  void load_float32(FloatRegister target, Address source);
  void store_float32(Address target, FloatRegister source);
  void float32_from_bits(FloatRegister target, Register source);
  void float32_to_bits(Register target, FloatRegister source);
  void round_to_float32(FloatRegister target, FloatRegister source);

 private:
  class Encoder;

  struct LabelState {
    static constexpr uint32_t none = UINT32_MAX;
    uint32_t position = none;
    uint32_t last_use = none;  // Until it is bound, each use holds the position of the one before.
    bool is_used = false;
  };

  void emit_distance_to(Label label);
  void emit_distance_to_code(int32_t target);

  std::unique_ptr<Encoder> encoder_;
  std::vector<LabelState> labels_;
  std::vector<Relocation> relocations_;
};

}  // namespace i6::internal
