// The part of the generator that makes values: constants, addresses, tests and expressions.
#pragma once

#include <vector>

#include "generator.h"
#include "machine/ir/builder.h"
#include "random.h"

namespace i6::internal::mir {

struct Variable {
  ValueId value;
  Type type;
  // The builder may give one value for two variables, and no choice may depend on that.
  uint32_t serial;

  bool operator==(const Variable& other) const { return serial == other.serial; }
};

// The variables that may be used at some point, the oldest first.
using Scope = std::vector<Variable>;

class RandomValues {
 public:
  RandomValues(const Function& function, Builder& builder, Random& random, Constants constants);

  Scope& scope() { return scope_; }
  void declare(ValueId value, Type type) { scope_.push_back({value, type, next_serial_++}); }
  // The newest few. The more they are, the greater the pressure on registers.
  std::span<const Variable> window() const;

  Type type();
  Type integer_type();
  ValueId constant(Type type, int64_t bits);
  // A variable, or a new constant, load or expression. An integer may differ from the type in its tag.
  ValueId operand(Type type);
  // Of any integer type, but mostly as wide as this one.
  ValueId integer_operand(Type type);
  ValueId expression(Type type);
  ValueId load(Type type);
  void store();
  // Stores the value where nothing soon overwrites it.
  void observe(ValueId value, Type type);

  // A test for overflow must be used before anything else is computed.
  Test test();
  Test unlikely_test();

 private:
  ValueId random_constant(Type type);
  ValueId with_constant(Opcode opcode, ValueId left, int64_t right, Type type);
  ValueId with_known_bits(ValueId value, Type type);
  ValueId small_index(Type type);
  Address address();
  Access access_for(Type type);

  ValueId integer_expression(Type type);
  ValueId idiom(Type type);
  ValueId division(Type type);
  ValueId integer_from_other_bank(Type type);
  ValueId float_expression(Type type);
  ValueId vector_expression();
  ValueId select(Type type);

  const Function& function_;
  Builder& builder_;
  Random& random_;
  const Constants constants_;

  // Each function has its own leanings, since an even mixture would seldom reach an extreme.
  std::vector<Type> types_;
  const size_t window_size_;
  const uint32_t constant_percent_;
  const uint32_t load_percent_;
  const uint32_t nesting_percent_;

  Scope scope_;
  ValueId data_pointer_;
  uint32_t next_serial_ = 0;
  uint32_t observation_count_ = 0;
  int depth_ = 0;
};

}  // namespace i6::internal::mir
