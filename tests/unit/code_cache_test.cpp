#include <fmt/core.h>
#include <gtest/gtest.h>
#include <i6/code_cache.h>
#include <i6/hosting.h>
#include <i6/i6.h>
#include <i6/i6_c.h>

#include <map>

#include "helpers.h"

namespace i6 {
namespace {

// Every kind of constant, of scope and of function that a compilation can hold.
constexpr const char* library = R"js(
  function constants() { return [1.5, -0, 2n ** 64n, 123456789012345678901234567890n, 'Ω', 'word', /a+/g].join(); }
  function tagged() { return ((strings) => strings)`a${1}\n`; }
  function counter(start) { let count = start; { const step = 2; return () => (count += step); } }
  function evaluates(hidden) { return eval('hidden * 2'); }
  function mapped(first) { first = 5; return arguments[0]; }
  function* steps() { try { yield 1; } finally { yield 2; } }
  function classes() { return new (class extends (class { #a = 3; get a() { return this.#a; } }) { b = 4; })(); }
  function unused() { return 'late'; }
  function run() {
    const { a, b } = classes();
    return [constants(), tagged().raw, tagged() === tagged(), counter(1)(), evaluates(4), mapped(1), ...steps(), a, b].join();
  }
)js";
constexpr const char* expected =
    "1.5,0,18446744073709551616,123456789012345678901234567890,Ω,word,/a+/g,a,\\n,true,3,8,5,1,2,3,4";

std::string many_functions(int count) {
  std::string source = "var all = [";
  for (int index = 0; index < count; ++index)
    source += fmt::format("() => ({{name{0}: {0}}}).name{0},", index);
  return source + "]; all.reduce((sum, f) => sum + f(), 0)";
}

class CodeCacheTest : public testing::Test {
 public:
  void attach(Isolate& js, size_t threshold = 0) {
    const auto find = [this](const std::string& key) {
      ++lookups;
      const auto found = entries.find(key);
      return found != entries.end() ? std::string_view(found->second) : std::string_view();
    };
    const auto store = [this](const std::string& key, std::string_view entry) {
      ++stores;
      entries[key] = entry;
    };
    ASSERT_TRUE(set_code_cache(js, {.find = find, .store = store, .threshold = threshold}));
  }

  // Returns how many entries it stores. That is none only if the cache has had all that was needed.
  int save(Isolate& js) {
    stores = 0;
    EXPECT_TRUE(save_code_cache(js));
    return stores;
  }

  // The same for a new isolate that runs the library, and calls one of its functions.
  int run_library(const char* function = "run", const char* result = expected, const Options& options = {}) {
    Isolate js(options);
    attach(js);
    EXPECT_TRUE(js.eval(library));
    EXPECT_EQ(*js.global().call_method(function)->to_string(), result);
    return save(js);
  }

  std::string& only_entry() {
    EXPECT_EQ(entries.size(), 1U);
    return entries.begin()->second;
  }

  std::map<std::string, std::string> entries;
  int lookups = 0;
  int stores = 0;
};

TEST_F(CodeCacheTest, ASecondIsolateCompilesNothing) {
  EXPECT_EQ(run_library(), 1);
  EXPECT_EQ(entries.begin()->first.size(), 64U);
  EXPECT_EQ(run_library(), 0);
}

TEST_F(CodeCacheTest, AnEntryIsTheSameWhateverRanItsCode) {
  run_library();
  const std::string first = only_entry();
  entries.clear();
  run_library("run", expected, with_flags({"always_opt"}));
  EXPECT_EQ(only_entry(), first);
}

TEST_F(CodeCacheTest, ReadingSurvivesConstantCollection) {
  Options options = with_flags({"verify_heap"});
  ASSERT_TRUE(options.flags.set("gc_interval", "1"));
  EXPECT_EQ(run_library("run", expected, options), 1);
  EXPECT_EQ(run_library("run", expected, options), 0);
}

TEST_F(CodeCacheTest, AnEntryGrowsAndKeepsWhatItHad) {
  EXPECT_EQ(run_library("unused", "late"), 1);
  EXPECT_EQ(run_library(), 1);
  const std::string both = only_entry();
  entries.clear();
  run_library();
  EXPECT_LT(only_entry().size(), both.size());
  only_entry() = both;
  EXPECT_EQ(run_library("unused", "late"), 0);
}

TEST_F(CodeCacheTest, TheKeyTellsSourcesGoalsAndFlagsApart) {
  constexpr const char* source = "globalThis.kind = typeof this + typeof exports";
  for (const int expected_stores : {4, 0}) {
    Isolate js;
    attach(js);
    EXPECT_EQ(*js.eval<std::string>(source), "objectundefined");
    EXPECT_EQ(*js.eval<std::string>(std::string(source) + "+1"), "objectundefined1");
    ASSERT_TRUE(js.await(js.eval_module(source, "module")));
    EXPECT_EQ(*js.get<std::string>("kind"), "undefinedundefined");
    ASSERT_TRUE(compile_common_js(js, source, "file")->call(1));
    EXPECT_EQ(*js.get<std::string>("kind"), "objectnumber");
    EXPECT_EQ(save(js), expected_stores);
  }
  Isolate with_intrinsics(with_flags({"allow_natives_syntax"}));
  attach(with_intrinsics);
  ASSERT_TRUE(with_intrinsics.eval("%IsSmi(1)"));
  EXPECT_EQ(save(with_intrinsics), 1);
  Isolate without;
  attach(without);
  EXPECT_FALSE(without.eval("%IsSmi(1)"));
}

TEST_F(CodeCacheTest, ModulesKeepTheirImportsAndExports) {
  const std::map<std::string, std::string> sources = {
      {"main", R"(import first, {count as n, add} from 'a'; import * as all from 'b';
                  import data from 'data' with {type: 'json'};
                  await add(); export default [first, n, Object.keys(all), data].join())"},
      {"a", "export default 'a'; export let count = 1; export function add() { count++ }"},
      {"b", "export * from 'a'; export {add as plus} from 'a'; export * as whole from 'a'"},
      {"data", "7"},
      {"wrong", "\nimport {missing} from 'a'"}};
  for (const int expected_stores : {4, 0}) {
    Isolate js;
    attach(js);
    js.set_module_loader(
        {.read = [&](const std::string& name) -> Result<std::string> { return sources.at(name); }});
    EXPECT_EQ(*js.import_module("main")->get<std::string>("default"), "a,2,add,count,plus,whole,7");
    EXPECT_EQ(js.import_module("wrong").error().location()->line, 2U);
    EXPECT_EQ(save(js), expected_stores);
  }
}

TEST_F(CodeCacheTest, ErrorsNameTheSamePlacesUnderAnotherName) {
  constexpr const char* source =
      "const tools = {};\ntools.use = () => tools.missing.x;\n(() => tools.use().y)()";
  for (const std::string name : {"cold.js", "warm.js"}) {
    Isolate js;
    attach(js);
    const std::string stack = js.eval(source, name).error().stack();
    EXPECT_NE(stack.find("tools.use (" + name + ":2:33)"), std::string::npos) << stack;
    EXPECT_EQ(save(js), name == "cold.js" ? 1 : 0);
  }
}

TEST_F(CodeCacheTest, DamagedEntriesAreIgnoredAndReplaced) {
  run_library();
  const std::string sound = only_entry();
  const auto expect_repair = [&](std::string damaged) {
    only_entry() = std::move(damaged);
    EXPECT_EQ(run_library(), 1);
    EXPECT_EQ(only_entry(), sound);
  };
  for (size_t position = 0; position < sound.size(); position += 1 + (position / 8)) {
    expect_repair(sound.substr(0, position));
    std::string flipped = sound;
    flipped[position] ^= 0x10;
    expect_repair(flipped);
  }
  expect_repair(sound + std::string(4, '\0'));
}

TEST_F(CodeCacheTest, TheEntryOfAnotherSourceIsIgnored) {
  run_library();
  Isolate js;
  const auto find = [&](const std::string&) { return std::string_view(only_entry()); };
  ASSERT_TRUE(set_code_cache(js, {.find = find, .store = [](const std::string&, std::string_view) {}}));
  EXPECT_EQ(*js.eval<std::string>("typeof run"), "undefined");
}

TEST_F(CodeCacheTest, AnEntryNeedNotBeAlignedOrLast) {
  run_library();
  std::string shifted = " " + only_entry();
  Isolate js;
  const auto find = [&](const std::string&) { return std::string_view(shifted).substr(1); };
  ASSERT_TRUE(
      set_code_cache(js, {.find = find, .store = [&](const std::string&, std::string_view) { ++stores; }}));
  ASSERT_TRUE(js.eval(library));
  std::ranges::fill(shifted, '?');
  EXPECT_EQ(*js.global().call_method("run")->to_string(), expected);
  EXPECT_EQ(save(js), 0);
}

TEST_F(CodeCacheTest, FlushedFunctionsComeBack) {
  constexpr const char* source = R"(
    var eager = (function (a, b) { let c = 3; return function () { return a * 100 + b * 10 + c; }; });
    function lazy(a) { return () => a + 1; }
    for (var results = [], round = 0; round < 3; round++) {
      results.push(eager(1, 2)(), lazy(round)());
      for (let i = 0; i < 8; i++) gc();
    }
    results.join())";
  for (const int expected_stores : {1, 0}) {
    Isolate js(with_flags({"expose_gc"}));
    attach(js);
    EXPECT_EQ(*js.eval<std::string>(source), "123,1,123,2,123,3");
    EXPECT_EQ(save(js), expected_stores);
  }
}

TEST_F(CodeCacheTest, ASnapshotNeedsNothingFromTheCache) {
  run_library();
  std::optional<Snapshot> snapshot;
  {
    Isolate loaded;
    attach(loaded);
    ASSERT_TRUE(loaded.eval(library));
    snapshot = *loaded.take_snapshot();
  }
  Isolate with_cache(*snapshot);
  attach(with_cache);
  EXPECT_EQ(*with_cache.global().call_method("run")->to_string(), expected);
  EXPECT_EQ(save(with_cache), 0);
  entries.clear();
  Isolate without(*snapshot);
  EXPECT_EQ(*without.eval<std::string>("run() + unused()"), std::string(expected) + "late");
}

TEST_F(CodeCacheTest, SourcesBelowTheThresholdArePassedOver) {
  Isolate js;
  attach(js, 10);
  ASSERT_TRUE(js.eval("1 + 1"));
  EXPECT_EQ(lookups, 0);
  ASSERT_TRUE(js.eval("2 + 2"));
  EXPECT_EQ(lookups, 1);
}

TEST_F(CodeCacheTest, TheHeapLimitHoldsWhileLoading) {
  constexpr int count = 4000;
  const std::string source = many_functions(count);
  {
    Isolate js;
    attach(js);
    ASSERT_TRUE(js.eval(source));
    ASSERT_EQ(save(js), 1);
  }
  // Each isolate keeps all its copies of the functions, until one of the loads is too many.
  for (const size_t megabytes : {2, 8, 12, 16}) {
    Isolate js({.heap_limit = megabytes << 20});
    attach(js);
    ASSERT_TRUE(js.eval("var kept = []"));
    Result<int> sum = 0;
    while ((sum = js.eval<int>(source))) {
      EXPECT_EQ(*sum, count * (count - 1) / 2);
      ASSERT_LT(js.heap_statistics().used_bytes, megabytes << 21);
      js.eval("kept.push(all)");
    }
    // An entry that does not fit is left to the parser, which may refuse the source as too large.
    const Error& error = sum.error();
    EXPECT_TRUE(error.kind() == Error::Kind::HeapLimit || error.message() == "RangeError: Out of memory")
        << error.message();
    EXPECT_TRUE(js.status());
  }
}

TEST_F(CodeCacheTest, WhatWaitsToBeSavedIsBounded) {
  constexpr size_t limit = 16 << 20;
  Isolate js({.heap_limit = limit});
  attach(js);
  for (int index = 0; index < 20000; ++index) ASSERT_TRUE(js.eval(std::to_string(index)));
  EXPECT_GT(save(js), 1000);
  size_t total = 0;
  for (const auto& [key, entry] : entries) total += entry.size();
  EXPECT_LT(total, limit / 8);
  ASSERT_TRUE(js.eval("'one more'"));
  EXPECT_EQ(save(js), 1);
}

TEST_F(CodeCacheTest, FailuresOfTheHostAreErrors) {
  Isolate js;
  const auto find = [](const std::string&) -> std::string_view { throw std::runtime_error("no disk"); };
  ASSERT_TRUE(set_code_cache(js, {.find = find, .store = [](const std::string&, std::string_view) {}}));
  EXPECT_EQ(js.eval("1").error().message(), "Error: no disk");
  ASSERT_TRUE(set_code_cache(js, {}));
  ASSERT_TRUE(js.set("change", [&js] { return set_code_cache(js, {}); }));
  EXPECT_FALSE(js.eval("change()"));
}

TEST_F(CodeCacheTest, WorksThroughTheCApi) {
  const i6_code_cache cache{.find =
                                [](void* test, const char* key) {
                                  const std::string& entry = static_cast<CodeCacheTest*>(test)->entries[key];
                                  return i6_text{entry.data(), entry.size()};
                                },
                            .store =
                                [](void* test, const char* key, i6_text entry) {
                                  ++static_cast<CodeCacheTest*>(test)->stores;
                                  static_cast<CodeCacheTest*>(test)->entries[key].assign(entry.data,
                                                                                         entry.size);
                                },
                            .data = this};
  for (int run = 0; run < 2; ++run) {
    i6_isolate* js = i6_isolate_new(nullptr);
    EXPECT_EQ(i6_set_code_cache(js, &cache), nullptr);
    EXPECT_EQ(i6_eval(js, i6_c_text("if ((() => 6 * 7)() !== 42) throw 0"), i6_c_text("a.js"), nullptr),
              nullptr);
    EXPECT_EQ(i6_save_code_cache(js), nullptr);
    EXPECT_EQ(stores, 1);
    i6_isolate_free(js);
  }
}

}  // namespace
}  // namespace i6
