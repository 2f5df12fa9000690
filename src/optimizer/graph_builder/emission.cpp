// Adding nodes to the current block, and the frame states that they deoptimize to.
#include "optimizer/graph_builder/builder.h"
#include "optimizer/ir/folding.h"

namespace i6::internal::ir {
namespace {

// Completing one of these after a call needs its inputs.
bool has_several_outcomes(Opcode opcode) {
  switch (opcode) {
    case Opcode::OpenIterator:
    case Opcode::StepIterator:
    case Opcode::SkipIteratorClose:
    case Opcode::OpenForIn:
    case Opcode::StepForIn: return true;
    default: return false;
  }
}

}  // namespace

Node* Builder::add(Node* node) {
  if (!is_reachable()) return node;  // A test in a chain of them was certain to fail.
  if (Node* simpler = fold(graph_, node); simpler != node) return simpler;
  // A conversion keeps its state even if it cannot fail now, since later passes look through its input.
  if (node->is(CanDeoptimize)) {
    node->state = checkpoint();
    node->guess = guess_for(node->guess.reason);
  }
  if (node->is(CanThrow)) node->state = capture_state(true);
  graph_.place(path_.block);
  node->block = path_.block;
  path_.block->nodes.push_back(node);
  note_writes(node);
  if (node->is(CanThrow)) handle_exception(node);
  return node;
}

Guess Builder::guess_for(DeoptReason reason) const {
  return {current_site(), reason, is_in_builtin_, history().revision};
}

void Builder::note_writes(const Node* node) {
  if (node->writes.is_empty() && !node->is(Stores)) return;
  // An object that is newer than the checkpoint is made again if execution goes back there.
  const Node* target = node->is(Stores) ? node->inputs[0] : nullptr;
  const bool is_to_allocation = target != nullptr && target->op == Op::Allocate;
  const bool builds_other_object = is_to_allocation && values_in(target) == nullptr &&
                                   (node->writes.is_empty() || node->reads == Region::ObjectMap);
  if (!builds_other_object) path_.intact_lists.clear();
  if (is_to_allocation && (path_.checkpoint == nullptr || target->id >= path_.checkpoint->first_later_node))
    return;
  path_.checkpoint = nullptr;
  if (node->writes == Regions::all()) forget_what_effects_can_change();
}

void Builder::forget_what_effects_can_change() {
  path_.checkpoint = nullptr;
  path_.intact_lists.clear();
  std::erase_if(path_.facts, [&](const MapFact& fact) {
    return std::ranges::any_of(fact.all(), [&](Map* map) { return !heap_.depend_on_stability(map); });
  });
}

Node* Builder::load(Node* holder, int32_t offset, Region region, Types result) {
  Node* node = graph_.make(Op::LoadField, {holder}, FieldAccess{offset});
  node->reads = region;
  node->types = result;
  return add(node);
}

Node* Builder::load_raw(Node* holder, int32_t offset, Region region, Form form) {
  Node* node = graph_.make(Op::LoadRawField, {holder}, FieldAccess{offset});
  node->reads = region;
  node->form = form;
  return add(node);
}

// A store names its region in `reads` too, which is where a load of the same field will look for it.
void Builder::store(Node* holder, int32_t offset, Node* value, Region region, StoreKind kind) {
  Node* node = graph_.make(Op::StoreField, {holder, value}, FieldAccess{offset, {kind}});
  node->reads = region;
  if (kind == StoreKind::Overwrites) node->writes = {region};
  add(node);
}

Node* Builder::allocate(const Map* map, uint32_t size, Node* count) {
  Nodes inputs{constant(map)};
  if (count != nullptr) inputs.push_back(count);
  const Pretenuring pretenuring = history().is_pretenured ? Pretenuring::Yes : Pretenuring::No;
  Node* node = graph_.make(Op::Allocate, inputs, Allocation{size, pretenuring});
  node->types = types_of(map) & ~types::undetectable;
  node->guess.site = current_site();
  return add(node);
}

Node* Builder::make_c_call(Op kind, int32_t function, const Nodes& arguments, const Nodes& list) {
  Nodes inputs = arguments;
  inputs.insert(inputs.end(), list.begin(), list.end());
  return graph_.make(kind, inputs, RuntimeCall{{function}, static_cast<uint32_t>(arguments.size())});
}

Node* Builder::emit_c_call(Op kind, int32_t function, const Nodes& arguments, const Nodes& list) {
  return add_call(make_c_call(kind, function, arguments, list));
}

Node* Builder::add_call(Node* node) {
  node->writes = Regions::all();
  return add(node);
}

FrameState* Builder::capture_state(bool is_in_call) {
  const Scope& scope = *scope_;
  const Decoder& at = scope.at;
  const uint32_t count = scope.bytecode->register_count;
  const Handler* handler = is_in_call ? scope.bytecode->find_handler(at.offset()) : nullptr;
  const size_t argument_count = scope.bytecode->keeps_arguments() ? scope.arguments.size() : 0;
  auto* state = graph_.arena.make<FrameState>(FrameState{
      .parent = scope.caller_state,
      .function = scope.function->offset(),
      .offset = at.offset(),
      .register_count = count,
      .is_in_call = is_in_call,
      .values = graph_.arena.make_array<Node*>(FrameState::first_register + count + argument_count),
      .first_later_node = graph_.node_count()});
  state->values[FrameState::closure] = scope.closure;
  state->values[FrameState::new_target] = scope.new_target;
  state->values[FrameState::constructed] = scope.constructed;
  // `f.arguments` finds the parameters in their registers.
  const size_t first_argument = scope.bytecode->uses_arguments ? 0 : scope.bytecode->parameter_count;
  for (size_t index = first_argument; index < argument_count; ++index)
    state->values[FrameState::first_register + count + index] = scope.arguments[index];

  // During a call, what matters is what comes after it, and what the deoptimizer needs to complete the
  // instruction.
  const std::span<Node*> registers = state->values.subspan(FrameState::first_register);
  const auto keep_live_at = [&](uint32_t offset) {
    scope.liveness.for_each_live(offset, [&](uint32_t reg) { registers[reg] = path_.registers[reg]; });
  };
  if (!is_in_call || has_several_outcomes(at.opcode())) {
    keep_live_at(at.offset());
  } else {
    at.for_each_target(keep_live_at);
    if (falls_through(at.opcode())) keep_live_at(at.next_offset());
    if (info_of(at.opcode()).operands[0].kind == OperandKind::Out) registers[op<op::Move>().result] = nullptr;
  }
  if (handler != nullptr) keep_live_at(handler->target);
  for (int32_t reg = this_register; scope.liveness.is_always_live(reg); ++reg)
    registers[reg] = path_.registers[reg];
  graph_.states.push_back(state);
  return state;
}

FrameState* Builder::checkpoint() {
  if (path_.checkpoint == nullptr) path_.checkpoint = capture_state(false);
  return path_.checkpoint;
}

void Builder::deoptimize(DeoptReason reason) {
  Node* node = graph_.make(Op::Deoptimize);
  node->guess.reason = reason;
  terminate(node);
}

bool Builder::skip_unless_it_runs() {
  const bool waits = speculates() && !history().has_failed_repeatedly();
  if (waits) deoptimize(DeoptReason::NeverRun);
  return waits;
}

}  // namespace i6::internal::ir
