// Module namespace objects (ECMA-262, 10.4.6).
#include <algorithm>

#include "runtime/errors/errors.h"
#include "runtime/modules/record.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/builtin_identities.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// Symbols are ordinary properties. Each namespace has a map of its own, which caches rely on.
struct JSModuleNamespace : ObjectOf<Type::ModuleNamespace> {
  static constexpr ElementsKind initial_elements_kind = ElementsKind::Dictionary;

  Field<Dictionary> boxes;  // By interned name, in the order of the keys.
};

// GetExportedNames, with repeats, and with each `default`: resolving weeds those out.
void collect_exported_names(Isolate& isolate, const Module* first, ValueList& names) {
  ValueList modules(isolate);
  modules.push_back(first);
  for (size_t index = 0; index < modules.size(); ++index) {
    const auto* module = modules[index].as<Module>(isolate);
    module->exports->for_each([&](Dictionary::Entry entry) { names.push_back(entry[0]); });
    for (const Value request : module->star_exports->values()) {
      const Value source = request.as<ModuleRequest>(isolate)->module.value();
      if (std::ranges::find(modules, source) == modules.end()) modules.push_back(source);
    }
  }
}

// Null if the key names no export.
Context* find_box(Isolate& isolate, JSObject* object, PropertyKey key) {
  const Value name = key.is_index() ? key.to_value(isolate).as<String>(isolate)->intern() : key.name();
  const Dictionary::Entry entry = static_cast<JSModuleNamespace*>(object)->boxes->find_name(name);
  return entry != nullptr ? entry[Dictionary::value_word]->as<Context>(isolate) : nullptr;
}

Completion<Value> get_export(Isolate& isolate, const Arguments& arguments) {
  return arguments.captured(isolate).as<Context>(isolate)->at(0).get();
}

Completion<Value> namespace_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  if (key.is_symbol(isolate)) return ordinary_get(isolate, object, key, receiver);
  Context* box = find_box(isolate, object, key);
  if (box == nullptr) return Value::undefined();
  if (box->at(0)->is_hole()) TRY(read_if_deferred(isolate, box));
  if (box->at(0)->is_hole()) return throw_reference_error(isolate, messages::not_defined, key);
  return box->at(0).get();
}

Completion<PropertyDescriptor> namespace_get_own_property(Isolate& isolate, JSObject* object,
                                                          PropertyKey key) {
  if (key.is_symbol(isolate)) return ordinary_get_own_property(isolate, object, key);
  if (find_box(isolate, object, key) == nullptr) return PropertyDescriptor{};
  return PropertyDescriptor::data(TRY(namespace_get(isolate, object, key, object)),
                                  Attributes::Writable | Attributes::Enumerable);
}

Completion<bool> namespace_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                               const PropertyDescriptor& descriptor, OnFailure on_failure) {
  if (key.is_symbol(isolate))
    return ordinary_define_own_property(isolate, object, key, descriptor, on_failure);
  const PropertyDescriptor current = TRY(namespace_get_own_property(isolate, object, key));
  const bool changes_nothing =
      current.exists() && !descriptor.is_configurable() && descriptor.enumerable.value_or(true) &&
      !descriptor.is_accessor() && descriptor.writable.value_or(true) &&
      (descriptor.value.is_hole() || same_value(isolate, descriptor.value, current.value));
  return changes_nothing ? true : fail(isolate, on_failure, messages::cannot_redefine, {key});
}

Completion<bool> namespace_has_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  if (key.is_symbol(isolate)) return ordinary_has_property(isolate, object, key);
  return find_box(isolate, object, key) != nullptr;
}

Completion<bool> namespace_set(Isolate& isolate, JSObject* object, PropertyKey key, Value /*value*/,
                               Value /*receiver*/, OnFailure on_failure) {
  const bool exists = TRY(namespace_has_property(isolate, object, key));
  return fail(isolate, on_failure,
              exists ? "Cannot assign to read only property '{}' of object '[object Module]'"
                     : messages::not_extensible,
              {key});
}

Completion<bool> namespace_delete(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure) {
  if (!TRY(namespace_has_property(isolate, object, key))) return true;
  return fail(isolate, on_failure, "Cannot delete property '{}' of [object Module]", {key});
}

Completion<void> namespace_own_keys(Isolate& isolate, JSObject* object, ValueList& keys) {
  const size_t first = keys.size();
  static_cast<JSModuleNamespace*>(object)->boxes->for_each(
      [&](Dictionary::Entry entry) { keys.push_back(entry[0]); });
  for (size_t index = first; index < keys.size(); ++index) {
    const Value compact = PropertyKey::from_interned(keys[index].as<String>(isolate)).to_compact(isolate);
    keys[index] = compact;
  }
  append_named_keys(object, keys);
  return {};
}

}  // namespace

// The object is not extensible and has no prototype, so the ordinary methods for those do.
const InternalMethods module_namespace_methods = [] {
  InternalMethods methods = ordinary_method_table;
  methods.get_own_property = namespace_get_own_property;
  methods.define_own_property = namespace_define_own_property;
  methods.has_property = namespace_has_property;
  methods.get = namespace_get;
  methods.set = namespace_set;
  methods.delete_property = namespace_delete;
  methods.own_keys = namespace_own_keys;
  return methods;
}();

PropertyCell* cell_for_export(Isolate& isolate, JSObject* module_namespace, PropertyKey key) {
  Context* box = find_box(isolate, module_namespace, key);
  if (box == nullptr || box->at(0)->is_hole()) return nullptr;
  if (box->parent->is<PropertyCell>(isolate)) return box->parent->as<PropertyCell>(isolate);
  Value content = box->at(0);
  if (box->parent->is_zero()) {
    const Value getter =
        create_native_closure(isolate, {.function = get_export, .identity = Builtin::ExportGetter}, box);
    content = AccessorPair::create(isolate, getter, Value::undefined());
  }
  if (content.is_undefined()) return nullptr;
  box->parent = PropertyCell::create(isolate, content, PropertyCell::State::Constant);
  return box->parent->as<PropertyCell>(isolate);
}

Completion<void> fill_namespace(Isolate& isolate, Module* module) {
  if (module->namespace_box == nullptr) return {};
  auto* object = module->namespace_box->at(0)->as<JSModuleNamespace>(isolate);
  object->boxes = Dictionary::create(isolate);
  ValueList names(isolate);
  collect_exported_names(isolate, module, names);
  std::ranges::sort(names, [&](Value first, Value second) {
    return first.as<String>(isolate)->text().compare(second.as<String>(isolate)->text()) < 0;
  });
  names.resize(std::unique(names.begin(), names.end()) - names.begin());
  for (const Value& name : names) {
    const Context* box = TRY(resolve_export(isolate, module, name.as<String>(isolate))).box;
    if (box != nullptr) object->boxes = TRY(object->boxes->try_add(name, box, {}));
  }
  return {};
}

// GetModuleNamespace. The box exists before the exports are resolved, since one of them may be this box.
Completion<Context*> namespace_box_of(Isolate& isolate, Module* module) {
  if (module->namespace_box != nullptr) return module->namespace_box.get();
  auto* object = static_cast<JSModuleNamespace*>(
      JSObject::create(isolate, Map::create_root(isolate, nullptr, instance_spec<JSModuleNamespace>())));
  object->add_named(symbols::to_string_tag, String::intern(isolate, "Module"), Attributes::None);
  object->restrict(Transition::PreventExtensions);
  module->namespace_box = create_box(isolate, object);
  if (fill_namespace(isolate, module).threw()) {
    module->namespace_box = nullptr;
    return Thrown{};
  }
  return module->namespace_box.get();
}

}  // namespace i6::internal
