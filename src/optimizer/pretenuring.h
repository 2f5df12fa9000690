// Finds the places in optimized code whose objects live long, so that they are not copied twice on their way
// to the old generation.
//
// An allocation that finds its run used up names its site, and the collector says later what became of the
// cell. That samples each site in proportion to the bytes it allocates, at no cost to the fast path. When a
// site's verdict changes, its function is compiled again for later calls, to use Heap::allocate_pretenured or
// to stop doing so.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// A site is the cage offset of a Bytecode cell, and the offset of an instruction in it.
bool is_pretenured_site(const Bytecode* bytecode, uint32_t offset);
void sample_allocation(Isolate& isolate, const Cell* cell, Code* code, uint32_t bytecode, uint32_t offset);

// HeapHooks::survival_known. A changed verdict raises Interrupt::CompileFinished, which leads to the second.
void note_survival(Heap& heap, uint64_t site, bool has_survived);
void apply_verdicts(Isolate& isolate);

}  // namespace i6::internal
