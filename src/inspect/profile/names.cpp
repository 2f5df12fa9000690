#include "inspect/profile/names.h"

#include "runtime/errors/places.h"
#include "runtime/realms/builtin_table.h"

namespace i6::internal::profile {
namespace {

// "Array.", "Array.prototype." or "Math."; or nothing, as for the global object.
std::string prefix_of(Isolate& isolate, uint32_t intrinsic) {
  const std::span specs(isolate.upper.intrinsic_specs, intrinsic_count);
  for (const IntrinsicSpec* spec : specs) {
    if (static_cast<uint32_t>(spec->prototype) == intrinsic) return std::string(spec->name) + ".prototype.";
  }
  if (specs[intrinsic]->function != nullptr) return std::string(specs[intrinsic]->name) + '.';
  for (const BuiltinProperty& property : specs[intrinsic]->properties) {
    if (property.key.value == symbols::to_string_tag.value && property.kind == BuiltinProperty::Kind::Text)
      return std::string(property.text) + '.';
  }
  return {};
}

// Null if it is anything else, or has not been created yet.
const JSFunction* function_in(const JSObject* object, Value name) {
  const Slot slot = object->find_named(name);
  if (!slot.exists() || slot.details.is_lazy) return nullptr;
  return object->peek(slot).try_as<JSFunction>(object->heap());
}

}  // namespace

FunctionNames::FunctionNames(Isolate& isolate) {
  const Realm* realm = root(isolate, Root::DefaultRealm).as<Realm>(isolate);
  for (uint32_t index = 0; index < intrinsic_count; ++index) {
    const JSObject* owner = realm->intrinsics[index];
    const std::string prefix = owner != nullptr ? prefix_of(isolate, index) : "";
    if (prefix.empty()) continue;
    owner->for_each_named([&](Value name, Details /*details*/) {
      const JSFunction* method = function_in(owner, name);
      if (method != nullptr && method->shared->is(SharedFunction::IsNative) &&
          !method->shared->is(SharedFunction::IsConstructor))
        builtins_.emplace(method->shared, prefix + display_name(method->shared));
    });
  }
}

std::string FunctionNames::of(const SharedFunction* function) const {
  if (function->is(SharedFunction::IsSelfHosted))
    return (function->name.get() == names::next.value ? "Generator.prototype." : "Array.prototype.") +
           display_name(function);
  const auto found = builtins_.find(function);
  return found != builtins_.end() ? found->second : display_name(function);
}

std::string class_name(const Map* map) {
  if (map->type == Type::Array) return "Array";
  for (const JSObject* level = map->prototype; level != nullptr && level->type() != Type::Proxy;
       level = level->prototype()) {
    if (const JSFunction* constructor = function_in(level, names::constructor.value))
      return display_name(constructor->shared);
    // A built-in prototype may not have looked up its constructor yet.
    if (const Slot slot = level->find_named(names::constructor.value);
        slot.exists() && slot.details.is_lazy) {
      const auto* property = from_anchored<const BuiltinProperty*>(slot.location->get().to_smi());
      if (property->kind == BuiltinProperty::Kind::Intrinsic)
        return Isolate::of(map).upper.intrinsic_specs[static_cast<size_t>(property->intrinsic)]->name;
    }
  }
  return "Object";
}

std::string script_name(const Script* script) {
  const auto* name = script->name->try_as<String>(script->heap());
  return name != nullptr ? name->to_utf8() : "<eval>";
}

}  // namespace i6::internal::profile
