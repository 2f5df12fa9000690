#include "runtime/calls/calls.h"

#include <algorithm>

#include "objects/long_work.h"
#include "runtime/calls/bound_call.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {

namespace {

// The values of a call, from a short array or arguments object without holes.
struct ShortList {
  static constexpr uint32_t max_count = 7;

  Value values[max_count + 1];
  uint32_t count = 0;

  I6_INLINE bool try_fill(const Heap& heap, Value receiver, Value list) {
    const auto* object = list.try_as<JSObject>(heap);
    if (object == nullptr || !is_fast_or_frozen(object->elements_kind()) ||
        holds_doubles(object->elements_kind()))
      return false;
    const bool is_arguments = object->type() == Type::Arguments && object->has_fast_properties();
    if (!is_arguments && object->type() != Type::Array) return false;
    const Value length =
        is_arguments ? object->field_at(object->map(), 0) : static_cast<const JSArray*>(object)->length_value;
    count = length.to_count();
    if (!length.is_smi() || count > std::min(max_count, object->elements->length())) return false;
    values[0] = receiver;
    for (uint32_t index = 0; index < count; ++index) {
      values[index + 1] = object->tagged_elements()->get(index);
      if (values[index + 1].is_hole()) return false;
    }
    return true;
  }
};

}  // namespace

std::string describe_operand(Isolate& isolate, Value value) {
  if (std::optional<std::string> culprit = describe_culprit(isolate)) return *culprit;
  const std::string type = type_of(isolate, value)->to_utf8();
  if (value.is<String>(isolate)) return type + " \"" + describe(isolate, value) + '"';
  const bool is_shown = value.is_null() || value.is_boolean() || is_number(isolate, value);
  return is_shown ? type + ' ' + describe(isolate, value) : type;
}

Thrown throw_not_callable(Isolate& isolate, Value callee) {
  return throw_type_error(isolate, messages::not_a_function, describe_operand(isolate, callee));
}

Thrown throw_not_constructor(Isolate& isolate, Value callee) {
  const ActivationIterator running(isolate);
  if (!running.done() && running->function->shared->is(SharedFunction::IsClassConstructor) &&
      running->function->shared->is(SharedFunction::CreatesOwnReceiver) && callee.is<JSCallable>(isolate) &&
      running->function->prototype() == callee.as<JSObject>(isolate)) {
    const auto name_of = [&](const JSCallable* function, const char* if_anonymous) {
      const Value name = function->shared->name;
      return name == names::empty.value ? MessageArgument(if_anonymous) : MessageArgument(name);
    };
    return throw_type_error(isolate, "Super constructor {} of {} is not a constructor",
                            name_of(callee.as<JSCallable>(isolate), "null"),
                            name_of(running->function, "anonymous class"));
  }
  return throw_type_error(isolate, messages::not_a_constructor,
                          describe_culprit(isolate).value_or(describe(isolate, callee)));
}

Completion<JSObject*> invoke_constructor(Isolate& isolate, JSCallable* callee, Value* values,
                                         uint32_t argument_count, Value new_target) {
  I6_ASSERT(callee->map()->is(Map::IsConstructor) && new_target.is<JSObject>(isolate));
  const bool creates_own = callee->shared->is(SharedFunction::CreatesOwnReceiver);
  const Value receiver = creates_own ? Value::undefined() : Value(TRY(create_receiver(isolate, new_target)));
  values[0] = receiver;
  const Value result = TRY(invoke_callable(isolate, callee, values, argument_count, new_target));
  return (result.is<JSObject>(isolate) ? result : receiver).as<JSObject>(isolate);
}

Completion<Value> call_with_list(Isolate& isolate, Value callee, Value receiver,
                                 std::span<const Value> arguments) {
  if (!is_callable(isolate, callee)) return throw_not_callable(isolate, callee);
  if (arguments.size() > max_argument_count) return throw_stack_overflow(isolate);
  ValueList values(isolate);
  values.push_back(receiver);
  values.append(arguments);
  return invoke_callable(isolate, callee.as<JSCallable>(isolate), values.data(),
                         static_cast<uint32_t>(arguments.size()));
}

Completion<Value> call_with_array_like(Isolate& isolate, Value callee, Value receiver, Value arguments) {
  if (!is_callable(isolate, callee)) return throw_not_callable(isolate, callee);
  if (ShortList list; list.try_fill(isolate, receiver, arguments))
    return invoke_callable(isolate, callee.as<JSCallable>(isolate), list.values, list.count);
  ValueList values(isolate);
  values.push_back(receiver);
  if (!arguments.is_nullish()) TRY(append_array_like(isolate, arguments, values));
  return invoke_callable(isolate, callee.as<JSCallable>(isolate), values.data(),
                         static_cast<uint32_t>(values.size() - 1));
}

Completion<JSObject*> construct_with_list(Isolate& isolate, Value callee, std::span<const Value> arguments,
                                          Value new_target) {
  if (!is_constructor(isolate, callee)) return throw_not_constructor(isolate, callee);
  if (arguments.size() > max_argument_count) return throw_stack_overflow(isolate);
  ValueList values(isolate);
  values.push_back(Value::undefined());
  values.append(arguments);
  return invoke_constructor(isolate, callee.as<JSCallable>(isolate), values.data(),
                            static_cast<uint32_t>(arguments.size()),
                            new_target.is_undefined() ? callee : new_target);
}

Completion<void> append_array_like(Isolate& isolate, Value array_like, ValueList& list) {
  auto* object = array_like.try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, messages::called_on_non_object, "CreateListFromArrayLike");
  const uint64_t length = TRY(length_of_array_like(isolate, object));
  if (length > max_argument_count) return throw_stack_overflow(isolate);
  TRY(reserve_more(list, length));
  const ElementsKind kind = object->elements_kind();
  if (is_fast_or_frozen(kind) && !holds_doubles(kind) && object->type() != Type::MappedArguments &&
      length <= object->elements->length()) {
    const std::span<const Value> elements = object->tagged_elements()->values().first(length);
    if (!is_holey(kind) || std::ranges::find(elements, Value::hole()) == elements.end()) {
      for (const Value element : elements) list.push_back(element);
      return {};
    }
  }
  for (uint64_t index = 0; index < length; ++index) list.push_back(TRY(get_index(isolate, object, index)));
  return {};
}

Completion<Realm*> get_function_realm(Isolate& isolate, JSObject* function) {
  while (true) {
    if (const auto* proxy = Value(function).try_as<JSProxy>(isolate)) {
      if (proxy->target == nullptr)
        return throw_type_error(isolate,
                                "Cannot perform 'GetFunctionRealm' on a proxy that has been revoked");
      function = proxy->target;
    } else if (builtin_of(isolate, function) == Builtin::BoundFunction) {
      function = static_cast<JSFunction*>(function)->context->as<BoundCall>(isolate)->target;
    } else {
      return is_callable(isolate, function) ? realm_of(static_cast<JSCallable*>(function)->shared)
                                            : isolate.realm();
    }
  }
}

}  // namespace i6::internal
