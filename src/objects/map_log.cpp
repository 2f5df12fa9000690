#include "objects/map_log.h"

#include <fmt/core.h>

namespace i6::internal {
namespace {

std::string describe_transition(const Map* child) {
  switch (child->transition) {
    case Transition::Property: {
      const uint32_t index = child->field_count - 1U;
      return fmt::format("add {} at field {} ({}, {})", name_to_utf8(child->heap(), child->transition_key),
                         index, name_of(child->details_at(index).representation),
                         child->is_in_object(index) ? "in-object" : "out-of-object");
    }
    case Transition::Elements: return fmt::format("change to {}", name_of(child->elements_kind));
    case Transition::Prototype: return "change the prototype";
    case Transition::Dictionary: return "go to dictionary mode";
    case Transition::ReadOnlyLength: return "make the length read-only";
    case Transition::PreventExtensions: return "prevent extensions";
    case Transition::Seal: return "seal";
    case Transition::Freeze: return "freeze";
    default: return "create the function's own properties";
  }
}

}  // namespace

uint32_t Map::id() {
  if (log_id == 0) log_id = ++heap().next_map_id;
  return log_id - 1;
}

std::string name_to_utf8(const Heap& heap, Value name) {
  const auto* symbol = name.try_as<Symbol>(heap);
  if (symbol == nullptr) return name.as<String>(heap)->to_utf8();
  const std::string description =
      symbol->description->is_undefined() ? "" : symbol->description->as<String>(heap)->to_utf8();
  return symbol->is_private() ? description : fmt::format("Symbol({})", description);
}

const char* name_of(Representation representation) {
  static constexpr const char* shown[] = {"smi", "int32", "double", "instance", "reference", "any"};
  static_assert(std::size(shown) == static_cast<size_t>(Representation::Any) + 1);
  return shown[static_cast<size_t>(representation)];
}

void log_root(Map* root, std::string_view owner) {
  fmt::print("[map] class {}: new objects of {}\n", root->id(),
             owner.empty() ? "an anonymous function" : owner);
}

void log_transition(Map* child) {
  const uint32_t parent_id = child->parent->id();
  fmt::print("[map] class {} -> class {}: {}\n", parent_id, child->id(), describe_transition(child));
}

void log_generalization(Map* owner, Representation from, Representation to) {
  fmt::print("[map] class {}: field {} goes from {} to {}{}\n", owner->id(),
             name_to_utf8(owner->heap(), owner->transition_key), name_of(from), name_of(to),
             owner->is(Map::IsDeprecated) ? ", which deprecates the class" : "");
}

void log_normalization(Map* from, const char* reason) {
  fmt::print("[map] class {}: an object leaves for dictionary mode: {}\n", from->id(), reason);
}

}  // namespace i6::internal
