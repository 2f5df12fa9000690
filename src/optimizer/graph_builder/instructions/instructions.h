// The reducer of each instruction.
//
// To add one, give it a row here, and define `void reduce_name(Core& core)` in the file above that row. It is
// called on a reachable path, and reads its operands with `core.op<op::Name>()`. It gives its result with
// `set_result`, and a path that is still reachable afterwards goes on to the next instruction. With several
// arms, it ends them with `finish` or `go_to`: see core/flow.h.
//
// This is the instruction's general code, so it cannot decline. A shortcut in front of that can: see
// core/reduction.h.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// X(opcode, reducer)
// clang-format off
#define I6_INSTRUCTION_REDUCERS(X) \
  /* variables.cpp */ \
  X(Move, reduce_move) \
  X(LoadCallee, reduce_load_callee) \
  X(LoadNewTarget, reduce_load_new_target) \
  X(CoerceThis, reduce_coerce_this) \
  X(CreateContext, reduce_create_context) \
  X(CloneContext, reduce_clone_context) \
  X(LoadSlot, reduce_load_slot) \
  X(LoadAssignedSlot, reduce_load_assigned_slot) \
  X(StoreSlot, reduce_store_slot) \
  X(CheckInitialized, reduce_check_initialized) \
  X(LoadGlobal, reduce_load_global) \
  X(StoreGlobal, reduce_store_global) \
  /* operators.cpp */ \
  I6_BINARY_OPERATIONS(X, reduce_binary) \
  I6_UNARY_OPERATIONS(X, reduce_unary) \
  X(TypeOf, reduce_type_of) \
  X(ToString, reduce_to_string) \
  X(ToPropertyKey, reduce_to_property_key) \
  /* comparisons.cpp */ \
  I6_COMPARISONS(X, reduce_comparison) \
  /* control.cpp */ \
  X(Jump, reduce_jump) \
  X(Loop, reduce_loop) \
  X(JumpIfTruthy, reduce_jump_if_truthy) \
  X(JumpIfSame, reduce_jump_if_same) \
  X(JumpIfType, reduce_jump_if_type) \
  X(Switch, reduce_switch) \
  X(Return, reduce_return) \
  X(Throw, reduce_throw) \
  X(Catch, reduce_catch) \
  /* properties/properties.cpp */ \
  X(GetNamed, reduce_get) \
  X(GetMethod, reduce_get) \
  X(GetKeyed, reduce_get) \
  X(In, reduce_get) \
  X(GetSuper, reduce_get_super) \
  X(SetNamed, reduce_set) \
  X(SetKeyed, reduce_set) \
  X(DefineKeyed, reduce_set) \
  X(InstanceOf, reduce_instance_of) \
  X(LoadPrototype, reduce_load_prototype) \
  /* creation.cpp */ \
  X(CreateClosure, reduce_create_closure) \
  X(CreateObject, reduce_create_object) \
  X(CreateArray, reduce_create_array) \
  X(CreateRegExp, reduce_create_regexp) \
  X(CreateArguments, reduce_create_arguments) \
  X(CreateRest, reduce_create_rest) \
  /* spread.cpp */ \
  X(CopyProperties, reduce_copy_properties) \
  /* calls.cpp */ \
  X(Call, reduce_call) \
  X(Construct, reduce_construct) \
  /* runtime_calls.cpp */ \
  X(CallRuntime, reduce_call_runtime) \
  /* iteration.cpp */ \
  X(OpenIterator, reduce_open_iterator) \
  X(StepIterator, reduce_step_iterator) \
  X(SkipIteratorClose, reduce_skip_iterator_close) \
  /* for_in.cpp */ \
  X(OpenForIn, reduce_open_for_in) \
  X(StepForIn, reduce_step_for_in) \
  /* generators.cpp */ \
  X(Resume, reduce_resume) \
  X(Suspend, reduce_suspend) \
  X(LoadResumed, reduce_load_resumed)
// clang-format on

#define I6_DECLARE(opcode, reducer) InstructionReducer reducer;
I6_INSTRUCTION_REDUCERS(I6_DECLARE)
#undef I6_DECLARE

// Calls the reducer of the current instruction.
void reduce_instruction(Core& core);

}  // namespace i6::internal::ir::graph_builder
