// Translates access cases to IR: the guards of each, then its action.
//
//   properties.cpp       the instructions, and the guards
//   case_groups.cpp      which of a site's cases to use
//   actions.cpp          what a case does
//   element_actions.cpp  the same for elements
//   generic_access.cpp   what is done where no case applies
#pragma once

#include "ic/access_case.h"
#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

struct PropertyAccess {
  PropertySite& site;
  Node* receiver;
  Node* key;
  Node* value = nullptr;  // Of a store.
  Node* self = nullptr;   // What a getter gets, and for `instanceof` the value tested.
};

// Cases that compile to the same code share one check of their maps.
struct CaseGroup {
  const AccessCase* model;
  Maps maps;
  AccessShape shape;
};

struct UsableCases {
  Vector<CaseGroup> groups;
  bool leaves_some_out = false;  // The site has others that still matter.
};

// It also emits the changes of the receiver's elements kind that the cases start with.
UsableCases usable_cases(Core& core, const PropertyAccess& access);

// Each of these finishes the instruction.
void perform_action(Core& core, const PropertyAccess& access, const CaseGroup& group);
void load_element(Core& core, const PropertyAccess& access, AccessShape shape);
void test_element(Core& core, const PropertyAccess& access, AccessShape shape);
void store_element(Core& core, const PropertyAccess& access, AccessShape shape);
void load_string_element(Core& core, const PropertyAccess& access, AccessShape shape);
void access_generically(Core& core, const PropertyAccess& access);

}  // namespace i6::internal::ir::graph_builder
