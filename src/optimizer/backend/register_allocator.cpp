#include "optimizer/backend/register_allocator.h"

#include "optimizer/deopt/deopt_data.h"

namespace i6::internal::ir {
namespace {

constexpr uint32_t bit(uint32_t index) { return 1U << index; }

constexpr uint32_t mask_of(std::span<const Register> list) {
  uint32_t mask = 0;
  for (const Register reg : list) mask |= bit(static_cast<uint32_t>(reg));
  return mask;
}

template <typename Function>
void for_each_bit(uint32_t mask, Function&& function) {
  for (; mask != 0; mask &= mask - 1) function(static_cast<uint32_t>(std::countr_zero(mask)));
}

bool is_same_place(Operand first, Operand second) {
  if (first.is_register()) return second.is(first.reg());
  if (first.is_float()) return second.is(first.float_reg());
  return first.is_memory() && second.is_memory() && first.address().base == second.address().base &&
         first.address().offset == second.address().offset;
}

}  // namespace

RegisterAllocator::RegisterAllocator(Graph& graph, ValueAssembler& assembler, uint32_t constants_offset,
                                     uint32_t reserved_slots)
    : assembler_(assembler),
      lifetimes_(graph),
      constants_offset_(constants_offset),
      places_(graph.node_count()),
      entries_(graph.blocks.size()),
      slot_count_(reserved_slots) {
  entries_[0].emplace();
}

uint32_t RegisterAllocator::allocatable(Form form) {
  return form == Form::Float64 ? (bit(registers::allocatable_float_count) - 1) << registers::count
                               : mask_of(registers::allocatable);
}

Address RegisterAllocator::slot_address(uint32_t slot) {
  I6_ASSERT(slot != nowhere);
  return {registers::frame, first_spill_offset - static_cast<int32_t>(slot * sizeof(uint64_t))};
}

void RegisterAllocator::assign(Index index, Node* value, bool is_dirty) {
  state_.values[index] = value;
  state_.occupied |= bit(index);
  if (is_dirty) state_.dirty |= bit(index);
  places_[value->id].reg = index;
}

void RegisterAllocator::release(Index index) {
  places_[state_.values[index]->id].reg = nowhere;
  state_.values[index] = nullptr;
  state_.occupied &= ~bit(index);
  state_.dirty &= ~bit(index);
}

void RegisterAllocator::start_block(const Block* block) {
  for_each_bit(state_.occupied, [&](Index index) { release(index); });
  block_ = block;
  position_ = lifetimes_.start_of(block);
  lifetimes_.enter(block);
  const State& entry = *entries_[block->index];
  for_each_bit(entry.occupied, [&](Index index) {
    if (lifetimes_.is_needed_after(entry.values[index], position_))
      assign(index, entry.values[index], (entry.dirty & bit(index)) != 0);
  });
  if (block->is_loop_header()) return;
  for (const Node* phi : block->phis) spill_early(phi);
}

void RegisterAllocator::start_node(Node* node) {
  node_ = node;
  ++position_;
}

void RegisterAllocator::finish_node() {
  locked_ = 0;
  for_each_bit(state_.occupied, [&](Index index) {
    if (!lifetimes_.is_needed_after(state_.values[index], position_)) release(index);
  });
  spill_early(node_);
}

// Otherwise each call on a path of its own would store the value again.
void RegisterAllocator::spill_early(const Node* value) {
  const Index index = register_of(value);
  const uint32_t enough_calls = block_->loop == nullptr ? 2 : 4;
  if (index != nowhere && lifetimes_.calls_between(position_, lifetimes_.end_of(value)) >= enough_calls)
    spill(index);
}

void RegisterAllocator::reserve_slot(const Node* value) {
  uint32_t& slot = places_[value->id].slot;
  if (slot != nowhere) return;
  if (!slots_.empty() && slots_.top().first < position_) {
    slot = slots_.top().second;
    slots_.pop();
  } else {
    slot = slot_count_++;
  }
  slots_.emplace(lifetimes_.end_of(value), slot);
  const bool may_hold_much = value->form == Form::Tagged && value->may_be(types::object | types::string);
  const Node* phi = value->op == Op::Phi ? value : lifetimes_.phi_fed_by(value);
  variables_in_slots_.resize(slot_count_);
  variables_in_slots_[slot] =
      may_hold_much && phi != nullptr && phi->block->is_loop_header() ? value : nullptr;
}

void RegisterAllocator::clear_stale_slots(const Block* header) {
  for (const Node*& value : variables_in_slots_) {
    if (value == nullptr || lifetimes_.is_live_in(value, header) ||
        (value->op == Op::Phi && value->block == header))
      continue;
    assembler_.move(slot_of(std::exchange(value, nullptr)), 0);
  }
}

void RegisterAllocator::spill(Index index) {
  if ((state_.dirty & bit(index)) == 0) return;
  const Node* value = state_.values[index];
  reserve_slot(value);
  emit_move({slot_of(value), register_at(index), value->form});
  state_.dirty &= ~bit(index);
}

RegisterAllocator::Index RegisterAllocator::take(Form form, Index preferred) {
  const uint32_t usable = allocatable(form) & ~locked_;
  const uint32_t free = usable & ~state_.occupied;
  Index chosen = preferred != nowhere && (free & bit(preferred)) != 0
                     ? preferred
                     : static_cast<Index>(std::countr_zero(free));
  if (free == 0) {
    uint32_t furthest = 0;
    for_each_bit(usable, [&](Index index) {
      const uint32_t distance = lifetimes_.distance_to_use(state_.values[index], position_, block_);
      if (distance >= furthest) chosen = index;
      furthest = std::max(furthest, distance);
    });
    spill(chosen);
    release(chosen);
  }
  locked_ |= bit(chosen);
  return chosen;
}

// Where the end of this block, or of its loop, will want the value.
RegisterAllocator::Index RegisterAllocator::preference_for(const Node* value) const {
  const auto find_in = [&](const Block* block, const Node* wanted) {
    if (block == nullptr || !entries_[block->index]) return nowhere;
    const auto& values = entries_[block->index]->values;
    const auto index = static_cast<Index>(std::ranges::find(values, wanted) - values.begin());
    return index == index_count ? nowhere : index;
  };
  const Node* phi = lifetimes_.phi_fed_by(value);
  const Index for_phi = phi == nullptr ? nowhere : find_in(phi->block, phi);
  return for_phi != nowhere ? for_phi : find_in(block_->loop, value);
}

std::optional<Operand> RegisterAllocator::floating_operand(const Node* value) const {
  switch (value->op) {
    case Op::Constant: {
      if (value->is_embedded) return value->immediate;
      const uint32_t place = constants_offset_ + FixedArray::offset_of(value->option);
      if (place > INT32_MAX) return std::nullopt;
      return isolate_field(static_cast<int32_t>(place));
    }
    case Op::IntConstant:
    case Op::RawConstant: return Operand(value->immediate);
    case Op::FrameField: return frame_field(value->immediate);
    default: return std::nullopt;
  }
}

RegisterAllocator::Move RegisterAllocator::move_of(Operand target, const Node* value) const {
  if (value->is(Floats)) return {target, 0, value->form, value};
  const Index reg = register_of(value);
  return {target, reg != nowhere ? register_at(reg) : slot_of(value), value->form};
}

void RegisterAllocator::emit_move(const Move& move) {
  const Node* floating = move.floating;
  const std::optional<Operand> source = floating == nullptr ? move.source : floating_operand(floating);
  if (source && move.form == Form::Float64) {
    assembler_.move_double(move.target, *source);
  } else if (source) {
    assembler_.move(move.target, *source,
                    move.form == Form::Pointer && !source->is_immediate() ? Width::Pointer : Width::Word);
  } else if (floating->op == Op::FloatConstant && move.target.is_float()) {
    assembler_.move_double_constant(move.target.float_reg(), floating->number);
  } else if (floating->op == Op::FloatConstant) {
    assembler_.move_bits(registers::scratch, std::bit_cast<uint64_t>(floating->number));
    assembler_.move_pointer(move.target, registers::scratch);
  } else if (floating->op == Op::FixedAddress) {
    assembler_.move(move.target.reg(), floating->immediate);
    assembler_.add(move.target.reg(), registers::cage, Width::Pointer);
  } else if (floating->op == Op::Constant) {
    assembler_.move(registers::scratch, constants_offset_ + FixedArray::offset_of(floating->option));
    assembler_.move(move.target, Address{registers::cage, 0, registers::scratch});
  } else {
    assembler_.load_address(move.target.reg(),
                            floating->op == Op::FrameAddress ? frame_field(0) : Address{registers::stack});
  }
}

RegisterAllocator::Index RegisterAllocator::use_index(Node* value) {
  if (const Index index = value->is(Floats) ? nowhere : register_of(value); index != nowhere) {
    locked_ |= bit(index);
    return index;
  }
  const Index index = take(value->form, value->is(Floats) ? nowhere : preference_for(value));
  emit_move(move_of(register_at(index), value));
  if (!value->is(Floats)) assign(index, value, false);
  return index;
}

Register RegisterAllocator::use(Node* value) { return static_cast<Register>(use_index(value)); }
FloatRegister RegisterAllocator::use_float(Node* value) { return float_register(use_index(value)); }

Operand RegisterAllocator::operand(Node* value) {
  if (const std::optional<Operand> floating = floating_operand(value)) return *floating;
  // A spilled value is loaded only if there is room for it, and it will be wanted again.
  const bool has_room = (allocatable(value->form) & ~state_.occupied & ~locked_) != 0;
  const bool stays_spilled = !value->is(Floats) && register_of(value) == nowhere &&
                             (!has_room || !lifetimes_.is_needed_after(value, position_));
  return stays_spilled ? slot_of(value) : register_at(use_index(value));
}

RegisterAllocator::Index RegisterAllocator::define_index(Sharing sharing) {
  Index preferred = preference_for(node_);
  // Deoptimizing may need an input that nothing else does.
  if (sharing == Sharing::WithInputs && node_->state == nullptr) {
    for (const Node* input : node_->inputs) {
      const Index index = input->is(Floats) ? nowhere : register_of(input);
      if (index == nowhere || lifetimes_.is_needed_after(input, position_)) continue;
      release(index);
      locked_ &= ~bit(index);
      const bool is_taken = preferred == nowhere || ((state_.occupied | locked_) & bit(preferred)) != 0;
      if (is_taken && (allocatable(node_->form) & bit(index)) != 0) preferred = index;
    }
  }
  const Index index = take(node_->form, preferred);
  assign(index, node_, true);
  return index;
}

void RegisterAllocator::define_in(Operand reg) {
  assign(
      reg.is_float() ? registers::count + static_cast<Index>(reg.float_reg()) : static_cast<Index>(reg.reg()),
      node_, true);
}

void RegisterAllocator::prepare_call(Vector<Move> arguments, Callee callee) {
  const uint32_t kept = callee == Callee::C ? mask_of(registers::c_preserved) : 0;
  // A stack trace finds the values of the frame state in their slots.
  Graph::for_each_state_value(node_, [&](const Node* value) {
    if (!value->is(Floats) && !value->is_virtual && register_of(value) != nowhere) spill(register_of(value));
  });
  for_each_bit(state_.occupied & ~kept, [&](Index index) {
    if (lifetimes_.is_needed_after(state_.values[index], position_)) spill(index);
  });
  emit_moves(std::move(arguments));
  for_each_bit(state_.occupied & ~kept, [&](Index index) { release(index); });
}

// All at once: a move waits while another still has to read its target, and a cycle is broken with a scratch.
void RegisterAllocator::emit_moves(Vector<Move> moves) {
  std::erase_if(moves, [](const Move& move) { return is_same_place(move.target, move.source); });
  while (!moves.empty()) {
    const auto is_free = [&](const Move& move) {
      return std::ranges::none_of(
          moves, [&](const Move& other) { return is_same_place(move.target, other.source); });
    };
    if (const auto next = std::ranges::find_if(moves, is_free); next != moves.end()) {
      emit_move(*next);
      moves.erase(next);
      continue;
    }
    const auto blocked = std::ranges::find_if(
        moves, [&](const Move& move) { return is_same_place(moves[0].target, move.source); });
    const Operand source = blocked->source;
    const Operand spare =
        blocked->form == Form::Float64 ? Operand(registers::float_scratch) : registers::second_scratch;
    emit_move({spare, source, blocked->form});
    for (Move& move : moves) {
      if (is_same_place(source, move.source)) move.source = spare;
    }
  }
}

void RegisterAllocator::load_loop_invariants(State& entry, const Block* header) const {
  constexpr int spare_registers = 3;
  Vector<Node*> wanted;
  lifetimes_.for_each_live_in(header, [&](Node* value) {
    if (lifetimes_.is_used_in_loop(value, header) &&
        std::ranges::find(entry.values, value) == entry.values.end())
      wanted.push_back(value);
  });
  std::ranges::sort(wanted, {}, [&](const Node* value) {
    return lifetimes_.distance_to_use(value, lifetimes_.start_of(header), header);
  });
  for (Node* value : wanted) {
    const uint32_t free = allocatable(value->form) & ~entry.occupied;
    if (std::popcount(free) <= spare_registers) continue;
    const Index present = register_of(value);
    const Index index =
        present != nowhere && (free & bit(present)) != 0 ? present : 31 - std::countl_zero(free);
    entry.values[index] = value;
    entry.occupied |= bit(index);
  }
}

RegisterAllocator::State RegisterAllocator::choose_entry(const Block* from, const Block* to) {
  const bool is_loop = to->is_loop_header();
  const bool follows_call =
      lifetimes_.calls_between(lifetimes_.end_of(to->dominator), lifetimes_.start_of(to)) != 0;
  State entry;
  for_each_bit(is_loop ? 0 : state_.occupied, [&](Index index) {
    if (!lifetimes_.is_live_in(state_.values[index], to)) return;
    // A way in that has made a call would load the value only to lose it again.
    const bool is_clean = (state_.dirty & bit(index)) == 0;
    if (is_clean && follows_call && lifetimes_.waits_for_call(state_.values[index], lifetimes_.start_of(to)))
      return;
    entry.values[index] = state_.values[index];
    entry.occupied |= bit(index);
    entry.dirty |= state_.dirty & bit(index);
  });
  Vector<Node*> phis = to->phis;
  const auto distance = [&](const Node* phi) {
    return lifetimes_.distance_to_use(phi, lifetimes_.start_of(to), to);
  };
  std::ranges::sort(phis, {}, [&](const Node* phi) { return std::pair(distance(phi), phi->id); });
  for (Node* phi : phis) {
    const uint32_t free = allocatable(phi->form) & ~entry.occupied;
    if (std::popcount(free) <= (is_loop ? 2 : 0) || (is_loop && !lifetimes_.is_used_in_loop(phi, to))) {
      reserve_slot(phi);
      continue;
    }
    const Node* input = phi->inputs[to->index_of(from)];
    Index index = std::countr_zero((free & ~state_.occupied) != 0 ? free & ~state_.occupied : free);
    for (const Index better :
         {input->is(Floats) ? nowhere : register_of(input), is_loop ? nowhere : preference_for(phi)}) {
      if (better != nowhere && (free & bit(better)) != 0) index = better;
    }
    entry.values[index] = phi;
    entry.occupied |= bit(index);
    entry.dirty |= bit(index);
  }
  if (is_loop && !lifetimes_.always_calls(to)) load_loop_invariants(entry, to);
  return entry;
}

Vector<RegisterAllocator::Move> RegisterAllocator::plan_edge(const Block* from) {
  const Block* to = from->successors[0];
  if (!entries_[to->index]) entries_[to->index] = choose_entry(from, to);
  State& entry = *entries_[to->index];
  const size_t way_in = to->index_of(from);
  const auto register_in_entry = [&](const Node* value) {
    return static_cast<Index>(std::ranges::find(entry.values, value) - entry.values.begin());
  };
  Vector<Move> moves;
  // What a loop does not change is spilled before it, once, and not inside.
  for_each_bit(state_.dirty, [&](Index index) {
    const Node* value = state_.values[index];
    if (!lifetimes_.is_live_in(value, to)) return;
    if (const Index target = register_in_entry(value); target != index_count && !to->is_loop_header()) {
      entry.dirty |= bit(target);
      return;
    }
    reserve_slot(value);
    moves.push_back({slot_of(value), register_at(index), value->form});
  });
  for_each_bit(entry.occupied, [&](Index index) {
    const Node* value = entry.values[index];
    moves.push_back(move_of(register_at(index),
                            value->op == Op::Phi && value->block == to ? value->inputs[way_in] : value));
  });
  for (const Node* phi : to->phis) {
    if (register_in_entry(phi) == index_count) moves.push_back(move_of(slot_of(phi), phi->inputs[way_in]));
  }
  std::erase_if(moves, [](const Move& move) { return is_same_place(move.target, move.source); });
  return moves;
}

}  // namespace i6::internal::ir
