#include "optimizer/compiler_thread.h"

#include <algorithm>

namespace i6::internal {

bool CompilationQueue::Job::work() {
  compilation->compile();
  is_finished = true;
  poll.request(Interrupt::CompileFinished);
  return false;
}

CompilationQueue::~CompilationQueue() {
  // The last first, so that the thread starts on no other meanwhile.
  for (; !jobs_.empty(); jobs_.pop_back()) BackgroundThread::for_compiling().withdraw(jobs_.back());
}

void CompilationQueue::submit(std::unique_ptr<Compilation> compilation) {
  Job& job = jobs_.emplace_back(std::move(compilation), isolate_.poll);
  if (!BackgroundThread::for_compiling().offer(job)) job.work();
}

void CompilationQueue::finish_all() {
  for (Job& job : jobs_) {
    if (BackgroundThread::for_compiling().withdraw(job)) job.work();
  }
}

std::unique_ptr<Compilation> CompilationQueue::take_finished() {
  const auto job = std::ranges::find_if(jobs_, [](const Job& each) { return each.is_finished.load(); });
  if (job == jobs_.end()) return nullptr;
  BackgroundThread::for_compiling().withdraw(*job);
  std::unique_ptr<Compilation> compilation = std::move(job->compilation);
  jobs_.erase(job);
  return compilation;
}

bool CompilationQueue::contains(const SharedFunction* function, EntryPoint entry) const {
  return std::ranges::any_of(jobs_, [&](const Job& job) {
    return job.compilation->function() == function && job.compilation->entry() == entry;
  });
}

bool CompilationQueue::is_full() const {
  constexpr size_t enough_nodes = 10000;
  size_t nodes = 0;
  for (const Job& job : jobs_) nodes += job.compilation->built_nodes();
  return nodes >= enough_nodes;
}

}  // namespace i6::internal
