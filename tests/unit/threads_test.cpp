// Many isolates on many threads, with all that a process shares between them: the pool of cages, a snapshot,
// a SharedArrayBuffer, ICU, and the threads that compile, mark and watch the time. The `threads` preset finds
// the races that give no wrong answer.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <i6/message.h>

#include <thread>

namespace i6 {
namespace {

using namespace std::chrono_literals;

constexpr int thread_count = 6;
const Options sharing{.time_limit = 1h, .allows_background_work = true};

void on_each_thread(const std::function<void(int index)>& body) {
  std::vector<std::jthread> threads;
  threads.reserve(thread_count);
  for (int index = 0; index < thread_count; ++index) threads.emplace_back(body, index);
}

TEST(Threads, IsolatesCompileAndMarkSideBySide) {
  on_each_thread([](int /*index*/) {
    Isolate js(sharing);
    EXPECT_TRUE(*js.eval<bool>(R"(
      const kept = Array.from({ length: 4e4 }, (_, id) => ({ id, more: [id] }));
      for (let step = 0; step < 4e5; step++) kept[step * 7919 % kept.length] = { id: step, more: [step, step] };
      kept.every(({ id, more }) => more[0] == id))"));
    while (js.collect_while_idle(Duration::zero())) *js.eval("kept.push(kept.shift())");
    EXPECT_GT(js.heap_statistics().major_collections, 0U);
  });
}

TEST(Threads, IsolatesComeAndGoFromOneSnapshot) {
  Isolate origin;
  *origin.eval(
      "function sum(count) { let total = 0; while (count) total += count--; return total; } sum(10)");
  const Snapshot snapshot = *origin.take_snapshot();
  on_each_thread([&](int /*index*/) {
    // Some end while their code is still being compiled.
    for (int round = 0; round < 20; ++round) {
      const int count = round * 2000;
      EXPECT_EQ(*Isolate(snapshot, sharing).eval<int>("sum(" + std::to_string(count) + ")"),
                count / 2 * (count + 1));
    }
  });
}

TEST(Threads, IsolatesFormatAndMatchSideBySide) {
  constexpr const char* script =
      R"([new Date(0).toString(), new Date(0).toLocaleString('de', { timeZone: 'asia/tokyo' }),
    (1234.5).toLocaleString(), 'é'.normalize('NFD').localeCompare('f'), /\p{Lu}/iu.test('é'), 3n ** 200n].join())";
  std::string results[thread_count];
  on_each_thread([&](int index) { results[index] = *Isolate(sharing).eval<std::string>(script); });
  for (const std::string& result : results) EXPECT_EQ(result, *Isolate().eval<std::string>(script));
}

TEST(Threads, EachIsStoppedAtItsOwnTimeLimit) {
  on_each_thread([](int index) {
    Isolate js({.time_limit = 1ms * (index + 1), .allows_background_work = true});
    for (int round = 0; round < 5; ++round)
      EXPECT_EQ(js.eval("for (;;);").error().kind(), Error::Kind::TimeLimit);
  });
}

TEST(Threads, IsolatesTakeTurnsThroughSharedMemory) {
  Isolate origin;
  const Value cells = *origin.eval("var cells = new Int32Array(new SharedArrayBuffer(4)); cells");
  std::vector<Message> messages;
  while (messages.size() < thread_count) messages.push_back(*Message::of(origin, cells));
  on_each_thread([&](int index) {
    Isolate js(sharing);
    const Value take_turns = *js.eval(R"((cells, index, count) => {
      for (let turn = index; turn < 20 * count; turn += count) {
        for (let now; (now = Atomics.load(cells, 0)) != turn; ) Atomics.wait(cells, 0, now);
        Atomics.add(cells, 0, 1);
        Atomics.notify(cells, 0);
      }
    })");
    EXPECT_TRUE(take_turns.call(*messages[index].take(js), index, thread_count));
  });
  EXPECT_EQ(*origin.eval<int>("cells[0]"), 20 * thread_count);
}

}  // namespace
}  // namespace i6
