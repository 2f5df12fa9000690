// GroupBy (ECMA-262, 7.3), for Object.groupBy and Map.groupBy.
#pragma once

#include "builtins/builtin.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {

// `group_for(label)` returns a Completion<JSArray*>, to which the value is appended. No script sees the
// groups before the end, so they can be collected in the result directly.
template <typename Lookup>
Completion<void> group_by(Isolate& isolate, const Arguments& arguments, const char* method_name,
                          Lookup&& group_for) {
  if (arguments[0].is_nullish()) return throw_type_error(isolate, messages::called_on_nullish, method_name);
  const JSCallable* callback = TRY(require_callable(isolate, arguments[1]));
  int64_t index = 0;
  return iterate(isolate, TRY(get_iterator(isolate, arguments[0])), [&](Value value) -> Completion<void> {
    const Value label =
        TRY(call(isolate, callback, Value::undefined(), value, make_integer(isolate, index++)));
    return TRY(group_for(label))->push(value);
  });
}

}  // namespace i6::internal
