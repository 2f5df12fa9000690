#include "objects/observer.h"

#include "objects/function.h"

namespace i6::internal {

// A native function has no source.
uint32_t& displaced_native(SharedFunction* function) { return function->source_start; }

int32_t real_native(SharedFunction* function) {
  const uint32_t displaced = displaced_native(function);
  return displaced != 0 ? static_cast<int32_t>(displaced) : function->native;
}

}  // namespace i6::internal
