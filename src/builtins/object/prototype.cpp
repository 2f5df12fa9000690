// Object.prototype (ECMA-262, 20.1.3).
#include "builtins/object/prototype.h"

#include "ic/data_cache.h"
#include "objects/string_builder.h"

namespace i6::internal {
namespace {

Completion<Value> object_has_own_property(Isolate& isolate, const Arguments& arguments) {
  const PropertyKey key = TRY(to_property_key(isolate, arguments[0]));
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  if (!key.is_index() && object->type() == Type::Object)
    return Value::boolean(object->find_named(key.name()).exists());
  return Value::boolean(TRY(has_own_property(isolate, object, key)));
}

Completion<Value> object_is_prototype_of(Isolate& isolate, const Arguments& arguments) {
  if (!arguments[0].is<JSObject>(isolate)) return Value::boolean(false);
  const JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  return Value::boolean(TRY(has_in_prototype_chain(isolate, arguments[0], object)));
}

Completion<Value> object_property_is_enumerable(Isolate& isolate, const Arguments& arguments) {
  const PropertyKey key = TRY(to_property_key(isolate, arguments[0]));
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  return Value::boolean(TRY(get_own_property(isolate, object, key)).is_enumerable());
}

Completion<Value> object_to_locale_string(Isolate& isolate, const Arguments& arguments) {
  const Value receiver = arguments.receiver();
  if (receiver.is_nullish())
    return throw_type_error(isolate, messages::called_on_nullish, "Object.prototype.toLocaleString");
  return call(isolate, TRY(get_value(isolate, receiver, names::to_string)), receiver);
}

Completion<Value> object_value_of(Isolate& isolate, const Arguments& arguments) {
  return to_object(isolate, arguments.receiver());
}

Completion<Value> get_proto(Isolate& isolate, const Arguments& arguments) {
  return object_or_null(TRY(get_prototype_of(isolate, TRY(to_object(isolate, arguments.receiver())))));
}

Completion<Value> set_proto(Isolate& isolate, const Arguments& arguments) {
  if (arguments.receiver().is_nullish())
    return throw_type_error(isolate, messages::called_on_nullish, "set Object.prototype.__proto__");
  auto* object = arguments.receiver().try_as<JSObject>(isolate);
  auto* prototype = arguments[0].try_as<JSObject>(isolate);
  if (object != nullptr && (prototype != nullptr || arguments[0].is_null()))
    TRY(set_prototype_of(isolate, object, prototype, OnFailure::Throw));
  return Value::undefined();
}

using AccessorHalf = Value PropertyDescriptor::*;

// __defineGetter__ and __defineSetter__
template <AccessorHalf Half>
Completion<Value> define_accessor_half(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  if (!is_callable(isolate, arguments[1])) {
    return throw_type_error(isolate, "Object.prototype.{}: Expecting function",
                            Half == &PropertyDescriptor::getter ? "__defineGetter__" : "__defineSetter__");
  }
  PropertyDescriptor descriptor{.enumerable = true, .configurable = true};
  descriptor.*Half = arguments[1];
  TRY(define_own_property(isolate, object, TRY(to_property_key(isolate, arguments[0])), descriptor));
  return Value::undefined();
}

// __lookupGetter__ and __lookupSetter__
template <AccessorHalf Half>
Completion<Value> look_up_accessor_half(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  const PropertyKey key = TRY(to_property_key(isolate, arguments[0]));
  while (object != nullptr) {
    TRY(isolate.check_stack());
    const PropertyDescriptor descriptor = TRY(get_own_property(isolate, object, key));
    if (descriptor.exists()) return descriptor.is_accessor() ? descriptor.*Half : Value::undefined();
    object = TRY(get_prototype_of(isolate, object));
  }
  return Value::undefined();
}

enum class Tag : uint8_t {
  Undefined,
  Null,
  Object,
  Array,
  Function,
  Arguments,
  Error,
  String,
  Date,
  RegExp,
  Boolean,
  Number
};

// Scripts compare these with literals, which is quickest if they are interned.
Value text_of(Isolate& isolate, Tag tag) {
  static constexpr const char* texts[] = {"[object Undefined]", "[object Null]",     "[object Object]",
                                          "[object Array]",     "[object Function]", "[object Arguments]",
                                          "[object Error]",     "[object String]",   "[object Date]",
                                          "[object RegExp]",    "[object Boolean]",  "[object Number]"};
  Field<Value>& known = isolate.realm()->slot(RealmSlot::BuiltinTags);
  if (known->is_zero()) known = FixedArray::create(isolate, std::size(texts), Generation::Old);
  Field<Value>& text = known->as<FixedArray>(isolate)->at(static_cast<size_t>(tag));
  if (text->is_zero()) text = String::intern(isolate, texts[static_cast<size_t>(tag)]);
  return text;
}

Completion<Tag> builtin_tag(Isolate& isolate, Value value) {
  switch (value.is_smi() ? Type::Number : value.as<HeapObject>(isolate)->map()->type) {
    case Type::Array: return Tag::Array;
    case Type::Arguments:
    case Type::MappedArguments: return Tag::Arguments;
    case Type::Error: return Tag::Error;
    case Type::String:
    case Type::StringWrapper: return Tag::String;
    case Type::Date: return Tag::Date;
    case Type::RegExp: return Tag::RegExp;
    case Type::Number: return Tag::Number;
    case Type::Oddball: return Tag::Boolean;
    case Type::PrimitiveWrapper: return builtin_tag(isolate, value.as<JSPrimitiveWrapper>(isolate)->value);
    case Type::Proxy:
      if (TRY(is_array(isolate, value))) return Tag::Array;
      [[fallthrough]];
    default: return is_callable(isolate, value) ? Tag::Function : Tag::Object;
  }
}

// A getter is to see a wrapper, and not the primitive.
Completion<Value> get_custom_tag(Isolate& isolate, Value value) {
  if (const Value known = data_cache::load_quickly(isolate, value, symbols::to_string_tag); !known.is_hole())
    return known;
  return get(isolate, TRY(to_object(isolate, value)), symbols::to_string_tag);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::ObjectConstructor),
    method("__defineGetter__", define_accessor_half<&PropertyDescriptor::getter>, 2),
    method("__defineSetter__", define_accessor_half<&PropertyDescriptor::setter>, 2),
    method("hasOwnProperty", object_has_own_property, 1, Builtin::ObjectHasOwnProperty),
    method("__lookupGetter__", look_up_accessor_half<&PropertyDescriptor::getter>, 1),
    method("__lookupSetter__", look_up_accessor_half<&PropertyDescriptor::setter>, 1),
    method("isPrototypeOf", object_is_prototype_of, 1),
    method("propertyIsEnumerable", object_property_is_enumerable, 1),
    method(names::to_string, object_to_string, 0),
    method(names::value_of, object_value_of, 0),
    accessor(names::proto, get_proto, set_proto),
    method(names::to_locale_string, object_to_locale_string, 0),
};

}  // namespace

Completion<Value> object_to_string(Isolate& isolate, const Arguments& arguments) {
  const Value value = arguments.receiver();
  if (value.is_nullish()) return text_of(isolate, value.is_null() ? Tag::Null : Tag::Undefined);
  const Tag fallback = TRY(builtin_tag(isolate, value));
  const auto* tag = TRY(get_custom_tag(isolate, value)).try_as<String>(isolate);
  if (tag == nullptr) return text_of(isolate, fallback);
  StringBuilder text(isolate);
  text.append(Text("[object "));
  text.append(tag);
  text.append(']');
  return text.finish();
}

const IntrinsicSpec object_prototype_spec{.parent = Intrinsic::None, .properties = prototype_properties};

}  // namespace i6::internal
