// The part of instruction selection that all CPUs share: the walk, the removal of dead code, and the making
// of steps. Private to this folder.
//
// An instruction whose one user comes soon after it is put off. That user may then take it in, as a compare
// takes in a load; and if it does not, the instruction is selected when its value is asked for.
#pragma once

#include <array>
#include <optional>

#include "machine/selected.h"

namespace i6::internal::mir {

class Selector {
 public:
  explicit Selector(const Function& function);
  Selector(const Selector&) = delete;
  Selector& operator=(const Selector&) = delete;
  virtual ~Selector() = default;

  SelectedFunction run();

 protected:
  // The operands of one step, gathered before it is added, since asking for an input may add other steps.
  class Operands {
   public:
    Operands() = default;
    Operands(Operand operand) { items_[count_++] = operand; }
    Operands& operator+=(const Operands& more) {
      for (const Operand& operand : more.all()) items_[count_++] = operand;
      return *this;
    }
    std::span<const Operand> all() const { return {items_.data(), count_}; }

   private:
    std::array<Operand, 3> items_;
    size_t count_ = 0;
  };

  virtual void select(ValueId value, const Instruction& instruction) = 0;
  // Puts a constant in a register, as the result.
  virtual void select_constant(Operand result, ValueId constant) = 0;
  virtual Register pinned_register(Opcode opcode) const = 0;
  // Whether it is worth putting `input` off until `user`.
  virtual bool may_take_in(const Instruction& user, const Instruction& input) const = 0;

  // Takes in the value's instruction and returns it, if that was put off and has this opcode. Otherwise null.
  const Instruction* take(ValueId value, Opcode opcode);
  const Instruction* peek(ValueId value, Opcode opcode) const;
  std::optional<int64_t> constant_in(ValueId value) const;

  Operand input(ValueId value, Operand::Role role = Operand::Role::Input,
                Operand::Need need = Operand::Need::Register);
  // A new value that holds a constant or one of the three pointers.
  Operand copy_of(ValueId invariant, Operand::Role role);
  Operand fixed_input(ValueId value, Register reg);
  static Operand result(ValueId value, Register reg = no_register) {
    return {index_of(value), Operand::Role::Result, reg};
  }
  static Operand temporary() { return {0, Operand::Role::Temporary}; }
  static Operand immediate(int32_t number) {
    return {static_cast<uint32_t>(number), Operand::Role::Immediate};
  }
  ValueId new_value(Type type);

  // Results come first among the operands. The reference lasts until the next step is added.
  Step& add_step(Step step, std::initializer_list<Operands> operands);
  void select_call(uint8_t opcode, const Call& call);

  const Function& function_;
  SelectedFunction selected_;

 private:
  // For a use that is not as one of an instruction's own inputs. No instruction comes before this one.
  static constexpr uint32_t no_user = 0;

  void copy_blocks();
  void connect_blocks();
  void count_uses();
  void count_use(ValueId value, uint32_t user = no_user);
  void count_inputs(uint32_t index);
  void count_arguments(uint32_t parameter);
  void count_safepoint(SafepointId safepoint);
  bool can_put_off(uint32_t index, uint32_t block_end) const;
  Slice select_block(const Block& block);
  void select_if_put_off(ValueId value);

  struct Usage {
    uint32_t count = 0;
    uint32_t user = no_user;  // If there is just one.
    uint32_t block = 0;       // Of a parameter.
    bool is_put_off = false;
  };

  std::vector<Usage> usages_;         // By value.
  std::vector<uint32_t> newly_used_;  // Values whose own inputs are not counted yet.
  std::vector<bool> is_list_counted_;
};

}  // namespace i6::internal::mir
