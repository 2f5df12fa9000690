#include "api/assembly.h"

#include "builtins/builtin.h"
#include "ic/inline_cache.h"
#include "interpreter/interpreter.h"
#include "optimizer/tiering.h"

namespace i6::internal {

Isolate* assemble_isolate(const Flags& flags, size_t heap_limit, size_t stack_size) {
  IsolateHooks hooks;
  hooks.interpret = interpret;
  hooks.tier_up = tier_up;
  install_builtin_hooks(hooks);
  Isolate* isolate = Isolate::create(flags, heap_limit, hooks);
  if (isolate == nullptr) return nullptr;
  isolate->hooks.after_major_collection = clean_inline_caches;
  isolate->use_current_stack(stack_size);
  Realm::create(*isolate);
  return isolate;
}

}  // namespace i6::internal
