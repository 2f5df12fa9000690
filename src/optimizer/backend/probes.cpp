// Where code that is compiled for a profiler looks whether a sample is due: see inspect/profile/profiler.h.
//
// A probe takes the blame for all the time since the last one. So whatever may be slow gets one at each end,
// and a stretch of quick nodes in one function shares one.
#include "objects/observer.h"
#include "optimizer/backend/emitter.h"
#include "runtime/isolate.h"

#include <utility>

namespace i6::internal::ir {
namespace {

constexpr uint32_t nodes_per_probe = 16;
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
    default: return node->is(Calls);
  }
}

uint32_t serve_probe(Isolate& isolate, uint32_t site, uint32_t /*unused*/, uint32_t /*unused*/) {
  auto* frame = static_cast<Frame*>(isolate.top_frame);
  const int32_t position = std::exchange(frame->position, static_cast<int32_t>(~site));
  offer_sample(isolate);
  frame->position = position;
  return 0;
}

}  // namespace

// The site names the calls, and none of their values.
std::function<void()> Emitter::probe_call(const FrameState* origin) {
  if (origin == nullptr) return [] {};
  DeoptSite site{.frames = {static_cast<uint32_t>(tables_.frames.size())}};
  for (; origin != nullptr; origin = origin->parent, ++site.frames.count)
    tables_.frames.push_back({origin->function, origin->offset});
  const auto number = static_cast<int32_t>(tables_.sites.size());
  tables_.sites.push_back(site);
  return [number, call = preserving_call(serve_probe)] { call({number}); };
}

void Emitter::emit_probe() {
  if (unprobed_origin_ == nullptr) return;
  const Label done = new_label();
  const Label is_due = defer([this, done, call = probe_call(unprobed_origin_)] {
    call();
    jump(done);
  });
  branch(registers::stack, Condition::Below, poll_limit, is_due, Width::Pointer);
  bind(done);
  unprobed_origin_ = nullptr;
  unprobed_nodes_ = 0;
}

// What a pass has added, such as a conversion, serves the node after it.
void Emitter::complete_origins() {
  for (const Block* block : graph_.blocks) {
    const FrameState* origin = nullptr;
    for (size_t index = block->nodes.size(); index-- != 0;) {
      if (block->nodes[index]->origin == nullptr) block->nodes[index]->origin = origin;
      origin = block->nodes[index]->origin;
    }
  }
}

void Emitter::start_probing(const Block* block) {
  const Node* way_in = block->predecessors.size() == 1 ? block->predecessors[0]->nodes.back() : nullptr;
  const bool follows_slow_branch = way_in != nullptr && may_be_slow(way_in);
  unprobed_origin_ = way_in != nullptr ? way_in->origin : nullptr;
  unprobed_nodes_ = follows_slow_branch ? nodes_per_probe : std::min(unprobed_nodes_, nodes_per_probe / 2);
}

void Emitter::probe_before(const Node* node) {
  const bool leaves_origin = node->origin != unprobed_origin_ || node->is(Ends);
  const Node* next = node->op == Op::Goto ? block_->successors[0]->nodes.front() : node;
  const bool leaves_function = next->origin != nullptr && unprobed_origin_ != nullptr &&
                               next->origin->parent != unprobed_origin_->parent;
  if (node->op == Op::Return || (leaves_origin && unprobed_nodes_ >= nodes_per_probe) ||
      ((may_be_slow(node) || leaves_function) && unprobed_nodes_ > negligible_nodes))
    emit_probe();
  unprobed_origin_ = node->origin;
  unprobed_nodes_ += may_be_slow(node) ? nodes_per_probe : 1;
}

}  // namespace i6::internal::ir
