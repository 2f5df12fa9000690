#include "allocation_checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "evaluator.h"
#include "machine/target.h"

namespace i6::internal::mir {
namespace {

using Role = Operand::Role;

// A register by its number, or a slot by its offset, which is negative. Values that share a slot meet here.
enum class Location : int32_t {};

Location location_of(Register reg) { return Location{static_cast<int32_t>(reg)}; }

// What is sure at one point. A location may hold several values: a parameter and its argument, for example.
class Facts {
 public:
  bool holds(Location location, ValueId value) const {
    return std::ranges::find(facts_, Fact{location, value}) != facts_.end();
  }
  std::vector<ValueId> values_in(Location location) const {
    std::vector<ValueId> values;
    for (const Fact fact : facts_) {
      if (fact.location == location) values.push_back(fact.value);
    }
    return values;
  }

  void set(Location location, std::span<const ValueId> values) {
    clear(location);
    for (const ValueId value : values) facts_.push_back({location, value});
  }
  void clear(Location location) {
    std::erase_if(facts_, [&](Fact fact) { return fact.location == location; });
  }
  template <typename Predicate>
  void forget_if(Predicate is_forgotten) {
    std::erase_if(facts_, [&](Fact fact) { return is_forgotten(fact.value); });
  }

  // Each parameter is now wherever its argument is, and nowhere else.
  void bind(const std::map<ValueId, ValueId>& arguments) {
    std::vector<Fact> bound;
    for (const Fact fact : facts_) {
      if (!arguments.contains(fact.value)) bound.push_back(fact);
      for (const auto& [parameter, argument] : arguments) {
        if (argument == fact.value) bound.push_back({fact.location, parameter});
      }
    }
    facts_ = std::move(bound);
  }

  // Returns whether that has dropped any.
  bool keep_those_in(const Facts& other) {
    return std::erase_if(facts_, [&](Fact fact) { return !other.holds(fact.location, fact.value); }) != 0;
  }

 private:
  struct Fact {
    Location location;
    ValueId value;

    bool operator==(const Fact&) const = default;
  };

  std::vector<Fact> facts_;
};

class Checker {
 public:
  explicit Checker(const Function& function)
      : function_(select_instructions(function)),
        allocation_(allocate_registers(function_, code_)),
        at_start_(function_.blocks.size()),
        safepoint_numbers_(function_.steps.size()) {
    uint32_t safepoint_count = 0;
    for (size_t index = 0; index < function_.steps.size(); ++index) {
      if (function_.steps[index].safepoint != no_safepoint) safepoint_numbers_[index] = safepoint_count++;
    }
  }

  // Facts only ever get fewer, so what is missing in an early round is missing in the last.
  std::string run() {
    check_frame();
    for (const Operand& parameter : function_.parameters_of(function_.blocks[0])) {
      if (parameter.role == Role::Result) define(parameter);
    }
    at_start_[0] = facts_;
    std::vector<bool> is_stale(function_.blocks.size(), true);
    for (block_ = 0; block_ < function_.blocks.size() && fault_.empty();) {
      is_stale[block_] = false;
      check_block(is_stale);
      block_ = static_cast<uint32_t>(std::find(is_stale.begin(), is_stale.end(), true) - is_stale.begin());
    }
    return fault_;
  }

 private:
  void require(bool holds, std::string_view fault, ValueId value = no_value) {
    if (holds || !fault_.empty()) return;
    fault_ = fmt::format("in b{}, at step {}: {}", index_of(function_.source.order[block_]), step_, fault);
    if (value != no_value) fault_ += fmt::format(" (v{})", index_of(value));
  }

  Location slot_of(ValueId value) {
    const int32_t offset = code_.slot_offsets[index_of(value)];
    require(offset < 0, "a value has no slot", value);
    return Location{offset};
  }
  Location location_for(Place place) {
    return place.is_register() ? location_of(place.reg()) : slot_of(place.value());
  }
  Location location_for(const Operand& operand) {
    if (operand.reg == no_register) return slot_of(operand.value());
    const bool is_general = bank_for(function_.type_of(operand.value())) == Bank::General;
    require((is_general ? target::general_registers : target::float_registers).contains(operand.reg),
            "a value is in the wrong kind of register", operand.value());
    return location_of(operand.reg);
  }

  // Slots with different offsets must be apart, and all must be between the client's parts of the frame.
  void check_frame() {
    std::map<int32_t, int32_t> sizes;
    for (uint32_t index = 0; index < code_.slot_offsets.size(); ++index) {
      const int32_t offset = code_.slot_offsets[index];
      if (offset != 0) sizes[offset] = std::max(sizes[offset], bit_count(function_.types[index]) / 8);
    }
    auto end = static_cast<int32_t>(function_.source.outgoing_size - code_.frame_size);
    for (const auto& [offset, size] : sizes) {
      require(offset >= end, "a slot overlaps what is below it");
      end = offset + size;
    }
    require(end <= -static_cast<int32_t>(function_.source.header_size), "a slot overlaps the header");
  }

  void copy(Location from, Location to, Type type) {
    std::vector<ValueId> values = facts_.values_in(from);
    // A narrower move cuts a value, and a wider one from a slot takes in what lies beside it.
    std::erase_if(values,
                  [&](ValueId value) { return bit_count(function_.type_of(value)) != bit_count(type); });
    facts_.set(to, values);
  }

  void apply(const Move& move) {
    if (move.kind == Move::Kind::Omitted) return;
    const Location to = location_for(move.to);
    if (move.from.kind == Place::Kind::Constant) {
      facts_.set(to, std::array{move.from.value()});
    } else if (move.kind == Move::Kind::Swap) {
      const std::vector<ValueId> displaced = facts_.values_in(to);
      facts_.set(to, facts_.values_in(location_for(move.from)));
      facts_.set(location_for(move.from), displaced);
    } else {
      copy(location_for(move.from), to, move.type);
    }
  }

  void define(const Operand& result) {
    // In a loop, older copies are those of the last turn.
    facts_.forget_if([&](ValueId value) { return value == result.value(); });
    facts_.set(location_for(result), std::array{result.value()});
  }

  void check_inputs(std::span<const Operand> operands, Role role) {
    for (const Operand& operand : operands) {
      if (operand.role != role) continue;
      require(operand.reg != no_register || operand.need != Operand::Need::Register,
              "an input has no register", operand.value());
      require(facts_.holds(location_for(operand), operand.value()), "an input is not in its place",
              operand.value());
    }
  }

  void clear_registers(std::span<const Operand> operands, Role role) {
    for (const Operand& operand : operands) {
      if (operand.role == role) facts_.clear(location_of(operand.reg));
    }
  }

  void check_listed_values(const Step& step, const SafepointPlaces& places, const Facts& facts) {
    require(places.safepoint == step.safepoint, "the safepoints are out of order");
    const std::span<const ValueInRegister> in_registers = places.registers.of(code_.values_in_registers);
    require(!step.needs_values_in_frame || in_registers.empty(), "values are not in the frame");
    for (const ValueId value : values_listed_by(function_.source, step.safepoint)) {
      const auto entry = std::ranges::find(in_registers, value, &ValueInRegister::value);
      const Location location = entry != in_registers.end() ? location_of(entry->reg) : slot_of(value);
      require(facts.holds(location, value), "a listed value is not in its place", value);
    }
  }

  void collect_garbage(const Step& step, const SafepointPlaces& places) {
    const auto has_tag = [&](ValueId value) { return is_tagged(function_.type_of(value)); };
    std::vector<ValueId> survivors;
    const auto report = [&](Location location, bool is_seen) {
      const std::vector<ValueId> values = facts_.values_in(location);
      require(std::ranges::any_of(values, has_tag), "the collector is told of something stale or untagged");
      if (is_seen) survivors.insert(survivors.end(), values.begin(), values.end());
    };
    for (const Register reg : places.tagged_registers) report(location_of(reg), !step.needs_values_in_frame);
    for (const int32_t offset : places.tagged_slots.of(code_.tagged_slots)) report(Location{offset}, true);
    facts_.forget_if(
        [&](ValueId value) { return has_tag(value) && std::ranges::count(survivors, value) == 0; });
  }

  void check_safepoint(const Step& step, const Facts& before_results) {
    const SafepointPlaces& places = code_.safepoints[safepoint_numbers_[step_]];
    if (step.is_call) collect_garbage(step, places);
    const std::span<const Operand> operands = step.operands.of(function_.operands);
    // Undoing 32 bits of arithmetic does not bring back the upper half of a wide input.
    const bool is_undone = step.can_undo && operands[0].reg == operands[1].reg &&
                           !is_wide(function_.type_of(operands[1].value()));
    check_listed_values(step, places, is_undone ? before_results : facts_);
  }

  // In the order in which the CPU may read and write.
  void check_step(const Step& step) {
    const std::span<const Operand> operands = step.operands.of(function_.operands);
    for (const Move& move : step.moves.of(function_.moves)) apply(move);
    clear_registers(operands, Role::Temporary);
    check_inputs(operands, Role::Input);
    check_inputs(operands, Role::FixedInput);
    for (const Register reg : step.clobbers) facts_.clear(location_of(reg));
    const Facts before_results = step.can_undo ? facts_ : Facts();
    clear_registers(operands, Role::Result);
    check_inputs(operands, Role::LateInput);
    if (step.safepoint != no_safepoint) check_safepoint(step, before_results);
    for (const Operand& operand : operands) {
      if (operand.role == Role::Result) define(operand);
    }
  }

  void check_parameters(const Step& label) {
    for (const Operand& parameter : label.operands.of(function_.operands)) {
      if (parameter.role != Role::Result) continue;
      require(facts_.holds(location_for(parameter), parameter.value()), "a parameter is not in its place",
              parameter.value());
    }
  }

  void save_results(const Step& step) {
    for (const Operand& operand : step.operands.of(function_.operands)) {
      if (operand.role == Role::Result && allocation_.is_saved_at_definition[operand.payload])
        copy(location_of(operand.reg), slot_of(operand.value()), function_.type_of(operand.value()));
    }
  }

  void check_block(std::vector<bool>& is_stale) {
    const SelectedBlock& block = function_.blocks[block_];
    facts_ = *at_start_[block_];
    for (step_ = block.steps.first; step_ < block.steps.end(); ++step_) {
      const Step& step = function_.steps[step_];
      if (step_ == block.steps.first) {
        check_parameters(step);
      } else {
        check_step(step);
      }
      save_results(step);
    }

    const Facts at_end = facts_;
    for (const SelectedEdge& edge : block.edges.of(function_.edges)) {
      facts_ = at_end;
      for (const Move& move : edge.moves.of(function_.moves)) apply(move);
      std::map<ValueId, ValueId> arguments;
      function_.for_each_argument(
          edge, [&](const Operand& parameter, ValueId argument) { arguments[parameter.value()] = argument; });
      facts_.bind(arguments);
      std::optional<Facts>& at_target = at_start_[edge.target];
      if (!at_target) at_target = facts_;
      if (at_target->keep_those_in(facts_)) is_stale[edge.target] = true;
    }
  }

  CompiledCode code_;
  SelectedFunction function_;
  Allocation allocation_;
  std::vector<std::optional<Facts>> at_start_;  // By block.
  std::vector<uint32_t> safepoint_numbers_;     // By step.
  Facts facts_;
  uint32_t block_ = 0;
  uint32_t step_ = 0;
  std::string fault_;
};

}  // namespace

std::string check_allocation(const Function& function) { return Checker(function).run(); }

}  // namespace i6::internal::mir
