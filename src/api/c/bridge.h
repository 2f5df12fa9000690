// The C API, on the public C++ one alone. An i6_value is the bits of a Value, so that neither crossing
// allocates.
#pragma once

#include <i6/i6.h>
#include <i6/i6_c.h>

#include <new>

// NOLINTBEGIN(readability-identifier-naming): these are the C API's types.
struct i6_isolate : i6::Isolate {
  using Isolate::Isolate;

  std::optional<i6::Error> bad_options;
  std::vector<i6::Error> rejections;  // The oldest last.
};

struct i6_error {
  i6::Error error;
  std::optional<std::string> stack = {};
};
// NOLINTEND(readability-identifier-naming)

namespace i6::c {

static_assert(sizeof(i6_value) == sizeof(Value) && alignof(i6_value) == alignof(Value));

inline const Value& from_c(const i6_value* value) { return *reinterpret_cast<const Value*>(value); }
inline std::span<const Value> from_c(const i6_value* values, size_t count) {
  return {reinterpret_cast<const Value*>(values), count};
}
inline std::string_view from_c(i6_text text) { return {text.data, text.size}; }
// Takes over the error.
inline Result<void> from_c(i6_error* error) {
  if (error == nullptr) return {};
  return std::unique_ptr<i6_error>(error)->error;
}

inline const i6_value* lend(const Value* values) { return reinterpret_cast<const i6_value*>(values); }
inline i6_text lend(std::string_view text) { return {text.data(), text.size()}; }

inline i6_value to_c(Value value) {
  i6_value handle;
  new (&handle) Value(std::move(value));
  return handle;
}
inline i6_error* to_c(const Result<void>& result) { return result ? nullptr : new i6_error{result.error()}; }

// Writes `convert(*result)`, or else zeros.
template <typename T, typename Out, typename Convert>
i6_error* deliver(Result<T>&& result, Out* out, Convert convert) {
  if (out != nullptr) *out = result ? convert(std::move(*result)) : Out{};
  return result ? nullptr : new i6_error{result.error()};
}
template <typename T>
i6_error* deliver(Result<T>&& result, T* out) {
  return deliver(std::move(result), out, std::identity());
}
inline i6_error* deliver(Result<Value>&& result, i6_value* out) {
  return deliver(std::move(result), out, [](Value&& value) { return to_c(std::move(value)); });
}
inline i6_error* deliver(Result<std::string>&& result, i6_text* out) {
  return deliver(std::move(result), out, [](const std::string& text) { return i6_text_copy(lend(text)); });
}
// For the opaque types, each of which derives from its C++ one.
template <typename T, std::derived_from<T> Opaque>
i6_error* deliver(Result<T>&& result, Opaque** out) {
  return deliver(std::move(result), out, [](T&& object) { return new Opaque{std::move(object)}; });
}

// Calls `finalize` with the last copy.
inline std::shared_ptr<void> own(void* data, i6_finalizer finalize) {
  return {data, [finalize](void* owned) {
            if (finalize != nullptr) finalize(owned);
          }};
}

}  // namespace i6::c
