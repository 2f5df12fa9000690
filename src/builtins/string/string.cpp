#include "builtins/string/string.h"

#include "base/unicode/unicode.h"
#include "builtins/iterator_steps.h"
#include "builtins/string/joined_text.h"
#include "objects/string_builder.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

Completion<Value> string_constructor(Isolate& isolate, const Arguments& arguments) {
  const Value value = arguments.size() == 0 ? names::empty.value : arguments[0];
  if (!arguments.is_construct()) {
    const Symbol* symbol = value.try_as<Symbol>(isolate);
    return symbol != nullptr ? symbol_descriptive_string(isolate, symbol) : to_string(isolate, value);
  }
  String* string = TRY(to_flat_string(isolate, value));
  auto* wrapper = TRY(
      create_from_constructor<JSStringWrapper>(isolate, arguments.new_target, Intrinsic::StringPrototype));
  wrapper->value = string;
  return wrapper;
}

Completion<Value> string_from_char_code(Isolate& isolate, const Arguments& arguments) {
  if (arguments.size() == 1)
    return String::from_unit(isolate, static_cast<char16_t>(TRY(to_uint32(isolate, arguments[0]))));
  StringBuilder result(isolate);
  for (const Value code : arguments.rest())
    result.append(static_cast<char16_t>(TRY(to_uint32(isolate, code))));
  return result.finish();
}

Completion<Value> string_from_code_point(Isolate& isolate, const Arguments& arguments) {
  if (arguments.size() == 1 && arguments[0].is_smi() && arguments[0].to_count() <= max_code_unit)
    return String::from_unit(isolate, static_cast<char16_t>(arguments[0].to_count()));
  StringBuilder result(isolate);
  for (const Value code : arguments.rest()) {
    const double point = TRY(to_number(isolate, code));
    if (!(point >= 0 && point <= max_code_point) || point != static_cast<char32_t>(point)) {
      return throw_range_error(isolate, "Invalid code point {}", code);
    }
    result.append_code_point(static_cast<char32_t>(point));
  }
  return result.finish();
}

Completion<Value> string_raw(Isolate& isolate, const Arguments& arguments) {
  JSObject* cooked = TRY(to_object(isolate, arguments[0]));
  JSObject* literals = TRY(to_object(isolate, TRY(get(isolate, cooked, names::raw))));
  const uint64_t count = TRY(length_of_array_like(isolate, literals));
  JoinedText result(isolate);
  for (uint64_t i = 0; i < count && !result.tail().has_overflowed(); ++i) {
    TRY(isolate.check_stack());
    TRY(result.append(TRY(to_string(isolate, TRY(get_index(isolate, literals, i))))));
    if (i + 1 < count && i + 1 < arguments.size())
      TRY(result.append(TRY(to_string(isolate, arguments[i + 1]))));
  }
  return result.finish();
}

// ThisStringValue
Completion<Value> this_string_value(Isolate& isolate, Value receiver, const char* method_name) {
  if (receiver.is<String>(isolate)) return receiver;
  if (const auto* wrapper = receiver.try_as<JSStringWrapper>(isolate)) return wrapper->value.value();
  return throw_type_error(isolate, "String.prototype.{} requires that 'this' be a String", method_name);
}

Completion<Value> string_to_string(Isolate& isolate, const Arguments& arguments) {
  return this_string_value(isolate, arguments.receiver(), "toString");
}

Completion<Value> string_value_of(Isolate& isolate, const Arguments& arguments) {
  return this_string_value(isolate, arguments.receiver(), "valueOf");
}

// ToIntegerOrInfinity, where all that matters about a huge index is its sign.
I6_INLINE Completion<int64_t> to_character_index(Isolate& isolate, Value value) {
  if (value.is_smi()) return value.to_smi();
  return static_cast<int64_t>(
      std::fmin(std::fmax(TRY(to_integer_or_infinity(isolate, value)), INT32_MIN), INT32_MAX));
}

bool has_index(const String* string, int64_t index) {
  return static_cast<uint64_t>(index) < string->length();
}

Completion<Value> string_at(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "at"));
  int64_t index = TRY(to_character_index(isolate, arguments[0]));
  if (index < 0) index += string->length();
  return has_index(string, index) ? String::from_unit(isolate, string->text()[index]) : Value::undefined();
}

Completion<Value> string_char_at(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "charAt"));
  const int64_t index = TRY(to_character_index(isolate, arguments[0]));
  return has_index(string, index) ? String::from_unit(isolate, string->text()[index]) : names::empty.value;
}

Completion<Value> string_char_code_at(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "charCodeAt"));
  const int64_t index = TRY(to_character_index(isolate, arguments[0]));
  return has_index(string, index) ? Value::smi(string->text()[index]) : nan_value;
}

Completion<Value> string_code_point_at(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "codePointAt"));
  const int64_t index = TRY(to_character_index(isolate, arguments[0]));
  return has_index(string, index) ? Value::smi(code_point_at(string->text(), index)) : Value::undefined();
}

Completion<Value> string_concat(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "concat"));
  String* result = TRY(to_string(isolate, arguments.receiver()));
  for (const Value next : arguments.rest())
    result = TRY(String::concat(isolate, result, TRY(to_string(isolate, next))));
  return result;
}

// A position that counts from the end if it is negative.
I6_INLINE Completion<uint32_t> to_relative_position(Isolate& isolate, Value value, uint32_t length,
                                                    uint32_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  const int64_t index = TRY(to_character_index(isolate, value));
  return static_cast<uint32_t>(index < 0 ? std::max<int64_t>(index + length, 0)
                                         : std::min<int64_t>(index, length));
}

Completion<Value> string_slice(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "slice"));
  const uint32_t from = TRY(to_relative_position(isolate, arguments[0], string->length(), 0));
  const uint32_t to = TRY(to_relative_position(isolate, arguments[1], string->length(), string->length()));
  return string->substring(from, std::max(from, to));
}

Completion<Value> string_substring(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "substring"));
  const uint32_t start = TRY(to_position(isolate, arguments[0], string->length(), 0));
  const uint32_t end = TRY(to_position(isolate, arguments[1], string->length(), string->length()));
  return string->substring(std::min(start, end), std::max(start, end));
}

Completion<Value> string_substr(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "substr"));
  const uint32_t start = TRY(to_relative_position(isolate, arguments[0], string->length(), 0));
  const uint32_t rest = string->length() - start;
  return string->substring(start, start + TRY(to_position(isolate, arguments[1], rest, rest)));
}

Completion<Value> string_iterator(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "[Symbol.iterator]"));
  auto* iterator = create_object<JSStringIterator>(isolate, Intrinsic::StringIteratorPrototype);
  iterator->string = string;
  return iterator;
}

Completion<Value> string_iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator = TRY(receiver_as<JSStringIterator>(isolate, arguments, "String Iterator.prototype.next"));
  return result_of_step(isolate, TRY(step_string_iterator(isolate, iterator)));
}

template <HtmlMethod Method>
Completion<Value> string_html(Isolate& isolate, const Arguments& arguments) {
  return create_html(isolate, arguments, Method);
}

template <HtmlMethod Method>
constexpr BuiltinProperty html_method() {
  return method(Method.name, string_html<Method>, Method.has_attribute() ? 1 : 0);
}

JSObject* create_string_prototype(Isolate& isolate, JSObject* parent) {
  auto* prototype = static_cast<JSStringWrapper*>(
      JSObject::create(isolate, Map::create_root(isolate, parent, instance_spec<JSStringWrapper>())));
  prototype->value.initialize(names::empty);
  return prototype;
}

constexpr BuiltinProperty constructor_properties[] = {
    method("fromCharCode", string_from_char_code, 1, Builtin::StringFromCharCode),
    method("fromCodePoint", string_from_code_point, 1, Builtin::StringFromCodePoint),
    method(names::raw, string_raw, 1),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::StringConstructor),
    html_method<HtmlMethod{"anchor", "a", "name"}>(),
    method("at", string_at, 1),
    html_method<HtmlMethod{"big", "big"}>(),
    html_method<HtmlMethod{"blink", "blink"}>(),
    html_method<HtmlMethod{"bold", "b"}>(),
    method("charAt", string_char_at, 1, Builtin::StringCharAt),
    method("charCodeAt", string_char_code_at, 1, Builtin::StringCharCodeAt),
    method("codePointAt", string_code_point_at, 1, Builtin::StringCodePointAt),
    method("concat", string_concat, 1),
    method("endsWith", string_ends_with, 1, Builtin::StringEndsWith),
    html_method<HtmlMethod{"fixed", "tt"}>(),
    html_method<HtmlMethod{"fontcolor", "font", "color"}>(),
    html_method<HtmlMethod{"fontsize", "font", "size"}>(),
    method("includes", string_includes, 1),
    method("indexOf", string_index_of, 1),
    method("isWellFormed", string_is_well_formed, 0),
    html_method<HtmlMethod{"italics", "i"}>(),
    method("lastIndexOf", string_last_index_of, 1),
    html_method<HtmlMethod{"link", "a", "href"}>(),
    method("localeCompare", string_locale_compare, 1),
    method("match", string_match, 1),
    method("matchAll", string_match_all, 1),
    method("normalize", string_normalize, 0),
    method("padEnd", string_pad_end, 1),
    method("padStart", string_pad_start, 1),
    method("repeat", string_repeat, 1),
    method("replace", string_replace, 2),
    method("replaceAll", string_replace_all, 2),
    method("search", string_search, 1),
    method("slice", string_slice, 2, Builtin::StringSlice),
    html_method<HtmlMethod{"small", "small"}>(),
    method("split", string_split, 2),
    html_method<HtmlMethod{"strike", "strike"}>(),
    html_method<HtmlMethod{"sub", "sub"}>(),
    method("substr", string_substr, 2),
    method("substring", string_substring, 2, Builtin::StringSubstring),
    html_method<HtmlMethod{"sup", "sup"}>(),
    method("startsWith", string_starts_with, 1, Builtin::StringStartsWith),
    method(names::to_string, string_to_string, 0, Builtin::StringValueOf),
    method("toWellFormed", string_to_well_formed, 0),
    method("trim", string_trim, 0),
    link_to("trimStart", Intrinsic::StringTrimStart),
    link_to("trimLeft", Intrinsic::StringTrimStart),
    link_to("trimEnd", Intrinsic::StringTrimEnd),
    link_to("trimRight", Intrinsic::StringTrimEnd),
    method("toLocaleLowerCase", string_to_locale_lower_case, 0),
    method("toLocaleUpperCase", string_to_locale_upper_case, 0),
    method("toLowerCase", string_to_lower_case, 0),
    method("toUpperCase", string_to_upper_case, 0),
    method(names::value_of, string_value_of, 0, Builtin::StringValueOf),
    method(symbols::iterator, string_iterator, 0),
};

constexpr BuiltinProperty iterator_properties[] = {
    method(names::next, string_iterator_next, 0, Builtin::StringIteratorNext),
    to_string_tag("String Iterator"),
};

}  // namespace

Thrown throw_nullish_receiver(Isolate& isolate, const char* method_name) {
  return throw_type_error(
      isolate, messages::called_on_nullish,
      std::string(method_name[0] == '[' ? "String.prototype" : "String.prototype.") + method_name);
}

Completion<String*> convert_string_receiver(Isolate& isolate, Value receiver, const char* method_name) {
  TRY(require_coercible_receiver(isolate, receiver, method_name));
  return to_flat_string(isolate, receiver);
}

Completion<String*> string_from_units(Isolate& isolate, Text text) {
  StringBuilder builder(isolate);
  builder.append(text);
  return builder.finish();
}

Completion<Value> step_string_iterator(Isolate& /*isolate*/, JSObject* iterator) {
  auto* state = static_cast<JSStringIterator*>(iterator);
  String* string = state->string;
  const uint32_t position = state->position->to_count();
  if (position == string->length()) return Value::hole();
  const char32_t point = code_point_at(string->text(), position);
  const uint32_t next = position + utf16_length(point);
  state->position.initialize(Value::smi(next));
  return point <= max_latin1 ? single_character(point) : string->substring(position, next);
}

const IntrinsicSpec string_constructor_spec{.function = string_constructor,
                                            .name = "String",
                                            .length = 1,
                                            .prototype = Intrinsic::StringPrototype,
                                            .identity = Builtin::StringConstructor,
                                            .properties = constructor_properties};
const IntrinsicSpec string_prototype_spec{.properties = prototype_properties,
                                          .create = create_string_prototype};
const IntrinsicSpec string_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                   .properties = iterator_properties};

}  // namespace i6::internal
