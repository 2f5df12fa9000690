// Variables, properties, and new cells.
#include "baseline/baseline_compiler.h"
#include "ic/access_case.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

Address BaselineCompiler::context_slot(int32_t context, int32_t depth, int32_t index) {
  load(result, context);
  for (; depth != 0; --depth) move(result, field(result, I6_OFFSET(Context, parent)));
  return field(result, static_cast<int32_t>(Context::offset_of(index)));
}

// Boxed numbers, of all three kinds, go to the slow path.
void BaselineCompiler::store_variable_result(int32_t index) {
  const Label is_slow = slow();
  const Label is_plain = slow_paths_.back().retry = new_label();
  jump_if_smi(result, is_plain);
  move(temporary, map_field(result));
  subtract(temporary, HeapNumber::own_map);
  branch(temporary, Condition::BelowOrEqual, MutableInteger::own_map.bits() - HeapNumber::own_map.bits(), is_slow);
  bind(is_plain);
  store_result(index);
}

// One HeapNumber is enough for the hints. If it was not typical, a deoptimization mends that.
void BaselineCompiler::emit_slow_variable_load(Label retry) {
  const Label is_new = new_label();
  branch(fixed_address(at_.hints_address()), Condition::Equal, 0, is_new, Width::Byte);
  branch(map_field(result), Condition::Equal, HeapNumber::own_map, retry);
  bind(is_new);
  step();
}

void BaselineCompiler::emit_create_context() {
  constexpr int32_t max_inline_slots = 32;
  const auto& op = at_.as<op::CreateContext>();
  if (op.slot_count > max_inline_slots) {
    step();
    return;
  }
  allocate(result, Context::offset_of(op.slot_count), slow());
  move(map_field(result), Context::own_map);
  move(field(result, I6_OFFSET(Context, length_word)), Value::smi(op.slot_count));
  move(field(result, I6_OFFSET(Context, parent)), slot(op.parent));
  for (int32_t index = 0; index < op.slot_count; ++index) {
    move(field(result, static_cast<int32_t>(Context::offset_of(index))),
         index < op.hole_count ? Value::hole() : Value::undefined());
  }
  store_result(op.result);
}

void BaselineCompiler::emit_create_closure() {
  const auto& op = at_.as<op::CreateClosure>();
  const auto* shared = bytecode_->constant(op.shared).as<SharedFunction>(isolate_);
  if (shared->closure_count < 2)
    branch(fixed_address(&shared->closure_count), Condition::Below, 2, slow(), Width::Byte);
  allocate(result, uint32_t{sizeof(JSFunction)}, slow());
  initialize_object(result, fixed_address(&shared->closure_map));
  move(field(result, I6_OFFSET(JSFunction, shared)), Value(shared));
  move(field(result, I6_OFFSET(JSFunction, context)), slot(op.context));
  store_result(op.result);
}

void BaselineCompiler::emit_create_object() {
  const auto& op = at_.as<op::CreateObject>();
  store_list();
  load_address(c_arguments[1], site_word(op.site, 0));
  load_address(c_arguments[2], fixed_address(bytecode_->constant(op.keys).offset()));
  move(c_arguments[3], op.spare);
  move_pointer(c_arguments[4], stack);
  record_position();
  call_runtime(create_object_literal);
  move(slot(op.result), result);
}

void BaselineCompiler::emit_create_array() {
  const auto& op = at_.as<op::CreateArray>();
  store_list();
  load_address(c_arguments[1], site_word(op.site, 0));
  move_pointer(c_arguments[2], stack);
  move(c_arguments[3], op.count);
  record_position();
  call_runtime(create_array_literal);
  check_exception();
  move(slot(op.result), result);
}

void BaselineCompiler::emit_copy_properties() {
  const auto& op = at_.as<op::CopyProperties>();
  load(c_arguments[1], op.object);
  load(c_arguments[2], op.source);
  load_address(c_arguments[3], site_word(op.site, 0));
  record_position();
  call_runtime(spread_properties);
  check_exception();
}

void BaselineCompiler::emit_load_global() {
  const auto& op = at_.as<op::LoadGlobal>();
  move(result, site_word(op.site, I6_OFFSET(GlobalSite, cell)));
  move(result, field(result, I6_OFFSET(PropertyCell, value)));
  branch(result, Condition::Equal, Value::hole(), slow());
  store_variable_result(op.result);
}

void BaselineCompiler::emit_store_global() {
  const auto& op = at_.as<op::StoreGlobal>();
  load(stored, op.source);
  move(result, site_word(op.site, I6_OFFSET(GlobalSite, cell)));
  branch(field(result, I6_OFFSET(PropertyCell, state_word)), Condition::NotEqual,
         Value::smi(static_cast<int>(PropertyCell::State::Mutable)), slow());
  store_with_barrier(field(result, I6_OFFSET(PropertyCell, value)), stored);
}

// A site that has run without getting an inline entry is not likely to get one.
bool BaselineCompiler::has_inline_entry(int32_t index) const {
  const auto& cache = site_at<PropertySite>(bytecode_->feedback, index);
  const bool has_entry =
      !cache.map->is_zero() || (at_.opcode() == Opcode::SetNamed && !cache.extra->is_zero());
  return cache.cases->is_zero() || (has_entry && cache.cases.get() != megamorphic);
}

void BaselineCompiler::check_site_map(Register object, Address weak_map) {
  jump_if_smi(object, slow());
  move(temporary, map_field(object));
  apply(Arithmetic::Or, temporary, Value::weak_bit);
  branch(temporary, Condition::NotEqual, weak_map, slow());
}

void BaselineCompiler::emit_named_load(int32_t result_index, int32_t object, int32_t index) {
  if (!has_inline_entry(index)) {
    emit_cache_call();
    return;
  }
  load(result, object);
  check_site_map(result, site_word(index, I6_OFFSET(PropertySite, map)));
  if (at_.opcode() == Opcode::GetNamed) {
    untag_smi(temporary, site_word(index, I6_OFFSET(PropertySite, data)));
    add(result, temporary);
    move(result, field(result, 0));
  } else {
    move(result, site_word(index, I6_OFFSET(PropertySite, extra)));
    branch(field(result, I6_OFFSET(PropertyCell, value)), Condition::Equal, Value::hole(), slow());
    move(result, site_word(index, I6_OFFSET(PropertySite, data)));
    move(result, weak_field(result, I6_OFFSET(PropertyCell, value)));
  }
  store_result(result_index);
}

void BaselineCompiler::emit_named_store() {
  const auto& op = at_.as<op::SetNamed>();
  if (!has_inline_entry(op.site)) {
    emit_cache_call();
    return;
  }
  load(stored, op.source);
  load(result, op.object);
  // The value's tag picks the word that the map must be in.
  move(key, stored);
  apply(Arithmetic::And, key, Value::reference_tag);
  shift(Shift::Left, key, key, std::countr_zero(offsetof(PropertySite, extra)));
  add(key, cage::offset_of(&site_at<PropertySite>(bytecode_->feedback, op.site).map));
  check_site_map(result, {registers::cage, 0, key});
  untag_smi(temporary, site_word(op.site, I6_OFFSET(PropertySite, data)));
  add(result, temporary);
  store_with_barrier(field(result, 0), stored);
}

// Leaves the element in `result`.
Address BaselineCompiler::cached_element(int32_t object, int32_t key_index, int32_t index) {
  load(key, key_index);
  load(result, object);
  check_site_map(result, site_word(index, I6_OFFSET(PropertySite, map)));
  if (!is_smi_constant(key_index)) jump_if_not_smi(key, slow());
  branch(key, Condition::AboveOrEqual, field(result, I6_OFFSET(JSArray, length_value)), slow());
  move(temporary, field(result, I6_OFFSET(JSArray, elements)));
  load_address(temporary, {temporary, 0, key, 1}, Width::Word);
  const Address element = field(temporary, FixedArray::header_size);
  move(result, element);
  branch(result, Condition::Equal, Value::hole(), slow());
  return element;
}

void BaselineCompiler::emit_keyed_load() {
  const auto& op = at_.as<op::GetKeyed>();
  if (!has_inline_entry(op.site)) {
    emit_cache_call();
    return;
  }
  cached_element(op.object, op.key, op.site);
  store_result(op.result);
}

void BaselineCompiler::emit_keyed_store() {
  const auto& op = at_.as<op::SetKeyed>();
  if (!has_inline_entry(op.site)) {
    emit_cache_call();
    return;
  }
  const Label is_smi = new_label();
  load(stored, op.source);
  const Address element = cached_element(op.object, op.key, op.site);
  jump_if_smi(stored, is_smi);
  branch(site_word(op.site, I6_OFFSET(PropertySite, data)), Condition::Equal, 0, slow());
  record_write(element);
  bind(is_smi);
  move(element, stored);
}

// Passes any property access to its site's stub.
void BaselineCompiler::emit_cache_call() {
  const Opcode opcode = at_.opcode();
  const bool is_store =
      opcode == Opcode::SetNamed || opcode == Opcode::SetKeyed || opcode == Opcode::DefineKeyed;
  // The loads have the same operands in the same order, and so do the stores.
  const auto& get = at_.as<op::GetKeyed>();
  const auto& set = at_.as<op::DefineKeyed>();
  const int32_t index = is_store ? set.site : get.site;
  load(receiver, is_store ? set.object : get.object);
  load(key, is_store ? set.key : get.key);
  if (is_store) load(stored, set.source);
  load_address(site, site_word(index, 0));
  record_position();
  const PropertySite::State state = site_at<PropertySite>(bytecode_->feedback, index).state();
  call_code(routines_.access(state.kind, state.is_keyed ? KeyKind::Any : KeyKind::Name));
  check_exception();
  if (is_store) return;
  extend(result, result, Width::Word, Signedness::Unsigned);
  store_result(get.result);
}

void BaselineCompiler::emit_instance_of() {
  const auto& op = at_.as<op::InstanceOf>();
  const Label done = new_label();
  load(receiver, op.constructor);
  move(key, names::prototype.value);
  load_address(site, site_word(op.site, 0));
  call_code(routines_.access(AccessKind::InstanceOf, KeyKind::Name));
  jump_if_not_object(result, slow());
  move(key, result);
  move(receiver, operand(op.source));
  move(result, Value::boolean(false));
  walk_prototype_chain(receiver, key, done, slow());
  move(result, Value::boolean(true));
  bind(done);
  store_result(op.result);
}

}  // namespace i6::internal
