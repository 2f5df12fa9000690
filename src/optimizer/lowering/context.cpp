#include "optimizer/lowering/context.h"

#include "machine/target.h"
#include "optimizer/lowering/entries.h"
#include "optimizer/pretenuring.h"

namespace i6::internal::lowering {
namespace {

// These two give the end of the new cell, which is also where the next will start.
uint32_t allocate_young(Isolate& isolate, uint32_t size) {
  return isolate.allocate<Cell>(Value(), size)->offset() + size;
}

template <ir::Pretenuring Kind>
uint32_t allocate_and_sample(Isolate& isolate, uint32_t size, uint32_t bytecode, uint32_t offset) {
  const Cell* cell = Kind == ir::Pretenuring::Yes ? isolate.at<Cell>(isolate.allocate_pretenured(size))
                                                  : isolate.allocate<Cell>(Value(), size);
  sample_allocation(isolate, cell, static_cast<Frame*>(isolate.top_frame)->optimized_code(isolate),
                    {bytecode, offset});
  return cell->offset() + size;
}

bool takes_index(Op op) {
  return op == Op::LoadElement || op == Op::StoreElement || op == Op::LoadDoubleElement ||
         op == Op::StoreDoubleElement || op == Op::BranchDoubleHole;
}

}  // namespace

Type machine_type(Form form) {
  switch (form) {
    case Form::None: return Type::None;
    case Form::Tagged: return Type::Tagged;
    case Form::Int32:
    case Form::Uint32: return Type::I32;
    case Form::Float64: return Type::F64;
    case Form::Word: return Type::I64;
  }
  I6_UNREACHABLE();
}

Context::Context(ir::Graph& graph, const CodeTarget& code_target, mir::Function& function)
    : CellBuilder(function, entry_parameters),
      target(code_target),
      safepoints(graph, *this, values_),
      function_(function),
      values_(graph.node_count(), no_value),
      addresses_(graph.node_count(), no_value),
      is_indexed_(graph.node_count()),
      preserving_routine_(target.routines.call_preserving_integers) {
  function.header_size = sizeof(FrameHeader);
  function.exit_handler = target.routines.deoptimize;
  function.failure = static_cast<int32_t>(Value::exception().bits());
  survey(graph);
  blocks_.push_back(entry());
  ir::Vector<Type> parameters;
  for (const ir::Block* block : std::span(graph.blocks).subspan(1)) {
    parameters.clear();
    for (const Node* phi : block->phis) parameters.push_back(machine_type(phi->form));
    blocks_.push_back(new_block(parameters));
  }
}

void Context::survey(const ir::Graph& graph) {
  // A deep recursion can do any amount of work on its way back, unless each call has very little left to do.
  constexpr size_t few_nodes = 48;
  size_t node_count = 0;
  bool may_take_long = false;
  for (const ir::Block* block : graph.blocks) {
    node_count += block->nodes.size();
    for (const ir::Vector<Node*>* nodes : {&block->phis, &block->nodes}) {
      for (const Node* node : *nodes) {
        if (node->form == Form::Float64 || node->op == Op::ToTagged || node->op == Op::LoadVariable)
          preserving_routine_ = target.routines.call_preserving_all;
        if (takes_index(node->op) && node->inputs[1]->op != Op::IntConstant)
          is_indexed_[node->inputs[0]->id] = true;
        if (!node->is(ir::CanThrow)) continue;
        is_leaf = false;
        may_take_long = may_take_long || (node->op != Op::Call && node->op != Op::CallDirect);
      }
    }
  }
  polls_on_return = !is_leaf && (may_take_long || node_count > few_nodes);
}

void Context::begin(const Node* next) {
  node_ = next;
  exit_ = mir::no_safepoint;
  has_called_ = has_called_ || next->is(ir::CanCollect) || next->is(ir::Calls) || next->is(ir::Terminator);
}

void Context::define(const Node* defined, ValueId value) {
  I6_ASSERT((value == no_value) == (defined->form == Form::None));
  values_[defined->id] = value;
  if (is_indexed_[defined->id]) addresses_[defined->id] = decompress(value);
}

ValueId Context::value_of(const Node* operand) {
  return operand->is(ir::Unscheduled) ? evaluate(operand) : values_[operand->id];
}

ValueId Context::cell_input(size_t index) {
  const ValueId address = addresses_[node_->inputs[index]->id];
  return address != no_value ? address : input(index);
}

ValueId Context::evaluate(const Node* operand) {
  switch (operand->op) {
    case Op::Constant: {
      if (operand->is_embedded) return tagged(operand->embedded_value());
      const ValueId entry = load_field(tagged(Value::at_offset(target.constants)),
                                       FixedArray::offset_of(operand->data<ir::HeapConstant>().index));
      if (!operand->may_be(types::object | types::internal)) return entry;
      return binary(Opcode::And, entry, ~static_cast<int32_t>(Value::weak_bit), Type::Tagged);
    }
    case Op::IntConstant: return i32(operand->int_value());
    case Op::FloatConstant: return f64(operand->number);
    case Op::WordConstant: return i64(operand->int_value());
    case Op::FixedAddress:
      return binary(Opcode::Add, base_pointer(), i64(operand->data<ir::CageOffset>().bytes));
    case Op::FrameAddress: return binary(Opcode::Subtract, frame_pointer(), int32_t{sizeof(FrameHeader)});
    case Op::ListAddress: return stack_pointer();
    case Op::FrameField: {
      const Address place{frame_pointer(), operand->data<ir::FrameOffset>().bytes};
      const bool is_callee = place.offset == frame_field(offsetof(FrameHeader, function)).offset;
      // At first it is still in its register.
      if (is_callee && !has_called_) return entry_parameter(*this, EntryParameter::Callee);
      return load(Type::Tagged, place);
    }
    default: I6_UNREACHABLE();
  }
}

// Memory that never changes gets a region of its own, and the three kinds of map share one.
mir::Region Context::region() const {
  const ir::Region region = node_->reads;
  if (region == ir::Region::None) return node_->is(ir::Stores) ? mir::any_region : mir::Region{UINT8_MAX};
  const bool is_map = region == ir::Region::ArrayMap || region == ir::Region::ObjectMap;
  return static_cast<mir::Region>(is_map ? ir::Region::AnyMap : region);
}

Destination Context::edge_from(const ir::Block* from) {
  const ir::Block* successor = from->successors[0];
  const size_t position = successor->phis.empty() ? 0 : successor->index_of(from);
  ir::Vector<ValueId> arguments;
  for (const Node* phi : successor->phis) arguments.push_back(value_of(phi->inputs[position]));
  return to(block_for(successor), arguments);
}

Destination Context::block_or_beyond(const ir::Block* successor) {
  if (successor->nodes[0]->op != Op::Goto || successor->successors[0]->is_loop_header())
    return block_for(successor);
  const ir::Block* merge = successor->successors[0];
  const size_t position = merge->phis.empty() ? 0 : merge->index_of(successor);
  const auto needs_load = [&](const Node* phi) {
    const Node* value = phi->inputs[position];
    return value->op == Op::FrameField || (value->op == Op::Constant && !value->is_embedded);
  };
  return std::ranges::any_of(merge->phis, needs_load) ? block_for(successor) : edge_from(successor);
}

Destination Context::destination_for(const ir::Block* successor) {
  const Node* first = successor->nodes[0];
  return first->op == Op::Deoptimize ? exit_for(first, first->guess) : block_or_beyond(successor);
}

mir::SafepointId Context::deoptimize() {
  if (exit_ == mir::no_safepoint) exit_ = exit_for(node_, node_->guess);
  return exit_;
}

mir::SafepointId Context::exit_for(const Node* check, Guess guess, SafepointKind kind) {
  I6_ASSERT(check->state != nullptr);
  return safepoints.record({.kind = kind, .guess = guess}, check);
}

Address Context::outgoing(size_t offset, size_t size) {
  function_.outgoing_size = std::max(function_.outgoing_size, static_cast<uint32_t>(offset + size));
  return {stack_pointer(), static_cast<int32_t>(offset)};
}

ValueId Context::call_preserving(int32_t routine, std::optional<int32_t> function,
                                 std::initializer_list<ValueId> arguments, Type result,
                                 mir::SafepointId safepoint) {
  size_t offset = 0;
  for (const ValueId argument : arguments) {
    store(outgoing(offset, word_size), argument);
    offset += word_size;
  }
  if (safepoint == mir::no_safepoint) safepoint = safepoints.record({.kind = SafepointKind::SlowPath});
  const mir::RegisterArgument named[] = {{i32(function.value_or(0)), registers::second_scratch}};
  const mir::CallResult results[] = {{result, registers::scratch}};
  return call({.callee = mir::Callee::Generated,
               .code_target = routine,
               .clobbers = mir::target::last_choices,
               .safepoint = safepoint},
              std::span(named, function ? 1 : 0), results);
}

void Context::check_stop() {
  const ValueId interrupts = load(Type::I32, isolate_field(offsetof(Isolate, poll.interrupts)));
  jump_if({Condition::ShareBits, interrupts, i32(Poll::stopping_interrupts)},
          safepoints.record({.kind = SafepointKind::Stop}));
}

ValueId Context::allocate(ir::Allocation allocation, const Site* site) {
  const bool is_pretenured = allocation.pretenuring == ir::Pretenuring::Yes;
  const Address top =
      isolate_field(is_pretenured ? offsetof(Isolate, pretenured_top) : offsetof(Isolate, top));
  const Address end =
      isolate_field(is_pretenured ? offsetof(Isolate, pretenured_end) : offsetof(Isolate, end));
  const auto size = static_cast<int32_t>(allocation.size);
  const BlockId is_full = new_block();
  const BlockId has_room = new_block({Type::I32});
  const ValueId next = binary(Opcode::Add, load(Type::I32, top), size);
  branch({Condition::Above, next, load(Type::I32, end)}, is_full, to(has_room, {next}), odds::rare);

  start(is_full);
  const auto sampling = is_pretenured ? guarded<allocate_and_sample<ir::Pretenuring::Yes>>
                                      : guarded<allocate_and_sample<ir::Pretenuring::No>>;
  const ValueId found = site == nullptr
                            ? call_slow_path(guarded<allocate_young>, {i32(size)})
                            : call_slow_path(sampling, {i32(size), constant(Type::I32, site->bytecode),
                                                        constant(Type::I32, site->offset)});

  const ValueId end_of_cell = fall_into(has_room, found);
  store(top, end_of_cell);
  return binary(Opcode::Add, end_of_cell, static_cast<int32_t>(Value::reference_tag) - size, Type::Tagged);
}

ValueId Context::allocate_box(ValueId number, Value map) {
  const uint32_t size = map == MutableInteger::own_map ? statics::integer_box_size : statics::number_size;
  const ValueId box = allocate({size, ir::Pretenuring::No}, nullptr);
  store(field(box, 0), tagged(map));
  store(field(box, offsetof(HeapNumber, value)), number);
  return box;
}

}  // namespace i6::internal::lowering
