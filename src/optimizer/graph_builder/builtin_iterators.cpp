// The built-in iterators that run no script. The usual step is in line, and a helper takes all others.
#include "objects/collections.h"
#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir {

// Goes on if the iterator has this type, and the `next` that belongs to it.
bool Builder::require_iterator(Vector<Path>& others, Intrinsic prototype, Builtin next, Type type) {
  const auto& step = op<op::StepIterator>();
  Node* iterator = read(step.iterator);
  const Value method = peek_property(realm()->intrinsic(prototype), names::next);
  if (builtin_of(isolate_, method) != next) {
    require(others, std::exchange(path_, {}));
    return false;
  }
  require(others, split(Op::BranchSame, {read(step.next), constant(method)}));
  if (!has_only_type(iterator, type)) require(others, split(Op::BranchObjectType, {iterator}, type));
  return is_reachable();
}

Builder::Nodes Builder::step_string(Vector<Path>& others) {
  constexpr int32_t first_surrogate = 0xd800;
  if (!require_iterator(others, Intrinsic::StringIteratorPrototype, Builtin::StringIteratorNext,
                        Type::StringIterator))
    return {};
  Node* iterator = read(op<op::StepIterator>().iterator);
  Node* string = load(iterator, offsetof(JSStringIterator, string), Region::None, types::string);
  Node* position = load_position(iterator, offsetof(JSStringIterator, position));
  require(others, split(position, Condition::Less, load_count(string)));
  Node* unit = load_character(string, position);
  require(others, split(unit, Condition::Less, integer(first_surrogate)));
  advance(iterator, offsetof(JSStringIterator, position), position);
  return {character_to_string(unit)};
}

Builder::Nodes Builder::step_array_entries(Vector<Path>& others) {
  if (!require_iterator(others, Intrinsic::ArrayIteratorPrototype, Builtin::ArrayIteratorNext,
                        Type::ArrayIterator))
    return {};
  return step_array_iterator(others, read(op<op::StepIterator>().iterator), IterationKind::Entries);
}

// Code that was compiled for older engines calls `next` itself.
bool Builder::inline_iterator_method(const Invocation& call, Builtin builtin) {
  if (builtin == Builtin::IteratorItself) finish(call.values[0]);
  if (builtin != Builtin::ArrayIteratorNext) return !is_reachable();
  Vector<Path> others;
  require(others, split(Op::BranchObjectType, {call.values[0]}, Type::ArrayIterator));
  Node* value = step_array_iterator(others, call.values[0], IterationKind::Values)[1];
  if (is_reachable())
    finish(allocate_record(realm()->map(RealmMap::IteratorResult), {value, constant(Value::boolean(false))}));
  merge(std::move(others), scope_->at.offset());
  return false;
}

Builder::Nodes Builder::step_array_iterator(Vector<Path>& others, Node* iterator, IterationKind kind) {
  require(others, split(Op::BranchSame, {load(iterator, offsetof(JSArrayIterator, kind), Region::None),
                                         constant(Value::smi(static_cast<int>(kind)))}));
  Node* array = load(iterator, offsetof(JSArrayIterator, object), Region::Other);
  require(others, split_on_maps(array, tagged_array_maps()));
  require(others, split(Op::BranchSmi, {load(iterator, offsetof(JSArrayIterator, index), Region::Other)}));
  Node* index = to_int32(load(iterator, offsetof(JSArrayIterator, index), Region::Other), Accepts::Smi);
  require(others, split(index, Condition::Below, load_length(array)));
  Node* element = load_fast_element(load_elements(array), index, ElementsKind::Holey);
  exclude(others, split(Op::BranchSame, {element, constant(Value::hole())}));
  advance(iterator, offsetof(JSArrayIterator, index), index);
  return {index, element};
}

// As CollectionCursor::next, for a table that has not been replaced and an entry that has not been removed.
template <typename Iterator, typename Table>
Builder::Nodes Builder::step_collection(Vector<Path>& others, bool gives_pairs) {
  constexpr bool is_map = Iterator::own_type == Type::MapIterator;
  if (!require_iterator(others, is_map ? Intrinsic::MapIteratorPrototype : Intrinsic::SetIteratorPrototype,
                        is_map ? Builtin::MapIteratorNext : Builtin::SetIteratorNext, Iterator::own_type))
    return {};
  Node* iterator = read(op<op::StepIterator>().iterator);
  Node* kind = to_int32(load(iterator, offsetof(Iterator, kind), Region::None, types::smi));
  require(others, split(kind, gives_pairs ? Condition::Equal : Condition::NotEqual,
                        integer(static_cast<int>(IterationKind::Entries))));
  Node* table = load(iterator, offsetof(Iterator, table), Region::Other);
  exclude(others, split(Op::BranchSmi, {table}));
  require(others, split(Op::BranchSmi, {load(table, offsetof(Table, extra), Region::Other)}));
  Node* index = load_position(iterator, offsetof(Iterator, index));
  require(others, split(index, Condition::Less, load_position(table, offsetof(Table, used_word))));

  Node* first_entry =
      emit(Op::IntAdd, {load_position(table, offsetof(Table, capacity_word)), integer(Table::header_words)});
  Node* entry = emit(Op::IntAdd, {first_entry, emit(Op::IntMultiply, {index, integer(Table::entry_words)})});
  const auto word = [&](Node* number) {
    Node* node = graph_.make(Op::LoadElement, {table, emit(Op::IntAdd, {entry, number})});
    node->reads = Region::Other;
    return add(node);
  };
  Node* key = word(integer(0));
  exclude(others, split(Op::BranchSame, {key, constant(Value::hole())}));
  // A kind is also the number of its word.
  const Nodes values = gives_pairs ? Nodes{key, word(integer(1))} : Nodes{is_map ? word(kind) : key};
  advance(iterator, offsetof(Iterator, index), index);
  return values;
}

Node* Builder::load_position(Node* holder, int32_t offset) {
  Node* position = load(holder, offset, Region::Other, types::smi);
  position->range = {0, Value::smi_max};
  return to_int32(position);
}

void Builder::advance(Node* iterator, int32_t offset, Node* position) {
  Node* next = emit(Op::IntAdd, {position, integer(1)});
  next->range = {1, Value::smi_max};
  next->types = types::smi;
  store(iterator, offset, next, Region::Other);
}

Builder::Nodes Builder::step_by_helper(bool gives_pairs) {
  const auto& step = op<op::StepIterator>();
  Node* value =
      make_c_call(Op::CallChanging, to_anchored(gives_pairs ? step_to_pair : internal::step_unobservably),
                  {read(step.iterator), read(step.next)}, {});
  value->writes = {Region::Other};
  add(value);
  Path has_stepped = split(Op::BranchSame, {value, constant(no_shortcut)});
  deoptimize(DeoptReason::WrongType);
  resume(std::move(has_stepped));
  Path has_value = split(Op::BranchSame, {value, constant(Value::hole())});
  path_.checkpoint = nullptr;
  go_to(step.done);
  resume(std::move(has_value));
  if (!gives_pairs) return {value};
  const auto place =
      static_cast<int32_t>(cage::offset_of(&realm()->slot(RealmSlot::SecondOfPair)) - realm()->offset());
  Node* second = load(constant(realm()), place, Region::Other, types::value);
  store(constant(realm()), place, constant(Value()), Region::Other);
  return {value, second};
}

// A pair is made here, where escape analysis can remove it.
void Builder::step_unobservably(int32_t kinds) {
  const auto& step = op<op::StepIterator>();
  const bool gives_pairs = (kinds & IteratorSite::unobservable_pairs) != 0;
  Vector<Path> others;
  Nodes values;
  switch (kinds) {
    case IteratorSite::saw_string: values = step_string(others); break;
    case IteratorSite::saw_array_entries: values = step_array_entries(others); break;
    case IteratorSite::saw_set: values = step_collection<JSSetIterator, JSSet::Table>(others, false); break;
    case IteratorSite::saw_map_column:
    case IteratorSite::saw_map_entries:
      values = step_collection<JSMapIterator, JSMap::Table>(others, gives_pairs);
      break;
    default: require(others, std::exchange(path_, {}));
  }
  Path usual = std::exchange(path_, {});
  merge(std::move(others), scope_->at.offset());
  values = join(std::move(usual), values, step_by_helper(gives_pairs));
  path_.checkpoint = nullptr;
  path_.registers[step.result] = gives_pairs ? allocate_array(values, ElementsKind::Packed) : values[0];
  go_to(step.stepped);
}

}  // namespace i6::internal::ir
