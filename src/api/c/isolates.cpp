// The C API: isolates, snapshots, scripts, modules, promises and errors.
#include <i6/code_cache.h>
#include <i6/packages.h>
#include <i6/web.h>

#include <algorithm>

#include "api/c/bridge.h"

// NOLINTBEGIN(readability-identifier-naming): these are the C API's types.
struct i6_script : i6::Script {};
struct i6_promise : i6::Promise {};
struct i6_snapshot : i6::Snapshot {};
// NOLINTEND(readability-identifier-naming)

using namespace i6::c;  // NOLINT(google-build-using-namespace)
using i6::Result;

namespace {

static_assert(I6_MISUSE == static_cast<int>(i6::Error::Kind::Misuse) &&
              I6_SYNTAX_ERROR == static_cast<int>(i6::Error::Type::SyntaxError));

// Anything over thirty years is for ever.
i6::Duration duration_of(double seconds) {
  if (seconds >= 1e9) return i6::Duration::max();
  return std::chrono::duration_cast<i6::Duration>(std::chrono::duration<double>(seconds > 0 ? seconds : 0));
}

Result<void> convert_options(const i6_options& given, i6::Options& options) {
  if (given.heap_limit != 0) options.heap_limit = given.heap_limit;
  if (given.time_limit != 0) options.time_limit = duration_of(given.time_limit);
  if (given.stack_size != 0) options.stack_size = given.stack_size;
  options.allows_background_work = given.allows_background_work;
  options.can_block = !given.cannot_block;
  for (const char* const* flag = given.flags; flag != nullptr && *flag != nullptr; ++flag) {
    const std::string_view text = *flag;
    const size_t name_size = std::min(text.find('='), text.size());
    I6_TRY(options.flags.set(text.substr(0, name_size), text.substr(std::min(name_size + 1, text.size()))));
  }
  return {};
}

// Calls one of a loader's functions that write text.
template <typename Function, typename... Texts>
Result<std::string> ask_for_text(Function* function, void* data, const Texts&... texts) {
  i6_text answer{};
  const Result<void> outcome = from_c(function(data, lend(texts)..., &answer));
  std::string text(from_c(answer));
  i6_text_free(&answer);
  if (!outcome) return outcome.error();
  return text;
}

}  // namespace

i6_text i6_text_copy(i6_text text) {
  char* copy = new char[text.size + 1];
  *std::copy_n(text.data, text.size, copy) = '\0';
  return {copy, text.size};
}

void i6_text_free(i6_text* text) {
  if (text != nullptr) delete[] std::exchange(*text, {}).data;
}

const char* i6_version() { return i6::version().data(); }

i6_error* i6_error_new(i6_error_type type, i6_text message) {
  return new i6_error{i6::Error(std::string(from_c(message)), static_cast<i6::Error::Type>(type))};
}
i6_error* i6_error_from_value(const i6_value* thrown) {
  return new i6_error{i6::Error::from_value(from_c(thrown))};
}
void i6_error_free(i6_error* error) { delete error; }
i6_error_kind i6_error_kind_of(const i6_error* error) {
  return static_cast<i6_error_kind>(error->error.kind());
}
const char* i6_error_message(const i6_error* error) { return error->error.message().c_str(); }

const char* i6_error_stack(i6_error* error) {
  if (!error->stack) error->stack = error->error.stack();
  return error->stack->c_str();
}

const char* i6_error_source_name(const i6_error* error) {
  const auto& location = error->error.location();
  return location ? location->source_name.c_str() : nullptr;
}
uint32_t i6_error_line(const i6_error* error) {
  const auto& location = error->error.location();
  return location ? location->line : 0;
}
uint32_t i6_error_column(const i6_error* error) {
  const auto& location = error->error.location();
  return location ? location->column : 0;
}
i6_value i6_error_value(const i6_error* error) { return to_c(error->error.value()); }

i6_isolate* i6_isolate_new(const i6_options* options) {
  if (options == nullptr) return new i6_isolate();
  i6::Options converted;
  const Result<void> outcome = convert_options(*options, converted);
  auto* js = options->snapshot != nullptr ? new i6_isolate(*options->snapshot, converted)
                                          : new i6_isolate(converted);
  if (!outcome) js->bad_options = outcome.error();
  return js;
}

void i6_isolate_free(i6_isolate* js) { delete js; }
i6_error* i6_isolate_status(i6_isolate* js) {
  return js->bad_options ? new i6_error{*js->bad_options} : to_c(js->status());
}

void i6_terminate(i6_isolate* js) { js->terminate(); }
i6_error* i6_set_time_limit(i6_isolate* js, double seconds) {
  return to_c(js->set_time_limit(duration_of(seconds)));
}

i6_error* i6_set_deadline(i6_isolate* js, double seconds) {
  const i6::Duration rest = duration_of(seconds);
  return to_c(js->set_deadline(rest == i6::Duration::max() ? i6::TimePoint::max()
                                                           : i6::TimePoint::clock::now() + rest));
}

void i6_set_stack(i6_isolate* js, const void* lowest_address, size_t size) {
  js->set_stack({static_cast<const std::byte*>(lowest_address), size});
}
bool i6_runs_native_code(i6_isolate* js) { return js->runs_native_code(); }

i6_heap_statistics i6_get_heap_statistics(i6_isolate* js) {
  const auto [used, committed, external, limit, minor, major] = js->heap_statistics();
  return {used, committed, external, limit, minor, major};
}

void i6_collect_garbage(i6_isolate* js) { js->collect_garbage(); }
void i6_release_memory(i6_isolate* js) { js->release_memory(); }
bool i6_collect_while_idle(i6_isolate* js, double seconds) {
  return js->collect_while_idle(duration_of(seconds));
}
void i6_report_memory(i6_isolate* js, int64_t change_in_bytes) { js->report_memory(change_in_bytes); }

i6_error* i6_take_snapshot(i6_isolate* js, i6_text label, i6_snapshot** snapshot) {
  return deliver(js->take_snapshot(from_c(label)), snapshot);
}
i6_error* i6_snapshot_load(const char* path, i6_snapshot** snapshot) {
  return deliver(i6::Snapshot::load(path), snapshot);
}
i6_error* i6_snapshot_save(const i6_snapshot* snapshot, const char* path) {
  return to_c(snapshot->save(path));
}
i6_text i6_snapshot_label(const i6_snapshot* snapshot) { return lend(snapshot->label()); }
void i6_snapshot_free(i6_snapshot* snapshot) { delete snapshot; }

i6_error* i6_eval(i6_isolate* js, i6_text source, i6_text name, i6_value* result) {
  return deliver(js->eval(from_c(source), from_c(name)), result);
}
i6_error* i6_compile(i6_isolate* js, i6_text source, i6_text name, i6_script** script) {
  return deliver(js->compile(from_c(source), from_c(name)), script);
}
i6_error* i6_script_run(const i6_script* script, i6_value* result) { return deliver(script->run(), result); }
void i6_script_free(i6_script* script) { delete script; }

void i6_set_module_loader(i6_isolate* js, const i6_module_loader* loader) {
  const std::shared_ptr<void> data = own(loader->data, loader->finalize);
  i6::ModuleLoader converted;
  if (loader->resolve != nullptr) {
    converted.resolve = [data, resolve = loader->resolve](const std::string& specifier,
                                                          const std::string& importer) {
      return ask_for_text(resolve, data.get(), specifier, importer);
    };
  }
  if (loader->read != nullptr) {
    converted.read = [data, read = loader->read](const std::string& name) {
      return ask_for_text(read, data.get(), name);
    };
  }
  if (loader->initialize_meta != nullptr) {
    converted.initialize_meta = [data, initialize = loader->initialize_meta](const std::string& name,
                                                                             const i6::Value& meta) {
      return from_c(initialize(data.get(), lend(name), lend(&meta)));
    };
  }
  js->set_module_loader(std::move(converted));
}

i6_error* i6_eval_module(i6_isolate* js, i6_text source, i6_text name, i6_value* promise) {
  return deliver(js->eval_module(from_c(source), from_c(name)), promise);
}
i6_error* i6_import_module(i6_isolate* js, i6_text specifier, i6_value* exports) {
  return deliver(js->import_module(from_c(specifier)), exports);
}

i6_error* i6_set_code_cache(i6_isolate* js, const i6_code_cache* cache) {
  const std::shared_ptr<void> data = own(cache->data, cache->finalize);
  if (cache->find == nullptr || cache->store == nullptr) return to_c(i6::set_code_cache(*js, {}));
  const auto find = [data, function = cache->find](const std::string& key) {
    return from_c(function(data.get(), key.c_str()));
  };
  const auto store = [data, function = cache->store](const std::string& key, std::string_view entry) {
    function(data.get(), key.c_str(), lend(entry));
  };
  return to_c(i6::set_code_cache(*js, {.find = find, .store = store, .threshold = cache->threshold}));
}
i6_error* i6_save_code_cache(i6_isolate* js) { return to_c(i6::save_code_cache(*js)); }

i6_error* i6_enable_packages(i6_isolate* js) { return to_c(i6::enable_packages(*js)); }
i6_error* i6_define_web_globals(i6_isolate* js) { return to_c(i6::define_web_globals(*js)); }
i6_error* i6_run_event_loop(i6_isolate* js) { return to_c(i6::run_event_loop(*js)); }

i6_error* i6_run_jobs(i6_isolate* js) { return to_c(js->run_jobs()); }
i6_error* i6_await(i6_isolate* js, const i6_value* promise, i6_value* result) {
  return deliver(js->await(from_c(promise)), result);
}
i6_error* i6_queue_job(i6_isolate* js, const i6_value* function) {
  return to_c(js->queue_job(from_c(function)));
}

i6_error* i6_take_unhandled_rejection(i6_isolate* js) {
  if (js->rejections.empty()) {
    js->rejections = js->take_unhandled_rejections();
    std::ranges::reverse(js->rejections);
  }
  if (js->rejections.empty()) return nullptr;
  auto* oldest = new i6_error{js->rejections.back()};
  js->rejections.pop_back();
  return oldest;
}

i6_error* i6_make_promise(i6_isolate* js, i6_promise** promise) {
  return deliver(js->make_promise(), promise);
}
i6_value i6_promise_value(const i6_promise* promise) { return to_c(promise->value()); }
i6_error* i6_promise_resolve(const i6_promise* promise, const i6_value* value) {
  return to_c(promise->resolve(from_c(value)));
}
i6_error* i6_promise_reject(const i6_promise* promise, const i6_error* reason) {
  return to_c(promise->reject(reason->error));
}
void i6_promise_free(i6_promise* promise) { delete promise; }
