// The pass over the bytecode, and the frame.
#include "baseline/baseline_compiler.h"

#include <algorithm>

#include "bytecode/printer.h"
#include "interpreter/interpreter.h"
#include "objects/long_work.h"
#include "objects/observer.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

constexpr Label no_label{UINT32_MAX};
constexpr uint32_t max_unrolled_registers = 24;
constexpr size_t typical_frame_code_size = 256;
constexpr size_t typical_bytes_per_unit = 16;

Completion<Value> serve_return(Isolate& isolate, Value returned) {
  TRY(check_stop(isolate));
  return returned;
}

Completion<Value> serve_entry(Isolate& isolate) {
  TRY(isolate.check_stack());
  auto* function = static_cast<Frame*>(isolate.top_frame)->function.as<JSFunction>(isolate);
  if (function->shared->budget < 0) isolate.upper.tier_up(isolate, function, nullptr, Tier::Baseline);
  return Value();
}

Value serve_sample_point(Isolate& isolate) {
  offer_sample(isolate);
  return {};
}

}  // namespace

BaselineCompiler::BaselineCompiler(Isolate& isolate, SharedFunction* function, const Routines& routines)
    : ValueAssembler(typical_frame_code_size + (function->bytecode->unit_count() * typical_bytes_per_unit)),
      isolate_(isolate),
      function_(function),
      bytecode_(function->bytecode),
      routines_(routines),
      counter_places_(bytecode_),
      at_(bytecode_),
      labels_(bytecode_->unit_count(), no_label) {
  scan();
}

BaselineCode BaselineCompiler::compile(const ByteArray* counters) {
  if (counters != nullptr) next_counter_ = counters->view<uint32_t>().data();
  unwind_ = new_label();
  leave_ = new_label();
  return_is_due_ = new_label();
  emit_prologue();
  for (at_.seek(0); !at_.done(); at_.advance()) {
    if (label_at(at_.offset()) != no_label) {
      bind(label_at(at_.offset()));
      held_ = nothing_held;
    }
    if (isolate_.flags.print_code) comments_.push_back({here(), format_instruction(bytecode_, at_.offset())});
    if (counter_places_.is_before(at_.offset())) emit_counter();
    will_hold_ = nothing_held;
    emit_instruction();
    held_ = will_hold_;
    if (!slow_paths_.empty() && slow_paths_.back().offset == at_.offset()) {
      bind(slow_paths_.back().rejoin);
      slow_paths_.back().held_register = held_;
    }
    if (CounterPlaces::is_after(at_)) emit_counter();
    if (isolate_.observer != nullptr) emit_sample_point();
  }
  if (isolate_.flags.print_code) comments_.push_back({here(), "out of line"});
  bind(unwind_);
  move(result, Value::exception());
  bind(leave_);
  leave_frame(frame_size_);
  return_to_caller();
  bind(return_is_due_);
  move(c_arguments[1], result);
  call_runtime(serve_return);
  jump(leave_);
  emit_slow_prologue();
  for (const SlowPath& path : slow_paths_) emit_slow_path(path);
  for (const SlowPath& path : sample_points_) emit_slow_sample_point(path);
  emit_loop_entries();
  return finish_code();
}

BaselineCode BaselineCompiler::finish_code() {
  BaselineCode code{finish()};
  for (const Loop& loop : loops_)
    code.loop_entries.push_back({loop.header, position_of(loop.entry), frame_size_});
  for (Comment& comment : comments_)
    code.comments.push_back({position_of(comment.place), std::move(comment.text)});
  return code;
}

// Finds the targets of jumps, the places of counters, and the room that outgoing arguments need at the bottom
// of the frame.
void BaselineCompiler::scan() {
  const auto add_label = [&](uint32_t offset) {
    if (labels_[offset] == no_label) labels_[offset] = new_label();
  };
  size_t longest_list = 0;
  for (; !at_.done(); at_.advance()) {
    if (at_.opcode() != Opcode::Switch) longest_list = std::max(longest_list, at_.list().size());
    if (!at_.has_targets()) continue;
    at_.for_each_target(add_label);
    counter_places_.add_jump(at_);
    if (at_.opcode() == Opcode::Loop)
      loops_.push_back({static_cast<uint32_t>(at_.as<op::Loop>().target), new_label()});
  }
  if (bytecode_->handlers != nullptr) {
    for (const Handler& handler : bytecode_->handlers->view<Handler>()) add_label(handler.target);
  }
  frame_size_ = frame_size_for(static_cast<uint32_t>(bytecode_->register_count + longest_list) * word_size);
}

void BaselineCompiler::emit_prologue() {
  too_few_arguments_ = new_label();
  entry_is_due_ = new_label();
  const auto parameters = static_cast<int32_t>(bytecode_->parameter_count);
  check_room_for_frame(frame_size_);
  enter_function(frame_size_, bytecode_->keeps_arguments());
  move(extent_field, frame_size_);
  // A profiler also looks at frames from where nothing can throw.
  if (isolate_.observer != nullptr) move(position_field, 0);
  move(slot(context_register), field(callee, I6_OFFSET(JSFunction, context)));
  move(slot(this_register), Address{values});
  if (parameters != 0) branch(argument_count, Condition::Below, parameters, too_few_arguments_);
  for (int32_t index = 0; index < parameters; ++index) {
    move(slot(first_parameter_register + index),
         Address{values, (index + 1) * static_cast<int32_t>(word_size)});
  }
  has_parameters_ = here();

  const int32_t first_local = first_parameter_register + parameters;
  const auto locals = static_cast<int32_t>(bytecode_->local_count);
  if (locals != 0) move(result, Value::undefined());
  if (bytecode_->local_count <= max_unrolled_registers) {
    for (int32_t index = 0; index < locals; ++index) move(slot(first_local + index), result);
  } else {
    move(temporary, locals);
    const Label next = here();
    move(Address{frame, slot(first_local - 1).offset, temporary, 2}, result);
    subtract_and_branch(temporary, 1, Outcome::NotZero, next);
  }

  add(fixed_address(&bytecode_->call_count), 1);
  subtract_and_branch(fixed_address(&function_->budget), entry_cost(bytecode_), Outcome::Negative,
                      entry_is_due_);
  branch(stack, Condition::Below, poll_limit, entry_is_due_, Width::Pointer);
  body_ = here();
}

// It polls, since a deep recursion can do any amount of work on its way back.
void BaselineCompiler::emit_return(int32_t source) {
  load(result, source);
  branch(stack, Condition::Below, poll_limit, return_is_due_, Width::Pointer);
  leave_frame(frame_size_);
  return_to_caller();
}

void BaselineCompiler::emit_slow_prologue() {
  if (bytecode_->parameter_count != 0) {
    // From the last parameter down. No argument is read beyond the count.
    bind(too_few_arguments_);
    move(temporary, bytecode_->parameter_count);
    const Label next = here();
    const Label is_missing = new_label();
    move(result, Value::undefined());
    branch(temporary, Condition::Above, argument_count, is_missing);
    move(result, Address{values, 0, temporary, 2});
    bind(is_missing);
    move(Address{frame, slot(this_register).offset, temporary, 2}, result);
    subtract_and_branch(temporary, 1, Outcome::NotZero, next);
    jump(has_parameters_);
  }
  bind(entry_is_due_);
  move(position_field, 0);
  clear_c_preserved();
  call_runtime(serve_entry);
  branch(result, Condition::NotEqual, Value::exception(), body_);
  jump(leave_);
}

void BaselineCompiler::emit_counter() { add(fixed_address(next_counter_++), 1); }

// Lets a profiler take a sample after an instruction that may be slow: see inspect/profile/profiler.h.
void BaselineCompiler::emit_sample_point() {
  const Opcode opcode = at_.opcode();
  const bool is_quick =
      (opcode < Opcode::LoadGlobal && opcode != Opcode::Add && opcode != Opcode::CreateContext);
  if (is_quick || !falls_through(opcode)) return;
  sample_points_.push_back({at_.offset(), new_label(), new_label(), {}, held_});
  branch(stack, Condition::Below, poll_limit, sample_points_.back().entry, Width::Pointer);
  bind(sample_points_.back().rejoin);
}

void BaselineCompiler::emit_slow_sample_point(const SlowPath& path) {
  bind(path.entry);
  move(position_field, path.offset);
  call_runtime(serve_sample_point);
  if (path.held_register != nothing_held) move(result, slot(path.held_register));
  jump(path.rejoin);
}

// The frame register is pointed at the interpreter's frame. The new one only gives room for arguments, and is
// why this code leaves its frame by size.
void BaselineCompiler::emit_loop_entries() {
  for (const Loop& loop : loops_) {
    bind(loop.entry);
    enter_frame(frame_size_);
    move_pointer(frame, values);
    subtract(values, stack);
    move(extent_field, values);
    jump(label_at(loop.header));
  }
}

Address BaselineCompiler::slot(int32_t index) const {
  return frame_field((index - static_cast<int32_t>(bytecode_->register_count)) *
                     static_cast<int32_t>(word_size));
}

Operand BaselineCompiler::operand(int32_t index) const {
  return index < 0 ? Operand(bytecode_->constant(index)) : slot(index);
}

// A handler loads what the result register may hold before it puts anything else there.
void BaselineCompiler::load(Register target, int32_t index) {
  move(target, index >= 0 && index == held_ ? Operand(result) : operand(index));
  if (target == result) held_ = nothing_held;
}

void BaselineCompiler::store_result(int32_t index) {
  move(slot(index), result);
  will_hold_ = index;
}

Label BaselineCompiler::slow() {
  if (slow_paths_.empty() || slow_paths_.back().offset != at_.offset())
    slow_paths_.push_back({at_.offset(), new_label(), new_label()});
  return slow_paths_.back().entry;
}

Label BaselineCompiler::on_throw() const {
  const Handler* handler = bytecode_->find_handler(at_.offset());
  return handler == nullptr ? unwind_ : label_at(handler->target);
}

void BaselineCompiler::step() {
  move(key, at_.offset());
  call_code(routines_.step);
  branch(result, Condition::Less, 0, on_throw());
  at_.for_each_target([&](uint32_t target) { branch(result, Condition::Equal, target, label_at(target)); });
  held_ = will_hold_ = nothing_held;
}

Address BaselineCompiler::site_word(int32_t site, int32_t offset) {
  return fixed_address(bytecode_->feedback->offset() + FixedArray::offset_of(site) + offset);
}

void BaselineCompiler::store_list() {
  int32_t offset = 0;
  for (const int32_t entry : at_.list()) {
    move(Address{stack, offset}, entry >= 0 && entry == held_ ? Operand(result) : operand(entry));
    offset += word_size;
  }
}

void BaselineCompiler::pass_hints(Register target) {
  load_address(target, fixed_address(at_.hints_address()));
}

void BaselineCompiler::emit_instruction() {
#define I6_CASE(name, unused) case Opcode::name:
  switch (at_.opcode()) {
    case Opcode::Move: {
      const auto& op = at_.as<op::Move>();
      if (op.source < 0) {
        move(slot(op.result), operand(op.source));
      } else {
        load(result, op.source);
        store_result(op.result);
      }
      break;
    }
    case Opcode::LoadCallee:
      move(slot(at_.as<op::LoadCallee>().result), frame_field(I6_OFFSET(FrameHeader, function)));
      break;
    case Opcode::LoadNewTarget:
      move(slot(at_.as<op::LoadNewTarget>().result), frame_field(I6_OFFSET(FrameHeader, new_target)));
      break;
    case Opcode::CoerceThis:
      load(result, at_.as<op::CoerceThis>().receiver);
      jump_if_not_object(result, slow());
      break;
      I6_BINARY_OPERATIONS(I6_CASE, ) emit_binary();
      break;
      I6_UNARY_OPERATIONS(I6_CASE, ) emit_unary();
      break;
      I6_COMPARISONS(I6_CASE, ) emit_comparison();
      break;
    case Opcode::ToString:
      load(result, at_.as<op::ToString>().source);
      jump_if_not_string(result, slow());
      store_result(at_.as<op::ToString>().result);
      break;
    case Opcode::ToPropertyKey:
      load(result, at_.as<op::ToPropertyKey>().source);
      jump_if_type(result, TypeTest::IsReceiver, true, slow());
      store_result(at_.as<op::ToPropertyKey>().result);
      break;

    case Opcode::Jump: jump(label_at(at_.as<op::Jump>().target)); break;
    case Opcode::Loop: emit_loop(); break;
    case Opcode::JumpIfTruthy: emit_truthiness(); break;
    case Opcode::JumpIfSame: {
      const auto& op = at_.as<op::JumpIfSame>();
      branch(op.source == held_ ? Operand(result) : slot(op.source),
             op.sense != 0 ? Condition::Equal : Condition::NotEqual, operand(op.other), label_at(op.target));
      will_hold_ = held_;
      break;
    }
    case Opcode::JumpIfType: {
      const auto& op = at_.as<op::JumpIfType>();
      load(result, op.source);
      jump_if_type(result, static_cast<TypeTest>(op.test), op.sense != 0, label_at(op.target));
      will_hold_ = op.source;
      break;
    }
    case Opcode::Switch: emit_switch(); break;
    case Opcode::Return: emit_return(at_.as<op::Return>().source); break;
    case Opcode::Resume: emit_resume(); break;
    case Opcode::Suspend: emit_suspend(); break;
    case Opcode::LoadResumed: emit_load_resumed(); break;

    case Opcode::CreateContext: emit_create_context(); break;
    case Opcode::LoadSlot: {
      const auto& op = at_.as<op::LoadSlot>();
      move(result, context_slot(op.context, op.depth, op.slot));
      store_result(op.result);
      break;
    }
    case Opcode::LoadAssignedSlot: {
      const auto& op = at_.as<op::LoadAssignedSlot>();
      move(result, context_slot(op.context, op.depth, op.slot));
      store_variable_result(op.result);
      break;
    }
    case Opcode::StoreSlot: {
      const auto& op = at_.as<op::StoreSlot>();
      load(stored, op.source);
      store_with_barrier(context_slot(op.context, op.depth, op.slot), stored);
      break;
    }
    case Opcode::CheckInitialized:
      branch(slot(at_.as<op::CheckInitialized>().source), Condition::Equal, Value::hole(), slow());
      break;
    case Opcode::LoadGlobal: emit_load_global(); break;
    case Opcode::StoreGlobal: emit_store_global(); break;
    case Opcode::GetNamed:
    case Opcode::GetMethod:
      emit_named_load(at_.as<op::GetNamed>().result, at_.as<op::GetNamed>().object,
                      at_.as<op::GetNamed>().site);
      break;
    case Opcode::SetNamed: emit_named_store(); break;
    case Opcode::GetKeyed: emit_keyed_load(); break;
    case Opcode::SetKeyed: emit_keyed_store(); break;
    case Opcode::DefineKeyed:
    case Opcode::In: emit_cache_call(); break;
    case Opcode::InstanceOf: emit_instance_of(); break;

    case Opcode::CreateClosure: emit_create_closure(); break;
    case Opcode::CreateObject: emit_create_object(); break;
    case Opcode::CopyProperties: emit_copy_properties(); break;
    case Opcode::CreateArray: emit_create_array(); break;
    case Opcode::Call:
      emit_call(at_.as<op::Call>().result, at_.as<op::Call>().callee, at_.as<op::Call>().site,
                Map::IsCallable);
      break;
    case Opcode::Construct:
      emit_call(at_.as<op::Construct>().result, at_.as<op::Construct>().callee, at_.as<op::Construct>().site,
                Map::IsConstructor);
      break;
    case Opcode::CallRuntime: emit_runtime_call(); break;
    case Opcode::StepIterator: emit_step_iterator(); break;
    case Opcode::StepForIn: emit_step_for_in(); break;
    default: step();
  }
}

void BaselineCompiler::emit_slow_path(const SlowPath& path) {
  at_.seek(path.offset);
  bind(path.entry);
  held_ = will_hold_ = nothing_held;
  switch (at_.opcode()) {
    I6_BINARY_OPERATIONS(I6_CASE, ) emit_binary_call();
    break;
    I6_COMPARISONS(I6_CASE, ) emit_slow_comparison(path.retry, path.rejoin);
    break;
    case Opcode::Loop: emit_slow_loop(); return;
    case Opcode::JumpIfTruthy: emit_slow_truthiness(path.rejoin); return;
    case Opcode::GetNamed:
    case Opcode::GetMethod:
    case Opcode::GetKeyed:
    case Opcode::SetNamed:
    case Opcode::SetKeyed: emit_cache_call(); break;
    case Opcode::LoadAssignedSlot:
    case Opcode::LoadGlobal: emit_slow_variable_load(path.retry); break;
    case Opcode::StepIterator: emit_slow_step_iterator(); break;
    case Opcode::Call: emit_slow_call(at_.as<op::Call>().site, Map::IsCallable, path.retry); break;
    case Opcode::Construct:
      emit_slow_call(at_.as<op::Construct>().site, Map::IsConstructor, path.retry);
      break;
    default: step();
  }
#undef I6_CASE
  if (path.held_register != nothing_held && path.held_register != will_hold_)
    move(result, slot(path.held_register));
  jump(path.rejoin);
}

}  // namespace i6::internal
