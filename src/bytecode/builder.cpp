#include "bytecode/builder.h"

#include <algorithm>

#include "bytecode/feedback.h"

namespace i6::internal {
namespace {

constexpr uint32_t switch_units = sizeof(op::Switch<>) / sizeof(int32_t);

[[maybe_unused]] bool suits(OperandKind kind, BytecodeBuilder::Argument argument) {
  using Type = BytecodeBuilder::Argument::Type;
  const bool is_register = argument.type == Type::Register && argument.value >= 0;
  switch (kind) {
    case OperandKind::In: return is_register || argument.type == Type::Constant;
    case OperandKind::Constant: return argument.type == Type::Constant;
    case OperandKind::Number: return argument.type == Type::Number;
    case OperandKind::Target: return argument.type == Type::Label;
    default: return is_register;
  }
}

// These end with the operands `sense` and `target`.
bool is_conditional_jump(Opcode opcode) {
  return opcode >= Opcode::JumpIfEqual && opcode <= Opcode::JumpIfType;
}

// The others neither throw nor call, so nothing asks where they are.
bool needs_position(Opcode opcode) {
  switch (opcode) {
    case Opcode::Move:
    case Opcode::Jump:
    case Opcode::JumpIfTruthy:
    case Opcode::JumpIfSame:
    case Opcode::JumpIfType:
    case Opcode::LoadSlot:
    case Opcode::LoadAssignedSlot:
    case Opcode::StoreSlot:
    case Opcode::Return: return false;
    default: return true;
  }
}

}  // namespace

BytecodeBuilder::BytecodeBuilder(Heap& heap, uint32_t position)
    : heap_(heap), constants_(heap), position_(position) {
  constexpr size_t typical_units = 512;
  constexpr size_t typical_entries = 64;
  units_.reserve(typical_units);
  labels_.reserve(typical_entries);
  uses_.reserve(typical_entries);
  positions_.reserve(typical_entries);
  positions_.push_back({0, position});
}

void BytecodeBuilder::emit(Opcode opcode, std::initializer_list<Argument> arguments,
                           std::span<const Operand> list) {
  if (!is_reachable_) return;
  const uint32_t start = offset();
  if (position_ != positions_.back().position && needs_position(opcode))
    positions_.push_back({start, position_});
  units_.push_back(static_cast<int32_t>(opcode));
  const Argument* next = arguments.begin();
  for (const OperandInfo& operand : info_of(opcode).operands) {
    switch (operand.kind) {
      case OperandKind::Hints: units_.push_back(0); break;
      case OperandKind::Site:
        units_.push_back(static_cast<int32_t>(site_words_));
        site_words_ += site_size(opcode);
        break;
      case OperandKind::List:
        units_.push_back(static_cast<int32_t>(list.size()));
        for (const Operand item : list) units_.push_back(item.encoded);
        break;
      case OperandKind::Target:
        labels_[next->value].is_used = true;
        uses_.push_back({start, offset()});
        [[fallthrough]];
      default:
        I6_ASSERT(next != arguments.end() && suits(operand.kind, *next));
        units_.push_back(next++->value);
    }
  }
  I6_ASSERT(next == arguments.end());
  if (opcode == Opcode::Suspend) {
    I6_ASSERT(resume_count_at_ != nowhere);
    const int32_t count = reinterpret_cast<const op::Suspend<>*>(&units_[start])->count;
    units_[resume_count_at_] = std::max(units_[resume_count_at_], count);
  }
  uses_arguments_ |= opcode == Opcode::CreateArguments || opcode == Opcode::CreateRest;
  last_jump_ = opcode == Opcode::Jump && !is_at_header_ ? start : nowhere;
  if (is_conditional_jump(opcode)) last_branch_end_ = offset();
  is_at_header_ = false;
  is_reachable_ = falls_through(opcode);
}

Label BytecodeBuilder::new_label() {
  labels_.emplace_back();
  return {static_cast<uint32_t>(labels_.size() - 1)};
}

void BytecodeBuilder::bind(Label label) {
  I6_ASSERT(labels_[label.id].offset == nowhere);
  if (!is_used(label)) return;
  if (last_jump_ != nowhere) drop_jump_before(label);
  labels_[label.id].offset = mark();
  is_reachable_ = true;
}

// A Jump is not needed if it goes to the next instruction, or if a conditional jump only steps over it.
void BytecodeBuilder::drop_jump_before(Label label) {
  const int32_t destination = units_.back();
  if (destination != static_cast<int32_t>(label.id)) {
    if (last_branch_end_ != last_jump_ || units_[last_jump_ - 1] != static_cast<int32_t>(label.id)) return;
    units_[last_jump_ - 1] = destination;
    units_[last_jump_ - 2] ^= 1;
  }
  units_.resize(last_jump_);
  uses_.pop_back();
}

Label BytecodeBuilder::bind_loop_header() {
  if (is_at_header_) {
    // Every loop needs a header of its own.
    const Label next = new_label();
    emit(Opcode::Jump, {next});
    bind(next);
  }
  const Label header = new_label();
  labels_[header.id].offset = mark();
  is_at_header_ = is_reachable_;
  return header;
}

BytecodeBuilder::JumpTable BytecodeBuilder::emit_switch(Register source, int32_t first) {
  if (!is_reachable_) return {nowhere};
  tables_.push_back({mark(), {}});
  units_.insert(units_.end(),
                {static_cast<int32_t>(Opcode::Switch), source.index, constants_.add(Value::smi(first)), 0});
  return {static_cast<uint32_t>(tables_.size() - 1)};
}

void BytecodeBuilder::add_target(JumpTable table, Label target) {
  if (table.id == nowhere) return;
  labels_[target.id].is_used = true;
  tables_[table.id].targets.push_back(target);
}

void BytecodeBuilder::emit_resume(Register point, Register generator) {
  emit(Opcode::Resume, {point, generator, 0});
  resume_count_at_ = offset() - 1;
}

uint32_t BytecodeBuilder::mark() {
  last_jump_ = last_branch_end_ = nowhere;
  return offset();
}

void BytecodeBuilder::begin_handler(Range range) {
  I6_ASSERT(range.begin <= range.end && range.end <= offset());
  I6_ASSERT(!is_reachable_);
  if (range.begin == range.end) return;
  handlers_.push_back({range.begin, range.end, mark()});
  is_reachable_ = true;
}

void BytecodeBuilder::emit_catch(Range range, Register exception) {
  begin_handler(range);
  emit(Opcode::Catch, {exception});
}

uint32_t BytecodeBuilder::after_insertion(uint32_t offset) const {
  const auto next = std::ranges::lower_bound(tables_, offset, {}, &Table::offset);
  return next == tables_.begin() ? offset : offset + std::prev(next)->growth;
}

void BytecodeBuilder::insert_jump_tables() {
  std::vector<int32_t> units;
  std::vector<Use> table_uses;
  uint32_t copied = 0;
  for (Table& table : tables_) {
    const uint32_t end = table.offset + switch_units;
    units.insert(units.end(), units_.begin() + copied,
                 units_.begin() + (table.targets.empty() ? table.offset : end));
    copied = end;
    const auto instruction = static_cast<uint32_t>(units.size()) - switch_units;
    if (!table.targets.empty()) units.back() = static_cast<int32_t>(table.targets.size());
    for (const Label target : table.targets) {
      table_uses.push_back({instruction, static_cast<uint32_t>(units.size())});
      units.push_back(static_cast<int32_t>(target.id));
    }
    table.growth = static_cast<int32_t>(units.size() - copied);
  }
  units.insert(units.end(), units_.begin() + copied, units_.end());
  units_ = std::move(units);

  for (LabelState& label : labels_) label.offset = after_insertion(label.offset);
  for (SourcePosition& entry : positions_) entry.offset = after_insertion(entry.offset);
  for (Use& use : uses_) use = {after_insertion(use.instruction), after_insertion(use.operand)};
  for (Handler& handler : handlers_) {
    handler = {after_insertion(handler.begin), after_insertion(handler.end), after_insertion(handler.target)};
  }
  uses_.insert(uses_.end(), table_uses.begin(), table_uses.end());
}

Completion<Bytecode*> BytecodeBuilder::encode() const {
  const bool is_wide =
      std::ranges::any_of(units_, [](int32_t unit) { return unit != static_cast<int16_t>(unit); });
  Bytecode* bytecode = TRY(Bytecode::try_create(
      heap_, units_.size() * (is_wide ? sizeof(int32_t) : sizeof(int16_t)), Generation::Old));
  bytecode->is_wide = is_wide;
  if (is_wide) {
    std::ranges::copy(units_, reinterpret_cast<int32_t*>(bytecode->units()));
  } else {
    std::ranges::transform(units_, reinterpret_cast<int16_t*>(bytecode->units()),
                           [](int32_t unit) { return static_cast<int16_t>(unit); });
  }
  return bytecode;
}

Completion<Bytecode*> BytecodeBuilder::finish(FrameShape frame) {
  I6_ASSERT(!is_reachable_);
  I6_ASSERT(std::ranges::none_of(labels_,
                                 [](LabelState label) { return label.is_used && label.offset == nowhere; }));
  I6_ASSERT(frame.parameter_count + frame.local_count <= frame.register_count);
  if (!tables_.empty()) insert_jump_tables();
  for (const Use& use : uses_) {
    units_[use.operand] = static_cast<int32_t>(labels_[units_[use.operand]].offset - use.instruction);
  }
  Bytecode* bytecode = TRY(encode());
  bytecode->register_count = frame.register_count;
  bytecode->parameter_count = frame.parameter_count;
  bytecode->local_count = frame.local_count;
  bytecode->uses_arguments = uses_arguments_;
  bytecode->exposes_arguments = frame.exposes_arguments;
  bytecode->constants = TRY(constants_.finish());
  bytecode->positions = TRY(encode_source_positions(heap_, positions_));
  if (!handlers_.empty()) bytecode->handlers = TRY(ByteArray::try_of(heap_, std::span(handlers_)));
  TRY(attach_feedback(bytecode, site_words_));
  return bytecode;
}

}  // namespace i6::internal
