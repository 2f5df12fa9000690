// Lets a message name the built-in that is running, where one function serves several.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

inline Value running_method_name(const Heap& heap, const Arguments& arguments) {
  return arguments.function.as<JSFunction>(heap)->shared->name;
}

// "Map.prototype.get", or "get Map.prototype.size" for a getter.
inline std::string qualified_method_name(const Heap& heap, const Arguments& arguments,
                                         std::string_view holder) {
  constexpr std::string_view getter_prefix = "get ";
  std::string name = running_method_name(heap, arguments).as<String>(heap)->to_utf8();
  return name.insert(name.starts_with(getter_prefix) ? getter_prefix.size() : 0, std::string(holder) + '.');
}

}  // namespace i6::internal
