// Calls of JavaScript, of inline caches and of C++, and polls.
#include "codegen/registers.h"
#include "machine/target.h"
#include "optimizer/deopt/optimized_frame.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

// Of the inputs of a call of JavaScript.
constexpr size_t callee_input = 0;
constexpr size_t new_target_input = 1;
constexpr size_t receiver_input = 2;

class CallEmitter {
 public:
  explicit CallEmitter(Context& code) : code_(code), node_(code.node()) {}

  ValueId call_script() {
    const uint32_t shared = node_->data<ir::KnownCallee>().shared;
    const ValueId callee = pass_general_arguments();
    const ValueId function = shared != 0 ? code_.tagged(Value::at_offset(shared))
                                         : code_.load_field(callee, offsetof(JSCallable, shared));
    call_.target = entry_in(function, offsetof(SharedFunction, entry));
    return emit(SafepointKind::ScriptCall);
  }

  ValueId construct() {
    pass_general_arguments();
    call_.code_target = code_.target.routines.construct;
    // Another new.target may have a getter for its prototype, which runs before the callee takes its
    // arguments.
    const bool runs_callee_first = node_->inputs[callee_input] == node_->inputs[new_target_input];
    return emit(runs_callee_first ? SafepointKind::ScriptCall : SafepointKind::OtherCall);
  }

  ValueId call_directly() {
    const auto direct = node_->data<ir::DirectCall>();
    pass(code_.input(callee_input), registers::callee);
    if (direct.passes_new_target) pass(code_.input(new_target_input), registers::new_target);
    if (direct.passes_count) pass(code_.i32(direct.argument_count), registers::argument_count);
    for (size_t index = receiver_input; index < node_->inputs.size(); ++index) {
      const bool is_double = node_->input_kind(index) == ir::Input::Float64;
      pass(code_.input(index), is_double ? registers::floats[index - ir::DirectCall::first_argument]
                                         : registers::direct_values[index - receiver_input]);
    }
    // No frame goes on in code that has been invalidated, so a function can always call its own.
    const EntryPoint entry = direct.signature.is_decided() ? EntryPoint::unboxed() : EntryPoint::main();
    const bool is_recursive = direct.shared == code_.target.function && code_.target.entry == entry;
    call_.callee = is_recursive ? mir::Callee::Itself : mir::Callee::Generated;
    if (is_recursive) return emit(SafepointKind::ScriptCall);
    const ValueId shared = code_.tagged(Value::at_offset(direct.shared));
    call_.target = entry == EntryPoint::main()
                       ? entry_in(shared, offsetof(SharedFunction, direct_entry))
                       : entry_in(code_.load_field(shared, offsetof(SharedFunction, bytecode)), offsetof(Bytecode, unboxed_entry));
    return emit(SafepointKind::ScriptCall);
  }

  // Its frame is built here, behind the values, and the C++ is called directly.
  ValueId call_native() {
    store_list(receiver_input);
    const size_t frame_offset = (list_size_ + 1) / 2 * sizeof(uint64_t);
    const Address frame = code_.outgoing(frame_offset, sizeof(Arguments));
    const auto fill = [&](size_t offset, ValueId value) {
      code_.store(frame + static_cast<int32_t>(offset), value);
    };
    const auto address_in_frame = [&](size_t offset) {
      return code_.binary(Opcode::Add, code_.stack_pointer(), static_cast<int32_t>(frame_offset + offset));
    };
    fill(offsetof(FrameHeader, values), code_.stack_pointer());
    fill(offsetof(FrameHeader, argument_count), code_.i32(list_size_ - 1));
    fill(offsetof(FrameHeader, new_target), code_.input(new_target_input));
    fill(offsetof(FrameHeader, function), code_.input(callee_input));
    fill(offsetof(FrameHeader, position), code_.i32(0));
    fill(sizeof(FrameHeader), code_.frame_pointer());
    const ValueId link = address_in_frame(sizeof(FrameHeader));
    pass(address_in_frame(0), registers::c_arguments[1]);
    return call_c(node_->data<ir::CFunction>(), link);
  }

  ValueId call_cache() {
    constexpr Register places[] = {registers::receiver, registers::key, registers::site, registers::stored};
    for (size_t index = 0; index < node_->inputs.size(); ++index) pass(code_.input(index), places[index]);
    call_.code_target = node_->data<ir::Routine>().entry;
    return emit(SafepointKind::OtherCall);
  }

  ValueId call_runtime() {
    const auto runtime = node_->data<ir::RuntimeCall>();
    store_list(runtime.argument_count);
    for (size_t index = 0; index < runtime.argument_count; ++index)
      pass(code_.input(index), registers::c_arguments[index + 1]);
    return call_c(runtime.function, code_.frame_pointer());
  }

 private:
  void pass(ValueId value, Register reg) { arguments_.push_back({value, reg}); }

  void store_list(size_t first) {
    for (size_t index = first; index < node_->inputs.size(); ++index)
      code_.store(code_.outgoing((index - first) * word_size, word_size), code_.input(index));
    list_size_ = static_cast<uint16_t>(node_->inputs.size() - first);
  }

  // Returns the callee.
  ValueId pass_general_arguments() {
    store_list(receiver_input);
    const ValueId callee = code_.input(callee_input);
    pass(callee, registers::callee);
    pass(code_.input(new_target_input), registers::new_target);
    pass(code_.stack_pointer(), registers::values);
    pass(code_.i32(list_size_ - 1), registers::argument_count);
    return callee;
  }

  mir::RegisterArgument entry_in(ValueId cell, size_t offset) {
    const ValueId distance = code_.load(Type::I64, code_.field(cell, offset), Access::Signed32);
    return {code_.binary(Opcode::Add, distance, code_.base_pointer()), registers::scratch};
  }

  ValueId call_c(ir::CFunction function, ValueId top_frame) {
    code_.store(code_.isolate_field(offsetof(Isolate, top_frame)), top_frame);
    pass(code_.base_pointer(), registers::c_arguments[0]);
    call_.target = {address_of_function(code_, code_.i64(function.anchored)), registers::c_target};
    call_.clobbers = mir::target::c_clobbers;
    return emit(SafepointKind::OtherCall);
  }

  ValueId emit(SafepointKind kind) {
    const Safepoint safepoint{.kind = kind, .list_size = list_size_};
    call_.safepoint = code_.safepoints.record(safepoint, node_);
    call_.needs_values_in_frame = node_->is(ir::CanThrow);
    const mir::CallResult results[] = {{Type::Tagged, registers::result}};
    const ValueId result = code_.call(call_, arguments_, results);
    if (!node_->is(ir::CanThrow) || node_->on_throw == ir::OnThrow::Branch) return result;
    const Destination on_throw = node_->on_throw == ir::OnThrow::Unwind
                                     ? Destination::failure()
                                     : code_.exit_for(node_, node_->guess, SafepointKind::Threw);
    code_.jump_if(code_.equals(result, Value::exception()), on_throw);
    return result;
  }

  Context& code_;
  const Node* node_;
  mir::Call call_{.clobbers = mir::target::all_registers};
  ir::Vector<mir::RegisterArgument> arguments_;
  uint16_t list_size_ = 0;
};

ValueId unbox_result(Context& code) {
  const BlockId is_tagged = code.new_block();
  const BlockId done = code.new_block({Type::F64});
  code.jump_if(!code.equals(code.input(0), unboxed_result), is_tagged, odds::unlikely);
  code.jump(code.to(done, {code.load(Type::F64, code.isolate_field(offsetof(Isolate, unboxed_result)))}));
  code.start(is_tagged);
  return code.fall_into(done, number_to_double(code, code.input(0)));
}

// A loop has the room on the stack that its function's entry checked for.
template <ir::PollKind Kind>
Status serve_poll(Isolate& isolate) {
  OptimizedFrame(isolate, static_cast<Frame*>(isolate.top_frame)).clear_dead_registers();
  const Completion<void> outcome =
      Kind == ir::PollKind::Entry ? isolate.serve_poll() : isolate.serve_interrupts();
  return outcome.threw() ? Status::Failed : Status::Done;
}

// It fails only for a full stack at the entry, or at the end of the script. No handler of this function gets
// either.
void poll(Context& code) {
  const bool is_entry = code.node()->data<ir::PollKind>() == ir::PollKind::Entry;
  if (is_entry && code.is_leaf && !code.target.wants_sample_points) return;
  const BlockId is_due = code.new_block();
  const BlockId done = code.new_block();
  code.branch(code.is_poll_due(), is_due, done, odds::rare);
  code.start(is_due);
  const SafepointKind kind = is_entry ? SafepointKind::EntryPoll : SafepointKind::LoopPoll;
  const ValueId status =
      code.call_slow_path(is_entry ? serve_poll<ir::PollKind::Entry> : serve_poll<ir::PollKind::Loop>, {},
                          code.safepoints.record({.kind = kind}, code.node()));
  code.jump_if(code.has_failed(status), Destination::failure());
  code.fall_into(done);
}

}  // namespace

ValueId address_of_function(Context& code, ValueId anchor_distance) {
  return code.binary(Opcode::Add, code.load(Type::I64, code.isolate_field(offsetof(Isolate, anchor))),
                     anchor_distance);
}

ValueId lower_call(Context& code) {
  switch (code.node()->op) {
    case Op::Call: return CallEmitter(code).call_script();
    case Op::CallDirect: return CallEmitter(code).call_directly();
    case Op::CallNative: return CallEmitter(code).call_native();
    case Op::Construct: return CallEmitter(code).construct();
    case Op::CallCache: return CallEmitter(code).call_cache();
    case Op::CallRuntime:
    case Op::CallHelper:
    case Op::CallChanging: return CallEmitter(code).call_runtime();
    case Op::UnboxResult: return unbox_result(code);
    case Op::Poll: poll(code); return no_value;
    default: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::lowering
