// The public API (include/i6/) on top of the engine.
//
// An Engine stands behind each public Isolate. It owns the internal isolate and the table of handles, and
// lives on, empty, for as long as any handle does, which is how a stale handle becomes an error and not a
// crash. Every public operation goes through `Engine::enter`, which turns a Completion into a Result.
//
// In this folder `Value` and `Isolate` are the public types. The engine's own are spelled with `internal::`.
#pragma once

#include <i6/i6.h>

#include <pthread.h>

#include <exception>
#include <optional>

#include "runtime/modules/module.h"

namespace i6::detail {

using internal::Completion;

struct ErrorData {
  Error::Kind kind = Error::Kind::Exception;
  std::string message;
  std::optional<SourceLocation> location;
  // What was thrown. An error that the host made has only a type and a text, until it reaches a script.
  std::optional<Value> thrown;
  Error::Type type = Error::Type::Error;
  std::string text;
};

class Engine {
 public:
  Engine(Isolate& owner, const Options& options);
  // Destroys the internal isolate. The Engine itself goes with the last handle.
  void shut_down();

  // Null once it is shut down, or if there was no address space for it.
  internal::Isolate* isolate() const { return isolate_; }
  Isolate& owner() const { return owner_; }
  static Engine& of(internal::Isolate& isolate);
  // Null for a value that belongs to no isolate.
  static Engine* of(const Value& value) { return value.engine_; }

  // Runs `body(internal::Isolate&)`, which returns a Completion<T>. An internal value or cell becomes a
  // handle.
  template <typename Body>
  auto enter(Body&& body) {
    using Raw = decltype(body(*isolate_).value());
    constexpr bool is_value = std::is_convertible_v<Raw, internal::Value>;
    using Outcome = Result<std::conditional_t<is_value, Value, Raw>>;
    if (isolate_ == nullptr) return Outcome(missing_isolate_error());
    if (!pthread_equal(thread_, pthread_self())) move_to_this_thread();

    ++depth_;
    const auto completion = body(*isolate_);
    --depth_;
    if (completion.threw()) return Outcome(take_error());
    if constexpr (std::is_void_v<Raw>) {
      return Outcome();
    } else if constexpr (is_value) {
      return Outcome(wrap(completion.value()));
    } else {
      return Outcome(completion.value());
    }
  }

  // Handles.
  Value wrap(internal::Value value);
  // Throws if the handle belongs to another isolate.
  Completion<internal::Value> unwrap(const Value& handle);
  uint32_t copy_slot(uint32_t slot);
  void free_slot(uint32_t slot);

  // Errors (errors.cpp).
  static Error misuse(std::string message);
  Error describe_exception(internal::Value thrown, std::optional<SourceLocation> location);
  Error describe_rejection(const internal::JSPromise* promise);
  // Makes the error pending, as a host function's result.
  internal::Thrown throw_error(const Error& error);
  // Turns what a callback of the host returned into a completion. Termination cannot be swallowed by it.
  template <typename T>
  Completion<void> check(const Result<T>& result) {
    if (isolate_->termination != internal::Termination::None) return internal::Thrown{};
    return result ? Completion<void>() : throw_error(result.error());
  }
  // Fails the innermost `enter` with an error of kind Misuse.
  internal::Thrown throw_misuse(const char* message);

  // Gives the current realm the globals that the flags ask for.
  Completion<void> prepare_realm();

  std::unique_ptr<internal::ModuleLoader> module_loader;

 private:
  static internal::Flags parse_flags(const EngineFlags& flags);

  Error missing_isolate_error() const;
  Error take_error();
  void move_to_this_thread();
  uint32_t allocate_slot(internal::Value value);
  void drop_reference();

  Isolate& owner_;
  Options options_;  // The isolate's flags point into it.
  internal::Isolate* isolate_;
  pthread_t thread_ = pthread_self();
  uint32_t depth_ = 0;  // Of `enter`.
  const char* pending_misuse_ = nullptr;
  bool is_shut_down_ = false;

  // A free slot holds the number of the next, as a Smi.
  std::optional<internal::ValueList> slots_;
  int32_t first_free_slot_ = -1;
  size_t references_ = 1;  // The owner and the handles.
};

// Calls the host. No C++ exception may cross a frame of the engine.
template <typename Function, typename... Arguments>
auto call_guarded(const Function& function, const Arguments&... arguments)
    -> decltype(function(arguments...)) {
  try {
    return function(arguments...);
  } catch (const std::exception& exception) {
    return Error(exception.what());
  } catch (...) {
    return Error("A host function threw a C++ exception");
  }
}

// A function object that calls the host (host_functions.cpp).
Completion<internal::JSFunction*> create_host_function(internal::Isolate& isolate, std::string_view name,
                                                       uint16_t length, HostFunction function);

Completion<internal::PropertyKey> key_from_utf8(internal::Isolate& isolate, std::string_view name);
// Decodes a script or module (source_text.cpp). Throws a SyntaxError unless it is UTF-8.
Completion<internal::String*> decode_source(internal::Isolate& isolate, std::string_view bytes,
                                            std::string_view name);

}  // namespace i6::detail
