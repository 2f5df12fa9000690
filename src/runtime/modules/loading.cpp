// Finding modules, and the three ways in: the host, `import()` and `import.meta`.
#include "runtime/conversions.h"
#include "runtime/errors.h"
#include "runtime/factory.h"
#include "runtime/modules/record.h"
#include "runtime/object_operations.h"
#include "runtime/runtime_functions.h"

namespace i6::internal {
namespace {

struct ModuleService {
  explicit ModuleService(Isolate& /*isolate*/) {}
  ModuleLoader* loader = nullptr;
};

ModuleLoader*& loader_of(Isolate& isolate) { return isolate.service<ModuleService>(Service::Modules).loader; }

// Calls `read_source` only for a module that the realm does not have yet.
template <typename ReadSource>
Completion<Module*> find_or_create(Isolate& isolate, String* name, ModuleType type, ReadSource read_source) {
  TRY(name->flatten());
  name = name->intern();
  ModuleRegistry* registry = module_registry(isolate);
  Field<Dictionary>& modules = registry->by_type[static_cast<size_t>(type)];
  if (Dictionary::Entry known = modules->find_name(name))
    return known[Dictionary::value_word]->as<Module>(isolate);
  String* source = TRY(read_source(name));
  Module* module =
      type == ModuleType::Json
          ? create_json_module(isolate, name, TRY(loader_of(isolate)->parse_json(isolate, source)))
          : TRY(create_source_module(isolate, name, source));
  modules = modules->add(name, module, {});
  return module;
}

// HostLoadImportedModule
Completion<Module*> load_requested(Isolate& isolate, const ModuleRequest* request, Value referrer) {
  ModuleType type = ModuleType::JavaScript;
  if (auto* attribute = request->type->try_as<String>(isolate)) {
    if (TRY(attribute->flatten()) != "json") {
      return throw_type_error(isolate, "Import attribute type \"{}\" is unsupported", attribute);
    }
    type = ModuleType::Json;
  }
  ModuleLoader* loader = loader_of(isolate);
  if (loader == nullptr) {
    return throw_type_error(isolate, "Cannot import '{}': the host loads no modules",
                            request->specifier.get());
  }
  String* name = TRY(loader->resolve(isolate, request->specifier, referrer));
  return find_or_create(isolate, name, type, [&](String* key) { return loader->read_source(isolate, key); });
}

std::string unknown_attribute_message(Isolate& isolate, Value name) {
  return "Import attribute \"" + describe(isolate, name) + "\" is not supported";
}

// InnerModuleLoading. Appends the modules that it takes out of the status New.
Completion<void> load_dependencies(Isolate& isolate, Module* module, ValueList& visited) {
  if (module->status() != Module::Status::New) return {};
  TRY(isolate.check_stack());
  module->set_status(Module::Status::Unlinked);
  visited.push_back(module);
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    ModuleRequest* request = module->request(index);
    if (!request->unknown->is_zero()) {
      return throw_module_error(isolate, module, request,
                                unknown_attribute_message(isolate, request->unknown));
    }
    if (request->module == nullptr)
      request->module = TRY(load_requested(isolate, request, module->name.value()));
    TRY(load_dependencies(isolate, request->module, visited));
  }
  return {};
}

struct PendingImport : Record {
  Field<JSPromise> promise;
  Field<Module> module;
};

Completion<void> settle_with_namespace(Isolate& isolate, Value data, Value result, Value is_rejected) {
  const auto* pending = data.as<PendingImport>(isolate);
  if (is_rejected.is_true()) {
    reject_promise(isolate, pending->promise, result);
    return {};
  }
  const Completion<Context*> box = namespace_box_of(isolate, pending->module);
  if (box.threw()) return reject_with_exception(isolate, pending->promise);
  return resolve_promise(isolate, pending->promise, box.value()->at(0));
}

// Throws for what goes wrong before evaluation. Anything later goes to the promise.
Completion<void> load_and_evaluate(Isolate& isolate, Module* module, JSPromise* promise) {
  ValueList visited(isolate);
  if (load_dependencies(isolate, module, visited).threw()) {
    for (const Value other : visited) other.as<Module>(isolate)->set_status(Module::Status::New);
    return Thrown{};
  }
  TRY(link_module(isolate, module));
  auto* pending = Record::create<PendingImport>(isolate);
  pending->promise = promise;
  pending->module = module;
  when_settled(isolate, TRY(evaluate_module(isolate, module)), settle_with_namespace, pending);
  return {};
}

Completion<void> continue_dynamic_import(Isolate& isolate, Value promise_value, Value request,
                                         Value referrer) {
  auto* promise = promise_value.as<JSPromise>(isolate);
  const Completion<Module*> module = load_requested(isolate, request.as<ModuleRequest>(isolate), referrer);
  if (module.threw() || load_and_evaluate(isolate, module.value(), promise).threw()) {
    return reject_with_exception(isolate, promise);
  }
  return {};
}

Completion<void> read_import_attributes(Isolate& isolate, Value options, ModuleRequest* request) {
  if (options.is_undefined()) return {};
  if (!options.is<JSObject>(isolate)) {
    return throw_type_error(isolate, "The second argument of import() must be an object");
  }
  const Value with = TRY(get(isolate, options.as<JSObject>(isolate), names::with));
  if (with.is_undefined()) return {};
  auto* attributes = with.try_as<JSObject>(isolate);
  if (attributes == nullptr) return throw_type_error(isolate, "The 'options.with' must be an object");

  ValueList keys(isolate);
  TRY(own_keys(isolate, attributes, keys));
  bool are_strings = true;
  for (const Value& compact : keys) {
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    if (key.is_symbol(isolate) || !TRY(get_own_property(isolate, attributes, key)).is_enumerable()) continue;
    const Value value = TRY(get(isolate, attributes, key));
    are_strings = are_strings && value.is<String>(isolate);
    if (key == names::type) {
      request->type = value;
    } else {
      request->unknown = key.to_value(isolate);
    }
  }
  if (!are_strings) return throw_type_error(isolate, "Import attribute values must be strings");
  if (request->unknown->is_zero()) return {};
  return throw_type_error(isolate, "{}", unknown_attribute_message(isolate, request->unknown));
}

Completion<ModuleRequest*> create_dynamic_request(Isolate& isolate, Value specifier, Value options) {
  auto* request = Record::create<ModuleRequest>(isolate);
  request->type = Value::undefined();
  request->specifier = TRY(to_flat_string(isolate, specifier));
  TRY(read_import_attributes(isolate, options, request));
  return request;
}

const Script* running_script(Isolate& isolate) {
  return ActivationIterator(isolate)->function->shared->script;
}

// Code from `eval` or `new Function` imports relative to the file that ran it.
Value referrer_of(const Heap& heap, const Script* script) {
  while (!script->eval_origin->is_zero()) {
    const Script* caller = script->eval_origin->as<SharedFunction>(heap)->script;
    if (caller == nullptr) break;
    script = caller;
  }
  return script->name;
}

}  // namespace

ModuleRegistry* module_registry(Isolate& isolate) {
  Field<Value>& slot = isolate.realm()->slot(RealmSlot::Modules);
  if (slot->is_zero()) {
    auto* registry = Record::create<ModuleRegistry>(isolate, Generation::Old);
    for (Field<Dictionary>& modules : registry->by_type) modules = Dictionary::create(isolate);
    slot = registry;
  }
  return slot->as<ModuleRegistry>(isolate);
}

void set_module_loader(Isolate& isolate, ModuleLoader* loader) { loader_of(isolate) = loader; }

Completion<JSPromise*> run_module(Isolate& isolate, String* name, String* source) {
  Module* module = TRY(find_or_create(isolate, name, ModuleType::JavaScript,
                                      [&](String* /*key*/) { return Completion<String*>(source); }));
  JSPromise* promise = create_promise(isolate);
  TRY(load_and_evaluate(isolate, module, promise));
  return promise;
}

Completion<Value> runtime_functions::import_dynamically(Isolate& isolate, RuntimeArguments arguments) {
  const Completion<ModuleRequest*> request = create_dynamic_request(isolate, arguments[0], arguments[1]);
  if (request.threw()) return rejected_promise(isolate, Thrown{});
  JSPromise* promise = create_promise(isolate);
  enqueue_job(isolate, continue_dynamic_import, promise, request.value(),
              referrer_of(isolate, running_script(isolate)));
  return promise;
}

Completion<Value> runtime_functions::import_meta(Isolate& isolate, RuntimeArguments /*arguments*/) {
  auto* module = running_script(isolate)->module->as<Module>(isolate);
  if (module->meta == nullptr) {
    JSObject* meta = create_object_with_prototype(isolate, nullptr);
    if (ModuleLoader* loader = loader_of(isolate)) TRY(loader->initialize_meta(isolate, module->name, meta));
    module->meta = meta;
  }
  return module->meta.value();
}

}  // namespace i6::internal
