// The layers that an embedder opts in to: web.h, packages.h and message.h.
#include <gtest/gtest.h>
#include <i6/message.h>
#include <i6/packages.h>
#include <i6/web.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <vector>

namespace {

TEST(Host, EachLayerComesOnlyWhenAskedFor) {
  constexpr const char* probe = "`${typeof URL} ${typeof require}`";
  i6::Isolate web;
  i6::Isolate packages;
  EXPECT_EQ(*web.eval<std::string>(probe), "undefined undefined");
  ASSERT_TRUE(i6::define_web_globals(web));
  ASSERT_TRUE(i6::enable_packages(packages));
  EXPECT_EQ(*web.eval<std::string>(probe), "function undefined");
  EXPECT_EQ(*packages.eval<std::string>(probe), "undefined function");
}

TEST(Host, ImportingAUrlNeedsNoWebGlobals) {
  i6::Isolate js;
  ASSERT_TRUE(i6::enable_packages(js));
  const i6::Result<i6::Value> exports =
      js.import_module("data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgNw%3D%3D");
  ASSERT_TRUE(exports) << exports.error().message();
  EXPECT_EQ(*exports->get<int>("default"), 7);
}

TEST(Host, TheLoopRunsTimersThatPrintToTheHost) {
  i6::Isolate js;
  std::string output;
  ASSERT_TRUE(
      i6::define_web_globals(js, {.write = [&](i6::Stream, std::string_view text) { output += text; }}));
  ASSERT_TRUE(
      js.eval("setTimeout(console.log, 1, [1]); setTimeout(() => null.x, 2); setInterval(console.log, 3)"));
  const i6::Result<void> outcome = i6::run_event_loop(js);
  ASSERT_FALSE(outcome);
  EXPECT_TRUE(outcome.error().message().starts_with("TypeError"));
  ASSERT_TRUE(i6::cancel_tasks(js));
  EXPECT_TRUE(i6::run_event_loop(js));
  EXPECT_EQ(output, "[ 1 ]\n");
}

TEST(Host, TextCodecsTakeBuffersThatAreForeignOrDetached) {
  i6::Isolate js;
  ASSERT_TRUE(i6::define_web_globals(js));
  ASSERT_TRUE(js.set("bytes", js.in_new_realm([&] { return js.eval("new Uint8Array(1)"); })));
  EXPECT_EQ(*js.eval<std::string>(R"(
    const decode = (input) => new TextDecoder().decode(input), view = new DataView(bytes.buffer);
    new TextEncoder().encodeInto('a', bytes);
    const before = decode(bytes.buffer);
    bytes.buffer.transfer();
    [before, decode(bytes), decode(view), decode(bytes.buffer)])"),
            "a,,,");
}

TEST(Host, NoCopyOfAnIsolateOrProcessGetsTheSameRandomBytes) {
  i6::Isolate js;
  ASSERT_TRUE(i6::define_web_globals(js));
  const auto next_uuid = [](i6::Isolate& isolate) {
    return *isolate.eval<std::string>("crypto.randomUUID()");
  };
  next_uuid(js);
  const i6::Snapshot snapshot = *js.take_snapshot();
  i6::Isolate restored(snapshot);
  ASSERT_TRUE(i6::define_web_globals(restored));
  EXPECT_NE(next_uuid(restored), next_uuid(js));

  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  const pid_t child = fork();
  const std::string own = next_uuid(js);
  if (child == 0) _exit(write(ends[1], own.data(), own.size()) < 0 ? 1 : 0);
  close(ends[1]);
  std::string childs(own.size(), '\0');
  EXPECT_EQ(read(ends[0], childs.data(), childs.size()), static_cast<ssize_t>(own.size()));
  EXPECT_NE(childs, own);
  close(ends[0]);
  waitpid(child, nullptr, 0);
}

TEST(Host, TheTextOfAUrlCountsTowardTheHeapLimit) {
  i6::Isolate js({.heap_limit = 32 << 20});
  ASSERT_TRUE(i6::define_web_globals(js));
  // Each character becomes nine.
  ASSERT_TRUE(js.eval("var path = '€'.repeat(3e6); path.at(0)"));
  const size_t before = js.heap_statistics().external_bytes;
  EXPECT_FALSE(js.eval("new URL(path, 'https://example.com')"));
  EXPECT_LT(js.heap_statistics().external_bytes, before + (1 << 20));
  EXPECT_EQ(*js.eval<int>("new URL(path.slice(0, 1e5), 'https://example.com').pathname.length"), 900'001);
}

TEST(Host, ReadsExactlyTheNamedFileUpToItsLimit) {
  const std::string path = testing::TempDir() + "five" + std::to_string(getpid());
  std::ofstream(path) << "12345";
  EXPECT_EQ(*i6::read_file(path, 5), "12345");
  EXPECT_FALSE(i6::read_file(path, 4));
  EXPECT_FALSE(i6::read_file(path + '\0' + ".txt"));
  EXPECT_FALSE(i6::read_file("/dev/zero", 100'000));
  unlink(path.c_str());
}

TEST(Host, AMessageOutlivesItsIsolateAndIsTakenOnce) {
  i6::Result<i6::Message> message = [] {
    i6::Isolate sender;
    return i6::Message::of(sender, *sender.eval("new Map([[1n, ['a']]])"));
  }();
  ASSERT_TRUE(message);
  i6::Isolate js;
  EXPECT_EQ(message->take(js)->inspect(), "Map(1) { 1n => [ 'a' ] }");
  EXPECT_EQ(message->take(js).error().kind(), i6::Error::Kind::Misuse);
}

TEST(Host, AMessageCountsTowardTheHeapLimit) {
  i6::Isolate js({.heap_limit = 16 << 20});
  const i6::Result<i6::Message> message = i6::Message::of(js, *js.eval("Array(1e4).fill('x'.repeat(1e6))"));
  ASSERT_FALSE(message);
  EXPECT_EQ(message.error().kind(), i6::Error::Kind::HeapLimit) << message.error().message();
}

TEST(Host, AMessageTakesACopyOfTheHostsOwnBytes) {
  std::vector<uint8_t> bytes(size_t{4} << 20, 1);
  i6::Isolate sender;
  ASSERT_TRUE(sender.set("buffer", *sender.make_buffer(bytes)));
  i6::Result<i6::Message> message =
      i6::Message::of(sender, *sender.eval("buffer"), {.transfer = *sender.eval("[buffer]")});
  ASSERT_TRUE(message);
  bytes[0] = 2;
  i6::Isolate receiver;
  const i6::Value received = *message->take(receiver);
  EXPECT_EQ(received.bytes()->front(), 1);
  EXPECT_LT(sender.heap_statistics().external_bytes, bytes.size());
  EXPECT_GE(receiver.heap_statistics().external_bytes, bytes.size());
}

}  // namespace
