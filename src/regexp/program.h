// A compiled regular expression: a header, instructions of one size, and character sets. It holds no address.
//
// The machine has a position in the subject, numbered registers, and a stack of words. An instruction that
// tests something falls through on success and jumps to its `target` on failure. Undoing work is ordinary
// code at such targets, so `Backtrack`, the only indirect jump, is needed only where several paths have met.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/unicode/code_point_set.h"

namespace i6::internal::regexp {

enum class Encoding : uint8_t { Latin1, Utf16 };

constexpr uint32_t unit_size(Encoding encoding) { return encoding == Encoding::Latin1 ? 1 : 2; }
constexpr char32_t max_unit(Encoding encoding) {
  return encoding == Encoding::Latin1 ? max_latin1 : max_code_unit;
}

inline constexpr int32_t unmatched = -1;
inline constexpr int32_t unbounded = INT32_MAX;

// "Here" is the position plus the instruction's `offset`. "The register" and "the set" are its `operand`.
// clang-format off
#define I6_REGEXP_OPCODES(V)                                                                                 \
  V(RequireAhead)    /* Fails unless `value` units follow the position. */                                   \
  V(RequireBehind)   /* Fails unless `value` units precede it. */                                            \
  V(Literal)         /* Fails unless the `units` units here, or-ed with `operand`, are the bytes of `value`. */ \
  V(InSet)           /* Fails unless the unit here is in the set. */                                         \
  V(Jump)                                                                                                    \
  V(CodePoint)       /* Moves over a code point of the set, in the direction of `units`, or fails. */        \
  V(Backreference)   /* Likewise over group `operand`, by the `Comparison` in `value`. May move if it fails. */ \
  V(Scan)            /* Moves forward over as many units of the set as it can, `value` at most. */           \
  V(Search)          /* Moves to the next position that the header's filters allow, or fails. */             \
  V(Advance)         /* Adds `value` to the position. */                                                     \
  V(StorePosition)   /* Sets the register to the position plus `value`. */                                   \
  V(LoadPosition)                                                                                            \
  V(SetRegister)     /* Sets it to `value`. */                                                               \
  V(AddToRegister)                                                                                           \
  V(JumpIfLess)      /* Compares the register with `value`. */                                               \
  V(JumpIfAtLeast)                                                                                           \
  V(JumpIfAtPosition) /* Compares the register with the position. */                                         \
  V(PushPosition)                                                                                            \
  V(PopPosition)                                                                                             \
  V(PushRegister)                                                                                            \
  V(PopRegister)                                                                                             \
  V(PushTarget)                                                                                              \
  V(Backtrack)       /* Polls, pops a target and jumps to it. */                                             \
  V(GiveBack)        /* If the position is on top of the stack, pops it and fails. Else adds `value` to it. */ \
  V(SaveStack)       /* Sets the register to the height of the stack. */                                     \
  V(RestoreStack)                                                                                            \
  V(Loop)            /* Jumps backward, after polling and making room for `Program::stack_slack` words. */   \
  V(Succeed)                                                                                                 \
  V(Fail)
// clang-format on

enum class Opcode : uint8_t {
#define I6_DECLARE(name) name,
  I6_REGEXP_OPCODES(I6_DECLARE)
#undef I6_DECLARE
};

// Whether it changes nothing but which instruction comes next.
constexpr bool only_branches(Opcode opcode) { return opcode <= Opcode::Jump; }

enum class Comparison : uint8_t { Exact, UpperCase, SimpleFolding };

struct Instruction {
  static constexpr uint32_t no_target = UINT32_MAX;

  Opcode opcode;
  int8_t units = 0;
  int16_t offset = 0;
  uint32_t operand = 0;
  int32_t value = 0;
  uint32_t target = no_target;  // The index of an instruction.
};

// A bitmap of the Latin-1 members, followed by the ranges of all members.
struct PackedSet {
  static constexpr uint32_t word_bits = 32;

  uint32_t latin1[(max_latin1 + 1) / word_bits];
  uint32_t range_count;

  CodePointRanges ranges() const { return {reinterpret_cast<const CodePointRange*>(this + 1), range_count}; }
  bool contains(char32_t point) const {
    return point <= max_latin1 ? ((latin1[point / word_bits] >> (point % word_bits)) & 1) != 0
                               : ranges_contain(point);
  }
  bool ranges_contain(char32_t point) const;
};

// In every match, the low byte of the unit `offset` after the start is in `set`.
struct Prefilter {
  uint32_t offset;
  uint32_t set;
};

struct Program {
  static constexpr uint32_t max_prefilters = 3;

  Encoding encoding;
  bool reads_code_points;
  bool prefilters_are_selective;  // Whether they are likely to skip long stretches of text.
  uint8_t prefilter_count;
  Prefilter prefilters[max_prefilters];  // The rarest first.
  uint32_t capture_count;                // Group 0 counts.
  uint32_t register_count;
  uint32_t min_length;
  uint32_t max_distance_from_end;  // From the start of a match to the end of the subject.
  uint32_t stack_slack;            // The most words pushed between one `Loop` and the next.
  uint32_t instruction_count;
  // Of a pattern that is tried at one position only: a bit for each Latin-1 unit that no match starts with.
  uint32_t excluded_first[(max_latin1 + 1) / PackedSet::word_bits];

  bool cannot_start_with(char16_t unit) const {
    return unit <= max_latin1 &&
           ((excluded_first[unit / PackedSet::word_bits] >> (unit % PackedSet::word_bits)) & 1) != 0;
  }

  std::span<const Instruction> instructions() const {
    return {reinterpret_cast<const Instruction*>(this + 1), instruction_count};
  }
  // Sets are named by their distance in words from the end of the instructions.
  const uint32_t* set_words() const {
    return reinterpret_cast<const uint32_t*>(instructions().data() + instruction_count);
  }
  const PackedSet& set(uint32_t name) const {
    return *reinterpret_cast<const PackedSet*>(set_words() + name);
  }
};

}  // namespace i6::internal::regexp
