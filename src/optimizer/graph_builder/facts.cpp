// What is known about the maps of objects. A fact lasts until the next effect or, if no object has ever left
// its maps, for as long as the code does.
#include "optimizer/graph_builder/builder.h"

namespace i6::internal::ir {
namespace {

constexpr size_t max_facts = 24;

bool contains(std::span<Map* const> maps, const Map* map) {
  return std::ranges::find(maps, map) != maps.end();
}

Region region_of(const Map* map) { return map->type == Type::Array ? Region::ArrayMap : Region::ObjectMap; }

}  // namespace

std::optional<Builder::Maps> Builder::known_maps(Node* object) {
  const auto fact = std::ranges::find(path_.facts, object, &MapFact::object);
  if (fact != path_.facts.end()) return Maps(fact->all().begin(), fact->all().end());
  if (has_stable_constant_map(object)) return Maps{heap_.constant_as<JSObject>(object)->map()};
  return std::nullopt;
}

bool Builder::has_only_type(Node* object, Type type) {
  const std::optional<Maps> maps = known_maps(object);
  return maps && std::ranges::all_of(*maps, [&](const Map* map) { return map->type == type; });
}

void Builder::learn_maps(Node* object, std::span<Map* const> maps, Node* guard) {
  std::erase_if(path_.facts, [&](const MapFact& fact) { return fact.object == object; });
  MapFact fact{.object = object, .count = static_cast<uint8_t>(maps.size()), .guard = guard};
  if (maps.size() > std::size(fact.maps)) return;
  std::ranges::copy(maps, fact.maps);
  if (path_.facts.size() == max_facts) path_.facts.erase(path_.facts.begin());
  path_.facts.push_back(fact);
}

void Builder::check_maps(Node* object, const Maps& maps) {
  const std::optional<Maps> known = known_maps(object);
  if (known && std::ranges::all_of(*known, [&](const Map* map) { return contains(maps, map); })) return;
  Nodes inputs{object};
  Region region = Region::None;
  for (Map* map : maps) {
    inputs.push_back(constant(map));
    if (!heap_.depend_on_stability(map))
      region = region == Region::None || region == region_of(map) ? region_of(map) : Region::AnyMap;
  }
  Node* node = graph_.make(Op::CheckMaps, inputs);
  node->reads = region;
  node->guess.reason = DeoptReason::WrongMap;
  learn_maps(object, maps, add(node));
}

// Folding may have given a constant or an earlier value for the load.
Node* Builder::guarded_by(Node* load, Node* guard) {
  if (load->guard == nullptr && !load->is(Unscheduled)) load->guard = guard;
  return load;
}

Node* Builder::guarded_by_maps(Node* load, const Node* object) {
  const auto fact = std::ranges::find(path_.facts, object, &MapFact::object);
  return fact != path_.facts.end() ? guarded_by(load, fact->guard)
                                   : guarded_by(load, has_stable_constant_map(object) ? load : nullptr);
}

bool Builder::has_stable_constant_map(const Node* object) {
  const auto* known = heap_.constant_as<JSObject>(object);
  return known != nullptr && heap_.depend_on_stability(known->map());
}

Builder::Path Builder::split_on_maps(Node* object, const Maps& maps) {
  Maps excluded;
  if (const std::optional<Maps> known = known_maps(object)) {
    std::ranges::copy_if(*known, std::back_inserter(excluded),
                         [&](const Map* map) { return !contains(maps, map); });
    if (excluded.empty()) return {};
  }
  Nodes inputs{object};
  for (const Map* map : maps) inputs.push_back(constant(map));
  Path other = split(Op::BranchMaps, inputs);
  learn_maps(object, maps);
  if (!excluded.empty()) {
    std::swap(path_, other);
    learn_maps(object, excluded);
    std::swap(path_, other);
  }
  return other;
}

// Any other node that may have had one of the old maps may be the same object.
void Builder::change_map(Node* object, std::span<Map* const> from, Map* to) {
  Node* node = graph_.make(Op::StoreField, {object, constant(to)}, FieldAccess{0});
  node->reads = region_of(to);
  node->writes = {region_of(to), Region::AnyMap};
  add(node);
  std::erase_if(path_.facts, [&](const MapFact& fact) {
    const bool are_distinct = fact.object->op == Op::Allocate && object->op == Op::Allocate;
    return !are_distinct &&
           std::ranges::any_of(fact.all(), [&](const Map* map) { return contains(from, map); });
  });
  learn_maps(object, {&to, 1});
}

}  // namespace i6::internal::ir
