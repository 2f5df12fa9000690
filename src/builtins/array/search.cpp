// The loops behind indexOf, lastIndexOf and includes.
#include "builtins/array/array_like.h"

namespace i6::internal {
namespace {

bool is_match(const Heap& heap, const Search& search, Value element) {
  if (search.equality == Search::Equality::Strict)
    return !element.is_hole() && is_strictly_equal(heap, element, search.target);
  return same_value_zero(heap, element.is_hole() ? Value::undefined() : element, search.target);
}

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
bool is_found_by_identity(const Heap& heap, ElementsKind kind, const Search& search) {
  const Value target = search.target;
  if (target.is_smi()) return !target.is_zero() || holds_smis(kind);  // Negative zero is boxed.
  if (target.is_undefined()) return search.equality == Search::Equality::Strict;
  return !target.is<HeapNumber>(heap) && !target.is<String>(heap) && !target.is<BigInt>(heap);
}

int64_t search_fast_array(const Heap& heap, const JSArray* array, const Search& search) {
  if (holds_doubles(array->elements_kind())) return search_doubles(heap, array->double_elements(), search);
  const FixedArray* elements = array->tagged_elements();
  const Value target = search.target;
  if (is_found_by_identity(heap, array->elements_kind(), search))
    return search.find([&](uint64_t index) { return elements->data()[index] == target; });
  if (auto* string = target.try_as<String>(heap)) {
    return search.find([&](uint64_t index) {
      auto* candidate = elements->get(index).try_as<String>(heap);
      return candidate != nullptr && String::equals(candidate, string);
    });
  }
  return search.find([&](uint64_t index) { return is_match(heap, search, elements->get(index)); });
}

}  // namespace

Completion<int64_t> search_array_like(Isolate& isolate, JSObject* object, const Search& search) {
  const auto* array = static_cast<JSArray*>(object);
  if (is_fast_array(object) && search.end <= array->fast_length())
    return search_fast_array(isolate, array, search);
  const uint64_t count = search.end - search.begin;
  for (uint64_t step = 0; step < count; ++step) {
    TRY(isolate.check_stack());
    const uint64_t index = search.begin + index_at(search.direction, step, count);
    const Value element =
        TRY(search.equality == Search::Equality::Strict ? get_if_present(isolate, object, index)
                                                        : get_index(isolate, object, index));
    if (is_match(isolate, search, element)) return static_cast<int64_t>(index);
  }
  return Search::not_found;
}

}  // namespace i6::internal
