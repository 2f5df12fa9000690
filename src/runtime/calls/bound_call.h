// What a bound function, a native closure with Builtin::BoundFunction, has captured.
#pragma once

#include <algorithm>

#include "runtime/realms/builtin_identities.h"
#include "runtime/realms/realm.h"

namespace i6::internal {

struct BoundCall : Record {
  static constexpr uint32_t field_count = 3;
  static constexpr std::string_view name_prefix = "bound ";

  Field<JSCallable> target;
  // For its lazy properties.
  Field<Value> function_length;
  Field<String> target_name;

  // `this` and the arguments follow the fields.
  static constexpr int32_t offset_of(uint32_t index) {
    return static_cast<int32_t>(FixedArray::offset_of(field_count + index));
  }
  std::span<const Value> values() const { return {&at_byte<Value>(offset_of(0)), length() - field_count}; }

  // Reading a function's `length` or `name` in the usual way would make it create all its lazy properties.
  static bool is_described_by_shared(const JSCallable* function) {
    return function->map()->is(Map::HasLazyProperties) &&
           builtin_of(function->heap(), function) != Builtin::BoundFunction;
  }
  static Value remaining_length(const SharedFunction* shared, int64_t bound_count) {
    return Value::smi(std::max<int64_t>(shared->length - bound_count, 0));
  }
  static bool can_name_after(const String* name) {
    return name->length() + name_prefix.size() <= String::max_length;
  }
  // Where a realm keeps the SharedFunction, once it has bound such a function.
  static RealmSlot shared_slot_for(const JSCallable* function) {
    return function->map()->is(Map::IsConstructor) ? RealmSlot::BoundConstructor : RealmSlot::BoundFunction;
  }
};

static_assert(sizeof(BoundCall) == BoundCall::offset_of(0));

}  // namespace i6::internal
