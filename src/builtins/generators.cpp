// Generators, async generators, and the constructors of the three kinds of function that can be suspended
// (ECMA-262, 27.3 to 27.7).
#include "runtime/async/generators.h"

#include "builtins/builtin.h"
#include "builtins/iterator_steps.h"
#include "runtime/async/promise.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

using Mode = JSGenerator::ResumeMode;
using State = JSGenerator::State;

constexpr const char* name_of(Mode mode) {
  constexpr const char* method_names[] = {"next", "throw", "return"};
  return method_names[static_cast<size_t>(mode)];
}

// GeneratorResume and GeneratorResumeAbrupt, up to where the generator has stopped.
I6_INLINE Completion<Value> advance(Isolate& isolate, JSGenerator* generator, Mode mode, Value value) {
  const State state = state_of(generator);
  if (I6_UNLIKELY(state == State::Executing)) return throw_type_error(isolate, generator_running_message);
  if (I6_UNLIKELY(state == State::Completed || (state == State::SuspendedStart && mode != Mode::Next))) {
    complete(generator);
    generator->resume_point.initialize(JSGenerator::running);
    if (mode == Mode::Throw) return isolate.throw_value(value);
    return mode == Mode::Return ? value : Value::undefined();
  }
  const Completion<Value> outcome = resume_generator(isolate, generator, mode, value);
  if (outcome.threw()) complete(generator);
  return outcome;
}

template <Mode Which>
Completion<Value> generator_method(Isolate& isolate, const Arguments& arguments) {
  auto* generator = arguments.receiver().try_as<JSSyncGenerator>(isolate);
  if (generator == nullptr) {
    return throw_type_error(isolate, "Method [Generator].prototype.{} called on incompatible receiver {}",
                            name_of(Which), arguments.receiver());
  }
  return result_of_resumption(isolate, generator, TRY(advance(isolate, generator, Which, arguments[0])));
}

template <Mode Which>
Completion<Value> async_generator_method(Isolate& isolate, const Arguments& arguments) {
  if (auto* generator = arguments.receiver().try_as<JSAsyncGenerator>(isolate))
    return request_from_async_generator(isolate, generator, Which, arguments[0]);
  return rejected_promise(
      isolate,
      throw_type_error(isolate, "Method [AsyncGenerator].prototype.{} called on incompatible receiver {}",
                       name_of(Which), arguments.receiver()));
}

template <DynamicFunctionKind Kind>
Completion<Value> function_constructor(Isolate& isolate, const Arguments& arguments) {
  return create_dynamic_function(isolate, arguments, Kind);
}

constexpr BuiltinProperty read_only_link(StaticName name, Intrinsic intrinsic) {
  return link_to(name, intrinsic).with(Attributes::Configurable);
}

constexpr IntrinsicSpec constructor_spec(NativeFunction function, const char* name, Intrinsic prototype) {
  return {.parent = Intrinsic::FunctionConstructor,
          .function = function,
          .name = name,
          .length = 1,
          .prototype = prototype};
}

constexpr BuiltinProperty generator_function_properties[] = {
    read_only_link(names::prototype, Intrinsic::GeneratorPrototype),
    read_only_link(names::constructor, Intrinsic::GeneratorFunctionConstructor),
    to_string_tag("GeneratorFunction"),
};

constexpr BuiltinProperty async_function_properties[] = {
    read_only_link(names::constructor, Intrinsic::AsyncFunctionConstructor),
    to_string_tag("AsyncFunction"),
};

constexpr BuiltinProperty async_generator_function_properties[] = {
    read_only_link(names::prototype, Intrinsic::AsyncGeneratorPrototype),
    read_only_link(names::constructor, Intrinsic::AsyncGeneratorFunctionConstructor),
    to_string_tag("AsyncGeneratorFunction"),
};

constexpr BuiltinProperty generator_properties[] = {
    read_only_link(names::constructor, Intrinsic::GeneratorFunctionPrototype),
    method(names::next, generator_method<Mode::Next>, 1, Builtin::GeneratorNext),
    method(names::return_, generator_method<Mode::Return>, 1),
    method(names::throw_, generator_method<Mode::Throw>, 1),
    to_string_tag("Generator"),
};

constexpr BuiltinProperty async_generator_properties[] = {
    read_only_link(names::constructor, Intrinsic::AsyncGeneratorFunctionPrototype),
    method(names::next, async_generator_method<Mode::Next>, 1),
    method(names::return_, async_generator_method<Mode::Return>, 1),
    method(names::throw_, async_generator_method<Mode::Throw>, 1),
    to_string_tag("AsyncGenerator"),
};

}  // namespace

Completion<Value> step_generator(Isolate& isolate, JSObject* iterator) {
  auto* generator = static_cast<JSGenerator*>(iterator);
  return step_of_resumption(isolate, generator,
                            TRY(advance(isolate, generator, Mode::Next, Value::undefined())));
}

const IntrinsicSpec generator_function_constructor_spec =
    constructor_spec(function_constructor<DynamicFunctionKind::Generator>, "GeneratorFunction",
                     Intrinsic::GeneratorFunctionPrototype);
const IntrinsicSpec async_function_constructor_spec = constructor_spec(
    function_constructor<DynamicFunctionKind::Async>, "AsyncFunction", Intrinsic::AsyncFunctionPrototype);
const IntrinsicSpec async_generator_function_constructor_spec =
    constructor_spec(function_constructor<DynamicFunctionKind::AsyncGenerator>, "AsyncGeneratorFunction",
                     Intrinsic::AsyncGeneratorFunctionPrototype);

const IntrinsicSpec generator_function_prototype_spec{.parent = Intrinsic::FunctionPrototype,
                                                      .properties = generator_function_properties};
const IntrinsicSpec async_function_prototype_spec{.parent = Intrinsic::FunctionPrototype,
                                                  .properties = async_function_properties};
const IntrinsicSpec async_generator_function_prototype_spec{
    .parent = Intrinsic::FunctionPrototype, .properties = async_generator_function_properties};

const IntrinsicSpec generator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                             .properties = generator_properties};
const IntrinsicSpec async_generator_prototype_spec{.parent = Intrinsic::AsyncIteratorPrototype,
                                                   .properties = async_generator_properties};

}  // namespace i6::internal
