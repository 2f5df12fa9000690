// The meaning of each instruction. A handler returns the next instruction, or null if it has thrown.
//
// The collector does not scan the C++ frame that a handler runs in. So a handler calls `enter` before
// anything that may collect, and across that it holds no value but the instruction's inputs.
#pragma once

#include <functional>

#include "bytecode/runtime_functions.h"
#include "bytecode/saved_registers.h"
#include "ic/execution.h"
#include "ic/inline_cache.h"
#include "interpreter/smi_arithmetic.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"
#include "runtime/properties/for_in.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {

template <typename Unit>
class Executor {
 public:
  using Next = const Unit*;

  I6_INLINE Executor(Isolate& isolate, Frame* frame, const Bytecode* bytecode)
      : isolate_(isolate),
        frame_(frame),
        registers_(frame->registers(bytecode)),
        constants_(bytecode->constants->data() + bytecode->constants->length()),
        feedback_(bytecode->feedback.operator->()),
        code_(reinterpret_cast<const Unit*>(bytecode->units())) {}

  I6_INLINE Next at(uint32_t offset) const { return code_ + offset; }
  I6_INLINE int32_t offset_of(const void* instruction) const {
    return static_cast<int32_t>(static_cast<Next>(instruction) - code_);
  }
  I6_INLINE Value in(Unit operand) const { return (operand < 0 ? constants_ : registers_)[operand]; }

  // Moves and operators.

  I6_INLINE Next operator()(const op::Move<Unit>& op) { return give(op, in(op.source)); }
  I6_INLINE Next operator()(const op::LoadCallee<Unit>& op) { return give(op, frame_->function); }
  I6_INLINE Next operator()(const op::LoadNewTarget<Unit>& op) { return give(op, frame_->new_target); }

  I6_INLINE Next operator()(const op::CoerceThis<Unit>& op) {
    Value& receiver = registers_[op.receiver];
    if (I6_LIKELY(receiver.is<JSObject>(isolate_))) return after(op);
    frame_->function.as<JSFunction>(isolate_)->shared->flags |= SharedFunction::CoercesThis;
    const Value object = coerce_this(enter(op), receiver);
    if (object.is_exception()) return nullptr;
    receiver = object;
    return after(op);
  }

#define I6_HANDLE(name, unused) \
  I6_INLINE Next operator()(const op::name<Unit>& op) { return binary(op); }
  I6_BINARY_OPERATIONS(I6_HANDLE, )
#undef I6_HANDLE
#define I6_HANDLE(name, unused) \
  I6_INLINE Next operator()(const op::name<Unit>& op) { return unary(op); }
  I6_UNARY_OPERATIONS(I6_HANDLE, )
#undef I6_HANDLE

  I6_INLINE Next operator()(const op::TypeOf<Unit>& op) { return give(op, type_of(isolate_, in(op.source))); }

  I6_INLINE Next operator()(const op::ToString<Unit>& op) {
    const Value value = in(op.source);
    return value.is<String>(isolate_) ? give(op, value) : finish(op, to_string_value(enter(op), value));
  }

  I6_INLINE Next operator()(const op::ToPropertyKey<Unit>& op) {
    const Value value = in(op.source);
    return value.is<JSObject>(isolate_) ? finish(op, to_property_key_value(enter(op), value))
                                        : give(op, value);
  }

  // Control. Loop and Return belong to the tier.

  I6_INLINE Next operator()(const op::Jump<Unit>& op) { return jump(op, op.target); }
  I6_INLINE Next operator()(const op::JumpIfEqual<Unit>& op) {
    return compare_and_branch(op, std::equal_to());
  }
  I6_INLINE Next operator()(const op::JumpIfStrictEqual<Unit>& op) {
    return compare_and_branch(op, std::equal_to());
  }
  I6_INLINE Next operator()(const op::JumpIfLess<Unit>& op) { return compare_and_branch(op, std::less()); }
  I6_INLINE Next operator()(const op::JumpIfLessOrEqual<Unit>& op) {
    return compare_and_branch(op, std::less_equal());
  }
  I6_INLINE Next operator()(const op::JumpIfGreater<Unit>& op) {
    return compare_and_branch(op, std::greater());
  }
  I6_INLINE Next operator()(const op::JumpIfGreaterOrEqual<Unit>& op) {
    return compare_and_branch(op, std::greater_equal());
  }
  I6_INLINE Next operator()(const op::JumpIfTruthy<Unit>& op) {
    return branch(op, to_boolean(isolate_, registers_[op.source]));
  }
  I6_INLINE Next operator()(const op::JumpIfSame<Unit>& op) {
    return branch(op, registers_[op.source] == constants_[op.other]);
  }
  I6_INLINE Next operator()(const op::JumpIfType<Unit>& op) {
    return branch(op, has_type(isolate_, registers_[op.source], static_cast<TypeTest>(op.test)));
  }

  I6_INLINE Next operator()(const op::Switch<Unit>& op) {
    Value value = registers_[op.source];
    if (I6_UNLIKELY(value.is<HeapNumber>(isolate_)) && number_value(isolate_, value) == 0)
      value = Value::smi(0);  // -0 === 0
    if (value.is_smi()) {
      const auto index = static_cast<uint32_t>(value.to_smi() - constants_[op.first].to_smi());
      if (index < static_cast<uint32_t>(op.count)) return jump(op, list_of(op)[index]);
    }
    return list_of(op) + op.count;
  }

  I6_INLINE Next operator()(const op::Throw<Unit>& op) {
    Isolate& isolate = enter(op);
    if (op.is_rethrow != 0) {
      static_cast<void>(isolate.rethrow(in(op.source)));
    } else {
      static_cast<void>(isolate.throw_value(in(op.source)));
    }
    return nullptr;
  }

  I6_INLINE Next operator()(const op::Catch<Unit>& op) {
    *hints_of(op) = 1;
    return finish(op, enter(op).catch_exception());
  }

  // Variables.

  I6_INLINE Next operator()(const op::CreateContext<Unit>& op) {
    return give(op, create_context(enter(op), registers_[op.parent], op.slot_count, op.hole_count));
  }
  I6_INLINE Next operator()(const op::CloneContext<Unit>& op) {
    return give(op, clone_context(enter(op), registers_[op.context]));
  }
  I6_INLINE Next operator()(const op::LoadSlot<Unit>& op) { return give(op, slot_of(op)); }
  I6_INLINE Next operator()(const op::LoadAssignedSlot<Unit>& op) { return give_variable(op, slot_of(op)); }

  I6_INLINE Next operator()(const op::StoreSlot<Unit>& op) {
    slot_of(op) = in(op.source);
    return after(op);
  }

  I6_INLINE Next operator()(const op::CheckInitialized<Unit>& op) {
    return I6_UNLIKELY(registers_[op.source].is_hole())
               ? check(op, throw_uninitialized(enter(op), constants_[op.name]))
               : after(op);
  }

  I6_INLINE Next operator()(const op::LoadGlobal<Unit>& op) {
    GlobalSite& cache = site<GlobalSite>(op);
    const Value value = cache.cell->as<PropertyCell>(isolate_)->value;
    if (I6_LIKELY(!value.is_hole())) return give_variable(op, value);
    return finish(op, load_global_slowly(enter(op), constants_[op.name], cache, op.is_for_typeof != 0));
  }

  I6_INLINE Next operator()(const op::StoreGlobal<Unit>& op) {
    GlobalSite& cache = site<GlobalSite>(op);
    auto* cell = cache.cell->as<PropertyCell>(isolate_);
    if (I6_UNLIKELY(cell->state() != PropertyCell::State::Mutable)) {
      return check(
          op, store_global_slowly(enter(op), constants_[op.name], cache, in(op.source), op.is_strict != 0));
    }
    cell->value = in(op.source);
    return after(op);
  }

  // Properties. Each tries its site's inline entry first: see PropertySite.

  I6_INLINE Next operator()(const op::GetNamed<Unit>& op) {
    const Value object = registers_[op.object];
    PropertySite& cache = site<PropertySite>(op);
    if (I6_LIKELY(has_map(object, cache.map)))
      return give(op, object.as<Cell>(isolate_)->at_byte(cache.data->to_count()));
    return finish(op, cached_load(enter(op), object, constants_[op.name], cache));
  }

  I6_INLINE Next operator()(const op::GetMethod<Unit>& op) {
    const Value object = registers_[op.object];
    PropertySite& cache = site<PropertySite>(op);
    if (I6_LIKELY(has_map(object, cache.map) && cache.extra->as<PropertyCell>(isolate_)->is_valid())) {
      return give(op, cache.data->strong().as<PropertyCell>(isolate_)->value);
    }
    return finish(op, cached_load(enter(op), object, constants_[op.name], cache));
  }

  I6_INLINE Next operator()(const op::GetKeyed<Unit>& op) {
    const Value object = registers_[op.object];
    const Value key = in(op.key);
    PropertySite& cache = site<PropertySite>(op);
    if (const Field<Value>* element = cached_element(object, key, cache)) return give(op, *element);
    if (const AccessCase* only = first_element_case(object, key, cache)) {
      const Value element =
          execute_element_load(enter(op), only->shape(), object.as<JSObject>(isolate_), key.to_count());
      if (I6_LIKELY(element != not_handled)) return give(op, element);
    }
    return finish(op, cached_load(enter(op), object, key, cache));
  }

  I6_INLINE Next operator()(const op::GetSuper<Unit>& op) {
    return finish(op, cached_super_load(enter(op), registers_[op.start], in(op.key), site<PropertySite>(op),
                                        registers_[op.receiver]));
  }

  I6_INLINE Next operator()(const op::SetNamed<Unit>& op) {
    const Value object = registers_[op.object];
    const Value value = in(op.source);
    PropertySite& cache = site<PropertySite>(op);
    if (!has_map(object, value.is_smi() ? cache.map : cache.extra))
      return check(op, cached_store(enter(op), object, constants_[op.name], cache, value));
    object.as<Cell>(isolate_)->at_byte(cache.data->to_count()) = value;
    return after(op);
  }

  I6_INLINE Next operator()(const op::SetKeyed<Unit>& op) {
    const Value object = registers_[op.object];
    const Value key = in(op.key);
    const Value value = in(op.source);
    PropertySite& cache = site<PropertySite>(op);
    Field<Value>* element =
        value.is_smi() || !cache.data->is_zero() ? cached_element(object, key, cache) : nullptr;
    if (element == nullptr) return check(op, cached_store(enter(op), object, key, cache, value));
    *element = value;
    return after(op);
  }

  I6_INLINE Next operator()(const op::DefineKeyed<Unit>& op) {
    return check(op, cached_store(enter(op), registers_[op.object], in(op.key), site<PropertySite>(op),
                                  in(op.source)));
  }
  I6_INLINE Next operator()(const op::In<Unit>& op) {
    return finish(op, cached_load(enter(op), registers_[op.object], in(op.key), site<PropertySite>(op)));
  }
  I6_INLINE Next operator()(const op::InstanceOf<Unit>& op) {
    return finish(
        op, cached_instance_of(enter(op), registers_[op.constructor], in(op.source), site<PropertySite>(op)));
  }
  I6_INLINE Next operator()(const op::LoadPrototype<Unit>& op) {
    return finish(op, load_prototype(enter(op), registers_[op.object]));
  }

  // Creation.

  I6_INLINE Next operator()(const op::CreateClosure<Unit>& op) {
    return give(op, create_closure(constants_[op.shared].template as<SharedFunction>(enter(op)),
                                   registers_[op.context]));
  }

  I6_INLINE Next operator()(const op::CreateObject<Unit>& op) {
    Isolate& isolate = enter(op);
    ObjectSite& cache = site<ObjectSite>(op);
    const auto* keys = constants_[op.keys].template as<FixedArray>(isolate);
    return with_list(op, [&isolate, &cache, keys, &op](Value* values) {
      return Completion<Value>(create_object_literal(isolate, cache, keys, op.spare, values));
    });
  }

  I6_INLINE Next operator()(const op::CopyProperties<Unit>& op) {
    return check(op,
                 spread_properties(enter(op), registers_[op.object], in(op.source), site<ObjectSite>(op)));
  }

  I6_INLINE Next operator()(const op::CreateArray<Unit>& op) {
    Isolate& isolate = enter(op);
    ArraySite& cache = site<ArraySite>(op);
    return with_list(op, [&isolate, &cache, &op](Value* values) {
      return create_array_literal(isolate, cache, values, op.count);
    });
  }

  I6_INLINE Next operator()(const op::CreateRegExp<Unit>& op) {
    Isolate& isolate = enter(op);
    auto* pattern = constants_[op.pattern].template as<String>(isolate);
    return finish(
        op, isolate.upper.create_regexp(isolate, pattern, constants_[op.flags].template as<String>(isolate),
                                        site<Field<Value>>(op)));
  }

  I6_INLINE Next operator()(const op::CreateArguments<Unit>& op) {
    return finish(op, create_arguments(enter(op), *frame_, static_cast<ArgumentsKind>(op.kind),
                                       registers_[op.context], constants_[op.slots]));
  }
  I6_INLINE Next operator()(const op::CreateRest<Unit>& op) {
    return finish(op, create_rest(enter(op), *frame_, op.first));
  }

  // Calls.

  I6_INLINE Next operator()(const op::Call<Unit>& op) {
    Isolate& isolate = enter(op);
    const Value value = registers_[op.callee];
    if (I6_UNLIKELY(!is_callable(isolate, value)))
      return reject_callee(op, throw_not_callable(isolate, value));
    auto* callee = value.as<JSCallable>(isolate);
    record_call(isolate, site<CalleeSite>(op), callee);
    return with_list(op, [&isolate, callee, &op](Value* values) {
      return invoke_callable(isolate, callee, values, op.count - 1);
    });
  }

  I6_INLINE Next operator()(const op::Construct<Unit>& op) {
    Isolate& isolate = enter(op);
    const Value value = registers_[op.callee];
    if (I6_UNLIKELY(!is_constructor(isolate, value)))
      return reject_callee(op, throw_not_constructor(isolate, value));
    auto* callee = value.as<JSCallable>(isolate);
    const Value new_target = registers_[op.new_target];
    record_call(isolate, site<CalleeSite>(op), callee);
    return with_list(op, [&isolate, callee, new_target, &op](Value* values) {
      return Completion<Value>(invoke_constructor(isolate, callee, values, op.count - 1, new_target));
    });
  }

  I6_INLINE Next operator()(const op::CallRuntime<Unit>& op) {
    Isolate& isolate = enter(op);
    return with_list(op, [&isolate, &op](Value* values) {
      return runtime_call_for(static_cast<RuntimeFunction>(op.function))(
          isolate, {values, static_cast<size_t>(op.count)});
    });
  }

  // Iteration.

  I6_INLINE Next operator()(const op::OpenIterator<Unit>& op) {
    const Value source = registers_[op.source];
    const bool is_array = is_plainly_iterable_array(enter(op), source) &&
                          is_fast(source.as<JSObject>(isolate_)->elements_kind());
    *hints_of(op) |= is_array ? OpenedArray : OpenedOther;
    if (!is_array) return after(op);
    registers_[op.iterator] = source;
    registers_[op.next] = Value::smi(0);
    return jump(op, op.opened);
  }

  I6_INLINE Next operator()(const op::StepIterator<Unit>& op) {
    const Value next = registers_[op.next];
    const Value value =
        step_iterator(enter(op), registers_[op.iterator], next, site<IteratorSite>(op)).value();
    if (I6_UNLIKELY(value.is_exception())) return nullptr;
    if (value == no_shortcut) return after(op);
    if (value.is_hole()) return jump(op, op.done);
    if (next.is_smi()) registers_[op.next] = Value::smi(next.to_smi() + 1);
    registers_[op.result] = value;
    return jump(op, op.stepped);
  }

  I6_INLINE Next operator()(const op::SkipIteratorClose<Unit>& op) {
    const Value next = registers_[op.next];
    if (!next.is_smi()) return after(op);
    if (array_iterators_lack_return(enter(op).realm())->is_valid()) return jump(op, op.target);
    registers_[op.iterator] = materialize_array_iterator(isolate_, registers_[op.iterator], next);
    return after(op);
  }

  I6_INLINE Next operator()(const op::OpenForIn<Unit>& op) {
    const Completion<JSObject*> object = to_object(enter(op), registers_[op.object]);
    if (object.threw()) return nullptr;
    registers_[op.object] = object.value();
    const Completion<FixedArray*> keys = enumerate_keys(isolate_, object.value());
    if (keys.threw()) return nullptr;
    registers_[op.keys] = keys.value();
    registers_[op.guard] = for_in_guard(object.value(), keys.value());
    return after(op);
  }

  I6_INLINE Next operator()(const op::StepForIn<Unit>& op) {
    const auto* keys = registers_[op.keys].template as<FixedArray>(isolate_);
    const Value object = registers_[op.object];
    for (uint32_t index = registers_[op.index].to_count(); index < keys->length(); ++index) {
      if (object.as<Cell>(isolate_)->map_word != registers_[op.guard]) {
        const Completion<Value> remains = for_in_key_remains(enter(op), object, keys->get(index));
        if (remains.threw()) return nullptr;
        if (remains.value().is_false()) continue;
      }
      registers_[op.index] = Value::smi(index + 1);
      return give(op, keys->get(index));
    }
    return jump(op, op.done);
  }

  // Generators. After Suspend, the tier returns its source.

  I6_INLINE Next operator()(const op::Resume<Unit>& op) {
    auto* generator = registers_[op.generator].template as<JSGenerator>(isolate_);
    const FixedArray* saved = generator->registers;
    saved_registers().for_each([&](int32_t reg) { registers_[reg] = saved->get(reg); });
    registers_[op.point] = generator->resume_point;
    generator->resume_point = JSGenerator::running;
    return after(op);
  }

  I6_INLINE Next operator()(const op::Suspend<Unit>& op) {
    auto* generator = registers_[op.generator].template as<JSGenerator>(isolate_);
    const FixedArray* saved = generator->registers;
    const SavedRegisters table = saved_registers();
    table.for_each(
        [&](int32_t reg) { saved->set(reg, table.is_saved_at(op.point, reg) ? registers_[reg] : Value()); });
    generator->resume_point = Value::smi(op.point);
    generator->suspend_offset = Value::smi(offset_of(&op));
    return after(op);
  }

  I6_INLINE Next operator()(const op::LoadResumed<Unit>& op) {
    const auto* generator = registers_[op.generator].template as<JSGenerator>(isolate_);
    registers_[op.value] = generator->sent_value;
    registers_[op.mode] = generator->resume_mode;
    return after(op);
  }

  // Records the position, for whatever looks at the stack from here on.
  I6_INLINE Isolate& enter(const auto& op) {
    frame_->position = offset_of(&op);
    return isolate_;
  }
  I6_INLINE static Next jump(const auto& op, Unit distance) { return reinterpret_cast<Next>(&op) + distance; }

 private:
  static constexpr Unit short_list_size = 12;

  I6_INLINE static Next after(const auto& op) { return reinterpret_cast<Next>(&op + 1); }
  I6_INLINE static Next list_of(const auto& op) { return after(op); }
  I6_INLINE static Next branch(const auto& op, bool test) {
    if (test != (op.sense != 0)) return after(op);
    asm volatile("");  // A conditional move would make the next dispatch wait for the test.
    return jump(op, op.target);
  }
  I6_INLINE static Next check(const auto& op, Completion<Value> result) {
    return I6_UNLIKELY(result.threw()) ? nullptr : after(op);
  }

  I6_INLINE Next give(const auto& op, Value result) {
    I6_ASSERT(!result.is_exception());
    registers_[op.result] = result;
    return after(op);
  }
  I6_INLINE Next finish(const auto& op, Completion<Value> result) {
    return I6_UNLIKELY(result.threw()) ? nullptr : give(op, result.value());
  }

  I6_INLINE SavedRegisters saved_registers() const {
    return SavedRegisters(frame_->function.as<JSFunction>(isolate_)->shared->bytecode.operator->());
  }

  template <typename Site>
  I6_INLINE Site& site(const auto& op) const {
    return site_at<Site>(feedback_, op.site);
  }
  I6_INLINE static uint8_t* hints_of(const auto& op) {
    return reinterpret_cast<uint8_t*>(const_cast<Unit*>(&op.hints));
  }  // NOLINT(*-const-cast)

  I6_INLINE Next binary(const auto& op) {
    constexpr Opcode operation = std::remove_reference_t<decltype(op)>::id;
    const Value left = in(op.left);
    const Value right = in(op.right);
    if (Value result; I6_LIKELY(are_smis(left, right) && try_smi_binary<operation>(left, right, result)))
      return give(op, result);
    return finish(op, binary_operation<operation>(enter(op), left, right, hints_of(op)));
  }

  I6_INLINE Next unary(const auto& op) {
    constexpr Opcode operation = std::remove_reference_t<decltype(op)>::id;
    const Value operand = in(op.source);
    if (Value result; I6_LIKELY(operand.is_smi() && try_smi_unary<operation>(operand, result)))
      return give(op, result);
    return finish(op, unary_operation(enter(op), operand, operation, hints_of(op)));
  }

  I6_INLINE Next compare_and_branch(const auto& op, auto holds) {
    constexpr Opcode operation = std::remove_reference_t<decltype(op)>::id;
    const Value left = in(op.left);
    const Value right = in(op.right);
    if (I6_LIKELY(are_smis(left, right)))
      return branch(op, holds(static_cast<int32_t>(left.bits()), static_cast<int32_t>(right.bits())));
    if ((op.hints & SawDouble) != 0 && is_number(isolate_, left) && is_number(isolate_, right)) {
      return branch(op, holds(number_value(isolate_, left), number_value(isolate_, right)));
    }
    if (operation <= Opcode::JumpIfStrictEqual && (op.hints & SawObject) != 0 &&
        left.is<JSObject>(isolate_) && right.is<JSObject>(isolate_)) {
      return branch(op, left == right);
    }
    const Completion<Value> result = comparison(enter(op), left, right, operation, hints_of(op));
    return result.threw() ? nullptr : branch(op, result.value().is_true());
  }

  I6_INLINE Field<Value>& slot_of(const auto& op) const {
    const auto* context = registers_[op.context].template as<Context>(isolate_);
#pragma GCC unroll 1
    for (Unit depth = op.depth; depth != 0; --depth)
      context = context->parent->template as<Context>(isolate_);
    return context->at(op.slot);
  }

  I6_INLINE Next give_variable(const auto& op, Value stored) {
    if (I6_LIKELY(!stored.is<HeapNumber>(isolate_) && !stored.is<MutableBox>(isolate_))) return give(op, stored);
    return give(op, load_boxed_variable(enter(op), stored, hints_of(op)));
  }

  I6_INLINE bool has_map(Value object, Value weak_map) const {
    return object.is_reference() && object.as<Cell>(isolate_)->map_word.weak() == weak_map;
  }

  // The element, if the site's inline entry covers the access.
  I6_INLINE Field<Value>* cached_element(Value object, Value key, const PropertySite& cache) const {
    if (!has_map(object, cache.map) || !key.is_smi()) return nullptr;
    const auto* array = object.as<JSArray>(isolate_);
    if (key.bits() >= array->length_value->bits()) return nullptr;
    Field<Value>& element = array->elements.value().as<FixedArray>(isolate_)->at(key.to_count());
    return element->is_hole() ? nullptr : &element;
  }

  // The site's newest case, if that loads this element and has no further guard.
  I6_INLINE const AccessCase* first_element_case(Value object, Value key, const PropertySite& cache) const {
    const auto* access = cache.cases->try_as<AccessCase>(isolate_);
    if (access == nullptr || !key.is_smi() || key.to_smi() < 0 || !has_map(object, access->receiver_map))
      return nullptr;
    return access->shape().action == Action::LoadElement && !access->shape().checks_validity ? access
                                                                                             : nullptr;
  }

  I6_INLINE Next reject_callee(const auto& op, Thrown /*thrown*/) {
    site<CalleeSite>(op).target = any_callee;
    return nullptr;
  }

  // Gathers the values of an instruction's list, and gives the result of `function(Value*)`.
  I6_INLINE Next with_list(const auto& op, auto function) {
    Completion<Value> result = Value();
    if (I6_LIKELY(op.count <= short_list_size)) {
      alignas(Value) std::byte storage[short_list_size * sizeof(Value)];
      auto* values = reinterpret_cast<Value*>(storage);
#pragma GCC unroll 1
      for (Unit index = 0; index < op.count; ++index) values[index] = in(list_of(op)[index]);
      result = function(values);
    } else {
      result = with_long_list(*this, list_of(op), op.count, function);
    }
    if (I6_UNLIKELY(result.threw())) return nullptr;
    registers_[op.result] = result.value();
    return list_of(op) + op.count;
  }

  // By value, so that the interpreter's own executor can stay in registers.
  I6_NOINLINE static Completion<Value> with_long_list(Executor executor, Next operands, Unit count,
                                                      auto function) {
    ValueList values(executor.isolate_);
    for (Unit index = 0; index < count; ++index) values.push_back(executor.in(operands[index]));
    return function(values.data());
  }

  Isolate& isolate_;
  Frame* frame_;
  Value* registers_;
  const Value* constants_;  // Their end: see Bytecode::constant.
  const FixedArray* feedback_;
  const Unit* code_;
};

}  // namespace i6::internal
