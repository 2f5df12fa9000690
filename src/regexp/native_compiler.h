// Compiles a program to machine code. Its parts are in native_compiler.cpp (instructions), native_sets.cpp
// (testing one character) and native_scans.cpp (passing over many). Private to this folder.
//
// The machine's state fits in the registers that a C function may overwrite, so the code has no frame and a
// short match costs little more than a call. That takes the scratch registers too, and so rules out the
// operations of the assembler that overwrite them. Lookup tables follow the code.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "codegen/macro_assembler.h"
#include "regexp/matcher.h"

namespace i6::internal::regexp {

class NativeCompiler : MacroAssembler {
 public:
  using Vector = std::array<uint8_t, 16>;

  explicit NativeCompiler(const Program& program);

  std::vector<uint8_t> compile();

 private:
  enum class Membership : uint8_t { Inside, Outside };

  static constexpr int32_t vector_units = sizeof(Vector);

  static constexpr Register state = registers::c_arguments[0];
  static constexpr Register subject = registers::c_arguments[1];
  static constexpr Register position = registers::c_arguments[2];
  static constexpr Register register_file = registers::c_arguments[4];
  static constexpr Register top = registers::c_arguments[5];  // Of the backtrack stack.
  static constexpr Register tables = registers::second_scratch;
  static constexpr Register length = registers::scratch;
  // These two and the vector registers hold nothing from one instruction to the next.
  static constexpr Register work = registers::c_target;
  static constexpr Register spare = registers::c_arguments[3];

  Width unit_width() const { return unit_size_ == 1 ? Width::Byte : Width::Half; }
  Address unit_address(Register index, int32_t offset = 0) const {
    return {subject, offset * unit_size_, index, static_cast<uint8_t>(unit_size_ == 1 ? 0 : 1)};
  }
  void load_unit(Register target, Address unit) { extend(target, unit, unit_width(), Signedness::Unsigned); }

  // native_compiler.cpp
  void emit_entry();
  void emit(const Instruction& instruction, uint32_t index);
  void emit_require_ahead(int32_t units, Label otherwise);
  void emit_literal(const Instruction& instruction, Label otherwise);
  void emit_code_point(const Instruction& instruction, uint32_t index, Label otherwise);
  void emit_surrogate_pair(uint32_t set, Label matched, Label otherwise);
  void reject_unlike_first_units(Address group_start, Label otherwise);
  void emit_backreference(const Instruction& instruction, uint32_t index, Label otherwise);
  void emit_step_over(uint32_t index, Label otherwise);
  void emit_store_position(Address target, int32_t distance);
  void emit_give_back(const Instruction& instruction, Label exhausted);
  void emit_backtrack();
  void emit_loop(Label head);
  void emit_poll();
  void emit_result(MatchResult result);
  void emit_exits();
  void call_helper(std::optional<Label>& helper);
  void emit_helper(std::optional<Label> helper, int32_t anchored_function);
  void push_word(Register source);
  void pop_word(Register target);

  // native_sets.cpp. The tests take the unit in `work`, and overwrite it.
  void branch_on_set(uint32_t set, char32_t max, Membership membership, Label target);
  void branch_on_wide_unit(uint32_t set, Label inside, Label outside);
  void branch_on_range(CodePointRange range, Membership membership, Label target);
  void search_ranges(CodePointRanges ranges, Label inside, Label outside);
  bool has_every_unit(uint32_t set) const;
  int32_t byte_table_for(uint32_t set);
  int32_t bitmap_for(uint32_t set, const CodePointSet& members);

  // native_scans.cpp
  void emit_scan(const Instruction& instruction);
  void emit_vector_scan(const PackedSet& set, Register end);
  void emit_search(Label otherwise);
  void emit_vector_search(Label found, Label otherwise);
  void load_prefilter_constants();
  void apply_prefilters(Register index);
  void load_units(Register target, Register index, int32_t offset, VectorOperation narrowing);
  void test_bytes(Register bytes, Register table, Membership membership);
  void advance_to_first_lane();
  void load_constant(Register target, const Vector& value);

  const Program& program_;
  int32_t unit_size_;
  std::vector<Label> labels_;  // By instruction.
  Label data_start_;
  Label interrupted_;
  Label out_of_memory_;
  // The code that calls each of the two C++ functions, if any instruction needs it.
  std::optional<Label> step_over_;
  std::optional<Label> grow_stack_;
  size_t compared_ranges_ = 0;  // By `emit_surrogate_pair`.
  std::vector<uint8_t> data_;
  std::map<uint32_t, int32_t> byte_tables_;  // By set.
  std::map<uint32_t, int32_t> bitmaps_;
};

}  // namespace i6::internal::regexp
