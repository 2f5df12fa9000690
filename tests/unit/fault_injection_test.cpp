// Fails each request for memory in turn, and terminates a script at each poll in turn. The linker sends the
// engine's calls of the system through the wrappers here (see CMakeLists.txt), so the engine has no hooks for
// it.
#include <gmp.h>
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <i6/web.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "api/engine.h"
#include "base/system/sanitizers.h"
#include "base/system/system_memory.h"

namespace {

// Smaller allocations are of the engine's own choosing, and their failure is that of any `new`.
constexpr size_t large = size_t{1} << 20;

thread_local int requests_until_failure = 0;
thread_local bool refuses_threads = false;
// The most that the engine has first asked the system about, and the most that it took beyond that in a way
// that cannot fail.
thread_local size_t largest_trial = 0;
thread_local size_t largest_unchecked = 0;

bool is_refused() {
  if (requests_until_failure == 0 || --requests_until_failure != 0) return false;
  errno = ENOMEM;
  return true;
}

bool is_mapping_refused(size_t size, int flags) {
  if (flags == (MAP_PRIVATE | MAP_ANONYMOUS)) largest_trial = std::max(largest_trial, size);
  return is_refused();
}

void note_infallible(size_t size) {
  if (size > largest_trial + i6::internal::system_page_size())
    largest_unchecked = std::max(largest_unchecked, size);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define WRAP(Type, name, parameters, arguments, condition, failure) \
  extern "C" Type __real_##name parameters;                         \
  extern "C" Type __wrap_##name parameters { return (condition) ? (failure) : __real_##name arguments; }

WRAP(void*, mmap, (void* at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset), is_mapping_refused(size, flags), MAP_FAILED)
WRAP(int, madvise, (void* at, size_t size, int advice), (at, size, advice),
     advice == MADV_DONTNEED && is_refused(), -1)
WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t* attributes, void* (*run)(void*), void* data),
     (thread, attributes, run, data), refuses_threads, EAGAIN)
WRAP(int, mprotect, (void* at, size_t size, int access), (at, size, access), is_refused(), -1)
WRAP(void*, calloc, (size_t count, size_t size), (count, size), count* size >= large && is_refused(), nullptr)
WRAP(void*, realloc, (void* old, size_t size), (old, size), size >= large && is_refused(), nullptr)
// operator new and operator new[], first with std::nothrow. The other two cannot fail, and are only measured.
WRAP(void*, _ZnwmRKSt9nothrow_t, (size_t size, void* tag), (size, tag), size >= large && is_refused(),
     nullptr)
WRAP(void*, _ZnamRKSt9nothrow_t, (size_t size, void* tag), (size, tag), size >= large && is_refused(),
     nullptr)
WRAP(void*, _Znwm, (size_t size), (size), (note_infallible(size), false), nullptr)
WRAP(void*, _Znam, (size_t size), (size), (note_infallible(size), false), nullptr)
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)

namespace i6 {
namespace {

// Each step makes its own kind of request. None makes so many cells that the collector's work list, which
// cannot fail, gets large.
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
    "String(3n ** 1500000n).length",
    "BigInt('7'.repeat(1 << 20)) > 0n ? 1 : 0",
    "Number(BigInt.asUintN(100, huge))",
    "Number(huge)",
    "+(huge > 0.5)",
    "Number(huge ** 1n % 7n)",
    "structuredClone('a'.repeat(1 << 21), { transfer: [] }).length",
    "structuredClone(Array(1 << 18).fill(0.5), { transfer: [] }).length",
    "structuredClone(Array(1 << 18).fill(0.5)).length",
    "JSON.stringify(Array(1 << 18).fill('abcd')).length",
    "JSON.parse(`\"${'\\\\n'.repeat(1 << 20)}\"`).length",
    "eval(`[${'[],'.repeat(1 << 15)}]`).length",
    "eval(`'${'\\\\n'.repeat(1 << 20)}'`).length",
    "try { RegExp('a|'.repeat(1 << 15)).exec('a').length } catch (error) { throw RangeError(error); }",
    "'a'.repeat(1 << 18).replace(/a/g, 'bcdefgh').length",
    "'a'.repeat(1 << 18).replaceAll('a', 'bcdefgh').length",
    "'a'.repeat(1 << 18).match(/a/g).length",
    "'é'.repeat(1 << 20).normalize('NFD').length",
    "'ß'.repeat(1 << 20).toUpperCase().length",
    "'ß'.repeat(1 << 20).toLocaleUpperCase('tr').length",
    "new Intl.ListFormat('en').format(Array(1 << 17).fill('abcd')).length",
    "new Intl.NumberFormat('en').format('1'.repeat(300) + '.' + '1'.repeat(9e5)).length",
    "decodeURIComponent(encodeURIComponent('é'.repeat(1 << 19))).length",
    "new Uint8Array(1 << 20).toHex().length",
    "b = {}; for (let i = 0; i < 1 << 18; i++) b[i * 1500] = 0; Object.values(b).length",
    "Symbol('a'.repeat(1 << 21)).toString().length + new Error('a'.repeat(1 << 21)).stack.length",
    "let sum = 0; for (let i = 0; i < 3e4; i++) sum += [{ a: 1 }, { b: 1, a: 2 }][i & 1].a; sum",
};

// These work on as much, and need no large request at all.
constexpr const char* frugal_steps[] = {
    "JSON.parse(`[${'0.5,'.repeat(1 << 18)}0]`).length",
    "JSON.parse('['.repeat(1 << 17) + ']'.repeat(1 << 17)).length",
    "'é'.repeat(1 << 20).localeCompare('é'.repeat(1 << 20) + 'ā')",
    "parseFloat('0.' + '1'.repeat(1 << 21) + 'ā')",
    "Number('\\u2003' + '1'.repeat(1 << 21))",
    "parseInt('1'.repeat(1 << 21), 16) + parseInt('1'.repeat(1 << 21))",
};

Result<double> run_step(Isolate& js, const char* step) {
  if (std::string_view(step).starts_with("structuredClone")) I6_TRY(define_web_globals(js));
  if (std::string_view(step).find("huge") != std::string_view::npos) {
    I6_TRY(js.eval("var huge = 1n << 10000000n"));
    largest_trial = 0;
  }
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
      const bool is_refusal = !result && (result.error().kind() == Error::Kind::HeapLimit ||
                                          result.error().message().starts_with("RangeError"));
      EXPECT_TRUE(is_refusal || *result == expected);
      EXPECT_EQ(*run_step(js, step), expected);
    }
    EXPECT_GE(failures, undisturbed.runs_native_code() ? 2 : 1);
  }
}

TEST(FaultInjection, EachMappingForASnapshotMayFail) {
  const std::string path = testing::TempDir() + "faulty" + std::to_string(getpid());
  Isolate origin;
  *origin.eval(
      "var all = Array(1 << 20).fill(1), bytes = new Uint8Array(1 << 20), sum = () => all.reduce((a, b) => a "
      "+ b); sum()");
  const auto restore = [&]() -> Result<int> {
    I6_TRY(I6_TRY(origin.take_snapshot()).save(path));
    return Isolate(I6_TRY(Snapshot::load(path))).eval<int>("sum() + bytes.length");
  };
  int failures = 0;
  for (;; ++failures) {
    requests_until_failure = failures + 1;
    const Result<int> result = restore();
    if (std::exchange(requests_until_failure, 0) != 0) break;
    EXPECT_TRUE(!result || *result == 1 << 21) << failures;
  }
  EXPECT_GE(failures, 4);
  EXPECT_EQ(*restore(), 1 << 21);
  unlink(path.c_str());
}

TEST(FaultInjection, WorkGoesOnWithoutThreads) {
  refuses_threads = true;
  Isolate js({.allows_background_work = true});
  EXPECT_EQ(*js.eval<int>("Array.from({ length: 1e6 }, (_, i) => [i]).filter(([i]) => i % 2).length"),
            500000);
  refuses_threads = false;
}

// GMP's requests are added up, since it holds several at a time.
void measure_gmp() {
  static size_t held = 0;
  static constexpr auto resize = [](void* memory, size_t old_size, size_t size) {
    note_infallible(held += size - old_size);
    return __real_realloc(memory, size);
  };
  mp_set_memory_functions([](size_t size) { return resize(nullptr, 0, size); }, resize,
                          [](void* memory, size_t size) {
                            held -= size;
                            std::free(memory);
                          });
}

TEST(FaultInjection, LargeRequestsAreOnesThatMayFail) {
  measure_gmp();
  const auto check = [](const char* step) {
    Isolate js;
    largest_trial = largest_unchecked = 0;
    const Result<double> result = run_step(js, step);
    EXPECT_TRUE(result) << step << result.error().message();
    EXPECT_LT(largest_unchecked, large) << step;
  };
  std::ranges::for_each(hungry_steps, check);
  std::ranges::for_each(frugal_steps, check);
  mp_set_memory_functions(nullptr, nullptr, nullptr);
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
// Compiling it all again for each poll is slow, so that is left to the build that shows the most.
TEST(FaultInjection, OptimizedCodeMayBeTerminatedAtItsPolls) {
  terminate_at_each_poll("always_opt", internal::address_sanitizer::is_on ? 1 : 7);
}

}  // namespace
}  // namespace i6
