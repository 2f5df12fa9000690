#include "runtime/async/jobs.h"

#include "heap/forbidding_scopes.h"
#include "objects/without_throwing.h"
#include "runtime/async/promise.h"
#include "runtime/calls/calls.h"
#include "runtime/operations/weak_references.h"

namespace i6::internal {
namespace {

// Overlays consecutive words of the ring.
struct Job {
  Field<Value> function;
  Field<Realm> realm;
  Field<Value> first;
  Field<Value> second;
  Field<Value> third;
};

constexpr uint32_t job_words = sizeof(Job) / word_size;
constexpr uint32_t initial_capacity = 8;
// A larger ring is dropped when the queue has run empty.
constexpr uint32_t max_idle_capacity = 1024;

struct JobQueue : Record {
  Field<FixedArray> ring;
  Field<Value> capacity_word;  // In jobs: a power of two.
  Field<Value> head_word;
  Field<Value> size_word;
  Field<Value> running_function;
  Field<Value> running_data;

  // Null until the first job.
  static JobQueue* existing(Isolate& isolate) {
    const Value queue = root(isolate, Root::Jobs);
    return queue.is_smi() ? nullptr : queue.as<JobQueue>(isolate);
  }

  static JobQueue* create(Isolate& isolate) {
    auto* queue = Record::create<JobQueue>(isolate, Generation::Old);
    root(isolate, Root::Jobs) = queue;
    return queue;
  }

  uint32_t capacity() const { return capacity_word->to_count(); }
  uint32_t size() const { return size_word->to_count(); }

  I6_INLINE Job& at(uint32_t position) const {
    I6_ASSERT(position < size());
    const uint32_t slot = (head_word->to_count() + position) & (capacity() - 1);
    return ring->at_byte<Job>(FixedArray::offset_of(slot * job_words));
  }

  I6_INLINE Job& push() {
    if (I6_UNLIKELY(size_word.get() == capacity_word.get())) grow();
    size_word.initialize(Value::smi(size() + 1));
    return at(size() - 1);
  }

  I6_INLINE void pop() {
    std::memset(static_cast<void*>(&at(0)), 0, sizeof(Job));
    head_word.initialize(Value::smi((head_word->to_count() + 1) & (capacity() - 1)));
    size_word.initialize(Value::smi(size() - 1));
  }

  void drop_ring() {
    ring = nullptr;
    capacity_word = head_word = size_word = Value();
  }

 private:
  I6_NOINLINE void grow() {
    const uint32_t new_capacity = capacity() == 0 ? initial_capacity : capacity() * 2;
    FixedArray* larger = or_end_script(
        heap(), [&] { return FixedArray::try_create(heap(), size_t{new_capacity} * job_words); });
    if (larger == nullptr) {
      // The end of the script drops the jobs anyway.
      drop_ring();
      grow();
      return;
    }
    if (size() != 0) {
      const std::span<const Value> words = ring->values();
      const uint32_t head = head_word->to_count() * job_words;
      larger->copy_from(0, words.subspan(head));
      larger->copy_from(ring->length() - head, words.first(head));
    }
    ring = larger;
    capacity_word = Value::smi(new_capacity);
    head_word = Value();
  }
};

Completion<void> run_callback(Isolate& isolate, Value callback, Value /*unused*/, Value /*unused*/) {
  TRY(call(isolate, callback, Value::undefined()));
  return {};
}

bool has_settled(const JSPromise* promise) { return promise != nullptr && !promise->is_pending(); }

// Runs the jobs at the head of the queue that belong to `realm`.
Completion<void> run_jobs_of(Isolate& isolate, JobQueue* queue, Realm* realm, const JSPromise* until) {
  const RealmScope scope(isolate, realm);
  while (queue->size() != 0 && !has_settled(until)) {
    TRY(isolate.check_stack());
    const Job& job = queue->at(0);
    if (job.realm.value() != Value(realm)) break;
    const Value function = job.function;
    const Value first = job.first;
    const Value second = job.second;
    const Value third = job.third;
    queue->pop();
    queue->running_function.initialize(function);
    queue->running_data = first;
    TRY(job_from_smi(function)(isolate, first, second, third));
  }
  return {};
}

Completion<void> drain(Isolate& isolate, const JSPromise* until) {
  JobQueue* queue = JobQueue::existing(isolate);
  if (queue == nullptr) return {};
  while (queue->size() != 0 && !has_settled(until)) {
    const Completion<void> outcome = run_jobs_of(isolate, queue, queue->at(0).realm, until);
    queue->running_function = queue->running_data = Value();
    TRY(outcome);
  }
  if (queue->size() == 0 && queue->capacity() > max_idle_capacity) queue->drop_ring();
  return {};
}

}  // namespace

void enqueue_job(Isolate& isolate, JobFunction function, Value first, Value second, Value third) {
  const NoScriptScope no_script(isolate);
  JobQueue* queue = JobQueue::existing(isolate);
  if (I6_UNLIKELY(queue == nullptr)) queue = JobQueue::create(isolate);
  Job& job = queue->push();
  job.function.initialize(job_to_smi(function));
  job.realm = isolate.realm();
  job.first = first;
  job.second = second;
  job.third = third;
}

void enqueue_callback(Isolate& isolate, Value callback) { enqueue_job(isolate, run_callback, callback); }

bool has_pending_jobs(Isolate& isolate) {
  const JobQueue* queue = JobQueue::existing(isolate);
  return queue != nullptr && queue->size() != 0;
}

RunningJob running_job(Isolate& isolate) {
  const JobQueue* queue = JobQueue::existing(isolate);
  if (queue == nullptr || queue->running_function->is_zero()) return {};
  return {job_from_smi(queue->running_function), queue->running_data};
}

Completion<void> run_jobs(Isolate& isolate, const JSPromise* until) {
  do {
    TRY(drain(isolate, until));
    clear_kept_objects(isolate);
    enqueue_finalization_cleanups(isolate);
  } while (has_pending_jobs(isolate) && !has_settled(until));
  forget_surplus_rejections(isolate);
  return {};
}

void discard_jobs(Isolate& isolate) {
  if (JobQueue* queue = JobQueue::existing(isolate); queue != nullptr) queue->drop_ring();
}

}  // namespace i6::internal
