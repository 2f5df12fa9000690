// The result of an operation that can throw: a T, or the news that an exception is pending on the isolate.
//
//   Completion<Value> f(Isolate& isolate, Value v) {
//     const double n = TRY(to_number(isolate, v));
//     if (n < 0) return throw_range_error(isolate, "{} is negative", v);
//     ...
#pragma once

#include <cstddef>
#include <type_traits>

#include "heap/value.h"

namespace i6::internal {

// Converts to a failed completion of any type.
struct [[nodiscard]] Thrown {};

template <typename T>
class [[nodiscard]] Completion {
 public:
  Completion(T value) : value_(value) {}
  Completion(Thrown /*unused*/) : threw_(true) {}

  bool threw() const { return threw_; }
  T value() const { return value_; }

 private:
  T value_{};
  bool threw_ = false;
};

template <>
class [[nodiscard]] Completion<void> {
 public:
  Completion() = default;
  Completion(Thrown /*unused*/) : threw_(true) {}

  bool threw() const { return threw_; }
  void value() const {}

 private:
  bool threw_ = false;
};

// One word, returned in the register that generated code returns in.
template <>
class [[nodiscard]] Completion<Value> {
 public:
  Completion(Value value) : value_(value) {}
  Completion(const Cell* cell) : value_(cell) {}
  Completion(Thrown /*unused*/) : value_(Value::exception()) {}
  template <typename T>
  Completion(Completion<T*> other) : value_(other.threw() ? Value::exception() : Value(other.value())) {}
  template <typename T>
    requires(std::is_class_v<T> && std::is_convertible_v<T, Value>)
  Completion(const T& convertible) : value_(convertible) {}

  bool threw() const { return value_.is_exception(); }
  Value value() const { return value_; }

 private:
  Value value_;
};

// A null pointer is a value like any other, as for the prototype of an object that has none.
template <typename T>
class [[nodiscard]] Completion<T*> {
 public:
  Completion(T* pointer) : bits_(reinterpret_cast<uintptr_t>(pointer)) {}
  Completion(Thrown /*unused*/) : bits_(thrown_bits) {}
  template <typename Derived>
    requires std::is_convertible_v<Derived*, T*>
  Completion(Completion<Derived*> other)
      : Completion(other.threw() ? Completion(Thrown{}) : Completion(other.value())) {}

  bool threw() const { return bits_ == thrown_bits; }
  T* value() const { return reinterpret_cast<T*>(bits_); }

 private:
  static constexpr uintptr_t thrown_bits = 1;
  uintptr_t bits_;
};

}  // namespace i6::internal

// The specification's `?`: the completion's value, or else a return from the calling function.
#define TRY(...)                                                           \
  ({                                                                       \
    const auto completion_ = (__VA_ARGS__);                                \
    if (I6_UNLIKELY(completion_.threw())) return ::i6::internal::Thrown{}; \
    completion_.value();                                                   \
  })
