// Loops. At a header, the walk either opens the loop, or goes on as in straight code. In the second case the
// back edge waits at the header, and the walk comes back there.
#include <cmath>

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr uint32_t max_peeled_size = 1200;
constexpr uint32_t max_unrolled_iterations = 32;
constexpr uint32_t max_unrolled_size = 4000;
constexpr uint32_t typical_inner_iterations = 4;
constexpr uint32_t max_nodes_for_unrolling = 14000;

bool excludes_limit(Opcode test) { return test == Opcode::JumpIfLess || test == Opcode::JumpIfGreater; }

bool includes_limit(Opcode test) {
  return test == Opcode::JumpIfLessOrEqual || test == Opcode::JumpIfGreaterOrEqual;
}

bool has_suspension(Decoder at, const LoopInfo& loop) {
  while (at.offset() < loop.end && at.opcode() != Opcode::Suspend) at.advance();
  return at.opcode() == Opcode::Suspend;
}

}  // namespace

void Core::enter_loop(const LoopInfo& loop) {
  if (unroll(loop)) return;
  if (peel(loop)) return;
  open_loop(loop);
}

// For a loop that counts from one constant to another, how many more times it runs. Otherwise zero.
uint32_t Core::remaining_iterations(const LoopInfo& loop) {
  if (!excludes_limit(opcode()) && !includes_limit(opcode())) return 0;
  const auto& test = op<op::JumpIfLess>();
  if (test.sense != 0 || static_cast<uint32_t>(test.target) <= loop.end || test.left < 0) return 0;
  const Node* counter = read(test.left);
  const Node* limit = read(test.right);
  if (!counter->is_number_constant() || !limit->is_number_constant()) return 0;

  Decoder last(scope_->bytecode, at().offset());
  while (last.next_offset() < loop.end) last.advance();
  double step = 0;
  if (last.opcode() == Opcode::Increment || last.opcode() == Opcode::Decrement) {
    step = last.opcode() == Opcode::Increment ? 1 : -1;
  } else if (last.opcode() == Opcode::Add && last.as<op::Add>().right < 0) {
    step = read(last.as<op::Add>().right)->number;
  }
  if (step == 0 || last.as<op::Move>().result != test.left) return 0;
  const double count =
      std::ceil((limit->number - counter->number) / step) + (includes_limit(opcode()) ? 1 : 0);
  return count > 0 && count <= max_unrolled_iterations ? static_cast<uint32_t>(count) : 0;
}

// Unrolling is peeling again and again, until the test at the header folds away. The counter is then a
// constant in each copy, and so are the indexes that are computed from it.
bool Core::unroll(const LoopInfo& loop) {
  const uint32_t offset = at().offset();
  const auto started = scope_->unrolled_loops.find(offset);
  if (started != scope_->unrolled_loops.end()) {
    UnrolledLoop& progress = started->second;
    if (progress.remaining == 0 || graph_.node_count() > max_nodes_for_unrolling) return false;
    --progress.remaining;
    inlined_size = progress.inlined_size;
    return true;
  }
  if (scope_->peeled_loops.contains(offset)) return false;
  const uint32_t count = remaining_iterations(loop);
  const uint32_t size = count * (loop.end - offset) * (loop.is_innermost ? 1 : typical_inner_iterations);
  if (count == 0 || size > max_unrolled_size || graph_.node_count() + size > max_nodes_for_unrolling)
    return false;
  scope_->unrolled_loops.emplace(offset, UnrolledLoop{count, inlined_size});
  return true;
}

bool Core::may_hoist_checks() const {
  return speculates() && !history().has_failed_for(DeoptReason::Hoisted);
}

// Where checks may not be moved out of a loop, its first iteration is peeled. Value numbering then removes
// from the loop whatever that one has checked or loaded.
bool Core::peel(const LoopInfo& loop) {
  const uint32_t offset = at().offset();
  if (const auto peeled = scope_->peeled_loops.find(offset); peeled != scope_->peeled_loops.end()) {
    // The loop itself deserves as much inlining as its first iteration got.
    inlined_size = peeled->second;
    return false;
  }
  if (!loop.is_innermost || loop.end - offset > max_peeled_size || may_hoist_checks()) return false;
  scope_->peeled_loops.emplace(offset, inlined_size);
  return true;
}

void Core::open_loop(const LoopInfo& loop) {
  const uint32_t offset = at().offset();
  Block* header = graph_.make_block();
  drop_checkpoint();
  header->is_bytecode_loop = true;
  header->may_guess_entries = !history().has_failed_for(DeoptReason::LoopEntry);
  header->may_hoist_checks = may_hoist_checks();
  header->is_resumed = has_suspension(at(), loop);
  header->iterations = scope_->counts.iterations(offset);
  // For the checks that unboxing the phis may need.
  Node* way_in = graph_.make(Op::Goto);
  way_in->state = checkpoint();
  way_in->guess = guess_for(DeoptReason::LoopEntry);
  terminate(way_in, {&header, 1});
  graph_.place(header);
  path_.block = header;
  OpenLoop& open = scope_->open_loops[offset];
  open.header = header;
  for (uint32_t reg = 0; reg < path_.registers.size(); ++reg) {
    if (!scope_->liveness.is_live(offset, reg)) path_.registers[reg] = nullptr;
    if (path_.registers[reg] == nullptr || !loop.assigned.contains(reg)) continue;
    Node* phi = graph_.make_phi(header, 2);
    phi->inputs[0] = std::exchange(path_.registers[reg], phi);
    phi->inputs = phi->inputs.first(1);
    open.phis.emplace_back(reg, phi);
  }
  forget_what_effects_can_change();
  emit(Op::Poll, {}, PollKind::Loop);
}

void Core::close_loop(uint32_t header) {
  const auto open = scope_->open_loops.find(header);
  if (open == scope_->open_loops.end()) {
    scope_->waiting[header].push_back(set_aside());
    return;
  }
  for (const auto& [reg, phi] : open->second.phis) {
    phi->inputs = {phi->inputs.data(), 2};
    phi->inputs[1] = path_.registers[reg];
  }
  terminate(graph_.make(Op::Goto), {&open->second.header, 1});
}

// Where the walk goes on from a Loop instruction, whether or not that was reachable.
uint32_t Core::offset_after_loop(uint32_t header) {
  scope_->open_loops.erase(header);
  if (scope_->waiting.contains(header)) return header;
  scope_->peeled_loops.erase(header);
  scope_->unrolled_loops.erase(header);
  return at().next_offset();
}

}  // namespace i6::internal::ir::graph_builder
