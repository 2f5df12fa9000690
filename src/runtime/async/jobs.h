// The queue of jobs, or microtasks (ECMA-262, 9.5). It lives in the heap. A job is a C++ function, named by
// its distance from the library's anchor, with three values; so a job needs no cell of its own.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

struct JSPromise;

using JobFunction = Completion<void> (*)(Isolate&, Value first, Value second, Value third);

inline Value job_to_smi(JobFunction function) { return Value::smi(to_anchored(function)); }
inline JobFunction job_from_smi(Value smi) { return from_anchored<JobFunction>(smi.to_smi()); }

// The job will run in the realm that is current now. If the queue cannot grow, the script ends at its next
// poll.
void enqueue_job(Isolate& isolate, JobFunction function, Value first, Value second = {}, Value third = {});
// A job that calls `callback` without arguments, as for queueMicrotask.
void enqueue_callback(Isolate& isolate, Value callback);

bool has_pending_jobs(Isolate& isolate);

// The job that is running, with its first value. The function is null between jobs.
struct RunningJob {
  JobFunction function;
  Value data;
};
RunningJob running_job(Isolate& isolate);

// Runs jobs until there are none, then lets go of the targets of WeakRefs and runs the cleanup callbacks of
// FinalizationRegistries that are due. The host calls this after each script or task. If a job throws, which
// only termination and those two kinds of callback can cause, the remaining jobs stay in the queue.
// It stops early once `until` has settled.
Completion<void> run_jobs(Isolate& isolate, const JSPromise* until = nullptr);
// Empties the queue, as after termination.
void discard_jobs(Isolate& isolate);

}  // namespace i6::internal
