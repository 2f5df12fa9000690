// The elements of arrays, typed arrays and strings.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

inline constexpr ElementsKind fast_kinds[] = {ElementsKind::PackedSmi,    ElementsKind::HoleySmi,
                                              ElementsKind::PackedDouble, ElementsKind::HoleyDouble,
                                              ElementsKind::Packed,       ElementsKind::Holey};
static_assert(std::size(fast_kinds) == fast_elements_kind_count);

constexpr bool holds_any_value(ElementsKind kind) {
  return kind == ElementsKind::Packed || kind == ElementsKind::Holey;
}
constexpr bool holds_floats(ElementsKind kind) {
  return kind == ElementsKind::Float32 || kind == ElementsKind::Float64;
}

// Those of plain arrays.
Maps array_maps(const Core& core, std::initializer_list<ElementsKind> kinds);
Maps tagged_array_maps(const Core& core);

Node* load_elements(Core& core, Node* object);
// Of a fast array.
Node* load_length(Core& core, Node* array);
// The length of a string, or the capacity of elements.
Node* load_count(Core& core, Node* cell);
Node* check_bounds(Core& core, Node* index, Node* length);

// A tagged hole is left to the caller. For doubles, a holey kind deoptimizes at a hole.
Node* load_fast_element(Core& core, Node* elements, Node* index, ElementsKind kind);
// The maps are of fast arrays, whose elements are all doubles or all tagged. Anything but an element
// deoptimizes.
Node* load_present_element(Core& core, Node* array, const Maps& maps, Node* index);
Node* checked_for_elements(Core& core, Node* value, ElementsKind kind);
// `value` has been through checked_for_elements.
void store_fast_element(Core& core, Node* elements, Node* index, Node* value, ElementsKind kind);
// Gives the elements.
Node* reserve_element(Core& core, Node* object, Node* index, Growth growth);
// In line if the array has one of the maps and the value suits it. It finishes with the new length.
void finish_with_append(Core& core, Node* array, Node* value, const Maps& maps);
// If the object has the first map.
void change_elements_kind(Core& core, Node* object, Map* from, Map* to);

// Of a typed array or a DataView.
Node* load_fast_length(Core& core, Node* view);
// For each, the index has been checked, and the value converted.
Node* load_typed(Core& core, Op operation, Node* view, Node* index, TypedAccess access);
Node* store_typed(Core& core, Op operation, Node* view, Node* index, Node* value, TypedAccess access);

Node* load_character(Core& core, Node* string, Node* index);
Node* character_to_string(Core& core, Node* unit);

}  // namespace i6::internal::ir::graph_builder
