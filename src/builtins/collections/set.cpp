// Set (ECMA-262, 24.2).
#include "builtins/collections/collection.h"

namespace i6::internal {
namespace {

// Duplicates are common, so room beyond this many values is made only as it is needed.
constexpr uint32_t max_reserved_size = 1U << 12;

Completion<void> fill_from_array(Isolate& isolate, JSSet* set, JSArray* array) {
  const uint32_t length = array->length();
  if (length > JSSet::Table::min_capacity)
    set->table = JSSet::Table::create(isolate, length < max_reserved_size ? length : max_reserved_size);
  for (uint32_t index = 0; index < length; ++index) {
    TRY(isolate.check_stack());
    TRY(insert_entry(isolate, set, TRY(get_index(isolate, array, index))));
  }
  set->shrink_if_sparse();
  return {};
}

Completion<Value> set_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "Set");
  auto* set = TRY(create_from_constructor<JSSet>(isolate, arguments.new_target, Intrinsic::SetPrototype));
  set->table = JSSet::Table::create(isolate);
  const Value iterable = arguments[0];
  if (iterable.is_nullish()) return set;

  const Value adder = TRY(get_adder(isolate, set, names::add));
  // A getter for `add` has seen the set, and may have filled or iterated it.
  const bool is_direct = builtin_of(isolate, adder) == Builtin::SetAdd && set->is_untouched();
  if (is_direct && is_plainly_iterable<JSSet>(isolate, iterable)) {
    TRY(set->copy_from(iterable.as<JSSet>(isolate)));
  } else if (is_direct && is_plainly_iterable_array(isolate, iterable) &&
             is_fast_array(iterable.as<JSArray>(isolate))) {
    TRY(fill_from_array(isolate, set, iterable.as<JSArray>(isolate)));
  } else {
    TRY(add_values_from_iterable(isolate, set, iterable, adder));
  }
  return set;
}

Completion<Value> set_add(Isolate& isolate, const Arguments& arguments) {
  auto* set = TRY(this_collection<JSSet>(isolate, arguments, "add"));
  TRY(insert_entry(isolate, set, arguments[0]));
  return set;
}

constexpr BuiltinProperty constructor_properties[] = {
    accessor(symbols::species, return_receiver),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::SetConstructor),
    method(names::has, collection_has<JSSet>, 1, Builtin::SetHas),
    method(names::add, set_add, 1, Builtin::SetAdd),
    method("delete", collection_delete<JSSet>, 1),
    method("clear", collection_clear<JSSet>, 0),
    method(names::entries, collection_iterator<JSSet, IterationKind::Entries>, 0),
    method("forEach", collection_for_each<JSSet>, 1),
    accessor(names::size, collection_size<JSSet>, nullptr, Builtin::SetSize),
    link_to(names::values, Intrinsic::SetValues),
    link_to(names::keys, Intrinsic::SetValues),
    method("union", set_union, 1),
    method("intersection", set_intersection, 1),
    method("difference", set_difference, 1),
    method("symmetricDifference", set_symmetric_difference, 1),
    method("isSubsetOf", set_is_subset_of, 1),
    method("isSupersetOf", set_is_superset_of, 1),
    method("isDisjointFrom", set_is_disjoint_from, 1),
    to_string_tag("Set"),
    link_to(symbols::iterator, Intrinsic::SetValues),
};

}  // namespace

const IntrinsicSpec set_constructor_spec{.function = set_constructor,
                                         .name = "Set",
                                         .prototype = Intrinsic::SetPrototype,
                                         .properties = constructor_properties};
const IntrinsicSpec set_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec set_values_spec{.function = collection_iterator<JSSet, IterationKind::Values>,
                                    .name = "values"};

}  // namespace i6::internal
