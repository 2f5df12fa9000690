// Scripts, globals, limits and memory.
#include <algorithm>

#include "api/engine.h"
#include "codegen/code_space.h"
#include "runtime/calls/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/scripts/scripts.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Completion;
using ValueCompletion = Completion<internal::Value>;

ValueCompletion compile_named(internal::Isolate& isolate, internal::String* source, std::string_view name) {
  return compile_script(isolate, source, TRY(internal::String::from_utf8(isolate, name)));
}

ValueCompletion run(internal::Isolate& isolate, internal::Value script) {
  return run_top_level(isolate, script,
                       realm_of(script.as<internal::JSFunction>(isolate)->shared)->global_object.value());
}

Result<void> change_limits(Engine& engine, std::optional<Duration> limit, std::optional<TimePoint> deadline) {
  if (engine.is_entered()) return Engine::misuse("The time limit cannot change while a script is running");
  if (!engine.watch) return engine.owner().status();
  engine.watch->set_limits(limit.value_or(engine.watch->limit()),
                           deadline.value_or(engine.watch->deadline()));
  return {};
}

void collect(Engine& engine, internal::Collection type) {
  engine.enter([&](internal::Isolate&) {
    engine.collect(type, "the host's request");
    return Completion<void>();
  });
}

}  // namespace

Isolate::Isolate(const Options& options) : engine_(new Engine(*this, nullptr, options)) {
  engine_->prepare_realm();
}

Isolate::Isolate(const Snapshot& snapshot, const Options& options)
    : engine_(new Engine(*this, &snapshot, options)) {
  engine_->prepare_realm();
}

Isolate::~Isolate() { engine_->shut_down(); }

Result<void> Isolate::status() const {
  if (engine_->isolate() != nullptr) return {};
  return engine_->enter([](internal::Isolate&) { return Completion<void>(); });
}

Result<Value> Isolate::run_script(std::string_view source, std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return run(isolate, TRY(compile_named(isolate, TRY(detail::decode_source(isolate, source, name)), name)));
  });
}

Result<Value> Isolate::eval_value(const Value& source, std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return run(isolate,
               TRY(compile_named(isolate, TRY(to_flat_string(isolate, TRY(engine_->unwrap(source)))), name)));
  });
}

Result<Script> Isolate::compile(std::string_view source, std::string_view name) {
  return Script(I6_TRY(engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return compile_named(isolate, TRY(detail::decode_source(isolate, source, name)), name);
  })));
}

Result<Value> Script::run_code() const {
  Isolate* owner = I6_TRY(code_.isolate());
  return detail::enter(*owner, [&](internal::Isolate& isolate, Engine& engine) {
    return i6::run(isolate, engine.unwrap(code_).value());
  });
}

void Isolate::terminate() {
  if (engine_->isolate() != nullptr) engine_->isolate()->poll.request(internal::Interrupt::Terminate);
}

Result<void> Isolate::set_time_limit(Duration limit) { return change_limits(*engine_, limit, std::nullopt); }
Result<void> Isolate::set_deadline(TimePoint deadline) {
  return change_limits(*engine_, std::nullopt, deadline);
}

void Isolate::set_stack(std::span<const std::byte> stack) {
  const auto low = reinterpret_cast<uintptr_t>(stack.data());
  engine_->fiber_stack = {low, low + stack.size()};
}

bool Isolate::runs_native_code() {
  return engine_->isolate() != nullptr && internal::CodeSpace::of(*engine_->isolate()) != nullptr;
}

HeapStatistics Isolate::heap_statistics() const {
  const internal::Isolate* isolate = engine_->isolate();
  if (isolate == nullptr) return {};
  const internal::HeapStatistics heap = isolate->statistics();
  return {.used_bytes = heap.young_bytes + heap.old_bytes,
          .committed_bytes = isolate->committed_bytes(),
          .external_bytes = heap.external_bytes,
          .limit = heap.limit,
          .minor_collections = heap.scavenges,
          .major_collections = heap.major_collections};
}

void Isolate::collect_garbage() { collect(*engine_, internal::Collection::Major); }
void Isolate::release_memory() { collect(*engine_, internal::Collection::Compacting); }

bool Isolate::collect_while_idle(Duration time) {
  const TimePoint start = TimePoint::clock::now();
  bool has_work = false;
  engine_->enter([&](internal::Isolate& isolate) {
    engine_->without_stack_roots([&] {
      do has_work = isolate.collect_a_little();
      while (has_work && TimePoint::clock::now() - start < time);
    });
    return Completion<void>();
  });
  return has_work;
}

void Isolate::report_memory(int64_t change_in_bytes) {
  internal::Isolate* isolate = engine_->isolate();
  if (isolate == nullptr) return;
  const auto bytes = static_cast<size_t>(change_in_bytes);
  if (change_in_bytes >= 0) {
    engine_->reported_bytes += bytes;
    isolate->count_external(bytes);
  } else {
    const size_t released = std::min(-bytes, engine_->reported_bytes);
    engine_->reported_bytes -= released;
    isolate->release_external(released);
  }
}

Result<Snapshot> Isolate::take_snapshot(std::string_view label) { return engine_->take_snapshot(label); }

Value Isolate::global() {
  internal::Isolate* isolate = engine_->isolate();
  return isolate == nullptr ? Value() : engine_->wrap(isolate->realm()->global_object.value());
}

Result<Value> Isolate::read_global(std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    const internal::PropertyKey key = TRY(detail::key_from_utf8(isolate, name));
    internal::JSObject* lexicals = isolate.realm()->global_lexicals;
    const internal::Slot slot = key.is_index() ? internal::Slot() : lexicals->find_named(key.name());
    if (!slot.exists()) return internal::get(isolate, isolate.realm()->global_object, key);
    return lexicals->read(slot).is_hole() ? internal::Value::undefined() : lexicals->read(slot);
  });
}

Result<void> Isolate::define_global(std::string_view name, const Result<Value>& value) {
  if (!value) return value.error();
  return engine_->enter([&](internal::Isolate&) -> Completion<void> {
    return engine_->define_global_variable(name, TRY(engine_->unwrap(*value)));
  });
}

Result<void> Isolate::set_function(std::string_view name, uint16_t length, HostFunction function) {
  return engine_->enter([&](internal::Isolate&) -> Completion<void> {
    const internal::Value bound = TRY(engine_->host_functions.bind(
        {.name = name, .global_name = name, .length = length}, std::move(function)));
    // The snapshot has the variable already, or what a script has made of it since.
    if (engine_->host_functions.was_rebound()) return {};
    return engine_->define_global_variable(name, bound);
  });
}

// The property starts as an accessor. Its getter and its setter each replace it with plain data.
Result<void> Isolate::set_lazily(std::string_view name, std::function<Result<Value>()> compute) {
  detail::HostFunctions& functions = engine_->host_functions;
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    functions.remember_lazy(name, compute);
    auto replace = [key = std::string(name),
                    compute = std::move(compute)](const Call& call) -> Result<Value> {
      Value value = call.arguments.empty()
                        ? I6_TRY(Engine::of(call.isolate).host_functions.compute_lazy(key, compute))
                        : call[0];
      I6_TRY(call.isolate.set(key, value));
      return value;
    };
    const internal::Value function =
        TRY(functions.bind({.name = name, .role = "lazy", .global_name = name}, std::move(replace)));
    if (functions.was_rebound()) return {};
    return detail::define_global_accessor(isolate, name, function);
  });
}

Result<Value> Isolate::in_new_realm(const std::function<Result<Value>()>& body) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    const internal::RealmScope scope(isolate, internal::Realm::create(isolate));
    TRY(engine_->check(engine_->prepare_realm()));
    const Result<Value> result = engine_->call_host(body);
    TRY(engine_->check(result));
    return engine_->unwrap(*result);
  });
}

}  // namespace i6
