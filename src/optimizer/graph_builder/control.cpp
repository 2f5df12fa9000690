// Splitting and merging paths, and loops.
#include "optimizer/graph_builder/builder.h"

namespace i6::internal::ir {
namespace {

// Where checks may not be moved out of a loop, its first iteration is peeled. Value numbering then removes
// from the loop whatever that one has checked or loaded.
constexpr uint32_t max_peeled_size = 1200;
constexpr uint32_t max_unrolled_iterations = 32;
constexpr uint32_t max_unrolled_size = 4000;
constexpr uint32_t typical_inner_iterations = 4;
constexpr uint32_t max_nodes_for_unrolling = 14000;
constexpr float exception_probability = 0.01F;

void link(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

}  // namespace

void Builder::terminate(Node* node, std::span<Block* const> successors) {
  add(node);
  for (Block* successor : successors) link(path_.block, successor);
  path_.block = nullptr;
}

Builder::Path Builder::split_at(Node* node) {
  const Outcome outcome = predict(node);
  if (Node* reliance = make_reliance(graph_, node, outcome)) add(reliance);
  if (outcome == Outcome::Holds) return {};
  if (outcome == Outcome::Fails) return std::exchange(path_, {});
  Block* const successors[] = {graph_.make_block(), graph_.make_block()};
  terminate(node, successors);
  Path other = path_;
  path_.block = successors[0];
  other.block = successors[1];
  return other;
}

void Builder::weigh(const Path& otherwise, std::optional<float> probability) const {
  if (!probability || !is_reachable() || otherwise.block == nullptr) return;
  const Vector<Block*>& ways_in = otherwise.block->predecessors;
  if (ways_in.size() != 1 || ways_in != path_.block->predecessors) return;
  otherwise.block->probability = *probability;
  path_.block->probability = 1 - *probability;
}

std::optional<float> Builder::probability_of(uint32_t target) const {
  return scope_->counts.probability(scope_->at, target);
}

void Builder::require(Vector<Path>& others, Path otherwise) const {
  weigh(otherwise, mir::odds::unlikely);
  if (otherwise.block != nullptr) others.push_back(std::move(otherwise));
}

void Builder::exclude(Vector<Path>& others, Path otherwise) {
  require(others, std::exchange(path_, std::move(otherwise)));
}

Builder::Nodes Builder::join(Path other, const Nodes& there, Nodes here) {
  if (other.block == nullptr) return here;
  merge({std::move(other), std::exchange(path_, {})}, scope_->at.offset());
  for (size_t index = 0; index < here.size(); ++index) {
    Node* phi = graph_.make_phi(path_.block, 2);
    phi->inputs[0] = there[index];
    phi->inputs[1] = here[index];
    phi->types = there[index]->types | here[index]->types;
    here[index] = phi;
  }
  return here;
}

bool Builder::resume(Path path) {
  I6_ASSERT(!is_reachable());
  path_ = std::move(path);
  return is_reachable();
}

void Builder::set_result(Node* value) {
  const OperandKind first = info_of(scope_->at.opcode()).operands[0].kind;
  if (is_reachable() && (first == OperandKind::Out || first == OperandKind::InOut))
    path_.registers[op<op::Move>().result] = value;
}

void Builder::finish(Node* value) {
  set_result(value);
  go_to(scope_->at.next_offset());
}

void Builder::finish_with_boolean(Path otherwise, bool holds) {
  finish(constant(Value::boolean(holds)));
  if (resume(std::move(otherwise))) finish(constant(Value::boolean(!holds)));
}

// A path skips the jumps whose outcome it knows. So a boolean that is made only to be tested, even by the
// caller of an inlined function, never exists.
void Builder::go_to(uint32_t offset) {
  if (!is_reachable()) return;
  for (Decoder at(scope_->bytecode, offset); scope_->liveness.loop_at(offset) == nullptr; at.seek(offset)) {
    if (at.opcode() == Opcode::Jump) {
      offset = at.as<op::Jump>().target;
    } else if (at.opcode() == Opcode::JumpIfTruthy) {
      const auto& jump = at.as<op::JumpIfTruthy>();
      const Node* value = read(jump.source);
      if (!value->is_only(types::true_value) && !value->is_only(types::false_value | types::nullish)) break;
      offset = value->is_only(types::true_value) == (jump.sense != 0) ? jump.target : at.next_offset();
    } else if (at.opcode() == Opcode::Return && scope_->constructed == nullptr) {
      return_value(read(at.as<op::Return>().source));
      return;
    } else {
      break;
    }
  }
  scope_->waiting[offset].push_back(std::exchange(path_, {}));
}

void Builder::branch_to(Path otherwise, int32_t sense, uint32_t target) {
  const uint32_t if_holds = sense != 0 ? target : scope_->at.next_offset();
  const uint32_t if_fails = sense != 0 ? scope_->at.next_offset() : target;
  weigh(otherwise, probability_of(if_fails));
  go_to(if_holds);
  if (resume(std::move(otherwise))) go_to(if_fails);
}

// Sends what the call throws to the nearest handler, which may be that of a function that it is inlined into.
void Builder::handle_exception(Node* call) {
  Scope* owner = scope_;
  const Scope* callee = nullptr;
  const Handler* handler = nullptr;
  for (; owner != nullptr; callee = std::exchange(owner, owner->caller)) {
    handler = owner->bytecode->find_handler(owner->at.offset());
    if (handler != nullptr) break;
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
  path_.checkpoint = nullptr;
  owner->waiting[handler->target].push_back(std::exchange(path_, std::move(returned)));
}

void Builder::return_value(Node* value) {
  Scope* callee = scope_;
  if (callee->caller == nullptr) {
    terminate(graph_.make(Op::Return, {value}));
    return;
  }
  path_.registers = callee->caller_registers;
  scope_ = callee->caller;
  Path no_object =
      callee->constructed != nullptr ? split(Op::BranchType, {value}, TypeTest::IsReceiver) : Path{};
  scope_->at.opcode() == Opcode::StepIterator ? finish_step(value) : finish(value);
  if (resume(std::move(no_object))) finish(callee->constructed);
  scope_ = callee;
}

void Builder::merge(Vector<Path> paths, uint32_t offset) {
  const Block* first = paths[0].block;
  if (paths.size() == 1 && (first->index == Block::unplaced || first == graph_.blocks.back())) {
    path_ = std::move(paths[0]);
    return;
  }
  Block* block = graph_.make_block();
  for (Path& path : paths) {
    path_.block = path.block;
    terminate(graph_.make(Op::Goto), {&block, 1});
  }
  graph_.place(block);
  Path merged = paths[0];
  merged.block = block;
  for (uint32_t reg = 0; reg < merged.registers.size(); ++reg) {
    Node*& value = merged.registers[reg];
    if (!scope_->liveness.is_live(offset, reg)) value = nullptr;
    if (value == nullptr ||
        std::ranges::all_of(paths, [&](const Path& path) { return path.registers[reg] == value; }))
      continue;
    value = graph_.make_phi(block, paths.size());
    value->types = 0;
    for (size_t index = 0; index < paths.size(); ++index) {
      value->inputs[index] = paths[index].registers[reg];
      value->types |= value->inputs[index]->types;
    }
    if (!value->is_only(types::function)) continue;
    for (const Path& path : paths) facts_behind_[value].push_back(path.facts);
  }
  for (const Path& path : std::span(paths).subspan(1)) {
    if (path.checkpoint != merged.checkpoint) merged.checkpoint = nullptr;
    std::erase_if(merged.intact_lists,
                  [&](const Node* list) { return std::ranges::count(path.intact_lists, list) == 0; });
    std::erase_if(merged.facts, [&](MapFact& fact) {
      const auto other = std::ranges::find(path.facts, fact.object, &MapFact::object);
      if (other == path.facts.end()) return true;
      if (other->guard != fact.guard) fact.guard = nullptr;
      for (Map* map : other->all()) {
        if (std::ranges::find(fact.all(), map) != fact.all().end()) continue;
        if (fact.count == std::size(fact.maps)) return true;
        fact.maps[fact.count++] = map;
      }
      return false;
    });
  }
  // An old checkpoint would keep the values from before the split alive beside their phis.
  if (block->phis.size() > 1) merged.checkpoint = nullptr;
  path_ = std::move(merged);
}

// For a loop that counts from one constant to another, how many more times it runs. Otherwise zero.
uint32_t Builder::remaining_iterations(const LoopInfo& loop) {
  const Opcode comparison = scope_->at.opcode();
  if (comparison < Opcode::JumpIfLess || comparison > Opcode::JumpIfGreaterOrEqual) return 0;
  const auto& test = op<op::JumpIfLess>();
  if (test.sense != 0 || static_cast<uint32_t>(test.target) <= loop.end || test.left < 0) return 0;
  const Node* counter = read(test.left);
  const Node* limit = read(test.right);
  if (!counter->is_number_constant() || !limit->is_number_constant()) return 0;

  Decoder last(scope_->bytecode, scope_->at.offset());
  while (last.next_offset() < loop.end) last.advance();
  double step = 0;
  if (last.opcode() == Opcode::Increment || last.opcode() == Opcode::Decrement) {
    step = last.opcode() == Opcode::Increment ? 1 : -1;
  } else if (last.opcode() == Opcode::Add && last.as<op::Add>().right < 0) {
    step = read(last.as<op::Add>().right)->number;
  }
  if (step == 0 || last.as<op::Move>().result != test.left) return 0;
  const bool includes_limit =
      comparison == Opcode::JumpIfLessOrEqual || comparison == Opcode::JumpIfGreaterOrEqual;
  const double count = std::ceil((limit->number - counter->number) / step) + (includes_limit ? 1 : 0);
  return count > 0 && count <= max_unrolled_iterations ? static_cast<uint32_t>(count) : 0;
}

// Unrolling is peeling again and again, until the test at the header folds away. The counter is then a
// constant in each copy, and so are the indexes that are computed from it.
bool Builder::unroll(const LoopInfo& loop) {
  const uint32_t offset = scope_->at.offset();
  const auto started = scope_->unrolled_loops.find(offset);
  if (started != scope_->unrolled_loops.end()) {
    UnrolledLoop& progress = started->second;
    if (progress.remaining == 0 || graph_.node_count() > max_nodes_for_unrolling) return false;
    --progress.remaining;
    inlined_size_ = progress.inlined_size;
    return true;
  }
  if (scope_->peeled_loops.contains(offset)) return false;
  const uint32_t count = remaining_iterations(loop);
  const uint32_t size = count * (loop.end - offset) * (loop.is_innermost ? 1 : typical_inner_iterations);
  if (count == 0 || size > max_unrolled_size || graph_.node_count() + size > max_nodes_for_unrolling)
    return false;
  scope_->unrolled_loops.emplace(offset, UnrolledLoop{count, inlined_size_});
  return true;
}

void Builder::enter_loop(const LoopInfo& loop) {
  if (unroll(loop)) return;
  const uint32_t offset = scope_->at.offset();
  const bool may_hoist_checks = speculates() && !history().has_failed_for(DeoptReason::Hoisted);
  const auto peeled = scope_->peeled_loops.find(offset);
  if (peeled == scope_->peeled_loops.end() && loop.is_innermost && loop.end - offset <= max_peeled_size &&
      !may_hoist_checks) {
    scope_->peeled_loops.emplace(offset, inlined_size_);
    return;
  }
  // The loop itself deserves as much inlining as its first iteration got.
  if (peeled != scope_->peeled_loops.end()) inlined_size_ = peeled->second;

  Block* header = graph_.make_block();
  path_.checkpoint = nullptr;
  header->is_bytecode_loop = true;
  header->may_guess_entries = !history().has_failed_for(DeoptReason::LoopEntry);
  header->may_hoist_checks = may_hoist_checks;
  header->iterations = scope_->counts.iterations(offset);
  // For the checks that unboxing the phis may need.
  Node* way_in = graph_.make(Op::Goto);
  way_in->state = checkpoint();
  way_in->guess = guess_for(DeoptReason::LoopEntry);
  terminate(way_in, {&header, 1});
  graph_.place(header);
  path_.block = header;
  OpenLoop& open = scope_->open_loops[offset];
  open.header = header;
  for (uint32_t reg = 0; reg < path_.registers.size(); ++reg) {
    if (!scope_->liveness.is_live(offset, reg)) path_.registers[reg] = nullptr;
    if (path_.registers[reg] == nullptr || !loop.assigned.contains(reg)) continue;
    Node* phi = graph_.make_phi(header, 2);
    phi->inputs[0] = std::exchange(path_.registers[reg], phi);
    phi->inputs = phi->inputs.first(1);
    open.phis.emplace_back(reg, phi);
  }
  forget_what_effects_can_change();
  emit(Op::Poll, {}, PollKind::Loop);
}

void Builder::close_loop() {
  const auto offset = static_cast<uint32_t>(op<op::Loop>().target);
  const auto open = scope_->open_loops.find(offset);
  if (open == scope_->open_loops.end()) {
    scope_->waiting[offset].push_back(std::exchange(path_, {}));
    return;
  }
  for (const auto& [reg, phi] : open->second.phis) {
    phi->inputs = {phi->inputs.data(), 2};
    phi->inputs[1] = path_.registers[reg];
  }
  terminate(graph_.make(Op::Goto), {&open->second.header, 1});
}

void Builder::visit_switch() {
  const auto& jump = op<op::Switch>();
  Node* value = read(jump.source);
  const int32_t first = constant_operand(jump.first).to_smi();
  const std::span<const int32_t> targets = scope_->at.list();
  if (value->is_number_constant()) {
    const double index = value->number - first;
    const bool is_listed = index >= 0 && index < jump.count && index == std::trunc(index);
    go_to(is_listed ? targets[static_cast<size_t>(index)] : scope_->at.next_offset());
    return;
  }
  Vector<Block*> successors(targets.size() + 1);
  for (Block*& successor : successors) successor = graph_.make_block();
  terminate(graph_.make(Op::Switch, {value}, Integer{first}), successors);
  const Path before = std::exchange(path_, {});
  for (size_t index = 0; index < successors.size(); ++index) {
    path_ = before;
    path_.block = successors[index];
    const uint32_t target = index < targets.size() ? targets[index] : scope_->at.next_offset();
    path_.block->probability = probability_of(target);
    go_to(target);
  }
}

}  // namespace i6::internal::ir
