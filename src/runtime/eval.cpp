// Code that a script makes from strings: `eval`, and the Function constructor and its kin.
#include "objects/string_builder.h"
#include "runtime/calls.h"
#include "runtime/compilation.h"
#include "runtime/compiler.h"
#include "runtime/conversions.h"
#include "runtime/factory.h"
#include "runtime/object_operations.h"
#include "runtime/runtime_functions.h"

namespace i6::internal {
namespace {

// Notes the innermost function written in JavaScript as the origin, for stack traces and `import()`.
Completion<SharedFunction*> compile_string(Isolate& isolate, String* source, ScopeChain* outer,
                                           const ParseRequest& request) {
  TRY(source->flatten());
  Script* script = create_script(isolate, source, Value::undefined());
  for (ActivationIterator caller(isolate); !caller.done(); caller.advance()) {
    const SharedFunction* function = caller->function->shared;
    if (function->is(SharedFunction::IsNative)) continue;
    script->eval_origin = function;
    script->eval_position = Value::smi(source_position(function, caller->offset));
    break;
  }
  return ParsedSource(isolate, script, outer, request).compile_top_level();
}

Completion<Value> run_in_global_scope(Isolate& isolate, String* source, const ParseRequest& request) {
  SharedFunction* code = TRY(compile_string(isolate, source, nullptr, request));
  return call(isolate, create_closure(code, Value::undefined()), isolate.realm()->global_object.value());
}

struct DynamicFunctionForm {
  const char* keywords;
  Intrinsic prototype;
};

// Indexed by DynamicFunctionKind.
constexpr DynamicFunctionForm dynamic_function_forms[] = {
    {"function", Intrinsic::FunctionPrototype},
    {"function*", Intrinsic::GeneratorFunctionPrototype},
    {"async function", Intrinsic::AsyncFunctionPrototype},
    {"async function*", Intrinsic::AsyncGeneratorFunctionPrototype},
};

}  // namespace

Completion<Value> indirect_eval(Isolate& isolate, const Arguments& arguments) {
  auto* source = arguments[0].try_as<String>(isolate);
  return source == nullptr ? arguments[0] : run_in_global_scope(isolate, source, {.goal = ParseGoal::Eval});
}

Completion<Value> runtime_functions::resolve_eval(Isolate& isolate, RuntimeArguments arguments) {
  enum Argument : uint8_t { Callee, Source, CallerContext, Scopes, Traits };
  auto* source = arguments[Source].try_as<String>(isolate);
  if (source == nullptr || !isolate.realm()->is_intrinsic(arguments[Callee], Intrinsic::Eval))
    return arguments[Callee];
  const ParseRequest request = {.goal = ParseGoal::Eval,
                                .traits = FunctionTraits::from_bits(arguments[Traits].to_count())};
  SharedFunction* code =
      TRY(compile_string(isolate, source, arguments[Scopes].as<ScopeChain>(isolate), request));
  return create_closure(code, arguments[CallerContext]);
}

Completion<Value> create_dynamic_function(Isolate& isolate, const Arguments& arguments,
                                          DynamicFunctionKind kind) {
  const DynamicFunctionForm& form = dynamic_function_forms[static_cast<size_t>(kind)];
  StringBuilder source(isolate);
  source.append(Text(form.keywords));
  source.append(Text(" anonymous("));
  for (uint32_t index = 0; index + 1 < arguments.size(); ++index) {
    if (index > 0) source.append(',');
    source.append(TRY(to_flat_string(isolate, arguments[index])));
  }
  source.append('\n');
  const ParseRequest request = {.goal = ParseGoal::DynamicFunction, .parameters_end = source.length()};
  source.append(Text(") {\n"));
  if (arguments.size() > 0) source.append(TRY(to_flat_string(isolate, arguments[arguments.size() - 1])));
  source.append(Text("\n}"));

  const Value function = TRY(run_in_global_scope(isolate, TRY(source.finish()), request));
  if (!arguments.is_construct() || arguments.new_target == arguments.function) return function;
  auto* new_target = arguments.new_target.as<JSObject>(isolate);
  auto* prototype = TRY(get(isolate, new_target, names::prototype)).try_as<JSObject>(isolate);
  if (prototype == nullptr)
    prototype = TRY(get_function_realm(isolate, new_target))->intrinsic(form.prototype);
  TRY(set_prototype_of(isolate, function.as<JSObject>(isolate), prototype, OnFailure::Throw));
  return function;
}

}  // namespace i6::internal
