// Dead cells that lead to all later ones, made through the API. I6_CHAIN_STEPS makes the runs longer.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "helpers.h"

namespace i6 {
namespace {

int step_count() {
  const char* setting = std::getenv("I6_CHAIN_STEPS");  // NOLINT(concurrency-mt-unsafe)
  return setting != nullptr ? static_cast<int>(std::stod(setting)) : 1'500'000;
}

// The parameter is the flag that chooses the tier.
class Chains : public testing::TestWithParam<const char*> {
 protected:
  static Options small_heap() {
    Options options = with_flags({GetParam()});
    options.heap_limit = size_t{16} << 20;
    return options;
  }

  static void run_each_style(const std::string& table, int steps) {
    std::ostringstream source;
    source << std::ifstream(I6_TESTS "/js/heap/chains/_styles.js").rdbuf();
    Isolate lister;
    *lister.eval(source.str());
    const auto names = *lister.eval<std::vector<std::string>>("Object.keys(" + table + ")");
    ASSERT_FALSE(names.empty());
    for (const std::string& name : names) {
      Isolate js(small_heap());
      *js.eval(source.str());
      // The count is no argument of the host's call. Spilled over the lower half of a stale pointer, it would
      // read as an address in the middle of the chain.
      js.set("stepCount", steps);
      const Result<Value> outcome = js.eval("(name) => " + table + "[name](stepCount)")->call(name);
      ASSERT_TRUE(outcome) << name << ": " << outcome.error().message();
      const Result<int> count = js.await<int>(*outcome);
      ASSERT_TRUE(count) << name << ": " << count.error().message();
      EXPECT_EQ(*count, steps) << name;
    }
  }
};

constexpr const char* queue = R"(
  var head = { next: null }, tail = head;
  function tick() {
    for (let i = 0; i < 100; i++) tail = tail.next = { next: null }, head = head.next;
  })";

TEST_P(Chains, AreCollectedInOneCall) { run_each_style("chainStyles", step_count()); }

TEST_P(Chains, AreCollectedAcrossJobs) {
  run_each_style("asyncChainStyles", std::max(step_count() / 10, 1'000'000));
}

TEST_P(Chains, AreCollectedAcrossEntries) {
  Isolate js(small_heap());
  *js.eval(queue);
  const Value tick = *js.get("tick");
  for (int step = 0; step < step_count(); step += 100) ASSERT_TRUE(tick.call()) << step;
}

// Each of these words would name a cell, sooner or later, if the host's frames were scanned.
TEST_P(Chains, AreNotKeptByTheFramesOfTheHost) {
  Isolate js(small_heap());
  *js.eval(queue);
  *js.set("host", [](const Value& tick) -> Result<void> {
    volatile uint32_t words[4096];
    for (uint32_t index = 0; index < std::size(words); ++index) words[index] = 0x20001 + (index * 68);
    for (int step = 0; step < step_count(); step += 100) I6_TRY(tick.call());
    return {};
  });
  const Result<Value> outcome = js.eval("host(tick)");
  EXPECT_TRUE(outcome) << outcome.error().message();
}

INSTANTIATE_TEST_SUITE_P(Tiers, Chains, testing::Values("jitless", "no_opt", "single_threaded"));

}  // namespace
}  // namespace i6
