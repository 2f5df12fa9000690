#include "machine/selector.h"

#include <algorithm>
#include <utility>

#include "base/check.h"

namespace i6::internal::mir {
namespace {

// Putting an instruction off makes its inputs live longer.
constexpr uint32_t max_distance = 12;

bool is_removable(Effect effect) { return effect == Effect::Pure || effect == Effect::Reads; }

bool may_overlap(Region first, Region second) {
  return first == second || first == any_region || second == any_region;
}

}  // namespace

Selector::Selector(const Function& function)
    : function_(function),
      selected_{function},
      usages_(function.instructions.size()),
      is_list_counted_(function.lists.size()) {
  const size_t size = function.instructions.size();
  selected_.types.reserve(size + (size / 8));
  for (const Instruction& instruction : function.instructions) selected_.types.push_back(instruction.type);
  selected_.blocks.reserve(function.order.size());
  selected_.edges.reserve(function.edges.size());
  selected_.steps.reserve(size);
  selected_.operands.reserve(size * 2);
}

SelectedFunction Selector::run() {
  copy_blocks();
  connect_blocks();
  count_uses();
  for (uint32_t place = 0; place < selected_.blocks.size(); ++place)
    selected_.blocks[place].steps = select_block(function_[function_.order[place]]);
  return std::move(selected_);
}

// Starts from the instructions that have effects, so that nothing dead counts as a user: not even the
// parameter of a loop that only its own next value needs.
void Selector::count_uses() {
  for (uint32_t place = 0; place < function_.order.size(); ++place) {
    const Block& block = function_[function_.order[place]];
    for (uint32_t index = block.parameters.first; index < block.parameters.end(); ++index)
      usages_[index].block = place;
  }
  for (const BlockId id : function_.order) {
    const Block& block = function_[id];
    for (uint32_t index = block.instructions.first; index < block.instructions.end(); ++index) {
      const Effect effect = effect_of(function_.instructions[index].opcode);
      if (effect != Effect::Unplaced && !is_removable(effect)) count_inputs(index);
      while (!newly_used_.empty()) {
        const uint32_t used = newly_used_.back();
        newly_used_.pop_back();
        count_inputs(used);
      }
    }
  }
}

void Selector::count_use(ValueId value, uint32_t user) {
  if (value == no_value) return;
  Usage& usage = usages_[index_of(value)];
  usage.user = user;
  if (usage.count++ != 0) return;
  const Opcode opcode = function_[value].opcode;
  if (opcode == Opcode::Parameter || is_removable(effect_of(opcode))) newly_used_.push_back(index_of(value));
}

void Selector::count_inputs(uint32_t index) {
  const Instruction& instruction = function_.instructions[index];
  if (instruction.opcode == Opcode::Parameter) return count_arguments(index);
  for (const ValueId value : instruction.inputs) count_use(value, index);
  if (effect_of(instruction.opcode) == Effect::MayExit || instruction.opcode == Opcode::Exit)
    count_safepoint(instruction.safepoint);
  if (!is_call(instruction.opcode)) return;
  const Call& call = function_.calls[instruction.call];
  count_safepoint(call.safepoint);
  count_use(call.target.value);
  for (const RegisterArgument argument : call.arguments.of(function_.arguments)) count_use(argument.value);
}

void Selector::count_arguments(uint32_t parameter) {
  const uint32_t place = usages_[parameter].block;
  const uint32_t number = parameter - function_[function_.order[place]].parameters.first;
  for (const uint32_t edge : selected_.blocks[place].incoming.of(selected_.incoming_edges))
    count_use(function_.values[selected_.edges[edge].arguments.first + number]);
}

void Selector::count_safepoint(SafepointId safepoint) {
  if (safepoint == no_safepoint) return;
  ListId list = function_.safepoints[index_of(safepoint)].list;
  for (; list != no_list && !is_list_counted_[index_of(list)];
       list = function_.lists[index_of(list)].parent) {
    is_list_counted_[index_of(list)] = true;
    for (const ValueId value : function_.lists[index_of(list)].values.of(function_.values)) count_use(value);
  }
}

bool Selector::can_put_off(uint32_t index, uint32_t block_end) const {
  const Usage usage = usages_[index];
  const Instruction& instruction = function_.instructions[index];
  if (usage.count != 1 || usage.user <= index || usage.user >= block_end ||
      usage.user - index > max_distance || !may_take_in(function_.instructions[usage.user], instruction))
    return false;
  // The user may be put off in its turn, so what counts is the last of the chain.
  uint32_t last = usage.user;
  while (is_removable(effect_of(function_.instructions[last].opcode)) && can_put_off(last, block_end)) {
    last = usages_[last].user;
    if (last - index > 2 * max_distance) return false;
  }
  for (const Instruction& between : std::span(function_.instructions).subspan(index, last - index)) {
    // A call may collect, and the inputs may be derived from a tagged value that it does not see.
    if (between.opcode == Opcode::Call || between.opcode == Opcode::AddWithOverflow) return false;
    if (between.opcode == Opcode::Store && instruction.opcode == Opcode::Load &&
        may_overlap(between.memory.region, instruction.memory.region))
      return false;
  }
  return true;
}

Slice Selector::select_block(const Block& block) {
  const size_t first_step = selected_.steps.size();
  const size_t first_operand = selected_.operands.size();
  for (uint32_t index = block.parameters.first; index < block.parameters.end(); ++index) {
    const bool is_used = usages_[index].count != 0;
    selected_.operands.push_back(is_used ? result(ValueId{index}, function_.instructions[index].reg)
                                         : immediate(0));
  }
  selected_.steps.push_back({.opcode = 0, .operands = Slice::since(first_operand, selected_.operands)});

  for (uint32_t index = block.instructions.first; index < block.instructions.end(); ++index) {
    const Instruction& instruction = function_.instructions[index];
    const Effect effect = effect_of(instruction.opcode);
    if (effect == Effect::Unplaced) continue;
    if (is_removable(effect)) {
      usages_[index].is_put_off = can_put_off(index, block.instructions.end());
      if (usages_[index].count == 0 || usages_[index].is_put_off) continue;
    }
    select(ValueId{index}, instruction);
  }
  return Slice::since(first_step, selected_.steps);
}

// With their edges, but not yet their steps.
void Selector::copy_blocks() {
  std::vector<uint32_t> places(function_.blocks.size());
  for (uint32_t place = 0; place < function_.order.size(); ++place)
    places[index_of(function_.order[place])] = place;
  for (uint32_t place = 0; place < function_.order.size(); ++place) {
    const Block& block = function_[function_.order[place]];
    const size_t first_edge = selected_.edges.size();
    for (const Edge& edge : block.edges.of(function_.edges))
      selected_.edges.push_back({place, places[index_of(edge.target)], edge.arguments, edge.frequency});
    selected_.blocks.push_back(
        {.edges = Slice::since(first_edge, selected_.edges), .frequency = block.frequency});
  }
}

// Finds the edges into each block, and the loops.
void Selector::connect_blocks() {
  std::vector<SelectedBlock>& blocks = selected_.blocks;
  uint32_t next = 0;
  for (uint32_t place = 0; place < blocks.size(); ++place) {
    blocks[place].incoming.first = next;
    next += function_[function_.order[place]].predecessor_count;
  }
  selected_.incoming_edges.resize(next);
  for (uint32_t index = 0; index < selected_.edges.size(); ++index) {
    const SelectedEdge& edge = selected_.edges[index];
    SelectedBlock& target = blocks[edge.target];
    selected_.incoming_edges[target.incoming.first + target.incoming.count++] = index;
    if (edge.is_back_edge()) target.loop_end = edge.source + 1;
  }
  std::vector<uint32_t> open_loops;
  for (uint32_t place = 0; place < blocks.size(); ++place) {
    while (!open_loops.empty() && blocks[open_loops.back()].loop_end <= place) open_loops.pop_back();
    if (blocks[place].is_loop_header()) open_loops.push_back(place);
    if (!open_loops.empty()) blocks[place].loop = open_loops.back();
    blocks[place].loop_depth = static_cast<uint32_t>(open_loops.size());
  }
}

const Instruction* Selector::peek(ValueId value, Opcode opcode) const {
  return usages_[index_of(value)].is_put_off && function_[value].opcode == opcode ? &function_[value]
                                                                                  : nullptr;
}

const Instruction* Selector::take(ValueId value, Opcode opcode) {
  const Instruction* instruction = peek(value, opcode);
  if (instruction != nullptr) usages_[index_of(value)].is_put_off = false;
  return instruction;
}

std::optional<int64_t> Selector::constant_in(ValueId value) const {
  if (function_[value].opcode != Opcode::Constant) return std::nullopt;
  return function_[value].bits;
}

void Selector::select_if_put_off(ValueId value) {
  if (std::exchange(usages_[index_of(value)].is_put_off, false)) select(value, function_[value]);
}

ValueId Selector::new_value(Type type) {
  selected_.types.push_back(type);
  return ValueId{static_cast<uint32_t>(selected_.types.size() - 1)};
}

Operand Selector::copy_of(ValueId invariant, Operand::Role role) {
  const ValueId copy = new_value(function_[invariant].type);
  select_constant(result(copy), invariant);
  return {index_of(copy), role};
}

Operand Selector::input(ValueId value, Operand::Role role, Operand::Need need) {
  const Instruction& instruction = function_[value];
  switch (instruction.opcode) {
    case Opcode::BasePointer:
    case Opcode::FramePointer:
    case Opcode::StackPointer: return {0, Operand::Role::Pinned, pinned_register(instruction.opcode)};
    case Opcode::Constant: return copy_of(value, role);
    default: select_if_put_off(value); return {index_of(value), role, no_register, need};
  }
}

Operand Selector::fixed_input(ValueId value, Register reg) {
  select_if_put_off(value);
  return {index_of(value), Operand::Role::FixedInput, reg};
}

Step& Selector::add_step(Step step, std::initializer_list<Operands> operands) {
  const size_t first = selected_.operands.size();
  for (const Operands& some : operands) {
    for (const Operand& operand : some.all()) selected_.operands.push_back(operand);
  }
  step.operands = Slice::since(first, selected_.operands);
  return selected_.steps.emplace_back(step);
}

// After the results come the size of the arguments on the stack, and then the target.
void Selector::select_call(uint8_t opcode, const Call& call) {
  std::vector<Operand>& operands = selected_.operands;
  const size_t first = operands.size();
  RegisterSet clobbers = call.clobbers;
  for (uint32_t index = call.results.first; index < call.results.end(); ++index) {
    clobbers.add(function_.instructions[index].reg);
    if (usages_[index].count != 0)
      operands.push_back(result(ValueId{index}, function_.instructions[index].reg));
  }
  const auto pass = [&](RegisterArgument argument) {
    I6_ASSERT(!usages_[index_of(argument.value)].is_put_off);
    operands.push_back(fixed_input(argument.value, argument.reg));
    clobbers.add(argument.reg);
  };
  operands.push_back(immediate(static_cast<int32_t>(call.stack_argument_size)));
  if (call.target.value == no_value) {
    operands.push_back(immediate(call.code_target));
  } else {
    pass(call.target);
  }
  std::ranges::for_each(call.arguments.of(function_.arguments), pass);
  selected_.steps.push_back({.opcode = opcode,
                             .detail = static_cast<uint8_t>(call.callee),
                             .is_call = true,
                             .needs_values_in_frame = call.needs_values_in_frame,
                             .safepoint = call.safepoint,
                             .operands = Slice::since(first, operands),
                             .clobbers = clobbers});
}

}  // namespace i6::internal::mir
