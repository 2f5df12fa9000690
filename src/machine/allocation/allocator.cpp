#include "machine/allocation/allocator.h"

#include <algorithm>

#include "base/check.h"
#include "machine/target.h"

namespace i6::internal::mir {
namespace {

using Need = Operand::Need;
using Role = Operand::Role;

constexpr Position never = UINT32_MAX;

}  // namespace

Allocation allocate_registers(SelectedFunction& function, CompiledCode& code) {
  return Allocator(function, code).run();
}

Allocator::Allocator(SelectedFunction& function, CompiledCode& code)
    : function_(function),
      code_(code),
      lifetimes_(function),
      progress_(function.types.size()),
      at_start_(function.blocks.size()),
      at_end_(function.blocks.size()),
      header_registers_(function.blocks.size()) {
  for (uint32_t index = 0; index < progress_.size(); ++index) {
    progress_[index].interval = lifetimes_[ValueId{index}].first_interval;
    progress_[index].use = lifetimes_[ValueId{index}].first_use;
  }
  for (const SelectedBlock& block : function.blocks) {
    for (uint32_t index = block.steps.first; index < block.steps.end(); ++index) {
      const RegisterSet clobbered = function.steps[index].clobbers & target::general_registers;
      if (!clobbered.is_empty() && clobbered.size() * 2 > target::general_registers.size())
        calls_.push_back({reading_position(index), block.frequency});
    }
  }
  residents_.reserve(function.blocks.size() * 8);
  function.moves.reserve(function.steps.size() / 2);
  code.safepoints.reserve(function.source.safepoints.size());
}

Allocation Allocator::run() {
  for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
    step_ = block().steps.first;
    enter_block();
    for (++step_; step_ < block().steps.end(); ++step_) allocate_step(function_.steps[step_]);
    leave_block();
  }
  Allocation allocation;
  place_spills(allocation);
  assign_slots();
  find_tagged_slots();
  return allocation;
}

bool Allocator::is_live_at(ValueId value, Position position) {
  uint32_t& index = progress_of(value).interval;
  while (index != end_of_list && lifetimes_.interval(index).to <= position)
    index = lifetimes_.interval(index).next;
  return index != end_of_list && lifetimes_.interval(index).from <= position;
}

// The value is live now, or is being defined.
void Allocator::assign(Register reg, ValueId value, bool is_saved) {
  is_live_at(value, reading_position(step_));
  occupy(reg, value, is_saved);
  Lifetime& leader = lifetimes_.leader_of(value);
  if (leader.preferred == no_register) leader.preferred = reg;
}

// The value's progress is up to date.
void Allocator::occupy(Register reg, ValueId value, bool is_saved) {
  I6_ASSERT(!occupied_.contains(reg) && progress_of(value).reg == no_register);
  values_[number_of(reg)] = value;
  ends_[number_of(reg)] = lifetimes_.interval(progress_of(value).interval).to;
  progress_of(value).reg = reg;
  occupied_.add(reg);
  if (is_saved) saved_.add(reg);
}

void Allocator::release(Register reg) {
  progress_of(values_[number_of(reg)]).reg = no_register;
  occupied_.remove(reg);
  saved_.remove(reg);
}

void Allocator::add_spill(ValueId value, Register reg, float frequency) {
  progress_of(value).needs_slot = true;
  progress_of(value).spill_frequency += frequency;
  function_.moves.push_back(
      {Place::in(reg), Place::slot_of(value), function_.type_of(value), Move::Kind::Spill});
}

void Allocator::save(Register reg) {
  if (saved_.contains(reg)) return;
  saved_.add(reg);
  add_spill(values_[number_of(reg)], reg, block().frequency);
}

RegisterSet Allocator::registers_for(ValueId value) const {
  return bank_for(function_.type_of(value)) == Bank::General ? target::general_registers
                                                             : target::float_registers;
}

// `no_register` if all are occupied. `value` may be `no_value`.
Register Allocator::choose_free(RegisterSet choices, ValueId value) {
  RegisterSet free = choices - occupied_;
  if (free.is_empty()) return no_register;
  if (value != no_value && free.contains(lifetimes_.leader_of(value).preferred))
    return lifetimes_.leader_of(value).preferred;
  // What the loop has at its header must be back there at its end.
  for (const RegisterSet avoided : {loop_registers_, target::last_choices}) {
    if (!(free - avoided).is_empty()) free = free - avoided;
  }
  return *free.begin();
}

// Where registers will most likely be lost anyway. Calls that are much rarer than this block do not count.
Position Allocator::next_call_after(Position position) {
  constexpr size_t max_looks = 6;
  while (next_call_ < calls_.size() && calls_[next_call_].position < position) ++next_call_;
  for (size_t index = next_call_; index < std::min(calls_.size(), next_call_ + max_looks); ++index) {
    if (calls_[index].frequency * 2 >= block().frequency) return calls_[index].position;
  }
  return never;
}

// What having the value in a register saves from here on, for each step that the register is tied up. This is
// Belady's rule, the furthest use first, weighted by how often each use is reached.
float Allocator::benefit_of_register(ValueId value, Position position) {
  constexpr int max_looks = 5;
  constexpr float least_distance = 8;
  Progress& progress = progress_of(value);
  while (progress.use != end_of_list && lifetimes_.use(progress.use).position < position)
    progress.use = lifetimes_.use(progress.use).next;
  const Position horizon = next_call_after(position);
  const auto benefit_at = [&](Position place, float frequency) {
    return std::min(frequency, block().frequency) / (static_cast<float>(place - position) + least_distance);
  };

  float benefit = 0;
  uint32_t index = progress.use;
  for (int looks = 0; index != end_of_list && looks < max_looks;
       index = lifetimes_.use(index).next, ++looks) {
    const Use& use = lifetimes_.use(index);
    if (use.position > horizon) break;
    if (use.need == Need::Nothing) continue;
    const float share = use.need == Need::Register ? 1 : 0.6F;
    benefit = std::max(benefit, share * benefit_at(use.position, function_.blocks[use.block].frequency));
  }
  if (block().loop != no_loop && progress.resident_loop == block().loop) {
    const SelectedBlock& header = function_.blocks[block().loop];
    const Position back_edge = lifetimes_.end_of(function_.blocks[header.loop_end - 1]);
    if (back_edge <= horizon) benefit = std::max(benefit, benefit_at(back_edge, header.frequency));
  }
  return benefit;
}

// Evicts a value if need be.
Register Allocator::take_register(RegisterSet choices, ValueId value) {
  if (const Register free = choose_free(choices, value); free != no_register) return free;
  Register cheapest = no_register;
  float least_cost = 0;
  for (const Register reg : choices) {
    const ValueId resident = values_[number_of(reg)];
    float cost = benefit_of_register(resident, reading_position(step_));
    const bool needs_store = !saved_.contains(reg) && !progress_of(resident).needs_slot;
    if (needs_store) cost = (cost * 1.5F) + (block().frequency / 4096);
    if (cheapest != no_register && cost >= least_cost) continue;
    cheapest = reg;
    least_cost = cost;
  }
  I6_CHECK(cheapest != no_register);
  save(cheapest);
  release(cheapest);
  return cheapest;
}

// Fills the fixed inputs, and gets the values that outlive the step out of the registers that it overwrites.
void Allocator::clear_clobbered(const Step& step, std::span<Operand> operands) {
  for (const Operand& operand : operands) {
    if (operand.role != Role::FixedInput) continue;
    const ValueId value = operand.value();
    Place source = Place::constant(value);
    if (!function_.is_constant(value))
      source = progress_of(value).reg != no_register ? Place::in(progress_of(value).reg) : slot_of(value);
    parallel_.add(source, Place::in(operand.reg), function_.type_of(value));
  }
  const auto outlives = [&](Register reg) { return ends_[number_of(reg)] > writing_position(step_); };
  if (step.needs_values_in_frame) {
    for (const Register reg : occupied_) {
      const ValueId value = values_[number_of(reg)];
      if (outlives(reg) && (lifetimes_[value].is_listed() || is_tagged(function_.type_of(value)))) save(reg);
    }
  }
  for (const Register reg : occupied_ - step.clobbers) {
    if (!outlives(reg)) release(reg);
  }
  for (const Register reg : occupied_& step.clobbers) {
    const ValueId value = values_[number_of(reg)];
    if (!outlives(reg)) {
      release(reg);
      continue;
    }
    Register refuge = choose_free(registers_for(value) - step.clobbers, value);
    if (refuge != no_register && benefit_of_register(value, writing_position(step_)) == 0)
      refuge = no_register;
    if (refuge == no_register) save(reg);
    const bool is_saved = saved_.contains(reg);
    release(reg);
    if (refuge == no_register) continue;
    parallel_.add(Place::in(reg), Place::in(refuge), function_.type_of(value));
    assign(refuge, value, is_saved);
  }
  parallel_.finish(function_.moves);
}

// Returns the registers that the inputs are in.
RegisterSet Allocator::allocate_inputs(const Step& step, std::span<Operand> operands) {
  RegisterSet taken;
  for (const Operand& operand : operands) {
    if (operand.is_free_input() && progress_of(operand.value()).reg != no_register)
      taken.add(progress_of(operand.value()).reg);
  }
  for (Operand& operand : operands) {
    if (!operand.is_free_input()) continue;
    // What a step clobbers has been cleared, and early inputs were left to die there.
    I6_ASSERT(step.clobbers.is_empty() || operand.role == Role::LateInput);
    const ValueId value = operand.value();
    operand.reg = progress_of(value).reg;
    if (operand.reg != no_register || operand.need == Need::Nothing) continue;
    const RegisterSet choices = registers_for(value) - taken - step.clobbers;
    if (operand.need == Need::RegisterOrSlot) {
      const bool has_room = (choices - occupied_).size() > 1;
      if (!has_room || benefit_of_register(value, writing_position(step_) + 1) == 0) continue;
    }
    operand.reg = take_register(choices, value);
    function_.moves.push_back({slot_of(value), Place::in(operand.reg), function_.type_of(value)});
    assign(operand.reg, value, true);
    taken.add(operand.reg);
  }
  return taken;
}

// The register may still hold an input that dies here.
Register Allocator::allocate_result(const Operand& result, std::span<const Operand> operands,
                                    RegisterSet taken, RegisterSet temporaries) {
  const RegisterSet choices = registers_for(result.value()) - temporaries;
  const auto is_dying = [&](Register reg) { return ends_[number_of(reg)] <= writing_position(step_); };
  const Register preferred = lifetimes_.leader_of(result.value()).preferred;
  const bool is_preferred_free =
      choices.contains(preferred) && (!occupied_.contains(preferred) || is_dying(preferred));
  if (is_preferred_free) return preferred;
  for (const Operand& operand : operands) {
    if (operand.role == Role::Input && choices.contains(operand.reg) && is_dying(operand.reg))
      return operand.reg;
  }
  return take_register(choices - taken, result.value());
}

void Allocator::record_safepoint(const Step& step) {
  SafepointPlaces places{.safepoint = step.safepoint, .live_registers = occupied_};
  const size_t first_listed = code_.values_in_registers.size();
  const size_t first_tagged = tagged_in_registers_.size();
  for (const Register reg : occupied_) {
    const ValueId value = values_[number_of(reg)];
    if (lifetimes_[value].is_listed() && !step.needs_values_in_frame)
      code_.values_in_registers.push_back({value, reg});
    if (!step.is_call || !is_tagged(function_.type_of(value))) continue;
    places.tagged_registers.add(reg);
    // The callee may hide the register from the collector, but then the slot is there.
    if (!saved_.contains(reg)) tagged_in_registers_.push_back(value);
  }
  places.registers = Slice::since(first_listed, code_.values_in_registers);
  if (step.is_call) {
    calls_with_roots_.push_back({writing_position(step_), static_cast<uint32_t>(code_.safepoints.size()),
                                 Slice::since(first_tagged, tagged_in_registers_)});
  }
  code_.safepoints.push_back(places);
}

void Allocator::allocate_step(Step& step) {
  const std::span<Operand> operands = step.operands.of(function_.operands);
  const size_t first_move = function_.moves.size();
  if (step.is_call || !step.clobbers.is_empty()) clear_clobbered(step, operands);
  RegisterSet taken = allocate_inputs(step, operands);

  RegisterSet temporaries;
  for (Operand& operand : operands) {
    if (operand.role != Role::Temporary) continue;
    operand.reg = take_register(target::general_registers - taken - temporaries - step.clobbers, no_value);
    temporaries.add(operand.reg);
  }
  for (Operand& operand : operands) {
    if (operand.role != Role::Result) break;
    if (operand.reg == no_register) operand.reg = allocate_result(operand, operands, taken, temporaries);
  }
  step.moves = Slice::since(first_move, function_.moves);
  if (step.safepoint != no_safepoint) record_safepoint(step);

  // The edges of the last step still read what dies there.
  if (step_ + 1 == block().steps.end()) return;
  const auto release_dead = [&](RegisterSet registers) {
    for (const Register reg : registers& occupied_) {
      if (ends_[number_of(reg)] <= reading_position(step_ + 1)) release(reg);
    }
  };
  release_dead(step.safepoint != no_safepoint ? occupied_ : taken);
  for (const Operand& operand : operands) {
    if (operand.role != Role::Result) break;
    assign(operand.reg, operand.value(), false);
    release_dead({operand.reg});
  }
}

}  // namespace i6::internal::mir
