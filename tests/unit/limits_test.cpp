// Scripts that try to get past a limit. bench/runaway/ has many more, with bounds on their time and memory.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include "helpers.h"

namespace i6 {
namespace {

constexpr const char* helpers = R"js(
  var nest = (count, wrap, inner) => { while (count-- > 0) inner = wrap(inner); return inner; };
  var sandwich = (left, middle, right) => left.repeat(5000) + middle + right.repeat(5000);
  var unwind = (depth, statements) => Function(`(function f(n) { n ? f(n - 1) : bottom(); ${statements} })(${depth})`)();
)js";

std::string outcome_of(Isolate& js, const std::string& source) {
  const Result<Value> result = js.eval(std::string(helpers) + source);
  return result ? *result->to_string() : result.error().message();
}

TEST(Limits, MemoryOutsideTheHeapCounts) {
  for (const char* step :
       {"new ArrayBuffer(0, { maxByteLength: 60000 })", "new SharedArrayBuffer(0)", "new ArrayBuffer(0)",
        "Atomics.waitAsync(a.cell ||= new Int32Array(new SharedArrayBuffer(4)), 0, 0).async"}) {
    Isolate js({.heap_limit = 2 << 20});
    EXPECT_EQ(outcome_of(js, std::string("a = []; for (let i = 0; i < 15000; i++) try { a.push(") + step +
                                 "); } catch {}"),
              "The script reached the heap limit")
        << step;
  }
}

TEST(Limits, AHugeRequestLeavesItsObjectAsItWas) {
  for (const char* request : {"a[0] = 0.5", "a[2 ** 30] = 1", "Object.seal(a)", "a.fill(0.5)",
                              "for (const key in a);", "a.sort()", "Object.create(a)"}) {
    Isolate js({.heap_limit = 8 << 20});
    EXPECT_EQ(outcome_of(js, std::string("a = Array(1.5e6).fill(1);") + request), "RangeError: Out of memory")
        << request;
    EXPECT_EQ(outcome_of(js, "a.length + a[0] + a.at(-1)"), "1500002");
  }
}

TEST(Limits, ARecursionIsStoppedOnItsWayBack) {
  for (const char* flag : {"jitless", "always_baseline", "always_opt"}) {
    Isolate js(with_flags({flag}));
    js.set("bottom", [&] { js.terminate(); });
    EXPECT_EQ(outcome_of(js, "var steps = 0; unwind(500, 'steps++;'.repeat(50))"),
              "The script was terminated");
    EXPECT_LE(*js.eval<int>("steps"), 50) << flag;
  }
}

TEST(Limits, DeepNestingIsARangeErrorOnASmallStack) {
  run_with_stack(64 << 10, [] {
    Isolate js;
    for (const char* source : {
             "Function(sandwich('(', '1', ')'))",
             "Function(sandwich('function f() {', '', '}'))",
             "Function('var ' + sandwich('[', 'a', ']') + ' = 0')",
             "JSON.parse(sandwich('[', '', ']'), (key, value) => value)",
             "nest(5000, (inner) => new Proxy({}, inner), {}).x",
             "nest(2000, (inner) => inner.bind(), Object)()",
             "nest(5000, (inner) => [inner], []).flat(Infinity)",
             "String(nest(5000, (inner) => [inner], []))",
             "nest(5000, (inner) => inner.map(Number), [1].values()).next()",
             "(function f() { eval('f()'); })()",
             "(function f() { 'a'.replace(/a/, f); })()",
             "(function f() { String(7n ** 1400n); 'ā'.normalize('NFD'); String(new Date()); f(); })()",
         })
      EXPECT_EQ(outcome_of(js, source), "RangeError: Maximum call stack size exceeded") << source;
    EXPECT_TRUE(outcome_of(js, "RegExp(sandwich('(?:', 'a', ')'))").ends_with("Stack overflow"));
  });
}

TEST(Limits, AGeneratorEndsWithTheScriptThatRanIt) {
  for (const char* tier : {"jitless", "single_threaded"}) {
    Isolate js(with_flags({tier}));
    *js.set("stop", [&] { js.terminate(); });
    const Result<Value> outcome = js.eval(R"(
      function* count() { for (let i = 0; ; i++) { if (i == 5e4) for (stop(); ; ); yield i; } }
      var counter = count();
      function take(generator) { return generator.next().value; }
      for (;;) take(counter))");
    EXPECT_EQ(outcome.error().kind(), Error::Kind::Terminated);
    EXPECT_TRUE(*js.eval<bool>("counter.next().done"));
  }
}

}  // namespace
}  // namespace i6
