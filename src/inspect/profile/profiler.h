// The profiler, behind `--cpu-prof` and `--explain`.
//
// A library may not install a signal handler, so the profiler cannot stop a script at any instruction and
// look. Instead a thread raises Interrupt::Sample every half millisecond, and the script's own thread takes
// the sample, with its whole stack, at the next *sample point*. The polls at function entries and loops are
// sample points, but with those alone a slow load would be blamed on the next loop, and a built-in on
// whatever follows it. So while a profiler runs there are more, at both ends of anything that may be slow:
//
//   - Both compilers emit them (baseline_compiler.cpp, optimizer/lowering/sample_points.h), so starting and
//     stopping discard all machine code. Optimized code names the inlined calls too.
//   - Each native function is called through a wrapper (natives.cpp).
//   - Cache misses are in a WorkScope. So are parsing and compiling, which are timed, as the collector's
//     pauses are: they make system calls, where a busy machine switches threads, and would get too many
//     ticks.
//
// A tick lands in a stretch between two sample points as often as that stretch takes time, and is blamed on
// that stretch. A sample costs the thread's CPU time since the last one, so that neither waiting nor other
// processes count, and a late tick loses nothing.
//
// The rest of a recording comes from the events of objects/observer.h (events.cpp).
#pragma once

#include <chrono>
#include <optional>
#include <unordered_set>

#include "inspect/profile/recording.h"
#include "inspect/profile/ticker.h"

namespace i6::internal::profile {

class Profiler final : public Observer {
 public:
  static Profiler& of(Isolate& isolate) { return isolate.service<Profiler>(Service::Profiler); }

  explicit Profiler(Isolate& isolate) : isolate_(isolate), ticker_(isolate.poll) {}
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler() { detach(); }

  // Starts a new recording. No script may be running. Returns false if the system refuses a thread.
  [[nodiscard]] bool start();
  void stop();
  bool is_running() const { return isolate_.observer != nullptr; }
  // Null before the first start, and after `forget`.
  const Recording* recording() const { return recording_ ? &*recording_ : nullptr; }
  void forget() { recording_.reset(); }

  void offer_sample(Work work) override {
    if (I6_UNLIKELY(isolate_.poll.is_due()))
      serve_sample_point(work, static_cast<Frame*>(isolate_.top_frame));
  }
  void begin_work(Work work) override;
  void end_work(Work work) override;
  void native_created(SharedFunction* function) override;
  void class_created(const Map* map) override;
  void object_normalized(const JSObject* object, const Map* target, const char* reason) override;
  void elements_changed(const JSObject* object, ElementsKind kind) override;
  void cache_updated(Value receiver, CacheState state) override;
  void call_updated(CacheState state) override;
  void code_installed(const Code* code) override;
  void inlining_decided(const SharedFunction* caller, uint32_t offset, const SharedFunction* callee,
                        const char* refusal) override;
  void deoptimized(const Code* code, const SharedFunction* function, uint32_t offset,
                   DeoptReason reason) override;

 private:
  // Of each kind of event, and of the cells that they keep alive. Samples go on beyond it.
  static constexpr size_t max_events = 500'000;

  // What has happened in optimized code during a call that names no place. The next sample point does.
  struct Unplaced {
    double collecting_cost = 0;
    uint64_t bytes = 0;
    std::vector<Conversion> conversions;
  };

  // profiler.cpp
  void detach();
  double now() const;
  void serve_poll();
  void serve_sample_point(Work work, Frame* frame);
  void take_sample(Work work, Frame* frame, double cost);
  double uncounted_cost();
  double count(double cost);
  uint32_t intern_stack(Frame* frame);
  void place_soon();
  void place_events(Frame* frame);
  void note_pause(const Pause& pause);
  void note_allocation(size_t bytes);
  // The innermost place in a visible script. It has no function if there is none.
  Place visible_place(Frame* frame) const;
  Place visible_place() const { return visible_place(static_cast<Frame*>(isolate_.top_frame)); }
  // Each returns its argument.
  template <typename T>
  T* keep(T* cell) {
    if (cell != nullptr && kept_.insert(cell->offset()).second) recording_->kept.push_back(cell);
    return cell;
  }
  Place keep(Place place) { return {keep(place.function), place.offset}; }
  bool can_keep_more() const { return kept_.size() < max_events; }

  // natives.cpp
  static Completion<Value> call_between_sample_points(Isolate& isolate, const Arguments& arguments);
  void unwrap_natives();
  void note_builtin_use(const Arguments& arguments, SharedFunction* function);

  // events.cpp
  CacheHistory* note_cache_state(CacheState state);
  void note_conversion(const Conversion& conversion);
  void count_conversion(Conversion conversion, Place place);
  void note_invalidation(const Code* code);

  Isolate& isolate_;
  Ticker ticker_;
  std::optional<Recording> recording_;
  std::chrono::steady_clock::time_point start_;
  double counted_cpu_time_ = 0;
  double uncounted_since_ = 0;  // A moment before which all CPU time has been counted.
  double uncounted_before_work_ = 0;
  std::map<Work, double> unsampled_costs_;
  uint32_t random_state_ = 1;
  Unplaced unplaced_;
  void (*invalidate_code_)(Heap&, Cell*) = nullptr;

  std::unordered_set<uint32_t> kept_;
  std::vector<ByPlace<uint32_t>> callees_;  // For each stack, those that are one call deeper.
  std::vector<Place> walked_;
  ByPlace<std::vector<uint32_t>> conversions_at_;
};

}  // namespace i6::internal::profile
