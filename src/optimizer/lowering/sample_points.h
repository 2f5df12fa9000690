// Where code that is compiled for a profiler looks whether a sample is due: see inspect/profile/profiler.h.
//
// A sample point takes the blame for all the time since the last one. So whatever may be slow gets one at
// each end, and a stretch of quick nodes in one function shares one.
#pragma once

#include "optimizer/lowering/context.h"

namespace i6::internal::lowering {

class SamplePoints {
 public:
  SamplePoints(Context& code, ir::Graph& graph);

  void start_block(const ir::Block* block);
  void before(const Node* node);

 private:
  void emit();

  Context& code_;
  const ir::FrameState* origin_ = nullptr;  // Of the last node, unless a sample point has followed it.
  uint32_t node_count_ = 0;                 // Since the last sample point.
};

}  // namespace i6::internal::lowering
