#include "inspect/value_names.h"

#include <fmt/core.h>

#include "heap/forbidding_scopes.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

JSFunction* own_constructor(JSObject* object) {
  if (object->type() == Type::Proxy || !find_own_slot(object, names::constructor).exists()) return nullptr;
  return peek_property(object, names::constructor).try_as<JSFunction>(object->heap());
}

bool has_close_ancestor(JSObject* object, Value ancestor) {
  for (uint32_t steps = 0; steps < trivial_chain_length && object->prototype() != nullptr; ++steps) {
    object = object->prototype();
    if (Value(object) == ancestor) return true;
  }
  return false;
}

// The nearest `constructor` that has a name, and that the object is an instance of.
JSObject* find_constructor(JSObject* object) {
  for (JSObject* link = object; link != nullptr; link = link->prototype()) {
    // Only its traps know what lies beyond a proxy.
    if (link->type() == Type::Proxy) return Isolate::of(object).intrinsic(Intrinsic::ObjectConstructor);
    JSFunction* constructor = own_constructor(link);
    if (constructor == nullptr) continue;
    const auto* name = peek_property(constructor, names::name).try_as<String>(object->heap());
    if (name != nullptr && name->length() == 0) continue;
    const Value prototype = peek_property(constructor, names::prototype);
    if (prototype == Value(link) ? link != object : has_close_ancestor(object, prototype)) return constructor;
  }
  return nullptr;
}

// The root of a tree of hidden classes remembers the prototype that its objects started with.
std::string original_class_name(const JSObject* object) {
  const Map* root = object->map();
  while (root->parent != nullptr && root->transition != Transition::Instance) root = root->parent;
  JSFunction* constructor = root->prototype == nullptr ? nullptr : own_constructor(root->prototype);
  std::string name = constructor == nullptr ? "" : peek_text(constructor, names::name);
  if (!name.empty()) return name;
  return object->type() == Type::Array ? "Array" : "Object";
}

// Where no constructor is found, the prototype is described: "Object <[Object: null prototype] {}>".
Completion<std::string> constructor_text(ValueFormatter& formatter, JSObject* object,
                                         double remaining_depth) {
  Isolate& isolate = formatter.isolate;
  TRY(isolate.check_stack());
  if (JSObject* constructor = find_constructor(object)) return name_of_function(isolate, constructor);
  JSObject* prototype = object->prototype();
  I6_ASSERT(prototype != nullptr);
  std::string description;
  if (remaining_depth < 0) {
    description = "Complex prototype";
  } else if (prototype->prototype() != nullptr) {
    description = TRY(constructor_text(formatter, prototype, remaining_depth - 1));
  } else {
    FormatOptions briefly = formatter.options;
    briefly.depth = -1;
    briefly.custom_inspect = false;
    TRY(format_value(isolate, prototype, briefly, description));
  }
  return fmt::format("{} <{}>", original_class_name(object), description);
}

Completion<std::string> unlisted_tag(ValueFormatter& formatter, JSObject* object) {
  const Slot own = find_own_slot(object, symbols::to_string_tag);
  if (own.exists() && (own.details.is_enumerable() || formatter.options.show_hidden)) return std::string();
  const Value tag = TRY(try_get(formatter.isolate, object, symbols::to_string_tag));
  return tag.is<String>(formatter.isolate) ? tag.as<String>(formatter.isolate)->to_utf8() : "";
}

}  // namespace

std::string ClassName::text(std::optional<uint64_t> size) const {
  const std::string count = size ? fmt::format("({})", *size) : "";
  if (!constructor) return fmt::format("[{}{}: null prototype]{}", original, count, tag_suffix());
  // A tag such as "Intl.Locale" says it all.
  if (tag.ends_with("." + *constructor)) return tag + count;
  return *constructor + count + tag_suffix();
}

std::string ClassName::in_brackets() const { return constructor ? "[" + text() + "]" : text(); }

std::string ClassName::tag_suffix() const {
  return tag.empty() || tag == constructor.value_or(original) ? "" : " [" + tag + "]";
}

Completion<ClassName> class_name_of(ValueFormatter& formatter, JSObject* object) {
  ClassName name;
  if (object->prototype() == nullptr) {
    name.original = original_class_name(object);
  } else {
    name.constructor = TRY(constructor_text(formatter, object, formatter.remaining_depth()));
  }
  name.tag = TRY(unlisted_tag(formatter, object));
  return name;
}

Completion<std::string> name_of_function(Isolate& isolate, JSObject* function) {
  const Value name = TRY(try_get(isolate, function, names::name));
  if (name.is_hole() || name.is_undefined()) return std::string();
  if (auto* symbol = name.try_as<Symbol>(isolate))
    return TRY(symbol_descriptive_string(isolate, symbol))->to_utf8();
  return TRY(to_string(isolate, name))->to_utf8();
}

bool is_built_in_prototype(JSObject* object) {
  const JSFunction* constructor = own_constructor(object);
  return constructor != nullptr && constructor->shared->is(SharedFunction::IsNative);
}

std::string peek_text(JSObject* object, PropertyKey key) {
  const NoScriptScope no_script(object->heap());
  const auto* string = peek_property(object, key).try_as<String>(object->heap());
  return string == nullptr ? std::string() : string->to_utf8();
}

std::string peek_class_name(JSObject* object) {
  const NoScriptScope no_script(object->heap());
  JSObject* constructor = find_constructor(object);
  const std::string name = constructor == nullptr ? "" : peek_text(constructor, names::name);
  return name.empty() ? "Object" : name;
}

}  // namespace i6::internal
