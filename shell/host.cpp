#include "host.h"

#include <fmt/core.h>
#include <sys/stat.h>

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

std::string script_name_of(const std::string& path) {
  for (size_t end = path.size(); end != 0 && end != std::string::npos; end = path.rfind('/', end - 1)) {
    struct stat status{};
    if (lstat(path.substr(0, end).c_str(), &status) == 0 && S_ISLNK(status.st_mode))
      return module_name_of(path);
  }
  return path;
}

}  // namespace i6::shell
