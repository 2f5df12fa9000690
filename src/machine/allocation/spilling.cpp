// What follows the walk: where values are saved, in which slots, and which of those the collector must see.
#include <algorithm>
#include <queue>
#include <utility>

#include "machine/allocation/allocator.h"
#include "machine/target.h"

namespace i6::internal::mir {
namespace {

constexpr uint32_t slot_size = 8;
constexpr uint32_t vector_slot_size = 16;

}  // namespace

// A value is saved either once, where it is defined, or at each place where it leaves its register: whichever
// happens less often.
void Allocator::place_spills(Allocation& allocation) {
  allocation.is_saved_at_definition.resize(progress_.size());
  for (uint32_t index = 0; index < progress_.size(); ++index) {
    const Progress& progress = progress_[index];
    if (!progress.needs_slot || progress.starts_in_slot) continue;
    const float definition_frequency = function_.blocks[lifetimes_[ValueId{index}].block].frequency;
    // One store is shorter than several, if little else speaks for either.
    allocation.is_saved_at_definition[index] = definition_frequency * 0.9F <= progress.spill_frequency;
  }
  for (Move& move : function_.moves) {
    if (move.kind != Move::Kind::Spill) continue;
    const ValueId value = move.to.value();
    const bool is_saved =
        allocation.is_saved_at_definition[index_of(value)] || progress_of(value).starts_in_slot;
    move.kind = is_saved ? Move::Kind::Omitted : Move::Kind::Copy;
  }
}

// Each group keeps its slot from its first position to its last, and then passes it on.
void Allocator::assign_slots() {
  struct Tenancy {
    Position from = UINT32_MAX;
    Position to = 0;
    ValueId leader = no_value;
  };
  std::vector<Tenancy> tenancies(progress_.size());
  for (uint32_t index = 0; index < progress_.size(); ++index) {
    if (!progress_[index].needs_slot) continue;
    const Lifetime& lifetime = lifetimes_[ValueId{index}];
    Tenancy& tenancy = tenancies[index_of(lifetime.group)];
    tenancy.leader = lifetime.group;
    tenancy.from = std::min(tenancy.from, lifetime.definition);
    tenancy.to = std::max(tenancy.to, lifetimes_.interval(lifetime.last_interval).to);
    if (!progress_[index].starts_in_slot) continue;
    // A parameter's slot is written on the edges, while the slots of other arguments are still being read.
    for (const uint32_t edge : function_.blocks[lifetime.block].incoming.of(function_.incoming_edges)) {
      const Position end = lifetimes_.end_of(function_.blocks[function_.edges[edge].source]);
      tenancy.from = std::min(tenancy.from, end - reading_position(1));
      tenancy.to = std::max(tenancy.to, end);
    }
  }
  std::erase_if(tenancies, [](const Tenancy& tenancy) { return tenancy.leader == no_value; });
  std::ranges::sort(tenancies, {},
                    [](const Tenancy& tenancy) { return std::pair(tenancy.from, tenancy.leader); });

  std::vector<int32_t>& offsets = code_.slot_offsets;
  offsets.resize(progress_.size());
  uint32_t size = function_.source.header_size;
  using Vacancy = std::pair<Position, int32_t>;
  std::priority_queue<Vacancy, std::vector<Vacancy>, std::greater<>> vacancies[2];
  for (const Tenancy& tenancy : tenancies) {
    const bool is_vector = function_.type_of(tenancy.leader) == Type::V128;
    auto& queue = vacancies[is_vector ? 1 : 0];
    int32_t& offset = offsets[index_of(tenancy.leader)];
    if (!queue.empty() && queue.top().first <= tenancy.from) {
      offset = queue.top().second;
      queue.pop();
    } else {
      size += is_vector ? vector_slot_size : slot_size;
      offset = -static_cast<int32_t>(size);
    }
    queue.emplace(tenancy.to, offset);
  }
  for (uint32_t index = 0; index < progress_.size(); ++index) {
    if (progress_[index].needs_slot) offsets[index] = offsets[index_of(lifetimes_[ValueId{index}].group)];
  }
  if (std::ranges::find(function_.moves, Place::slot_of(spare_slot), &Move::to) != function_.moves.end()) {
    size += vector_slot_size;
    offsets[index_of(spare_slot)] = -static_cast<int32_t>(size);
  }
  size += function_.source.outgoing_size;
  code_.frame_size = (size + target::stack_alignment - 1) / target::stack_alignment * target::stack_alignment;
}

// A slot counts only while it is known to hold its value. Before that it holds whatever was there. A call
// shares the table of the one before it if nothing has changed, which keeps a long function's tables small.
void Allocator::find_tagged_slots() {
  struct Stay {
    Position from;
    Position to;
    ValueId value;
  };
  std::vector<Stay> stays;
  for (uint32_t index = 0; index < progress_.size() && !calls_with_roots_.empty(); ++index) {
    const ValueId value{index};
    if (!progress_[index].needs_slot || !is_tagged(function_.type_of(value))) continue;
    for (uint32_t part = lifetimes_[value].first_interval; part != end_of_list;
         part = lifetimes_.interval(part).next)
      stays.push_back({lifetimes_.interval(part).from, lifetimes_.interval(part).to, value});
  }
  std::ranges::sort(stays, {}, [](const Stay& stay) { return std::pair(stay.from, stay.value); });

  std::vector<Stay> live;
  auto next = stays.begin();
  Position next_change = 0;
  const CallWithRoots* previous = nullptr;
  for (const CallWithRoots& call : calls_with_roots_) {
    // The result of a call starts at that call's position.
    for (; next != stays.end() && next->from < call.position; ++next) {
      if (next->to <= call.position) continue;
      live.push_back(*next);
      next_change = 0;
    }
    const std::span<ValueId> unsaved = call.in_registers.of(tagged_in_registers_);
    Slice& table = code_.safepoints[call.safepoint].tagged_slots;
    if (call.position < next_change &&
        std::ranges::equal(unsaved, previous->in_registers.of(tagged_in_registers_))) {
      table = code_.safepoints[previous->safepoint].tagged_slots;
      continue;
    }
    std::erase_if(live, [&](const Stay& stay) { return stay.to <= call.position; });
    const size_t first = code_.tagged_slots.size();
    next_change = UINT32_MAX;
    for (const Stay& stay : live) {
      next_change = std::min(next_change, stay.to);
      if (std::ranges::count(unsaved, stay.value) == 0)
        code_.tagged_slots.push_back(code_.slot_offsets[index_of(stay.value)]);
    }
    table = Slice::since(first, code_.tagged_slots);
    previous = &call;
  }
}

}  // namespace i6::internal::mir
