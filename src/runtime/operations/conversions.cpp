#include "runtime/operations/conversions.h"

#include <algorithm>

#include "objects/long_work.h"
#include "objects/string_builder.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

constexpr const char* cannot_convert_to_primitive = "Cannot convert object to primitive value";

Intrinsic wrapper_prototype(const Heap& heap, Value value) {
  if (is_number(heap, value)) return Intrinsic::NumberPrototype;
  if (value.is<String>(heap)) return Intrinsic::StringPrototype;
  if (value.is<Symbol>(heap)) return Intrinsic::SymbolPrototype;
  return value.is_boolean() ? Intrinsic::BooleanPrototype : Intrinsic::BigIntPrototype;
}

}  // namespace

Completion<Value> ordinary_to_primitive(Isolate& isolate, JSObject* object, PreferredType preferred) {
  const bool wants_string = preferred == PreferredType::String;
  for (const StaticName name : {wants_string ? names::to_string : names::value_of,
                                wants_string ? names::value_of : names::to_string}) {
    const Value method = TRY(get(isolate, object, name));
    if (!is_callable(isolate, method)) continue;
    const Value result = TRY(call(isolate, method, object));
    if (!result.is<JSObject>(isolate)) return result;
  }
  return throw_type_error(isolate, cannot_convert_to_primitive);
}

Completion<Value> to_primitive(Isolate& isolate, Value value, PreferredType preferred) {
  auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr) return value;
  const Value method = TRY(get_method(isolate, value, symbols::to_primitive));
  if (method.is_undefined()) return ordinary_to_primitive(isolate, object, preferred);
  constexpr Value hints[] = {names::default_, names::number, names::string};
  const Value result = TRY(call(isolate, method, value, hints[static_cast<size_t>(preferred)]));
  if (result.is<JSObject>(isolate)) return throw_type_error(isolate, cannot_convert_to_primitive);
  return result;
}

Completion<double> to_number_slowly(Isolate& isolate, Value value) {
  if (value.is_undefined()) return double{NAN};
  if (value.is_null() || value.is_boolean()) return value.is_true() ? 1.0 : 0.0;
  if (auto* string = value.try_as<String>(isolate)) {
    TRY(check_stop(isolate));
    return parse_number(TRY(string->flatten()));
  }
  if (value.is<Symbol>(isolate))
    return throw_type_error(isolate, "Cannot convert a Symbol value to a number");
  if (value.is<BigInt>(isolate))
    return throw_type_error(isolate, "Cannot convert a BigInt value to a number");
  return to_number(isolate, TRY(to_primitive(isolate, value, PreferredType::Number)));
}

Completion<Value> to_numeric(Isolate& isolate, Value value) {
  if (is_number(isolate, value)) return value;
  const Value primitive = TRY(to_primitive(isolate, value, PreferredType::Number));
  if (primitive.is<BigInt>(isolate)) return primitive;
  return make_number(isolate, TRY(to_number(isolate, primitive)));
}

int32_t wrap_to_int32(double number) {
  return std::isfinite(number) ? static_cast<int32_t>(static_cast<int64_t>(std::fmod(number, 0x1p32))) : 0;
}

Completion<uint64_t> to_length(Isolate& isolate, Value value) {
  if (value.is_smi()) return static_cast<uint64_t>(std::max(value.to_smi(), 0));
  return static_cast<uint64_t>(
      std::clamp(TRY(to_integer_or_infinity(isolate, value)), 0.0, double{max_safe_integer}));
}

Completion<uint64_t> to_index_slowly(Isolate& isolate, Value value, const char* message) {
  const double integer = TRY(to_integer_or_infinity(isolate, value));
  if (integer < 0 || integer > double{max_safe_integer}) return throw_range_error(isolate, message, value);
  return static_cast<uint64_t>(integer);
}

Completion<uint64_t> to_relative_index(Isolate& isolate, Value value, uint64_t length,
                                       uint64_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  if (value.is_smi() && value.to_smi() >= 0) return std::min<uint64_t>(value.to_count(), length);
  const double relative = TRY(to_integer_or_infinity(isolate, value));
  const auto end = static_cast<double>(length);
  return static_cast<uint64_t>(relative < 0 ? std::max(end + relative, 0.0) : std::min(relative, end));
}

namespace {

I6_NOINLINE String* format_as_string(Isolate& isolate, double number) {
  NumberBuffer buffer;
  return String::create(isolate, Text(format_number(number, buffer)));
}

I6_INLINE String* smi_to_string(Isolate& isolate, int32_t integer) {
  constexpr uint32_t cache_size = 1024;
  if (integer >= 0 && integer <= 9) return single_character('0' + integer).as<String>(isolate);
  Value& cache_root = root(isolate, Root::NumberStrings);
  if (cache_root.is_zero()) cache_root = FixedArray::create(isolate, size_t{cache_size} * 2, Generation::Old);
  const auto* cache = cache_root.as<FixedArray>(isolate);
  const uint32_t index = (static_cast<uint32_t>(integer) % cache_size) * 2;
  if (cache->get(index) != Value::smi(integer)) {
    cache->set(index + 1, format_as_string(isolate, integer));
    cache->set(index, Value::smi(integer));
  }
  return cache->get(index + 1).as<String>(isolate);
}

}  // namespace

String* number_to_string(Isolate& isolate, double number) {
  const bool is_smi = is_int32(number) && Value::fits_smi(static_cast<int32_t>(number));
  return is_smi ? smi_to_string(isolate, static_cast<int32_t>(number)) : format_as_string(isolate, number);
}

Completion<String*> to_string_slowly(Isolate& isolate, Value value) {
  if (value.is_smi()) return smi_to_string(isolate, value.to_smi());
  if (is_number(isolate, value)) return number_to_string(isolate, number_value(isolate, value));
  if (value.is<JSObject>(isolate))
    return to_string(isolate, TRY(to_primitive(isolate, value, PreferredType::String)));
  if (const auto* bigint = value.try_as<BigInt>(isolate)) return bigint_to_string(isolate, bigint);
  if (value.is<Symbol>(isolate))
    return throw_type_error(isolate, "Cannot convert a Symbol value to a string");
  if (value.is_boolean()) return (value.is_true() ? names::true_ : names::false_).value.as<String>(isolate);
  return (value.is_null() ? names::null : names::undefined).value.as<String>(isolate);
}

Completion<String*> symbol_descriptive_string(Isolate& isolate, const Symbol* symbol) {
  StringBuilder builder(isolate);
  builder.append(Text("Symbol("));
  if (const auto* description = symbol->description->try_as<String>(isolate)) builder.append(description);
  builder.append(')');
  return builder.finish();
}

JSObject* prototype_for_primitive(Isolate& isolate, Value value) {
  return isolate.intrinsic(wrapper_prototype(isolate, value));
}

Completion<JSObject*> to_object_slowly(Isolate& isolate, Value value) {
  if (value.is_nullish()) return throw_type_error(isolate, "Cannot convert undefined or null to object");
  if (auto* string = value.try_as<String>(isolate)) {
    TRY(string->flatten());
    auto* wrapper = create_object<JSStringWrapper>(isolate, Intrinsic::StringPrototype);
    wrapper->value = string;
    return wrapper;
  }
  auto* wrapper = create_object<JSPrimitiveWrapper>(isolate, wrapper_prototype(isolate, value));
  wrapper->value = value;
  return wrapper;
}

Completion<PropertyKey> to_property_key_slowly(Isolate& isolate, Value value) {
  if (auto* string = value.try_as<String>(isolate); string != nullptr && string->hash_or_twin->is_reference())
    return PropertyKey::from_interned(string->intern());
  if (const auto* box = value.try_as<HeapNumber>(isolate)) {
    const double number = box->value;
    if (number >= 0 && number <= PropertyKey::max_index && number == std::trunc(number))
      return PropertyKey::from_index(static_cast<uint32_t>(number));
  }
  const Value primitive = TRY(to_primitive(isolate, value, PreferredType::String));
  if (const auto* symbol = primitive.try_as<Symbol>(isolate)) return PropertyKey(symbol);
  String* string = TRY(to_flat_string(isolate, primitive));
  uint32_t index = 0;
  return parse_array_index(string->text(), index) ? PropertyKey::from_index(index)
                                                  : PropertyKey::from_name(TRY(string->try_intern()));
}

Completion<bool> is_array(Isolate& isolate, Value value) {
  while (const auto* proxy = value.try_as<JSProxy>(isolate)) {
    if (proxy->target == nullptr)
      return throw_type_error(isolate, "Cannot perform 'IsArray' on a proxy that has been revoked");
    value = proxy->target.value();
  }
  return value.is<JSArray>(isolate);
}

String* type_of(const Heap& heap, Value value) {
  const auto name = [&]() -> Value {
    switch (value.is_smi() ? Type::Number : value.as<HeapObject>(heap)->map()->type) {
      case Type::Number: return names::number;
      case Type::String: return names::string;
      case Type::Symbol: return names::symbol;
      case Type::BigInt: return names::bigint;
      case Type::Object:
      case Type::Array: return names::object;
      default:
        if (value.is_boolean()) return names::boolean;
        if (value.is_undefined() || value.is_undetectable()) return names::undefined;
        return is_callable(heap, value) ? names::function : names::object;
    }
  };
  return name().as<String>(heap);
}

}  // namespace i6::internal
