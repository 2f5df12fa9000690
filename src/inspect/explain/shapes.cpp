#include "inspect/explain/shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "inspect/explain/words.h"
#include "inspect/profile/names.h"
#include "objects/map_log.h"
#include "objects/map_log.h"

namespace i6::internal::explain {
namespace {

constexpr uint32_t max_whole_fields = 7;
constexpr uint32_t max_last_fields = 3;
constexpr size_t max_key_size = 30;

using Words = std::vector<std::string>;

std::string key_text(const Map* map, uint32_t index) {
  return clipped(name_to_utf8(map->heap(), map->key_at(index)), max_key_size);
}

std::string field_text(const Map* map, uint32_t index) {
  const Representation representation = map->details_at(index).representation;
  if (!is_boxed(representation)) return key_text(map, index);
  return key_text(map, index) + ": " + name_of(representation);
}

void add_once(Words& words, std::string word) {
  if (std::ranges::find(words, word) == words.end()) words.push_back(std::move(word));
}

// What the pairs of a set of maps differ in.
struct Comparison {
  Words types, prototypes, missing, reordered, represented, elements;
  bool has_twin_prototypes = false;
  bool has_dictionary = false;
  bool has_other = false;

  void compare(const Map* first, const Map* second) {
    if (!first->is_object() || !second->is_object()) {
      add_once(types, first->is_object() ? "an object" : describe_shape(first));
    } else if (first->prototype != second->prototype) {
      add_once(prototypes, profile::class_name(first));
      has_twin_prototypes = has_twin_prototypes || profile::class_name(first) == profile::class_name(second);
    } else if (first->is(Map::IsDictionary) != second->is(Map::IsDictionary)) {
      has_dictionary = true;
    } else if (first->elements_kind != second->elements_kind) {
      add_once(elements, describe_elements(first->elements_kind));
    } else if (!compare_fields(first, second) && first->field_count == second->field_count) {
      has_other = true;
    }
  }

  // Returns whether it found a difference.
  bool compare_fields(const Map* first, const Map* second) {
    bool differs = false;
    uint32_t last_index = 0;
    for (uint32_t index = 0; index < first->field_count; ++index) {
      const uint32_t other = second->find_field(first->key_at(index));
      Words* list = nullptr;
      if (other == Map::not_found) {
        list = &missing;
      } else if (other < std::exchange(last_index, other)) {
        list = &reordered;
      } else if (field_text(first, index) != field_text(second, other)) {
        list = &represented;
      }
      if (list != nullptr) add_once(*list, key_text(first, index));
      differs = differs || list != nullptr;
    }
    return differs;
  }
};

}  // namespace

std::string describe_elements(ElementsKind kind) {
  if (kind == ElementsKind::Dictionary) return "a dictionary";
  if (kind == ElementsKind::Frozen) return "frozen values";
  if (is_typed(kind)) return name_of(kind);
  const char* values = holds_smis(kind) ? "small integers" : holds_doubles(kind) ? "doubles" : "any values";
  return fmt::format("{}{}", values, is_holey(kind) ? " with holes" : "");
}

std::string describe_shape(const Map* map) {
  switch (map->type) {
    case Type::String: return "a string";
    case Type::Number: return "a number";
    case Type::Symbol: return "a symbol";
    case Type::BigInt: return "a BigInt";
    case Type::Oddball: return "a boolean";
    default: break;
  }
  std::string name = clipped(profile::class_name(map), max_key_size);
  if (map->is(Map::IsWatched)) return "a prototype or a built-in object";
  if (map->is(Map::IsDictionary)) return name + " in dictionary mode";
  if (map->type == Type::Array) {
    name += map->elements_kind == ElementsKind::Dictionary ? " with sparse elements"
                                                           : " of " + describe_elements(map->elements_kind);
  }
  if (map->type != Type::Object && map->field_count == 0) return name;
  // In a long shape, the last fields tell it from its siblings.
  const uint32_t skipped = map->field_count > max_whole_fields ? map->field_count - max_last_fields : 0;
  std::string fields = skipped != 0 ? fmt::format("({} more)", skipped) : "";
  for (uint32_t index = skipped; index < map->field_count; ++index)
    fields += (fields.empty() ? "" : ", ") + field_text(map, index);
  return fmt::format("{}{{{}}}{}", name == "Object" ? "" : name + ' ', fields,
                     map->is(Map::IsNotExtensible) ? ", not extensible" : "");
}

const Map* transition_parent(const Map* map) {
  return map->transition == Transition::None || map->transition == Transition::Instance ? nullptr
                                                                                        : map->parent.get();
}

std::string describe_transition(const Map* map) {
  if (transition_parent(map) == nullptr)
    return map->is_object() ? clipped(profile::class_name(map), max_key_size) : describe_shape(map);
  switch (map->transition) {
    case Transition::Property: return '+' + field_text(map, map->field_count - 1U);
    case Transition::Elements: return fmt::format("[{}]", describe_elements(map->elements_kind));
    case Transition::Prototype: return "new prototype";
    case Transition::Dictionary: return "dictionary";
    case Transition::LazyProperties: return "own properties";
    case Transition::ReadOnlyLength: return "fixed length";
    case Transition::Seal: return "sealed";
    case Transition::Freeze: return "frozen";
    default: return "not extensible";
  }
}

std::vector<Difference> find_differences(std::span<Map* const> maps) {
  Comparison found;
  for (const Map* first : maps) {
    for (const Map* second : maps) {
      if (first != second) found.compare(first, second);
    }
  }
  std::vector<Difference> differences;
  const auto add = [&](const Words& words, const char* kind, std::string_view topic, const char* advice) {
    if (!words.empty())
      differences.push_back({kind, fmt::format("{} ({})", topic, listed(words, 4)), advice});
  };
  add(found.types, "type", "type", "Convert the values to one type before they get here.");
  if (found.has_twin_prototypes && found.prototypes.size() == 1) {
    add(found.prototypes, "prototype", "prototype, although all have one name",
        "Define the class or prototype once, outside the function that makes the objects.");
  } else {
    add(found.prototypes, "prototype", "prototype",
        "Use one class with a field for the kind, or handle each class in a loop of its own.");
  }
  add(found.reordered, "order", "the order of their properties",
      "Add the properties in the same order everywhere.");
  add(found.missing, "extra-property", "properties that only some have",
      "Create every object with all the properties, and leave the unused ones undefined.");
  add(found.represented, "representation", "how a field is stored",
      "Give the field one kind of value from the start: a double field starts as 0.0 or NaN, not as null.");
  add(found.elements, "elements", "their kind of elements",
      "Keep one kind of value in these arrays and leave no holes, or use a typed array.");
  if (found.has_dictionary)
    differences.push_back(
        {"dictionary", "that some are in dictionary mode", "Do not delete or redefine properties."});
  if (found.has_other && differences.empty()) {
    differences.push_back({"construction", "how they were built, although they have the same properties",
                           "Create them all in one place, with one literal or constructor."});
  }
  return differences;
}

}  // namespace i6::internal::explain
