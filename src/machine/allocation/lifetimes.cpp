#include "machine/allocation/lifetimes.h"

#include <algorithm>
#include <array>
#include <utility>

namespace i6::internal::mir {
namespace {

using Need = Operand::Need;
using Role = Operand::Role;

// The values that cross blocks are solved in batches, each with one word of bits for a block, and over only
// the blocks that the batch spans. Most values are short-lived, so a long function takes no quadratic table.
constexpr size_t batch_size = 64;

template <typename Function>
void for_each_bit(uint64_t bits, Function&& function) {
  for (; bits != 0; bits &= bits - 1) function(static_cast<size_t>(std::countr_zero(bits)));
}

}  // namespace

Lifetimes::Lifetimes(const SelectedFunction& function)
    : function_(function),
      lifetimes_(function.types.size()),
      lists_(function.source.lists.size()),
      block_safepoints_(function.blocks.size()) {
  uses_.reserve(function.operands.size());
  intervals_.reserve(function.steps.size());
  defined_.reserve(function.steps.size());
  find_uses();
  find_intervals();
  coalesce();
}

void Lifetimes::note_use(ValueId value, Position position, uint32_t block, Need need) {
  Lifetime& lifetime = (*this)[value];
  uint32_t* link = &lifetime.first_use;
  // The uses of one step come in any order.
  while (*link != end_of_list && uses_[*link].position < position) link = &uses_[*link].next;
  const uint32_t next = std::exchange(*link, static_cast<uint32_t>(uses_.size()));
  uses_.push_back({position, block, need, next});
}

// The input that the step's exit restores. It need not outlive the step for the sake of the step's own
// safepoint.
ValueId Lifetimes::restored_by(const Step& step) const {
  return step.can_undo ? function_.operands[step.operands.first + 1].value() : no_value;
}

// A use for each value at each safepoint would be quadratic. So there is one only where nothing later uses
// the value, which is all that a value of one block needs. For the others, see `listed_at`.
void Lifetimes::note_safepoint(const Step& step, uint32_t index, uint32_t block) {
  const Function& source = function_.source;
  safepoint_steps_.push_back(index);
  ListId list = source.safepoints[index_of(step.safepoint)].list;
  for (; list != no_list && !lists_[index_of(list)].is_noted; list = source.lists[index_of(list)].parent) {
    lists_[index_of(list)].is_noted = true;
    for (const ValueId value : source.lists[index_of(list)].values.of(source.values)) {
      Lifetime& lifetime = (*this)[value];
      listings_.push_back({list, lifetime.first_listing});
      lifetime.first_listing = static_cast<uint32_t>(listings_.size() - 1);
      if (lifetime.first_use == end_of_list && value != restored_by(step))
        note_use(value, writing_position(index), block, Need::Nothing);
    }
  }
}

// Backward, so that each list of uses comes out in ascending order.
void Lifetimes::find_uses() {
  for (auto block = static_cast<uint32_t>(function_.blocks.size()); block-- != 0;) {
    const Slice steps = function_.blocks[block].steps;
    const size_t first_safepoint = safepoint_steps_.size();
    for (const SelectedEdge& edge : function_.blocks[block].edges.of(function_.edges)) {
      function_.for_each_argument(edge, [&](const Operand& /*parameter*/, ValueId argument) {
        if (!function_.is_constant(argument))
          note_use(argument, reading_position(steps.end() - 1), block, Need::RegisterOrSlot);
      });
    }
    for (uint32_t index = steps.end(); index-- != steps.first;) {
      const Step& step = function_.steps[index];
      if (step.safepoint != no_safepoint) note_safepoint(step, index, block);
      for (const Operand& operand : step.operands.of(function_.operands)) {
        switch (operand.role) {
          case Role::Result:
            (*this)[operand.value()].block = block;
            (*this)[operand.value()].definition = writing_position(index);
            defined_.push_back(operand.value());
            break;
          case Role::Input: note_use(operand.value(), reading_position(index), block, operand.need); break;
          case Role::LateInput:
            note_use(operand.value(), writing_position(index), block, operand.need);
            break;
          case Role::FixedInput:
            if (function_.is_constant(operand.value())) break;
            note_use(operand.value(), reading_position(index), block, Need::RegisterOrSlot);
            (*this)[operand.value()].preferred = operand.reg;
            break;
          default: break;
        }
      }
    }
    block_safepoints_[block] = Slice::since(first_safepoint, safepoint_steps_);
  }
}

void Lifetimes::add_interval(Lifetime& lifetime, Position from, Position to) {
  const auto index = static_cast<uint32_t>(intervals_.size());
  if (lifetime.last_interval == end_of_list) {
    lifetime.first_interval = index;
  } else {
    intervals_[lifetime.last_interval].next = index;
  }
  lifetime.last_interval = index;
  intervals_.push_back({from, to});
}

void Lifetimes::find_intervals() {
  sets_.resize(function_.blocks.size());
  std::vector<ValueId> batch;
  std::ranges::reverse(defined_);
  for (const ValueId value : defined_) {
    Lifetime& lifetime = (*this)[value];
    lifetime.group = value;
    uint32_t last = lifetime.first_use;
    while (last != end_of_list && uses_[last].block == lifetime.block && uses_[last].next != end_of_list)
      last = uses_[last].next;
    if (last == end_of_list || uses_[last].block == lifetime.block) {
      add_interval(lifetime, lifetime.definition,
                   (last == end_of_list ? lifetime.definition : uses_[last].position) + 1);
      continue;
    }
    batch.push_back(value);
    if (batch.size() < batch_size) continue;
    find_intervals_across_blocks(batch);
    batch.clear();
  }
  if (!batch.empty()) find_intervals_across_blocks(batch);
}

// Gives each list the bits of the batch's values that it has itself.
void Lifetimes::start_batch(std::span<const ValueId> values) {
  ++batch_number_;
  first_batch_list_ = index_of(no_list);
  for (size_t bit = 0; bit < values.size(); ++bit) {
    for (uint32_t index = (*this)[values[bit]].first_listing; index != end_of_list;
         index = listings_[index].next) {
      ListState& state = lists_[index_of(listings_[index].list)];
      if (std::exchange(state.marked_in, batch_number_) != batch_number_) state.bits = 0;
      state.bits |= uint64_t{1} << bit;
      first_batch_list_ = std::min(first_batch_list_, index_of(listings_[index].list));
    }
  }
}

// The bits of the batch's values that the step's safepoint lists. Each list inherits its parent's once.
uint64_t Lifetimes::listed_at(uint32_t step) {
  const Function& source = function_.source;
  uint64_t bits = 0;
  // A parent is older than its children, so those before the batch's first list have nothing to add.
  ListId list = source.safepoints[index_of(function_.steps[step].safepoint)].list;
  for (; list != no_list && index_of(list) >= first_batch_list_; list = source.lists[index_of(list)].parent) {
    if (lists_[index_of(list)].completed_in == batch_number_) {
      bits = lists_[index_of(list)].bits;
      break;
    }
    incomplete_lists_.push_back(list);
  }
  for (; !incomplete_lists_.empty(); incomplete_lists_.pop_back()) {
    ListState& state = lists_[index_of(incomplete_lists_.back())];
    if (state.marked_in == batch_number_) bits |= state.bits;
    state.bits = bits;
    state.completed_in = batch_number_;
  }
  return bits;
}

// Returns one past the last block in which any of the values may be live.
uint32_t Lifetimes::mark_definitions_and_uses(std::span<const ValueId> values) {
  const uint32_t first = (*this)[values[0]].block;
  uint32_t end = first;
  for (size_t bit = 0; bit < values.size(); ++bit) {
    const Lifetime& lifetime = (*this)[values[bit]];
    sets_[lifetime.block].defined |= uint64_t{1} << bit;
    for (uint32_t use = lifetime.first_use; use != end_of_list; use = uses_[use].next) {
      sets_[uses_[use].block].used |= uint64_t{1} << bit;
      end = std::max(end, uses_[use].block + 1);
    }
  }
  for (uint32_t block = first; block < end; ++block) {
    for (const uint32_t step : block_safepoints_[block].of(safepoint_steps_))
      sets_[block].used |= listed_at(step);
    // A value does not go round a loop that it is defined in.
    if (block != first) end = std::max(end, function_.blocks[block].loop_end);
  }
  return end;
}

void Lifetimes::find_intervals_across_blocks(std::span<const ValueId> values) {
  start_batch(values);
  const uint32_t first = (*this)[values[0]].block;
  const uint32_t end = mark_definitions_and_uses(values);
  find_live_sets(first, end);
  add_intervals(values, first, end);
}

void Lifetimes::find_live_sets(uint32_t first, uint32_t end) {
  for (bool must_repeat = true; std::exchange(must_repeat, false);) {
    for (uint32_t block = end; block-- != first;) {
      BlockSets& sets = sets_[block];
      for (const SelectedEdge& edge : function_.blocks[block].edges.of(function_.edges))
        sets.live_out |= sets_[edge.target].live_in;
      const uint64_t live_in = (sets.live_out | sets.used) & ~sets.defined;
      if (std::exchange(sets.live_in, live_in) != live_in && function_.blocks[block].is_loop_header())
        must_repeat = true;
    }
  }
}

void Lifetimes::add_intervals(std::span<const ValueId> values, uint32_t first, uint32_t end) {
  std::array<Position, batch_size> starts{};
  std::array<Position, batch_size> lasts{};
  std::array<uint32_t, batch_size> next_uses{};
  for (size_t bit = 0; bit < values.size(); ++bit) next_uses[bit] = (*this)[values[bit]].first_use;
  uint64_t open = 0;
  for (uint32_t block = first; block < end; ++block) {
    const BlockSets sets = std::exchange(sets_[block], {});
    const Position start = start_of(function_.blocks[block]);
    for_each_bit(open & ~sets.live_in,
                 [&](size_t bit) { add_interval((*this)[values[bit]], starts[bit], start); });
    for_each_bit(sets.live_in & ~open, [&](size_t bit) { starts[bit] = start; });
    for_each_bit(sets.defined, [&](size_t bit) { starts[bit] = (*this)[values[bit]].definition; });

    const uint64_t dying = (sets.live_in | sets.defined) & ~sets.live_out;
    for_each_bit(dying, [&](size_t bit) {
      lasts[bit] = starts[bit];
      for (uint32_t& use = next_uses[bit]; use != end_of_list && uses_[use].block <= block;
           use = uses_[use].next)
        lasts[bit] = uses_[use].position;
    });
    uint64_t unlisted = dying;
    for (const uint32_t step : block_safepoints_[block].of(safepoint_steps_)) {
      if (unlisted == 0) break;
      const uint64_t listed = listed_at(step);
      for_each_bit(unlisted & listed, [&](size_t bit) {
        if (values[bit] != restored_by(function_.steps[step]))
          lasts[bit] = std::max(lasts[bit], writing_position(step));
      });
      unlisted &= ~listed;
    }
    for_each_bit(dying, [&](size_t bit) { add_interval((*this)[values[bit]], starts[bit], lasts[bit] + 1); });
    open = sets.live_out;
  }
  for_each_bit(open, [&](size_t bit) {
    add_interval((*this)[values[bit]], starts[bit], end_of(function_.blocks[end - 1]));
  });
}

// The most frequent edges come first, since one merger may rule out another.
void Lifetimes::coalesce() {
  constexpr size_t max_group_intervals = 128;
  std::vector<const SelectedEdge*> edges;
  for (const SelectedEdge& edge : function_.edges) {
    if (edge.arguments.count != 0) edges.push_back(&edge);
  }
  if (edges.empty()) return;
  std::ranges::sort(edges, [](const SelectedEdge* first, const SelectedEdge* second) {
    return first->frequency != second->frequency ? first->frequency > second->frequency : first < second;
  });

  const auto find_leader = [&](ValueId value) {
    while ((*this)[value].group != value) value = (*this)[value].group = leader_of(value).group;
    return value;
  };
  // By leader: all the intervals of its group, in order, once there is more than one member.
  std::vector<Interval> joined;
  std::vector<Slice> intervals_of(lifetimes_.size());
  const auto gather = [&](ValueId leader) {
    Slice& slice = intervals_of[index_of(leader)];
    if (slice.count != 0) return slice;
    const size_t first = joined.size();
    for (uint32_t index = (*this)[leader].first_interval; index != end_of_list;
         index = intervals_[index].next)
      joined.push_back(intervals_[index]);
    return slice = Slice::since(first, joined);
  };
  const auto try_joining = [&](ValueId leader, ValueId other) {
    const Slice left = gather(leader);
    const Slice right = gather(other);
    if (left.count + right.count > max_group_intervals) return;
    const size_t first = joined.size();
    joined.resize(first + left.count + right.count);
    const auto merged = joined.begin() + static_cast<ptrdiff_t>(first);
    std::ranges::merge(left.of(joined), right.of(joined), merged, {}, &Interval::from, &Interval::from);
    const auto overlap = [](const Interval& earlier, const Interval& later) {
      return earlier.to > later.from;
    };
    if (std::adjacent_find(merged, joined.end(), overlap) != joined.end()) {
      joined.resize(first);
      return;
    }
    intervals_of[index_of(leader)] = Slice::since(first, joined);
    (*this)[other].group = leader;
  };
  for (const SelectedEdge* edge : edges) {
    function_.for_each_argument(*edge, [&](const Operand& parameter, ValueId argument) {
      if (function_.is_constant(argument)) return;
      const ValueId leader = find_leader(parameter.value());
      const ValueId other = find_leader(argument);
      if (leader != other) try_joining(leader, other);
    });
  }
  for (const ValueId value : defined_) (*this)[value].group = find_leader(value);
}

}  // namespace i6::internal::mir
