#include "sandbox.h"

#include <sys/mman.h>

#include <cstring>

#include "base/check.h"

extern "C" {
// Shared with the assembly below.
[[gnu::used]] i6::internal::mir::Registers i6_sandbox_registers;
[[gnu::used]] uint64_t i6_sandbox_host_stack;
// Loads all the registers and returns on the sandbox's stack.
void i6_sandbox_enter();
// The reverse: it returns from `i6_sandbox_enter`.
void i6_sandbox_leave();
}

#ifdef __x86_64__
asm(R"(
  .pushsection .text
  .macro i6_for_each_register action
    .set i6_offset, 0
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
      \action movq, \name
      .set i6_offset, i6_offset + 16
    .endr
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
      \action movups, xmm\number
      .set i6_offset, i6_offset + 16
    .endr
  .endm
  .macro i6_load instruction, name
    \instruction i6_sandbox_registers + i6_offset(%rip), %\name
  .endm
  .macro i6_save instruction, name
    \instruction %\name, i6_sandbox_registers + i6_offset(%rip)
  .endm

  .globl i6_sandbox_enter, i6_sandbox_leave
  .hidden i6_sandbox_enter, i6_sandbox_leave
i6_sandbox_enter:
  .irp name, rbx, rbp, r12, r13, r14, r15
    push %\name
  .endr
  movq %rsp, i6_sandbox_host_stack(%rip)
  i6_for_each_register i6_load
  ret
i6_sandbox_leave:
  i6_for_each_register i6_save
  movq i6_sandbox_host_stack(%rip), %rsp
  .irp name, r15, r14, r13, r12, rbp, rbx
    pop %\name
  .endr
  ret
  .popsection
)");
#else
void i6_sandbox_enter() { I6_UNREACHABLE(); }
void i6_sandbox_leave() { I6_UNREACHABLE(); }
#endif

namespace i6::internal::mir {
namespace {

// The parts of the mapping, each a whole number of pages on any CPU.
constexpr size_t stops_size = -Sandbox::return_stop;
constexpr size_t data_and_stack_size = size_t{4} << 20;
constexpr size_t code_size = size_t{64} << 20;
constexpr size_t mapping_size = stops_size + data_and_stack_size + code_size;
// Functions compute with addresses, so a failure repeats best if those do. The system need not follow this.
constexpr uint64_t preferred_address = 0x2345'6780'0000;
constexpr size_t word_size = sizeof(uint64_t);

void protect(uint64_t address, size_t size, int protection) {
  I6_CHECK(mprotect(pointer_to<void>(address), size, protection) == 0);
}

// `push number`, `jmp [rip]`, and the address to jump to.
void write_stop(uint8_t* out, uint8_t number) {
  const uint8_t instructions[] = {0x6a, number, 0xff, 0x25, 0, 0, 0, 0};
  const auto target = reinterpret_cast<uint64_t>(&i6_sandbox_leave);
  static_assert(sizeof(instructions) + sizeof(target) == Sandbox::stop_size);
  std::memcpy(out, instructions, sizeof(instructions));
  std::memcpy(out + sizeof(instructions), &target, sizeof(target));
}

void push(Registers& registers, uint64_t word) {
  registers[x64::rsp].low -= word_size;
  *pointer_to<uint64_t>(registers[x64::rsp].low) = word;
}

uint64_t pop(Registers& registers) {
  const uint64_t word = *pointer_to<uint64_t>(registers[x64::rsp].low);
  registers[x64::rsp].low += word_size;
  return word;
}

}  // namespace

Sandbox::Sandbox()
    : mapping_(static_cast<uint8_t*>(mmap(pointer_to<void>(preferred_address), mapping_size,
                                          PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  I6_CHECK(mapping_ != MAP_FAILED);
  for (uint8_t number = 0; return_stop + (number * stop_size) < routine(routine_count); ++number)
    write_stop(mapping_ + (number * stop_size), number);
  protect(base_pointer() + return_stop, stops_size, PROT_READ | PROT_EXEC);
}

Sandbox::~Sandbox() { munmap(mapping_, mapping_size); }

uint64_t Sandbox::base_pointer() const { return reinterpret_cast<uint64_t>(mapping_) + stops_size; }
uint64_t Sandbox::code_start() const { return base_pointer() + data_and_stack_size; }
// Above it are the caller's frame pointer and the return address.
uint64_t Sandbox::frame_pointer() const { return code_start() - (2 * word_size); }

void Sandbox::install(const AssembledCode& code) {
  I6_CHECK(code.bytes.size() <= code_size);
  protect(code_start(), code.bytes.size(), PROT_READ | PROT_WRITE);
  std::memcpy(pointer_to<void>(code_start()), code.bytes.data(), code.bytes.size());
  for (const Relocation relocation : code.relocations) {
    const uint64_t place = code_start() + relocation.position;
    const auto distance = static_cast<int32_t>(base_pointer() + relocation.target - place - sizeof(int32_t));
    std::memcpy(pointer_to<void>(place), &distance, sizeof(distance));
  }
  protect(code_start(), code.bytes.size(), PROT_READ | PROT_EXEC);
}

int32_t Sandbox::start(Registers& registers) {
  registers[x64::base_register].low = base_pointer();
  registers[x64::rsp].low = code_start();
  push(registers, base_pointer() + return_stop);
  push(registers, code_start());
  return resume(registers);
}

int32_t Sandbox::resume(Registers& registers) {
  i6_sandbox_registers = registers;
  i6_sandbox_enter();
  registers = i6_sandbox_registers;
  return return_stop + (static_cast<int32_t>(pop(registers)) * stop_size);
}

}  // namespace i6::internal::mir
