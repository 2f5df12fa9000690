// Which registers a generator or an async function keeps while it is suspended: only those that it will read
// again, so that it holds on to nothing else.
//
// Bytecode::saved_registers has a row of bits for each point of suspension, after one row for all together.
#pragma once

#include "objects/function.h"

namespace i6::internal {

class SavedRegisters {
 public:
  // Gives the bytecode its table. Returns false if there is no room for it.
  [[nodiscard]] static bool compute(Bytecode* bytecode, uint32_t point_count);

  explicit SavedRegisters(const Bytecode* bytecode)
      : rows_(bytecode->saved_registers->data()), row_size_(row_size_for(bytecode)) {}

  // Calls `function(reg)` for each register that some point saves. Resume loads these, and each Suspend
  // stores them all: either the register's value, or zero.
  template <typename Function>
  I6_INLINE void for_each(Function&& function) const {
    for (uint32_t index = 0; index < row_size_; ++index) {
      for (uint32_t bits = rows_[index]; bits != 0; bits &= bits - 1)
        function(static_cast<int32_t>((index * 8) + std::countr_zero(bits)));
    }
  }
  uint32_t count() const {
    uint32_t count = 0;
    for_each([&](int32_t /*reg*/) { ++count; });
    return count;
  }
  bool is_saved_at(int32_t point, int32_t reg) const {
    return ((rows_[((point + 1) * row_size_) + (reg / 8)] >> (reg % 8)) & 1) != 0;
  }

 private:
  static uint32_t row_size_for(const Bytecode* bytecode) { return (bytecode->register_count + 7) / 8; }

  const uint8_t* rows_;
  uint32_t row_size_;
};

}  // namespace i6::internal
