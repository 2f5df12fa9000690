// The contexts of scopes with so many variables that allocating one can fail.
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"

namespace i6::internal::runtime_functions {

Completion<Value> create_large_context(Isolate& isolate, RuntimeArguments arguments) {
  const uint32_t slot_count = arguments[1].to_count();
  Context* context = TRY(Context::try_create(isolate, slot_count));
  return initialize_context(context, arguments[0], slot_count, arguments[2].to_count());
}

Completion<Value> clone_large_context(Isolate& isolate, RuntimeArguments arguments) {
  const auto* original = arguments[0].as<Context>(isolate);
  return copy_context_to(TRY(Context::try_create(isolate, original->length())), original);
}

}  // namespace i6::internal::runtime_functions
