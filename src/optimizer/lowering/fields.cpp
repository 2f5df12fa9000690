// New cells, and access to fields.
#include "ic/data_cache.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

using ir::FieldAccess;

Value grow_fields(Isolate& isolate, Value object, Value map) {
  object.as<JSObject>(isolate)->reserve_fields(map.as<Map>(isolate));
  return object.as<JSObject>(isolate)->properties.value();
}

Status migrate(Isolate& isolate, Value object) {
  object.as<JSObject>(isolate)->migrate_if_ready();
  return Status::Done;
}

// The inputs from `first` on are its first words.
ValueId fill_header(Context& code, ValueId cell, size_t first) {
  for (size_t index = first; index < code.node()->inputs.size(); ++index)
    code.store(code.field(cell, (index - first) * word_size), code.input(index));
  return cell;
}

// As Map::field_offset.
ValueId load_listed_field(Context& code) {
  const ValueId object = code.input(0);
  const BlockId is_outside = code.new_block();
  const BlockId has_origin = code.new_block({Type::I32});
  const BlockId done = code.new_block({Type::Tagged});
  const ValueId map = code.load_map(object);
  code.jump_if(!code.has_flag(map, Map::ListsAllFields), code.to(done, {code.tagged(Value::hole())}));
  const ValueId capacity =
      code.load(Type::I32, code.field(map, offsetof(Map, in_object_capacity)), Access::Unsigned8);
  const ValueId index = code.input(1);
  code.jump_if({Condition::AboveOrEqual, index, capacity}, is_outside, odds::unlikely);
  const ValueId size =
      code.load(Type::I32, code.field(map, offsetof(Map, instance_layout.fixed_size)), Access::Unsigned16);
  code.jump(code.to(has_origin, {code.binary(Opcode::Add, object, size)}));
  code.start(is_outside);
  const ValueId properties = code.load_field(object, offsetof(JSObject, properties));

  // Both kinds of field are counted from where the first one outside the object would be.
  const ValueId origin = code.fall_into(
      has_origin, code.binary(Opcode::Add, properties, static_cast<int32_t>(FixedArray::offset_of(1))));
  const ValueId distance =
      code.binary(Opcode::Multiply, code.binary(Opcode::Subtract, index, capacity), word_size);
  return code.fall_into(done, copy_if_box(code, code.load_field(code.binary(Opcode::Add, origin, distance), 0)));
}

// As data_cache::position_of, and the entries of Kind::InObject.
ValueId load_data(Context& code) {
  const ValueId object = code.input(0);
  const ValueId name = code.input(1);
  const BlockId slow = code.new_block();
  const BlockId done = code.new_block({Type::Tagged});
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(object), slow);
  if (code.input_may_be(1, types::smi)) code.jump_if(code.is_smi(name), slow);
  const ValueId map = code.load_map(object);
  const ValueId product = code.binary(Opcode::Multiply, name, static_cast<int32_t>(data_cache::multiplier));
  const ValueId hash = code.binary(Opcode::ShiftRightUnsigned, product, data_cache::shift);
  const ValueId position =
      code.binary(Opcode::And, code.binary(Opcode::Add, map, hash), data_cache::position_mask);
  const auto load_from_entry = [&](size_t offset) {
    return code.load(
        Type::I32, {code.base_pointer(), data_cache::table_offset + static_cast<int32_t>(offset), position});
  };
  code.jump_if({Condition::NotEqual, load_from_entry(offsetof(data_cache::Entry, map)), map}, slow,
               odds::unlikely);
  code.jump_if({Condition::NotEqual, load_from_entry(offsetof(data_cache::Entry, tag)), name}, slow,
               odds::unlikely);
  const ValueId place = code.binary(Opcode::Add, object, load_from_entry(offsetof(data_cache::Entry, place)));
  code.jump(code.to(done, {code.load_field(place, 0)}));

  code.start(slow);
  const ValueId found = code.call_lookup(code.target.routines.load_data, object, name, Type::Tagged);
  code.jump_if(code.equals(found, Value::hole()), code.deoptimize());
  return code.fall_into(done, found);
}

ValueId reserve_fields(Context& code) {
  const ValueId object = code.input(0);
  const BlockId done = code.new_block({Type::Tagged});
  const ValueId properties = code.load_field(object, offsetof(JSObject, properties));
  code.jump_if(
      code.compare(code.load_count(properties), Condition::Above, Value::smi(code.node()->int_value())),
      code.to(done, {properties}), odds::likely);
  return code.fall_into(done, code.call_slow_path(guarded<grow_fields>, {object, code.input(1)}));
}

void migrate_if_deprecated(Context& code) {
  const ValueId object = code.input(0);
  const BlockId done = code.new_block();
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(object), done);
  code.jump_if(!code.has_flag(code.load_map(object), Map::IsDeprecated), done, odds::usual);
  code.call_slow_path(guarded<migrate>, {object});
  code.fall_into(done);
}

// Only then is it worth asking whether the barrier is needed. A dirty card of a young cell costs nothing.
bool may_join_old_cells(const Node* store, ir::StoreMode mode) {
  const auto is_new = [](const Node* cell) {
    return cell->op == Op::Allocate || cell->op == Op::AllocateAfter;
  };
  const bool stores_map = store->op == Op::StoreField && store->data<FieldAccess>().offset == 0;
  return mode.kind == ir::StoreKind::Overwrites && !stores_map && !is_new(store->inputs.front()) &&
         !is_new(store->inputs.back());
}

}  // namespace

Address accessed_field(Context& code) {
  return code.field(code.cell_input(0), code.node()->data<FieldAccess>().offset, code.region());
}

void store_tagged(Context& code, Address place, ir::StoreMode mode) {
  const size_t last = code.node()->inputs.size() - 1;
  const ValueId value = code.input(last);
  code.store(place, value);
  if (mode.barrier == ir::Barrier::Skipped) return;
  constexpr float smi_probability = 0.3F;
  const BlockId done = code.new_block();
  if (code.input_may_be(last, types::smi)) code.jump_if(code.is_smi(value), done, smi_probability);
  if (may_join_old_cells(code.node(), mode)) code.jump_if(!code.needs_barrier(value), done, odds::even);
  code.record_write(place);
  code.fall_into(done);
}

ValueId lower_field_access(Context& code) {
  const Node* node = code.node();
  switch (node->op) {
    case Op::Allocate:
      return fill_header(code, code.allocate(node->data<ir::Allocation>(), &node->guess.site), 0);
    case Op::AllocateAfter:
      return fill_header(code, code.binary(Opcode::Add, code.input(0), node->int_value(), Type::Tagged), 1);
    case Op::LoadField:
    case Op::LoadRawField: return code.load(machine_type(node->form), accessed_field(code));
    case Op::LoadListedField: return load_listed_field(code);
    case Op::LoadData: return load_data(code);
    case Op::ReserveFields: return reserve_fields(code);
    case Op::StoreField: store_tagged(code, accessed_field(code), node->data<FieldAccess>().mode); break;
    case Op::Migrate: migrate_if_deprecated(code); break;
    default: I6_UNREACHABLE();
  }
  return no_value;
}

}  // namespace i6::internal::lowering
