// Code that a script makes from strings: `eval`, and the Function constructor and its kin.
#include <algorithm>

#include "objects/string_builder.h"
#include "runtime/calls/calls.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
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

// A string that is compiled again in the same place reuses its code, and so its feedback and machine code.
// Each realm has a small table of weak references for this.
Field<Value>& cache_entry(Isolate& isolate, String* source, Origin origin) {
  constexpr uint32_t size = 128;
  Field<Value>& table = isolate.realm()->slot(RealmSlot::CompiledStrings);
  if (table->is_zero()) table = FixedArray::create(isolate, size, Generation::Old);
  // Each text has several places, so that those which take turns need not evict each other.
  constexpr uint32_t ways = 4;
  const uint32_t first = (source->hash() + origin.position.to_count()) % size;
  for (uint32_t way = 0; way < ways; ++way) {
    Field<Value>& entry = table->as<FixedArray>(isolate)->at((first + way) % size);
    if (!entry->is_live_weak() ||
        entry->strong().as<SharedFunction>(isolate)->script->source->hash() == source->hash())
      return entry;
  }
  return table->as<FixedArray>(isolate)->at(first);
}

bool is_same_compilation(const SharedFunction* code, String* source, Origin origin, const ScopeChain* outer) {
  const Script* script = code->script;
  return script->eval_origin.get() == origin.function && script->eval_position.get() == origin.position &&
         outer_scopes_of(code) == outer && String::equals(script->source, source);
}

// One call can reach both `eval` and `Function`, and two lists of strings can make the same function
// text.
bool was_made_by(const SharedFunction* code, const ParseRequest& request) {
  const auto* data = code->parse_data->as<ParseData>(code->heap());
  return data->position->to_count() == request.parameters_end;
}

Completion<SharedFunction*> compile_string(Isolate& isolate, String* source, ScopeChain* outer,
                                           const ParseRequest& request) {
  constexpr uint32_t longest_cached = 1 << 14;  // Hashing is not free, and long texts rarely come twice.
  TRY(source->flatten());
  const Origin origin = find_origin(isolate);
  const bool is_cacheable = source->length() <= longest_cached && !may_have_template(source->text());
  if (const Value known = is_cacheable ? cache_entry(isolate, source, origin).get() : Value();
      known.is_live_weak()) {
    auto* code = known.strong().as<SharedFunction>(isolate);
    if (is_same_compilation(code, source, origin, outer) && was_made_by(code, request)) return code;
  }

  Script* script = create_script(isolate, source, Value::undefined());
  script->eval_origin = origin.function;
  script->eval_position = origin.position;
  SharedFunction* code = TRY(ParsedSource(isolate, script, outer, request).compile_top_level());
  if (is_cacheable) cache_entry(isolate, source, origin) = Value(code).weak();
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
