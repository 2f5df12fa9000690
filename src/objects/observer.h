// What the engine tells a profiler (inspect/profile/), through Heap::observer. That is null unless one runs.
#pragma once

#include "objects/heap_object.h"

namespace i6::internal {

struct Code;
struct JSObject;
struct SharedFunction;
enum class CacheState : uint8_t;
enum class DeoptReason : uint8_t;

// What time is spent on.
enum class Work : uint8_t {
  Running,
  Calling,  // Entering a function.
  CacheMiss,
  Parsing,  // And generating bytecode.
  Compiling,
  Deoptimizing,
  Collecting,
};

// No method allocates in the heap. Those without a place mean that of the running instruction.
class Observer {
 public:
  // The time since the last sample point went into `work`.
  virtual void offer_sample(Work work) = 0;
  // Around work that runs no script.
  virtual void begin_work(Work work) = 0;
  virtual void end_work(Work work) = 0;

  virtual void native_created(SharedFunction* function) = 0;
  virtual void class_created(const Map* map) = 0;
  // Each of these two is told before the object changes.
  virtual void object_normalized(const JSObject* object, const Map* target, const char* reason) = 0;
  virtual void elements_changed(const JSObject* object, ElementsKind kind) = 0;
  // A cache has taken in a new receiver, or a new callee.
  virtual void cache_updated(Value receiver, CacheState state) = 0;
  virtual void call_updated(CacheState state) = 0;

  virtual void code_installed(const Code* code) = 0;
  // `refusal` is null if the callee is inlined.
  virtual void inlining_decided(const SharedFunction* caller, uint32_t offset, const SharedFunction* callee,
                                const char* refusal) = 0;
  // `function` is the code's own, or one that is inlined in it.
  virtual void deoptimized(const Code* code, const SharedFunction* function, uint32_t offset,
                           DeoptReason reason) = 0;

 protected:
  ~Observer() = default;
};

I6_INLINE void offer_sample(Heap& heap, Work work = Work::Running) {
  if (I6_UNLIKELY(heap.observer != nullptr)) heap.observer->offer_sample(work);
}

I6_INLINE void begin_work(Heap& heap, Work work) {
  if (I6_UNLIKELY(heap.observer != nullptr)) heap.observer->begin_work(work);
}

I6_INLINE void end_work(Heap& heap, Work work) {
  if (I6_UNLIKELY(heap.observer != nullptr)) heap.observer->end_work(work);
}

class WorkScope {
 public:
  I6_INLINE WorkScope(Heap& heap, Work work) : heap_(heap), work_(work) { begin_work(heap, work); }
  WorkScope(const WorkScope&) = delete;
  WorkScope& operator=(const WorkScope&) = delete;
  I6_INLINE ~WorkScope() { end_work(heap_, work_); }

 private:
  Heap& heap_;
  Work work_;
};

// While a profiler runs, SharedFunction::native leads to its sample points, and the real function is here.
uint32_t& displaced_native(SharedFunction* function);
int32_t real_native(SharedFunction* function);

}  // namespace i6::internal
