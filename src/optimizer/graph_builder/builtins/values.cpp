// The built-ins that test or convert a value, or ask an object about its keys.
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/equality.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "optimizer/graph_builder/shared/listed_keys.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir::graph_builder {
namespace {

Value are_same(Isolate& isolate, Value first, Value second) {
  return Value::boolean(same_value(isolate, first, second));
}

Value prototype_of(Isolate& isolate, Value value) {
  const auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr || object->type() == Type::Proxy) return Value::hole();
  return object->prototype() == nullptr ? Value::null() : Value(object->prototype());
}

// The hole unless the answer needs no conversion, no script, and no lazy properties.
Value has_own_key(Isolate& isolate, Value receiver, Value key) {
  auto* object = receiver.try_as<JSObject>(isolate);
  if (object == nullptr || (is_exotic(object->type()) && object->type() != Type::Array) ||
      object->map()->is(Map::HasLazyProperties))
    return Value::hole();
  auto* string = key.try_as<String>(isolate);
  if (I6_UNLIKELY(string == nullptr ? key.is<JSObject>(isolate) || key.is<BigInt>(isolate)
                                    : !string->try_flatten()))
    return Value::hole();
  const PropertyKey converted = to_property_key(isolate, key).value();
  if (converted.is_index()) return Value::boolean(object->find_element(converted.index()).exists());
  return Value::boolean(object->find_named(converted.name()).exists() ||
                        (converted == names::length && object->type() == Type::Array));
}

// A value of another type is left to the call.
Reduction finish_if_type(Core& core, Node* value, TypeTest test) {
  Path other = core.split(Op::BranchType, {value}, test);
  core.finish(value);
  core.resume(std::move(other));
  return Reduction::Reduced;
}

// Of the differences, only that of a finite number from itself, or of an integer from its truncation, is
// zero.
void test_number(Core& core, Node* value, Builtin test) {
  Node* number = to_float64(core, value);
  if (test == Builtin::GlobalIsNaN || test == Builtin::NumberIsNaN) {
    core.finish_with_boolean(core.split(Op::BranchFloat, {number, number}, Condition::FloatEqual), false);
    return;
  }
  Node* other = number;
  if (test == Builtin::NumberIsInteger) other = core.emit(Op::FloatRound, {number}, Rounding::TowardZero);
  Node* difference = core.emit(Op::FloatSubtract, {number, other});
  Node* zero = core.graph().float_constant(0);
  core.finish_with_boolean(core.split(Op::BranchFloat, {difference, zero}, Condition::FloatEqual));
}

void test_own_property(Core& core, Node* object, Node* key) {
  if (const ListedKey* listed = core.notes<ListedKeys>().find(key)) {
    check_type(core, object, TypeTest::IsReceiver);
    Path other = core.split(Op::BranchSame, {load_map(core, object), listed->guard});
    core.finish(core.boolean(true));
    if (!core.resume(std::move(other))) return;
  }
  core.finish(core.require_answer(core.call_helper<has_own_key>({object, key}, types::boolean)));
}

}  // namespace

Reduction reduce_boolean_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  core.finish_with_boolean(core.split(Op::BranchTruthy, {call.argument(0)}));
  return Reduction::Reduced;
}

Reduction reduce_number_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  return finish_if_type(core, count_boolean(core, call.argument(0)), TypeTest::Number);
}

Reduction reduce_string_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  Node* value = call.argument(0);
  if (!value->is_only(types::number)) return finish_if_type(core, value, TypeTest::String);
  core.finish(core.call_helper<to_string_value>({value}, types::string));
  return Reduction::Reduced;
}

Reduction reduce_object_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  return finish_if_type(core, call.argument(0), TypeTest::IsReceiver);
}

Reduction reduce_string_value_of(Core& core, const BuiltinCall& call) {
  return finish_if_type(core, call.receiver(), TypeTest::String);
}

Reduction reduce_parse_int(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  Path other = core.split(Op::BranchSmi, {call.argument(0)});
  core.finish(call.argument(0));
  core.resume(std::move(other));
  return Reduction::Reduced;
}

Reduction reduce_global_number_test(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  test_number(core, call.argument(0), call.builtin);
  return Reduction::Reduced;
}

Reduction reduce_number_test(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  core.finish_unless(core.split(Op::BranchType, {call.argument(0)}, TypeTest::Number), Value::boolean(false));
  if (core.is_reachable()) test_number(core, call.argument(0), call.builtin);
  return Reduction::Reduced;
}

Reduction reduce_object_is(Core& core, const BuiltinCall& call) {
  if (call.count() != 2) return Reduction::Declined;
  Node* first = call.argument(0);
  Node* second = call.argument(1);
  if (second->op == Op::Constant && second->is_only(types::smi) && second->number != 0) {
    core.finish_with_boolean(core.split(Op::BranchSame, {first, second}));
  } else if (first->may_be(types::number) && second->may_be(types::number)) {
    core.finish(core.call_helper<are_same>({first, second}, types::boolean));
  } else {
    core.finish_with_boolean(compare_strictly(core, first, second));
  }
  return Reduction::Reduced;
}

Reduction reduce_get_prototype_of(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  Node* prototype = core.call_helper<prototype_of>({call.argument(0)}, types::object | types::null);
  core.finish(core.require_answer(prototype));
  return Reduction::Reduced;
}

Reduction reduce_has_own(Core& core, const BuiltinCall& call) {
  if (call.count() != 2) return Reduction::Declined;
  test_own_property(core, call.argument(0), call.argument(1));
  return Reduction::Reduced;
}

Reduction reduce_has_own_property(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  test_own_property(core, call.receiver(), call.argument(0));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
