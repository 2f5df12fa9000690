// The element types of typed arrays, for loops that are compiled once for each.
#pragma once

#include "runtime/buffers/buffers.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {

// IEEE 754 binary16, rounding to even.
uint16_t double_to_half(double number);
double half_to_double(uint16_t bits);

template <ElementsKind Kind, typename Bits>
struct ElementType {
  using Stored = Bits;
  static constexpr bool is_bigint = holds_bigints(Kind);
  static constexpr bool is_float = std::is_floating_point_v<Bits> || Kind == ElementsKind::Float16;

  I6_INLINE static Stored load(const uint8_t* data, size_t index) {
    Stored bits;
    std::memcpy(&bits, data + (index * sizeof(Stored)), sizeof(Stored));
    return bits;
  }
  I6_INLINE static void store(uint8_t* data, size_t index, Stored bits) {
    std::memcpy(data + (index * sizeof(Stored)), &bits, sizeof(Stored));
  }

  // These two are for the kinds that hold Numbers.
  I6_INLINE static double to_double(Stored bits) {
    if constexpr (Kind == ElementsKind::Float16) {
      return half_to_double(bits);
    } else {
      return static_cast<double>(bits);
    }
  }
  I6_INLINE static Stored from_double(double number) {
    if constexpr (Kind == ElementsKind::Float16) {
      return double_to_half(number);
    } else if constexpr (Kind == ElementsKind::Uint8Clamped) {
      return clamp_to_uint8(number);
    } else if constexpr (is_float) {
      return static_cast<Stored>(number);
    } else {
      return static_cast<Stored>(double_to_int32(number));
    }
  }
};

// Calls `function` with the kind's ElementType.
template <typename Function>
I6_INLINE decltype(auto) visit_element_type(ElementsKind kind, Function&& function) {
  switch (kind) {
#define I6_CASE(name, type) \
  case ElementsKind::name: return function(ElementType<ElementsKind::name, type>{});
    I6_TYPED_ARRAY_KINDS(I6_CASE)
#undef I6_CASE
    default: I6_UNREACHABLE();
  }
}

// Calls `function` with an unsigned integer of the kind's size, for work that only moves bits.
template <typename Function>
I6_INLINE decltype(auto) visit_element_bits(ElementsKind kind, Function&& function) {
  switch (element_size(kind)) {
    case sizeof(uint8_t): return function(uint8_t{});
    case sizeof(uint16_t): return function(uint16_t{});
    case sizeof(uint32_t): return function(uint32_t{});
    default: return function(uint64_t{});
  }
}

inline uint8_t* element_address(const JSTypedArray* array, uint64_t index) {
  I6_ASSERT(is_typed(array->elements_kind()));
  return array->data + (index * element_size(array->elements_kind()));
}

// Stores Numbers in consecutive elements.
void store_numbers(ElementsKind kind, uint8_t* address, std::span<const double> numbers);
// Copies elements between kinds that both hold Numbers or both hold BigInts. The two runs may overlap only if
// the kinds are the same.
Completion<void> convert_elements(Heap& heap, ElementsKind target_kind, uint8_t* target,
                                  ElementsKind source_kind, const uint8_t* source, size_t count);

}  // namespace i6::internal
