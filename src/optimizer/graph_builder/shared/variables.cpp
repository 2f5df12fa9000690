#include "optimizer/graph_builder/shared/variables.h"

#include <tuple>

#include "optimizer/graph_builder/shared/contexts.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/fields.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Two with the same name are the same variable: the id of a node, a number of parents, and an offset.
using Name = std::tuple<uint32_t, int32_t, int32_t>;

struct Variable {
  Node* holder;
  int32_t offset;
  Region region;
  Name name;
};

struct BoxedVariables {
  SortedMap<Name, Representation> representations;
};

Variable variable_in_slot(Core& core, SlotAddress address) {
  Node* context = outer_context(core, address.context, address.depth);
  const auto offset = static_cast<int32_t>(Context::offset_of(address.slot));
  // Each load of a parent is a node of its own for now.
  const bool is_loaded = address.depth != 0 && context->op == Op::LoadField;
  const Name name = is_loaded ? Name{address.context->id, address.depth, offset} : Name{context->id, 0, offset};
  return {context, offset, core.graph().regions.of_slot(address.slot), name};
}

Variable variable_in_cell(Core& core, PropertyCell* cell) {
  core.heap().depend_on(cell);
  Node* holder = core.constant(cell);
  constexpr int32_t offset = offsetof(PropertyCell, value);
  return {holder, offset, region_of_cell(core, cell), {holder->id, 0, offset}};
}

// Representation::Smi if it is not known to hold boxed numbers.
Representation representation_of(Core& core, const Variable& variable) {
  const auto& known = core.notes<BoxedVariables>().representations;
  const auto found = known.find(variable.name);
  return found == known.end() ? Representation::Smi : found->second;
}

bool may_guess(const Core& core) { return core.speculates() && !core.history().has_failed_repeatedly(); }

Node* load_variable(Core& core, const Variable& variable, uint8_t hints, Types possible) {
  Representation representation = representation_of(core, variable);
  if ((hints & SawInt32) != 0) representation = std::max(representation, Representation::Int32);
  if ((hints & SawDouble) != 0) representation = Representation::Float64;
  if (!may_guess(core)) representation = Representation::Any;

  if (representation == Representation::Smi) {
    Node* value = core.load(variable.holder, variable.offset, variable.region, possible);
    core.check(DeoptReason::Box, Op::CheckNotBox, {value});
    return value;
  }
  Node* node = core.graph().make(Op::LoadVariable, {variable.holder},
                                 FieldAccess{.offset = variable.offset, .representation = representation});
  node->reads = variable.region;
  node->guess.reason = DeoptReason::NotANumber;
  if (representation == Representation::Any) {
    node->form = Form::Tagged;
    node->types = possible;
  } else {
    node->form = representation == Representation::Int32 ? Form::Int32 : Form::Float64;
    node->is_often_integer = true;  // The hints of its users say more.
    core.notes<BoxedVariables>().representations[variable.name] = representation;
  }
  return core.add(node);
}

void store_variable(Core& core, const Variable& variable, Node* value) {
  Representation representation = representation_of(core, variable);
  if (representation == Representation::Smi || !may_guess(core) || !value->may_be(types::number)) {
    core.store(variable.holder, variable.offset, value, variable.region);
    return;
  }
  if (value->form == Form::Float64 || value->form == Form::Uint32) representation = Representation::Float64;
  Node* number = representation == Representation::Int32 ? to_int32(core, value) : to_float64(core, value);
  Node* node = core.graph().make(Op::StoreVariable, {variable.holder, number},
                                 FieldAccess{.offset = variable.offset, .representation = representation});
  node->reads = variable.region;
  node->writes = {variable.region};
  core.add(node);
}

}  // namespace

Node* load_assigned_slot(Core& core, SlotAddress address, uint8_t hints) {
  const Variable variable = variable_in_slot(core, address);
  return guarded_by_context(core, load_variable(core, variable, hints, types::any), variable.holder);
}

void store_slot(Core& core, SlotAddress address, Node* value) {
  store_variable(core, variable_in_slot(core, address), value);
}

Node* load_global_variable(Core& core, PropertyCell* cell, uint8_t hints) {
  if (cell->state() != PropertyCell::State::Mutable) return load_cell(core, cell);
  Node* value = load_variable(core, variable_in_cell(core, cell), hints, types::any & ~types::hole);
  return guarded_by(value, value);
}

// Unlike `store_cell`, this need not tell LoadData, which never reads a global variable.
void store_global_variable(Core& core, PropertyCell* cell, Node* value) {
  store_variable(core, variable_in_cell(core, cell), value);
}

}  // namespace i6::internal::ir::graph_builder
