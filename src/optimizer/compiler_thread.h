// An isolate's compilations that are under way on the compiler thread.
#pragma once

#include <atomic>
#include <list>
#include <memory>

#include "base/system/background_thread.h"
#include "optimizer/optimizer.h"

namespace i6::internal {

class CompilationQueue {
 public:
  explicit CompilationQueue(Isolate& isolate) : isolate_(isolate) {}
  CompilationQueue(const CompilationQueue&) = delete;
  CompilationQueue& operator=(const CompilationQueue&) = delete;
  // Waits for the one that is running.
  ~CompilationQueue();

  // When it is done, the isolate gets Interrupt::CompileFinished.
  void submit(std::unique_ptr<Compilation> compilation);
  void finish_all();
  // Null if none has finished.
  std::unique_ptr<Compilation> take_finished();
  bool contains(const SharedFunction* function, EntryPoint entry) const;
  // Another graph would only take memory while it waits.
  bool is_full() const;

 private:
  struct Job final : BackgroundTask {
    Job(std::unique_ptr<Compilation> submitted, Poll& to_tell)
        : compilation(std::move(submitted)), poll(to_tell) {}
    bool work() override;

    std::unique_ptr<Compilation> compilation;
    Poll& poll;
    std::atomic<bool> is_finished = false;
  };

  Isolate& isolate_;
  std::list<Job> jobs_;
};

}  // namespace i6::internal
