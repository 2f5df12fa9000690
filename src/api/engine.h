// The public API (include/i6/) on top of the engine. The C API (c/) is on top of that.
//
// An Engine stands behind each public Isolate. It owns the internal isolate and the table of handles, and
// lives on, empty, for as long as any handle does, which is how a stale handle becomes an error and not a
// crash. Every public operation goes through `Engine::enter`, which sets up the stack and the time limit, and
// turns a Completion into a Result.
//
// In this folder `Value` and `Isolate` are the public types. The engine's own are spelled with `internal::`.
#pragma once

#include <i6/i6.h>

#include <exception>
#include <optional>

#include "api/classes.h"
#include "api/host_functions.h"
#include "base/system/native_stack.h"
#include "base/system/time_watch.h"
#include "runtime/modules/module.h"

namespace i6::internal {
class CodeStore;
}  // namespace i6::internal

namespace i6::detail {

using internal::Completion;

class Conversion;

struct ErrorData {
  Error::Kind kind = Error::Kind::Exception;
  std::string message;
  std::optional<SourceLocation> location;
  // What was thrown. An error that the host made has only a type and a text, until it reaches a script.
  std::optional<Value> thrown;
  Error::Type type = Error::Type::Error;
  std::string text;
  std::string stack;  // For when the isolate is gone.
  Charge charge;      // For the texts, if they were copied from an isolate.
};

// No C++ exception may cross a frame of the engine.
template <typename Function, typename... Arguments>
I6_INLINE auto call_guarded(const Function& function, const Arguments&... arguments)
    -> decltype(function(arguments...)) {
  try {
    return function(arguments...);
  } catch (const std::exception& exception) {
    return Error(exception.what());
  } catch (...) {
    return Error("A host function threw a C++ exception");
  }
}

class Engine {
 public:
  // `snapshot` may be null.
  Engine(Isolate& owner, const Snapshot* snapshot, const Options& options);
  // Destroys the internal isolate, once no script is running. The Engine itself goes with the last handle.
  void shut_down();

  // Null once it is shut down, or if it could not start.
  internal::Isolate* isolate() const { return isolate_; }
  Isolate& owner() const { return owner_; }
  static Engine& of(internal::Isolate& isolate) {
    return *isolate.service<Link>(internal::Service::Api).engine;
  }
  static Engine& of(Isolate& js) { return *js.engine_; }
  // Null for a value that belongs to no isolate.
  static Engine* of(const Value& value) { return value.engine_; }

  // Runs `body(internal::Isolate&)`, which returns a Completion<T>. An internal value or cell becomes a
  // handle. The stack is scanned from `body` down, so the caller must hold no internal value.
  template <typename Body>
  I6_NOINLINE auto enter(Body&& body) {
    using Raw = decltype(body(*isolate_).value());
    constexpr bool is_value = std::is_convertible_v<Raw, internal::Value>;
    using Outcome = Result<std::conditional_t<is_value, Value, Raw>>;
    const uintptr_t position = internal::stack_pointer();
    if (I6_UNLIKELY(!try_entering(position))) return Outcome(refusal_to_enter());
    const Entry entry(*this, position);
    internal::clear_preserved_registers();
    const auto completion = run_in_own_frame(body);
    if (I6_UNLIKELY(completion.threw())) return Outcome(take_error());
    if constexpr (std::is_void_v<Raw>) {
      return Outcome();
    } else if constexpr (is_value) {
      return Outcome(wrap(completion.value()));
    } else {
      return Outcome(completion.value());
    }
  }

  // Calls the host, whose frames the collector then passes over. The caller has saved the preserved
  // registers, and holds no value in them.
  template <typename Function, typename... Arguments>
  I6_INLINE auto call_host_directly(const Function& function, const Arguments&... arguments) {
    I6_ASSERT(isolate_->may.run_script);
    host_call_position_ = internal::stack_pointer();
    auto result = call_guarded(function, arguments...);
    host_call_position_ = 0;
    return result;
  }
  // The same from anywhere inside `enter`.
  template <typename Function, typename... Arguments>
  I6_NOINLINE auto call_host(const Function& function, const Arguments&... arguments) {
    I6_SAVE_PRESERVED_REGISTERS();
    return call_host_directly(function, arguments...);
  }

  bool is_entered() const { return depth_ != 0; }
  // Inside `enter`: whether that was called from inside another, as by a host function or a converter.
  bool is_nested() const { return depth_ > 1; }
  bool is_script_running() const { return isolate_->top_frame != nullptr; }
  bool is_in_default_realm() const {
    return internal::Value(isolate_->realm()) == root(*isolate_, internal::Root::DefaultRealm);
  }
  // Inside `enter`: fails if a limit has been reached. Unlike `check_stack`, it throws nothing else.
  I6_INLINE Completion<void> check_limits() {
    if (I6_UNLIKELY(isolate_->termination != internal::Termination::None)) return internal::Thrown{};
    return I6_UNLIKELY(isolate_->poll.is_due()) ? isolate_->serve_interrupts() : Completion<void>();
  }

  // Handles.
  I6_INLINE Value wrap(internal::Value value) {
    if (value.is_smi()) return value.to_smi();
    return value.is_undefined() ? Value() : wrap_cell(value);
  }
  // Throws if the handle belongs to another isolate.
  I6_INLINE Completion<internal::Value> unwrap(const Value& handle) {
    if (handle.engine_ == this) return (*slots_)[handle.slot_];
    if (handle.is_number()) return make_number(*isolate_, handle.number_);
    return handle.is_undefined() ? internal::Value::undefined() : unwrap_other(handle);
  }
  Completion<internal::PropertyKey> unwrap(const Key& key);
  Completion<void> unwrap_all(std::span<const Value> handles, internal::ValueList& values);
  uint32_t copy_slot(uint32_t slot);
  void free_slot(uint32_t slot);
  // For what else than a handle may outlive the isolate.
  void add_reference() { ++references_; }
  void drop_reference();

  // Errors (errors.cpp).
  static Error misuse(std::string message);
  static Error failure(Error::Kind kind, std::string message);
  Error describe_exception(internal::Value thrown, std::optional<SourceLocation> location);
  Error describe_rejection(const internal::JSPromise* promise);
  // Makes the error pending, as a host function's result.
  internal::Thrown throw_error(const Error& error);
  // Turns what a callback of the host returned into a completion. Termination cannot be swallowed by it.
  template <typename T>
  I6_INLINE Completion<void> check(const Result<T>& result) {
    if (I6_UNLIKELY(isolate_->termination != internal::Termination::None)) return internal::Thrown{};
    return I6_LIKELY(static_cast<bool>(result)) ? Completion<void>() : throw_error(result.error());
  }
  // These fail the innermost `enter` with that very error. No script may see the exception.
  internal::Thrown refuse(Error error);
  internal::Thrown throw_misuse(const char* message) { return refuse(misuse(message)); }

  // Inside `enter`: runs `body`, which must hold no internal value. Unless a script is running, the collector
  // then does not scan the stack, where earlier entries have left words behind.
  template <typename Body>
  void without_stack_roots(Body body) {
    const uintptr_t base = std::exchange(isolate_->stack_base, is_nested() ? isolate_->stack_base : 0);
    body();
    isolate_->stack_base = base;
  }
  void collect(internal::Collection type, const char* cause) {
    without_stack_roots([&] { isolate_->collect(type, cause); });
  }

  Completion<void> define_global_variable(std::string_view name, internal::Value value);
  // Gives the current realm the globals that the flags ask for.
  Result<void> prepare_realm();
  // Runs jobs until a promise has settled (promises.cpp).
  Completion<internal::Value> await(internal::Value value);
  // Snapshots (snapshot.cpp).
  Result<Snapshot> take_snapshot(std::string_view label);

  // Keeps an object of the host's until its destructor can do no harm: the collector must not run one.
  void discard_later(std::shared_ptr<void> object) { discarded_.push_back(std::move(object)); }
  I6_INLINE void discard_now() {
    if (I6_UNLIKELY(!discarded_.empty())) destroy_discarded();
  }

  std::unique_ptr<internal::ModuleLoader> module_loader;
  std::shared_ptr<internal::CodeStore> code_store;
  HostFunctions host_functions{*this};
  BoundClasses classes{*this};
  std::optional<internal::TimeWatch> watch;
  internal::StackBounds fiber_stack;
  size_t reported_bytes = 0;
  Conversion* conversion = nullptr;  // The innermost.

 private:
  struct Link {
    explicit Link(internal::Isolate& /*unused*/) {}
    Engine* engine = nullptr;
  };
  // Lasts as long as one `enter`, and keeps the host's frames above it from being scanned.
  class Entry {
   public:
    I6_INLINE Entry(Engine& engine, uintptr_t position)
        : engine_(engine),
          frames_{position, std::exchange(engine.host_call_position_, 0), engine.isolate_->host_frames} {
      if (frames_.end != 0) engine.isolate_->host_frames = &frames_;
    }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    I6_INLINE ~Entry() {
      engine_.isolate_->host_frames = frames_.outer;
      engine_.host_call_position_ = frames_.end;
      if (--engine_.depth_ != 0) return;
      engine_.watch->leave();
      if (I6_UNLIKELY(engine_.is_shut_down_ || !engine_.discarded_.empty())) engine_.tidy_up();
    }

   private:
    Engine& engine_;
    internal::HostFrames frames_;
  };

  template <typename Body>
  I6_NOINLINE auto run_in_own_frame(Body& body) {
    return body(*isolate_);
  }

  static internal::Flags parse_flags(const EngineFlags& flags);
  std::optional<Error> restore(const Snapshot& snapshot);
  void destroy_isolate();
  void destroy_discarded();
  void tidy_up();
  void recover_from_heap_limit();

  I6_INLINE bool try_entering(uintptr_t stack_position) {
    if (I6_UNLIKELY(isolate_ == nullptr)) return false;
    if (depth_ == 0) {
      stack_ = fiber_stack.contains(stack_position) ? fiber_stack : internal::thread_stack();
      if (I6_UNLIKELY(!stack_.contains(stack_position) ||
                      !isolate_->use_stack(stack_position, stack_, options_.stack_size)))
        return false;
      if (I6_UNLIKELY(recoveries_due_ != 0)) recover_from_heap_limit();
      if (I6_UNLIKELY(isolate_->stack_cleaner.is_due_at_entry)) isolate_->stack_cleaner.serve_entry();
      watch->enter();
    } else if (I6_UNLIKELY(!stack_.contains(stack_position))) {
      return false;
    }
    ++depth_;
    return true;
  }
  Error refusal_to_enter() const;
  Error take_error();
  Error take_termination();

  Value wrap_cell(internal::Value value);
  Completion<internal::Value> unwrap_other(const Value& handle);
  uint32_t allocate_slot(internal::Value value);

  Isolate& owner_;
  Options options_;  // The isolate's flags point into it.
  internal::Isolate* isolate_ = nullptr;
  internal::StackBounds stack_;
  uintptr_t host_call_position_ = 0;  // Where the host was called from, while it is the one that runs.
  uint32_t depth_ = 0;                // Of `enter`.
  bool is_shut_down_ = false;
  uint8_t recoveries_due_ = 0;  // The entries that are to start with recover_from_heap_limit.
  std::optional<Error> failure_to_start_;
  std::optional<Error> pending_refusal_;
  std::vector<std::shared_ptr<void>> discarded_;

  // A free slot holds the number of the next, as a Smi.
  std::optional<internal::ValueList> slots_;
  int32_t first_free_slot_ = -1;
  size_t references_ = 1;  // The owner, the handles and the charges.
};

// Engine::enter, for the functions of the API that are no members of Isolate. `body` also gets the engine.
template <typename Body>
auto enter(Isolate& js, Body body) {
  Engine& engine = Engine::of(js);
  return engine.enter([&](internal::Isolate& isolate) { return body(isolate, engine); });
}

Completion<internal::PropertyKey> key_from_utf8(internal::Isolate& isolate, std::string_view name);
// Defines a global variable that has `function` as its getter and as its setter.
Completion<void> define_global_accessor(internal::Isolate& isolate, std::string_view name,
                                        internal::Value function);
// Decodes a script or module (source_text.cpp). Throws a SyntaxError unless it is UTF-8.
Completion<internal::String*> decode_source(internal::Isolate& isolate, std::string_view bytes,
                                            std::string_view name);
// The same for bytes that are held as a flat Latin-1 string, which is the result if they are ASCII.
Completion<internal::String*> decode_source(internal::Isolate& isolate, internal::String* bytes,
                                            std::string_view name);

}  // namespace i6::detail
