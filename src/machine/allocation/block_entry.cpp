// What is in registers at the start of a block, and the moves on the edges into it.
#include <algorithm>
#include <limits>
#include <utility>

#include "base/check.h"
#include "machine/allocation/allocator.h"
#include "machine/target.h"

namespace i6::internal::mir {
namespace {

using Need = Operand::Need;
using Role = Operand::Role;

// So many registers of each bank are left for what a loop computes within one turn.
constexpr int registers_for_temporaries = 2;
// A loop looks no deeper into those inside it, so that no step is looked at more than a few times.
constexpr uint32_t max_loop_levels = 3;

}  // namespace

Register Allocator::register_at_end(const SelectedEdge& edge, ValueId value) const {
  for (const Resident& resident : at_end_[edge.source].of(residents_)) {
    if (resident.value == value) return resident.reg;
  }
  return no_register;
}

Slice Allocator::record_residents() {
  const size_t first = residents_.size();
  for (const Register reg : occupied_)
    residents_.push_back({values_[number_of(reg)], reg, saved_.contains(reg)});
  return Slice::since(first, residents_);
}

void Allocator::enter_function() {
  for (const Operand& parameter : function_.parameters_of(block())) {
    if (parameter.role == Role::Result) assign(parameter.reg, parameter.value(), false);
  }
}

void Allocator::inherit_registers(const SelectedEdge& edge) {
  const Position start = reading_position(step_);
  // The registers are still as the block before has left them.
  if (edge.source + 1 == block_) {
    for (const Register reg : occupied_) {
      if (ends_[number_of(reg)] > start) continue;
      const ValueId value = values_[number_of(reg)];
      if (is_live_at(value, start)) {
        ends_[number_of(reg)] = lifetimes_.interval(progress_of(value).interval).to;
      } else {
        release(reg);
      }
    }
    return;
  }
  for (const Register reg : occupied_) progress_of(values_[number_of(reg)]).reg = no_register;
  occupied_ = saved_ = {};
  for (const Resident& resident : at_end_[edge.source].of(residents_)) {
    if (is_live_at(resident.value, start)) occupy(resident.reg, resident.value, resident.is_saved);
  }
}

// A value stays in its register if reloading it on the ways that lack it costs less than reloading it here.
void Allocator::drop_uncommon_registers() {
  std::array<float, max_register_count> lacking{};
  float total = 0;
  for (const uint32_t index : block().incoming.of(function_.incoming_edges)) {
    const SelectedEdge& edge = function_.edges[index];
    if (edge.is_back_edge()) continue;
    total += edge.frequency;
    RegisterSet absent = occupied_;
    for (const Resident& resident : at_end_[edge.source].of(residents_)) {
      const Register reg = progress_of(resident.value).reg;
      if (reg == no_register) continue;
      absent.remove(reg);
      if (!resident.is_saved) saved_.remove(reg);
    }
    for (const Register reg : absent) lacking[number_of(reg)] += edge.frequency;
  }
  for (const Register reg : occupied_) {
    const float share = lacking[number_of(reg)];
    if (share == 0) continue;
    // Dropping a value that is not saved would put a store on the usual way.
    const bool is_nearly_everywhere = share * 16 < total && !saved_.contains(reg);
    const bool is_worth_loading =
        share * 3 < total * 2 && benefit_of_register(values_[number_of(reg)], reading_position(step_)) != 0;
    if (!is_nearly_everywhere && !is_worth_loading) release(reg);
  }
}

// `wanted` may be `no_register`, for the slot.
void Allocator::place_parameter(Operand& parameter, Register wanted) {
  const ValueId value = parameter.value();
  parameter.reg = wanted;
  if (wanted == no_register) {
    progress_of(value).needs_slot = progress_of(value).starts_in_slot = true;
    return;
  }
  assign(wanted, value, false);
}

// First those that can stay where the likeliest way has their arguments, and then the others.
void Allocator::place_parameters(const SelectedEdge& likeliest) {
  const std::span<Operand> parameters = function_.parameters_of(block());
  const std::span<const ValueId> arguments = likeliest.arguments.of(function_.source.values);
  for (size_t number = 0; number < parameters.size(); ++number) {
    if (parameters[number].role != Role::Result) continue;
    const Register reg = register_at_end(likeliest, arguments[number]);
    if (reg != no_register && !occupied_.contains(reg)) place_parameter(parameters[number], reg);
  }
  for (size_t number = 0; number < parameters.size(); ++number) {
    Operand& parameter = parameters[number];
    if (parameter.role != Role::Result || parameter.reg != no_register) continue;
    const ValueId value = parameter.value();
    const bool is_in_own_slot =
        !function_.is_constant(arguments[number]) && slot_of(arguments[number]) == slot_of(value);
    const bool can_wait = is_in_own_slot && benefit_of_register(value, reading_position(step_)) == 0;
    place_parameter(parameter, can_wait ? no_register : choose_free(registers_for(value), value));
  }
}

// The loop gets the values that it uses most, whatever the code before it had. So spills and reloads of the
// others lie outside.
void Allocator::choose_loop_residents(const SelectedEdge& entry) {
  const Position start = reading_position(step_);
  const std::span<Operand> parameters = function_.parameters_of(block());
  std::vector<ValueId> candidates;
  float call_frequency = 0;
  const auto add_weight = [&](ValueId value, float weight) {
    if (lifetimes_[value].definition > writing_position(step_)) return;
    if (progress_of(value).weight == 0) candidates.push_back(value);
    progress_of(value).weight += weight + std::numeric_limits<float>::min();
  };
  for (uint32_t index = block_; index < block().loop_end; ++index) {
    const SelectedBlock& member = function_.blocks[index];
    if (member.loop_depth > block().loop_depth + max_loop_levels) {
      index = std::max(index, function_.blocks[member.loop].loop_end - 1);
      continue;
    }
    // What an inner loop uses is loaded before that loop.
    const float frequency = std::min(member.frequency, block().frequency);
    for (const Step& step : member.steps.of(function_.steps)) {
      if ((step.clobbers & target::general_registers).size() * 2 > target::general_registers.size())
        call_frequency += frequency;
      for (const Operand& operand : step.operands.of(function_.operands)) {
        if (operand.is_free_input() && operand.need != Need::Nothing)
          add_weight(operand.value(), operand.need == Need::Register ? frequency : frequency / 2);
      }
    }
  }
  // A parameter in a slot costs a store as well as a load.
  const Position horizon = next_call_after(start);
  const bool always_calls = horizon < lifetimes_.end_of(function_.blocks[block().loop_end - 1]);
  for (const Operand& parameter : parameters) {
    if (parameter.role != Role::Result ||
        (always_calls && benefit_of_register(parameter.value(), start) == 0))
      continue;
    add_weight(parameter.value(), block().frequency + call_frequency);
  }
  std::ranges::sort(candidates, [&](ValueId first, ValueId second) {
    const float difference = progress_of(first).weight - progress_of(second).weight;
    return difference != 0 ? difference > 0 : first < second;
  });

  int room[] = {target::general_registers.size() - registers_for_temporaries,
                target::float_registers.size() - registers_for_temporaries};
  const auto room_for = [&](ValueId value) -> int& {
    return room[static_cast<size_t>(bank_for(function_.type_of(value)))];
  };
  std::erase_if(candidates, [&](ValueId value) {
    const float weight = std::exchange(progress_of(value).weight, 0);
    const bool is_parameter = lifetimes_[value].block == block_;
    if (!is_parameter && !is_live_at(value, start)) return true;
    const bool pays =
        weight > call_frequency && weight * 32 > block().frequency && (is_parameter || !always_calls);
    if (!pays || room_for(value) == 0) return true;
    --room_for(value);
    progress_of(value).resident_loop = block_;
    return false;
  });
  // What only passes through stays while there is plenty of room.
  constexpr int plenty = 3;
  for (const Register reg : occupied_) {
    const ValueId value = values_[number_of(reg)];
    if (progress_of(value).resident_loop == block_) continue;
    if (room_for(value) > plenty && call_frequency * 32 < block().frequency) {
      --room_for(value);
    } else {
      release(reg);
    }
  }

  const std::span<const ValueId> arguments = entry.arguments.of(function_.source.values);
  for (const bool is_choosy : {true, false}) {
    for (size_t number = 0; number < parameters.size(); ++number) {
      Operand& parameter = parameters[number];
      if (parameter.role != Role::Result || parameter.reg != no_register) continue;
      const ValueId value = parameter.value();
      Register reg = no_register;
      if (progress_of(value).resident_loop == block_)
        reg =
            is_choosy ? register_at_end(entry, arguments[number]) : choose_free(registers_for(value), value);
      if (!is_choosy || (reg != no_register && !occupied_.contains(reg))) place_parameter(parameter, reg);
    }
  }
  for (const ValueId value : candidates) {
    if (progress_of(value).reg != no_register) continue;
    // The edges spill it if some way in has it only in a register.
    assign(choose_free(registers_for(value), value), value, true);
  }
  for (const Register reg : occupied_) lifetimes_.leader_of(values_[number_of(reg)]).preferred = reg;
}

// The edge's source has ended, and its target has begun.
void Allocator::connect(SelectedEdge& edge) {
  const size_t first_move = function_.moves.size();
  const std::span<const Resident> before = at_end_[edge.source].of(residents_);
  const std::span<const Resident> after = at_start_[edge.target].of(residents_);
  const auto place_before = [&](ValueId value) {
    if (function_.is_constant(value)) return Place::constant(value);
    const Register reg = register_at_end(edge, value);
    return reg != no_register ? Place::in(reg) : slot_of(value);
  };
  // Whatever goes around a loop, and is wanted in its slot there, was saved on the way in.
  for (const Resident& resident : edge.is_back_edge() ? before.first(0) : before) {
    if (resident.is_saved) continue;
    const Register reg = progress_of(resident.value).reg;
    const bool is_wanted_in_slot =
        reg == no_register ? is_live_at(resident.value, reading_position(step_)) : saved_.contains(reg);
    if (is_wanted_in_slot) add_spill(resident.value, resident.reg, edge.frequency);
  }
  // Both lists are in the order of the registers, and most values stay where they are.
  auto earlier = before.begin();
  for (const Resident& resident : after) {
    while (earlier != before.end() && earlier->reg < resident.reg) ++earlier;
    if (earlier != before.end() && earlier->reg == resident.reg && earlier->value == resident.value) continue;
    if (lifetimes_[resident.value].block != edge.target)
      parallel_.add(place_before(resident.value), Place::in(resident.reg), function_.type_of(resident.value));
  }
  function_.for_each_argument(edge, [&](const Operand& parameter, ValueId argument) {
    const Type type = function_.type_of(parameter.value());
    const Place source = place_before(argument);
    if (parameter.reg != no_register) {
      parallel_.add(source, Place::in(parameter.reg), type);
    } else if (source.is_register() && slot_of(argument) == slot_of(parameter.value())) {
      if (!std::ranges::find(before, argument, &Resident::value)->is_saved)
        add_spill(argument, source.reg(), edge.frequency);
    } else {
      parallel_.add(source, slot_of(parameter.value()), type);
    }
  });
  parallel_.finish(function_.moves);
  edge.moves = Slice::since(first_move, function_.moves);
}

void Allocator::enter_block() {
  const std::span<const uint32_t> incoming = block().incoming.of(function_.incoming_edges);
  if (incoming.empty()) return enter_function();

  const SelectedEdge* likeliest = &function_.edges[incoming[0]];
  size_t forward_count = 0;
  for (const uint32_t index : incoming) {
    const SelectedEdge& edge = function_.edges[index];
    if (edge.is_back_edge()) continue;
    ++forward_count;
    if (edge.frequency > likeliest->frequency) likeliest = &edge;
  }
  loop_registers_ = {};
  inherit_registers(*likeliest);
  if (forward_count > 1) drop_uncommon_registers();
  if (block().is_loop_header()) {
    choose_loop_residents(*likeliest);
  } else if (likeliest->arguments.count != 0) {
    place_parameters(*likeliest);
  }

  if (incoming.size() > 1 || likeliest->arguments.count != 0) {
    at_start_[block_] = record_residents();
    for (const uint32_t index : incoming) {
      if (!function_.edges[index].is_back_edge()) connect(function_.edges[index]);
    }
  }
  if (block().is_loop_header()) header_registers_[block_] = occupied_;
  if (block().loop != no_loop) loop_registers_ = header_registers_[block().loop];
}

void Allocator::leave_block() {
  if (block().edges.count == 0) return;
  at_end_[block_] = record_residents();
  for (SelectedEdge& edge : block().edges.of(function_.edges)) {
    if (edge.is_back_edge()) connect(edge);
  }
}

}  // namespace i6::internal::mir
