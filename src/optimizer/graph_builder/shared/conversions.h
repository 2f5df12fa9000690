// Conversions of numbers, and checks of types. Each deoptimizes where the value is not as expected.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

Node* to_smi(Core& core, Node* value);
Node* to_int32(Core& core, Node* value, Accepts accepts = Accepts::Number);
// As the bitwise operators do.
Node* truncate(Core& core, Node* value, Accepts accepts = Accepts::Number);
Node* to_float64(Core& core, Node* value, Accepts accepts = Accepts::Number);
// To an integer or a double, as an operator's hints suggest.
Node* to_number(Core& core, Node* value, uint8_t hints);
// Gives a phi of zero and one for the outcome of a test, and any other value as it is.
Node* count_boolean(Core& core, Node* value);

Node* float_call(Core& core, double (*function)(double, double), Node* left, Node* right);

void check_type(Core& core, Node* value, TypeTest test);
// Lets a load move as far as the latest check that the value is a string, if there has been one.
void guard_by_string_check(Core& core, Node* load, const Node* value);

}  // namespace i6::internal::ir::graph_builder
