#include "machine/machine.h"

#include <algorithm>

#include "base/check.h"
#include "machine/layout.h"
#include "machine/target.h"

namespace i6::internal::mir {

CompiledCode compile(const Function& function, Annotation annotation) {
  if (debug_build) verify(function);
  CompiledCode code;
  SelectedFunction selected = select_instructions(function);
  const Allocation allocation = allocate_registers(selected, code);
  const std::vector<uint32_t> layout = lay_out(selected, allocation);
  emit_code(selected, allocation, layout, annotation, code);
  std::ranges::sort(code.safepoints, {}, &SafepointPlaces::return_offset);
  return code;
}

}  // namespace i6::internal::mir
