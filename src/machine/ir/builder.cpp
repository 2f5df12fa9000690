#include "machine/ir/builder.h"

#include <algorithm>

#include "base/check.h"

namespace i6::internal::mir {
namespace {

Type untagged(Type type) {
  if (type == Type::Tagged) return Type::I32;
  return type == Type::TaggedAddress ? Type::I64 : type;
}

Instruction with_test(Opcode opcode, Test test) {
  return {
      .opcode = opcode, .condition = test.condition, .inputs = {test.left, test.right, no_value, no_value}};
}

Instruction with_address(Opcode opcode, Type type, Address address, Access access) {
  Instruction instruction{.opcode = opcode, .type = type, .access = access};
  instruction.inputs[0] = address.base;
  instruction.inputs[1] = address.index;
  instruction.memory = {address.offset, address.shift, address.region};
  return instruction;
}

}  // namespace

Builder::Builder(Function& function, std::span<const CallResult> parameters)
    : function_(function),
      base_pointer_(add({Opcode::BasePointer, Type::I64})),
      frame_pointer_(add({Opcode::FramePointer, Type::I64})),
      stack_pointer_(add({Opcode::StackPointer, Type::I64})) {
  const BlockId entry = new_block();
  for (const CallResult parameter : parameters)
    add({.opcode = Opcode::Parameter, .type = parameter.type, .reg = parameter.reg});
  function.blocks[index_of(entry)].parameters.count = static_cast<uint32_t>(parameters.size());
  start(entry, 1);
}

// An instruction that is added where nothing can be reached lies in no block, and so is never looked at.
ValueId Builder::add(const Instruction& instruction) {
  function_.instructions.push_back(instruction);
  return ValueId{static_cast<uint32_t>(function_.instructions.size() - 1)};
}

Slice Builder::add_values(std::span<const ValueId> values) {
  const size_t first = function_.values.size();
  function_.values.insert(function_.values.end(), values.begin(), values.end());
  return Slice::since(first, function_.values);
}

std::optional<int64_t> Builder::constant_in(ValueId value) const {
  const Instruction& instruction = function_[value];
  if (instruction.opcode != Opcode::Constant) return std::nullopt;
  return instruction.bits;
}

BlockId Builder::new_block(std::span<const Type> parameters) {
  const size_t first = function_.instructions.size();
  for (const Type type : parameters) add({.opcode = Opcode::Parameter, .type = type, .reg = no_register});
  function_.blocks.push_back({.parameters = Slice::since(first, function_.instructions)});
  return BlockId{static_cast<uint32_t>(function_.blocks.size() - 1)};
}

void Builder::start(BlockId id, std::optional<float> frequency) {
  I6_ASSERT(!is_reachable());
  Block& block = function_.blocks[index_of(id)];
  if (block.predecessor_count == 0 && !function_.order.empty()) return;
  block.instructions.first = static_cast<uint32_t>(function_.instructions.size());
  block.edges.first = static_cast<uint32_t>(function_.edges.size());
  block.frequency = frequency.value_or(block.frequency);
  function_.order.push_back(id);
  current_ = id;
}

Destination Builder::to(BlockId block, std::span<const ValueId> arguments) {
  Destination destination(block);
  destination.arguments_ = add_values(arguments);
  return destination;
}

void Builder::add_edge(Destination destination, float probability) {
  Block& target = function_.blocks[index_of(destination.block_)];
  I6_ASSERT(destination.arguments_.count == target.parameters.count);
  const float frequency = function_[current_].frequency * probability;
  function_.edges.push_back({destination.block_, destination.arguments_, frequency});
  ++target.predecessor_count;
  const bool is_back_edge = target.instructions.first != 0;
  if (!is_back_edge) target.frequency += frequency;
}

void Builder::end_block(const Instruction& instruction) {
  if (!is_reachable()) return;
  add(instruction);
  Block& block = function_.blocks[index_of(current_)];
  block.instructions = Slice::since(block.instructions.first, function_.instructions);
  block.edges = Slice::since(block.edges.first, function_.edges);
  current_ = no_block;
}

void Builder::jump(Destination destination) {
  if (!is_reachable()) return;
  if (destination.is_exit()) {
    end_block({.opcode = Opcode::Exit, .safepoint = destination.exit_});
    return;
  }
  add_edge(destination, 1);
  end_block({Opcode::Jump});
}

void Builder::branch(Test test, Destination holds, Destination fails, float probability) {
  if (!is_reachable()) return;
  if (holds.is_exit()) {
    jump_if(test, holds);
    jump(fails);
  } else if (fails.is_exit()) {
    jump_if(!test, fails);
    jump(holds);
  } else if (const std::optional<bool> outcome = simplify(test)) {
    jump(*outcome ? holds : fails);
  } else {
    add_edge(holds, probability);
    add_edge(fails, 1 - probability);
    end_block(with_test(Opcode::Branch, test));
  }
}

void Builder::jump_if(Test test, Destination destination, float probability) {
  if (!is_reachable()) return;
  if (const std::optional<bool> outcome = simplify(test)) {
    if (*outcome) jump(destination);
  } else if (destination.is_exit()) {
    Instruction check = with_test(Opcode::Check, test);
    check.safepoint = destination.exit_;
    add(check);
  } else {
    const BlockId next = new_block();
    branch(test, destination, next, probability);
    start(next);
  }
}

void Builder::select_edge(ValueId number, std::span<const Destination> destinations,
                          std::span<const float> probabilities) {
  if (!is_reachable()) return;
  // Later steps take a block with one edge to end in a plain jump.
  if (destinations.size() == 1) return jump(destinations[0]);
  if (const std::optional<int64_t> known = constant_in(number)) {
    jump(destinations[std::min<size_t>(static_cast<uint32_t>(*known), destinations.size() - 1)]);
    return;
  }
  for (size_t index = 0; index < destinations.size(); ++index)
    add_edge(destinations[index], probabilities[index]);
  end_block({.opcode = Opcode::Switch, .inputs = {number, no_value, no_value, no_value}});
}

void Builder::return_value(ValueId value) {
  end_block({.opcode = Opcode::Return, .inputs = {value, no_value, no_value, no_value}});
}

void Builder::tail_call(Call call, std::span<const RegisterArgument> arguments) {
  end_block({.opcode = Opcode::TailCall, .call = add_call(call, arguments)});
}

void Builder::trap() { end_block({Opcode::Trap}); }

// Half of all values would be constants, and every later step has tables by value.
ValueId Builder::constant(Type type, int64_t bits) {
  if (!is_wide(type)) bits = static_cast<int32_t>(bits);
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  const uint64_t hash = (static_cast<uint64_t>(bits) + static_cast<uint64_t>(type)) * multiplier;
  ValueId& recent = recent_constants_[hash >> (64 - recent_constant_bits)];
  const Instruction& found = function_[recent];
  if (found.opcode != Opcode::Constant || found.type != type || found.bits != bits)
    recent = add({.opcode = Opcode::Constant, .type = type, .bits = bits});
  return recent;
}

ValueId Builder::binary(Opcode opcode, ValueId left, ValueId right, Type type) {
  if (type == Type::None) type = untagged(type_of(left));
  if (const ValueId simpler = simplify_binary(opcode, left, right, type); simpler != no_value) return simpler;
  return add({.opcode = opcode, .type = type, .inputs = {left, right, no_value, no_value}});
}

ValueId Builder::binary(Opcode opcode, ValueId left, int32_t right, Type type) {
  return binary(opcode, left, constant(untagged(type == Type::None ? type_of(left) : type), right), type);
}

ValueId Builder::checked(Opcode opcode, ValueId left, ValueId right, SafepointId exit, Type type) {
  I6_ASSERT(effect_of(opcode) == Effect::MayExit && !is_wide(type));
  if (opcode != Opcode::CheckedSubtract && constant_in(left)) std::swap(left, right);
  return add(
      {.opcode = opcode, .type = type, .inputs = {left, right, no_value, no_value}, .safepoint = exit});
}

ValueId Builder::unary(Opcode opcode, ValueId input, Type type) {
  if (type == Type::None) type = untagged(type_of(input));
  const std::optional<int64_t> known = constant_in(input);
  if (known && opcode == Opcode::Reinterpret) return constant(type, *known);
  if (known && opcode == Opcode::IntegerToFloat && type == Type::F64) return f64(static_cast<double>(*known));
  return add({.opcode = opcode, .type = type, .inputs = {input, no_value, no_value, no_value}});
}

ValueId Builder::round(Rounding rounding, ValueId input) {
  const ValueId result = unary(Opcode::Round, input);
  function_.instructions.back().rounding = rounding;
  return result;
}

ValueId Builder::extend(Type type, Access access, ValueId input) {
  if (const ValueId simpler = simplify_extension(type, access, input); simpler != no_value) return simpler;
  return add({.opcode = Opcode::Extend,
              .type = type,
              .access = access,
              .inputs = {input, no_value, no_value, no_value}});
}

ValueId Builder::select(Test test, ValueId if_holds, ValueId if_fails) {
  if (const std::optional<bool> outcome = simplify(test)) return *outcome ? if_holds : if_fails;
  Instruction instruction = with_test(Opcode::Select, test);
  instruction.type = is_tagged(type_of(if_holds)) ? type_of(if_holds) : type_of(if_fails);
  instruction.inputs[2] = if_holds;
  instruction.inputs[3] = if_fails;
  return add(instruction);
}

ValueId Builder::load(Type type, Address address, Access access) {
  simplify(address);
  return add(with_address(Opcode::Load, type, address, access));
}

void Builder::store(Address address, ValueId value, Access access) {
  simplify(address);
  Instruction instruction = with_address(Opcode::Store, Type::None, address, access);
  instruction.inputs[2] = value;
  add(instruction);
}

void Builder::keep_alive(ValueId value) {
  if (!constant_in(value))
    add({.opcode = Opcode::KeepAlive, .inputs = {value, no_value, no_value, no_value}});
}

Address Builder::incoming_arguments() const { return {frame_pointer_, frame_record_size}; }

uint32_t Builder::add_call(Call call, std::span<const RegisterArgument> arguments) {
  const size_t first_argument = function_.arguments.size();
  function_.arguments.insert(function_.arguments.end(), arguments.begin(), arguments.end());
  call.arguments = Slice::since(first_argument, function_.arguments);
  function_.outgoing_size = std::max(function_.outgoing_size, call.stack_argument_size);
  function_.calls.push_back(call);
  return static_cast<uint32_t>(function_.calls.size() - 1);
}

ValueId Builder::call(Call call, std::span<const RegisterArgument> arguments,
                      std::span<const CallResult> results) {
  add({.opcode = Opcode::Call, .call = add_call(call, arguments)});
  const size_t first_result = function_.instructions.size();
  for (const CallResult result : results)
    add({.opcode = Opcode::Result, .type = result.type, .reg = result.reg});
  function_.calls.back().results = Slice::since(first_result, function_.instructions);
  return results.empty() ? no_value : ValueId{static_cast<uint32_t>(first_result)};
}

ListId Builder::new_list(std::span<const ValueId> values, ListId parent) {
  if (values.empty()) return parent;
  I6_ASSERT(
      std::ranges::none_of(values, [&](ValueId value) { return is_invariant(function_[value].opcode); }));
  function_.lists.push_back({add_values(values), parent});
  return ListId{static_cast<uint32_t>(function_.lists.size() - 1)};
}

SafepointId Builder::new_safepoint(ListId list) {
  function_.safepoints.push_back({list});
  return SafepointId{static_cast<uint32_t>(function_.safepoints.size() - 1)};
}

}  // namespace i6::internal::mir
