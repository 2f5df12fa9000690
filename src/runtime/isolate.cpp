#include "runtime/isolate.h"

#include <sys/random.h>

#include <algorithm>
#include <new>
#include <utility>

#include "bytecode/instructions.h"
#include "runtime/errors/errors.h"

namespace i6::internal {
namespace {

void throw_allocation_failure(Heap& heap, AllocationFailure failure) {
  // No script will see what is thrown.
  if (heap.poll.is_stopping()) return static_cast<void>(static_cast<Isolate&>(heap).rethrow(Value::null()));
  const char* message =
      failure == AllocationFailure::StringTooLong ? messages::invalid_string_length : "Out of memory";
  static_cast<void>(throw_range_error(static_cast<Isolate&>(heap), message));
}

std::span<const Value> embedded_in(const Cell* cell) {
  const auto* code = Value(cell).try_as<Code>(cell->heap());
  return code != nullptr && code->constants != nullptr ? code->constants->values() : std::span<const Value>();
}

}  // namespace

static_assert(sizeof(Isolate) <= undetectable_offset && static_cast<size_t>(Root::Count) <= Heap::root_count);

Isolate::Isolate(const cage::Lease& cage_lease, const Flags& options, size_t heap_limit,
                 const IsolateHooks& isolate_hooks)
    : Heap(cage_lease, options, heap_limit), upper(isolate_hooks) {
  hooks.allocation_failed = throw_allocation_failure;
  hooks.embedded_in = embedded_in;
}

Isolate* Isolate::create(const Flags& flags, size_t heap_limit, const IsolateHooks& hooks,
                         uint64_t code_image) {
  const cage::Lease lease = cage::acquire(cage_size_for(heap_limit), code_image);
  return lease.base == nullptr ? nullptr : new (lease.base) Isolate(lease, flags, heap_limit, hooks);
}

void Isolate::create_first_cells() {
  // The first cells refer to each other, and cannot be collected until all are there.
  is_collection_paused = true;
  uint32_t seed = 0;
  // Where the system gives no random bytes, the cage's address is still hard to guess.
  if (getrandom(&seed, sizeof(seed), 0) != sizeof(seed))
    seed = static_cast<uint32_t>(cage::base_of(this) >> 32);
  create_static_cells(*this, seed);
  root(*this, Root::Exception) = Value::hole();
  Realm::create(*this);
  is_collection_paused = false;
}

void Isolate::destroy() {
  for (ServiceSlot& slot : services_) {
    if (slot.object != nullptr) slot.destroy(slot.object);
    slot = {};
  }
  tear_down();
  const cage::Lease returned = lease;
  this->~Isolate();
  cage::release(returned);
}

Completion<void> Isolate::serve_poll() {
  return poll.stack_is_full() ? throw_stack_overflow(*this) : serve_interrupts();
}

Completion<void> Isolate::serve_interrupts() {
  const uint32_t interrupts = poll.take_interrupts();
  const auto is_raised = [&](Interrupt which) { return (interrupts & static_cast<uint32_t>(which)) != 0; };
  if (is_raised(Interrupt::Sample) && upper.take_sample != nullptr) upper.take_sample(*this);
  if (is_raised(Interrupt::CompileFinished)) upper.install_compiled_code(*this);
  if (is_raised(Interrupt::Terminate)) return terminate(Termination::Requested);
  if (is_raised(Interrupt::HeapLimit)) return terminate(Termination::HeapLimit);
  if (is_raised(Interrupt::TimeLimit)) return terminate(Termination::TimeLimit);
  if (is_raised(Interrupt::ClearStack)) stack_cleaner.serve(poll);
  if (!is_raised(Interrupt::CheckHeap)) return {};
  check_limit();
  return serve_interrupts();
}

Thrown Isolate::terminate(Termination reason) {
  const Thrown thrown = throw_value(Value::null());
  if (termination == Termination::None) termination = reason;
  return thrown;
}

Thrown Isolate::throw_value(Value exception) {
  ActivationIterator activation(*this);
  constexpr uint32_t has_no_place = SharedFunction::IsNative | SharedFunction::IsHiddenFromTraces;
  while (!activation.done() && (activation->function->shared->flags & has_no_place) != 0)
    activation.advance();
  root(*this, Root::ThrowSite) = activation.done() ? Value() : activation->function->shared.value();
  throw_offset_ = activation.done() ? 0 : activation->offset;
  return rethrow(exception);
}

Thrown Isolate::rethrow(Value exception) {
  root(*this, Root::Exception) = exception;
  return {};
}

Completion<Value> Isolate::catch_exception() {
  I6_ASSERT(has_exception());
  if (I6_UNLIKELY(poll.is_stopping())) TRY(serve_interrupts());
  if (termination != Termination::None) return Thrown{};
  return std::exchange(root(*this, Root::Exception), Value::hole());
}

Isolate::ThrowSite Isolate::last_throw_site() {
  return {root(*this, Root::ThrowSite).try_as<SharedFunction>(*this), throw_offset_};
}

RealmScope::RealmScope(Isolate& isolate, Realm* realm)
    : isolate_(isolate),
      frame_(isolate.top_frame, realm->intrinsic(Intrinsic::FunctionPrototype), nullptr, 0,
             Value::undefined()) {
  isolate.top_frame = &frame_;
}

ActivationIterator::ActivationIterator(Isolate& isolate)
    : isolate_(isolate), frame_(static_cast<Frame*>(isolate.top_frame)) {
  load();
}

void ActivationIterator::advance() {
  depth_ = has_outer_ ? depth_ + 1 : 0;
  if (!has_outer_) frame_ = frame_->previous();
  load();
}

Value ActivationIterator::read_receiver() const {
  const SharedFunction* shared = frame_->function.as<JSCallable>(isolate_)->shared;
  if (shared->is(SharedFunction::IsNative)) return frame_->values[0];
  if (frame_->is_optimized()) return isolate_.upper.read_optimized_receiver(isolate_, frame_, depth_);
  return frame_->registers(shared->bytecode)[this_register];
}

void ActivationIterator::read_arguments(ValueList& arguments) const {
  const Bytecode* bytecode = current_.function->shared->bytecode;
  I6_ASSERT(bytecode->exposes_arguments);
  if (frame_->is_optimized()) {
    isolate_.upper.read_optimized_arguments(isolate_, frame_, depth_, arguments);
    return;
  }
  const Value* parameters = frame_->registers(bytecode) + first_parameter_register;
  for (uint32_t index = 0; index < frame_->argument_count; ++index)
    arguments.push_back(index < bytecode->parameter_count ? parameters[index] : frame_->values[index + 1]);
}

void ActivationIterator::load() {
  has_outer_ = false;
  for (; frame_ != nullptr; frame_ = frame_->previous()) {
    auto* function = frame_->function.as<JSCallable>(isolate_);
    const SharedFunction* shared = function->shared;
    const bool is_resumable = shared->is(SharedFunction::IsGenerator) || shared->is(SharedFunction::IsAsync);
    current_ = {function, 0,
                !frame_->target_of_new(isolate_).is_undefined() && !is_resumable};
    if (shared->is(SharedFunction::IsNative)) {
      if (frame_->values == nullptr) continue;  // A RealmScope.
    } else if (frame_->is_optimized()) {
      has_outer_ = isolate_.upper.describe_optimized_frame(isolate_, frame_, depth_, current_);
    } else {
      current_.offset = frame_->position;
    }
    if (const SharedFunction* shared = current_.function->shared;
        shared->is(SharedFunction::IsSelfHosted) && !shared->is(SharedFunction::IsHiddenFromTraces)) {
      current_.function = static_cast<JSFunction*>(current_.function)->context->as<JSCallable>(isolate_);
    }
    return;
  }
}

}  // namespace i6::internal
