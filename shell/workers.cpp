#include "workers.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <random>
#include <stdexcept>
#include <thread>

#include "host.h"
#include "memory_watch.h"
#include "report.h"

namespace i6::shell {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// A script that waits for a worker does so in steps of this length.
constexpr Milliseconds waiting_step{10};

// One lock guards every link, so that a thread can wait for any of its links at once.
std::mutex mutex;
std::condition_variable changed;

template <typename Change>
void announce(Change change) {
  const std::lock_guard lock(mutex);
  change();
  changed.notify_all();
}

// A `Worker` in a snapshot keeps its number, which must not stand for a worker of a later process.
double first_number() {
  constexpr int bits_for_index = 20;
  static const double number = std::ldexp(std::random_device()(), bits_for_index);
  return number;
}

Message pop(std::deque<Message>& queue) {
  Message first = std::move(queue.front());
  queue.pop_front();
  return first;
}

}  // namespace

struct Workers::Link {
  // Whether the worker might post a message without first getting one.
  bool is_busy() const { return !has_ended && !must_stop && (!is_asleep || !to_worker.empty()); }

  void stop() {
    announce([this] {
      must_stop = true;
      if (worker != nullptr) worker->terminate();
    });
  }

  Result<void> post(Isolate& js, std::deque<Message>& queue, const Value& value, const Value& transfer) {
    if (!transfer.is_undefined() && !transfer.is_object())
      return Error("The transfer list must be an array", Error::Type::TypeError);
    Message message = I6_TRY(Message::of(js, value, {.transfer = transfer}));
    announce([&] {
      if (!has_ended && !must_stop) queue.push_back(std::move(message));
    });
    return {};
  }

  std::deque<Message> to_worker;
  std::deque<Message> to_parent;
  Isolate* worker = nullptr;  // While it runs.
  bool is_asleep = false;
  bool must_stop = false;
  bool has_ended = false;
};

Workers::~Workers() {
  for (const Child& child : children_) child.link->stop();
}

Result<Value> Workers::make_class() {
  Isolate& js = host_.js;
  const Value functions = I6_TRY(js.make_object());
  I6_TRY(functions.set("read", [&js](const std::string& path) { return read_file_for(js, path); }));
  I6_TRY(functions.set("start", [this](std::string source, std::string name) {
    return start(std::move(source), std::move(name));
  }));
  I6_TRY(functions.set("post", [this](double number, const Value& value, const Value& transfer) {
    Link& link = *child(number).link;
    return link.post(host_.js, link.to_worker, value, transfer);
  }));
  I6_TRY(functions.set("receive", [this](double number) { return receive(*child(number).link); }));
  I6_TRY(functions.set("listen",
                       [this](double number, const Value& listener) { child(number).listener = listener; }));
  I6_TRY(functions.set("stop", [this](double number) {
    child(number).listener = Value();
    child(number).link->stop();
  }));
  I6_TRY(functions.set("hasEnded", [this](double number) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, waiting_step, [&] { return child(number).link->has_ended; });
  }));
  return instantiate_script(js, "./worker.js", functions);
}

Workers::Child& Workers::child(double number) {
  const double index = number - first_number();
  if (index < 0 || index >= static_cast<double>(children_.size()))
    throw std::out_of_range("The worker ended with the process that made the snapshot");
  return children_[static_cast<size_t>(index)];
}

Result<double> Workers::start(std::string source, std::string name) {
  const auto link = std::make_shared<Link>();
  CommandLine line = host_.command_line;
  line.options.can_block = true;
  watch_process_memory(line.options.heap_limit);
  std::thread([link, line = std::move(line), source = std::move(source), name = std::move(name)] {
    watch_process_memory(line.options.heap_limit);
    Host(line).workers.serve(link, source, name);
    announce([&] {
      link->has_ended = true;
      link->to_worker.clear();
    });
  }).detach();
  children_.push_back({link, Value()});
  return first_number() + static_cast<double>(children_.size() - 1);
}

Result<Value> Workers::receive(Link& link) {
  std::unique_lock lock(mutex);
  if (!changed.wait_for(lock, waiting_step, [&] { return !link.to_parent.empty() || !link.is_busy(); }))
    return Value();
  std::optional<Message> message;
  if (!link.to_parent.empty()) message = pop(link.to_parent);
  lock.unlock();
  if (!message) return host_.js.make_array({});
  const Value data = I6_TRY(message->take(host_.js));
  return host_.js.make_array({&data, 1});
}

bool Workers::is_active() {
  if (children_.empty() && parent_ == nullptr) return false;
  const std::lock_guard lock(mutex);
  if (parent_ != nullptr && !parent_->to_worker.empty()) return true;
  return std::ranges::any_of(children_, [](const Child& child) {
    return child.listener.is_function() && (child.link->is_busy() || !child.link->to_parent.empty());
  });
}

std::optional<Workers::Delivery> Workers::take_delivery() {
  if (parent_ != nullptr && !parent_->to_worker.empty()) return Delivery{pop(parent_->to_worker), Value()};
  for (size_t count = 0; count < children_.size(); ++count) {
    const Child& child = children_[next_child_++ % children_.size()];
    if (child.listener.is_function() && !child.link->to_parent.empty())
      return Delivery{pop(child.link->to_parent), child.listener};
  }
  return std::nullopt;
}

Result<void> Workers::handle_event(double milliseconds) {
  std::unique_lock lock(mutex);
  std::optional<Delivery> delivery = take_delivery();
  if (!delivery) {
    changed.wait_for(lock, Milliseconds(milliseconds));
    return {};
  }
  lock.unlock();

  Isolate& js = host_.js;
  Value argument = I6_TRY(delivery->message.take(js));
  if (delivery->listener.is_undefined()) {
    delivery->listener = I6_TRY(js.global().get("onmessage"));
    const Value event = I6_TRY(js.make_object());
    I6_TRY(event.set("data", argument));
    argument = event;
  }
  if (delivery->listener.is_function()) I6_TRY(delivery->listener.apply({&argument, 1}));
  return {};
}

void Workers::serve(std::shared_ptr<Link> parent, const std::string& source, const std::string& name) {
  parent_ = std::move(parent);
  announce([this] {
    parent_->worker = &host_.js;
    if (parent_->must_stop) host_.js.terminate();
  });
  // As in d8, an uncaught error is reported, and the worker goes on to its next task.
  for (Result<void> outcome = run_script(source, name);; outcome = host_.run_until_idle()) {
    if (outcome) {
      if (!sleep_until_message()) break;
      continue;
    }
    const Error::Kind kind = outcome.error().kind();
    if (kind != Error::Kind::Terminated && kind != Error::Kind::TimeLimit) report_error(outcome.error());
    if (kind != Error::Kind::Exception) break;
    // Reporting runs script, which may have used up the termination.
    if (const std::lock_guard lock(mutex); parent_->must_stop) break;
  }
  announce([this] { parent_->worker = nullptr; });
}

Result<void> Workers::run_script(const std::string& source, const std::string& name) {
  Isolate& js = host_.js;
  I6_TRY(set_up(host_));
  I6_TRY(js.set("postMessage", [this](const Value& value, const Value& transfer) {
    return parent_->post(host_.js, parent_->to_parent, value, transfer);
  }));
  I6_TRY(js.set("close", [this] { parent_->stop(); }));
  I6_TRY(js.set("importScripts", js.global().get("load")));
  // It exists, so that strict code can assign to it.
  I6_TRY(js.set("onmessage", nullptr));
  I6_TRY(js.eval(source, name));
  return host_.run_until_idle();
}

// Returns false if the worker is to end instead.
bool Workers::sleep_until_message() {
  const Result<Value> handler = host_.js.global().get("onmessage");
  if (!handler || !handler->is_function()) return false;
  std::unique_lock lock(mutex);
  parent_->is_asleep = true;
  changed.notify_all();
  changed.wait(lock, [this] { return parent_->must_stop || !parent_->to_worker.empty(); });
  parent_->is_asleep = false;
  return !parent_->must_stop;
}

}  // namespace i6::shell
