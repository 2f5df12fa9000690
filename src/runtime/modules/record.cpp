// Making module records: from source text, from JSON, and for another module system.
#include "runtime/modules/record.h"

#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/syntax_errors.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/parsed_source.h"

namespace i6::internal {
namespace {

Module* allocate_module(Heap& heap, String* name) {
  auto* module = Record::create<Module>(heap, Generation::Old);
  module->name = name;
  module->requests.initialize(empty_array);
  module->imports.initialize(empty_array);
  module->star_exports.initialize(empty_array);
  module->exports = Dictionary::create(heap);
  module->evaluation_error = Value::hole();
  return module;
}

Completion<void> add_export(Module* module, String* name, Value box_or_entry) {
  module->exports = TRY(module->exports->try_add(name, box_or_entry, {}));
  return {};
}

Completion<String*> intern(Heap& heap, const Name* name) { return String::try_intern(heap, name->text); }

template <typename Entry>
Entry* create_entry(Heap& heap, SourceRange range) {
  auto* entry = Record::create<Entry>(heap);
  entry->start = Value::smi(range.start);
  entry->end = Value::smi(range.end);
  return entry;
}

Completion<ModuleRequest*> create_request(Heap& heap, const ModuleEntries::Request& parsed) {
  auto* request = create_entry<ModuleRequest>(heap, parsed.range);
  request->specifier = TRY(intern(heap, parsed.specifier));
  request->type = Value::undefined();
  for (const ModuleEntries::Attribute& attribute : parsed.attributes) {
    if (attribute.key->text == "type") {
      request->type = TRY(intern(heap, attribute.value));
    } else {
      request->unknown = TRY(intern(heap, attribute.key));
    }
  }
  return request;
}

// From an import or an indirect export.
template <typename Parsed>
Completion<ImportEntry*> create_import_entry(const Module* module, const Parsed& parsed) {
  auto* entry = create_entry<ImportEntry>(module->heap(), parsed.range);
  entry->request = module->request(parsed.request);
  if (parsed.import_name != nullptr) entry->name = TRY(intern(module->heap(), parsed.import_name));
  return entry;
}

template <typename Item, typename Convert>
Completion<FixedArray*> array_of(Heap& heap, const std::vector<Item>& items, Convert convert) {
  FixedArray* array = TRY(FixedArray::try_create(heap, items.size()));
  for (size_t index = 0; index < items.size(); ++index) array->set(index, TRY(convert(items[index])));
  return array;
}

Completion<void> copy_entries(Heap& heap, Module* module, const ModuleEntries& entries) {
  const auto to_request = [&](const ModuleEntries::Request& request) {
    return create_request(heap, request);
  };
  const auto to_star_export = [&](uint32_t index) -> Completion<Value> { return module->request(index); };
  const auto to_import = [&](const ModuleEntries::Import& import) -> Completion<Value> {
    ImportEntry* entry = TRY(create_import_entry(module, import));
    entry->slot = Value::smi(import.variable->index);
    return entry;
  };
  module->requests = TRY(array_of(heap, entries.requests, to_request));
  module->star_exports = TRY(array_of(heap, entries.star_exports, to_star_export));
  module->imports = TRY(array_of(heap, entries.imports, to_import));
  for (const ModuleEntries::IndirectExport& indirect : entries.indirect_exports) {
    String* name = TRY(intern(heap, indirect.export_name));
    TRY(add_export(module, name, TRY(create_import_entry(module, indirect))));
  }
  for (const ModuleEntries::LocalExport& local : entries.local_exports) {
    Field<Value>& slot = module->context->at(local.variable->index);
    if (slot->is_hole())
      slot = create_box(heap, Value::hole(),
                        local.variable->is_assigned ? Constancy::MayChange : Constancy::Constant);
    String* name = TRY(intern(heap, local.export_name));
    TRY(add_export(module, name, slot));
  }
  return {};
}

}  // namespace

Context* create_box(Heap& heap, Value value, Constancy constancy) {
  Context* box = Context::create(heap, 1, Generation::Old);
  box->at(0) = value;
  if (constancy == Constancy::Constant) box->parent = Value::boolean(true);
  return box;
}

// ParseModule, and the part of InitializeEnvironment that needs no other module.
Completion<Module*> create_source_module(Isolate& isolate, String* name, String* source) {
  TRY(source->flatten());
  Script* script = create_script(isolate, source, name);
  ParsedSource parsed(isolate, script, nullptr, {.goal = ParseGoal::Module});
  SharedFunction* code = TRY(parsed.compile_top_level());

  Module* module = allocate_module(isolate, name);
  script->module = module;
  module->script = script;
  module->has_top_level_await = Value::boolean(code->is(SharedFunction::IsAsync));
  Context* context =
      TRY(Context::try_create(isolate, parsed.tree().root->scope->slot_count, Generation::Old));
  for (uint32_t slot = 0; slot < context->length(); ++slot) context->at(slot).initialize(Value::hole());
  module->context = context;
  TRY(copy_entries(isolate, module, parsed.tree().module));

  module->body = create_closure(code, context);
  TRY(call(isolate, module->body.value(), Value::undefined(), Value::boolean(true)));
  return module;
}

Module* create_json_module(Isolate& isolate, String* name, Value value) {
  Module* module = allocate_module(isolate, name);
  module->exports = module->exports->add(names::default_, create_box(isolate, value), {});
  return module;
}

Module* create_foreign_module(Isolate& isolate, String* name, JSFunction* produce) {
  Module* module = allocate_module(isolate, name);
  module->produce = produce;
  return module;
}

Thrown throw_module_error(Isolate& isolate, const Module* module, const PlacedEntry* entry,
                          const std::string& message) {
  return throw_syntax_error_at(isolate, {module->script, entry->start->to_count(), entry->end->to_count()},
                               message);
}

}  // namespace i6::internal
