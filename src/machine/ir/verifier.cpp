// Checks the rules of the machine IR, in debug builds.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/check.h"
#include "machine/ir/function.h"

namespace i6::internal::mir {
namespace {

constexpr uint32_t nowhere = UINT32_MAX;

class Verifier {
 public:
  explicit Verifier(const Function& function)
      : function_(function),
        places_(function.blocks.size(), nowhere),
        ancestries_(function.order.size()),
        homes_(function.instructions.size(), nowhere),
        list_homes_(function.lists.size(), nowhere) {}

  void run() {
    for (uint32_t place = 0; place < function_.order.size(); ++place)
      places_[index_of(function_.order[place])] = place;
    for (place_ = 0; place_ < function_.order.size(); ++place_)
      check_block(function_[function_.order[place_]]);
  }

 private:
  struct Ancestry {
    uint32_t dominator = nowhere;
    uint32_t shortcut = 0;  // To a dominator further up.
    uint32_t depth = 0;
  };

  void require(bool holds, const char* fault) const {
    if (holds) return;
    fmt::print(stderr, "{}fault at v{} in b{}\n", to_text(function_), current_,
               index_of(function_.order[place_]));
    check_failed(fault, __FILE__, __LINE__);
  }

  // Blocks are named by their places in the order here, and a dominator comes before what it dominates.
  uint32_t common_dominator(uint32_t first, uint32_t second) const {
    while (first != second) {
      if (first < second) std::swap(first, second);
      const Ancestry& later = ancestries_[first];
      first = later.shortcut >= second ? later.shortcut : later.dominator;
    }
    return first;
  }

  // Shortcuts span 1, 3, 7, 15... levels, as the digits of a skew-binary number do, so that few reach any
  // ancestor.
  void add_to_dominator_tree(Ancestry& block) const {
    const Ancestry& parent = ancestries_[block.dominator];
    const Ancestry& above = ancestries_[parent.shortcut];
    const bool spans_match = parent.depth - above.depth == above.depth - ancestries_[above.shortcut].depth;
    block.depth = parent.depth + 1;
    block.shortcut = spans_match ? above.shortcut : block.dominator;
  }

  void check_home(uint32_t home) const {
    require(home != nowhere && common_dominator(home, place_) == home,
            "a value is used where it is not defined");
  }

  void check_use(ValueId value) const {
    if (!is_invariant(function_[value].opcode)) check_home(homes_[index_of(value)]);
  }

  // A list's values are checked at its first safepoint. At the others, the last to be defined speaks for all.
  void check_safepoint(SafepointId safepoint) {
    if (safepoint == no_safepoint) return;
    std::vector<ListId> unchecked;
    ListId list = function_.safepoints[index_of(safepoint)].list;
    for (; list != no_list && list_homes_[index_of(list)] == nowhere;
         list = function_.lists[index_of(list)].parent)
      unchecked.push_back(list);
    uint32_t last_home = list == no_list ? 0 : list_homes_[index_of(list)];
    check_home(last_home);
    for (; !unchecked.empty(); unchecked.pop_back()) {
      const uint32_t index = index_of(unchecked.back());
      for (const ValueId value : function_.lists[index].values.of(function_.values)) {
        check_home(homes_[index_of(value)]);
        last_home = std::max(last_home, homes_[index_of(value)]);
      }
      list_homes_[index] = last_home;
    }
  }

  static bool are_alike(Type first, Type second) {
    return first == second || (is_integer(first) && is_integer(second) && is_wide(first) == is_wide(second));
  }

  void check_test(Test test) const {
    const bool is_overflow =
        test.condition == Condition::Overflowed || test.condition == Condition::NotOverflowed;
    if (is_overflow) {
      uint32_t before = current_ - 1;
      while (effect_of(function_.instructions[before].opcode) == Effect::Unplaced) --before;
      require(index_of(test.left) == before && function_[test.left].opcode == Opcode::AddWithOverflow,
              "a test for overflow does not follow its sum");
    }
    if (test.right != no_value)
      require(are_alike(function_[test.left].type, function_[test.right].type), "a test of different types");
  }

  void check_call(const Call& call) {
    RegisterSet filled;
    const auto check_argument = [&](RegisterArgument argument) {
      check_use(argument.value);
      require(!filled.contains(argument.reg), "two arguments have the same register");
      filled.add(argument.reg);
    };
    if (call.target.value != no_value) check_argument(call.target);
    std::ranges::for_each(call.arguments.of(function_.arguments), check_argument);
    check_safepoint(call.safepoint);
    require(call.stack_argument_size % frame_record_size == 0, "arguments leave the stack unaligned");
    require(call.callee != Callee::Foreign || call.stack_argument_size == 0,
            "a foreign callee would leave its arguments on the stack");
  }

  void check_instruction(const Instruction& instruction) {
    for (const ValueId input : instruction.inputs) {
      if (input != no_value) check_use(input);
    }
    const Opcode opcode = instruction.opcode;
    if (effect_of(opcode) == Effect::MayExit || opcode == Opcode::Exit)
      check_safepoint(instruction.safepoint);
    if (opcode == Opcode::Check || opcode == Opcode::Branch || opcode == Opcode::Select)
      check_test(instruction.test());
    if (opcode == Opcode::Load || opcode == Opcode::Store) {
      require(is_wide(function_[instruction.inputs[0]].type), "an address has a narrow base");
      require(instruction.memory.shift <= Address::max_shift, "an index is shifted too far");
    }
    if (opcode == Opcode::Switch)
      require(!is_wide(function_[instruction.inputs[0]].type), "a switch has a wide input");
    if (opcode == Opcode::Constant && instruction.type == Type::V128)
      require(instruction.bits == 0, "a constant vector is not zero");
    if (is_call(opcode)) check_call(function_.calls[instruction.call]);
    if (opcode == Opcode::TailCall)
      require(function_.calls[instruction.call].safepoint == no_safepoint, "a tail call has a safepoint");
  }

  void check_edge(const Edge& edge) {
    const Block& target = function_[edge.target];
    for (uint32_t number = 0; number < edge.arguments.count; ++number) {
      const ValueId argument = function_.values[edge.arguments.first + number];
      check_use(argument);
      require(
          are_alike(function_[argument].type, function_.instructions[target.parameters.first + number].type),
          "an argument has the wrong type");
    }
    const uint32_t place = places_[index_of(edge.target)];
    require(place != nowhere, "an edge leads to a block that was never started");
    require(place != 0, "an edge leads to the entry");
    if (place <= place_) {
      require(common_dominator(place, place_) == place, "a loop is entered in its middle");
    } else {
      uint32_t& dominator = ancestries_[place].dominator;
      dominator = dominator == nowhere ? place_ : common_dominator(dominator, place_);
    }
  }

  void check_block(const Block& block) {
    require(block.instructions.count != 0, "a block has no end");
    if (place_ != 0) add_to_dominator_tree(ancestries_[place_]);
    for (uint32_t index = block.parameters.first; index < block.parameters.end(); ++index)
      homes_[index] = place_;
    for (current_ = block.instructions.first; current_ < block.instructions.end(); ++current_) {
      const Instruction& instruction = function_.instructions[current_];
      if (instruction.opcode == Opcode::Parameter) continue;
      check_instruction(instruction);
      homes_[current_] = place_;
    }
    for (const Edge& edge : block.edges.of(function_.edges)) check_edge(edge);
  }

  const Function& function_;
  std::vector<uint32_t> places_;      // By block.
  std::vector<Ancestry> ancestries_;  // By place.
  std::vector<uint32_t> homes_;       // By value: the place of the block that defines it.
  std::vector<uint32_t> list_homes_;  // By list: the last of those among its values and its parents'.
  uint32_t place_ = 0;
  uint32_t current_ = 0;
};

}  // namespace

void verify(const Function& function) { Verifier(function).run(); }

}  // namespace i6::internal::mir
