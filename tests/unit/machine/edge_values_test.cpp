// Integer operations and tests on every pair of edge values, which random functions meet too seldom.
//
// Each result is compared with one that was worked out without the builder, with each input as a constant and
// as a load.
#include "harness.h"
#include "machine/ir/builder.h"

namespace i6::internal::mir {
namespace {

constexpr int64_t edge_values[] = {0,   1,  2,  3,  7,         32,        127,        128,       255,
                                   256, -1, -2, -7, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN};

enum class Form : uint8_t { Constant, Load };
constexpr std::pair<Form, Form> form_pairs[] = {{Form::Constant, Form::Constant},
                                                {Form::Constant, Form::Load},
                                                {Form::Load, Form::Constant},
                                                {Form::Load, Form::Load}};

// A function that returns the number of the first of its cases to go wrong, or zero.
class Cases {
 public:
  Builder& builder() { return builder_; }

  ValueId input(Form form, Datum datum, Access access = Access::Whole) {
    if (form == Form::Constant) return constant(extended(datum.type, access, datum));
    // Two places in turn, so that the store of one input does not hold up the load of the other.
    const int32_t place = input_count_++ % 2;
    const Address address{
        .base = builder_.base_pointer(), .offset = place * 8, .region = static_cast<Region>(place + 1)};
    builder_.store(address, constant(datum));
    return builder_.load(datum.type, address, access);
  }

  void expect(ValueId actual, Datum expected, Datum left, Datum right) {
    inputs_.emplace_back(left, right);
    const BlockId wrong = builder_.new_block();
    const BlockId next = builder_.new_block();
    builder_.branch({Condition::NotEqual, actual, constant(expected)}, wrong, next, odds::rare);
    builder_.start(wrong);
    builder_.return_value(builder_.i32(static_cast<int32_t>(inputs_.size())));
    builder_.start(next);
  }

  testing::AssertionResult all_hold(Sandbox& sandbox) {
    builder_.return_value(builder_.i32(0));
    World world(sandbox, function_, 0, 0);
    const uint64_t number = evaluate(function_, world).back().passed[0].low;
    if (number == 0) return compiles_correctly(sandbox, function_, 1);
    const auto [left, right] = inputs_[number - 1];
    return testing::AssertionFailure()
           << "simplified wrongly for " << left.to_text() << ", " << right.to_text();
  }

 private:
  ValueId constant(Datum datum) { return builder_.constant(datum.type, datum.as_signed()); }

  Function function_;
  Builder builder_{function_, {}};
  std::vector<std::pair<Datum, Datum>> inputs_;
  int32_t input_count_ = 0;
};

// Calls `add_case(cases, left, right, forms)` for each pair of edge values, in each pair of forms.
template <typename AddCase>
void check_all_pairs(std::string_view subject, AddCase add_case) {
  Sandbox sandbox;
  for (const Type type : {Type::I32, Type::I64}) {
    for (const int64_t left : edge_values) {
      Cases cases;
      for (const int64_t right : edge_values) {
        for (const auto& forms : form_pairs) add_case(cases, Datum(type, left), Datum(type, right), forms);
      }
      ASSERT_TRUE(cases.all_hold(sandbox)) << subject << " of " << Datum(type, left).to_text();
    }
  }
}

bool is_defined(Opcode opcode, Datum left, Datum right) {
  if (opcode == Opcode::DivideUnsigned || opcode == Opcode::RemainderUnsigned) return right.low != 0;
  if (opcode != Opcode::Divide && opcode != Opcode::Remainder) return true;
  const bool is_least = holds(Condition::Saturated, left, {});
  return right.low != 0 && !(is_least && right.as_signed() == -1);
}

TEST(MachineEdgeValues, Arithmetic) {
  for (const Opcode opcode :
       {Opcode::Add, Opcode::Subtract, Opcode::Multiply, Opcode::Divide, Opcode::And, Opcode::Or, Opcode::Xor,
        Opcode::DivideUnsigned, Opcode::Remainder, Opcode::RemainderUnsigned, Opcode::MultiplyHighUnsigned,
        Opcode::ShiftLeft, Opcode::ShiftRight, Opcode::ShiftRightUnsigned, Opcode::RotateRight}) {
    check_all_pairs(name_of(opcode), [&](Cases& cases, Datum left, Datum right, std::pair<Form, Form> forms) {
      if (!is_defined(opcode, left, right)) return;
      const ValueId first = cases.input(forms.first, left);
      const ValueId result = cases.builder().binary(opcode, first, cases.input(forms.second, right));
      cases.expect(result, compute({opcode, left.type}, left, right), left, right);
    });
  }
}

// Only a branch or a check takes in a load, so this uses a branch.
TEST(MachineEdgeValues, Comparisons) {
  for (const Access access : {Access::Whole, Access::Unsigned8, Access::Signed8}) {
    for (const Condition condition : {Condition::Equal, Condition::Less, Condition::Greater, Condition::Below,
                                      Condition::Above, Condition::ShareBits}) {
      check_all_pairs(
          name_of(condition), [&](Cases& cases, Datum left, Datum right, std::pair<Form, Form> forms) {
            Builder& builder = cases.builder();
            const ValueId first = cases.input(forms.first, left, access);
            const mir::Test test{condition, first, cases.input(forms.second, right)};
            const BlockId join = builder.new_block({Type::I32});
            builder.branch(test, builder.to(join, {builder.i32(1)}), builder.to(join, {builder.i32(0)}));
            builder.start(join);
            const bool outcome = holds(condition, extended(left.type, access, left), right);
            cases.expect(builder.parameter(join), Datum(Type::I32, outcome ? 1 : 0), left, right);
          });
    }
  }
}

// The cheapest way to make a zero would clear the overflow flag.
TEST(MachineEdgeValues, SelectOnOverflow) {
  check_all_pairs("Overflowed", [](Cases& cases, Datum left, Datum right, std::pair<Form, Form> forms) {
    Builder& builder = cases.builder();
    const ValueId first = cases.input(forms.first, left);
    const ValueId sum = builder.binary(Opcode::AddWithOverflow, first, cases.input(forms.second, right));
    const ValueId fits = builder.select({Condition::Overflowed, sum}, builder.i32(0), builder.i32(1));
    const bool has_overflowed = overflows({Opcode::AddWithOverflow, left.type}, left, right);
    cases.expect(fits, Datum(Type::I32, has_overflowed ? 0 : 1), left, right);
  });
}

}  // namespace
}  // namespace i6::internal::mir
