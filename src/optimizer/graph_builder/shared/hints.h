// What the Hints operand of an operator says about its operands.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

inline constexpr uint8_t integer_hints = SawInt32 | GaveDouble;
inline constexpr uint8_t number_hints = integer_hints | SawDouble;
inline constexpr uint8_t string_hints = SawString | SawInternedString;

inline bool is_within(uint8_t hints, uint8_t allowed) { return (hints & ~allowed) == 0; }

inline Accepts accepts_for(uint8_t hints) {
  if ((hints & SawOddball) != 0) return Accepts::NumberOrOddball;
  return (hints & (SawInt32 | SawDouble)) != 0 ? Accepts::Number : Accepts::Smi;
}

// Hints start out empty, and the lower tiers skip some. What is known for certain must not be guessed
// against.
inline uint8_t with_known_types(uint8_t hints, const Node* operand) {
  if (operand->form == Form::Float64) return operand->is_often_integer ? hints : hints | SawDouble;
  if (operand->is_number_constant() && !operand->may_be(types::smi))
    return hints | (is_int32(operand->number) ? SawInt32 : SawDouble);
  if (operand->may_be(types::number)) return hints;
  if (operand->is_only(types::string)) return hints | SawString;
  return hints | (operand->is_only(types::nullish | types::boolean) ? SawOddball : SawObject);
}

inline uint8_t with_known_types(uint8_t hints, const Node* left, const Node* right) {
  return with_known_types(with_known_types(hints, left), right);
}

// Two Smis leave no hint, so a guess that rules them out may fail for ever.
inline bool trusts(const Core& core, int32_t hints) {
  return hints != 0 && !core.history().has_failed_repeatedly();
}

}  // namespace i6::internal::ir::graph_builder
