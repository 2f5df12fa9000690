// A hash table whose entries live only as long as their keys: the storage of WeakMap and WeakSet.
//
// It is an EphemeronTable with open addressing. The collector leaves a dead key as Value::cleared(), which is
// just what a removed entry has to look like for probing to go on past it, so the table needs no repair
// afterwards.
#pragma once

#include "objects/js_object.h"

namespace i6::internal {

// CanBeHeldWeakly
inline bool can_be_held_weakly(const Heap& heap, Value value) {
  return value.is<JSObject>(heap) ||
         (value.is<Symbol>(heap) && value.as<Symbol>(heap)->kind() != Symbol::Kind::Registered);
}

// A field of its owner, empty at first.
class WeakTable {
 public:
  // The value of any key, or the hole.
  Value get(Value key) const;
  // The key can be held weakly.
  Completion<void> set(Value key, Value value);
  // The key is there.
  void replace(Value key, Value value) { find(key)[1] = value; }
  // Returns whether the key was there.
  bool remove(Value key);

 private:
  // The key's word, which its value follows; or null.
  Field<Value>* find(Value key) const;
  Completion<void> rebuild();

  Field<EphemeronTable> table_;
};

template <Type Which>
struct JSWeakCollection : ObjectOf<Which> {
  WeakTable table;
};

using JSWeakMap = JSWeakCollection<Type::WeakMap>;
using JSWeakSet = JSWeakCollection<Type::WeakSet>;

}  // namespace i6::internal
