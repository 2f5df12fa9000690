#include "optimizer/graph_builder/core/flow.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Widens the fact to hold on the other path too. Returns false if it cannot.
bool widen(MapFact& fact, const Path& path) {
  const auto other = std::ranges::find(path.facts, fact.object, &MapFact::object);
  if (other == path.facts.end()) return false;
  if (other->guard != fact.guard) fact.guard = nullptr;
  for (Map* map : other->all()) {
    if (contains(fact.all(), map)) continue;
    if (fact.count == std::size(fact.maps)) return false;
    fact.maps[fact.count++] = map;
  }
  return true;
}

void keep_common_knowledge(Path& merged, const Path& path) {
  if (path.checkpoint != merged.checkpoint) merged.checkpoint = nullptr;
  std::erase_if(merged.intact_lists,
                [&](const Node* list) { return std::ranges::count(path.intact_lists, list) == 0; });
  std::erase_if(merged.facts, [&](MapFact& fact) { return !widen(fact, path); });
}

}  // namespace

bool Flow::resume(Path path) {
  I6_ASSERT(!is_reachable());
  path_ = std::move(path);
  return is_reachable();
}

bool Flow::resume_all(Vector<Path> paths) {
  I6_ASSERT(!is_reachable());
  std::erase_if(paths, [](const Path& path) { return !path.is_reachable(); });
  if (!paths.empty()) merge(std::move(paths), at().offset());
  return is_reachable();
}

void Flow::require(Vector<Path>& others, Path otherwise) const {
  weigh(otherwise, mir::odds::unlikely);
  if (otherwise.is_reachable()) others.push_back(std::move(otherwise));
}

void Flow::exclude(Vector<Path>& others, Path otherwise) { require(others, switch_to(std::move(otherwise))); }

Nodes Flow::join(Path other, const Nodes& there, Nodes here) {
  if (!other.is_reachable()) return here;
  merge({std::move(other), set_aside()}, at().offset());
  for (size_t index = 0; index < here.size(); ++index) {
    Node* phi = graph_.make_phi(path_.block, 2);
    phi->inputs[0] = there[index];
    phi->inputs[1] = here[index];
    phi->types = there[index]->types | here[index]->types;
    here[index] = phi;
  }
  return here;
}

void Flow::set_result(Node* value) {
  const OperandKind first = info_of(opcode()).operands[0].kind;
  if (first == OperandKind::Out || first == OperandKind::InOut) set_register(op<op::Move>().result, value);
}

void Flow::finish_unless(Path otherwise, Value result) {
  Path holds = switch_to(std::move(otherwise));
  finish(constant(result));
  resume(std::move(holds));
}

void Flow::finish(Node* value) {
  set_result(value);
  go_to(at().next_offset());
}

void Flow::finish_with_boolean(Path otherwise, bool holds) {
  finish(boolean(holds));
  if (resume(std::move(otherwise))) finish(boolean(!holds));
}

// A path skips the jumps whose outcome it knows. So a boolean that is made only to be tested, even by the
// caller of an inlined function, never exists.
void Flow::go_to(uint32_t offset) {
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
  scope_->waiting[offset].push_back(set_aside());
}

void Flow::branch_to(Path otherwise, int32_t sense, uint32_t target) {
  const uint32_t if_holds = sense != 0 ? target : at().next_offset();
  const uint32_t if_fails = sense != 0 ? at().next_offset() : target;
  weigh(otherwise, probability_of(if_fails));
  go_to(if_holds);
  if (resume(std::move(otherwise))) go_to(if_fails);
}

void Flow::return_value(Node* value) {
  Scope* callee = scope_;
  if (callee->caller == nullptr) {
    terminate(graph_.make(callee->signature.returns_double ? Op::ReturnUnboxed : Op::Return, {value}));
    return;
  }
  path_.registers = callee->caller_registers;
  scope_ = callee->caller;
  Path no_object;
  if (callee->constructed != nullptr) no_object = split(Op::BranchType, {value}, TypeTest::IsReceiver);
  if (callee->on_return != nullptr) {
    callee->on_return(*this, value);
  } else {
    finish(value);
  }
  if (resume(std::move(no_object))) finish(callee->constructed);
  scope_ = callee;
}

Node* Flow::merge_register(std::span<const Path> paths, uint32_t reg, Block* block) {
  Node* first = paths[0].registers[reg];
  const auto agrees = [&](const Path& path) { return path.registers[reg] == first; };
  if (first == nullptr || std::ranges::all_of(paths, agrees)) return first;
  Node* phi = graph_.make_phi(block, paths.size());
  phi->types = 0;
  for (size_t index = 0; index < paths.size(); ++index) {
    phi->inputs[index] = paths[index].registers[reg];
    phi->types |= phi->inputs[index]->types;
  }
  if (phi->is_only(types::function)) {
    for (const Path& path : paths) facts_behind_[phi].push_back(path.facts);
  }
  return phi;
}

void Flow::merge(Vector<Path> paths, uint32_t offset) {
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
  for (uint32_t reg = 0; reg < merged.registers.size(); ++reg)
    merged.registers[reg] =
        scope_->liveness.is_live(offset, reg) ? merge_register(paths, reg, block) : nullptr;
  for (const Path& path : std::span(paths).subspan(1)) keep_common_knowledge(merged, path);
  // An old checkpoint would keep the values from before the split alive beside their phis.
  if (block->phis.size() > 1) merged.checkpoint = nullptr;
  path_ = std::move(merged);
}

}  // namespace i6::internal::ir::graph_builder
