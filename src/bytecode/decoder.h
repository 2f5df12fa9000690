// Reads instructions of either width, for everything but the interpreter.
#pragma once

#include <vector>

#include "bytecode/instructions.h"
#include "objects/function.h"

namespace i6::internal {

// A cursor. The current instruction is widened to 32-bit units, and its targets are made absolute.
class Decoder {
 public:
  explicit Decoder(const Bytecode* bytecode, uint32_t offset = 0) : bytecode_(bytecode) { seek(offset); }

  bool done() const { return offset_ >= bytecode_->unit_count(); }
  void advance() { seek(next_offset()); }
  void seek(uint32_t offset);

  uint32_t offset() const { return offset_; }
  uint32_t next_offset() const {
    I6_ASSERT(!done());
    return offset_ + size_;
  }
  Opcode opcode() const { return static_cast<Opcode>(short_units_[0]); }

  template <template <typename> typename Instruction>
  const Instruction<int32_t>& as() const {
    return *reinterpret_cast<const Instruction<int32_t>*>(short_units_);
  }
  // The entries of a List or of Targets.
  std::span<const int32_t> list() const {
    const int32_t* entries = size_ <= short_size ? short_units_ + fixed_size_ : long_list_.data();
    return {entries, size_ - fixed_size_};
  }
  bool has_targets() const { return has_targets_; }
  // Where the Hints operand lies in the heap.
  uint8_t* hints_address() const;

  // Calls `function(kind, value)` for each operand, with a list's entries as In or Target operands.
  template <typename Function>
  void for_each_operand(Function&& function) const {
    size_t index = 1;
    for (const OperandInfo& operand : info_of(opcode()).operands) {
      if (operand.kind == OperandKind::List || operand.kind == OperandKind::Targets) {
        for (const int32_t entry : list())
          function(operand.kind == OperandKind::List ? OperandKind::In : OperandKind::Target, entry);
      } else {
        function(operand.kind, short_units_[index++]);
      }
    }
  }

  template <typename Function>
  void for_each_target(Function&& function) const {
    if (!has_targets_) return;
    for_each_operand([&](OperandKind kind, int32_t value) {
      if (kind == OperandKind::Target) function(static_cast<uint32_t>(value));
    });
  }

 private:
  static constexpr uint32_t short_size = 16;

  template <typename Unit>
  void decode(const Unit* units);

  const Bytecode* bytecode_;
  uint32_t offset_ = 0;
  uint32_t size_ = 0;
  uint32_t fixed_size_ = 0;  // Without the entries of its list.
  bool has_targets_ = false;
  int32_t short_units_[short_size] = {};
  std::vector<int32_t> long_list_;  // If the entries do not fit above.
};

}  // namespace i6::internal
