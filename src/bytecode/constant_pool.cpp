#include "bytecode/constant_pool.h"

namespace i6::internal {

int32_t& ConstantPool::bucket_for(Value value) {
  const size_t mask = buckets_.size() - 1;
  size_t index = hash_integer(heap_, value.bits()) & mask;
  while (buckets_[index] != 0 && at(buckets_[index]) != value) index = (index + 1) & mask;
  return buckets_[index];
}

int32_t ConstantPool::add(Value value) {
  I6_ASSERT(value.is_smi() || !heap_.is_young(value));
  int32_t& bucket = bucket_for(value);
  if (bucket != 0) return bucket;
  const int32_t operand = bucket = ~static_cast<int32_t>(values_.size());
  values_.push_back(value);
  if (values_.size() * 2 > buckets_.size()) {
    buckets_.assign(buckets_.size() * 4, 0);
    for (int32_t other = -1; other >= operand; --other) bucket_for(at(other)) = other;
  }
  return operand;
}

Completion<FixedArray*> ConstantPool::finish() const {
  if (values_.empty()) return empty_array.as<FixedArray>(heap_);
  FixedArray* array = TRY(FixedArray::try_create(heap_, values_.size(), Generation::Old));
  for (size_t index = 0; index < values_.size(); ++index)
    array->set(values_.size() - 1 - index, values_[index]);
  return array;
}

}  // namespace i6::internal
