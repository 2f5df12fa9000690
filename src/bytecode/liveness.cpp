#include "bytecode/liveness.h"

#include <algorithm>
#include <utility>

#include "base/system/system_memory.h"

namespace i6::internal {
namespace {

// An instruction that branches writes its Out operands on one way out only.
uint32_t successor_with_outputs(const Decoder& at) {
  if (at.opcode() == Opcode::OpenIterator) return at.as<op::OpenIterator>().opened;
  return at.opcode() == Opcode::StepIterator ? at.as<op::StepIterator>().stepped : at.next_offset();
}

template <typename Function>
void for_each_output(const Decoder& at, Function&& function) {
  at.for_each_operand([&](OperandKind kind, int32_t reg) {
    if (kind == OperandKind::Out || kind == OperandKind::InOut) function(reg);
  });
  if (at.opcode() != Opcode::Resume) return;
  for (int32_t reg = 0; reg < at.as<op::Resume>().count; ++reg) function(reg);
}

}  // namespace

bool Liveness::is_affordable(const Bytecode* bytecode) {
  constexpr size_t max_bytes = size_t{16} << 20;
  constexpr size_t bytes_per_unit = 8;
  const size_t bytes = bytecode->unit_count() * (bytes_per_unit + (size_t{bytecode->register_count} / 16));
  return bytes <= max_bytes && system_has_room(bytes);
}

Liveness::Liveness(const Bytecode* bytecode)
    : bytecode_(bytecode),
      always_live_end_(first_parameter_register +
                       static_cast<int32_t>(bytecode->exposes_arguments ? bytecode->parameter_count : 0)),
      row_words_((bytecode->register_count + 63) / 64),
      index_(bytecode->unit_count() + 1) {
  offsets_.reserve(bytecode->unit_count() / 3);
  bool has_loop = false;
  Decoder at(bytecode);
  for (; !at.done(); at.advance()) {
    has_loop = has_loop || at.opcode() == Opcode::Loop;
    index_[at.offset()] = static_cast<uint32_t>(offsets_.size());
    offsets_.push_back(at.offset());
  }
  index_.back() = static_cast<uint32_t>(offsets_.size());
  rows_.resize((offsets_.size() + 1) * row_words_);
  if (has_loop) find_loops(at);

  std::vector<uint64_t> live(row_words_);
  for (bool must_repeat = true; must_repeat;) {
    must_repeat = false;
    for (size_t index = offsets_.size(); index-- != 0;) {
      at.seek(offsets_[index]);
      if (update(at, live) && loops_.contains(at.offset())) must_repeat = true;
    }
  }
}

bool Liveness::update(const Decoder& at, std::vector<uint64_t>& live) {
  const auto add_row = [&](uint32_t offset) {
    for (size_t word = 0; word < row_words_; ++word) live[word] |= row(index_[offset])[word];
  };
  const auto add = [&](int32_t reg) { live[reg / 64] |= uint64_t{1} << (reg % 64); };
  // What a Suspend saves is what its resume point, the next instruction, needs.
  const bool goes_on = falls_through(at.opcode()) || at.opcode() == Opcode::Suspend;
  const uint32_t written_on = successor_with_outputs(at);
  for (size_t word = 0; word < row_words_; ++word) live[word] = goes_on ? row(index_[written_on])[word] : 0;
  for_each_output(at, [&](int32_t reg) { live[reg / 64] &= ~(uint64_t{1} << (reg % 64)); });
  if (written_on != at.next_offset()) add_row(at.next_offset());
  at.for_each_operand([&](OperandKind kind, int32_t value) {
    if (kind == OperandKind::Target &&
        (!goes_on || written_on == at.next_offset() || static_cast<uint32_t>(value) != written_on))
      add_row(value);
    if (kind == OperandKind::Register || kind == OperandKind::InOut ||
        (kind == OperandKind::In && value >= 0))
      add(value);
  });
  if (const Handler* handler = bytecode_->find_handler(at.offset())) add_row(handler->target);
  for (int32_t reg = this_register; reg < always_live_end_; ++reg) add(reg);
  uint64_t* stored = &rows_[size_t{index_[at.offset()]} * row_words_];
  uint64_t changes = 0;
  for (size_t word = 0; word < row_words_; ++word)
    changes |= std::exchange(stored[word], live[word]) ^ live[word];
  return changes != 0;
}

// Backward, so that a loop is met at its end and left at its header.
void Liveness::find_loops(Decoder& at) {
  std::vector<std::pair<uint32_t, LoopInfo*>> open;
  for (size_t index = offsets_.size(); index-- != 0;) {
    at.seek(offsets_[index]);
    if (at.opcode() == Opcode::Loop) {
      const auto header = static_cast<uint32_t>(at.as<op::Loop>().target);
      if (!open.empty()) open.back().second->is_innermost = false;
      open.emplace_back(
          header,
          &loops_.emplace(header, LoopInfo{at.offset(), BitSet(bytecode_->register_count)}).first->second);
    }
    if (open.empty()) continue;
    LoopInfo* loop = open.back().second;
    for_each_output(at, [&](int32_t reg) { loop->assigned.add(reg); });
    if (open.back().first != at.offset()) continue;
    open.pop_back();
    if (!open.empty()) open.back().second->assigned.add_all(loop->assigned);
  }
}

const LoopInfo* Liveness::loop_at(uint32_t offset) const {
  const auto found = loops_.find(offset);
  return found == loops_.end() ? nullptr : &found->second;
}

}  // namespace i6::internal
