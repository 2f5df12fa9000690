// Looking up a key in the table of a Map or a Set, as CollectionKey and OrderedTable::find do.
#include "objects/collections.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

using ir::TableAccess;
using Table = JSMap::Table;  // The header is the same for a Set.

// As hash_integer.
ValueId hash_smi(Context& code, ValueId smi) {
  const ValueId multiplier = code.i64(static_cast<int64_t>(integer_hash_multiplier));
  const ValueId seed = code.load(Type::I32, code.isolate_field(offsetof(Isolate, hash_seed)));
  const ValueId mixed = code.extend(Type::I64, Access::Unsigned32, code.binary(Opcode::Xor, smi, seed));
  const ValueId folded = code.binary(Opcode::Xor, code.binary(Opcode::Multiply, mixed, multiplier),
                                     code.binary(Opcode::MultiplyHighUnsigned, mixed, multiplier));
  const ValueId product = code.binary(Opcode::Multiply, folded, multiplier);
  return code.extend(Type::I32, Access::Whole, code.binary(Opcode::ShiftRightUnsigned, product, integer_hash_shift));
}

// Goes to `has_hash` with the hash, and with the outcome for a key that is not there by its bits.
void find_hash(Context& code, BlockId has_hash, BlockId done) {
  const ValueId key = code.input(1);
  const ValueId absent = code.i32(TableAccess::absent);
  const ValueId undecided = code.i32(TableAccess::undecided);
  const BlockId is_smi = code.new_block();
  const BlockId is_primitive = code.new_block();
  if (code.node()->inputs[1]->is_only(types::smi)) {
    code.jump(is_smi);
  } else if (code.input_may_be(1, types::smi)) {
    code.jump_if(code.is_smi(key), is_smi, odds::unlikely);
  }
  const ValueId map = code.load_map(key);
  if (code.input_may_be(1, types::object)) {
    if (code.input_may_be(1, types::any & ~(types::object | types::smi)))
      code.jump_if(!code.is_object_map(map), is_primitive, odds::even);
    const ValueId properties = code.load_field(key, offsetof(JSObject, properties));
    code.jump_if(code.equals(code.load_count(properties), Value::smi(0)), code.to(done, {absent}), odds::unlikely);
    code.jump(code.to(has_hash, {code.untag_smi(code.load_field(properties, FixedArray::offset_of(0))), absent}));
  } else {
    code.jump(is_primitive);
  }

  code.start(is_primitive);
  code.jump_if(code.compare(map, Condition::Above, Symbol::own_map), code.to(done, {undecided}));
  const ValueId hash = code.load_field(key, offsetof(String, hash_or_twin));
  code.jump_if(!code.is_smi(hash), code.to(done, {undecided}), odds::unlikely);
  code.jump_if(code.equals(hash, Value::smi(0)), code.to(done, {undecided}), odds::unlikely);
  code.jump(code.to(has_hash, {code.untag_smi(hash), undecided}));

  code.start(is_smi);
  code.jump(code.to(has_hash, {hash_smi(code, key), absent}));
}

ValueId find_entry(Context& code) {
  constexpr float probes = 1.4F;
  const BlockId has_hash = code.new_block({Type::I32, Type::I32});
  const BlockId probe = code.new_block({Type::I32});
  const BlockId done = code.new_block({Type::I32});
  find_hash(code, has_hash, done);

  code.start(has_hash);
  const ValueId table = code.decompress(code.input(0));
  const auto load_word = [&](ValueId position, uint32_t later) {
    const Address place = code.item(table, position, std::countr_zero(word_size), code.region());
    return code.load(Type::Tagged, place + static_cast<int32_t>(later * word_size));
  };
  const ValueId capacity = code.untag_smi(code.load_field(table, offsetof(Table, capacity_word)));
  const ValueId bucket = code.binary(Opcode::And, code.parameter(has_hash, 0), code.binary(Opcode::Subtract, capacity, 1));
  const ValueId first = code.untag_smi(load_word(bucket, Table::header_words));
  code.jump_if(code.compare(first, Condition::Equal, 0), code.to(done, {code.i32(TableAccess::absent)}), odds::unlikely);
  code.jump(code.to(probe, {first}));

  code.start(probe, code.frequency_of(probe) * probes);
  const ValueId position = code.parameter(probe);
  code.jump_if({Condition::Equal, load_word(position, 0), code.input(1)}, code.to(done, {position}), odds::even);
  const ValueId next = code.untag_smi(load_word(position, code.node()->data<TableAccess>().entry_words - 1));
  code.branch(code.compare(next, Condition::Equal, 0), code.to(done, {code.parameter(has_hash, 1)}), code.to(probe, {next}));
  return code.start_with_value(done);
}

}  // namespace

ValueId lower_table_access(Context& code) {
  I6_ASSERT(code.node()->op == Op::FindEntry);
  return find_entry(code);
}

}  // namespace i6::internal::lowering
