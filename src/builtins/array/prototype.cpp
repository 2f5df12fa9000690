// Array.prototype (ECMA-262, 23.1.3).
#include "builtins/object/prototype.h"

#include "builtins/array/methods.h"
#include "builtins/array/shared_methods.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

template <IterationKind Kind>
Completion<Value> create_iterator(Isolate& isolate, const Arguments& arguments) {
  return create_array_iterator(isolate, TRY(to_object(isolate, arguments.receiver())), Kind);
}

Completion<Value> array_to_string(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  const Value join_method = TRY(get(isolate, object, names::join));
  return is_callable(isolate, join_method) ? call(isolate, join_method, object)
                                           : object_to_string(isolate, arguments);
}

JSObject* create_array_prototype(Isolate& isolate, JSObject* parent) {
  return JSObject::create(isolate, Map::for_instances(isolate, parent, instance_spec<JSArray>()));
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::ArrayConstructor),
    method("at", element_at<ArrayLike>, 1),
    method("concat", array_concat, 1),
    method("copyWithin", array_copy_within, 2),
    method("fill", array_fill, 1),
    method("find", find_via_predicate<ArrayLike, Direction::Forward, Finding::Element>, 1,
           Builtin::ArrayFind),
    method("findIndex", find_via_predicate<ArrayLike, Direction::Forward, Finding::Index>, 1,
           Builtin::ArrayFindIndex),
    method("findLast", find_via_predicate<ArrayLike, Direction::Backward, Finding::Element>, 1,
           Builtin::ArrayFindLast),
    method("findLastIndex", find_via_predicate<ArrayLike, Direction::Backward, Finding::Index>, 1,
           Builtin::ArrayFindLastIndex),
    method("lastIndexOf", last_index_of<ArrayLike>, 1),
    method("pop", array_pop, 0, Builtin::ArrayPop),
    method("push", array_push, 1, Builtin::ArrayPush),
    method("reverse", array_reverse, 0),
    method("shift", array_shift, 0),
    method("unshift", array_unshift, 1),
    method("slice", array_slice, 2),
    method("sort", array_sort, 1),
    method("splice", array_splice, 2),
    method("includes", includes<ArrayLike>, 1, Builtin::ArrayIncludes),
    method("indexOf", index_of<ArrayLike>, 1, Builtin::ArrayIndexOf),
    method(names::join, join<ArrayLike>, 1),
    method(names::keys, create_iterator<IterationKind::Keys>, 0),
    method(names::entries, create_iterator<IterationKind::Entries>, 0),
    link_to(names::values, Intrinsic::ArrayValues),
    method("forEach", for_each<ArrayLike>, 1, Builtin::ArrayForEach),
    method("filter", array_filter, 1, Builtin::ArrayFilter),
    method("flat", array_flat, 0),
    method("flatMap", array_flat_map, 1),
    method("map", array_map, 1, Builtin::ArrayMap),
    method("every", test_elements<ArrayLike, Quantifier::Every>, 1, Builtin::ArrayEvery),
    method("some", test_elements<ArrayLike, Quantifier::Some>, 1, Builtin::ArraySome),
    method("reduce", reduce<ArrayLike, Direction::Forward>, 1, Builtin::ArrayReduce),
    method("reduceRight", reduce<ArrayLike, Direction::Backward>, 1, Builtin::ArrayReduceRight),
    method("toReversed", array_to_reversed, 0),
    method("toSorted", array_to_sorted, 1),
    method("toSpliced", array_to_spliced, 2),
    method(names::with, array_with, 2),
    method(names::to_locale_string, to_locale_string<ArrayLike>, 0),
    link_to(names::to_string, Intrinsic::ArrayToString),
    link_to(symbols::iterator, Intrinsic::ArrayValues),
    link_to(symbols::unscopables, Intrinsic::ArrayUnscopables).with(Attributes::Configurable),
};

constexpr BuiltinProperty unscopable(const char* name) {
  return constant(name, Value::boolean(true)).with(Attributes::All);
}

constexpr BuiltinProperty unscopable_properties[] = {
    unscopable("at"),         unscopable("copyWithin"), unscopable("entries"),   unscopable("fill"),
    unscopable("find"),       unscopable("findIndex"),  unscopable("findLast"),  unscopable("findLastIndex"),
    unscopable("flat"),       unscopable("flatMap"),    unscopable("includes"),  unscopable("keys"),
    unscopable("toReversed"), unscopable("toSorted"),   unscopable("toSpliced"), unscopable("values"),
};

}  // namespace

const IntrinsicSpec array_prototype_spec{.properties = prototype_properties,
                                         .create = create_array_prototype};
const IntrinsicSpec array_values_spec{.function = create_iterator<IterationKind::Values>, .name = "values"};
const IntrinsicSpec array_to_string_spec{.function = array_to_string, .name = "toString"};
const IntrinsicSpec array_unscopables_spec{.parent = Intrinsic::None, .properties = unscopable_properties};

}  // namespace i6::internal
