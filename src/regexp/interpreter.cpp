// Runs a program on any CPU.
#include <algorithm>
#include <cstring>

#include "base/check.h"
#include "regexp/matcher.h"

namespace i6::internal::regexp {
namespace {

template <typename Unit>
I6_INLINE bool literal_matches(const Instruction& instruction, const Unit* units) {
  uint32_t bytes = 0;
  // A copy of constant size is one load.
  switch (instruction.units * sizeof(Unit)) {
    case 1: std::memcpy(&bytes, units, 1); break;
    case 2: std::memcpy(&bytes, units, 2); break;
    default: std::memcpy(&bytes, units, sizeof(bytes)); break;
  }
  return (bytes | instruction.operand) == static_cast<uint32_t>(instruction.value);
}

// The first unit in [from, end) whose low byte is in `set`, or `end`.
template <typename Unit>
const Unit* find_low_byte(const Unit* from, const Unit* end, const PackedSet& set) {
  const CodePointRanges ranges = set.ranges();
  // In UTF-16 a zero byte would stop `memchr` at every Latin-1 character.
  if (ranges.size() == 1 && ranges[0].first == ranges[0].last && ranges[0].first != 0) {
    const auto byte = static_cast<uint8_t>(ranges[0].first);
    for (; from != end; ++from) {
      const void* found = std::memchr(from, byte, (end - from) * sizeof(Unit));
      if (found == nullptr) return end;
      from += (static_cast<const uint8_t*>(found) - reinterpret_cast<const uint8_t*>(from)) / sizeof(Unit);
      if (static_cast<uint8_t>(*from) == byte) break;
    }
    return from;
  }
  while (from != end && !set.contains(static_cast<uint8_t>(*from))) ++from;
  return from;
}

template <typename Unit>
int64_t search(const Program& program, const Unit* subject, int64_t position, int64_t length) {
  const int64_t end = length - program.min_length + 1;
  const std::span<const Prefilter> prefilters(program.prefilters, program.prefilter_count);
  if (prefilters.empty()) return position < end ? position : unmatched;
  for (; position < end; ++position) {
    const Unit* shifted = subject + prefilters[0].offset;
    position = find_low_byte(shifted + position, shifted + end, program.set(prefilters[0].set)) - shifted;
    const auto passes = [&](Prefilter prefilter) {
      return program.set(prefilter.set).contains(static_cast<uint8_t>(subject[position + prefilter.offset]));
    };
    if (position < end && std::ranges::all_of(prefilters.subspan(1), passes)) return position;
  }
  return unmatched;
}

// NOLINTBEGIN(readability-function-cognitive-complexity, cppcoreguidelines-avoid-goto): one flat dispatch
// loop.
template <typename Unit>
MatchResult run(MatchState& state) {
#define I6_HANDLER_ADDRESS(name) &&name,
  static const void* const handlers[] = {I6_REGEXP_OPCODES(I6_HANDLER_ADDRESS)};
#undef I6_HANDLER_ADDRESS

  const Program& program = *state.program;
  const Instruction* const code = program.instructions().data();
  const auto* const subject = static_cast<const Unit*>(state.subject);
  const int64_t length = state.length;
  int32_t* const registers = state.registers;
  const Instruction* next = code;
  int64_t position = state.start;
  uint32_t* top = state.stack.begin;

// Each handler has its own indirect jump, which the CPU predicts better than a shared one.
#define I6_DISPATCH(instruction) goto* handlers[static_cast<uint8_t>((next = (instruction))->opcode)]
#define I6_CONTINUE() I6_DISPATCH(next + 1)
#define I6_JUMP() I6_DISPATCH(code + next->target)
#define I6_JUMP_IF(condition) \
  if (condition) I6_JUMP();   \
  I6_CONTINUE()

  I6_DISPATCH(code);

RequireAhead:
  I6_JUMP_IF(position + next->value > length);
RequireBehind:
  I6_JUMP_IF(position < next->value);
Literal:
  I6_JUMP_IF(!literal_matches(*next, subject + (position + next->offset)));
InSet:
  I6_JUMP_IF(!program.set(next->operand).contains(subject[position + next->offset]));
Jump:
  I6_JUMP();
CodePoint:
Backreference: {
  const int32_t moved = step_over(&state, next - code, static_cast<int32_t>(position));
  if (moved == unmatched) I6_JUMP();
  position = moved;
  I6_CONTINUE();
}
Scan: {
  const PackedSet& set = program.set(next->operand);
  const int64_t end = std::min(length, position + next->value);
  while (position < end && set.contains(subject[position])) ++position;
  I6_CONTINUE();
}
Search:
  position = search(program, subject, position, length);
  I6_JUMP_IF(position == unmatched);
Advance:
  position += next->value;
  I6_CONTINUE();
StorePosition:
  registers[next->operand] = static_cast<int32_t>(position + next->value);
  I6_CONTINUE();
LoadPosition:
  position = registers[next->operand];
  I6_CONTINUE();
SetRegister:
  registers[next->operand] = next->value;
  I6_CONTINUE();
AddToRegister:
  registers[next->operand] += next->value;
  I6_CONTINUE();
JumpIfLess:
  I6_JUMP_IF(registers[next->operand] < next->value);
JumpIfAtLeast:
  I6_JUMP_IF(registers[next->operand] >= next->value);
JumpIfAtPosition:
  I6_JUMP_IF(registers[next->operand] == position);
PushPosition:
  *top++ = static_cast<uint32_t>(position);
  I6_CONTINUE();
PopPosition:
  position = *--top;
  I6_CONTINUE();
PushRegister:
  *top++ = registers[next->operand];
  I6_CONTINUE();
PopRegister:
  registers[next->operand] = static_cast<int32_t>(*--top);
  I6_CONTINUE();
PushTarget:
  *top++ = next->target;
  I6_CONTINUE();
Backtrack:
  if (I6_UNLIKELY(state.poll->must_stop())) return MatchResult::Interrupted;
  I6_DISPATCH(code + *--top);
GiveBack:
  if (position == top[-1]) {
    --top;
    I6_JUMP();
  }
  position += next->value;
  I6_CONTINUE();
SaveStack:
  registers[next->operand] = static_cast<int32_t>(top - state.stack.begin);
  I6_CONTINUE();
RestoreStack:
  top = state.stack.begin + registers[next->operand];
  I6_CONTINUE();
Loop:
  if (I6_UNLIKELY(state.poll->must_stop())) return MatchResult::Interrupted;
  if (I6_UNLIKELY(top > state.stack.limit)) {
    top = grow_stack(&state, top);
    if (top == nullptr) return MatchResult::OutOfMemory;
  }
  I6_JUMP();
Succeed:
  return MatchResult::Match;
Fail:
  return MatchResult::NoMatch;

#undef I6_JUMP_IF
#undef I6_JUMP
#undef I6_CONTINUE
#undef I6_DISPATCH
}
// NOLINTEND(readability-function-cognitive-complexity, cppcoreguidelines-avoid-goto)

}  // namespace

MatchResult interpret(MatchState* state) {
  return state->program->encoding == Encoding::Latin1 ? run<uint8_t>(*state) : run<char16_t>(*state);
}

}  // namespace i6::internal::regexp
