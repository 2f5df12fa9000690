// A server that gives each request an isolate of its own, on several threads. The rules are loaded and warmed
// up once. Every request starts from that snapshot, with its compiled code, and leaves nothing behind.
#include <i6/i6.h>

#include <iostream>
#include <thread>

namespace {

constexpr const char* rules = R"(
  let served = 0;
  async function price(order) {
    let total = 0;
    for (const { count, cents } of order.items) total += count * cents;
    return { total: total + taxOn(total, order.country), served: ++served };
  }
  for (let i = 1; i <= 5000; i++) price({ country: 'DE', items: [{ count: i, cents: 100 }] });
  served = 0;
)";

// Runs before the snapshot, and again in each isolate from it.
i6::Result<void> bind_host(i6::Isolate& js) {
  return js.set("taxOn", [](int64_t cents, const std::string& country) {
    return cents * (country == "DE" ? 19 : 20) / 100;
  });
}

i6::Result<i6::Snapshot> prepare() {
  i6::Isolate js;
  I6_TRY(bind_host(js));
  I6_TRY(js.eval(rules, "rules.js"));
  return js.take_snapshot();
}

i6::Result<i6::Json> serve(const i6::Snapshot& snapshot, const i6::Json& request) {
  i6::Isolate js(snapshot, {.heap_limit = 16 << 20, .time_limit = std::chrono::seconds(5)});
  I6_TRY(bind_host(js));
  return js.await<i6::Json>(js.global().call_method("price", request));
}

}  // namespace

int main() {
  const i6::Result<i6::Snapshot> snapshot = prepare();
  if (!snapshot) {
    std::cerr << snapshot.error().message() << "\n";
    return 1;
  }
  constexpr int thread_count = 4;
  constexpr int requests_each = 250;
  std::vector<std::string> last_answers(thread_count);
  {
    std::vector<std::jthread> threads;
    for (int number = 0; number < thread_count; ++number) {
      threads.emplace_back([&, number] {
        const i6::Json request{R"({"country": "DE", "items": [{"cents": 100, "count": )" +
                               std::to_string(number + 1) + "}]}"};
        for (int i = 0; i < requests_each; ++i) {
          const i6::Result<i6::Json> answer = serve(*snapshot, request);
          last_answers[number] = answer ? answer->text : answer.error().message();
        }
      });
    }
  }
  for (const std::string& answer : last_answers) std::cout << answer << "\n";
}
