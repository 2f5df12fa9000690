// Looking into an optimized frame, at the safepoint where it has stopped.
//
//   | caller's frame pointer | FrameHeader | slots | outgoing values | return address | RegisterDump |
//   ^ frame pointer                                                  ^ stack pointer
#pragma once

#include "codegen/routines.h"
#include "optimizer/deopt/deopt_data.h"
#include "runtime/isolate.h"

namespace i6::internal {

class OptimizedFrame {
 public:
  OptimizedFrame(Isolate& isolate, Frame* frame);

  Code* code() const { return code_; }
  const Safepoint& safepoint() const { return *safepoint_; }
  // The calls that it stands for. Each gives null where there is none.
  const DeoptFrame* innermost_call() const { return call_at(safepoint_->frame); }
  const DeoptFrame* caller_of(const DeoptFrame* call) const { return call_at(call->parent); }
  const DeoptFrame* call_at_depth(uint32_t depth) const;
  // The frame whose loop the code has entered, or null.
  Frame* entered_frame() const;

  std::span<const DeoptValue> values_of(const DeoptFrame* call) const { return values_in(call->values); }
  // It allocates for a number that is not tagged. `objects` are from `create_objects`.
  Value read(DeoptValue value, std::span<const Value> objects = {}) const;
  // Appends all the values of the call, with zero for the dead ones.
  void read_all(const DeoptFrame* call, std::span<const Value> objects, ValueList& values) const;
  bool has_objects() const { return !list(safepoint_->objects).empty(); }
  // Allocates the objects that escape analysis has removed.
  void create_objects(ValueList& objects) const;
  RegisterDump& saved_registers() const;

  void describe_roots(const Frame* inner, StackMap& map) const;
  // C++ saves some registers in its frames, where a dead value could not be told from a live one.
  void clear_dead_registers() const;
  // For a frame that is done with, but stays on the stack.
  void clear() const;
  // Makes the call that is under way return to the deoptimizer.
  void deoptimize_on_return() const;

 private:
  template <typename T>
  T& at(int32_t offset) const {
    return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(static_cast<FrameLink*>(frame_)) + offset);
  }
  const std::byte*& return_address() const { return at<const std::byte*>(-size_ + return_address_offset); }
  uint32_t return_offset() const;
  const DeoptFrame* call_at(uint32_t index) const;
  std::span<const uint32_t> list(uint32_t start) const {
    return list_in(data_->lists->view<uint32_t>(), start);
  }
  std::span<const DeoptValue> values_in(TableRange range) const {
    return range.of(data_->values->view<DeoptValue>());
  }
  const DeoptObject& object_at(uint32_t index) const { return data_->objects->view<DeoptObject>()[index]; }
  uint64_t bits_of(MachineValue value, ir::Form form) const;

  Isolate& isolate_;
  Frame* frame_;
  Code* code_;
  const DeoptData* data_;
  int32_t size_;
  const Safepoint* safepoint_;
};

// IsolateHooks.
void describe_optimized_roots(Isolate& isolate, Frame* frame, const Frame* inner, StackMap& map);
bool describe_optimized_frame(Isolate& isolate, Frame* frame, uint32_t depth, Activation& activation);
Value read_optimized_receiver(Isolate& isolate, Frame* frame, uint32_t depth);

}  // namespace i6::internal
