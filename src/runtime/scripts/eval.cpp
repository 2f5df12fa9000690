// Code that a script makes from strings: `eval`, and the Function constructor and its kin.
#include "objects/string_builder.h"
#include "runtime/calls/calls.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/compilation_cache.h"
#include "runtime/scripts/parsed_source.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

// The innermost function written in JavaScript, for stack traces and `import()`.
struct Origin {
  Value function;
  Value position;
};

Origin find_origin(Isolate& isolate) {
  for (ActivationIterator caller(isolate); !caller.done(); caller.advance()) {
    const SharedFunction* function = caller->function->shared;
    if (!function->is(SharedFunction::IsNative))
      return {function, Value::smi(source_position(function, caller->offset))};
  }
  return {};
}

// Functions and realms are born old, and so never move.
uint32_t hash_of_compilation(Isolate& isolate, String* source, Origin origin) {
  const Value place = origin.function.is_zero() ? Value(isolate.realm()) : origin.function;
  return source->hash() + hash_integer(isolate, (uint64_t{place.bits()} << 32) | origin.position.bits());
}

bool is_same_compilation(const SharedFunction* code, String* source, Origin origin, const ScopeChain* outer) {
  const Script* script = code->script;
  return realm_of(code) == Isolate::of(code).realm() && script->eval_origin.get() == origin.function &&
         script->eval_position.get() == origin.position && outer_scopes_of(code) == outer &&
         String::equals(script->source, source);
}

// One call can reach both `eval` and `Function`, and two lists of strings can make the same function
// text.
bool was_made_by(const SharedFunction* code, const ParseRequest& request) {
  const auto* data = code->parse_data->as<ParseData>(code->heap());
  return data->position->to_count() == request.parameters_end;
}

// A string that is compiled again in the same place reuses its code, and so its feedback and machine code.
Completion<SharedFunction*> compile_string(Isolate& isolate, String* source, ScopeChain* outer,
                                           const ParseRequest& request) {
  TRY(source->flatten());
  const Origin origin = find_origin(isolate);
  const uint32_t hash = hash_of_compilation(isolate, source, origin);
  const Value cached = CompilationCache::find(isolate, hash, [&](Value cell) {
    const auto* code = cell.try_as<SharedFunction>(isolate);
    return code != nullptr && is_same_compilation(code, source, origin, outer) && was_made_by(code, request);
  });
  if (!cached.is_zero()) return cached.as<SharedFunction>(isolate);

  Script* script = create_script(isolate, source, Value::undefined());
  script->eval_origin = origin.function;
  script->eval_position = origin.position;
  ParsedSource parsed(isolate, script, outer, request);
  SharedFunction* code = TRY(parsed.compile_top_level());
  // Each evaluation of a tagged template's text must give it an object of its own.
  if (!parsed.tree().has_tagged_template) CompilationCache::add(isolate, hash, code);
  return code;
}

Completion<Value> run_in_global_scope(Isolate& isolate, String* source, const ParseRequest& request) {
  SharedFunction* code = TRY(compile_string(isolate, source, nullptr, request));
  return run_top_level(isolate, create_closure(code, Value::undefined()),
                       isolate.realm()->global_object.value());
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
