#include "runtime/isolate.h"

#include <pthread.h>
#include <sys/random.h>

#include <algorithm>
#include <new>
#include <utility>

#include "bytecode/instructions.h"
#include "runtime/errors.h"

namespace i6::internal {
namespace {

// Left below the limit for creating the overflow error, and for libraries that do not check.
constexpr size_t stack_reserve = size_t{160} * 1024;

struct StackBounds {
  uintptr_t low = 0;
  uintptr_t high = 0;
};

// Asking is slow on the main thread, where it reads a file.
StackBounds thread_stack() {
  thread_local StackBounds bounds;
  if (bounds.high == 0) {
    pthread_attr_t attributes;
    void* low = nullptr;
    size_t size = 0;
    I6_CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    bounds = {reinterpret_cast<uintptr_t>(low), reinterpret_cast<uintptr_t>(low) + size};
  }
  return bounds;
}

void throw_allocation_failure(Heap& heap, AllocationFailure failure) {
  const char* message =
      failure == AllocationFailure::StringTooLong ? messages::invalid_string_length : "Out of memory";
  static_cast<void>(throw_range_error(static_cast<Isolate&>(heap), message));
}

}  // namespace

static_assert(sizeof(Isolate) <= undetectable_offset && static_cast<size_t>(Root::Count) <= Heap::root_count);

Isolate::Isolate(const Flags& options, size_t heap_limit, const IsolateHooks& isolate_hooks)
    : Heap(options, heap_limit), upper(isolate_hooks), cage_size_(cage_size_for(heap_limit)) {
  hooks.allocation_failed = throw_allocation_failure;
  stack_base = thread_stack().high;
  uint32_t seed = 0;
  I6_CHECK(getrandom(&seed, sizeof(seed), 0) == sizeof(seed));
  create_static_cells(*this, seed);
  root(*this, Root::Exception) = Value::hole();
}

Isolate* Isolate::create(const Flags& flags, size_t heap_limit, const IsolateHooks& hooks) {
  std::byte* base = cage::reserve(cage_size_for(heap_limit));
  return base == nullptr ? nullptr : new (base) Isolate(flags, heap_limit, hooks);
}

void Isolate::destroy() {
  for (ServiceSlot& slot : services_) {
    if (slot.object != nullptr) slot.destroy(slot.object);
    slot = {};
  }
  const size_t size = cage_size_;
  this->~Isolate();
  cage::release(reinterpret_cast<std::byte*>(this), size);
}

void Isolate::use_current_stack(size_t size) {
  const StackBounds bounds = thread_stack();
  stack_base = bounds.high;
  const uintptr_t here = Poll::stack_position();
  const uintptr_t room = here - bounds.low;
  poll.set_stack_limit(here - std::min(size, room - std::min(stack_reserve, room / 2)));
}

Completion<void> Isolate::serve_poll() {
  return poll.stack_is_full() ? throw_stack_overflow(*this) : serve_interrupts();
}

Completion<void> Isolate::serve_interrupts() {
  const uint32_t interrupts = poll.take_interrupts();
  const auto is_raised = [&](Interrupt which) { return (interrupts & static_cast<uint32_t>(which)) != 0; };
  if (is_raised(Interrupt::CompileFinished)) upper.install_compiled_code(*this);
  if (!is_raised(Interrupt::Terminate) && !is_raised(Interrupt::HeapLimit)) return {};
  const Thrown thrown = throw_value(Value::null());
  termination = is_raised(Interrupt::Terminate) ? Termination::Requested : Termination::HeapLimit;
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
  if (termination != Termination::None) return Thrown{};
  return std::exchange(root(*this, Root::Exception), Value::hole());
}

Isolate::ThrowSite Isolate::last_throw_site() {
  return {root(*this, Root::ThrowSite).try_as<SharedFunction>(*this), throw_offset_};
}

RealmScope::RealmScope(Isolate& isolate, Realm* realm)
    : isolate_(isolate),
      frame_{{nullptr, 0, Value::undefined(), realm->intrinsic(Intrinsic::FunctionPrototype), 0},
             {isolate.top_frame}} {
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

void ActivationIterator::load() {
  has_outer_ = false;
  for (; frame_ != nullptr; frame_ = frame_->previous()) {
    auto* function = frame_->function.as<JSCallable>(isolate_);
    const SharedFunction* shared = function->shared;
    const bool is_resumable = shared->is(SharedFunction::IsGenerator) || shared->is(SharedFunction::IsAsync);
    current_ = {function, Value::undefined(), 0, !frame_->new_target.is_undefined() && !is_resumable};
    if (shared->is(SharedFunction::IsNative)) {
      if (frame_->values == nullptr) continue;  // A RealmScope.
      current_.receiver = frame_->values[0];
    } else if (frame_->position < 0) {
      has_outer_ = isolate_.upper.describe_optimized_frame(isolate_, frame_, depth_, current_);
    } else {
      current_.receiver = frame_->registers(shared->bytecode)[this_register];
      current_.offset = frame_->position;
    }
    if (current_.function->shared->is(SharedFunction::IsStandIn)) {
      current_.function = static_cast<JSFunction*>(current_.function)->context->as<JSCallable>(isolate_);
    }
    return;
  }
}

}  // namespace i6::internal
