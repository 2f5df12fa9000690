// The functions of arrays that take no callback.
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "runtime/operations/array_search.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr size_t max_pushed = 8;

// The array's maps, if all are of fast arrays that inherit no elements. The code then depends on that.
std::optional<Maps> plain_array_maps(Core& core, Node* array) {
  const auto is_plain = [](const Map* map) {
    return map->type == Type::Array && is_fast(map->elements_kind) && map->prototypes_have_no_elements();
  };
  std::optional<Maps> maps = core.known_maps(array);
  if (!maps || !std::ranges::all_of(*maps, is_plain)) return std::nullopt;
  for (const Map* map : *maps) core.heap().depend_on(map->prototype_validity());
  return maps;
}

// Room is made for all before any is stored, since nothing may fail after that.
Reduction push_several(Core& core, const BuiltinCall& call, const Maps& maps) {
  if (maps.size() != 1 || !holds_any_value(maps[0]->elements_kind)) return Reduction::Declined;
  Node* array = call.receiver();
  Node* index = load_length(core, array);
  Node* last = core.emit(Op::IntAdd, {index, core.integer(static_cast<int64_t>(call.count()) - 1)});
  Node* elements = reserve_element(core, array, last, Growth::Append);
  for (Node* value : call.arguments()) {
    store_fast_element(core, elements, index, value, ElementsKind::Packed);
    index = core.emit(Op::IntAdd, {index, core.integer(1)});
  }
  core.finish(index);
  return Reduction::Reduced;
}

void pop(Core& core, Node* array, ElementsKind kind) {
  Node* length = load_length(core, array);
  Path filled = core.split(length, Condition::Equal, core.integer(0));
  core.finish(core.undefined());
  if (!core.resume(std::move(filled))) return;
  Node* index = core.emit(Op::IntSubtract, {length, core.integer(1)});
  Node* new_length = to_smi(core, index);
  Node* elements = load_elements(core, array);
  Node* value = load_fast_element(core, elements, index, kind);
  core.check(DeoptReason::Hole, Op::CheckNotHole, {value});
  Node* hole = holds_doubles(kind)
                   ? core.graph().float_constant(std::bit_cast<double>(DoubleArray::hole_bits))
                   : core.hole();
  store_fast_element(core, elements, index, hole, kind);
  core.store(array, offsetof(JSArray, length_value), new_length, Region::Length);
  core.finish(value);
}

}  // namespace

Reduction reduce_array_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() != 0 || (call.new_target != nullptr && call.new_target != call.callee))
    return Reduction::Declined;
  core.finish(allocate_roomy_array(core, ElementsKind::PackedSmi));
  return Reduction::Reduced;
}

Reduction reduce_is_array(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  Path other = core.split(Op::BranchObjectType, {call.argument(0)}, Type::Array);
  core.finish(core.boolean(true));
  core.resume(std::move(other));
  Path no_proxy = core.split(Op::BranchObjectType, {call.argument(0)}, Type::Proxy);
  if (core.is_reachable()) core.deoptimize(DeoptReason::Proxy);
  if (core.resume(std::move(no_proxy))) core.finish(core.boolean(false));
  return Reduction::Reduced;
}

Reduction reduce_array_push(Core& core, const BuiltinCall& call) {
  if (call.count() == 0 || call.count() > max_pushed) return Reduction::Declined;
  const std::optional<Maps> maps = plain_array_maps(core, call.receiver());
  if (!maps) return Reduction::Declined;
  if (call.count() > 1) return push_several(core, call, *maps);

  Node* value = call.argument(0);
  const ElementsKind kind = maps->front()->elements_kind;
  // Where the site has seen several kinds, some value has changed one.
  const bool fits_always = maps->size() == 1 && (holds_any_value(kind) || value->may_be(types::number));
  if (fits_always) value = checked_for_elements(core, value, kind);
  finish_with_append(core, call.receiver(), value, *maps);
  return Reduction::Reduced;
}

Reduction reduce_array_pop(Core& core, const BuiltinCall& call) {
  const std::optional<Maps> maps = plain_array_maps(core, call.receiver());
  if (!maps) return Reduction::Declined;
  for (Map* map : *maps) {
    Path other;
    if (map != maps->back()) other = core.split_on_maps(call.receiver(), {map});
    pop(core, call.receiver(), map->elements_kind);
    core.resume(std::move(other));
  }
  return Reduction::Reduced;
}

// `indexOf` and `includes`. What the helper gives up on is left to the call.
Reduction reduce_array_search(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  const std::optional<Maps> maps = core.known_maps(call.receiver());
  const auto has_no_holes = [](const Map* map) {
    const ElementsKind kind = thawed(map->elements_kind);
    return map->type == Type::Array && (kind == ElementsKind::Packed || kind == ElementsKind::PackedSmi);
  };
  if (!maps || !std::ranges::all_of(*maps, has_no_holes)) return Reduction::Declined;

  Node* index = core.call_helper<search_short_array>(call.values, types::smi | types::hole);
  Vector<Path> others;
  core.exclude(others, core.split(Op::BranchSame, {index, core.hole()}));
  if (call.builtin == Builtin::ArrayIndexOf) {
    core.finish(index);
  } else {
    core.finish_with_boolean(core.split(Op::BranchSame, {index, core.smi(-1)}), false);
  }
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
