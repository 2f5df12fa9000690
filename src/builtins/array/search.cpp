// The loops behind indexOf, lastIndexOf and includes.
#include <cwchar>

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
I6_INLINE bool is_found_by_identity(const Heap& heap, ElementsKind kind, const Search& search) {
  const Value target = search.target;
  if (target.is_smi()) return !target.is_zero() || holds_smis(kind);  // Negative zero is boxed.
  if (target.is_undefined()) return search.equality == Search::Equality::Strict;
  return !target.is<HeapNumber>(heap) && !target.is<String>(heap) && !target.is<BigInt>(heap);
}

bool is_quick_to_compare(const Heap& heap, Value target) {
  constexpr uint32_t max_length = 256;
  if (const auto* string = target.try_as<String>(heap)) return string->length() <= max_length;
  return !target.is<BigInt>(heap) || target.as<BigInt>(heap)->length() <= max_length;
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

int64_t search_fast_array(const Heap& heap, const JSArray* array, const Search& search) {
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

I6_NOINLINE Completion<int64_t> search_generally(Isolate& isolate, JSObject* object, const Search& search) {
  const auto* array = static_cast<JSArray*>(object);
  if (is_fast_array(object) && search.end <= array->fast_length() &&
      is_quick_to_compare(isolate, search.target))
    return search.in_chunks(isolate,
                            [&](const Search& part) { return search_fast_array(isolate, array, part); });
  if (auto* string = search.target.try_as<String>(isolate)) TRY(string->flatten());
  const bool matches_holes = is_match(isolate, search, Value::hole());
  ValueList indexes(isolate);
  const bool is_sparse =
      !matches_holes && TRY(list_sparse_indexes(object, search.begin, search.end, indexes));
  const uint64_t count = is_sparse ? indexes.size() : search.end - search.begin;
  for (uint64_t step = 0; step < count; ++step) {
    TRY(isolate.check_stack());
    const uint64_t position = index_at(search.direction, step, count);
    const uint64_t index =
        is_sparse ? static_cast<uint64_t>(number_value(isolate, indexes[position])) : search.begin + position;
    const Value element =
        TRY(search.equality == Search::Equality::Strict ? get_if_present(isolate, object, index)
                                                        : get_index(isolate, object, index));
    if (is_match(isolate, search, element)) return static_cast<int64_t>(index);
  }
  TRY(check_stop(isolate));
  return Search::not_found;
}

}  // namespace

Completion<int64_t> search_array_like(Isolate& isolate, JSObject* object, const Search& search) {
  const ElementsKind kind = thawed(object->elements_kind());
  const auto* array = static_cast<const JSArray*>(object);
  // Without holes, the prototypes have no say.
  const bool is_short_run = object->type() == Type::Array &&
                            (kind == ElementsKind::Packed || kind == ElementsKind::PackedSmi) &&
                            search.end <= std::min<uint64_t>(array->fast_length(), chunk_length);
  if (is_short_run && is_found_by_identity(isolate, kind, search))
    return search_words(array->tagged_elements()->data(), search);
  return search_generally(isolate, object, search);
}

}  // namespace i6::internal
