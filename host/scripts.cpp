#include <fmt/core.h>
#include <i6/hosting.h>

#include <algorithm>

#include "host.h"

namespace i6::host {
namespace {

struct Script {
  std::string_view name;
  std::string_view source;
};

constexpr Script scripts[] = {
#include "scripts.inc"
};

// A realm's data holds the exports of each script and each family of functions, by name.
Result<Value> registry_for(Isolate& js, std::string_view name) {
  return host_data(js, name == tasks_script ? Owner::Isolate : Owner::Realm);
}

Error not_set_up(std::string_view name) {
  return Error(fmt::format("The host has not set up {} in this realm", name));
}

[[gnu::noinline]] Result<Value> dispatch_by_name(std::span<const NamedFunction> functions, const Call& call) {
  std::string name = I6_TRY(call[0].to_string());
  const bool wants_position = name == "positionOf";
  if (wants_position) name = I6_TRY(call[1].to_string());
  const auto function = std::ranges::find(functions, name, &NamedFunction::name);
  if (function == functions.end()) return not_set_up(name);
  if (wants_position) return function - functions.begin();
  return function->run(Call{call.isolate, {}, call.arguments.subspan(1)});
}

}  // namespace

Result<Value> find_script(Isolate& js, std::string_view name) {
  return I6_TRY(registry_for(js, name)).get(name);
}

Result<Value> require_script(Isolate& js, std::string_view name) {
  if (Value known = I6_TRY(find_script(js, name)); !known.is_undefined()) return known;
  const Script* script = std::ranges::find(scripts, name, &Script::name);
  const Value require = I6_TRY(find_script(js, "require"));
  if (script == std::end(scripts) || require.is_undefined()) return not_set_up(name);

  const Value body =
      I6_TRY(compile_common_js(js, script->source, fmt::format("i6:{}", name.substr(2)), Frames::Hidden));
  const Value module = I6_TRY(js.make_object());
  const Value arguments[] = {Value(), require, module};
  I6_TRY(body.apply(arguments));
  Value exports = I6_TRY(module.get("exports"));
  I6_TRY(I6_TRY(registry_for(js, name)).define(name, exports));
  return exports;
}

Result<Value> call_script(Isolate& js, std::string_view name, std::string_view function,
                          std::initializer_list<Value> arguments) {
  return I6_TRY(I6_TRY(require_script(js, name)).get(function)).apply({arguments.begin(), arguments.size()});
}

Result<void> provide_functions(Isolate& js, std::string_view family, HostFunction run) {
  const Value registry = I6_TRY(host_data(js, Owner::Realm));
  I6_TRY(registry.define("require", [&js](const std::string& name) { return require_script(js, name); }));
  return registry.define(family, js.make_function(family, 0, std::move(run)));
}

Result<Value> dispatch(std::span<const NamedFunction> functions, const Call& call) {
  if (call.arguments.empty()) return not_set_up("a function without a name");
  const Value& selector = call.arguments.front();
  if (!selector.is_number()) return dispatch_by_name(functions, call);
  const double position = *selector.to_number();
  if (!(position >= 0 && position < static_cast<int>(functions.size()))) return not_set_up("such a function");
  return functions[static_cast<int>(position)].run(Call{call.isolate, {}, call.arguments.subspan(1)});
}

}  // namespace i6::host
