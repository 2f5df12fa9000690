#include "base/system/threads.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/system/native_stack.h"
#include "base/system/system_memory.h"

namespace i6::internal {
namespace {

// The C library would read /proc for this, which may be missing, and needs a descriptor. The kernel puts the
// program's name at the very top of the stack, and counts the limit from there.
StackBounds main_thread_stack() {
  constexpr rlim_t max_size = rlim_t{1} << 30;
  const uintptr_t name = getauxval(AT_EXECFN);
  rlimit limit{};
  if (name == 0 || getrlimit(RLIMIT_STACK, &limit) != 0) return {};
  const uintptr_t name_end = name + std::strlen(reinterpret_cast<const char*>(name));
  const uintptr_t high = (name_end + sizeof(void*) + system_page_size()) & -system_page_size();
  return {high - std::min(limit.rlim_cur, max_size), high};
}

I6_NOINLINE StackBounds ask_for_stack() {
  // The only thread of a forked process may be on any stack.
  if (gettid() == getpid()) {
    if (const StackBounds bounds = main_thread_stack(); bounds.contains(stack_pointer())) return bounds;
  }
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
  // In a shared library, the default model would cost each entry into an isolate another call.
  [[gnu::tls_model("initial-exec")]] thread_local StackBounds bounds;
  if (I6_UNLIKELY(bounds.high == 0)) bounds = ask_for_stack();
  return bounds;
}

}  // namespace i6::internal
