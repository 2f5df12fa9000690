#include "api/assembly.h"

#include "builtins/builtin.h"
#include "builtins/caches.h"
#include "ic/inline_cache.h"
#include "inspect/native_syntax.h"
#include "interpreter/interpreter.h"
#include "optimizer/tiering.h"
#include "optimizer/weak_constants.h"
#include "runtime/calls/frame_roots.h"
#include "runtime/scripts/bytecode_flushing.h"

namespace i6::internal {

Isolate* assemble_isolate(const Flags& flags, size_t heap_limit, uint64_t snapshot_identity) {
  IsolateHooks hooks;
  hooks.interpret = interpret;
  hooks.call_native_syntax = call_native_syntax;
  install_builtin_hooks(hooks);
  Isolate* isolate = Isolate::create(flags, heap_limit, hooks, snapshot_identity);
  if (isolate == nullptr) return nullptr;
  isolate->hooks.after_major_collection = [](Heap& heap) {
    clean_inline_caches(heap);
    discard_code_with_dead_constants(heap);
    age_caches(static_cast<Isolate&>(heap));
  };
  isolate->hooks.describe_stack = describe_frames;
  isolate->hooks.clear_dead_values = [](Heap& heap) {
    clear_dead_registers(heap);
    strengthen_running_constants(heap);
  };
  isolate->hooks.before_marking = [](Heap& heap, std::span<const uint32_t> stack_roots) {
    flush_cold_functions(heap, stack_roots);
    release_caches(static_cast<Isolate&>(heap));
  };
  install_tiering_hooks(*isolate);
  return isolate;
}

}  // namespace i6::internal
