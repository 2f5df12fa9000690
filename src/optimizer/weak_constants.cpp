#include "optimizer/weak_constants.h"

#include <algorithm>

#include "objects/weak_list.h"
#include "optimizer/tiering.h"

namespace i6::internal {
namespace {

// The optimizer makes self-hosted functions itself, so nothing else refers to them.
bool is_held_weakly(const Heap& heap, Value constant) {
  if (const auto* function = constant.try_as<JSFunction>(heap))
    return !function->shared->is(SharedFunction::IsSelfHosted);
  return constant.is<JSObject>(heap) || constant.is<Context>(heap);
}

}  // namespace

void weaken_constants(const Code* code) {
  for (uint32_t index = 0; index < code->constants->length(); ++index) {
    const Value constant = code->constants->get(index);
    if (!constant.is_weak() && is_held_weakly(code->heap(), constant))
      code->constants->set(index, constant.weak());
  }
}

void strengthen_running_constants(Heap& heap) {
  auto& isolate = static_cast<Isolate&>(heap);
  for (auto* frame = static_cast<Frame*>(isolate.top_frame); frame != nullptr; frame = frame->previous()) {
    if (!frame->is_optimized()) continue;
    const FixedArray* constants = frame->optimized_code(isolate)->constants;
    for (uint32_t index = 0; index < constants->length(); ++index) {
      const Value constant = constants->get(index);
      I6_ASSERT(!constant.is_cleared());
      if (constant.is_weak()) constants->set(index, constant.strong());
    }
  }
}

void discard_code_with_dead_constants(Heap& heap) {
  WeakList::for_each<Bytecode>(heap, root(heap, Root::Bytecodes), [](const Bytecode* bytecode) {
    if (bytecode->function == nullptr) return;
    for_each_optimized_code(bytecode->function, [](Code* code) {
      if (std::ranges::none_of(code->constants->values(), &Value::is_cleared)) {
        weaken_constants(code);
        return;
      }
      code->is_invalid = true;
      forget_optimized_code(code, Discard::DeadConstant);
    });
  });
}

}  // namespace i6::internal
