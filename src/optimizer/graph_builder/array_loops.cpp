// The array methods that loop. For those that take a callback, this is what comes before the loop: see
// self_hosted.h.
#include "optimizer/graph_builder/builder.h"
#include "optimizer/graph_builder/self_hosted.h"
#include "runtime/operations/array_search.h"
#include "runtime/realms/factory.h"

namespace i6::internal::ir {
namespace {

// A guess at how often the callback runs for each call.
constexpr double typical_length = 8;
constexpr uint32_t max_loop_depth = 6;
constexpr int32_t room_for_filtering = 12;

Completion<Value> create_array_with_room(Isolate& isolate, Value capacity) {
  Sized* room = TRY(create_elements(isolate, ElementsKind::PackedSmi, capacity.to_count()));
  return create_array_with_elements(isolate, ElementsKind::PackedSmi, room, 0);
}

}  // namespace

bool Builder::inline_array_search(const Invocation& call, Builtin builtin) {
  if ((builtin != Builtin::ArrayIndexOf && builtin != Builtin::ArrayIncludes) || call.count() != 1)
    return false;
  const std::optional<Maps> maps = known_maps(call.values[0]);
  const auto has_no_holes = [](const Map* map) {
    const ElementsKind kind = thawed(map->elements_kind);
    return map->type == Type::Array && (kind == ElementsKind::Packed || kind == ElementsKind::PackedSmi);
  };
  if (!maps || !std::ranges::all_of(*maps, has_no_holes)) return false;
  Node* index = call_helper(search_short_array, call.values, types::smi | types::hole);
  Vector<Path> others;
  exclude(others, split(Op::BranchSame, {index, constant(Value::hole())}));
  if (builtin == Builtin::ArrayIndexOf) {
    finish(index);
  } else {
    finish_with_boolean(split(Op::BranchSame, {index, constant(Value::smi(-1))}), false);
  }
  merge(std::move(others), scope_->at.offset());
  return false;
}

bool Builder::inline_array_loop(const Invocation& call, Builtin builtin) {
  auto* method = heap_.constant_as<JSFunction>(call.callee);
  if (builtin < Builtin::ArrayForEach || builtin > Builtin::ArrayReduceRight || method == nullptr ||
      call.count() == 0 || scope_->depth >= max_loop_depth)
    return false;
  Node* array = call.values[0];
  const std::optional<Maps> maps = known_maps(array);
  const bool creates_array = builtin == Builtin::ArrayMap || builtin == Builtin::ArrayFilter;
  // Other properties, as a match has them, matter only if one could be `constructor`.
  const auto is_plain = [&](const Map* map) {
    const ElementsKind kind = map->elements_kind;
    return is_fast(kind) && (creates_array ? map == realm()->array_map(kind) : map->type == Type::Array) &&
           holds_doubles(kind) == holds_doubles(maps->front()->elements_kind);
  };
  if (!maps || !std::ranges::all_of(*maps, is_plain)) return false;
  if (creates_array && !(heap_.depend_on(realm(), Protector::ArrayConstructor) &&
                         heap_.depend_on(realm(), Protector::ArraySpecies)))
    return false;

  Node* callback = call.values[1];
  Node* undefined = constant(Value::undefined());
  if (!callback->is_only(types::function))
    check(DeoptReason::WrongType, Op::CheckMapFlag, {callback}, Map::IsCallable);
  Node* length = load_length(array);
  Node* step = integer(goes_backward(builtin) ? -1 : 1);
  Node* first = goes_backward(builtin) ? emit(Op::IntAdd, {length, step}) : integer(0);
  Node* second = call.count() > 1 ? call.values[2] : undefined;
  if (reduces(builtin) && call.count() == 1) {
    second = load_present_element(array, *maps, first);
    first = emit(Op::IntAdd, {first, step});
  }
  Node* filled = undefined;
  if (creates_array) {
    Node* room =
        builtin == Builtin::ArrayMap ? length : emit(Op::IntMinimum, {length, integer(room_for_filtering)});
    filled = call_helper(create_array_with_room, {room}, types::plain_object, Op::CallRuntime);
  }

  JSFunction* self_hosted = create_self_hosted_loop(method);
  const Invocation loop{constant(self_hosted),
                        {array, callback, second, first, goes_backward(builtin) ? step : length, filled}};
  inline_call(loop, self_hosted->shared, nullptr, scope_->frequency * typical_length, *maps);
  return true;
}

}  // namespace i6::internal::ir
