#include "random.h"

#include <fmt/core.h>
#include <i6/text.h>
#include <pthread.h>
#include <sys/random.h>

#include <array>
#include <cerrno>

#include "host.h"

namespace i6::host {
namespace {

Result<void> fill_from_kernel(std::span<uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = getrandom(bytes.data(), bytes.size(), 0);
    if (count >= 0) {
      bytes = bytes.subspan(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      return Error(fmt::format("The system gives no random bytes: {}", std::strerror(errno)));
    }
  }
  return {};
}

// Bytes from the kernel that nothing has used yet, since a system call for each few would cost ten times as
// much. No two users may get the same ones. So each thread has a pool of its own, which is outside the heap,
// where no snapshot copies it, and is dropped in the child of a fork.
struct Pool {
  static constexpr size_t max_request = 256;

  std::array<uint8_t, 2048> bytes;
  size_t unused = 0;  // At the start.
};

thread_local std::unique_ptr<Pool> pool;

Result<void> fill(std::span<uint8_t> bytes) {
  static const bool is_safe_to_fork = pthread_atfork(nullptr, nullptr, [] { pool.reset(); }) == 0;
  if (bytes.size() > Pool::max_request || !is_safe_to_fork) return fill_from_kernel(bytes);
  if (pool == nullptr) pool = std::make_unique<Pool>();
  if (pool->unused < bytes.size()) {
    I6_TRY(fill_from_kernel(pool->bytes));
    pool->unused = pool->bytes.size();
  }
  pool->unused -= bytes.size();
  const std::span taken = std::span(pool->bytes).subspan(pool->unused, bytes.size());
  std::ranges::copy(taken, bytes.begin());
  std::ranges::fill(taken, 0);  // They may become a key, of which no copy should linger.
  return {};
}

}  // namespace

Result<Value> fill_randomly(const Call& call) {
  I6_TRY(fill(I6_TRY(argument(call, 0).bytes())));
  return Value();
}

Result<Value> random_uuid(const Call& call) {
  std::array<uint8_t, 16> bytes;
  I6_TRY(fill(bytes));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;  // Version 4.
  bytes[8] = (bytes[8] & 0x3f) | 0x80;  // The variant of RFC 9562.

  constexpr std::string_view digits = "0123456789abcdef";
  constexpr uint8_t positions[] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
  std::array<uint8_t, 36> text;
  text.fill('-');
  for (size_t index = 0; index < bytes.size(); ++index) {
    text[positions[index]] = digits[bytes[index] / digits.size()];
    text[positions[index] + 1] = digits[bytes[index] % digits.size()];
  }
  return make_latin1_string(call.isolate, text);
}

}  // namespace i6::host
