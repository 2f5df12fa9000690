// Modules, loaded through the host's callbacks.
#include "api/engine.h"
#include "builtins/json/json.h"
#include "runtime/errors/errors.h"
#include "runtime/modules/module.h"

namespace i6 {
namespace {

using internal::Completion;
using internal::String;

class HostModuleLoader final : public internal::ModuleLoader {
 public:
  HostModuleLoader(detail::Engine& engine, i6::ModuleLoader host) : engine_(engine), host_(std::move(host)) {}

  Completion<String*> resolve(internal::Isolate& isolate, String* specifier,
                              internal::Value referrer) override {
    if (!host_.resolve) return specifier;
    const std::string importer = referrer.is_undefined() ? "" : describe(isolate, referrer);
    const Result<std::string> name = engine_.call_host(host_.resolve, specifier->to_utf8(), importer);
    TRY(engine_.check(name));
    return String::from_utf8(isolate, *name);
  }

  Completion<String*> read_source(internal::Isolate& isolate, String* name) override {
    if (!host_.read)
      return throw_type_error(isolate, "Cannot import {}: the module loader has no `read`", name);
    const Result<std::string> bytes = engine_.call_host(host_.read, name->to_utf8());
    TRY(engine_.check(bytes));
    return detail::decode_source(isolate, *bytes, name->to_utf8());
  }

  Completion<internal::Value> parse_json(internal::Isolate& isolate, String* source) override {
    return internal::parse_json(isolate, source);
  }

  Completion<void> initialize_meta(internal::Isolate& /*isolate*/, String* name,
                                   internal::JSObject* meta) override {
    if (!host_.initialize_meta) return {};
    return engine_.check(engine_.call_host(host_.initialize_meta, name->to_utf8(), engine_.wrap(meta)));
  }

 private:
  detail::Engine& engine_;
  i6::ModuleLoader host_;
};

}  // namespace

void Isolate::set_module_loader(ModuleLoader loader) {
  if (engine_->isolate() == nullptr) return;
  engine_->module_loader = std::make_unique<HostModuleLoader>(*engine_, std::move(loader));
  internal::set_module_loader(*engine_->isolate(), engine_->module_loader.get());
}

Result<Value> Isolate::eval_module(std::string_view source, std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<internal::Value> {
    String* text = TRY(detail::decode_source(isolate, source, name));
    internal::JSPromise* promise = TRY(run_module(isolate, TRY(String::from_utf8(isolate, name)), text));
    mark_promise_handled(promise);
    return promise;
  });
}

Result<Value> Isolate::import_module(std::string_view specifier) {
  // One entry, so that one time limit covers it all.
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<internal::Value> {
    internal::ModuleLoader* loader = engine_->module_loader.get();
    if (loader == nullptr) return engine_->throw_misuse("The isolate has no module loader");
    String* text = TRY(String::from_utf8(isolate, specifier));
    String* name = TRY(loader->resolve(isolate, text, internal::Value::undefined()));
    return engine_->await(TRY(run_module(isolate, name, nullptr)));
  });
}

}  // namespace i6
