#include "optimizer/lowering/safepoints.h"

namespace i6::internal::lowering {
namespace {

using ir::Op;
using Source = DeoptValue::Source;

bool are_same(const ir::VirtualObject* first, const ir::VirtualObject* second) {
  for (; first != nullptr && second != nullptr; first = first->next, second = second->next) {
    if (first->allocation != second->allocation || !std::ranges::equal(first->words, second->words))
      return false;
  }
  return first == second;
}

}  // namespace

mir::SafepointId SafepointRecorder::add(Safepoint safepoint, mir::ListId list) {
  pending_.push_back(safepoint);
  return builder_.new_safepoint(list);
}

mir::SafepointId SafepointRecorder::record(Safepoint safepoint, const ir::Node* node) {
  const RecordedState state = record_state(node->state);
  safepoint.frame = state.frame;
  if (node->virtuals == nullptr) return add(safepoint, state.list);
  if (!are_same(node->virtuals, last_objects_)) record_objects(node->virtuals);
  safepoint.objects = last_object_list_;
  return add(safepoint, builder_.new_list(values_of_last_objects_, state.list));
}

mir::SafepointId SafepointRecorder::record_sample_point(const ir::FrameState* origin) {
  const auto innermost = static_cast<uint32_t>(tables_.frames.size());
  for (; origin != nullptr; origin = origin->parent) {
    const auto next = static_cast<uint32_t>(tables_.frames.size() + 1);
    tables_.frames.push_back({.parent = origin->parent != nullptr ? next : DeoptFrame::none,
                              .function = origin->function,
                              .offset = origin->offset});
  }
  return record({.frame = innermost, .kind = SafepointKind::SamplePoint});
}

SafepointRecorder::RecordedState SafepointRecorder::record_state(ir::FrameState* state) {
  if (state == nullptr) return {DeoptFrame::none, mir::no_list};
  if (state->mark == mark_) return std::bit_cast<RecordedState>(state->scratch);
  const RecordedState parent = record_state(state->parent);
  ir::Vector<mir::ValueId> listed;
  const TableRange values = record_values(state->values, listed);
  const RecordedState recorded{static_cast<uint32_t>(tables_.frames.size()),
                               builder_.new_list(listed, parent.list)};
  tables_.frames.push_back({.parent = parent.frame,
                            .function = state->function,
                            .offset = state->offset,
                            .value_count = static_cast<uint16_t>(state->values.size()),
                            .is_in_call = state->is_in_call,
                            .values = values});
  state->mark = mark_;
  state->scratch = std::bit_cast<uint64_t>(recorded);
  return recorded;
}

void SafepointRecorder::record_objects(const ir::VirtualObject* objects) {
  values_of_last_objects_.clear();
  ir::Vector<uint32_t> numbers;
  for (const ir::VirtualObject* object = objects; object != nullptr; object = object->next) {
    DeoptObject record{.id = object->allocation->id,
                       .word_count = static_cast<uint32_t>(object->words.size()),
                       .values = record_values(object->words, values_of_last_objects_)};
    record.double_words = object->boxed.doubles;
    record.integer_words = object->boxed.integers;
    numbers.push_back(static_cast<uint32_t>(tables_.objects.size()));
    tables_.objects.push_back(record);
  }
  last_objects_ = objects;
  last_object_list_ = add_list(numbers, DeoptTables::empty_list);
}

TableRange SafepointRecorder::record_values(std::span<ir::Node* const> nodes,
                                            ir::Vector<mir::ValueId>& listed) {
  I6_ASSERT(nodes.size() <= UINT16_MAX);
  const auto first = static_cast<uint32_t>(tables_.values.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index] == nullptr) continue;
    const DeoptValue value = describe(nodes[index], static_cast<uint16_t>(index));
    if (value.source == Source::Machine) listed.push_back(mir::ValueId{value.payload});
    tables_.values.push_back(value);
  }
  return {first, static_cast<uint32_t>(tables_.values.size()) - first};
}

DeoptValue SafepointRecorder::describe(const ir::Node* node, uint16_t index) {
  const auto from = [&](Source source, auto payload) {
    return DeoptValue{index, source, node->form, static_cast<uint32_t>(payload)};
  };
  const auto from_double = [&](double number) {
    tables_.doubles.emplace_back() = number;
    return from(Source::Double, tables_.doubles.size() - 1);
  };
  if (node->is_virtual) return from(Source::Object, node->id);
  switch (node->op) {
    case Op::Constant:
      if (node->is_embedded) return from(Source::Bits, node->embedded_value().bits());
      return from(Source::Constant, node->data<ir::HeapConstant>().index);
    case Op::IntConstant: return from(Source::Bits, node->int_value());
    case Op::FloatConstant: return from_double(node->number);
    case Op::FrameField: return from(Source::Header, node->data<ir::FrameOffset>().bytes);
    default: break;
  }
  const mir::ValueId value = values_[node->id];
  const std::optional<int64_t> bits = builder_.constant_in(value);
  if (!bits) return from(Source::Machine, value);
  return node->form == ir::Form::Float64 ? from_double(std::bit_cast<double>(*bits))
                                         : from(Source::Bits, *bits);
}

// Gives `previous` if that has the same items.
uint32_t SafepointRecorder::add_list(std::span<const uint32_t> items, uint32_t previous) {
  if (items.empty()) return DeoptTables::empty_list;
  if (std::ranges::equal(items, list_in(tables_.lists, previous))) return previous;
  const auto start = static_cast<uint32_t>(tables_.lists.size());
  tables_.lists.push_back(static_cast<uint32_t>(items.size()));
  tables_.lists.insert(tables_.lists.end(), items.begin(), items.end());
  return start;
}

std::optional<DeoptTables> SafepointRecorder::finish(const mir::CompiledCode& code) {
  if (code.slot_offsets.size() > MachineValue::max_count || code.frame_size > max_optimized_frame_size)
    return std::nullopt;
  for (DeoptValue& value : tables_.values) {
    if (value.source != Source::Machine) continue;
    value.payload = MachineValue::in_slot(value.payload, code.slot_offsets[value.payload]).bits();
  }
  uint32_t registers = DeoptTables::empty_list;
  uint32_t tagged_slots = DeoptTables::empty_list;
  ir::Vector<uint32_t> items;
  tables_.safepoints.reserve(code.safepoints.size());
  for (const mir::SafepointPlaces& places : code.safepoints) {
    Safepoint safepoint = pending_[index_of(places.safepoint)];
    safepoint.return_offset = places.return_offset;
    if (safepoint.can_deoptimize()) {
      items.clear();
      for (const mir::ValueInRegister found : places.registers.of(code.values_in_registers))
        items.push_back(MachineValue::in_register(index_of(found.value), found.reg).bits());
      registers = add_list(items, registers);
      safepoint.registers = registers;
    }
    if (!safepoint.is_exit()) {
      const std::span<const int32_t> slots = places.tagged_slots.of(code.tagged_slots);
      items.assign(slots.begin(), slots.end());
      tagged_slots = add_list(items, tagged_slots);
      safepoint.roots = {.tagged_slots = tagged_slots,
                         .tagged_registers = static_cast<uint32_t>(places.tagged_registers.bits()),
                         .live_registers = static_cast<uint32_t>(places.live_registers.bits())};
    }
    tables_.safepoints.push_back(safepoint);
  }
  tables_.frame_size = code.frame_size;
  return std::move(tables_);
}

}  // namespace i6::internal::lowering
