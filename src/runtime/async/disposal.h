// The stack of resources behind `using`, `await using`, DisposableStack and AsyncDisposableStack.
//
// A scope with such declarations is compiled as:
//
//   s = create_resource_stack()
//   try {
//     ... add_resource(s, x), or add_async_resource(s, x), before each binding is initialized ...
//   } finally {
//     if the block threw e: record_disposal_error(s, e)
//     dispose_resources(s)
//   }
//
// With an `await using` among them, the last line is a loop:
//
//     while ((x = dispose_resources(s)) is not the hole) {
//       try { await x } catch (e) { record_disposal_error(s, e) }
//     }
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

Completion<Value> create_resource_stack(Isolate& isolate);

// AddDisposableResource. Both return the value.
Completion<Value> add_resource(Isolate& isolate, Value stack, Value value);
Completion<Value> add_async_resource(Isolate& isolate, Value stack, Value value);

// Remembers an error, in a SuppressedError if there is one already. Returns undefined.
Completion<Value> record_disposal_error(Isolate& isolate, Value stack, Value error);

// DisposeResources, as far as its next Await, whose operand it returns. When no resource is left, it throws
// the remembered error if there is one, and otherwise returns the hole.
Completion<Value> dispose_resources(Isolate& isolate, Value stack);

// For `adopt` and `defer`: disposal will call `callback`, with the argument unless that is the hole.
enum class DisposalHint : uint8_t { Sync, Async };
void add_disposal_callback(Isolate& isolate, Value stack, Value callback, Value argument, DisposalHint hint);

}  // namespace i6::internal
