// Finding modules, and the ways in: the host, `import()` and `import.meta`.
#include <algorithm>

#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/modules/read_ahead.h"
#include "runtime/modules/record.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

struct ModuleService {
  explicit ModuleService(Isolate& /*isolate*/) {}
  ModuleLoader* loader = nullptr;
};

ModuleLoader*& loader_of(Isolate& isolate) { return isolate.service<ModuleService>(Service::Modules).loader; }

// The error has one of Node's codes, which programs test for.
Thrown throw_with_code(Isolate& isolate, Intrinsic prototype, const char* code, const char* format,
                       std::initializer_list<MessageArgument> arguments) {
  static_cast<void>(throw_error(isolate, prototype, format, arguments));
  const Value error = TRY(isolate.catch_exception());
  const Value text = String::intern(isolate, code);
  error.as<JSObject>(isolate)->add_named(String::intern(isolate, "code"), text);
  return isolate.rethrow(error);
}

// Calls `create` only for a module that the realm does not have yet.
template <typename Create>
Completion<Module*> find_or_create(Isolate& isolate, String* name, ModuleType type, Create create) {
  name = TRY(intern_module_name(name));
  if (Module* known = find_module(isolate, name, type)) return known;
  Module* module = TRY(create(name));
  Field<Dictionary>& modules = module_registry(isolate)->by_type[static_cast<size_t>(type)];
  modules = TRY(modules->try_add(name, module, {}));
  return module;
}

Completion<Value> load_json(Isolate& isolate, ModuleLoader& loader, String* name) {
  if (const JSFunction* hook = module_registry(isolate)->load_json)
    return call(isolate, hook, Value::undefined(), name);
  return loader.parse_json(isolate, TRY(loader.read_source(isolate, name)));
}

Completion<Module*> load_named(Isolate& isolate, ModuleLoader& loader, String* given_name, ModuleType type,
                               ReadAhead* read_ahead = nullptr) {
  return find_or_create(isolate, given_name, type, [&](String* name) -> Completion<Module*> {
    if (type == ModuleType::Json)
      return create_default_export_module(isolate, name, TRY(load_json(isolate, loader, name)));
    if (type == ModuleType::Text)
      return create_default_export_module(isolate, name, TRY(loader.read_source(isolate, name)));
    return read_ahead != nullptr ? read_ahead->create_module(loader, name)
                                 : ReadAhead(isolate).create_module(loader, name);
  });
}

constexpr const char* no_loader = "Cannot import '{}': the host loads no modules";
constexpr const char* unsupported_attribute = "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED";

// HostLoadImportedModule
Completion<Module*> load_requested(Isolate& isolate, ModuleRequest* request, Value referrer,
                                   ReadAhead* read_ahead = nullptr) {
  ModuleType type = ModuleType::JavaScript;
  if (auto* attribute = request->type->try_as<String>(isolate)) {
    const Text given = TRY(attribute->flatten());
    // Importing text shows a script any file that the loader can read, so the host must ask for that.
    if (given != "json" && !(given == "text" && isolate.flags.text_imports)) {
      return throw_with_code(isolate, Intrinsic::TypeErrorPrototype, unsupported_attribute,
                             "Import attribute type \"{}\" is unsupported", {attribute});
    }
    type = given == "json" ? ModuleType::Json : ModuleType::Text;
  }
  ModuleLoader* loader = loader_of(isolate);
  if (loader == nullptr) return throw_type_error(isolate, no_loader, request->specifier.get());
  String* name = request->resolved_name;
  request->resolved_name = nullptr;
  if (name == nullptr) name = TRY(loader->resolve(isolate, request->specifier, referrer));
  return load_named(isolate, *loader, name, type, read_ahead);
}

std::string unknown_attribute_message(Isolate& isolate, Value name) {
  return "Import attribute \"" + describe(isolate, name) + "\" is not supported";
}

// InnerModuleLoading. Appends the modules that it takes out of the status New.
Completion<void> load_dependencies(Isolate& isolate, Module* module, ValueList& visited,
                                   ReadAhead& read_ahead) {
  if (module->status() != Module::Status::New) return {};
  TRY(isolate.check_stack());
  module->set_status(Module::Status::Unlinked);
  visited.push_back(module);
  if (ModuleLoader* loader = loader_of(isolate)) TRY(read_ahead.read_dependencies(*loader, module));
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    ModuleRequest* request = module->request(index);
    if (!request->unknown->is_zero()) {
      return throw_module_error(isolate, module, request,
                                unknown_attribute_message(isolate, request->unknown));
    }
    if (request->module == nullptr)
      request->module = TRY(load_requested(isolate, request, module->name.value(), &read_ahead));
    if (Module* required = module->dependency(index))
      TRY(load_dependencies(isolate, required, visited, read_ahead));
  }
  return {};
}

Completion<void> load_graph(Isolate& isolate, Module* module, ValueList& visited) {
  ReadAhead read_ahead(isolate);
  return load_dependencies(isolate, module, visited, read_ahead);
}

struct PendingImport : Record {
  Field<JSPromise> promise;
  Field<Module> module;
  Field<Value> phase_word;
  Field<Value> awaited_count;  // Of the evaluations that have yet to finish. Zero once one has failed.
};

Completion<void> resolve_with_namespace(Isolate& isolate, const PendingImport* pending) {
  const auto phase = static_cast<ImportPhase>(pending->phase_word->to_smi());
  const Completion<Context*> box = namespace_box_of(isolate, pending->module, phase);
  if (box.threw()) return reject_with_exception(isolate, pending->promise);
  return resolve_promise(isolate, pending->promise, box.value()->at(0));
}

Completion<void> evaluation_settled(Isolate& isolate, Value data, Value result, Value is_rejected) {
  auto* pending = data.as<PendingImport>(isolate);
  if (pending->awaited_count->is_zero()) return {};
  if (is_rejected.is_true()) {
    pending->awaited_count = Value::smi(0);
    reject_promise(isolate, pending->promise, result);
    return {};
  }
  pending->awaited_count = Value::smi(pending->awaited_count->to_smi() - 1);
  return pending->awaited_count->is_zero() ? resolve_with_namespace(isolate, pending) : Completion<void>();
}

// `export *` needs the names that its source exports, and a foreign module has none until it has run.
Completion<void> run_foreign_star_sources(Isolate& isolate, const ValueList& modules) {
  for (const Value& module : modules) {
    for (uint32_t index = 0; index < module.as<Module>(isolate)->star_exports->length(); ++index) {
      Module* source =
          module.as<Module>(isolate)->star_exports->get(index).as<ModuleRequest>(isolate)->module;
      if (source->produce != nullptr) TRY(run_foreign_module(isolate, source));
    }
  }
  return {};
}

// Appends those that the module imports from, unless they are in the list.
void append_dependencies(const Module* module, ValueList& modules) {
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    const Module* required = module->dependency(index);
    if (required != nullptr && std::ranges::find(modules, Value(required)) == modules.end())
      modules.push_back(required);
  }
}

// A name that is missing may yet be in the text of a foreign module, which is searched only now.
Completion<void> link_with_declared_exports(Isolate& isolate, Module* first) {
  TRY(isolate.catch_exception());
  ValueList modules(isolate);
  modules.push_back(first);
  for (size_t next = 0; next < modules.size(); ++next) {
    auto* module = modules[next].as<Module>(isolate);
    TRY(add_declared_exports(isolate, module));
    append_dependencies(module, modules);
  }
  return link_module(isolate, first);
}

Completion<void> load_and_link(Isolate& isolate, Module* module) {
  ValueList visited(isolate);
  if (load_graph(isolate, module, visited).threw() || run_foreign_star_sources(isolate, visited).threw()) {
    for (const Value value : visited) {
      auto* other = value.as<Module>(isolate);
      if (other->status() == Module::Status::Unlinked) other->set_status(Module::Status::New);
    }
    return Thrown{};
  }
  if (link_module(isolate, module).threw()) return link_with_declared_exports(isolate, module);
  return {};
}

// Throws unless evaluating the module would finish at once.
Completion<void> check_is_synchronous(Isolate& isolate, Module* first) {
  ValueList modules(isolate);
  modules.push_back(first);
  for (size_t next = 0; next < modules.size(); ++next) {
    const auto* module = modules[next].as<Module>(isolate);
    if (module->status() == Module::Status::Evaluated) continue;
    if (module->status() == Module::Status::Evaluating) {
      return throw_with_code(isolate, Intrinsic::ErrorPrototype, "ERR_REQUIRE_CYCLE_MODULE",
                             "Cannot require {}, as {} is still running, in a cycle. Use import()",
                             {first->name.get(), module->name.get()});
    }
    if (module->has_top_level_await->is_true()) {
      return throw_with_code(isolate, Intrinsic::ErrorPrototype, "ERR_REQUIRE_ASYNC_MODULE",
                             "Cannot require {}, as {} has a top-level await. Use import()",
                             {first->name.get(), module->name.get()});
    }
    append_dependencies(module, modules);
  }
  return {};
}

// Throws for what goes wrong before evaluation. Anything later goes to the promise.
Completion<void> load_and_evaluate(Isolate& isolate, Module* module, JSPromise* promise,
                                   ImportPhase phase = ImportPhase::Evaluation) {
  TRY(load_and_link(isolate, module));
  auto* pending = Record::create<PendingImport>(isolate);
  pending->promise = promise;
  pending->module = module;
  pending->phase_word = Value::smi(static_cast<int32_t>(phase));
  ValueList awaited(isolate);
  if (phase == ImportPhase::Defer) {
    TRY(gather_asynchronous_dependencies(isolate, module, awaited));
  } else {
    awaited.push_back(module);
  }
  if (awaited.empty()) return resolve_with_namespace(isolate, pending);
  pending->awaited_count = Value::smi(awaited.size());
  for (const Value& other : awaited)
    when_settled(isolate, TRY(evaluate_module(isolate, other.as<Module>(isolate))), evaluation_settled,
                 pending);
  return {};
}

Completion<void> import_requested(Isolate& isolate, ModuleRequest* request, Value referrer,
                                  JSPromise* promise) {
  Module* module = TRY(load_requested(isolate, request, referrer));
  if (request->phase() == ImportPhase::Source)
    return throw_syntax_error(isolate, "{}", missing_source_message(request));
  return load_and_evaluate(isolate, module, promise, request->phase());
}

Completion<void> continue_dynamic_import(Isolate& isolate, Value promise_value, Value request,
                                         Value referrer) {
  auto* promise = promise_value.as<JSPromise>(isolate);
  if (import_requested(isolate, request.as<ModuleRequest>(isolate), referrer, promise).threw())
    return reject_with_exception(isolate, promise);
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
  return throw_with_code(isolate, Intrinsic::TypeErrorPrototype, unsupported_attribute, "{}",
                         {unknown_attribute_message(isolate, request->unknown)});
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

Completion<String*> intern_module_name(String* name) {
  TRY(name->flatten());
  return name->try_intern();
}

Module* find_module(Isolate& isolate, String* name, ModuleType type) {
  const Dictionary::Entry known =
      module_registry(isolate)->by_type[static_cast<size_t>(type)]->find_name(name);
  return known ? known[Dictionary::value_word]->as<Module>(isolate) : nullptr;
}

void set_module_loader(Isolate& isolate, ModuleLoader* loader) { loader_of(isolate) = loader; }

Completion<JSPromise*> run_module(Isolate& isolate, String* name, String* source) {
  const auto create = [&](String* key) { return create_source_module(isolate, key, source, {}); };
  Module* module =
      TRY(source != nullptr ? find_or_create(isolate, name, ModuleType::JavaScript, create)
                            : load_named(isolate, *loader_of(isolate), name, ModuleType::JavaScript));
  if (source != nullptr && (module->script == nullptr || !String::equals(module->script->source, source)))
    return throw_type_error(isolate, "Cannot run the module '{}': another source has that name already",
                            name);
  JSPromise* promise = create_promise(isolate);
  TRY(load_and_evaluate(isolate, module, promise));
  return promise;
}

void set_module_adapter(Isolate& isolate, const ModuleAdapter& adapter) {
  ModuleRegistry* registry = module_registry(isolate);
  registry->adapter = adapter.adapt;
  registry->declared_exports = adapter.declared_exports;
  registry->load_json = adapter.load_json;
}

Completion<Value> import_synchronously(Isolate& isolate, String* name) {
  ModuleLoader* loader = loader_of(isolate);
  if (loader == nullptr) return throw_type_error(isolate, no_loader, name);
  Module* module = TRY(load_named(isolate, *loader, name, ModuleType::JavaScript));
  TRY(load_and_link(isolate, module));
  TRY(check_is_synchronous(isolate, module));
  const JSPromise* outcome = TRY(evaluate_module(isolate, module));
  if (outcome->state() == JSPromise::State::Rejected) return isolate.rethrow(outcome->result());
  return TRY(namespace_box_of(isolate, module))->at(0).get();
}

Value calling_script_name(Isolate& isolate) {
  for (ActivationIterator caller(isolate); !caller.done(); caller.advance()) {
    const SharedFunction* function = caller->function->shared;
    if (function->script != nullptr && !function->is(SharedFunction::IsHiddenFromTraces))
      return referrer_of(isolate, function->script);
  }
  return Value::undefined();
}

Completion<Value> runtime_functions::import_dynamically(Isolate& isolate, RuntimeArguments arguments) {
  const Completion<ModuleRequest*> request = create_dynamic_request(isolate, arguments[0], arguments[1]);
  if (request.threw()) return rejected_promise(isolate, Thrown{});
  request.value()->phase_word = arguments[2];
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
