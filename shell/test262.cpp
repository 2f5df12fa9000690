// $262, as test262's INTERPRETING.md describes it. Each agent is a thread with a Host of its own.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "host.h"
#include "report.h"

namespace i6::shell {
namespace {

struct Broadcast {
  SharedMemory memory;
  std::string number;  // As a literal, since it may be a BigInt.
};

// What the main thread and its agents tell each other.
class Mailroom {
 public:
  static Mailroom& instance() {
    static Mailroom mailroom;
    return mailroom;
  }

  void add_agent() {
    const std::lock_guard lock(mutex_);
    ++agent_count_;
  }

  // Returns once every agent has taken the message.
  void broadcast(Broadcast message) {
    std::unique_lock lock(mutex_);
    message_ = std::move(message);
    ++message_number_;
    receivers_ = 0;
    changed_.notify_all();
    changed_.wait(lock, [&] { return receivers_ == agent_count_; });
    message_.reset();
  }

  Broadcast receive() {
    thread_local uint32_t last_received = 0;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return message_ && message_number_ != last_received; });
    last_received = message_number_;
    ++receivers_;
    changed_.notify_all();
    return *message_;
  }

  void report(std::string text) {
    const std::lock_guard lock(mutex_);
    reports_.push_back(std::move(text));
  }

  std::optional<std::string> take_report() {
    const std::lock_guard lock(mutex_);
    if (reports_.empty()) return std::nullopt;
    std::string text = std::move(reports_.front());
    reports_.pop_front();
    return text;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Broadcast> message_;
  uint32_t message_number_ = 0;
  uint32_t agent_count_ = 0;
  uint32_t receivers_ = 0;
  std::deque<std::string> reports_;
};

Result<void> run_agent(Host& host, const std::string& source) {
  I6_TRY(set_up(host));
  I6_TRY(host.js.eval(source, "<agent>"));
  return host.run_until_idle();
}

void start_agent(CommandLine line, std::string source) {
  line.options.can_block = true;
  Mailroom::instance().add_agent();
  std::thread([line = std::move(line), source = std::move(source)] {
    Host host(line);
    if (const Result<void> outcome = run_agent(host, source); !outcome)
      exit_now(static_cast<int>(report_error(outcome.error())));
  }).detach();
}

Result<void> broadcast(const Value& buffer, const Value& number) {
  if (number.is_object())
    return Error("Only a primitive can be broadcast with the buffer", Error::Type::TypeError);
  Mailroom::instance().broadcast({I6_TRY(buffer.shared_memory()), number.inspect()});
  return {};
}

Result<Value> receive_broadcast(const Call& call) {
  const Broadcast message = Mailroom::instance().receive();
  const Value arguments[] = {I6_TRY(call.isolate.make_shared_buffer(message.memory)),
                             I6_TRY(call.isolate.eval(message.number))};
  return call[0].apply(arguments);
}

Result<Value> get_report(const Call& call) {
  const std::optional<std::string> text = Mailroom::instance().take_report();
  return text ? call.isolate.make(*text) : nullptr;
}

void sleep(double milliseconds) {
  if (milliseconds > 0) std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(milliseconds));
}

Result<Value> make_agent_object(Host& host) {
  Value agent = I6_TRY(host.js.make_object());
  I6_TRY(
      agent.set("start", [&host](std::string source) { start_agent(host.command_line, std::move(source)); }));
  I6_TRY(agent.set("broadcast", broadcast));
  I6_TRY(agent.set("receiveBroadcast", receive_broadcast));
  I6_TRY(agent.set("report", [](std::string text) { Mailroom::instance().report(std::move(text)); }));
  I6_TRY(agent.set("getReport", get_report));
  I6_TRY(agent.set("sleep", sleep));
  I6_TRY(agent.set("monotonicNow", elapsed_milliseconds));
  I6_TRY(agent.set("leaving", [] {}));  // An agent's thread ends by itself when it has no more to do.
  return agent;
}

Result<Value> create_test262_realm(Host& host) { return I6_TRY(create_realm(host)).get("$262"); }

}  // namespace

Result<void> define_test262_object(Host& host) {
  Isolate& js = host.js;
  const Value object = I6_TRY(js.make_object());
  I6_TRY(object.set("global", js.global()));
  I6_TRY(object.set("createRealm", [&host] { return create_test262_realm(host); }));
  I6_TRY(object.set("evalScript", [&js](const Value& source) { return js.eval_value(source); }));
  I6_TRY(object.set("detachArrayBuffer", [](const Value& buffer) { return buffer.detach(); }));
  I6_TRY(object.set("gc", [&js] { js.collect_garbage(); }));
  I6_TRY(object.set("IsHTMLDDA", js.make_undetectable()));
  I6_TRY(object.set("agent", make_agent_object(host)));
  return js.set("$262", object);
}

}  // namespace i6::shell
