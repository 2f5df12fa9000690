// The array methods that take a callback. This is what comes before the loop: see self_hosted.h.
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/self_hosted.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/inlining.h"
#include "runtime/realms/factory.h"

namespace i6::internal::ir::graph_builder {
namespace {

// A guess at how often the callback runs for each call.
constexpr double typical_length = 8;
constexpr uint32_t max_loop_depth = 6;
constexpr int32_t room_for_filtering = 12;

Completion<Value> create_array_with_room(Isolate& isolate, Value capacity) {
  Sized* room = TRY(create_elements(isolate, ElementsKind::PackedSmi, capacity.to_count()));
  return create_array_with_elements(isolate, ElementsKind::PackedSmi, room, 0);
}

bool creates_array(Builtin method) { return method == Builtin::ArrayMap || method == Builtin::ArrayFilter; }

// Whether the self-hosted loop is right for arrays with these maps. The code then depends on that.
bool can_loop_over(Core& core, const Maps& maps, Builtin method) {
  Realm* realm = core.realm();
  const auto is_plain = [&](const Map* map) {
    const ElementsKind kind = map->elements_kind;
    if (!is_fast(kind) || holds_doubles(kind) != holds_doubles(maps.front()->elements_kind)) return false;
    // Other properties, as a match has them, matter only if one could be `constructor`.
    return creates_array(method) ? map == realm->array_map(kind) : map->type == Type::Array;
  };
  if (!std::ranges::all_of(maps, is_plain)) return false;
  return !creates_array(method) || (core.heap().depend_on(realm, Protector::ArrayConstructor) &&
                                    core.heap().depend_on(realm, Protector::ArraySpecies));
}

Node* create_array_to_fill(Core& core, Builtin method, Node* length) {
  Node* room = length;
  if (method == Builtin::ArrayFilter)
    room = core.emit(Op::IntMinimum, {length, core.integer(room_for_filtering)});
  return core.call_throwing_helper(create_array_with_room, {room}, types::plain_object);
}

}  // namespace

Reduction reduce_array_loop(Core& core, const BuiltinCall& call) {
  const Builtin method = call.builtin;
  auto* function = core.constant_as<JSFunction>(call.callee);
  if (function == nullptr || call.count() == 0 || core.scope().depth >= max_loop_depth)
    return Reduction::Declined;
  Node* array = call.receiver();
  const std::optional<Maps> maps = core.known_maps(array);
  if (!maps || !can_loop_over(core, *maps, method)) return Reduction::Declined;

  Node* callback = call.argument(0);
  if (!callback->is_only(types::function))
    core.check(DeoptReason::WrongType, Op::CheckMapFlag, {callback}, Map::IsCallable);
  Node* length = load_length(core, array);
  Node* step = core.integer(goes_backward(method) ? -1 : 1);
  Node* first = goes_backward(method) ? core.emit(Op::IntAdd, {length, step}) : core.integer(0);
  Node* end = goes_backward(method) ? step : length;
  Node* second = call.count() > 1 ? call.argument(1) : core.undefined();
  if (reduces(method) && call.count() == 1) {
    second = load_present_element(core, array, *maps, first);
    first = core.emit(Op::IntAdd, {first, step});
  }
  Node* filled = creates_array(method) ? create_array_to_fill(core, method, length) : core.undefined();

  JSFunction* self_hosted = create_self_hosted_loop(function);
  const Invocation loop{core.constant(self_hosted), {array, callback, second, first, end, filled}};
  inline_call(core, loop, self_hosted->shared,
              {.frequency = core.scope().frequency * typical_length, .array_maps = *maps});
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
