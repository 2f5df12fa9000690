#include "harness.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "allocation_checker.h"

namespace i6::internal::mir {
namespace {

class Run {
 public:
  Run(Sandbox& sandbox, const Function& function, const CompiledCode& code, World& world)
      : sandbox_(sandbox), function_(function), code_(code), world_(world) {}

  // Returns the first difference, or nothing.
  std::string compare_with(std::span<const Event> expected) {
    overwrite(x64::all_registers);
    registers_[x64::rbp].low = callers_frame_pointer;
    receive(function_[function_.order[0]].parameters, UpperHalf::Zero);
    for (const Event& event : expected) {
      const int32_t stop =
          &event == expected.data() ? sandbox_.start(registers_) : sandbox_.resume(registers_);
      require(stop == event.stop, "the code has gone another way");
      if (fault_.empty()) compare_with(event);
      if (!fault_.empty()) return fmt::format("at event {}: {}", &event - expected.data(), fault_);
      if (event.kind == Event::Kind::Call) play_callee(*event.call);
    }
    return "";
  }

 private:
  // Of a general register that receives 32 bits.
  enum class UpperHalf : uint8_t { Zero, Undefined };
  static constexpr uint64_t callers_frame_pointer = 0x1234'5678;

  void require(bool holds, std::string_view fault) {
    if (!holds && fault_.empty()) fault_ = fault;
  }

  void require_same(Datum expected, Datum actual, std::string_view what, uint32_t number) {
    if (expected.is_same_as(actual)) return;
    require(false, fmt::format("{}{} is {} and not {}", what, number, actual.to_text(), expected.to_text()));
  }

  Datum in_register(Register reg, Type type) {
    const Registers::Contents contents = registers_[reg];
    const Datum datum(type, contents.low, contents.high);
    require(!is_integer(type) || datum.low == contents.low, "a register has bits above its 32");
    return datum;
  }

  Datum in_slot(int32_t offset, Type type) const {
    uint64_t words[2] = {};
    std::memcpy(words, pointer_to<void>(world_.frame_pointer() + offset), byte_count(type, Access::Whole));
    return {type, words[0], words[1]};
  }

  void overwrite(RegisterSet registers) {
    for (const Register reg : registers | RegisterSet{x64::vector_scratch})
      registers_[reg] = {garbage_.next(), garbage_.next()};
  }

  void receive(Slice values, UpperHalf upper_half) {
    for (const Instruction& value : values.of(function_.instructions)) {
      const Datum datum = world_.next_input(value.type);
      overwrite({value.reg});
      std::memcpy(&registers_[value.reg], &datum.low,
                  std::min(sizeof(datum.low), byte_count(value.type, {})));
      if (value.type == Type::V128) registers_[value.reg].high = datum.high;
      if (is_integer(value.type) && upper_half == UpperHalf::Zero) registers_[value.reg].low = datum.low;
    }
  }

  void play_callee(const Call& call) {
    overwrite(call.clobbers);
    for (const RegisterArgument argument : call.arguments.of(function_.arguments)) overwrite({argument.reg});
    world_.run_callee();
    receive(call.results, UpperHalf::Undefined);
  }

  void compare_with(const Event& event) {
    require(registers_[x64::base_register].low == world_.base_pointer(), "the base pointer has changed");
    if (event.kind == Event::Kind::Return) {
      compare_return(event.passed[0]);
    } else {
      require(registers_[x64::rbp].low == world_.frame_pointer(), "the frame pointer has changed");
      require(registers_[x64::rsp].low + sizeof(uint64_t) == world_.stack_pointer(), "the frame has moved");
      require(world_.stack_pointer() % x64::stack_alignment == 0, "the stack is not aligned");
    }
    if (event.kind == Event::Kind::Call) compare_arguments(event);
    if (event.safepoint != no_safepoint) compare_safepoint(event);
    const std::vector<uint64_t> memory = world_.copy_memory();
    for (uint32_t word = 0; word < memory.size(); ++word)
      require_same({Type::I64, event.memory[word]}, {Type::I64, memory[word]}, "the word at ", word * 8);
  }

  void compare_return(Datum expected) {
    require(registers_[x64::rbp].low == callers_frame_pointer, "the frame pointer is not restored");
    const Register reg = is_integer(expected.type) ? x64::result_register : x64::float_result_register;
    require_same(expected, in_register(reg, expected.type), "result ", 0);
  }

  void compare_arguments(const Event& event) {
    const std::span<const RegisterArgument> arguments = event.call->arguments.of(function_.arguments);
    for (uint32_t number = 0; number < arguments.size(); ++number) {
      const Datum expected = event.passed[number];
      require_same(expected, in_register(arguments[number].reg, expected.type), "argument ", number);
    }
  }

  void compare_safepoint(const Event& event) {
    const uint64_t offset = *pointer_to<uint64_t>(registers_[x64::rsp].low) - sandbox_.code_start();
    const auto places =
        std::ranges::lower_bound(code_.safepoints, offset, {}, &SafepointPlaces::return_offset);
    const bool is_found = places != code_.safepoints.end() && places->return_offset == offset;
    require(is_found && places->safepoint == event.safepoint,
            "the return address is not that of the safepoint");
    if (!is_found) return;

    const std::span<const ValueInRegister> in_registers = places->registers.of(code_.values_in_registers);
    for (const auto& [value, expected] : event.listed) {
      const auto entry = std::ranges::find(in_registers, value, &ValueInRegister::value);
      const Datum actual = entry != in_registers.end()
                               ? in_register(entry->reg, expected.type)
                               : in_slot(code_.slot_offsets[index_of(value)], expected.type);
      require_same(expected, actual, "listed v", index_of(value));
    }
    if (event.kind == Event::Kind::Call) compare_tagged(event, *places);
  }

  void compare_tagged(const Event& event, const SafepointPlaces& places) {
    std::vector<uint32_t> reported;
    for (const Register reg : places.tagged_registers)
      reported.push_back(static_cast<uint32_t>(registers_[reg].low));
    for (const int32_t offset : places.tagged_slots.of(code_.tagged_slots))
      reported.push_back(static_cast<uint32_t>(in_slot(offset, Type::Tagged).low));
    for (const uint32_t needed : event.needed_tagged)
      require(std::ranges::count(reported, needed) != 0, "the collector is not told of a tagged value");
    for (const uint32_t word : reported)
      require(std::ranges::count(event.known_tagged, word) != 0, "the collector is told of something else");
  }

  Sandbox& sandbox_;
  const Function& function_;
  const CompiledCode& code_;
  World& world_;
  Registers registers_{};
  Random garbage_{0};
  std::string fault_;
};

bool are_alike(const Event& first, const Event& second) {
  return first.kind == second.kind && first.stop == second.stop && first.safepoint == second.safepoint &&
         first.memory == second.memory && std::ranges::equal(first.passed, second.passed, &Datum::is_same_as);
}

}  // namespace

testing::AssertionResult compiles_correctly(Sandbox& sandbox, const Function& function,
                                            uint32_t world_count) {
  if (const std::string fault = check_allocation(function); !fault.empty())
    return testing::AssertionFailure() << fault;
  const CompiledCode code = compile(function);
  if (!can_run_code) return testing::AssertionSuccess();

  sandbox.install(code.assembled);
  for (uint32_t seed = 0; seed < world_count; ++seed) {
    // Each function gets worlds of its own.
    const uint64_t world_seed = (function.instructions.size() << 32) + seed;
    World reference(sandbox, function, code.frame_size, world_seed);
    const std::vector<Event> expected = evaluate(function, reference);
    if (expected.back().kind == Event::Kind::Trap) continue;
    World world(sandbox, function, code.frame_size, world_seed);
    if (const std::string fault = Run(sandbox, function, code, world).compare_with(expected); !fault.empty())
      return testing::AssertionFailure() << "in world " << seed << ", " << fault;
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult evaluate_alike(const Sandbox& sandbox, const Function& first, const Function& second,
                                        uint32_t world_count) {
  for (uint32_t seed = 0; seed < world_count; ++seed) {
    const auto events_of = [&](const Function& function) {
      const uint64_t world_seed = (first.instructions.size() << 32) + seed;
      World world(sandbox, function, function.header_size + function.outgoing_size, world_seed);
      return evaluate(function, world);
    };
    if (!std::ranges::equal(events_of(first), events_of(second), are_alike))
      return testing::AssertionFailure() << "they differ in world " << seed;
  }
  return testing::AssertionSuccess();
}

}  // namespace i6::internal::mir
