#include <i6/hosting.h>

#include "api/engine.h"
#include "objects/map_log.h"
#include "runtime/calls/calls.h"
#include "runtime/code_cache/code_cache.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/parsed_source.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Completion;
using internal::String;
using ValueCompletion = Completion<internal::Value>;

// The host's data is kept in global variables. A leading dot puts one out of a script's reach.
constexpr char hidden_mark = '.';

Completion<internal::Script*> decode_script(internal::Isolate& isolate, std::string_view source,
                                            std::string_view name) {
  String* text = TRY(detail::decode_source(isolate, source, name));
  return create_script(isolate, text, TRY(String::from_utf8(isolate, name)));
}

ValueCompletion compile_common_js_body(internal::Isolate& isolate, internal::Script* script, Frames frames) {
  const uint32_t flags =
      frames == Frames::Hidden ? uint32_t{internal::SharedFunction::IsHiddenFromTraces} : 0;
  internal::CompiledSource compiled;
  TRY(compile_source(isolate, script, {.goal = internal::ParseGoal::CommonJs, .extra_flags = flags},
                     compiled));
  return create_closure(compiled.code, internal::Value::undefined());
}

// Removing a variable retires its cell, so code that has cached it finds the new one.
internal::Completion<void> forget_global_lexicals(internal::Isolate& isolate,
                                                  const internal::Scope& redeclared) {
  internal::JSObject* lexicals = isolate.realm()->global_lexicals;
  for (const internal::Variable* variable = redeclared.variables; variable != nullptr;
       variable = variable->next) {
    if (variable->location != internal::VariableLocation::Global) continue;
    const internal::Value name = TRY(String::try_intern(isolate, variable->name->text));
    if (lexicals->find_named(name).exists()) lexicals->remove_named(name);
  }
  return {};
}

}  // namespace

Result<Value> host_data(Isolate& js, Owner owner) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine&) -> ValueCompletion {
    const bool is_of_realm = owner == Owner::Realm;
    internal::Realm* realm = is_of_realm
                                 ? isolate.realm()
                                 : root(isolate, internal::Root::DefaultRealm).as<internal::Realm>(isolate);
    internal::JSObject* variables = realm->global_lexicals;
    const internal::Value name = String::intern(isolate, is_of_realm ? ".realm" : ".isolate");
    if (!variables->find_named(name).exists()) {
      const internal::MapLogPause pause(isolate);
      TRY(variables->try_add_named(name, create_object_with_prototype(isolate, nullptr)));
    }
    return variables->read(variables->find_named(name));
  });
}

Result<void> set_computed(Isolate& js, std::string_view name, std::function<Result<Value>()> compute) {
  auto access = [key = std::string(name), compute = std::move(compute)](const Call& call) {
    return call.arguments.empty() ? compute() : call.isolate.make(call.isolate.set(key, call[0]));
  };
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<void> {
    const internal::Value accessor = TRY(engine.host_functions.bind(
        {.name = name, .role = "computed", .global_name = name}, std::move(access)));
    if (engine.host_functions.was_rebound()) return {};
    return detail::define_global_accessor(isolate, name, accessor);
  });
}

Result<Value> compile_common_js(Isolate& js, std::string_view source, std::string_view name, Frames frames) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine&) -> ValueCompletion {
    return compile_common_js_body(isolate, TRY(decode_script(isolate, source, name)), frames);
  });
}

Result<Value> compile_common_js_value(Isolate& js, const Value& source, std::string_view name) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> ValueCompletion {
    String* text = TRY(to_flat_string(isolate, TRY(engine.unwrap(source))));
    internal::Script* script = create_script(isolate, text, TRY(String::from_utf8(isolate, name)));
    return compile_common_js_body(isolate, script, Frames::Shown);
  });
}

Result<Value> make_source(Isolate& js, std::string_view name, size_t size,
                          const std::function<Result<void>(std::span<char> bytes)>& fill) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> ValueCompletion {
    // Born old, it stays where the host is writing.
    String* bytes = TRY(String::allocate<uint8_t>(isolate, size, internal::Generation::Old));
    TRY(engine.check(
        engine.call_host(fill, std::span(reinterpret_cast<char*>(bytes->units<uint8_t>()), size))));
    return detail::decode_source(isolate, bytes, name);
  });
}

Result<void> set_module_adapter(Isolate& js, const Value& adapter, const AdapterHooks& hooks) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<void> {
    const auto function_of = [&](const Value& value) -> Completion<internal::JSFunction*> {
      const internal::Value function = TRY(engine.unwrap(value));
      if (!function.is<internal::JSFunction>(isolate)) return throw_not_callable(isolate, function);
      return function.as<internal::JSFunction>(isolate);
    };
    internal::ModuleAdapter functions{.adapt = TRY(function_of(adapter))};
    if (!hooks.declared_exports.is_undefined())
      functions.declared_exports = TRY(function_of(hooks.declared_exports));
    if (!hooks.load_json.is_undefined()) functions.load_json = TRY(function_of(hooks.load_json));
    internal::set_module_adapter(isolate, functions);
    return {};
  });
}

Result<Value> import_now(Isolate& js, std::string_view name) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine&) -> ValueCompletion {
    return import_synchronously(isolate, TRY(String::from_utf8(isolate, name)));
  });
}

Result<Value> calling_script_name(Isolate& js) {
  return detail::enter(js, [](internal::Isolate& isolate, Engine&) -> ValueCompletion {
    return internal::calling_script_name(isolate);
  });
}

Result<InteractiveResult> eval_interactive(Isolate& js, std::string_view source, std::string_view name) {
  bool is_promised = false;
  Value value = I6_TRY(detail::enter(js, [&](internal::Isolate& isolate, Engine&) -> ValueCompletion {
    internal::SharedFunction* code = nullptr;
    {
      internal::ParsedSource parsed(isolate, TRY(decode_script(isolate, source, name)), nullptr,
                                    {.goal = internal::ParseGoal::Interactive});
      code = TRY(parsed.compile_top_level());
      TRY(forget_global_lexicals(isolate, *parsed.tree().root->scope));
    }
    is_promised = code->is(internal::SharedFunction::IsAsync);
    const internal::Value result = TRY(internal::call(
        isolate, create_closure(code, internal::Value::undefined()), isolate.realm()->global_object.value()));
    if (is_promised) mark_promise_handled(result.as<internal::JSPromise>(isolate));
    return result;
  }));
  return InteractiveResult{std::move(value), is_promised};
}

std::vector<std::string> global_lexical_names(Isolate& js) {
  std::vector<std::string> names;
  detail::enter(js, [&](internal::Isolate& isolate, Engine&) -> Completion<void> {
    isolate.realm()->global_lexicals->for_each_named([&](internal::Value name, internal::Details) {
      std::string text = name.as<String>(isolate)->to_utf8();
      if (!text.starts_with(hidden_mark)) names.push_back(std::move(text));
    });
    return {};
  });
  return names;
}

}  // namespace i6
