// The address space of an isolate: what it takes from the system, and what happens when that runs short.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <iterator>

#include "api/engine.h"
#include "base/system/sanitizers.h"
#include "helpers.h"

namespace i6 {
namespace {

constexpr size_t megabyte = 1 << 20;

#if defined(I6_ADDRESS_SANITIZER) || defined(I6_THREAD_SANITIZER)
constexpr bool maps_memory_of_its_own = true;
#else
constexpr bool maps_memory_of_its_own = false;
#endif

// Runs `body` in a new process, with so much of a resource, and expects it to return true.
void expect_with_limit(int resource, rlim_t amount, bool (*body)()) {
  if (maps_memory_of_its_own) GTEST_SKIP();
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    const rlimit limit{amount, amount};
    _exit(setrlimit(resource, &limit) == 0 && body() ? 0 : 1);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

// The system refuses long before the heap limit is reached.
bool survives_refusal() {
  Isolate js;
  const Result<Value> filled = js.eval("var list = null; for (;;) list = { list, more: [1.5, 2] }");
  const bool has_stopped = !filled && filled.error().kind() == Error::Kind::HeapLimit;
  return has_stopped && js.eval("list = null") &&
         *js.eval<int>("Array.from({ length: 1e6 }, () => ({})).length") == 1e6;
}

TEST(Cage, ARefusalToCommitIsAHeapLimit) { expect_with_limit(RLIMIT_DATA, 200 * megabyte, survives_refusal); }

TEST(Cage, IsSmallerWhereAddressSpaceIsLimited) {
  expect_with_limit(RLIMIT_AS, 700 * megabyte, survives_refusal);
}

TEST(Cage, NeedsNoDescriptor) {
  expect_with_limit(RLIMIT_NOFILE, 0, [] { return *Isolate().eval<int>("6 * 7") == 42; });
}

TEST(Cage, AnIdleIsolateTakesAtMostFourMappings) {
  if (maps_memory_of_its_own) GTEST_SKIP();
  const auto count_mappings = [] {
    std::ifstream maps("/proc/self/maps");
    return std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
  };
  constexpr ptrdiff_t count = 100;
  const ptrdiff_t before = count_mappings();
  std::deque<Isolate> isolates(count);
  for (Isolate& js : isolates) *js.eval("for (var i = 0, last; i < 5e4; i++) last = { i }");
  EXPECT_LE(count_mappings() - before, (4 * count) + 10);
}

// What is kept leaves holes, each too small for the next batch.
TEST(Cage, LargeCellsMoveToMakeRoom) {
  Options options = with_flags({"verify_heap"});
  options.heap_limit = 128 * megabyte;
  Isolate js(options);
  const Result<bool> is_whole = js.eval<bool>(R"(
    const kept = [];
    const text = (megabytes) => 'x'.repeat(megabytes * 2 ** 20).toUpperCase();
    for (let size = 2; size <= 32; size *= 2) {
      const batch = [];
      for (let total = 0; total < 64; total += size) {
        batch.push(text(size));
        kept.push(Array.from({ length: size * 2 ** 12 }, (_, index) => index % 512 ? index : { index }));
      }
    }
    text(48).length > 0 && kept.every((array) => array.every((item, index) => (item.index ?? item) === index)))");
  ASSERT_TRUE(is_whole) << is_whole.error().message();
  EXPECT_TRUE(*is_whole);
}

TEST(Cage, DefragmentingClosesTheHoles) {
  Isolate js(with_flags({"verify_heap"}));
  *js.eval(R"(
    var all = Array.from({ length: 200 }, (_, index) => Array(1 << 16).fill({ index }));
    var weak = new WeakMap(all.map((array) => [array[0], array.length]));
    all = all.filter((_, index) => index % 10 == 9))");
  detail::Engine& engine = detail::Engine::of(js);
  engine.collect(internal::Collection::Defragmenting, "test");
  uint32_t highest_large_cell = 0;
  engine.isolate()->for_each_cell([&](const internal::Cell* cell) {
    if (cell->size() > megabyte / 8) highest_large_cell = std::max(highest_large_cell, cell->offset());
  });
  EXPECT_LT(highest_large_cell, 10 * megabyte);
  EXPECT_TRUE(*js.eval<bool>(
      "all.every((array, i) => array[9].index == i * 10 + 9 && weak.get(array[0]) == 1 << 16)"));
}

// The blocks below are taken but never touched, so the test needs no memory for them.
TEST(Cage, CodeIsOptimizedBeyondTwoGigabytes) {
  Options options = with_flags({"allow_natives_syntax"});
  options.heap_limit = size_t{3} << 30;
  Isolate js(options);
  if (!js.runs_native_code()) GTEST_SKIP();
  detail::Engine& engine = detail::Engine::of(js);
  internal::ValueList ballast(*engine.isolate());
  for (int count = 0; count < 9; ++count)
    ballast.push_back(
        internal::ByteArray::try_create(*engine.isolate(), 256 * megabyte, internal::Generation::Old)
            .value());
  const Result<bool> is_optimized = js.eval<bool>(R"(
    var filler = Array.from({ length: 3e4 }, (_, index) => Symbol()), total = 0;
    (0, eval)(`(() => {
      const settings = { step: 1.5, last: null };
      function callee(point) { with (point) return x; }
      %NeverOptimizeFunction(callee);
      function add(count) {
        for (let i = 0; i < count; i++) total += callee(settings.last = { x: settings.step, text: /a/.source });
      }
      add(2), add(2);
      %OptimizeFunctionOnNextCall(add);
      add(6);
      return total == 15 && %ActiveTierIsTurbofan(add);
    })()`))");
  ASSERT_TRUE(is_optimized) << is_optimized.error().message();
  EXPECT_TRUE(*is_optimized);
}

}  // namespace
}  // namespace i6
