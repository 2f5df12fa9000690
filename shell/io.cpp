#include "io.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace i6::shell {
namespace {

// Returns false, with errno set, if reading fails.
bool read_all(int descriptor, std::string& bytes) {
  // A pipe has no size, and a file may grow.
  constexpr size_t spare = 4096;
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return false;
  bytes.resize(static_cast<size_t>(status.st_size) + spare);
  size_t length = 0;
  while (true) {
    const ssize_t count = read(descriptor, bytes.data() + length, bytes.size() - length);
    if (count < 0) return false;
    if (count == 0) break;
    length += static_cast<size_t>(count);
    if (length == bytes.size()) bytes.resize(length * 2);
  }
  bytes.resize(length);
  return true;
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  std::string bytes;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool succeeded = descriptor >= 0 && read_all(descriptor, bytes);
  const int cause = errno;
  if (descriptor >= 0) close(descriptor);
  if (!succeeded) return Error(fmt::format("Cannot read {}: {}", path, std::strerror(cause)));
  return bytes;
}

std::optional<std::string> read_line() {
  std::string line;
  int byte = 0;
  while ((byte = std::getchar()) != EOF && byte != '\n') line += static_cast<char>(byte);
  if (byte == EOF && line.empty()) return std::nullopt;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

void write_text(FILE* stream, std::string_view text) {
  if (stream != stdout) std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

bool wants_colors(FILE* stream) { return isatty(fileno(stream)) != 0 && std::getenv("NO_COLOR") == nullptr; }

std::string_view plain_message(const Error& error) {
  constexpr std::string_view separator = ": ";
  return std::string_view(error.message()).substr(error.message().find(separator) + separator.size());
}

void exit_now(int code) {
  std::fflush(nullptr);
  std::_Exit(code);
}

}  // namespace i6::shell
