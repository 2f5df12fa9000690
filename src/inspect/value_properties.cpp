#include "inspect/value_properties.h"

#include <algorithm>

#include "inspect/value_names.h"
#include "runtime/calls/calls.h"
#include "runtime/modules/module.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {
namespace {

bool is_plain_word(Text text) {
  for (uint32_t index = 0; index < text.length(); ++index) {
    if (!is_ascii_word_character(text[index])) return false;
  }
  return !text.empty() && !is_decimal_digit(text[0]);
}

Completion<std::string> format_key(ValueFormatter& formatter, PropertyKey key) {
  constexpr uint32_t max_shown_length = 10000;
  Isolate& isolate = formatter.isolate;
  const Value name = key.to_value(isolate);
  const auto* symbol = name.try_as<Symbol>(isolate);
  String* string =
      symbol == nullptr ? name.as<String>(isolate) : TRY(symbol_descriptive_string(isolate, symbol));
  const Text spelling = TRY(string->flatten()).slice(0, std::min(string->length(), max_shown_length));
  if (symbol != nullptr) return formatter.tone(TRY(escaped(isolate, spelling, '\'')), Tone::Text);
  // Written plainly, this key would set the prototype.
  if (spelling == "__proto__") return std::string("['__proto__']");
  if (is_plain_word(spelling)) return spelling.to_utf8();
  return formatter.tone(TRY(quoted(isolate, spelling)), Tone::Text);
}

bool calls_getter(CalledGetters which, const PropertyDescriptor& property) {
  if (property.getter.is_undefined()) return false;
  const bool has_setter = !property.setter.is_undefined();
  return which == CalledGetters::All ||
         which == (has_setter ? CalledGetters::WithSetter : CalledGetters::WithoutSetter);
}

// `label` is "[Getter" or the like, with its bracket still open.
Completion<void> format_getter_result(ValueFormatter& formatter, JSObject* receiver, Value getter,
                                      const std::string& label, std::string& text) {
  Isolate& isolate = formatter.isolate;
  const Completion<Value> result = call(isolate, getter, receiver);
  if (!result.threw() && result.value().is<JSObject>(isolate)) {
    text += formatter.tone(label + "]", Tone::Special) + " ";
    return formatter.format(result.value(), text);
  }
  text += formatter.tone(label + ":", Tone::Special) + " ";
  if (result.threw()) {
    text += "<Inspection threw (";
    TRY(formatter.format(TRY(isolate.catch_exception()), text));
    text += ")>";
  } else {
    TRY(formatter.format(result.value(), text));
  }
  text += formatter.tone("]", Tone::Special);
  return {};
}

// The older layout sets a value in by one more column, and starts a long one on a new line.
Completion<void> format_legacy_value(ValueFormatter& formatter, Value value, std::string& text) {
  std::string shown;
  TRY(formatter.format_further_in(1, value, shown));
  const bool is_long = static_cast<double>(width_of(shown)) > formatter.options.break_length;
  append_indented(text, is_long ? "\n" : " ", formatter.indentation() + 1);
  text += shown;
  return {};
}

Completion<void> list_property(ValueFormatter& formatter, JSObject* holder, JSObject* receiver,
                               Value compact_key, Listing& listing) {
  Isolate& isolate = formatter.isolate;
  const PropertyKey key = PropertyKey::from_compact(isolate, compact_key);
  std::string& text = listing.entries.emplace_back(TRY(format_key(formatter, key)));
  TRY(formatter.hold(text.size()));
  const Completion<PropertyDescriptor> found = get_own_property(isolate, holder, key);
  if (found.threw()) {
    // Only a module's export can throw here, before its declaration has run.
    TRY(isolate.catch_exception());
    text += ": " + formatter.tone("<uninitialized>", Tone::Special);
    return {};
  }
  const PropertyDescriptor property = found.value();
  if (property.exists() && !property.is_enumerable() && !text.starts_with('[')) text = "[" + text + "]";
  text += ":";
  if (formatter.options.compact.is_legacy && !listing.is_array && property.is_data())
    return format_legacy_value(formatter, property.value, text);
  text += " ";
  return format_property_value(formatter, receiver, property, text);
}

bool contains(const ValueList& list, Value value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

}  // namespace

Completion<void> collect_keys(ValueFormatter& formatter, JSObject* object, Type kind, ValueList& keys) {
  Isolate& isolate = formatter.isolate;
  const bool show_hidden = formatter.options.show_hidden;
  ValueList all(isolate);
  if (kind == Type::Array || kind == Type::TypedArray || kind == Type::StringWrapper) {
    if (kind == Type::StringWrapper) TRY(object->collect_indexes(all));
    if (kind != Type::TypedArray) all.push_back(names::length);
    append_named_keys(object, all);
  } else if (kind != Type::ModuleNamespace || !is_waiting_for_use(object)) {
    TRY(own_keys(isolate, object, all));
  }
  for (const Value& compact : all) {
    TRY(check_stop(isolate));
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    // An export is enumerable, and asking would throw if it has no value yet.
    const bool is_export = kind == Type::ModuleNamespace && !compact.is<Symbol>(isolate);
    if (show_hidden || is_export || TRY(get_own_property(isolate, object, key)).is_enumerable())
      keys.push_back(compact);
  }
  return {};
}

Completion<void> adjust_error_keys(ValueFormatter& formatter, JSObject* error, std::string_view description,
                                   ValueList& keys) {
  Isolate& isolate = formatter.isolate;
  for (const StaticName name : {names::name, names::message, names::stack}) {
    if (formatter.options.show_hidden || !contains(keys, name)) continue;
    const Value value = TRY(try_get(isolate, error, name));
    bool is_covered = !value.is_hole() && !value.is<Symbol>(isolate);
    if (value.is<String>(isolate) && Value(name) != Value(names::stack)) {
      std::string as_described;
      append_indented(as_described, value.as<String>(isolate)->to_utf8(), formatter.indentation());
      is_covered = find_text(description, as_described) != std::string_view::npos;
    }
    if (!is_covered) continue;
    std::ignore = std::remove(keys.begin(), keys.end(), Value(name));
    keys.pop_back();
  }
  if (!contains(keys, names::cause) && TRY(has_own_property(isolate, error, names::cause)))
    keys.push_back(names::cause);
  if (!contains(keys, names::errors) && TRY(has_own_property(isolate, error, names::errors)) &&
      peek_property(error, names::errors).is<JSArray>(isolate))
    keys.push_back(names::errors);
  return {};
}

Completion<void> collect_inherited(Isolate& isolate, JSObject* object, ValueList& inherited) {
  constexpr int max_prototypes = 3;
  const auto is_shadowed = [&](JSObject* holder, PropertyKey key) -> Completion<bool> {
    for (JSObject* link = object; link != holder; link = link->prototype()) {
      if (TRY(has_own_property(isolate, link, key))) return true;
    }
    return false;
  };
  JSObject* holder = object->prototype();
  for (int count = 0; count < max_prototypes; ++count, holder = holder->prototype()) {
    if (holder == nullptr || holder->type() != Type::Object || is_built_in_prototype(holder)) break;
    ValueList keys(isolate);
    TRY(own_keys(isolate, holder, keys));
    for (const Value& compact : keys) {
      TRY(check_stop(isolate));
      const PropertyKey key = PropertyKey::from_compact(isolate, compact);
      if (key == names::constructor || is_callable(isolate, peek_property(holder, key))) continue;
      if (TRY(is_shadowed(holder, key))) continue;
      inherited.push_back(holder);
      inherited.push_back(compact);
    }
  }
  return {};
}

Completion<void> list_properties(ValueFormatter& formatter, JSObject* object, const ValueList& keys,
                                 const ValueList& inherited, Listing& listing) {
  for (const Value& key : keys) TRY(list_property(formatter, object, object, key, listing));
  for (size_t index = 0; index < inherited.size(); index += 2) {
    auto* holder = inherited[index].as<JSObject>(formatter.isolate);
    TRY(list_property(formatter, holder, object, inherited[index + 1], listing));
    listing.entries.back() = formatter.tone(listing.entries.back(), Tone::Inherited);
  }
  return {};
}

Completion<void> format_property_value(ValueFormatter& formatter, JSObject* receiver,
                                       const PropertyDescriptor& property, std::string& text) {
  if (property.is_data()) return formatter.format(property.value, text);
  // Script that ran meanwhile may have deleted the property.
  const bool has_getter = property.exists() && !property.getter.is_undefined();
  const bool has_setter = property.exists() && !property.setter.is_undefined();
  if (!has_getter && !has_setter) return formatter.format(Value::undefined(), text);
  std::string label = has_getter ? "[Getter" : "[Setter";
  if (has_getter && has_setter) label += "/Setter";
  if (calls_getter(formatter.options.getters, property))
    return format_getter_result(formatter, receiver, property.getter, label, text);
  text += formatter.tone(label + "]", Tone::Special);
  return {};
}

}  // namespace i6::internal
