#include "host.h"

#include <fmt/core.h>

namespace i6::shell {

Result<void> Host::run_until_idle(std::function<bool()> is_done) {
  return run_event_loop(
      js, {.rejections = command_line.is_test262 ? Rejections::AreIgnored : Rejections::AreErrors,
           .is_done = std::move(is_done),
           .source = &workers});
}

Result<Value> Host::await(const Value& promise, std::string_view name) {
  I6_TRY(run_until_idle([&promise] { return !promise.is_pending(); }));
  if (promise.is_pending()) return Error(fmt::format("The top-level await of {} never finished", name));
  return promise.settled_value();
}

}  // namespace i6::shell
