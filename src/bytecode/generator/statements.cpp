// Statements in general, declarations, branches and plain loops.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

// A table is used for at least this many cases, if it has at most this many entries for each.
constexpr size_t min_table_cases = 4;
constexpr size_t max_entries_per_case = 16;

std::optional<int32_t> small_integer_of(const Node* node) {
  const bool is_negative = node->is(NodeKind::Unary) && node->as<Unary>()->op == Token::Minus;
  if (is_negative) node = node->as<Unary>()->operand;
  if (!node->is(NodeKind::Number)) return {};
  const double magnitude = node->as<NumberLiteral>()->value;
  // Half the range of a Smi, so that a distance between two is one too.
  if (!is_int32(magnitude) || magnitude > Value::smi_max >> 1) return {};
  return static_cast<int32_t>(is_negative ? -magnitude : magnitude);
}

bool declares_let(const Node* initializer) {
  return initializer != nullptr && initializer->is(NodeKind::Declaration) &&
         initializer->as<Declaration>()->declaration_kind == DeclarationKind::Let;
}

}  // namespace

void FunctionGenerator::statements(NodeList nodes) {
  for (const Node* node : nodes) statement(node);
}

void FunctionGenerator::statement(const Node* node) {
  if (!builder_.is_reachable() || must_stop()) return;
  const RegisterScope temporaries(*this);
  const bool is_compound = (node->kind >= NodeKind::If && node->kind <= NodeKind::Switch) ||
                           node->is(NodeKind::Try) || node->is(NodeKind::With);
  if (is_compound) clear_completion();
  at(node);
  switch (node->kind) {
    case NodeKind::Empty: return;
    case NodeKind::ExpressionStatement:
      return completion_.exists() ? value_into(node->as<Unary>()->operand, completion_)
                                  : effect(node->as<Unary>()->operand);
    case NodeKind::Declaration: return declaration(node->as<Declaration>());
    case NodeKind::FunctionDeclaration: return copy_out_function(node->as<FunctionDeclaration>());
    case NodeKind::Block: {
      const auto* block = node->as<Block>();
      return in_scope(block->scope, [&] { with_disposal(block->scope, [&] { statements(block->body); }); });
    }
    case NodeKind::If: return if_statement(node->as<Conditional>());
    case NodeKind::While:
    case NodeKind::DoWhile:
    case NodeKind::For: {
      const auto* loop = node->as<Loop>();
      return in_scope(loop->scope, [&] { with_disposal(loop->scope, [&] { loop_statement(loop); }); });
    }
    case NodeKind::ForIn: return for_in_statement(node->as<ForEach>());
    case NodeKind::ForOf:
    case NodeKind::ForAwait: return for_of_statement(node->as<ForEach>());
    case NodeKind::Switch: return switch_statement(node->as<Switch>());
    case NodeKind::Labelled:
      return with_exit(Exit::Kind::Break, node, [&] { statement(node->as<Unary>()->operand); });
    case NodeKind::Break: return take_exit({Exit::Kind::Break, node->as<Jump>()->target}, {});
    case NodeKind::Continue: {
      const Node* loop = node->as<Jump>()->target;
      while (loop->is(NodeKind::Labelled)) loop = loop->as<Unary>()->operand;
      return take_exit({Exit::Kind::Continue, loop}, {});
    }
    case NodeKind::Return: return return_statement(node->as<Unary>());
    case NodeKind::Throw: {
      const Operand exception = value(node->as<Unary>()->operand);
      at(node);
      return emit(Opcode::Throw, {exception, false});
    }
    case NodeKind::Try: return try_statement(node->as<Try>());
    default: I6_ASSERT(node->is(NodeKind::With)); return with_statement(node->as<With>());
  }
}

void FunctionGenerator::clear_completion() {
  if (completion_.exists()) move(completion_, undefined());
}

void FunctionGenerator::declaration(const Declaration* node) {
  const DeclarationKind kind = node->declaration_kind;
  for (const Node* item : node->declarators) {
    const RegisterScope temporaries(*this);
    const Node* target = item->as<Declarator>()->target;
    const Node* initializer = item->as<Declarator>()->initializer;
    if (initializer == nullptr) {
      if (kind != DeclarationKind::Var) bind_declared(kind, target, undefined());
    } else if (kind == DeclarationKind::Var && target->is(NodeKind::Identifier)) {
      // Inside `with`, the name is resolved before the initializer runs.
      const Reference variable = reference(target, false);
      const Operand source = value(initializer, register_of(target, Binding::Assign));
      at(target);
      store(variable, source);
    } else {
      const Register hint =
          kind < DeclarationKind::Using ? register_of(target, Binding::Initialize) : Register();
      bind_declared(kind, target, value(initializer, hint), initializer);
    }
  }
}

void FunctionGenerator::bind_declared(DeclarationKind kind, const Node* target, Operand source,
                                      const Node* subject) {
  if (kind >= DeclarationKind::Using) {
    at(target);
    call_runtime(
        kind == DeclarationKind::Using ? RuntimeFunction::AddResource : RuntimeFunction::AddAsyncResource,
        {resources_, source});
  }
  bind_target(target, source, kind == DeclarationKind::Var ? Binding::Assign : Binding::Initialize, subject);
}

// Annex B.3.2. The function itself was created when its block was entered.
void FunctionGenerator::copy_out_function(const FunctionDeclaration* node) {
  if (node->copied_to == nullptr) return;
  const Register function = load_unchecked(node->variable, new_register());
  if (node->copied_to->location != VariableLocation::Global) return write_variable(node->copied_to, function);
  call_runtime(RuntimeFunction::CopyFunctionToGlobal, {string(node->copied_to->name), function});
}

void FunctionGenerator::if_statement(const Conditional* node) {
  const Label done = new_label();
  const Node* rest = node;
  for (; rest != nullptr && rest->is(NodeKind::If); rest = rest->as<Conditional>()->alternate) {
    const auto* clause = rest->as<Conditional>();
    const Label otherwise = new_label();
    branch(clause->test, false, otherwise);
    statement(clause->consequent);
    if (clause->alternate != nullptr) jump(done);
    bind(otherwise);
  }
  if (rest != nullptr) statement(rest);
  bind(done);
}

void FunctionGenerator::loop_statement(const Loop* node) {
  if (const Node* initializer = node->initializer; initializer != nullptr) {
    if (initializer->is(NodeKind::Declaration)) {
      declaration(initializer->as<Declaration>());
    } else {
      effect(initializer->is(NodeKind::ExpressionStatement) ? initializer->as<Unary>()->operand
                                                            : initializer);
    }
  }
  // CreatePerIterationEnvironment: closures from one iteration do not see the next one's values.
  const auto renew_variables = [&] {
    if (declares_let(node->initializer) && node->scope->has_context()) clone_context(node->scope);
  };
  renew_variables();
  const Label done = new_label();
  with_exit_to({Exit::Kind::Break, node, done}, [&] {
    const Label header = begin_loop();
    if (node->test != nullptr && !node->is(NodeKind::DoWhile)) branch(node->test, false, done);
    with_exit(Exit::Kind::Continue, node, [&] { statement(node->body); });
    renew_variables();
    if (node->update != nullptr) effect(node->update);
    if (node->is(NodeKind::DoWhile)) branch(node->test, false, done);
    at(node);
    end_loop(header);
  });
  bind(done);
}

void FunctionGenerator::switch_statement(const Switch* node) {
  const bool tests_may_assign = std::ranges::any_of(node->cases, [](const Node* clause) {
    return clause->as<Case>()->test != nullptr && clause->as<Case>()->test->may_assign;
  });
  const Register discriminant = to_register(preserve(value(node->discriminant), tests_may_assign));
  const Label done = new_label();
  Label otherwise = done;
  std::vector<Label> labels;
  for (const Node* clause : node->cases) {
    labels.push_back(new_label());
    if (clause->as<Case>()->test == nullptr) otherwise = labels.back();
  }
  in_scope(node->scope, [&] {
    if (!emit_jump_table(node, discriminant, labels, otherwise)) {
      for (size_t index = 0; index < labels.size(); ++index) {
        const RegisterScope temporaries(*this);
        const Node* test = node->cases[index]->as<Case>()->test;
        if (test != nullptr)
          branch_on_equality(Opcode::JumpIfStrictEqual, discriminant, value(test), true, labels[index]);
      }
    }
    jump(otherwise);
    with_exit_to({Exit::Kind::Break, node, done}, [&] {
      for (size_t index = 0; index < labels.size(); ++index) {
        bind(labels[index]);
        statements(node->cases[index]->as<Case>()->body);
      }
    });
  });
  bind(done);
}

// False if the cases are not integers that lie close together.
bool FunctionGenerator::emit_jump_table(const Switch* node, Register discriminant,
                                        std::span<const Label> labels, Label otherwise) {
  std::vector<std::pair<int32_t, Label>> cases;
  for (size_t index = 0; index < labels.size(); ++index) {
    const Node* test = node->cases[index]->as<Case>()->test;
    if (test == nullptr) continue;
    const std::optional<int32_t> integer = small_integer_of(test);
    if (!integer) return false;
    cases.emplace_back(*integer, labels[index]);
  }
  if (cases.size() < min_table_cases) return false;
  const auto [lowest, highest] = std::ranges::minmax(cases, {}, &std::pair<int32_t, Label>::first);
  const auto size = static_cast<size_t>(highest.first - lowest.first) + 1;
  if (size > cases.size() * max_entries_per_case) return false;

  std::vector<Label> targets(size, otherwise);
  // Backward, so that the first of two equal cases wins.
  for (size_t index = cases.size(); index-- > 0;)
    targets[cases[index].first - lowest.first] = cases[index].second;
  const BytecodeBuilder::JumpTable table = builder_.emit_switch(discriminant, lowest.first);
  for (const Label target : targets) builder_.add_target(table, target);
  return true;
}

void FunctionGenerator::with_statement(const With* node) {
  const Register object = new_register();
  const Operand source = value(node->object, object);
  at(node);
  call_runtime(object, RuntimeFunction::ToObject, {source});
  in_scope(node->scope, [&] {
    store_slot(node->scope->object, object);
    statement(node->body);
  });
}

void FunctionGenerator::return_statement(const Unary* node) {
  if (node->operand == nullptr) return take_exit({Exit::Kind::Return, nullptr}, undefined());
  if (!traits_.is_async || !traits_.is_generator) return return_value_of(node->operand);
  const Operand result = value(node->operand);
  at(node);
  take_exit({Exit::Kind::Return, nullptr}, await(result, new_register()));
}

// Where the value comes from a branch, each side returns by itself.
void FunctionGenerator::return_value_of(const Node* node) {
  const auto return_if = [&](const Node* test, auto result) {
    const RegisterScope temporaries(*this);
    const Label otherwise = new_label();
    branch(test, false, otherwise);
    take_exit({Exit::Kind::Return, nullptr}, result());
    bind(otherwise);
  };
  for (; node->is(NodeKind::Conditional); node = node->as<Conditional>()->alternate) {
    return_if(node->as<Conditional>()->test, [&] { return value(node->as<Conditional>()->consequent); });
  }
  if (!is_test(node)) return take_exit({Exit::Kind::Return, nullptr}, value(node));
  return_if(node, [&] { return boolean(true); });
  take_exit({Exit::Kind::Return, nullptr}, boolean(false));
}

}  // namespace i6::internal
