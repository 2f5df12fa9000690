// Escape analysis: which allocations need not be made where they stand, and where they must be after all.
//
// An object is *virtual* while it is only the holder of loads and stores at fixed offsets. Any other use is
// an *escape*, and from there on the object is *real*. Where a path on which it is real meets one on which it
// is not, it becomes real on that one too, unless nothing needs it any more. An object is *local* if that
// happens much less often than it is allocated, or never:
//
//   const range = {from, to};               // Local. It is allocated only for the rare call.
//   if (range.from > range.to) report(range);
//
// A phi of local objects is one itself, if each of them is known afterwards only through the phi. So a loop
// that replaces an object by a new one in each iteration allocates none.
//
// scalar_replacement.cpp carries out the result. An object that is stored in another one escapes for now. It
// can go once that one has, in the next round.
#pragma once

#include "optimizer/ir/graph.h"

namespace i6::internal::ir {

// A bit for each of LocalObjects::all.
using ObjectSet = uint64_t;

template <typename Function>
void for_each_bit(uint64_t bits, Function&& function) {
  for (; bits != 0; bits &= bits - 1) function(static_cast<uint32_t>(std::countr_zero(bits)));
}

// What is the same for all the objects that meet in a phi.
struct CellLayout {
  bool operator==(const CellLayout&) const = default;

  uint32_t word_count = 0;
  uint32_t header_words = 0;  // The map, and the item count if any.
  Types types = 0;
  bool is_double_array = false;
  BoxedWords boxed;
};

struct LocalObject {
  Node* node;         // An Allocate, or a phi.
  const Node* model;  // An Allocate that stands for it, with its site and pretenuring.
  CellLayout layout;
  // A bit for each word.
  uint64_t plain_words = 0;
  uint64_t words_stored_later = 0;  // Outside the node's own block.

  uint64_t used_words() const { return plain_words | layout.boxed.doubles | layout.boxed.integers; }
};

class LocalObjects {
 public:
  static constexpr uint32_t none = UINT32_MAX;

  explicit LocalObjects(Graph& graph);

  // Those that are not in `chosen` stay as they are.
  Vector<LocalObject> all;
  ObjectSet chosen = 0;
  // By block, at its start.
  Vector<ObjectSet> live;
  Vector<ObjectSet> real;

  // Its index in `all` if it is chosen, or `none`.
  uint32_t number_of(const Node* node) const {
    const uint32_t number = node != nullptr && node->id < numbers_.size() ? numbers_[node->id] : none;
    return number != none && ((chosen >> number) & 1) != 0 ? number : none;
  }
  ObjectSet set_of(const Node* node) const {
    const uint32_t number = number_of(node);
    return number == none ? 0 : ObjectSet{1} << number;
  }
  ObjectSet objects_in(std::span<Node* const> values) const;
  ObjectSet objects_in(FrameState* state) const;
  // What deoptimizing at the node needs.
  ObjectSet objects_in_state_of(const Node* node) const;
  ObjectSet escaping_at(const Node* node) const;
  // Those that must be real at the end of the block, for its successor's sake.
  ObjectSet escaping_after(const Block* block) const;

 private:
  struct BlockSummary {
    ObjectSet defined = 0;
    ObjectSet used = 0;
    ObjectSet escaping = 0;
    ObjectSet real_at_end = 0;
  };

  void find_candidates();
  void summarize_blocks();
  void find_live_objects();
  void find_real_objects();
  ObjectSet find_costly_objects() const;
  bool can_merge(const LocalObject& phi) const;

  Graph& graph_;
  Vector<float> frequencies_;
  Vector<uint32_t> numbers_;  // By node.
  Vector<BlockSummary> summaries_;
  uint32_t mark_ = 0;
};

// For a load or store at a fixed offset: the word of its holder. Otherwise nothing.
std::optional<uint32_t> accessed_word(const Node* access);

}  // namespace i6::internal::ir
