// The iterators of Map and Set (ECMA-262, 24.1.5 and 24.2.6).
#include "builtins/collections/collection.h"
#include "builtins/iterator_steps.h"

namespace i6::internal {
namespace {

template <typename Collection>
I6_INLINE Value step(Isolate& isolate, JSObject* object) {
  using Traits = CollectionTraits<Collection>;
  auto* iterator = static_cast<typename Traits::Iterator*>(object);
  const Field<Value>* entry = iterator->advance();
  if (entry == nullptr) return Value::hole();
  const IterationKind kind = iterator->iteration_kind();
  if (kind == IterationKind::Entries) return create_pair(isolate, entry[0], entry[Traits::value_word]);
  return entry[kind == IterationKind::Keys ? 0 : Traits::value_word];
}

Completion<Value> map_iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator = TRY(receiver_as<JSMapIterator>(isolate, arguments, "Map Iterator.prototype.next"));
  return result_of_step(isolate, TRY(step_map_iterator(isolate, iterator)));
}

Completion<Value> set_iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator = TRY(receiver_as<JSSetIterator>(isolate, arguments, "Set Iterator.prototype.next"));
  return result_of_step(isolate, TRY(step_set_iterator(isolate, iterator)));
}

constexpr BuiltinProperty map_iterator_properties[] = {
    method(names::next, map_iterator_next, 0, Builtin::MapIteratorNext),
    to_string_tag("Map Iterator"),
};

constexpr BuiltinProperty set_iterator_properties[] = {
    method(names::next, set_iterator_next, 0, Builtin::SetIteratorNext),
    to_string_tag("Set Iterator"),
};

}  // namespace

Completion<Value> step_map_iterator(Isolate& isolate, JSObject* iterator) {
  return step<JSMap>(isolate, iterator);
}

Completion<Value> step_set_iterator(Isolate& isolate, JSObject* iterator) {
  return step<JSSet>(isolate, iterator);
}

const IntrinsicSpec map_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                .properties = map_iterator_properties};
const IntrinsicSpec set_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                .properties = set_iterator_properties};

}  // namespace i6::internal
