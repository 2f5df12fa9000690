// An engine with its own heap.
#pragma once

#include <i6/options.h>
#include <i6/value.h>

#include <functional>

namespace i6 {

// The arguments of a call from a script to the host.
struct Call {
  Isolate& isolate;
  Value receiver;
  std::span<const Value> arguments;

  // Undefined if it was not passed.
  Value operator[](size_t index) const { return index < arguments.size() ? arguments[index] : Value(); }
};

// A C++ exception that leaves a host function becomes an error in the script.
using HostFunction = std::function<Result<Value>(const Call&)>;

// How `import` finds modules. Without a loader, every import fails.
struct ModuleLoader {
  // The name of the module that `specifier` means in the script or module `importer`. A realm has one module
  // for each name. By default, the name is the specifier.
  std::function<Result<std::string>(const std::string& specifier, const std::string& importer)> resolve = {};
  std::function<Result<std::string>(const std::string& name)> read = {};
  // Gives `import.meta` its properties. By default it has none.
  std::function<Result<void>(const std::string& name, const Value& meta)> initialize_meta = {};
};

// Isolates share nothing. One thread at a time may use each. Its methods work in the current realm: that of
// the running host function, or else the one that the isolate started with.
class I6_EXPORT Isolate {
 public:
  explicit Isolate(const Options& options = {});
  Isolate(const Isolate&) = delete;
  Isolate& operator=(const Isolate&) = delete;
  ~Isolate();

  // Runs a script and returns its completion value. `name` shows in errors and stack traces. Source that is
  // not UTF-8 is a SyntaxError. Jobs that the script queues wait for `run_jobs`.
  template <typename T = Value>
  Result<T> eval(std::string_view source, std::string_view name = "<eval>");
  // The same for source that is already a string in this isolate.
  Result<Value> eval_value(const Value& source, std::string_view name = "<eval>");

  // Call this while no script is running.
  void set_module_loader(ModuleLoader loader);
  // Loads what a module imports, and starts it. Returns a promise of its exports, which the jobs settle.
  Result<Value> eval_module(std::string_view source, std::string_view name);

  // Runs promise reactions and other jobs until there are none.
  Result<void> run_jobs();
  Result<void> queue_job(const Value& function);
  // Whether a promise of Atomics.waitAsync is pending.
  bool is_waiting();
  // Sleeps until such a promise is fulfilled, or for at most this long. Run the jobs afterwards.
  Result<void> wait(double milliseconds);
  // The reasons of the promises that were rejected since the last call, and still have no handler.
  std::vector<Error> take_unhandled_rejections();

  // Stops the running script, or the next one, with an error that it cannot catch. Queued jobs are dropped,
  // and the isolate stays usable. Any thread or signal handler may call this.
  void terminate();
  void collect_garbage();

  Value global();
  // Defines a global variable. `value` is anything that `make` takes.
  template <typename T>
  Result<void> set(std::string_view name, T&& value);
  // Defines a global variable whose value is computed when a script first reads it.
  Result<void> set_lazily(std::string_view name, std::function<Result<Value>()> compute);
  // Runs `body` with a new realm as the current one: a new global object, with built-ins of its own.
  Result<Value> in_new_realm(const std::function<Result<Value>()>& body);

  // Converts a boolean, a number, a string, a function or anything else that convert.h knows.
  template <typename T>
  Result<Value> make(T&& value, std::string_view function_name = {});
  Result<Value> make_string(std::string_view utf8);
  Result<Value> make_function(std::string_view name, uint16_t length, HostFunction function);
  Result<Value> make_object();
  Result<Value> make_array(std::span<const Value> elements);
  // A Uint8Array with a copy of the bytes.
  Result<Value> make_bytes(std::span<const uint8_t> bytes);
  Result<Value> make_shared_buffer(const SharedMemory& memory);
  // The isolate's one object that passes for undefined, as `document.all` does in browsers.
  Result<Value> make_undetectable();

 private:
  Result<Value> run_script(std::string_view source, std::string_view name);

  detail::Engine* engine_;
};

}  // namespace i6
