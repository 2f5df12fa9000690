// DisposableStack and AsyncDisposableStack.
#include "builtins/builtin.h"
#include "runtime/async/disposal.h"
#include "runtime/async/promise.h"

namespace i6::internal {
namespace {

template <Type Which>
struct JSResourceOwner : ObjectOf<Which> {
  Field<Value> resources;  // Zero once it is disposed.

  bool is_disposed() const { return resources->is_zero(); }
  Value take_resources() {
    const Value taken = resources;
    resources = Value();
    return taken;
  }
};

struct JSDisposableStack : JSResourceOwner<Type::DisposableStack> {
  static constexpr const char* class_name = "DisposableStack";
  static constexpr Intrinsic own_prototype = Intrinsic::DisposableStackPrototype;
  static constexpr DisposalHint hint = DisposalHint::Sync;
};

struct JSAsyncDisposableStack : JSResourceOwner<Type::AsyncDisposableStack> {
  static constexpr const char* class_name = "AsyncDisposableStack";
  static constexpr Intrinsic own_prototype = Intrinsic::AsyncDisposableStackPrototype;
  static constexpr DisposalHint hint = DisposalHint::Async;
};

template <typename Stack>
Completion<Stack*> this_stack(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  if (auto* stack = arguments.receiver().try_as<Stack>(isolate)) return stack;
  return throw_type_error(isolate, "Method {}.prototype.{} called on incompatible receiver {}",
                          Stack::class_name, method_name, arguments.receiver());
}

template <typename Stack>
Completion<Stack*> this_pending_stack(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  Stack* stack = TRY(this_stack<Stack>(isolate, arguments, method_name));
  if (!stack->is_disposed()) return stack;
  return throw_reference_error(isolate, "Cannot call {}.prototype.{} on an already-disposed DisposableStack",
                               Stack::class_name, method_name);
}

template <typename Stack>
Completion<Value> stack_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, Stack::class_name);
  Stack* stack = TRY(create_from_constructor<Stack>(isolate, arguments.new_target, Stack::own_prototype));
  stack->resources = TRY(create_resource_stack(isolate));
  return stack;
}

template <typename Stack>
Completion<Value> stack_use(Isolate& isolate, const Arguments& arguments) {
  const Value resources = TRY(this_pending_stack<Stack>(isolate, arguments, "use"))->resources;
  return Stack::hint == DisposalHint::Sync ? add_resource(isolate, resources, arguments[0])
                                           : add_async_resource(isolate, resources, arguments[0]);
}

template <typename Stack>
Completion<Value> stack_adopt(Isolate& isolate, const Arguments& arguments) {
  const Value resources = TRY(this_pending_stack<Stack>(isolate, arguments, "adopt"))->resources;
  add_disposal_callback(isolate, resources, TRY(require_callable(isolate, arguments[1])), arguments[0],
                        Stack::hint);
  return arguments[0];
}

template <typename Stack>
Completion<Value> stack_defer(Isolate& isolate, const Arguments& arguments) {
  const Value resources = TRY(this_pending_stack<Stack>(isolate, arguments, "defer"))->resources;
  add_disposal_callback(isolate, resources, TRY(require_callable(isolate, arguments[0])), Value::hole(),
                        Stack::hint);
  return Value::undefined();
}

template <typename Stack>
Completion<Value> stack_move(Isolate& isolate, const Arguments& arguments) {
  Stack* stack = TRY(this_pending_stack<Stack>(isolate, arguments, "move"));
  auto* moved = create_object<Stack>(isolate, Stack::own_prototype);
  moved->resources = stack->take_resources();
  return moved;
}

template <typename Stack>
Completion<Value> stack_disposed(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(this_stack<Stack>(isolate, arguments, "disposed"))->is_disposed());
}

Completion<Value> stack_dispose(Isolate& isolate, const Arguments& arguments) {
  auto* stack = TRY(this_stack<JSDisposableStack>(isolate, arguments, "dispose"));
  if (!stack->is_disposed()) TRY(dispose_resources(isolate, stack->take_resources()));
  return Value::undefined();
}

struct AsyncDisposal : Record {
  Field<Value> resources;
  Field<JSPromise> promise;
};

// The loop that runtime/async/disposal.h shows for `await using`, as a continuation.
Completion<void> continue_disposal(Isolate& isolate, Value data, Value result, Value is_rejected) {
  const auto* disposal = data.as<AsyncDisposal>(isolate);
  if (is_rejected.is_true()) TRY(record_disposal_error(isolate, disposal->resources, result));
  while (true) {
    const Completion<Value> awaited = dispose_resources(isolate, disposal->resources);
    if (awaited.threw()) return reject_with_exception(isolate, disposal->promise);
    if (awaited.value().is_hole()) return resolve_promise(isolate, disposal->promise, Value::undefined());
    if (!await_then(isolate, awaited.value(), continue_disposal, data).threw()) return {};
    TRY(record_disposal_error(isolate, disposal->resources, TRY(isolate.catch_exception())));
  }
}

Completion<Value> stack_dispose_async(Isolate& isolate, const Arguments& arguments) {
  const Completion<JSAsyncDisposableStack*> stack =
      this_stack<JSAsyncDisposableStack>(isolate, arguments, "disposeAsync");
  if (stack.threw()) return rejected_promise(isolate, Thrown{});
  if (stack.value()->is_disposed()) return promise_resolve(isolate, Value::undefined());
  auto* disposal = Record::create<AsyncDisposal>(isolate);
  disposal->resources = stack.value()->take_resources();
  disposal->promise = create_promise(isolate);
  TRY(continue_disposal(isolate, disposal, Value::undefined(), Value::boolean(false)));
  return disposal->promise.value();
}

constexpr BuiltinProperty sync_properties[] = {
    link_to(names::constructor, Intrinsic::DisposableStackConstructor),
    method("use", stack_use<JSDisposableStack>, 1),
    link_to("dispose", Intrinsic::DisposableStackDispose),
    method("adopt", stack_adopt<JSDisposableStack>, 2),
    method("defer", stack_defer<JSDisposableStack>, 1),
    method("move", stack_move<JSDisposableStack>, 0),
    accessor("disposed", stack_disposed<JSDisposableStack>),
    link_to(symbols::dispose, Intrinsic::DisposableStackDispose),
    to_string_tag("DisposableStack"),
};

constexpr BuiltinProperty async_properties[] = {
    link_to(names::constructor, Intrinsic::AsyncDisposableStackConstructor),
    method("use", stack_use<JSAsyncDisposableStack>, 1),
    link_to("disposeAsync", Intrinsic::AsyncDisposableStackDisposeAsync),
    method("adopt", stack_adopt<JSAsyncDisposableStack>, 2),
    method("defer", stack_defer<JSAsyncDisposableStack>, 1),
    method("move", stack_move<JSAsyncDisposableStack>, 0),
    accessor("disposed", stack_disposed<JSAsyncDisposableStack>),
    link_to(symbols::async_dispose, Intrinsic::AsyncDisposableStackDisposeAsync),
    to_string_tag("AsyncDisposableStack"),
};

template <typename Stack>
constexpr IntrinsicSpec constructor_spec() {
  return {.function = stack_constructor<Stack>, .name = Stack::class_name, .prototype = Stack::own_prototype};
}

}  // namespace

const IntrinsicSpec disposable_stack_constructor_spec = constructor_spec<JSDisposableStack>();
const IntrinsicSpec disposable_stack_prototype_spec{.properties = sync_properties};
const IntrinsicSpec disposable_stack_dispose_spec{.function = stack_dispose, .name = "dispose"};

const IntrinsicSpec async_disposable_stack_constructor_spec = constructor_spec<JSAsyncDisposableStack>();
const IntrinsicSpec async_disposable_stack_prototype_spec{.properties = async_properties};
const IntrinsicSpec async_disposable_stack_dispose_async_spec{.function = stack_dispose_async,
                                                              .name = "disposeAsync"};

}  // namespace i6::internal
