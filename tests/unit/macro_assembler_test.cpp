// The macro assembler's operations, at the edges and with the choices of registers that no script is sure to
// reach. Only the list of CPU features here is x86's, so this is also the first test for another CPU.
#include "codegen/macro_assembler.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <optional>

#include "machine/x64/features.h"

namespace i6::internal {
namespace {

using registers::c_arguments;
using registers::floats;

using Vector = std::array<uint8_t, 16>;

constexpr std::array integers{c_arguments[1], c_arguments[2], c_arguments[3], c_arguments[4],
                              registers::c_target};
constexpr size_t vector_count = 3;
constexpr int32_t edges[] = {0, 1, -1, 2, 127, 128, 255, 256, -128, -129, INT32_MAX, INT32_MIN};

// What the code under test starts with, and what it leaves.
struct Machine {
  uint64_t& operator[](Register reg) { return integer[std::ranges::find(integers, reg) - integers.begin()]; }
  void set_double(size_t index, double number) { std::memcpy(vector[index].data(), &number, sizeof(number)); }

  std::array<uint64_t, integers.size()> integer{0x1111111111, 0x2222222222, 0x3333333333, 0x4444444444,
                                                0x5555555555};
  std::array<Vector, vector_count> vector{};
  std::array<uint64_t, 2> memory{};
  bool has_jumped = false;
};

constexpr Address in_machine(size_t offset) { return {c_arguments[0], static_cast<int32_t>(offset)}; }
constexpr Address first_word = in_machine(offsetof(Machine, memory));
constexpr Address second_word = first_word + sizeof(uint64_t);

enum class Features : uint8_t { All, Fewest };

class MacroAssemblerTest : public testing::TestWithParam<Features> {
 protected:
  void SetUp() override {
    if (!can_generate_code()) GTEST_SKIP();
    if (GetParam() == Features::Fewest) mir::x64::features() = {.has_sse42 = true};
    ASSERT_NE(page_, MAP_FAILED);
  }
  ~MacroAssemblerTest() override {
    mir::x64::features() = features_;
    munmap(page_, code_size);
  }

  // `generate` gets the assembler, and a label that sets `has_jumped`. Of vectors, only doubles come back.
  Machine run(Machine machine, const std::function<void(MacroAssembler&, Label)>& generate) {
    MacroAssembler code;
    const Label taken = code.new_label();
    const auto integer = [](size_t index) { return in_machine(index * sizeof(uint64_t)); };
    const auto vector = [](size_t index) {
      return in_machine(offsetof(Machine, vector) + (index * sizeof(Vector)));
    };
    for (size_t index = 0; index < integers.size(); ++index)
      code.move_pointer(integers[index], integer(index));
    for (size_t index = 0; index < vector_count; ++index) code.load_vector(floats[index], vector(index));
    generate(code, taken);
    const Label done = code.here();
    for (size_t index = 0; index < integers.size(); ++index)
      code.move_pointer(integer(index), integers[index]);
    for (size_t index = 0; index < vector_count; ++index) code.store_double(vector(index), floats[index]);
    code.return_to_caller();
    code.bind(taken);
    code.move(in_machine(offsetof(Machine, has_jumped)), 1, Width::Byte);
    code.jump(done);

    const std::vector<uint8_t> bytes = code.finish().bytes;
    I6_CHECK(bytes.size() <= code_size && mprotect(page_, code_size, PROT_READ | PROT_WRITE) == 0);
    char* const start = static_cast<char*>(page_);
    std::ranges::copy(bytes, start);
    I6_CHECK(mprotect(page_, code_size, PROT_READ | PROT_EXEC) == 0);
    __builtin___clear_cache(start, start + bytes.size());
    call_code(machine);
    return machine;
  }

 private:
  static constexpr size_t code_size = size_t{64} << 10;

  // The sanitizer would look for a signature in front of the code.
  __attribute__((no_sanitize("undefined"))) void call_code(Machine& machine) const {
    reinterpret_cast<void (*)(Machine*)>(page_)(&machine);
  }

  const mir::x64::Features features_ = mir::x64::features();
  void* page_ = mmap(nullptr, code_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

INSTANTIATE_TEST_SUITE_P(Features, MacroAssemblerTest, testing::Values(Features::All, Features::Fewest),
                         [](const auto& info) { return info.param == Features::All ? "All" : "Fewest"; });

template <typename Signed>
bool holds(Signed left, Condition condition, Signed right) {
  using Unsigned = std::make_unsigned_t<Signed>;
  switch (condition) {
    case Condition::Equal: return left == right;
    case Condition::Less: return left < right;
    case Condition::Greater: return left > right;
    case Condition::Below: return static_cast<Unsigned>(left) < static_cast<Unsigned>(right);
    case Condition::Above: return static_cast<Unsigned>(left) > static_cast<Unsigned>(right);
    case Condition::ShareBits: return (left & right) != 0;
    default: return !holds(left, negated(condition), right);
  }
}

bool holds(int32_t left, Condition condition, int32_t right, Width width) {
  if (width == Width::Byte) return holds(static_cast<int8_t>(left), condition, static_cast<int8_t>(right));
  return holds(left, condition, right);
}

TEST_P(MacroAssemblerTest, BranchesOnIntegersInEveryForm) {
  const auto check = [&](int32_t left, Condition condition, int32_t right, Width width) {
    Machine machine;
    machine[integers[0]] = machine.memory[0] = left;
    machine[integers[1]] = machine.memory[1] = right;
    // Each form that jumps sets a bit.
    const Register jumps = integers[2];
    int32_t forms = 0;
    machine = run(machine, [&](MacroAssembler& code, Label /*taken*/) {
      code.clear(jumps);
      for (const Operand first : {Operand(integers[0]), Operand(first_word), Operand(left)}) {
        for (const Operand second : {Operand(integers[1]), Operand(second_word), Operand(right)}) {
          const Label next = code.new_label();
          code.branch(first, negated(condition), second, next, width);
          code.add(jumps, 1 << forms++);
          code.bind(next);
        }
      }
    });
    ASSERT_EQ(machine[jumps], holds(left, condition, right, width) ? (1U << forms) - 1 : 0U)
        << left << ' ' << name_of(condition) << ' ' << right << " in " << static_cast<int>(width) << " bits";
  };
  for (int number = 0; number <= static_cast<int>(Condition::ShareNoBits); ++number) {
    for (const Width width : {Width::Byte, Width::Word, Width::Pointer}) {
      for (const int32_t left : edges) {
        for (const int32_t right : edges) check(left, static_cast<Condition>(number), right, width);
      }
    }
  }
}

TEST_P(MacroAssemblerTest, BranchesOnTheOutcomeOfArithmetic) {
  for (const int32_t left : edges) {
    for (const int32_t right : edges) {
      Machine start;
      start[integers[0]] = static_cast<uint32_t>(left);
      const auto check = [&](int64_t exact, bool jumps, const auto& generate) {
        Machine end = run(start, generate);
        EXPECT_EQ(end[integers[0]], static_cast<uint32_t>(exact)) << left << ", " << right;
        EXPECT_EQ(end.has_jumped, jumps) << left << ", " << right;
      };
      const auto overflows = [](int64_t exact) { return exact != static_cast<int32_t>(exact); };
      const int64_t sum = int64_t{left} + right;
      const int64_t difference = int64_t{left} - right;
      const int64_t product = int64_t{left} * right;
      for (const auto& [outcome, jumps] : {std::pair{Outcome::Overflow, overflows(sum)},
                                           {Outcome::NoOverflow, !overflows(sum)},
                                           {Outcome::Zero, static_cast<int32_t>(sum) == 0},
                                           {Outcome::NotZero, static_cast<int32_t>(sum) != 0},
                                           {Outcome::Negative, static_cast<int32_t>(sum) < 0}}) {
        check(sum, jumps, [&](MacroAssembler& code, Label taken) {
          code.add_and_branch(integers[0], right, outcome, taken);
        });
      }
      check(difference, overflows(difference), [&](MacroAssembler& code, Label taken) {
        code.subtract_and_branch(integers[0], right, Outcome::Overflow, taken);
      });
      check(product, overflows(product), [&](MacroAssembler& code, Label taken) {
        code.multiply_and_branch_on_overflow(integers[0], integers[0], right, taken);
      });
    }
  }
}

TEST_P(MacroAssemblerTest, BranchesOnDoubles) {
  constexpr double numbers[] = {0.0, -0.0, 1.5, -1.5, HUGE_VAL, NAN};
  for (const double left : numbers) {
    for (const double right : numbers) {
      Machine machine;
      machine.set_double(0, left);
      machine.set_double(1, right);
      const auto jumps = [&](Condition condition) {
        const auto generate = [&](MacroAssembler& code, Label taken) {
          code.branch_on_doubles(floats[0], condition, floats[1], taken);
        };
        return run(machine, generate).has_jumped;
      };
      for (const auto& [condition, expected] : {std::pair{Condition::FloatEqual, left == right},
                                                {Condition::FloatLess, left < right},
                                                {Condition::FloatLessOrEqual, left <= right},
                                                {Condition::Ordered, !std::isunordered(left, right)}}) {
        EXPECT_EQ(jumps(condition), expected) << left << ' ' << name_of(condition) << ' ' << right;
        EXPECT_NE(jumps(negated(condition)), expected) << left << ' ' << name_of(condition) << ' ' << right;
      }
    }
  }
}

TEST_P(MacroAssemblerTest, ShiftsBetweenAnyRegistersAndKeepsTheRest) {
  for (const Register target : integers) {
    for (const Register source : integers) {
      for (const Register count : integers) {
        Machine start;
        start[source] = 0x80000104;
        start[count] = 0x80000123;
        const auto bits = static_cast<uint32_t>(start[source]);
        for (const auto& [kind, shifted] : {std::pair{Shift::Left, bits << 3},
                                            {Shift::Right, static_cast<int32_t>(bits) >> 3},
                                            {Shift::RightUnsigned, bits >> 3}}) {
          Machine expected = start;
          expected[target] = shifted;
          const auto generate = [&](MacroAssembler& code, Label /*taken*/) {
            code.shift(kind, target, source, count);
          };
          ASSERT_EQ(run(start, generate).integer, expected.integer);
        }
      }
    }
  }
}

TEST_P(MacroAssemblerTest, DividesBetweenAnyRegistersAndKeepsTheRest) {
  for (const Register quotient : integers) {
    for (const Register remainder : integers) {
      for (const Register dividend : integers) {
        if (quotient == remainder) continue;
        const Register divisor = dividend == remainder ? quotient : remainder;
        Machine start;
        start[dividend] = static_cast<uint32_t>(-23);
        start[divisor] = 5;
        Machine expected = start;
        expected[quotient] = static_cast<uint32_t>(-4);
        expected[remainder] = static_cast<uint32_t>(-3);
        const auto generate = [&](MacroAssembler& code, Label /*taken*/) {
          code.divide(quotient, remainder, dividend, divisor, Signedness::Signed);
        };
        ASSERT_EQ(run(start, generate).integer, expected.integer);
      }
    }
  }
}

TEST_P(MacroAssemblerTest, TruncatesOnlyWhatFitsIn64Bits) {
  const auto truncate = [&](double number) -> std::optional<uint64_t> {
    Machine machine;
    machine.set_double(0, number);
    machine = run(machine, [](MacroAssembler& code, Label taken) {
      code.truncate_double(integers[0], floats[0], taken);
    });
    return machine.has_jumped ? std::nullopt : std::optional(machine[integers[0]]);
  };
  EXPECT_EQ(truncate(-1.9), UINT32_MAX);
  EXPECT_EQ(truncate(0x1p62 + 0x1p12), 0x1000U);
  for (const double huge : {0x1p63, -0x1p64, HUGE_VAL}) EXPECT_EQ(truncate(huge), std::nullopt) << huge;
}

TEST_P(MacroAssemblerTest, SubtractsDoublesIntoEitherInput) {
  Machine start;
  start.set_double(0, 5);
  start.set_double(1, 3);
  for (size_t target = 0; target < vector_count; ++target) {
    const Machine end = run(start, [&](MacroAssembler& code, Label /*taken*/) {
      code.apply(FloatArithmetic::Subtract, floats[target], floats[0], floats[1]);
    });
    EXPECT_EQ((std::bit_cast<std::array<double, 2>>(end.vector[target])[0]), 2);
  }
}

TEST_P(MacroAssemblerTest, FindsTheFirstLaneAfterThoseThatAreDropped) {
  constexpr uint8_t early = 2;
  constexpr uint8_t late = 15;
  Machine start;
  start.vector[0][early] = start.vector[0][late] = 'x';
  start.vector[1].fill('x');
  for (uint64_t dropped = 0; dropped <= late; ++dropped) {
    start[integers[1]] = dropped;
    Machine end = run(start, [](MacroAssembler& code, Label /*taken*/) {
      code.apply(VectorOperation::EqualBytes, floats[1], floats[0], floats[1]);
      code.make_lane_mask(integers[0], floats[1]);
      code.drop_lanes(integers[0], integers[1]);
      code.find_first_lane(integers[0], integers[0]);
    });
    EXPECT_EQ(end[integers[0]] + dropped, dropped <= early ? early : late);
  }
}

TEST_P(MacroAssemblerTest, LooksUpBytesByTheirLowNibble) {
  Machine machine;
  machine.vector[0] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25};
  machine.vector[1] = {0, 15, 0x10, 0x7f, 0x80, 0xff, 3, 0x43};
  machine = run(machine, [](MacroAssembler& code, Label /*taken*/) {
    code.apply(VectorOperation::LookUpBytes, floats[1], floats[0], floats[1]);
  });
  EXPECT_EQ(machine.vector[1], (Vector{10, 25, 10, 25, 0, 0, 13, 13}));
}

TEST_P(MacroAssemblerTest, JumpsOverAnyDistance) {
  for (int32_t filler = 0; filler < 300; ++filler) {
    Machine end = run({}, [&](MacroAssembler& code, Label /*taken*/) {
      const Label beyond = code.new_label();
      code.move(integers[0], 0);
      const Label again = code.here();
      code.branch(integers[0], Condition::GreaterOrEqual, 0, beyond);
      for (int32_t count = 0; count < filler; ++count) code.trap();
      code.bind(beyond);
      code.add(integers[0], 1);
      code.branch(integers[0], Condition::Less, 3, again);
    });
    ASSERT_EQ(end[integers[0]], 3U);
  }
}

// The code calls itself, as a routine that notes what it finds on the stack.
TEST_P(MacroAssemblerTest, RoutinesAlignTheStackAndFindTheirArguments) {
  constexpr Register argument = integers[0];
  constexpr Register stack_pointer = integers[1];
  constexpr Register return_address = integers[4];
  for (const RegisterSet saved :
       {RegisterSet{}, RegisterSet{integers[2]}, RegisterSet{integers[2], integers[3]}}) {
    for (const uint32_t local_size : {0, 4, 8, 28}) {
      const RoutineFrame routine{saved, local_size};
      Machine start;
      Machine end = run(start, [&](MacroAssembler& code, Label /*taken*/) {
        const Label callee = code.new_label();
        const Label done = code.new_label();
        code.enter_frame(stack_alignment);
        code.move(Address{registers::stack}, 42);
        code.load_address(registers::c_target, callee);
        code.call(registers::c_target);
        code.load_address(registers::scratch, code.here());
        code.subtract(return_address, registers::scratch, Width::Pointer);
        code.leave_frame(stack_alignment);
        code.jump(done);

        code.bind(callee);
        code.move(argument, MacroAssembler::stack_arguments());
        code.enter_routine(routine);
        for (const Register reg : saved) code.clear(reg);
        for (int32_t offset = 0; offset < static_cast<int32_t>(local_size); offset += sizeof(int32_t))
          code.move(Address{registers::stack, offset}, -1);
        code.add(argument, MacroAssembler::stack_arguments(routine));
        code.move_pointer(return_address, MacroAssembler::stack_arguments(routine) + return_address_offset);
        code.move_pointer(stack_pointer, registers::stack);
        code.leave_routine(routine);
        code.return_to_caller();
        code.bind(done);
      });
      EXPECT_EQ(end[argument], 84U);
      EXPECT_EQ(end[return_address], 0U);
      EXPECT_EQ(end[stack_pointer] % stack_alignment, 0U);
      for (const Register reg : saved) EXPECT_EQ(end[reg], start[reg]);
    }
  }
}

}  // namespace
}  // namespace i6::internal
