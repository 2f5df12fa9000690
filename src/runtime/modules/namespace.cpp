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

  Field<Dictionary> boxes;    // By interned name, in the order of the keys.
  Field<Module> unevaluated;  // Of a deferred namespace, until it has seen its module run.
  Field<Value> is_deferred;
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

// GetModuleExportsList, which runs a deferred module.
Completion<void> prepare_exports(Isolate& isolate, JSObject* object) {
  auto* module_namespace = static_cast<JSModuleNamespace*>(object);
  if (module_namespace->unevaluated == nullptr) return {};
  TRY(evaluate_deferred(isolate, module_namespace->unevaluated));
  module_namespace->unevaluated = nullptr;
  return {};
}

// IsSymbolLikeNamespaceKey. Resolving a promise with a deferred namespace must not run its module.
bool is_symbol_like(Isolate& isolate, JSObject* object, PropertyKey key) {
  return key.is_symbol(isolate) ||
         (key == names::then && static_cast<JSModuleNamespace*>(object)->is_deferred->is_true());
}

Completion<Value> get_export(Isolate& isolate, const Arguments& arguments) {
  return arguments.captured(isolate).as<Context>(isolate)->at(0).get();
}

Completion<Value> namespace_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  if (is_symbol_like(isolate, object, key)) return ordinary_get(isolate, object, key, receiver);
  TRY(prepare_exports(isolate, object));
  Context* box = find_box(isolate, object, key);
  if (box == nullptr) return Value::undefined();
  if (box->at(0)->is_hole()) TRY(read_if_deferred(isolate, box));
  if (box->at(0)->is_hole()) return throw_reference_error(isolate, messages::not_defined, key);
  return box->at(0).get();
}

Completion<PropertyDescriptor> namespace_get_own_property(Isolate& isolate, JSObject* object,
                                                          PropertyKey key) {
  if (is_symbol_like(isolate, object, key)) return ordinary_get_own_property(isolate, object, key);
  TRY(prepare_exports(isolate, object));
  if (find_box(isolate, object, key) == nullptr) return PropertyDescriptor{};
  return PropertyDescriptor::data(TRY(namespace_get(isolate, object, key, object)),
                                  Attributes::Writable | Attributes::Enumerable);
}

Completion<bool> namespace_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                               const PropertyDescriptor& descriptor, OnFailure on_failure) {
  if (is_symbol_like(isolate, object, key))
    return ordinary_define_own_property(isolate, object, key, descriptor, on_failure);
  const PropertyDescriptor current = TRY(namespace_get_own_property(isolate, object, key));
  const bool changes_nothing =
      current.exists() && !descriptor.is_configurable() && descriptor.enumerable.value_or(true) &&
      !descriptor.is_accessor() && descriptor.writable.value_or(true) &&
      (descriptor.value.is_hole() || same_value(isolate, descriptor.value, current.value));
  return changes_nothing ? true : fail(isolate, on_failure, messages::cannot_redefine, {key});
}

Completion<bool> namespace_has_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  if (is_symbol_like(isolate, object, key)) return ordinary_has_property(isolate, object, key);
  TRY(prepare_exports(isolate, object));
  return find_box(isolate, object, key) != nullptr;
}

Completion<bool> namespace_set(Isolate& isolate, JSObject* object, PropertyKey key, Value /*value*/,
                               Value /*receiver*/, OnFailure on_failure) {
  // This is only for the message, so it must not run a deferred module.
  const bool exists = key.is_symbol(isolate) ? TRY(ordinary_has_property(isolate, object, key))
                                             : find_box(isolate, object, key) != nullptr;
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
  TRY(prepare_exports(isolate, object));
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

Completion<void> list_exports(Isolate& isolate, Module* module, JSModuleNamespace* object) {
  object->boxes = Dictionary::create(isolate);
  ValueList exported(isolate);
  collect_exported_names(isolate, module, exported);
  std::ranges::sort(exported, [&](Value first, Value second) {
    return first.as<String>(isolate)->text().compare(second.as<String>(isolate)->text()) < 0;
  });
  exported.resize(std::unique(exported.begin(), exported.end()) - exported.begin());
  for (const Value& name : exported) {
    if (name == names::then.value && object->is_deferred->is_true()) continue;
    const Context* box = TRY(resolve_export(isolate, module, name.as<String>(isolate))).box;
    if (box != nullptr) object->boxes = TRY(object->boxes->try_add(name, box, {}));
  }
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

bool is_waiting_for_use(const JSObject* module_namespace) {
  const Module* module = static_cast<const JSModuleNamespace*>(module_namespace)->unevaluated;
  return module != nullptr && (!module->has_cycle_finished() || module->has_failed());
}

PropertyCell* cell_for_export(Isolate& isolate, JSObject* module_namespace, PropertyKey key) {
  if (static_cast<JSModuleNamespace*>(module_namespace)->unevaluated != nullptr) return nullptr;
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
  for (const Context* box : {module->namespace_box.get(), module->deferred_namespace_box.get()}) {
    if (box != nullptr) TRY(list_exports(isolate, module, box->at(0)->as<JSModuleNamespace>(isolate)));
  }
  return {};
}

// GetModuleNamespace. The box exists before the exports are resolved, since one of them may be this box.
Completion<Context*> namespace_box_of(Isolate& isolate, Module* module, ImportPhase phase) {
  const bool is_deferred = phase == ImportPhase::Defer;
  Field<Context>& box = is_deferred ? module->deferred_namespace_box : module->namespace_box;
  if (box != nullptr) return box.get();
  auto* object = static_cast<JSModuleNamespace*>(
      JSObject::create(isolate, Map::create_root(isolate, nullptr, instance_spec<JSModuleNamespace>())));
  object->is_deferred = Value::boolean(is_deferred);
  if (is_deferred) object->unevaluated = module;
  object->add_named(symbols::to_string_tag,
                    String::intern(isolate, is_deferred ? "Deferred Module" : "Module"), Attributes::None);
  object->restrict(Transition::PreventExtensions);
  box = create_box(isolate, object);
  if (list_exports(isolate, module, object).threw()) {
    box = nullptr;
    return Thrown{};
  }
  return box.get();
}

}  // namespace i6::internal
