// The lifetime of each value, as intervals in the order of the steps.
#pragma once

#include "machine/selected.h"

namespace i6::internal::mir {

// Step number n reads its inputs at 2n, and writes its results at 2n + 1.
using Position = uint32_t;
constexpr Position reading_position(uint32_t step) { return step * 2; }
constexpr Position writing_position(uint32_t step) { return (step * 2) + 1; }

inline constexpr uint32_t end_of_list = UINT32_MAX;

struct Interval {
  Position from;
  Position to;  // Not included.
  uint32_t next = end_of_list;
};

struct Use {
  Position position;
  uint32_t block;
  Operand::Need need;
  uint32_t next;
};

struct Lifetime {
  uint32_t block = 0;  // That defines it.
  Position definition = 0;
  uint32_t first_interval = end_of_list;
  uint32_t last_interval = end_of_list;
  uint32_t first_use = end_of_list;
  uint32_t first_listing = end_of_list;
  // A parameter and its arguments are coalesced, as far as their lifetimes do not overlap. Such a group has
  // one slot and prefers one register, so that an edge needs no move. This is the group's leader.
  ValueId group = no_value;
  Register preferred = no_register;  // Kept by the leader.

  // By a safepoint.
  bool is_listed() const { return first_listing != end_of_list; }
};

class Lifetimes {
 public:
  explicit Lifetimes(const SelectedFunction& function);

  Lifetime& operator[](ValueId value) { return lifetimes_[index_of(value)]; }
  const Lifetime& operator[](ValueId value) const { return lifetimes_[index_of(value)]; }
  Lifetime& leader_of(ValueId value) { return (*this)[(*this)[value].group]; }
  const Interval& interval(uint32_t index) const { return intervals_[index]; }
  const Use& use(uint32_t index) const { return uses_[index]; }

  Position start_of(const SelectedBlock& block) const { return reading_position(block.steps.first); }
  Position end_of(const SelectedBlock& block) const { return reading_position(block.steps.end()); }

 private:
  // One of the lists that a value is in.
  struct Listing {
    ListId list;
    uint32_t next;
  };
  // These two have a bit for each value of the present batch.
  struct BlockSets {
    uint64_t defined, used, live_in, live_out;
  };
  struct ListState {
    uint64_t bits = 0;
    // The last batches in which it got the bits of its own values, and those of its parents'.
    uint32_t marked_in = 0;
    uint32_t completed_in = 0;
    bool is_noted = false;  // Its values have their listings.
  };

  void find_uses();
  void note_use(ValueId value, Position position, uint32_t block, Operand::Need need);
  void note_safepoint(const Step& step, uint32_t index, uint32_t block);
  ValueId restored_by(const Step& step) const;

  void add_interval(Lifetime& lifetime, Position from, Position to);
  void find_intervals();
  void find_intervals_across_blocks(std::span<const ValueId> values);
  void start_batch(std::span<const ValueId> values);
  uint64_t listed_at(uint32_t step);
  uint32_t mark_definitions_and_uses(std::span<const ValueId> values);
  void find_live_sets(uint32_t first, uint32_t end);
  void add_intervals(std::span<const ValueId> values, uint32_t first, uint32_t end);

  void coalesce();

  const SelectedFunction& function_;
  std::vector<Lifetime> lifetimes_;
  std::vector<Interval> intervals_;
  std::vector<Use> uses_;
  std::vector<ValueId> defined_;  // In reverse order.
  std::vector<Listing> listings_;
  std::vector<ListState> lists_;
  std::vector<uint32_t> safepoint_steps_;  // The steps that have safepoints, the last first.
  std::vector<Slice> block_safepoints_;    // By block: its part of those.

  std::vector<BlockSets> sets_;
  uint32_t batch_number_ = 0;
  uint32_t first_batch_list_ = 0;  // The oldest list that has a value of the batch.
  std::vector<ListId> incomplete_lists_;
};

}  // namespace i6::internal::mir
