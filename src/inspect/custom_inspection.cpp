#include "inspect/custom_inspection.h"

#include <algorithm>

#include "inspect/value_format.h"
#include "inspect/value_layout.h"
#include "runtime/calls.h"
#include "runtime/conversions.h"
#include "runtime/factory.h"
#include "runtime/object_operations.h"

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
    {"undefined", Tone::Undefined},
};

PropertyKey key(Isolate& isolate, Text name) { return PropertyKey::from_text(isolate, name); }

// inspect(value, {depth, colors})
Completion<Value> inspect(Isolate& isolate, const Arguments& arguments) {
  FormatOptions options;
  if (auto* given = arguments[1].try_as<JSObject>(isolate)) {
    options.colors = to_boolean(isolate, TRY(get(isolate, given, key(isolate, "colors"))));
    const Value depth = TRY(get(isolate, given, key(isolate, "depth")));
    if (depth.is_null()) {
      options.depth = UINT32_MAX;
    } else if (!depth.is_undefined()) {
      options.depth = static_cast<uint32_t>(
          std::clamp<double>(TRY(to_integer_or_infinity(isolate, depth)), 0, UINT32_MAX));
    }
  }
  std::string text;
  TRY(format_value(isolate, arguments[0], options, text));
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

}  // namespace

Value find_inspection_method(Isolate& isolate, JSObject* object) {
  const Value registry = root(isolate, Root::SymbolRegistry);
  if (registry.is_smi()) return Value::undefined();
  String* description = String::intern(isolate, "nodejs.util.inspect.custom");
  const Dictionary::Entry entry =
      root(isolate, Root::SymbolRegistry).as<Dictionary>(isolate)->find_name(description);
  if (entry == nullptr) return Value::undefined();
  const Value method = peek_property(object, entry[Dictionary::value_word]->as<Symbol>(isolate));
  // The method is for a class's instances, and not for the prototype that holds it.
  auto* constructor = peek_property(object, names::constructor).try_as<JSObject>(isolate);
  const bool is_prototype =
      constructor != nullptr && peek_property(constructor, names::prototype) == Value(object);
  return is_callable(isolate, method) && !is_prototype ? method : Value::undefined();
}

Completion<Value> call_inspection_method(Isolate& isolate, Value method, JSObject* object, double depth,
                                         bool colors) {
  JSObject* options = create_plain_object(isolate);
  options->add_named(key(isolate, "depth").name(), make_number(isolate, depth));
  options->add_named(key(isolate, "colors").name(), Value::boolean(colors));
  options->add_named(
      key(isolate, "stylize").name(),
      create_native_closure(isolate, {.function = stylize, .length = 2}, Value::boolean(colors)));
  return call(isolate, method, object, make_number(isolate, depth), options,
              create_native_closure(isolate, {.function = inspect, .length = 2}, Value::undefined()));
}

}  // namespace i6::internal
