// The objects that Error.prepareStackTrace receives, as in V8's stack trace API.
#include "runtime/errors/call_site.h"

#include "builtins/builtin.h"
#include "builtins/running_method.h"

namespace i6::internal {
namespace {

using Query = Completion<Value> (*)(Isolate&, const CallSite&);

template <Query Answer>
Completion<Value> ask(Isolate& isolate, const Arguments& arguments) {
  if (const auto* object = arguments.receiver().try_as<JSCallSite>(isolate))
    return Answer(isolate, object->site());
  return throw_type_error(isolate, "CallSite method {} expects CallSite as receiver",
                          running_method_name(isolate, arguments));
}

Value string_or_null(const String* string) { return string == nullptr ? Value::null() : Value(string); }

template <uint32_t Script::Location::* Part>
Completion<Value> place_of_call(Isolate& isolate, const CallSite& site) {
  Script* script = site.script(isolate);
  return script == nullptr ? Value::null() : Value::smi(script->locate(site.position(isolate)).*Part);
}

template <uint32_t Script::Location::* Part>
Completion<Value> place_of_function(Isolate& isolate, const CallSite& site) {
  Script* script = site.script(isolate);
  return script == nullptr ? Value::null()
                           : Value::smi(script->locate(site.shared(isolate)->source_start).*Part);
}

Completion<Value> position(Isolate& isolate, const CallSite& site) {
  return Value::smi(site.script(isolate) == nullptr ? 0 : site.position(isolate));
}

Completion<Value> file_name(Isolate& isolate, const CallSite& site) {
  return site.script(isolate) == nullptr ? Value::null() : site.script(isolate)->name.get();
}

Completion<Value> eval_origin(Isolate& isolate, const CallSite& site) {
  if (!site.is_eval(isolate)) return Value::undefined();
  StringBuilder text(isolate);
  site.append_eval_origin(isolate, text);
  return text.finish();
}

// Only a sloppy function gives itself and its `this` away.
bool is_private(const Heap& heap, const CallSite& site) {
  return site.shared(heap)->is(SharedFunction::IsStrict) || site.script(heap) == nullptr;
}

Completion<Value> function(Isolate& isolate, const CallSite& site) {
  const bool is_top_level_code = site.shared(isolate)->is(SharedFunction::IsTopLevel);
  return is_private(isolate, site) || is_top_level_code ? Value::undefined() : site.function;
}

Completion<Value> receiver(Isolate& isolate, const CallSite& site) {
  if (is_private(isolate, site)) return Value::undefined();
  return site.receiver.is_nullish() ? realm_of(site.shared(isolate))->global_object.value() : site.receiver;
}

Completion<Value> function_name(Isolate& isolate, const CallSite& site) {
  return string_or_null(site.function_name(isolate));
}

Completion<Value> method_name(Isolate& isolate, const CallSite& site) {
  return string_or_null(site.method_name(isolate));
}

Completion<Value> type_name(Isolate& isolate, const CallSite& site) {
  return string_or_null(site.type_name(isolate));
}

template <CallSite::Kind Kind>
Completion<Value> is_of_kind(Isolate& /*isolate*/, const CallSite& site) {
  return Value::boolean(site.kind() == Kind);
}

Completion<Value> is_eval(Isolate& isolate, const CallSite& site) {
  return Value::boolean(site.is_eval(isolate));
}

Completion<Value> is_top_level(Isolate& isolate, const CallSite& site) {
  return Value::boolean(site.is_top_level(isolate));
}

// V8 no longer reports any frame as native.
Completion<Value> never(Isolate& /*isolate*/, const CallSite& /*site*/) { return Value::boolean(false); }

Completion<Value> is_async(Isolate& /*isolate*/, const CallSite& site) {
  return Value::boolean(site.kind() >= CallSite::Kind::Await);
}

Completion<Value> is_promise_all(Isolate& isolate, const CallSite& site) {
  return Value::boolean(site.kind() == CallSite::Kind::PromiseElement &&
                        site.shared(isolate)->name->as<String>(isolate)->to_utf8() == "all");
}

Completion<Value> promise_index(Isolate& /*isolate*/, const CallSite& site) {
  return site.kind() == CallSite::Kind::PromiseElement ? site.offset_word : Value::null();
}

Completion<Value> as_text(Isolate& isolate, const CallSite& site) {
  StringBuilder text(isolate);
  site.append_to(isolate, text);
  return text.finish();
}

constexpr BuiltinProperty prototype_properties[] = {
    method("getColumnNumber", ask<place_of_call<&Script::Location::column>>, 0),
    method("getEnclosingColumnNumber", ask<place_of_function<&Script::Location::column>>, 0),
    method("getEnclosingLineNumber", ask<place_of_function<&Script::Location::line>>, 0),
    method("getEvalOrigin", ask<eval_origin>, 0),
    method("getFileName", ask<file_name>, 0),
    method("getFunction", ask<function>, 0),
    method("getFunctionName", ask<function_name>, 0),
    method("getLineNumber", ask<place_of_call<&Script::Location::line>>, 0),
    method("getMethodName", ask<method_name>, 0),
    method("getPosition", ask<position>, 0),
    method("getPromiseIndex", ask<promise_index>, 0),
    method("getScriptNameOrSourceURL", ask<file_name>, 0),
    method("getThis", ask<receiver>, 0),
    method("getTypeName", ask<type_name>, 0),
    method("isAsync", ask<is_async>, 0),
    method("isConstructor", ask<is_of_kind<CallSite::Kind::Construct>>, 0),
    method("isEval", ask<is_eval>, 0),
    method("isNative", ask<never>, 0),
    method("isPromiseAll", ask<is_promise_all>, 0),
    method("isToplevel", ask<is_top_level>, 0),
    method(names::to_string, ask<as_text>, 0),
};

}  // namespace

const IntrinsicSpec call_site_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal
