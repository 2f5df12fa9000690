#include "optimizer/passes/escape_analysis.h"

#include <cmath>

#include "heap/value.h"

namespace i6::internal::ir {
namespace {

constexpr uint32_t max_objects = std::numeric_limits<ObjectSet>::digits;
constexpr uint32_t max_words = 64;
constexpr uint32_t max_total_words = 600;
// How often an object may become real for each time that it is allocated, and in how many places.
constexpr float max_escape_rate = 0.6F;
constexpr uint32_t max_escape_places = 4;

bool tests_maps(const Node* node) { return node->op == Op::CheckMaps || node->op == Op::BranchMaps; }

// Whether a virtual object of this size can be the node's first input.
bool is_transparent(const Node* user, uint32_t word_count) {
  if (tests_maps(user)) return user->op == Op::CheckMaps || user->inputs.size() == 2;
  const std::optional<uint32_t> word = accessed_word(user);
  return word && *word < word_count;
}

// A stack trace gives out each call's function, and a sloppy function's receiver.
template <typename Function>
void for_each_exposed_value(const Node* node, Function&& function) {
  if (!node->is(CanThrow)) return;
  for (const FrameState* state = node->state; state != nullptr; state = state->parent) {
    function(state->values[FrameState::closure]);
    if (state->exposes_receiver) function(state->values[FrameState::first_register + this_register]);
  }
}

// Collects the allocations and phis that no single use rules out, with what their uses say about them.
class CandidateSearch {
 public:
  CandidateSearch(const Graph& graph, std::span<const float> frequencies)
      : graph_(graph), frequencies_(frequencies), indexes_(graph.node_count(), LocalObjects::none) {}

  Vector<LocalObject> run() {
    for (const Block* block : graph_.blocks) {
      for (Node* phi : block->phis) add_phi(phi);
      for (Node* node : block->nodes) {
        note_uses(node);
        if (node->op == Op::Allocate) add_allocation(node);
      }
    }
    if (candidates_.empty()) return {};
    share_layouts();
    for (const Block* block : graph_.blocks) std::ranges::for_each(block->phis, [&](Node* phi) { note_merges(phi); });

    Vector<LocalObject> objects;
    uint32_t total_words = 0;
    for (const Candidate& candidate : candidates_) {
      const uint32_t word_count = candidate.object.layout.word_count;
      if (!is_usable(candidate) || total_words + word_count > max_total_words) continue;
      objects.push_back(candidate.object);
      total_words += word_count;
      if (objects.size() == max_objects) break;
    }
    return objects;
  }

 private:
  struct Candidate {
    LocalObject object;
    bool escapes_often = false;
    bool needs_known_map = false;
  };

  Candidate* find(const Node* node) {
    return indexes_[node->id] == LocalObjects::none ? nullptr : &candidates_[indexes_[node->id]];
  }

  void add(const LocalObject& object) {
    indexes_[object.node->id] = static_cast<uint32_t>(candidates_.size());
    candidates_.push_back({object});
  }

  void add_allocation(Node* node) {
    const uint32_t word_count = node->data<Allocation>().size / word_size;
    const auto header_words = static_cast<uint32_t>(node->inputs.size());
    if (word_count > max_words) return;
    add({.node = node,
         .model = node,
         .layout = {.word_count = word_count, .header_words = header_words, .types = node->types},
         .plain_words = (uint64_t{1} << header_words) - 1});
  }

  // What comes along a back edge has not been seen yet.
  void add_phi(Node* phi) {
    const std::span<Node*> earlier = phi->block->is_loop_header() ? phi->inputs.first(1) : phi->inputs;
    const Op last = phi->inputs.back()->op;
    if ((last != Op::Allocate && last != Op::Phi) ||
        !std::ranges::all_of(earlier, [&](const Node* input) { return find(input) != nullptr; }))
      return;
    const LocalObject first = find(phi->inputs[0])->object;
    add({.node = phi, .model = first.model, .layout = first.layout});
  }

  void note_escape(const Node* value, const Block* block) {
    Candidate* candidate = find(value);
    if (candidate != nullptr && frequencies_[block->index] >= max_escape_rate * frequencies_[value->block->index])
      candidate->escapes_often = true;
  }

  void note_uses(const Node* user) {
    for (size_t index = 0; index < user->inputs.size(); ++index) {
      Candidate* candidate = find(user->inputs[index]);
      if (candidate == nullptr) continue;
      if (index != 0 || !is_transparent(user, candidate->object.layout.word_count)) {
        note_escape(user->inputs[index], user->block);
      } else if (!tests_maps(user)) {
        note_access(candidate->object, user);
      } else if (user->inputs.size() > 2) {
        candidate->needs_known_map = true;
      }
    }
    if (!candidates_.empty()) for_each_exposed_value(user, [&](const Node* value) { note_escape(value, user->block); });
  }

  static void note_access(LocalObject& object, const Node* access) {
    const uint64_t bit = uint64_t{1} << accessed_word(access).value_or(0);
    if (access->is(Stores) && access->block != object.node->block) object.words_stored_later |= bit;
    if (access->op == Op::LoadDoubleElement || access->op == Op::StoreDoubleElement) {
      object.layout.is_double_array = true;
      object.layout.boxed.doubles |= bit;
    } else if (access->op != Op::LoadBoxedField && access->op != Op::StoreBoxedField) {
      object.plain_words |= bit;  // A variable needs no box, even if it may have one.
    } else if (access->data<FieldAccess>().representation == Representation::Int32) {
      object.layout.boxed.integers |= bit;
    } else {
      object.layout.boxed.doubles |= bit;
    }
  }

  // A phi has all the words that its inputs have.
  void share_layouts() {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (Candidate& candidate : candidates_) {
        LocalObject& phi = candidate.object;
        if (phi.node->op != Op::Phi) continue;
        const LocalObject before = phi;
        for (const Node* input : phi.node->inputs) {
          const Candidate* source = find(input);
          if (source == nullptr) continue;
          phi.plain_words |= source->object.plain_words;
          phi.layout.is_double_array |= source->object.layout.is_double_array;
          phi.layout.boxed.doubles |= source->object.layout.boxed.doubles;
          phi.layout.boxed.integers |= source->object.layout.boxed.integers;
        }
        has_changed = has_changed || phi.plain_words != before.plain_words || phi.layout != before.layout;
      }
    }
  }

  void note_merges(const Node* phi) {
    if (const Candidate* candidate = find(phi); candidate != nullptr && is_usable(*candidate)) return;
    for (size_t index = 0; index < phi->inputs.size(); ++index)
      note_escape(phi->inputs[index], phi->block->predecessors[index]);
  }

  static bool is_usable(const Candidate& candidate) {
    const LocalObject& object = candidate.object;
    const BoxedWords boxed = object.layout.boxed;
    const bool has_unclear_word =
        (object.plain_words & (boxed.doubles | boxed.integers)) != 0 || (boxed.doubles & boxed.integers) != 0;
    const bool has_known_map = object.node->op == Op::Allocate && (object.words_stored_later & 1) == 0;
    return !candidate.escapes_often && !has_unclear_word && (has_known_map || !candidate.needs_known_map);
  }

  const Graph& graph_;
  std::span<const float> frequencies_;
  Vector<uint32_t> indexes_;  // By node.
  Vector<Candidate> candidates_;
};

}  // namespace

std::optional<uint32_t> accessed_word(const Node* access) {
  switch (access->op) {
    case Op::LoadField:
    case Op::StoreField:
    case Op::LoadBoxedField:
    case Op::StoreBoxedField:
    case Op::LoadVariable:
    case Op::StoreVariable: return access->data<FieldAccess>().offset / word_size;
    case Op::LoadDoubleElement:
    case Op::StoreDoubleElement: {
      // The hole is a NaN that could not be told from others when it is rebuilt.
      const Node* value = access->inputs.back();
      const bool may_store_hole = value->op == Op::FloatConstant && std::isnan(value->number);
      const Node* index = access->inputs[1];
      if (index->op != Op::IntConstant || !index->range.is_within({0, max_words}) || may_store_hole) return std::nullopt;
      return (index->int_value() + 1) * sizeof(double) / word_size;
    }
    default: return std::nullopt;
  }
}

LocalObjects::LocalObjects(Graph& graph) : graph_(graph), frequencies_(estimate_frequencies(graph)) {
  find_candidates();
  if (all.empty()) return;
  summarize_blocks();
  find_live_objects();
  // Giving up on one object may make others escape.
  for (ObjectSet before = 0; chosen != before;) {
    before = chosen;
    find_real_objects();
    for_each_bit(chosen, [&](uint32_t number) {
      if (all[number].node->op == Op::Phi && !can_merge(all[number])) chosen &= ~(ObjectSet{1} << number);
    });
    if (chosen == before) chosen &= ~find_costly_objects();
  }
}

void LocalObjects::find_candidates() {
  all = CandidateSearch(graph_, frequencies_).run();
  if (all.empty()) return;
  numbers_.assign(graph_.node_count(), none);
  for (uint32_t number = 0; number < all.size(); ++number) {
    numbers_[all[number].node->id] = number;
    chosen |= ObjectSet{1} << number;
  }
  mark_ = graph_.fresh_mark();
}

ObjectSet LocalObjects::objects_in(std::span<Node* const> values) const {
  ObjectSet found = 0;
  for (Node* value : values) {
    if (value != nullptr) found |= set_of(value->resolved());
  }
  return found;
}

ObjectSet LocalObjects::objects_in(FrameState* state) const {
  if (state == nullptr) return 0;
  if (state->mark != mark_) state->scratch = objects_in(state->values) | objects_in(state->parent);
  state->mark = mark_;
  return state->scratch & chosen;
}

ObjectSet LocalObjects::objects_in_state_of(const Node* node) const {
  ObjectSet found = objects_in(node->state);
  for (const VirtualObject* earlier = node->virtuals; earlier != nullptr; earlier = earlier->next)
    found |= objects_in(earlier->words);
  return found;
}

ObjectSet LocalObjects::escaping_at(const Node* node) const {
  if (node->inputs.empty() && !node->is(CanThrow)) return 0;
  const uint32_t holder = node->inputs.empty() ? none : number_of(node->inputs[0]);
  const bool keeps_holder = holder != none && is_transparent(node, all[holder].layout.word_count);
  ObjectSet escaping = objects_in(node->inputs.subspan(keeps_holder ? 1 : 0));
  for_each_exposed_value(node, [&](const Node* value) { escaping |= set_of(value); });
  return escaping;
}

ObjectSet LocalObjects::escaping_after(const Block* block) const {
  if (block->successors.size() != 1) return 0;
  const Block* successor = block->successors[0];
  ObjectSet escaping = real[successor->index] & chosen;
  const size_t position = successor->phis.empty() ? 0 : successor->index_of(block);
  for (const Node* phi : successor->phis) {
    // The replacement may have added phis whose inputs are still missing.
    if (phi->id < numbers_.size() && number_of(phi) == none) escaping |= set_of(phi->inputs[position]);
  }
  return escaping;
}

void LocalObjects::summarize_blocks() {
  summaries_.resize(graph_.blocks.size());
  for (const Block* block : graph_.blocks) {
    BlockSummary& summary = summaries_[block->index];
    summary.defined |= objects_in(block->phis);
    for (const Node* phi : block->phis) {
      for (size_t index = 0; index < phi->inputs.size(); ++index)
        summaries_[block->predecessors[index]->index].used |= set_of(phi->inputs[index]);
    }
    for (const Node* node : block->nodes) {
      summary.defined |= set_of(node);
      summary.used |= objects_in(node->inputs) | objects_in_state_of(node);
      summary.escaping |= escaping_at(node);
    }
  }
}

void LocalObjects::find_live_objects() {
  live.resize(graph_.blocks.size());
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t index = graph_.blocks.size(); index-- != 0;) {
      ObjectSet needed = summaries_[index].used;
      for (const Block* successor : graph_.blocks[index]->successors) needed |= live[successor->index];
      needed &= ~summaries_[index].defined;
      has_changed = has_changed || needed != live[index];
      live[index] = needed;
    }
  }
}

void LocalObjects::find_real_objects() {
  real.assign(graph_.blocks.size(), 0);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const Block* block : graph_.blocks) {
      BlockSummary& summary = summaries_[block->index];
      summary.real_at_end = (real[block->index] | summary.escaping | escaping_after(block)) & chosen;
      for (const Block* successor : block->successors) {
        const ObjectSet more = summary.real_at_end & live[successor->index] & ~real[successor->index];
        real[successor->index] |= more;
        has_changed = has_changed || more != 0;
      }
    }
  }
}

// Each input must give up its identity to the phi.
bool LocalObjects::can_merge(const LocalObject& phi) const {
  const Block* block = phi.node->block;
  for (size_t index = 0; index < phi.node->inputs.size(); ++index) {
    const Node* input = phi.node->inputs[index];
    const uint32_t number = number_of(input);
    if (number == none || all[number].layout != phi.layout) return false;
    const ObjectSet known_otherwise = live[block->index] | summaries_[block->predecessors[index]->index].real_at_end;
    const auto takes_input = [&](const Node* other) { return other->inputs[index] == input; };
    if ((known_otherwise & set_of(input)) != 0 || std::ranges::count_if(block->phis, takes_input) > 1) return false;
  }
  return true;
}

ObjectSet LocalObjects::find_costly_objects() const {
  Vector<float> escapes(all.size());
  Vector<uint32_t> places(all.size());
  for (size_t index = 0; index < summaries_.size(); ++index) {
    for_each_bit(summaries_[index].real_at_end & ~real[index], [&](uint32_t number) {
      escapes[number] += frequencies_[index];
      ++places[number];
    });
  }
  ObjectSet costly = 0;
  for_each_bit(chosen, [&](uint32_t number) {
    const float allocations = frequencies_[all[number].node->block->index];
    if (escapes[number] > max_escape_rate * allocations || places[number] > max_escape_places) costly |= ObjectSet{1} << number;
  });
  return costly;
}

}  // namespace i6::internal::ir
