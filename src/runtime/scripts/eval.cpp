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

// A text in parts. The body, which may be long, is neither copied nor hashed again when it comes back.
struct SourceParts {
  String* head;
  String* body;
  Text tail;

  static Completion<SourceParts> whole(Isolate& isolate, String* source) {
    TRY(source->flatten());
    return SourceParts{.head = names::empty.value.as<String>(isolate), .body = source};
  }

  bool is_text_of(const String* source) const {
    const uint32_t body_end = head->length() + body->length();
    if (source->length() != body_end + tail.length()) return false;
    const Text text = source->text();
    return text.slice(0, head->length()) == head->text() && text.slice(body_end, text.length()) == tail &&
           (source == body || text.slice(head->length(), body_end) == body->text());
  }

  Completion<String*> join(Isolate& isolate) const {
    if (head->length() == 0 && tail.empty()) return body;
    StringBuilder source(isolate);
    source.append(head);
    source.append(body);
    source.append(tail);
    return source.finish();
  }
};

// Functions and realms are born old, and so never move.
uint32_t hash_of_compilation(Isolate& isolate, const SourceParts& source, Origin origin) {
  const Value place = origin.function.is_zero() ? Value(isolate.realm()) : origin.function;
  return source.head->hash() + source.body->hash() +
         hash_integer(isolate, (uint64_t{place.bits()} << 32) | origin.position.bits());
}

bool is_same_compilation(const SharedFunction* code, const SourceParts& source, Origin origin,
                         const ScopeChain* outer) {
  const Script* script = code->script;
  return realm_of(code) == Isolate::of(code).realm() && script->eval_origin.get() == origin.function &&
         script->eval_position.get() == origin.position && outer_scopes_of(code) == outer &&
         source.is_text_of(script->source);
}

// One call can reach both `eval` and `Function`, and two lists of strings can make the same function
// text.
bool was_made_by(const SharedFunction* code, const ParseRequest& request) {
  const auto* data = code->parse_data->as<ParseData>(code->heap());
  return data->position->to_count() == request.parameters_end;
}

// A string that is compiled again in the same place reuses its code, and so its feedback and machine code.
Completion<SharedFunction*> compile_string(Isolate& isolate, const SourceParts& source, ScopeChain* outer,
                                           const ParseRequest& request) {
  const Origin origin = find_origin(isolate);
  const uint32_t hash = hash_of_compilation(isolate, source, origin);
  const Value cached = CompilationCache::find(isolate, hash, [&](Value cell) {
    const auto* code = cell.try_as<SharedFunction>(isolate);
    return code != nullptr && is_same_compilation(code, source, origin, outer) && was_made_by(code, request);
  });
  if (!cached.is_zero()) return cached.as<SharedFunction>(isolate);

  Script* script = create_script(isolate, TRY(source.join(isolate)), Value::undefined());
  script->eval_origin = origin.function;
  script->eval_position = origin.position;
  ParsedSource parsed(isolate, script, outer, request);
  SharedFunction* code = TRY(parsed.compile_top_level());
  // Each evaluation of a tagged template's text must give it an object of its own.
  if (!parsed.tree().has_tagged_template) CompilationCache::add(isolate, hash, code);
  return code;
}

Completion<Value> run_in_global_scope(Isolate& isolate, const SourceParts& source,
                                      const ParseRequest& request) {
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
  if (source == nullptr) return arguments[0];
  return run_in_global_scope(isolate, TRY(SourceParts::whole(isolate, source)), {.goal = ParseGoal::Eval});
}

Completion<Value> runtime_functions::resolve_eval(Isolate& isolate, RuntimeArguments arguments) {
  enum Argument : uint8_t { Callee, Source, CallerContext, Scopes, Traits };
  auto* source = arguments[Source].try_as<String>(isolate);
  if (source == nullptr || !isolate.realm()->is_intrinsic(arguments[Callee], Intrinsic::Eval))
    return arguments[Callee];
  const ParseRequest request = {.goal = ParseGoal::Eval,
                                .traits = FunctionTraits::from_bits(arguments[Traits].to_count())};
  SharedFunction* code = TRY(compile_string(isolate, TRY(SourceParts::whole(isolate, source)),
                                            arguments[Scopes].as<ScopeChain>(isolate), request));
  return create_closure(code, arguments[CallerContext]);
}

Completion<Value> create_dynamic_function(Isolate& isolate, const Arguments& arguments,
                                          DynamicFunctionKind kind) {
  const DynamicFunctionForm& form = dynamic_function_forms[static_cast<size_t>(kind)];
  StringBuilder head(isolate);
  head.append(Text(form.keywords));
  head.append(Text(" anonymous("));
  for (uint32_t index = 0; index + 1 < arguments.size(); ++index) {
    if (index > 0) head.append(',');
    head.append(TRY(to_flat_string(isolate, arguments[index])));
  }
  head.append('\n');
  const ParseRequest request = {.goal = ParseGoal::DynamicFunction, .parameters_end = head.length()};
  head.append(Text(") {\n"));
  String* body = TRY(
      to_flat_string(isolate, arguments.size() > 0 ? arguments[arguments.size() - 1] : names::empty.value));

  const Value function = TRY(run_in_global_scope(isolate, {TRY(head.finish()), body, "\n}"}, request));
  if (!arguments.is_construct() || arguments.new_target == arguments.function) return function;
  auto* new_target = arguments.new_target.as<JSObject>(isolate);
  auto* prototype = TRY(get(isolate, new_target, names::prototype)).try_as<JSObject>(isolate);
  if (prototype == nullptr)
    prototype = TRY(get_function_realm(isolate, new_target))->intrinsic(form.prototype);
  TRY(set_prototype_of(isolate, function.as<JSObject>(isolate), prototype, OnFailure::Throw));
  return function;
}

}  // namespace i6::internal
