// The order of the blocks in the code. Private to this folder.
#pragma once

#include "machine/allocation/allocation.h"

namespace i6::internal::mir {

// Each block is followed by its likeliest successor where that can be, and blocks that seldom run come last.
// A loop that tests at its top is rotated, so that each turn takes one jump rather than two. Blocks that only
// jump on are left out, and the edges into them are redirected.
std::vector<uint32_t> lay_out(SelectedFunction& function, const Allocation& allocation);

bool has_moves(const SelectedFunction& function, Slice moves);

}  // namespace i6::internal::mir
