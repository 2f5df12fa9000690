// Calls of JavaScript, of caches, and of C++.
#include "optimizer/backend/emitter.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)
using Callee = RegisterAllocator::Callee;

void Emitter::store_list(size_t first) {
  reserve_outgoing(node_->inputs.size() - first);
  for (size_t index = first; index < node_->inputs.size(); ++index) {
    allocator_.emit_move(
        allocator_.move_of(Address{stack, static_cast<int32_t>((index - first) * word_size)}, input(index)));
  }
}

void Emitter::start_call(Vector<Move> arguments, Callee kind) {
  allocator_.prepare_call(std::move(arguments), kind);
  move(position_field, ~(node_->is(Throws) ? record_site(node_) : 0));
}

// A handler runs in the interpreter, so an exception that has one is a kind of deoptimization.
void Emitter::check_exception() {
  if (node_->is(Throws))
    branch(result, Condition::Equal, Value::exception(),
           node_->state->has_handler ? leave_for_interpreter_ : unwind_);
}

void Emitter::finish_call() {
  check_exception();
  extend(result, result, Width::Word, Signedness::Unsigned);
  allocator_.define_in(result);
}

// Its frame is built here, behind the values, and the C++ is called directly.
void Emitter::call_built_in() {
  store_list(2);
  const size_t count = node_->inputs.size() - 2;
  const Address header{stack, static_cast<int32_t>((count + 1) / 2 * sizeof(uint64_t))};
  reserve_outgoing((header.offset + sizeof(Arguments)) / word_size);
  allocator_.emit_move(allocator_.move_of(header + I6_OFFSET(FrameHeader, function), input(0)));
  allocator_.emit_move(allocator_.move_of(header + I6_OFFSET(FrameHeader, new_target), input(1)));
  start_call({}, Callee::C);
  const Register arguments = c_arguments[1];
  load_address(arguments, header);
  move_pointer(Address{arguments, I6_OFFSET(FrameHeader, values)}, stack);
  move(Address{arguments, I6_OFFSET(FrameHeader, argument_count)}, static_cast<int32_t>(count) - 1);
  move(Address{arguments, I6_OFFSET(FrameHeader, position)}, 0);
  load_address(result, {arguments, sizeof(FrameHeader)});
  move_pointer(Address{result}, frame);
  move_pointer(top_frame_field, result);
  move_pointer(c_arguments[0], registers::cage);
  load_c_function(node_->option);
  call(result);
  finish_call();
}

void Emitter::call_function() {
  if (node_->op == Op::Call && node_->option != 0) return call_built_in();
  store_list(2);
  start_call({allocator_.move_of(callee, input(0)), allocator_.move_of(new_target, input(1))},
             Callee::JavaScript);
  move_pointer(values, stack);
  move(argument_count, static_cast<int32_t>(node_->inputs.size()) - 3);
  if (node_->op == Op::Construct) {
    call_code(target_.routines.construct);
  } else if (node_->immediate != 0) {
    load_entry(result, fixed_address(static_cast<uint32_t>(node_->immediate)));
    call(result);
  } else {
    call_callee();
  }
  finish_call();
}

void Emitter::call_cache() {
  constexpr Register places[] = {receiver, key, site, stored};
  Vector<Move> arguments;
  for (size_t index = 0; index < node_->inputs.size(); ++index)
    arguments.push_back(allocator_.move_of(places[index], input(index)));
  start_call(std::move(arguments), Callee::JavaScript);
  call_code(node_->immediate);
  finish_call();
}

void Emitter::call_native_code() {
  store_list(node_->option);
  Vector<Move> arguments;
  for (int32_t index = 0; index < node_->option; ++index)
    arguments.push_back(allocator_.move_of(c_arguments[index + 1], input(index)));
  start_call(std::move(arguments), Callee::C);
  leave_generated_code();
  load_c_function(node_->immediate);
  call(result);
  finish_call();
}

void Emitter::call_float_function() {
  allocator_.prepare_call(
      {allocator_.move_of(FloatRegister{0}, input(0)), allocator_.move_of(FloatRegister{1}, input(1))},
      Callee::C);
  load_c_function(node_->immediate);
  call(result);
  allocator_.define_in(float_result);
}

}  // namespace i6::internal::ir
