#include "codegen/routines.h"

#include <algorithm>
#include <functional>

#include "codegen/direct_calls.h"
#include "codegen/lookup_routines.h"
#include "codegen/value_assembler.h"
#include "ic/execution.h"
#include "ic/inline_cache.h"
#include "ic/megamorphic_cache.h"
#include "interpreter/interpreter.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

Completion<Value> create_receiver_value(Isolate& isolate, Value target) {
  return create_receiver(isolate, target);
}

constexpr RoutineFrame dump_frame{.local_size = sizeof(RegisterDump)};

// Each public method is one routine.
class RoutineGenerator : public LookupAssembler {
 public:
  void call_interpreter() {
    load_address(callee, field(callee, 0));
    tail_call_runtime(interpret);
  }

  void step_in_interpreter() {
    move(position_field, key);
    load_address(c_arguments[1], frame_field(0));
    tail_call_runtime(static_cast<int32_t (*)(Isolate&, Frame*)>(step));
  }

  // The frame is the function's Arguments.
  void call_native() {
    const uint32_t frame_size = frame_size_for(0);
    enter_function(frame_size, true);
    move(position_field, 0);
    move(result, field(callee, I6_OFFSET(JSCallable, shared)));
    load_c_function(field(result, I6_OFFSET(SharedFunction, native)));
    leave_generated_code();
    load_address(c_arguments[1], frame_field(0));
    call(c_target);
    leave_frame(frame_size);
    return_to_caller();
  }

  void leave_access_to_runtime() {
    const Label is_store = new_label();
    const Label is_load = new_label();
    move(result, Address{site, I6_OFFSET(PropertySite, state_word)});
    apply(Arithmetic::And, result, Value::smi(7));
    constexpr Value instance_of = Value::smi(static_cast<int>(AccessKind::InstanceOf));
    branch(result, Condition::Above, instance_of, is_store);
    branch(result, Condition::Below, instance_of, is_load);
    move(result, not_handled);
    return_to_caller();
    bind(is_load);
    tail_call_runtime(cached_load);
    bind(is_store);
    tail_call_runtime(cached_store);
  }

  // The isolate is in the first argument, and the others are those of a call, with the callee's address.
  void enter_function_from_c() {
    constexpr Register entry = c_arguments[5];
    constexpr int32_t entry_offset = I6_OFFSET(SharedFunction, entry) - int32_t{Value::reference_tag};
    move(entry, Address{callee, I6_OFFSET(JSCallable, shared)});
    move(entry, Address{c_arguments[0], entry_offset, entry});
    enter_from_c();
  }

  // The same, with the entry in the sixth argument.
  void enter_from_c() {
    constexpr RoutineFrame routine{.saved = c_preserved, .local_size = sizeof(FrameLink*)};
    constexpr Address outer_frame{stack};
    enter_routine(routine);
    move_pointer(registers::cage, c_arguments[0]);
    move_pointer(frame, top_frame_field);
    move_pointer(outer_frame, frame);
    load_address(callee, {callee, Value::reference_tag}, Width::Word);
    extend(result, c_arguments[5], Width::Word, Signedness::Signed);
    add(result, registers::cage, Width::Pointer);
    call(result);
    move_pointer(top_frame_field, outer_frame);
    leave_routine(routine);
    return_to_caller();
  }

  // Where it fails early, the result is the flag that it was given, which is not zero.
  void check_callee() {
    constexpr Address target{site, I6_OFFSET(CalleeSite, target)};
    const Label done = new_label();
    jump_if_smi(callee, done);
    move(scratch, map_field(callee));
    branch(field(scratch, I6_OFFSET(Map, flags)), Condition::ShareNoBits, result, done, Width::Byte);
    clear(result);
    branch(target, Condition::Equal, any_callee, done);
    move(result, field(callee, I6_OFFSET(JSCallable, shared)));
    apply(Arithmetic::Or, result, Value::weak_bit);
    apply(Arithmetic::Xor, result, target);
    bind(done);
    return_to_caller();
  }

  void construct() {
    const Label done = new_label();
    const Label slow = new_label();
    const Register map = temporary;
    move(result, Value::undefined());
    move(scratch, field(callee, I6_OFFSET(JSCallable, shared)));
    branch(field(scratch, I6_OFFSET(SharedFunction, flags)), Condition::ShareBits,
           int32_t{SharedFunction::CreatesOwnReceiver}, done);
    move(map, map_field(new_target));
    branch(field(map, I6_OFFSET(Map, type)), Condition::NotEqual, static_cast<int32_t>(Type::Function), slow,
           Width::Byte);
    move(map, field(new_target, I6_OFFSET(JSFunction, initial_map)));
    jump_if_smi(map, slow);
    branch(field(map, I6_OFFSET(Map, type)), Condition::NotEqual, static_cast<int32_t>(Type::Object), slow,
           Width::Byte);
    branch(field(map, I6_OFFSET(Map, flags)), Condition::ShareBits, int32_t{Map::IsTrackingSlack}, slow);
    extend(second_scratch, field(map, I6_OFFSET(Map, instance_layout.fixed_size)), Width::Half,
           Signedness::Unsigned);
    allocate(result, second_scratch, slow);
    initialize_object(result, map);
    bind(done);
    const Label finished = new_label();
    move(Address{values}, result);
    constexpr RoutineFrame keeps_receiver{.saved = {temporary}};
    move(temporary, result);
    enter_routine(keeps_receiver);
    call_callee();
    leave_routine(keeps_receiver);
    extend(result, result, Width::Word, Signedness::Unsigned);
    branch(result, Condition::Equal, Value::exception(), finished);
    jump_if_type(result, TypeTest::IsReceiver, true, finished);
    move(result, temporary);
    bind(finished);
    return_to_caller();

    bind(slow);
    constexpr RoutineFrame keeps_call{.saved = {callee, values, argument_count, new_target}};
    enter_routine(keeps_call);
    move(c_arguments[1], new_target);
    call_runtime(create_receiver_value);
    leave_routine(keeps_call);
    branch(result, Condition::NotEqual, Value::exception(), done);
    return_to_caller();
  }

  void deoptimize() {
    dump_registers(all_allocated);
    move_pointer(c_target, isolate_field(I6_OFFSET(Isolate, upper.deoptimize)));
    call(c_target);
    extend(result, result, Width::Word, Signedness::Unsigned);
    leave_current_frame();
    return_to_caller();
  }

  // It is returned to, and so runs in the frame of the optimized code.
  void deoptimize_on_return(int32_t deoptimizer) {
    call_code(deoptimizer);
    trap();
  }

  void call_preserving(RegisterSet preserved) {
    constexpr int32_t argument_words = 3;
    dump_registers(preserved);
    for (int32_t index = 0; index < argument_words; ++index)
      move(c_arguments[index + 1], stack_arguments(dump_frame) + (index * int32_t{word_size}));
    load_c_function(second_scratch);
    call(c_target);
    move(scratch, result);
    for (const Register reg : (preserved & allocated_integers) - RegisterSet{scratch})
      move_pointer(reg, place_in_dump(reg));
    for (const Register reg : preserved - allocated_integers) load_double(reg, place_in_dump(reg));
    leave_routine(dump_frame);
    return_to_caller();
  }

  void call_accessor(int32_t count) {
    constexpr RoutineFrame routine{.local_size = 2 * word_size};
    enter_routine(routine);
    move(Address{stack}, receiver);
    move(Address{stack, word_size}, stored);
    move(callee, result);
    move_pointer(values, stack);
    move(argument_count, count);
    move(new_target, Value::undefined());
    call_callee();
    leave_routine(routine);
    return_to_caller();
  }

  // As `normalize_key` and `find_case` do in C++.
  void dispatch_access(AccessKind kind, KeyKind key_kind) {
    const Register map = result;
    const Register name = key_kind == KeyKind::Any ? temporary : key;
    const Label miss = new_label();
    const Label has_map = new_label();
    const Label is_smi = new_label();
    const Label is_string = new_label();
    const Label is_cell = new_label();
    const Label is_not_interned = new_label();
    const Label is_name = new_label();
    const Label has_name = new_label();
    const Label is_megamorphic = new_label();
    const Label try_case = new_label();
    const Label next_case = new_label();
    const Address case_map = field(access_case, I6_OFFSET(AccessCase, receiver_map));
    const Address case_name = field(access_case, I6_OFFSET(AccessCase, name));
    const auto run_case = [&] {
      load_entry(result, field(access_case, I6_OFFSET(AccessCase, entry)));
      jump(result);
    };

    jump_if_smi(receiver, is_smi);
    move(map, map_field(receiver));
    branch(map, Condition::BelowOrEqual, static_map(StaticMap::RopeUtf16), is_string);
    bind(has_map);
    apply(Arithmetic::Or, map, Value::weak_bit);
    if (key_kind == KeyKind::Any) {
      jump_if_not_smi(key, is_cell);
      branch(key, Condition::Less, 0, miss);
      move(name, any_index);
      bind(has_name);
    }
    move(access_case, Address{site, I6_OFFSET(PropertySite, cases)});
    branch(access_case, Condition::Equal, megamorphic, is_megamorphic);
    branch(access_case, Condition::Equal, 0, miss);
    bind(try_case);
    branch(map, Condition::NotEqual, case_map, next_case);
    const Label is_other_name = new_label();
    if (key_kind == KeyKind::Any) branch(name, Condition::NotEqual, case_name, is_other_name);
    const Label found = here();
    run_case();
    if (key_kind == KeyKind::Any) {
      bind(is_other_name);
      branch(name, Condition::Equal, any_index, next_case);
      branch(case_name, Condition::Equal, any_name, found);
    }
    bind(next_case);
    move(access_case, field(access_case, I6_OFFSET(AccessCase, next)));
    branch(access_case, Condition::NotEqual, 0, try_case);
    jump(miss);

    bind(is_megamorphic);
    if (kind == AccessKind::Get) {
      const Label by_case = new_label();
      if (key_kind == KeyKind::Any) jump_if_smi(key, by_case);
      load_address(second_scratch, {map, -static_cast<int32_t>(Value::weak_bit)}, Width::Word);
      load_cached_field(result, receiver, second_scratch, name, by_case);
      return_to_caller();
      bind(by_case);
    }
    for (const Operand probed : {Operand(name), Operand(any_name)}) {
      const Label absent = new_label();
      load_address(scratch, probed.is_register() ? Address{name, 0, map, 3} : Address{temporary, 0, map, 3},
                   Width::Word);
      multiply(scratch, scratch, megamorphic_cache::multiplier);
      shift(Shift::RightUnsigned, scratch, scratch, megamorphic_cache::shift);
      move(access_case, Address{registers::cage, megamorphic_cache::table_offset(kind), scratch, 2});
      branch(access_case, Condition::Equal, 0, absent);
      branch(map, Condition::NotEqual, case_map, absent);
      branch(case_name, Condition::NotEqual, probed, absent);
      run_case();
      bind(absent);
      jump_if_smi(key, miss);
      move(temporary, any_name);
    }
    bind(miss);
    jump_to_code(AccessCase::no_stub_entry);

    bind(is_smi);
    move(map, HeapNumber::own_map);
    jump(has_map);
    bind(is_string);
    move(map, static_map(StaticMap::InternedLatin1));
    jump(has_map);
    if (key_kind == KeyKind::Name) return;
    bind(is_cell);
    branch(map_field(key), Condition::Above, static_map(StaticMap::InternedUtf16), is_not_interned);
    bind(is_name);
    move(name, key);
    jump(has_name);
    bind(is_not_interned);
    branch(map_field(key), Condition::Equal, Symbol::own_map, is_name);
    branch(map_field(key), Condition::Above, Symbol::own_map, miss);
    jump_if_smi(field(key, I6_OFFSET(String, hash_or_twin)), miss);
    move(key, field(key, I6_OFFSET(String, hash_or_twin)));
    jump(is_name);
  }

 private:
  static Address place_in_dump(Register reg) {
    return {stack, static_cast<int32_t>(offsetof(RegisterDump, words) + (number_of(reg) * sizeof(uint64_t)))};
  }

  void dump_registers(RegisterSet dumped) {
    I6_ASSERT(stack_arguments(dump_frame).offset + return_address_offset == sizeof(RegisterDump));
    enter_routine(dump_frame);
    for (const Register reg : dumped& allocated_integers) move_pointer(place_in_dump(reg), reg);
    for (const Register reg : dumped - allocated_integers) store_double(place_in_dump(reg), reg);
    // C++ would save them again, where the collector could only guess at them.
    clear_c_preserved();
    leave_generated_code();
  }
};

// Lays routines end to end. Each is assembled by itself, so that its entry is known when the next one needs
// it.
class RoutineList {
 public:
  // Returns the entry of the routine that `generate` assembles.
  template <typename Generate, typename... Options>
  int32_t add(Generate generate, Options... options) {
    const auto position = static_cast<int32_t>((code_.bytes.size() + code_alignment - 1) & -code_alignment);
    add_at(cage::code_offset + position, generate, options...);
    return cage::code_offset + position;
  }

  template <typename Generate, typename... Options>
  void add_at(int32_t entry, Generate generate, Options... options) {
    RoutineGenerator generator;
    std::invoke(generate, generator, options...);
    place(generator.finish(), entry - cage::code_offset);
  }

  AssembledCode finish() { return std::move(code_); }

 private:
  void place(const AssembledCode& routine, uint32_t position) {
    I6_CHECK(code_.bytes.size() <= position);
    code_.bytes.resize(position, trap_byte);
    code_.bytes.insert(code_.bytes.end(), routine.bytes.begin(), routine.bytes.end());
    for (const Relocation relocation : routine.relocations)
      code_.relocations.push_back({position + relocation.position, relocation.target});
  }

  AssembledCode code_;
};

}  // namespace

AssembledCode generate_routines(Routines& routines) {
  using Generator = RoutineGenerator;
  RoutineList list;
  list.add_at(SharedFunction::interpreter_entry, &Generator::call_interpreter);
  list.add_at(SharedFunction::native_entry, &Generator::call_native);
  list.add_at(AccessCase::no_stub_entry, &Generator::leave_access_to_runtime);
  list.add_at(SharedFunction::adapter_entry, assemble_adapter);

  routines.enter_function = list.add(&Generator::enter_function_from_c);
  routines.enter_at = list.add(&Generator::enter_from_c);
  routines.step = list.add(&Generator::step_in_interpreter);
  routines.check_callee = list.add(&Generator::check_callee);
  routines.construct = list.add(&Generator::construct);
  routines.deoptimize = list.add(&Generator::deoptimize);
  routines.deoptimize_on_return = list.add(&Generator::deoptimize_on_return, routines.deoptimize);
  routines.call_preserving_integers = list.add(&Generator::call_preserving, allocated_integers);
  routines.call_preserving_all = list.add(&Generator::call_preserving, all_allocated);
  routines.load_data = list.add(&Generator::load_data, routines.call_preserving_all);
  routines.compare_strings = list.add(&Generator::compare_strings, routines.call_preserving_all);
  routines.call_getter = list.add(&Generator::call_accessor, 0);
  routines.call_setter = list.add(&Generator::call_accessor, 1);

  for (const AccessKind kind :
       {AccessKind::Get, AccessKind::Has, AccessKind::InstanceOf, AccessKind::Set, AccessKind::Define}) {
    for (const KeyKind key_kind : {KeyKind::Name, KeyKind::Any}) {
      routines.accesses[static_cast<size_t>(kind)][static_cast<size_t>(key_kind)] =
          list.add(&Generator::dispatch_access, kind, key_kind);
    }
  }
  std::ranges::copy(routines.accesses[static_cast<size_t>(AccessKind::Get)],
                    routines.accesses[static_cast<size_t>(AccessKind::GetMethod)]);
  return list.finish();
}

}  // namespace i6::internal
