// The JSON object, revivers, and raw JSON.
#include "builtins/json/json.h"

#include "builtins/builtin.h"
#include "builtins/json/syntax_errors.h"
#include "builtins/object/enumeration.h"

namespace i6::internal {
namespace {

// The record of a member as it was parsed, or null.
const JsonParseRecord* member_record(const Heap& heap, const JsonParseRecord* container, PropertyKey key) {
  if (container == nullptr) return nullptr;
  Value found = Value::undefined();
  if (const auto* elements = container->detail->try_as<FixedArray>(heap); elements == nullptr) {
    found = peek_property(container->detail->as<JSObject>(heap), key);
  } else if (key.is_index() && key.index() < elements->length()) {
    found = elements->get(key.index());
  }
  return found.is_undefined() ? nullptr : found.as<JsonParseRecord>(heap);
}

Completion<Value> internalize_json_property(Isolate& isolate, JSObject* holder, PropertyKey key,
                                            Value reviver, const JsonParseRecord* record);

Completion<void> revive_members(Isolate& isolate, JSObject* object, Value reviver,
                                const JsonParseRecord* record) {
  const auto revive = [&](PropertyKey key) -> Completion<bool> {
    const Value value =
        TRY(internalize_json_property(isolate, object, key, reviver, member_record(isolate, record, key)));
    return value.is_undefined() ? delete_property(isolate, object, key, OnFailure::ReturnFalse)
                                : create_data_property(isolate, object, key, value, OnFailure::ReturnFalse);
  };
  if (TRY(is_array(isolate, object))) {
    const uint64_t length = TRY(length_of_array_like(isolate, object));
    for (uint64_t i = 0; i < length; ++i) TRY(revive(PropertyKey::from_integer(isolate, i)));
    return {};
  }
  const JSArray* keys = TRY(enumerable_keys_as_array(isolate, object));
  for (uint32_t i = 0; i < keys->length(); ++i)
    TRY(revive(TRY(to_property_key(isolate, keys->fast_element(i)))));
  return {};
}

Completion<Value> internalize_json_property(Isolate& isolate, JSObject* holder, PropertyKey key,
                                            Value reviver, const JsonParseRecord* record) {
  TRY(isolate.check_stack());
  const Value value = TRY(get(isolate, holder, key));
  if (record != nullptr && !same_value(isolate, record->value, value)) record = nullptr;
  JSObject* context = create_plain_object(isolate, 1);
  if (value.is<JSObject>(isolate)) {
    TRY(revive_members(isolate, value.as<JSObject>(isolate), reviver, record));
  } else if (record != nullptr) {
    context->add_named(names::source, record->detail);
  }
  return call(isolate, reviver, holder, key.to_value(isolate), value, context);
}

Completion<Value> json_parse(Isolate& isolate, const Arguments& arguments) {
  String* source = TRY(to_flat_string(isolate, arguments[0]));
  if (!is_callable(isolate, arguments[1])) return parse_json(isolate, source);
  const JsonParseRecord* record = TRY(parse_json_with_records(isolate, source));
  JSObject* holder = create_plain_object(isolate);
  holder->add_named(names::empty, record->value);
  return internalize_json_property(isolate, holder, names::empty, arguments[1], record);
}

Completion<Value> json_stringify(Isolate& isolate, const Arguments& arguments) {
  return stringify_json(isolate, arguments[0], arguments[1], arguments[2]);
}

Completion<Value> json_raw_json(Isolate& isolate, const Arguments& arguments) {
  String* source = TRY(to_flat_string(isolate, arguments[0]));
  const Value value = TRY(parse_json(isolate, source));
  // The text is valid, so anything up to a space at either end is white space.
  const Text text = source->text();
  if (value.is<JSObject>(isolate) || text[0] <= ' ') return throw_unexpected_in_json(isolate, text, 0);
  if (text[text.length() - 1] <= ' ') return throw_unexpected_in_json(isolate, text, text.length() - 1);
  JSObject* raw =
      JSObject::create(isolate, Map::for_instances(isolate, nullptr, instance_spec<JSRawJson>(1)));
  raw->add_named(names::raw_json, source);
  raw->restrict(Transition::Freeze);
  return raw;
}

Completion<Value> json_is_raw_json(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(arguments[0].is<JSRawJson>(isolate));
}

constexpr BuiltinProperty json_properties[] = {
    method("parse", json_parse, 2),
    method("stringify", json_stringify, 3),
    method(names::raw_json, json_raw_json, 1),
    method("isRawJSON", json_is_raw_json, 1),
    to_string_tag("JSON"),
};

}  // namespace

const IntrinsicSpec json_spec{.properties = json_properties};

}  // namespace i6::internal
