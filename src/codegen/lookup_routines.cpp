#include "codegen/lookup_routines.h"

#include "ic/data_cache.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

constexpr Register first = receiver;
constexpr Register second = key;
constexpr Register entry = site;
constexpr RoutineFrame routine{.saved = {first, second, entry, temporary, result}};

constexpr Address entry_field(size_t offset) {
  return {registers::cage, data_cache::table_offset + static_cast<int32_t>(offset), entry};
}
constexpr Address entry_place = entry_field(offsetof(data_cache::Entry, place));
constexpr Address entry_guard = entry_field(offsetof(data_cache::Entry, guard));

Value strictly_equal(Isolate& isolate, Value left, Value right) {
  return Value::from_bits(is_strictly_equal(isolate, left, right) ? 1 : 0);
}

}  // namespace

void LookupAssembler::save_registers() {
  enter_routine(routine);
  const Address arguments = stack_arguments(routine);
  move(first, arguments);
  move(second, arguments + word_size);
}

void LookupAssembler::give(Operand value) {
  move(scratch, value);
  leave_routine(routine);
  return_to_caller();
}

void LookupAssembler::leave_to(int32_t function, int32_t leave) {
  leave_routine(routine);
  move(second_scratch, function);
  jump_to_code(leave);
}

// At `found`, the entry's kind is in `result`.
void LookupAssembler::find_data_entry(Label found) {
  const Label has_map = new_label();
  move(temporary, HeapNumber::own_map);
  jump_if_smi(receiver, has_map);
  move(temporary, map_field(receiver));
  bind(has_map);
  locate_data_entry(entry, temporary, key);
  for (int way = 0; way < 2; ++way) {
    const Label other = new_label();
    branch(temporary, Condition::NotEqual, entry_field(offsetof(data_cache::Entry, map)), other);
    move(result, key);
    apply(Arithmetic::Xor, result, entry_field(offsetof(data_cache::Entry, tag)));
    branch(result, Condition::BelowOrEqual, Value::tag_mask, found);
    bind(other);
    apply(Arithmetic::Xor, entry, uint32_t{sizeof(data_cache::Entry)});
  }
}

void LookupAssembler::load_field(Label miss) {
  constexpr Register number = floats[0];
  const Label done = new_label();
  const Label is_full = new_label();
  move(temporary, receiver);
  move_if(entry_guard, Condition::ShareBits, data_cache::is_outside, temporary,
          field(receiver, I6_OFFSET(JSObject, properties)));
  add(temporary, entry_place);
  move(result, field(temporary, 0));
  jump_if_smi(result, done);
  move_double_to_bits(temporary, number);
  load_from_box(number, result, done);
  box_double(result, number, is_full);
  move_bits_to_double(number, temporary);
  bind(done);
  give(result);
  bind(is_full);
  move_bits_to_double(number, temporary);
  jump(miss);
}

void LookupAssembler::load_from_dictionary(Label absent, Label miss) {
  const Address found = find_in_dictionary(receiver, key, temporary, absent);
  branch(found + (Dictionary::details_word * word_size), Condition::ShareBits,
         Details{.attributes = Attributes::Accessor}.to_smi(), miss);
  give(found + (Dictionary::value_word * word_size));
}

// What is inherited, absent or outside the object takes no more than the scratch registers.
void LookupAssembler::load_common_data(Label otherwise) {
  using Kind = data_cache::Kind;
  const Address object = stack_arguments();
  const Address name = object + word_size;
  constexpr Register word = second_scratch;
  const auto of_entry = [](size_t offset) {
    return Address{registers::cage, data_cache::table_offset + static_cast<int32_t>(offset), scratch};
  };
  const Address place = of_entry(offsetof(data_cache::Entry, place));
  const Address guard = of_entry(offsetof(data_cache::Entry, guard));
  const Label is_field = new_label();
  const Label is_absent = new_label();
  move(word, object);
  jump_if_smi(word, otherwise);
  jump_if_smi(name, otherwise);
  move(word, map_field(word));
  locate_data_entry(scratch, word, name);
  branch(word, Condition::NotEqual, of_entry(offsetof(data_cache::Entry, map)), otherwise);
  move(word, name);
  apply(Arithmetic::Xor, word, of_entry(offsetof(data_cache::Entry, tag)));
  branch(word, Condition::Equal, static_cast<int32_t>(Kind::Field), is_field);
  branch(word, Condition::NotEqual, static_cast<int32_t>(Kind::Cell), otherwise);
  move(word, guard);
  branch(field(word, I6_OFFSET(PropertyCell, value)), Condition::Equal, Value::hole(), otherwise);
  move(word, place);
  jump_if_smi(word, is_absent);
  move(scratch, field(word, I6_OFFSET(PropertyCell, value)));
  return_to_caller();
  bind(is_absent);
  move(scratch, Value::undefined());
  return_to_caller();

  bind(is_field);
  branch(guard, Condition::NotEqual, data_cache::is_outside, otherwise);
  move(word, object);
  move(word, field(word, I6_OFFSET(JSObject, properties)));
  add(word, place);
  move(scratch, field(word, 0));
  return_to_caller();
}

// As data_cache::load.
void LookupAssembler::load_data(int32_t leave) {
  using Kind = data_cache::Kind;
  const Label miss = new_label();
  const Label is_name = new_label();
  const Label found = new_label();
  const Label is_field = new_label();
  const Label is_cell = new_label();
  const Label is_absent = new_label();
  const Label is_uncommon = new_label();
  load_common_data(is_uncommon);
  bind(is_uncommon);
  save_registers();
  jump_if_smi(key, miss);
  branch(map_field(key), Condition::BelowOrEqual, static_map(StaticMap::InternedUtf16), is_name);
  branch(map_field(key), Condition::Equal, Symbol::own_map, is_name);
  branch(map_field(key), Condition::Above, Symbol::own_map, miss);
  move(key, field(key, I6_OFFSET(String, hash_or_twin)));
  jump_if_smi(key, miss);
  bind(is_name);
  find_data_entry(found);

  // A dictionary's own names get no entries.
  move(result, field(temporary, I6_OFFSET(Map, flags)));
  apply(Arithmetic::And, result, Map::IsDictionary | Map::IsWatched);
  branch(result, Condition::NotEqual, int32_t{Map::IsDictionary}, miss);
  branch(field(temporary, I6_OFFSET(Map, type)), Condition::Above, static_cast<int32_t>(Type::Array), miss,
         Width::Byte);
  load_from_dictionary(miss, miss);

  bind(found);
  branch(result, Condition::Below, static_cast<int32_t>(Kind::Cell), is_field);
  branch(result, Condition::Equal, static_cast<int32_t>(Kind::Cell), is_cell);
  load_from_dictionary(is_cell, miss);

  bind(is_cell);
  move(result, entry_guard);
  branch(field(result, I6_OFFSET(PropertyCell, value)), Condition::Equal, Value::hole(), miss);
  move(result, entry_place);
  jump_if_smi(result, is_absent);
  give(field(result, I6_OFFSET(PropertyCell, value)));
  bind(is_absent);
  give(Value::undefined());

  bind(is_field);
  load_field(miss);

  bind(miss);
  leave_to(to_anchored(data_cache::load), leave);
}

// For two strings of the same length, which are not the same cell. Gives one or zero.
void LookupAssembler::compare_strings(int32_t leave) {
  constexpr int32_t max_length = 32;
  constexpr int32_t units = sizeof(String);
  const Register remaining = entry;
  const Label general = new_label();
  const Label differ = new_label();
  const Label are_equal = new_label();
  const Label by_bytes = new_label();
  const auto compare_last = [&](Width width) {
    const int32_t size = static_cast<int32_t>(width) / 8;
    extend(result, Address{first, units - size, remaining}, width, Signedness::Unsigned);
    branch(result, Condition::NotEqual, Address{second, units - size, remaining}, differ, width);
    subtract(remaining, size);
  };
  save_registers();
  untag_smi(remaining, field(first, I6_OFFSET(String, length_word)));
  branch(remaining, Condition::Above, max_length, general);
  for (const Register string : {first, second}) {
    const Label is_suitable = new_label();
    branch(map_field(string), Condition::Equal, static_map(StaticMap::InternedLatin1), is_suitable);
    branch(map_field(string), Condition::NotEqual, static_map(StaticMap::FlatLatin1), general);
    bind(is_suitable);
    load_address(string, field(string, 0));
  }

  const Label next_word = here();
  branch(remaining, Condition::Below, word_size, by_bytes);
  compare_last(Width::Word);
  jump(next_word);
  bind(by_bytes);
  branch(remaining, Condition::Equal, 0, are_equal);
  compare_last(Width::Byte);
  jump(by_bytes);

  // A string that has matched a literal once is likely to be compared with others.
  const Label has_no_twin = new_label();
  bind(are_equal);
  branch(Address{first}, Condition::NotEqual, static_map(StaticMap::FlatLatin1), has_no_twin);
  branch(Address{second}, Condition::NotEqual, static_map(StaticMap::InternedLatin1), has_no_twin);
  for (const Register string : {first, second})
    load_address(string, {string, Value::reference_tag}, Width::Word);
  store_with_barrier(field(first, I6_OFFSET(String, hash_or_twin)), second);
  bind(has_no_twin);
  give(1);
  bind(differ);
  give(0);
  bind(general);
  leave_to(to_anchored(strictly_equal), leave);
}

}  // namespace i6::internal
