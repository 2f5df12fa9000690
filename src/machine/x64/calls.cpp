// Calls, tail calls and returns. A callee removes its arguments from the stack.
#include "base/check.h"
#include "machine/x64/emitter.h"

namespace i6::internal::mir::x64 {

void Emitter::emit_call(const Step& step) {
  const Operand* results = operand_;
  while (operand_->role == Operand::Role::Result) ++operand_;
  const std::span<const Operand> defined(results, operand_);
  const Argument argument_size = take();
  const Argument target = take();
  const auto callee = static_cast<Callee>(step.detail);
  if (callee == Callee::Itself) {
    call(entry_);
  } else if (target.is_immediate()) {
    call_code(target.number);
  } else {
    emit(encodings::indirect, Size::Default, encodings::call_extension, target);
  }
  note_return_address(step);
  if (argument_size.number != 0) apply(Arithmetic::Subtract, Size::Wide, rsp, argument_size);
  for (const Operand& result : defined) {
    const Type result_type = function_.type_of(result.value());
    if (callee == Callee::Foreign && is_integer(result_type) && !is_wide(result_type))
      extend(result_type, Access::Unsigned32, result.reg, result.reg);
  }
}

void Emitter::emit_tail_call(const Step& step) {
  leave_frame_for_tail_call(take().number);
  const Argument target = take();
  if (static_cast<Callee>(step.detail) == Callee::Itself) {
    jump(entry_);
  } else if (target.is_immediate()) {
    jump_to_code(target.number);
  } else {
    emit(encodings::indirect, Size::Default, encodings::jmp_extension, target);
  }
}

// Moves the outgoing arguments so that they end where the incoming ones do, with the return address below
// them. All general registers may hold arguments, so none is used.
void Emitter::leave_frame_for_tail_call(int32_t argument_size) {
  constexpr int32_t chunk_size = 16;
  const auto move_up = [&](int32_t size, int32_t offset_from_frame) {
    // From the top down, since the two places may overlap.
    for (int32_t offset = size - chunk_size; offset >= 0; offset -= chunk_size)
      copy(Type::V128, Argument::memory(rbp, offset_from_frame + offset), Argument::memory(rsp, offset));
  };
  const int32_t distance = static_cast<int32_t>(function_.source.incoming_size) - argument_size;
  if (distance == 0) {
    move_up(argument_size, frame_record_size);
    put(encodings::leave, 1);
    return;
  }
  // The frame's record must move too. A copy of it below the arguments makes them one block.
  emit(encodings::indirect, Size::Default, encodings::push_extension,
       Argument::memory(rbp, sizeof(uint64_t)));
  emit(encodings::indirect, Size::Default, encodings::push_extension, Argument::memory(rbp, 0));
  move_up(frame_record_size + argument_size, distance);
  load_address(Size::Wide, rsp, Argument::memory(rbp, distance));
  emit_short(encodings::pop, Size::Default, rbp);
}

void Emitter::emit_return() {
  put(encodings::leave, 1);
  const uint32_t argument_size = function_.source.incoming_size;
  if (argument_size == 0) {
    put(encodings::ret, 1);
    return;
  }
  I6_CHECK(argument_size <= UINT16_MAX);
  put(encodings::ret_and_pop, 1);
  put(argument_size, sizeof(uint16_t));
}

}  // namespace i6::internal::mir::x64
