// %TypedArray%.prototype (ECMA-262, 23.2.3).
#include <algorithm>

#include "builtins/array/sort.h"
#include "builtins/typed_array/typed_array.h"
#include "ic/data_cache.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

int64_t search_elements(Heap& heap, const JSTypedArray* array, const Search& search) {
  const ElementsKind kind = array->elements_kind();
  if (holds_bigints(kind) ? !search.target.is<BigInt>(heap) : !is_number(heap, search.target))
    return Search::not_found;
  // A value that does not survive being stored is in no element.
  uint8_t stored[sizeof(uint64_t)];
  store_element(heap, kind, stored, search.target);
  if (!same_value_zero(heap, load_element(heap, kind, stored), search.target)) return Search::not_found;
  const uint8_t* data = array->data;
  return visit_element_type(kind, [&]<typename Element>(Element) {
    const auto wanted = Element::load(stored, 0);
    if constexpr (Element::is_float) {
      const double number = Element::to_double(wanted);
      const bool finds_nan = std::isnan(number) && search.equality == Search::Equality::SameValueZero;
      return search.find([&](uint64_t index) {
        const double candidate = Element::to_double(Element::load(data, index));
        return finds_nan ? std::isnan(candidate) : candidate == number;
      });
    } else {
      return search.find([&](uint64_t index) { return Element::load(data, index) == wanted; });
    }
  });
}

// The family of these methods: see shared_methods.h.
struct Typed {
  static Completion<Subject> open(Isolate& isolate, const Arguments& arguments) {
    const auto [array, length] = TRY(open_typed_array(isolate, arguments));
    return Subject{array, length};
  }
  static Completion<Value> element(Isolate& /*isolate*/, JSObject* object, uint64_t index) {
    return get_typed_element(static_cast<JSTypedArray*>(object), index);
  }
  static Completion<Value> element_if_present(Isolate& isolate, JSObject* object, uint64_t index) {
    return element(isolate, object, index);
  }
  static Completion<int64_t> search(Isolate& isolate, JSObject* object, Search search) {
    const auto* array = static_cast<JSTypedArray*>(object);
    const uint64_t first_lost = std::max(search.begin, view_length(array));
    if (first_lost < search.end && search.equality == Search::Equality::SameValueZero &&
        search.target.is_undefined())
      return static_cast<int64_t>(first_lost);
    search.end = std::min(search.end, first_lost);
    return search.in_chunks(isolate,
                            [&](const Search& part) { return search_elements(isolate, array, part); });
  }
};

Completion<JSTypedArray*> this_typed_array(Isolate& isolate, const Arguments& arguments) {
  if (auto* array = arguments.receiver().try_as<JSTypedArray>(isolate); I6_LIKELY(array != nullptr))
    return array;
  return throw_type_error(isolate, messages::incompatible_receiver,
                          qualified_method_name(isolate, arguments, "TypedArray.prototype"),
                          arguments.receiver());
}

Value make_size(Heap& heap, uint64_t size) { return make_integer(heap, static_cast<int64_t>(size)); }

Completion<Value> typed_buffer(Isolate& isolate, const Arguments& arguments) {
  return TRY(this_typed_array(isolate, arguments))->buffer.value();
}

Completion<Value> typed_byte_length(Isolate& isolate, const Arguments& arguments) {
  return make_size(isolate, bytes_of(TRY(this_typed_array(isolate, arguments))).size());
}

Completion<Value> typed_byte_offset(Isolate& isolate, const Arguments& arguments) {
  const JSTypedArray* array = TRY(this_typed_array(isolate, arguments));
  return make_size(isolate, is_out_of_bounds(array) ? 0 : array->byte_offset.get());
}

Completion<Value> typed_length(Isolate& isolate, const Arguments& arguments) {
  return make_size(isolate, view_length(TRY(this_typed_array(isolate, arguments))));
}

Completion<Value> typed_to_string_tag(Isolate& isolate, const Arguments& arguments) {
  const auto* array = arguments.receiver().try_as<JSTypedArray>(isolate);
  return array == nullptr ? Value::undefined()
                          : String::intern(isolate, typed_array_name(array->elements_kind()));
}

template <IterationKind Kind>
Completion<Value> create_iterator(Isolate& isolate, const Arguments& arguments) {
  return create_array_iterator(isolate, TRY(open_typed_array(isolate, arguments)).array, Kind);
}

// Whether the constructor inherits the getter of @@species that it started with.
bool is_own_species(Isolate& isolate, JSObject* constructor) {
  Realm* realm = isolate.realm();
  return realm->is_intrinsic(constructor->prototype(), Intrinsic::TypedArrayConstructor) &&
         !constructor->find_named(symbols::species).exists() &&
         realm->is_intact(Protector::TypedArraySpecies);
}

Completion<Value> species_of(Isolate& isolate, JSTypedArray* exemplar) {
  const Value constructor = data_cache::load_quickly(isolate, exemplar, names::constructor);
  if (isolate.realm()->is_intrinsic(constructor, typed_array_constructor(exemplar->elements_kind())) &&
      is_own_species(isolate, constructor.as<JSObject>(isolate)))
    return constructor;
  return species_constructor(isolate, exemplar, typed_array_constructor(exemplar->elements_kind()));
}

bool is_default_species(Isolate& isolate, const JSTypedArray* exemplar, Value species) {
  return isolate.realm()->is_intrinsic(species, typed_array_constructor(exemplar->elements_kind()));
}

// TypedArraySpeciesCreate, with a length.
Completion<JSTypedArray*> create_like(Isolate& isolate, const Arguments& arguments, JSTypedArray* exemplar,
                                      uint64_t length) {
  const Value species = TRY(species_of(isolate, exemplar));
  if (is_default_species(isolate, exemplar, species))
    return create_typed_array(isolate, exemplar->elements_kind(), length);
  JSTypedArray* result = TRY(construct_with_length(isolate, arguments, species, length));
  TRY(check_same_content(isolate, result->elements_kind(), exemplar->elements_kind()));
  return result;
}

// TypedArrayCreateSameType, with as many of the elements as are still there.
Completion<JSTypedArray*> clone(Isolate& isolate, TypedSubject subject) {
  JSTypedArray* copy = TRY(create_typed_array(isolate, subject.array->elements_kind(), subject.length));
  const size_t size = std::min(bytes_of(copy).size(), bytes_of(subject.array).size());
  TRY(move_in_chunks(isolate, copy->data, subject.array->data, size));
  return copy;
}

Completion<Value> typed_copy_within(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  Move move = TRY(parse_move(isolate, arguments, length));
  if (move.count != 0) move = move.limited_to(TRY(open_typed_array(isolate, arguments)).length);
  TRY(move_in_chunks(isolate, element_address(array, move.to), element_address(array, move.from),
                     move.count * element_size_of(array)));
  return array;
}

Completion<void> fill_elements(const JSTypedArray* array, uint64_t begin, uint64_t end, Value numeric) {
  if (begin >= end) return {};
  return visit_element_bits(array->elements_kind(), [&]<typename Bits>(Bits bits) {
    store_element(array->heap(), array->elements_kind(), reinterpret_cast<uint8_t*>(&bits), numeric);
    return fill_in_chunks(array->heap(), reinterpret_cast<Bits*>(element_address(array, begin)), end - begin,
                          bits);
  });
}

Completion<Value> typed_fill(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  const Value numeric = TRY(to_element(isolate, array->elements_kind(), arguments[0]));
  const IndexRange range = TRY(to_index_range(isolate, arguments[1], arguments[2], length));
  const uint64_t current_length = TRY(open_typed_array(isolate, arguments)).length;
  TRY(fill_elements(array, range.begin, std::min(range.end, current_length), numeric));
  return array;
}

Completion<Value> typed_filter(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, array));
  JSArray* kept = create_array(isolate);
  TRY(for_each_result<Typed>(isolate, {array, length}, callback,
                             [&](uint64_t /*index*/, Value value, Value verdict) {
                               return to_boolean(isolate, verdict) ? kept->push(value) : Completion<void>();
                             }));
  JSTypedArray* result = TRY(create_like(isolate, arguments, array, kept->length()));
  TRY(copy_from_array_like(isolate, result, 0, {kept, kept->length()}));
  return result;
}

Completion<Value> typed_map(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, array));
  JSTypedArray* result = TRY(create_like(isolate, arguments, array, length));
  TRY(for_each_result<Typed>(isolate, {array, length}, callback,
                             [&](uint64_t index, Value /*value*/, Value mapped) {
                               return set_typed_element(isolate, result, index, mapped);
                             }));
  return result;
}

Completion<Value> reversed(const JSTypedArray* array) {
  TRY(visit_element_bits(array->elements_kind(), [&]<typename Bits>(Bits) {
    return reverse_in_chunks(array->heap(), reinterpret_cast<Bits*>(array->data.get()), view_length(array));
  }));
  return array;
}

Completion<Value> typed_reverse(Isolate& isolate, const Arguments& arguments) {
  return reversed(TRY(open_typed_array(isolate, arguments)).array);
}

Completion<Value> typed_to_reversed(Isolate& isolate, const Arguments& arguments) {
  return reversed(TRY(clone(isolate, TRY(open_typed_array(isolate, arguments)))));
}

bool share_bytes(const JSTypedArray* first, const JSTypedArray* second) {
  return first->buffer->store.get() == second->buffer->store.get();
}

Completion<Value> typed_set(Isolate& isolate, const Arguments& arguments) {
  constexpr const char* out_of_bounds = "offset is out of bounds";
  JSTypedArray* target = TRY(this_typed_array(isolate, arguments));
  const double offset = TRY(to_integer_or_infinity(isolate, arguments[1]));
  if (offset < 0) return throw_range_error(isolate, out_of_bounds);
  const double room = static_cast<double>(TRY(open_typed_array(isolate, arguments)).length) - offset;

  if (!arguments[0].is<JSTypedArray>(isolate)) {
    JSObject* source = TRY(to_object(isolate, arguments[0]));
    const uint64_t length = TRY(length_of_array_like(isolate, source));
    if (static_cast<double>(length) > room) return throw_range_error(isolate, out_of_bounds);
    TRY(copy_from_array_like(isolate, target, static_cast<uint64_t>(offset), {source, length}));
    return Value::undefined();
  }
  TypedSubject source = TRY(validate_typed_array(isolate, arguments, arguments[0]));
  const ElementsKind kind = source.array->elements_kind();
  if (static_cast<double>(source.length) > room) return throw_range_error(isolate, out_of_bounds);
  TRY(check_same_content(isolate, target->elements_kind(), kind));
  if (kind != target->elements_kind() && share_bytes(target, source.array))
    source.array = TRY(clone(isolate, source));
  TRY(convert_elements(isolate, target->elements_kind(),
                       element_address(target, static_cast<uint64_t>(offset)), kind, source.array->data,
                       source.length));
  return Value::undefined();
}

Completion<Value> typed_slice(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  const IndexRange range = TRY(to_index_range(isolate, arguments[0], arguments[1], length));
  JSTypedArray* result = TRY(create_like(isolate, arguments, array, range.size()));
  if (range.size() == 0) return result;
  const uint64_t end = std::min(range.end, TRY(open_typed_array(isolate, arguments)).length);
  if (end <= range.begin) return result;
  // A species constructor can return a view of the same bytes, and then the order of the copying shows.
  const uint64_t step = share_bytes(result, array) ? 1 : end - range.begin;
  for (uint64_t index = range.begin; index < end; index += step) {
    TRY(check_stop(isolate));
    TRY(convert_elements(isolate, result->elements_kind(), element_address(result, index - range.begin),
                         array->elements_kind(), element_address(array, index), step));
  }
  return result;
}

[[gnu::flatten]] Completion<Value> typed_subarray(Isolate& isolate, const Arguments& arguments) {
  JSTypedArray* array = TRY(this_typed_array(isolate, arguments));
  const IndexRange range = TRY(to_index_range(isolate, arguments[0], arguments[1], view_length(array)));
  const uint64_t byte_offset = array->byte_offset + (range.begin * element_size_of(array));
  const Value species = TRY(species_of(isolate, array));
  if (is_default_species(isolate, array, species) && !array->tracks_length && array->fast_length != 0) {
    JSTypedArray* view = TRY(allocate_typed_array(isolate, array->elements_kind()));
    attach_view(view, array->buffer, byte_offset, range.size());
    return view;
  }
  const Value values[] = {array->buffer.value(), make_size(isolate, byte_offset),
                          make_size(isolate, range.size())};
  const size_t count = array->tracks_length && arguments[1].is_undefined() ? 2 : 3;
  const JSObject* created = TRY(construct_with_list(isolate, species, {values, count}));
  const JSTypedArray* result = TRY(validate_typed_array(isolate, arguments, created)).array;
  TRY(check_same_content(isolate, result->elements_kind(), array->elements_kind()));
  return result;
}

Completion<Value> typed_sort(Isolate& isolate, const Arguments& arguments) {
  TRY(check_comparator(isolate, arguments[0]));
  const TypedSubject subject = TRY(open_typed_array(isolate, arguments));
  TRY(sort_typed_array(isolate, subject, arguments[0]));
  return subject.array;
}

Completion<Value> typed_to_sorted(Isolate& isolate, const Arguments& arguments) {
  TRY(check_comparator(isolate, arguments[0]));
  TypedSubject subject = TRY(open_typed_array(isolate, arguments));
  subject.array = TRY(clone(isolate, subject));
  TRY(sort_typed_array(isolate, subject, arguments[0]));
  return subject.array;
}

Completion<Value> typed_with(Isolate& isolate, const Arguments& arguments) {
  const auto [array, length] = TRY(open_typed_array(isolate, arguments));
  const ElementsKind kind = array->elements_kind();
  const double position = TRY(to_position(isolate, arguments[0], length));
  const Value numeric = TRY(to_element(isolate, kind, arguments[1]));
  const uint64_t current_length = view_length(array);
  if (position < 0 || position >= static_cast<double>(current_length))
    return throw_range_error(isolate, "Invalid typed array index");
  JSTypedArray* result = TRY(clone(isolate, {array, length}));
  // Elements that have been lost meanwhile read as undefined.
  if (!holds_bigints(kind)) TRY(fill_elements(result, current_length, length, nan_value));
  TRY(set_typed_element(isolate, result, static_cast<uint64_t>(position), numeric));
  return result;
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::TypedArrayConstructor),
    accessor("buffer", typed_buffer),
    accessor("byteLength", typed_byte_length),
    accessor("byteOffset", typed_byte_offset),
    accessor(names::length, typed_length, nullptr, Builtin::TypedArrayLength),
    method(names::entries, create_iterator<IterationKind::Entries>, 0),
    method(names::keys, create_iterator<IterationKind::Keys>, 0),
    link_to(names::values, Intrinsic::TypedArrayValues),
    method("at", element_at<Typed>, 1),
    method("copyWithin", typed_copy_within, 2),
    method("every", test_elements<Typed, Quantifier::Every>, 1),
    method("fill", typed_fill, 1),
    method("find", find_via_predicate<Typed, Direction::Forward, Finding::Element>, 1),
    method("findIndex", find_via_predicate<Typed, Direction::Forward, Finding::Index>, 1),
    method("findLast", find_via_predicate<Typed, Direction::Backward, Finding::Element>, 1),
    method("findLastIndex", find_via_predicate<Typed, Direction::Backward, Finding::Index>, 1),
    method("includes", includes<Typed>, 1),
    method("indexOf", index_of<Typed>, 1),
    method(names::join, join<Typed>, 1),
    method("lastIndexOf", last_index_of<Typed>, 1),
    method("reverse", typed_reverse, 0),
    method(names::set, typed_set, 1),
    method("slice", typed_slice, 2),
    method("some", test_elements<Typed, Quantifier::Some>, 1),
    method("sort", typed_sort, 1),
    method("subarray", typed_subarray, 2),
    method("toReversed", typed_to_reversed, 0),
    method("toSorted", typed_to_sorted, 1),
    method(names::with, typed_with, 2),
    method("filter", typed_filter, 1),
    method("forEach", for_each<Typed>, 1),
    method("map", typed_map, 1),
    method("reduce", reduce<Typed, Direction::Forward>, 1),
    method("reduceRight", reduce<Typed, Direction::Backward>, 1),
    method(names::to_locale_string, to_locale_string<Typed>, 0),
    link_to(names::to_string, Intrinsic::ArrayToString),
    accessor(symbols::to_string_tag, typed_to_string_tag),
    link_to(symbols::iterator, Intrinsic::TypedArrayValues),
};

}  // namespace

const IntrinsicSpec typed_array_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec typed_array_values_spec{.function = create_iterator<IterationKind::Values>,
                                            .name = "values"};

}  // namespace i6::internal
