#include "base/system/background_thread.h"

#include <pthread.h>

#include <utility>

#include "base/system/threads.h"

namespace i6::internal {
namespace {

constexpr char compiler_name[] = "i6 compiler";
constexpr char marker_name[] = "i6 marker";

}  // namespace

// Never destroyed, since the thread outlives `main`. A fork waits for it to be between two tasks, and the
// child starts its own.
template <const char* Name>
BackgroundThread& BackgroundThread::instance() {
  static BackgroundThread* const thread = [] {
    const auto before = [] {
      BackgroundThread& self = instance<Name>();
      std::unique_lock lock(self.mutex_);
      self.is_forking_ = true;
      self.has_let_go_.wait(lock, [&] { return self.running_ == nullptr; });
      self.is_forking_ = false;
      lock.release();
    };
    const auto in_parent = [] {
      instance<Name>().mutex_.unlock();
      instance<Name>().has_work_.notify_one();
    };
    const auto in_child = [] {
      BackgroundThread& self = instance<Name>();
      new (&self.has_work_) std::condition_variable;
      new (&self.has_let_go_) std::condition_variable;
      self.is_running_wanted_ = false;
      self.is_started_ = !self.waiting_.empty() && start_thread(self.name_, self.enter_);
      self.mutex_.unlock();
    };
    pthread_atfork(before, in_parent, in_child);
    return new BackgroundThread(Name, [] { instance<Name>().run(); });
  }();
  return *thread;
}

BackgroundThread& BackgroundThread::for_compiling() { return instance<compiler_name>(); }
BackgroundThread& BackgroundThread::for_marking() { return instance<marker_name>(); }

bool BackgroundThread::offer(BackgroundTask& task) {
  {
    const std::scoped_lock lock(mutex_);
    is_started_ = is_started_ || start_thread(name_, enter_);
    if (!is_started_) return false;
    waiting_.push_back(&task);
  }
  has_work_.notify_one();
  return true;
}

bool BackgroundThread::withdraw(BackgroundTask& task) {
  std::unique_lock lock(mutex_);

  if (running_ == &task) {
    is_running_wanted_ = true;
    has_let_go_.wait(lock, [&] { return running_ != &task; });
    is_running_wanted_ = false;
    has_work_.notify_one();
  }
  return std::erase(waiting_, &task) != 0;
}

void BackgroundThread::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return !waiting_.empty() && !is_running_wanted_ && !is_forking_; });
    BackgroundTask* task = running_ = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    const bool has_more = task->work();
    lock.lock();
    if (has_more) waiting_.push_back(task);
    running_ = nullptr;
    has_let_go_.notify_all();
  }
}

}  // namespace i6::internal
