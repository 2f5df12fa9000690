// Checks the rules of the machine IR, in debug builds.
#include <fmt/core.h>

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
        dominators_(function.order.size(), nowhere),
        homes_(function.instructions.size(), nowhere) {}

  void run() {
    for (uint32_t place = 0; place < function_.order.size(); ++place)
      places_[index_of(function_.order[place])] = place;
    for (place_ = 0; place_ < function_.order.size(); ++place_)
      check_block(function_[function_.order[place_]]);
  }

 private:
  void require(bool holds, const char* fault) const {
    if (holds) return;
    fmt::print(stderr, "{}fault at v{} in b{}\n", to_text(function_), current_,
               index_of(function_.order[place_]));
    check_failed(fault, __FILE__, __LINE__);
  }

  // Blocks are named by their places in the order here, and a dominator comes before what it dominates.
  uint32_t common_dominator(uint32_t first, uint32_t second) const {
    while (first != second) {
      uint32_t& later = first > second ? first : second;
      later = dominators_[later];
    }
    return first;
  }

  void check_use(ValueId value) const {
    if (is_invariant(function_[value].opcode)) return;
    const uint32_t home = homes_[index_of(value)];
    require(home != nowhere && common_dominator(home, place_) == home,
            "a value is used where it is not defined");
  }

  void check_site(SiteId site) const {
    if (site == no_site) return;
    for (ListId list = function_.sites[index_of(site)].list; list != no_list;
         list = function_.lists[index_of(list)].parent) {
      for (const ValueId value : function_.lists[index_of(list)].values.of(function_.values))
        check_use(value);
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

  void check_instruction(const Instruction& instruction) {
    for (const ValueId input : instruction.inputs) {
      if (input != no_value) check_use(input);
    }
    const Opcode opcode = instruction.opcode;
    if (effect_of(opcode) == Effect::MayExit || opcode == Opcode::Exit) check_site(instruction.site);
    if (opcode == Opcode::Check || opcode == Opcode::Branch || opcode == Opcode::Select)
      check_test(instruction.test());
    if (opcode == Opcode::Load || opcode == Opcode::Store)
      require(is_wide(function_[instruction.inputs[0]].type), "an address has a narrow base");
    if (opcode == Opcode::Call) {
      const Call& call = function_.calls[instruction.call];
      if (call.target.value != no_value) check_use(call.target.value);
      for (const RegisterArgument argument : call.arguments.of(function_.arguments))
        check_use(argument.value);
      check_site(call.site);
    }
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
    if (place <= place_) {
      require(common_dominator(place, place_) == place, "a loop is entered in its middle");
    } else {
      dominators_[place] =
          dominators_[place] == nowhere ? place_ : common_dominator(dominators_[place], place_);
    }
  }

  void check_block(const Block& block) {
    require(block.instructions.count != 0, "a block has no end");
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
  std::vector<uint32_t> dominators_;  // By place.
  std::vector<uint32_t> homes_;       // By value: the place of the block that defines it.
  uint32_t place_ = 0;
  uint32_t current_ = 0;
};

}  // namespace

void verify(const Function& function) { Verifier(function).run(); }

}  // namespace i6::internal::mir
