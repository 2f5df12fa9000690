#include "builtins/collections/collection.h"

namespace i6::internal {

Completion<Value> get_adder(Isolate& isolate, JSObject* collection, StaticName name) {
  const Value adder = TRY(get(isolate, collection, name));
  if (is_callable(isolate, adder)) return adder;
  return throw_type_error(isolate, "'{}' returned for property '{}' of object '{}' is not a function", adder,
                          name, collection);
}

Completion<void> add_entries_from_iterable(Isolate& isolate, JSObject* target, Value iterable, Value adder) {
  return iterate(isolate, TRY(get_iterator(isolate, iterable)), [&](Value item) -> Completion<void> {
    auto* entry = item.try_as<JSObject>(isolate);
    if (entry == nullptr) return throw_type_error(isolate, "Iterator value {} is not an entry object", item);
    const Value key = TRY(get_index(isolate, entry, 0));
    const Value value = TRY(get_index(isolate, entry, 1));
    TRY(call(isolate, adder, target, key, value));
    return {};
  });
}

Completion<void> add_values_from_iterable(Isolate& isolate, JSObject* target, Value iterable, Value adder) {
  return iterate(isolate, TRY(get_iterator(isolate, iterable)), [&](Value value) -> Completion<void> {
    TRY(call(isolate, adder, target, value));
    return {};
  });
}

}  // namespace i6::internal
