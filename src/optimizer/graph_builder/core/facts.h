// The third layer of the core: what is known about the maps of objects.
//
// A fact lasts until the next effect or, if no object has ever left its maps, for as long as the code does.
#pragma once

#include "optimizer/graph_builder/core/emitter.h"

namespace i6::internal::ir::graph_builder {

class Facts : public Emitter {
 public:
  std::optional<Maps> known_maps(Node* object);
  bool has_only_type(Node* object, Type type);

  void learn_maps(Node* object, std::span<Map* const> maps, Node* guard = nullptr);
  // For a field's value that had this map once. It still does, if the map is stable.
  void learn_earlier_map(Node* load, Map* map) { earlier_maps_[load] = map; }
  // Forgets about each object that may have a map for which `predicate(map)` holds.
  template <typename Predicate>
  void forget_maps_if(Predicate predicate) {
    std::erase_if(path_.facts,
                  [&](const MapFact& fact) { return std::ranges::any_of(fact.all(), predicate); });
  }
  // Where a phi of functions has this value, the object has a map that it had on a way in with that value.
  void recall_facts(const Node* phi, const Node* choice, Node* object);

  void check_maps(Node* object, const Maps& maps);
  [[nodiscard]] Path split_on_maps(Node* object, const Maps& maps);
  void change_map(Node* object, std::span<Map* const> from, Map* to);

  // For a load that is safe from any object with the maps that this one is known to have.
  Node* guarded_by_maps(Node* load, const Node* object);

 protected:
  using Emitter::Emitter;

  // For a phi of functions: the facts on each way into it.
  HashMap<const Node*, Vector<Vector<MapFact>>> facts_behind_;

 private:
  Map* stable_map_of(const Node* object);

  HashMap<const Node*, Map*> earlier_maps_;
};

// Lets a load move, as far as its guard. Folding may have given a constant or an earlier value for the load.
inline Node* guarded_by(Node* load, Node* guard) {
  if (load->guard == nullptr && !load->is(Unscheduled)) load->guard = guard;
  return load;
}

}  // namespace i6::internal::ir::graph_builder
