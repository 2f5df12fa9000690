// The iterator protocol, and the loops that use it or enumerate keys.
//
// The protocol is spelled out in ordinary instructions, so that a script's own iterators have feedback and
// can be inlined. Shortcuts in front of it serve arrays and built-in iterators.
#include "bytecode/generator/function_generator.h"

namespace i6::internal {

FunctionGenerator::Iterator FunctionGenerator::new_iterator(Protocol protocol, const Node* subject) {
  return {new_register(), new_register(), protocol, subject->position};
}

// GetIterator
void FunctionGenerator::get_iterator(const Iterator& iterator, Register source) {
  builder_.set_position(iterator.position);
  if (iterator.protocol == Protocol::Async) {
    call_runtime(iterator.object, RuntimeFunction::GetAsyncIterator, {source});
  } else {
    const Label is_not_iterable = new_label();
    const Label is_iterable = new_label();
    jump_if_type(source, TypeTest::IsNullish, true, is_not_iterable);
    emit(Opcode::GetMethod, {iterator.next, source, constant(symbols::iterator)});
    jump_if_type(iterator.next, TypeTest::Function, true, is_iterable);
    bind(is_not_iterable);
    call_runtime(RuntimeFunction::ThrowNotIterable, {source});
    bind(is_iterable);
    call(iterator.object, iterator.next, {source});
    require_object(iterator.object, Fault::IteratorNotAnObject);
  }
  emit(Opcode::GetMethod, {iterator.next, iterator.object, constant(names::next)});
}

void FunctionGenerator::open_iterator(const Iterator& iterator, Register source) {
  if (iterator.protocol == Protocol::Async) return get_iterator(iterator, source);
  const Label opened = new_label();
  builder_.set_position(iterator.position);
  emit(Opcode::OpenIterator, {iterator.object, iterator.next, source, opened});
  get_iterator(iterator, source);
  // A number would pass for an array's index. Undefined is as little use as a method.
  jump_if_type(iterator.next, TypeTest::Number, false, opened);
  move(iterator.next, undefined());
  bind(opened);
}

// IteratorStepValue
void FunctionGenerator::step_iterator(const Iterator& iterator, Register result, Label done) {
  const RegisterScope temporaries(*this);
  const Register step = new_register();
  const Register is_done = new_register();
  const Label stepped = new_label();
  builder_.set_position(iterator.position);
  if (iterator.protocol == Protocol::Sync) {
    emit(Opcode::StepIterator,
         {result.exists() ? result : step, iterator.object, iterator.next, stepped, done});
  }
  call(step, iterator.next, {iterator.object});
  if (iterator.protocol == Protocol::Async) await(step, step);
  require_object(step, Fault::ResultNotAnObject);
  emit(Opcode::GetNamed, {is_done, step, constant(names::done)});
  branch_on_value(is_done, true, done);
  if (result.exists()) emit(Opcode::GetNamed, {result, step, constant(names::value)});
  bind(stepped);
}

void FunctionGenerator::call_return_method(const Iterator& iterator, Register result, Label if_absent) {
  emit(Opcode::GetMethod, {result, iterator.object, constant(names::return_)});
  jump_if_type(result, TypeTest::IsNullish, true, if_absent);
  call(result, result, {iterator.object});
  if (iterator.protocol == Protocol::Async) await(result, result);
}

// IteratorClose and AsyncIteratorClose, for anything but a throw.
void FunctionGenerator::close_iterator(const Iterator& iterator) {
  const RegisterScope temporaries(*this);
  const Register result = new_register();
  const Label closed = new_label();
  builder_.set_position(iterator.position);
  if (iterator.protocol == Protocol::Sync)
    emit(Opcode::SkipIteratorClose, {iterator.object, iterator.next, closed});
  call_return_method(iterator, result, closed);
  require_object(result, Fault::ResultNotAnObject);
  bind(closed);
}

void FunctionGenerator::close_iterator_and_throw(const Iterator& iterator, Register exception) {
  const RegisterScope temporaries(*this);
  const Label closed = new_label();
  builder_.set_position(iterator.position);
  if (iterator.protocol == Protocol::Sync) {
    emit(Opcode::SkipIteratorClose, {iterator.object, iterator.next, closed});
    call_runtime(RuntimeFunction::ThrowAfterClosing, {iterator.object, exception});
  } else {
    const Register ignored = new_register();
    try_catch(ignored, [&] { call_return_method(iterator, ignored, closed); }, [] {});
  }
  bind(closed);
  emit(Opcode::Throw, {exception, true});
}

void FunctionGenerator::close_on_exits(const Iterator& iterator, const Guard& guard, Register done) {
  const auto unless_done = [&](Emitter close) {
    const Label closed = new_label();
    if (done.exists()) branch_on_value(done, true, closed);
    close();
    bind(closed);
  };
  builder_.emit_catch(guard.range, guard.value);
  unless_done([&] { close_iterator_and_throw(iterator, guard.value); });
  emit(Opcode::Throw, {guard.value, true});
  for (const Exit& exit : guard.exits) {
    bind(exit.label);
    unless_done([&] { close_iterator(iterator); });
    take_exit(exit, guard.value);
  }
}

// The loop's own variables are in scope for its subject, but not initialized.
Register FunctionGenerator::loop_subject(const ForEach* node) {
  const Register subject = new_register();
  allocate_registers(node->scope);
  in_allocated_scope(node->scope, [&] { value_into(node->subject, subject); });
  return subject;
}

// Where each step leaves its value: straight in the loop's variable if that needs no more than a store.
Register FunctionGenerator::loop_item(const ForEach* node) {
  const Node* target = node->target;
  Binding binding = Binding::Assign;
  if (target->is(NodeKind::Declaration)) {
    if (target->as<Declaration>()->declaration_kind != DeclarationKind::Var) binding = Binding::Initialize;
    target = target->as<Declaration>()->declarators[0]->as<Declarator>()->target;
  }
  const Register variable = register_of(target, binding);
  return variable.exists() && !target->as<Identifier>()->variable->needs_hole ? variable : new_register();
}

void FunctionGenerator::loop_iteration(const ForEach* node, Register item) {
  with_exit(Exit::Kind::Continue, node, [&] {
    in_allocated_scope(node->scope, [&] {
      with_disposal(node->scope, [&] {
        if (node->target->is(NodeKind::Declaration)) {
          const auto* declared = node->target->as<Declaration>();
          bind_declared(declared->declaration_kind, declared->declarators[0]->as<Declarator>()->target, item);
        } else {
          bind_target(node->target, item, Binding::Assign);
        }
        statement(node->body);
      });
    });
  });
}

void FunctionGenerator::for_in_statement(const ForEach* node) {
  // Annex B: `for (var x = 0 in object)`.
  if (node->target->is(NodeKind::Declaration)) {
    const auto* declared = node->target->as<Declaration>();
    if (declared->declarators[0]->as<Declarator>()->initializer != nullptr) declaration(declared);
  }
  const Register object = loop_subject(node);
  const Register keys = new_register();
  const Register guard = new_register();
  const Register key = loop_item(node);
  const Label done = new_label();
  jump_if_type(object, TypeTest::IsNullish, true, done);
  at(node->subject);
  emit(Opcode::OpenForIn, {object, keys, guard});
  const Register index = copy_of(smi(0));
  with_exit_to({Exit::Kind::Break, node, done}, [&] {
    const Label header = begin_loop();
    emit(Opcode::StepForIn, {key, object, keys, guard, index, done});
    loop_iteration(node, key);
    at(node);
    end_loop(header);
  });
  bind(done);
}

void FunctionGenerator::for_of_statement(const ForEach* node) {
  const Iterator iterator =
      new_iterator(node->is(NodeKind::ForAwait) ? Protocol::Async : Protocol::Sync, node->subject);
  open_iterator(iterator, loop_subject(node));
  const Register item = loop_item(node);
  const Label done = new_label();
  with_exit_to({Exit::Kind::Break, node, done}, [&] {
    Guard guard{new_register()};
    const Label header = begin_loop();
    step_iterator(iterator, item, done);
    guarded(guard, [&] { loop_iteration(node, item); });
    at(node);
    end_loop(header);
    close_on_exits(iterator, guard);
  });
  bind(done);
}

}  // namespace i6::internal
