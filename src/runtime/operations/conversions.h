// Type conversion and comparison (ECMA-262, 7.1 and 7.2).
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

inline constexpr uint64_t max_safe_integer = (uint64_t{1} << 53) - 1;

enum class PreferredType : uint8_t { Default, Number, String };

Completion<Value> to_primitive(Isolate& isolate, Value value,
                               PreferredType preferred = PreferredType::Default);
Completion<Value> ordinary_to_primitive(Isolate& isolate, JSObject* object, PreferredType preferred);

I6_INLINE bool to_boolean(const Heap& heap, Value value) {
  I6_ASSERT(!value.is_hole() && !value.is_exception());
  if (value.is_smi()) return !value.is_zero();
  if (value.bits() <= Value::boolean(true).bits()) return value.is_true();
  const auto* cell = value.as<HeapObject>(heap);
  if (!cell->has_map_up_to(StaticMap::BigInt) || Symbol::matches(cell)) return true;
  if (HeapNumber::matches(cell)) return std::fabs(static_cast<const HeapNumber*>(cell)->value.get()) > 0;
  return cell->item_count() != 0;  // A string or a BigInt.
}

Completion<double> to_number_slowly(Isolate& isolate, Value value);
I6_INLINE Completion<double> to_number(Isolate& isolate, Value value) {
  return is_number(isolate, value) ? number_value(isolate, value) : to_number_slowly(isolate, value);
}
// A Number or a BigInt.
Completion<Value> to_numeric(Isolate& isolate, Value value);

int32_t wrap_to_int32(double number);
I6_INLINE int32_t double_to_int32(double number) {
  return I6_LIKELY(std::fabs(number) < 0x1p63) ? static_cast<int32_t>(static_cast<int64_t>(number))
                                               : wrap_to_int32(number);
}
I6_INLINE Completion<int32_t> to_int32(Isolate& isolate, Value value) {
  return value.is_smi() ? value.to_smi() : double_to_int32(TRY(to_number(isolate, value)));
}
I6_INLINE Completion<uint32_t> to_uint32(Isolate& isolate, Value value) {
  return static_cast<uint32_t>(TRY(to_int32(isolate, value)));
}
inline uint8_t clamp_to_uint8(double number) {
  return number > 0 ? static_cast<uint8_t>(std::nearbyint(std::fmin(number, 255))) : 0;
}

I6_INLINE Completion<double> to_integer_or_infinity(Isolate& isolate, Value value) {
  if (value.is_smi()) return value.to_smi();
  const double number = TRY(to_number(isolate, value));
  return std::isnan(number) ? 0 : std::trunc(number) + 0.0;
}
Completion<uint64_t> to_length(Isolate& isolate, Value value);
// Throws a RangeError with `message`, whose `{}` is the value.
Completion<uint64_t> to_index_slowly(Isolate& isolate, Value value, const char* message);
I6_INLINE Completion<uint64_t> to_index(Isolate& isolate, Value value, const char* message) {
  return value.is_smi() && value.to_smi() >= 0 ? uint64_t{value.to_count()}
                                               : to_index_slowly(isolate, value, message);
}
// The position that slice() and its kin mean: counted from the end if negative, clamped to [0, length].
Completion<uint64_t> to_relative_index(Isolate& isolate, Value value, uint64_t length, uint64_t if_undefined);

// The result may be a rope.
Completion<String*> to_string_slowly(Isolate& isolate, Value value);
I6_INLINE Completion<String*> to_string(Isolate& isolate, Value value) {
  return value.is<String>(isolate) ? value.as<String>(isolate) : to_string_slowly(isolate, value);
}
// The result is not a rope, so `text()` works.
I6_INLINE Completion<String*> to_flat_string(Isolate& isolate, Value value) {
  String* string = TRY(to_string(isolate, value));
  TRY(string->flatten());
  return string;
}
// With a cache.
String* number_to_string(Isolate& isolate, double number);
// "Symbol(description)"
Completion<String*> symbol_descriptive_string(Isolate& isolate, const Symbol* symbol);

Completion<JSObject*> to_object_slowly(Isolate& isolate, Value value);
I6_INLINE Completion<JSObject*> to_object(Isolate& isolate, Value value) {
  return value.is<JSObject>(isolate) ? value.as<JSObject>(isolate) : to_object_slowly(isolate, value);
}
// The prototype of the wrapper that a primitive other than null or undefined would get.
JSObject* prototype_for_primitive(Isolate& isolate, Value value);

Completion<PropertyKey> to_property_key_slowly(Isolate& isolate, Value value);
I6_INLINE Completion<PropertyKey> to_property_key(Isolate& isolate, Value value) {
  if (value.is_smi() && value.to_smi() >= 0) return PropertyKey::from_index(value.to_count());
  if (value.is_reference() && value.as<HeapObject>(isolate)->has_map_up_to(StaticMap::InternedUtf16)) {
    return PropertyKey::from_interned(value.as<String>(isolate));
  }
  return to_property_key_slowly(isolate, value);
}

I6_INLINE bool is_callable(const Heap& heap, Value value) { return value.is<JSCallable>(heap); }
inline bool is_constructor(const Heap& heap, Value value) {
  return value.is_reference() && value.as<HeapObject>(heap)->map()->is(Map::IsConstructor);
}
// Sees through proxies.
Completion<bool> is_array(Isolate& isolate, Value value);
// The result of `typeof`.
String* type_of(const Heap& heap, Value value);

bool cells_are_strictly_equal(const Heap& heap, Value first, Value second);
I6_INLINE bool is_strictly_equal(const Heap& heap, Value first, Value second) {
  if (first.is_reference() && second.is_reference()) return cells_are_strictly_equal(heap, first, second);
  // Zero equals negative zero, which is boxed.
  return is_number(heap, first) && is_number(heap, second) &&
         number_value(heap, first) == number_value(heap, second);
}
bool same_value(const Heap& heap, Value first, Value second);
bool same_value_zero(const Heap& heap, Value first, Value second);
Completion<bool> is_loosely_equal(Isolate& isolate, Value first, Value second);

enum class Ordering : uint8_t { Less, Equal, Greater, Unordered };
inline Ordering compare_numbers(double first, double second) {
  if (first < second) return Ordering::Less;
  if (first > second) return Ordering::Greater;
  return first == second ? Ordering::Equal : Ordering::Unordered;
}
// The relational operators. `first` is converted first.
Completion<Ordering> compare(Isolate& isolate, Value first, Value second);

}  // namespace i6::internal
