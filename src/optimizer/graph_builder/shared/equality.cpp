#include "optimizer/graph_builder/shared/equality.h"

#include <limits>

#include "optimizer/graph_builder/shared/conversions.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir::graph_builder {
namespace {

// The string literals that a value has been compared with.
struct LiteralTests {
  uint32_t count = 0;
  InternedLengths interned{};
  Nodes nodes;  // Those that intern it.
};

struct Comparands {
  HashMap<const Node*, Node*> typeof_operands;  // By result.
  HashMap<const Node*, LiteralTests> literal_tests;
};

Value type_of_value(Isolate& isolate, Value value) { return type_of(isolate, value); }

// The test for the values whose `typeof` is this name.
std::optional<TypeTest> test_named(Value name) {
  constexpr std::pair<Value, TypeTest> tests[] = {
      {names::undefined, TypeTest::Undefined}, {names::object, TypeTest::Object},
      {names::boolean, TypeTest::Boolean},     {names::number, TypeTest::Number},
      {names::bigint, TypeTest::BigInt},       {names::string, TypeTest::String},
      {names::symbol, TypeTest::Symbol},       {names::function, TypeTest::Function}};
  for (const auto& [result, test] : tests) {
    if (result == name) return test;
  }
  return std::nullopt;
}

// Scripts test for NaN this way.
Path compare_with_itself(Core& core, Node* value) {
  Path no_number = core.split(Op::BranchType, {value}, TypeTest::Number);
  Path is_nan;
  if (core.is_reachable())
    is_nan = core.split(Op::BranchFloat, {to_float64(core, value), to_float64(core, value)},
                        Condition::FloatEqual);
  if (core.is_reachable()) {
    core.join(std::move(no_number), {}, {});
  } else {
    core.resume(std::move(no_number));
  }
  return is_nan;
}

// In a chain of tests against literals, as in a `switch`, interning the value once makes each test one
// compare. Only a string with the length of one of them is worth that. Null if there is no such chain.
Node* intern_for_tests(Core& core, Node* value, uint32_t length) {
  constexpr uint32_t shortest_chain = 3;
  if (length >= std::numeric_limits<uint32_t>::digits || core.opcode() != Opcode::JumpIfStrictEqual)
    return nullptr;
  LiteralTests& tests = core.notes<Comparands>().literal_tests[value];
  const auto& test = core.op<op::JumpIfStrictEqual>();
  ++tests.count;
  Decoder next = core.next_instruction();
  for (uint32_t count = tests.count; count < shortest_chain; ++count) {
    if (next.opcode() != Opcode::JumpIfStrictEqual || next.as<op::JumpIfStrictEqual>().left != test.left)
      return nullptr;
    next.advance();
  }
  tests.interned.lengths |= 1U << length;
  if ((test.hints & SawString) != 0) tests.interned.work = InternedLengths::Work::Often;
  tests.nodes.push_back(core.emit(Op::Intern, {value}, tests.interned));
  // Value numbering makes one of all those that are alike.
  for (Node* node : tests.nodes) node->become(Op::Intern, tests.interned);
  return tests.nodes.back();
}

// `name` is a constant interned string.
Path compare_with_name(Core& core, Node* value, Node* name) {
  const auto* text = core.constant_as<String>(name);
  const auto& operands = core.notes<Comparands>().typeof_operands;
  if (const auto operand = operands.find(value); operand != operands.end()) {
    if (const std::optional<TypeTest> test = test_named(text))
      return core.split(Op::BranchType, {operand->second}, *test);
  }
  if (!value->is_constant() && !value->may_be(types::string)) return core.set_aside();
  if (Node* interned = intern_for_tests(core, value, text->length()))
    return core.split(Op::BranchSame, {interned, name});
  return core.split(Op::BranchEqualsName, {value, name});
}

}  // namespace

Node* emit_type_of(Core& core, Node* value) {
  Node* type = core.call_helper<type_of_value>({value}, types::string);
  core.notes<Comparands>().typeof_operands[type] = value;
  return type;
}

Path compare_strictly(Core& core, Node* left, Node* right) {
  if (left->is_only(types::unique) || right->is_only(types::unique) || core.known_maps(left) ||
      core.known_maps(right))
    return core.split(Op::BranchSame, {left, right});
  if (left == right) return compare_with_itself(core, left);
  if (left->is_constant()) std::swap(left, right);
  const auto* text = core.constant_as<String>(right);
  if (text != nullptr && text->is_interned() && right->is_embedded)
    return compare_with_name(core, left, right);
  return core.split(Op::BranchEqual, {left, right});
}

}  // namespace i6::internal::ir::graph_builder
