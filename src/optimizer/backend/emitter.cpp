// The frame, and the walk over the blocks.
#include "optimizer/backend/emitter.h"

#include <fmt/core.h>

#include "optimizer/ir/folding.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

// Large enough that the instruction gets a 32-bit immediate, to be patched.
constexpr uint32_t unknown_frame_size = 1U << 20;

// Room to copy the arguments to, if there are too few.
uint32_t argument_slots(const CodeTarget& target) {
  return target.enters_loop || target.parameter_count == 0 ? 0 : (target.parameter_count + 2) / 2;
}

}  // namespace

EmittedCode emit_code(Graph& graph, const CodeTarget& target) { return Emitter(graph, target).run(); }

Emitter::Emitter(Graph& graph, const CodeTarget& target)
    : graph_(graph),
      target_(target),
      allocator_(graph, *this, target.constants_offset, argument_slots(target)),
      is_skipped_(graph.blocks.size()) {
  for (size_t index = 0; index < graph.blocks.size(); ++index) labels_.push_back(new_label());
  unwind_ = new_label();
  leave_for_interpreter_ = new_label();
}

EmittedCode Emitter::run() {
  if (target_.wants_probes) complete_origins();
  emit_prologue();
  for (const Block* block : graph_.blocks) {
    if (is_skipped_[block->index]) continue;
    if (block->is_loop_header()) align(16);
    bind(labels_[block->index]);
    block_ = block;
    allocator_.start_block(block);
    if (target_.wants_probes) start_probing(block);
    for (Node* node : block->nodes) {
      if (target_.wants_comments)
        comments_.push_back(
            {size(), fmt::format("b{} v{} {}", block->index, node->id, info_of(node->op).name)});
      if (target_.wants_probes) probe_before(node);
      node_ = node;
      allocator_.start_node(node);
      if (target_.forces_deoptimization && node->is(Checks) && node->state != nullptr) force_deoptimization();
      emit_node();
      allocator_.finish_node();
    }
  }
  if (target_.wants_comments) comments_.push_back({size(), "out of line"});
  for (; !deferred_.empty(); deferred_.pop_front()) {
    bind(deferred_.front().first);
    deferred_.front().second();
  }
  bind(leave_for_interpreter_);
  jump_to_code(target_.routines.deoptimize);
  bind(unwind_);
  move(result, Value::exception());
  leave_own_frame();

  const auto spills =
      static_cast<uint32_t>(-RegisterAllocator::slot_address(allocator_.slot_count()).offset) -
      sizeof(uint64_t) - sizeof(FrameHeader);
  tables_.frame_size = frame_size_for(static_cast<uint32_t>(spills + (outgoing_words_ * word_size)));
  AssembledCode assembled = finish();
  std::memcpy(&assembled.bytes[frame_size_position_], &tables_.frame_size, sizeof(uint32_t));
  return {std::move(assembled), std::move(tables_), std::move(comments_)};
}

void Emitter::clear_words(Address begin, Address end) {
  load_address(scratch, begin);
  load_address(second_scratch, end);
  const Label test = new_label();
  jump(test);
  const Label next = here();
  move(Address{scratch}, 0);
  add(scratch, int32_t{word_size}, Width::Pointer);
  bind(test);
  branch(scratch, Condition::Below, second_scratch, next, Width::Pointer);
}

// The frame that a loop was entered from stays on the stack, where it would keep old values alive.
void Emitter::clear_incoming() {
  const Register base = allocator_.use(input(0));
  clear_words({base, node_->immediate}, {base, -static_cast<int32_t>(sizeof(FrameHeader))});
}

void Emitter::emit_prologue() {
  frame_size_position_ = enter_frame(unknown_frame_size, target_.keeps_arguments);
  move(frame_field(I6_OFFSET(FrameHeader, code)), target_.code);
  // What earlier calls left in the slots would stay alive for as long as the loop runs.
  if (target_.enters_loop) clear_words({stack}, RegisterAllocator::slot_address(0) + sizeof(uint64_t));
  constexpr size_t few_nodes = 48;
  bool is_leaf = true;
  bool may_take_long = false;
  size_t node_count = 0;
  for (const Block* block : graph_.blocks) {
    for (const Node* node : block->nodes) {
      is_leaf = is_leaf && !node->is(Throws);
      may_take_long = may_take_long || ++node_count > few_nodes || (node->is(Throws) && node->op != Op::Call);
    }
  }
  polls_on_return_ = !is_leaf && may_take_long;
  if (!is_leaf || target_.wants_probes) emit_poll();
  if (argument_slots(target_) == 0) return;
  const Label has_arguments = new_label();
  branch(argument_count, Condition::Below, target_.parameter_count, defer([this, has_arguments] {
           const Address copy = RegisterAllocator::slot_address(argument_slots(target_) - 1);
           for (uint32_t index = 1; index <= target_.parameter_count; ++index)
             move(copy + static_cast<int32_t>(index * word_size), Value::undefined());
           const Label next = here();
           move(Address{frame, copy.offset, argument_count, 2}, Address{values, 0, argument_count, 2});
           subtract(argument_count, 1);
           jump_if(Condition::NotNegative, next);
           load_address(values, copy);
           jump(has_arguments);
         }));
  bind(has_arguments);
}

Label Emitter::defer(std::function<void()> path) {
  return deferred_.emplace_back(new_label(), std::move(path)).first;
}

std::function<void(std::initializer_list<Operand>)> Emitter::preserving_call(Helper* helper) {
  const int32_t routine = allocator_.has_live_floats() ? target_.routines.call_preserving_all
                                                       : target_.routines.call_preserving_integers;
  return [this, helper, routine](std::initializer_list<Operand> arguments) {
    int32_t offset = 0;
    for (const Operand argument : arguments)
      move(Address{stack, std::exchange(offset, offset + word_size)}, argument);
    move(second_scratch, to_anchored(helper));
    call_code(routine);
  };
}

void Emitter::call_lookup(int32_t routine, Operand first, Operand second) {
  move(Address{stack}, first);
  move(Address{stack, word_size}, second);
  call_code(routine);
}

void Emitter::emit_node() {
  switch (node_->op) {
    case Op::Incoming: allocator_.define_in(values); break;
    case Op::LoadIncoming: {
      const Register base = allocator_.use(input(0));
      move(allocator_.define(), Address{base, node_->immediate});
      break;
    }
    case Op::ClearIncoming: clear_incoming(); break;
    case Op::ToInt32:
    case Op::Truncate: convert_to_int32(); break;
    case Op::ToFloat64: convert_to_float64(); break;
    case Op::ToSmi: convert_to_smi(); break;
    case Op::ToTagged: convert_to_tagged(); break;
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedMultiply: checked_operation(); break;
    case Op::IntRemainder:
    case Op::CheckedRemainder: remainder(); break;
    case Op::FloatSelect: select_float(); break;
    case Op::FloatCall: call_float_function(); break;
    case Op::ToReference:
    case Op::Answered:
    case Op::CheckMaps:
    case Op::CheckSame:
    case Op::CheckNotHole:
    case Op::CheckAnswered:
    case Op::CheckType:
    case Op::CheckMapFlag:
    case Op::CheckBounds: emit_check(); break;
    case Op::Allocate:
    case Op::AllocateAfter: allocate_cell(); break;
    case Op::StoreBoxAfter: access_boxed_field(); break;
    case Op::LoadField:
    case Op::LoadRawField:
    case Op::StoreField: access_field(); break;
    case Op::LoadBoxedField:
    case Op::StoreBoxedField: access_boxed_field(); break;
    case Op::LoadElement:
    case Op::LoadDoubleElement:
    case Op::StoreElement:
    case Op::StoreDoubleElement: access_element(); break;
    case Op::LoadTyped:
    case Op::StoreTyped: access_typed_element(); break;
    case Op::LoadView:
    case Op::StoreView: access_view(); break;
    case Op::ToName:
    case Op::LoadCharacter:
    case Op::CharacterToString: access_string(); break;
    case Op::ReserveFields: reserve_fields(); break;
    case Op::ReserveElement: reserve_element(); break;
    case Op::ChangeElementsKind: change_elements_kind(); break;
    case Op::LoadListedField: load_listed_field(); break;
    case Op::BigIntToWord: load_low_word(); break;
    case Op::IntToWord:
    case Op::WordToInt:
    case Op::CheckExact: convert_word(); break;
    case Op::WordQuotient: divide_word(); break;
    case Op::WordOperation: word_operation(); break;
    case Op::Migrate: migrate_if_deprecated(); break;
    case Op::HasPrototype: has_prototype(); break;
    case Op::Intern: intern_if_short(); break;
    case Op::LoadData: load_data(); break;
    case Op::Call:
    case Op::Construct: call_function(); break;
    case Op::CallCache: call_cache(); break;
    case Op::CallRuntime:
    case Op::CallChanging:
    case Op::CallHelper: call_native_code(); break;
    case Op::Goto: emit_goto(); break;
    case Op::Switch: emit_switch(); break;
    case Op::Return: emit_return(); break;
    case Op::Deoptimize: jump(deoptimize()); break;
    case Op::Unreachable: trap(); break;
    default:
      if (node_->is(Ends)) {
        emit_branch();
      } else if (node_->form == Form::Float64) {
        float_operation();
      } else {
        integer_operation();
      }
  }
}

}  // namespace i6::internal::ir
