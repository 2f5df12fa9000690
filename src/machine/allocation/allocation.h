// Register allocation.
//
//   lifetimes.h     Where each value is live and used, and which values would like to share their places.
//   allocator.h     Walks the code once, and splits each lifetime wherever its register is needed for
//                   something dearer. At the start of a block it chooses what is in registers by how often
//                   each way in is taken, and at the start of a loop by what the loop uses.
//   parallel_move.h Puts moves that must seem simultaneous in an order.
//   spilling.cpp    Afterwards decides where each value is best saved, and gives out the slots.
//
// One invariant holds everywhere: a live value that is not in a register is in its slot. A value never
// changes, so once it is saved it stays so. A safepoint then needs to record only what is in the registers.
//
// The rejected alternative is a backtracking allocator, which places whole lifetimes in the order of their
// weights. It takes several times as long, and gains little where most calls clobber every register.
#pragma once

#include "machine/machine.h"
#include "machine/selected.h"

namespace i6::internal::mir {

struct Allocation {
  // By value: it is stored in its slot right after it is defined.
  std::vector<bool> is_saved_at_definition;
};

// Gives each operand its place, and adds the moves. Fills in all of `code` that says where values are.
Allocation allocate_registers(SelectedFunction& function, CompiledCode& code);

}  // namespace i6::internal::mir
