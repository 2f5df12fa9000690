// Escape analysis with scalar replacement.
//
// An allocation does not escape if it is only ever the holder of loads and stores at fixed offsets. Each of
// its words then becomes a variable, put in SSA form like a register. A node that may deoptimize gets the
// words of the objects in its state, for the deoptimizer to build them from. An object that is stored in
// another one can go once that one has, in the next round.
#include <bit>
#include <cmath>

#include "heap/value.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

constexpr uint32_t max_objects = 64;
constexpr uint32_t max_words = 64;
constexpr uint32_t max_total_words = 600;

bool is_store(const Node* node) {
  return node->op == Op::StoreField || node->op == Op::StoreBoxedField || node->op == Op::StoreDoubleElement;
}

// The byte offset that a load or store has in its holder, or else a negative one.
int64_t offset_of(const Node* access) {
  if (access->op != Op::LoadDoubleElement && access->op != Op::StoreDoubleElement) {
    return is_store(access) || access->op == Op::LoadField || access->op == Op::LoadBoxedField
               ? access->data<FieldAccess>().offset
               : -1;
  }
  // The hole is a NaN that could not be told from others when it is rebuilt.
  const bool may_store_hole =
      access->inputs.back()->op == Op::FloatConstant && std::isnan(access->inputs.back()->number);
  const Node* index = access->inputs[1];
  return index->op != Op::IntConstant || index->int_value() < 0 || may_store_hole
             ? -1
             : (index->int_value() + int64_t{1}) * int64_t{sizeof(double)};
}

uint32_t word_of(const Node* access) { return static_cast<uint32_t>(offset_of(access) / word_size); }

class ScalarReplacement {
 public:
  explicit ScalarReplacement(Graph& graph) : graph_(graph), at_end_(graph.blocks.size()) {}

  bool run() {
    choose_objects();
    if (objects_.empty()) return false;
    mark_ = graph_.fresh_mark();
    for (Block* block : graph_.blocks) {
      enter(block);
      graph_.rewrite(block, [&](Node* node) { visit(node); });
      at_end_[block->index] = words_;
    }
    for (const auto& [phi, word] : loop_phis_)
      phi->inputs[1] = or_zero(at_end_[phi->block->predecessors[1]->index][word]);
    graph_.resolve_all();
    return true;
  }

 private:
  struct Usage {
    bool escapes = false;
    bool has_map_check = false;
    uint64_t plain_words = 0;
    uint64_t boxed_words = 0;
    uint64_t words_stored_later = 0;  // Outside the allocation's own block.
  };

  struct Object {
    Node* allocation;
    Block* block;
    uint32_t first_word;
    uint32_t word_count;
    Usage usage;
  };

  void note_use(HashMap<const Node*, Usage>& usages, const Node* user, size_t index) {
    const Node* input = user->inputs[index];
    if (input->op != Op::Allocate) return;
    Usage& usage = usages[input];
    if (index == 0 && user->op == Op::CheckMaps) {
      usage.has_map_check = true;
    } else if (index != 0 || offset_of(user) < 0 || offset_of(user) >= input->data<Allocation>().size ||
               word_of(user) >= max_words) {
      usage.escapes = true;
    } else {
      const uint64_t bit = uint64_t{1} << word_of(user);
      (user->op == Op::LoadField || user->op == Op::StoreField ? usage.plain_words : usage.boxed_words) |=
          bit;
      if (is_store(user) && user->block != input->block) usage.words_stored_later |= bit;
    }
  }

  void choose_objects() {
    HashMap<const Node*, Usage> usages;
    for (const Block* block : graph_.blocks) {
      for (const Vector<Node*>* list : {&block->phis, &block->nodes}) {
        for (const Node* node : *list) {
          for (size_t index = 0; index < node->inputs.size(); ++index) note_use(usages, node, index);
          // A stack trace shows each call's function and receiver, and cannot build them.
          for (const FrameState* state = node->is(CanThrow) ? node->state : nullptr; state != nullptr;
               state = state->parent) {
            for (const uint32_t shown : {FrameState::closure, FrameState::first_register + 1}) {
              if (state->values[shown]->op == Op::Allocate) usages[state->values[shown]].escapes = true;
            }
          }
        }
      }
    }
    uint32_t total = 0;
    for (Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op != Op::Allocate) continue;
        const Usage usage = usages[node];
        const uint32_t count = node->data<Allocation>().size / word_size;
        const bool is_unclear = (usage.plain_words & usage.boxed_words) != 0 ||
                                (usage.has_map_check && (usage.words_stored_later & 1) != 0);
        if (usage.escapes || is_unclear || count > max_words || objects_.size() == max_objects ||
            total + count > max_total_words)
          continue;
        numbers_[node] = static_cast<uint32_t>(objects_.size());
        objects_.push_back({node, block, total, count, usage});
        node->is_virtual = true;
        total += count;
      }
    }
    words_.resize(total);
  }

  const Object* object_for(const Node* node) const {
    const auto found = node != nullptr && node->is_virtual ? numbers_.find(node) : numbers_.end();
    return found == numbers_.end() ? nullptr : &objects_[found->second];
  }

  Node* or_zero(Node* word) { return word != nullptr ? word->resolved() : graph_.smi_constant(0); }

  void enter(Block* block) {
    if (block->predecessors.empty()) return;
    words_ = at_end_[block->predecessors[0]->index];
    if (block->predecessors.size() == 1) return;
    for (const Object& object : objects_) {
      if (object.block == block || !object.block->dominates(block)) continue;
      for (uint64_t stored = object.usage.words_stored_later; stored != 0; stored &= stored - 1) {
        const uint32_t offset = std::countr_zero(stored);
        merge_word(block, object.first_word + offset, ((object.usage.boxed_words >> offset) & 1) != 0);
      }
    }
  }

  void merge_word(Block* block, uint32_t word, bool is_number) {
    const auto is_same = [&](const Block* other) { return at_end_[other->index][word] == words_[word]; };
    if (!block->is_loop_header() && std::ranges::all_of(block->predecessors, is_same)) return;
    Node* phi = graph_.make_phi(block, block->predecessors.size());
    if (is_number) phi->types = types::number;
    for (size_t index = 0; index < (block->is_loop_header() ? 1 : phi->inputs.size()); ++index) {
      phi->inputs[index] = or_zero(at_end_[block->predecessors[index]->index][word]);
    }
    if (block->is_loop_header()) loop_phis_.emplace_back(phi, word);
    words_[word] = phi;
  }

  uint64_t objects_in(std::span<Node*> values) const {
    uint64_t found = 0;
    for (Node* value : values) {
      if (const Object* object = object_for(value == nullptr ? nullptr : value->resolved()))
        found |= uint64_t{1} << (object - objects_.data());
    }
    return found;
  }

  uint64_t objects_in(FrameState* state) const {
    if (state == nullptr) return 0;
    if (state->mark != mark_) state->scratch = objects_in(state->values) | objects_in(state->parent);
    state->mark = mark_;
    return state->scratch;
  }

  void describe_objects(Node* node) {
    uint64_t needed = objects_in(node->state);
    for (const VirtualObject* earlier = node->virtuals; earlier != nullptr; earlier = earlier->next)
      needed |= objects_in(earlier->words);
    for (; needed != 0; needed &= needed - 1) {
      const Object& object = objects_[std::countr_zero(needed)];
      const std::span<Node*> words =
          graph_.arena.copy<Node*>(std::span(words_).subspan(object.first_word, object.word_count));
      node->virtuals = graph_.arena.make<VirtualObject>(object.allocation, words, object.usage.boxed_words,
                                                        node->virtuals);
    }
  }

  void visit(Node* node) {
    if (const Object* created = object_for(node)) {
      const auto first = words_.begin() + created->first_word;
      std::fill_n(first, created->word_count, nullptr);
      std::ranges::copy(node->inputs, first);
      Graph::remove(node);
      return;
    }
    const Object* object = node->inputs.empty() ? nullptr : object_for(node->inputs[0]);
    if (object != nullptr && node->op == Op::CheckMaps) {
      if (std::ranges::find(node->inputs, words_[object->first_word]) != node->inputs.end()) {
        Graph::remove(node);
        return;
      }
      node->inputs[0] = graph_.smi_constant(0);  // It must fail.
    } else if (object != nullptr) {
      Node*& word = words_[object->first_word + word_of(node)];
      if (is_store(node)) {
        word = node->inputs.back();
        Graph::remove(node);
      } else if (node->op == Op::LoadField) {
        node->replacement = or_zero(word);
      } else {
        node->replacement = graph_.insert(graph_.make(Op::ToFloat64, {or_zero(word)}, Accepts::Number));
      }
      return;
    }
    if (node->state != nullptr) describe_objects(node);
  }

  Graph& graph_;
  Vector<Object> objects_;
  HashMap<const Node*, uint32_t> numbers_;
  Vector<Node*> words_;
  Vector<Vector<Node*>> at_end_;
  Vector<std::pair<Node*, uint32_t>> loop_phis_;
  uint32_t mark_ = 0;
};

}  // namespace

bool replace_scalars(Graph& graph) { return ScalarReplacement(graph).run(); }

}  // namespace i6::internal::ir
