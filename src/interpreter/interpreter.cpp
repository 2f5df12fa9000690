#include "interpreter/interpreter.h"

#include <alloca.h>

#include "base/system/native_stack.h"
#include "bytecode/instructions.h"
#include "objects/observer.h"
#include "runtime/code_cache/code_cache.h"
#include "runtime/errors/errors.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {

// See dispatch_loop.h.
template <typename Unit>
Value run(Isolate& isolate, Frame* frame, const Bytecode* bytecode, uint32_t offset);
template <typename Unit>
int32_t step(Isolate& isolate, Frame* frame, const Bytecode* bytecode);

namespace {

I6_INLINE Value run_from(Isolate& isolate, Frame* frame, const Bytecode* bytecode, uint32_t offset) {
  return I6_UNLIKELY(bytecode->is_wide) ? run<int32_t>(isolate, frame, bytecode, offset)
                                        : run<int16_t>(isolate, frame, bytecode, offset);
}

I6_INLINE const Bytecode* bytecode_of(const Isolate& isolate, const Frame* frame) {
  return frame->function.as<JSFunction>(isolate)
      ->shared.value()
      .as<SharedFunction>(isolate)
      ->bytecode.value()
      .as<Bytecode>(isolate);
}

// The first call, and any that finds the budget used up.
I6_NOINLINE Completion<void> prepare(Isolate& isolate, JSFunction* function) {
  SharedFunction* shared = function->shared;
  if (shared->bytecode == nullptr) TRY(compile_function(isolate, shared));
  const bool is_first_call = shared->bytecode->function == nullptr;
  shared->bytecode->function = shared;
  isolate.stack_cleaner.is_due_at_entry = true;
  isolate.upper.tier_up(isolate, function, nullptr, Tier::Interpreter);
  if (is_first_call) apply_cached_hints(isolate, shared);
  return {};
}

I6_NOINLINE Completion<void> check_stack_for(Isolate& isolate, size_t frame_size) {
  if (Poll::stack_position() - frame_size < isolate.poll.stack_limit) return throw_stack_overflow(isolate);
  return isolate.check_stack();
}

}  // namespace

Value interpret(Isolate& isolate, JSFunction* function, const Value* values, uint32_t argument_count,
                Value new_target) {
  // What the caller holds in them must not end up inside the frame's extent.
  I6_SAVE_PRESERVED_REGISTERS();
  I6_ASSERT(isolate.may.run_script);
  auto* shared = function->shared.value().as<SharedFunction>(isolate);
  if (I6_UNLIKELY(shared->budget <= 0)) {
    if (prepare(isolate, function).threw()) return Value::exception();
    if (shared->has_machine_code())
      return isolate.upper.enter_code(isolate, function, values, argument_count, new_target);
  }
  auto* bytecode = shared->bytecode.value().as<Bytecode>(isolate);
  I6_ASSERT(!isolate.has_exception());
  ++bytecode->call_count;
  shared->budget -= entry_cost(bytecode);

  const size_t registers_size =
      ((size_t{bytecode->register_count} * sizeof(Value)) + alignof(Frame) - 1) & ~(alignof(Frame) - 1);
  if (I6_UNLIKELY(Poll::stack_position() - registers_size <
                  isolate.poll.limit.load(std::memory_order_relaxed))) {
    if (check_stack_for(isolate, registers_size).threw()) return Value::exception();
  }
  auto* memory = static_cast<std::byte*>(alloca(registers_size + sizeof(Frame)));
  auto* frame =
      new (memory + registers_size) Frame(isolate.top_frame, function, values, argument_count, new_target);

  Value* next = frame->registers(bytecode);
  *next++ = function->context;
  const uint32_t passed =
      argument_count < bytecode->parameter_count ? argument_count : bytecode->parameter_count;
  const Value* end = next + 1 + bytecode->parameter_count + bytecode->local_count;
  // These runs are too short to gain from a call to memcpy or from vectors.
  for (uint32_t index = 0; index <= passed; ++index) {
    *next++ = values[index];
    asm volatile("");
  }
  while (next != end) {
    *next++ = Value::undefined();
    asm volatile("");
  }

  isolate.top_frame = frame;
  const Value result = run_from(isolate, frame, bytecode, 0);
  offer_sample(isolate);
  isolate.top_frame = frame->caller;
  return result;
}

Value run_frame(Isolate& isolate, Frame* frame) {
  I6_ASSERT(isolate.top_frame == frame && !frame->is_optimized());
  I6_ASSERT(isolate.may.run_script);
  const Bytecode* bytecode = bytecode_of(isolate, frame);
  if (!isolate.has_exception()) return run_from(isolate, frame, bytecode, frame->position);
  const Handler* handler = bytecode->find_handler(frame->position);
  return handler == nullptr ? Value::exception() : run_from(isolate, frame, bytecode, handler->target);
}

int32_t step(Isolate& isolate, Frame* frame) {
  const Bytecode* bytecode = bytecode_of(isolate, frame);
  return I6_UNLIKELY(bytecode->is_wide) ? step<int32_t>(isolate, frame, bytecode)
                                        : step<int16_t>(isolate, frame, bytecode);
}

}  // namespace i6::internal
