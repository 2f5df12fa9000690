// Running a graph of modules, dependencies first, with top-level await (ECMA-262, 16.2.1.6.1.3).
#include <algorithm>
#include <unordered_set>

#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/modules/record.h"

namespace i6::internal {
namespace {

using Status = Module::Status;

Completion<void> async_module_settled(Isolate& isolate, Value module, Value result, Value is_rejected);

// ExecuteModule, or ExecuteAsyncModule.
Completion<void> execute(Isolate& isolate, Module* module) {
  if (module->produce != nullptr) return run_foreign_module(isolate, module);
  TRY(complete_imports(isolate, module));
  const JSFunction* body = module->body;
  if (body == nullptr) return {};
  module->body = nullptr;
  const Value result = TRY(run_top_level(isolate, body, Value::undefined()));
  if (module->has_top_level_await->is_true()) {
    when_settled(isolate, result.as<JSPromise>(isolate), async_module_settled, module);
  }
  return {};
}

void append_async_parents(const Module* module, ValueList& parents) {
  parents.append(GrowingList::values(module->heap(), module->async_parents));
}

void finish(Isolate& isolate, Module* module) {
  module->async_order = Value::smi(0);
  module->set_status(Status::Evaluated);
  JSPromise* promise = module->top_level_promise;
  if (promise == nullptr) return;
  if (module->has_failed()) {
    reject_promise(isolate, promise, module->evaluation_error);
  } else {
    fulfill_promise(isolate, promise, Value::undefined());
  }
}

// AsyncModuleExecutionRejected
void fail_with_parents(Isolate& isolate, Module* first, Value error) {
  ValueList pending(isolate);
  pending.push_back(first);
  while (!pending.empty()) {
    auto* module = pending.pop_back().as<Module>(isolate);
    if (module->status() == Status::Evaluated) continue;
    module->evaluation_error = error;
    finish(isolate, module);
    const size_t parents = pending.size();
    append_async_parents(module, pending);
    std::reverse(pending.begin() + parents, pending.end());
  }
}

// GatherAvailableAncestors, in the order in which they began to wait.
void gather_available_ancestors(Isolate& isolate, const Module* module, ValueList& ready) {
  ValueList parents(isolate);
  append_async_parents(module, parents);
  while (!parents.empty()) {
    auto* parent = parents.pop_back().as<Module>(isolate);
    if (parent->has_failed() || parent->cycle_root->has_failed()) continue;
    parent->pending_dependencies = Value::smi(parent->pending_dependencies->to_smi() - 1);
    if (!parent->pending_dependencies->is_zero()) continue;
    ready.push_back(parent);
    if (!parent->has_top_level_await->is_true()) append_async_parents(parent, parents);
  }
  std::ranges::sort(ready, {}, [&](Value other) { return other.as<Module>(isolate)->async_order->to_smi(); });
}

Completion<void> async_module_settled(Isolate& isolate, Value module_value, Value result, Value is_rejected) {
  auto* module = module_value.as<Module>(isolate);
  if (is_rejected.is_true()) fail_with_parents(isolate, module, result);
  if (module->status() == Status::Evaluated) return {};

  finish(isolate, module);
  ValueList ready(isolate);
  gather_available_ancestors(isolate, module, ready);
  for (const Value& next : ready) {
    auto* parent = next.as<Module>(isolate);
    if (parent->status() == Status::Evaluated) continue;
    if (execute(isolate, parent).threw()) {
      fail_with_parents(isolate, parent, TRY(isolate.catch_exception()));
    } else if (!parent->has_top_level_await->is_true()) {
      finish(isolate, parent);
    }
  }
  return {};
}

// Depth first, and each once. `enter` says whether to go on to a module's dependencies. Modules are old and
// do not move, so their addresses tell them apart.
template <typename Enter>
Completion<void> walk_unfinished(Isolate& isolate, Module* module, std::unordered_set<const Module*>& seen,
                                 const Enter& enter) {
  if (!seen.insert(module).second || module->has_cycle_finished() || !enter(module)) return {};
  TRY(isolate.check_stack());
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    if (Module* required = module->dependency(index)) TRY(walk_unfinished(isolate, required, seen, enter));
  }
  return {};
}

// Tarjan's search for cycles, each of which finishes as one.
class Evaluation {
 public:
  explicit Evaluation(Isolate& isolate) : isolate_(isolate), stack_(isolate) {}

  // InnerModuleEvaluation
  Completion<void> visit(Module* module) {
    if (module->has_failed()) return isolate_.throw_value(module->evaluation_error);
    if (module->status() != Status::Linked) return {};
    TRY(isolate_.check_stack());
    const Value index = Value::smi(next_index_++);
    module->set_status(Status::Evaluating);
    module->ancestor_index = index;
    stack_.push_back(module);
    ValueList required(isolate_);
    TRY(list_what_runs_first(module, required));
    for (const Value& other : required) TRY(visit_dependency(module, other.as<Module>(isolate_)));

    const bool must_wait = !module->pending_dependencies->is_zero();
    if (must_wait || module->has_top_level_await->is_true()) {
      Field<Value>& last_order = module_registry(isolate_)->last_async_order;
      last_order = Value::smi(last_order->to_smi() + 1);
      module->async_order = last_order.get();
    }
    if (!must_wait) TRY(execute(isolate_, module));
    if (module->ancestor_index.get() == index) close_cycle(module);
    return {};
  }

  void fail(Value error) {
    for (const Value member : stack_) {
      auto* module = member.as<Module>(isolate_);
      module->set_status(Status::Evaluated);
      module->evaluation_error = error;
    }
  }

 private:
  // A module that is listed twice is waited for twice, and reports twice that it has finished.
  Completion<void> list_what_runs_first(const Module* module, ValueList& required) {
    for (uint32_t index = 0; index < module->request_count(); ++index) {
      const ModuleRequest* request = module->request(index);
      if (request->phase() == ImportPhase::Evaluation) required.push_back(request->module.value());
      if (request->phase() == ImportPhase::Defer)
        TRY(gather_asynchronous_dependencies(isolate_, request->module, required));
    }
    return {};
  }

  Completion<void> visit_dependency(Module* module, Module* required) {
    TRY(visit(required));
    if (required->status() == Status::Evaluating) {
      module->ancestor_index =
          Value::smi(std::min(module->ancestor_index->to_smi(), required->ancestor_index->to_smi()));
    } else {
      required = required->cycle_root;
      if (required->has_failed()) return isolate_.throw_value(required->evaluation_error);
    }
    if (required->is_waiting()) {
      required->async_parents = TRY(GrowingList::try_append(isolate_, required->async_parents, module));
      module->pending_dependencies = Value::smi(module->pending_dependencies->to_smi() + 1);
    }
    return {};
  }

  void close_cycle(Module* root) {
    for (Module* member = nullptr; member != root;) {
      member = stack_.pop_back().as<Module>(isolate_);
      member->set_status(member->is_waiting() ? Status::EvaluatingAsync : Status::Evaluated);
      member->cycle_root = root;
    }
  }

  Isolate& isolate_;
  ValueList stack_;
  int32_t next_index_ = 0;
};

}  // namespace

Completion<void> gather_asynchronous_dependencies(Isolate& isolate, Module* module, ValueList& found) {
  std::unordered_set<const Module*> seen;
  return walk_unfinished(isolate, module, seen, [&](Module* other) {
    if (other->status() == Status::Evaluating) return false;
    if (!other->has_top_level_await->is_true()) return true;
    found.push_back(other);
    return false;
  });
}

Completion<void> evaluate_deferred(Isolate& isolate, Module* module) {
  // ReadyForSyncExecution
  const Module* obstacle = nullptr;
  std::unordered_set<const Module*> seen;
  TRY(walk_unfinished(isolate, module, seen, [&](const Module* other) {
    const bool is_ready = other->status() == Status::Linked && !other->has_top_level_await->is_true();
    if (!is_ready && obstacle == nullptr) obstacle = other;
    return is_ready;
  }));
  if (obstacle != nullptr)
    return throw_type_error(isolate, "Cannot use the deferred module {}, as {} is still running",
                            module->name.get(), obstacle->name.get());
  const JSPromise* outcome = TRY(evaluate_module(isolate, module));
  if (outcome->state() == JSPromise::State::Rejected) return isolate.rethrow(outcome->result());
  return {};
}

Completion<JSPromise*> evaluate_module(Isolate& isolate, Module* module) {
  if (module->cycle_root != nullptr) module = module->cycle_root;
  if (module->top_level_promise != nullptr) return module->top_level_promise.get();
  JSPromise* promise = create_promise(isolate);
  module->top_level_promise = promise;

  Evaluation evaluation(isolate);
  if (evaluation.visit(module).threw()) {
    // After termination there is no exception to keep, but the modules still must not run again.
    const Completion<Value> caught = isolate.catch_exception();
    const Value error = caught.threw() ? Value::null() : caught.value();
    evaluation.fail(error);
    mark_promise_handled(promise);
    reject_promise(isolate, promise, error);
    TRY(caught);
  } else if (module->status() == Status::Evaluated) {
    fulfill_promise(isolate, promise, Value::undefined());
  }
  return promise;
}

}  // namespace i6::internal
