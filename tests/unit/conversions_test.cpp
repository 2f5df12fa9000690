#include <gtest/gtest.h>
#include <i6/i6.h>
#include <i6/web.h>

#include <map>
#include <random>
#include <unordered_map>

namespace {

struct Celsius {
  double degrees;
};

}  // namespace

template <>
struct i6::Converter<Celsius> {
  static Result<Value> to_value(Isolate& /*unused*/, Celsius celsius) { return celsius.degrees + 273; }
  static Result<Celsius> from_value(const Value& value) { return Celsius{I6_TRY(value.to_number()) - 273}; }
};

namespace i6 {
namespace {

template <typename T>
void expect_round_trip(Isolate& js, const T& original) {
  const Result<T> copy = js.eval("(x) => x")->call<T>(original);
  ASSERT_TRUE(copy) << copy.error().message();
  EXPECT_EQ(*copy, original);
}

TEST(Conversions, IntegersAreExactOrAnError) {
  Isolate js;
  std::mt19937_64 random(1);
  for (int shift = 0; shift < 64; ++shift) {
    expect_round_trip(js, random() >> shift);
    expect_round_trip(js, static_cast<int64_t>(random()) >> shift);
  }
  expect_round_trip(js, INT64_MIN);
  expect_round_trip(js, UINT64_MAX);
  EXPECT_EQ(js.make((int64_t{1} << 53) - 1)->kind(), Value::Kind::Number);
  EXPECT_EQ(js.make(int64_t{1} << 53)->kind(), Value::Kind::BigInt);
  EXPECT_EQ(js.eval<uint8_t>("256").error().message(), "RangeError: 256 is not an integer from 0 to 255");
  for (const char* source : {"1.5", "NaN", "2 ** 63", "2n ** 63n", "-(2n ** 63n) - 1n", "2n ** 64n", "({})"})
    EXPECT_FALSE(js.eval<int64_t>(source)) << source;
  for (const char* source : {"-1", "-1n", "2 ** 64"}) EXPECT_FALSE(js.eval<uint64_t>(source)) << source;
}

TEST(Conversions, ContainersNest) {
  Isolate js;
  expect_round_trip(js, std::vector<std::optional<std::string>>{"é", std::nullopt, std::string("a\0b", 3)});
  expect_round_trip(js, std::map<std::string, std::vector<bool>>{{"__proto__", {true}}, {"1", {}}});
  expect_round_trip(js, std::unordered_map<int, double>{{1, 0.5}, {-2, 3}});
  js.set("numbered", std::map<int, int>{{1, 2}});
  EXPECT_TRUE(*js.eval<bool>("numbered.get(1) === 2"));
  EXPECT_EQ(*js.eval<std::vector<int>>("new Set([3, 4])"), (std::vector{3, 4}));
  EXPECT_FALSE(js.eval<std::vector<int>>("[1, 'x']"));
  EXPECT_FALSE(js.eval<std::vector<int>>("5"));
  EXPECT_EQ(js.eval("(kelvin) => kelvin * 2")->call<Celsius>(Celsius{1})->degrees, 275);
}

TEST(Conversions, AnEndlessIterableReachesTheHeapLimit) {
  Isolate js({.heap_limit = 1 << 20});
  EXPECT_EQ(js.eval<std::vector<double>>("(function* () { for (;;) yield 1; })()").error().kind(),
            Error::Kind::HeapLimit);
}

TEST(Conversions, Json) {
  Isolate js;
  js.set("data", Json{R"({"a": [1, null]})"});
  EXPECT_EQ(js.eval<Json>("({ ...data, b: 'é' })")->text, R"({"a":[1,null],"b":"é"})");
  EXPECT_EQ(js.eval<Json>("NaN")->text, "null");
  EXPECT_TRUE(js.make(Json{"{"}).error().message().starts_with("SyntaxError"));
  EXPECT_FALSE(js.eval<Json>("undefined"));
  EXPECT_FALSE(js.eval<Json>("() => {}"));
}

TEST(Conversions, BuffersAreSharedWithoutCopying) {
  auto bytes = std::make_shared<std::vector<uint8_t>>(4 << 20);
  {
    Isolate js({.heap_limit = 1 << 20});
    js.set("buffer", js.make_buffer(*bytes, bytes));
    js.eval("new Uint8Array(buffer)[1] = 7");
    EXPECT_EQ((*bytes)[1], 7);
    EXPECT_EQ(js.get("buffer")->bytes()->data(), bytes->data());
    EXPECT_EQ(bytes.use_count(), 2);
  }
  EXPECT_EQ(bytes.use_count(), 1);
}

TEST(Conversions, LentBytesNeverMoveToAnotherBuffer) {
  for (const std::string transfer :
       {"buffer.transfer()", "buffer.transferToFixedLength()", "buffer.transfer(9)",
        "structuredClone(buffer, { transfer: [buffer] })",
        "structuredClone(new DataView(buffer), { transfer: [buffer] }).buffer"}) {
    const auto bytes = std::make_shared<std::vector<uint8_t>>(1000, 1);
    Isolate js;
    ASSERT_TRUE(define_web_globals(js));
    const Value buffer = *js.make_buffer(*bytes, bytes);
    js.set("buffer", buffer);
    ASSERT_TRUE(js.eval("var kept = new Uint8Array(" + transfer + ")")) << transfer;
    ASSERT_TRUE(buffer.detach());
    EXPECT_EQ(bytes.use_count(), 1) << transfer;
    (*bytes)[0] = 2;
    EXPECT_EQ(*js.eval<int>("kept[1] = 3; kept[0]"), 1) << transfer;
    EXPECT_EQ((*bytes)[1], 1) << transfer;
  }
}

TEST(Conversions, ACopyOfLentBytesMustFitUnderTheHeapLimit) {
  std::vector<uint8_t> bytes(8 << 20);
  Isolate js({.heap_limit = 4 << 20});
  js.set("buffer", js.make_buffer(bytes));
  EXPECT_EQ(js.eval("buffer.transfer()").error().message(), "RangeError: Out of memory");
  EXPECT_EQ(js.get("buffer")->bytes()->data(), bytes.data());
}

struct Point {
  Point(double across, double up) : x(across), y(up) {}
  double dot(const Point& other) const { return (x * other.x) + (y * other.y); }
  void scale(double factor) noexcept { x *= factor; }

  double x;
  const double y;
};

Class<Point> point_class() {
  return Class<Point>()
      .constructor<double, double>()
      .method("dot", &Point::dot)
      .method("scale", &Point::scale)
      .method("count", [](Point&, const Call& call) { return call.arguments.size(); })
      .static_method("origin", [] { return std::make_shared<Point>(0, 0); })
      .property("x", &Point::x)
      .property("y", &Point::y);
}

TEST(Classes, HaveConstructorMethodsAndProperties) {
  Isolate js;
  js.set("Point", point_class());
  EXPECT_EQ(*js.eval<std::string>(R"(
    class Named extends Point { name = 'n'; }
    var p = new Named(1, 2);
    p.scale(3); p.x += 1; p.y = 9;
    [p.dot(new Point(1, 1)), p.name, p.count(1, 2), Point.origin() instanceof Point, Point.name, Point.length])"),
            "6,n,2,true,Point,2");
  EXPECT_EQ((*js.get<std::shared_ptr<Point>>("p"))->x, 4);
  EXPECT_EQ(js.eval("p.dot({})").error().message(), "TypeError: #<Object> is not an instance of Point");
  EXPECT_EQ(js.eval("Point(1, 2)").error().message(),
            "TypeError: Class constructor Point cannot be invoked without 'new'");
  EXPECT_FALSE(js.eval("Point.prototype.x"));
  EXPECT_FALSE(js.eval("p.scale.call(1, 1)"));
}

TEST(Classes, AreToldApart) {
  Isolate js;
  EXPECT_EQ(js.make(std::make_shared<Point>(1, 2)).error().kind(), Error::Kind::Misuse);
  js.set("Point", point_class());
  js.set("Text", Class<std::string>());
  js.set("text", std::make_shared<std::string>());
  EXPECT_FALSE(js.eval("new Point(1, 2).dot(text)"));
  EXPECT_EQ(js.eval("new Text").error().message(), "TypeError: Text has no constructor");
}

TEST(Classes, EachRealmHasItsOwn) {
  std::vector<int> finalized(3);
  {
    Isolate js;
    std::vector<Value> checks;
    const auto bind = [&]() -> Result<Value> {
      js.set("Point", point_class().finalizer([&, realm = checks.size()](Point&) { ++finalized[realm]; }));
      checks.push_back(
          I6_TRY(js.eval("() => Point.origin() instanceof Point && new Point(0, 0) instanceof Point")));
      return Value();
    };
    ASSERT_TRUE(js.in_new_realm(bind) && bind() && js.in_new_realm(bind));
    js.release_memory();
    for (const Value& check : checks) EXPECT_TRUE(*check.call<bool>());
    // A realm without the class gets that of the default realm.
    js.set("foreign", js.in_new_realm([&] { return js.make(std::make_shared<Point>(0, 0)); }));
    EXPECT_TRUE(*js.eval<bool>("foreign instanceof Point"));
  }
  EXPECT_EQ(finalized, (std::vector{2, 3, 2}));
}

TEST(Classes, DoNotKeepTheirRealmAlive) {
  const auto witness = std::make_shared<int>();
  Isolate js;
  js.set("Point", point_class());
  for (int round = 0; round < 20; ++round)
    js.in_new_realm([&] { return js.make(js.set("Point", point_class().finalizer([witness](Point&) {}))); });
  js.collect_garbage();
  EXPECT_EQ(witness.use_count(), 1);
}

TEST(Classes, EachInstanceIsFinalizedOnce) {
  int finalized = 0;
  {
    Isolate js;
    js.set("Point", point_class().finalizer([&](Point&) { ++finalized; }));
    js.eval("var kept = new Point(0, 0); for (let i = 1; i < 1000; i++) new Point(i, i);");
    js.collect_garbage();
    EXPECT_GT(finalized, 900);
    EXPECT_LT(finalized, 1000);
  }
  EXPECT_EQ(finalized, 1000);
}

}  // namespace
}  // namespace i6
