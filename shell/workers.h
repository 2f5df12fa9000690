// d8's workers. Each is a thread with a Host of its own, joined to its parent by two queues of messages.
#pragma once

#include <i6/message.h>
#include <i6/web.h>

namespace i6::shell {

struct Host;

// One isolate's ends of such links: to each worker that it has started, and to its parent if it has one.
class Workers final : public EventSource {
 public:
  explicit Workers(Host& host) : host_(host) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  // Stops them.
  ~Workers() override;

  // The class `Worker`, in the current realm.
  Result<Value> make_class();

  // A worker keeps the event loop running while it has an `onmessage` here and might still post to it.
  bool is_active() override;
  Result<void> handle_event(double milliseconds) override;

 private:
  struct Link;
  struct Child {
    std::shared_ptr<Link> link;
    Value listener;
  };
  struct Delivery {
    Message message;
    Value listener;  // Undefined for a message from the parent.
  };

  Child& child(double number);
  Result<double> start(std::string source, std::string name);
  Result<Value> receive(Link& link);
  std::optional<Delivery> take_delivery();

  // These run on the worker's own thread.
  void serve(std::shared_ptr<Link> parent, const std::string& source, const std::string& name);
  Result<void> run_script(const std::string& source, const std::string& name);
  bool sleep_until_message();

  Host& host_;
  std::vector<Child> children_;
  size_t next_child_ = 0;  // They take turns, so that none can drown out the others.
  std::shared_ptr<Link> parent_;
};

}  // namespace i6::shell
