#include "inspect/custom_inspection.h"

#include <algorithm>

#include "inspect/value_text.h"
#include "runtime/calls/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

struct Style {
  const char* name;
  Tone tone;
};

constexpr Style styles[] = {
    {"special", Tone::Special},     {"number", Tone::Number}, {"bigint", Tone::Number},
    {"boolean", Tone::Number},      {"string", Tone::Text},   {"symbol", Tone::Text},
    {"date", Tone::Date},           {"regexp", Tone::RegExp}, {"null", Tone::Null},
    {"undefined", Tone::Undefined}, {"module", Tone::Module},
};

PropertyKey key(Isolate& isolate, Text name) { return PropertyKey::from_text(isolate, name); }

// Calls `visit(name, member)` for each option, under the name that scripts know it by.
template <typename Visit>
Completion<void> for_each_option(FormatOptions& options, Visit visit) {
  TRY(visit("showHidden", options.show_hidden));
  TRY(visit("depth", options.depth));
  TRY(visit("colors", options.colors));
  TRY(visit("customInspect", options.custom_inspect));
  TRY(visit("showProxy", options.show_proxy));
  TRY(visit("maxArrayLength", options.max_array_length));
  TRY(visit("maxStringLength", options.max_string_length));
  TRY(visit("breakLength", options.break_length));
  TRY(visit("compact", options.compact));
  TRY(visit("sorted", options.sorted));
  TRY(visit("getters", options.getters));
  return visit("numericSeparator", options.numeric_separator);
}

// Each type of option is converted from a script's value, and back.

Completion<void> read_option(Isolate& isolate, Value given, bool& flag) {
  flag = to_boolean(isolate, given);
  return {};
}

Value write_option(Isolate& /*isolate*/, bool flag) { return Value::boolean(flag); }

Completion<void> read_option(Isolate& isolate, Value given, double& limit) {
  limit = given.is_null() || given.is_undefined() ? INFINITY : TRY(to_integer_or_infinity(isolate, given));
  return {};
}

Value write_option(Isolate& isolate, double limit) { return make_number(isolate, limit); }

Completion<void> read_option(Isolate& isolate, Value given, Compactness& compact) {
  compact.is_legacy = given.is_true();
  compact.levels = std::max(TRY(to_integer_or_infinity(isolate, given)), 0.0);
  return {};
}

Value write_option(Isolate& isolate, Compactness compact) {
  if (compact.is_legacy || compact.levels == 0) return Value::boolean(compact.is_legacy);
  return make_number(isolate, compact.levels);
}

Completion<void> read_option(Isolate& /*isolate*/, Value given, Value& value) {
  value = given;
  return {};
}

Value write_option(Isolate& /*isolate*/, Value value) { return value; }

Completion<void> read_option(Isolate& isolate, Value given, CalledGetters& getters) {
  getters = given.is_true() ? CalledGetters::All : CalledGetters::None;
  if (is_strictly_equal(isolate, given, names::get)) getters = CalledGetters::WithoutSetter;
  if (is_strictly_equal(isolate, given, names::set)) getters = CalledGetters::WithSetter;
  return {};
}

Value write_option(Isolate& /*isolate*/, CalledGetters getters) {
  if (getters == CalledGetters::WithoutSetter) return names::get;
  if (getters == CalledGetters::WithSetter) return names::set;
  return Value::boolean(getters == CalledGetters::All);
}

// inspect(value, options)
Completion<Value> inspect(Isolate& isolate, const Arguments& arguments) {
  std::string text;
  TRY(format_value(isolate, arguments[0], TRY(read_format_options(isolate, arguments[1])), text));
  return String::from_utf8(isolate, text);
}

// stylize(text, style). It has captured whether to use colors.
Completion<Value> stylize(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.captured(isolate).is_true()) return arguments[0];
  const std::string name = TRY(to_string(isolate, arguments[1]))->to_utf8();
  const Style* style = std::ranges::find(styles, name, &Style::name);
  if (style == std::end(styles)) return arguments[0];
  return String::from_utf8(isolate, colored(TRY(to_string(isolate, arguments[0]))->to_utf8(), style->tone));
}

// Null if no script has asked for the symbol yet.
Symbol* find_inspection_symbol(Isolate& isolate) {
  const Value registry = root(isolate, Root::SymbolRegistry);
  if (registry.is_smi()) return nullptr;
  String* description = String::intern(isolate, "nodejs.util.inspect.custom");
  const Dictionary::Entry entry =
      root(isolate, Root::SymbolRegistry).as<Dictionary>(isolate)->find_name(description);
  return entry == nullptr ? nullptr : entry[Dictionary::value_word]->as<Symbol>(isolate);
}

}  // namespace

Completion<FormatOptions> read_format_options(Isolate& isolate, Value given) {
  FormatOptions options;
  auto* object = given.try_as<JSObject>(isolate);
  if (object == nullptr) return options;
  TRY(for_each_option(options, [&](const char* name, auto& option) -> Completion<void> {
    if (!TRY(has_property(isolate, object, key(isolate, name)))) return {};
    return read_option(isolate, TRY(get(isolate, object, key(isolate, name))), option);
  }));
  return options;
}

Completion<Value> find_inspection_method(Isolate& isolate, JSObject* object) {
  Symbol* symbol = find_inspection_symbol(isolate);
  if (symbol == nullptr) return Value::undefined();
  // The method is for a class's instances, and not for the prototype that holds it.
  auto* constructor = peek_property(object, names::constructor).try_as<JSObject>(isolate);
  if (constructor != nullptr && peek_property(constructor, names::prototype) == Value(object))
    return Value::undefined();
  const Value method = TRY(get(isolate, object, symbol));
  return is_callable(isolate, method) ? method : Value::undefined();
}

Completion<Value> call_inspection_method(Isolate& isolate, Value method, JSObject* object, double depth,
                                         FormatOptions options) {
  JSObject* given = create_plain_object(isolate);
  TRY(create_data_property(
      isolate, given, key(isolate, "stylize"),
      create_native_closure(isolate, {.function = stylize, .length = 2}, Value::boolean(options.colors))));
  TRY(for_each_option(options, [&](const char* name, const auto& option) -> Completion<void> {
    TRY(create_data_property(isolate, given, key(isolate, name), write_option(isolate, option)));
    return {};
  }));
  JSObject* function = create_native_closure(isolate, {.function = inspect, .length = 2}, Value::undefined());
  TRY(create_data_property(isolate, function, key(isolate, "custom"), find_inspection_symbol(isolate)));
  return call(isolate, method, object, make_number(isolate, depth), given, function);
}

}  // namespace i6::internal
