// Errors, and results that may be errors.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#define I6_EXPORT __attribute__((visibility("default")))

namespace i6 {

class Value;

namespace detail {
class Engine;
struct ErrorData;
}  // namespace detail

struct SourceLocation {
  std::string source_name;
  uint32_t line = 0;      // From 1.
  uint32_t column = 0;    // From 1, in UTF-16 code units, as in stack traces.
  std::string line_text;  // Of a long line, only 512 code units before and after the column.
  size_t begin = 0;       // The bytes of `line_text` that are at fault. The range may be empty.
  size_t end = 0;
  bool is_incomplete = false;  // A syntax error that more text might mend.
};

// Cheap to copy. All but `value` still work once the isolate is gone. Until then, the texts of an error from
// a script count toward the heap limit for as long as the error lives.
class I6_EXPORT Error {
 public:
  enum class Kind : uint8_t {
    Exception,   // Thrown by a script or a host function. Syntax errors are of this kind too.
    Terminated,  // By Isolate::terminate.
    HeapLimit,
    TimeLimit,
    Stalled,      // An awaited promise is pending, and no job is left that could settle it.
    BadSnapshot,  // It cannot be taken, saved, loaded or used.
    Misuse,       // Of this API, such as passing a value to another isolate than its own.
  };
  enum class Type : uint8_t { Error, TypeError, RangeError, SyntaxError };

  // For a host function to return. The script sees a new error object of this type.
  explicit Error(std::string message, Type type = Type::Error);
  // For a host function to throw any value.
  static Error from_value(const Value& thrown);

  Kind kind() const;
  // Such as "TypeError: x is not a function". It was worked out without running script.
  const std::string& message() const;
  const std::optional<SourceLocation>& location() const;
  // What was thrown, or undefined.
  Value value() const;
  // The thrown object's `stack` property, or nothing. While the isolate lives, reading it may run script.
  std::string stack() const;

 private:
  friend class detail::Engine;
  explicit Error(detail::ErrorData data);

  std::shared_ptr<const detail::ErrorData> data_;
};

namespace detail {
// Prints the error, or that there is none, and aborts.
[[noreturn]] I6_EXPORT void fail_to_unwrap(const Error* error);
}  // namespace detail

// A T, or the Error that took its place. Test it first: taking out the one that is not there aborts, with a
// message.
template <typename T = void>
class Result {
 public:
  template <typename From = T>
    requires(std::is_convertible_v<From, T> && !std::is_same_v<std::decay_t<From>, Result>)
  Result(From&& value) : state_(std::in_place_index<0>, std::forward<From>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return const_cast<T&>(*std::as_const(*this)); }
  const T& operator*() const& {
    if (!*this) detail::fail_to_unwrap(&error());
    return *std::get_if<0>(&state_);
  }
  T operator*() && { return std::move(**this); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const {
    if (state_.index() != 1) detail::fail_to_unwrap(nullptr);
    return *std::get_if<1>(&state_);
  }

 private:
  std::variant<T, Error> state_;
};

template <>
class Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  void operator*() const {
    if (error_) detail::fail_to_unwrap(&*error_);
  }
  const Error& error() const {
    if (!error_) detail::fail_to_unwrap(nullptr);
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace i6

// The value of a Result, or else a return of its error from the calling function.
#define I6_TRY(...)                           \
  __extension__({                             \
    auto i6_result = (__VA_ARGS__);           \
    if (!i6_result) return i6_result.error(); \
    *std::move(i6_result);                    \
  })
