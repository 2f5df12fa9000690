// What the services share: their objects, their constructors and their common methods.
#pragma once

#include "builtins/builtin.h"
#include "builtins/intl/negotiation.h"

namespace i6::internal::intl {

struct JSIntl : ObjectOf<Type::Intl> {
  Field<Value> kind;       // The Intrinsic that is its default prototype.
  Field<String> settings;  // Interned. For a Locale, its tag.
  Field<Value> slot;       // Where the cache last had its formatter. Only a hint.
  Field<Value> bound;      // The function that `format` or `compare` gives, or zero.

  bool is(Intrinsic prototype) const { return kind.get() == Value::smi(static_cast<int>(prototype)); }
  void set_kind(Intrinsic prototype) { kind = Value::smi(static_cast<int>(prototype)); }
};

// ICU's objects for one value of the settings. A subclass is constructed from (const Settings&, Status&).
// The cache may drop a formatter whenever script runs, so convert the arguments before asking for it.
class Formatter {
 public:
  Formatter() = default;
  Formatter(const Formatter&) = delete;
  Formatter& operator=(const Formatter&) = delete;
  virtual ~Formatter() = default;

  // Takes what it needs from the isolate, right after it is constructed. This runs no script.
  virtual Completion<void> attach(Isolate& /*isolate*/, const Settings& /*settings*/) { return {}; }
  // Fills in the resolved options that ICU's data decides.
  virtual void describe(Settings& /*settings*/) const {}
};

template <typename T>
std::unique_ptr<Formatter> open_formatter(const Settings& settings, Status& status) {
  return std::make_unique<T>(settings, status);
}

// What a constructor does when it is called without `new`. The oldest ones also take primitives as options.
enum class PlainCall : uint8_t { Throws, Constructs, ConstructsOrInitializes };

struct ServiceSpec {
  const char* name;
  Intrinsic constructor;
  Intrinsic prototype;
  PlainCall plain_call = PlainCall::Throws;
  PrimitiveOptions primitive_options = PrimitiveOptions::Refuse;
  Completion<void> (*read_options)(OptionReader&);
  std::span<const Option> relevant_keywords;
  std::unique_ptr<Formatter> (*open)(const Settings&, Status&);
  std::span<const Option> shown;  // By resolvedOptions, in order.
};

inline constexpr Option numbering_system_only[] = {Option::NumberingSystem};

// The canonical form of a tag, as an interned string.
Completion<String*> to_canonical_tag(Isolate& isolate, Value text);
// CanonicalizeLocaleList: appends interned strings.
Completion<void> canonicalize_locale_list(Isolate& isolate, Value locales, ValueList& tags);

inline bool is_available(const String* tag) { return !best_available_locale(ascii_of(tag)).empty(); }

// Reads a constructor's arguments, and gives the settings of its object.
Completion<String*> resolve_settings(Isolate& isolate, const ServiceSpec& spec, Value locales, Value options);

// RequireInternalSlot on `this`. `holder` is for the message: "Intl.Locale.prototype".
Completion<JSIntl*> this_intl_object(Isolate& isolate, const Arguments& arguments, Intrinsic kind,
                                     std::string_view holder);
Completion<JSIntl*> this_service(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec);

inline Completion<void> require_both_ends(Isolate& isolate, const Arguments& arguments) {
  if (!arguments[0].is_undefined() && !arguments[1].is_undefined()) return {};
  return throw_type_error(isolate, "A range needs both a start and an end");
}

Completion<Value> construct_service(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec);
Completion<Value> resolved_options(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec);
Completion<Value> supported_locales_of(Isolate& isolate, const Arguments& arguments);
// The getter of `format` or `compare`. The function captures the object.
Completion<Value> bound_method(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec,
                               const NativeSpec& method);

// Makes a NativeFunction of one that also takes a spec.
template <auto Function, const ServiceSpec& Spec>
Completion<Value> with_spec(Isolate& isolate, const Arguments& arguments) {
  return Function(isolate, arguments, Spec);
}

template <const ServiceSpec& Spec, NativeFunction Function, uint16_t Length>
Completion<Value> get_bound_method(Isolate& isolate, const Arguments& arguments) {
  return bound_method(isolate, arguments, Spec, {.function = Function, .length = Length});
}

inline constexpr BuiltinProperty service_constructor_properties[] = {
    method("supportedLocalesOf", supported_locales_of, 1),
};

template <const ServiceSpec& Spec>
constexpr IntrinsicSpec service_constructor(uint8_t length = 0) {
  return {.function = with_spec<construct_service, Spec>,
          .name = Spec.name,
          .length = length,
          .prototype = Spec.prototype,
          .properties = service_constructor_properties};
}

template <const ServiceSpec& Spec>
constexpr BuiltinProperty resolved_options_method() {
  return method("resolvedOptions", with_spec<resolved_options, Spec>, 0);
}

}  // namespace i6::internal::intl
