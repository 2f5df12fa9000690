// The lowering of each family of operations (ir/operations.h). Each function takes the context's present
// node, and returns its value, or `no_value` if it has none.
#pragma once

#include "optimizer/lowering/context.h"

namespace i6::internal::lowering {

ValueId lower_conversion(Context& code);
ValueId lower_integer_arithmetic(Context& code);
ValueId lower_float_arithmetic(Context& code);
ValueId lower_word_arithmetic(Context& code);
ValueId lower_check(Context& code);
ValueId lower_field_access(Context& code);
ValueId lower_box_access(Context& code);
ValueId lower_table_access(Context& code);
ValueId lower_element_access(Context& code);
ValueId lower_string_operation(Context& code);
ValueId lower_call(Context& code);
void lower_control(Context& code);

// What more than one family needs.

// Those of the first input of a test, less what an earlier check has ruled out.
ir::Types possible_types(const Node* test);
// Takes the integer as its form says.
ValueId integer_to_double(Context& code, ValueId integer, Form form);
// Of a tagged value. It deoptimizes unless that is a number.
ValueId number_to_double(Context& code, ValueId value);
// The place that a load or store with a FieldAccess names.
Address accessed_field(Context& code);
// As copy_if_box.
ValueId copy_if_box(Context& code, ValueId stored);
// For CheckMaps and BranchMaps.
Test ask_maps(Context& code, const Outcomes& outcomes);
// For BranchDoubleHole.
Test is_double_hole(Context& code);
// For BranchEqual and BranchEqualsName.
void branch_on_equality(Context& code, const Outcomes& outcomes);
// Of the last input, with its write barrier.
void store_tagged(Context& code, Address place, ir::StoreMode mode);
// The function at this distance from the anchor.
ValueId address_of_function(Context& code, ValueId anchor_distance);

}  // namespace i6::internal::lowering
