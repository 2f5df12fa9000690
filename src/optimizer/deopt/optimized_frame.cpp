#include "optimizer/deopt/optimized_frame.h"

#include <algorithm>

#include "codegen/code_space.h"
#include "machine/target.h"
#include "optimizer/ir/graph.h"
#include "runtime/calls/frame_roots.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {

using ir::FrameState;

OptimizedFrame::OptimizedFrame(Isolate& isolate, Frame* frame)
    : isolate_(isolate),
      frame_(frame),
      code_(frame->optimized_code(isolate)),
      data_(DeoptData::of(code_)),
      size_(data_->frame_size->to_smi()) {
  const std::span<Safepoint> safepoints = data_->safepoints->view<Safepoint>();
  const auto found = std::ranges::lower_bound(safepoints, return_offset(), {}, &Safepoint::return_offset);
  I6_CHECK(found != safepoints.end() && found->return_offset == return_offset());
  safepoint_ = &*found;
}

uint32_t OptimizedFrame::return_offset() const {
  const auto offset = static_cast<uintptr_t>(return_address() - isolate_.at<std::byte>(code_->start));
  return offset < code_->size ? static_cast<uint32_t>(offset) : frame_->return_offset;
}

void OptimizedFrame::deoptimize_on_return() const {
  I6_ASSERT(safepoint_->can_deoptimize());
  frame_->return_offset = safepoint_->return_offset;
  return_address() = isolate_.at<std::byte>(CodeSpace::of(isolate_)->routines().deoptimize_on_return);
}

const DeoptFrame* OptimizedFrame::call_at_depth(uint32_t depth) const {
  const DeoptFrame* call = innermost_call();
  for (; depth != 0; --depth) call = caller_of(call);
  return call;
}

const DeoptFrame* OptimizedFrame::call_at(uint32_t index) const {
  return index == DeoptFrame::none ? nullptr : &data_->frames->view<DeoptFrame>()[index];
}

Frame* OptimizedFrame::entered_frame() const {
  if (!data_->entry().is_loop()) return nullptr;
  return static_cast<Frame*>(
      reinterpret_cast<FrameLink*>(const_cast<Value*>(frame_->values)));  // NOLINT(*-const-cast)
}

RegisterDump& OptimizedFrame::saved_registers() const {
  return reinterpret_cast<RegisterDump*>(&return_address())[-1];
}

uint64_t OptimizedFrame::bits_of(MachineValue value, ir::Form form) const {
  for (const uint32_t bits : list(safepoint_->registers)) {
    if (MachineValue(bits).id() == value.id()) return saved_registers()[MachineValue(bits).reg()];
  }
  I6_ASSERT(value.slot_offset() != 0);
  return form == ir::Form::Float64 ? at<uint64_t>(value.slot_offset()) : at<uint32_t>(value.slot_offset());
}

Value OptimizedFrame::read(DeoptValue value, std::span<const Value> objects) const {
  uint64_t bits = value.payload;
  switch (value.source) {
    case DeoptValue::Source::Bits: break;
    case DeoptValue::Source::Constant: return code_->constants->get(value.payload).strong();
    case DeoptValue::Source::Double:
      return make_number(isolate_, data_->doubles->view<Unaligned<double>>()[value.payload]);
    case DeoptValue::Source::Header: return at<Value>(static_cast<int32_t>(value.payload));
    case DeoptValue::Source::Machine: bits = bits_of(MachineValue(value.payload), value.form); break;
    case DeoptValue::Source::Object: {
      const std::span<const uint32_t> indexes = list(safepoint_->objects);
      const auto id_of = [&](uint32_t index) { return object_at(index).id; };
      return objects[std::ranges::find(indexes, value.payload, id_of) - indexes.begin()];
    }
  }
  switch (value.form) {
    case ir::Form::Int32: return make_integer(isolate_, static_cast<int32_t>(bits));
    case ir::Form::Uint32: return make_integer(isolate_, static_cast<uint32_t>(bits));
    case ir::Form::Float64: return make_number(isolate_, std::bit_cast<double>(bits));
    default: return Value::from_bits(static_cast<uint32_t>(bits));
  }
}

void OptimizedFrame::read_all(const DeoptFrame* call, std::span<const Value> objects,
                              ValueList& values) const {
  const size_t first = values.size();
  values.resize(first + call->value_count);
  for (const DeoptValue value : values_of(call)) {
    const Value found = read(value, objects);
    values[first + value.index] = found;
  }
}

// All are allocated first, since they may refer to each other.
void OptimizedFrame::create_objects(ValueList& objects) const {
  const std::span<const uint32_t> indexes = list(safepoint_->objects);
  for (const uint32_t index : indexes) {
    const std::span<const DeoptValue> words = values_in(object_at(index).values);
    auto* cell = isolate_.allocate<Cell>(read(words[0]), object_at(index).word_count * word_size);
    if (cell->layout().item_size != 0) cell->at_byte(word_size) = read(words[1]);
    objects.push_back(cell);
  }
  for (size_t number = 0; number < indexes.size(); ++number) {
    const DeoptObject& record = object_at(indexes[number]);
    const ir::BoxedWords boxed{record.double_words, record.integer_words};
    for (const DeoptValue word : values_in(record.values).subspan(1)) {
      const Value value = read(word, objects);
      const Representation representation = boxed.representation_of(word.index);
      const auto* doubles = objects[number].try_as<DoubleArray>(isolate_);
      if (doubles != nullptr && representation == Representation::Float64) {
        doubles->set_value((word.index / 2) - 1, value);
        continue;
      }
      JSObject::store_in_field(objects[number].as<Cell>(isolate_)->at_byte(size_t{word.index} * word_size),
                               representation, value);
    }
  }
}

void OptimizedFrame::describe_roots(const Frame* inner, StackMap& map) const {
  I6_ASSERT(!safepoint_->is_exit());  // The deoptimizer pauses the collector.
  const Roots& roots = safepoint_->roots;
  map.add_root(code_);
  for (const uint32_t offset : list(roots.tagged_slots))
    map.add_root(at<Value>(static_cast<int32_t>(offset)));
  const void* lowest = &return_address();
  if (safepoint_->saves_registers()) {
    lowest = &saved_registers();
    for (const mir::Register reg : mir::RegisterSet::from_bits(roots.tagged_registers))
      map.add_root(Value::from_bits(static_cast<uint32_t>(saved_registers()[reg])));
  }

  // The callee then has its arguments, and what lies between the two frames only passes on the result.
  const bool has_called = safepoint_->kind == SafepointKind::ScriptCall && inner != nullptr &&
                          !inner->function.as<JSCallable>(isolate_)->shared->is(SharedFunction::IsNative);
  if (has_called) {
    lowest = inner;
  } else {
    for (const Value value : std::span(&at<Value>(-size_), safepoint_->list_size)) map.add_root(value);
  }

  // This frame has taken the place of one that it has entered, and of the C++ frames between the two.
  const Frame* entered = entered_frame();
  const Frame* outermost = entered != nullptr ? entered : frame_;
  if (entered != nullptr) describe_header(isolate_, entered, map);
  describe_arguments(outermost, code_->function->bytecode, map);
  map.exclude(lowest, outermost);
}

void OptimizedFrame::clear_dead_registers() const {
  const auto live = mir::RegisterSet::from_bits(safepoint_->roots.live_registers);
  for (const mir::Register reg : mir::target::general_registers - live) saved_registers()[reg] = 0;
}

void OptimizedFrame::clear() const {
  saved_registers() = {};
  std::fill(&at<std::byte>(-size_), reinterpret_cast<std::byte*>(frame_), std::byte{0});
}

void describe_optimized_roots(Isolate& isolate, Frame* frame, const Frame* inner, StackMap& map) {
  OptimizedFrame(isolate, frame).describe_roots(inner, map);
}

bool describe_optimized_frame(Isolate& isolate, Frame* frame, uint32_t depth, Activation& activation) {
  const OptimizedFrame optimized(isolate, frame);
  const DeoptFrame* call = optimized.call_at_depth(depth);
  if (call == nullptr) return false;
  const bool is_inlined = optimized.caller_of(call) != nullptr;
  activation.offset = call->offset;
  for (const DeoptValue value : optimized.values_of(call)) {
    if (value.index > FrameState::new_target) break;
    // Only a call that cannot throw does without a closure, and that is in no stack trace.
    if (value.source == DeoptValue::Source::Object) continue;
    if (value.index == FrameState::closure)
      activation.function = optimized.read(value).as<JSCallable>(isolate);
    if (value.index == FrameState::new_target && is_inlined)
      activation.is_construct = !optimized.read(value).is_undefined();
  }
  return is_inlined;
}

Value read_optimized_receiver(Isolate& isolate, Frame* frame, uint32_t depth) {
  const OptimizedFrame optimized(isolate, frame);
  const DeoptFrame* call = optimized.call_at_depth(depth);
  if (call == nullptr) return Value::undefined();
  for (const DeoptValue value : optimized.values_of(call)) {
    if (value.index != FrameState::first_register + this_register) continue;
    ValueList objects(isolate);
    if (value.source == DeoptValue::Source::Object) optimized.create_objects(objects);
    return optimized.read(value, objects);
  }
  return Value::undefined();
}

}  // namespace i6::internal
