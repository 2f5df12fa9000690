// What a host function has captured in the heap: all that a snapshot keeps of it.
#pragma once

#include "api/binding_path.h"

namespace i6::detail {

struct HostLink : internal::Record {
  internal::Field<internal::Value> self;   // Tells it from what other native functions capture.
  internal::Field<internal::Value> index;  // In the table of HostFunctions.

  // The rest is for binding it again: see rebinding.h.
  internal::Field<internal::String> key;  // Interned. Null if it cannot be bound again.
  internal::Field<internal::Value> ordinal;
  internal::Field<internal::Value> lazy_name_length;  // The key starts with that name.
  internal::Field<internal::Value> is_global;         // The key is the name of its global variable.
  internal::Field<internal::JSFunction> owner_class;  // For a member: the constructor. Or else null.
  internal::Field<BindingPath> path;                  // Null until the host has stored it.
  internal::Field<BindingPath> saved_path;            // What `path` was at the snapshot.

  // Null for anything but a host function.
  static HostLink* of(const internal::Heap& heap, internal::Value value) {
    const auto* function = value.try_as<internal::JSFunction>(heap);
    if (function == nullptr || !function->shared->is(internal::SharedFunction::IsNative)) return nullptr;
    const internal::Value captured = function->context;
    const auto* array = captured.try_as<internal::FixedArray>(heap);
    if (array == nullptr || array->size() != sizeof(HostLink)) return nullptr;
    auto* link = captured.as<HostLink>(heap);
    return link->self.get() == captured ? link : nullptr;
  }
};

}  // namespace i6::detail
