// The registers of x86-64: the general ones by their own numbers, and then the vector ones.
#pragma once

#include "machine/registers.h"

namespace i6::internal::mir::x64 {

inline constexpr Register rax{0}, rcx{1}, rdx{2}, rbx{3}, rsp{4}, rbp{5}, rsi{6}, rdi{7};
inline constexpr Register r8{8}, r9{9}, r10{10}, r11{11}, r12{12}, r13{13}, r14{14}, r15{15};
constexpr Register xmm(size_t number) { return static_cast<Register>(16 + number); }
inline constexpr size_t register_count = 32;

inline constexpr Register base_register = r14;
inline constexpr Register result_register = rax;
inline constexpr Register float_result_register = xmm(0);
// For the emitter's own use, as in a move from one slot to another.
inline constexpr Register vector_scratch = xmm(15);

// Those that the allocator gives out. A general one that holds 32 bits has zeros above them.
inline constexpr RegisterSet general_registers =
    RegisterSet::from_bits(0xffff) - RegisterSet{rsp, rbp, base_register};
inline constexpr RegisterSet float_registers =
    RegisterSet::from_bits(0xffff0000) - RegisterSet{vector_scratch};
inline constexpr RegisterSet all_registers = general_registers | float_registers;
// Slow paths clobber these.
inline constexpr RegisterSet last_choices{r10, r11};
inline constexpr RegisterSet c_clobbers = all_registers - RegisterSet{rbx, r12, r13, r15};

inline constexpr uint32_t stack_alignment = 16;

}  // namespace i6::internal::mir::x64
