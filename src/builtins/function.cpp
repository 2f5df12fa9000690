// Function (ECMA-262, 20.2), bound functions (10.4.1) and %ThrowTypeError%.
#include <algorithm>

#include "base/unicode/unicode.h"
#include "builtins/builtin.h"
#include "bytecode/decoder.h"
#include "runtime/calls/bound_call.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

Completion<Value> function_constructor(Isolate& isolate, const Arguments& arguments) {
  return create_dynamic_function(isolate, arguments, DynamicFunctionKind::Normal);
}

Completion<Value> function_prototype(Isolate& /*isolate*/, const Arguments& /*arguments*/) {
  return Value::undefined();
}

Completion<JSCallable*> this_callable(Isolate& isolate, Value receiver, const char* method_name) {
  if (I6_LIKELY(is_callable(isolate, receiver))) return receiver.as<JSCallable>(isolate);
  const String* type = type_of(isolate, receiver);
  const std::string kind = receiver.is_nullish()
                               ? describe(isolate, receiver)
                               : (receiver.is<JSObject>(isolate) ? "an " : "a ") + type->to_utf8();
  return throw_type_error(isolate, "Function.prototype.{} was called on {}, which is {} and not a function",
                          method_name, receiver, kind);
}

Completion<Value> function_call(Isolate& isolate, const Arguments& arguments) {
  JSCallable* callee = TRY(this_callable(isolate, arguments.receiver(), "call"));
  if (arguments.size() == 0) return call(isolate, callee, Value::undefined());
  // Without the first, the values are already laid out as the callee wants them.
  return invoke_callable(isolate, callee, arguments.values + 1, arguments.size() - 1);
}

Completion<Value> function_apply(Isolate& isolate, const Arguments& arguments) {
  const JSCallable* callee = TRY(this_callable(isolate, arguments.receiver(), "apply"));
  if (arguments[1].is_nullish()) return call(isolate, callee, arguments[0]);
  return call_with_array_like(isolate, callee, arguments[0], arguments[1]);
}

Completion<Value> call_bound_function(Isolate& isolate, const Arguments& arguments) {
  const auto* bound = arguments.captured(isolate).as<BoundCall>(isolate);
  const std::span<const Value> first = bound->values();
  const size_t total = first.size() + arguments.size();
  const auto count = static_cast<uint32_t>(total - 1);
  if (constexpr size_t few = 8; total <= few && !arguments.is_construct()) {
    Value all[few];
    for (size_t index = 0; index < total; ++index)
      all[index] = index < first.size() ? first[index] : arguments.rest()[index - first.size()];
    return invoke_callable(isolate, bound->target, all, count);
  }
  if (total > max_argument_count) return throw_stack_overflow(isolate);
  ValueList values(isolate);
  values.append(first);
  values.append(arguments.rest());
  if (!arguments.is_construct()) return invoke_callable(isolate, bound->target, values.data(), count);
  const Value new_target =
      arguments.new_target == arguments.function ? bound->target.value() : arguments.new_target;
  return invoke_constructor(isolate, bound->target, values.data(), count, new_target);
}

const SharedFunction* shared_for_binding(Isolate& isolate, const JSCallable* target) {
  Realm* realm = isolate.realm();
  Field<Value>& shared = realm->slot(BoundCall::shared_slot_for(target));
  if (I6_UNLIKELY(shared->is_zero())) {
    const uint16_t flags =
        SharedFunction::IsHiddenFromTraces |
        (is_constructor(isolate, target) ? SharedFunction::IsConstructor : SharedFunction::Flag{});
    shared = shared_for_native(
        realm, {.function = call_bound_function, .flags = flags, .identity = Builtin::BoundFunction});
  }
  return shared->as<SharedFunction>(isolate);
}

Completion<Value> length_for_binding(Isolate& isolate, JSCallable* target, int64_t bound_count) {
  if (BoundCall::is_described_by_shared(target))
    return BoundCall::remaining_length(target->shared, bound_count);
  const Value length = TRY(has_own_property(isolate, target, names::length))
                           ? TRY(get(isolate, target, names::length))
                           : Value();
  if (!is_number(isolate, length)) return Value::smi(0);
  return make_number(
      isolate, std::fmax(TRY(to_integer_or_infinity(isolate, length)) - static_cast<double>(bound_count), 0));
}

Completion<String*> name_for_binding(Isolate& isolate, JSCallable* target) {
  const Value name = BoundCall::is_described_by_shared(target) ? target->shared->name.get()
                                                               : TRY(get(isolate, target, names::name));
  auto* string = (name.is<String>(isolate) ? name : names::empty).as<String>(isolate);
  if (!BoundCall::can_name_after(string)) return throw_range_error(isolate, messages::invalid_string_length);
  return string;
}

Completion<Value> function_bind(Isolate& isolate, const Arguments& arguments) {
  auto* target = arguments.receiver().try_as<JSCallable>(isolate);
  if (target == nullptr) return throw_type_error(isolate, "Bind must be called on a function");
  JSObject* prototype =
      target->type() == Type::Proxy ? TRY(get_prototype_of(isolate, target)) : target->prototype();
  const Value length = TRY(length_for_binding(isolate, target, std::ssize(arguments.rest(1))));
  String* name = TRY(name_for_binding(isolate, target));

  const uint32_t count = std::max<uint32_t>(arguments.size(), 1);
  FixedArray* words = TRY(FixedArray::try_create(isolate, BoundCall::field_count + count));
  for (uint32_t index = 0; index < count; ++index)
    words->at(BoundCall::field_count + index).initialize(arguments[index]);
  auto* bound = reinterpret_cast<BoundCall*>(words);
  bound->target.initialize(target);
  bound->function_length.initialize(length);
  bound->target_name.initialize(name);
  JSFunction* function = JSFunction::create(isolate, shared_for_binding(isolate, target), bound);
  if (function->prototype() != prototype) TRY(function->set_prototype(prototype));
  return function;
}

// The text has to parse as a function, which it would not with a name such as "get $&".
bool is_showable_name(std::string_view name) {
  return std::ranges::all_of(name, [](char character) {
    return is_identifier_part(static_cast<uint8_t>(character)) ||
           std::string_view(" [.]").find(character) != std::string_view::npos;
  });
}

Completion<Value> function_to_string(Isolate& isolate, const Arguments& arguments) {
  const auto* function = arguments.receiver().try_as<JSCallable>(isolate);
  if (function == nullptr)
    return throw_type_error(isolate, "Function.prototype.toString requires that 'this' be a Function");
  const SharedFunction* shared = function->shared;
  if (!shared->is(SharedFunction::IsNative))
    return shared->script->source->substring(shared->source_start, shared->source_end);
  const std::string name = shared->name->as<String>(isolate)->to_utf8();
  return String::from_utf8(isolate,
                           "function " + (is_showable_name(name) ? name : "") + "() { [native code] }");
}

Completion<Value> function_has_instance(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(ordinary_has_instance(isolate, arguments.receiver(), arguments[0])));
}

bool is_plain_sloppy_function(const Heap& heap, Value value) {
  const auto* function = value.try_as<JSFunction>(heap);
  return function != nullptr && function->shared->exposes_calls();
}

// One getter must serve both `caller` and `arguments`, so only the instruction that reached it can tell
// which.
bool is_reading_caller(Isolate& isolate) {
  ActivationIterator reader(isolate);
  reader.advance();
  if (reader.done() || reader->function->shared->is(SharedFunction::IsNative)) return false;
  const Bytecode* bytecode = reader->function->shared->bytecode;
  const Decoder instruction(bytecode, reader->offset);
  if (instruction.opcode() != Opcode::GetNamed && instruction.opcode() != Opcode::GetMethod) return false;
  return bytecode->constant(instruction.as<op::GetNamed>().name) == names::caller.value;
}

// The function that made the latest running call of `callee`, unless it is one that must stay hidden.
Value find_caller(Isolate& isolate, Value callee) {
  bool is_below_callee = false;
  for (ActivationIterator call(isolate); !call.done(); call.advance()) {
    const SharedFunction* shared = call->function->shared;
    if (is_below_callee && !shared->is(SharedFunction::IsNative) && !shared->is(SharedFunction::IsTopLevel)) {
      return is_plain_sloppy_function(isolate, call->function) ? Value(call->function) : Value::null();
    }
    is_below_callee = is_below_callee || Value(call->function) == callee;
  }
  return Value::null();
}

// A new arguments object for the latest running call of `callee`, which aliases nothing.
Completion<Value> find_arguments(Isolate& isolate, Value callee) {
  for (ActivationIterator call(isolate); !call.done(); call.advance()) {
    if (Value(call->function) != callee) continue;
    ValueList values(isolate);
    values.push_back(Value::undefined());
    call.read_arguments(values);
    const Frame copy(nullptr, callee, values.data(), static_cast<uint32_t>(values.size() - 1),
                     Value::undefined());
    return create_arguments(isolate, copy, ArgumentsKind::Sloppy, Value(), Value());
  }
  return Value::null();
}

// Old code reads `caller` and `arguments` of sloppy functions, and expects null where they are not known.
Completion<Value> throw_restricted_access(Isolate& isolate, const Arguments& arguments) {
  if (is_plain_sloppy_function(isolate, arguments.receiver())) {
    if (is_reading_caller(isolate)) return find_caller(isolate, arguments.receiver());
    return find_arguments(isolate, arguments.receiver());
  }
  return throw_type_error(isolate,
                          "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode "
                          "functions or the arguments objects for calls to them");
}

void freeze_thrower(Isolate& /*isolate*/, Realm* /*realm*/, JSObject* thrower) {
  for (const Value name : {names::length, names::name})
    thrower->redefine_named(name, thrower->read(find_own_slot(thrower, name)), Attributes::None);
  thrower->restrict(Transition::PreventExtensions);
}

// AddRestrictedFunctionProperties
void add_restricted_properties(Isolate& isolate, Realm* realm, JSObject* prototype) {
  const JSObject* thrower = realm->intrinsic(Intrinsic::ThrowTypeError);
  const AccessorPair* pair = AccessorPair::create(isolate, thrower, thrower);
  for (const Value name : {names::arguments, names::caller})
    prototype->add_named(name, pair, Attributes::Configurable | Attributes::Accessor);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::FunctionConstructor),
    method(names::apply, function_apply, 2, Builtin::FunctionApply),
    method("bind", function_bind, 1, Builtin::FunctionBind),
    method("call", function_call, 1, Builtin::FunctionCall),
    method(names::to_string, function_to_string, 0),
    method(symbols::has_instance, function_has_instance, 1, Builtin::FunctionHasInstance)
        .with(Attributes::None),
};

}  // namespace

const IntrinsicSpec function_constructor_spec{.function = function_constructor,
                                              .name = "Function",
                                              .length = 1,
                                              .prototype = Intrinsic::FunctionPrototype};
const IntrinsicSpec function_prototype_spec{
    .function = function_prototype, .properties = prototype_properties, .finish = add_restricted_properties};
const IntrinsicSpec throw_type_error_spec{.function = throw_restricted_access, .finish = freeze_thrower};

}  // namespace i6::internal
