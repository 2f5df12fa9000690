#include <gtest/gtest.h>
#include <i6/i6.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "helpers.h"

namespace i6 {
namespace {

Snapshot snapshot_of(std::string_view source, const Options& options = {}) {
  Isolate js(options);
  *js.eval(source);
  return *js.take_snapshot();
}

TEST(Snapshot, StartsIsolatesThatShareNothing) {
  const Snapshot snapshot = snapshot_of(R"(
    let count = 0;
    const key = {}, weak = new WeakMap([[key, 'w']]), map = new Map([[key, 'm']]);
    const bytes = Uint8Array.of(1, 2, 3), view = new DataView(bytes.buffer, 1);
    const shared = new Int32Array(new SharedArrayBuffer(4)), growing = new ArrayBuffer(1, { maxByteLength: 9 });
    const steps = (function* () { yield 1; yield 2; })();
    steps.next(); Math.random(); Promise.resolve().then(() => count += 10);)");
  Isolate first(snapshot);
  Isolate second(snapshot, with_flags({"verify_heap"}));
  for (Isolate* js : {&first, &second}) {
    js->run_jobs();
    js->release_memory();
    EXPECT_EQ(*js->eval<std::string>("growing.resize(9); [++count, weak.get(key), map.get(key), ++bytes[1], "
                                     "view.getUint8(0), ++shared[0], steps.next().value]"),
              "11,w,m,3,3,1,2");
  }
  EXPECT_NE(*first.eval<double>("Math.random()"), *second.eval<double>("Math.random()"));
}

TEST(Snapshot, KeepsOptimizedCodeAndItsAssumptions) {
  Options options = with_flags({"allow_natives_syntax"});
  if (!Isolate().runs_native_code()) GTEST_SKIP();
  options.allows_background_work = true;
  const Snapshot snapshot = snapshot_of(R"(
    var factor = 2;
    const table = Int32Array.of(5);
    function hot(point) { return point.x * factor + table[0] + +/a+b/.test('aab'); }
    for (let i = 0; i < 1e5; i++) hot({ x: i });)",
                                        options);
  for (int round = 0; round < 3; ++round) {
    Isolate js(snapshot, options);
    EXPECT_EQ(*js.eval<std::string>("[hot({ x: 1 }), %ActiveTierIsTurbofan(hot)]"), "8,true");
    EXPECT_EQ(*js.eval<int>("factor = 3; table[0] = 6; for (let i = 0; i < 1e4; i++) hot({ x: 1 })"), 10);
  }
  EXPECT_EQ(Isolate(snapshot, with_flags({"jitless"})).eval("1").error().kind(), Error::Kind::BadSnapshot);
}

TEST(Snapshot, KeepsModules) {
  Isolate js;
  js.set_module_loader(
      {.read = [](const std::string&) { return "export let n = 0; export const up = () => ++n;"; }});
  js.import_module("counter")->call_method("up");
  Isolate later(*js.take_snapshot());
  later.set_module_loader(
      {.read = [](const std::string&) -> Result<std::string> { return Error("not again"); }});
  EXPECT_EQ(*later.import_module("counter")->call_method<int>("up"), 2);
}

TEST(Snapshot, BindsHostFunctionsAgainByName) {
  const auto bind = [](Isolate& js, int number) {
    js.set("get", [number] { return number; });
    js.set("Box",
           Class<int>().constructor<int>().method("plus", [number](int& self) { return self + number; }));
    js.set_lazily("lazy", [&js, number] { return js.make([number] { return -number; }, "get"); });
  };
  Isolate js;
  bind(js, 1);
  js.eval(
      "const saved = [get, lazy]; get = 'replaced'; Box.prototype.twice = function () { return this.plus() * "
      "2; }");
  const Snapshot snapshot = *js.take_snapshot();
  EXPECT_EQ(*js.eval<int>("saved[0]()"), 1);

  Isolate later(snapshot);
  EXPECT_EQ(later.eval("saved[0]()").error().message(),
            "TypeError: The host function get has not been bound again since the snapshot");
  bind(later, 2);
  constexpr const char* probe = "[saved[0](), saved[1](), get, new Box(3).twice()]";
  EXPECT_EQ(*later.eval<std::string>(probe), "2,-2,replaced,10");

  Isolate latest(*later.take_snapshot());
  bind(latest, 3);
  EXPECT_EQ(*latest.eval<std::string>(probe), "3,-3,replaced,12");
}

TEST(Snapshot, IsRefusedForWhatItCannotKeep) {
  Isolate js;
  js.set("Box", Class<int>().constructor<>());
  js.set("take", [&js] { return js.take_snapshot().error().message(); });
  EXPECT_EQ(*js.eval<std::string>("var box = new Box; take()"),
            "Cannot take a snapshot: a script is running");
  EXPECT_EQ(js.take_snapshot().error().message(),
            "Cannot take a snapshot: an instance of a bound class is alive");
}

TEST(Snapshot, ALargeOneIsMappedFromItsFile) {
  const std::string path = testing::TempDir() + "snapshot" + std::to_string(getpid());
  ASSERT_TRUE(
      snapshot_of("var all = Array.from({ length: 2e5 }, (_, i) => ({ i, text: 'n' + i }))").save(path));
  const Snapshot snapshot = *Snapshot::load(path);
  std::filesystem::remove(path);
  for (int round = 0; round < 2; ++round) {
    Isolate js(snapshot, with_flags({"verify_heap"}));
    EXPECT_EQ(*js.eval<std::string>("all = all.filter(({ i }) => i % 9 == 0); all[1].text += '!'"), "n9!");
    js.release_memory();
    EXPECT_EQ(*js.eval<std::string>("new Array(1e6).join('') + all.at(-1).text"), "n199998");
    js.collect_garbage();
  }
  EXPECT_EQ(Isolate(snapshot, {.heap_limit = 1 << 20}).status().error().kind(), Error::Kind::HeapLimit);
}

TEST(Snapshot, ADamagedFileIsRefused) {
  const std::string path = testing::TempDir() + "damaged" + std::to_string(getpid());
  EXPECT_TRUE(Snapshot::load(path).error().message().ends_with("No such file or directory"));
  const Snapshot snapshot = *Isolate().take_snapshot("label");
  for (int position = 0; position < 72; position += 4) {
    snapshot.save(path);
    EXPECT_EQ(Snapshot::load(path)->label(), "label");
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    const int byte = file.seekg(position).get();
    file.seekp(position).put(static_cast<char>(~byte)).flush();
    EXPECT_EQ(Snapshot::load(path).error().kind(), Error::Kind::BadSnapshot) << position;
  }
  std::filesystem::remove(path);
}

TEST(Snapshot, ItsFileFollowsTheUmaskAndStaysPrivate) {
  const std::string path = testing::TempDir() + "permissions" + std::to_string(getpid());
  const Snapshot snapshot = *Isolate().take_snapshot();
  const auto permissions_under = [&](mode_t mask) {
    const mode_t original = umask(mask);
    EXPECT_TRUE(snapshot.save(path));
    umask(original);
    return static_cast<int>(std::filesystem::status(path).permissions());
  };
  EXPECT_EQ(permissions_under(0002), 0664);
  EXPECT_EQ(permissions_under(0022), 0644);
  EXPECT_EQ(permissions_under(0077), 0600);
  EXPECT_EQ(permissions_under(0022), 0600);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace i6
