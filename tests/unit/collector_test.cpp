// The collector at sizes that the stress mode of the script tests cannot reach.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include "helpers.h"

namespace i6 {
namespace {

constexpr size_t megabyte = 1 << 20;

// Moves nodes between tables of every size class while marking is under way, and then checks them all.
constexpr const char* shuffle = R"(
  let seed = 1;
  const below = (bound) => ((seed = Math.imul(seed, 1103515245) + 12345 | 0) >>> 8) % bound;
  const node = (id) => ({ id, text: 'n' + id, more: [id, { id }] });
  const weak = new WeakMap;
  const makeTable = (length) => Array.from({ length }, (_, id) => node(id));
  const tables = [10, 1000, 3000, 5000, 7000, 40000].map(makeTable);
  for (let step = 0; step < 3e5; step++) {
    const from = tables[below(6)], to = tables[below(6)], taken = below(from.length), given = below(to.length);
    to[given] = from[taken];
    from[taken] = node(step);
    if (step % 64 == 0) weak.set(to[given], to[given].more), to[given]['key' + step % 5] = step;
    if (step % 256 == 0) tables[5].push(tables[5].shift()), tables[step % 5] = tables[step % 5].slice();
  }
  tables.flat().every((n) => n.text == 'n' + n.id && n.more[1].id == n.id && (weak.get(n) ?? n.more) == n.more))";

TEST(Collector, MarksInStepsWithoutLosingACell) {
  for (const bool allows_thread : {false, true}) {
    Options options = with_flags({"verify_heap"});
    options.allows_background_work = allows_thread;
    Isolate js(options);
    EXPECT_TRUE(*js.eval<bool>(shuffle));
    EXPECT_GT(js.heap_statistics().major_collections, 0U);
  }
}

TEST(Collector, CompactsAndGivesMemoryBackAfterAPeak) {
  Isolate js;
  js.eval("var all = Array.from({ length: 1e6 }, (_, i) => ({ i, pair: [i, i] }))");
  js.collect_garbage();
  EXPECT_GT(js.heap_statistics().committed_bytes, 40 * megabyte);
  js.eval("all = all.filter(({ i }) => i % 100 == 0)");
  js.release_memory();
  EXPECT_LT(js.heap_statistics().committed_bytes, 8 * megabyte);
  EXPECT_TRUE(*js.eval<bool>("all.every(({ pair }, i) => pair[1] == i * 100)"));
}

TEST(Collector, PacksCellsOfMoreThanHalfABlock) {
  Isolate js;
  js.eval("var all = Array.from({ length: 1000 }, (_, i) => new Array(4200).fill(i))");
  js.release_memory();
  EXPECT_LT(js.heap_statistics().committed_bytes, 22 * megabyte);
  EXPECT_TRUE(*js.eval<bool>("all.every((list, i) => list[0] == i && list[4199] == i)"));
}

TEST(Collector, CollectsWhileIdle) {
  Isolate js;
  js.eval("var all = Array.from({ length: 3e5 }, (_, i) => [i])");
  js.collect_garbage();
  js.eval("for (let i = 0; i < 4e5; i++) all = [i]");
  const size_t before = js.heap_statistics().used_bytes;
  while (js.collect_while_idle(Duration::zero())) {
  }
  EXPECT_LT(js.heap_statistics().used_bytes, before / 4);
}

TEST(Collector, MemoryThatTheHostReportsDrivesItAndCounts) {
  Isolate js({.heap_limit = 64 * megabyte});
  js.report_memory(40 * megabyte);
  js.eval("for (let i = 0; i < 1e5; i++) globalThis.last = [i]");
  EXPECT_GT(js.heap_statistics().major_collections, 0U);
  js.report_memory(40 * megabyte);
  EXPECT_EQ(js.eval("1").error().kind(), Error::Kind::HeapLimit);
  js.report_memory(-80 * static_cast<int64_t>(megabyte));
  EXPECT_TRUE(js.eval("1"));
}

TEST(Collector, FollowsALongChainThroughAWeakMap) {
  Isolate js;
  js.eval(
      "var map = new WeakMap, first = {}; for (let i = 0, key = first; i < 3e5; i++) map.set(key, key = "
      "{});");
  js.collect_garbage();
  EXPECT_EQ(*js.eval<int>("{ let n = 0; for (let key = first; key = map.get(key); ) n++; n }"), 300000);
  const size_t before = js.heap_statistics().used_bytes;
  js.eval("first = null");
  js.collect_garbage();
  EXPECT_LT(js.heap_statistics().used_bytes, before - (3 * megabyte));
}

TEST(Collector, FreesTheBytecodeOfColdFunctions) {
  Isolate js;
  js.eval(R"(
    var cold = Array.from({ length: 200 }, (_, i) => new Function('o', 'o.a++;'.repeat(200) + '\nreturn new Error(' + i + ')'));
    var errors = cold.map((f) => f({ a: 0 }));
    var outer = () => () => Array.of`a`[0], tag = () => outer()(), template = tag();)");
  js.collect_garbage();
  const size_t before = js.heap_statistics().used_bytes;
  for (int round = 0; round < 8; ++round) js.collect_garbage();
  EXPECT_LT(js.heap_statistics().used_bytes, before / 2);
  EXPECT_TRUE(*js.eval<bool>(
      "tag() === template && /:4:8/.test(errors[0].stack) && /:4:8/.test(cold[1]({ a: 0 }).stack)"));
}

// Without the garbage, whole blocks would be promoted in place, and no site would be sampled.
TEST(Collector, AllocatesPretenuredObjectsInPlace) {
  Options options = with_flags({"trace_gc", "verify_heap"});
  options.heap_limit = 32 * megabyte;
  Isolate js(options);
  if (!js.runs_native_code()) GTEST_SKIP();
  testing::internal::CaptureStdout();
  const Result<bool> is_whole = js.eval<bool>(R"(
    const pretenured = (next, i) => ({ next, i, name: 'n' + (i & 7) });
    for (let round = 0; round < 3; round++) {
      var list = null, garbage;
      for (let i = 0; i < 2e5; i++) list = pretenured(list, i), garbage = [i, i, i, i, i, i];
    }
    for (let i = 2e5; list && list.i == --i && list.name == 'n' + (i & 7); ) list = list.next;
    list === null)",
                                              "list.js");
  const std::string trace = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(*is_whole);
  EXPECT_NE(trace.find("objects from list.js:2"), std::string::npos);
}

}  // namespace
}  // namespace i6
