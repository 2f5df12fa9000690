// Conversions between C++ types and values, and the templates that use them. docs/embedding.md has the table.
//
// To convert a type of your own, specialize Converter with either or both of its functions. They run inside
// Isolate::convert, so the limits reach them.
#pragma once

#include <i6/charge.h>
#include <i6/isolate.h>

#include <array>
#include <limits>
#include <tuple>

namespace i6 {

// Converts by JSON.parse and JSON.stringify.
struct Json {
  std::string text;
};

template <typename T>
struct Converter {
  // static Result<Value> to_value(Isolate&, const T&);
  // static Result<T> from_value(const Value&);
};

template <typename T>
class Class;

namespace detail {

template <typename T, template <typename> typename Template>
inline constexpr bool is_instance = false;
template <typename T, template <typename> typename Template>
inline constexpr bool is_instance<Template<T>, Template> = true;

// Its address stands for the type.
template <typename T>
inline char type_tag[1];

template <typename T>
concept ComesFromValues = requires { Converter<T>::from_value; };
template <typename T>
concept BecomesValue = requires { Converter<T>::to_value; };
// The converters below say which of these they are. Any other is Unknown, and runs in `run_conversion`.
enum class Copies : uint8_t {
  Nothing,  // Its result takes no memory beyond its own size.
  Charged,  // It minds the limits by itself.
  Unknown,
};
template <typename T>
constexpr Copies copies_of() {
  if constexpr (requires { requires std::same_as<decltype(Converter<T>::copies), const Copies>; }) {
    return Converter<T>::copies;
  } else {
    return Copies::Unknown;
  }
}

// Such a value needs no isolate, and always fits.
template <typename T>
concept Immediate = std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= sizeof(int32_t)) ||
                    std::is_null_pointer_v<T>;
template <typename T>
concept Callable = requires(T function) { std::function(function); };

template <typename Returned, typename... Parameters>
std::tuple<Parameters...> parameters_of(const std::function<Returned(Parameters...)>&);
template <typename Function>
using ParametersOf = decltype(parameters_of(std::function(std::declval<Function>())));

template <typename Object, typename... Parameters>
std::tuple<Parameters...> without_first(std::tuple<Object, Parameters...>);
template <typename Function>
struct MethodTraits {
  using Parameters = decltype(without_first(std::declval<ParametersOf<Function>>()));
};
template <typename Returned, typename Owner, bool IsNoexcept, typename... Taken>
struct MethodTraits<Returned (Owner::*)(Taken...) noexcept(IsNoexcept)> {
  using Parameters = std::tuple<Taken...>;
};
template <typename Returned, typename Owner, bool IsNoexcept, typename... Taken>
struct MethodTraits<Returned (Owner::*)(Taken...) const noexcept(IsNoexcept)> {
  using Parameters = std::tuple<Taken...>;
};

template <typename Parameters>
inline constexpr bool takes_call = std::is_same_v<Parameters, std::tuple<const Call&>>;
template <typename Parameters>
inline constexpr uint16_t length_of = takes_call<Parameters> ? 0 : std::tuple_size_v<Parameters>;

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

// A script can have thousands of calls under way, so what an argument copies stays on `charge` for the call.
template <typename T>
[[gnu::always_inline]] inline Result<T> convert_argument(const Call& call, size_t index, Charge& charge) {
  if (index >= call.arguments.size()) return Value().as<T>();
  Isolate& isolate = call.isolate;
  const Value& argument = call.arguments[index];
  if constexpr (std::is_same_v<T, std::string>) {
    Result<std::string> text = argument.to_string();
    if (text && text->size() > Charge::negligible_bytes) charge.add(isolate, text->size());
    return text;
  } else {
    return run_conversion_to<T>(isolate, [&] { return Converter<T>::from_value(argument); }, 0, &charge);
  }
}

// Most arguments need no charge, and a call with only those must not pay for one.
struct NoCharge {};
template <typename T>
using ArgumentCharge = std::conditional_t<copies_of<T>() == Copies::Nothing, NoCharge, Charge>;

template <typename T>
[[gnu::always_inline]] inline Result<T> convert_argument(const Call& call, size_t index,
                                                         NoCharge /*unused*/) {
  return index < call.arguments.size() ? call.arguments[index].as<T>() : Value().as<T>();
}

// For a loop whose steps may not poll by themselves.
inline Result<void> poll_now_and_then(Isolate& isolate, size_t count_so_far) {
  constexpr size_t interval = 128;
  if (count_so_far % interval != 0) return {};
  return isolate.charge(0);
}

// Converts the arguments from left to right, up to the first that fails, and calls `function` with them.
template <typename Outcome, typename Parameters, typename Function, typename... Converted>
Outcome call_converting(const Call& call, const Function& function, Converted&&... converted) {
  constexpr size_t index = sizeof...(Converted);
  if constexpr (takes_call<Parameters>) {
    return function(call);
  } else if constexpr (index == std::tuple_size_v<Parameters>) {
    return function(std::forward<Converted>(converted)...);
  } else {
    // A view needs a string to point into. A class that has no conversion is taken to be a bound one.
    using Plain = std::remove_cvref_t<std::tuple_element_t<index, Parameters>>;
    using Held = std::conditional_t<std::is_same_v<Plain, std::string_view>, std::string,
                                    std::conditional_t<ComesFromValues<Plain>, Plain, Plain*>>;
    ArgumentCharge<Held> charge;
    Result<Held> next = convert_argument<Held>(call, index, charge);
    if (!next) return next.error();
    if constexpr (std::is_same_v<Held, Plain*>) {
      return call_converting<Outcome, Parameters>(call, function, std::forward<Converted>(converted)...,
                                                  **next);
    } else {
      return call_converting<Outcome, Parameters>(call, function, std::forward<Converted>(converted)...,
                                                  std::move(*next));
    }
  }
}

template <typename Function>
HostFunction to_host_function(Function function) {
  return [bound = std::move(function)](const Call& call) mutable {
    return call_converting<Result<Value>, ParametersOf<Function>>(call, [&](auto&&... arguments) {
      return convert_result(call.isolate, [&]() -> decltype(auto) {
        return bound(std::forward<decltype(arguments)>(arguments)...);
      });
    });
  };
}

// Converts each of the arguments, and calls `function` with a span of them.
template <typename Function, typename... Arguments>
Result<Value> with_values(const Value& target, const Function& function, Arguments&&... arguments) {
  if constexpr ((Immediate<std::decay_t<Arguments>> && ...)) {
    return function(std::array<Value, sizeof...(Arguments)>{Value(arguments)...});
  } else {
    const Result<Isolate*> isolate = target.isolate();
    if (!isolate) return isolate.error();
    Result<Value> made[] = {(*isolate)->make(std::forward<Arguments>(arguments))...};
    std::array<Value, sizeof...(Arguments)> values;
    for (size_t index = 0; index < values.size(); ++index) {
      if (!made[index]) return made[index].error();
      values[index] = std::move(*made[index]);
    }
    return function(values);
  }
}

template <typename T>
[[gnu::always_inline]] inline Result<T> convert(Result<Value>&& result) {
  if constexpr (std::is_same_v<T, Value>) {
    return std::move(result);
  } else {
    if (!result) return result.error();
    return result->as<T>();
  }
}

}  // namespace detail

template <>
struct Converter<Value> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  static Result<Value> from_value(const Value& value) { return value; }
};

template <>
struct Converter<bool> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  static Result<bool> from_value(const Value& value) { return value.to_boolean(); }
};

template <std::floating_point T>
struct Converter<T> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  [[gnu::always_inline]] static Result<T> from_value(const Value& value) {
    if constexpr (std::is_same_v<T, double>) {
      return value.to_number();
    } else {
      return static_cast<T>(I6_TRY(value.to_number()));
    }
  }
};

template <std::integral T>
struct Converter<T> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  static Result<Value> to_value(Isolate& isolate, T integer) {
    constexpr int64_t max_safe = (int64_t{1} << 53) - 1;
    if (std::cmp_less_equal(+integer, max_safe) && std::cmp_greater_equal(+integer, -max_safe))
      return Value(integer);
    return isolate.make_bigint(
        static_cast<std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>(integer));
  }
  static Result<T> from_value(const Value& value) {
    const Result<uint64_t> bits =
        value.to_integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    if (!bits) return bits.error();
    return static_cast<T>(*bits);
  }
};

template <>
struct Converter<std::string> {
  static constexpr detail::Copies copies = detail::Copies::Charged;
  static Result<std::string> from_value(const Value& value) { return value.to_string(); }
};

template <>
struct Converter<Json> {
  static constexpr detail::Copies copies = detail::Copies::Charged;
  static Result<Value> to_value(Isolate& isolate, const Json& json) { return isolate.parse_json(json.text); }
  static Result<Json> from_value(const Value& value) {
    Result<std::string> text = value.to_json();
    if (!text) return text.error();
    return Json{*std::move(text)};
  }
};

template <typename T>
struct Converter<std::optional<T>> {
  static constexpr detail::Copies copies =
      detail::copies_of<T>() == detail::Copies::Nothing ? detail::Copies::Nothing : detail::Copies::Charged;
  static Result<Value> to_value(Isolate& isolate, const std::optional<T>& optional) {
    return optional ? isolate.make(*optional) : Value();
  }
  static Result<std::optional<T>> from_value(const Value& value) {
    if (value.is_undefined() || value.is_null()) return std::optional<T>();
    Result<T> present = value.as<T>();
    if (!present) return present.error();
    return std::optional<T>(*std::move(present));
  }
};

template <typename T>
struct Converter<std::vector<T>> {
  // Numbers become an array in one step.
  static constexpr detail::Copies copies =
      detail::Immediate<T> ? detail::Copies::Charged : detail::Copies::Unknown;
  static Result<Value> to_value(Isolate& isolate, const std::vector<T>& items) {
    std::vector<Value> elements;
    elements.reserve(items.size());
    for (const T& item : items) {
      elements.push_back(I6_TRY(isolate.make(item)));
      if constexpr (!detail::Immediate<T>) I6_TRY(detail::poll_now_and_then(isolate, elements.size()));
    }
    return isolate.make_array(elements);
  }
  static Result<std::vector<T>> from_value(const Value& value) {
    std::vector<T> items;
    const Result<void> outcome = value.for_each(
        [&](const Value& element) -> Result<void> {
          items.push_back(I6_TRY(element.as<T>()));
          return {};
        },
        sizeof(T));
    if (!outcome) return outcome.error();
    return items;
  }
};

// std::map, std::unordered_map and their kin.
template <typename Map>
  requires requires { typename Map::mapped_type; }
struct Converter<Map> {
  using Key = typename Map::key_type;

  static Result<Value> to_value(Isolate& isolate, const Map& map) {
    std::vector<Entry> entries;
    for (const auto& [key, item] : map) {
      entries.emplace_back().key = I6_TRY(isolate.make(key));
      entries.back().value = I6_TRY(isolate.make(item));
      I6_TRY(detail::poll_now_and_then(isolate, entries.size()));
    }
    return std::is_convertible_v<Key, std::string_view> ? isolate.make_object(entries)
                                                        : isolate.make_map(entries);
  }
  static Result<Map> from_value(const Value& value) {
    // A node of a tree or of a hash table has about four words beside its key and value.
    constexpr size_t node_bytes = sizeof(Key) + sizeof(typename Map::mapped_type) + (4 * sizeof(void*));
    Map map;
    const std::vector<Entry> entries = I6_TRY(value.entries());
    Isolate* isolate = I6_TRY(value.isolate());
    I6_TRY(isolate->charge(entries.size() * node_bytes));
    size_t count = 0;
    for (const Entry& entry : entries) {
      Key key = I6_TRY(entry.key.as<Key>());
      auto item = I6_TRY(entry.value.as<typename Map::mapped_type>());
      map.emplace(std::move(key), std::move(item));
      I6_TRY(detail::poll_now_and_then(*isolate, ++count));
    }
    return map;
  }
};

// Instances of bound classes: see class.h.
template <typename T>
struct Converter<std::shared_ptr<T>> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  static Result<Value> to_value(Isolate& isolate, const std::shared_ptr<T>& object) {
    return object == nullptr ? Value(nullptr) : isolate.make_instance(detail::type_tag<T>, object);
  }
  static Result<std::shared_ptr<T>> from_value(const Value& value) {
    return std::static_pointer_cast<T>(*I6_TRY(value.instance(detail::type_tag<std::remove_const_t<T>>)));
  }
};

template <typename T>
  requires std::is_object_v<T>
struct Converter<T*> {
  static constexpr detail::Copies copies = detail::Copies::Nothing;
  static Result<T*> from_value(const Value& value) {
    return static_cast<T*>(I6_TRY(value.instance(detail::type_tag<std::remove_const_t<T>>))->get());
  }
};

template <typename T>
[[gnu::always_inline]] inline Result<T> Value::as() const {
  if constexpr (std::is_void_v<T>) {
    return {};
  } else {
    static_assert(detail::ComesFromValues<T>, "A value cannot be converted to this type: see i6::Converter");
    if constexpr (detail::copies_of<T>() == detail::Copies::Unknown) {
      const auto convert = [this] { return Converter<T>::from_value(*this); };
      if (engine_ != nullptr) return detail::run_conversion_to<T>(*I6_TRY(isolate()), convert, sizeof(T));
    }
    return Converter<T>::from_value(*this);
  }
}

template <typename T>
Result<Value> Isolate::make(T&& value, std::string_view name) {
  using Plain = std::decay_t<T>;
  if constexpr (detail::Immediate<Plain> || std::is_same_v<Plain, Value>) {
    return Value(std::forward<T>(value));
  } else if constexpr (std::is_same_v<Plain, Result<void>>) {
    if (!value) return value.error();
    return Value();
  } else if constexpr (detail::is_instance<Plain, Result>) {
    if (!value) return value.error();
    return make(*std::forward<T>(value), name);
  } else if constexpr (detail::BecomesValue<Plain> && detail::copies_of<Plain>() != detail::Copies::Unknown) {
    return Converter<Plain>::to_value(*this, value);
  } else if constexpr (detail::BecomesValue<Plain>) {
    return detail::run_conversion_to<Value>(
        *this, [&] { return Converter<Plain>::to_value(*this, value); }, 0);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return make_string(value);
  } else if constexpr (detail::is_instance<Plain, Class>) {
    return make_class(value.definition(), name);
  } else {
    static_assert(detail::Callable<Plain>, "This type cannot be converted to a value: see i6::Converter");
    return make_function(name, detail::length_of<detail::ParametersOf<Plain>>,
                         detail::to_host_function<Plain>(std::forward<T>(value)));
  }
}

template <typename T>
Result<T> Value::get(const Key& key) const {
  return detail::convert<T>(load(key));
}

template <typename T>
Result<void> Value::set(const Key& key, T&& value) const {
  Isolate* owner = I6_TRY(isolate());
  return store(key, I6_TRY(owner->make(std::forward<T>(value), key.name)), Store::Assign);
}

template <typename T>
Result<void> Value::define(const Key& key, T&& value) const {
  Isolate* owner = I6_TRY(isolate());
  return store(key, I6_TRY(owner->make(std::forward<T>(value), key.name)), Store::Define);
}

template <typename T, typename... Arguments>
Result<T> Value::call(Arguments&&... arguments) const {
  const auto run = [this](std::span<const Value> values) { return apply(values); };
  return detail::convert<T>(detail::with_values(*this, run, std::forward<Arguments>(arguments)...));
}

template <typename T, typename... Arguments>
Result<T> Value::call_method(const Key& key, Arguments&&... arguments) const {
  const Value method = I6_TRY(load(key));
  if (!method.is_function()) return not_a_method(key);
  const auto run = [&](std::span<const Value> values) { return method.apply(values, *this); };
  return detail::convert<T>(detail::with_values(*this, run, std::forward<Arguments>(arguments)...));
}

template <typename... Arguments>
Result<Value> Value::construct(Arguments&&... arguments) const {
  const auto run = [this](std::span<const Value> values) { return construct_with(values); };
  return detail::with_values(*this, run, std::forward<Arguments>(arguments)...);
}

template <typename T>
Result<T> Script::run() const {
  return detail::convert<T>(run_code());
}

template <typename T>
Result<void> Promise::resolve(T&& value) const {
  Isolate* owner = I6_TRY(promise_.isolate());
  return resolve_.call<void>(I6_TRY(owner->make(std::forward<T>(value))));
}

template <typename T>
Result<T> Isolate::get(std::string_view name) {
  return detail::convert<T>(read_global(name));
}

template <typename T>
Result<void> Isolate::set(std::string_view name, T&& value) {
  using Plain = std::decay_t<T>;
  if constexpr (detail::is_instance<Plain, Class>) {
    return set_class(name, value.definition());
  } else if constexpr (detail::Callable<Plain> && !detail::BecomesValue<Plain>) {
    return set_function(name, detail::length_of<detail::ParametersOf<Plain>>,
                        detail::to_host_function<Plain>(std::forward<T>(value)));
  } else {
    return define_global(name, make(std::forward<T>(value), name));
  }
}

template <typename T>
Result<T> Isolate::eval(std::string_view source, std::string_view name) {
  return detail::convert<T>(run_script(source, name));
}

template <typename T>
Result<T> Isolate::await(const Result<Value>& promise) {
  if (!promise) return promise.error();
  return detail::convert<T>(run_until_settled(*promise));
}

}  // namespace i6
