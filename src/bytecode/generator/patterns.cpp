// Destructuring.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {

// `subject` is the expression that gave the value, for error messages.
void FunctionGenerator::bind_target(const Node* target, Operand source, Binding binding,
                                    const Node* subject) {
  if (must_stop()) return;
  const RegisterScope temporaries(*this);
  if (subject == nullptr) subject = target;
  if (target->is(NodeKind::Object)) {
    bind_object_pattern(target->as<ListNode>(), to_register(preserve(source, true)), binding);
  } else if (target->is(NodeKind::Array)) {
    const Iterator iterator = new_iterator(Protocol::Sync, subject);
    open_iterator(iterator, to_register(source));
    if (!bind_plain_array_pattern(target->as<ListNode>(), iterator, binding))
      bind_array_pattern(target->as<ListNode>(), iterator, binding);
  } else if (binding == Binding::Initialize) {
    initialize_variable(target->as<Identifier>(), source);
  } else {
    const Reference place = reference(target, false);
    at(target);
    store(place, source);
  }
}

// Evaluates the element's target, has `fetch` put the value in `slot`, applies the default, and stores.
void FunctionGenerator::bind_element(const Node* element, Binding binding, Register& slot, Emitter fetch) {
  const RegisterScope temporaries(*this);
  const bool has_default = element->is(NodeKind::Assignment);
  const Node* target = has_default ? element->as<Binary>()->left : element;
  std::optional<Reference> place;
  if (binding == Binding::Assign && !target->is_pattern()) place = reference(target, element->may_assign);
  slot = has_default ? Register() : register_of(target, binding);
  if (!slot.exists()) slot = new_register();
  fetch();
  if (has_default) apply_default(element->as<Binary>()->right, slot);
  at(target);
  if (place) {
    store(*place, slot);
  } else {
    bind_target(target, slot, binding);
  }
}

void FunctionGenerator::apply_default(const Node* initializer, Register slot) {
  const Label is_defined = new_label();
  jump_if_same(slot, Value::undefined(), false, is_defined);
  value_into(initializer, slot);
  bind(is_defined);
}

void FunctionGenerator::bind_object_pattern(const ListNode* pattern, Register source, Binding binding) {
  const Name* first_name = pattern->items.empty() ? nullptr : pattern->items[0]->as<Property>()->name;
  const Label has_properties = new_label();
  at(first_key_of(pattern));
  jump_if_type(source, TypeTest::IsNullish, false, has_properties);
  call_runtime(RuntimeFunction::ThrowNotDestructurable,
               {source, first_name != nullptr ? string(first_name) : undefined()});
  bind(has_properties);

  Operands rest_arguments{Operand(), source};
  for (const Node* item : pattern->items) {
    const auto* property = item->as<Property>();
    Register slot;
    if (property->property_kind == PropertyKind::Spread) {
      bind_element(property->value, binding, slot, [&] {
        const Register rest = scratch(slot);
        create_object(rest, {}, {}, default_spare_fields);
        rest_arguments[0] = rest;
        at(property);
        emit(Opcode::CallRuntime, {new_register(), RuntimeFunction::CopyOtherProperties}, rest_arguments);
        move(slot, rest);
      });
    } else {
      const Operand key = property_key(property);
      rest_arguments.push_back(key);
      bind_element(property->value, binding, slot, [&] {
        at(property);
        get_property(slot, source, key);
      });
    }
  }
}

// A pattern of nothing but variables in registers cannot throw, so it needs neither a handler nor a flag
// that says whether the iterator is done.
bool FunctionGenerator::bind_plain_array_pattern(const ListNode* pattern, const Iterator& iterator,
                                                 Binding binding) {
  const auto is_plain = [&](const Node* item) {
    return item->is(NodeKind::Elision) || register_of(item, binding).exists();
  };
  if (!std::ranges::all_of(pattern->items, is_plain)) return false;
  std::vector<Label> ran_out;
  for (const Node* item : pattern->items) {
    ran_out.push_back(new_label());
    step_iterator(iterator, register_of(item, binding), ran_out.back());
  }
  close_iterator(iterator);
  const Label done = new_label();
  jump(done);
  for (size_t index = 0; index < ran_out.size(); ++index) {
    bind(ran_out[index]);
    if (!pattern->items[index]->is(NodeKind::Elision))
      move(register_of(pattern->items[index], binding), undefined());
  }
  bind(done);
  return true;
}

void FunctionGenerator::bind_array_pattern(const ListNode* pattern, const Iterator& iterator,
                                           Binding binding) {
  // Also true during a step, since an iterator that throws is not closed.
  const Register is_done = copy_of(boolean(false));
  const auto step = [&](Register slot) {
    const Label ran_out = new_label();
    const Label stepped = new_label();
    branch_on_value(is_done, true, ran_out);
    move(is_done, boolean(true));
    step_iterator(iterator, slot, ran_out);
    move(is_done, boolean(false));
    jump(stepped);
    bind(ran_out);
    if (slot.exists()) move(slot, undefined());
    bind(stepped);
  };
  Guard guard{new_register()};
  guarded(guard, [&] {
    for (const Node* item : pattern->items) {
      Register slot;
      if (item->is(NodeKind::Elision)) {
        step(slot);
      } else if (item->is(NodeKind::Spread)) {
        bind_element(item->as<Unary>()->operand, binding, slot,
                     [&] { collect_rest(iterator, is_done, slot); });
      } else {
        bind_element(item, binding, slot, [&] { step(slot); });
      }
    }
  });
  const Label done = new_label();
  branch_on_value(is_done, true, done);
  close_iterator(iterator);
  jump(done);
  close_on_exits(iterator, guard, is_done);
  bind(done);
}

void FunctionGenerator::collect_rest(const Iterator& iterator, Register done, Register result) {
  const Register array = scratch(result);
  const Register item = new_register();
  const Label ran_out = new_label();
  emit(Opcode::CreateArray, {array});
  branch_on_value(done, true, ran_out);
  move(done, boolean(true));
  const Label header = begin_loop();
  step_iterator(iterator, item, ran_out);
  call_runtime(RuntimeFunction::AppendElement, {array, item});
  end_loop(header);
  bind(ran_out);
  move(result, array);
}

}  // namespace i6::internal
