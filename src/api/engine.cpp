#include "api/engine.h"

#include "api/assembly.h"
#include "api/snapshot.h"
#include "base/system/sanitizers.h"
#include "codegen/macro_assembler.h"
#include "objects/long_work.h"
#include "objects/map_log.h"
#include "runtime/buffers/waiting.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::detail {
namespace {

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

Engine::Engine(Isolate& owner, const Snapshot* snapshot, const Options& options)
    : owner_(owner), options_(options) {
#ifdef I6_THREAD_SANITIZER
  // It lists a thread's calls in a table of 65,536, and writes past the end unchecked.
  options_.stack_size = std::min<size_t>(options_.stack_size, 2 << 20);
#endif
  internal::Flags flags = parse_flags(options_.flags);
  if (!options.allows_background_work) flags.single_threaded = true;
  if (!internal::can_generate_code()) flags.jitless = true;
  isolate_ = assemble_isolate(flags, options.heap_limit,
                              snapshot != nullptr ? snapshot->data_->file->identity() : 0);
  if (isolate_ == nullptr) {
    failure_to_start_ = failure(Error::Kind::HeapLimit, "There is no address space for the isolate's heap");
    return;
  }
  isolate_->service<Link>(internal::Service::Api).engine = this;
  if (snapshot == nullptr) {
    isolate_->create_first_cells();
  } else if (failure_to_start_ = restore(*snapshot); failure_to_start_) {
    destroy_isolate();
    return;
  }
  slots_.emplace(*isolate_);
  watch.emplace(isolate_->poll).set_limits(options.time_limit, options.deadline);

  set_can_block(*isolate_, options.can_block);
}

void Engine::shut_down() {
  is_shut_down_ = true;
  if (depth_ == 0) {
    tidy_up();
  } else {
    static_cast<void>(isolate_->terminate(internal::Termination::Requested));
  }
}

void Engine::destroy_isolate() {
  // The host's objects hold handles, which must find the isolate gone.
  internal::Isolate* isolate = std::exchange(isolate_, nullptr);
  slots_.reset();
  watch.reset();
  if (isolate != nullptr) isolate->destroy();
  module_loader.reset();
  code_store.reset();
  host_functions.clear();
  classes.clear();
  destroy_discarded();
}

void Engine::destroy_discarded() {
  // A destructor may enter the isolate, and discard more.
  while (!discarded_.empty()) std::exchange(discarded_, {}).clear();
}

void Engine::tidy_up() {
  if (!is_shut_down_) {
    destroy_discarded();
    return;
  }
  destroy_isolate();
  drop_reference();
}

// Even if the heap is still full, the next script gets the chance to let go of something. The entry after
// that collects here again, where no chance word on the stack can hold what was let go.
void Engine::recover_from_heap_limit() {
  isolate_->poll.withdraw(internal::Interrupt::HeapLimit);
  collect(internal::Collection::Compacting, "after the heap limit");
  const bool is_still_full = isolate_->poll.is_requested(internal::Interrupt::HeapLimit);
  recoveries_due_ = is_still_full ? recoveries_due_ - 1 : 0;
  isolate_->poll.withdraw(internal::Interrupt::HeapLimit);
  isolate_->poll.withdraw(internal::Interrupt::CheckHeap);
}

Error Engine::refusal_to_enter() const {
  if (failure_to_start_) return *failure_to_start_;
  if (isolate_ == nullptr) return misuse("The value's isolate has been destroyed");
  if (stack_.contains(internal::Poll::stack_position()))
    return Error("Maximum call stack size exceeded: a script needs 48 KB of free stack",
                 Error::Type::RangeError);
  return misuse(depth_ != 0 ? "The isolate is running a script on another thread or fiber"
                            : "The isolate is on a stack that it does not know: state it with set_stack");
}

Completion<void> Engine::define_global_variable(std::string_view name, internal::Value value) {
  const internal::PropertyKey key = TRY(key_from_utf8(*isolate_, name));
  internal::JSObject* global = isolate_->realm()->global_object;
  // `--log-maps` is about the script's objects, not the host's.
  const internal::MapLogPause pause(*isolate_);
  TRY(define_own_property(*isolate_, global, key,
                          internal::PropertyDescriptor::data(value, internal::Attributes::NonEnumerable)));
  if (value.is<internal::JSObject>(*isolate_)) host_functions.note_store(global, key, value);
  return {};
}

Result<void> Engine::prepare_realm() {
  if (isolate_ == nullptr || !isolate_->flags.expose_gc) return {};
  return owner_.set("gc", [this](const Call& call) { return collect_on_request(call, *isolate_); });
}

Value Engine::wrap_cell(internal::Value value) {
  if (is_number(*isolate_, value)) return number_value(*isolate_, value);
  if (value.is_null()) return nullptr;
  if (value.is_boolean()) return value.is_true();
  Value handle;
  handle.engine_ = this;
  handle.slot_ = allocate_slot(value);
  handle.kind_ = kind_of_cell(*isolate_, value);
  ++references_;
  return handle;
}

Completion<internal::Value> Engine::unwrap_other(const Value& handle) {
  if (handle.engine_ != nullptr) return throw_misuse("The value belongs to another isolate");
  return handle.is_null() ? internal::Value::null() : internal::Value::boolean(handle.number_ != 0);
}

Completion<internal::PropertyKey> Engine::unwrap(const Key& key) {
  if (key.value == nullptr && !key.index) return key_from_utf8(*isolate_, key.name);
  return to_property_key(*isolate_, TRY(unwrap(key.index ? Value(*key.index) : *key.value)));
}

Completion<void> Engine::unwrap_all(std::span<const Value> handles, internal::ValueList& values) {
  TRY(reserve_more(values, handles.size()));
  for (const Value& handle : handles) {
    values.push_back(TRY(unwrap(handle)));
    // A number may need a box.
    if (values.size() % internal::chunk_length == 0) TRY(check_limits());
  }
  return {};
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

Completion<void> define_global_accessor(internal::Isolate& isolate, std::string_view name,
                                        internal::Value function) {
  TRY(define_own_property(
      isolate, isolate.realm()->global_object, TRY(key_from_utf8(isolate, name)),
      {.getter = function, .setter = function, .enumerable = false, .configurable = true}));
  return {};
}

}  // namespace i6::detail
