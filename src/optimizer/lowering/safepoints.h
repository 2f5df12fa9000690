// Makes the tables of deopt/deopt_data.h. While the graph is lowered they name values of the machine IR, and
// afterwards the back end says where those are.
#pragma once

#include "machine/ir/builder.h"
#include "machine/machine.h"
#include "optimizer/deopt/deopt_data.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::lowering {

class SafepointRecorder {
 public:
  // `values` is by node, and is filled in as the lowering goes on.
  SafepointRecorder(ir::Graph& graph, mir::Builder& builder, const ir::Vector<mir::ValueId>& values)
      : builder_(builder), values_(values), mark_(graph.fresh_mark()) {}

  // With the node's frame state, if it has one.
  mir::SafepointId record(Safepoint safepoint, const ir::Node* node);
  // For the collector alone.
  mir::SafepointId record(Safepoint safepoint) { return add(safepoint, mir::no_list); }
  // It names the calls, and none of their values.
  mir::SafepointId record_sample_point(const ir::FrameState* origin);

  // Gives nothing if a value's number or slot does not fit its field.
  std::optional<DeoptTables> finish(const mir::CompiledCode& code);

 private:
  struct RecordedState {
    uint32_t frame;
    mir::ListId list;
  };

  mir::SafepointId add(Safepoint safepoint, mir::ListId list);
  RecordedState record_state(ir::FrameState* state);
  void record_objects(const ir::VirtualObject* objects);
  TableRange record_values(std::span<ir::Node* const> nodes, ir::Vector<mir::ValueId>& listed);
  DeoptValue describe(const ir::Node* node, uint16_t index);
  uint32_t add_list(std::span<const uint32_t> items, uint32_t previous);

  mir::Builder& builder_;
  const ir::Vector<mir::ValueId>& values_;
  uint32_t mark_;
  DeoptTables tables_;
  ir::Vector<Safepoint> pending_;  // By site.
  // Neighbouring nodes mostly have the same virtual objects.
  const ir::VirtualObject* last_objects_ = nullptr;
  uint32_t last_object_list_ = DeoptTables::empty_list;
  ir::Vector<mir::ValueId> values_of_last_objects_;
};

}  // namespace i6::internal::lowering
