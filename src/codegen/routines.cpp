#include "codegen/routines.h"

#include <algorithm>
#include <utility>

#include "codegen/direct_calls.h"
#include "codegen/lookup_routines.h"
#include "codegen/value_assembler.h"
#include "ic/execution.h"
#include "ic/inline_cache.h"
#include "ic/megamorphic_cache.h"
#include "interpreter/interpreter.h"
#include "machine/target.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

Completion<Value> create_receiver_value(Isolate& isolate, Value target) {
  return create_receiver(isolate, target);
}

class RoutineGenerator : public LookupAssembler {
 public:
  void generate(Routines& routines) {
    start_at(SharedFunction::interpreter_entry);
    load_address(callee, field(callee, 0));
    tail_call_runtime(interpret);
    start_at(SharedFunction::native_entry);
    call_native();
    start_at(AccessCase::no_stub_entry);
    miss_ = here();
    leave_access_to_runtime();
    start_at(SharedFunction::adapter_entry);
    assemble_adapter(*this);

    routines.enter_function = start();
    move(c_arguments[5], Address{callee, I6_OFFSET(JSCallable, shared)});
    move(c_arguments[5], Address{c_arguments[0], I6_OFFSET(SharedFunction, entry) - 1, c_arguments[5]});
    routines.enter_at = cage::code_offset + static_cast<int32_t>(size());
    enter_from_c();

    routines.step = start();
    move(position_field, key);
    load_address(c_arguments[1], frame_field(0));
    tail_call_runtime(static_cast<int32_t (*)(Isolate&, Frame*)>(step));

    routines.check_callee = start();
    check_callee();
    routines.construct = start();
    construct();
    routines.deoptimize = start();
    const Label deoptimizing = here();
    deoptimize();
    routines.deoptimize_on_return = start();
    call(deoptimizing);
    trap();
    routines.call_preserving_integers = start();
    call_preserving(0);
    routines.call_preserving_all = start();
    const Label leave_preserving = here();
    call_preserving(float_count);
    routines.load_data = start();
    load_data(leave_preserving);
    routines.compare_strings = start();
    compare_strings(leave_preserving);
    routines.call_getter = start();
    call_accessor(0);
    routines.call_setter = start();
    call_accessor(1);

    for (const AccessKind kind :
         {AccessKind::Get, AccessKind::Has, AccessKind::InstanceOf, AccessKind::Set, AccessKind::Define}) {
      for (const KeyKind key_kind : {KeyKind::Name, KeyKind::Any}) {
        routines.accesses[static_cast<size_t>(kind)][static_cast<size_t>(key_kind)] = start();
        dispatch_access(kind, key_kind);
      }
    }
    std::ranges::copy(routines.accesses[static_cast<size_t>(AccessKind::Get)],
                      routines.accesses[static_cast<size_t>(AccessKind::GetMethod)]);
  }

 private:
  void start_at(int32_t entry) { pad_to(entry - cage::code_offset); }
  int32_t start() {
    align(32);
    return cage::code_offset + static_cast<int32_t>(size());
  }

  void pop_all(std::span<const Register> pushed) {
    for (size_t index = pushed.size(); index-- != 0;) pop(pushed[index]);
  }

  // The frame is the function's Arguments.
  void call_native() {
    const uint32_t frame_size = frame_size_for(0);
    enter_frame(frame_size, true);
    move(position_field, 0);
    move(result, field(callee, I6_OFFSET(JSCallable, shared)));
    extend(result, field(result, I6_OFFSET(SharedFunction, native)), Width::Word, Signedness::Signed);
    add(result, isolate_field(I6_OFFSET(Isolate, anchor)), Width::Pointer);
    leave_generated_code();
    load_address(c_arguments[1], frame_field(0));
    call(result);
    leave_frame(frame_size);
  }

  void leave_access_to_runtime() {
    const Label is_store = new_label();
    const Label is_load = new_label();
    move(result, Address{site, I6_OFFSET(PropertySite, state_word)});
    apply(Arithmetic::And, result, Value::smi(7));
    branch(result, Condition::Above, Value::smi(static_cast<int>(AccessKind::InstanceOf)), is_store);
    jump_if(Condition::NotEqual, is_load);
    move(result, not_handled);
    return_to_caller();
    bind(is_load);
    tail_call_runtime(cached_load);
    bind(is_store);
    tail_call_runtime(cached_store);
  }

  // The entry is in the sixth argument.
  void enter_from_c() {
    for (const Register saved : c_preserved) push(saved);
    move_pointer(registers::cage, c_arguments[0]);
    move_pointer(frame, top_frame_field);
    push(frame);
    load_address(callee, {callee, Value::reference_tag}, Width::Word);
    extend(result, c_arguments[5], Width::Word, Signedness::Signed);
    add(result, registers::cage, Width::Pointer);
    call(result);
    pop(frame);
    move_pointer(top_frame_field, frame);
    pop_all(c_preserved);
    return_to_caller();
  }

  void check_callee() {
    const Label fail = new_label();
    const Label done = new_label();
    jump_if_smi(callee, fail);
    move(scratch, map_field(callee));
    branch_on_bits(field(scratch, I6_OFFSET(Map, flags)), result, Condition::Zero, fail, Width::Byte);
    branch(Address{site, I6_OFFSET(CalleeSite, target)}, Condition::Equal, any_callee, done);
    move(scratch, field(callee, I6_OFFSET(JSCallable, shared)));
    apply(Arithmetic::Or, scratch, Value::weak_bit);
    compare(scratch, Address{site, I6_OFFSET(CalleeSite, target)});
    bind(done);
    return_to_caller();
    bind(fail);
    test(stack, stack, Width::Pointer);
    return_to_caller();
  }

  void construct() {
    const Label done = new_label();
    const Label slow = new_label();
    const Register map = temporary;
    move(result, Value::undefined());
    move(scratch, field(callee, I6_OFFSET(JSCallable, shared)));
    branch_on_bits(field(scratch, I6_OFFSET(SharedFunction, flags)),
                   int32_t{SharedFunction::CreatesOwnReceiver}, Condition::NotZero, done);
    move(map, map_field(new_target));
    branch(field(map, I6_OFFSET(Map, type)), Condition::NotEqual, static_cast<int32_t>(Type::Function), slow,
           Width::Byte);
    move(map, field(new_target, I6_OFFSET(JSFunction, initial_map)));
    jump_if_smi(map, slow);
    branch(field(map, I6_OFFSET(Map, type)), Condition::NotEqual, static_cast<int32_t>(Type::Object), slow,
           Width::Byte);
    branch_on_bits(field(map, I6_OFFSET(Map, flags)), int32_t{Map::IsTrackingSlack}, Condition::NotZero,
                   slow);
    extend(second_scratch, field(map, I6_OFFSET(Map, instance_layout.fixed_size)), Width::Half,
           Signedness::Unsigned);
    allocate(result, second_scratch, slow);
    initialize_object(result, map);
    bind(done);
    const Label finished = new_label();
    move(Address{values}, result);
    push(result);
    call_callee();
    pop(temporary);
    extend(result, result, Width::Word, Signedness::Unsigned);
    branch(result, Condition::Equal, Value::exception(), finished);
    jump_if_type(result, TypeTest::IsReceiver, true, finished);
    move(result, temporary);
    bind(finished);
    return_to_caller();

    bind(slow);
    constexpr Register saved[] = {callee, values, argument_count, new_target, temporary};
    for (const Register reg : saved) push(reg);
    move(c_arguments[1], new_target);
    call_runtime(create_receiver_value);
    pop_all(saved);
    branch(result, Condition::NotEqual, Value::exception(), done);
    return_to_caller();
  }

  // Calls `function(register, its place)` for the registers that optimized code may have values in.
  template <typename Function>
  static void for_each_saved(uint8_t floats, Function&& function) {
    const auto visit = [&](auto reg) {
      if (!mir::target::all_registers.contains(for_machine(reg))) return;
      function(reg, Address{stack, static_cast<int32_t>(number_of(for_machine(reg)) * sizeof(uint64_t))});
    };
    for (uint8_t index = 0; index < registers::count; ++index) visit(Register{index});
    for (uint8_t index = 0; index < floats; ++index) visit(FloatRegister{index});
  }

  void copy_register(Operand target, Operand source) {
    if (target.is_float() || source.is_float()) {
      move_double(target, source);
    } else {
      move_pointer(target, source);
    }
  }

  void save_all(uint8_t floats) {
    subtract(stack, uint32_t{sizeof(RegisterDump)}, Width::Pointer);
    for_each_saved(floats, [&](Operand reg, Address place) { copy_register(place, reg); });
    // C++ would save them again, where the collector could only guess at them.
    clear_c_preserved();
    leave_generated_code();
  }

  void deoptimize() {
    save_all(float_count);
    move_pointer(result, isolate_field(I6_OFFSET(Isolate, upper.deoptimize)));
    call(result);
    extend(result, result, Width::Word, Signedness::Unsigned);
    leave_own_frame();
  }

  void call_preserving(uint8_t floats) {
    constexpr Address arguments{stack, sizeof(RegisterDump) + sizeof(void*)};
    save_all(floats);
    for (int32_t index = 0; index < 3; ++index) move(c_arguments[index + 1], arguments + (index * 4));
    extend(result, second_scratch, Width::Word, Signedness::Signed);
    add(result, isolate_field(I6_OFFSET(Isolate, anchor)), Width::Pointer);
    call(result);
    move(scratch, result);
    for_each_saved(floats, [&](Operand reg, Address place) {
      if (!reg.is(scratch)) copy_register(reg, place);
    });
    add(stack, uint32_t{sizeof(RegisterDump)}, Width::Pointer);
    return_to_caller();
  }

  void call_accessor(int32_t count) {
    subtract(stack, 8, Width::Pointer);
    move(Address{stack}, receiver);
    move(Address{stack, word_size}, stored);
    move(callee, result);
    move_pointer(values, stack);
    move(argument_count, count);
    move(new_target, Value::undefined());
    call_callee();
    add(stack, 8, Width::Pointer);
    return_to_caller();
  }

  // As `normalize_key` and `find_case` do in C++.
  void dispatch_access(AccessKind kind, KeyKind key_kind) {
    const Register map = result;
    const Register name = key_kind == KeyKind::Any ? temporary : key;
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
      branch(key, Condition::Less, 0, miss_);
      move(name, any_index);
      bind(has_name);
    }
    move(access_case, Address{site, I6_OFFSET(PropertySite, cases)});
    branch(access_case, Condition::Equal, megamorphic, is_megamorphic);
    branch(access_case, Condition::Equal, 0, miss_);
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
    jump(miss_);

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
      jump_if_smi(key, miss_);
      move(temporary, any_name);
    }
    jump(miss_);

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
    jump_if(Condition::Above, miss_);
    jump_if_smi(field(key, I6_OFFSET(String, hash_or_twin)), miss_);
    move(key, field(key, I6_OFFSET(String, hash_or_twin)));
    jump(is_name);
  }

  Label miss_{};
};

}  // namespace

AssembledCode generate_routines(Routines& routines) {
  RoutineGenerator generator;
  generator.generate(routines);
  return generator.finish();
}

}  // namespace i6::internal
