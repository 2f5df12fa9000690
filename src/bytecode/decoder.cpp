#include "bytecode/decoder.h"

namespace i6::internal {

namespace {

// An instruction's operands, boiled down to what decoding needs.
struct Format {
  uint8_t size = 1;
  uint8_t target_count = 0;  // Targets are always the last operands.
  OperandKind last = OperandKind::Number;

  constexpr Format(std::initializer_list<OperandKind> operands) {
    for (const OperandKind kind : operands) {
      ++size;
      target_count += kind == OperandKind::Target ? 1 : 0;
      last = kind;
    }
  }
};

constexpr Format formats[] = {
#define I6_KIND(kind, name) OperandKind::kind,
#define I6_FORMAT(name, ...) {__VA_ARGS__},
    I6_INSTRUCTIONS(I6_FORMAT, I6_KIND)
#undef I6_FORMAT
#undef I6_KIND
};

}  // namespace

template <typename Unit>
I6_INLINE void Decoder::decode(const Unit* units) {
  const Format format = formats[units[0]];
  const auto here = static_cast<int32_t>(offset_);
  const uint32_t first_target = format.size - format.target_count;
  size_ = fixed_size_ = format.size;
  has_targets_ = format.target_count != 0 || format.last == OperandKind::Targets;

  // One fixed size for all spares a branch that would be mispredicted.
  constexpr uint32_t max_fixed_size = 8;
  if (I6_LIKELY(offset_ + max_fixed_size <= bytecode_->unit_count())) {
    for (uint32_t index = 0; index < max_fixed_size; ++index)
      short_units_[index] = units[index] + (index >= first_target ? here : 0);
  } else {
    for (uint32_t index = 0; index < format.size; ++index)
      short_units_[index] = units[index] + (index >= first_target ? here : 0);
  }
  if (format.last < OperandKind::List) return;

  const auto count = static_cast<uint32_t>(units[format.size - 1]);
  size_ += count;
  if (size_ > short_size) long_list_.resize(count);
  int32_t* entries = size_ > short_size ? long_list_.data() : short_units_ + format.size;
  for (uint32_t index = 0; index < count; ++index)
    entries[index] = units[format.size + index] + (has_targets_ ? here : 0);
}

void Decoder::seek(uint32_t offset) {
  offset_ = offset;
  if (done()) {
    size_ = fixed_size_ = 0;
  } else if (bytecode_->is_wide) {
    decode(reinterpret_cast<const int32_t*>(bytecode_->units()) + offset);
  } else {
    decode(reinterpret_cast<const int16_t*>(bytecode_->units()) + offset);
  }
}

uint8_t* Decoder::hints_address() const {
  size_t index = 0;
  while (info_of(opcode()).operands[index].kind != OperandKind::Hints) ++index;
  return bytecode_->units() + ((offset_ + index + 1) * (bytecode_->is_wide ? 4 : 2));
}

}  // namespace i6::internal
