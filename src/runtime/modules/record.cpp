// Making module records: from source text, from JSON or plain text, and for another module system.
#include "runtime/modules/record.h"

#include "runtime/calls/calls.h"
#include "runtime/code_cache/code_cache.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/syntax_errors.h"
#include "runtime/modules/description.h"
#include "runtime/realms/factory.h"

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

}  // namespace

Context* create_box(Heap& heap, Value value, Constancy constancy) {
  Context* box = Context::create(heap, 1, Generation::Old);
  box->at(0) = value;
  if (constancy == Constancy::Constant) box->parent = Value::boolean(true);
  return box;
}

// ParseModule, and the part of InitializeEnvironment that needs no other module.
Completion<Module*> create_source_module(Isolate& isolate, String* name, String* source,
                                         const HeadStart& head_start) {
  TRY(source->flatten());
  Script* script = create_script(isolate, source, name);
  CompiledSource compiled;
  TRY(compile_source(isolate, script, {.goal = ParseGoal::Module, .head_start = head_start}, compiled));

  Module* module = allocate_module(isolate, name);
  script->module = module;
  module->script = script;
  module->has_top_level_await = Value::boolean(compiled.code->is(SharedFunction::IsAsync));
  TRY(apply_module_description(module, compiled.module_description));

  module->body = create_closure(compiled.code, module->context.value());
  TRY(call(isolate, module->body.value(), Value::undefined(), Value::boolean(true)));
  return module;
}

Module* create_default_export_module(Isolate& isolate, String* name, Value value) {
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
