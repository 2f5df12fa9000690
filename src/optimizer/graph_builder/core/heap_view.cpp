#include "optimizer/graph_builder/core/heap_view.h"

namespace i6::internal::ir {

Types types_of(const Map* map) {
  switch (map->type) {
    case Type::String: return types::string;
    case Type::Symbol: return types::symbol;
    case Type::Number: return types::boxed_number;
    case Type::BigInt: return types::bigint;
    case Type::Oddball: return types::nullish | types::boolean;
    case Type::Internal: return types::internal;
    default: return map->is(Map::IsCallable) ? types::function | types::undetectable : types::plain_object;
  }
}

Types types_of(const Heap& heap, Value value) {
  if (value.is_smi()) return types::smi;
  if (value.is_boolean()) return value.is_true() ? types::true_value : types::false_value;
  if (value.is_nullish()) return value.is_null() ? types::null : types::undefined;
  if (value.is_hole()) return types::hole;
  if (value.is_undetectable()) return types::undetectable;
  const Map* map = value.as<HeapObject>(heap)->map();
  return map->type == Type::Oddball ? types::internal : types_of(map) & ~types::undetectable;
}

Node* HeapView::constant(Value value) {
  if (value.is_smi()) return graph_.smi_constant(value.to_smi());
  Node*& node = nodes_[value.bits()];
  if (node != nullptr) return node;
  node = graph_.make(Op::Constant, {}, HeapConstant{value.bits(), static_cast<int32_t>(constants_.size())});
  node->is_embedded = !isolate_.is_young(value);
  node->types = types_of(isolate_, value);
  if (is_number(isolate_, value)) node->number = number_value(isolate_, value);
  constants_.push_back(value);
  return node;
}

bool HeapView::depend_on_stability(Map* map) {
  // A string changes its map when it is flattened. Nothing else that is no object ever does.
  if (!map->is_object()) return map->type != Type::String;
  if (map->is(Map::IsUnstable)) return false;
  depend_on(map->dependents);
  return true;
}

bool HeapView::depend_on(Realm* realm, Protector protector) {
  if (!realm->is_intact(protector)) return false;
  depend_on(realm->protector_cell(protector));
  return true;
}

}  // namespace i6::internal::ir
