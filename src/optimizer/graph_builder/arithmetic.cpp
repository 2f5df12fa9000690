// Operators and comparisons, chosen by their hints.
#include <limits>
#include "optimizer/graph_builder/builder.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir {
namespace {

constexpr uint8_t integer_hints = SawInt32 | GaveDouble;
constexpr uint8_t number_hints = integer_hints | SawDouble;
constexpr uint8_t string_hints = SawString | SawInternedString;

bool is_within(uint8_t hints, uint8_t allowed) { return (hints & ~allowed) == 0; }

Accepts accepts_for(uint8_t hints) {
  if ((hints & SawOddball) != 0) return Accepts::NumberOrOddball;
  return (hints & (SawInt32 | SawDouble)) != 0 ? Accepts::Number : Accepts::Smi;
}

// Hints start out empty, and the lower tiers skip some. What is known for certain must not be guessed
// against.
uint8_t with_known_types(uint8_t hints, const Node* operand) {
  if (operand->form == Form::Float64) return operand->is_often_integer ? hints : hints | SawDouble;
  if (operand->is_number_constant() && !operand->may_be(types::smi))
    return hints | (is_int32(operand->number) ? SawInt32 : SawDouble);
  if (operand->may_be(types::number)) return hints;
  if (operand->is_only(types::string)) return hints | SawString;
  return hints | (operand->is_only(types::nullish | types::boolean) ? SawOddball : SawObject);
}

TypeTest likeliest_type(uint8_t hints) {
  if ((hints & string_hints) != 0) return TypeTest::String;
  if ((hints & SawObject) != 0) return TypeTest::IsReceiver;
  return hints == SawOddball ? TypeTest::Boolean : TypeTest::Number;
}

// Gives a Smi with the sign of their order, or the hole.
Value order_strings(Isolate& isolate, Value left, Value right) {
  auto* first = left.as<String>(isolate);
  auto* second = right.as<String>(isolate);
  const auto has_four_bytes = [](const String* string) {
    return string->is_flat() && string->is_latin1() && string->length() >= 4;
  };
  if (has_four_bytes(first) && has_four_bytes(second)) {
    if (const int order = std::memcmp(first->units<uint8_t>(), second->units<uint8_t>(), 4); order != 0)
      return Value::smi(order < 0 ? -1 : 1);
  }
  if (isolate.poll.is_stopping()) return Value::hole();
  return first->try_flatten() && second->try_flatten() ? Value::smi(first->text().compare(second->text()))
                                                       : Value::hole();
}

Completion<Value> concatenate_three(Isolate& isolate, Value first, Value second, Value third) {
  return String::concat(isolate, first.as<String>(isolate), second.as<String>(isolate),
                        third.as<String>(isolate));
}

Completion<Value> concatenate_strings(Isolate& isolate, Value left, Value right) {
  return String::concat(isolate, left.as<String>(isolate), right.as<String>(isolate));
}

Condition integer_condition(Opcode comparison) {
  switch (comparison) {
    case Opcode::JumpIfLess: return Condition::Less;
    case Opcode::JumpIfLessOrEqual: return Condition::LessOrEqual;
    case Opcode::JumpIfGreater: return Condition::Greater;
    case Opcode::JumpIfGreaterOrEqual: return Condition::GreaterOrEqual;
    default: return Condition::Equal;
  }
}

Op bitwise_op(Opcode operation) {
  constexpr Op table[] = {Op::IntAnd,       Op::IntOr,         Op::IntXor,
                          Op::IntShiftLeft, Op::IntShiftRight, Op::IntShiftRightUnsigned};
  return table[static_cast<size_t>(operation) - static_cast<size_t>(Opcode::BitAnd)];
}

}  // namespace

Node* Builder::to_int32(Node* value, Accepts accepts) {
  return check(DeoptReason::NotAnInteger, Op::ToInt32, {value}, accepts);
}
Node* Builder::truncate(Node* value, Accepts accepts) {
  if (Node* exact = value->form == Form::Float64 ? truncate_exactly(value) : nullptr) return exact;
  return check(DeoptReason::NotANumber, Op::Truncate, {value}, accepts);
}
Node* Builder::to_float64(Node* value, Accepts accepts) {
  // Only now: later, such a check may also stand for a truncation, which it has made needless.
  if (value->op == Op::ToInt32 && value->inputs[0]->form == Form::Float64) return value->inputs[0];
  return check(DeoptReason::NotANumber, Op::ToFloat64, {value}, accepts);
}

Node* Builder::to_number(Node* value, uint8_t hints) {
  if (value->form != Form::Tagged && !value->is_often_integer) return value;
  return is_within(hints, integer_hints) ? to_int32(value, accepts_for(hints))
                                         : to_float64(value, accepts_for(hints));
}

// Arithmetic on the outcome of a test gets a phi of zero and one, in place of converting a boolean.
Node* Builder::count_boolean(Node* value) {
  const auto is_known = [](const Node* input) {
    return input->is_constant() && input->is_only(types::boolean);
  };
  if (value->op != Op::Phi || value->block->is_bytecode_loop || !std::ranges::all_of(value->inputs, is_known))
    return value;
  Node* count = graph_.make_phi(value->block, value->inputs.size());
  count->types = types::smi;
  std::ranges::transform(value->inputs, count->inputs.begin(), [&](const Node* input) {
    return integer(input->is_only(types::true_value) ? 1 : 0);
  });
  return count;
}

Node* Builder::float_call(double (*function)(double, double), Node* left, Node* right) {
  return emit(Op::FloatCall, {left, right}, CFunction{to_anchored(function)});
}

void Builder::check_type(Node* value, TypeTest test) {
  if (test == TypeTest::IsReceiver && known_maps(value)) return;
  Node* node = check(DeoptReason::WrongType, Op::CheckType, {value}, test);
  if (test == TypeTest::String) string_checks_[value] = node;
}

Node* Builder::number_operation(Opcode operation, Node* left, Node* right, uint8_t hints) {
  const Accepts accepts = accepts_for(hints);
  const bool gives_integer = (hints & GaveDouble) == 0;
  if (operation >= Opcode::BitAnd) {
    Node* first = truncate(left, accepts);
    Node* result = emit(bitwise_op(operation), {first, truncate(right, accepts)});
    return gives_integer ? to_int32(result) : result;
  }
  left = to_number(left, hints);
  right = to_number(right, hints);
  if (is_within(hints, SawInt32) && operation != Opcode::Divide && operation != Opcode::Power) {
    Node* first = to_int32(left);
    Node* second = to_int32(right);
    switch (operation) {
      case Opcode::Add: return check(DeoptReason::Overflow, Op::CheckedAdd, {first, second});
      case Opcode::Subtract: return check(DeoptReason::Overflow, Op::CheckedSubtract, {first, second});
      case Opcode::Multiply:
        return check(DeoptReason::Overflow, Op::CheckedMultiply, {first, second}, NegativeZero::Possible);
      default: return check(DeoptReason::Overflow, Op::CheckedRemainder, {first, second});
    }
  }
  left = to_float64(left);
  right = to_float64(right);
  Node* result = nullptr;
  switch (operation) {
    case Opcode::Add: result = emit(Op::FloatAdd, {left, right}); break;
    case Opcode::Subtract: result = emit(Op::FloatSubtract, {left, right}); break;
    case Opcode::Multiply: result = emit(Op::FloatMultiply, {left, right}); break;
    case Opcode::Divide:
      result = emit(Op::FloatDivide, {left, right});
      divisions_[result] = {left, right};
      break;
    case Opcode::Remainder:
      result = exact_remainder(left, right);
      if (result == nullptr) result = float_call(remainder_of, left, right);
      break;
    default:
      result = right->op == Op::FloatConstant && right->number == 2 ? emit(Op::FloatMultiply, {left, left})
                                                                    : float_call(exponentiate, left, right);
  }
  return is_within(hints, SawInt32) ? to_int32(result) : result;
}

// Whether the next instruction joins a string to this one's result, and nothing else can see that result.
bool Builder::is_joined_again() const {
  const Decoder next(scope_->bytecode, scope_->at.next_offset());
  if (next.opcode() != Opcode::Add || scope_->waiting.contains(next.offset()) ||
      scope_->liveness.loop_at(next.offset()) != nullptr)
    return false;
  const auto& add = next.as<op::Add>();
  const int32_t result = op<op::Add>().result;
  const Handler* handler = scope_->bytecode->find_handler(next.offset());
  if (handler != nullptr && scope_->liveness.is_live(handler->target, result)) return false;
  return (add.left == result) != (add.right == result) && add.hints != 0 &&
         is_within(add.hints, string_hints) &&
         (add.result == result || !scope_->liveness.is_live(next.next_offset(), result));
}

// Three strings are joined at once, by the second instruction.
void Builder::concatenate(Node* left, Node* right) {
  check_type(left, TypeTest::String);
  check_type(right, TypeTest::String);
  if (!is_joined_again())
    return set_result(call_helper(concatenate_strings, {left, right}, types::string, Op::CallRuntime));
  const Decoder next(scope_->bytecode, scope_->at.next_offset());
  const bool is_appended = next.as<op::Add>().left == op<op::Add>().result;
  Node* third = read(is_appended ? next.as<op::Add>().right : next.as<op::Add>().left);
  check_type(third, TypeTest::String);
  if (is_reachable()) strings_to_join_ = is_appended ? Nodes{left, right, third} : Nodes{third, left, right};
  set_result(left);
}

// Two Smis leave no hint, so a guess that rules them out may fail for ever.
bool Builder::trusts(int32_t hints) const { return hints != 0 && !history().has_failed_repeatedly(); }

void Builder::visit_binary() {
  if (!strings_to_join_.empty())
    return set_result(
        call_helper(concatenate_three, std::exchange(strings_to_join_, {}), types::string, Op::CallRuntime));
  const auto& binary = op<op::Add>();
  const Opcode operation = scope_->at.opcode();
  Node* left = read(binary.left);
  Node* right = read(binary.right);
  const uint8_t hints = with_known_types(with_known_types(binary.hints, left), right);
  if (is_within(hints, number_hints | SawOddball)) {
    left = count_boolean(left);
    right = count_boolean(right);
    const bool are_numbers = left->is_only(types::number) && right->is_only(types::number);
    set_result(number_operation(
        operation, left, right,
        are_numbers ? with_known_types(with_known_types(binary.hints & ~SawOddball, left), right) : hints));
  } else if (operation == Opcode::Add && trusts(binary.hints) && is_within(hints, string_hints)) {
    concatenate(left, right);
  } else if (binary.hints == SawOther && trusts(binary.hints) && operation != Opcode::ShiftRightUnsigned &&
             left->may_be(types::bigint) && right->may_be(types::bigint)) {
    set_result(bigint_operation(operation, left, right));
  } else {
    Node* result =
        call_runtime(binary_function_for(operation), {left, right, address_of(scope_->at.hints_address())});
    const bool has_string =
        operation == Opcode::Add && (left->is_only(types::string) || right->is_only(types::string));
    result->types = has_string ? types::string : types::string | types::number | types::bigint;
    set_result(result);
  }
}

void Builder::visit_unary() {
  const auto& unary = op<op::Negate>();
  const Opcode operation = scope_->at.opcode();
  Node* operand = read(unary.source);
  const uint8_t hints = with_known_types(unary.hints, operand);
  if (!is_within(hints, number_hints | SawOddball)) {
    set_result(call_runtime(unary_operation, {operand, raw(static_cast<int>(operation)),
                                              address_of(scope_->at.hints_address())}));
    return;
  }
  switch (operation) {
    case Opcode::Negate:
      set_result(is_within(hints, SawInt32) ? number_operation(Opcode::Multiply, operand, integer(-1), hints)
                                            : emit(Op::FloatNegate, {to_float64(to_number(operand, hints))}));
      break;
    case Opcode::BitNot: set_result(number_operation(Opcode::BitXor, operand, integer(-1), hints)); break;
    case Opcode::Increment: set_result(number_operation(Opcode::Add, operand, integer(1), hints)); break;
    case Opcode::Decrement: set_result(number_operation(Opcode::Subtract, operand, integer(1), hints)); break;
    default: set_result(to_number(operand, hints));
  }
}

Builder::Path Builder::compare_numbers(Opcode comparison, Node* left, Node* right, uint8_t hints) {
  left = to_number(left, hints);
  right = to_number(right, hints);
  if (left->form == Form::Int32 && right->form == Form::Int32)
    return split(left, integer_condition(comparison), right);
  left = to_float64(left);
  right = to_float64(right);
  switch (comparison) {
    case Opcode::JumpIfLess: return split(Op::BranchFloat, {left, right}, Condition::FloatLess);
    case Opcode::JumpIfLessOrEqual: return split(Op::BranchFloat, {left, right}, Condition::FloatLessOrEqual);
    case Opcode::JumpIfGreater: return split(Op::BranchFloat, {right, left}, Condition::FloatLess);
    case Opcode::JumpIfGreaterOrEqual:
      return split(Op::BranchFloat, {right, left}, Condition::FloatLessOrEqual);
    default: return split(Op::BranchFloat, {left, right}, Condition::FloatEqual);
  }
}

// Scripts test for NaN this way.
Builder::Path Builder::compare_with_itself(Node* value) {
  Path no_number = split(Op::BranchType, {value}, TypeTest::Number);
  Path is_nan;
  if (is_reachable())
    is_nan = split(Op::BranchFloat, {to_float64(value), to_float64(value)}, Condition::FloatEqual);
  if (is_reachable()) {
    join(std::move(no_number), {}, {});
  } else {
    resume(std::move(no_number));
  }
  return is_nan;
}

// In a chain of tests against literals, as in a `switch`, interning the value once makes each test one
// compare. Only a string with the length of one of them is worth that. Null if there is no such chain.
Node* Builder::intern_for_tests(Node* value, uint32_t length) {
  constexpr uint32_t shortest_chain = 3;
  if (length >= std::numeric_limits<uint32_t>::digits || scope_->at.opcode() != Opcode::JumpIfStrictEqual)
    return nullptr;
  LiteralTests& tests = literal_tests_[value];
  const auto& test = op<op::JumpIfStrictEqual>();
  uint32_t count = ++tests.count;
  for (Decoder next(scope_->bytecode, scope_->at.next_offset()); count < shortest_chain;
       next.advance(), ++count) {
    if (next.opcode() != Opcode::JumpIfStrictEqual || next.as<op::JumpIfStrictEqual>().left != test.left)
      return nullptr;
  }
  tests.interned.lengths |= 1U << length;
  if ((test.hints & SawString) != 0) tests.interned.work = InternedLengths::Work::Often;
  tests.nodes.push_back(emit(Op::Intern, {value}, tests.interned));
  // Value numbering makes one of all those that are alike.
  for (Node* node : tests.nodes) node->become(Op::Intern, tests.interned);
  return tests.nodes.back();
}

Builder::Path Builder::compare_strictly(Node* left, Node* right) {
  if (left->is_only(types::unique) || right->is_only(types::unique) || known_maps(left) || known_maps(right))
    return split(Op::BranchSame, {left, right});
  if (left == right) return compare_with_itself(left);
  if (left->is_constant()) std::swap(left, right);
  const auto* text = heap_.constant_as<String>(right);
  const bool is_interned = text != nullptr && text->is_interned() && right->is_embedded;
  const auto tested = is_interned ? typeof_operands_.find(left) : typeof_operands_.end();
  if (tested != typeof_operands_.end()) {
    constexpr Value results[] = {names::undefined, names::object, names::boolean, names::number,
                                 names::bigint,    names::string, names::symbol,  names::function};
    const auto test = static_cast<int32_t>(std::ranges::find(results, Value(text)) - results);
    if (test != std::ssize(results))
      return split(Op::BranchType, {tested->second}, static_cast<TypeTest>(test));
  }
  if (is_interned && (left->is_constant() ? left == right : !left->may_be(types::string)))
    return left == right ? Path{} : std::exchange(path_, {});
  if (Node* interned = is_interned ? intern_for_tests(left, text->length()) : nullptr)
    return split(Op::BranchSame, {interned, right});
  return split(is_interned ? Op::BranchEqualsName : Op::BranchEqual, {left, right});
}

// Between values of one type, loose equality is strict. Returns whether there is another case.
bool Builder::compare_if_both(Node* left, Node* right, TypeTest type) {
  const auto& jump = op<op::JumpIfEqual>();
  Vector<Path> others;
  for (Node* operand : {left, right}) require(others, split(Op::BranchType, {operand}, type));
  if (is_reachable())
    branch_to(type == TypeTest::String || type == TypeTest::Number ? compare_strictly(left, right)
                                                                   : split(Op::BranchSame, {left, right}),
              jump.sense, jump.target);
  if (!others.empty()) merge(std::move(others), scope_->at.offset());
  return is_reachable();
}

// As scanners test a character with `>= 'a'`. It goes on where that does not decide.
void Builder::order_by_first_character(Node* left, Node* right) {
  const auto& jump = op<op::JumpIfLess>();
  Vector<Path> others;
  Node* units[2];
  for (size_t index = 0; index < 2; ++index) {
    Node* string = index == 0 ? left : right;
    require(others, split(load_count(string), Condition::Greater, integer(0)));
    const auto* text = heap_.constant_as<String>(string);
    units[index] = text != nullptr && !text->is_rope() && text->length() != 0
                       ? integer(text->text()[0])
                       : load_character(string, integer(0));
  }
  Path are_alike = split(units[0], Condition::NotEqual, units[1]);
  if (is_reachable())
    branch_to(compare_numbers(scope_->at.opcode(), units[0], units[1], 0), jump.sense, jump.target);
  // Then, if one has no more characters, their lengths decide.
  resume(std::move(are_alike));
  require(others, split(load_count(left->is_constant() ? left : right), Condition::Equal, integer(1)));
  if (is_reachable())
    branch_to(compare_numbers(scope_->at.opcode(), load_count(left), load_count(right), 0), jump.sense,
              jump.target);
  if (!others.empty()) merge(std::move(others), scope_->at.offset());
}

void Builder::visit_comparison() {
  const auto& jump = op<op::JumpIfLess>();
  const Opcode operation = scope_->at.opcode();
  Node* left = read(jump.left);
  Node* right = read(jump.right);
  const uint8_t hints = with_known_types(with_known_types(jump.hints, left), right);
  const bool is_equality = operation <= Opcode::JumpIfStrictEqual;
  Path otherwise;
  if (is_within(hints, is_equality ? number_hints : number_hints | SawOddball)) {
    otherwise = compare_numbers(operation, left, right, hints);
  } else if (operation == Opcode::JumpIfStrictEqual) {
    otherwise = compare_strictly(left, right);
  } else if (is_equality && trusts(jump.hints) &&
             (jump.hints == SawObject || is_within(jump.hints, string_hints))) {
    for (Node* operand : {left, right})
      check_type(operand, jump.hints == SawObject ? TypeTest::IsReceiver : TypeTest::String);
    otherwise =
        jump.hints == SawObject ? split(Op::BranchSame, {left, right}) : compare_strictly(left, right);
  } else if (trusts(jump.hints) && is_within(jump.hints, string_hints)) {
    check_type(left, TypeTest::String);
    check_type(right, TypeTest::String);
    if (left->is_constant() || right->is_constant()) order_by_first_character(left, right);
    if (!is_reachable()) return;
    Node* order = guess_with(call_helper(order_strings, {left, right}, types::smi));
    otherwise = compare_numbers(operation, order, integer(0), 0);
  } else {
    if (is_equality && !compare_if_both(left, right, likeliest_type(hints))) return;
    Node* result = call_runtime(
        comparison, {left, right, raw(static_cast<int>(operation)), address_of(scope_->at.hints_address())});
    otherwise = split(Op::BranchSame, {result, constant(Value::boolean(true))});
  }
  branch_to(std::move(otherwise), jump.sense, jump.target);
}

}  // namespace i6::internal::ir
