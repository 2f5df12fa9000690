// Spread, in calls and in object literals.
#include <algorithm>

#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/iteration.h"

namespace i6::internal::ir {
namespace {

constexpr uint32_t max_copied_fields = 16;

bool is_spread_call(RuntimeFunction function) {
  return function == RuntimeFunction::CallSpread || function == RuntimeFunction::ConstructSpread;
}

// The source has no holes, and iterating it runs no script.
Completion<Value> append_all(Isolate& isolate, Value array, Value source) {
  if (TRY(append_packed_elements(array.as<JSArray>(isolate), source.as<JSArray>(isolate))))
    return Value::undefined();
  const Value values[] = {array, source};
  return runtime_functions::append_iterable(isolate, values);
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

}  // namespace

// `f(...list)` appends to a new array, and then calls with that. Known lists need neither.
bool Builder::expand_spread(RuntimeFunction function, const Nodes& values) {
  const Nodes* spread = values.empty() ? nullptr : values_in(values.back());
  if (is_spread_call(function)) {
    const bool constructs = function == RuntimeFunction::ConstructSpread;
    if (spread == nullptr || !speculates()) return false;
    Nodes passed{constructs ? constant(Value::undefined()) : values[1]};
    passed.insert(passed.end(), spread->begin(), spread->end());
    call({values[0], passed, constructs ? values[1] : nullptr});
    return true;
  }

  if (function != RuntimeFunction::AppendIterable || !depend_on_plain_iteration()) return false;
  const Decoder next(scope_->bytecode, scope_->at.next_offset());
  const bool is_called_next =
      next.opcode() == Opcode::CallRuntime &&
      is_spread_call(static_cast<RuntimeFunction>(next.as<op::CallRuntime>().function));
  if (!is_called_next || values_in(values[0]) == nullptr) return append_array(values[0], values[1]);
  Nodes all = *values_in(values[0]);
  if (spread == nullptr) return all.empty() && pass_array_itself(values[0], values[1]);
  if (!has_only_type(values[1], Type::Array)) return false;
  all.insert(all.end(), spread->begin(), spread->end());
  std::ranges::replace(path_.registers, values[0], allocate_array(all, ElementsKind::Packed));
  set_result(constant(Value::undefined()));
  return true;
}

// Returns whether an array without holes was the only case.
bool Builder::append_array(Node* array, Node* source) {
  Vector<Path> others;
  require(others, split_on_maps(source, {realm()->array_map(ElementsKind::Packed),
                                         realm()->array_map(ElementsKind::PackedSmi)}));
  if (is_reachable()) finish(call_runtime(append_all, {array, source}));
  if (!others.empty()) merge(std::move(others), scope_->at.offset());
  return !is_reachable();
}

// The call copies its arguments before any script runs, so an array without holes needs no copy of its own.
// Returns whether that was the only case.
bool Builder::pass_array_itself(Node* copy, Node* source) {
  Maps maps;
  for (const ElementsKind kind : {ElementsKind::Packed, ElementsKind::PackedSmi, ElementsKind::PackedDouble})
    maps.push_back(realm()->array_map(kind));
  Path other = split_on_maps(source, maps);
  std::ranges::replace(path_.registers, copy, source);
  finish(constant(Value::undefined()));
  return !resume(std::move(other));
}

void Builder::copy_properties() {
  const auto& copy = op<op::CopyProperties>();
  auto& cache = site<ObjectSite>(copy.site);
  if (cache.map->is_zero() && skip_unless_it_runs()) return;
  Node* target = read(copy.object);
  Node* source = read(copy.source);
  Map* from = cache.map->is_live_weak() && speculates() ? cache.map->strong().as<Map>(isolate_) : nullptr;
  if (from == nullptr || !copy_fields(target, source, from))
    call_runtime(spread_properties, {target, source, address_of(&cache)});
}

// Returns false, having emitted nothing, if the copy is better left to the runtime.
bool Builder::copy_fields(Node* target, Node* source, Map* from) {
  const std::optional<Maps> before = known_maps(target);
  if (!before || before->size() != 1 || before->front()->is(Map::IsDictionary) ||
      from->is(Map::IsDeprecated) || from->field_count > max_copied_fields)
    return false;
  Map* after = map_after_copy(before->front(), from);
  if (after == nullptr || after->is(Map::IsDeprecated) ||
      (after != before->front() && !before->front()->is(Map::IsUnstable)))
    return false;

  check_maps(source, {from});
  check(DeoptReason::WrongMap, Op::CheckSame, {load_elements(source), constant(empty_array)});
  Nodes values;
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const uint32_t place = after->find_field(from->key_at(index));
    heap_.depend_on_field(after, place);
    Node* value = load_field(source, {from}, from->key_at(index));
    values.push_back(checked_for_field(value, after->details_at(place).representation));
  }
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const uint32_t place = after->find_field(from->key_at(index));
    store_field(target, after, place, values[index],
                place >= before->front()->field_count ? StoreKind::Initializes : StoreKind::Overwrites);
  }
  if (after != before->front()) change_map(target, *before, after);
  return true;
}

}  // namespace i6::internal::ir
