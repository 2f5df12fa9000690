// The constant tables that describe built-in objects.
//
// An intrinsic is created when first reached, with every key but no value: a property's function or object is
// made when it is first read. That keeps a new realm down to a few kilobytes.
//
//   constexpr BuiltinProperty math_properties[] = {
//       constant("PI", std::numbers::pi),
//       method("abs", math_abs, 1, Builtin::MathAbs),
//       to_string_tag("Math"),
//   };
//   const IntrinsicSpec math_spec{.properties = math_properties};
#pragma once

#include "runtime/calls/frame.h"
#include "runtime/realms/builtin_identities.h"
#include "runtime/realms/intrinsics.h"

namespace i6::internal {

struct Realm;

// A string, or a well-known symbol.
struct BuiltinKey {
  constexpr BuiltinKey(const char* name) : text(name) {}
  constexpr BuiltinKey(StaticName name) : value(name.value) {}

  const char* text = nullptr;
  Value value;
};

struct BuiltinProperty {
  enum class Kind : uint8_t { Method, Accessor, Intrinsic, Number, Text, Static };

  BuiltinKey key;
  Kind kind;
  Attributes attributes = Attributes::NonEnumerable;
  uint8_t length = 0;
  Intrinsic intrinsic = Intrinsic::None;
  Builtin identity = Builtin::None;
  NativeFunction function = nullptr;  // A method or a getter.
  // The kind says which. Rows are kept small, as the loader writes to each page of them at every start.
  union {
    NativeFunction setter = nullptr;
    double number;
    const char* text;
    Value static_value;
  };

  constexpr BuiltinProperty with(Attributes other) const {
    BuiltinProperty copy = *this;
    copy.attributes = other;
    return copy;
  }
};

constexpr BuiltinProperty method(BuiltinKey key, NativeFunction function, uint8_t length,
                                 Builtin identity = Builtin::None) {
  return {.key = key,
          .kind = BuiltinProperty::Kind::Method,
          .length = length,
          .identity = identity,
          .function = function};
}
constexpr BuiltinProperty accessor(BuiltinKey key, NativeFunction getter, NativeFunction setter = nullptr,
                                   Builtin getter_identity = Builtin::None) {
  return {.key = key,
          .kind = BuiltinProperty::Kind::Accessor,
          .attributes = Attributes::Configurable | Attributes::Accessor,
          .identity = getter_identity,
          .function = getter,
          .setter = setter};
}
// A property whose value is another intrinsic, such as `constructor`.
constexpr BuiltinProperty link_to(BuiltinKey key, Intrinsic intrinsic) {
  return {.key = key, .kind = BuiltinProperty::Kind::Intrinsic, .intrinsic = intrinsic};
}
constexpr BuiltinProperty constant(BuiltinKey key, double number) {
  return {
      .key = key, .kind = BuiltinProperty::Kind::Number, .attributes = Attributes::None, .number = number};
}
// An oddball or a well-known symbol.
constexpr BuiltinProperty constant(BuiltinKey key, Value value) {
  return {.key = key,
          .kind = BuiltinProperty::Kind::Static,
          .attributes = Attributes::None,
          .static_value = value};
}
constexpr BuiltinProperty text_property(BuiltinKey key, const char* text) {
  return {.key = key, .kind = BuiltinProperty::Kind::Text, .text = text};
}
constexpr BuiltinProperty to_string_tag(const char* text) {
  return text_property(symbols::to_string_tag, text).with(Attributes::Configurable);
}

// The getter of every @@species.
Completion<Value> return_receiver(Isolate& isolate, const Arguments& arguments);

struct IntrinsicSpec {
  Intrinsic parent =
      Intrinsic::ObjectPrototype;  // [[Prototype]]. A function's default is Function.prototype.

  // For a function, which gets `length` and `name` first. It is a constructor if it has a `prototype`.
  NativeFunction function = nullptr;
  const char* name = "";
  uint8_t length = 0;
  Intrinsic prototype = Intrinsic::None;
  bool is_constructor = false;  // Even without one.
  Builtin identity = Builtin::None;

  std::span<const BuiltinProperty> properties;

  // For an object with internal slots: makes it, without properties.
  JSObject* (*create)(Isolate&, JSObject* parent) = nullptr;
  // Runs last, for what a table cannot say. `realm` need not be the current one.
  void (*finish)(Isolate&, Realm* realm, JSObject* object) = nullptr;
};

// These are defined in builtins/.
#define I6_DECLARE(name, spec) extern const IntrinsicSpec spec;
I6_INTRINSICS(I6_DECLARE)
#undef I6_DECLARE

}  // namespace i6::internal
