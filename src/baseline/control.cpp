// Branches, loops and calls.
#include "baseline/baseline_compiler.h"
#include "interpreter/interpreter.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

Completion<Value> serve_loop_poll(Isolate& isolate) {
  TRY(isolate.check_stack());
  return Value();
}

// Returns the frame's result, or `keep_running`. A frame that optimized code hands back goes to the
// interpreter that it came from, if any, so that the stack does not grow each time.
Value serve_loop_budget(Isolate& isolate, SharedFunction* function, const FrameLink* own_frame) {
  if (function->budget >= 0) return keep_running;
  auto* frame = static_cast<Frame*>(isolate.top_frame);
  const Value result =
      isolate.upper.tier_up(isolate, frame->function.as<JSFunction>(isolate), frame, Tier::Baseline);
  return result == frame_has_moved_on && frame == own_frame ? run_frame(isolate, frame) : result;
}

}  // namespace

void BaselineCompiler::emit_loop() {
  const auto header = static_cast<uint32_t>(at_.as<op::Loop>().target);
  subtract_and_branch(fixed_address(&function_->budget), at_.offset() - header + 1, Outcome::Negative,
                      slow());
  branch(stack, Condition::AboveOrEqual, poll_limit, label_at(header), Width::Pointer);
  jump(slow());
}

void BaselineCompiler::emit_slow_loop() {
  const auto header = static_cast<uint32_t>(at_.as<op::Loop>().target);
  record_position();
  clear_c_preserved();
  call_runtime(serve_loop_poll);
  check_exception();
  move(position_field, header);
  load_address(c_arguments[1], fixed_address(function_));
  load_address(c_arguments[2], {stack, static_cast<int32_t>(frame_size_)});
  call_runtime(serve_loop_budget);
  branch(result, Condition::Equal, keep_running, label_at(header));
  jump(leave_);
}

// Oddballs and objects are decided in line.
void BaselineCompiler::emit_truthiness() {
  const auto& op = at_.as<op::JumpIfTruthy>();
  const Label done = new_label();
  const Label target = label_at(op.target);
  load(result, op.source);
  jump_if_smi(result, slow());
  branch(result, Condition::BelowOrEqual, Value::boolean(false), op.sense != 0 ? done : target);
  branch(map_field(result), Condition::BelowOrEqual, BigInt::own_map, slow());
  if (op.sense != 0) jump(target);
  bind(done);
  will_hold_ = op.source;
}

// What is left is a Smi, a string, a symbol, a boxed number or a BigInt.
void BaselineCompiler::emit_slow_truthiness(Label rejoin) {
  const auto& op = at_.as<op::JumpIfTruthy>();
  const Label truthy = op.sense != 0 ? label_at(op.target) : rejoin;
  const Label falsy = op.sense != 0 ? rejoin : label_at(op.target);
  const Label is_number = new_label();
  const Address number = field(result, I6_OFFSET(HeapNumber, value));
  branch(result, Condition::Equal, 0, falsy);
  jump_if_smi(result, truthy);
  move(scratch, map_field(result));
  branch(scratch, Condition::Equal, HeapNumber::own_map, is_number);
  branch(scratch, Condition::Equal, Symbol::own_map, truthy);
  branch(field(result, I6_OFFSET(Sized, length_word)), Condition::Equal, 0, falsy);
  jump(truthy);

  bind(is_number);
  load_double(floats[0], number);
  branch_on_doubles(floats[0], Condition::Unordered, floats[0], falsy);
  // Doubling the bits drops the sign.
  move_pointer(scratch, number);
  add_and_branch(scratch, scratch, Outcome::Zero, falsy, Width::Pointer);
  jump(truthy);
}

void BaselineCompiler::emit_switch() {
  const auto& op = at_.as<op::Switch>();
  const Label done = new_label();
  std::vector<Label> targets;
  for (const int32_t target : at_.list()) targets.push_back(label_at(target));
  load(result, op.source);
  jump_if_not_smi(result, slow());
  subtract(result, operand(op.first));
  branch(result, Condition::AboveOrEqual, Value::smi(op.count), done);
  untag_smi(result, result);
  jump_through_table(result, targets);
  bind(done);
}

void BaselineCompiler::emit_call(int32_t result_index, int32_t callee_index, int32_t site_index,
                                 Map::Flag ability) {
  store_list();
  load(callee, callee_index);
  // A Smi plus the weak bit is even, and so never a reference. An empty site holds zero.
  move(result, callee);
  apply(Arithmetic::Or, result, Value::weak_bit);
  branch(result, Condition::NotEqual, site_word(site_index, I6_OFFSET(CalleeSite, target)), slow());
  slow_paths_.back().retry = here();
  add(site_word(site_index, I6_OFFSET(CalleeSite, count)), Value::smi(1));
  record_position();
  move_pointer(values, stack);
  move(argument_count, static_cast<int32_t>(at_.list().size()) - 1);
  move(new_target,
       ability == Map::IsCallable ? Operand(Value::undefined()) : slot(at_.as<op::Construct>().new_target));
  if (ability == Map::IsConstructor) {
    call_code(routines_.construct);
  } else {
    call_callee();
  }
  check_exception();
  extend(result, result, Width::Word, Signedness::Unsigned);
  store_result(result_index);
}

// The interpreter makes the call if the site must change.
void BaselineCompiler::emit_slow_call(int32_t site_index, Map::Flag ability, Label retry) {
  move(result, int32_t{ability});
  load_address(site, site_word(site_index, 0));
  call_code(routines_.check_callee);
  branch(result, Condition::Equal, 0, retry);
  step();
}

void BaselineCompiler::emit_runtime_call() {
  const auto& op = at_.as<op::CallRuntime>();
  store_list();
  move_pointer(c_arguments[1], stack);
  move(c_arguments[2], op.count);
  record_position();
  call_runtime(runtime_call_for(static_cast<RuntimeFunction>(op.function)));
  check_exception();
  move(slot(op.result), result);
}

// In line for an array of a tagged kind that the site has seen.
void BaselineCompiler::emit_step_iterator() {
  const auto& op = at_.as<op::StepIterator>();
  constexpr int32_t tagged_kinds =
      ((1 << fast_elements_kind_count) - 1) & ~(3 << static_cast<int>(ElementsKind::PackedDouble));
  load(key, op.next);
  load(receiver, op.iterator);
  jump_if_not_smi(key, slow());
  move(result, map_field(receiver));
  extend(result, field(result, I6_OFFSET(Map, elements_kind)), Width::Byte, Signedness::Unsigned);
  shift(Shift::Left, result, Value::smi(1), result);
  apply(Arithmetic::And, result, site_word(op.site, I6_OFFSET(IteratorSite, kinds)));
  branch(result, Condition::ShareNoBits, Value::smi(tagged_kinds), slow());
  branch(key, Condition::AboveOrEqual, field(receiver, I6_OFFSET(JSArray, length_value)), label_at(op.done));
  move(result, field(receiver, I6_OFFSET(JSArray, elements)));
  load_address(result, {result, 0, key, 1}, Width::Word);
  move(result, field(result, FixedArray::header_size));
  branch(result, Condition::Equal, Value::hole(), slow());
  add(slot(op.next), Value::smi(1));
  move(slot(op.result), result);
  jump(label_at(op.stepped));
}

// Iterators of collections and generators are common enough not to go through the interpreter.
void BaselineCompiler::emit_slow_step_iterator() {
  const auto& op = at_.as<op::StepIterator>();
  const Label is_array = new_label();
  const Label not_stepped = new_label();
  load(c_arguments[2], op.next);
  jump_if_smi(c_arguments[2], is_array);
  load(c_arguments[1], op.iterator);
  load_address(c_arguments[3], site_word(op.site, 0));
  record_position();
  call_runtime(step_iterator);
  check_exception();
  branch(result, Condition::Equal, no_shortcut, not_stepped);
  branch(result, Condition::Equal, Value::hole(), label_at(op.done));
  move(slot(op.result), result);
  jump(label_at(op.stepped));
  bind(is_array);
  step();
  bind(not_stepped);
}

void BaselineCompiler::emit_step_for_in() {
  const auto& op = at_.as<op::StepForIn>();
  load(key, op.index);
  load(receiver, op.object);
  load(result, op.keys);
  branch(key, Condition::AboveOrEqual, field(result, I6_OFFSET(Sized, length_word)), label_at(op.done));
  branch(map_field(receiver), Condition::NotEqual, slot(op.guard), slow());
  load_address(result, {result, 0, key, 1}, Width::Word);
  move(result, field(result, FixedArray::header_size));
  add(slot(op.index), Value::smi(1));
  store_result(op.result);
}

}  // namespace i6::internal
