// indexOf, lastIndexOf and includes on any object. The loops over fast elements are in
// runtime/operations/array_search.h.
#include "builtins/array/array_like.h"

namespace i6::internal {
namespace {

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
  if (is_short_run && is_quick_to_compare(isolate, search.target))
    return search_fast_array(isolate, array, search);
  return search_generally(isolate, object, search);
}

}  // namespace i6::internal
