#include "base/threads.h"

#include <pthread.h>

#include <csignal>

#include "base/check.h"

namespace i6::internal {
namespace {

I6_NOINLINE StackBounds ask_for_stack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* low = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<uintptr_t>(low), reinterpret_cast<uintptr_t>(low) + size};
}

}  // namespace

bool start_thread(const char* name, void (*run)()) {
  const auto enter = [](void* function) -> void* {
    reinterpret_cast<void (*)()>(function)();
    return nullptr;
  };
  // A new thread inherits the mask.
  sigset_t all;
  sigset_t saved;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &saved);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, nullptr, enter, reinterpret_cast<void*>(run)) == 0;
  pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  if (!has_started) return false;
  pthread_setname_np(thread, name);
  pthread_detach(thread);
  return true;
}

StackBounds thread_stack() {
  // Asking is slow on the main thread, where it reads a file.
  // In a shared library, the default model would cost each entry into an isolate another call.
  [[gnu::tls_model("initial-exec")]] thread_local StackBounds bounds;
  if (I6_UNLIKELY(bounds.high == 0)) bounds = ask_for_stack();
  return bounds;
}

}  // namespace i6::internal
