#include "machine/x64/assembler.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/check.h"

namespace i6::internal::mir::x64 {
namespace {

constexpr size_t longest_instruction = 16;
constexpr uint8_t short_jump_size = 2;

// A vector register is encoded like the general one with its number.
int low_bits(Register reg) { return static_cast<int>(reg) & 7; }
int high_bit(Register reg) { return reg == no_register ? 0 : (static_cast<int>(reg) >> 3) & 1; }
// REX.R, REX.X and REX.B.
int extension_bits(Register reg, Argument place) {
  return (high_bit(reg) << 2) | (high_bit(place.index) << 1) | high_bit(place.base);
}
uint8_t pack(int top, int middle, int low) { return static_cast<uint8_t>((top << 6) | (middle << 3) | low); }

uint8_t* put_prefixes(uint8_t* out, Encoding encoding, int rex, bool needs_rex) {
  constexpr uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
  if (encoding.prefix != Prefix::None) *out++ = prefixes[static_cast<size_t>(encoding.prefix)];
  if (rex != 0 || needs_rex) *out++ = static_cast<uint8_t>(0x40 | rex);
  if (encoding.map != Map::Primary) *out++ = 0x0f;
  if (encoding.map > Map::M0F) *out++ = encoding.map == Map::M0F38 ? 0x38 : 0x3a;
  return out;
}

// The no-ops that both makers recommend, by length.
uint8_t* put_no_ops(uint8_t* out, size_t size) {
  static constexpr uint8_t no_ops[][8] = {{0x90},
                                          {0x66, 0x90},
                                          {0x0f, 0x1f, 0x00},
                                          {0x0f, 0x1f, 0x40},
                                          {0x0f, 0x1f, 0x44},
                                          {0x66, 0x0f, 0x1f, 0x44},
                                          {0x0f, 0x1f, 0x80},
                                          {0x0f, 0x1f, 0x84}};
  while (size != 0) {
    const size_t length = std::min(size, std::size(no_ops));
    out = std::copy_n(no_ops[length - 1], length, out);
    size -= length;
  }
  return out;
}

}  // namespace

Assembler::Assembler(size_t expected_size) : bytes_(expected_size + longest_instruction) {}

I6_INLINE uint8_t* Assembler::make_room() {
  if (I6_UNLIKELY(size_ + longest_instruction > bytes_.size())) bytes_.resize(bytes_.size() * 2);
  return bytes_.data() + size_;
}

void Assembler::put(int64_t number, size_t byte_count) {
  std::memcpy(make_room(), &number, sizeof(number));
  size_ += static_cast<uint32_t>(byte_count);
}

I6_INLINE void Assembler::finish_instruction(uint8_t* out, uint8_t opcode, Register reg, Argument place) {
  I6_ASSERT(!place.is_immediate());
  *out++ = opcode;
  if (place.is_register()) {
    *out++ = pack(3, low_bits(reg), low_bits(place.base));
  } else if (place.kind == Argument::Kind::AtLabel) {
    *out++ = pack(0, low_bits(reg), low_bits(rbp));
    size_ = static_cast<uint32_t>(out - bytes_.data());
    put_distance(no_label, static_cast<Label>(place.number));
    return;
  } else {
    // Without an offset, the number of rbp would mean that there is no base. That of rsp means that a byte
    // with the index follows, and in that byte, that there is no index.
    const bool needs_offset = place.number != 0 || low_bits(place.base) == low_bits(rbp);
    const int offset_mode = fits_byte(place.number) ? 1 : 2;
    const int mode = needs_offset ? offset_mode : 0;
    if (place.index != no_register || low_bits(place.base) == low_bits(rsp)) {
      *out++ = pack(mode, low_bits(reg), low_bits(rsp));
      *out++ =
          pack(place.shift, low_bits(place.index != no_register ? place.index : rsp), low_bits(place.base));
    } else {
      *out++ = pack(mode, low_bits(reg), low_bits(place.base));
    }
    std::memcpy(out, &place.number, sizeof(int32_t));
    out += mode == 2 ? sizeof(int32_t) : mode;
  }
  size_ = static_cast<uint32_t>(out - bytes_.data());
}

void Assembler::emit(Encoding encoding, Size size, Register reg, Argument place) {
  const int rex = (size == Size::Wide ? 8 : 0) | extension_bits(reg, place);
  // Without a REX prefix, the numbers from four on would mean ah, ch, dh and bh.
  const bool needs_rex = size == Size::Byte && (reg >= rsp || (place.is_register() && place.base >= rsp));
  finish_instruction(put_prefixes(make_room(), encoding, rex, needs_rex), encoding.opcode, reg, place);
}

void Assembler::emit_vex(Encoding encoding, Size size, Register reg, Register extra, Argument place) {
  uint8_t* out = make_room();
  const int inverted = ~extension_bits(reg, place) & 7;
  const int last =
      ((extra == no_register ? 15 : ~static_cast<int>(extra) & 15) << 3) | static_cast<int>(encoding.prefix);
  if (encoding.map == Map::M0F && size != Size::Wide && (inverted & 3) == 3) {
    *out++ = 0xc5;
    *out++ = static_cast<uint8_t>(((inverted & 4) << 5) | last);
  } else {
    *out++ = 0xc4;
    *out++ = static_cast<uint8_t>((inverted << 5) | static_cast<int>(encoding.map));
    *out++ = static_cast<uint8_t>((size == Size::Wide ? 0x80 : 0) | last);
  }
  finish_instruction(out, encoding.opcode, reg, place);
}

void Assembler::emit_short(Encoding encoding, Size size, Register reg) {
  uint8_t* out = put_prefixes(make_room(), encoding, (size == Size::Wide ? 8 : 0) | high_bit(reg), false);
  *out++ = static_cast<uint8_t>(encoding.opcode + low_bits(reg));
  size_ = static_cast<uint32_t>(out - bytes_.data());
}

// Flattening lets the compiler drop what `emit` does for prefixes and other opcode maps.
[[gnu::flatten]] void Assembler::move(Size size, Argument target, Argument source) {
  const int is_whole = size == Size::Byte ? 0 : 1;
  if (source.is_register()) {
    emit({static_cast<uint8_t>(0x88 + is_whole)}, size, source.reg(), target);
  } else if (!source.is_immediate()) {
    emit({static_cast<uint8_t>(0x8a + is_whole)}, size, target.reg(), source);
  } else if (target.is_register() && size == Size::Default) {
    emit_short(encodings::mov_immediate, size, target.reg());
    put(source.number, sizeof(int32_t));
  } else {
    emit({static_cast<uint8_t>(0xc6 + is_whole)}, size, Register{0}, target);
    put(source.number, size == Size::Byte ? 1 : sizeof(int32_t));
  }
}

[[gnu::flatten]] void Assembler::apply(Arithmetic operation, Size size, Argument target, Argument source) {
  const int opcode = (static_cast<int>(operation) * 8) + (size == Size::Byte ? 0 : 1);
  if (source.is_register()) {
    emit({static_cast<uint8_t>(opcode)}, size, source.reg(), target);
  } else if (!source.is_immediate()) {
    emit({static_cast<uint8_t>(opcode + 2)}, size, target.reg(), source);
  } else if (size == Size::Byte) {
    emit({0x80}, target.is_register() ? size : Size::Default, static_cast<Register>(operation), target);
    put(source.number, 1);
  } else {
    const bool is_short = fits_byte(source.number);
    emit({static_cast<uint8_t>(is_short ? 0x83 : 0x81)}, size, static_cast<Register>(operation), target);
    put(source.number, is_short ? 1 : sizeof(int32_t));
  }
}

[[gnu::flatten]] void Assembler::test(Size size, Argument left, Argument right) {
  if (!right.is_immediate()) {
    if (!right.is_register()) std::swap(left, right);
    emit({static_cast<uint8_t>(size == Size::Byte ? 0x84 : 0x85)}, size, right.reg(), left);
  } else if (size == Size::Byte || static_cast<uint32_t>(right.number) <= UINT8_MAX) {
    emit({0xf6}, Size::Byte, Register{0}, left);
    put(right.number, 1);
  } else {
    emit({0xf7}, size, Register{0}, left);
    put(right.number, sizeof(int32_t));
  }
}

[[gnu::flatten]] void Assembler::load_address(Size size, Register target, Argument place) {
  emit({0x8d}, size, target, place);
}

Label Assembler::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::bind(Label label) { labels_[static_cast<size_t>(label)] = mark(); }

Label Assembler::here() {
  labels_.push_back(mark());
  return static_cast<Label>(labels_.size() - 1);
}

// Each piece starts out as large as it can be.
void Assembler::align(uint32_t bytes) {
  I6_ASSERT(bytes <= code_alignment);
  pieces_.push_back(
      {size_, no_label, Piece::Kind::Padding, static_cast<uint8_t>(bytes), static_cast<uint8_t>(bytes - 1)});
}
void Assembler::jump(Label label) { pieces_.push_back({size_, label, Piece::Kind::Jump, 0, 5}); }
void Assembler::jump_if(Flags flags, Label label) {
  pieces_.push_back({size_, label, Piece::Kind::ConditionalJump, static_cast<uint8_t>(flags), 6});
}

void Assembler::call(Label label) {
  put(0xe8, 1);
  put_distance(no_label, label);
}

void Assembler::call_code(int32_t target) {
  put(0xe8, 1);
  calls_.push_back({mark(), target});
  put(0, sizeof(int32_t));
}

void Assembler::jump_to_code(int32_t target) {
  put(0xe9, 1);
  calls_.push_back({mark(), target});
  put(0, sizeof(int32_t));
}

void Assembler::put_distance(Label from, Label to) {
  distances_.push_back({mark(), from, to});
  put(0, sizeof(int32_t));
}

// Pieces only shrink, so a jump that is in reach stays so. Two rounds find nearly all.
void Assembler::shorten_jumps() {
  constexpr int rounds = 2;
  sizes_before_.resize(pieces_.size() + 1);
  for (int round = 0; round < rounds; ++round) {
    for (size_t index = 0; index < pieces_.size(); ++index)
      sizes_before_[index + 1] = sizes_before_[index] + pieces_[index].size;
    for (size_t index = 0; index < pieces_.size(); ++index) {
      Piece& piece = pieces_[index];
      if (piece.kind == Piece::Kind::Padding || piece.size == short_jump_size) continue;
      const int64_t end = piece.bytes_before + sizes_before_[index + 1];
      if (fits_byte(position_of(piece.target) - end)) piece.size = short_jump_size;
    }
  }
  for (size_t index = 0; index < pieces_.size(); ++index) {
    Piece& piece = pieces_[index];
    if (piece.kind == Piece::Kind::Padding)
      piece.size = -(piece.bytes_before + sizes_before_[index]) % piece.detail;
    sizes_before_[index + 1] = sizes_before_[index] + piece.size;
  }
}

uint8_t* Assembler::write_piece(const Piece& piece, uint8_t* out, uint32_t position) const {
  if (piece.kind == Piece::Kind::Padding) return put_no_ops(out, piece.size);
  const uint32_t distance = position_of(piece.target) - (position + piece.size);
  const bool is_conditional = piece.kind == Piece::Kind::ConditionalJump;
  if (piece.size == short_jump_size) {
    *out++ = is_conditional ? 0x70 | piece.detail : 0xeb;
    *out++ = static_cast<uint8_t>(distance);
    return out;
  }
  if (is_conditional) *out++ = 0x0f;
  *out++ = is_conditional ? 0x80 | piece.detail : 0xe9;
  std::memcpy(out, &distance, sizeof(distance));
  return out + sizeof(distance);
}

AssembledCode Assembler::finish() {
  shorten_jumps();
  AssembledCode code;
  code.bytes.resize(resolve(mark()));
  uint8_t* const start = code.bytes.data();
  uint8_t* out = start;
  uint32_t copied = 0;
  for (const Piece& piece : pieces_) {
    out = std::copy(bytes_.data() + copied, bytes_.data() + piece.bytes_before, out);
    out = write_piece(piece, out, static_cast<uint32_t>(out - start));
    copied = piece.bytes_before;
  }
  std::copy(bytes_.data() + copied, bytes_.data() + size_, out);

  for (const Distance& distance : distances_) {
    const uint32_t place = resolve(distance.place);
    const uint32_t from = distance.from == no_label ? place + sizeof(uint32_t) : position_of(distance.from);
    const uint32_t difference = position_of(distance.to) - from;
    std::memcpy(start + place, &difference, sizeof(difference));
  }
  code.relocations.reserve(calls_.size());
  for (const CodeCall& call : calls_) code.relocations.push_back({resolve(call.place), call.target});
  return code;
}

}  // namespace i6::internal::mir::x64
