// Literals, closures and arguments objects.
#include "bytecode/runtime_functions.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/contexts.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/realms/factory.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr size_t room_for_spread = 8;

Node* address_of_constant(Core& core, int32_t operand) {
  return core.address_of(core.constant_operand(operand).as<Cell>(core.isolate()));
}

bool is_spread_into(const Core& core) {
  const Decoder next = core.next_instruction();
  return next.opcode() == Opcode::CallRuntime &&
         static_cast<RuntimeFunction>(next.as<op::CallRuntime>().function) == RuntimeFunction::AppendIterable;
}

// Deoptimizes and returns true in a frame that was entered at a loop, which has no arguments.
bool skip_without_arguments(Core& core) {
  if (!core.scope().is_entered_at_loop) return false;
  core.deoptimize(DeoptReason::NeverRun);
  return true;
}

// The slots that the parameters of a mapped arguments object are in, as far as they have been passed.
Node* allocate_mapping(Core& core, const FixedArray* slots, size_t argument_count) {
  Nodes mapping;
  for (const Value slot : slots->values()) mapping.push_back(core.constant(slot));
  mapping.resize(std::min(mapping.size(), argument_count));
  return allocate_elements(core, mapping, ElementsKind::Holey);
}

// For an inlined function.
Node* allocate_arguments(Core& core) {
  const auto& create = core.op<op::CreateArguments>();
  const Nodes& arguments = core.scope().arguments;
  const auto kind = static_cast<ArgumentsKind>(create.kind);
  Realm* realm = core.realm();
  Map* map = realm->map(arguments_map_for(kind));
  Node* slots = nullptr;
  if (kind == ArgumentsKind::Mapped)
    slots = allocate_mapping(core, core.constant_operand(create.slots).as<FixedArray>(core.isolate()),
                             arguments.size());
  const Nodes fields{
      core.smi(std::ssize(arguments)),
      kind == ArgumentsKind::Strict ? core.constant(callee_thrower(realm)) : core.scope().closure,
      core.constant(realm->intrinsic(Intrinsic::ArrayValues))};
  Node* object = allocate_record(core, map, fields, allocate_elements(core, arguments, ElementsKind::Holey));
  if (kind == ArgumentsKind::Mapped) {
    core.initialize(object, offsetof(JSMappedArguments, context), core.read(create.context), Region::None);
    core.initialize(object, offsetof(JSMappedArguments, slots), slots, Region::None);
  } else {
    remember_list(core, object, arguments);
  }
  return object;
}

}  // namespace

void reduce_create_closure(Core& core) {
  const auto& create = core.op<op::CreateClosure>();
  auto* shared = core.constant_operand(create.shared).as<SharedFunction>(core.isolate());
  if (shared->closure_count == 0 && core.skip_unless_it_runs()) return;
  // This code will make closures without counting them.
  while (shared->closure_count < 2) create_closure_slowly(shared, Value::undefined());
  core.set_result(make_closure(core, shared, core.read(create.context)));
}

void reduce_create_object(Core& core) {
  const auto& create = core.op<op::CreateObject>();
  auto& cache = core.site<ObjectSite>(create.site);
  Nodes values = core.read_list();
  if (cache.map->is_zero() && core.skip_unless_it_runs()) return;
  if (cache.map->is_zero() || !core.speculates()) {
    const Nodes arguments{core.address_of(&cache), address_of_constant(core, create.keys),
                          core.raw(create.spare), core.list_address()};
    core.set_result(core.call_throwing_helper(create_object_literal, arguments, types::plain_object, values));
    return;
  }
  Map* map = cache.map->as<Map>(core.isolate())->updated();
  for (uint32_t index = 0; index < values.size(); ++index)
    values[index] = checked_for_field(core, values[index], map->field_type(index));
  core.set_result(allocate_record(core, map, values));
}

void reduce_create_array(Core& core) {
  auto& cache = core.site<ArraySite>(core.op<op::CreateArray>().site);
  const Nodes values = core.read_list();
  if (cache.count->is_zero() && core.skip_unless_it_runs()) return;
  const ElementsKind kind = learn_elements_kind(core.isolate(), cache);
  const bool has_elision =
      std::ranges::any_of(values, [](const Node* value) { return value->is_only(types::hole); });
  if (values.size() > max_inline_items || has_elision || (!core.speculates() && !values.empty())) {
    const Nodes arguments{core.address_of(&cache), core.list_address(), core.raw(std::ssize(values))};
    core.set_result(core.call_throwing_helper(create_array_literal, arguments, types::plain_object, values));
    return;
  }
  if (values.empty() && cache.growth->to_smi() > 0 && !holds_doubles(kind)) {
    core.set_result(allocate_roomy_array(core, kind));
    return;
  }
  Nodes checked;
  for (Node* value : values) checked.push_back(checked_for_elements(core, value, kind));
  const bool wants_room = !values.empty() && !holds_doubles(kind) && is_spread_into(core);
  Node* array = allocate_array(core, checked, kind, wants_room ? room_for_spread : 0);
  remember_list(core, array, values);  // These may still be integers.
  core.set_result(array);
}

void reduce_create_regexp(Core& core) {
  const auto& create = core.op<op::CreateRegExp>();
  const Nodes arguments{address_of_constant(core, create.pattern), address_of_constant(core, create.flags),
                        core.address_of(&core.site<Field<Value>>(create.site))};
  core.set_result(
      core.call_throwing_helper(core.isolate().upper.create_regexp, arguments, types::plain_object));
}

void reduce_create_arguments(Core& core) {
  if (core.scope().caller != nullptr) {
    core.set_result(allocate_arguments(core));
    return;
  }
  if (skip_without_arguments(core)) return;
  const auto& create = core.op<op::CreateArguments>();
  const Nodes arguments{core.graph().make(Op::FrameAddress), core.raw(create.kind), core.read(create.context),
                        core.read(create.slots)};
  core.set_result(core.call_throwing_helper(create_arguments, arguments, types::plain_object));
}

void reduce_create_rest(Core& core) {
  const int32_t first = core.op<op::CreateRest>().first;
  if (core.scope().caller != nullptr) {
    const Nodes& passed = core.scope().arguments;
    const Nodes rest(passed.begin() + std::min<ptrdiff_t>(first, std::ssize(passed)), passed.end());
    core.set_result(allocate_array(core, rest, ElementsKind::Packed));
    return;
  }
  if (skip_without_arguments(core)) return;
  const Nodes arguments{core.graph().make(Op::FrameAddress), core.raw(first)};
  core.set_result(core.call_throwing_helper(create_rest, arguments, types::plain_object));
}

}  // namespace i6::internal::ir::graph_builder
