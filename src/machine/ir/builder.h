// Writes a function of the machine IR, one block after another, and simplifies each operation as it goes.
//
// A test whose outcome is known leaves one edge out. A block that no edge leads to cannot be reached, and
// what is emitted for it is dropped, so clients need not ask.
#pragma once

#include <array>
#include <optional>

#include "machine/ir/function.h"

namespace i6::internal::mir {

// Where control goes: to a block, with its arguments, or out of the function.
class Destination {
 public:
  Destination(BlockId block) : block_(block) {}
  Destination(SafepointId exit) : exit_(exit) {}
  // The function returns its `failure`.
  static Destination failure() { return no_safepoint; }

  bool is_exit() const { return block_ == no_block; }

 private:
  friend class Builder;

  BlockId block_ = no_block;
  SafepointId exit_ = no_safepoint;
  Slice arguments_;
};

// How likely a test is to hold.
namespace odds {
inline constexpr float rare = 0.001F;
inline constexpr float unlikely = 0.1F;
inline constexpr float even = 0.5F;
inline constexpr float likely = 0.9F;
inline constexpr float usual = 1 - rare;
}  // namespace odds

struct CallResult {
  Type type;
  Register reg;
};

class Builder {
 public:
  // Starts the entry block. Its parameters arrive in these registers, those of 32 bits with zeros above.
  Builder(Function& function, std::span<const CallResult> parameters);

  Type type_of(ValueId value) const { return function_[value].type; }
  std::optional<int64_t> constant_in(ValueId value) const;

  // Where the function's arguments on the stack start.
  Address incoming_arguments() const;

  // Blocks.
  BlockId new_block(std::span<const Type> parameters = {});
  BlockId new_block(std::initializer_list<Type> parameters) { return new_block(std::span(parameters)); }
  BlockId entry() const { return function_.order[0]; }
  ValueId parameter(BlockId block, uint32_t number = 0) const {
    return ValueId{function_[block].parameters.first + number};
  }
  // Goes on in the block, once the one before has ended. Its frequency is that of the edges into it, unless
  // it is given, as it must be for the header of a loop.
  void start(BlockId block, std::optional<float> frequency = std::nullopt);
  bool is_reachable() const { return current_ != no_block; }
  Destination to(BlockId block, std::span<const ValueId> arguments);
  Destination to(BlockId block, std::initializer_list<ValueId> arguments) {
    return to(block, std::span(arguments));
  }

  // These end the block.
  void jump(Destination destination);
  void branch(Test test, Destination holds, Destination fails, float probability = odds::even);
  // `destinations` are blocks.
  void select_edge(ValueId number, std::span<const Destination> destinations,
                   std::span<const float> probabilities);
  void return_value(ValueId value);
  void tail_call(Call call, std::span<const RegisterArgument> arguments);
  void trap();
  // This goes on where the test fails.
  void jump_if(Test test, Destination destination, float probability = odds::rare);

  // Values.
  ValueId constant(Type type, int64_t bits);
  ValueId i32(int32_t number) { return constant(Type::I32, number); }
  ValueId i64(int64_t number) { return constant(Type::I64, number); }
  ValueId f64(double number) { return constant(Type::F64, std::bit_cast<int64_t>(number)); }
  ValueId base_pointer() const { return base_pointer_; }
  ValueId frame_pointer() const { return frame_pointer_; }
  ValueId stack_pointer() const { return stack_pointer_; }

  // The result has the type of the first input, but is not tagged, unless a type is given. An operation on 64
  // bits takes a 32-bit input as unsigned, and one on 32 bits takes the lower half of a wider input.
  ValueId binary(Opcode opcode, ValueId left, ValueId right, Type type = Type::None);
  ValueId binary(Opcode opcode, ValueId left, int32_t right, Type type = Type::None);
  ValueId checked(Opcode opcode, ValueId left, ValueId right, SafepointId exit, Type type = Type::I32);
  ValueId unary(Opcode opcode, ValueId input, Type type = Type::None);
  ValueId round(Rounding rounding, ValueId input);
  ValueId extend(Type type, Access access, ValueId input);
  ValueId select(Test test, ValueId if_holds, ValueId if_fails);
  ValueId load(Type type, Address address, Access access = Access::Whole);
  void store(Address address, ValueId value, Access access = Access::Whole);
  void keep_alive(ValueId value);
  // Returns the first result, which the others follow. The slices in `call` are filled in here.
  ValueId call(Call call, std::span<const RegisterArgument> arguments, std::span<const CallResult> results);

  // Constants and the three pointers have no place, so they cannot be listed.
  ListId new_list(std::span<const ValueId> values, ListId parent = no_list);
  SafepointId new_safepoint(ListId list = no_list);

 private:
  ValueId add(const Instruction& instruction);
  void add_edge(Destination destination, float probability);
  void end_block(const Instruction& instruction);
  uint32_t add_call(Call call, std::span<const RegisterArgument> arguments);
  Slice add_values(std::span<const ValueId> values);

  // simplification.cpp. Each returns `no_value` if it finds nothing simpler.
  ValueId simplify_binary(Opcode opcode, ValueId left, ValueId right, Type type);
  ValueId simplify_with_constant(Opcode opcode, ValueId left, int64_t right, Type type);
  ValueId find_rotation(ValueId left, ValueId right, Type type);
  ValueId divide_by_constant(ValueId dividend, uint32_t divisor);
  ValueId simplify_extension(Type type, Access access, ValueId input);
  // These change their argument. The first gives the outcome if that is known.
  std::optional<bool> simplify(Test& test);
  void simplify(Address& address) const;

  Function& function_;
  BlockId current_ = no_block;
  static constexpr int recent_constant_bits = 7;
  std::array<ValueId, 1 << recent_constant_bits> recent_constants_{};  // By a hash.
  ValueId base_pointer_;
  ValueId frame_pointer_;
  ValueId stack_pointer_;
};

}  // namespace i6::internal::mir
