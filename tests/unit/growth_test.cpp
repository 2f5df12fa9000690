// Everything in the heap whose size a script chooses may pass Heap::max_bounded_size, and a refusal leaves it
// whole. A build with assertions checks the bound itself, at each allocation.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include <string>

#include "api/engine.h"
#include "helpers.h"
#include "objects/weak_hash_set.h"
#include "objects/weak_list.h"

namespace i6 {
namespace {

constexpr size_t kilobyte = 1 << 10;
constexpr size_t heap_limit = 512 << 20;
constexpr const char* heap_limit_reached = "The script reached the heap limit";

constexpr const char* helpers = R"js(
  var count = 0, subject, kept = [];
  var all = (length, test) => {
    for (let i = 0; i < length; i++) if (!test(i)) return false;
    return true;
  };
  var array = (length, item) => Array.from({ length }, (_, i) => item(i));
  var list = (length, item) => array(length, item).join();
  var long = (character) => [character.repeat(1.2e6), 'z'].join('');
)js";

std::string outcome_of(Isolate& js, const std::string& source) {
  const Result<Value> result = js.eval(source);
  return result ? *result->to_string() : result.error().message();
}

// While it lives, only so many more bytes fit under the heap limit.
class Shortage {
 public:
  Shortage(Isolate& js, size_t room) : heap_(*detail::Engine::of(js).isolate()) {
    js.collect_garbage();
    const internal::HeapStatistics now = heap_.statistics();
    taken_ = static_cast<ptrdiff_t>(now.limit - now.old_bytes - now.external_bytes - room);
    heap_.count_scratch(taken_);
  }
  Shortage(const Shortage&) = delete;
  Shortage& operator=(const Shortage&) = delete;
  ~Shortage() { heap_.count_scratch(-taken_); }

 private:
  internal::Heap& heap_;
  ptrdiff_t taken_ = 0;
};

std::string outcome_with_room(Isolate& js, size_t room, const std::string& source) {
  const Shortage shortage(js, room);
  return outcome_of(js, source);
}

void set_up(Isolate& js, const std::string& source) {
  ASSERT_EQ(outcome_of(js, helpers + source + "; 'ready'"), "ready");
}

// Something that grows by one with each `step`, for the index `i`. Afterwards `holds` for that index.
struct Table {
  const char* setup;
  const char* step;
  const char* holds;
  int size;  // Enough to pass the bound.
};

constexpr Table tables[] = {
    {"subject = new Map", "subject.set(i, -i)", "subject.get(i) === -i", 70000},
    {"subject = new Set", "subject.add(i)", "subject.has(i)", 70000},
    {"subject = new WeakMap; kept = array(1e5, Object)", "subject.set(kept[i], i)",
     "subject.get(kept[i]) === i", 100000},
    {"subject = new WeakSet; kept = array(1e5, Object)", "subject.add(kept[i])", "subject.has(kept[i])",
     100000},
    {"subject = {}", "subject['k' + i] = i", "subject['k' + i] === i", 200000},
    {"Object.create(subject = {})", "subject['k' + i] = i", "subject['k' + i] === i", 40000},
    {"subject = {}", "Object.defineProperty(subject, 'k' + i, { value: i })", "subject['k' + i] === i",
     40000},
    {"subject = []", "subject[i * 2000] = i", "subject[i * 2000] === i", 40000},
    {"", "kept[i] = Symbol.for(i)", "kept[i] === Symbol.for(i)", 40000},
    {"", "kept[i] = new WeakRef(all)", "kept[i].deref() === all", 600000},
    {"", "kept[i] = new FinalizationRegistry(all)", "kept[i] instanceof FinalizationRegistry", 300000},
    {"subject = new FinalizationRegistry(all); kept = array(1e5, Object)",
     "subject.register(all, i, kept[i])", "subject.unregister(kept[i]) && !subject.register(all, i, kept[i])",
     100000},
    {"subject = new ArrayBuffer(1)", "kept[i] = new Uint8Array(subject)", "kept[i].length === 1", 300000},
    {"", "kept[i] = Object.setPrototypeOf({}, { i })", "kept[i].i === i", 180000},
};

TEST(Growth, ATableThatIsRefusedStaysWholeAndGrowsLater) {
  for (const Table& table : tables) {
    SCOPED_TRACE(table.step);
    Isolate js({.heap_limit = heap_limit});
    set_up(js, table.setup);
    const std::string grow = "for (let i = count; i < " + std::to_string(table.size) + "; count = ++i) " +
                             table.step + "; 'grown'";
    const std::string check = std::string("all(count, (i) => ") + table.holds + ")";
    EXPECT_EQ(outcome_with_room(js, 700 * kilobyte, grow), heap_limit_reached);
    EXPECT_EQ(outcome_of(js, "count > 0 && " + check), "true");
    EXPECT_EQ(outcome_of(js, grow), "grown");
    EXPECT_EQ(outcome_of(js, check), "true");
  }
}

// An expression that needs a cell beyond the bound, and is true if it got one. A refusal leaves `is_whole`
// true.
struct Request {
  const char* setup;
  const char* expression;
  const char* is_whole = "true";
};

void expect_refusal_then_success(const Request& request, Options options = {}) {
  SCOPED_TRACE(request.expression);
  options.heap_limit = heap_limit;
  Isolate js(options);
  set_up(js, request.setup);
  EXPECT_EQ(outcome_with_room(js, 700 * kilobyte, request.expression), heap_limit_reached);
  EXPECT_TRUE(js.status());
  EXPECT_EQ(outcome_of(js, request.is_whole), "true");
  EXPECT_EQ(outcome_of(js, request.expression), "true");
  EXPECT_EQ(outcome_of(js, request.is_whole), "true");
}

TEST(Growth, AnArrayThatCannotBecomeAPrototypeKeepsItsElements) {
  for (const char* expression : {
           "Object.create(subject)[7] === 7",
           "Object.setPrototypeOf(kept, subject)[7] === 7",
           "Object.setPrototypeOf(Math, subject)[7] === 7",
           "({ __proto__: subject })[7] === 7",
           "new Parent()[7] === 7",
           "new (class extends Parent {})()[7] === 7",
           "Reflect.construct(Map, [], Parent)[7] === 7",
           "generate()[7] === 7",
           "Function.prototype.bind.call(new Proxy(Parent, { getPrototypeOf: () => subject }))[7] === 7",
       }) {
    expect_refusal_then_success({R"js(subject = array(1e5, (i) => i);
                                      function Parent() {}
                                      function* generate() {}
                                      Parent.prototype = generate.prototype = subject)js",
                                 expression, "subject.length === 1e5 && all(1e5, (i) => subject[i] === i)"});
  }
}

TEST(Growth, ACopyOfACollectionCanBeRefused) {
  constexpr Request requests[] = {
      {"subject = new Map(array(7e4, (i) => [i, i]))", "new Map(subject).size === 7e4",
       "subject.size === 7e4"},
      {"subject = new Set(array(7e4, Number))", "new Set(subject).size === 7e4", "subject.size === 7e4"},
      {"subject = new Set(array(7e4, Number))", "subject.union(new Set).size === 7e4"},
      {"subject = array(4e4, (i) => 'k' + i)",
       "Reflect.ownKeys(new Proxy({}, { ownKeys: () => subject })).length === 4e4"},
      {"subject = { __proto__: { a: 1 }, ...array(3e5, Number) }",
       "count = 0; for (const key in subject) count++; count === 300001"},
      {"subject = Array(3e5).fill([1])", "Iterator.zip(subject).next().value.length === 3e5"},
      {"subject = `{${list(4e4, (i) => `\"k${i}\": ${i}`)}}`", "JSON.parse(subject).k39999 === 39999"},
      {"subject = `[${list(3e5, () => 1)}]`",
       "JSON.parse(subject, (key, value, context) => value).length === 3e5"},
      // The dictionary is exactly full.
      {"subject = {}; for (let i = 0; i < 1 << 16; i++) subject['k' + i] = i",
       "Error.captureStackTrace(subject), 'stack' in subject", "all(1 << 16, (i) => subject['k' + i] === i)"},
  };
  for (const Request& request : requests) expect_refusal_then_success(request);
}

TEST(Growth, ACopyOfALongStringCanBeRefused) {
  constexpr Request requests[] = {
      {"subject = long('a')", "kept[subject] = 1, Object.keys(kept)[0] === subject"},
      {"subject = long('ā')", "kept[subject] === undefined"},
      {"subject = long('a')", "!Object.hasOwn(kept, subject)"},
      {"subject = long('a')", "Symbol.for(subject).description === subject"},
      {"subject = JSON.stringify(long('ā'))", "JSON.parse(subject).length === 1200001"},
      {"subject = `{\"${long('a')}\": 1}`", "Object.keys(JSON.parse(subject))[0].length === 1200001"},
      {"subject = `{\"\\\\n${long('a')}\": 1}`", "Object.keys(JSON.parse(subject))[0].length === 1200002"},
      {"subject = long('1').slice(0, -1)",
       "JSON.parse(subject, (key, value, { source }) => source) === subject"},
      {"subject = ['$<', long('a'), '>'].join('')",
       "/(?<a>a)/[Symbol.replace].call({ flags: '', exec: (s) => /(?<a>a)/.exec(s) }, 'a', subject) === ''"},
      {"subject = ['(?<', long('a'), '>b)'].join('')",
       "Object.keys(RegExp(subject).exec('b').groups)[0].length === 1200001"},
  };
  for (const Request& request : requests) expect_refusal_then_success(request);
}

TEST(Growth, ACopyOfTheArgumentsCanBeRefused) {
  run_with_stack(64 << 20, [] {
    for (const char* expression : {
             "(function () { return arguments.length; })(...subject) === 3e5",
             "Array.of.bind(null, ...subject)().length === 3e5",
             "Iterator.concat(...subject).next().value === 1",
         })
      expect_refusal_then_success({"subject = Array(3e5).fill([1])", expression}, {.stack_size = 32 << 20});
  });
}

TEST(Growth, AContextOrAGeneratorWithManyVariablesCanBeRefused) {
  run_with_stack(64 << 20, [] {
    // The functions have run, so that what is refused is not their compilation.
    constexpr Request requests[] = {
        {"subject = Function(`var ${list(27e4, (i) => 'v' + i)}; v269999 = 7; return eval('() => "
         "v269999')`); subject()",
         "subject()() === 7"},
        {"subject = Function(`for (let ${list(27e4, (i) => 'v' + i)}, i = 0; i < 2; i++) kept[i] = eval('() "
         "=> i')`); subject()",
         "subject(), kept[0]() === 0 && kept[1]() === 1"},
        {"subject = eval(`(function* () { var ${list(27e4, (i) => 'v' + i)}; yield v269999 = 7; })`); "
         "subject()",
         "subject().next().value === 7"},
    };
    for (const char* flag : {"jitless", "always_opt"}) {
      Options options = with_flags({flag});
      options.stack_size = 32 << 20;
      for (const Request& request : requests) expect_refusal_then_success(request, options);
    }
  });
}

// The refusal comes at another stage with each amount of room.
TEST(Growth, CompilingALargeSourceCanBeRefused) {
  constexpr std::pair<const char*, const char*> sources[] = {
      {"`'${long('a')}'.length`", "1200001"},
      {"`String.raw\\`${long('a')}\\`.length`", "1200001"},
      {"`Object.keys({ ${long('a')}: 1 }).length`", "1"},
      {"`(function ${long('a')}() {}).name.length`", "1200001"},
      {"`(function () { let ${long('a')} = 1; return eval('2'); })()`", "2"},
      {"`[${list(27e4, (i) => i + 0.5)}].length`", "270000"},
      {"`${'try { kept.length; } catch {}'.repeat(14e4)} 1`", "1"},
      {"`var ${list(14e4, (i) => 'v' + i)}; v139999 = 3`", "3"},
      {"`(function () { return eval('var ${list(4e4, (i) => 'v' + i)}; 4'); })()`", "4"},
  };
  for (const auto& [source, result] : sources) {
    SCOPED_TRACE(source);
    Isolate js({.heap_limit = heap_limit});
    set_up(js, std::string("subject = [") + source + ", ''].join(';')");
    for (const size_t room : {700, 2000, 5000, 20000}) {
      const std::string outcome = outcome_with_room(js, room * kilobyte, "(0, eval)(subject)");
      EXPECT_TRUE(outcome == result || outcome == heap_limit_reached ||
                  outcome == "RangeError: Out of memory")
          << outcome;
    }
    EXPECT_EQ(outcome_of(js, "(0, eval)(subject)"), result);
  }
}

TEST(Growth, AModuleMayHaveManyExportsAndLongNames) {
  Isolate js({.heap_limit = heap_limit});
  set_up(js, "");
  const std::string source = outcome_of(js, R"js(
    `export let ${list(27e4, (i) => 'v' + i)}; export { v0 as ${long('a')} }; globalThis.count = 5;`)js");
  EXPECT_TRUE(js.eval_module(source, "large"));
  EXPECT_EQ(outcome_of(js, "count"), "5");
}

TEST(Growth, JobsAndRejectionsThatCannotBeQueuedEndTheScript) {
  expect_refusal_then_success(
      {"subject = Promise.resolve(); kept = array(7e4, () => Promise.withResolvers());"
       "for (const { promise } of kept) promise.then(Object);",
       "for (const { resolve } of kept) resolve(); true"});
  expect_refusal_then_success({"kept = array(6e5, () => Promise.withResolvers().reject)",
                               "for (const reject of kept) reject(); true"});
}

TEST(Growth, OptionalWorkIsSkipped) {
  constexpr Request requests[] = {
      {"subject = new Map(array(3e5, (i) => [i, i]))", "for (let i = 1e5; i < 3e5; i++) subject.delete(i)",
       "subject.size === 1e5 && all(1e5, (i) => subject.get(i) === i)"},
      {"kept = array(2e5, (i) => 'k' + i); subject = {}; for (const key of kept) subject[key] = 1",
       "for (let i = 5e4; i < 2e5; i++) delete subject[kept[i]]", "Object.keys(subject).length === 5e4"},
      {"subject = []; for (let i = 0; i < 2e5; i++) subject[i * 2000] = i",
       "for (let i = 5e4; i < 2e5; i++) delete subject[i * 2000]",
       "all(5e4, (i) => subject[i * 2000] === i)"},
      {"subject = array(1e6, Number)", "subject.length = 2e5",
       "subject.length === 2e5 && all(2e5, (i) => subject[i] === i)"},
      {"subject = eval(`${'\\n'.repeat(3e5)}() => new Error().stack`)", "kept = subject()",
       "kept.includes(':300001:7')"},
  };
  for (const Request& request : requests) {
    SCOPED_TRACE(request.expression);
    Isolate js({.heap_limit = heap_limit});
    set_up(js, request.setup);
    EXPECT_EQ(outcome_with_room(js, 700 * kilobyte, std::string(request.expression) + "; 'done'"), "done");
    EXPECT_EQ(outcome_of(js, request.is_whole), "true");
  }
}

TEST(Growth, AStackTraceIsCutAtTheBound) {
  run_with_stack(64 << 20, [] {
    Isolate js({.stack_size = 48 << 20});
    EXPECT_EQ(outcome_of(js, R"js(Error.stackTraceLimit = Infinity;
                                  Error.prepareStackTrace = (error, calls) => calls.length;
                                  (function f(n) { return n ? f(n - 1) : new Error; })(7e4).stack)js"),
              "65535");
  });
}

TEST(Growth, WeakListsAndSetsOverflowUntilThereIsRoomAgain) {
  using internal::Symbol;
  using internal::WeakHashSet;
  using internal::WeakList;
  Isolate js({.heap_limit = heap_limit});
  EXPECT_TRUE(
      detail::enter(js, [&](internal::Isolate& isolate, detail::Engine&) -> internal::Completion<void> {
        constexpr size_t half = 20000;
        internal::ValueList symbols(isolate);
        while (symbols.size() < 2 * half)
          symbols.push_back(Symbol::create(isolate, internal::Value::undefined()));
        const auto hash_of = [&](const Symbol* symbol) { return hash_of_name(isolate, symbol); };
        internal::Persistent list(isolate);
        internal::Persistent set(isolate, WeakHashSet::create(isolate, 4));
        const auto add_and_check = [&](size_t begin, size_t end) {
          for (size_t index = begin; index < end; ++index) {
            auto* symbol = symbols[index].as<Symbol>(isolate);
            list.set(WeakList::add(list.get(), symbol));
            set.set(set.get().as<WeakHashSet>(isolate)->add(symbol, hash_of));
          }
          size_t found = 0;
          WeakList::for_each<Symbol>(isolate, list.get(), [&](const Symbol* symbol) {
            const auto is_match = [&](const Symbol* other) { return other == symbol; };
            if (set.get().as<WeakHashSet>(isolate)->find<Symbol>(hash_of(symbol), is_match) != nullptr)
              ++found;
          });
          EXPECT_EQ(found, end);
        };
        const auto count_overflowed = [&] {
          return (list.get().as<WeakList>(isolate)->older != nullptr ? 1 : 0) +
                 (set.get().as<WeakHashSet>(isolate)->older != nullptr ? 1 : 0);
        };
        {
          const Shortage shortage(js, 30 * kilobyte);
          add_and_check(0, half);
        }
        EXPECT_EQ(count_overflowed(), 2);
        EXPECT_TRUE(isolate.poll.is_stopping());
        EXPECT_FALSE(isolate.has_exception());
        isolate.poll.withdraw(internal::Interrupt::HeapLimit);
        add_and_check(half, 2 * half);
        EXPECT_EQ(count_overflowed(), 0);
        return {};
      }));
}

}  // namespace
}  // namespace i6
