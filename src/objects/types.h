// The kinds of cell and of element storage.
#pragma once

#include <cstdint>

#include "base/check.h"

namespace i6::internal {

// X(name, the name that %DebugPrint shows)
#define I6_OBJECT_TYPES(X)                                                  \
  X(Object, JS_OBJECT)                                                      \
  X(Function, JS_FUNCTION)                                                  \
  X(Global, JS_GLOBAL_OBJECT)                                               \
  X(Error, JS_ERROR)                                                        \
  X(Arguments, JS_ARGUMENTS_OBJECT)                                         \
  X(PrimitiveWrapper, JS_PRIMITIVE_WRAPPER)                                 \
  X(Date, JS_DATE)                                                          \
  X(Duration, JS_TEMPORAL_DURATION)                                         \
  X(Instant, JS_TEMPORAL_INSTANT)                                           \
  X(PlainDate, JS_TEMPORAL_PLAIN_DATE)                                      \
  X(PlainDateTime, JS_TEMPORAL_PLAIN_DATE_TIME)                             \
  X(PlainMonthDay, JS_TEMPORAL_PLAIN_MONTH_DAY)                             \
  X(PlainTime, JS_TEMPORAL_PLAIN_TIME)                                      \
  X(PlainYearMonth, JS_TEMPORAL_PLAIN_YEAR_MONTH)                           \
  X(ZonedDateTime, JS_TEMPORAL_ZONED_DATE_TIME)                             \
  X(RegExp, JS_REG_EXP)                                                     \
  X(Map, JS_MAP)                                                            \
  X(Set, JS_SET)                                                            \
  X(WeakMap, JS_WEAK_MAP)                                                   \
  X(WeakSet, JS_WEAK_SET)                                                   \
  X(WeakRef, JS_WEAK_REF)                                                   \
  X(FinalizationRegistry, JS_FINALIZATION_REGISTRY)                         \
  X(Promise, JS_PROMISE)                                                    \
  X(Generator, JS_GENERATOR_OBJECT)                                         \
  X(AsyncFunction, JS_ASYNC_FUNCTION_OBJECT)                                \
  X(AsyncGenerator, JS_ASYNC_GENERATOR_OBJECT)                              \
  X(ArrayBuffer, JS_ARRAY_BUFFER)                                           \
  X(DataView, JS_DATA_VIEW)                                                 \
  X(ArrayIterator, JS_ARRAY_ITERATOR)                                       \
  X(StringIterator, JS_STRING_ITERATOR)                                     \
  X(MapIterator, JS_MAP_ITERATOR)                                           \
  X(SetIterator, JS_SET_ITERATOR)                                           \
  X(RegExpStringIterator, JS_REG_EXP_STRING_ITERATOR)                       \
  X(AsyncFromSyncIterator, JS_ASYNC_FROM_SYNC_ITERATOR)                     \
  X(IteratorHelper, JS_ITERATOR_HELPER)                                     \
  X(IteratorWrapper, JS_VALID_ITERATOR_WRAPPER)                             \
  X(DisposableStack, JS_DISPOSABLE_STACK)                                   \
  X(AsyncDisposableStack, JS_ASYNC_DISPOSABLE_STACK)                        \
  X(RawJson, JS_RAW_JSON)                                                   \
  X(CallSite, JS_CALL_SITE)                                                 \
  X(Intl, JS_INTL_OBJECT)                                                   \
  X(Host, JS_API_OBJECT)                                                    \
  /* Exotic objects: from here on, each has internal methods of its own. */ \
  X(Array, JS_ARRAY)                                                        \
  X(StringWrapper, JS_PRIMITIVE_WRAPPER)                                    \
  X(MappedArguments, JS_ARGUMENTS_OBJECT)                                   \
  X(TypedArray, JS_TYPED_ARRAY)                                             \
  X(ModuleNamespace, JS_MODULE_NAMESPACE)                                   \
  X(Proxy, JS_PROXY)

enum class Type : uint8_t {
  String,
  Symbol,
  Number,
  BigInt,
  Oddball,
  Internal,
#define I6_DECLARE(name, shown) name,
  I6_OBJECT_TYPES(I6_DECLARE)
#undef I6_DECLARE
};

inline constexpr Type last_type = Type::Proxy;

constexpr bool is_exotic(Type type) { return type >= Type::Array; }

enum class IterationKind : uint8_t { Keys, Values, Entries };

enum class Signedness : uint8_t { Signed, Unsigned };

// X(name, C++ type of the stored bits)
#define I6_TYPED_ARRAY_KINDS(X) \
  X(Int8, int8_t)               \
  X(Uint8, uint8_t)             \
  X(Uint8Clamped, uint8_t)      \
  X(Int16, int16_t)             \
  X(Uint16, uint16_t)           \
  X(Int32, int32_t)             \
  X(Uint32, uint32_t)           \
  X(Float32, float)             \
  X(Float64, double)            \
  X(Float16, uint16_t)          \
  X(BigInt64, int64_t)          \
  X(BigUint64, uint64_t)

// An object's kind only ever moves down this list, as far as Dictionary. A packed array has no holes.
enum class ElementsKind : uint8_t {
  PackedSmi,
  HoleySmi,
  PackedDouble,
  HoleyDouble,
  Packed,
  Holey,
  Frozen,  // An array that is stored as a Packed one, but whose elements are neither writable nor
           // configurable.
  Dictionary,
#define I6_DECLARE(name, type) name,
  I6_TYPED_ARRAY_KINDS(I6_DECLARE)
#undef I6_DECLARE
};

inline constexpr ElementsKind last_elements_kind = ElementsKind::BigUint64;
inline constexpr uint32_t fast_elements_kind_count = 6;
static_assert(fast_elements_kind_count == static_cast<uint32_t>(ElementsKind::Holey) + 1);

constexpr bool is_fast(ElementsKind kind) { return kind <= ElementsKind::Holey; }
// Those that can be read as the fast kinds are.
constexpr bool is_fast_or_frozen(ElementsKind kind) { return kind <= ElementsKind::Frozen; }
constexpr ElementsKind thawed(ElementsKind kind) {
  return kind == ElementsKind::Frozen ? ElementsKind::Packed : kind;
}
constexpr bool is_typed(ElementsKind kind) { return kind > ElementsKind::Dictionary; }
constexpr bool holds_smis(ElementsKind kind) { return kind <= ElementsKind::HoleySmi; }
constexpr bool holds_doubles(ElementsKind kind) {
  return kind == ElementsKind::PackedDouble || kind == ElementsKind::HoleyDouble;
}
constexpr bool holds_bigints(ElementsKind kind) { return kind >= ElementsKind::BigInt64; }

// For the fast kinds.
constexpr bool is_holey(ElementsKind kind) { return (static_cast<uint8_t>(kind) & 1) != 0; }
constexpr ElementsKind to_holey(ElementsKind kind) {
  I6_ASSERT(is_fast_or_frozen(kind));
  return static_cast<ElementsKind>(static_cast<uint8_t>(kind) | 1);
}
static_assert(to_holey(ElementsKind::PackedSmi) == ElementsKind::HoleySmi &&
                  to_holey(ElementsKind::PackedDouble) == ElementsKind::HoleyDouble &&
                  to_holey(ElementsKind::Packed) == ElementsKind::Holey,
              "The lowest bit says that a kind is holey");
// The least general fast kind that covers both.
constexpr ElementsKind unite(ElementsKind first, ElementsKind second) {
  const ElementsKind higher = first > second ? first : second;
  return is_holey(first) || is_holey(second) ? to_holey(higher) : higher;
}

// In bytes.
constexpr uint32_t element_size(ElementsKind kind) {
  switch (kind) {
#define I6_CASE(name, type) \
  case ElementsKind::name: return sizeof(type);
    I6_TYPED_ARRAY_KINDS(I6_CASE)  // NOLINT(bugprone-branch-clone)
#undef I6_CASE
    default: return holds_doubles(kind) ? sizeof(double) : sizeof(uint32_t);
  }
}

const char* name_of(Type type);
const char* name_of(ElementsKind kind);

}  // namespace i6::internal
