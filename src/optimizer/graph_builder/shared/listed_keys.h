// The keys that `for…in` gives. On an object with the map that listed it, such a key is an own field.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

struct ListedKey {
  Node* index;  // Its number in the list, which is also the field's.
  Node* guard;  // The map that the list belongs to, if any.
};

class ListedKeys {
 public:
  void add(const Node* key, ListedKey listed) { keys_[key] = listed; }
  // Null for any other key.
  const ListedKey* find(const Node* key) const {
    const auto found = keys_.find(key);
    return found != keys_.end() ? &found->second : nullptr;
  }

 private:
  HashMap<const Node*, ListedKey> keys_;
};

}  // namespace i6::internal::ir::graph_builder
