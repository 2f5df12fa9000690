#include "optimizer/compiler_thread.h"

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "base/threads.h"

namespace i6::internal {
namespace {

using Job = CompilationQueue::Job;

struct CompilerThread {
  std::mutex mutex;
  std::condition_variable has_changed;
  std::deque<Job*> waiting;
  bool is_started = false;
  bool is_busy = false;

  void work() {
    std::unique_lock lock(mutex);
    while (true) {
      has_changed.wait(lock, [&] { return !waiting.empty(); });
      Job* job = waiting.front();
      waiting.pop_front();
      job->state = Job::State::Running;
      is_busy = true;
      lock.unlock();
      job->compilation->compile();
      lock.lock();
      is_busy = false;
      job->state = Job::State::Finished;
      job->poll->request(Interrupt::CompileFinished);
      has_changed.notify_all();
    }
  }
};

// Never destroyed, since the thread outlives `main`. A fork waits for it to be idle, and the child starts its
// own.
CompilerThread& compiler_thread() {
  static CompilerThread* const thread = [] {
    const auto before = [] {
      std::unique_lock lock(compiler_thread().mutex);
      compiler_thread().has_changed.wait(lock, [] { return !compiler_thread().is_busy; });
      lock.release();
    };
    const auto in_child = [] {
      new (&compiler_thread().has_changed) std::condition_variable;
      compiler_thread().is_started = false;
      compiler_thread().mutex.unlock();
    };
    pthread_atfork(before, [] { compiler_thread().mutex.unlock(); }, in_child);
    return new CompilerThread;
  }();
  return *thread;
}

}  // namespace

CompilationQueue::~CompilationQueue() {
  if (jobs_.empty()) return;
  CompilerThread& thread = compiler_thread();
  std::unique_lock lock(thread.mutex);
  for (Job& job : jobs_) std::erase(thread.waiting, &job);
  thread.has_changed.wait(lock, [&] {
    return std::ranges::none_of(jobs_, [](const Job& job) { return job.state == Job::State::Running; });
  });
}

void CompilationQueue::submit(std::unique_ptr<Compilation> compilation) {
  CompilerThread& thread = compiler_thread();
  const std::scoped_lock lock(thread.mutex);
  jobs_.push_back({std::move(compilation), &isolate_.poll});
  thread.waiting.push_back(&jobs_.back());
  thread.has_changed.notify_all();
}

bool CompilationQueue::can_submit() {
  CompilerThread& thread = compiler_thread();
  const std::scoped_lock lock(thread.mutex);
  if (!thread.is_started) thread.is_started = start_thread("i6 compiler", [] { compiler_thread().work(); });
  return thread.is_started;
}

void CompilationQueue::wait_for_all() {
  if (jobs_.empty() || !can_submit()) return;
  std::unique_lock lock(compiler_thread().mutex);
  compiler_thread().has_changed.wait(lock, [&] {
    return std::ranges::all_of(jobs_, [](const Job& job) { return job.state == Job::State::Finished; });
  });
}

std::unique_ptr<Compilation> CompilationQueue::take_finished() {
  if (jobs_.empty()) return nullptr;
  const std::scoped_lock lock(compiler_thread().mutex);
  const auto job = std::ranges::find(jobs_, Job::State::Finished, &Job::state);
  if (job == jobs_.end()) return nullptr;
  std::unique_ptr<Compilation> compilation = std::move(job->compilation);
  jobs_.erase(job);
  return compilation;
}

bool CompilationQueue::contains(const SharedFunction* function, int32_t loop_entry) const {
  return std::ranges::any_of(jobs_, [&](const Job& job) {
    return job.compilation->function() == function && job.compilation->loop_entry() == loop_entry;
  });
}

}  // namespace i6::internal
