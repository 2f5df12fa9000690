// Records where the values of a frame state are, for the deoptimizer.
#include "optimizer/backend/emitter.h"

namespace i6::internal::ir {

DeoptValue Emitter::locate(const Node* node, const Node* value, size_t index) {
  using Source = DeoptValue::Source;
  const auto at = [&](Source source, auto payload) {
    return DeoptValue{static_cast<uint16_t>(index), source, value->form, static_cast<int32_t>(payload)};
  };
  if (value->is_virtual) {
    uint32_t number = 0;
    for (const VirtualObject* object = node->virtuals; object->allocation != value; object = object->next)
      ++number;
    return at(Source::Object, number);
  }
  switch (value->op) {
    case Op::Constant:
      return value->is_embedded ? at(Source::Bits, value->immediate) : at(Source::Constant, value->option);
    case Op::IntConstant: return at(Source::Bits, value->immediate);
    case Op::FloatConstant:
      tables_.doubles.emplace_back() = value->number;
      return at(Source::Double, tables_.doubles.size() - 1);
    case Op::FrameField: return at(Source::Frame, frame_field(value->immediate).offset);
    default: {
      const RegisterAllocator::Index reg =
          node->is(Throws) ? RegisterAllocator::nowhere : allocator_.register_of(value);
      return reg != RegisterAllocator::nowhere ? at(Source::Register, reg)
                                               : at(Source::Frame, allocator_.slot_of(value).offset);
    }
  }
}

TableRange Emitter::record_values(const Node* node, std::span<Node* const> values) {
  const auto first = static_cast<uint32_t>(tables_.values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    if (values[index] != nullptr) tables_.values.push_back(locate(node, values[index], index));
  }
  const TableRange range{first, static_cast<uint32_t>(tables_.values.size()) - first};
  // Neighbouring checks mostly have the same values in the same places.
  const auto is_same = [&](const DeoptFrame& earlier) {
    return earlier.values.count == range.count &&
           std::memcmp(&tables_.values[earlier.values.first], &tables_.values[first],
                       range.count * sizeof(DeoptValue)) == 0;
  };
  const std::span<DeoptFrame> previous = tables_.sites.back().frames.of(std::span(tables_.frames));
  const auto twin = std::ranges::find_if(previous, is_same);
  if (twin == previous.end()) return range;
  tables_.values.resize(first);
  return twin->values;
}

uint32_t Emitter::record_site(const Node* node) {
  DeoptSite site{node->reason,
                 node->feedback,
                 {static_cast<uint32_t>(tables_.frames.size())},
                 {static_cast<uint32_t>(tables_.objects.size())}};
  for (const FrameState* state = node->state; state != nullptr; state = state->parent, ++site.frames.count) {
    const TableRange values = record_values(node, state->values);
    tables_.frames.push_back({state->function, state->offset, static_cast<uint32_t>(state->values.size()),
                              state->is_in_call, values});
  }
  for (const VirtualObject* object = node->virtuals; object != nullptr;
       object = object->next, ++site.objects.count) {
    DeoptObject record{.word_count = static_cast<uint32_t>(object->words.size()),
                       .values = record_values(node, object->words)};
    record.boxed_words = object->boxed_words;
    tables_.objects.push_back(record);
  }
  tables_.sites.push_back(site);
  return static_cast<uint32_t>(tables_.sites.size() - 1);
}

Label Emitter::deoptimize(const Node* node) {
  if (std::exchange(node_with_exit_, node) == node) return exit_;
  exit_ = defer([this, site = record_site(node)] {
    move(position_field, ~site);
    jump(leave_for_interpreter_);
  });
  return exit_;
}

void Emitter::force_deoptimization() {
  const DeoptReason reason = std::exchange(node_->reason, DeoptReason::Forced);
  const uint32_t feedback = std::exchange(node_->feedback, 0);
  subtract(isolate_field(I6_OFFSET(Isolate, checks_until_deoptimization)), 1);
  jump_if(Condition::LessOrEqual, deoptimize());
  node_->reason = reason;
  node_->feedback = feedback;
  node_with_exit_ = nullptr;
}

}  // namespace i6::internal::ir
