#include "runtime/buffers/typed_elements.h"

#include <algorithm>

#include "objects/long_work.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal {
namespace {

constexpr int half_fraction_bits = 10;
constexpr int half_min_exponent = -14;
constexpr uint16_t half_sign = 0x8000;
constexpr uint16_t half_infinity = 0x7c00;
constexpr uint16_t half_nan = 0x7e00;
// Halfway between the largest finite value and the next power of two.
constexpr double half_overflow = 65520;

}  // namespace

uint16_t double_to_half(double number) {
  if (std::isnan(number)) return half_nan;
  const uint16_t sign = std::signbit(number) ? half_sign : 0;
  const double magnitude = std::fabs(number);
  if (magnitude >= half_overflow) return sign | half_infinity;
  const int exponent = std::max(std::ilogb(magnitude), half_min_exponent);
  // The leading bit, or one that rounding carries out, adds to the exponent field.
  const auto significand =
      static_cast<int>(std::nearbyint(std::scalbn(magnitude, half_fraction_bits - exponent)));
  return static_cast<uint16_t>(sign | (((exponent - half_min_exponent) << half_fraction_bits) + significand));
}

double half_to_double(uint16_t bits) {
  const int magnitude = bits & ~half_sign;
  if (magnitude > half_infinity) return NAN;
  const int scale = std::max((magnitude >> half_fraction_bits) - 1, 0);
  const double number = magnitude == half_infinity
                            ? INFINITY
                            : std::scalbn(magnitude - (scale << half_fraction_bits),
                                          scale + half_min_exponent - half_fraction_bits);
  return (bits & half_sign) != 0 ? -number : number;
}

Value load_element(Heap& heap, ElementsKind kind, const uint8_t* address) {
  return visit_element_type(kind, [&]<typename Element>(Element) -> Value {
    const auto bits = Element::load(address, 0);
    if constexpr (std::is_same_v<typename Element::Stored, int64_t>) {
      return bigint_from_int64(heap, bits);
    } else if constexpr (Element::is_bigint) {
      return bigint_from_uint64(heap, bits);
    } else if constexpr (Element::is_float) {
      return make_number(heap, Element::to_double(bits));
    } else {
      return make_integer(heap, bits);
    }
  });
}

Completion<Value> to_element(Isolate& isolate, ElementsKind kind, Value value) {
  if (holds_bigints(kind)) return to_bigint(isolate, value);
  return is_number(isolate, value) ? value : make_number(isolate, TRY(to_number(isolate, value)));
}

void store_element(const Heap& heap, ElementsKind kind, uint8_t* address, Value numeric) {
  I6_ASSERT(holds_bigints(kind) ? numeric.is<BigInt>(heap) : is_number(heap, numeric));
  visit_element_type(kind, [&]<typename Element>(Element) {
    if constexpr (Element::is_bigint) {
      Element::store(address, 0,
                     static_cast<typename Element::Stored>(bigint_to_uint64(numeric.as<BigInt>(heap))));
    } else if (numeric.is_smi()) {
      Element::store(address, 0, Element::from_double(numeric.to_smi()));
    } else {
      Element::store(address, 0, Element::from_double(number_value(heap, numeric)));
    }
  });
}

[[gnu::flatten]] Value get_typed_element(const JSTypedArray* array, uint64_t index) {
  if (!is_valid_index(array, index)) return Value::undefined();
  return load_element(array->heap(), array->elements_kind(), element_address(array, index));
}

[[gnu::flatten]] Completion<void> set_typed_element(Isolate& isolate, JSTypedArray* array, uint64_t index,
                                                    Value value) {
  const Value numeric = TRY(to_element(isolate, array->elements_kind(), value));
  if (is_valid_index(array, index))
    store_element(isolate, array->elements_kind(), element_address(array, index), numeric);
  return {};
}

void store_numbers(ElementsKind kind, uint8_t* address, std::span<const double> numbers) {
  I6_ASSERT(!holds_bigints(kind));
  visit_element_type(kind, [&]<typename Element>(Element) {
    for (size_t index = 0; index < numbers.size(); ++index)
      Element::store(address, index, Element::from_double(numbers[index]));
  });
}

Completion<void> convert_elements(Heap& heap, ElementsKind target_kind, uint8_t* target,
                                  ElementsKind source_kind, const uint8_t* source, size_t count) {
  I6_ASSERT(holds_bigints(target_kind) == holds_bigints(source_kind));
  if (target_kind == source_kind || holds_bigints(target_kind))
    return move_in_chunks(heap, target, source, count * element_size(target_kind));
  // Going through doubles takes two loops for each kind instead of one for each pair.
  constexpr size_t batch_size = 256;
  double numbers[batch_size];
  for (size_t start = 0; start < count; start += batch_size) {
    const size_t size = std::min(batch_size, count - start);
    visit_element_type(source_kind, [&]<typename Element>(Element) {
      for (size_t index = 0; index < size; ++index)
        numbers[index] = Element::to_double(Element::load(source, start + index));
    });
    store_numbers(target_kind, target + (start * element_size(target_kind)), {numbers, size});
    TRY(check_stop(heap));
  }
  return {};
}

}  // namespace i6::internal
