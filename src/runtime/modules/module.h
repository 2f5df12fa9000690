// Modules (ECMA-262, 16.2): loading, linking and evaluation.
//
// An exported variable lives in a box, a Context with one slot. Linking puts that same box in the context of
// each importer, so reading an import takes two loads and no names. A box also stands for the
// specification's ResolvedBinding: two exports are the same binding if they resolve to the same box.
//
// A realm has one module for each name and type. The host decides what names mean, through ModuleLoader.
// Loading is synchronous; `import()` only puts it off to a job.
//
// `import defer` links a module but does not run it. It gives a second namespace, which runs the module when
// one of its exports is first looked at.
//
// A foreign module belongs to another system, such as CommonJS, and tells what it exports only by running.
// Until then it grants every name that it is asked for, as an empty box. Afterwards its exports are the own
// properties of what it has produced, of which a getter runs only once its name is used. Node guesses the
// names from the source text instead, and so misses those that are computed. Here the text is searched only
// for a name that is no property, since a program that runs in Node may import one.
#pragma once

#include "runtime/async/promise.h"

namespace i6::internal {

class ModuleLoader {
 public:
  ModuleLoader() = default;
  ModuleLoader(const ModuleLoader&) = delete;
  ModuleLoader& operator=(const ModuleLoader&) = delete;
  virtual ~ModuleLoader() = default;

  // The name of the module that `specifier` means in the script or module named `referrer`, which is a
  // string or undefined.
  virtual Completion<String*> resolve(Isolate& isolate, String* specifier, Value referrer) = 0;
  virtual Completion<String*> read_source(Isolate& isolate, String* name) = 0;
  virtual Completion<Value> parse_json(Isolate& isolate, String* source) = 0;
  // Gives a new `import.meta` its properties.
  virtual Completion<void> initialize_meta(Isolate& isolate, String* name, JSObject* meta) = 0;
};

// The loader must outlive its use. Without one, every import fails.
void set_module_loader(Isolate& isolate, ModuleLoader* loader);

// Compiles a module, then loads, links and evaluates it and all that it imports. It throws if one of them
// cannot be loaded or linked. The promise gets the module's namespace, or what evaluation threw, once the
// jobs have run. If the realm already has a module of this name, that one is used instead of `source`.
// Without a source, it asks the loader, which must be set.
Completion<JSPromise*> run_module(Isolate& isolate, String* name, String* source);

// How the current realm reaches foreign modules. include/i6/hosting.h describes the functions. Each is called
// with the name of a module, and the last two may be null.
struct ModuleAdapter {
  JSFunction* adapt;
  JSFunction* declared_exports;
  JSFunction* load_json;
};
void set_module_adapter(Isolate& isolate, const ModuleAdapter& adapter);
// Loads and runs a module at once, and returns its namespace. It throws if that would have to wait.
Completion<Value> import_synchronously(Isolate& isolate, String* name);
// What `import()` would be relative to in the innermost function that stack traces show. May be undefined.
Value calling_script_name(Isolate& isolate);

// Whether this namespace is from `import defer`, and looking at its exports would run its module, or throw.
bool is_waiting_for_use(const JSObject* module_namespace);
// For inline caches: a cell with the value of an export, or with a getter if it can change. Null until it has
// a value.
PropertyCell* cell_for_export(Isolate& isolate, JSObject* module_namespace, PropertyKey key);

}  // namespace i6::internal
