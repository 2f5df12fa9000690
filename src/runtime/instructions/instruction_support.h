// What the instructions that create things do, on values rather than registers, so that every tier can call
// it.
#pragma once

#include "bytecode/feedback.h"
#include "runtime/isolate.h"

namespace i6::internal {

Value coerce_this(Isolate& isolate, Value receiver);
Completion<Value> throw_uninitialized(Isolate& isolate, Value name);
Completion<Value> to_string_value(Isolate& isolate, Value value);
Completion<Value> to_property_key_value(Isolate& isolate, Value value);
Completion<Value> load_prototype(Isolate& isolate, Value object);

I6_INLINE Context* initialize_context(Context* context, Value parent, uint32_t slot_count,
                                      uint32_t hole_count) {
  context->parent.initialize(parent);
  for (uint32_t slot = 0; slot < slot_count; ++slot)
    context->at(slot).initialize(slot < hole_count ? Value::hole() : Value::undefined());
  return context;
}
// `copy` is new, and as long as the original.
// For a variable that holds a HeapNumber or a MutableBox.
Value load_boxed_variable(Isolate& isolate, Value stored, uint8_t* hints);

Context* copy_context_to(Context* copy, const Context* original);
// These two are for at most Context::max_bounded_length() slots.
I6_INLINE Context* create_context(Heap& heap, Value parent, uint32_t slot_count, uint32_t hole_count) {
  return initialize_context(Context::create(heap, slot_count), parent, slot_count, hole_count);
}
Value clone_context(Isolate& isolate, Value context);

// `values` has one for each key.
Value create_object_literal(Isolate& isolate, ObjectSite& site, const FixedArray* keys, uint32_t spare,
                            const Value* values);
Completion<Value> create_array_literal(Isolate& isolate, ArraySite& site, const Value* values,
                                       uint32_t count);
Completion<Value> spread_properties(Isolate& isolate, Value target, Value source, ObjectSite& site);
// The kind that arrays from the site should start with.
ElementsKind learn_elements_kind(const Heap& heap, ArraySite& site);

constexpr RealmMap arguments_map_for(ArgumentsKind kind) {
  return static_cast<RealmMap>(static_cast<uint8_t>(RealmMap::StrictArguments) + static_cast<uint8_t>(kind));
}
// The accessors of `callee` in strict code.
Value callee_thrower(Realm* realm);
Completion<Value> create_arguments(Isolate& isolate, const FrameHeader& frame, ArgumentsKind kind,
                                   Value context, Value slots);
Completion<Value> create_rest(Isolate& isolate, const FrameHeader& frame, uint32_t first);

// StepIterator: the next value; the hole at the end; or `no_shortcut`.
Completion<Value> step_iterator(Isolate& isolate, Value iterator, Value next, IteratorSite& site);
// Parts of that, which run no script. Each gives `no_shortcut`, having done nothing, if it does not apply.
Value step_unobservably(Isolate& isolate, Value iterator, Value next);
// Gives the first of an entry, and leaves the other in RealmSlot::SecondOfPair.
Value step_to_pair(Isolate& isolate, Value iterator, Value next);

// The iterator that the shortcut for arrays has done without.
Value materialize_array_iterator(Isolate& isolate, Value array, Value index);

}  // namespace i6::internal
