#include "api/engine.h"

#include "api/assembly.h"
#include "runtime/conversions.h"
#include "runtime/object_operations.h"
#include "runtime/waiting.h"

namespace i6::detail {
namespace {

struct EngineLink {
  explicit EngineLink(internal::Isolate& /*unused*/) {}
  Engine* engine = nullptr;
};

Value::Kind kind_of_cell(const internal::Heap& heap, internal::Value value) {
  if (value.is<internal::String>(heap)) return Value::Kind::String;
  if (value.is<internal::Symbol>(heap)) return Value::Kind::Symbol;
  if (value.is<internal::BigInt>(heap)) return Value::Kind::BigInt;
  return internal::is_callable(heap, value) ? Value::Kind::Function : Value::Kind::Object;
}

// As in V8, `gc(true)` and `gc({type: 'minor'})` only scavenge.
Result<Value> collect_on_request(const Call& call, internal::Isolate& isolate) {
  bool is_minor = call[0].to_boolean();
  if (call[0].is_object()) is_minor = I6_TRY(I6_TRY(call[0].get("type")).to_string()) == "minor";
  isolate.collect(is_minor ? internal::Collection::Scavenge : internal::Collection::Major, "gc()");
  return Value();
}

}  // namespace

Engine::Engine(Isolate& owner, const Options& options)
    : owner_(owner),
      options_(options),
      isolate_(
          internal::assemble_isolate(parse_flags(options_.flags), options.heap_limit, options.stack_size)) {
  if (isolate_ == nullptr) return;
  isolate_->service<EngineLink>(internal::Service::Api).engine = this;
  slots_.emplace(*isolate_);
  set_can_block(*isolate_, options.can_block);
}

void Engine::shut_down() {
  // Destroying the isolate destroys host functions, and with them handles, which must find it gone.
  internal::Isolate* isolate = std::exchange(isolate_, nullptr);
  is_shut_down_ = true;
  slots_.reset();
  module_loader.reset();
  if (isolate != nullptr) isolate->destroy();
  drop_reference();
}

Engine& Engine::of(internal::Isolate& isolate) {
  return *isolate.service<EngineLink>(internal::Service::Api).engine;
}

void Engine::move_to_this_thread() {
  thread_ = pthread_self();
  isolate_->use_current_stack(options_.stack_size);
}

Completion<void> Engine::prepare_realm() {
  internal::Isolate& isolate = *isolate_;
  if (!isolate.flags.expose_gc) return {};
  const internal::Value function = TRY(create_host_function(
      isolate, "gc", 0, [&isolate](const Call& call) { return collect_on_request(call, isolate); }));
  TRY(define_own_property(isolate, isolate.realm()->global_object, TRY(key_from_utf8(isolate, "gc")),
                          internal::PropertyDescriptor::data(function, internal::Attributes::Hidden)));
  return {};
}

Value Engine::wrap(internal::Value value) {
  if (is_number(*isolate_, value)) return number_value(*isolate_, value);
  if (value.is_undefined()) return {};
  if (value.is_null()) return nullptr;
  if (value.is_boolean()) return value.is_true();
  Value handle;
  handle.engine_ = this;
  handle.slot_ = allocate_slot(value);
  handle.kind_ = kind_of_cell(*isolate_, value);
  ++references_;
  return handle;
}

Completion<internal::Value> Engine::unwrap(const Value& handle) {
  switch (handle.kind_) {
    case Value::Kind::Undefined: return internal::Value::undefined();
    case Value::Kind::Null: return internal::Value::null();
    case Value::Kind::Boolean: return internal::Value::boolean(handle.number_ != 0);
    case Value::Kind::Number: return make_number(*isolate_, handle.number_);
    default:
      if (handle.engine_ != this) return throw_misuse("The value belongs to another isolate");
      return (*slots_)[handle.slot_];
  }
}

uint32_t Engine::allocate_slot(internal::Value value) {
  if (first_free_slot_ < 0) {
    slots_->push_back(value);
    return static_cast<uint32_t>(slots_->size() - 1);
  }
  const int32_t slot = first_free_slot_;
  first_free_slot_ = std::exchange((*slots_)[slot], value).to_smi();
  return slot;
}

uint32_t Engine::copy_slot(uint32_t slot) {
  ++references_;
  return slots_ ? allocate_slot((*slots_)[slot]) : 0;
}

void Engine::free_slot(uint32_t slot) {
  if (slots_)
    (*slots_)[slot] = internal::Value::smi(std::exchange(first_free_slot_, static_cast<int32_t>(slot)));
  drop_reference();
}

void Engine::drop_reference() {
  if (--references_ == 0) delete this;
}

Completion<internal::PropertyKey> key_from_utf8(internal::Isolate& isolate, std::string_view name) {
  return to_property_key(isolate, TRY(internal::String::from_utf8(isolate, name)));
}

}  // namespace i6::detail
