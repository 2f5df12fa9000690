// Spread, in calls and in literals.
//
// `f(...list)` appends to a new array, and then calls with that. Known lists need neither.
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/instructions/runtime_calls.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/calls.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "optimizer/graph_builder/shared/iterators.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/iteration.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr uint32_t max_copied_fields = 16;

// The source has no holes, and iterating it runs no script.
Completion<Value> append_all(Isolate& isolate, Value array, Value source) {
  if (TRY(append_packed_elements(array.as<JSArray>(isolate), source.as<JSArray>(isolate))))
    return Value::undefined();
  const Value values[] = {array, source};
  return runtime_functions::append_iterable(isolate, values);
}

Reduction call_with_list(Core& core, Invocation call, const Node* list) {
  const Nodes* spread = values_in(core, list);
  if (spread == nullptr || !core.speculates()) return Reduction::Declined;
  call.values.insert(call.values.end(), spread->begin(), spread->end());
  finish_with_call(core, std::move(call));
  return Reduction::Reduced;
}

bool is_spread_call_next(const Core& core) {
  const Decoder next = core.next_instruction();
  if (next.opcode() != Opcode::CallRuntime) return false;
  const auto function = static_cast<RuntimeFunction>(next.as<op::CallRuntime>().function);
  return function == RuntimeFunction::CallSpread || function == RuntimeFunction::ConstructSpread;
}

// For a source that is an array without holes.
Reduction append_array(Core& core, Node* array, Node* source) {
  Vector<Path> others;
  core.require(others,
               core.split_on_maps(source, array_maps(core, {ElementsKind::Packed, ElementsKind::PackedSmi})));
  if (core.is_reachable()) core.finish(core.call_runtime(append_all, {array, source}));
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

// The call copies its arguments before any script runs, so an array without holes needs no copy of its own.
Reduction pass_array_itself(Core& core, Node* copy, Node* source) {
  const Maps maps =
      array_maps(core, {ElementsKind::Packed, ElementsKind::PackedSmi, ElementsKind::PackedDouble});
  Path other = core.split_on_maps(source, maps);
  core.replace_in_registers(copy, source);
  core.finish(core.undefined());
  core.resume(std::move(other));
  return Reduction::Reduced;
}

// The map that copying the fields leads to, if the interpreter has been that way and all are in the object;
// or null.
Map* map_after_copy(Map* target, const Map* source) {
  for (uint32_t index = 0; index < source->field_count; ++index) {
    const uint32_t existing = target->find_field(source->key_at(index));
    if (existing == Map::not_found) {
      target = target->find_property_transition(source->key_at(index), Attributes::All);
      if (target == nullptr || !target->is_in_object(target->field_count - 1U)) return nullptr;
    } else if (!target->details_at(existing).is_mutable ||
               target->details_at(existing).attributes != Attributes::All ||
               !target->is_in_object(existing)) {
      return nullptr;
    }
  }
  return target;
}

// The map of a copy's source, and those of its target.
struct CopyPlan {
  Map* from;
  Map* before;
  Map* after;
};

// Empty if the copy is better left to the runtime.
std::optional<CopyPlan> plan_copy(Core& core, Node* target, const ObjectSite& cache) {
  if (!cache.map->is_live_weak() || !core.speculates()) return std::nullopt;
  Map* from = cache.map->strong().as<Map>(core.isolate());
  const std::optional<Maps> known = core.known_maps(target);
  if (!known || known->size() != 1) return std::nullopt;
  Map* before = known->front();
  if (before->is(Map::IsDictionary) || from->is(Map::IsDeprecated) || from->field_count > max_copied_fields)
    return std::nullopt;
  Map* after = map_after_copy(before, from);
  if (after == nullptr || after->is(Map::IsDeprecated) || (after != before && !before->is(Map::IsUnstable)))
    return std::nullopt;
  return CopyPlan{from, before, after};
}

void copy_fields(Core& core, Node* target, Node* source, CopyPlan plan) {
  auto [from, before, after] = plan;
  core.check_maps(source, {from});
  core.check(DeoptReason::WrongMap, Op::CheckSame, {load_elements(core, source), core.constant(empty_array)});
  Nodes values;
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const uint32_t place = after->find_field(from->key_at(index));
    core.heap().depend_on_field(after, place);
    Node* value = load_field(core, source, {from}, from->key_at(index));
    values.push_back(checked_for_field(core, value, after->field_type(place)));
  }
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const uint32_t place = after->find_field(from->key_at(index));
    const StoreKind kind = place >= before->field_count ? StoreKind::Initializes : StoreKind::Overwrites;
    store_field(core, target, after, place, values[index], kind);
  }
  if (after != before) core.change_map(target, {&before, 1}, after);
}

}  // namespace

Reduction reduce_call_spread(Core& core, const Nodes& values) {
  return call_with_list(core, {.callee = values[0], .values = {values[1]}}, values[2]);
}

Reduction reduce_construct_spread(Core& core, const Nodes& values) {
  return call_with_list(core, {.callee = values[0], .values = {core.undefined()}, .new_target = values[1]},
                        values[2]);
}

Reduction reduce_append_iterable(Core& core, const Nodes& values) {
  if (!depend_on_plain_iteration(core)) return Reduction::Declined;
  Node* array = values[0];
  Node* source = values[1];
  const Nodes* earlier = values_in(core, array);
  if (earlier == nullptr || !is_spread_call_next(core)) return append_array(core, array, source);
  const Nodes* spread = values_in(core, source);
  if (spread == nullptr && earlier->empty()) return pass_array_itself(core, array, source);
  if (spread == nullptr || !core.has_only_type(source, Type::Array)) return Reduction::Declined;

  Nodes all = *earlier;
  all.insert(all.end(), spread->begin(), spread->end());
  core.replace_in_registers(array, allocate_array(core, all, ElementsKind::Packed));
  core.finish(core.undefined());
  return Reduction::Reduced;
}

void reduce_copy_properties(Core& core) {
  const auto& copy = core.op<op::CopyProperties>();
  auto& cache = core.site<ObjectSite>(copy.site);
  if (cache.map->is_zero() && core.skip_unless_it_runs()) return;
  Node* target = core.read(copy.object);
  Node* source = core.read(copy.source);
  if (const std::optional<CopyPlan> plan = plan_copy(core, target, cache)) {
    copy_fields(core, target, source, *plan);
  } else {
    core.call_runtime(spread_properties, {target, source, core.address_of(&cache)});
  }
}

}  // namespace i6::internal::ir::graph_builder
