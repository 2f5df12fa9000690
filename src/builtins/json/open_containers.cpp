#include "builtins/json/open_containers.h"

#include <fmt/core.h>

namespace i6::internal {
namespace {

std::string describe_constructor(Isolate& isolate, JSObject* object) {
  const auto* constructor = peek_property(object, names::constructor).try_as<JSFunction>(isolate);
  const std::string name = constructor == nullptr ? "" : describe(isolate, constructor->shared->name);
  return fmt::format("object with constructor '{}'", name.empty() ? "Object" : name);
}

std::string describe_key(Isolate& isolate, const JsonContainer& holder, Value key) {
  const std::string text = describe(isolate, key);
  if (text.empty()) return "<anonymous>";
  return holder.members.is_smi() ? "index " + text : fmt::format("property '{}'", text);
}

}  // namespace

// It shows the first and last links.
Thrown throw_circular(Isolate& isolate, std::span<const JsonContainer> circle, Value closing_key) {
  const auto line_for = [&](size_t link) {
    return fmt::format("\n    |     {} -> {}", describe_key(isolate, circle[link - 1], circle[link].key),
                       describe_constructor(isolate, circle[link].object.as<JSObject>(isolate)));
  };
  std::string middle;
  if (circle.size() > 1) middle += line_for(1);
  if (circle.size() > 2) middle += line_for(2);
  if (circle.size() > 4) middle += "\n    |     ...";
  if (circle.size() > 3) middle += line_for(circle.size() - 1);
  return throw_type_error(
      isolate,
      "Converting circular structure to JSON\n    --> starting at {}{}\n    --- {} closes the circle",
      describe_constructor(isolate, circle.front().object.as<JSObject>(isolate)), middle,
      describe_key(isolate, circle.back(), closing_key));
}

}  // namespace i6::internal
