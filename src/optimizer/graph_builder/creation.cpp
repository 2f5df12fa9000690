// New cells: allocated in line, and filled in by stores that escape analysis can follow.
#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/realms/factory.h"

namespace i6::internal::ir {
namespace {

constexpr size_t max_inline_items = 64;

Value create_context_value(Isolate& isolate, Value parent, uint32_t slot_count, uint32_t hole_count) {
  return create_context(isolate, parent, slot_count, hole_count);
}

}  // namespace

Node* Builder::allocate_object(const Map* map, Node* elements) {
  Node* object = allocate(map, map->instance_size());
  initialize(object, offsetof(JSObject, properties), constant(empty_array), Region::Properties);
  initialize(object, offsetof(JSObject, elements), elements != nullptr ? elements : constant(empty_array),
             Region::Elements);
  Map* const maps[] = {heap_.constant_as<Map>(object->inputs[0])};
  learn_maps(object, maps);
  return object;
}

Node* Builder::allocate_record(Map* map, const Nodes& values, Node* elements) {
  Node* object = allocate_object(map, elements);
  for (uint32_t index = 0; index < values.size(); ++index) {
    heap_.depend_on_field(map, index);
    store_field(object, map, index, values[index], StoreKind::Initializes);
  }
  return object;
}

// The values have been through checked_for_elements, but for holes.
Node* Builder::allocate_elements(const Nodes& values, ElementsKind kind) {
  if (values.empty()) return constant(empty_array);
  const auto count = static_cast<uint32_t>(values.size());
  const Value map = holds_doubles(kind) ? DoubleArray::own_map : FixedArray::own_map;
  Node* elements = allocate(map.as<Map>(isolate_), FixedArray::header_size + (count * element_size(kind)),
                            constant(Value::smi(count)));
  for (uint32_t index = 0; index < count; ++index) {
    if (holds_doubles(kind)) {
      Node* node = graph_.make(Op::StoreDoubleElement, {elements, integer(index), values[index]},
                               StoreMode{StoreKind::Initializes});
      node->reads = Region::DoubleItems;
      add(node);
    } else {
      initialize(elements, static_cast<int32_t>(FixedArray::offset_of(index)), values[index],
                 Region::TaggedItems);
    }
  }
  return elements;
}

Node* Builder::allocate_array(const Nodes& values, ElementsKind kind, size_t spare_room) {
  Nodes elements = values;
  elements.resize(values.size() + spare_room, constant(Value::hole()));
  Node* array = allocate_object(realm()->array_map(kind), allocate_elements(elements, kind));
  initialize(array, offsetof(JSArray, length_value),
             constant(Value::smi(static_cast<int64_t>(values.size()))), Region::Length);
  return remember_list(array, values);
}

// An empty one, with room for its first elements.
Node* Builder::allocate_roomy_array(ElementsKind kind) {
  constexpr size_t capacity = 4;
  return allocate_array({}, kind, capacity);
}

Node* Builder::remember_list(Node* list, Nodes values) {
  lists_[list] = std::move(values);
  path_.intact_lists.push_back(list);
  return list;
}

const Builder::Nodes* Builder::values_in(const Node* list) const {
  return std::ranges::count(path_.intact_lists, list) != 0 ? &lists_.at(list) : nullptr;
}

Node* Builder::allocate_context(Node* parent, const Nodes& slots) {
  const auto count = static_cast<uint32_t>(slots.size());
  Node* context = nullptr;
  if (count > max_inline_items) {
    context = call_helper(create_context_value, {parent, raw(count), raw(op<op::CreateContext>().hole_count)},
                          types::internal);
  } else {
    context =
        allocate(Context::own_map.as<Map>(isolate_), Context::offset_of(count), constant(Value::smi(count)));
    initialize(context, offsetof(Context, parent), parent, Region::None);
    for (uint32_t slot = 0; slot < count; ++slot)
      initialize(context, static_cast<int32_t>(Context::offset_of(slot)), slots[slot],
                 graph_.regions.of_slot(slot));
  }
  contexts_of_[context] = parent;
  return context;
}

// A function that has been resumed has no context in a register that it will not need from that point on.
Node* Builder::load_from_context(Node* context, size_t offset, Region region) {
  Node* value = load(context, static_cast<int32_t>(offset), region);
  const bool may_be_resumed =
      scope_->function->is(SharedFunction::IsGenerator) || scope_->function->is(SharedFunction::IsAsync);
  return guarded_by(value, context->is_constant() || !may_be_resumed ? value : nullptr);
}

Node* Builder::outer_context(Node* context, int32_t depth) {
  for (; depth != 0; --depth) {
    if (const auto* known = heap_.constant_as<Context>(context)) {
      context = constant(known->parent);
    } else {
      const auto created = contexts_of_.find(context);
      context = created != contexts_of_.end()
                    ? created->second
                    : load_from_context(context, offsetof(Context, parent), Region::None);
    }
  }
  return context;
}

// Closures that differ in their own variables mostly come from one module, whose context is the outermost or
// a large one. Given that, its functions and constants are known.
Node* Builder::guess_shared_context(Node* context, int32_t depth) {
  constexpr uint32_t large_context = 24;
  for (; depth != 0 && context != varying_context_ && contexts_of_.contains(context); --depth)
    context = contexts_of_[context];
  if (context != varying_context_) return outer_context(context, depth);
  for (const auto* example = example_context_.as<Context>(isolate_);; --depth) {
    if (example->length() >= large_context || !example->parent->is<Context>(isolate_)) {
      check(DeoptReason::WrongContext, Op::CheckSame, {context, constant(example)});
      return outer_context(constant(example), depth);
    }
    if (depth == 0) return context;
    context = outer_context(context, 1);
    example = example->parent->as<Context>(isolate_);
  }
}

Node* Builder::load_slot() {
  const auto& slot = op<op::LoadSlot>();
  Node* context = slot.is_immutable != 0 ? guess_shared_context(read(slot.context), slot.depth)
                                         : outer_context(read(slot.context), slot.depth);
  if (const auto* known = heap_.constant_as<Context>(context); known != nullptr && slot.is_immutable != 0) {
    const Value value = known->at(slot.slot);
    if (!value.is_undefined() && !value.is_hole()) return constant(value);
  }
  return load_from_context(context, Context::offset_of(slot.slot), graph_.regions.of_slot(slot.slot));
}

Node* Builder::allocate_closure(const SharedFunction* shared, Node* context) {
  Node* closure = allocate_object(shared->closure_map);
  initialize(closure, offsetof(JSFunction, shared), constant(shared), Region::None);
  initialize(closure, offsetof(JSFunction, context), context, Region::None);
  return closure;
}

Node* Builder::create_closure() {
  const auto& create = op<op::CreateClosure>();
  auto* shared = constant_operand(create.shared).as<SharedFunction>(isolate_);
  if (shared->closure_count == 0 && skip_unless_it_runs()) return nullptr;
  // This code will make closures without counting them.
  while (shared->closure_count < 2) create_closure_slowly(shared, Value::undefined());
  Node* closure = allocate_closure(shared, read(create.context));
  contexts_of_[closure] = read(create.context);
  functions_of_[closure] = shared;
  return closure;
}

Node* Builder::create_object() {
  const auto& create = op<op::CreateObject>();
  auto& cache = site<ObjectSite>(create.site);
  Nodes values = read_list();
  if (cache.map->is_zero() && skip_unless_it_runs()) return nullptr;
  if (cache.map->is_zero() || !speculates()) {
    const Nodes arguments{address_of(&cache), address_of(constant_operand(create.keys).as<Cell>(isolate_)),
                          raw(create.spare), list_address()};
    return call_helper(create_object_literal, arguments, types::plain_object, Op::CallRuntime, values);
  }
  Map* map = cache.map->as<Map>(isolate_)->updated();
  for (uint32_t index = 0; index < values.size(); ++index)
    values[index] = checked_for_field(values[index], map->details_at(index).representation);
  return allocate_record(map, values);
}

Node* Builder::create_array() {
  auto& cache = site<ArraySite>(op<op::CreateArray>().site);
  Nodes values = read_list();
  if (cache.count->is_zero() && skip_unless_it_runs()) return nullptr;
  const ElementsKind kind = learn_elements_kind(isolate_, cache);
  const bool has_elision =
      std::ranges::any_of(values, [](const Node* value) { return value->is_only(types::hole); });
  if (values.size() > max_inline_items || has_elision || (!speculates() && !values.empty())) {
    return call_helper(create_array_literal,
                       {address_of(&cache), list_address(), raw(static_cast<int64_t>(values.size()))},
                       types::plain_object, Op::CallRuntime, values);
  }

  if (values.empty() && cache.growth->to_smi() > 0 && !holds_doubles(kind)) return allocate_roomy_array(kind);
  Nodes checked;
  for (Node* value : values) checked.push_back(checked_for_elements(value, kind));
  constexpr size_t room_for_spread = 8;
  const Decoder next(scope_->bytecode, scope_->at.next_offset());
  const bool is_spread_into =
      !values.empty() && !holds_doubles(kind) && next.opcode() == Opcode::CallRuntime &&
      static_cast<RuntimeFunction>(next.as<op::CallRuntime>().function) == RuntimeFunction::AppendIterable;
  Node* array = allocate_array(checked, kind, is_spread_into ? room_for_spread : 0);
  lists_[array] = values;  // These may still be integers.
  return array;
}

Node* Builder::create_arguments() {
  const bool is_rest = scope_->at.opcode() == Opcode::CreateRest;
  const auto& create = op<op::CreateArguments>();
  if (scope_->caller == nullptr) {
    // The frame that was entered at a loop has no arguments.
    if (enters_loop_) deoptimize(DeoptReason::NeverRun);
    if (enters_loop_) return nullptr;
    Node* frame = graph_.make(Op::FrameAddress);
    if (is_rest)
      return call_helper(create_rest, {frame, raw(op<op::CreateRest>().first)}, types::plain_object,
                         Op::CallRuntime);
    return call_helper(internal::create_arguments,
                       {frame, raw(create.kind), read(create.context), read(create.slots)},
                       types::plain_object, Op::CallRuntime);
  }
  const Nodes& arguments = scope_->arguments;
  if (is_rest)
    return allocate_array(
        {arguments.begin() + std::min<ptrdiff_t>(op<op::CreateRest>().first, std::ssize(arguments)),
         arguments.end()},
        ElementsKind::Packed);

  const auto kind = static_cast<ArgumentsKind>(create.kind);
  Map* map = realm()->map(arguments_map_for(kind));
  Node* slots = nullptr;
  if (kind == ArgumentsKind::Mapped) {
    Nodes mapping;
    for (const Value slot : constant_operand(create.slots).as<FixedArray>(isolate_)->values())
      mapping.push_back(constant(slot));
    mapping.resize(std::min(mapping.size(), arguments.size()));
    slots = allocate_elements(mapping, ElementsKind::Holey);
  }
  const Nodes fields{constant(Value::smi(std::ssize(arguments))),
                     kind == ArgumentsKind::Strict ? constant(callee_thrower(realm())) : scope_->closure,
                     constant(realm()->intrinsic(Intrinsic::ArrayValues))};
  Node* object = allocate_record(map, fields, allocate_elements(arguments, ElementsKind::Holey));
  if (kind == ArgumentsKind::Mapped) {
    initialize(object, offsetof(JSMappedArguments, context), read(create.context), Region::None);
    initialize(object, offsetof(JSMappedArguments, slots), slots, Region::None);
  } else {
    remember_list(object, arguments);
  }
  return object;
}

}  // namespace i6::internal::ir
