// What the collector needs to know about frames. heap/stack_roots.h has the whole picture.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// HeapHooks::describe_stack
void describe_frames(Heap& heap, StackMap& map);
// HeapHooks::clear_dead_values
void clear_dead_registers(Heap& heap);

// The parts of the first that are the same in every tier.
void describe_header(const Heap& heap, const Frame* frame, StackMap& map);
void describe_arguments(const Frame* frame, const Bytecode* bytecode, StackMap& map);

}  // namespace i6::internal
