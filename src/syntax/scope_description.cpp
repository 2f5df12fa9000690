// The layout: a header, the buckets (each the offset of an entry, or zero), then the entries, each
// followed by its packed name.
#include "syntax/scope_description.h"

#include <bit>
#include <cstring>

namespace i6::internal {

namespace {

struct Header {
  uint32_t slot_count;
  uint32_t object_slot;
  uint32_t bucket_mask;
  ScopeKind kind;
  bool is_strict;
  bool has_object;
  bool has_separate_body;
};

struct Entry {
  uint32_t slot;
  VariableKind kind;
  bool is_assigned;
  bool needs_hole;
  bool is_exported : 1;
  bool is_static : 1;
  uint8_t unused : 6;
};

static_assert(sizeof(Header) % sizeof(uint32_t) == 0);
static_assert(sizeof(Entry) == 2 * sizeof(uint32_t), "Take a new flag out of `unused`");

constexpr uint32_t header_words = sizeof(Header) / sizeof(uint32_t);
constexpr uint32_t entry_words = sizeof(Entry) / sizeof(uint32_t);

template <typename T>
void append(std::vector<uint32_t>& words, const T& value) {
  words.resize(words.size() + (sizeof(T) / sizeof(uint32_t)));
  std::memcpy(words.data() + words.size() - (sizeof(T) / sizeof(uint32_t)), &value, sizeof(T));
}

bool is_described(const Variable& variable) {
  return variable.name != nullptr && variable.location == VariableLocation::Context;
}

Variable* make_slot_variable(Arena& arena, Scope* scope, VariableKind kind, uint32_t slot) {
  auto* variable = arena.make<Variable>();
  variable->scope = scope;
  variable->kind = kind;
  variable->location = VariableLocation::Context;
  variable->index = slot;
  return variable;
}

}  // namespace

std::vector<uint32_t> describe_scope(const Scope& scope) {
  uint32_t count = 0;
  for (const Variable* variable = scope.variables; variable != nullptr; variable = variable->next) {
    if (is_described(*variable)) ++count;
  }
  const uint32_t mask = std::bit_ceil(count + (count / 2) + 1) - 1;
  const bool has_object = scope.object != nullptr;

  std::vector<uint32_t> words;
  append(words, Header{scope.slot_count, has_object ? scope.object->index : 0, mask, scope.kind,
                       scope.is_strict, has_object, scope.has_separate_body});
  words.resize(header_words + mask + 1);
  for (const Variable* variable = scope.variables; variable != nullptr; variable = variable->next) {
    if (!is_described(*variable)) continue;
    uint32_t bucket = name_bucket(variable->name->hash, mask);
    while (words[header_words + bucket] != 0) bucket = (bucket + 1) & mask;
    words[header_words + bucket] = static_cast<uint32_t>(words.size());
    append(words, Entry{variable->index, variable->kind, variable->is_assigned, variable->needs_hole,
                        variable->is_exported, variable->is_static, 0});
    PackedName::append(words, *variable->name);
  }
  return words;
}

Scope* restore_scope(Arena& arena, const uint32_t* description, Scope* parent) {
  const auto& header = *reinterpret_cast<const Header*>(description);
  auto* scope = arena.make<Scope>();
  scope->parent = parent;
  scope->description = description;
  scope->slot_count = header.slot_count;
  scope->kind = header.kind;
  scope->is_strict = header.is_strict;
  scope->has_separate_body = header.has_separate_body;
  if (header.has_object)
    scope->object = make_slot_variable(arena, scope, VariableKind::Hidden, header.object_slot);
  return scope;
}

std::vector<Text> described_slot_names(const uint32_t* description) {
  const auto& header = *reinterpret_cast<const Header*>(description);
  std::vector<Text> names(header.slot_count);
  for (const uint32_t start : std::span(description + header_words, header.bucket_mask + 1)) {
    if (start == 0) continue;
    const uint32_t* found = description + start;
    const uint32_t slot = reinterpret_cast<const Entry*>(found)->slot;
    if (slot < names.size()) names[slot] = PackedName(found + entry_words).text();
  }
  return names;
}

Variable* find_described_variable(Arena& arena, Scope* scope, Name* name) {
  const uint32_t* words = scope->description;
  const uint32_t mask = reinterpret_cast<const Header*>(words)->bucket_mask;
  for (uint32_t i = name_bucket(name->hash, mask); words[header_words + i] != 0; i = (i + 1) & mask) {
    const uint32_t* found = words + words[header_words + i];
    const PackedName packed(found + entry_words);
    if (packed.hash() != name->hash || packed.text() != name->text) continue;
    const auto& entry = *reinterpret_cast<const Entry*>(found);
    Variable* variable = make_slot_variable(arena, scope, entry.kind, entry.slot);
    variable->name = name;
    variable->is_assigned = entry.is_assigned;
    variable->needs_hole = entry.needs_hole;
    variable->is_exported = entry.is_exported;
    variable->is_static = entry.is_static;
    return variable;
  }
  return nullptr;
}

}  // namespace i6::internal
