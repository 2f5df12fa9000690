#include "evaluator.h"

#include <algorithm>
#include <cstring>

namespace i6::internal::mir {
namespace {

// By value: whether anything that the function does depends on it. Only such values need to be kept.
std::vector<bool> find_useful_values(const Function& function) {
  std::vector<std::vector<ValueId>> depends_on(function.instructions.size());
  std::vector<ValueId> waiting;
  for (const BlockId id : function.order) {
    const Block& block = function[id];
    for (uint32_t index = block.instructions.first; index < block.instructions.end(); ++index) {
      const Instruction& instruction = function.instructions[index];
      const Effect effect = effect_of(instruction.opcode);
      if (effect == Effect::Unplaced) continue;
      if (effect != Effect::Pure && effect != Effect::Reads) waiting.push_back(ValueId{index});
      std::vector<ValueId>& inputs = depends_on[index];
      if (effect == Effect::MayExit || instruction.opcode == Opcode::Exit)
        inputs = values_listed_by(function, instruction.safepoint);
      if (instruction.opcode == Opcode::Call) {
        const Call& call = function.calls[instruction.call];
        inputs = values_listed_by(function, call.safepoint);
        inputs.push_back(call.target.value);
        for (const RegisterArgument argument : call.arguments.of(function.arguments))
          inputs.push_back(argument.value);
      }
      inputs.insert(inputs.end(), std::begin(instruction.inputs), std::end(instruction.inputs));
    }
    for (const Edge& edge : block.edges.of(function.edges)) {
      uint32_t parameter = function[edge.target].parameters.first;
      for (const ValueId argument : edge.arguments.of(function.values))
        depends_on[parameter++].push_back(argument);
    }
  }

  std::vector<bool> is_useful(function.instructions.size());
  while (!waiting.empty()) {
    const ValueId value = waiting.back();
    waiting.pop_back();
    if (value == no_value || is_useful[index_of(value)]) continue;
    is_useful[index_of(value)] = true;
    waiting.insert(waiting.end(), depends_on[index_of(value)].begin(), depends_on[index_of(value)].end());
  }
  return is_useful;
}

class Evaluator {
 public:
  Evaluator(const Function& function, World& world)
      : function_(function),
        world_(world),
        is_useful_(find_useful_values(function)),
        variables_(function.instructions.size()) {}

  std::vector<Event> run() {
    receive(function_[function_.order[0]].parameters);
    for (BlockId block = function_.order[0]; block != no_block;) block = run_block(function_[block]);
    return std::move(events_);
  }

 private:
  struct Variable {
    Datum datum;
    size_t event_count = 0;  // When it was last defined or read.
  };

  void define(uint32_t index, Datum datum) {
    const Type type = function_.instructions[index].type;
    if (is_tagged(type) && variables_[index].datum.type == Type::None) tagged_.push_back(index);
    variables_[index] = {Datum(type, datum.low, datum.high), events_.size()};
  }

  void receive(Slice values) {
    for (uint32_t index = values.first; index < values.end(); ++index)
      define(index, world_.next_input(function_.instructions[index].type));
  }

  Datum read(ValueId value) {
    if (value == no_value) return {};
    const Instruction& instruction = function_[value];
    switch (instruction.opcode) {
      case Opcode::Constant: return {instruction.type, static_cast<uint64_t>(instruction.bits)};
      case Opcode::BasePointer: return {Type::I64, world_.base_pointer()};
      case Opcode::FramePointer: return {Type::I64, world_.frame_pointer()};
      case Opcode::StackPointer: return {Type::I64, world_.stack_pointer()};
      default: break;
    }
    Variable& variable = variables_[index_of(value)];
    if (!is_tagged(instruction.type) || !is_in_useful_code_) return variable.datum;
    // It was needed during each call since it was last looked at.
    for (; variable.event_count < events_.size(); ++variable.event_count)
      events_[variable.event_count].needed_tagged.push_back(static_cast<uint32_t>(variable.datum.low));
    return variable.datum;
  }

  bool passes(Test test) {
    if (test.condition == Condition::Overflowed) return has_overflowed_;
    if (test.condition == Condition::NotOverflowed) return !has_overflowed_;
    return holds(test.condition, read(test.left), read(test.right));
  }

  void* locate(Address address) {
    return pointer_to<void>(read(address.base).low + (read(address.index).low << address.shift) +
                            address.offset);
  }

  Datum load(const Instruction& instruction) {
    uint64_t words[2] = {};
    std::memcpy(words, locate(instruction.address()), byte_count(instruction.type, instruction.access));
    return extended(instruction.type, instruction.access, {Type::V128, words[0], words[1]});
  }

  void store(const Instruction& instruction) {
    const Datum datum = read(instruction.inputs[2]);
    const uint64_t words[2] = {datum.low, datum.high};
    std::memcpy(locate(instruction.address()), words, byte_count(datum.type, instruction.access));
  }

  void record(Event event) {
    event.memory = world_.copy_memory();
    events_.push_back(std::move(event));
    for (const ValueId value : values_listed_by(function_, events_.back().safepoint))
      events_.back().listed.push_back({value, read(value)});
  }

  void call(const Call& called) {
    Event event{.kind = Event::Kind::Call,
                .stop = called.code_target,
                .safepoint = called.safepoint,
                .call = &called};
    if (called.target.value != no_value)
      event.stop = static_cast<int32_t>(read(called.target.value).low - world_.base_pointer());
    for (const RegisterArgument argument : called.arguments.of(function_.arguments))
      event.passed.push_back(read(argument.value));
    for (const uint32_t index : tagged_)
      event.known_tagged.push_back(static_cast<uint32_t>(variables_[index].datum.low));
    record(std::move(event));
    world_.run_callee();
    receive(called.results);
  }

  // These three return the block that comes next, if any.

  BlockId exit(SafepointId safepoint) {
    if (safepoint == no_safepoint) return finish({Type::I32, static_cast<uint64_t>(function_.failure)});
    record({.kind = Event::Kind::Exit, .stop = function_.exit_handler, .safepoint = safepoint});
    return no_block;
  }

  BlockId finish(Datum result) {
    record({.kind = Event::Kind::Return, .passed = {result}});
    return no_block;
  }

  BlockId follow(const Edge& edge) {
    const Slice parameters = function_[edge.target].parameters;
    const std::span<const ValueId> arguments = edge.arguments.of(function_.values);
    // All are read before any is written, as an argument may be another parameter.
    std::vector<Datum> passed;
    for (uint32_t number = 0; number < parameters.count; ++number) {
      is_in_useful_code_ = is_useful_[parameters.first + number];
      passed.push_back(read(arguments[number]));
    }
    for (uint32_t number = 0; number < parameters.count; ++number)
      define(parameters.first + number, passed[number]);
    return edge.target;
  }

  BlockId run_block(const Block& block) {
    const std::span<const Edge> edges = block.edges.of(function_.edges);
    for (uint32_t index = block.instructions.first;; ++index) {
      const Instruction& instruction = function_.instructions[index];
      if (effect_of(instruction.opcode) == Effect::Unplaced) continue;
      is_in_useful_code_ = is_useful_[index];
      const ValueId* const inputs = instruction.inputs;
      switch (instruction.opcode) {
        case Opcode::Load: define(index, load(instruction)); break;
        case Opcode::Store: store(instruction); break;
        case Opcode::Call: call(function_.calls[instruction.call]); break;
        case Opcode::KeepAlive: read(inputs[0]); break;
        case Opcode::Select: define(index, read(passes(instruction.test()) ? inputs[2] : inputs[3])); break;
        case Opcode::Check:
          if (passes(instruction.test())) return exit(instruction.safepoint);
          break;
        case Opcode::CheckedAdd:
        case Opcode::CheckedSubtract:
        case Opcode::CheckedMultiply:
          if (overflows(instruction, read(inputs[0]), read(inputs[1]))) return exit(instruction.safepoint);
          define(index, compute(instruction, read(inputs[0]), read(inputs[1])));
          break;
        case Opcode::AddWithOverflow:
          has_overflowed_ = overflows(instruction, read(inputs[0]), read(inputs[1]));
          define(index, compute(instruction, read(inputs[0]), read(inputs[1])));
          break;
        case Opcode::Jump: return follow(edges[0]);
        case Opcode::Branch: return follow(edges[passes(instruction.test()) ? 0 : 1]);
        case Opcode::Switch: return follow(edges[std::min<size_t>(read(inputs[0]).low, edges.size() - 1)]);
        case Opcode::Return: return finish(read(inputs[0]));
        case Opcode::Exit: return exit(instruction.safepoint);
        case Opcode::Trap: record({.kind = Event::Kind::Trap}); return no_block;
        default: define(index, compute(instruction, read(inputs[0]), read(inputs[1])));
      }
    }
  }

  const Function& function_;
  World& world_;
  const std::vector<bool> is_useful_;
  std::vector<Variable> variables_;  // By value.
  std::vector<uint32_t> tagged_;     // The tagged values that have been defined.
  std::vector<Event> events_;
  bool has_overflowed_ = false;
  bool is_in_useful_code_ = true;
};

}  // namespace

std::vector<Event> evaluate(const Function& function, World& world) {
  return Evaluator(function, world).run();
}

std::vector<ValueId> values_listed_by(const Function& function, SafepointId safepoint) {
  std::vector<ValueId> values;
  ListId list = safepoint == no_safepoint ? no_list : function.safepoints[index_of(safepoint)].list;
  for (; list != no_list; list = function.lists[index_of(list)].parent) {
    for (const ValueId value : function.lists[index_of(list)].values.of(function.values))
      values.push_back(value);
  }
  return values;
}

}  // namespace i6::internal::mir
