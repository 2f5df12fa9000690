// The roles of the x86-64 registers, and the other facts about this CPU that neutral code needs.
#pragma once

#include <array>

#include "codegen/operands.h"
#include "machine/x64/registers.h"

namespace i6::internal {

inline constexpr uint32_t stack_alignment = mir::x64::stack_alignment;
// Where the return address of a call that is under way lies, from the stack pointer that the call was made
// with.
inline constexpr int32_t return_address_offset = -int32_t{sizeof(void*)};
// Fills the gaps in code, so that running into one stops the process.
inline constexpr uint8_t trap_byte = 0xcc;

namespace registers {

namespace cpu = mir::x64;

inline constexpr size_t count = cpu::register_count;
// Those that optimized code may have values in.
inline constexpr RegisterSet allocated_integers = cpu::general_registers;
inline constexpr RegisterSet all_allocated = cpu::all_registers;

inline constexpr Register cage = cpu::base_register;  // Also the address of the Isolate.
inline constexpr Register frame = cpu::rbp;
inline constexpr Register stack = cpu::rsp;
inline constexpr Register result = cpu::result_register;
inline constexpr Register float_result = cpu::float_result_register;

inline constexpr std::array c_arguments{cpu::rdi, cpu::rsi, cpu::rdx, cpu::rcx, cpu::r8, cpu::r9};
inline constexpr std::array c_float_arguments{cpu::xmm(0), cpu::xmm(1)};
inline constexpr RegisterSet c_preserved{cpu::rbx, cpu::rbp, cpu::r12, cpu::r13, cpu::r14, cpu::r15};
// For the address of a C function. It is no argument and no scratch register, and is not preserved.
inline constexpr Register c_target = cpu::rax;

// Any operation of ValueAssembler may overwrite these, and so may those of MacroAssembler that say so. C does
// not preserve them.
inline constexpr Register scratch = cpu::r11;
inline constexpr Register second_scratch = cpu::r10;
inline constexpr Register float_scratch = cpu::vector_scratch;

// For doubles and vectors. C does not preserve them.
inline constexpr std::array floats{cpu::xmm(0), cpu::xmm(1), cpu::xmm(2),  cpu::xmm(3),
                                   cpu::xmm(4), cpu::xmm(5), cpu::xmm(6),  cpu::xmm(7),
                                   cpu::xmm(8), cpu::xmm(9), cpu::xmm(10), cpu::xmm(11)};

// A call (runtime/calls/frame.h).
inline constexpr Register callee = cpu::rsi;
inline constexpr Register values = cpu::rdx;
inline constexpr Register argument_count = cpu::rcx;
inline constexpr Register new_target = cpu::r8;
// `this` and the parameters of a direct call.
inline constexpr std::array direct_values{cpu::rdi, cpu::rax, cpu::rbx, cpu::r9,
                                          cpu::r12, cpu::r13, cpu::r15};

// A property access, as cached_load and cached_store take it.
inline constexpr Register receiver = cpu::rsi;
inline constexpr Register key = cpu::rdx;
inline constexpr Register site = cpu::rcx;
inline constexpr Register stored = cpu::r8;
inline constexpr Register access_case = cpu::r9;

// Free in both conventions, as is `result`.
inline constexpr Register temporary = cpu::rdi;

}  // namespace registers
}  // namespace i6::internal
