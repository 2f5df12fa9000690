// The built-ins that test or convert a value, or ask an object about its keys. See builtins.cpp.
#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir {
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
  if (object == nullptr || object->type() > Type::Array || object->map()->is(Map::HasLazyProperties))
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

}  // namespace

// For a helper that gives the hole where it does not apply.
Node* Builder::guess_with(Node* outcome) {
  check(DeoptReason::WrongValue, Op::CheckAnswered, {outcome});
  return outcome;
}

// `for…in` has just listed the key for objects with the guard's map.
void Builder::test_own_property(Node* object, Node* key) {
  if (const auto listed = listed_keys_.find(key); listed != listed_keys_.end()) {
    check_type(object, TypeTest::IsReceiver);
    Path other = split(Op::BranchSame, {load(object, 0, Region::AnyMap), listed->second.guard});
    finish(constant(Value::boolean(true)));
    if (!resume(std::move(other))) return;
  }
  finish(guess_with(call_helper(has_own_key, {object, key}, types::boolean)));
}

// Of the differences, only that of a finite number from itself, or of an integer from its truncation, is
// zero.
void Builder::test_number(Node* value, Builtin test) {
  if (test != Builtin::GlobalIsNaN && test != Builtin::GlobalIsFinite) {
    Path no_number = split(Op::BranchType, {value}, TypeTest::Number);
    std::swap(path_, no_number);
    finish(constant(Value::boolean(false)));
    if (!resume(std::move(no_number))) return;
  }
  Node* number = to_float64(value);
  if (test == Builtin::GlobalIsNaN || test == Builtin::NumberIsNaN) {
    finish_with_boolean(split(Op::BranchFloat, {number, number}, Condition::FloatEqual), false);
    return;
  }
  Node* other =
      test == Builtin::NumberIsInteger ? emit(Op::FloatRound, {number}, Rounding::TowardZero) : number;
  finish_with_boolean(split(Op::BranchFloat,
                            {emit(Op::FloatSubtract, {number, other}), graph_.float_constant(0)},
                            Condition::FloatEqual));
}

// Returns whether that was all: a value of another type is left to the call.
bool Builder::finish_if_type(Node* value, TypeTest test) {
  Path other = split(Op::BranchType, {value}, test);
  finish(value);
  return !resume(std::move(other));
}

bool Builder::inline_value_function(const Invocation& call, Builtin builtin) {
  if (builtin == Builtin::StringValueOf) return finish_if_type(call.values[0], TypeTest::String);
  if (call.count() == 0) return false;
  Node* value = call.values[1];
  switch (builtin) {
    case Builtin::BooleanConstructor: finish_with_boolean(split(Op::BranchTruthy, {value})); return true;
    case Builtin::ObjectConstructor: return finish_if_type(value, TypeTest::IsReceiver);
    case Builtin::NumberConstructor: return finish_if_type(count_boolean(value), TypeTest::Number);
    case Builtin::StringConstructor:
      if (!value->is_only(types::number)) return finish_if_type(value, TypeTest::String);
      finish(call_helper(to_string_value, {value}, types::string));
      return true;
    case Builtin::ParseInt: {
      if (call.count() != 1) return false;
      Path other = split(Op::BranchSmi, {value});
      finish(value);
      return !resume(std::move(other));
    }
    case Builtin::ObjectGetPrototypeOf:
      finish(guess_with(call_helper(prototype_of, {value}, types::object | types::null)));
      return true;
    case Builtin::GlobalIsNaN:
    case Builtin::GlobalIsFinite:
    case Builtin::NumberIsNaN:
    case Builtin::NumberIsFinite:
    case Builtin::NumberIsInteger: test_number(value, builtin); return true;
    case Builtin::ObjectHasOwnProperty: test_own_property(call.values[0], value); return true;
    default: break;
  }

  if (call.count() != 2) return false;
  Node* second = call.values[2];
  if (builtin == Builtin::ObjectHasOwn) {
    test_own_property(value, second);
  } else if (builtin == Builtin::ObjectIs && second->op == Op::Constant && second->is_only(types::smi) &&
             second->number != 0) {
    finish_with_boolean(split(Op::BranchSame, {value, second}));
  } else if (builtin == Builtin::ObjectIs && value->may_be(types::number) && second->may_be(types::number)) {
    finish(call_helper(are_same, {value, second}, types::boolean));
  } else if (builtin == Builtin::ObjectIs) {
    finish_with_boolean(compare_strictly(value, second));
  }
  return builtin == Builtin::ObjectHasOwn || builtin == Builtin::ObjectIs;
}

}  // namespace i6::internal::ir
