#include "baseline/execution_counts.h"

#include <algorithm>

namespace i6::internal {
namespace {

constexpr float typical_iterations = 8;

uint32_t count_targets(const Decoder& at) {
  uint32_t count = 0;
  at.for_each_target([&](uint32_t /*target*/) { ++count; });
  return count;
}

}  // namespace

CounterPlaces::CounterPlaces(const Bytecode* bytecode) : counted_starts_(bytecode->unit_count()) {
  if (bytecode->handlers == nullptr) return;
  for (const Handler& handler : bytecode->handlers->view<Handler>()) add_start(handler.target);
}

void CounterPlaces::add_jump(const Decoder& at) {
  if (at.opcode() == Opcode::Loop || count_targets(at) > 1)
    at.for_each_target([&](uint32_t target) { add_start(target); });
  if (is_after(at)) ++count_;
}

void CounterPlaces::add_start(uint32_t offset) {
  if (!counted_starts_.contains(offset)) ++count_;
  counted_starts_.add(offset);
}

ExecutionCounts::ExecutionCounts(const SharedFunction* function) {
  if (function->baseline_code == nullptr) return;
  const BaselineData* data = BaselineData::of(function->baseline_code);
  if (data->counters == nullptr) return;
  const Bytecode* bytecode = function->bytecode;
  CounterPlaces places(bytecode);
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    if (at.has_targets()) places.add_jump(at);
  }
  const uint32_t* counter = data->counters->view<uint32_t>().data();
  by_offset_.resize(bytecode->unit_count());
  uint32_t flow = (bytecode->call_count - data->earlier_calls->to_count()) & Value::smi_max;
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    Counts& counts = by_offset_[at.offset()];
    counts.arrivals += flow;
    counts.runs = places.is_before(at.offset()) ? *counter++ : counts.arrivals;
    flow = falls_through(at.opcode()) ? counts.runs : 0;
    if (CounterPlaces::is_after(at)) {
      counts.went_on = *counter++;
      flow = counts.went_on;
    }
    // A frame that came from the interpreter, or threw, makes the sums a little wrong.
    const uint32_t jumps = counts.runs - std::min(flow, counts.runs);
    const bool has_one_way_forward = at.opcode() != Opcode::Loop && count_targets(at) == 1;
    if (has_one_way_forward)
      at.for_each_target([&](uint32_t target) { by_offset_[target].arrivals += jumps; });
  }
}

std::optional<float> ExecutionCounts::probability(const Decoder& at, uint32_t destination) const {
  if (by_offset_.empty() || by_offset_[at.offset()].runs == 0) return std::nullopt;
  const Counts& counts = by_offset_[at.offset()];
  auto taken = static_cast<float>(std::min(counts.went_on, counts.runs));
  const auto runs = static_cast<float>(counts.runs);
  if (destination != at.next_offset())
    taken = count_targets(at) == 1 ? runs - taken
                                   : std::min(static_cast<float>(by_offset_[destination].runs), runs);
  // What has not happened yet is not impossible.
  constexpr float least = 1e-5F;
  return std::clamp((taken + 0.5F) / (runs + 1), least, 1 - least);
}

float ExecutionCounts::iterations(uint32_t header) const {
  if (by_offset_.empty() || by_offset_[header].runs == 0) return typical_iterations;
  const Counts& counts = by_offset_[header];
  return std::max(static_cast<float>(counts.runs) / static_cast<float>(std::max(counts.arrivals, 1U)), 1.0F);
}

}  // namespace i6::internal
