// Calls, and the chains of members and calls that lead to them.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

// What a member or a call applies to. Null where a chain starts.
const Node* previous_link(const Node* node) {
  if (node->is(NodeKind::Call)) return node->as<Call>()->callee;
  if (!node->is_member() || node->as<Member>()->object->is(NodeKind::Super)) return nullptr;
  return node->as<Member>()->object;
}

bool has_spread(NodeList arguments) {
  return std::ranges::any_of(arguments, [](const Node* argument) { return argument->is(NodeKind::Spread); });
}

}  // namespace

Operand FunctionGenerator::chain(const Node* node, Register result, Register receiver) {
  const size_t base = links_.size();
  const Node* first = node;
  for (; previous_link(first) != nullptr; first = previous_link(first)) links_.push_back(first);
  if (first == node) {
    const Reference member = reference(node, false);
    if (receiver.exists()) move(receiver, member.receiver);
    return load(member, result);
  }

  // The value so far is in `partial`, unless it is a variable or a method whose object is there.
  const Register partial = scratch(result);
  Register method;
  Operand this_value;
  const bool starts_with_call = links_.back()->is(NodeKind::Call);
  const Operand start =
      starts_with_call ? callee_and_receiver(first, partial, this_value) : value(first, partial);
  Register current = to_register(preserve(start, node->may_assign));

  while (links_.size() > base) {
    const Node* link = links_.back();
    links_.pop_back();
    const bool is_called = links_.size() > base && links_.back()->is(NodeKind::Call);
    const bool is_method = is_called && link->is_member();
    if (is_method && !method.exists()) method = new_register();
    Register next = link == node ? result : partial;
    if (is_method) next = method;

    const RegisterScope temporaries(*this);
    if (link->is(NodeKind::Call)) {
      if (link->as<Call>()->is_optional) skip_if_nullish(current);
      emit_call(link->as<Call>(), current, this_value, next);
      if (is_called) this_value = undefined();
    } else {
      if (link->as<Member>()->is_optional) skip_if_nullish(current);
      if (link == node && receiver.exists()) move(receiver, current);
      move(next, load(member_reference(link->as<Member>(), current, false), next,
                      is_called ? Read::ForCall : Read::Value));
      this_value = current;
    }
    current = next;
  }
  return current;
}

// For a callee that is no ordinary member.
Operand FunctionGenerator::callee_and_receiver(const Node* node, Register result, Operand& receiver) {
  if (node->is_member() || (node->is(NodeKind::Identifier) && is_dynamic(node->as<Identifier>()))) {
    const Reference callee = reference(node, false);
    receiver = callee.receiver;
    return load(callee, result, Read::ForCall);
  }
  if (node->is(NodeKind::OptionalChain) && node->as<Unary>()->operand->is_member() && !must_stop()) {
    const Register object = new_register();
    receiver = object;
    return optional_chain(node->as<Unary>(), result, object);
  }
  receiver = undefined();
  return value(node, result);
}

Operand FunctionGenerator::optional_chain(const Unary* node, Register result, Register receiver) {
  const Label outer = std::exchange(chain_end_, new_label());
  move(result, chain(node->operand, result, receiver));
  finish_optional_chain(outer, result, undefined(), receiver);
  return result;
}

void FunctionGenerator::skip_if_nullish(Register source) {
  jump_if_type(source, TypeTest::IsNullish, true, chain_end_);
}

void FunctionGenerator::finish_optional_chain(Label outer_end, Register result, Operand if_skipped,
                                              Register receiver) {
  const Label done = new_label();
  jump(done);
  bind(std::exchange(chain_end_, outer_end));
  move(result, if_skipped);
  if (receiver.exists()) move(receiver, undefined());
  bind(done);
}

void FunctionGenerator::append_values(NodeList nodes, Operands& values) {
  size_t assigning_end = nodes.size();
  while (assigning_end > 0 && !nodes[assigning_end - 1]->may_assign) --assigning_end;
  for (size_t index = 0; index < nodes.size(); ++index)
    values.push_back(preserve(value(nodes[index]), index + 1 < assigning_end));
}

void FunctionGenerator::emit_call(const Call* node, Register callee, Operand receiver, Register result) {
  if (has_spread(node->arguments)) {
    const Register arguments = array_literal(node->arguments, new_register());
    at(node);
    if (node->may_be_direct_eval) {
      const Register source = new_register();
      emit(Opcode::GetKeyed, {source, arguments, smi(0)});
      callee = resolve_eval(node, callee, source);
    }
    call_runtime(result, RuntimeFunction::CallSpread, {callee, receiver, arguments});
    return;
  }
  Operands values;
  values.reserve(node->arguments.size() + 1);
  values.push_back(receiver);
  append_values(node->arguments, values);
  at(node);
  if (node->may_be_direct_eval && values.size() > 1) callee = resolve_eval(node, callee, values[1]);
  emit(Opcode::Call, {result, callee}, values);
}

// Gives the function to call: the callee, or the compiled source if this is a direct eval.
Register FunctionGenerator::resolve_eval(const Call* node, Register callee, Operand source) {
  FunctionTraits traits = traits_;
  traits.is_strict = is_strict_;
  const Operand scopes = has_failed_ ? undefined() : constant(or_fail(host_.describe_scopes(scope_)));
  return call_runtime(new_register(), RuntimeFunction::ResolveEval,
                      {callee, source, current_context(), scopes, smi(traits.bits()), smi(node->position)});
}

void FunctionGenerator::emit_construct(const Call* node, Register callee, Register new_target,
                                       Register result) {
  if (has_spread(node->arguments)) {
    const Register arguments = array_literal(node->arguments, new_register());
    at(node);
    call_runtime(result, RuntimeFunction::ConstructSpread, {callee, new_target, arguments});
    return;
  }
  Operands values{undefined()};
  append_values(node->arguments, values);
  at(node);
  emit(Opcode::Construct, {result, callee, new_target}, values);
}

Operand FunctionGenerator::construct(const Call* node, Register result) {
  const Register callee = to_register(preserve(value(node->callee, scratch(result)), node->may_assign));
  emit_construct(node, callee, callee, result);
  return result;
}

Operand FunctionGenerator::super_call(const SuperCall* node, Register result) {
  const Register instance = scratch(result);
  const Register constructor = value_in_register(node->active_function);
  emit(Opcode::LoadPrototype, {instance, constructor});
  emit_construct(node, instance, value_in_register(node->new_target), instance);

  const Label is_first = new_label();
  jump_if_same(load_unchecked(node->receiver->variable, new_register()), Value::hole(), true, is_first);
  throw_fault(Fault::SuperCalledTwice);
  bind(is_first);
  write_variable(node->receiver->variable, instance);
  initialize_instance(instance, constructor);
  return instance;
}

// `%Name(...)` and `import(...)`.
Operand FunctionGenerator::runtime_expression(const Call* node, Register result) {
  const bool is_import = node->is(NodeKind::ImportCall);
  Operands values;
  if (!is_import) values.push_back(value(node->callee));
  append_values(node->arguments, values);
  if (is_import) {
    values.resize(2, undefined());
    values.push_back(smi(static_cast<const ImportCall*>(node)->phase));
  }
  at(node);
  emit(Opcode::CallRuntime,
       {result, is_import ? RuntimeFunction::ImportDynamically : RuntimeFunction::NativeSyntax}, values);
  return result;
}

}  // namespace i6::internal
