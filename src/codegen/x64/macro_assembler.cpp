// The macro assembler for x86-64, on Xbyak. It needs SSE4.2, and uses AVX, BMI2 and LZCNT where it finds
// them.
#include "codegen/macro_assembler.h"

#include <xbyak/xbyak.h>

#include <bit>
#include <cstring>
#include <utility>
#include "machine/x64/features.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

using mir::x64::features;

// Plain memory: the code is copied to the code space when it is finished.
struct BufferAllocator : Xbyak::Allocator {
  uint8_t* alloc(size_t size) override { return new uint8_t[size]; }
  void free(uint8_t* buffer) override { delete[] buffer; }
  bool useProtect() const override { return false; }
};

Xbyak::Reg general(Register reg, Width width) {
  const int index = static_cast<int>(reg);
  return {index, Xbyak::Operand::REG, static_cast<int>(width),
          width == Width::Byte && index >= 4 && index < 8};
}
Xbyak::Reg32e wide(Register reg, Width width) {
  return Xbyak::Reg32e(static_cast<int>(reg), static_cast<int>(width));
}
Xbyak::Reg64 full(Register reg) { return Xbyak::Reg64(static_cast<int>(reg)); }
Xbyak::Xmm vector(FloatRegister reg) { return Xbyak::Xmm(static_cast<int>(reg)); }

Xbyak::Address memory(Address address, uint32_t bits) {
  Xbyak::RegExp place = full(address.base) + static_cast<size_t>(static_cast<intptr_t>(address.offset));
  if (address.index != no_register) place = place + (full(address.index) * (1 << address.shift));
  return {bits, false, place};
}

// An Xbyak operand for anything but an immediate.
class Place {
 public:
  I6_INLINE Place(Operand operand, Width width)
      : is_memory_(operand.is_memory()),
        address_(is_memory_ ? memory(operand.address(), static_cast<uint32_t>(width)) : Xbyak::Address(0)) {
    I6_ASSERT(!operand.is_immediate());
    if (!is_memory_)
      register_ = operand.is_float() ? vector(operand.float_reg()) : general(operand.reg(), width);
  }

  operator const Xbyak::Operand&() const {
    return is_memory_ ? static_cast<const Xbyak::Operand&>(address_) : register_;
  }

 private:
  bool is_memory_;
  Xbyak::Address address_;
  Xbyak::Reg register_;
};

bool fits_byte(int64_t distance) { return distance >= INT8_MIN && distance <= INT8_MAX; }

// Xbyak wants an immediate to be the sign extension of its bits.
uint32_t narrowed(int32_t immediate, Width width) {
  if (width == Width::Byte) return static_cast<int8_t>(immediate);  // NOLINT(bugprone-signed-char-misuse)
  return width == Width::Half ? static_cast<int16_t>(immediate) : immediate;
}

}  // namespace

bool can_generate_code() { return features().has_sse42; }

uint64_t cpu_identity() {
  return (features().has_avx ? 1 : 0) | (features().has_bmi ? 2 : 0) | (features().has_sse42 ? 4 : 0) |
         (features().has_avx2 ? 8 : 0);
}

class MacroAssembler::Encoder : BufferAllocator, public Xbyak::CodeGenerator {
 public:
  Encoder() : CodeGenerator(2048, Xbyak::AutoGrow, this) {}

  // The instructions that make up most code are encoded here, several times faster than Xbyak does it. `reg`
  // is a register or an extension of the opcode. The width is not Half, and only `place` can be a byte
  // register.
  I6_INLINE void encode(uint8_t opcode, int reg, Operand place, Width width, int32_t immediate = 0,
                        size_t immediate_size = 0) {
    const Address address = place.address();
    const auto base = static_cast<int>(address.base);
    const bool has_index = place.is_memory() && address.index != no_register;
    const int index =
        has_index ? static_cast<int>(address.index) : static_cast<int>(registers::rsp);  // Which means none.
    const int prefix =
        (width == Width::Pointer ? 8 : 0) | ((reg >> 3) << 2) | ((index >> 3) << 1) | (base >> 3);
    uint8_t* out = make_room();
    *out = static_cast<uint8_t>(0x40 | prefix);
    out += prefix != 0 || (width == Width::Byte && place.is_register() && base >= 4) ? 1 : 0;
    *out++ = opcode;
    if (place.is_register()) {
      *out++ = pack(3, reg, base);
    } else {
      const bool needs_offset = address.offset != 0 || (base & 7) == static_cast<int>(registers::rbp);
      const int mode = !needs_offset ? 0 : fits_byte(address.offset) ? 1 : 2;
      const bool needs_scale = has_index || (base & 7) == static_cast<int>(registers::rsp);
      *out++ = pack(mode, reg, needs_scale ? static_cast<int>(registers::rsp) : base);
      *out = pack(has_index ? address.shift : 0, index, base);
      out += needs_scale ? 1 : 0;
      std::memcpy(out, &address.offset, sizeof(int32_t));
      out += mode == 2 ? sizeof(int32_t) : mode;
    }
    std::memcpy(out, &immediate, sizeof(int32_t));
    size_ = out + immediate_size - top_;
  }

  // One of add, or, and, sub, xor and cmp, by its number in the opcode map.
  void encode_arithmetic(int number, Operand target, Operand source, Width width) {
    if (source.is_immediate()) {
      const bool is_short = fits_byte(source.immediate());
      encode(is_short ? 0x83 : 0x81, number, target, width, source.immediate(),
             is_short ? 1 : sizeof(int32_t));
    } else {
      encode_either_way(static_cast<uint8_t>((number << 3) | 1), target, source, width);
    }
  }

  // For an instruction whose next odd opcode has its operands the other way round.
  void encode_either_way(uint8_t opcode, Operand target, Operand source, Width width) {
    const bool is_load = source.is_memory();
    encode(is_load ? opcode + 2 : opcode, static_cast<int>((is_load ? target : source).reg()),
           is_load ? source : target, width);
  }

  // Up to four bytes, lowest first.
  I6_INLINE void put(uint32_t bytes, size_t count) {
    std::memcpy(make_room(), &bytes, sizeof(bytes));
    size_ += count;
  }

  void write_word(uint32_t position, uint32_t word) { std::memcpy(top_ + position, &word, sizeof(word)); }

  uint32_t read_word(uint32_t position) const {
    uint32_t word = 0;
    std::memcpy(&word, top_ + position, sizeof(word));
    return word;
  }

 private:
  static uint8_t pack(int top, int middle, int low) {
    return static_cast<uint8_t>((top << 6) | ((middle & 7) << 3) | (low & 7));
  }

  I6_INLINE uint8_t* make_room() {
    constexpr size_t longest_instruction = 16;
    if (I6_UNLIKELY(size_ + longest_instruction > maxSize_)) {
      nop(longest_instruction);
      size_ -= longest_instruction;
    }
    return top_ + size_;
  }
};

MacroAssembler::MacroAssembler() : encoder_(std::make_unique<Encoder>()) {}
MacroAssembler::~MacroAssembler() = default;

uint32_t MacroAssembler::size() const { return static_cast<uint32_t>(encoder_->getSize()); }

AssembledCode MacroAssembler::finish() {
  I6_CHECK(Xbyak::GetError() == Xbyak::ERR_NONE);
  for (const LabelState& label : labels_) I6_ASSERT(label.last_use == LabelState::none);
  return {{encoder_->getCode(), encoder_->getCode() + size()}, std::move(relocations_)};
}

Label MacroAssembler::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void MacroAssembler::bind(Label label) {
  LabelState& state = labels_[static_cast<size_t>(label)];
  I6_ASSERT(state.position == LabelState::none);
  state.position = size();
  while (state.last_use != LabelState::none) {
    const uint32_t use = std::exchange(state.last_use, encoder_->read_word(state.last_use));
    encoder_->write_word(use, state.position - (use + 4));
  }
}

Label MacroAssembler::here() {
  const Label label = new_label();
  bind(label);
  return label;
}

bool MacroAssembler::is_used(Label label) const { return labels_[static_cast<size_t>(label)].is_used; }
uint32_t MacroAssembler::position_of(Label label) const {
  return labels_[static_cast<size_t>(label)].position;
}

void MacroAssembler::emit_distance_to(Label label) {
  LabelState& state = labels_[static_cast<size_t>(label)];
  state.is_used = true;
  encoder_->put(state.position != LabelState::none ? state.position - (size() + 4)
                                                   : std::exchange(state.last_use, size()),
                4);
}

void MacroAssembler::emit_distance_to_code(int32_t target) {
  relocations_.push_back({size(), target});
  encoder_->put(0, 4);
}

void MacroAssembler::align(uint32_t bytes) { encoder_->nop((bytes - (size() % bytes)) % bytes); }

void MacroAssembler::pad_to(uint32_t position) {
  I6_CHECK(size() <= position);
  while (size() < position) trap();
}

// Xbyak's own labels are several times slower than these, so the jumps are encoded here.
void MacroAssembler::jump(Label label) {
  const int64_t distance = int64_t{position_of(label)} - (size() + 2);
  if (position_of(label) != LabelState::none && fits_byte(distance)) {
    encoder_->db(0xeb);
    encoder_->db(static_cast<uint8_t>(distance));
    return;
  }
  encoder_->put(0xe9, 1);
  emit_distance_to(label);
}

void MacroAssembler::jump_if(Condition condition, Label label) {
  const int64_t distance = int64_t{position_of(label)} - (size() + 2);
  if (position_of(label) != LabelState::none && fits_byte(distance)) {
    encoder_->db(0x70 | static_cast<int>(condition));
    encoder_->db(static_cast<uint8_t>(distance));
    return;
  }
  encoder_->put(0x800f | (static_cast<uint32_t>(condition) << 8), 2);
  emit_distance_to(label);
}

void MacroAssembler::jump(Register target) { encoder_->jmp(full(target)); }

// Each entry of the table is the distance to its target from its own end.
void MacroAssembler::jump_through_table(Register index, std::span<const Label> targets) {
  const Label table = new_label();
  load_address(scratch, table);
  load_address(scratch, {scratch, 4, index, 2});
  extend(index, Address{scratch, -4}, Width::Word, Signedness::Signed);
  add(index, scratch, Width::Pointer);
  jump(index);
  bind(table);
  for (const Label target : targets) emit_distance_to(target);
}

void MacroAssembler::call(Label label) {
  encoder_->db(0xe8);
  emit_distance_to(label);
}

void MacroAssembler::call(Register target) { encoder_->call(full(target)); }

void MacroAssembler::call_code(int32_t target) {
  encoder_->db(0xe8);
  emit_distance_to_code(target);
}

void MacroAssembler::jump_to_code(int32_t target) {
  encoder_->db(0xe9);
  emit_distance_to_code(target);
}

void MacroAssembler::return_to_caller() { encoder_->ret(); }
void MacroAssembler::trap() { encoder_->int3(); }
void MacroAssembler::push(Register source) { encoder_->push(full(source)); }
void MacroAssembler::pop(Register target) { encoder_->pop(full(target)); }

void MacroAssembler::move(Operand target, Operand source, Width width) {
  if (source.is_immediate() && target.is_memory() && width >= Width::Word) {
    encoder_->encode(0xc7, 0, target, width, source.immediate(), sizeof(int32_t));
  } else if (source.is_immediate() && width == Width::Word) {
    const auto index = static_cast<uint32_t>(target.reg());
    index < 8 ? encoder_->put(0xb8 + index, 1) : encoder_->put(0xb841 + ((index - 8) << 8), 2);
    encoder_->put(source.immediate(), sizeof(int32_t));
  } else if (source.is_immediate()) {
    encoder_->mov(Place(target, width),
                  static_cast<uint64_t>(static_cast<int32_t>(narrowed(source.immediate(), width))));
  } else if (target.is_memory() && source.is_memory()) {
    move(scratch, source, width);
    move(target, scratch, width);
  } else if (!source.is_register() || !target.is(source.reg())) {
    width >= Width::Word ? encoder_->encode_either_way(0x89, target, source, width)
                         : encoder_->mov(Place(target, width), Place(source, width));
  }
}

void MacroAssembler::move_bits(Register target, uint64_t bits) { encoder_->mov(full(target), bits); }

void MacroAssembler::extend(Register target, Operand source, Width from, Signedness signedness) {
  if (from == Width::Word && signedness == Signedness::Signed) {
    encoder_->movsxd(full(target), Place(source, from));
  } else if (from == Width::Word) {
    encoder_->mov(general(target, from), Place(source, from));
  } else if (signedness == Signedness::Signed) {
    encoder_->movsx(general(target, Width::Word), Place(source, from));
  } else {
    encoder_->movzx(general(target, Width::Word), Place(source, from));
  }
}

void MacroAssembler::load_address(Register target, Address address, Width width) {
  encoder_->encode(0x8d, static_cast<int>(target), address, width);
}

void MacroAssembler::load_address(Register target, Label label) {
  const int index = static_cast<int>(target);
  encoder_->db(0x48 | ((index >> 3) << 2));
  encoder_->db(0x8d);
  encoder_->db(0x05 | ((index & 7) << 3));
  emit_distance_to(label);
}

void MacroAssembler::move_if(Condition condition, Register target, Operand source) {
  if (source.is_immediate()) {
    move(scratch, source);
    source = scratch;
  }
  // The sixteen forms differ only in the low bits of the byte after the escape.
  uint32_t at = size();
  encoder_->cmovo(general(target, Width::Word), Place(source, Width::Word));
  while (encoder_->getCode()[at] != 0x0f) ++at;
  encoder_->rewrite(at + 1, 0x40 | static_cast<int>(condition), 1);
}

void MacroAssembler::apply(Arithmetic operation, Operand target, Operand source, Width width) {
  I6_ASSERT(width >= Width::Word);
  constexpr int numbers[] = {0, 5, 4, 1, 6};  // By Arithmetic.
  encoder_->encode_arithmetic(numbers[static_cast<size_t>(operation)], target, source, width);
}

void MacroAssembler::multiply(Register target, Operand left, Operand right, Width width) {
  if (left.is_immediate() || right.is(target)) std::swap(left, right);
  if (right.is_immediate() && !left.is_immediate()) {
    encoder_->imul(general(target, width), Place(left, width), right.immediate());
    return;
  }
  move(target, left, width);
  if (right.is_immediate()) {
    multiply(target, target, right, width);
  } else {
    encoder_->imul(general(target, width), Place(right, width));
  }
}

void MacroAssembler::negate(Register target) { encoder_->neg(general(target, Width::Word)); }

void MacroAssembler::shift(Shift kind, Register target, Operand source, Operand count, Width width) {
  const auto emit = [&](Register reg, const auto& amount) {
    switch (kind) {
      case Shift::Left: encoder_->shl(general(reg, width), amount); break;
      case Shift::Right: encoder_->sar(general(reg, width), amount); break;
      case Shift::RightUnsigned: encoder_->shr(general(reg, width), amount); break;
      case Shift::RotateRight: encoder_->ror(general(reg, width), amount); break;
    }
  };
  if (count.is_immediate()) {
    move(target, source, width);
    const int amount = count.immediate() & (static_cast<int>(width) - 1);
    if (amount != 0) emit(target, amount);
  } else if (features().has_bmi && kind != Shift::RotateRight) {
    if (source.is_immediate()) move(scratch, std::exchange(source, scratch));
    if (count.is_memory()) move(second_scratch, std::exchange(count, second_scratch));
    const Place value(source, width);
    if (kind == Shift::Left) encoder_->shlx(wide(target, width), value, wide(count.reg(), width));
    if (kind == Shift::Right) encoder_->sarx(wide(target, width), value, wide(count.reg(), width));
    if (kind == Shift::RightUnsigned) encoder_->shrx(wide(target, width), value, wide(count.reg(), width));
  } else {
    move(scratch, source, width);
    move_pointer(second_scratch, rcx);
    move(rcx, count);
    emit(scratch, encoder_->cl);
    move_pointer(rcx, second_scratch);
    move(target, scratch, width);
  }
}

// The instruction works in rax and rdx, which are saved around it so that callers need not know.
void MacroAssembler::divide(Register quotient, Register remainder, Operand dividend, Operand divisor,
                            Signedness signedness, Width width) {
  move(scratch, divisor, width);
  move_pointer(second_scratch, rax);
  move(rax, dividend, width);
  move_bits_to_double(float_scratch, rdx);
  if (signedness == Signedness::Signed) {
    I6_ASSERT(width == Width::Word);
    encoder_->cdq();
    encoder_->idiv(general(scratch, width));
  } else {
    move(rdx, 0);
    encoder_->div(general(scratch, width));
  }
  move(scratch, rdx, width);
  encoder_->xchg(full(rax), full(second_scratch));
  move_double_to_bits(rdx, float_scratch);
  I6_ASSERT(quotient != scratch);
  if (quotient != no_register) move(quotient, second_scratch, width);
  if (remainder != no_register) move(remainder, scratch, width);
}

void MacroAssembler::multiply_high(Register target, Register left, uint64_t right) {
  move_pointer(scratch, left);
  move_pointer(second_scratch, rax);
  move_bits_to_double(float_scratch, rdx);
  move_bits(rax, right);
  encoder_->mul(full(scratch));
  move_pointer(scratch, rdx);
  move_pointer(rax, second_scratch);
  if (target != rdx) move_double_to_bits(rdx, float_scratch);
  move_pointer(target, scratch);
}

void MacroAssembler::reverse_bytes(Register target, Width width) {
  if (width == Width::Half) encoder_->rol(general(target, width), 8);
  if (width >= Width::Word) encoder_->bswap(wide(target, width));
}

void MacroAssembler::float32_from_bits(FloatRegister target, Register source) {
  move_bits_to_double(target, source);
  encoder_->cvtss2sd(vector(target), vector(target));
}

void MacroAssembler::float32_to_bits(Register target, FloatRegister source) {
  move_double(float_scratch, source);
  encoder_->cvtsd2ss(vector(float_scratch), vector(float_scratch));
  move_double_to_bits(target, float_scratch);
}

void MacroAssembler::count_leading_zeros(Register target, Register source) {
  if (features().has_bmi) {
    encoder_->lzcnt(general(target, Width::Word), general(source, Width::Word));
    return;
  }
  encoder_->bsr(general(target, Width::Word), general(source, Width::Word));
  move_if(Condition::Zero, target, 63);
  apply(Arithmetic::Xor, target, 31);
}

void MacroAssembler::compare(Operand left, Operand right, Width width) {
  if (left.is_immediate() || (left.is_memory() && right.is_memory()))
    move(scratch, std::exchange(left, scratch), width);
  if (right.is_immediate() && right.immediate() == 0 && left.is_register()) {
    test(left, left, width);
  } else if (width >= Width::Word) {
    encoder_->encode_arithmetic(7, left, right, width);
  } else if (right.is_immediate()) {
    encoder_->cmp(Place(left, width), narrowed(right.immediate(), width));
  } else {
    encoder_->cmp(Place(left, width), Place(right, width));
  }
}

void MacroAssembler::test(Operand left, Operand right, Width width) {
  if (left.is_immediate()) move(scratch, std::exchange(left, scratch), width);
  if (!right.is_immediate()) {
    encoder_->test(Place(left, width), general(right.reg(), width));
    return;
  }
  if (right.immediate() >= 0 && right.immediate() <= INT8_MAX) {
    encoder_->encode(0xf6, 0, left, Width::Byte, right.immediate(), 1);
  } else {
    encoder_->test(Place(left, width), right.immediate());
  }
}

void MacroAssembler::move_double(Operand target, Operand source) {
  if (target.is_memory() && source.is_memory()) {
    move_pointer(target, source);
  } else if (target.is_memory()) {
    encoder_->movsd(memory(target.address(), 64), vector(source.float_reg()));
  } else if (source.is_memory()) {
    encoder_->movsd(vector(target.float_reg()), memory(source.address(), 64));
  } else if (!target.is(source.float_reg())) {
    encoder_->movaps(vector(target.float_reg()), vector(source.float_reg()));
  }
}

void MacroAssembler::move_double_constant(FloatRegister target, double number) {
  const auto bits = std::bit_cast<uint64_t>(number);
  if (bits == 0) {
    encoder_->xorps(vector(target), vector(target));
    return;
  }
  move_bits(scratch, bits);
  move_bits_to_double(target, scratch);
}

void MacroAssembler::move_double_to_bits(Register target, FloatRegister source) {
  encoder_->movq(full(target), vector(source));
}
void MacroAssembler::move_bits_to_double(FloatRegister target, Register source) {
  encoder_->movq(vector(target), full(source));
}

void MacroAssembler::apply(FloatArithmetic operation, FloatRegister target, FloatRegister left,
                           Operand right) {
  // The bitwise forms would read 16 bytes from memory.
  const bool must_copy_right = (right.is_memory() && operation >= FloatArithmetic::And) ||
                               (!features().has_avx && right.is(target) && left != target);
  if (must_copy_right) move_double(float_scratch, std::exchange(right, float_scratch));
  const Xbyak::Xmm out = vector(target);
  const Place second(right, Width::Pointer);
  if (features().has_avx) {
    const Xbyak::Xmm first = vector(left);
    switch (operation) {
      case FloatArithmetic::Add: encoder_->vaddsd(out, first, second); break;
      case FloatArithmetic::Subtract: encoder_->vsubsd(out, first, second); break;
      case FloatArithmetic::Multiply: encoder_->vmulsd(out, first, second); break;
      case FloatArithmetic::Divide: encoder_->vdivsd(out, first, second); break;
      case FloatArithmetic::And: encoder_->vandpd(out, first, second); break;
      case FloatArithmetic::Or: encoder_->vorpd(out, first, second); break;
      case FloatArithmetic::Xor: encoder_->vxorpd(out, first, second); break;
    }
    return;
  }
  move_double(target, left);
  switch (operation) {
    case FloatArithmetic::Add: encoder_->addsd(out, second); break;
    case FloatArithmetic::Subtract: encoder_->subsd(out, second); break;
    case FloatArithmetic::Multiply: encoder_->mulsd(out, second); break;
    case FloatArithmetic::Divide: encoder_->divsd(out, second); break;
    case FloatArithmetic::And: encoder_->andpd(out, second); break;
    case FloatArithmetic::Or: encoder_->orpd(out, second); break;
    case FloatArithmetic::Xor: encoder_->xorpd(out, second); break;
  }
}

// These instructions keep the target's upper half, and so wait for its last writer. Working in place, or
// clearing the target first, avoids that.
void MacroAssembler::square_root(FloatRegister target, FloatRegister source) {
  move_double(target, source);
  encoder_->sqrtsd(vector(target), vector(target));
}

void MacroAssembler::round(Rounding rounding, FloatRegister target, FloatRegister source) {
  constexpr uint8_t without_exception = 8;
  move_double(target, source);
  encoder_->roundsd(vector(target), vector(target), static_cast<uint8_t>(rounding) | without_exception);
}

void MacroAssembler::integer_to_double(FloatRegister target, Operand source, Width width) {
  if (source.is_immediate()) move(scratch, std::exchange(source, scratch));
  encoder_->xorps(vector(target), vector(target));
  encoder_->cvtsi2sd(vector(target), Place(source, width));
}

void MacroAssembler::load_float32(FloatRegister target, Address source) {
  encoder_->movss(vector(target), memory(source, 32));
  encoder_->cvtss2sd(vector(target), vector(target));
}

void MacroAssembler::store_float32(Address target, FloatRegister source) {
  move_double(float_scratch, source);
  encoder_->cvtsd2ss(vector(float_scratch), vector(float_scratch));
  encoder_->movss(memory(target, 32), vector(float_scratch));
}

void MacroAssembler::round_to_float32(FloatRegister target, FloatRegister source) {
  move_double(target, source);
  encoder_->cvtsd2ss(vector(target), vector(target));
  encoder_->cvtss2sd(vector(target), vector(target));
}

void MacroAssembler::compare_doubles(FloatRegister left, Operand right) {
  encoder_->ucomisd(vector(left), Place(right, Width::Pointer));
}

void MacroAssembler::double_to_integer(Register target, FloatRegister source, Width width) {
  encoder_->cvttsd2si(general(target, width), vector(source));
}

}  // namespace i6::internal
