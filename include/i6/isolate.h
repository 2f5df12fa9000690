// An engine with its own heap.
#pragma once

#include <i6/options.h>
#include <i6/snapshot.h>
#include <i6/value.h>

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

// What a Class (class.h) comes down to.
struct ClassDefinition {
  struct Member {
    enum class Kind : uint8_t { Method, Static, Property };

    std::string name;
    Kind kind = Kind::Method;
    HostFunction function = {};  // Or a property's getter.
    HostFunction setter = {};
    uint16_t length = 0;
  };

  std::string name;
  const void* type = nullptr;  // Any address that stands for this class alone.
  std::function<Result<std::shared_ptr<void>>(const Call&)> create = {};
  uint16_t length = 0;
  std::vector<Member> members = {};
  std::function<void(void* object)> finalize = {};
};

// How `import` finds modules. Without a loader, every import fails.
struct ModuleLoader {
  // The name of the module that `specifier` means in the script or module `importer`. A realm has one module
  // for each name. By default, the name is the specifier.
  std::function<Result<std::string>(const std::string& specifier, const std::string& importer)> resolve = {};
  std::function<Result<std::string>(const std::string& name)> read = {};
  // Gives `import.meta` its properties. By default it has none.
  std::function<Result<void>(const std::string& name, const Value& meta)> initialize_meta = {};
};

// A script that has been compiled, to be run any number of times in its isolate.
class I6_EXPORT Script {
 public:
  template <typename T = Value>
  Result<T> run() const;

 private:
  friend class Isolate;
  explicit Script(Value code) : code_(std::move(code)) {}
  Result<Value> run_code() const;

  Value code_;
};

// A promise that the host settles. Only the first call of either method counts. Run the jobs afterwards.
class I6_EXPORT Promise {
 public:
  // For the script.
  const Value& value() const { return promise_; }

  template <typename T>
  Result<void> resolve(T&& value) const;
  Result<void> reject(const Error& reason) const;

 private:
  friend class Isolate;
  Promise() = default;

  Value promise_;
  Value resolve_;
  Value reject_;
};

struct HeapStatistics {
  size_t used_bytes;       // In the heap, with garbage that has not been collected yet.
  size_t committed_bytes;  // The heap's pages that are in memory.
  size_t external_bytes;   // Buffers, code, working memory, and what the host has reported.
  size_t limit;            // For the sum of the used and the external bytes.
  uint64_t minor_collections;
  uint64_t major_collections;
};

// Isolates share nothing. One thread at a time may use each, and it may move between threads. Its methods
// work in the current realm: that of the running host function, or else the one that the isolate started
// with.
//
// An *entry* is a call of any method here or on a Value, while no script is running. The time limit is for
// one entry.
class I6_EXPORT Isolate {
 public:
  explicit Isolate(const Options& options = {});
  // Goes on from a snapshot. Repeat the calls that bound host functions and classes before it was taken: each
  // then takes the place of the one with its name. Where there is doubt which that is, calling it is a
  // TypeError. Set the module loader again too.
  explicit Isolate(const Snapshot& snapshot, const Options& options = {});
  Isolate(const Isolate&) = delete;
  Isolate& operator=(const Isolate&) = delete;
  ~Isolate();

  // Why the constructor failed, if it did. Every other method then returns the same error.
  Result<void> status() const;

  // Scripts.

  // Runs a script and returns its completion value. `name` shows in errors and stack traces. Source that is
  // not UTF-8 is a SyntaxError. Jobs that the script queues wait for `run_jobs` or `await`.
  template <typename T = Value>
  Result<T> eval(std::string_view source, std::string_view name = "<eval>");
  // The same for source that is already a string in this isolate.
  Result<Value> eval_value(const Value& source, std::string_view name = "<eval>");
  Result<Script> compile(std::string_view source, std::string_view name = "<eval>");

  // Modules.

  // Call this while no script is running.
  void set_module_loader(ModuleLoader loader);
  // Loads what a module imports, and starts it. Returns a promise of its exports, which the jobs settle. A
  // realm has one module for each name: the same source does not run again, and another one is a TypeError.
  Result<Value> eval_module(std::string_view source, std::string_view name);
  // Gets a module from the loader, runs the jobs until it has finished, and returns its exports.
  Result<Value> import_module(std::string_view specifier);

  // Jobs and promises.

  // Runs promise reactions and other jobs until there are none.
  Result<void> run_jobs();
  // Runs jobs until the promise has settled, and returns its value, or its reason as the error. If the jobs
  // run out first, the error is of kind Stalled. Any other value stands for itself.
  template <typename T = Value>
  Result<T> await(const Result<Value>& promise);
  Result<void> queue_job(const Value& function);
  // Whether a promise of Atomics.waitAsync is pending.
  bool is_waiting();
  // Sleeps until such a promise is fulfilled, or for at most this long. Run the jobs afterwards.
  Result<void> wait(double milliseconds);
  // The reasons of the promises that were rejected since the last call, and still have no handler. If over a
  // thousand pile up, only the first hundred are kept. If a limit is reached on the way, the list ends with
  // its error, and the rest are dropped.
  std::vector<Error> take_unhandled_rejections();

  // Limits.

  // Stops the running script, or the next one, with an error that it cannot catch. Queued jobs are dropped,
  // and the isolate stays usable. Any thread or signal handler may call this.
  void terminate();
  // These two change the options of the same names. Call them while no script is running.
  Result<void> set_time_limit(Duration limit);
  Result<void> set_deadline(TimePoint deadline);
  // States the stack of a fiber that the next entries may be on. The stacks of threads need no stating.
  void set_stack(std::span<const std::byte> stack);
  // False with the flag `jitless`, on CPUs other than x86-64, and where executable memory is denied.
  bool runs_native_code();

  // Memory.

  HeapStatistics heap_statistics() const;
  void collect_garbage();
  // Collects and compacts all that it can, and gives the free pages back to the system.
  void release_memory();
  // Collects in short steps for about this long. Returns whether there is work left.
  bool collect_while_idle(Duration time);
  // Says that the host's objects behind script values have grown or shrunk. It counts toward the heap limit,
  // and brings collections nearer.
  void report_memory(int64_t change_in_bytes);

  // The isolate goes on unchanged. It is an error while a script is running, or an instance of a bound class
  // or a promise of Atomics.waitAsync is alive. The snapshot keeps `label`, which can say what it was made
  // from.
  Result<Snapshot> take_snapshot(std::string_view label = {});

  // Globals.

  Value global();
  // Reads a global variable, whether it was declared with `var`, `function`, `let`, `const` or `class`.
  template <typename T = Value>
  Result<T> get(std::string_view name);
  // Defines a global variable. `value` is anything that `make` takes.
  template <typename T>
  Result<void> set(std::string_view name, T&& value);
  // The same for a function that takes its arguments as they are.
  Result<void> set_function(std::string_view name, uint16_t length, HostFunction function);
  // Defines a global variable whose value is computed when a script first reads it.
  Result<void> set_lazily(std::string_view name, std::function<Result<Value>()> compute);
  // Runs `body` with a new realm as the current one: a new global object, with built-ins of its own.
  Result<Value> in_new_realm(const std::function<Result<Value>()>& body);

  // Values.

  // Runs `body` as one *conversion*, and returns its error or that of a limit. That is one entry, in which
  // every string, container and message that is copied out of the isolate counts toward the heap limit until
  // the conversion ends. `make` and `Value::as` do this by themselves, also for converters of your own.
  Result<void> convert(const std::function<Result<void>()>& body);
  // Adds memory of the host's to the running conversion, and fails if that has reached a limit. Outside a
  // conversion, it only checks that so much would fit.
  Result<void> charge(size_t bytes);

  // Converts anything that convert.h knows. `name` is for a function or a class.
  template <typename T>
  Result<Value> make(T&& value, std::string_view name = {});
  Result<Value> make_string(std::string_view utf8);
  Result<Value> make_bigint(int64_t integer);
  Result<Value> make_bigint(uint64_t integer);
  Result<Value> make_object(std::span<const Entry> properties = {});
  Result<Value> make_array(std::span<const Value> elements);
  Result<Value> make_map(std::span<const Entry> entries);
  Result<Value> parse_json(std::string_view text);
  // As Node's `util.inspect(value, options)`. Unlike Value::inspect, it fails if an inspection method throws.
  Result<std::string> inspect(const Value& value, const Value& options = {});
  Result<Promise> make_promise();
  Result<Value> make_function(std::string_view name, uint16_t length, HostFunction function);
  // Returns the constructor. `name` is used if the definition has none.
  Result<Value> make_class(const ClassDefinition& definition, std::string_view name = {});
  // Of the class that the type has in the current realm, or else in another.
  Result<Value> make_instance(const void* type, std::shared_ptr<void> object);
  // A Uint8Array with a copy of the bytes.
  Result<Value> make_bytes(std::span<const uint8_t> bytes);
  // An ArrayBuffer on the host's own bytes, which do not count toward the heap limit. It holds `owner` until
  // no script can reach them. Without an owner, they must last until the buffer is detached or the isolate
  // ends. The collector may be what lets go of the owner, so its destructor must not use the isolate.
  // No other buffer ever gets these bytes: a transfer detaches this one, and makes a copy, which counts.
  Result<Value> make_buffer(std::span<uint8_t> bytes, std::shared_ptr<void> owner = {});
  Result<Value> make_shared_buffer(const SharedMemory& memory);
  // The isolate's one object that passes for undefined, as `document.all` does in browsers.
  Result<Value> make_undetectable();

 private:
  friend class detail::Engine;

  Result<Value> run_script(std::string_view source, std::string_view name);
  Result<Value> run_until_settled(const Value& promise);
  Result<Value> read_global(std::string_view name);
  Result<void> define_global(std::string_view name, const Result<Value>& value);
  Result<void> set_class(std::string_view name, const ClassDefinition& definition);

  detail::Engine* engine_;
};

}  // namespace i6
