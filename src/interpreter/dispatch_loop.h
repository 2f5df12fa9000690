// The interpreter's loop, and its single step, for each width of bytecode. Private to this folder: each is
// instantiated in a file of its own, since they are slow to compile.
#pragma once

#include "base/system/native_stack.h"
#include "interpreter/executor.h"
#include "objects/long_work.h"

namespace i6::internal {

template <typename Unit>
Value run(Isolate& isolate, Frame* frame, const Bytecode* bytecode, uint32_t offset) {
  static const void* const handlers[] = {
#define I6_ADDRESS(name, operands) &&handle_##name,
      I6_INSTRUCTIONS(I6_ADDRESS, I6_IGNORE)
#undef I6_ADDRESS
  };
  frame->extend_to(stack_pointer());
  Executor<Unit> execute(isolate, frame, bytecode);
  const Unit* pc = execute.at(offset);
  Value result;

  // Each returns null to leave the loop: with the function's result, or with the exception marker.
  const auto handle = [&]<typename Instruction>(const Instruction& op)
                          __attribute__((always_inline)) -> const Unit* {
    result = Value::exception();
    if constexpr (Instruction::id == Opcode::Return || Instruction::id == Opcode::Suspend) {
      if constexpr (Instruction::id == Opcode::Suspend) execute(op);
      // A deep recursion can do any amount of work on its way back.
      if (I6_LIKELY(!check_stop(isolate).threw())) result = execute.in(op.source);
      return nullptr;
    } else if constexpr (Instruction::id == Opcode::Loop) {
      const Unit* header = execute.jump(op, op.target);
      SharedFunction* shared = bytecode->function.operator->();
      shared->budget += op.target - 1;
      if (I6_LIKELY(shared->budget >= 0 && !isolate.poll.is_due())) return header;
      if (execute.enter(op).check_stack().threw()) return nullptr;
      if (shared->budget >= 0) return header;
      frame->position = execute.offset_of(header);
      result =
          isolate.upper.tier_up(isolate, frame->function.as<JSFunction>(isolate), frame, Tier::Interpreter);
      frame->extend_to(stack_pointer());  // Baseline code has extended it further.
      if (result == keep_running) return header;
      if (result == frame_has_moved_on && !isolate.has_exception()) return execute.at(frame->position);
      // If the frame is finished, the higher tier has tried its handlers.
      if (result != frame_has_moved_on) frame->position = static_cast<int32_t>(bytecode->unit_count());
      if (result == frame_has_moved_on) result = Value::exception();
      return nullptr;
    } else {
      return execute(op);
    }
  };

  goto* handlers[*pc];
#define I6_HANDLER(name, operands)                                           \
  handle_##name : pc = handle(*reinterpret_cast<const op::name<Unit>*>(pc)); \
  if (I6_UNLIKELY(pc == nullptr)) goto leave;                                \
  goto* handlers[*pc];
  I6_INSTRUCTIONS(I6_HANDLER, I6_IGNORE)
#undef I6_HANDLER

leave:
  if (I6_LIKELY(!result.is_exception())) return result;
  const Handler* handler = bytecode->find_handler(frame->position);
  if (handler == nullptr) return result;
  pc = execute.at(handler->target);
  goto* handlers[*pc];
}

template <typename Unit, typename Instruction>
I6_NOINLINE int32_t step_one(Isolate& isolate, Frame* frame, const Bytecode* bytecode) {
  if constexpr (Instruction::id == Opcode::Return || Instruction::id == Opcode::Loop) {
    I6_UNREACHABLE();
  } else {
    const uint32_t extent = frame->extent;
    frame->extend_to(stack_pointer());
    Executor<Unit> execute(isolate, frame, bytecode);
    const Unit* next = execute(*reinterpret_cast<const Instruction*>(execute.at(frame->position)));
    frame->extent = extent;
    return next == nullptr ? -1 : execute.offset_of(next);
  }
}

template <typename Unit>
int32_t step(Isolate& isolate, Frame* frame, const Bytecode* bytecode) {
  switch (static_cast<Opcode>(reinterpret_cast<const Unit*>(bytecode->units())[frame->position])) {
#define I6_CASE(name, operands) \
  case Opcode::name: return step_one<Unit, op::name<Unit>>(isolate, frame, bytecode);
    I6_INSTRUCTIONS(I6_CASE, I6_IGNORE)
#undef I6_CASE
  }
  __builtin_unreachable();
}

}  // namespace i6::internal
