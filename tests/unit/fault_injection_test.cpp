// Fails each request for memory in turn, and terminates a script at each poll in turn. The linker sends the
// engine's calls of the system through the wrappers here (see CMakeLists.txt), so the engine has no hooks for
// it.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <sys/mman.h>

#include <cerrno>

#include "api/engine.h"

namespace {

// Smaller allocations are of the engine's own choosing, and their failure is that of any `new`.
constexpr size_t large = size_t{1} << 20;

thread_local int requests_until_failure = 0;
thread_local size_t largest_unchecked = 0;

bool is_refused() {
  if (requests_until_failure == 0 || --requests_until_failure != 0) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define WRAP(Type, name, parameters, arguments, condition, failure) \
  extern "C" Type __real_##name parameters;                         \
  extern "C" Type __wrap_##name parameters { return (condition) ? (failure) : __real_##name arguments; }

WRAP(void*, mmap, (void* at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), is_refused(), MAP_FAILED)
WRAP(int, mprotect, (void* at, size_t size, int access), (at, size, access), is_refused(), -1)
WRAP(void*, calloc, (size_t count, size_t size), (count, size), count* size >= large && is_refused(), nullptr)
WRAP(void*, realloc, (void* old, size_t size), (old, size), size >= large && is_refused(), nullptr)
// operator new and operator new[], first with std::nothrow. The other two cannot fail, and are only measured.
WRAP(void*, _ZnwmRKSt9nothrow_t, (size_t size, void* tag), (size, tag), size >= large && is_refused(),
     nullptr)
WRAP(void*, _ZnamRKSt9nothrow_t, (size_t size, void* tag), (size, tag), size >= large && is_refused(),
     nullptr)
WRAP(void*, _Znwm, (size_t size), (size), (largest_unchecked = std::max(largest_unchecked, size), false),
     nullptr)
WRAP(void*, _Znam, (size_t size), (size), (largest_unchecked = std::max(largest_unchecked, size), false),
     nullptr)
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)

namespace i6 {
namespace {

// Each step makes its own kind of request.
constexpr const char* hungry_steps[] = {
    "new Uint8Array(1 << 20).length",
    "new SharedArrayBuffer(1 << 20).byteLength",
    "b = new ArrayBuffer(1 << 20, { maxByteLength: 1 << 21 }); b.resize(1); b.transfer().byteLength",
    "new Float64Array(1 << 17).sort().length",
    "Array(1 << 18).fill(1).sort().length",
    "Uint8Array.fromBase64('A'.repeat(1 << 21)).length",
    "Array(64).fill('a'.repeat(1 << 15)).join().length",
    "'a,'.repeat(1 << 17).split(',').length",
    "Object.getOwnPropertySymbols(new Uint8Array(1 << 18)).length",
    "Math.max.apply(0, Array(1 << 18).fill(1))",
    "/(?:(a)|b)*$/.exec('a'.repeat(1 << 17)).length",
    "Number((1n << 2000000n) % 7n)",
    "let sum = 0; for (let i = 0; i < 3e4; i++) sum += [{ a: 1 }, { b: 1, a: 2 }][i & 1].a; sum",
};

Result<double> run_step(Isolate& js, const char* step) {
  return js.eval<double>(std::string("{") + step + "}");
}

TEST(FaultInjection, EachRequestForMemoryMayFail) {
  // No pooled cage has a size that has not been asked for before, so each isolate has to map its own.
  size_t heap_limit = size_t{64} << 20;
  for (const char* step : hungry_steps) {
    SCOPED_TRACE(step);
    Isolate undisturbed;
    const double expected = *run_step(undisturbed, step);
    int failures = 0;
    for (;; ++failures) {
      requests_until_failure = failures + 1;
      Isolate js({.heap_limit = heap_limit += size_t{1} << 20});
      const Result<double> result = run_step(js, step);
      if (std::exchange(requests_until_failure, 0) != 0) break;
      if (!js.status()) {
        EXPECT_EQ(result.error().message(), js.status().error().message());
        continue;
      }
      EXPECT_TRUE(result ? *result == expected : result.error().message().starts_with("RangeError"));
      EXPECT_EQ(*run_step(js, step), expected);
    }
    EXPECT_GE(failures, undisturbed.runs_native_code() ? 2 : 1);
  }
}

TEST(FaultInjection, LargeRequestsAreOnesThatMayFail) {
  for (const char* step : hungry_steps) {
    Isolate js;
    largest_unchecked = 0;
    ASSERT_TRUE(run_step(js, step));
    EXPECT_LT(largest_unchecked, large) << step;
  }
}

constexpr const char* rich_script = R"js((async () => {
  const out = [];
  class Shape { #side = 2; get area() { return this.#side ** 2; } static { out.push('static'); } }
  function* count(limit) { try { for (let i = 0; i < limit; i++) yield i; } finally { out.push('closed'); } }
  const [first, ...rest] = count(4);
  out.push(first, rest.toSorted((a, b) => b - a), new (class extends Shape {})().area);
  out.push([...new Map(count(3).map((n) => [n, { n }]))], new Set('abca').union(new Set('d')).size);
  out.push(JSON.parse('{"a":[1,{"b":2}]}', (key, value) => value), 'a1b22'.replace(/(?<n>\d)+/g, (m) => m.length));
  out.push(String(7n ** 2000n).length, new Function('a', 'return eval("a + 1")')(1), [1, [2, [3, 3]]].flat(2).join());
  for (const key in new Proxy({ p: 1 }, { ownKeys: Reflect.ownKeys })) out.push(key);
  try { null.x; } catch (error) { out.push(error.stack.length > 0); }
  {
    using resource = { [Symbol.dispose]() { out.push('disposed'); } };
  }
  for await (const n of (async function* () { yield* count(2); })()) out.push(n);
  out.push(await Promise.allSettled([1, Promise.reject(2)]), await Array.fromAsync([Promise.resolve(3)]));
  return JSON.stringify(out);
})())js";

Result<std::string> run_rich_script(Isolate& js) {
  return I6_TRY(js.await(I6_TRY(js.eval(rich_script)))).to_string();
}

int polls_until_termination = 0;

// A profiler's sample is taken at the next poll. One that always asks for another is taken at each.
void count_poll(internal::Isolate& isolate) {
  isolate.poll.request(--polls_until_termination > 0 ? internal::Interrupt::Sample
                                                     : internal::Interrupt::Terminate);
}

void terminate_at_each_poll(const char* flag, int stride) {
  Options options;
  ASSERT_TRUE(options.flags.set(flag));
  Isolate undisturbed(options);
  const std::string expected = *run_rich_script(undisturbed);
  for (int polls = 1;; polls += stride) {
    SCOPED_TRACE(polls);
    Isolate js(options);
    internal::Isolate& isolate = *detail::Engine::of(js).isolate();
    isolate.upper.take_sample = count_poll;
    isolate.poll.request(internal::Interrupt::Sample);
    polls_until_termination = polls;
    const Result<std::string> result = run_rich_script(js);
    if (result) {
      EXPECT_EQ(*result, expected);
      EXPECT_GT(polls, 100);
      return;
    }
    ASSERT_EQ(result.error().kind(), Error::Kind::Terminated) << result.error().message();
    ASSERT_EQ(*run_rich_script(js), expected);
  }
}

TEST(FaultInjection, TheInterpreterMayBeTerminatedAtEachPoll) { terminate_at_each_poll("jitless", 1); }
TEST(FaultInjection, BaselineCodeMayBeTerminatedAtEachPoll) { terminate_at_each_poll("always_baseline", 1); }
TEST(FaultInjection, OptimizedCodeMayBeTerminatedAtItsPolls) { terminate_at_each_poll("always_opt", 7); }

}  // namespace
}  // namespace i6
