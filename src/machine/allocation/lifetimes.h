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
  // A parameter and its arguments are coalesced, as far as their lifetimes do not overlap. Such a group has
  // one slot and prefers one register, so that an edge needs no move. This is the group's leader.
  ValueId group = no_value;
  Register preferred = no_register;  // Kept by the leader.
  bool is_listed = false;            // By a site.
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
  void find_uses();
  void note_use(ValueId value, Position position, uint32_t block, Operand::Need need);
  void note_site(const Step& step, uint32_t index, uint32_t block);
  void add_interval(Lifetime& lifetime, Position from, Position to);
  void find_intervals();
  void find_intervals_across_blocks(std::span<const ValueId> values);
  void coalesce();

  const SelectedFunction& function_;
  std::vector<Lifetime> lifetimes_;
  std::vector<Interval> intervals_;
  std::vector<Use> uses_;
  std::vector<ValueId> defined_;       // In reverse order.
  std::vector<uint32_t> list_visits_;  // By list: one more than the block that has last noted its values.
  std::vector<uint32_t>
      loops_reach_;  // By block: one past the last block from which it can be reached again.
  struct BlockSets {
    uint64_t defined, used, live_in, live_out;
  };
  std::vector<BlockSets> sets_;
};

}  // namespace i6::internal::mir
