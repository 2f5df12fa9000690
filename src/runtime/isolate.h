// The runtime: the specification's abstract operations, and the state of a running engine.
//
// An Isolate is one heap with its realms, used by one thread at a time. It sits at the base of its cage, so a
// reference to it is also the base that values are decompressed against.
//
// Operations here are named after the specification's, take the isolate first, and return a Completion if
// they can throw. The layers above are reached through IsolateHooks, which api/ fills in.
//
//   realms/        Global objects, and the tables that describe their built-ins.
//   scripts/       From source text to bytecode, and `eval`.
//   code_cache/    Keeping that bytecode for later processes.
//   modules/       Loading, linking and evaluating modules.
//   calls/         Frames, the calling convention, and calling from C++.
//   instructions/  What the rarer instructions do, for every tier.
//   properties/    The internal methods of objects.
//   operations/    Conversions, operators, iteration and the other abstract operations on values.
//   numbers/       BigInts, numbers as text, and random numbers.
//   buffers/       Array buffers, their views, and waiting on shared memory.
//   async/         Jobs, promises, generators and disposal.
//   errors/        Throwing the engine's errors, and stack traces.
#pragma once

#include "base/system/threads.h"
#include "runtime/calls/frame.h"
#include "runtime/realms/realm.h"

namespace i6::internal {

// What two of the hooks below return besides values.
inline constexpr Value keep_running = Value::oddball(Oddball::KeepRunning);
inline constexpr Value frame_has_moved_on = Value::oddball(Oddball::FrameHasMovedOn);
inline constexpr Value no_shortcut = Value::oddball(Oddball::NoShortcut);

struct IntrinsicSpec;

enum class Tier : uint8_t { Interpreter, Baseline };

struct IsolateHooks {
  // Indexed by Intrinsic.
  const IntrinsicSpec* const* intrinsic_specs = nullptr;
  // Runs a function that has no machine code.
  Value (*interpret)(Isolate&, JSFunction*, const Value* values, uint32_t argument_count,
                     Value new_target) = nullptr;
  // Runs one that has.
  Value (*enter_code)(Isolate&, JSFunction*, const Value* values, uint32_t argument_count,
                      Value new_target) = nullptr;
  // Called when a function's budget has run out, at its entry or, with the offset of its header, in a loop.
  // Returns the result of the whole frame if a higher tier has finished it; `keep_running`; or
  // `frame_has_moved_on`, and then `run_frame` must continue it.
  Value (*tier_up)(Isolate&, JSFunction*, Frame* running_loop, Tier running) = nullptr;
  // Gives an AccessCase its machine code. Null until there is code that could use it.
  void (*attach_stub)(Isolate&, HeapObject* access_case) = nullptr;
  void (*install_compiled_code)(Isolate&) = nullptr;
  // Finishes the top frame, an optimized one, in the interpreter.
  Value (*deoptimize)(Isolate&) = nullptr;
  // Tells the collector about an optimized frame. `inner` is the one before it, or null.
  void (*describe_optimized_roots)(Isolate&, Frame*, const Frame* inner, StackMap&) = nullptr;
  // Describes call number `depth`, from the innermost, of an optimized frame. Returns whether there are more.
  bool (*describe_optimized_frame)(Isolate&, Frame*, uint32_t depth, Activation&) = nullptr;
  // The same for ActivationIterator::read_receiver and read_arguments.
  Value (*read_optimized_receiver)(Isolate&, Frame*, uint32_t depth) = nullptr;
  void (*read_optimized_arguments)(Isolate&, Frame*, uint32_t depth, ValueList&) = nullptr;
  // Evaluates a regular expression literal. `cache` is the literal's own word, zero at first.
  Completion<Value> (*create_regexp)(Isolate&, String* pattern, String* flags, Field<Value>& cache) = nullptr;
  // Advances an iterator whose `next` is the built-in with this identity, without a result object.
  // Returns the hole at the end, or `no_shortcut` if the iterator is of another type.
  Completion<Value> (*step_builtin_iterator)(Isolate&, Builtin next, Value iterator) = nullptr;

  // Serves Interrupt::Sample.
  void (*take_sample)(Isolate&) = nullptr;
  // Runs %Name(...).
  Completion<Value> (*call_native_syntax)(Isolate&, String* name, std::span<const Value> arguments) = nullptr;
};

// State outside the heap that a module keeps for each isolate.
enum class Service : uint8_t {
  Api,
  Modules,
  CodeCache,
  Optimizer,
  CodeSpace,
  RegExp,
  Date,
  Temporal,
  Random,
  Atomics,
  SharedStores,
  SpareStores,
  Locale,
  CycleDetection,
  AllocationSites,
  RebuiltObjects,
  Profiler,
  Count
};

enum class Termination : uint8_t { None, Requested, HeapLimit, TimeLimit };

// A part of the stack that belongs to the host: from where the engine called it, to where it came back in.
struct HostFrames {
  uintptr_t begin;
  uintptr_t end;
  const HostFrames* outer;
};

class Isolate : public Heap {
 public:
  // Returns null if the address space is used up. The heap has no cells yet: call `create_first_cells`, or
  // fill it from the snapshot whose identity is `code_image`.
  static Isolate* create(const Flags& flags, size_t heap_limit, const IsolateHooks& hooks,
                         uint64_t code_image = 0);
  void create_first_cells();
  void destroy();
  static Isolate& of(const Cell* cell) { return static_cast<Isolate&>(cell->heap()); }

  // Says that scripts run below `base` from now on, with at most `size` bytes of that stack. Nothing above
  // it may hold a value. Returns false if too little of the stack is left to run anything.
  I6_INLINE bool use_stack(uintptr_t base, StackBounds bounds, size_t size) {
    // Left below the limit for creating the overflow error, and for libraries that do not check.
    constexpr size_t ample_reserve = size_t{160} << 10;
    constexpr size_t least_reserve = size_t{32} << 10;
    const uintptr_t top = base & -uintptr_t{4096};  // So that the limit seldom changes.
    if (top < bounds.low + least_reserve + (least_reserve / 4)) return false;
    const size_t room = top - bounds.low;
    const size_t usable = room > 2 * ample_reserve   ? room - ample_reserve
                          : room > 2 * least_reserve ? room / 2
                                                     : room - least_reserve;
    const uintptr_t limit = top - (size < usable ? size : usable);
    if (I6_UNLIKELY(limit != poll.stack_limit)) poll.set_stack_limit(limit);
    stack_base = base;
    return true;
  }

  // The realm of the running function, or the default one.
  I6_INLINE Realm* realm() {
    if (const Value sole = root(*this, Root::SoleRealm); I6_LIKELY(!sole.is_zero()))
      return sole.as<Realm>(*this);
    if (top_frame == nullptr) return root(*this, Root::DefaultRealm).as<Realm>(*this);
    return realm_of(static_cast<Frame*>(top_frame)->function.as<JSCallable>(*this)->shared.operator->());
  }
  JSObject* intrinsic(Intrinsic which) { return realm()->intrinsic(which); }

  // Every recursion and every long loop calls this. It throws on stack overflow, and serves interrupts.
  I6_INLINE Completion<void> check_stack() {
    return I6_UNLIKELY(poll.is_due()) ? serve_poll() : Completion<void>();
  }
  Completion<void> serve_poll();
  Completion<void> serve_interrupts();

  // Ends the script.
  Thrown terminate(Termination reason);
  // Makes `exception` pending, and remembers the place for the report if nothing catches it.
  Thrown throw_value(Value exception);
  // The same for an exception that was caught on its way out: the place stays.
  Thrown rethrow(Value exception);
  bool has_exception() { return !root(*this, Root::Exception).is_hole(); }
  // Catches the pending exception. This fails too if the script has been terminated, or is about to be.
  Completion<Value> catch_exception();

  struct ThrowSite {
    SharedFunction* function;  // Null if no script was running.
    uint32_t offset;
  };
  ThrowSite last_throw_site();

  template <typename T>
  T& service(Service which) {
    ServiceSlot& slot = services_[static_cast<size_t>(which)];
    if (I6_UNLIKELY(slot.object == nullptr))
      slot = {new T(*this), [](void* object) { delete static_cast<T*>(object); }};
    return *static_cast<T*>(slot.object);
  }
  bool has_service(Service which) const { return services_[static_cast<size_t>(which)].object != nullptr; }

  FrameLink* top_frame = nullptr;
  const HostFrames* host_frames = nullptr;  // The innermost.
  // While this is set, an exception is pending that skips every handler. The host clears both.
  Termination termination = Termination::None;
  double unboxed_result = 0;                // See runtime/calls/frame.h.
  int32_t checks_until_deoptimization = 0;  // For --deopt-every-n-times.
  uint32_t optimized_count = 0;
  IsolateHooks upper;

 private:
  struct ServiceSlot {
    void* object = nullptr;
    void (*destroy)(void*) = nullptr;
  };

  Isolate(const cage::Lease& cage_lease, const Flags& options, size_t heap_limit,
          const IsolateHooks& isolate_hooks);

  uint32_t throw_offset_ = 0;
  ServiceSlot services_[static_cast<size_t>(Service::Count)];
};

// Makes a realm the current one while no function of it runs, as for a job or a host's request.
class RealmScope {
 public:
  RealmScope(Isolate& isolate, Realm* realm);
  RealmScope(const RealmScope&) = delete;
  RealmScope& operator=(const RealmScope&) = delete;
  ~RealmScope() { isolate_.top_frame = frame_.caller; }

 private:
  Isolate& isolate_;
  Frame frame_;
};

}  // namespace i6::internal
