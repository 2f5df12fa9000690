// What module loaders, REPLs and layers of globals need beyond i6.h. packages.h and web.h are built on this.
#pragma once

#include <i6/isolate.h>

namespace i6 {

enum class Owner : uint8_t { Realm, Isolate };
// An object for the host's own state, which no script can reach. Each realm has one, and so has the isolate.
// It has no prototype.
I6_EXPORT Result<Value> host_data(Isolate& js, Owner owner);

// Defines a global variable that is computed each time it is read, until a script assigns to it.
I6_EXPORT Result<void> set_computed(Isolate& js, std::string_view name,
                                    std::function<Result<Value>()> compute);

// Hidden functions are left out of stack traces, and what they throw is placed at their caller.
enum class Frames : uint8_t { Shown, Hidden };
// A function of `exports`, `require`, `module`, `__filename` and `__dirname`, with `source` as its body.
I6_EXPORT Result<Value> compile_common_js(Isolate& js, std::string_view source, std::string_view name,
                                          Frames frames = Frames::Shown);
// The same for source that is already a string in this isolate.
I6_EXPORT Result<Value> compile_common_js_value(Isolate& js, const Value& source, std::string_view name);
// The text of a source file, whose `size` bytes `fill` writes straight into the heap. That spares a large
// file a copy. Source that is not UTF-8 is a SyntaxError, which shows `name`.
I6_EXPORT Result<Value> make_source(Isolate& js, std::string_view name, size_t size,
                                    const std::function<Result<void>(std::span<char> bytes)>& fill);

// Optional functions for `set_module_adapter`. Each is called with the name of a module.
struct AdapterHooks {
  // Returns an object whose keys are the names that the module's text exports. It is called only when the
  // module's value lacks a name that is imported, which is then undefined, or has a `then`.
  Value declared_exports = {};
  // Returns the value for an import `with { type: 'json' }`, in place of the loader.
  Value load_json = {};
};

// Lets `import` reach the modules of another system. `adapter` is called with the name of each module that is
// new to the current realm, before the loader reads it. For an ES module it returns undefined, or the source
// if it has read that. For any other it returns a function that runs the module and returns a value. That
// value is exported as `default` and as `module.exports`, and its own properties by their names. A getter
// runs when its name is first used. A `then` is left out unless it is declared or imported by name, as
// `import()` would wait for it.
I6_EXPORT Result<void> set_module_adapter(Isolate& js, const Value& adapter, const AdapterHooks& hooks = {});
// Loads and runs the module of this name at once, and returns its exports. Top-level `await` is an error.
I6_EXPORT Result<Value> import_now(Isolate& js, std::string_view name);
// The name of the innermost script or module that is running and not hidden, or undefined.
I6_EXPORT Result<Value> calling_script_name(Isolate& js);

struct InteractiveResult {
  Value value;
  bool is_promised;  // The input used `await`, so `value` is a promise of its value.
};
// Runs a script as a REPL does: it may use `await`, and declare again a `let`, `const` or class of the realm.
I6_EXPORT Result<InteractiveResult> eval_interactive(Isolate& js, std::string_view source,
                                                     std::string_view name);
// The names that scripts have declared globally with `let`, `const` and `class`.
I6_EXPORT std::vector<std::string> global_lexical_names(Isolate& js);

// The engine's codecs, from value to value with no copy between. Each `string` must be one.

// A Uint8Array. A lone surrogate becomes U+FFFD.
I6_EXPORT Result<Value> encode_utf8(const Value& string);
// As Isolate::make_string, but undefined unless the bytes are valid UTF-8.
I6_EXPORT Result<Value> decode_valid_utf8(Isolate& js, std::string_view bytes);
// As `btoa` and `atob`, for which each character stands for a byte. Undefined where those would throw.
I6_EXPORT Result<Value> encode_base64(const Value& string);
I6_EXPORT Result<Value> decode_base64(const Value& string);

}  // namespace i6
