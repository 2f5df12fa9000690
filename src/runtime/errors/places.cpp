#include "runtime/errors/places.h"

#include <fmt/core.h>

#include "heap/forbidding_scopes.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {

std::string display_name(const SharedFunction* function) {
  for (const Value name : {function->name.get(), function->inferred_name.get()}) {
    const auto* string = name.try_as<String>(function->heap());
    if (string != nullptr && string->length() != 0) return string->to_utf8();
  }
  return function->is(SharedFunction::IsTopLevel) ? "<top level>" : "<anonymous>";
}

std::string describe_place(const SharedFunction* function, uint32_t offset) {
  const NoCollectionScope no_collection(function->heap());
  const Script* script = function->script;
  if (script == nullptr) return "<built-in>";
  const Script::Location location = script->locate_without_allocating(source_position(function, offset));
  const auto* name = script->name->try_as<String>(function->heap());
  return fmt::format("{}:{}:{}", name != nullptr ? name->to_utf8() : "<anonymous>", location.line,
                     location.column);
}

std::string locate_place(const SharedFunction* function, uint32_t offset) {
  if (function->script != nullptr) function->script->locate(0);
  return describe_place(function, offset);
}

}  // namespace i6::internal
