#include <gtest/gtest.h>
#include <i6/i6.h>

#include <stdexcept>
#include <thread>

#include "helpers.h"

namespace i6 {
namespace {

TEST(Api, CallsHostFunctionsWithConvertedArguments) {
  Isolate js({.heap_limit = 64 << 20});
  js.set("add", [](double a, double b) { return a + b; });
  js.set("greet", [](const std::optional<std::string>& name) { return "hello " + name.value_or("nobody"); });
  EXPECT_EQ(*js.eval<double>("add(1, '2')"), 3);
  EXPECT_EQ(*js.eval<std::string>("[greet(), greet('é'), add.name, add.length]"),
            "hello nobody,hello é,add,2");
  EXPECT_EQ(js.eval("add(Symbol())").error().message(),
            "TypeError: Cannot convert a Symbol value to a number");
}

TEST(Api, CallsScriptFunctions) {
  Isolate js;
  const Value object = *js.make_object();
  object.set("base", 10);
  const Value arguments[] = {1, *js.make("2")};
  EXPECT_EQ(
      *js.eval("(function (a, b) { return this.base + a + b; })")->apply(arguments, object)->to_string(),
      "112");
}

TEST(Api, ReadsAndWritesProperties) {
  Isolate js;
  js.eval("const symbol = Symbol(), list = [1]; class Pair { constructor(a, b) { this.sum = a + b; } }");
  const Value list = *js.get("list");
  list.set(2, "c");
  list.set(*js.get("symbol"), 5);
  EXPECT_EQ(*list.call_method<std::string>("join", "-"), "1--c");
  EXPECT_EQ(*js.eval<int>("list[symbol]"), 5);
  EXPECT_TRUE(list.is_array() && list == *js.eval("list") && list.remove(0) && !*list.has(0));
  EXPECT_FALSE(list.remove("length"));
  EXPECT_EQ(list.call_method("none").error().message(), "TypeError: The property none is not a function");
  EXPECT_EQ(*js.get("Pair")->construct(1, 2)->get<int>("sum"), 3);
}

TEST(Api, CompilesOnceToRunManyTimes) {
  Isolate js;
  EXPECT_EQ(js.compile("a b", "bad.js").error().location()->source_name, "bad.js");
  const Script script = *js.compile("{ let step = 2; var total = (total ?? 0) + (() => step)(); } total");
  for (int run = 1; run < 3000; ++run) ASSERT_EQ(*script.run<int>(), run * 2);
}

TEST(Api, AwaitsPromises) {
  Isolate js;
  const Promise first = *js.make_promise();
  const Promise second = *js.make_promise();
  const Result<Value> sum =
      js.eval("async (a, b) => await a + await b.catch((e) => e.name)")->call(first.value(), second.value());
  EXPECT_EQ(js.await(sum).error().kind(), Error::Kind::Stalled);
  first.resolve("a ");
  first.resolve("too late");
  second.reject(Error("no", Error::Type::TypeError));
  EXPECT_EQ(*js.await<std::string>(sum), "a TypeError");
  EXPECT_EQ(js.await(js.eval("Promise.reject(new Error('why'))")).error().message(), "Error: why");
  EXPECT_TRUE(js.take_unhandled_rejections().empty());
  EXPECT_EQ(*js.await<int>(js.eval("(async () => { for (;;) await 0; })(); (async () => await 7)()")), 7);
}

TEST(Api, RejectionsThatNobodyAsksForDoNotPileUp) {
  Isolate js;
  js.eval("for (let i = 0; i < 2000; i++) Promise.reject(i)");
  js.run_jobs();
  const std::vector<Error> reasons = js.take_unhandled_rejections();
  ASSERT_EQ(reasons.size(), 100U);
  EXPECT_EQ(*reasons[99].value().as<int>(), 99);
}

TEST(Api, AnErrorOutlivesItsIsolate) {
  const Error error = Isolate().eval("(function f() { throw new Error('x'); })()", "a.js").error();
  EXPECT_EQ(error.stack(), "Error: x\n    at f (a.js:1:23)\n    at a.js:1:41");
}

TEST(Api, ErrorsHaveMessagePositionAndStack) {
  Isolate js;
  const Error error = js.eval("\n  throw new RangeError('no')", "plugin.js").error();
  EXPECT_EQ(error.kind(), Error::Kind::Exception);
  EXPECT_EQ(error.message(), "RangeError: no");
  EXPECT_EQ(error.location()->source_name, "plugin.js");
  EXPECT_EQ(error.location()->line, 2U);
  EXPECT_EQ(error.location()->column, 3U);
  EXPECT_EQ(error.stack(), "RangeError: no\n    at plugin.js:2:9");
}

TEST(Api, HostFailuresBecomeScriptErrors) {
  Isolate js;
  js.set("returns", []() -> Result<double> { return Error("a", Error::Type::RangeError); });
  js.set("throws", [] { throw std::runtime_error("b"); });
  js.set("throwsValue", []() -> Result<void> { return Error::from_value(3); });
  EXPECT_EQ(*js.eval<std::string>(
                "[returns, throws, throwsValue].map((f) => { try { f(); } catch (e) { return e; } })"),
            "RangeError: a,Error: b,3");
}

TEST(Api, HandlesSurviveCollections) {
  Isolate js;
  std::vector<Value> objects;
  for (int i = 0; i < 100; ++i) objects.push_back(*js.eval("({ n: " + std::to_string(i) + " })"));
  objects.erase(objects.begin(), objects.begin() + 50);
  js.collect_garbage();
  js.collect_garbage();
  for (int i = 0; i < 50; ++i) EXPECT_EQ(*objects[i].get("n")->to_number(), 50 + i);
}

TEST(Api, MisuseOfHandlesIsAnError) {
  Isolate js;
  Value stale;
  {
    Isolate other;
    stale = *other.make_object();
    EXPECT_EQ(js.set("foreign", stale).error().kind(), Error::Kind::Misuse);
    other.set("holder", [stale] { return stale; });
  }
  EXPECT_EQ(Value(stale).get("x").error().kind(), Error::Kind::Misuse);
  EXPECT_FALSE(Value(1).call());
  EXPECT_EQ(*js.eval<double>("1"), 1);
}

TEST(Api, TerminationPassesThroughHostFunctionsAndDropsJobs) {
  Isolate js;
  js.set("swallow", [&js](const Value& function) {
    js.terminate();
    function.call();
  });
  const Result<Value> result = js.eval(
      "var ran = false; Promise.resolve().then(() => ran = true);"
      "try { swallow(() => { for (;;); }); } finally { ran = true; }");
  EXPECT_EQ(result.error().kind(), Error::Kind::Terminated);
  EXPECT_TRUE(js.run_jobs());
  EXPECT_FALSE(*js.eval<bool>("ran"));
}

TEST(Api, IsolateIsUsableAfterTheHeapLimit) {
  Isolate js({.heap_limit = 16 << 20});
  EXPECT_EQ(js.eval("for (let list; ; ) list = { list };").error().kind(), Error::Kind::HeapLimit);
  EXPECT_EQ(*js.eval<double>("new Array(1e6).join('ab').length"), 1999998);
  EXPECT_EQ(js.eval("for (var kept; ; ) kept = { kept };").error().kind(), Error::Kind::HeapLimit);
  EXPECT_TRUE(js.eval("kept = null"));
  EXPECT_TRUE(js.eval("for (let i = 0; i < 5e5; i++) kept = { kept };"));
}

TEST(Api, IsolateMovesBetweenThreads) {
  Isolate js;
  js.eval("function overflows() { try { (function f() { f(); })(); } catch { return true; } }");
  std::thread([&js] { EXPECT_TRUE(*js.eval<bool>("overflows()")); }).join();
  EXPECT_TRUE(*js.eval<bool>("overflows()"));
}

TEST(Api, LazyGlobalsAreComputedOnceOrNever) {
  Isolate js;
  int count = 0;
  for (const char* name : {"read", "written"}) js.set_lazily(name, [&count] { return Value(++count); });
  EXPECT_EQ(*js.eval<std::string>("written = 5; [read, read, written]"), "1,1,5");
}

TEST(Api, FlagsAreChecked) {
  EngineFlags flags;
  EXPECT_FALSE(flags.set("no_such_flag"));
  EXPECT_FALSE(flags.set("gc_interval", "-1"));
  EXPECT_TRUE(flags.set("expose_gc"));
  EXPECT_TRUE(Isolate({.flags = flags}).global().get("gc")->is_function());
}

TEST(Api, TextIsImportedOnlyIfTheHostAllowsIt) {
  const auto import_text = [](const Options& options) -> Result<std::string> {
    Isolate js(options);
    js.set_module_loader({.read = [](const std::string&) { return "a secret"; }});
    const Result<Value> promise = js.eval("import('file', { with: { type: 'text' } })");
    return I6_TRY(js.await(promise)).get<std::string>("default");
  };
  EXPECT_EQ(import_text({}).error().message(), "TypeError: Import attribute type \"text\" is unsupported");
  EXPECT_EQ(*import_text(with_flags({"text_imports"})), "a secret");
}

TEST(Api, AModulesNameStandsForOneSource) {
  Isolate js;
  js.set_module_loader({.read = [](const std::string&) { return "export default 0"; }});
  constexpr const char* source = "export default ++globalThis.runs";
  js.set("runs", 0);
  for (int round = 0; round < 2; ++round)
    EXPECT_EQ(*js.await(js.eval_module(source, "plugin"))->get<int>("default"), 1);
  EXPECT_EQ(js.eval_module("export default 2", "plugin").error().message(),
            "TypeError: Cannot run the module 'plugin': another source has that name already");
  ASSERT_TRUE(js.import_module("loaded"));
  EXPECT_FALSE(js.eval_module(source, "loaded"));
  EXPECT_FALSE(js.eval_module("export {", "mended"));
  EXPECT_TRUE(js.eval_module("export {}", "mended"));
}

}  // namespace
}  // namespace i6
