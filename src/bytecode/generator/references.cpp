// Things that can be assigned, and the operators that assign or delete them.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

bool is_super_member(const Node* node) {
  return node->is_member() && node->as<Member>()->object->is(NodeKind::Super);
}

bool key_may_assign(const Member* member) { return member->key != nullptr && member->key->may_assign; }

bool gives_primitive(const Node* node) {
  return node->is(NodeKind::Binary) || node->is(NodeKind::Unary) || node->is(NodeKind::PrefixUpdate) ||
         node->is(NodeKind::PostfixUpdate) || node->is(NodeKind::Template);
}

}  // namespace

FunctionGenerator::Reference FunctionGenerator::reference(const Node* node, bool value_may_assign,
                                                          Access access) {
  if (node->is(NodeKind::Identifier)) {
    const auto* identifier = node->as<Identifier>();
    return is_dynamic(identifier) ? resolve_dynamically(identifier)
                                  : Reference{Reference::Kind::Variable, node};
  }
  if (!node->is_member()) {
    // Annex B: in sloppy code, assigning to a call is an error only once the call has been made.
    effect(node);
    throw_fault(Fault::AssignmentToCall);
    return {Reference::Kind::Invalid, node};
  }
  const auto* member = node->as<Member>();
  Reference result =
      is_super_member(node)
          ? super_reference(member, value_may_assign)
          : member_reference(
                member,
                to_register(preserve(value(member->object), value_may_assign || key_may_assign(member))),
                value_may_assign);
  if (access == Access::ReadThenWrite) convert_key_once(result);
  return result;
}

FunctionGenerator::Reference FunctionGenerator::member_reference(const Member* member, Register object,
                                                                 bool value_may_assign) {
  if (member->is(NodeKind::NamedMember))
    return {Reference::Kind::Named, member, object, string(member->name), object};
  if (member->is(NodeKind::PrivateMember)) {
    const Variable* name = member->key->as<Identifier>()->variable;
    if (name->is_private_method()) return {Reference::Kind::PrivateMethod, member, object, {}, object};
    return {Reference::Kind::Keyed, member, object, load_slot(name, new_register()), object};
  }
  const Operand key = preserve(value(member->key), value_may_assign);
  return {is_name(key) ? Reference::Kind::Named : Reference::Kind::Keyed, member, object, key, object};
}

FunctionGenerator::Reference FunctionGenerator::super_reference(const Member* member, bool value_may_assign) {
  const auto* super = member->object->as<Super>();
  const Register receiver = value_in_register(super->receiver);
  const Operand key = member->is(NodeKind::NamedMember) ? string(member->name)
                                                        : preserve(value(member->key), value_may_assign);
  const Register start = new_register();
  emit(Opcode::LoadPrototype, {start, value_in_register(super->home, start)});
  return {Reference::Kind::Super, member, start, key, receiver};
}

// A script could tell if an object that serves as a key were converted for both the read and the write.
void FunctionGenerator::convert_key_once(Reference& target) {
  if (!target.node->is(NodeKind::KeyedMember) || target.key.is_constant() ||
      gives_primitive(target.node->as<Member>()->key))
    return;
  const Label has_properties = new_label();
  at(target.node);
  jump_if_type(target.object, TypeTest::IsNullish, false, has_properties);
  throw_fault(Fault::ReadFromNullish, {target.object, target.key});
  bind(has_properties);
  const Register converted = scratch(target.key.as_register());
  emit(Opcode::ToPropertyKey, {converted, target.key});
  target.key = converted;
}

Operand FunctionGenerator::load(const Reference& source, Register result, Read read) {
  at(source.node);
  switch (source.kind) {
    case Reference::Kind::Variable: return load_variable(source.node->as<Identifier>(), result, read);
    case Reference::Kind::Dynamic: {
      const Label is_static = new_label();
      const Label done = new_label();
      jump_if_same(source.object, Value::undefined(), true, is_static);
      call_runtime(result, RuntimeFunction::GetBinding, {source.object, source.key, boolean(is_strict_)});
      jump(done);
      bind(is_static);
      move(result, load_variable(source.node->as<Identifier>(), result, read));
      bind(done);
      break;
    }
    case Reference::Kind::Named:
      emit(read == Read::ForCall ? Opcode::GetMethod : Opcode::GetNamed, {result, source.object, source.key});
      break;
    case Reference::Kind::Keyed: emit(Opcode::GetKeyed, {result, source.object, source.key}); break;
    case Reference::Kind::Super:
      emit(Opcode::GetSuper, {result, source.object, source.key, source.receiver});
      break;
    case Reference::Kind::PrivateMethod: return load_private_method(source, result);
    case Reference::Kind::Invalid: break;
  }
  return result;
}

void FunctionGenerator::store(const Reference& target, Operand source) {
  switch (target.kind) {
    case Reference::Kind::Variable: return assign_variable(target.node->as<Identifier>(), source);
    case Reference::Kind::Dynamic: {
      const Label is_static = new_label();
      const Label done = new_label();
      jump_if_same(target.object, Value::undefined(), true, is_static);
      call_runtime(RuntimeFunction::SetBinding, {target.object, target.key, source, boolean(is_strict_)});
      jump(done);
      bind(is_static);
      assign_variable(target.node->as<Identifier>(), source);
      return bind(done);
    }
    case Reference::Kind::Named:
      note_field(target.node->as<Member>());
      return emit(Opcode::SetNamed, {target.object, target.key, source, is_strict_});
    case Reference::Kind::Keyed:
      return emit(Opcode::SetKeyed, {target.object, target.key, source, is_strict_});
    case Reference::Kind::Super:
      return call_runtime(RuntimeFunction::SetSuper,
                          {target.object, target.key, source, target.receiver, boolean(is_strict_)});
    case Reference::Kind::PrivateMethod: return store_private_method(target, source);
    case Reference::Kind::Invalid: return;
  }
}

void FunctionGenerator::note_field(const Member* member) {
  if (!member->object->is(NodeKind::This) || !traits_.is_constructor() || field_names_.size() >= UINT8_MAX)
    return;
  if (std::ranges::find(field_names_, member->name) == field_names_.end())
    field_names_.push_back(member->name);
}

void FunctionGenerator::get_property(Register result, Register object, Operand key) {
  emit(is_name(key) ? Opcode::GetNamed : Opcode::GetKeyed, {result, object, key});
}

Operand FunctionGenerator::assignment(const Binary* node, Register result) {
  if (node->left->is_pattern()) {
    const Operand source = preserve(value(node->right, scratch(result)), true);
    bind_target(node->left, source, Binding::Assign, node->right);
    return source;
  }
  if (node->op != Token::Assign && is_logical(operator_of(node->op))) return logical_assignment(node, result);

  const Register variable = register_of(node->left, Binding::Assign);
  const bool is_compound = node->op != Token::Assign;
  const Reference target =
      reference(node->left, node->right->may_assign, is_compound ? Access::ReadThenWrite : Access::Once);
  const Register hint = variable.exists() ? variable : scratch(result);
  Operand source;
  if (is_compound) {
    const Operand left = preserve(load(target, hint), node->right->may_assign);
    const Operand right = value(node->right);
    at(node);
    source = arithmetic(operator_of(node->op), left, right, hint);
  } else {
    source = value(node->right, hint);
  }
  at(node);
  store(target, source);
  return source;
}

Operand FunctionGenerator::logical_assignment(const Binary* node, Register result) {
  const Reference target = reference(node->left, node->right->may_assign, Access::ReadThenWrite);
  const Register variable = register_of(node->left, Binding::Assign);
  const Register current = variable.exists() ? variable : scratch(result);
  const Label done = new_label();
  move(current, load(target, current));
  short_circuit(operator_of(node->op), current, done);
  value_into(node->right, current);
  at(node);
  store(target, current);
  bind(done);
  return current;
}

Operand FunctionGenerator::update(const Unary* node, Register result) {
  const bool keeps_old = node->is(NodeKind::PostfixUpdate) && result.exists();
  const Reference target = reference(node->operand, false, Access::ReadThenWrite);
  const Register variable = register_of(node->operand, Binding::Assign);
  const Register current = scratch(result);
  Operand old = load(target, current);
  at(node);
  if (keeps_old) {
    emit(Opcode::ToNumeric, {current, old});
    old = current;
  }
  Register updated = variable;
  if (!updated.exists()) updated = keeps_old ? new_register() : current;
  emit(node->op == Token::Increment ? Opcode::Increment : Opcode::Decrement, {updated, old});
  store(target, updated);
  return keeps_old ? old : updated;
}

Operand FunctionGenerator::deletion(const Node* operand, Register result) {
  if (operand->is(NodeKind::Identifier)) return delete_variable(operand->as<Identifier>(), result);
  if (operand->is(NodeKind::OptionalChain)) {
    const Label outer = std::exchange(chain_end_, new_label());
    move(result, deletion(operand->as<Unary>()->operand, result));
    finish_optional_chain(outer, result, boolean(true));
    return result;
  }
  if (!operand->is_member()) {
    effect(operand);
    return boolean(true);
  }
  const auto* member = operand->as<Member>();
  if (is_super_member(member)) {
    super_reference(member, false);
    at(member);
    throw_fault(Fault::DeleteSuper);
    return result;
  }
  const Register object = to_register(preserve(value(member->object), key_may_assign(member)));
  if (member->is_optional) skip_if_nullish(object);
  const Operand key = member_reference(member, object, false).key;
  at(member);
  return call_runtime(result, RuntimeFunction::DeleteProperty, {object, key, boolean(is_strict_)});
}

Operand FunctionGenerator::delete_variable(const Identifier* identifier, Register result) {
  const Label done = new_label();
  if (is_dynamic(identifier)) {
    const Reference target = resolve_dynamically(identifier);
    const Label is_static = new_label();
    jump_if_same(target.object, Value::undefined(), true, is_static);
    call_runtime(result, RuntimeFunction::DeleteProperty, {target.object, target.key, boolean(false)});
    jump(done);
    bind(is_static);
  }
  if (identifier->variable == nullptr) {
    call_runtime(result, RuntimeFunction::DeleteGlobal, {string(identifier->name)});
  } else {
    move(result, boolean(false));
  }
  bind(done);
  return result;
}

}  // namespace i6::internal
