#include <gtest/gtest.h>

#include "syntax/expression_text.h"
#include "syntax/scope_description.h"
#include "syntax/syntax.h"

namespace i6::internal {
namespace {

class ParserTest : public testing::Test {
 protected:
  ParserTest() { poll_.set_stack_limit(Poll::stack_position() - (1 << 20)); }

  // The tree lasts until the next call, and `source` must last as long.
  const SyntaxTree& parse(const ParseRequest& request) { return tree_.emplace(request, poll_); }
  const SyntaxTree& parse(Text source, ParseGoal goal = ParseGoal::Script) {
    return parse({.source = source, .goal = goal});
  }
  std::string error_in(const std::string& source, ParseGoal goal = ParseGoal::Script) {
    const SyntaxTree& tree = parse(std::string_view(source), goal);
    return tree.error.has_value() ? tree.error->message : "";
  }
  // The source is one function in parentheses.
  const FunctionLiteral& eager_function(Text source) {
    return *parse(source).root->body[0]->as<Unary>()->operand->as<FunctionLiteral>();
  }

 private:
  Poll poll_;
  std::optional<SyntaxTree> tree_;
};

const Variable& variable_named(const Scope* scope, Text name) {
  const Variable* variable = scope->variables;
  while (variable->name == nullptr || variable->name->text != name) variable = variable->next;
  return *variable;
}

std::string repeat(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

TEST_F(ParserTest, AcceptsTheAwkwardCorners) {
  for (const char* source : {
           "#!/bin/i6\n<!-- comment\n--> comment",
           "a = b ? (c) : (d) => e; async\n(f); async (g, ...[h]) => await g",
           "({a = 1, b: [c.d = 2, ...e]} = f); for ({g = 1} of h);",
           "x = a / b / c; y = /[/]\\//g; `a${`b${c}`}`; tag`\\u`",
           "class A extends B { static #a; get #b() {} set #b(c) {} static { #a in this } }",
           "class A { static async *[b]() {} }",
           "let\nx; var yield, await, async; for (async of => 1;;); f() = 1; a: b: while (0) continue a",
           "{ using a = b; } async function f() { for (await using c of d); }",
           "if (a) function f() {} try {} catch (e) { var e } 0b1n, 1_0.5e-3, 017",
       }) {
    EXPECT_EQ(error_in(source), "") << source;
  }
  EXPECT_EQ(error_in("import a, * as b from 'c' with {type: 'json'}; export {a as 'x y'}; await import.meta",
                     ParseGoal::Module),
            "");
}

TEST_F(ParserTest, ReportsEarlyErrorsInDiscardedFunctions) {
  const std::pair<std::string, const char*> cases[] = {
      {"let a; { var a }", "Identifier 'a' has already been declared"},
      {"({a = 1})", "Invalid shorthand property initializer"},
      {"a ?? b || c", "Unexpected token '||'"},
      {"a + 1 = 2", "Invalid left-hand side in assignment"},
      {"class A { m() { this.#x } }", "Private field '#x' must be declared in an enclosing class"},
      {"'\\01'; 'use strict'", "Octal escape sequences are not allowed in strict mode."},
      {"(a, a) => 1", "Duplicate parameter name not allowed in this context"},
      {"await a", "await is only valid in async functions and the top level bodies of modules"},
      {"a: { continue a }", "Illegal continue statement: 'a' does not denote an iteration statement"},
      {"f(a b)", "missing ) after argument list"},
  };
  for (const auto& [body, message] : cases) EXPECT_EQ(error_in("function f() {" + body + "}"), message);
}

TEST_F(ParserTest, TellsIncompleteInputFromWrongInput) {
  EXPECT_EQ(parse("function f() { `a").error->kind, ParseError::Kind::Incomplete);
  EXPECT_EQ(parse("if (a) {").error->kind, ParseError::Kind::Incomplete);
  EXPECT_EQ(parse("a b").error->kind, ParseError::Kind::Syntax);
}

TEST_F(ParserTest, PutsOnlyCapturedVariablesInContexts) {
  const FunctionLiteral& function =
      eager_function("(function (a, b) { let c = 1, d = 2; const e = () => a + c++ + late; let late = d })");
  EXPECT_EQ(function.scope->slot_count, 3U);
  EXPECT_EQ(variable_named(function.scope, "b").location, VariableLocation::Register);
  EXPECT_FALSE(variable_named(function.scope, "a").is_assigned);
  EXPECT_TRUE(variable_named(function.scope, "c").is_assigned);
  EXPECT_FALSE(variable_named(function.scope, "c").needs_hole);
  EXPECT_TRUE(variable_named(function.scope, "late").needs_hole);
}

TEST_F(ParserTest, MapsArgumentsOnlyWhereAliasingCanShow) {
  EXPECT_EQ(eager_function("(function (a) { return arguments[arguments.length] })").arguments_kind,
            ArgumentsAliasing::Unaliased);
  EXPECT_EQ(eager_function("(function (a) { arguments[0] = 1 })").arguments_kind, ArgumentsAliasing::Mapped);
}

TEST_F(ParserTest, ReparsesAFunctionWithoutReadingItsInnerOnes) {
  std::string source = "(function (x) { function middle(y) { return function () { return x + y; /**/ } } })";
  const FunctionLiteral& outer = eager_function(std::string_view(source));
  const FunctionLiteral& middle = *outer.scope->functions->function;
  ASSERT_FALSE(middle.has_body());
  const std::vector<uint32_t> description = describe_scope(*outer.scope);
  const uint32_t* const outer_scopes[] = {description.data()};
  ParseRequest request = {.source = std::string_view(source),
                          .goal = ParseGoal::Function,
                          .traits = middle.traits,
                          .outer_scopes = outer_scopes,
                          .range = {middle.position, middle.end}};
  const std::vector<uint32_t> summaries = parse(std::string_view(source)).summaries;
  request.summaries = summaries;

  source.replace(source.find("/**/"), 4, "@@@@");
  const SyntaxTree& tree = parse(request);
  ASSERT_FALSE(tree.error.has_value());
  EXPECT_EQ(variable_named(tree.root->scope, "y").location, VariableLocation::Context);
}

TEST_F(ParserTest, SpellsWhatIsCalled) {
  const Text source = "a.b(1)[c + 1].d()";
  EXPECT_EQ(expression_text(parse({.source = source, .culprit_position = 14}).culprit, source),
            "a.b(...)[(c + 1)].d");
}

TEST_F(ParserTest, ReadsLongChainsInALoop) {
  constexpr int length = 100000;
  EXPECT_EQ(error_in("a" + repeat("+a", length)), "");
  EXPECT_EQ(error_in("a" + repeat(".b()", length)), "");
  EXPECT_EQ(error_in(repeat("if (a) b; else ", length) + ";"), "");
  constexpr int depth = 40;
  EXPECT_EQ(error_in(repeat("(a = ", depth) + "1" + repeat(") => 1", depth)), "");
}

TEST_F(ParserTest, StopsWhenTheStackIsFull) {
  for (const char* opener :
       {"(", "[", "{", "!", "new ", "a=>", "a**", "`${", "function f(){", "(class extends "}) {
    const std::string source = repeat(opener, 100000);
    const ParseError::Kind kind = parse(std::string_view(source)).error->kind;
    EXPECT_EQ(kind, ParseError::Kind::Stopped) << opener;
  }
}

}  // namespace
}  // namespace i6::internal
