#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

const Liveness& Core::liveness_of(const Bytecode* bytecode) {
  std::unique_ptr<Liveness>& liveness = livenesses_[bytecode];
  if (liveness == nullptr) liveness = std::make_unique<Liveness>(bytecode);
  return *liveness;
}

const ExecutionCounts& Core::counts_of(const SharedFunction* function) {
  std::unique_ptr<ExecutionCounts>& counts = counts_[function];
  if (counts == nullptr) counts = std::make_unique<ExecutionCounts>(function);
  return *counts;
}

Scope Core::make_scope(SharedFunction* function) {
  function->flags |= SharedFunction::KeepsBytecode;
  const Bytecode* bytecode = function->bytecode;
  return {function, bytecode, liveness_of(bytecode), counts_of(function), Decoder(bytecode)};
}

void Core::begin(Scope& scope) {
  scope_ = &scope;
  path_.block = graph_.make_block();
  path_.registers.resize(scope.bytecode->register_count);
}

void Core::enter_function(const Nodes& values, Node* context) {
  const Bytecode* bytecode = scope_->bytecode;
  // Registers that start as garbage may as well start as undefined.
  path_.registers.assign(bytecode->register_count, undefined());
  path_.registers[context_register] = context;
  std::copy_n(values.begin(), std::min<size_t>(values.size(), bytecode->parameter_count + 1),
              path_.registers.begin() + this_register);
}

void Core::merge_waiting_paths() {
  const auto entry = scope_->waiting.find(at().offset());
  if (entry == scope_->waiting.end()) return;
  Vector<Path> paths = std::move(scope_->waiting.extract(entry).mapped());
  if (is_reachable()) paths.insert(paths.begin(), set_aside());
  merge(std::move(paths), at().offset());
}

void Core::walk() {
  Scope& scope = *scope_;
  while (!scope.at.done()) {
    const uint32_t offset = scope.at.offset();
    merge_waiting_paths();
    if (const LoopInfo* loop = scope.liveness.loop_at(offset); loop != nullptr && is_reachable())
      enter_loop(*loop);
    if (isolate_.observer != nullptr)
      graph_.origin =
          graph_.arena.make<FrameState>(FrameState{scope.caller_state, scope.function->offset(), offset});
    if (is_reachable()) reduce_instruction_(*this);
    scope.at.seek(opcode() == Opcode::Loop ? offset_after_loop(op<op::Loop>().target)
                                           : scope.at.next_offset());
  }
}

void Core::walk_inlined(Scope& callee, const Nodes& values, Node* context) {
  callee.caller = scope_;
  callee.caller_state = capture_state(Moment::InCall);
  callee.caller_registers = path_.registers;
  callee.depth = scope_->depth + 1;
  const bool was_in_builtin = is_in_builtin;
  // Only the checks in a self-hosted function are guesses about the built-in's call.
  if (!callee.function->is(SharedFunction::IsSelfHosted)) is_in_builtin = false;
  scope_ = &callee;
  enter_function(values, context);
  walk();
  scope_ = callee.caller;
  is_in_builtin = was_in_builtin;
}

}  // namespace i6::internal::ir::graph_builder
