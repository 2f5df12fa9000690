// What the host copies out of an isolate, or into it, counts toward both limits.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <i6/message.h>

#include <map>
#include <unordered_map>

namespace {

struct Tree {
  std::unique_ptr<Tree> left;
  std::unique_ptr<Tree> right;
};

struct Packet {
  i6::Message message;
};

struct Printed {
  std::string text;
};

// Becomes nested arrays, with 2^depth leaves of which none is kept.
struct Fan {
  int depth;
};

}  // namespace

template <>
struct i6::Converter<Tree> {
  static Result<Tree> from_value(const Value& value) {
    if (!value.is_object()) return Tree();
    Tree tree;
    tree.left = std::make_unique<Tree>(I6_TRY(value.get<Tree>("left")));
    tree.right = std::make_unique<Tree>(I6_TRY(value.get<Tree>("right")));
    return tree;
  }
};

template <>
struct i6::Converter<Packet> {
  static Result<Packet> from_value(const Value& value) {
    Isolate* js = I6_TRY(value.isolate());
    return Packet{I6_TRY(Message::of(*js, value))};
  }
};

template <>
struct i6::Converter<Printed> {
  static Result<Printed> from_value(const Value& value) { return Printed{value.inspect()}; }
};

template <>
struct i6::Converter<Fan> {
  static Result<Value> to_value(Isolate& js, Fan fan) {
    if (fan.depth > 0) I6_TRY(js.make(std::vector<Fan>(2, Fan{fan.depth - 1})));
    return Value();
  }
};

namespace i6 {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

constexpr size_t heap_limit = 8 << 20;
constexpr const char* helpers = R"js(
  var text = 'x'.repeat(1e5);
  var many = (item) => Array(1000).fill(item);
  var keyed = (item) => Object.fromEntries(many(item).map((each, index) => ['key' + index, each]));
  var tree = (depth, node = {}) => depth == 0 ? node : tree(depth - 1, { left: node, right: node });
)js";

template <typename T>
std::optional<Error::Kind> failure_of(const Result<T>& result) {
  if (result) return std::nullopt;
  return result.error().kind();
}

// As a result and as an argument. The isolate then works, with nothing left on the charge.
template <typename T>
void expect_heap_limit(const std::string& source) {
  SCOPED_TRACE(source);
  Isolate js({.heap_limit = heap_limit});
  js.set("take", [](const T&) {});
  ASSERT_TRUE(js.eval(helpers + ("var data = " + source)));
  EXPECT_EQ(failure_of(js.get<T>("data")), Error::Kind::HeapLimit);
  EXPECT_EQ(failure_of(js.eval("try { take(data); } catch {}")), Error::Kind::HeapLimit);
  EXPECT_EQ(js.eval<Texts>("Array(50).fill(text)")->size(), 50U);
  EXPECT_LT(js.heap_statistics().external_bytes, heap_limit / 4);
}

TEST(ConversionLimits, SharedDataCountsOnceForEachCopy) {
  expect_heap_limit<std::map<std::string, std::string>>("keyed(text)");
  expect_heap_limit<std::unordered_map<int, std::string>>("new Map(many(text).entries())");
  expect_heap_limit<std::vector<std::map<std::string, int>>>("many({ [text]: 1 })");
  expect_heap_limit<std::vector<std::map<int, int>>>("many(new Map(many(1).entries()))");
  expect_heap_limit<Texts>("many({ toString: () => text })");
  expect_heap_limit<std::vector<Texts>>("many(many('short'))");
  expect_heap_limit<std::vector<std::vector<std::vector<double>>>>("many(many(many(1)))");
  expect_heap_limit<std::optional<std::vector<std::optional<std::string>>>>("many(text)");
  expect_heap_limit<std::vector<Json>>("many([text])");
  expect_heap_limit<std::vector<Packet>>("many([text])");
  expect_heap_limit<std::vector<Printed>>("many(Array(10).fill(text.slice(0, 5000)))");
  expect_heap_limit<Tree>("tree(40)");
}

TEST(ConversionLimits, OneCopyMustFit) {
  const Options options{.heap_limit = heap_limit};
  EXPECT_EQ(Isolate(options).eval<std::string>("'é'.repeat(2e6)")->size(), 4'000'000U);
  EXPECT_EQ(Isolate(options).eval<std::string>("'é'.repeat(3e6)").error().message(),
            "RangeError: Out of memory");
  EXPECT_FALSE(Isolate(options).eval<Json>("'é'.repeat(2.5e6)"));
}

TEST(ConversionLimits, ACycleIsARangeError) {
  Isolate js;
  EXPECT_EQ(js.eval<Tree>("var node = {}; node.left = node").error().message(),
            "RangeError: Maximum call stack size exceeded");
}

TEST(ConversionLimits, ArgumentsCountUntilTheirCallReturns) {
  Isolate js({.heap_limit = heap_limit});
  js.set("withText", [](std::string_view, const Value& next) { return next.call(); });
  js.set("withList", [](const Texts&, const Value& next) { return next.call(); });
  ASSERT_TRUE(js.eval(helpers));
  for (const std::string call : {"withText(text, next)", "withList([text], next)"}) {
    EXPECT_TRUE(js.eval("var next = () => {}; for (let i = 0; i < 200; i++) " + call));
    EXPECT_EQ(failure_of(js.eval("var depth = 0; next = () => ++depth < 200 && " + call + "; next()")),
              Error::Kind::HeapLimit);
  }
}

TEST(ConversionLimits, WhatIsTakenPieceByPieceDoesNotAddUp) {
  Isolate js({.heap_limit = heap_limit});
  const auto stream = [](const Value& list) {
    return list.for_each([](const Value& item) -> Result<void> {
      I6_TRY(item.as<Texts>());
      return {};
    });
  };
  js.set("stream", [&](const Texts&, const Value& list) { return stream(list); });
  ASSERT_TRUE(js.eval(helpers));
  const Value list = *js.eval("Array(200).fill([text])");
  EXPECT_TRUE(stream(list));
  // A host function has no part in the conversion that made a script call it.
  EXPECT_TRUE(js.eval<Texts>("[{ toString() { stream([], Array(200).fill([text])); } }]"));
  EXPECT_EQ(failure_of(js.convert([&] { return stream(list); })), Error::Kind::HeapLimit);
}

TEST(ConversionLimits, ValuesFromTheHostCount) {
  Isolate js({.heap_limit = heap_limit});
  EXPECT_EQ(failure_of(js.make(Texts(20'000, std::string(1000, 'x')))), Error::Kind::HeapLimit);
  EXPECT_EQ(failure_of(js.make(std::vector<double>(800'000, 0.5))), Error::Kind::HeapLimit);

  Isolate sender;
  Result<Message> message = Message::of(sender, *sender.eval("Array(20000).fill('x'.repeat(1000))"));
  EXPECT_EQ(failure_of(message->take(js)), Error::Kind::HeapLimit);
}

TEST(ConversionLimits, AWholeConversionHasOneTimeLimit) {
  Isolate js;
  ASSERT_TRUE(js.eval(helpers));
  const Value tree = *js.eval("tree(40)");
  const Value slow =
      *js.eval("keyed({ valueOf() { for (const end = Date.now() + 2; Date.now() < end;); } })");
  js.set_time_limit(20ms);
  EXPECT_EQ(failure_of(tree.as<Tree>()), Error::Kind::TimeLimit);
  EXPECT_EQ(failure_of(slow.as<std::map<std::string, double>>()), Error::Kind::TimeLimit);
  EXPECT_EQ(failure_of(js.make(Fan{40})), Error::Kind::TimeLimit);
  js.set_time_limit(Duration::max());
  EXPECT_EQ(*js.eval<int>("1"), 1);
}

TEST(ConversionLimits, AnErrorInAConversionOutlivesItsIsolate) {
  const Error error = Isolate().eval<Texts>("[{ toString() { throw new Error('x'); } }]", "a.js").error();
  EXPECT_TRUE(error.stack().starts_with("Error: x\n    at Object.toString (a.js:1:23)")) << error.stack();
}

TEST(ErrorLimits, ALongLineIsNotCopied) {
  Isolate js({.heap_limit = heap_limit});
  const std::string padding(500'000, ' ');
  ASSERT_TRUE(js.eval(padding + "for (let i = 0; i < 900; i++) Promise.reject(new Error(i));" + padding));
  const std::vector<Error> reasons = js.take_unhandled_rejections();
  ASSERT_EQ(reasons.size(), 900U);
  const SourceLocation place = reasons.back().location().value_or(SourceLocation());
  EXPECT_EQ(place.column, 500'046U);
  EXPECT_EQ(place.line_text.size(), 1024U);
  EXPECT_EQ(place.line_text.substr(place.begin, 9), "new Error");
}

TEST(ErrorLimits, RejectionsStopAtTheHeapLimit) {
  Isolate js({.heap_limit = heap_limit});
  ASSERT_TRUE(
      js.eval(helpers + std::string("for (let i = 0; i < 900; i++) Promise.reject(new Error(text));")));
  const std::vector<Error> reasons = js.take_unhandled_rejections();
  EXPECT_LT(reasons.size(), heap_limit / 100'000);
  EXPECT_EQ(reasons.front().kind(), Error::Kind::Exception);
  EXPECT_EQ(reasons.back().kind(), Error::Kind::HeapLimit);
}

TEST(ErrorLimits, RejectionsStopAtTheTimeLimit) {
  Isolate js;
  ASSERT_TRUE(js.eval("for (let i = 0; i < 900; i++) Promise.reject(i);"));
  js.set_deadline(TimePoint::clock::now());
  const std::vector<Error> reasons = js.take_unhandled_rejections();
  ASSERT_EQ(reasons.size(), 2U);
  EXPECT_EQ(reasons.back().kind(), Error::Kind::TimeLimit);
}

TEST(ErrorLimits, AnErrorCountsForAsLongAsItLives) {
  Isolate js({.heap_limit = heap_limit});
  std::vector<Error> log;
  js.set("attempt", [&](const Value& function) { log.push_back(function.call().error()); });
  ASSERT_TRUE(js.eval(helpers));
  const Value fail = *js.eval("var fail = () => { throw new Error(text); }; fail");
  for (int round = 0; round < 200; ++round) ASSERT_EQ(failure_of(fail.call()), Error::Kind::Exception);
  EXPECT_EQ(failure_of(js.eval("for (let i = 0; i < 200; i++) attempt(fail)")), Error::Kind::HeapLimit);
  EXPECT_LT(log.size(), 100U);
  log.clear();
  EXPECT_EQ(failure_of(fail.call()), Error::Kind::Exception);
}

}  // namespace
}  // namespace i6
