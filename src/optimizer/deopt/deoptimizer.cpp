#include "optimizer/deopt/deoptimizer.h"

#include <alloca.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/system/native_stack.h"
#include "bytecode/decoder.h"
#include "interpreter/interpreter.h"
#include "objects/observer.h"
#include "optimizer/deopt/optimized_frame.h"
#include "optimizer/ir/graph.h"
#include "optimizer/tiering.h"
#include "runtime/errors/places.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {
namespace {

using ir::FrameState;

// The objects that `f.arguments` has had to allocate for frames that did without them. Such a frame is
// deoptimized as soon as it is returned to, and goes on with these very objects.
struct RebuiltObjects {
  explicit RebuiltObjects(Isolate& /*isolate*/) {}

  static std::map<const Frame*, ValueList>& of(Isolate& isolate) {
    return isolate.service<RebuiltObjects>(Service::RebuiltObjects).by_frame;
  }

  std::map<const Frame*, ValueList> by_frame;
};

// Does what is left of the instruction at the frame's position, given the result of its call.
void complete_instruction(Isolate& isolate, Frame* frame, const Bytecode* bytecode, Value result) {
  const Decoder at(bytecode, frame->position);
  Value* registers = frame->registers(bytecode);
  uint32_t next = at.next_offset();
  if (at.opcode() >= Opcode::JumpIfEqual && at.opcode() <= Opcode::JumpIfGreaterOrEqual) {
    if (result.is_true() == (at.as<op::JumpIfLess>().sense != 0)) next = at.as<op::JumpIfLess>().target;
  } else if (at.opcode() == Opcode::StepIterator) {
    const auto& step = at.as<op::StepIterator>();
    if (result.is_hole()) next = step.done;
    if (!result.is_hole() && result != no_shortcut) {
      if (registers[step.next].is_smi()) registers[step.next] = Value::smi(registers[step.next].to_smi() + 1);
      registers[step.result] = result;
      next = step.stepped;
    }
  } else if (at.opcode() == Opcode::OpenForIn) {
    const auto& open = at.as<op::OpenForIn>();
    registers[open.object] = to_object(isolate, registers[open.object]).value();
    registers[open.keys] = result;
    registers[open.guard] = Value::undefined();
  } else if (at.opcode() == Opcode::StepForIn) {
    const auto& step = at.as<op::StepForIn>();
    const uint32_t index = registers[step.index].to_count();
    registers[step.index] = Value::smi(index + 1);
    if (result.is_true()) registers[step.result] = registers[step.keys].as<FixedArray>(isolate)->get(index);
    if (!result.is_true()) next = at.offset();
  } else if (const OperandKind first = info_of(at.opcode()).operands[0].kind;
             first == OperandKind::Out || first == OperandKind::InOut) {
    registers[at.as<op::Move>().result] = result;
  }
  frame->position = static_cast<int32_t>(next);
}

// Stops using the code. The frames that run it go to the interpreter when their calls return.
void retire(Isolate& isolate, Code* code, Discard cause) {
  forget_optimized_code(code, cause);
  for (auto* frame = static_cast<Frame*>(isolate.top_frame); frame != nullptr; frame = frame->previous()) {
    if (!frame->is_optimized() || frame->optimized_code(isolate) != code) continue;
    const OptimizedFrame optimized(isolate, frame);
    if (optimized.safepoint().can_deoptimize()) optimized.deoptimize_on_return();
  }
}

class Deoptimizer {
 public:
  Deoptimizer(Isolate& isolate, Frame* frame)
      : isolate_(isolate),
        frame_(frame),
        optimized_(isolate, frame),
        entered_(optimized_.entered_frame()),
        values_(isolate) {}

  Value run() {
    // The collector's tables do not describe a frame at an exit.
    const bool was_paused = std::exchange(isolate_.is_collection_paused, true);
    read_values();
    offer_sample(isolate_, Work::Deoptimizing);
    optimized_.clear();
    isolate_.top_frame = frame_->caller;
    learn_from_failure();
    isolate_.is_collection_paused = was_paused;
    clear_dead_stack();
    return run_call(calls_.size() - 1);
  }

 private:
  struct Call {
    DeoptFrame record;
    size_t first_value;
  };

  // The rest of the call may take long, so no copy of a variable is left behind to keep its value alive.
  void read_values() {
    ValueList objects(isolate_);
    if (const auto rebuilt = RebuiltObjects::of(isolate_).extract(frame_)) {
      objects.append(rebuilt.mapped());
    } else {
      optimized_.create_objects(objects);
    }
    for (const DeoptFrame* call = optimized_.innermost_call(); call != nullptr;
         call = optimized_.caller_of(call)) {
      calls_.push_back({*call, values_.size()});
      optimized_.read_all(call, objects, values_);
    }
    if (optimized_.safepoint().kind == SafepointKind::Threw) {
      call_result_ = Value::exception();
    } else if (calls_[0].record.is_in_call) {
      call_result_ = Value::from_bits(static_cast<uint32_t>(optimized_.saved_registers()[registers::result]));
      if (call_result_ == unboxed_result) call_result_ = make_number(isolate_, isolate_.unboxed_result);
    }
  }

  // It names the instruction that guessed, which may be later than the one that the interpreter starts at.
  void report(DeoptReason reason) const {
    const SharedFunction* function = isolate_.at<SharedFunction>(calls_[0].record.function);
    uint32_t offset = calls_[0].record.offset;
    if (const Safepoint& safepoint = optimized_.safepoint();
        safepoint.is_exit() && safepoint.guess.site.bytecode != 0) {
      function = isolate_.at<Bytecode>(safepoint.guess.site.bytecode)->function;
      offset = safepoint.guess.site.offset;
    }
    const Code* code = optimized_.code();
    if (isolate_.flags.trace_deopt && lesson_of(reason) != Lesson::None) {
      fmt::print("[deopt] {}: {}, in {} at {}\n", display_name(code->function), name_of(reason),
                 display_name(function), locate_place(function, offset));
    }
    if (isolate_.observer != nullptr) isolate_.observer->deoptimized(code, function, offset, reason);
  }

  void learn_from_failure() {
    const Safepoint& safepoint = optimized_.safepoint();
    Code* code = optimized_.code();
    const DeoptReason reason = safepoint.is_exit() ? safepoint.guess.reason : DeoptReason::Invalidated;
    const Lesson lesson = lesson_of(reason);
    report(reason);
    if (lesson == Lesson::None) return;

    if (lesson != Lesson::AboutFunction) {
      record_failure(isolate_, safepoint.guess);
      if (history_of(isolate_, safepoint.guess.site).is_hopeless())
        code->function->flags |= SharedFunction::NeverOptimize;
    }
    if (reason == DeoptReason::WrongClosure) code->function->flags |= SharedFunction::ServesManyClosures;
    if (reason == DeoptReason::WrongContext) code->function->flags |= SharedFunction::SharesNoContext;
    if (reason == DeoptReason::Forced)
      isolate_.checks_until_deoptimization = static_cast<int32_t>(isolate_.flags.deopt_every_n_times);
    if (!std::exchange(code->is_invalid, true)) retire(isolate_, code, Discard::FailedCheck);
  }

  // Runs call number `level`, counted from the innermost, after those inside it.
  I6_NOINLINE Value run_call(size_t level) {
    I6_SAVE_PRESERVED_REGISTERS();  // As `interpret` does.
    const DeoptFrame& record = calls_[level].record;
    Value* values = &values_[calls_[level].first_value];
    const Bytecode* bytecode = isolate_.at<SharedFunction>(record.function)->bytecode;
    const bool is_outermost = level == calls_.size() - 1;
    const bool came_from_loop = is_outermost && entered_ != nullptr;
    Value* registers = values + FrameState::first_register;

    Frame* frame = nullptr;
    if (came_from_loop) {
      frame = entered_;
    } else {
      const size_t registers_size = (size_t{bytecode->register_count} + 1) / 2 * sizeof(uint64_t);
      // An inlined call's arguments follow its registers.
      const uint32_t inlined_count =
          record.value_count - FrameState::first_register - bytecode->register_count;
      auto* memory = static_cast<std::byte*>(alloca(registers_size + sizeof(Frame)));
      frame = new (memory + registers_size)
          Frame(isolate_.top_frame, values[FrameState::closure],
                is_outermost ? frame_->values : registers + bytecode->register_count - 1,
                is_outermost ? frame_->argument_count : inlined_count, values[FrameState::new_target]);
      if (is_outermost) frame->function = frame_->function;
      frame->extend_to(reinterpret_cast<uintptr_t>(memory));
    }
    std::copy_n(registers, bytecode->register_count, frame->registers(bytecode));
    std::fill_n(registers, bytecode->register_count, Value());
    frame->position = static_cast<int32_t>(record.offset);
    isolate_.top_frame = frame;

    if (record.is_in_call) {
      const Value result = level == 0 ? call_result_ : run_call(level - 1);
      if (!result.is_exception()) complete_instruction(isolate_, frame, bytecode, result);
    }
    const Value result = came_from_loop ? frame_has_moved_on : run_frame(isolate_, frame);
    isolate_.top_frame = frame->caller;
    const Value constructed = values[FrameState::constructed];
    return constructed.is_undefined() || result.is_exception() || result.is<JSObject>(isolate_) ? result
                                                                                                : constructed;
  }

  Isolate& isolate_;
  Frame* frame_;
  OptimizedFrame optimized_;
  Frame* entered_;
  std::vector<Call> calls_;  // Innermost first.
  ValueList values_;
  Value call_result_;
};

}  // namespace

Value deoptimize(Isolate& isolate) {
  auto* frame = static_cast<Frame*>(isolate.top_frame);
  if (OptimizedFrame(isolate, frame).safepoint().kind != SafepointKind::Stop)
    return Deoptimizer(isolate, frame).run();
  isolate.top_frame = frame->caller;
  I6_CHECK(isolate.serve_interrupts().threw());
  return Value::exception();
}

void read_optimized_arguments(Isolate& isolate, Frame* frame, uint32_t depth, ValueList& arguments) {
  const OptimizedFrame optimized(isolate, frame);
  const DeoptFrame* call = optimized.call_at_depth(depth);
  std::span<const Value> objects;
  if (optimized.has_objects()) {
    const auto [entry, is_new] = RebuiltObjects::of(isolate).try_emplace(frame, isolate);
    if (is_new) optimized.create_objects(entry->second);
    objects = entry->second;
    invalidate_code(optimized.code());
  }
  ValueList values(isolate);
  optimized.read_all(call, objects, values);

  const Bytecode* bytecode = isolate.at<SharedFunction>(call->function)->bytecode;
  std::span<const Value> passed =
      std::span<const Value>(values).subspan(FrameState::first_register + bytecode->register_count);
  if (optimized.caller_of(call) == nullptr) {
    const Frame* entry = optimized.entered_frame() != nullptr ? optimized.entered_frame() : frame;
    passed = {entry->values + 1, entry->argument_count};
  }
  const Value* parameters = &values[FrameState::first_register + first_parameter_register];
  for (uint32_t index = 0; index < passed.size(); ++index)
    arguments.push_back(index < bytecode->parameter_count ? parameters[index] : passed[index]);
}

void invalidate_code(Code* code) {
  if (!std::exchange(code->is_invalid, true)) discard_code(code->heap(), code);
}

void discard_code(Heap& heap, Cell* cell) {
  auto* code = static_cast<Code*>(cell);
  const bool is_installed = code->start != 0;
  if (is_installed) retire(static_cast<Isolate&>(heap), code, Discard::Invalidated);
}

}  // namespace i6::internal
