#include "runtime/errors/call_site.h"

#include "base/unicode/unicode.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

constexpr const char* unnamed = "<anonymous>";

String* non_empty_string(const Heap& heap, Value value) {
  auto* string = value.try_as<String>(heap);
  return string != nullptr && string->length() != 0 ? string : nullptr;
}

String* debug_name(const SharedFunction* shared) {
  String* name = non_empty_string(shared->heap(), shared->name);
  return name != nullptr ? name : non_empty_string(shared->heap(), shared->inferred_name);
}

String* debug_name(JSCallable* function) {
  if (!function->map()->is(Map::HasLazyProperties)) {
    const Slot slot = find_own_slot(function, names::name);
    if (String* name = slot.exists() ? non_empty_string(function->heap(), function->read(slot)) : nullptr)
      return name;
  }
  return debug_name(function->shared);
}

// The name of the nearest constructor other than Object, or the nearest @@toStringTag.
String* constructor_name(Heap& heap, JSObject* receiver) {
  for (JSObject* object = receiver; object != nullptr; object = object->prototype()) {
    if (const Slot tag = find_own_slot(object, symbols::to_string_tag); tag.exists()) {
      if (String* name = non_empty_string(heap, object->read(tag))) return name;
    }
    const Slot slot = find_own_slot(object, names::constructor);
    if (object == receiver || !slot.exists()) continue;
    const auto* constructor = object->read(slot).try_as<JSFunction>(heap);
    String* name = constructor == nullptr ? nullptr : debug_name(constructor->shared);
    if (name != nullptr && name->to_utf8() != "Object") return name;
  }
  return String::create(heap, "Object");
}

// Whether the own property is the function, or has it as its getter or setter.
bool holds_function(const JSObject* object, Value name, Value function) {
  const Slot slot = object->find_named(name);
  if (!slot.exists() || slot.details.is_lazy) return false;
  const Value value = object->read(slot);
  if (!slot.details.is_accessor()) return value == function;
  const auto* pair = value.as<AccessorPair>(object->heap());
  return pair->getter.get() == function || pair->setter.get() == function;
}

bool is_identifier(Text text) {
  for (uint32_t index = 0; index < text.length(); index += utf16_length(code_point_at(text, index))) {
    const char32_t point = code_point_at(text, index);
    if (!(index == 0 ? is_identifier_start(point) : is_identifier_part(point))) return false;
  }
  return true;
}

// "run", "Task.run" and "get run" all end with "run".
bool ends_with_method_name(std::string_view name, std::string_view method) {
  if (!name.ends_with(method)) return false;
  name.remove_suffix(method.size());
  return name.empty() || name.back() == '.' || name.back() == ' ';
}

void append_name(StringBuilder& text, const String* name) {
  if (name == nullptr) {
    text.append(Text(unnamed));
  } else {
    text.append(name);
  }
}

void append_location(StringBuilder& text, Script* script, uint32_t position) {
  const Script::Location location = script->locate(position);
  append_name(text, non_empty_string(script->heap(), script->name));
  text.append(Text(':' + std::to_string(location.line) + ':' + std::to_string(location.column)));
}

void append_method_call(Isolate& isolate, StringBuilder& text, const CallSite& site, const String* name) {
  const String* type = site.type_name(isolate);
  const String* method = site.method_name(isolate);
  if (name == nullptr) {
    text.append(type);
    text.append('.');
    append_name(text, method);
    return;
  }
  StringBuilder flat_name(isolate);
  flat_name.append(name);
  if (is_identifier(flat_name.text()) && name->to_utf8() != type->to_utf8()) {
    text.append(type);
    text.append('.');
  }
  text.append(name);
  if (method != nullptr && !ends_with_method_name(name->to_utf8(), method->to_utf8())) {
    text.append(Text(" [as "));
    text.append(method);
    text.append(']');
  }
}

}  // namespace

uint32_t CallSite::position(const Heap& heap) const {
  return source_position(shared(heap), offset_word.to_count());
}

bool CallSite::is_eval(const Heap& heap) const {
  return script(heap) != nullptr && !script(heap)->eval_origin->is_zero();
}

bool CallSite::is_top_level(const Heap& heap) const {
  const auto* object = receiver.try_as<JSObject>(heap);
  return receiver.is_nullish() || (object != nullptr && object->type() == Type::Global);
}

String* CallSite::function_name(Heap& heap) const {
  String* name = debug_name(function.as<JSCallable>(heap));
  return name == nullptr && is_eval(heap) ? names::eval.value.as<String>(heap) : name;
}

String* CallSite::method_name(Heap& heap) const {
  const auto* start = receiver.try_as<JSObject>(heap);
  if (start == nullptr) return nullptr;
  if (String* own_name = non_empty_string(heap, shared(heap)->name);
      own_name != nullptr && !own_name->is_rope()) {
    const String* key = own_name->intern_or_null();
    for (const JSObject* object = start; key != nullptr && object != nullptr; object = object->prototype()) {
      if (holds_function(object, key, function)) return own_name;
    }
  }
  // Otherwise it is the one enumerable property that holds the function, if there is only one.
  ValueList names(heap);
  String* found = nullptr;
  for (const JSObject* object = start; object != nullptr; object = object->prototype()) {
    names.clear();
    object->for_each_named([&](Value name, Details details) {
      if (details.is_enumerable() && name.is<String>(heap)) names.push_back(name);
    });
    for (const Value name : names) {
      if (!holds_function(object, name, function)) continue;
      if (found != nullptr && Value(found) != name) return nullptr;
      found = name.as<String>(heap);
    }
  }
  return found;
}

String* CallSite::type_name(Isolate& isolate) const {
  if (is_top_level(isolate) || kind() == Kind::Construct) return nullptr;
  JSObject* object =
      receiver.is<JSObject>(isolate) ? receiver.as<JSObject>(isolate) : to_object(isolate, receiver).value();
  if (object->type() == Type::Proxy) return String::create(isolate, "Proxy");
  if (JSGenerator::matches(object)) {
    if (String* name = debug_name(static_cast<JSGenerator*>(object)->function->shared)) return name;
  }
  if (JSFunction::matches(object)) {
    if (String* name = debug_name(static_cast<JSFunction*>(object))) return name;
  }
  return constructor_name(isolate, object);
}

void CallSite::append_eval_origin(Heap& heap, StringBuilder& text) const {
  uint32_t depth = 0;
  for (const Script* inner = script(heap);;) {
    const auto* caller = inner->eval_origin->as<SharedFunction>(heap);
    text.append(Text("eval at "));
    append_name(text, debug_name(caller));
    if (caller->script == nullptr) break;
    text.append(Text(" ("));
    ++depth;
    if (caller->script->eval_origin->is_zero()) {
      append_location(text, caller->script, inner->eval_position->to_count());
      break;
    }
    inner = caller->script;
  }
  while (depth-- > 0) text.append(')');
}

void CallSite::append_to(Isolate& isolate, StringBuilder& text) const {
  if (kind() == Kind::PromiseElement) {
    text.append(Text("async Promise."));
    text.append(shared(isolate)->name->as<String>(isolate));
    text.append(Text(" (index " + std::to_string(offset_word.to_count()) + ')'));
    return;
  }
  if (kind() == Kind::Await) text.append(Text("async "));
  const String* name = function_name(isolate);
  const bool is_bare_location = name == nullptr && kind() != Kind::Construct && is_top_level(isolate);
  if (kind() == Kind::Construct) {
    text.append(Text("new "));
    append_name(text, name);
  } else if (!is_top_level(isolate)) {
    append_method_call(isolate, text, *this, name);
  } else if (name != nullptr) {
    text.append(name);
  }

  if (!is_bare_location) text.append(Text(" ("));
  if (is_eval(isolate)) {
    append_eval_origin(isolate, text);
    text.append(Text(", "));
  }
  if (script(isolate) == nullptr) {
    text.append(Text(unnamed));
  } else {
    append_location(text, script(isolate), position(isolate));
  }
  if (!is_bare_location) text.append(')');
}

}  // namespace i6::internal
