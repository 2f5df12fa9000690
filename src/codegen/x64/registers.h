// The roles of the x86-64 registers.
//
// A call to JavaScript preserves only `cage`, `frame` and `stack`. Its four arguments are in the registers of
// a C function's second to fifth, so passing one on to C++ needs only the isolate in the first. The stack is
// aligned to 16 bytes at every call. A register that holds a 32-bit value has zeros in its upper half.
#pragma once

#include <array>

#include "codegen/operands.h"
#include "machine/x64/registers.h"

namespace i6::internal::registers {

inline constexpr Register rax{0}, rcx{1}, rdx{2}, rbx{3}, rsp{4}, rbp{5}, rsi{6}, rdi{7};
inline constexpr Register r8{8}, r9{9}, r10{10}, r11{11}, r12{12}, r13{13}, r14{14}, r15{15};

inline constexpr uint32_t count = 16;
inline constexpr uint32_t float_count = 16;

inline constexpr Register cage = r14;  // Also the address of the Isolate.
inline constexpr Register frame = rbp;
inline constexpr Register stack = rsp;
inline constexpr Register result = rax;
inline constexpr std::array c_arguments{rdi, rsi, rdx, rcx, r8, r9};
inline constexpr std::array c_float_arguments{FloatRegister{0}, FloatRegister{1}};
inline constexpr std::array c_preserved{rbx, rbp, r12, r13, r14, r15};

// Any macro may overwrite these.
inline constexpr Register scratch = r11;
inline constexpr Register second_scratch = r10;
inline constexpr FloatRegister float_scratch{15};
inline constexpr FloatRegister float_result{0};

// A call (runtime/calls/frame.h).
inline constexpr Register callee = rsi;
inline constexpr Register values = rdx;
inline constexpr Register argument_count = rcx;
inline constexpr Register new_target = r8;
// `this` and the parameters of a direct call.
inline constexpr std::array direct_values{rdi, rax, rbx, r9, r12, r13, r15};

// A property access, as cached_load and cached_store take it.
inline constexpr Register receiver = rsi;
inline constexpr Register key = rdx;
inline constexpr Register site = rcx;
inline constexpr Register stored = r8;
inline constexpr Register access_case = r9;

// Free in both conventions, as is `result`.
inline constexpr Register temporary = rdi;

}  // namespace i6::internal::registers

namespace i6::internal {

// The back end's name for a register.
constexpr mir::Register for_machine(Register reg) { return static_cast<mir::Register>(reg); }
constexpr mir::Register for_machine(FloatRegister reg) { return mir::x64::xmm(static_cast<size_t>(reg)); }

}  // namespace i6::internal
