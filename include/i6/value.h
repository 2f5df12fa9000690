// JavaScript values, as the host holds them.
#pragma once

#include <i6/result.h>

#include <span>
#include <string_view>

namespace i6 {

class Isolate;

// The bytes of a SharedArrayBuffer. Unlike a Value, this may be handed to other threads and isolates.
class SharedMemory {
 private:
  friend class Isolate;
  friend class Value;
  explicit SharedMemory(std::shared_ptr<void> store) : store_(std::move(store)) {}

  std::shared_ptr<void> store_;
};

struct InspectOptions {
  uint32_t depth = 2;  // Objects nested deeper are only named.
  bool colors = false;
};

// A handle that keeps its value alive, and may be stored anywhere. Undefined, null, booleans and numbers
// belong to no isolate. Any other value belongs to one: using it in another, or after its isolate is gone,
// gives an error of kind Misuse. Use and destroy a handle only on the thread that is using its isolate.
class I6_EXPORT Value {
 public:
  enum class Kind : uint8_t { Undefined, Null, Boolean, Number, BigInt, String, Symbol, Object, Function };

  Value() noexcept {}  // NOLINT(modernize-use-equals-default): default arguments below need it complete.
  Value(std::nullptr_t) : kind_(Kind::Null) {}
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number)
      : number_(static_cast<double>(number)),
        kind_(std::is_same_v<Number, bool> ? Kind::Boolean : Kind::Number) {}

  Value(const Value& other)
      : engine_(other.engine_), number_(other.number_), slot_(other.slot_), kind_(other.kind_) {
    if (engine_ != nullptr) retain();
  }
  Value(Value&& other) noexcept { swap(other); }
  Value& operator=(Value other) noexcept {
    swap(other);
    return *this;
  }
  ~Value() {
    if (engine_ != nullptr) release();
  }

  Kind kind() const { return kind_; }
  bool is_undefined() const { return kind_ == Kind::Undefined; }
  bool is_string() const { return kind_ == Kind::String; }
  bool is_function() const { return kind_ == Kind::Function; }
  bool is_object() const { return kind_ >= Kind::Object; }

  // The language's conversions, which may run script.
  bool to_boolean() const;
  Result<double> to_number() const;
  // As String(value) does. A lone surrogate becomes U+FFFD.
  Result<std::string> to_string() const;
  // To any type that convert.h knows.
  template <typename T>
  Result<T> as() const;
  // The value as Node prints it. Getters are shown, not called.
  std::string inspect(const InspectOptions& options = {}) const;

  Result<Value> get(std::string_view name) const;
  // An assignment in strict mode. `value` is anything that Isolate::make takes.
  template <typename T>
  Result<void> set(std::string_view name, T&& value) const;
  // Defines a property that is not enumerable, as built-in methods are.
  template <typename T>
  Result<void> define(std::string_view name, T&& value) const;

  Result<Value> call(std::span<const Value> arguments = {}, const Value& receiver = {}) const;

  // Whether this is a promise that has not settled.
  bool is_pending() const;
  // What a settled promise was fulfilled with, or its reason as the error.
  Result<Value> settled_value() const;

  // The contents of a buffer, a typed array or a DataView. They stay valid until script runs.
  Result<std::span<uint8_t>> bytes() const;
  // Takes an ArrayBuffer's bytes away.
  Result<void> detach() const;
  Result<SharedMemory> shared_memory() const;

 private:
  friend class detail::Engine;
  enum class Store : uint8_t { Assign, Define };

  void swap(Value& other) noexcept {
    std::swap(engine_, other.engine_);
    std::swap(number_, other.number_);
    std::swap(slot_, other.slot_);
    std::swap(kind_, other.kind_);
  }
  void retain();
  void release();
  Result<Isolate*> owner() const;
  Result<void> store(std::string_view name, const Value& value, Store how) const;

  detail::Engine* engine_ = nullptr;
  double number_ = 0;  // Without an engine.
  uint32_t slot_ = 0;  // With one.
  Kind kind_ = Kind::Undefined;
};

}  // namespace i6
