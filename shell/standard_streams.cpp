#include "standard_streams.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "io.h"

namespace i6::shell {
namespace {

// Returns false, with errno set, if writing fails.
bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
      continue;
    }
    // Another process that shares the pipe or the terminal may have made it non-blocking.
    pollfd writable{.fd = descriptor, .events = POLLOUT};
    if (errno == EAGAIN && poll(&writable, 1, -1) >= 0) continue;
    // Only --timeout and Ctrl-C interrupt a write. They mean to stop the script, and report that themselves.
    return errno == EINTR;
  }
  return true;
}

// This may run in the middle of a collection, so it cannot write the profiles as `exit_now` would.
ssize_t write_output(void* /*cookie*/, const char* bytes, size_t size) {
  if (write_all(STDOUT_FILENO, {bytes, size})) return static_cast<ssize_t>(size);
  write_all(STDERR_FILENO, fmt::format("i6: Cannot write to standard output: {}\n", std::strerror(errno)));
  std::_Exit(static_cast<int>(ExitCode::Usage));
}

ssize_t write_errors(void* /*cookie*/, const char* bytes, size_t size) {
  if (!write_all(STDERR_FILENO, {bytes, size})) note_failed_write();
  return static_cast<ssize_t>(size);
}

void replace_stream(std::FILE*& stream, cookie_write_function_t* writer, int buffering) {
  std::FILE* guarded = fopencookie(nullptr, "w", {.write = writer});
  if (guarded == nullptr) return;
  // Full buffering is the default, and asking for it would allocate the buffer at once.
  if (buffering != _IOFBF) std::setvbuf(guarded, nullptr, buffering, 0);
  stream = guarded;
}

bool leads_to(int descriptor, const struct stat& file) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && status.st_dev == file.st_dev && status.st_ino == file.st_ino;
}

}  // namespace

void guard_standard_streams() {
  replace_stream(stdout, write_output, isatty(STDOUT_FILENO) != 0 ? _IOLBF : _IOFBF);
  replace_stream(stderr, write_errors, _IONBF);
}

bool is_standard_stream(const std::string& path) {
  struct stat file{};
  return stat(path.c_str(), &file) == 0 && (leads_to(STDOUT_FILENO, file) || leads_to(STDERR_FILENO, file));
}

}  // namespace i6::shell
