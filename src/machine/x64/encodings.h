// The opcodes and prefixes of x86-64, for the back end and the macro assembler alike.
#pragma once

#include "machine/x64/registers.h"

namespace i6::internal::mir::x64 {

// The low four bits of the opcodes of jcc and cmovcc. Neighbours are opposites.
enum class Flags : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Sign,
  NoSign,
  Parity,
  NoParity,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
};
constexpr Flags negated(Flags flags) { return static_cast<Flags>(static_cast<uint8_t>(flags) ^ 1); }

// In the order of their numbers in a VEX prefix.
enum class Prefix : uint8_t { None, P66, PF3, PF2 };
enum class Map : uint8_t { Primary, M0F, M0F38, M0F3A };

struct Encoding {
  uint8_t opcode;
  Map map = Map::Primary;
  Prefix prefix = Prefix::None;
};

// Of an instruction's operands. With Byte, the low bytes of all registers can be named.
enum class Size : uint8_t { Byte, Default, Wide };

// Their numbers in the opcode map.
enum class Arithmetic : uint8_t { Add = 0, Or = 1, And = 4, Subtract = 5, Xor = 6, Compare = 7 };
enum class Shift : uint8_t { RotateRight = 1, Left = 4, RightUnsigned = 5, Right = 7 };
enum class WideArithmetic : uint8_t { MultiplyUnsigned = 4, DivideUnsigned = 6, Divide = 7 };

namespace float_opcodes {
inline constexpr uint8_t square_root = 0x51;
inline constexpr uint8_t bit_and = 0x54;
inline constexpr uint8_t bit_or = 0x56;
inline constexpr uint8_t bit_xor = 0x57;
inline constexpr uint8_t add = 0x58;
inline constexpr uint8_t multiply = 0x59;
inline constexpr uint8_t convert = 0x5a;
inline constexpr uint8_t subtract = 0x5c;
inline constexpr uint8_t divide = 0x5e;
inline constexpr uint8_t add_lanes = 0xfe;
}  // namespace float_opcodes

// The instructions that have no method in the Assembler, by the names in the manuals.
namespace encodings {
inline constexpr Encoding store_half{0x89, Map::Primary, Prefix::P66};
inline constexpr Encoding store_half_immediate{0xc7, Map::Primary, Prefix::P66};
inline constexpr Encoding compare_half{0x39, Map::Primary, Prefix::P66};
inline constexpr Encoding movzx_byte{0xb6, Map::M0F};
inline constexpr Encoding movzx_half{0xb7, Map::M0F};
inline constexpr Encoding movsx_byte{0xbe, Map::M0F};
inline constexpr Encoding movsx_half{0xbf, Map::M0F};
inline constexpr Encoding movsxd{0x63};
inline constexpr Encoding xchg{0x87};
inline constexpr Encoding imul{0xaf, Map::M0F};
inline constexpr Encoding imul_immediate{0x69};
inline constexpr Encoding imul_short_immediate{0x6b};
inline constexpr Encoding andn{0xf2, Map::M0F38};
inline constexpr Encoding rorx{0xf0, Map::M0F3A, Prefix::PF2};
inline constexpr Encoding shlx{0xf7, Map::M0F38, Prefix::P66};
inline constexpr Encoding sarx{0xf7, Map::M0F38, Prefix::PF3};
inline constexpr Encoding shrx{0xf7, Map::M0F38, Prefix::PF2};
inline constexpr Encoding bt{0xa3, Map::M0F};
inline constexpr Encoding bsr{0xbd, Map::M0F};
inline constexpr Encoding lzcnt{0xbd, Map::M0F, Prefix::PF3};
inline constexpr Encoding tzcnt{0xbc, Map::M0F, Prefix::PF3};
constexpr Encoding cmov(Flags flags) {
  return {static_cast<uint8_t>(0x40 + static_cast<int>(flags)), Map::M0F};
}

// For `emit_short`.
inline constexpr Encoding push{0x50};
inline constexpr Encoding pop{0x58};
inline constexpr Encoding mov_immediate{0xb8};
inline constexpr Encoding bswap{0xc8, Map::M0F};
// For `put`.
inline constexpr uint8_t cdq = 0x99;
inline constexpr uint8_t ret = 0xc3;
inline constexpr uint8_t ret_and_pop = 0xc2;
inline constexpr uint8_t leave = 0xc9;
inline constexpr uint8_t int3 = 0xcc;

// Each of these is a group of instructions, of which an extension picks one.
inline constexpr Encoding shift_by_one{0xd1};
inline constexpr Encoding shift_by_immediate{0xc1};
inline constexpr Encoding shift_by_cl{0xd3};
inline constexpr Encoding unary{0xf7};
inline constexpr Register neg_extension{3};
inline constexpr Encoding indirect{0xff};
inline constexpr Register call_extension{2};
inline constexpr Register jmp_extension{4};
inline constexpr Register push_extension{6};
inline constexpr Encoding shift_halves{0x71, Map::M0F, Prefix::P66};
inline constexpr Register psrlw_extension{2};

inline constexpr Encoding movaps{0x28, Map::M0F};
inline constexpr Encoding xorps{0x57, Map::M0F};
inline constexpr Encoding movups_load{0x10, Map::M0F};
inline constexpr Encoding movups_store{0x11, Map::M0F};
inline constexpr Encoding movss_load{0x10, Map::M0F, Prefix::PF3};
inline constexpr Encoding movss_store{0x11, Map::M0F, Prefix::PF3};
inline constexpr Encoding movsd_load{0x10, Map::M0F, Prefix::PF2};
inline constexpr Encoding movsd_store{0x11, Map::M0F, Prefix::PF2};
inline constexpr Encoding movq_to_vector{0x6e, Map::M0F, Prefix::P66};
inline constexpr Encoding movq_from_vector{0x7e, Map::M0F, Prefix::P66};
inline constexpr Encoding cvtsi2ss{0x2a, Map::M0F, Prefix::PF3};
inline constexpr Encoding cvttss2si{0x2c, Map::M0F, Prefix::PF3};
inline constexpr Encoding cvtsi2sd{0x2a, Map::M0F, Prefix::PF2};
inline constexpr Encoding cvttsd2si{0x2c, Map::M0F, Prefix::PF2};
inline constexpr Encoding cvtss2sd{0x5a, Map::M0F, Prefix::PF3};
inline constexpr Encoding cvtsd2ss{0x5a, Map::M0F, Prefix::PF2};
inline constexpr Encoding roundss{0x0a, Map::M0F3A, Prefix::P66};
inline constexpr Encoding roundsd{0x0b, Map::M0F3A, Prefix::P66};
inline constexpr Encoding ucomiss{0x2e, Map::M0F};
inline constexpr Encoding ucomisd{0x2e, Map::M0F, Prefix::P66};

inline constexpr Encoding movdqu{0x6f, Map::M0F, Prefix::PF3};
inline constexpr Encoding pand{0xdb, Map::M0F, Prefix::P66};
inline constexpr Encoding pandn{0xdf, Map::M0F, Prefix::P66};
inline constexpr Encoding pcmpeqb{0x74, Map::M0F, Prefix::P66};
inline constexpr Encoding pshufd{0x70, Map::M0F, Prefix::P66};
inline constexpr Encoding vpbroadcastd{0x58, Map::M0F38, Prefix::P66};
inline constexpr Encoding pshufb{0x00, Map::M0F38, Prefix::P66};
inline constexpr Encoding pminuw{0x3a, Map::M0F38, Prefix::P66};
inline constexpr Encoding packuswb{0x67, Map::M0F, Prefix::P66};
inline constexpr Encoding pmovmskb{0xd7, Map::M0F, Prefix::P66};
}  // namespace encodings

}  // namespace i6::internal::mir::x64
