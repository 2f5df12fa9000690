// The one thread, shared by all isolates, that runs compilations in the background. It starts when first
// needed.
#pragma once

#include <list>
#include <memory>

#include "optimizer/optimizer.h"

namespace i6::internal {

// An isolate's compilations that are under way.
class CompilationQueue {
 public:
  explicit CompilationQueue(Isolate& isolate) : isolate_(isolate) {}
  CompilationQueue(const CompilationQueue&) = delete;
  CompilationQueue& operator=(const CompilationQueue&) = delete;
  // Waits for the one that is running.
  ~CompilationQueue();

  // Starts the thread if it is not running. Returns false if that is not possible.
  static bool can_submit();
  // When it is done, the isolate gets Interrupt::CompileFinished.
  void submit(std::unique_ptr<Compilation> compilation);
  void wait_for_all();
  // Null if none has finished.
  std::unique_ptr<Compilation> take_finished();
  bool contains(const SharedFunction* function, int32_t loop_entry) const;

  struct Job {
    enum class State : uint8_t { Waiting, Running, Finished };

    std::unique_ptr<Compilation> compilation;
    Poll* poll;
    State state = State::Waiting;
  };

 private:
  Isolate& isolate_;
  std::list<Job> jobs_;
};

}  // namespace i6::internal
