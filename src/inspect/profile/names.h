// What profiles call functions and objects. Nothing here runs script.
#pragma once

#include <string>
#include <unordered_map>

#include "runtime/isolate.h"

namespace i6::internal::profile {

class FunctionNames {
 public:
  explicit FunctionNames(Isolate& isolate);

  // A built-in is named with its owner: "Array.prototype.indexOf".
  std::string of(const SharedFunction* function) const;

 private:
  std::unordered_map<const SharedFunction*, std::string> builtins_;
};

// The name of the constructor of the map's objects, or else "Object".
std::string class_name(const Map* map);
std::string script_name(const Script* script);

}  // namespace i6::internal::profile
