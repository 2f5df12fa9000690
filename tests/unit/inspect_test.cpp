#include <gtest/gtest.h>
#include <i6/i6_c.h>
#include <i6/inspect.h>

#include <thread>

namespace i6 {
namespace {

constexpr const char* slow_script =
    "function check(text) { return /^(a+)+$/.test(text); } check('a'.repeat(22) + '!')";
constexpr const char* finding = "A regular expression backtracks";

bool contains(const Result<std::string>& text, std::string_view part) {
  return text && text->find(part) != std::string::npos;
}

TEST(Inspect, OneRecordingGivesEveryFormat) {
  Isolate js;
  ASSERT_TRUE(start_profiling(js));
  ASSERT_TRUE(js.eval(slow_script, "slow.js"));
  EXPECT_TRUE(contains(explain(js), finding));
  EXPECT_TRUE(contains(explain(js, {.format = ReportFormat::Html}), "<!doctype html>"));
  EXPECT_TRUE(js.parse_json(*explain(js, {.format = ReportFormat::Json})));
  EXPECT_TRUE(contains(cpu_profile(js), "RegExp.prototype.test"));
}

TEST(Inspect, MisuseIsAnError) {
  Isolate js;
  EXPECT_EQ(explain(js).error().kind(), Error::Kind::Misuse);
  ASSERT_TRUE(js.set("start", [&] { return static_cast<bool>(start_profiling(js)); }));
  EXPECT_FALSE(*js.eval<bool>("start()"));
  ASSERT_TRUE(start_profiling(js));
  EXPECT_EQ(start_profiling(js).error().kind(), Error::Kind::Misuse);
  ASSERT_TRUE(discard_profile(js));
  EXPECT_EQ(cpu_profile(js).error().kind(), Error::Kind::Misuse);
}

TEST(Inspect, WarmCodeGoesOnAcrossRecordings) {
  Isolate js;
  ASSERT_TRUE(js.eval(
      "function sum() { let s = 0; for (let i = 0; i < 1e6; i++) s += Math.abs(i % 3); return s; }"
      "function* count() { for (let i = 0; ; i++) yield i; } const counter = count();"
      "function next() { for (let i = 0; i < 9999; i++) counter.next(); return counter.next().value; }"));
  for (int round = 0; round < 6; ++round) {
    EXPECT_EQ(*js.eval<double>("sum()"), 999999);
    EXPECT_EQ(*js.eval<double>("next()"), (round * 10000) + 9999);
    ASSERT_TRUE(round % 2 == 0 ? start_profiling(js) : stop_profiling(js));
  }
}

TEST(Inspect, AHostFunctionCanReport) {
  Isolate js;
  ASSERT_TRUE(js.set("report", [&] { return *explain(js); }));
  ASSERT_TRUE(start_profiling(js));
  EXPECT_TRUE(contains(js.eval<std::string>(std::string(slow_script) + "; report()"), finding));
}

TEST(Inspect, ASnapshotFromUnderTheProfilerRunsWithoutIt) {
  Isolate js;
  ASSERT_TRUE(start_profiling(js));
  ASSERT_TRUE(js.eval(
      "function f() { let n = 0; for (let i = 0; i < 1e5; i++) n += [1, 2].indexOf(2); return n; } f()"));
  Isolate restored(*js.take_snapshot());
  EXPECT_EQ(*restored.eval<double>("f()"), 1e5);
}

TEST(Inspect, IsolatesAreProfiledAtOnce) {
  const auto profile = [] {
    Isolate js;
    ASSERT_TRUE(start_profiling(js));
    ASSERT_TRUE(js.eval(slow_script));
    EXPECT_TRUE(contains(explain(js), finding));
  };
  const std::jthread other(profile);
  profile();
}

TEST(Inspect, SourceMapsAreReadOnlyThroughTheHost) {
  Isolate js;
  ASSERT_TRUE(start_profiling(js));
  ASSERT_TRUE(js.eval(std::string(slow_script) + "\n//# sourceMappingURL=a.map", "out/a.js"));
  EXPECT_TRUE(contains(explain(js), "the host reads no files"));
  const auto read_file = [](const std::string& path) -> Result<std::string> {
    if (path != "out/a.map") return Error("no such file");
    return std::string(R"({"sources": ["../a.ts"], "mappings": "AASA"})");
  };
  EXPECT_TRUE(contains(explain(js, {.read_file = read_file}), " a.ts:10:1, in check"));
}

TEST(Inspect, TheCApiReachesAllThree) {
  i6_isolate* js = i6_isolate_new(nullptr);
  const auto take = [](i6_error* error, i6_text& text) {
    EXPECT_EQ(error, nullptr);
    std::string copy(text.data, text.size);
    i6_text_free(&text);
    return copy;
  };
  i6_text text{};
  ASSERT_EQ(i6_start_profiling(js), nullptr);
  ASSERT_EQ(i6_eval(js, i6_c_text(slow_script), i6_c_text("slow.js"), nullptr), nullptr);
  ASSERT_EQ(i6_stop_profiling(js), nullptr);
  EXPECT_TRUE(contains(take(i6_explain(js, I6_REPORT_JSON, &text), text), R"("kind":"backtracking")"));
  EXPECT_TRUE(contains(take(i6_cpu_profile(js, &text), text), R"("functionName":"check")"));
  ASSERT_EQ(i6_discard_profile(js), nullptr);
  EXPECT_TRUE(contains(take(i6_heap_snapshot(js, &text), text), R"("check")"));
  i6_isolate_free(js);
}

}  // namespace
}  // namespace i6
