#include "optimizer/graph_builder/core/emitter.h"

#include "optimizer/ir/folding.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr float exception_probability = 0.01F;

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

Nodes Emitter::read_list() {
  Nodes nodes;
  for (const int32_t operand : at().list()) nodes.push_back(read(operand));
  return nodes;
}

Node* Emitter::add(Node* node) {
  if (!is_reachable()) return node;
  if (Node* simpler = fold(graph_, node); simpler != node) return simpler;
  // A conversion keeps its state even if it cannot fail now, since later passes look through its input.
  if (node->is(CanDeoptimize)) {
    node->state = checkpoint();
    node->guess = guess_for(node->guess.reason);
  }
  if (node->is(CanThrow)) node->state = capture_state(Moment::InCall);
  graph_.place(path_.block);
  node->block = path_.block;
  path_.block->nodes.push_back(node);
  ++scheduled_count_;
  note_writes(node);
  if (node->is(CanThrow)) handle_exception(node);
  return node;
}

Node* Emitter::add_call(Node* node) {
  node->writes = Regions::all();
  return add(node);
}

void Emitter::add_invisible_change(Node* node) {
  FrameState* before = path_.checkpoint;
  add(node);
  path_.checkpoint = before;
}

Guess Emitter::guess_for(DeoptReason reason) const {
  return {current_site(), reason, is_in_builtin, history().revision};
}

void Emitter::note_writes(const Node* node) {
  if (node->writes.is_empty() && !node->is(Stores)) return;
  // An object that is newer than the checkpoint is made again if execution goes back there.
  const Node* target = node->is(Stores) ? node->inputs[0] : nullptr;
  const bool is_to_allocation = target != nullptr && target->op == Op::Allocate;
  const bool builds_other_object = is_to_allocation && !is_intact_list(target) &&
                                   (node->writes.is_empty() || node->reads == Region::ObjectMap);
  if (!builds_other_object) path_.intact_lists.clear();
  if (is_to_allocation && (path_.checkpoint == nullptr || target->id >= path_.checkpoint->first_later_node))
    return;
  drop_checkpoint();
  if (node->writes == Regions::all()) forget_what_effects_can_change();
}

void Emitter::forget_what_effects_can_change() {
  drop_checkpoint();
  path_.intact_lists.clear();
  std::erase_if(path_.facts, [&](const MapFact& fact) {
    return std::ranges::any_of(fact.all(), [&](Map* map) { return !heap_.depend_on_stability(map); });
  });
}

// Sends what the call throws to the nearest handler, which may be that of a function that it is inlined into.
void Emitter::handle_exception(Node* call) {
  Scope* owner = scope_;
  const Scope* callee = nullptr;
  const Handler* handler = nullptr;
  for (; owner != nullptr; owner = owner->caller) {
    handler = owner->bytecode->find_handler(owner->at.offset());
    if (handler != nullptr) break;
    callee = owner;
  }
  if (handler == nullptr) return;
  I6_ASSERT(handler->target > owner->at.offset());

  const Decoder first(owner->bytecode, handler->target);
  const bool catches = first.opcode() == Opcode::Catch;
  if (!catches || (first.as<op::Catch>().hints == 0 && !isolate_.flags.always_opt)) {
    call->on_throw = OnThrow::Deoptimize;
    call->guess.reason = catches ? DeoptReason::FirstException : DeoptReason::Exception;
    return;
  }
  call->on_throw = OnThrow::Branch;
  Path returned = split(Op::BranchThrew, {call});
  weigh(returned, 1 - exception_probability);
  if (callee != nullptr) path_.registers = callee->caller_registers;
  drop_checkpoint();
  owner->waiting[handler->target].push_back(std::exchange(path_, std::move(returned)));
}

Node* Emitter::load(Node* holder, size_t offset, Region region, Types result) {
  Node* node = graph_.make(Op::LoadField, {holder}, FieldAccess{static_cast<int32_t>(offset)});
  node->reads = region;
  node->types = result;
  return add(node);
}

Node* Emitter::load_raw(Node* holder, size_t offset, Region region, Form form) {
  Node* node = graph_.make(Op::LoadRawField, {holder}, FieldAccess{static_cast<int32_t>(offset)});
  node->reads = region;
  node->form = form;
  return add(node);
}

// A store names its region in `reads` too, which is where a load of the same field will look for it.
Node* Emitter::store(Node* holder, size_t offset, Node* value, Region region, StoreKind kind) {
  Node* node =
      graph_.make(Op::StoreField, {holder, value}, FieldAccess{static_cast<int32_t>(offset), {kind}});
  node->reads = region;
  if (kind == StoreKind::Overwrites) node->writes = {region};
  return add(node);
}

Node* Emitter::allocate(const Map* map, uint32_t size, Node* count) {
  Nodes inputs{constant(map)};
  if (count != nullptr) inputs.push_back(count);
  const Pretenuring pretenuring = history().is_pretenured ? Pretenuring::Yes : Pretenuring::No;
  Node* node = graph_.make(Op::Allocate, inputs, Allocation{size, pretenuring});
  node->types = types_of(map) & ~types::undetectable;
  node->guess.site = current_site();
  return add(node);
}

Node* Emitter::call_c(Op kind, int32_t function, const Nodes& arguments, const Nodes& list, Regions writes,
                      Types result) {
  Nodes inputs = arguments;
  inputs.insert(inputs.end(), list.begin(), list.end());
  Node* node = graph_.make(kind, inputs, RuntimeCall{{function}, static_cast<uint32_t>(arguments.size())});
  node->writes = writes;
  node->types = result;
  return add(node);
}

Node* Emitter::require_answer(Node* outcome) {
  check(DeoptReason::WrongValue, Op::CheckAnswered, {outcome});
  return outcome;
}

void Emitter::terminate(Node* node, std::span<Block* const> successors) {
  add(node);
  for (Block* successor : successors) {
    path_.block->successors.push_back(successor);
    successor->predecessors.push_back(path_.block);
  }
  path_.block = nullptr;
}

Path Emitter::split_at(Node* branch) {
  const Outcome outcome = predict(branch);
  if (Node* reliance = make_reliance(graph_, branch, outcome)) add(reliance);
  if (outcome == Outcome::Holds) return {};
  if (outcome == Outcome::Fails) return std::exchange(path_, {});
  Block* const successors[] = {graph_.make_block(), graph_.make_block()};
  terminate(branch, successors);
  Path other = path_;
  path_.block = successors[0];
  other.block = successors[1];
  return other;
}

Vector<Path> Emitter::split_among(Node* node, size_t count) {
  Vector<Block*> successors(count);
  for (Block*& successor : successors) successor = graph_.make_block();
  terminate(node, successors);
  Vector<Path> paths(count, std::exchange(path_, {}));
  for (size_t index = 0; index < count; ++index) paths[index].block = successors[index];
  return paths;
}

void Emitter::weigh(const Path& otherwise, std::optional<float> probability) const {
  if (!probability || !is_reachable() || !otherwise.is_reachable()) return;
  const Vector<Block*>& ways_in = otherwise.block->predecessors;
  if (ways_in.size() != 1 || ways_in != path_.block->predecessors) return;
  otherwise.block->probability = *probability;
  path_.block->probability = 1 - *probability;
}

void Emitter::deoptimize(DeoptReason reason) {
  Node* node = graph_.make(Op::Deoptimize);
  node->guess.reason = reason;
  terminate(node);
}

bool Emitter::skip_unless_it_runs() {
  const bool waits = speculates() && !history().has_failed_repeatedly();
  if (waits) deoptimize(DeoptReason::NeverRun);
  return waits;
}

FrameState* Emitter::checkpoint() {
  if (path_.checkpoint == nullptr) path_.checkpoint = capture_state(Moment::BeforeInstruction);
  return path_.checkpoint;
}

FrameState* Emitter::capture_state(Moment moment) {
  const Scope& scope = *scope_;
  const Decoder& at = scope.at;
  const bool is_in_call = moment == Moment::InCall;
  const uint32_t count = scope.bytecode->register_count;
  const Handler* handler = is_in_call ? scope.bytecode->find_handler(at.offset()) : nullptr;
  const size_t argument_count = scope.bytecode->keeps_arguments() ? scope.arguments.size() : 0;
  auto* state = graph_.arena.make<FrameState>(FrameState{
      .parent = scope.caller_state,
      .function = scope.function->offset(),
      .offset = at.offset(),
      .register_count = count,
      .is_in_call = is_in_call,
      .exposes_receiver = !scope.function->is(SharedFunction::IsStrict),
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

}  // namespace i6::internal::ir::graph_builder
