// Machine code: the assembler, the memory that code lives in, and the stubs that all tiers share.
//
// The interface here assumes no CPU, so baseline code, stubs and regular expressions are each written once. A
// test and the jump that depends on it are one operation, so there are no condition flags. The stack changes
// only by entering and leaving a frame, so nothing knows where a call leaves its return address. An operand
// may be any address or immediate: a CPU that cannot encode one expands it, with a register that is in none
// of the roles of registers.h. x64/ implements the interface. ValueAssembler (value_assembler.h) adds what is
// known about cells.
//
// Generated code holds no absolute address. It reaches the heap through the cage register, other code by
// relative calls, and C++ by distance from an anchor (base/system/anchor.h). It embeds only cells that never
// move.
#pragma once

#include <memory>
#include <span>

#include "codegen/registers.h"
#include "machine/assembled_code.h"

namespace i6::internal {

enum class Arithmetic : uint8_t { Add, Subtract, And, Or, Xor };
enum class Shift : uint8_t { Left, Right, RightUnsigned };
enum class FloatArithmetic : uint8_t { Add, Subtract, Multiply, Divide };

// What can be asked of the result of arithmetic. Overflow is signed, and only for adding and subtracting.
enum class Outcome : uint8_t { Overflow, NoOverflow, Zero, NotZero, Negative };

// A vector is sixteen bytes or eight halves, its lanes.
enum class VectorOperation : uint8_t {
  And,
  NotAnd,         // ~left & right
  EqualBytes,     // All ones where they are equal, and zero elsewhere.
  LookUpBytes,    // left[right & 15], or zero where the top bit of `right` is set.
  MinimumHalves,  // Unsigned.
  NarrowHalves,   // The halves of `left` and then of `right`, as bytes. None may be above 255.
};

// What a routine keeps on the stack, if it saves registers or makes calls but is no JavaScript function.
struct RoutineFrame {
  RegisterSet saved;
  uint32_t local_size = 0;  // So many bytes at the stack pointer are the routine's to use.
};

// Whether this CPU can run what the assembler emits.
bool can_generate_code();
// Differs between CPUs that get different code.
uint64_t cpu_identity();
// Completes a call or jump in `code`, which is at the distance `start` from the cage's base.
void relocate(uint8_t* code, int32_t start, Relocation relocation);

// Arithmetic is on words or pointers; only moves and tests take narrower widths. An operation overwrites
// `scratch` if both its operands are in memory, or if the left one of a test is an immediate.
class MacroAssembler {
 public:
  explicit MacroAssembler(size_t expected_size = 256);
  MacroAssembler(const MacroAssembler&) = delete;
  MacroAssembler& operator=(const MacroAssembler&) = delete;
  ~MacroAssembler();

  AssembledCode finish();
  // Only once the code is finished, since the size of a jump may depend on how far it goes.
  uint32_t position_of(Label label) const;

  // Labels and jumps.
  Label new_label();
  void bind(Label label);
  Label here();
  void align(uint32_t bytes);
  void jump(Label label);
  void jump(Register target);
  // `index` is in range. Overwrites it, and `scratch`.
  void jump_through_table(Register index, std::span<const Label> targets);
  // To code that is already installed, at this distance from the cage's base.
  void jump_to_code(int32_t target);
  void trap();

  // Calls. Only code that has entered a frame, of either kind, may make one. It must leave the frame before
  // it returns, or jumps to other code that will return in its place.
  void call(Register target);
  void call_code(int32_t target);
  void return_to_caller();

  // The frame of a function. Afterwards the frame register points at its own earlier value, and the stack
  // pointer is `size` bytes below that. `size` is a multiple of `stack_alignment`.
  void enter_frame(uint32_t size);
  void leave_frame(uint32_t size);
  // The same from any depth, if the frame register still points at the frame.
  void leave_current_frame();
  // The frame of a routine. It leaves the frame register alone, and has the return address at
  // `return_address_offset`.
  void enter_routine(RoutineFrame routine);
  void leave_routine(RoutineFrame routine);
  // Where the caller's stack pointer was: for a routine outside its frame, and inside it.
  static Address stack_arguments();
  static Address stack_arguments(RoutineFrame routine);

  // Moves. A byte or a half can only be stored, and a half only from a register. `extend` loads them.
  void move(Operand target, Operand source, Width width = Width::Word);
  void move_pointer(Operand target, Operand source) { move(target, source, Width::Pointer); }
  void clear(Register target);
  // Widens to 32 bits, or from 32 to 64.
  void extend(Register target, Operand source, Width from, Signedness signedness);
  void load_address(Register target, Address address, Width width = Width::Pointer);
  void load_address(Register target, Label label);

  // Integer arithmetic.
  void apply(Arithmetic operation, Operand target, Operand source, Width width = Width::Word);
  void add(Operand target, Operand source, Width width = Width::Word) {
    apply(Arithmetic::Add, target, source, width);
  }
  void subtract(Operand target, Operand source, Width width = Width::Word) {
    apply(Arithmetic::Subtract, target, source, width);
  }
  void multiply(Register target, Operand left, Operand right);
  void negate(Register target, Width width = Width::Word);
  // The count is a register or an immediate, and is taken modulo 32. If it is the target, `scratch` is
  // overwritten.
  void shift(Shift kind, Register target, Operand source, Operand count);
  // Either result may be `no_register`. The divisor is not zero, and the quotient does not overflow.
  // Overwrites all scratch registers.
  void divide(Register quotient, Register remainder, Operand dividend, Operand divisor,
              Signedness signedness);

  // Tests of integers. The conditions are the comparisons, ShareBits and ShareNoBits. Halves can only be
  // compared, with a register on the right.
  void branch(Operand left, Condition condition, Operand right, Label label, Width width = Width::Word);
  // The source is read either way. If it is an immediate, `scratch` is overwritten.
  void move_if(Operand left, Condition condition, Operand right, Register target, Operand source,
               Width width = Width::Word);
  // Bits are counted from the lowest of the first byte. The bitmap is a whole number of words.
  void branch_if_bit_is_set(Address bitmap, Register number, Label label);

  // Arithmetic that jumps on its outcome. The target is written either way.
  void apply_and_branch(Arithmetic operation, Operand target, Operand source, Outcome outcome, Label label,
                        Width width = Width::Word);
  void add_and_branch(Operand target, Operand source, Outcome outcome, Label label,
                      Width width = Width::Word) {
    apply_and_branch(Arithmetic::Add, target, source, outcome, label, width);
  }
  void subtract_and_branch(Operand target, Operand source, Outcome outcome, Label label,
                           Width width = Width::Word) {
    apply_and_branch(Arithmetic::Subtract, target, source, outcome, label, width);
  }
  void multiply_and_branch_on_overflow(Register target, Operand left, Operand right, Label label);

  // Doubles. Arithmetic and `store_float32` may overwrite `float_scratch`.
  void load_double(Register target, Address source);
  void store_double(Address target, Register source);
  void load_float32(Register target, Address source);
  void store_float32(Address target, Register source);
  // Overwrites `scratch`.
  void move_double_constant(Register target, double number);
  void move_double_to_bits(Register target, Register source);
  void move_bits_to_double(Register target, Register source);
  void apply(FloatArithmetic operation, Register target, Register left, Register right);
  void branch_on_doubles(Register left, Condition condition, Register right, Label label);
  // From a signed integer.
  void integer_to_double(Register target, Register source, Width width = Width::Word);
  // Toward zero. Out of range or for a NaN, the result is any integer.
  void double_to_int32(Register target, Register source);
  // The low 32 bits of the integer part. If that does not fit in 64, or may not, this jumps and keeps the
  // target. Overwrites `scratch`.
  void truncate_double(Register target, Register source, Label if_huge);

  // Vectors, which share their registers with doubles. These may overwrite `float_scratch`.
  void load_vector(Register target, Address source);
  void apply(VectorOperation operation, Register target, Register left, Register right);
  void shift_halves_right(Register target, Register source, uint8_t count);
  // A lane mask is a pointer-sized integer that tells which bytes of a vector are all ones; the others must
  // be zero. It is zero if none is. How many bits it spends on a lane is the CPU's business.
  void make_lane_mask(Register mask, Register vector);
  // Numbers the lanes anew, so that lane `count` is the first. `count` is below sixteen.
  void drop_lanes(Register mask, Register count);
  // The mask is not zero.
  void find_first_lane(Register target, Register mask);

 private:
  class Encoder;

  std::unique_ptr<Encoder> encoder_;
};

}  // namespace i6::internal
