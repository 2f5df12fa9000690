#include "base/threads.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "base/check.h"

namespace i6::internal {
namespace {

// For the main thread the C library reads /proc/self/maps, which is slow. But Linux ends that thread's stack
// with the program's path and a null pointer. Empty if this is another thread, or the stack is not laid out
// so.
StackBounds find_main_stack() {
  // Linux keeps at least this much free for the stack. If the limit is higher, a mapping may be in the way.
  constexpr rlim_t least_gap = 128 << 20;
  const auto* path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  rlimit limit{};
  if (gettid() != getpid() || path == nullptr || getrlimit(RLIMIT_STACK, &limit) != 0) return {};
  const uintptr_t page_size = getauxval(AT_PAGESZ);
  const uintptr_t high = reinterpret_cast<uintptr_t>(path) + std::strlen(path) + 1 + sizeof(void*);
  if (limit.rlim_cur > least_gap || high % page_size != 0) return {};
  const StackBounds bounds{high - (limit.rlim_cur / page_size * page_size), high};
  return bounds.contains(reinterpret_cast<uintptr_t>(__builtin_frame_address(0))) ? bounds : StackBounds{};
}

I6_NOINLINE StackBounds ask_for_stack() {
  if (const StackBounds bounds = find_main_stack(); bounds.high != 0) return bounds;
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
  // Asking takes system calls.
  // In a shared library, the default model would cost each entry into an isolate another call.
  [[gnu::tls_model("initial-exec")]] thread_local StackBounds bounds;
  if (I6_UNLIKELY(bounds.high == 0)) bounds = ask_for_stack();
  return bounds;
}

}  // namespace i6::internal
