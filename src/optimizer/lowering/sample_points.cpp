#include "optimizer/lowering/sample_points.h"

#include "objects/observer.h"

namespace i6::internal::lowering {
namespace {

constexpr uint32_t nodes_per_point = 16;
// So few nodes take too little time to be kept apart from a slow neighbour.
constexpr uint32_t negligible_nodes = 3;

bool may_be_slow(const Node* node) {
  switch (node->op) {
    case Op::Allocate:
    case Op::BranchMaps:
    case Op::ChangeElementsKind:
    case Op::LoadData:
    case Op::ReserveFields: return true;
    case Op::ToTagged: return node->inputs[0]->form == Form::Float64;
    default: return node->is(ir::Calls);
  }
}

Status take_sample(Isolate& isolate) {
  offer_sample(isolate);
  return Status::Done;
}

}  // namespace

// What a pass has added, such as a conversion, serves the node after it.
SamplePoints::SamplePoints(Context& code, ir::Graph& graph) : code_(code) {
  for (const ir::Block* block : graph.blocks) {
    const ir::FrameState* origin = nullptr;
    for (size_t index = block->nodes.size(); index-- != 0;) {
      if (block->nodes[index]->origin == nullptr) block->nodes[index]->origin = origin;
      origin = block->nodes[index]->origin;
    }
  }
}

void SamplePoints::emit() {
  if (origin_ == nullptr) return;
  const BlockId is_due = code_.new_block();
  const BlockId done = code_.new_block();
  code_.branch(code_.is_poll_due(), is_due, done, odds::rare);
  code_.start(is_due);
  code_.call_slow_path(take_sample, {}, code_.safepoints.record_sample_point(origin_));
  code_.fall_into(done);
  origin_ = nullptr;
  node_count_ = 0;
}

void SamplePoints::start_block(const ir::Block* block) {
  const Node* way_in = block->predecessors.size() == 1 ? block->predecessors[0]->nodes.back() : nullptr;
  const bool follows_slow_branch = way_in != nullptr && may_be_slow(way_in);
  origin_ = way_in != nullptr ? way_in->origin : nullptr;
  node_count_ = follows_slow_branch ? nodes_per_point : std::min(node_count_, nodes_per_point / 2);
}

void SamplePoints::before(const Node* node) {
  const bool leaves_origin = node->origin != origin_ || node->is(ir::Terminator);
  const Node* next = node->op == Op::Goto ? node->block->successors[0]->nodes.front() : node;
  const bool leaves_function =
      next->origin != nullptr && origin_ != nullptr && next->origin->parent != origin_->parent;
  // The poll of a loop would otherwise take the blame for the end of its body.
  const bool ends_run = node->op == Op::Return || (node->op == Op::Goto && next->op == Op::Poll);
  const bool is_due = ends_run || (leaves_origin && node_count_ >= nodes_per_point) ||
                      ((may_be_slow(node) || leaves_function) && node_count_ > negligible_nodes);
  // Before the entry's poll, the time is the caller's.
  if (is_due && node->op != Op::Poll) emit();
  origin_ = node->origin;
  node_count_ += may_be_slow(node) ? nodes_per_point : 1;
}

}  // namespace i6::internal::lowering
