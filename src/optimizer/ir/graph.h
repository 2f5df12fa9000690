// The optimizer's IR: a control-flow graph in SSA form.
//
// Nodes are kept in order in their blocks, and blocks in an order in which each follows all its predecessors
// but for a loop's back edge. No edge leads from a block with several successors to one with several
// predecessors. A load moves only if it names the check that it relies on, as its `guard`.
//
// Nodes have no lists of their uses. A pass replaces a node by setting its `replacement`, and Graph::rewrite
// follows those. The graph refers to the heap only by offsets and table indexes, so all that comes after
// building it can run on another thread.
#pragma once

#include <algorithm>
#include <cstring>
#include <deque>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/check.h"
#include "base/containers/arena.h"
#include "optimizer/ir/operations.h"
#include "optimizer/ir/pool.h"
#include "optimizer/ir/regions.h"
#include "optimizer/ir/types.h"
#include "optimizer/site_history.h"

namespace i6::internal::ir {

struct Block;
struct Node;

// What the interpreter needs to take over one call. `parent` is the call that it was inlined into.
struct FrameState {
  // The first entries of `values`. The registers follow, null where dead, and then the arguments if they
  // matter.
  static constexpr uint32_t closure = 0;
  static constexpr uint32_t new_target = 1;
  static constexpr uint32_t constructed = 2;  // What `new` gives unless the function returns an object.
  static constexpr uint32_t first_register = 3;

  FrameState* parent;
  uint32_t function;  // The offset of its SharedFunction.
  uint32_t offset;
  uint32_t register_count;
  bool is_in_call;        // The instruction at `offset` has begun, and waits for a result.
  bool exposes_receiver;  // A stack trace gives scripts the receiver of a sloppy function.
  std::span<Node*> values;
  uint32_t first_later_node = 0;  // The id of the first node made after it.
  uint32_t mark = 0;
  uint64_t scratch = 0;
};

// The fields of an object that escape analysis has removed, at one point where it may have to be rebuilt.
struct VirtualObject {
  Node* allocation;
  std::span<Node*> words;  // Null for zero.
  BoxedWords boxed;
  VirtualObject* next;
};

// What becomes of an exception that a call throws.
enum class OnThrow : uint8_t {
  Unwind,      // The function has no handler for it.
  Deoptimize,  // The interpreter runs the handler.
  Branch,      // A BranchThrew follows.
};

struct Node {
  Op op;
  Form form;
  Region reads = Region::None;
  OnThrow on_throw = OnThrow::Unwind;
  Types types = types::any;
  bool is_embedded : 1 = false;  // A Constant whose bits can stand in the code.
  bool is_virtual : 1 = false;
  bool has_reference_input : 1 = false;  // An earlier check has ruled out a Smi.
  bool is_often_integer : 1 = false;     // A Float64 that programs tend to use as an integer.
  uint32_t id = 0;
  Guess guess;  // Of a check, or the way into a loop. An allocation has only the site.
  uint64_t data_bits = 0;
  Regions writes;
  double number = 0;  // Of a constant that is one.
  Range range;
  std::span<Node*> inputs;
  Block* block = nullptr;
  FrameState* state = nullptr;
  const FrameState* origin = nullptr;  // For a profiler: the instruction that it is for. It has no values.
  VirtualObject* virtuals = nullptr;
  // Of a load: the check that makes it safe, or the load itself if it needs none. Without one it cannot move.
  Node* guard = nullptr;
  Node* replacement = nullptr;

  template <typename Data>
  Data& data() {
    I6_ASSERT(carries<Data>(op));
    return *reinterpret_cast<Data*>(&data_bits);
  }
  template <typename Data>
  Data data() const {
    return const_cast<Node*>(this)->data<Data>();  // NOLINT(*-const-cast)
  }
  // Turns it into another operation, with the same inputs.
  template <typename Data = NoData>
  void become(Op other, Data other_data = {}) {
    I6_ASSERT(carries<Data>(other));
    op = other;
    data_bits = bits_of(other_data);
  }
  template <typename Data>
  static uint64_t bits_of(Data some_data) {
    uint64_t bits = 0;
    if constexpr (!std::is_empty_v<Data>) {
      static_assert(sizeof(Data) <= sizeof(bits) && std::has_unique_object_representations_v<Data>);
      std::memcpy(&bits, &some_data, sizeof(Data));
    }
    return bits;
  }

  bool is(Effect effect) const { return (info_of(op).effects & effect) != 0; }
  Input input_kind(size_t index) const {
    const bool is_unboxed = op == Op::CallDirect && index >= DirectCall::first_argument &&
                            data<DirectCall>().signature.takes_double(index - DirectCall::first_argument);
    return is_unboxed ? Input::Float64 : info_of(op).inputs[index];
  }
  bool is_only(Types set) const { return (types & ~set) == 0; }
  bool may_be(Types set) const { return (types & set) != 0; }
  // The integer that this double was made from, or null.
  Node* converted_integer() const {
    return op == Op::ToFloat64 && inputs[0]->is_integer() ? inputs[0] : nullptr;
  }
  bool is_constant() const { return op == Op::Constant || op == Op::IntConstant || op == Op::FloatConstant; }
  bool is_number_constant() const { return is_constant() && is_only(types::number); }
  bool is_int(int32_t value) const { return op == Op::IntConstant && int_value() == value; }
  bool is_integer() const { return form == Form::Int32 || form == Form::Uint32; }
  int32_t int_value() const { return data<Integer>().value; }
  Value embedded_value() const {
    I6_ASSERT(is_embedded);
    return Value::from_bits(data<HeapConstant>().bits);
  }

  Node* resolved() {
    Node* node = this;
    while (node->replacement != nullptr) node = node->replacement;
    return node;
  }
};

struct Block {
  static constexpr uint32_t unplaced = UINT32_MAX;

  uint32_t index = unplaced;
  Vector<Node*> phis;
  Vector<Node*> nodes;          // The last one ends the block.
  Vector<Block*> predecessors;  // Of a loop's header: the way in, then the back edge.
  Vector<Block*> successors;
  bool is_bytecode_loop = false;  // A header, even before or without its back edge.
  // That its one predecessor goes here, if the builder knows.
  std::optional<float> probability;
  bool may_guess_entries = true;  // Of a header: that a variable starts as a number.
  bool may_hoist_checks = true;
  // Of a header: a generator is resumed through it. A register that only some of its ways need holds junk.
  bool is_resumed = false;
  float iterations = 1;  // Of a header: how often it runs each time that the loop is entered.

  // Set by Graph::analyse_control.
  Block* dominator = nullptr;
  uint32_t dominated_begin = 0;  // Its place in a walk of the dominator tree, and the end of its subtree.
  uint32_t dominated_end = 0;
  Block* loop = nullptr;        // The header of the innermost loop that it is in. A header is in its own.
  Block* outer_loop = nullptr;  // Of a header.

  bool is_loop_header() const { return predecessors.size() == 2 && predecessors[1]->index >= index; }
  bool dominates(const Block* other) const {
    return dominated_begin <= other->dominated_begin && other->dominated_begin < dominated_end;
  }
  bool is_in(const Block* header) const {
    const Block* current = loop;
    while (current != nullptr && current != header) current = current->outer_loop;
    return current != nullptr;
  }
  size_t index_of(const Block* predecessor) const {
    return std::ranges::find(predecessors, predecessor) - predecessors.begin();
  }
};

class Graph {
 public:
  template <typename Data = NoData>
  Node* make(Op op, std::span<Node* const> inputs, Data data = {}) {
    Node* node = make_node(op, inputs);
    node->become(op, data);
    return node;
  }
  template <typename Data = NoData>
  Node* make(Op op, std::initializer_list<Node*> inputs = {}, Data data = {}) {
    return make(op, std::span(inputs.begin(), inputs.size()), data);
  }
  Node* make_phi(Block* block, size_t input_count);
  Node* int_constant(int32_t value);
  Node* float_constant(double value);
  Node* smi_constant(int32_t value);

  Block* make_block() { return &block_storage_.emplace_back(); }
  void place(Block* block);
  uint32_t node_count() const { return node_count_; }

  // Finds dominators and loops.
  void analyse_control();

  // Visits each node of a block with its inputs resolved. `function(node)` may set its replacement or call
  // `remove`, and may add nodes in front of it with `insert`.
  template <typename Function>
  void rewrite(Block* block, Function&& function) {
    current_ = block;
    old_nodes_.swap(block->nodes);
    block->nodes.clear();
    for (Node* node : old_nodes_) {
      for (Node*& input : node->inputs) input = input->resolved();
      function(node);
      if (node->replacement == nullptr && node->block != nullptr) block->nodes.push_back(node);
    }
  }
  template <typename Function>
  void rewrite(Function&& function) {
    for (Block* block : blocks) rewrite(block, function);
    resolve_all();
  }
  Node* insert(Node* node);
  Node* insert_at_end(Block* block, Node* node);
  static void remove(Node* node) { node->block = nullptr; }
  // Follows replacements everywhere, and drops the nodes that have one.
  void resolve_all();

  // Calls `function(Node*&)` for each value that deoptimizing at the node needs.
  template <typename Function>
  static void for_each_state_value(Node* node, Function&& function) {
    for (const FrameState* state = node->state; state != nullptr; state = state->parent)
      for_each_present(state->values, function);
    for (const VirtualObject* object = node->virtuals; object != nullptr; object = object->next)
      for_each_present(object->words, function);
  }

  // The same, but skips the states that have been visited with this mark.
  template <typename Function>
  static void for_each_new_state_value(Node* node, uint32_t mark, Function&& function) {
    for (FrameState* state = node->state; state != nullptr && state->mark != mark; state = state->parent) {
      state->mark = mark;
      for_each_present(state->values, function);
    }
    for (const VirtualObject* object = node->virtuals; object != nullptr; object = object->next)
      for_each_present(object->words, function);
  }

  uint32_t fresh_mark() { return ++mark_; }

  Pool pool;
  Arena arena;
  Vector<Block*> blocks;
  Vector<FrameState*> states;
  RegionNumbers regions;
  const FrameState* origin = nullptr;  // Of the nodes that are being made.

  bool has_final_forms = false;
  bool is_narrowed = false;

 private:
  template <typename Function>
  static void for_each_present(std::span<Node*> values, Function&& function) {
    for (Node*& value : values) {
      if (value != nullptr) function(value);
    }
  }

  Node* make_node(Op op, std::span<Node* const> inputs);
  void gather_loop(const Block* header);

  std::deque<Block> block_storage_;
  HashMap<int32_t, Node*> int_constants_;
  HashMap<int32_t, Node*> smi_constants_;
  HashMap<uint64_t, Node*> float_constants_;
  Vector<Node*> old_nodes_;
  Block* current_ = nullptr;
  uint32_t node_count_ = 0;
  uint32_t mark_ = 0;
};

// Returns a simpler node with the same value, or the node itself, perhaps changed. It makes only constants.
// Null means that the node is a check that cannot fail.
Node* fold(Graph& graph, Node* node);

// Whether a branch is certain to go to its first successor, or to its second.
enum class Outcome : uint8_t { Unknown, Holds, Fails };
Outcome predict(const Node* branch);
// The RelyOn that must take the place of a branch with this outcome, or null if it needs none.
Node* make_reliance(Graph& graph, const Node* branch, Outcome outcome);

Vector<float> probabilities_of_successors(const Block* block);
// Given how often its loop is entered.
float frequency_of_header(const Block* header, float entries);
// By block: about how often it runs for each call.
Vector<float> estimate_frequencies(const Graph& graph);

void print(const Graph& graph, std::string_view title);
// Aborts if the graph breaks a rule. Once forms are selected, each input must have the form that its user
// takes.
void verify(Graph& graph);

}  // namespace i6::internal::ir
