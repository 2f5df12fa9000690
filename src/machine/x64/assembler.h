// Encodes x86-64 instructions.
//
// The size of a jump depends on how far it goes, so jumps and padding are only noted at first. `finish` makes
// each jump as short as it can be, and puts the code together. Until then, a place in the code is a Label.
#pragma once

#include <span>

#include "machine/assembled_code.h"
#include "machine/x64/encodings.h"

namespace i6::internal::mir::x64 {

enum class Label : uint32_t {};
inline constexpr Label no_label{UINT32_MAX};

// What an instruction's r/m field names, or an immediate.
struct Argument {
  enum class Kind : uint8_t { Register, Memory, Immediate, AtLabel };

  constexpr Argument(Register reg) : kind(Kind::Register), base(reg) {}
  static Argument memory(Register base, int32_t offset, Register index = no_register, uint8_t shift = 0) {
    return {Kind::Memory, base, index, shift, offset};
  }
  // No immediate may follow this one.
  static Argument at(Label label) {
    return {Kind::AtLabel, no_register, no_register, 0, static_cast<int32_t>(label)};
  }
  static Argument immediate(int32_t number) { return {Kind::Immediate, no_register, no_register, 0, number}; }

  bool is_register() const { return kind == Kind::Register; }
  bool is_immediate() const { return kind == Kind::Immediate; }
  bool is(Register reg) const { return is_register() && base == reg; }
  Register reg() const { return base; }

  Kind kind;
  Register base;
  Register index = no_register;
  uint8_t shift = 0;
  int32_t number = 0;

 private:
  Argument(Kind which, Register first, Register second, uint8_t scale, int32_t offset)
      : kind(which), base(first), index(second), shift(scale), number(offset) {}
};

class Assembler {
 public:
  explicit Assembler(size_t expected_size);

  // `reg` is a register, or the extension of the opcode.
  void emit(Encoding encoding, Size size, Register reg, Argument place);
  // With a VEX prefix, and so with a further register. That may be `no_register`.
  void emit_vex(Encoding encoding, Size size, Register reg, Register extra, Argument place);
  // For an opcode that has the register in its low bits.
  void emit_short(Encoding encoding, Size size, Register reg);
  // The lowest bytes of a number, such as an immediate.
  void put(int64_t number, size_t byte_count);

  // The instructions that make up most code, which these encode more quickly than `emit`. At most one
  // argument is in memory, and only the second may be an immediate.
  void move(Size size, Argument target, Argument source);
  void apply(Arithmetic operation, Size size, Argument target, Argument source);
  // Only the zero flag is of use afterwards, unless a register is tested against itself.
  void test(Size size, Argument left, Argument right);
  void load_address(Size size, Register target, Argument place);

  Label new_label();
  void bind(Label label);
  Label here();
  void align(uint32_t bytes);
  void jump(Label label);
  void jump_if(Flags flags, Label label);
  void call(Label label);
  void call_code(int32_t target);
  void jump_to_code(int32_t target);
  // Four bytes with the distance between two labels.
  void put_distance(Label from, Label to);

  AssembledCode finish();
  // Once it is finished.
  uint32_t position_of(Label label) const { return resolve(labels_[static_cast<size_t>(label)]); }

 private:
  // A place: so many plain bytes, and so many flexible pieces, come before it.
  struct Mark {
    uint32_t bytes;
    uint32_t pieces;
  };
  struct Piece {
    enum class Kind : uint8_t { Jump, ConditionalJump, Padding };

    uint32_t bytes_before;
    Label target;
    Kind kind;
    uint8_t detail;  // The flags, or the alignment.
    uint8_t size;
  };
  struct Distance {
    Mark place;
    Label from;  // With `no_label`, the end of the four bytes.
    Label to;
  };
  struct CodeCall {
    Mark place;
    int32_t target;
  };

  Mark mark() const { return {size_, static_cast<uint32_t>(pieces_.size())}; }
  uint32_t resolve(Mark place) const { return place.bytes + sizes_before_[place.pieces]; }
  uint8_t* make_room();
  void finish_instruction(uint8_t* out, uint8_t opcode, Register reg, Argument place);
  void shorten_jumps();
  uint8_t* write_piece(const Piece& piece, uint8_t* out, uint32_t position) const;

  std::vector<uint8_t> bytes_;
  uint32_t size_ = 0;
  std::vector<Mark> labels_;
  std::vector<Piece> pieces_;
  std::vector<uint32_t> sizes_before_;  // By piece: the sum of the sizes of those before it.
  std::vector<Distance> distances_;
  std::vector<CodeCall> calls_;
};

constexpr bool fits_byte(int64_t number) { return number >= INT8_MIN && number <= INT8_MAX; }

}  // namespace i6::internal::mir::x64
