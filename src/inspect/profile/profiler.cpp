// Starting, stopping and sampling.
#include "inspect/profile/profiler.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include "optimizer/deopt/optimized_frame.h"
#include "optimizer/tiering.h"

namespace i6::internal::profile {
namespace {

// The outer calls of a deeper stack are left out.
constexpr size_t max_stack_depth = 400;
constexpr double heap_size_interval = 2;

double thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
}

Profiler& profiler_of(Heap& heap) { return static_cast<Profiler&>(*heap.observer); }

const SharedFunction* function_of(const Isolate& isolate, const Frame* frame) {
  return frame->function.as<JSCallable>(isolate)->shared;
}

// Visits the running calls from `frame` outward, for as long as `visit(Place)` returns true.
template <typename Visitor>
void walk(Isolate& isolate, Frame* frame, Visitor visit) {
  for (; frame != nullptr; frame = frame->previous()) {
    const SharedFunction* function = function_of(isolate, frame);
    if (function->is(SharedFunction::IsNative)) {
      const bool is_realm_scope = frame->values == nullptr;
      if (!is_realm_scope && !visit(Place{function})) return;
    } else if (!frame->is_optimized()) {
      if (!visit(Place{function, static_cast<uint32_t>(frame->position)})) return;
    } else {
      const OptimizedFrame optimized(isolate, frame);
      const DeoptFrame* call = optimized.innermost_call();
      if (call == nullptr && !visit(Place{function})) return;
      for (; call != nullptr; call = optimized.caller_of(call)) {
        if (!visit(Place{isolate.at<SharedFunction>(call->function), call->offset})) return;
      }
    }
  }
}

// A frame does not say whether baseline code runs it. The interpreter hands over at its next loop.
CodeTier tier_of(const Isolate& isolate, const Frame* frame) {
  if (frame == nullptr) return CodeTier::Interpreter;
  if (frame->is_optimized()) return CodeTier::Optimized;
  return function_of(isolate, frame)->baseline_code != nullptr ? CodeTier::Baseline : CodeTier::Interpreter;
}

}  // namespace

bool Profiler::start() {
  discard_all_code(isolate_);
  if (!ticker_.start()) return false;
  recording_.emplace(isolate_);
  callees_.assign(1, {});
  isolate_.observer = this;
  isolate_.upper.take_sample = [](Isolate& isolate) { profiler_of(isolate).serve_poll(); };
  HeapHooks& hooks = isolate_.hooks;
  hooks.paused = [](Heap& heap, const Pause& pause) { profiler_of(heap).note_pause(pause); };
  hooks.allocated = [](Heap& heap, size_t bytes) { profiler_of(heap).note_allocation(bytes); };
  invalidate_code_ = std::exchange(hooks.code_invalidated, [](Heap& heap, Cell* code) {
    profiler_of(heap).note_invalidation(static_cast<Code*>(code));
    profiler_of(heap).invalidate_code_(heap, code);
  });
  isolate_.for_each_cell([&](Cell* cell) {
    auto* function = Value(cell).try_as<SharedFunction>(isolate_);
    if (function != nullptr && function->is(SharedFunction::IsNative)) native_created(function);
  });
  start_ = std::chrono::steady_clock::now();
  counted_cpu_time_ = thread_cpu_time();
  uncounted_since_ = 0;
  return true;
}

void Profiler::stop() {
  auto* frame = static_cast<Frame*>(isolate_.top_frame);
  place_events(frame);
  take_sample(Work::Running, frame, count(uncounted_cost()));
  recording_->duration = now();
  detach();
  unwrap_natives();
  if (frame == nullptr) discard_all_code(isolate_);
  unsampled_costs_ = {};
  unplaced_ = {};
  kept_ = {};
  callees_ = {};
  conversions_at_ = {};
}

void Profiler::detach() {
  if (!is_running()) return;
  ticker_.stop();
  isolate_.observer = nullptr;
  isolate_.upper.take_sample = nullptr;
  isolate_.hooks.paused = nullptr;
  isolate_.hooks.allocated = nullptr;
  isolate_.hooks.code_invalidated = invalidate_code_;
}

double Profiler::now() const {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
}

// What comes before the poll at the entry of compiled code is the call, which is the caller's doing.
void Profiler::serve_poll() {
  auto* frame = static_cast<Frame*>(isolate_.top_frame);
  const CodeTier tier = tier_of(isolate_, frame);
  const bool is_entry = tier == CodeTier::Optimized
                            ? OptimizedFrame(isolate_, frame).safepoint().kind == SafepointKind::EntryPoll
                            : tier == CodeTier::Baseline && frame->position == 0;
  serve_sample_point(is_entry ? Work::Calling : Work::Running, is_entry ? frame->previous() : frame);
}

void Profiler::serve_sample_point(Work work, Frame* frame) {
  Poll& poll = isolate_.poll;
  poll.withdraw(Interrupt::Sample);
  poll.set_stack_limit(poll.stack_limit);
  place_events(frame);
  if (ticker_.take_tick()) take_sample(work, frame, count(uncounted_cost()));
}

// The isolate may have moved to a thread with another clock, which the wall clock puts a bound on.
double Profiler::uncounted_cost() {
  const double cpu_time = thread_cpu_time();
  const double moment = now();
  const double cost = std::max(std::min(cpu_time - counted_cpu_time_, moment - uncounted_since_), 0.0);
  counted_cpu_time_ = cpu_time - cost;
  uncounted_since_ = moment - cost;
  return cost;
}

// Returns its argument.
double Profiler::count(double cost) {
  counted_cpu_time_ += cost;
  uncounted_since_ += cost;
  return cost;
}

void Profiler::begin_work(Work work) {
  offer_sample(Work::Running);
  if (work != Work::CacheMiss) uncounted_before_work_ = uncounted_cost();
}

// Short pieces of timed work add up, and the one that completes an interval gets the sample.
void Profiler::end_work(Work work) {
  if (work == Work::CacheMiss) return offer_sample(work);
  double& cost = unsampled_costs_[work];
  cost += count(std::max(uncounted_cost() - uncounted_before_work_, 0.0));
  ticker_.take_tick();
  if (cost >= Ticker::milliseconds)
    take_sample(work, static_cast<Frame*>(isolate_.top_frame), std::exchange(cost, 0));
}

void Profiler::take_sample(Work work, Frame* frame, double cost) {
  const double moment = now();
  recording_->samples.push_back(
      {moment, static_cast<float>(cost), intern_stack(frame), work, tier_of(isolate_, frame)});
  std::vector<HeapSize>& sizes = recording_->heap_sizes;
  if (!sizes.empty() && moment - sizes.back().moment < heap_size_interval) return;
  const HeapStatistics heap = isolate_.statistics();
  sizes.push_back({moment, heap.young_bytes + heap.old_bytes + heap.external_bytes});
}

uint32_t Profiler::intern_stack(Frame* frame) {
  walked_.clear();
  walk(isolate_, frame, [&](Place place) {
    walked_.push_back(place);
    return walked_.size() < max_stack_depth;
  });
  uint32_t stack = 0;
  for (size_t index = walked_.size(); index-- != 0;) {
    const auto [entry, is_new] = callees_[stack].try_emplace(walked_[index], callees_.size());
    const uint32_t caller = std::exchange(stack, entry->second);
    if (!is_new) continue;
    recording_->stacks.push_back({caller, keep(walked_[index])});
    callees_.emplace_back();
  }
  return stack;
}

Place Profiler::visible_place(Frame* frame) const {
  Place found;
  walk(isolate_, frame, [&](Place place) {
    if (place.is_visible()) found = place;
    return found.function == nullptr;
  });
  return found;
}

void Profiler::place_soon() {
  auto* frame = static_cast<Frame*>(isolate_.top_frame);
  if (frame != nullptr && frame->is_optimized() &&
      OptimizedFrame(isolate_, frame).innermost_call() == nullptr) {
    isolate_.poll.request(Interrupt::Sample);
  } else {
    place_events(frame);
  }
}

void Profiler::place_events(Frame* frame) {
  if (unplaced_.collecting_cost >= Ticker::milliseconds)
    take_sample(Work::Collecting, frame, std::exchange(unplaced_.collecting_cost, 0));
  if (unplaced_.bytes == 0 && unplaced_.conversions.empty()) return;
  const Place place = keep(visible_place(frame));
  if (unplaced_.bytes != 0) {
    Allocation& allocation = recording_->allocations[place];
    allocation.bytes += std::exchange(unplaced_.bytes, 0);
    ++allocation.samples;
  }
  for (const Conversion& conversion : unplaced_.conversions) count_conversion(conversion, place);
  unplaced_.conversions.clear();
}

// The stack is not looked at until the collector has finished with it.
void Profiler::note_pause(const Pause& pause) {
  // Reading the CPU's clock is a system call. A pause this short was not preempted.
  constexpr double short_pause = 0.05;
  const double cost = count(
      pause.milliseconds < short_pause ? pause.milliseconds : std::min(uncounted_cost(), pause.milliseconds));
  if (recording_->pauses.size() < max_events)
    recording_->pauses.push_back({now() - pause.milliseconds, cost, pause.type, pause.cause});
  unplaced_.collecting_cost += cost;
  ticker_.take_tick();
  if (unplaced_.collecting_cost >= Ticker::milliseconds) isolate_.poll.request(Interrupt::Sample);
}

// Whoever needs a new run is blamed for all of it. Runs of one length would keep ending at the same place in
// a loop, so each is cut a little short.
void Profiler::note_allocation(size_t bytes) {
  constexpr uint32_t max_cut = 128;
  random_state_ = (random_state_ * 1664525) + 1013904223;
  if (isolate_.end - isolate_.top >= Heap::max_regular_size + (max_cut * word_size))
    isolate_.end -= (random_state_ >> 16) % max_cut * word_size;
  unplaced_.bytes += bytes;
  place_soon();
}

}  // namespace i6::internal::profile
