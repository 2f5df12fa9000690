// Foreign modules: how the value that one produces becomes its exports. module.h has the idea.
#include "runtime/calls/calls.h"
#include "runtime/modules/record.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

// The parent of a deferred box is an array of these.
enum DeferredWord : uint8_t { DeferredObject, DeferredName, DeferredWordCount };

PropertyKey key_of(Isolate& isolate, Value name) {
  return PropertyKey::from_interned(name.as<String>(isolate));
}

bool is_empty(Isolate& isolate, const Context* box) {
  return box->at(0)->is_hole() && !box->parent->is<FixedArray>(isolate);
}

// Appends the keys that are strings or indexes, as interned strings.
Completion<void> append_own_names(Isolate& isolate, JSObject* object, ValueList& names) {
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  for (const Value& compact : keys) {
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    if (!key.is_symbol(isolate)) names.push_back(key.to_value(isolate).as<String>(isolate)->intern());
  }
  return {};
}

// As in Node, a getter that throws exports undefined.
Completion<Value> read_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  const Completion<Value> value = get(isolate, object, key);
  if (!value.threw()) return value;
  TRY(isolate.catch_exception());
  return Value::undefined();
}

// Its value is that of the own property of this name, or undefined.
Completion<void> add_foreign_export(Isolate& isolate, Module* module, Value name) {
  JSObject* object = module->produced;
  const PropertyKey key = key_of(isolate, name);
  const PropertyDescriptor property =
      object != nullptr ? TRY(get_own_property(isolate, object, key)) : PropertyDescriptor{};
  Context* box = TRY(foreign_export_box(isolate, module, name.as<String>(isolate)));
  if (!is_empty(isolate, box)) return {};
  if (!property.is_accessor()) {
    const Value value = property.exists() ? TRY(read_property(isolate, object, key)) : Value::undefined();
    box->at(0) = value;
    return {};
  }
  FixedArray* deferred = FixedArray::create(isolate, DeferredWordCount);
  deferred->set(DeferredObject, object);
  deferred->set(DeferredName, name);
  box->parent = deferred;
  module_registry(isolate)->has_unfilled_boxes = Value::boolean(true);
  return {};
}

// Whether it is a property that every function or array has, and so not meant as an export.
Completion<bool> is_built_in(Isolate& isolate, JSObject* object, PropertyKey key) {
  const bool has_such_name = key == names::length || key == names::name || key == names::prototype ||
                             key == names::arguments || key == names::caller;
  return has_such_name && !TRY(get_own_property(isolate, object, key)).is_enumerable();
}

Completion<void> export_properties(Isolate& isolate, Module* module) {
  ValueList own_names(isolate);
  TRY(append_own_names(isolate, module->produced, own_names));
  for (const Value& name : own_names) {
    const PropertyKey key = key_of(isolate, name);
    const bool is_asked_for = module->exports->find_name(name) != nullptr;
    if (key == names::then && !is_asked_for) {
      // `import()` would take the namespace for a promise, so this is an export only if the text says so.
      TRY(add_declared_exports(isolate, module));
    } else if (is_asked_for || !TRY(is_built_in(isolate, module->produced, key))) {
      TRY(add_foreign_export(isolate, module, name));
    }
  }
  return {};
}

// Settles a name that was granted before the module ran.
Completion<void> settle_request(Isolate& isolate, Module* module, String* name) {
  Context* box = TRY(foreign_export_box(isolate, module, name));
  if (is_empty(isolate, box)) TRY(add_declared_exports(isolate, module));
  if (!is_empty(isolate, box)) return read_if_deferred(isolate, box);
  // The fault is the importer's, which finds the name gone before it runs.
  module->exports->remove(module->exports->find_name(name));
  module_registry(isolate)->has_unfilled_boxes = Value::boolean(true);
  return {};
}

}  // namespace

Completion<Context*> foreign_export_box(Isolate& isolate, Module* module, String* name) {
  if (Dictionary::Entry known = module->exports->find_name(name))
    return known[Dictionary::value_word]->as<Context>(isolate);
  Context* box = create_box(isolate, Value::hole());
  module->exports = TRY(module->exports->try_add(name, box, {}));
  return box;
}

Completion<void> run_foreign_module(Isolate& isolate, Module* module) {
  const Value value = TRY(call(isolate, module->produce.value(), Value::undefined()));
  if (module->produce == nullptr) return {};  // It has imported itself meanwhile.
  module->produce = nullptr;
  module->produced = value.try_as<JSObject>(isolate);
  module->may_declare_more = Value::boolean(true);

  ValueList requested(isolate);
  module->exports->for_each([&](Dictionary::Entry entry) { requested.push_back(entry[0]); });
  for (const char* name : {"default", "module.exports"}) {
    Context* box = TRY(foreign_export_box(isolate, module, String::intern(isolate, name)));
    box->at(0) = value;
  }
  if (module->produced != nullptr) TRY(export_properties(isolate, module));
  for (const Value& name : requested) TRY(settle_request(isolate, module, name.as<String>(isolate)));
  return fill_namespace(isolate, module);
}

Completion<void> add_declared_exports(Isolate& isolate, Module* module) {
  const JSFunction* hook = module_registry(isolate)->declared_exports;
  if (hook == nullptr || !module->may_declare_more->is_true()) return {};
  module->may_declare_more = Value::boolean(false);
  auto* declared = TRY(call(isolate, hook, Value::undefined(), module->name.get())).try_as<JSObject>(isolate);
  ValueList declared_names(isolate);
  if (declared != nullptr) TRY(append_own_names(isolate, declared, declared_names));
  for (const Value& name : declared_names) TRY(add_foreign_export(isolate, module, name));
  return {};
}

Completion<void> read_if_deferred(Isolate& isolate, Context* box) {
  const auto* deferred = box->parent->try_as<FixedArray>(isolate);
  if (deferred == nullptr) return {};
  const Value value = TRY(read_property(isolate, deferred->get(DeferredObject).as<JSObject>(isolate),
                                        key_of(isolate, deferred->get(DeferredName))));
  if (!box->at(0)->is_hole()) return {};  // The getter has read the export itself.
  box->at(0) = value;
  box->parent = Value::boolean(true);
  return {};
}

}  // namespace i6::internal
