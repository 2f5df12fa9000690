// Conversions between C++ types and values, and the templates that use them.
//
// Values convert to bool, floating-point types, std::string, Value, and std::optional of those (empty for
// undefined), by the language's own rules. The same types convert to values, and so do integers, string
// views, Results, and functions whose parameters and result convert. A function that takes one `const Call&`
// gets its arguments as they are.
#pragma once

#include <i6/isolate.h>

#include <tuple>

namespace i6 {
namespace detail {

template <typename T, template <typename> typename Template>
inline constexpr bool is_instance = false;
template <typename T, template <typename> typename Template>
inline constexpr bool is_instance<Template<T>, Template> = true;

// Runs `function`, and converts what it returns.
template <typename Function>
Result<Value> convert_result(Isolate& isolate, Function&& function) {
  if constexpr (std::is_void_v<decltype(function())>) {
    function();
    return Value();
  } else {
    return isolate.make(function());
  }
}

// Converts the arguments from left to right, up to the first that fails, and calls `function` with them.
template <typename Parameters, typename Function, typename... Converted>
Result<Value> call_converting(const Call& call, Function& function, Converted&... converted) {
  constexpr size_t index = sizeof...(Converted);
  if constexpr (index == std::tuple_size_v<Parameters>) {
    return convert_result(call.isolate, [&] { return function(std::move(converted)...); });
  } else {
    auto next = call[index].as<std::tuple_element_t<index, Parameters>>();
    if (!next) return next.error();
    return call_converting<Parameters>(call, function, converted..., *next);
  }
}

template <typename Returned, typename... Parameters>
std::tuple<std::decay_t<Parameters>...> parameters_of(const std::function<Returned(Parameters...)>&);

template <typename Function>
Result<Value> bind(Isolate& isolate, std::string_view name, Function function) {
  using Parameters = decltype(parameters_of(std::function(function)));
  constexpr bool takes_call = std::is_same_v<Parameters, std::tuple<Call>>;
  constexpr uint16_t length = takes_call ? 0 : std::tuple_size_v<Parameters>;
  return isolate.make_function(name, length, [bound = std::move(function)](const Call& call) mutable {
    if constexpr (takes_call) {
      return convert_result(call.isolate, [&] { return bound(call); });
    } else {
      return call_converting<Parameters>(call, bound);
    }
  });
}

}  // namespace detail

template <typename T>
Result<T> Value::as() const {
  if constexpr (std::is_same_v<T, Value>) {
    return *this;
  } else if constexpr (std::is_same_v<T, bool>) {
    return to_boolean();
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(I6_TRY(to_number()));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return to_string();
  } else {
    static_assert(detail::is_instance<T, std::optional>, "A value cannot be converted to this type");
    if (is_undefined()) return T();
    return T(I6_TRY(as<typename T::value_type>()));
  }
}

template <typename T>
Result<Value> Isolate::make(T&& value, std::string_view function_name) {
  using Plain = std::decay_t<T>;
  if constexpr (std::is_same_v<Plain, Result<void>>) {
    if (!value) return value.error();
    return Value();
  } else if constexpr (detail::is_instance<Plain, Result>) {
    if (!value) return value.error();
    return make(*std::forward<T>(value), function_name);
  } else if constexpr (detail::is_instance<Plain, std::optional>) {
    return value ? make(*std::forward<T>(value), function_name) : Value();
  } else if constexpr (std::is_convertible_v<T, Value>) {
    return Value(std::forward<T>(value));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return make_string(value);
  } else {
    return detail::bind(*this, function_name, std::forward<T>(value));
  }
}

template <typename T>
Result<void> Value::set(std::string_view name, T&& value) const {
  Isolate* isolate = I6_TRY(owner());
  return store(name, I6_TRY(isolate->make(std::forward<T>(value), name)), Store::Assign);
}

template <typename T>
Result<void> Value::define(std::string_view name, T&& value) const {
  Isolate* isolate = I6_TRY(owner());
  return store(name, I6_TRY(isolate->make(std::forward<T>(value), name)), Store::Define);
}

template <typename T>
Result<void> Isolate::set(std::string_view name, T&& value) {
  return global().define(name, std::forward<T>(value));
}

template <typename T>
Result<T> Isolate::eval(std::string_view source, std::string_view name) {
  const Value completion = I6_TRY(run_script(source, name));
  return completion.as<T>();
}

}  // namespace i6
