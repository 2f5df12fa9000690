// Leaving statements early: `break`, `continue`, `return` and exceptions, and the cleanup on their way.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {

Label FunctionGenerator::begin_loop() {
  const Label header = builder_.bind_loop_header();
  if (is_resumable())
    dispatches_.push_back({builder_.emit_switch(resume_point_, resume_point_count_), header});
  return header;
}

void FunctionGenerator::end_loop(Label header) {
  emit(Opcode::Loop, {header});
  if (is_resumable()) dispatches_.pop_back();
}

void FunctionGenerator::with_exit(Exit::Kind kind, const Node* statement, Emitter body) {
  const Label end = new_label();
  with_exit_to({kind, statement, end}, body);
  bind(end);
}

void FunctionGenerator::with_exit_to(Exit exit, Emitter body) {
  controls_.push_back({exit});
  body();
  controls_.pop_back();
}

// Jumps to the exit's end, or to the first guard on the way there. `result` is for a return.
void FunctionGenerator::take_exit(Exit exit, Operand result) {
  if (!builder_.is_reachable()) return;
  const auto is_same = [&](const Exit& other) {
    return other.kind == exit.kind && other.statement == exit.statement;
  };
  for (size_t index = controls_.size(); index-- > 0;) {
    Guard* guard = controls_[index].guard;
    if (guard == nullptr) {
      if (is_same(controls_[index].exit)) return jump(controls_[index].exit.label);
      continue;
    }
    if (exit.kind == Exit::Kind::Return) move(guard->value, result);
    auto known = std::ranges::find_if(guard->exits, is_same);
    if (known == guard->exits.end())
      known = guard->exits.insert(known, {exit.kind, exit.statement, new_label()});
    return jump(known->label);
  }
  I6_ASSERT(exit.kind == Exit::Kind::Return);
  emit_return(result);
}

void FunctionGenerator::guarded(Guard& guard, Emitter body) {
  controls_.push_back({{}, &guard});
  guard.range.begin = builder_.mark();
  body();
  guard.range.end = builder_.mark();
  controls_.pop_back();
}

void FunctionGenerator::try_catch(Register exception, Emitter body, Emitter handler) {
  const Label done = new_label();
  const uint32_t begin = builder_.mark();
  body();
  const uint32_t end = builder_.mark();
  jump(done);
  builder_.emit_catch({begin, end}, exception);
  handler();
  bind(done);
}

// The finalizer is generated once. Each way into it leaves a number that says how to go on after it.
void FunctionGenerator::try_finally(Emitter body, Emitter finalizer) {
  constexpr int32_t completed = -1;
  const RegisterScope temporaries(*this);
  const Register continuation = new_register();
  Guard guard{new_register()};
  const Label finalize = new_label();
  const auto enter_finalizer = [&](auto number, bool has_value) {
    move(continuation, smi(number));
    if (!has_value) move(guard.value, undefined());
    jump(finalize);
  };

  guarded(guard, body);
  const bool can_complete = builder_.is_reachable();
  enter_finalizer(completed, false);
  for (size_t index = 0; index < guard.exits.size(); ++index) {
    bind(guard.exits[index].label);
    enter_finalizer(index, guard.exits[index].kind == Exit::Kind::Return);
  }
  builder_.emit_catch(guard.range, guard.value);
  enter_finalizer(guard.exits.size(), true);
  bind(finalize);
  finalizer();

  const Label done = new_label();
  if (can_complete) jump_if_same(continuation, Value::smi(completed), true, done);
  const BytecodeBuilder::JumpTable table = builder_.emit_switch(continuation, 0);
  emit(Opcode::Throw, {guard.value, true});
  for (const Exit& exit : guard.exits) {
    const Label go_on = new_label();
    builder_.add_target(table, go_on);
    bind(go_on);
    take_exit(exit, guard.value);
  }
  bind(done);
}

void FunctionGenerator::try_statement(const Try* node) {
  if (node->finalizer == nullptr) return catch_clause(node);
  const auto guarded = [&] {
    if (node->handler != nullptr) {
      catch_clause(node);
    } else {
      statement(node->body);
    }
  };
  try_finally(guarded, [&] {
    // The value of a finalizer counts only if it leaves early.
    const Register saved = completion_.exists() ? copy_of(completion_) : Register();
    clear_completion();
    statement(node->finalizer);
    if (saved.exists()) move(completion_, saved);
  });
}

void FunctionGenerator::catch_clause(const Try* node) {
  const Register exception = new_register();
  try_catch(
      exception, [&] { statement(node->body); },
      [&] {
        clear_completion();
        in_scope(node->catch_scope, [&] {
          if (node->catch_parameter != nullptr)
            bind_target(node->catch_parameter, exception, Binding::Initialize);
          statement(node->handler);
        });
      });
}

}  // namespace i6::internal
