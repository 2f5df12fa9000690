// What each CPU provides. Private to this folder, but for the registers.
#pragma once

#include "machine/allocation/allocation.h"
#include "machine/x64/registers.h"

namespace i6::internal::mir {

namespace target = x64;

SelectedFunction select_instructions(const Function& function);

// Fills in the code, its comments, and the offsets of the safepoints, which are still in the allocator's
// order.
void emit_code(const SelectedFunction& function, const Allocation& allocation,
               std::span<const uint32_t> layout, Annotation annotation, CompiledCode& code);

}  // namespace i6::internal::mir
