// JavaScript values, as the host holds them.
#pragma once

#include <i6/result.h>

#include <concepts>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace i6 {

class Isolate;
struct Entry;

// Names a property for the length of one call: by text, by index, or by a value such as a symbol.
struct Key {
  template <std::convertible_to<std::string_view> Text>
  Key(const Text& text) : name(text) {}
  template <std::integral Integer>
  Key(Integer integer) : index(static_cast<double>(integer)) {}
  Key(const Value& any) : value(&any) {}

  std::string_view name;
  std::optional<double> index;
  const Value* value = nullptr;
};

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
  Value(Value&& other) noexcept
      : engine_(std::exchange(other.engine_, nullptr)),
        number_(other.number_),
        slot_(other.slot_),
        kind_(std::exchange(other.kind_, Kind::Undefined)) {}
  Value& operator=(Value other) noexcept {
    swap(other);
    return *this;
  }
  ~Value() {
    if (engine_ != nullptr) release();
  }

  Kind kind() const { return kind_; }
  bool is_undefined() const { return kind_ == Kind::Undefined; }
  bool is_null() const { return kind_ == Kind::Null; }
  bool is_number() const { return kind_ == Kind::Number; }
  bool is_string() const { return kind_ == Kind::String; }
  bool is_function() const { return kind_ == Kind::Function; }
  bool is_object() const { return kind_ >= Kind::Object; }
  bool is_array() const;
  bool is_promise() const;
  // As `===`.
  bool operator==(const Value& other) const;
  // An error for a value that belongs to none.
  Result<Isolate*> isolate() const;

  // The language's conversions, which may run script.
  bool to_boolean() const;
  [[gnu::always_inline]] Result<double> to_number() const {
    if (is_number()) [[likely]]
      return number_;
    return convert_to_number();
  }
  // A BigInt, or what converts to a number, in two's complement. A RangeError unless it is an integer in
  // range.
  Result<uint64_t> to_integer(int64_t minimum, uint64_t maximum) const;
  // As String(value) does. A lone surrogate becomes U+FFFD.
  Result<std::string> to_string() const;
  // JSON.stringify. A value that has no JSON is a TypeError.
  Result<std::string> to_json() const;
  // To any type that convert.h knows.
  template <typename T>
  Result<T> as() const;
  // The value as Node prints it. The getters that it lists are shown, not called.
  std::string inspect(const InspectOptions& options = {}) const;

  template <typename T = Value>
  Result<T> get(const Key& key) const;
  // An assignment in strict mode. `value` is anything that Isolate::make takes.
  template <typename T>
  Result<void> set(const Key& key, T&& value) const;
  // Defines a property that is not enumerable, as built-in methods are.
  template <typename T>
  Result<void> define(const Key& key, T&& value) const;
  // `in` and `delete`.
  Result<bool> has(const Key& key) const;
  Result<void> remove(const Key& key) const;
  // Those of a Map, or else the object's enumerable own properties.
  Result<std::vector<Entry>> entries() const;
  // As `for…of`. If `visit` keeps what it copies, give the size that each element takes in `bytes_kept`. The
  // loop is then one conversion (see Isolate::convert), which is charged so much for each.
  Result<void> for_each(const std::function<Result<void>(const Value&)>& visit, size_t bytes_kept = 0) const;

  // The arguments are anything that Isolate::make takes. Inlined, so that numbers stay in registers.
  template <typename T = Value, typename... Arguments>
  [[gnu::always_inline]] inline Result<T> call(Arguments&&... arguments) const;
  template <typename T = Value, typename... Arguments>
  Result<T> call_method(const Key& key, Arguments&&... arguments) const;
  template <typename... Arguments>
  Result<Value> construct(Arguments&&... arguments) const;
  // The same with a list.
  Result<Value> apply(std::span<const Value> arguments, const Value& receiver = {}) const;
  Result<Value> construct_with(std::span<const Value> arguments) const;

  // What an instance of the bound class of this type holds, for as long as the instance lives.
  Result<const std::shared_ptr<void>*> instance(const void* type) const;

  // Whether this is a promise that has not settled.
  bool is_pending() const;
  // What a settled promise was fulfilled with, or its reason as the error.
  Result<Value> settled_value() const;

  // The contents of a buffer, a typed array or a DataView. They stay valid until script runs.
  Result<std::span<uint8_t>> bytes() const;
  // Takes an ArrayBuffer's bytes away. If the host lent them, no script can reach them afterwards.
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
  Result<double> convert_to_number() const;
  Result<Value> load(const Key& key) const;
  Result<void> store(const Key& key, const Value& value, Store how) const;
  static Error not_a_method(const Key& key);

  detail::Engine* engine_ = nullptr;
  double number_ = 0;  // Without an engine.
  uint32_t slot_ = 0;  // With one.
  Kind kind_ = Kind::Undefined;
};

struct Entry {
  Value key;
  Value value;
};

}  // namespace i6
