// The second layer of the core: the current path, the nodes that are added to it, and their frame states.
//
// On a path that is unreachable, adding a node does nothing. So a chain of tests need not ask after each one.
#pragma once

#include "base/system/anchor.h"
#include "machine/ir/builder.h"
#include "optimizer/graph_builder/core/reader.h"
#include "optimizer/ir/helpers.h"

namespace i6::internal::ir::graph_builder {

class Emitter : public Reader {
 public:
  bool is_reachable() const { return path_.is_reachable(); }
  const Path& path() const { return path_; }
  uint32_t scheduled_count() const { return scheduled_count_; }

  // Registers. An operand may also name a constant.
  Node* read(int32_t operand) {
    return operand < 0 ? constant(constant_operand(operand)) : path_.registers[operand];
  }
  Nodes read_list();
  void set_register(int32_t reg, Node* value) {
    if (is_reachable()) path_.registers[reg] = value;
  }
  void replace_in_registers(Node* old_value, Node* value) {
    std::ranges::replace(path_.registers, old_value, value);
  }

  // Nodes. Each gives what folding has made of its node, which is null for a check that cannot fail.
  Node* add(Node* node);
  // For a node that may run script, and so write anything.
  Node* add_call(Node* node);
  // For a change that no script can see, which is no reason to give up the checkpoint.
  void add_invisible_change(Node* node);
  template <typename Data = NoData>
  Node* emit(Op operation, std::initializer_list<Node*> inputs = {}, Data data = {}) {
    return add(graph_.make(operation, inputs, data));
  }
  template <typename Data = NoData>
  Node* check(DeoptReason reason, Op operation, std::initializer_list<Node*> inputs, Data data = {}) {
    Node* node = graph_.make(operation, inputs, data);
    node->guess.reason = reason;
    return add(node);
  }

  // Memory. Offsets are in bytes.
  Node* load(Node* holder, size_t offset, Region region, Types result = types::any);
  Node* load_raw(Node* holder, size_t offset, Region region, Form form);
  Node* store(Node* holder, size_t offset, Node* value, Region region,
              StoreKind kind = StoreKind::Overwrites);
  void initialize(Node* holder, size_t offset, Node* value, Region region) {
    store(holder, offset, value, region, StoreKind::Initializes);
  }
  Node* allocate(const Map* map, uint32_t size, Node* count = nullptr);

  // Calls of C++, which get the isolate and then the arguments. They differ in what the function may do:
  //
  //                          throw   write         run script
  //   call_runtime           yes     anything      yes
  //   call_runtime_writing   yes     the regions   no
  //   call_throwing_helper   yes     nothing       no
  //   call_changing_helper   no      the regions   no
  //   call_helper            no      nothing       no
  //
  // The last two have no way to deoptimize, so they must not invalidate code either. A debug build asserts
  // that: see ir/helpers.h.
  template <typename Function>
  Node* call_runtime(Function* function, const Nodes& arguments, const Nodes& list = {}) {
    return call_c(Op::CallRuntime, to_anchored(function), arguments, list, Regions::all(), types::any);
  }
  template <typename Function>
  Node* call_runtime_writing(Regions writes, Function* function, const Nodes& arguments, Types result) {
    return call_c(Op::CallRuntime, to_anchored(function), arguments, {}, writes, result);
  }
  template <typename Function>
  Node* call_throwing_helper(Function* function, const Nodes& arguments, Types result,
                             const Nodes& list = {}) {
    return call_c(Op::CallRuntime, to_anchored(function), arguments, list, {}, result);
  }
  template <auto Function>
  Node* call_changing_helper(Regions writes, const Nodes& arguments, Types result) {
    return call_c(Op::CallChanging, to_anchored(guarded<Function>), arguments, {}, writes, result);
  }
  template <auto Function>
  Node* call_helper(const Nodes& arguments, Types result) {
    return call_c(Op::CallHelper, to_anchored(guarded<Function>), arguments, {}, {}, result);
  }
  // Deoptimizes where a helper has given the hole, which says that it does not apply.
  Node* require_answer(Node* outcome);

  // Branches. `split` goes on where the test holds, and returns the other path. Either may be unreachable.
  template <typename Data = NoData>
  [[nodiscard]] Path split(Op branch, const Nodes& inputs, Data data = {}) {
    return is_reachable() ? split_at(graph_.make(branch, inputs, data)) : Path{};
  }
  [[nodiscard]] Path split(Node* left, Condition condition, Node* right) {
    return split(Op::BranchInt, {left, right}, condition);
  }
  // Ends the path with the node, and returns one for each of its successors.
  [[nodiscard]] Vector<Path> split_among(Node* node, size_t count);
  // Says how likely the other path of the last split is.
  void weigh(const Path& otherwise, std::optional<float> probability) const;

  // Ends of the path.
  void end_after_throw() { terminate(graph_.make(Op::Unreachable)); }
  void deoptimize(DeoptReason reason);
  // Deoptimizes and returns true, unless running the instruction has left no feedback before.
  bool skip_unless_it_runs();

  // Frame states.
  FrameState* checkpoint();
  // After a step that must not be taken twice, though it has written nothing.
  void drop_checkpoint() { path_.checkpoint = nullptr; }

  // A new array or arguments object is intact until something may have changed it.
  void note_intact_list(const Node* list) { path_.intact_lists.push_back(list); }
  bool is_intact_list(const Node* list) const { return std::ranges::count(path_.intact_lists, list) != 0; }

  // Whether checks are guesses about the arguments of a built-in that is being inlined.
  bool is_in_builtin = false;

 protected:
  using Reader::Reader;

  enum class Moment : uint8_t { BeforeInstruction, InCall };

  FrameState* capture_state(Moment moment);
  Guess guess_for(DeoptReason reason) const;
  void terminate(Node* node, std::span<Block* const> successors = {});
  void forget_what_effects_can_change();

  Path path_;

 private:
  Node* call_c(Op kind, int32_t function, const Nodes& arguments, const Nodes& list, Regions writes,
               Types result);
  Path split_at(Node* branch);
  void note_writes(const Node* node);
  void handle_exception(Node* call);

  uint32_t scheduled_count_ = 0;
};

}  // namespace i6::internal::ir::graph_builder
