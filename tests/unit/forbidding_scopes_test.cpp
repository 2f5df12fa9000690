// Each scope aborts a debug build at what it forbids, and at nothing else.
#include "heap/forbidding_scopes.h"

#include <gtest/gtest.h>
#include <i6/i6.h>

#include "api/engine.h"
#include "helpers.h"

namespace i6 {
namespace {

using internal::NoCollectionScope;
using internal::NoInvalidationScope;
using internal::NoScriptScope;

class ForbiddingScopesDeathTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!internal::debug_build) GTEST_SKIP() << "The scopes do nothing in a release build";
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }
  internal::Heap& heap() { return *detail::Engine::of(js).isolate(); }

 public:
  Isolate js{with_flags({"allow_natives_syntax"})};
};

TEST_F(ForbiddingScopesDeathTest, NoCollectionScopeForbidsAllThatCouldCollect) {
  const NoCollectionScope scope(heap());
  EXPECT_DEATH(js.eval("[]"), "may.collect");
  EXPECT_DEATH(js.collect_garbage(), "may.collect");
  EXPECT_DEATH(heap().allocate_pretenured(16), "may.collect");
  EXPECT_DEATH(static_cast<void>(heap().reserve_external(16)), "may.collect");
}

TEST_F(ForbiddingScopesDeathTest, NoScriptScopeForbidsScriptsAndTheHostButNotBuiltIns) {
  js.set("host", [] { return 1; });
  const Value host = *js.eval("host");
  const Value script = *js.eval("() => 1");
  const Value builtin = *js.eval("Math.random");
  const NoScriptScope scope(heap());
  EXPECT_DEATH(script.call(), "may.run_script");
  EXPECT_DEATH(host.call(), "may.run_script");
  EXPECT_TRUE(builtin.call());
}

TEST_F(ForbiddingScopesDeathTest, NoInvalidationScopeForbidsChangesThatCodeDependsOn) {
  const bool is_optimized = *js.eval<bool>(R"(
    var limit = 1, other = 1;
    function read() { return limit; }
    %PrepareFunctionForOptimization(read);
    read();
    %OptimizeFunctionOnNextCall(read);
    read();
    !%ActiveTierIsIgnition(read))");
  if (!is_optimized) GTEST_SKIP() << "There is no optimizer here";
  const NoInvalidationScope scope(heap());
  EXPECT_TRUE(js.eval("other = 2"));
  EXPECT_DEATH(js.eval("limit = 2"), "may.invalidate_code");
}

TEST_F(ForbiddingScopesDeathTest, ScopesNestAndEnd) {
  {
    const NoScriptScope outer(heap());
    {
      const NoScriptScope inner(heap());
    }
    EXPECT_DEATH(js.eval("1"), "may.run_script");
  }
  EXPECT_EQ(*js.eval<int>("1"), 1);
}

}  // namespace
}  // namespace i6
