// The macro assembler, with what all generated code needs to know about values, cells and frames.
#pragma once

#include "bytecode/instructions.h"
#include "codegen/macro_assembler.h"
#include "objects/typed_array.h"
#include "runtime/isolate.h"

// The byte offset of a member, as the assembler takes it.
#define I6_OFFSET(type, member) static_cast<int32_t>(offsetof(type, member))

namespace i6::internal {

// A field of the cell that a register refers to: cage + value + offset - 1.
constexpr Address field(Register cell, int32_t offset) {
  return {registers::cage, offset - static_cast<int32_t>(Value::reference_tag), cell};
}
// The same through a weak reference.
constexpr Address weak_field(Register cell, int32_t offset) {
  return field(cell, offset - static_cast<int32_t>(Value::weak_bit));
}
constexpr Address map_field(Register cell) { return field(cell, 0); }
constexpr Address isolate_field(int32_t offset) { return {registers::cage, offset}; }
// The frame register points at the FrameLink, which follows the header.
constexpr Address frame_field(int32_t header_offset) {
  return {registers::frame, header_offset - static_cast<int32_t>(sizeof(FrameHeader))};
}

inline constexpr Address position_field = frame_field(I6_OFFSET(FrameHeader, position));
inline constexpr Address extent_field = frame_field(I6_OFFSET(FrameHeader, extent));
inline constexpr Address poll_limit = isolate_field(I6_OFFSET(Isolate, poll.limit));
inline constexpr Address top_frame_field = isolate_field(I6_OFFSET(Isolate, top_frame));

class ValueAssembler : public MacroAssembler {
 public:
  using MacroAssembler::MacroAssembler;

  // A place in a cell that never moves. It may take `second_scratch`.
  Address fixed_address(uint32_t cage_offset);
  Address fixed_address(const void* place) { return fixed_address(cage::offset_of(place)); }

  void jump_if_smi(Operand value, Label label) {
    branch(value, Condition::ShareNoBits, Value::reference_tag, label);
  }
  void jump_if_not_smi(Operand value, Label label) {
    branch(value, Condition::ShareBits, Value::reference_tag, label);
  }
  void untag_smi(Register target, Operand smi) { shift(Shift::Right, target, smi, 1); }
  void jump_if_not_object(Register value, Label label);
  void jump_if_not_string(Register value, Label label);
  // `cell` is no Smi. The condition is ShareBits or ShareNoBits.
  void branch_on_map_flag(Register cell, Map::Flag flag, Condition condition, Label label);

  // Jumps if the answer equals `sense`, and otherwise goes on. It keeps `value`.
  void jump_if_type(Register value, TypeTest type_test, bool sense, Label label);

  // The write barrier, for a field addressed with `field` or `fixed_address`.
  void record_write(Address written);
  void store_with_barrier(Address target, Register value);

  // Leaves a reference to zeroed memory, still without a map.
  void allocate(Register target, Operand size, Label if_full);
  // Gives a new object its map, and no properties or elements.
  void initialize_object(Register object, Operand map);

  // Numbers. A failed conversion leaves its source as it was, unless that is also its target.
  void load_number(Register target, Register value, Label if_not_number);
  void double_to_exact_int32(Register target, Register source, Label if_inexact);
  void box_double(Register target, Register source, Label if_full);
  void allocate_number(Register target, Register source, Value map, Label if_full);
  // Goes on, with the number in `target`, if `cell` is a MutableBox.
  void load_from_box(Register target, Register cell, Label otherwise);
  // `source` holds an int32 or a uint32, and is not `target`.
  void box_integer(Register target, Register source, Signedness signedness, Label if_full);
  // So that a NaN from outside cannot pass for the hole.
  void canonicalize_nan(Register number);

  // Elements of a typed array, other than Float16 and the BigInt kinds.
  void load_typed_integer(Register target, Operand element, ElementsKind kind);
  void clamp_to_byte(Register target, Register source);
  // Of a string that is flat or a slice. `index` is an integer in range. `target` may be either input.
  void load_character(Register target, Register string, Register index, Label if_rope, Label if_wide);
  // The rest of that, at `if_wide`.
  void load_wide_character(Register target);

  // As OrderedTable::find, in an object in dictionary mode. The entry's address is relative to `holder`.
  Address find_in_dictionary(Register object, Register name, Register holder, Label if_absent);

  // As data_cache::position_of. `target` is neither input.
  void locate_data_entry(Register target, Register map, Operand name);
  // Loads a value that the data cache has as Kind::InObject. `target` is written only then. `name` is no Smi.
  void load_cached_field(Register target, Register object, Register map, Operand name, Label otherwise);

  // Goes on if `prototype` is on the chain of `value`. Overwrites neither.
  void walk_prototype_chain(Register value, Operand prototype, Label if_absent, Label if_proxy);

  // Calls a C++ function that takes the isolate first, and whose other arguments are in place. It may throw,
  // collect or look at the stack.
  template <typename Function>
  void call_runtime(Function* function) {
    leave_generated_code();
    load_c_function(to_anchored(function));
    call(registers::c_target);
  }
  template <typename Function>
  void tail_call_runtime(Function* function) {
    leave_generated_code();
    load_c_function(to_anchored(function));
    jump(registers::c_target);
  }
  void leave_generated_code();
  // Generated code leaves stale values in the registers that C++ preserves, and so saves in its own frames.
  void clear_c_preserved();
  // Into `c_target`.
  void load_c_function(Operand anchored);

  // Calls whatever is in `callee`, with the other registers of the convention set.
  void call_callee();
  void load_entry(Register target, Address entry);

  // The start of every function: links a frame of `size` bytes, and fills in its header but for the position.
  void enter_function(uint32_t size, bool keeps_arguments);
  // Before `enter_function`, for a frame so large that it could overshoot the stack's reserve. Throws from
  // the caller.
  void check_room_for_frame(uint32_t size);
  static uint32_t frame_size_for(uint32_t bytes_below_header) {
    return (bytes_below_header + sizeof(FrameHeader) + stack_alignment - 1) & -stack_alignment;
  }
};

}  // namespace i6::internal
