// Finds the places in optimized code whose objects live long, so that they are not copied twice on their way
// to the old generation.
//
// An allocation that finds its run used up names its site, and the collector says later what became of the
// cell. That samples each site in proportion to the bytes it allocates, at no cost to the fast path. When a
// site's verdict changes, its function is compiled again for later calls, to use Heap::allocate_pretenured or
// to stop doing so.
#pragma once

#include "optimizer/site_history.h"
#include "runtime/isolate.h"

namespace i6::internal {

void sample_allocation(Isolate& isolate, const Cell* cell, Code* code, Site site);

// HeapHooks::survival_known. A changed verdict raises Interrupt::CompileFinished, which leads to the second.
void note_survival(Heap& heap, uint64_t key, bool has_survived);
void apply_verdicts(Isolate& isolate);

}  // namespace i6::internal
