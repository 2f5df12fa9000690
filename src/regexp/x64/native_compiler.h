// The x86-64 compiler for regular expressions. Its parts are in native_compiler.cpp (instructions) and
// native_sets.cpp (testing characters, one or sixteen at a time).
//
// The machine's state fits in the registers that a C function may clobber, so the code has no frame and a
// short match costs little more than a call. Lookup tables follow the code.
#pragma once

#include <xbyak/xbyak.h>

#include <array>
#include <map>
#include <vector>

#include "regexp/program.h"

namespace i6::internal::regexp {

class NativeCompiler : Xbyak::CodeGenerator {
 public:
  NativeCompiler(const Program& program, std::span<uint8_t> buffer);

  std::vector<uint8_t> compile();

 private:
  using Label = Xbyak::Label;
  using Reg64 = Xbyak::Reg64;
  using Xmm = Xbyak::Xmm;
  using Vector = std::array<uint8_t, 16>;

  enum class Branch : uint8_t { IfInside, IfOutside };

  static constexpr int vector_units = sizeof(Vector);

  Xbyak::RegExp unit_address(const Reg64& index, int32_t offset = 0) const {
    return subject_ + (index * static_cast<int>(unit_size_)) + (offset * static_cast<ptrdiff_t>(unit_size_));
  }
  Xbyak::Address register_at(uint32_t number) const {
    return dword[registers_ + (size_t{number} * sizeof(int32_t))];
  }
  void load_unit(const Xbyak::Reg32& destination, const Xbyak::RegExp& address);

  // Instructions.
  void emit_entry();
  void emit(const Instruction& instruction, uint32_t index);
  void emit_literal(const Instruction& instruction, const Label& otherwise);
  void emit_code_point(const Instruction& instruction, uint32_t index, const Label& otherwise);
  void emit_backreference(const Instruction& instruction, uint32_t index, const Label& otherwise);
  void emit_step_over(uint32_t index, const Label& otherwise);
  void emit_give_back(const Instruction& instruction, const Label& exhausted);
  void emit_backtrack();
  void emit_loop(const Label& head);
  void emit_poll();
  void emit_exits();
  void push_word(const Xbyak::Reg32& source);
  void pop_word(const Xbyak::Reg32& destination);

  // Sets. The tests take the unit in eax, and clobber it.
  void branch_on_set(uint32_t set, char32_t max, Branch branch, const Label& target);
  void branch_on_wide_unit(uint32_t set, const Label& inside, const Label& outside);
  void compare_with_range(CodePointRange range);
  void emit_scan(const Instruction& instruction);
  void emit_vector_scan(const PackedSet& set, const Reg64& end);
  void emit_search(const Label& otherwise);
  void emit_vector_search(const Label& found, const Label& otherwise);
  void apply_prefilters(const Reg64& index);
  void find_outsiders(const Xmm& bytes, const Xmm& table);
  void advance_to_lowest_lane();
  void load_constant(const Xmm& destination, const Vector& value);
  size_t add_data(std::span<const uint8_t> bytes);

  const Reg64 state_ = rdi;
  const Reg64 subject_ = rsi;
  const Reg64 position_ = rdx;
  const Reg64 registers_ = r8;
  const Reg64 top_ = r9;  // Of the backtrack stack.
  const Reg64 tables_ = r10;
  const Reg64 length_ = r11;
  // rax, rcx and the vector registers hold nothing from one instruction to the next.

  const Program& program_;
  uint32_t unit_size_;
  std::vector<Label> labels_;  // By instruction.
  Label data_start_;
  Label interrupted_;
  Label out_of_memory_;
  Label call_function_;
  std::vector<uint8_t> data_;
  std::map<uint32_t, size_t> byte_tables_;  // By set.
  std::map<uint32_t, size_t> wide_bitmaps_;
};

}  // namespace i6::internal::regexp
