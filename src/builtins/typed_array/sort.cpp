// Sorting typed arrays.
#include "builtins/array/sort.h"

#include <algorithm>
#include <climits>
#include <memory>
#include <utility>

#include "builtins/typed_array/typed_array.h"

namespace i6::internal {
namespace {

// Below this, clearing the counts takes longer than comparing.
constexpr size_t min_radix_sort_length = 128;

// Least significant byte first. Returns whichever of the two buffers holds the result.
template <typename Bits>
Completion<Bits*> radix_sort(Heap& heap, Bits* keys, Bits* spare, size_t length) {
  for (size_t shift = 0; shift < sizeof(Bits) * CHAR_BIT; shift += CHAR_BIT) {
    const auto digit = [&](Bits key) { return static_cast<uint8_t>(key >> shift); };
    size_t places[UINT8_MAX + 1] = {};
    TRY(in_chunks(heap, length, [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) ++places[digit(keys[index])];
    }));
    if (places[digit(keys[0])] == length) continue;
    size_t total = 0;
    for (size_t& place : places) total += std::exchange(place, total);
    TRY(in_chunks(heap, length, [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) spare[places[digit(keys[index])]++] = keys[index];
    }));
    std::swap(keys, spare);
  }
  return keys;
}

// Elements are sorted as unsigned integers with the same order, in a copy that no other thread can disturb.
template <typename Element, typename Bits>
struct SortKey {
  static constexpr auto sign = static_cast<Bits>(Bits{1} << ((sizeof(Bits) * CHAR_BIT) - 1));
  static constexpr bool is_signed = Element::is_float || std::is_signed_v<typename Element::Stored>;

  static Bits from(typename Element::Stored element) {
    const auto bits = std::bit_cast<Bits>(element);
    if constexpr (Element::is_float) {
      if (std::isnan(Element::to_double(element))) return bits | sign;
      if ((bits & sign) != 0) return static_cast<Bits>(~bits);
    }
    return is_signed ? bits ^ sign : bits;
  }

  static typename Element::Stored to_element(Bits key) {
    const bool is_inverted = Element::is_float && (key & sign) == 0;
    return std::bit_cast<typename Element::Stored>(static_cast<Bits>(is_inverted ? ~key
                                                                     : is_signed ? key ^ sign
                                                                                 : key));
  }
};

template <size_t Size>
using UnsignedOfSize = std::conditional_t<
    Size == 1, uint8_t,
    std::conditional_t<Size == 2, uint16_t, std::conditional_t<Size == 4, uint32_t, uint64_t>>>;

template <typename Element>
Completion<void> sort_numerically(Heap& heap, uint8_t* data, size_t length) {
  using Bits = UnsignedOfSize<sizeof(typename Element::Stored)>;
  using Key = SortKey<Element, Bits>;
  ScratchArray<Bits> room(heap);
  Bits few[min_radix_sort_length];
  Bits* keys = length < min_radix_sort_length ? few : TRY(room.allocate(2 * length));
  TRY(in_chunks(heap, length, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) keys[index] = Key::from(Element::load(data, index));
  }));
  if (length < min_radix_sort_length) {
    std::sort(keys, keys + length);
  } else {
    keys = TRY(radix_sort(heap, keys, keys + length, length));
  }
  TRY(in_chunks(heap, length, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index)
      Element::store(data, index, Key::to_element(keys[index]));
  }));
  return {};
}

}  // namespace

Completion<void> sort_typed_array(Isolate& isolate, TypedSubject subject, Value comparator) {
  JSTypedArray* array = subject.array;
  if (comparator.is_undefined()) {
    return visit_element_type(array->elements_kind(), [&]<typename Element>(Element) {
      return sort_numerically<Element>(isolate, array->data, subject.length);
    });
  }
  FixedArray* values = TRY(FixedArray::try_create(isolate, subject.length));
  for (uint32_t index = 0; index < values->length(); ++index) {
    TRY(isolate.check_stack());
    values->set(index, get_typed_element(array, index));
  }
  values = TRY(sort_values(isolate, values, values->length(), comparator, SortAlgorithm::TopDown));
  for (uint32_t index = 0; index < values->length(); ++index) {
    TRY(check_stop(isolate));
    TRY(set_typed_element(isolate, array, index, values->get(index)));
  }
  return {};
}

}  // namespace i6::internal
