#include "memory_watch.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <charconv>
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

std::optional<size_t> resident_bytes() {
  static const int statistics = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  char buffer[128];
  const ssize_t length = pread(statistics, buffer, sizeof buffer, 0);
  if (length <= 0) return std::nullopt;
  // The second number is that of the resident pages.
  std::string_view text(buffer, static_cast<size_t>(length));
  text.remove_prefix(text.find(' ') + 1);
  size_t pages = 0;
  if (std::from_chars(text.begin(), text.end(), pages).ec != std::errc()) return std::nullopt;
  return pages * static_cast<size_t>(getpagesize());
}

size_t used_bytes() {
  if (const std::optional<size_t> resident = resident_bytes()) return *resident;
  // Without /proc there is only the peak. A process inherits that from its parent, so it is known to be this
  // one's own only once it has risen.
  static const size_t first_peak = peak_bytes();
  const size_t peak = peak_bytes();
  return peak > first_peak ? peak : 0;
}

// Ends the shell if nothing is left.
size_t bytes_left(size_t heap_limit) {
  const size_t limit = (heap_limit / 4 * 5) + fixed_allowance;
  if (const size_t used = used_bytes(); used < limit) return limit - used;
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
