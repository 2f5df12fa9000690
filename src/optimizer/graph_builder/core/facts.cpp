#include "optimizer/graph_builder/core/facts.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr size_t max_facts = 24;

Region region_of(const Map* map) { return map->type == Type::Array ? Region::ArrayMap : Region::ObjectMap; }

void record(Path& path, Node* object, std::span<Map* const> maps, Node* guard) {
  std::erase_if(path.facts, [&](const MapFact& fact) { return fact.object == object; });
  MapFact fact{.object = object, .count = static_cast<uint8_t>(maps.size()), .guard = guard};
  if (maps.size() > std::size(fact.maps)) return;
  std::ranges::copy(maps, fact.maps);
  if (path.facts.size() == max_facts) path.facts.erase(path.facts.begin());
  path.facts.push_back(fact);
}

}  // namespace

std::optional<Maps> Facts::known_maps(Node* object) {
  const auto fact = std::ranges::find(path_.facts, object, &MapFact::object);
  if (fact != path_.facts.end()) return Maps(fact->all().begin(), fact->all().end());
  if (Map* map = stable_map_of(object)) return Maps{map};
  return std::nullopt;
}

Map* Facts::stable_map_of(const Node* object) {
  if (const auto* known = constant_as<JSObject>(object))
    return heap_.depend_on_stability(known->map()) ? known->map() : nullptr;
  const auto found = object->op == Op::LoadField ? earlier_maps_.find(object) : earlier_maps_.end();
  return found != earlier_maps_.end() && heap_.depend_on_stability(found->second) ? found->second : nullptr;
}

bool Facts::has_only_type(Node* object, Type type) {
  const std::optional<Maps> maps = known_maps(object);
  return maps && std::ranges::all_of(*maps, [&](const Map* map) { return map->type == type; });
}

void Facts::learn_maps(Node* object, std::span<Map* const> maps, Node* guard) {
  record(path_, object, maps, guard);
}

void Facts::recall_facts(const Node* phi, const Node* choice, Node* object) {
  const Vector<Vector<MapFact>>& ways = facts_behind_[phi];
  Maps maps;
  for (size_t index = 0; index < ways.size(); ++index) {
    if (phi->inputs[index] != choice) continue;
    const auto fact = std::ranges::find(ways[index], object, &MapFact::object);
    if (fact == ways[index].end()) return;
    maps.insert(maps.end(), fact->all().begin(), fact->all().end());
  }
  if (!maps.empty() && std::ranges::all_of(maps, [&](Map* map) { return heap_.depend_on_stability(map); }))
    learn_maps(object, maps);
}

void Facts::check_maps(Node* object, const Maps& maps) {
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

Path Facts::split_on_maps(Node* object, const Maps& maps) {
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
  if (!excluded.empty()) record(other, object, excluded, nullptr);
  return other;
}

// Any other node that may have had one of the old maps may be the same object.
void Facts::change_map(Node* object, std::span<Map* const> from, Map* to) {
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

Node* Facts::guarded_by_maps(Node* load, const Node* object) {
  const auto fact = std::ranges::find(path_.facts, object, &MapFact::object);
  if (fact != path_.facts.end()) return guarded_by(load, fact->guard);
  return guarded_by(load, stable_map_of(object) != nullptr ? load : nullptr);
}

}  // namespace i6::internal::ir::graph_builder
