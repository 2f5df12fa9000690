// The four combinators are one algorithm. They differ in which outcomes of an element they collect; any other
// outcome settles the result at once.
#include "builtins/promise/combinators.h"

#include "builtins/builtin.h"
#include "runtime/async/promise.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

enum class Combinator : uint8_t { All, AllSettled, Any, Race };
enum class Outcome : uint8_t { Fulfilled, Rejected };

constexpr const char* combinator_names[] = {"Promise.all", "Promise.allSettled", "Promise.any",
                                            "Promise.race"};

// One call of a combinator.
struct Combination : Record {
  Field<Value> function;
  Field<Value> combinator_word;
  StoredCapability capability;
  Field<JSArray> results;  // Zero for an element that has not answered yet.
  Field<Value> remaining;

  Combinator combinator() const { return static_cast<Combinator>(combinator_word->to_smi()); }

  bool collects(Outcome outcome) const {
    return combinator() == Combinator::AllSettled ||
           combinator() == (outcome == Outcome::Fulfilled ? Combinator::All : Combinator::Any);
  }

  // The function that settles the result in the same way.
  Value settler(Outcome outcome) const {
    return outcome == Outcome::Fulfilled ? capability.resolve_function : capability.reject_function;
  }

  int32_t add_remaining(int32_t change) {
    remaining = Value::smi(remaining->to_smi() + change);
    return remaining->to_smi();
  }
};

// It is the reaction of a plain promise, and otherwise what the functions passed to `then` share.
struct Element : ElementReaction {
  Field<Combination> combination;  // Null once the element has answered.
};

Value describe_settlement(Isolate& isolate, Outcome outcome, Value result) {
  const bool is_fulfilled = outcome == Outcome::Fulfilled;
  JSObject* object = create_plain_object(isolate, 2);
  object->add_named(names::status, is_fulfilled ? names::fulfilled : names::rejected);
  object->add_named(is_fulfilled ? names::value : names::reason, result);
  return object;
}

Value create_aggregate_error(Isolate& isolate, const JSArray* errors) {
  const String* message = String::create(isolate, Text("All promises were rejected"));
  JSObject* error = create_error(isolate, Intrinsic::AggregateErrorPrototype, message);
  error->add_named(names::errors, errors, Attributes::NonEnumerable);
  return error;
}

// When every element has been collected.
Completion<Value> finish(Isolate& isolate, const Combination* combination) {
  if (combination->combinator() == Combinator::Any) {
    return call(isolate, combination->settler(Outcome::Rejected), Value::undefined(),
                create_aggregate_error(isolate, combination->results));
  }
  return call(isolate, combination->settler(Outcome::Fulfilled), Value::undefined(),
              combination->results.value());
}

Completion<Value> answer(Isolate& isolate, Element* element, Outcome outcome, Value result) {
  Combination* combination = element->combination;
  if (combination == nullptr) return Value::undefined();
  element->combination = nullptr;
  if (!combination->collects(outcome))
    return call(isolate, combination->settler(outcome), Value::undefined(), result);

  if (combination->combinator() == Combinator::AllSettled)
    result = describe_settlement(isolate, outcome, result);
  TRY(combination->results->put_element(element->index->to_count(), result));
  return combination->add_remaining(-1) == 0 ? finish(isolate, combination) : Value::undefined();
}

Completion<void> answer_from_job(Isolate& isolate, Value element, Value result, Value is_rejected) {
  TRY(answer(isolate, element.as<Element>(isolate),
             is_rejected.is_true() ? Outcome::Rejected : Outcome::Fulfilled, result));
  return {};
}

template <Outcome Which>
Completion<Value> answer_from_script(Isolate& isolate, const Arguments& arguments) {
  return answer(isolate, arguments.captured(isolate).as<Element>(isolate), Which, arguments[0]);
}

template <Outcome Which>
Value create_handler(Isolate& isolate, const Combination* combination, const Element* element) {
  if (!combination->collects(Which)) return combination->settler(Which);
  return create_native_closure(isolate, {.function = answer_from_script<Which>, .length = 1}, element);
}

// How the elements become promises.
struct Resolution {
  Value constructor;
  Value function;
  bool is_built_in;  // Both of them, so that settling the result cannot throw.
};

Completion<void> add_element(Isolate& isolate, Combination* combination, const Resolution& resolution,
                             Value value) {
  const Value promise =
      TRY(resolution.is_built_in ? promise_resolve(isolate, resolution.constructor, value)
                                 : call(isolate, resolution.function, resolution.constructor, value));
  auto* element = Record::create<Element>(isolate);
  element->data.initialize(element);
  element->combinator.initialize(combination->function);
  element->combined_promise.initialize(combination->capability.promise);
  element->combination.initialize(combination);
  if (combination->combinator() == Combinator::Race) {
    element->dependent.initialize(combination->capability.promise);
  } else {
    element->dependent.initialize(element);
    element->index.initialize(Value::smi(combination->results->length()));
    TRY(combination->results->push(Value::smi(0)));
  }
  combination->add_remaining(1);

  if (resolution.is_built_in && is_plain_promise(isolate, promise)) {
    add_reaction(isolate, promise.as<JSPromise>(isolate), element, answer_from_job);
    return {};
  }
  const Value on_fulfilled = create_handler<Outcome::Fulfilled>(isolate, combination, element);
  const Value on_rejected = create_handler<Outcome::Rejected>(isolate, combination, element);
  TRY(call(isolate, TRY(get_value(isolate, promise, names::then)), promise, on_fulfilled, on_rejected));
  return {};
}

// GetPromiseResolve
Completion<Resolution> get_resolution(Isolate& isolate, Value constructor) {
  Realm* realm = isolate.realm();
  if (realm->is_intrinsic(constructor, Intrinsic::PromiseConstructor) &&
      realm->is_intact(Protector::PromiseResolve))
    return Resolution{constructor, Value::undefined(), true};
  const Value function = TRY(get_value(isolate, constructor, names::resolve));
  if (!is_callable(isolate, function))
    return throw_type_error(isolate, "Promise resolve or reject function is not callable");
  return Resolution{constructor, function, false};
}

Completion<void> perform(Isolate& isolate, Combination* combination, Value constructor, Value iterable) {
  const Resolution resolution = TRY(get_resolution(isolate, constructor));
  // One more than the elements while they are being added, so that an early answer does not look like the
  // last.
  combination->add_remaining(1);
  TRY(iterate(isolate, TRY(get_iterator(isolate, iterable)),
              [&](Value value) { return add_element(isolate, combination, resolution, value); }));
  if (combination->add_remaining(-1) != 0 || combination->combinator() == Combinator::Race) return {};
  if (combination->combinator() == Combinator::Any)
    return isolate.throw_value(create_aggregate_error(isolate, combination->results));
  TRY(finish(isolate, combination));
  return {};
}

Completion<Value> combine(Isolate& isolate, const Arguments& arguments, Combinator combinator) {
  const Value constructor = arguments.receiver();
  if (!constructor.is<JSObject>(isolate))
    return throw_type_error(isolate, messages::called_on_non_object,
                            combinator_names[static_cast<size_t>(combinator)]);
  const PromiseCapability capability =
      TRY(new_promise_capability(isolate, constructor, ResolvingFunctions::Always));
  auto* combination = Record::create<Combination>(isolate);
  combination->combinator_word = Value::smi(static_cast<int32_t>(combinator));
  combination->function = arguments.function;
  combination->capability.set(capability);
  combination->results = create_array(isolate);
  if (perform(isolate, combination, constructor, arguments[0]).threw())
    return capability.reject_with_exception(isolate);
  return capability.promise;
}

}  // namespace

Completion<Value> promise_all(Isolate& isolate, const Arguments& arguments) {
  return combine(isolate, arguments, Combinator::All);
}

Completion<Value> promise_all_settled(Isolate& isolate, const Arguments& arguments) {
  return combine(isolate, arguments, Combinator::AllSettled);
}

Completion<Value> promise_any(Isolate& isolate, const Arguments& arguments) {
  return combine(isolate, arguments, Combinator::Any);
}

Completion<Value> promise_race(Isolate& isolate, const Arguments& arguments) {
  return combine(isolate, arguments, Combinator::Race);
}

}  // namespace i6::internal
