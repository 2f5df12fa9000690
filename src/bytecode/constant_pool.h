// The constants of a function under construction.
#pragma once

#include <vector>

#include "objects/arrays.h"

namespace i6::internal {

// Holds each constant once. Constants are Smis and old cells, which never move, so their bits identify them.
class ConstantPool {
 public:
  explicit ConstantPool(Heap& heap) : heap_(heap), values_(heap), buckets_(initial_capacity) {}

  // Returns the operand, which is negative.
  int32_t add(Value value);
  Value at(int32_t operand) const { return values_[~operand]; }
  // In the order that Bytecode::constant expects.
  Completion<FixedArray*> finish() const;

 private:
  static constexpr size_t initial_capacity = 64;

  int32_t& bucket_for(Value value);

  Heap& heap_;
  ValueList values_;
  std::vector<int32_t> buckets_;  // Operands, or zero.
};

}  // namespace i6::internal
