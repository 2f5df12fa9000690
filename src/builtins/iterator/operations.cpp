// What the methods of Iterator share.
#include "builtins/iterator/iterator.h"

namespace i6::internal {

Completion<JSObject*> this_iterator(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  if (auto* iterator = arguments.receiver().try_as<JSObject>(isolate)) return iterator;
  return throw_type_error(isolate, "Iterator.prototype.{} called on non-object", method_name);
}

Completion<IteratorRecord> open_for_callback(Isolate& isolate, const Arguments& arguments,
                                             const char* method_name) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, method_name));
  if (require_callable(isolate, arguments[0]).threw()) return iterator_close_on_throw(isolate, iterator);
  return get_iterator_direct(isolate, iterator);
}

Completion<bool> iterator_skip(Isolate& isolate, IteratorRecord record) {
  const Value result = TRY(call(isolate, record.next, record.iterator));
  if (!result.is<JSObject>(isolate))
    return throw_type_error(isolate, messages::iterator_result_not_an_object, result);
  return !to_boolean(isolate, TRY(get(isolate, result.as<JSObject>(isolate), names::done)));
}

Completion<IteratorRecord> get_iterator_flattenable(Isolate& isolate, Value value, Strings strings,
                                                    const char* method_name) {
  if (!value.is<JSObject>(isolate) && (strings == Strings::Reject || !value.is<String>(isolate)))
    return throw_type_error(isolate, messages::called_on_non_object, method_name);
  const Value method = TRY(get_method(isolate, value, symbols::iterator));
  if (!method.is_undefined()) return get_iterator_from_method(isolate, value, method);
  if (!value.is<JSObject>(isolate)) return throw_type_error(isolate, messages::not_iterable, value);
  return get_iterator_direct(isolate, value.as<JSObject>(isolate));
}

Completion<double> require_count_in_range(Isolate& isolate, double count, Value given) {
  if (std::isnan(count) || count < 0) return throw_range_error(isolate, "{} must be positive", given);
  if (std::isfinite(count) && count > static_cast<double>(max_safe_integer))
    return throw_range_error(isolate, "{} is above the largest safe integer", given);
  return count;
}

bool is_text(Isolate& isolate, Value value, const char* text) {
  return value.is<String>(isolate) &&
         String::equals(value.as<String>(isolate), String::intern(isolate, Text(text)));
}

}  // namespace i6::internal
