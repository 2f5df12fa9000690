// One lowering under way: what the families of operations share.
#pragma once

#include "optimizer/ir/helpers.h"
#include "optimizer/lowering/cell_builder.h"
#include "optimizer/lowering/lowering.h"
#include "optimizer/lowering/safepoints.h"

namespace i6::internal::lowering {

using ir::Form;
using ir::guarded;
using ir::Node;
using ir::Op;
using mir::no_value;
namespace types = ir::types;

// What a slow path returns if it has no value. After a failure, the interpreter will find out why.
enum class Status : uint32_t { Failed, Done };

class Context : public CellBuilder {
 public:
  Context(ir::Graph& graph, const CodeTarget& code_target, mir::Function& function);

  // Nodes.
  const Node* node() const { return node_; }
  void begin(const Node* next);
  void define(const Node* defined, ValueId value);
  ValueId value_of(const Node* operand);
  ValueId input(size_t index) { return value_of(node_->inputs[index]); }
  // For an input that is a cell: its address, if that is at hand.
  ValueId cell_input(size_t index);
  bool input_may_be(size_t index, ir::Types set) const { return node_->inputs[index]->may_be(set); }
  mir::Region region() const;

  // The blocks of the graph.
  BlockId block_for(const ir::Block* block) const { return blocks_[block->index]; }
  // Along the edge from `from`, which ends with a Goto.
  Destination edge_from(const ir::Block* from);
  // For a branch. It leads past a successor that would only jump on.
  Destination block_or_beyond(const ir::Block* successor);
  // The same, and past one that would only deoptimize.
  Destination destination_for(const ir::Block* successor);

  // Where the node's check goes if it fails.
  mir::SafepointId deoptimize();
  mir::SafepointId exit_for(const Node* check, Guess guess, SafepointKind kind = SafepointKind::Check);

  // Calls `function(isolate, arguments...)`, and keeps all but the scratch registers. It is for a rare case
  // that runs no script. The arguments, at most three, and the result are 32 bits wide.
  template <typename Result, typename... Parameters>
  ValueId call_slow_path(Result (*function)(Isolate&, Parameters...),
                         std::initializer_list<ValueId> arguments,
                         mir::SafepointId safepoint = mir::no_safepoint) {
    static_assert(sizeof(Result) == word_size && ((sizeof(Parameters) == word_size) && ...));
    const Type result = std::is_same_v<Result, Value> ? Type::Tagged : Type::I32;
    return call_preserving(preserving_routine_, to_anchored(function), arguments, result, safepoint);
  }
  // The same for one of codegen/lookup_routines.h.
  ValueId call_lookup(int32_t routine, ValueId first, ValueId second, Type result) {
    return call_preserving(routine, std::nullopt, {first, second}, result, mir::no_safepoint);
  }
  Test has_failed(ValueId status) {
    return compare(status, Condition::Equal, static_cast<int32_t>(Status::Failed));
  }
  // A poll that does nothing but end the script. It needs no frame state, and so fits anywhere.
  void check_stop();
  // At the bottom of the frame.
  Address outgoing(size_t offset, size_t size);

  // Zeroed memory, still without a map. `site` is null if it is not to be sampled for pretenuring.
  ValueId allocate(ir::Allocation allocation, const Site* site);
  ValueId allocate_box(ValueId number, Value map);

  const CodeTarget& target;
  SafepointRecorder safepoints;
  // Whether the function can neither recurse nor run long without passing a loop's poll.
  bool is_leaf = true;
  bool polls_on_return = false;

 private:
  void survey(const ir::Graph& graph);
  ValueId evaluate(const Node* operand);
  ValueId call_preserving(int32_t routine, std::optional<int32_t> function,
                          std::initializer_list<ValueId> arguments, Type result, mir::SafepointId safepoint);

  mir::Function& function_;
  ir::Vector<ValueId> values_;  // By node.
  // By node: for the elements that are indexed, their address.
  ir::Vector<ValueId> addresses_;
  ir::Vector<bool> is_indexed_;
  ir::Vector<BlockId> blocks_;
  int32_t preserving_routine_;
  const Node* node_ = nullptr;
  mir::SafepointId exit_ = mir::no_safepoint;
  bool has_called_ = false;
};

Type machine_type(Form form);

}  // namespace i6::internal::lowering
