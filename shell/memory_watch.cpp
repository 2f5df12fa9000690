#include "memory_watch.h"

#include <sys/resource.h>

#include <chrono>
#include <mutex>
#include <thread>

#include "io.h"

namespace i6::shell {
namespace {

constexpr size_t kilobyte = 1024;
// For the program itself, its libraries and its stacks.
constexpr size_t fixed_allowance = 16 * kilobyte * kilobyte;
// No threads can touch new memory much faster.
constexpr size_t bytes_per_microsecond = 16 * kilobyte;

size_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<size_t>(usage.ru_maxrss) * kilobyte;
}

// Ends the shell if nothing is left.
size_t bytes_left(size_t heap_limit) {
  const size_t limit = (heap_limit / 4 * 5) + fixed_allowance;
  if (const size_t used = peak_bytes(); used < limit) return limit - used;
  // Any further thread that gets here waits for the end.
  static std::mutex reporting;
  reporting.lock();
  complain("The script and its workers together reached the heap limit. --max-heap-size=MB sets it.");
  exit_now(static_cast<int>(ExitCode::Limit));
}

[[noreturn]] void watch(size_t heap_limit) {
  while (true)
    std::this_thread::sleep_for(
        std::chrono::microseconds((bytes_left(heap_limit) / bytes_per_microsecond) + 200));
}

}  // namespace

void watch_process_memory(size_t heap_limit) {
  static std::once_flag once;
  std::call_once(once, [&] { std::thread(watch, heap_limit).detach(); });
  bytes_left(heap_limit);
}

}  // namespace i6::shell
