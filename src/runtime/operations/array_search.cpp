#include "runtime/operations/array_search.h"

#include <cmath>
#include <cwchar>

#include "heap/forbidding_scopes.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

namespace i6::internal {
namespace {

int64_t search_doubles(const Heap& heap, const DoubleArray* elements, const Search& search) {
  const bool is_lenient = search.equality == Search::Equality::SameValueZero;
  if (is_lenient && search.target.is_undefined())
    return search.find([&](uint64_t index) { return elements->is_hole(index); });
  if (!is_number(heap, search.target)) return Search::not_found;
  const double target = number_value(heap, search.target);
  if (is_lenient && std::isnan(target))
    return search.find(
        [&](uint64_t index) { return std::isnan(elements->get(index)) && !elements->is_hole(index); });
  return search.find([&](uint64_t index) { return elements->get(index) == target; });
}

// Whether only an element with the very same bits can match.
I6_INLINE bool is_found_by_identity(const Heap& heap, ElementsKind kind, const Search& search) {
  const Value target = search.target;
  if (target.is_smi()) return !target.is_zero() || holds_smis(kind);  // Negative zero is boxed.
  if (target.is_undefined()) return search.equality == Search::Equality::Strict;
  return !target.is<HeapNumber>(heap) && !target.is<String>(heap) && !target.is<BigInt>(heap);
}

I6_INLINE int64_t search_words(const Value* words, const Search& search) {
  constexpr uint64_t min_vectorized_length = 16;
  if (sizeof(wchar_t) != sizeof(Value) || search.direction == Direction::Backward ||
      search.end - search.begin < min_vectorized_length)
    return search.find([&](uint64_t index) { return words[index] == search.target; });
  // The C library compares many wide characters at once.
  const auto* first = reinterpret_cast<const wchar_t*>(words);
  const wchar_t* found = std::wmemchr(first + search.begin, static_cast<wchar_t>(search.target.bits()),
                                      search.end - search.begin);
  return found == nullptr ? Search::not_found : found - first;
}

I6_INLINE int64_t search_elements(const Heap& heap, const JSArray* array, const Search& search) {
  if (holds_doubles(array->elements_kind())) return search_doubles(heap, array->double_elements(), search);
  const FixedArray* elements = array->tagged_elements();
  const Value target = search.target;
  if (is_found_by_identity(heap, array->elements_kind(), search))
    return search_words(elements->data(), search);
  if (auto* string = target.try_as<String>(heap)) {
    return search.find([&](uint64_t index) {
      auto* candidate = elements->get(index).try_as<String>(heap);
      return candidate != nullptr && String::equals(candidate, string);
    });
  }
  return search.find([&](uint64_t index) { return is_match(heap, search, elements->get(index)); });
}

}  // namespace

bool is_match(const Heap& heap, const Search& search, Value element) {
  if (search.equality == Search::Equality::Strict)
    return !element.is_hole() && is_strictly_equal(heap, element, search.target);
  return same_value_zero(heap, element.is_hole() ? Value::undefined() : element, search.target);
}

int64_t search_fast_array(const Heap& heap, const JSArray* array, const Search& search) {
  I6_ASSERT(is_fast_or_frozen(array->elements_kind()));
  return search_elements(heap, array, search);
}

Value search_short_array(Isolate& isolate, Value list, Value target) {
  const NoScriptScope no_script(isolate);
  constexpr uint32_t short_length = 32;
  const auto* array = list.as<JSArray>(isolate);
  if (array->fast_length() > short_length || target.is<HeapNumber>(isolate) ||
      !is_quick_to_compare(isolate, target))
    return Value::hole();
  return Value::smi(search_elements(
      isolate, array, {target, 0, array->fast_length(), Direction::Forward, Search::Equality::Strict}));
}

}  // namespace i6::internal
