#include <array>

#include "runtime/instructions/runtime_functions.h"

namespace i6::internal {

RuntimeCall runtime_call_for(RuntimeFunction function) {
#define I6_ENTRY(name, implementation) &runtime_functions::implementation,
  static constexpr std::array table{I6_RUNTIME_FUNCTIONS(I6_ENTRY)};
#undef I6_ENTRY
  return table[static_cast<size_t>(function)];
}

}  // namespace i6::internal
