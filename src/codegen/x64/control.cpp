// Labels, jumps, calls and frames.
#include <cstring>

#include "codegen/x64/encoder.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

using x64::features;

static_assert(trap_byte == encodings::int3);

constexpr uint32_t slot_size = sizeof(void*);

// The return address and the saved registers are pushed. What is left of the frame lies below them.
uint32_t pushed_size(RoutineFrame routine) { return (1 + routine.saved.size()) * slot_size; }

uint32_t whole_size(RoutineFrame routine) {
  return (pushed_size(routine) + routine.local_size + stack_alignment - 1) & -stack_alignment;
}

}  // namespace

bool can_generate_code() { return features().has_sse42; }

uint64_t cpu_identity() {
  return (features().has_avx ? 1 : 0) | (features().has_bmi ? 2 : 0) | (features().has_sse42 ? 4 : 0) |
         (features().has_avx2 ? 8 : 0);
}

void relocate(uint8_t* code, int32_t start, Relocation relocation) {
  const int32_t instruction_end = start + static_cast<int32_t>(relocation.position + sizeof(int32_t));
  const int32_t distance = relocation.target - instruction_end;
  std::memcpy(code + relocation.position, &distance, sizeof(distance));
}

MacroAssembler::MacroAssembler(size_t expected_size) : encoder_(std::make_unique<Encoder>(expected_size)) {}
MacroAssembler::~MacroAssembler() = default;

AssembledCode MacroAssembler::finish() { return encoder_->finish(); }
uint32_t MacroAssembler::position_of(Label label) const { return encoder_->position_of(to_x64(label)); }

Label MacroAssembler::new_label() { return static_cast<Label>(encoder_->new_label()); }
void MacroAssembler::bind(Label label) { encoder_->bind(to_x64(label)); }
Label MacroAssembler::here() { return static_cast<Label>(encoder_->here()); }
void MacroAssembler::align(uint32_t bytes) { encoder_->align(bytes); }

void MacroAssembler::jump(Label label) { encoder_->jump(to_x64(label)); }
void MacroAssembler::jump(Register target) {
  encoder_->emit(encodings::indirect, encodings::jmp_extension, target);
}

void MacroAssembler::jump_through_table(Register index, std::span<const Label> targets) {
  const Label table = new_label();
  load_address(scratch, table);
  extend(index, Address{scratch, 0, index, 2}, Width::Word, Signedness::Signed);
  add(index, scratch, Width::Pointer);
  jump(index);
  bind(table);
  for (const Label target : targets) encoder_->put_distance(to_x64(table), to_x64(target));
}

void MacroAssembler::jump_to_code(int32_t target) { encoder_->jump_to_code(target); }
void MacroAssembler::trap() { encoder_->put(encodings::int3, 1); }

void MacroAssembler::call(Register target) {
  encoder_->emit(encodings::indirect, encodings::call_extension, target);
}
void MacroAssembler::call_code(int32_t target) { encoder_->call_code(target); }
void MacroAssembler::return_to_caller() { encoder_->put(encodings::ret, 1); }

void MacroAssembler::enter_frame(uint32_t size) {
  I6_ASSERT(size % stack_alignment == 0);
  encoder_->emit_short(encodings::push, x64::Size::Default, frame);
  move_pointer(frame, stack);
  subtract(stack, size, Width::Pointer);
}

void MacroAssembler::leave_frame(uint32_t size) {
  add(stack, size, Width::Pointer);
  encoder_->emit_short(encodings::pop, x64::Size::Default, frame);
}

void MacroAssembler::leave_current_frame() { encoder_->put(encodings::leave, 1); }

void MacroAssembler::enter_routine(RoutineFrame routine) {
  I6_ASSERT((routine.saved & x64::float_registers).is_empty());
  for (const Register reg : routine.saved) encoder_->emit_short(encodings::push, x64::Size::Default, reg);
  const uint32_t rest = whole_size(routine) - pushed_size(routine);
  if (rest != 0) subtract(stack, rest, Width::Pointer);
}

void MacroAssembler::leave_routine(RoutineFrame routine) {
  const uint32_t rest = whole_size(routine) - pushed_size(routine);
  if (rest != 0) add(stack, rest, Width::Pointer);
  while (!routine.saved.is_empty()) {
    const auto last = static_cast<Register>(std::bit_width(routine.saved.bits()) - 1);
    encoder_->emit_short(encodings::pop, x64::Size::Default, last);
    routine.saved.remove(last);
  }
}

Address MacroAssembler::stack_arguments() { return {stack, slot_size}; }
Address MacroAssembler::stack_arguments(RoutineFrame routine) {
  return {stack, static_cast<int32_t>(whole_size(routine))};
}

}  // namespace i6::internal
