// Scalar replacement and allocation sinking, for the objects that escape analysis has found to be local.
//
// Each word of a virtual object becomes a variable, put in SSA form like a register. A node that may
// deoptimize gets the words of the objects in its state, for the deoptimizer to build them from. Where the
// object escapes, it is allocated and filled from those variables, and that copy takes its place.
#include "optimizer/passes/escape_analysis.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

class ScalarReplacement {
 public:
  ScalarReplacement(Graph& graph, const LocalObjects& objects)
      : graph_(graph), objects_(objects), first_variables_(objects.all.size()), at_end_(graph.blocks.size()) {
    uint32_t count = 0;
    for_each_bit(objects.chosen, [&](uint32_t number) {
      first_variables_[number] = count;
      count += objects.all[number].layout.word_count + 1;
      objects.all[number].node->is_virtual = true;
    });
    variables_.resize(count);
  }

  void run() {
    for (Block* block : graph_.blocks) {
      enter(block);
      graph_.rewrite(block, [&](Node* node) { visit(node); });
      at_end_[block->index] = variables_;
    }
    for (const auto& [phi, variable] : loop_phis_)
      phi->inputs[1] = or_zero(at_end_[phi->block->predecessors[1]->index][variable]);
    for_each_bit(objects_.chosen, [&](uint32_t number) { Graph::remove(objects_.all[number].node); });
    graph_.resolve_all();
  }

 private:
  // An object's variables are its words, and then its real copy. Null stands for zero, and for no copy.
  uint32_t variable_for(uint32_t number, uint32_t word) const { return first_variables_[number] + word; }
  uint32_t variable_for_copy(uint32_t number) const {
    return variable_for(number, objects_.all[number].layout.word_count);
  }
  std::span<Node*> words_of(uint32_t number) {
    return std::span(variables_).subspan(first_variables_[number], objects_.all[number].layout.word_count);
  }
  Node* or_zero(Node* word) { return word != nullptr ? word->resolved() : graph_.smi_constant(0); }

  // Merges.

  void enter(Block* block) {
    if (block->predecessors.empty()) return;
    variables_ = at_end_[block->predecessors[0]->index];
    real_ = objects_.real[block->index];
    if (block->predecessors.size() == 1) return;
    const ObjectSet phis = objects_.objects_in(block->phis);
    for_each_bit(objects_.live[block->index] & objects_.chosen, [&](uint32_t number) { merge_object(block, number); });
    for_each_bit(phis, [&](uint32_t number) { start_phi(block, number); });
  }

  void merge_object(Block* block, uint32_t number) {
    const LocalObject& object = objects_.all[number];
    if (((real_ >> number) & 1) == 0) {
      for_each_bit(object.words_stored_later, [&](uint32_t word) {
        merge(block, variable_for(number, word), types_of_word(object, word), [&](size_t) { return variable_for(number, word); });
      });
    } else if (!block->is_loop_header()) {
      merge(block, variable_for_copy(number), object.layout.types, [&](size_t) { return variable_for_copy(number); });
    }
  }

  void start_phi(Block* block, uint32_t number) {
    const LocalObject& object = objects_.all[number];
    std::ranges::fill(words_of(number), nullptr);
    for_each_bit(object.used_words(), [&](uint32_t word) {
      merge(block, variable_for(number, word), types_of_word(object, word),
            [&](size_t way) { return variable_for(objects_.number_of(object.node->inputs[way]), word); });
    });
  }

  static Types types_of_word(const LocalObject& object, uint32_t word) {
    return is_boxed(object.layout.boxed.representation_of(word)) ? types::number : types::any;
  }

  // `source(way)` is the variable that has the value at the end of that predecessor.
  template <typename Source>
  void merge(Block* block, uint32_t variable, Types possible, Source&& source) {
    const size_t known_ways = block->is_loop_header() ? 1 : block->predecessors.size();
    const auto value_on = [&](size_t way) { return at_end_[block->predecessors[way]->index][source(way)]; };
    bool differs = block->is_loop_header();
    for (size_t way = 1; way < known_ways; ++way) differs = differs || value_on(way) != value_on(0);
    variables_[variable] = value_on(0);
    if (!differs) return;
    Node* phi = graph_.make_phi(block, block->predecessors.size());
    phi->types = possible;
    for (size_t way = 0; way < known_ways; ++way) phi->inputs[way] = or_zero(value_on(way));
    if (block->is_loop_header()) loop_phis_.emplace_back(phi, source(1));
    variables_[variable] = phi;
  }

  // Real copies.

  // The word is known to be a number of this kind, so the conversion cannot fail.
  Node* unboxed(Node* word, Representation representation) {
    const Op conversion = representation == Representation::Int32 ? Op::Truncate : Op::ToFloat64;
    return graph_.insert(graph_.make(conversion, {or_zero(word)}, Accepts::Number));
  }

  void rebuild_word(Node* copy, const CellLayout& layout, uint32_t word, Node* value) {
    const Representation representation = layout.boxed.representation_of(word);
    const StoreMode mode{StoreKind::Rebuilds};
    const FieldAccess access{static_cast<int32_t>(word * word_size), mode, representation};
    if (!is_boxed(representation)) {
      graph_.insert(graph_.make(Op::StoreField, {copy, value}, access));
    } else if (!layout.is_double_array) {
      graph_.insert(graph_.make(Op::StoreBoxedField, {copy, unboxed(value, representation)}, access));
    } else {
      Node* index = graph_.int_constant(static_cast<int32_t>(word * word_size / sizeof(double)) - 1);
      graph_.insert(graph_.make(Op::StoreDoubleElement, {copy, index, unboxed(value, representation)}, mode));
    }
  }

  void make_real(uint32_t number) {
    const LocalObject& object = objects_.all[number];
    const std::span<Node*> words = words_of(number);
    for (Node*& word : words) word = word != nullptr ? word->resolved() : nullptr;
    Node* copy = graph_.make(Op::Allocate, words.first(object.layout.header_words), object.model->data<Allocation>());
    copy->types = object.layout.types;
    copy->guess = object.model->guess;
    graph_.insert(copy);
    for (uint32_t word = object.layout.header_words; word < words.size(); ++word) {
      if (words[word] != nullptr) rebuild_word(copy, object.layout, word, words[word]);
    }
    variables_[variable_for_copy(number)] = copy;
    real_ |= ObjectSet{1} << number;
  }

  void use_copy(Node*& value) {
    if (value == nullptr || (objects_.set_of(value->resolved()) & real_) == 0) return;
    value = variables_[variable_for_copy(objects_.number_of(value->resolved()))];
  }

  // Frame states. One is shared by nodes on both sides of an escape, so it is not changed in place.

  FrameState* with_copies(FrameState* state) {
    if ((objects_.objects_in(state) & real_) == 0) return state;
    FrameState* parent = with_copies(state->parent);
    Vector<Node*> values(state->values.begin(), state->values.end());
    for (Node*& value : values) use_copy(value);
    FrameState*& latest = changed_states_[state];
    if (latest != nullptr && latest->parent == parent && std::ranges::equal(latest->values, values)) return latest;
    latest = graph_.arena.make<FrameState>(*state);
    latest->parent = parent;
    latest->values = graph_.arena.copy<Node*>(values);
    latest->mark = 0;
    graph_.states.push_back(latest);
    return latest;
  }

  void describe_objects(Node* node) {
    const ObjectSet needed = objects_.objects_in_state_of(node);
    if ((needed & real_) != 0) {
      node->state = with_copies(node->state);
      for (const VirtualObject* earlier = node->virtuals; earlier != nullptr; earlier = earlier->next)
        std::ranges::for_each(earlier->words, [&](Node*& word) { use_copy(word); });
    }
    for_each_bit(needed & ~real_, [&](uint32_t number) {
      const LocalObject& object = objects_.all[number];
      node->virtuals = graph_.arena.make<VirtualObject>(object.node, graph_.arena.copy<Node*>(words_of(number)),
                                                        object.layout.boxed, node->virtuals);
    });
  }

  // Uses of a virtual object.

  void test_map(Node* test, Node* map) {
    if (test->inputs.size() > 2) {
      const bool passes = std::ranges::find(test->inputs, map) != test->inputs.end();
      if (passes) test->inputs[1] = map;
      test->inputs = test->inputs.first(2);
    }
    test->inputs[0] = map;
    test->reads = Region::None;
    test->become(test->op == Op::CheckMaps ? Op::CheckSame : Op::BranchSame);
  }

  void access(Node* node, Node*& word) {
    if (node->is(Stores)) {
      word = node->inputs.back();
      Graph::remove(node);
    } else if (node->form == Form::Tagged) {
      node->replacement = or_zero(word);
    } else if (node->op == Op::LoadVariable) {
      node->become(node->form == Form::Int32 ? Op::ToInt32 : Op::ToFloat64, Accepts::Number);
      node->inputs[0] = or_zero(word);
      node->reads = Region::None;
    } else {
      node->replacement = unboxed(word, node->form == Form::Int32 ? Representation::Int32 : Representation::Float64);
    }
  }

  void pass_copies_to_phis(const Block* block) {
    for (const Block* successor : block->successors) {
      const size_t position = successor->phis.empty() ? 0 : successor->index_of(block);
      for (Node* phi : successor->phis) {
        if (!phi->is_virtual) use_copy(phi->inputs[position]);
      }
    }
  }

  void visit(Node* node) {
    if (const uint32_t created = objects_.number_of(node); created != LocalObjects::none) {
      std::ranges::fill(words_of(created), nullptr);
      std::ranges::copy(node->inputs, words_of(created).begin());
      return;
    }
    ObjectSet escaping = objects_.escaping_at(node);
    if (node->is(Terminator)) escaping |= objects_.escaping_after(node->block);
    for_each_bit(escaping & ~real_, [&](uint32_t number) { make_real(number); });
    if (real_ != 0) {
      for (Node*& input : node->inputs) use_copy(input);
      if (node->is(Terminator)) pass_copies_to_phis(node->block);
    }

    const uint32_t holder = node->inputs.empty() ? LocalObjects::none : objects_.number_of(node->inputs[0]);
    if (holder != LocalObjects::none) {
      if (const std::optional<uint32_t> word = accessed_word(node)) {
        access(node, words_of(holder)[*word]);
      } else {
        test_map(node, words_of(holder)[0]);
      }
    }
    if (node->state != nullptr && node->block != nullptr && node->replacement == nullptr) describe_objects(node);
  }

  Graph& graph_;
  const LocalObjects& objects_;
  Vector<uint32_t> first_variables_;  // By object.
  Vector<Node*> variables_;
  ObjectSet real_ = 0;
  Vector<Vector<Node*>> at_end_;  // The variables, by block.
  Vector<std::pair<Node*, uint32_t>> loop_phis_;  // With the variable that comes along the back edge.
  HashMap<const FrameState*, FrameState*> changed_states_;
};

}  // namespace

bool replace_scalars(Graph& graph) {
  const LocalObjects objects(graph);
  if (objects.chosen == 0) return false;
  ScalarReplacement(graph, objects).run();
  return true;
}

}  // namespace i6::internal::ir
