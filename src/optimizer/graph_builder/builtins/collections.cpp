// The methods of `Map` and `Set`, for a receiver that is known to be one.
#include "optimizer/graph_builder/builtins/builtins.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/collection_operations.h"

namespace i6::internal::ir::graph_builder {
namespace {

enum class Wanted : uint8_t { Value, Presence };

// A boolean for the presence. Otherwise a Map's value, or undefined.
template <typename Collection, Wanted What>
Completion<Value> look_up(Isolate& isolate, Value collection, Value key) {
  TRY(CollectionKey::prepare(isolate, key));
  const Field<Value>* entry = collection.as<Collection>(isolate)->find(isolate, key);
  if (What == Wanted::Presence) return Value::boolean(entry != nullptr);
  return entry == nullptr ? Value::undefined() : entry[1].get();
}

template <typename Collection>
Completion<Value> insert(Isolate& isolate, Value collection, Value key, Value value) {
  Field<Value>* entry = TRY(insert_entry(isolate, collection.as<Collection>(isolate), key));
  if (Collection::own_type == Type::Map) entry[1] = value;
  return collection;
}

template <typename Collection>
Node* load_table(Core& core, Node* collection) {
  Node* table = core.load(collection, offsetof(Collection, table), Region::Other, types::internal);
  return core.guarded_by_maps(table, collection);
}

// Goes on where that does not decide.
template <typename Collection, Wanted What>
void look_up_by_bits(Core& core, const BuiltinCall& call) {
  Node* table = load_table<Collection>(core, call.receiver());
  Node* position = core.graph().make(Op::FindEntry, {table, call.argument(0)}, TableAccess{Collection::Table::entry_words});
  position->reads = Region::Other;
  core.add(position);
  Path not_found = core.split(position, Condition::Greater, core.integer(TableAccess::absent));
  if (What == Wanted::Presence) {
    core.finish(core.boolean(true));
  } else {
    Node* value = core.graph().make(Op::LoadElement, {table, core.emit(Op::IntAdd, {position, core.integer(1)})});
    value->reads = Region::Other;
    value->types = types::value;
    core.finish(core.add(value));
  }
  core.resume(std::move(not_found));
  Path undecided = core.split(position, Condition::Equal, core.integer(TableAccess::absent));
  core.weigh(undecided, mir::odds::unlikely);
  core.finish(What == Wanted::Presence ? core.boolean(false) : core.undefined());
  core.resume(std::move(undecided));
}

template <typename Collection, Wanted What>
Reduction reduce_look_up(Core& core, const BuiltinCall& call) {
  if (call.count() != 1 || !core.has_only_type(call.receiver(), Collection::own_type))
    return Reduction::Declined;
  const Types result = What == Wanted::Presence ? types::boolean : types::value;
  look_up_by_bits<Collection, What>(core, call);
  if (core.is_reachable()) core.finish(core.call_throwing_helper(look_up<Collection, What>, call.values, result));
  return Reduction::Reduced;
}

template <typename Collection>
Reduction reduce_insertion(Core& core, const BuiltinCall& call, size_t argument_count) {
  if (call.count() != argument_count || !core.has_only_type(call.receiver(), Collection::own_type))
    return Reduction::Declined;
  // A key may get an identity hash, which is kept with its properties.
  constexpr Regions writes{Region::Other, Region::Properties};
  const Nodes arguments{call.receiver(), call.argument(0), call.values.back()};
  core.finish(core.call_runtime_writing(writes, insert<Collection>, arguments, types::any));
  return Reduction::Reduced;
}

template <typename Collection>
Reduction reduce_size(Core& core, const BuiltinCall& call) {
  using Table = typename Collection::Table;
  if (!core.has_only_type(call.receiver(), Collection::own_type)) return Reduction::Declined;
  Node* table = load_table<Collection>(core, call.receiver());
  core.finish(core.load(table, offsetof(Table, size_word), Region::Other, types::smi));
  return Reduction::Reduced;
}

}  // namespace

Reduction reduce_map_get(Core& core, const BuiltinCall& call) {
  return reduce_look_up<JSMap, Wanted::Value>(core, call);
}

Reduction reduce_map_has(Core& core, const BuiltinCall& call) {
  return reduce_look_up<JSMap, Wanted::Presence>(core, call);
}

Reduction reduce_map_set(Core& core, const BuiltinCall& call) {
  return reduce_insertion<JSMap>(core, call, 2);
}

Reduction reduce_map_size(Core& core, const BuiltinCall& call) { return reduce_size<JSMap>(core, call); }

Reduction reduce_set_has(Core& core, const BuiltinCall& call) {
  return reduce_look_up<JSSet, Wanted::Presence>(core, call);
}

Reduction reduce_set_add(Core& core, const BuiltinCall& call) {
  return reduce_insertion<JSSet>(core, call, 1);
}

Reduction reduce_set_size(Core& core, const BuiltinCall& call) { return reduce_size<JSSet>(core, call); }

}  // namespace i6::internal::ir::graph_builder
