#include "regexp/matcher.h"

#include <algorithm>
#include <cstdlib>

namespace i6::internal::regexp {
namespace {

Text subject_of(const MatchState& state) {
  if (state.program->encoding == Encoding::Latin1) {
    return {static_cast<const uint8_t*>(state.subject), static_cast<uint32_t>(state.length)};
  }
  return {static_cast<const char16_t*>(state.subject), static_cast<uint32_t>(state.length)};
}

int32_t step_over_code_point(const MatchState& state, const Instruction& instruction, int32_t position) {
  const bool is_forward = instruction.units > 0;
  if (position == (is_forward ? state.length : 0)) return unmatched;
  const Text subject = subject_of(state);
  const char32_t point = is_forward ? code_point_at(subject, position) : code_point_before(subject, position);
  if (!state.program->set(instruction.operand).contains(point)) return unmatched;
  return position + instruction.units * static_cast<int32_t>(utf16_length(point));
}

// No character has a case variant of another length, so the texts stay in step.
bool equal_ignoring_case(Text left, Text right, CaseRule rule) {
  I6_ASSERT(left.length() == right.length());
  for (uint32_t i = 0; i < left.length();) {
    const char32_t one = rule == CaseRule::SimpleFolding ? code_point_at(left, i) : left[i];
    const char32_t other = rule == CaseRule::SimpleFolding ? code_point_at(right, i) : right[i];
    if (one != other && canonical_case(one, rule) != canonical_case(other, rule)) return false;
    i += utf16_length(one);
  }
  return true;
}

int32_t step_over_backreference(const MatchState& state, const Instruction& instruction, int32_t position) {
  const int32_t* group = state.registers + size_t{2} * instruction.operand;
  if (group[0] == unmatched) return position;
  const int64_t end = position + int64_t{instruction.units} * (group[1] - group[0]);
  if (end < 0 || end > state.length) return unmatched;

  const auto next = static_cast<int32_t>(end);
  const Text expected = subject_of(state).slice(group[0], group[1]);
  const Text found = subject_of(state).slice(std::min(position, next), std::max(position, next));
  const auto comparison = static_cast<Comparison>(instruction.value);
  if (comparison == Comparison::Exact) return expected == found ? next : unmatched;
  const CaseRule rule = comparison == Comparison::UpperCase ? CaseRule::UpperCase : CaseRule::SimpleFolding;
  return equal_ignoring_case(expected, found, rule) ? next : unmatched;
}

}  // namespace

int32_t step_over(const MatchState* state, uint32_t index, int32_t position) {
  const Instruction& instruction = state->program->instructions()[index];
  I6_ASSERT(instruction.opcode == Opcode::CodePoint || instruction.opcode == Opcode::Backreference);
  I6_ASSERT(position >= 0 && position <= state->length);
  return instruction.opcode == Opcode::CodePoint ? step_over_code_point(*state, instruction, position)
                                                 : step_over_backreference(*state, instruction, position);
}

uint32_t* grow_stack(MatchState* state, uint32_t* top) {
  return state->stack.reserve(top, state->program->stack_slack);
}

bool PackedSet::ranges_contain(char32_t point) const {
  const CodePointRanges all = ranges();
  const auto range = std::ranges::lower_bound(all, point, {}, &CodePointRange::last);
  return range != all.end() && range->first <= point;
}

uint32_t* BacktrackStack::reserve(const uint32_t* top, size_t slack) {
  I6_ASSERT(top >= begin && top <= begin + capacity);
  const size_t height = top - begin;
  if (height + slack > capacity) {
    // A height must fit in a register, also when native code counts it in bytes.
    const size_t max_capacity = std::min<size_t>(budget, INT32_MAX) / sizeof(uint32_t);
    if (height + slack > max_capacity) return nullptr;
    const size_t new_capacity = std::min(2 * (height + slack), max_capacity);
    const bool is_inline = begin == inline_storage;
    auto* words =
        static_cast<uint32_t*>(std::realloc(is_inline ? nullptr : begin, new_capacity * sizeof(uint32_t)));
    if (words == nullptr) return nullptr;
    if (is_inline) std::copy_n(begin, height, words);
    begin = words;
    capacity = new_capacity;
  }
  limit = begin + (capacity - slack);
  return begin + height;
}

}  // namespace i6::internal::regexp
