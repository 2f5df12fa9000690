// %IteratorHelperPrototype%: the states that a generator would have, around a helper's steps.
#include "builtins/iterator/iterator.h"
#include "builtins/iterator_steps.h"

namespace i6::internal {
namespace {

using State = JSGenerator::State;

const HelperKind& kind_of(const JSIteratorHelper* helper) {
  return *from_anchored<const HelperKind*>(helper->kind->to_smi());
}

void set_state(JSIteratorHelper* helper, State state) {
  helper->state.initialize(Value::smi(static_cast<int32_t>(state)));
}

// GeneratorValidate
I6_INLINE Completion<State> idle_state(Isolate& isolate, const JSIteratorHelper* helper) {
  const auto state = static_cast<State>(helper->state->to_smi());
  if (I6_UNLIKELY(state == State::Executing)) return throw_type_error(isolate, generator_running_message);
  return state;
}

Completion<Value> helper_next(Isolate& isolate, const Arguments& arguments) {
  auto* helper = TRY(receiver_as<JSIteratorHelper>(isolate, arguments, "Iterator Helper.prototype.next"));
  return result_of_step(isolate, TRY(step_iterator_helper(isolate, helper)));
}

Completion<Value> helper_return(Isolate& isolate, const Arguments& arguments) {
  auto* helper = TRY(receiver_as<JSIteratorHelper>(isolate, arguments, "Iterator Helper.prototype.return"));
  if (const State state = TRY(idle_state(isolate, helper)); state != State::Completed) {
    set_state(helper, state == State::SuspendedStart ? State::Completed : State::Executing);
    const Completion<void> outcome = kind_of(helper).close(isolate, helper);
    set_state(helper, State::Completed);
    TRY(outcome);
  }
  return result_of_step(isolate, Value::hole());
}

constexpr BuiltinProperty helper_properties[] = {
    method(names::next, helper_next, 0, Builtin::IteratorHelperNext),
    method(names::return_, helper_return, 0),
    to_string_tag("Iterator Helper"),
};

}  // namespace

JSIteratorHelper* create_helper(Isolate& isolate, const HelperKind& kind, Value argument,
                                IteratorRecord source) {
  auto* helper = create_object<JSIteratorHelper>(isolate, Intrinsic::IteratorHelperPrototype);
  helper->kind = Value::smi(to_anchored(&kind));
  helper->source.set(source);
  helper->argument = argument;
  return helper;
}

Completion<Value> step_iterator_helper(Isolate& isolate, JSObject* iterator) {
  auto* helper = static_cast<JSIteratorHelper*>(iterator);
  TRY(isolate.check_stack());
  if (TRY(idle_state(isolate, helper)) == State::Completed) return Value::hole();
  set_state(helper, State::Executing);
  const Completion<Value> step = kind_of(helper).step(isolate, helper);
  set_state(helper, step.threw() || step.value().is_hole() ? State::Completed : State::SuspendedYield);
  return step;
}

Completion<void> close_helper_sources(Isolate& isolate, JSIteratorHelper* helper) {
  const bool has_thrown = helper->inner.exists() && iterator_close(isolate, helper->inner.iterator).threw();
  if (!helper->source.exists()) return has_thrown ? Thrown{} : Completion<void>();
  if (has_thrown) return iterator_close_on_throw(isolate, helper->source.iterator);
  return iterator_close(isolate, helper->source.iterator);
}

const IntrinsicSpec iterator_helper_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                   .properties = helper_properties};

}  // namespace i6::internal
