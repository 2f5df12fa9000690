// Frames, and the calling convention.
//
// Every call, to any tier or to C++, passes four things: the callee, a pointer to the caller's array of
// `this` followed by the arguments, the number of arguments, and new.target (undefined for a plain call). The
// callee copies what it wants and reads a missing argument as undefined. It returns a Value, or
// Value::exception() with the exception pending. The realm is not passed: it is that of the running function.
//
// Optimized code that knows its callee may use the *direct* convention instead. It passes `this` and one
// value for each parameter in registers, new.target only if the callee `takes_new_target`, and the number of
// arguments only if it `keeps_arguments`. It calls SharedFunction::direct_entry, which is the callee's
// optimized code or else an adapter to the general convention.
//
// A function that is passed doubles gets a second piece of optimized code, at Bytecode::unboxed_entry, which
// takes them in floating-point registers. It may return `unboxed_result`. While there is
// no such code, the caller boxes the doubles and makes a plain direct call.
//
// Every callee builds a Frame on the native stack, with its registers just below. Frames form a list from
// Isolate::top_frame. Generated code keeps the FrameLink in the frame pointer register, so that the usual
// prologue links it, and sets `top_frame` only when it calls C++. codegen/registers.h has the machine's side.
#pragma once

#include <span>

#include "objects/function.h"

namespace i6::internal {

inline constexpr uint32_t max_direct_parameters = 6;

inline constexpr Value unboxed_result = Value::oddball(Oddball::UnboxedResult);

inline bool has_direct_entry(const Bytecode* bytecode) {
  return bytecode->parameter_count <= max_direct_parameters && !bytecode->uses_arguments;
}

struct FrameHeader {
  // Of an interpreted or baseline frame: so many bytes below its link are its own. They hold its registers,
  // and else nothing that the collector needs: outgoing arguments, and the C++ frames of the interpreter.
  uint32_t extent;
  // Of an optimized frame whose code has been invalidated: where in that its call would have returned to.
  uint32_t return_offset;

  // Generated code fills in these two only if the function's Bytecode `keeps_arguments`.
  const Value* values;
  uint32_t argument_count;

  Value new_target;  // Read it with Frame::target_of_new.
  Value function;
  // The offset of the running instruction, kept up to date across anything that can throw, call or collect.
  // Negative in an optimized frame, where it names the Code, and the return address tells the place.
  int32_t position;
};

struct FrameLink {
  FrameLink* caller;
};

struct Frame : FrameHeader, FrameLink {
  // Links a new frame behind `caller`.
  Frame(FrameLink* caller, Value callee, const Value* arguments, uint32_t count, Value target)
      : FrameHeader{.values = arguments, .argument_count = count, .new_target = target, .function = callee},
        FrameLink{caller} {}

  bool is_optimized() const { return position < 0; }
  static constexpr int32_t position_for_code(uint32_t offset) {
    return ~static_cast<int32_t>(offset / word_size);
  }
  Code* optimized_code(const Heap& heap) const {
    I6_ASSERT(is_optimized());
    return heap.at<Code>(static_cast<intptr_t>(~position) * word_size);
  }
  // Optimized code does not store a new.target that must be undefined.
  Value target_of_new(const Heap& heap) const {
    const bool is_stored = !is_optimized() || function.as<JSCallable>(heap)->shared->takes_new_target();
    return is_stored ? new_target : Value::undefined();
  }
  // From now on the frame reaches down to this address.
  void extend_to(uintptr_t lowest) {
    extent = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(static_cast<FrameLink*>(this)) - lowest);
  }
  Frame* previous() const { return static_cast<Frame*>(caller); }
  // Of an interpreted or baseline frame.
  Value* registers(const Bytecode* bytecode) {
    return reinterpret_cast<Value*>(this) - bytecode->register_count;
  }
};

// The frame of a native function.
struct Arguments : Frame {
  using Frame::Frame;

  uint32_t size() const { return argument_count; }
  I6_INLINE Value operator[](size_t index) const {
    return index < argument_count ? values[index + 1] : Value::undefined();
  }
  Value receiver() const { return values[0]; }
  // The arguments from `first` on.
  std::span<const Value> rest(uint32_t first = 0) const {
    return first < argument_count ? std::span(values + 1 + first, argument_count - first)
                                  : std::span<const Value>();
  }
  bool is_construct() const { return !new_target.is_undefined(); }
  // What a native closure was created with.
  Value captured(const Heap& heap) const { return function.as<JSFunction>(heap)->context; }
};

class Isolate;
using NativeFunction = Completion<Value> (*)(Isolate&, const Arguments&);

// One running call, as a stack trace shows it. An optimized frame stands for several.
struct Activation {
  JSCallable* function;
  uint32_t offset;  // In the function's bytecode, unless it is native.
  bool is_construct;
};

// Visits the running calls, innermost first. It allocates nothing in the heap.
class ActivationIterator {
 public:
  explicit ActivationIterator(Isolate& isolate);

  bool done() const { return frame_ == nullptr; }
  const Activation& operator*() const { return current_; }
  const Activation* operator->() const { return &current_; }
  void advance();

  // Unlike the rest, these two may allocate.
  //
  // It is the hole in a derived constructor before `super`. For a strict function, which shows its receiver
  // to nobody, it may be a copy of an object that optimized code has done without.
  Value read_receiver() const;
  // Appends the arguments of the current call, whose Bytecode `exposes_arguments`. A parameter gives its
  // present value.
  void read_arguments(ValueList& arguments) const;

 private:
  void load();

  Isolate& isolate_;
  Frame* frame_;
  uint32_t depth_ = 0;  // Of inlining, counted from the innermost call.
  bool has_outer_ = false;
  Activation current_{};
};

}  // namespace i6::internal
