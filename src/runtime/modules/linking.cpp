// Resolving exports, and binding imports to them.
#include <fmt/core.h>

#include "heap/forbidding_scopes.h"
#include "runtime/errors/errors.h"
#include "runtime/modules/record.h"

namespace i6::internal {
namespace {

// What an entry without a name stands for.
Completion<Context*> box_of_whole(Isolate& isolate, const Module* module, const ImportEntry* entry) {
  const ModuleRequest* request = entry->request;
  if (request->phase() == ImportPhase::Source)
    return throw_module_error(isolate, module, entry, missing_source_message(request));
  return namespace_box_of(isolate, request->module, request->phase());
}

// ResolveExport. `asked` holds pairs of a module and a name.
Completion<ResolvedExport> resolve(Isolate& isolate, Module* module, String* name, ValueList& asked) {
  if (module->produce != nullptr) return ResolvedExport{TRY(foreign_export_box(isolate, module, name))};
  const Dictionary::Entry own = module->exports->find_name(name);
  const Value exported = own != nullptr ? own[Dictionary::value_word].get() : Value();
  if (exported.is<Context>(isolate)) return ResolvedExport{exported.as<Context>(isolate)};
  if (own == nullptr && (module->star_exports->length() == 0 || Value(name) == names::default_.value)) {
    return ResolvedExport{};
  }

  TRY(isolate.check_stack());
  for (size_t index = 0; index < asked.size(); index += 2) {
    if (asked[index] == Value(module) && asked[index + 1] == Value(name)) return ResolvedExport{};
  }
  asked.push_back(module);
  asked.push_back(name);
  if (own != nullptr) {
    const auto* entry = exported.as<ImportEntry>(isolate);
    if (entry->name != nullptr) return resolve(isolate, entry->request->module, entry->name, asked);
    return ResolvedExport{TRY(box_of_whole(isolate, module, entry))};
  }

  ResolvedExport found;
  for (uint32_t index = 0; index < module->star_exports->length(); ++index) {
    Module* source = module->star_exports->get(index).as<ModuleRequest>(isolate)->module;
    const ResolvedExport other = TRY(resolve(isolate, source, name, asked));
    if (other.is_ambiguous || (other.box != nullptr && found.box != nullptr && other.box != found.box)) {
      return ResolvedExport{.is_ambiguous = true};
    }
    if (other.box != nullptr) found = other;
  }
  return found;
}

Completion<Context*> resolve_import(Isolate& isolate, const Module* module, const ImportEntry* entry) {
  Module* source = entry->request->module;
  if (entry->name == nullptr) return box_of_whole(isolate, module, entry);
  const ResolvedExport resolved = TRY(resolve_export(isolate, source, entry->name));
  if (resolved.box != nullptr) return resolved.box;
  return throw_module_error(
      isolate, module, entry,
      fmt::format("The requested module '{}' {} '{}'", entry->request->specifier->to_utf8(),
                  resolved.is_ambiguous ? "contains conflicting star exports for name"
                                        : "does not provide an export named",
                  entry->name->to_utf8()));
}

// The part of InitializeEnvironment that can fail.
Completion<void> bind_imports(Isolate& isolate, const Module* module) {
  ValueList passed_on(isolate);
  module->exports->for_each([&](Dictionary::Entry entry) {
    if (!entry[Dictionary::value_word]->is<Context>(isolate))
      passed_on.push_back(entry[Dictionary::value_word]);
  });
  for (const Value& entry : passed_on) TRY(resolve_import(isolate, module, entry.as<ImportEntry>(isolate)));

  for (uint32_t index = 0; index < module->imports->length(); ++index) {
    const auto* entry = module->imports->get(index).as<ImportEntry>(isolate);
    const Context* box = TRY(resolve_import(isolate, module, entry));
    module->context->at(entry->slot->to_count()) = box;
  }
  return {};
}

Completion<void> link_recursively(Isolate& isolate, Module* module, ValueList& visited) {
  if (module->status() != Module::Status::Unlinked) return {};
  TRY(isolate.check_stack());
  module->set_status(Module::Status::Linking);
  visited.push_back(module);
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    if (Module* required = module->dependency(index)) TRY(link_recursively(isolate, required, visited));
  }
  return bind_imports(isolate, module);
}

}  // namespace

Completion<ResolvedExport> resolve_export(Isolate& isolate, Module* module, String* name) {
  ValueList asked(isolate);
  return resolve(isolate, module, name, asked);
}

std::string missing_source_message(const ModuleRequest* request) {
  return fmt::format("The requested module '{}' has no source object to import",
                     request->specifier->to_utf8());
}

// Linking runs no script and can be repeated, so it need not find cycles: if any module fails, all go back.
Completion<void> link_module(Isolate& isolate, Module* module) {
  const NoScriptScope no_script(isolate);
  ValueList visited(isolate);
  const Completion<void> outcome = link_recursively(isolate, module, visited);
  for (const Value other : visited) {
    other.as<Module>(isolate)->set_status(outcome.threw() ? Module::Status::Unlinked
                                                          : Module::Status::Linked);
  }
  return outcome;
}

Completion<void> complete_imports(Isolate& isolate, const Module* module) {
  if (!module_registry(isolate)->has_unfilled_boxes->is_true()) return {};
  TRY(bind_imports(isolate, module));
  for (uint32_t index = 0; index < module->imports->length(); ++index) {
    const uint32_t slot = module->imports->get(index).as<ImportEntry>(isolate)->slot->to_count();
    TRY(read_if_deferred(isolate, module->context->at(slot)->as<Context>(isolate)));
  }
  return {};
}

}  // namespace i6::internal
