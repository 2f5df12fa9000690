// Module records, and the steps that the files of this folder take them through.
#pragma once

#include "runtime/modules/module.h"
#include "syntax/import_phase.h"

namespace i6::internal {

struct HeadStart;
struct Module;

enum class ModuleType : uint8_t { JavaScript, Json, Text, Count };

// Where an entry stands in its module's source, for errors.
struct PlacedEntry : Record {
  Field<Value> start;
  Field<Value> end;
};

struct ModuleRequest : PlacedEntry {
  Field<String> specifier;
  Field<Value> type;            // The value of the attribute `type`, or undefined.
  Field<Value> unknown;         // The name of an attribute that is not supported, or zero.
  Field<Module> module;         // Null until it is loaded.
  Field<String> resolved_name;  // Null unless it has been resolved ahead: see read_ahead.h.
  Field<Value> phase_word;

  ImportPhase phase() const { return static_cast<ImportPhase>(phase_word->to_smi()); }
};

// An import, or an export that passes one on.
struct ImportEntry : PlacedEntry {
  Field<ModuleRequest> request;
  Field<String> name;  // Null for the namespace, or for the source.
  Field<Value> slot;   // Of an import.
};

struct Module : Record {
  enum class Status : uint8_t { New, Unlinked, Linking, Linked, Evaluating, EvaluatingAsync, Evaluated };

  Field<String> name;
  Field<JSFunction> body;  // Null for a module of JSON or text, and once it has run.
  Field<Script> script;    // Null for a module of JSON or text.
  Field<Context> context;
  Field<FixedArray> requests;
  Field<FixedArray> imports;
  // By interned name: a box, or an ImportEntry. Linking does not change it.
  Field<Dictionary> exports;
  Field<FixedArray> star_exports;         // Of ModuleRequests.
  Field<Context> namespace_box;           // Null until it is asked for.
  Field<Context> deferred_namespace_box;  // The same.
  Field<JSObject> meta;
  Field<JSFunction> produce;      // Of a foreign module, until it has run: returns what it exports.
  Field<JSObject> produced;       // What that returned, if it is an object.
  Field<Value> may_declare_more;  // True from then until `add_declared_exports` has been called.

  Field<Value> status_word;
  Field<Value> has_top_level_await;
  Field<Value> evaluation_error;  // The hole if there is none.
  Field<Value> ancestor_index;
  Field<Module> cycle_root;
  Field<JSPromise> top_level_promise;
  Field<Value> async_order;    // Positive from when it starts to wait until it has run.
  Field<Value> async_parents;  // A GrowingList.
  Field<Value> pending_dependencies;

  Status status() const { return static_cast<Status>(status_word->to_smi()); }
  void set_status(Status status) { status_word = Value::smi(static_cast<int32_t>(status)); }
  bool has_failed() const { return !evaluation_error->is_hole(); }
  // IsModuleSCCEvaluated
  bool has_cycle_finished() const {
    return (cycle_root != nullptr ? cycle_root.get() : this)->status() == Status::Evaluated;
  }
  bool is_waiting() const { return !async_order->is_zero(); }

  uint32_t request_count() const { return requests->length(); }
  ModuleRequest* request(uint32_t index) const { return requests->get(index).as<ModuleRequest>(heap()); }
  // What is linked along with this module: the one that a request names, unless it asks only for its source.
  Module* dependency(uint32_t index) const {
    return request(index)->phase() == ImportPhase::Source ? nullptr : request(index)->module.get();
  }
};

// What a realm knows of modules.
struct ModuleRegistry : Record {
  Field<Dictionary> by_type[static_cast<size_t>(ModuleType::Count)];  // By interned name.
  Field<Value> last_async_order;
  // See ModuleAdapter. Each may be null.
  Field<JSFunction> adapter;
  Field<JSFunction> declared_exports;
  Field<JSFunction> load_json;
  // True once a foreign module has run and left a box without a value. Modules then check their imports.
  Field<Value> has_unfilled_boxes;
};

ModuleRegistry* module_registry(Isolate& isolate);
Completion<String*> intern_module_name(String* name);
// Null if the realm has none of this interned name.
Module* find_module(Isolate& isolate, String* name, ModuleType type);

// A box has no parent. In its place, a constant one has `true`, and later a PropertyCell for inline caches.
// A deferred box stands for a getter of a foreign module that has not run. It is empty, and its parent says
// which getter.
enum class Constancy : uint8_t { MayChange, Constant };
Context* create_box(Heap& heap, Value value, Constancy constancy = Constancy::Constant);

// record.cpp
Completion<Module*> create_source_module(Isolate& isolate, String* name, String* source,
                                         const HeadStart& head_start);
Module* create_default_export_module(Isolate& isolate, String* name, Value value);
Module* create_foreign_module(Isolate& isolate, String* name, JSFunction* produce);
Thrown throw_module_error(Isolate& isolate, const Module* module, const PlacedEntry* entry,
                          const std::string& message);

// foreign.cpp
// The box of an export of a foreign module, which is added empty if it is new.
Completion<Context*> foreign_export_box(Isolate& isolate, Module* module, String* name);
// Runs a foreign module that has not run yet, and fills its boxes.
Completion<void> run_foreign_module(Isolate& isolate, Module* module);
// If this is a foreign module that has run, adds the names that its text declares.
Completion<void> add_declared_exports(Isolate& isolate, Module* module);
Completion<void> read_if_deferred(Isolate& isolate, Context* box);

// linking.cpp
struct ResolvedExport {
  Context* box = nullptr;  // Null if there is no such export, or more than one.
  bool is_ambiguous = false;
};
Completion<ResolvedExport> resolve_export(Isolate& isolate, Module* module, String* name);
// No kind of module has an object that stands for its source, so this is what `import source` ends in.
std::string missing_source_message(const ModuleRequest* request);
Completion<void> link_module(Isolate& isolate, Module* module);
// For a module that is about to run: throws if a foreign module has turned out to lack a name that it
// imports, and runs the getters of those that it has.
Completion<void> complete_imports(Isolate& isolate, const Module* module);

// evaluation.cpp
Completion<JSPromise*> evaluate_module(Isolate& isolate, Module* module);
// GatherAsynchronousTransitiveDependencies: appends the modules that must run at once even though this one is
// deferred, because they have a top-level await.
Completion<void> gather_asynchronous_dependencies(Isolate& isolate, Module* module, ValueList& found);
// EnsureDeferredNamespaceEvaluation
Completion<void> evaluate_deferred(Isolate& isolate, Module* module);

// namespace.cpp
Completion<Context*> namespace_box_of(Isolate& isolate, Module* module,
                                      ImportPhase phase = ImportPhase::Evaluation);
// Lists the module's exports in the namespaces that it has.
Completion<void> fill_namespace(Isolate& isolate, Module* module);

}  // namespace i6::internal
