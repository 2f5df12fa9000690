#include "ic/cache_log.h"

#include <fmt/core.h>

#include "bytecode/decoder.h"
#include "objects/map_log.h"
#include "runtime/errors/places.h"

namespace i6::internal {
namespace {

const char* name_of(AccessKind kind) {
  static constexpr const char* shown[] = {"load", "load", "in", "instanceof", "store", "define"};
  return shown[static_cast<size_t>(kind)];
}

std::string class_of(const AccessCase* access) {
  Map* map = access->guarded_map();
  return map->is_object() ? fmt::format("class {}", map->id()) : std::string(name_of(map->type));
}

void log(Isolate& isolate, const char* kind, Value name, CacheState before, CacheState after,
         std::string_view details) {
  const bool is_name = name.is<String>(isolate) || name.is<Symbol>(isolate);
  const std::string shown = is_name ? name_to_utf8(isolate, name) : "[]";
  const ActivationIterator running(isolate);
  fmt::print("[ic] {} {} at {}: {} -> {}{}\n", kind, shown,
             locate_place(running->function->shared, running->offset), name_of(before), name_of(after),
             details);
}

}  // namespace

std::string describe(AccessShape shape) {
  static constexpr const char* locations[] = {"in-object", "out-of-object", "cell", "dictionary"};
  std::string details;
  if (shape.action == Action::LoadElement || shape.action == Action::StoreElement) {
    details = name_of(shape.elements_kind);
  } else if (shape.action == Action::Load || shape.action == Action::CallGetter ||
             (shape.action >= Action::Store && shape.action <= Action::AddField)) {
    details = locations[static_cast<size_t>(shape.location)];
    if (shape.location <= Location::OutOfObject)
      details += fmt::format(", {}", name_of(shape.representation));
  }
  if (shape.allows_missing) details += details.empty() ? "may be missing" : ", may be missing";
  return details.empty() ? name_of(shape.action) : fmt::format("{} ({})", name_of(shape.action), details);
}

void log_state_change(Isolate& isolate, const char* kind, Value name, CacheState before, CacheState after) {
  log(isolate, kind, name, before, after, "");
}

void log_site_update(Isolate& isolate, const PropertySite& site, CacheState before, const AccessCase* added) {
  std::string details = fmt::format("; {}: {}", class_of(added), describe(added->shape()));
  for (const AccessCase* other = added->next; other != nullptr; other = other->next) {
    details += fmt::format("{}{}", other == added->next ? "; also " : ", ", class_of(other));
  }
  log(isolate, name_of(site.state().kind), added->name, before, state_of(site), details);
}

void log_cleaned_site(const Bytecode* bytecode, const PropertySite& site, CacheState before) {
  const SharedFunction* function = bytecode->function;
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    at.for_each_operand([&](OperandKind kind, int32_t index) {
      if (kind != OperandKind::Site || &site_at<PropertySite>(bytecode->feedback, index) != &site) return;
      fmt::print("[ic] {} at {}: {} -> {} after a major collection\n", name_of(site.state().kind),
                 describe_place(function, at.offset()), name_of(before), name_of(state_of(site)));
    });
  }
}

}  // namespace i6::internal
