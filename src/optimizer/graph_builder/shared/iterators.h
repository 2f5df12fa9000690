// Steps of built-in iterators and generators, for `for…of` and for calls of `next`.
#pragma once

#include "optimizer/graph_builder/core/core.h"
#include "optimizer/graph_builder/self_hosted.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal::ir::graph_builder {

// That iterating an unmodified array, and closing its iterator, run no script. False if that is not so.
bool depend_on_plain_iteration(Core& core);

// For a field that holds a natural Smi.
Node* load_position(Core& core, Node* holder, size_t offset);
// Stores the position after this one.
void advance_position(Core& core, Node* iterator, size_t offset, Node* position);

struct ArrayEntry {
  Node* index;
  Node* element;
};

// Takes the usual step of an array iterator of this kind, and adds to `others` where that does not apply.
ArrayEntry step_array_iterator(Core& core, Vector<Path>& others, Node* iterator, IterationKind kind);

// Whether the inlining is still shallow enough for inline_resumption.
bool may_inline_resumption(const Core& core);
// Ends the instruction if the generator is one, and is suspended. Elsewhere it adds to `others`.
void inline_resumption(Core& core, Vector<Path>& others, JSFunction* next, Resumption kind, Node* generator,
                       Node* sent);

}  // namespace i6::internal::ir::graph_builder
