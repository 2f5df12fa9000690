// Each usual step gives the value, or the two of a pair, and adds to `others` where it does not apply.
#include "optimizer/graph_builder/instructions/builtin_iterators.h"

#include "objects/collections.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/iterators.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir::graph_builder {
namespace {

enum class Yield : uint8_t { Values, Pairs };

Node* read_iterator(Core& core) { return core.read(core.op<op::StepIterator>().iterator); }

Value next_method_of(const Core& core, Intrinsic prototype) {
  return peek_property(core.realm()->intrinsic(prototype), names::next);
}

void require_method(Core& core, Vector<Path>& others, Value method) {
  Node* next = core.read(core.op<op::StepIterator>().next);
  core.require(others, core.split(Op::BranchSame, {next, core.constant(method)}));
}

// Goes on if the iterator has this type, and the `next` that belongs to it. Returns whether that can be.
bool require_iterator(Core& core, Vector<Path>& others, Intrinsic prototype, Builtin next, Type type) {
  Node* iterator = read_iterator(core);
  const Value method = next_method_of(core, prototype);
  if (builtin_of(core.isolate(), method) != next) {
    others.push_back(core.set_aside());
    return false;
  }
  require_method(core, others, method);
  if (!core.has_only_type(iterator, type))
    core.require(others, core.split(Op::BranchObjectType, {iterator}, type));
  return core.is_reachable();
}

Nodes step_string(Core& core, Vector<Path>& others) {
  constexpr int32_t first_surrogate = 0xd800;
  if (!require_iterator(core, others, Intrinsic::StringIteratorPrototype, Builtin::StringIteratorNext,
                        Type::StringIterator))
    return {};
  Node* iterator = read_iterator(core);
  Node* string = core.load(iterator, offsetof(JSStringIterator, string), Region::None, types::string);
  Node* position = load_position(core, iterator, offsetof(JSStringIterator, position));
  core.require(others, core.split(position, Condition::Less, load_count(core, string)));
  Node* unit = load_character(core, string, position);
  core.require(others, core.split(unit, Condition::Less, core.integer(first_surrogate)));
  advance_position(core, iterator, offsetof(JSStringIterator, position), position);
  return {character_to_string(core, unit)};
}

Nodes step_array_entries(Core& core, Vector<Path>& others) {
  if (!require_iterator(core, others, Intrinsic::ArrayIteratorPrototype, Builtin::ArrayIteratorNext,
                        Type::ArrayIterator))
    return {};
  const ArrayEntry entry = step_array_iterator(core, others, read_iterator(core), IterationKind::Entries);
  return {entry.index, entry.element};
}

// As CollectionCursor::next, for a table that has not been replaced and an entry that has not been removed.
template <typename Iterator, typename Table>
Nodes step_collection(Core& core, Vector<Path>& others, Yield yield) {
  constexpr bool is_map = Iterator::own_type == Type::MapIterator;
  if (!require_iterator(core, others,
                        is_map ? Intrinsic::MapIteratorPrototype : Intrinsic::SetIteratorPrototype,
                        is_map ? Builtin::MapIteratorNext : Builtin::SetIteratorNext, Iterator::own_type))
    return {};
  Node* iterator = read_iterator(core);
  Node* kind = to_int32(core, core.load(iterator, offsetof(Iterator, kind), Region::None, types::smi));
  core.require(others, core.split(kind, yield == Yield::Pairs ? Condition::Equal : Condition::NotEqual,
                                  core.integer(static_cast<int>(IterationKind::Entries))));
  Node* table = core.load(iterator, offsetof(Iterator, table), Region::Other);
  core.exclude(others, core.split(Op::BranchSmi, {table}));
  core.require(others, core.split(Op::BranchSmi, {core.load(table, offsetof(Table, extra), Region::Other)}));
  Node* index = load_position(core, iterator, offsetof(Iterator, index));
  core.require(others,
               core.split(index, Condition::Less, load_position(core, table, offsetof(Table, used_word))));

  Node* capacity = load_position(core, table, offsetof(Table, capacity_word));
  Node* first_entry = core.emit(Op::IntAdd, {capacity, core.integer(Table::header_words)});
  Node* distance = core.emit(Op::IntMultiply, {index, core.integer(Table::entry_words)});
  Node* entry = core.emit(Op::IntAdd, {first_entry, distance});
  const auto word = [&](Node* number) {
    Node* node = core.graph().make(Op::LoadElement, {table, core.emit(Op::IntAdd, {entry, number})});
    node->reads = Region::Other;
    return core.add(node);
  };
  Node* key = word(core.integer(0));
  core.exclude(others, core.split(Op::BranchSame, {key, core.hole()}));
  Nodes values{key};
  if (yield == Yield::Pairs) {
    values.push_back(word(core.integer(1)));
  } else if (is_map) {
    static_assert(static_cast<int>(IterationKind::Keys) == 0 && static_cast<int>(IterationKind::Values) == 1,
                  "A kind is also the number of its word");
    values[0] = word(kind);
  }
  advance_position(core, iterator, offsetof(Iterator, index), index);
  return values;
}

Nodes take_usual_step(Core& core, Vector<Path>& others, int32_t kinds, Yield yield) {
  switch (kinds) {
    case IteratorSite::saw_string: return step_string(core, others);
    case IteratorSite::saw_array_entries: return step_array_entries(core, others);
    case IteratorSite::saw_set: return step_collection<JSSetIterator, JSSet::Table>(core, others, yield);
    case IteratorSite::saw_map_column:
    case IteratorSite::saw_map_entries:
      return step_collection<JSMapIterator, JSMap::Table>(core, others, yield);
    default: break;
  }
  others.push_back(core.set_aside());
  return {};
}

Nodes step_by_helper(Core& core, Yield yield) {
  const auto& step = core.op<op::StepIterator>();
  const Nodes arguments{core.read(step.iterator), core.read(step.next)};
  Node* value = yield == Yield::Pairs
                    ? core.call_changing_helper<step_to_pair>({Region::Other}, arguments, types::any)
                    : core.call_changing_helper<step_unobservably>({Region::Other}, arguments, types::any);
  Path has_stepped = core.split(Op::BranchSame, {value, core.constant(no_shortcut)});
  core.deoptimize(DeoptReason::WrongType);
  core.resume(std::move(has_stepped));
  Path has_value = core.split(Op::BranchSame, {value, core.hole()});
  core.drop_checkpoint();
  core.go_to(step.done);
  core.resume(std::move(has_value));
  if (yield == Yield::Values) return {value};
  Realm* realm = core.realm();
  const size_t place = cage::offset_of(&realm->slot(RealmSlot::SecondOfPair)) - realm->offset();
  Node* second = core.load(core.constant(realm), place, Region::Other, types::value);
  core.store(core.constant(realm), place, core.constant(Value()), Region::Other);
  return {value, second};
}

}  // namespace

// A pair is made here, where escape analysis can remove it.
Reduction step_unobservable_iterator(Core& core, int32_t kinds) {
  const bool is_unobservable =
      (kinds & ~IteratorSite::unobservable_values) == 0 || (kinds & ~IteratorSite::unobservable_pairs) == 0;
  if (!is_unobservable || !core.speculates()) return Reduction::Declined;
  const Yield yield = (kinds & IteratorSite::unobservable_pairs) != 0 ? Yield::Pairs : Yield::Values;
  Vector<Path> others;
  const Nodes usual_values = take_usual_step(core, others, kinds, yield);
  Path usual = core.set_aside();
  core.resume_all(std::move(others));
  const Nodes values = core.join(std::move(usual), usual_values, step_by_helper(core, yield));
  core.drop_checkpoint();
  const auto& step = core.op<op::StepIterator>();
  core.set_register(step.result,
                    yield == Yield::Pairs ? allocate_array(core, values, ElementsKind::Packed) : values[0]);
  core.go_to(step.stepped);
  return Reduction::Reduced;
}

Reduction step_generator(Core& core, int32_t kinds) {
  if (kinds != IteratorSite::saw_generator || !core.speculates()) return Reduction::Declined;
  const Value next = next_method_of(core, Intrinsic::GeneratorPrototype);
  if (builtin_of(core.isolate(), next) != Builtin::GeneratorNext || !may_inline_resumption(core))
    return Reduction::Declined;
  Node* generator = read_iterator(core);
  Vector<Path> others;
  require_method(core, others, next);
  inline_resumption(core, others, next.as<JSFunction>(core.isolate()), Resumption::ByLoop, generator,
                    core.undefined());
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
