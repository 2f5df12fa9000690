// The threads that work for all isolates that allow it. Each starts when it is first needed.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

namespace i6::internal {

class BackgroundTask {
 public:
  // Returns whether there is more to do, which it then does after the others have had a turn.
  virtual bool work() = 0;

 protected:
  ~BackgroundTask() = default;
};

class BackgroundThread {
 public:
  // Compiling takes milliseconds at a time, which marking cannot wait for.
  static BackgroundThread& for_compiling();
  static BackgroundThread& for_marking();

  // Returns false if the system refuses a thread.
  [[nodiscard]] bool offer(BackgroundTask& task);
  // Returns once the thread has let go of the task: true if there was work left.
  bool withdraw(BackgroundTask& task);

 private:
  template <const char* Name>
  static BackgroundThread& instance();
  BackgroundThread(const char* name, void (*enter)()) : name_(name), enter_(enter) {}
  [[noreturn]] void run();

  const char* name_;
  void (*enter_)();
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_let_go_;
  std::deque<BackgroundTask*> waiting_;
  BackgroundTask* running_ = nullptr;
  bool is_running_wanted_ = false;  // Someone waits for the running task.
  bool is_started_ = false;
  bool is_forking_ = false;
};

}  // namespace i6::internal
