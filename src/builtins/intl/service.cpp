// The functions that every service has.
#include "builtins/intl/service.h"

#include <algorithm>

#include "builtins/intl/cache.h"
#include "builtins/running_method.h"

namespace i6::internal::intl {
namespace {

JSIntl* as_kind(const Heap& heap, Value value, Intrinsic kind) {
  auto* object = value.try_as<JSIntl>(heap);
  return object != nullptr && object->is(kind) ? object : nullptr;
}

Thrown throw_incompatible(Isolate& isolate, const Arguments& arguments, std::string_view holder) {
  return throw_type_error(isolate, messages::incompatible_receiver,
                          qualified_method_name(isolate, arguments, holder), arguments.receiver());
}

// In the first edition, `Intl.NumberFormat.call(object)` turned the object into a NumberFormat. It now keeps
// a real one under this key.
PropertyKey fallback_symbol(Isolate& isolate) {
  Field<Value>& symbol = isolate.realm()->slot(RealmSlot::Intl);
  if (symbol->is_zero())
    symbol = Symbol::create(isolate, String::intern(isolate, "IntlLegacyConstructedSymbol"));
  return symbol->as<Symbol>(isolate);
}

Completion<bool> takes_fallback(Isolate& isolate, Value receiver, const ServiceSpec& spec) {
  if (spec.plain_call != PlainCall::ConstructsOrInitializes) return false;
  return ordinary_has_instance(isolate, isolate.intrinsic(spec.constructor), receiver);
}

// UnwrapNumberFormat and UnwrapDateTimeFormat, then RequireInternalSlot.
Completion<JSIntl*> unwrap_this(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec) {
  const Value receiver = arguments.receiver();
  if (as_kind(isolate, receiver, spec.prototype) == nullptr && TRY(takes_fallback(isolate, receiver, spec))) {
    const Value fallback = TRY(get_value(isolate, receiver, fallback_symbol(isolate)));
    if (JSIntl* object = as_kind(isolate, fallback, spec.prototype)) return object;
  }
  return this_service(isolate, arguments, spec);
}

Completion<void> append_locale(Isolate& isolate, Value locale, ValueList& tags) {
  if (!locale.is<String>(isolate) && !locale.is<JSObject>(isolate))
    return throw_type_error(isolate, "Language ID should be string or object.");
  const JSIntl* object = as_kind(isolate, locale, Intrinsic::LocalePrototype);
  const Value tag =
      object != nullptr ? object->settings.value() : Value(TRY(to_canonical_tag(isolate, locale)));
  if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
  return {};
}

}  // namespace

Completion<void> canonicalize_locale_list(Isolate& isolate, Value locales, ValueList& tags) {
  if (locales.is_undefined()) return {};
  if (locales.is<String>(isolate) || as_kind(isolate, locales, Intrinsic::LocalePrototype) != nullptr)
    return append_locale(isolate, locales, tags);
  JSObject* list = TRY(to_object(isolate, locales));
  const uint64_t length = TRY(length_of_array_like(isolate, list));
  for (uint64_t index = 0; index < length; ++index) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_integer(isolate, index);
    if (TRY(has_property(isolate, list, key)))
      TRY(append_locale(isolate, TRY(get(isolate, list, key)), tags));
  }
  return {};
}

Completion<JSIntl*> this_intl_object(Isolate& isolate, const Arguments& arguments, Intrinsic kind,
                                     std::string_view holder) {
  if (JSIntl* object = as_kind(isolate, arguments.receiver(), kind)) return object;
  return throw_incompatible(isolate, arguments, holder);
}

Completion<JSIntl*> this_service(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec) {
  if (JSIntl* object = as_kind(isolate, arguments.receiver(), spec.prototype)) return object;
  return throw_incompatible(isolate, arguments, std::string("Intl.") + spec.name + ".prototype");
}

Completion<Value> construct_service(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec) {
  if (!arguments.is_construct() && spec.plain_call == PlainCall::Throws)
    return throw_type_error(isolate, messages::requires_new, std::string("Intl.") + spec.name);
  const Value new_target = arguments.is_construct() ? arguments.new_target : arguments.function;
  auto* object = TRY(create_from_constructor<JSIntl>(isolate, new_target, spec.prototype));
  object->settings = TRY(resolve_settings(isolate, spec, arguments[0], arguments[1]));
  object->set_kind(spec.prototype);
  if (arguments.is_construct() || !TRY(takes_fallback(isolate, arguments.receiver(), spec))) return object;
  TRY(define_own_property(isolate, arguments.receiver().as<JSObject>(isolate), fallback_symbol(isolate),
                          PropertyDescriptor::data(object, Attributes::None)));
  return arguments.receiver();
}

Completion<Value> resolved_options(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec) {
  JSIntl* object = TRY(unwrap_this(isolate, arguments, spec));
  Settings settings(object->settings);
  TRY(Cache::of(isolate).formatter(spec, object))->describe(settings);
  return settings.to_object(isolate, spec.shown);
}

Completion<Value> supported_locales_of(Isolate& isolate, const Arguments& arguments) {
  TRY(require_icu(isolate));
  ValueList tags(isolate);
  TRY(canonicalize_locale_list(isolate, arguments[0], tags));
  OptionReader reader(isolate, "supportedLocalesOf");
  TRY(reader.open(arguments[1], PrimitiveOptions::Wrap));
  TRY(reader.locale_matcher());
  JSArray* supported = create_array(isolate);
  for (const Value tag : tags) {
    if (is_available(tag.as<String>(isolate))) TRY(supported->push(tag));
  }
  return supported;
}

Completion<Value> bound_method(Isolate& isolate, const Arguments& arguments, const ServiceSpec& spec,
                               const NativeSpec& method) {
  JSIntl* object = TRY(unwrap_this(isolate, arguments, spec));
  if (object->bound->is_zero()) object->bound = create_native_closure(isolate, method, object);
  return object->bound.get();
}

}  // namespace i6::internal::intl
