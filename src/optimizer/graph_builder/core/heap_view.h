// What the graph takes from the heap: its constants, and the assumptions that its code will depend on.
//
// Each assumption is registered at once, with a Code cell that has no code yet. If one fails while the rest
// of the compilation runs, that cell is marked invalid and is never installed. Collection is paused during
// building, so cells can be held anywhere.
#pragma once

#include "objects/without_throwing.h"
#include "optimizer/ir/graph.h"
#include "runtime/isolate.h"

namespace i6::internal::ir {

class HeapView {
 public:
  HeapView(Isolate& isolate, Graph& graph, Code* code)
      : isolate_(isolate), graph_(graph), code_(code), constants_(isolate) {}

  Node* constant(Value value);
  Value value_of(const Node* node) const {
    const auto constant = node->data<HeapConstant>();
    return constant.index == HeapConstant::not_listed ? Value::from_bits(constant.bits)
                                                      : constants_[constant.index];
  }
  // Null unless the node is a constant T.
  template <typename T>
  T* constant_as(const Node* node) const {
    return node->op == Op::Constant ? value_of(node).try_as<T>(isolate_) : nullptr;
  }

  void depend_on(Field<Value>& dependents) { add_dependent(dependents, code_); }
  // That the cell stays valid or, if it is constant, keeps its value.
  void depend_on(PropertyCell* cell) { depend_on(cell->dependents); }
  // That the field keeps its representation and constness, and that its maps are not deprecated.
  void depend_on_field(Map* map, uint32_t index) { depend_on(map->field_owner(index)->dependents); }
  // Returns whether an object with this map can be assumed to keep it.
  bool depend_on_stability(Map* map);
  bool depend_on(Realm* realm, Protector protector);

  // Gives the code its table of constants, which follows those that move: see also weak_constants.h.
  // Without one, the code is never installed.
  void finish() {
    FixedArray* table = if_affordable(isolate_, constants_.size() * word_size, [&] {
      return FixedArray::try_of(isolate_, constants_, Generation::Old);
    });
    if (table == nullptr) code_->is_invalid = true;
    code_->constants = table != nullptr ? table : empty_array.as<FixedArray>(isolate_);
  }

 private:
  Isolate& isolate_;
  Graph& graph_;
  Code* code_;
  ValueList constants_;
  HashMap<uint32_t, Node*> nodes_;
};

Types types_of(const Heap& heap, Value value);
Types types_of(const Map* map);

}  // namespace i6::internal::ir
