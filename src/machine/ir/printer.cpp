#include <fmt/core.h>

#include "machine/ir/function.h"

namespace i6::internal::mir {
namespace {

class Printer {
 public:
  explicit Printer(const Function& function) : function_(function) {}

  std::string run() {
    for (const BlockId id : function_.order) {
      const Block& block = function_[id];
      text_ += fmt::format("b{}{}:  x{:.3g}\n", index_of(id), definitions(block.parameters), block.frequency);
      for (uint32_t index = block.instructions.first; index < block.instructions.end(); ++index) {
        if (effect_of(function_.instructions[index].opcode) != Effect::Unplaced) print(ValueId{index}, block);
      }
    }
    return text_;
  }

 private:
  std::string reference(ValueId value) const {
    const Instruction& instruction = function_[value];
    switch (instruction.opcode) {
      case Opcode::Constant:
        if (instruction.type == Type::F64)
          return fmt::format("{:#}", std::bit_cast<double>(instruction.bits));
        return fmt::format("{}", instruction.bits);
      case Opcode::BasePointer: return "base";
      case Opcode::FramePointer: return "frame";
      case Opcode::StackPointer: return "stack";
      default: return fmt::format("v{}", index_of(value));
    }
  }

  std::string references(std::span<const ValueId> values) const {
    std::string text;
    for (const ValueId value : values) {
      if (value != no_value) text += (text.empty() ? "" : ", ") + reference(value);
    }
    return text;
  }

  std::string definitions(Slice values) const {
    std::string text;
    for (uint32_t index = values.first; index < values.end(); ++index)
      text += fmt::format("{}v{}: {}", text.empty() ? "(" : ", ", index,
                          name_of(function_.instructions[index].type));
    return text.empty() ? text : text + ")";
  }

  std::string address(Address place) const {
    std::string text = reference(place.base);
    if (place.index != no_value) text += " + " + reference(place.index);
    if (place.index != no_value && place.shift != 0) text += fmt::format(" * {}", 1 << place.shift);
    return fmt::format("[{} {} {}]", text, place.offset < 0 ? '-' : '+', std::abs(int64_t{place.offset}));
  }

  std::string safepoint(SafepointId id) const {
    if (id == no_safepoint) return "";
    std::string values;
    for (ListId list = function_.safepoints[index_of(id)].list; list != no_list;
         list = function_.lists[index_of(list)].parent)
      values += " " + references(function_.lists[index_of(list)].values.of(function_.values));
    return fmt::format("  (safepoint {}{}{})", index_of(id), values.empty() ? "" : ":", values);
  }

  std::string call(const Call& called) const {
    std::string text = called.target.value == no_value ? "routine" : reference(called.target.value);
    for (const RegisterArgument argument : called.arguments.of(function_.arguments))
      text += ", " + reference(argument.value);
    return text + (called.results.count == 0 ? "" : " -> " + definitions(called.results)) +
           safepoint(called.safepoint);
  }

  std::string operands(const Instruction& instruction) const {
    switch (instruction.opcode) {
      case Opcode::Load: return address(instruction.address());
      case Opcode::Store: return address(instruction.address()) + ", " + reference(instruction.inputs[2]);
      case Opcode::Call:
      case Opcode::TailCall: return call(function_.calls[instruction.call]);
      case Opcode::Select:
      case Opcode::Check:
      case Opcode::Branch:
        return fmt::format("{} {}", name_of(instruction.condition), references(instruction.inputs));
      default: return references(instruction.inputs);
    }
  }

  void print(ValueId value, const Block& block) {
    const Instruction& instruction = function_[value];
    text_ += "  ";
    if (instruction.type != Type::None)
      text_ += fmt::format("v{}: {} = ", index_of(value), name_of(instruction.type));
    text_ += name_of(instruction.opcode);
    if (const std::string text = operands(instruction); !text.empty()) text_ += " " + text;
    const Effect effect = effect_of(instruction.opcode);
    if (effect == Effect::MayExit || instruction.opcode == Opcode::Exit)
      text_ += safepoint(instruction.safepoint);
    if (effect == Effect::Ends) {
      for (const Edge& edge : block.edges.of(function_.edges)) {
        text_ += fmt::format(" -> b{}", index_of(edge.target));
        if (edge.arguments.count != 0) text_ += "(" + references(edge.arguments.of(function_.values)) + ")";
      }
    }
    text_ += "\n";
  }

  const Function& function_;
  std::string text_;
};

}  // namespace

const char* name_of(Opcode opcode) {
#define I6_NAME(name, effect) #name,
  static constexpr const char* names[] = {I6_MACHINE_OPERATIONS(I6_NAME)};
#undef I6_NAME
  return names[static_cast<size_t>(opcode)];
}

const char* name_of(Condition condition) {
#define I6_NAMES(condition, opposite) #condition, #opposite,
  static constexpr const char* names[] = {I6_MACHINE_CONDITIONS(I6_NAMES)};
#undef I6_NAMES
  return names[static_cast<size_t>(condition)];
}

const char* name_of(Type type) {
  static constexpr const char* names[] = {"none", "i32",  "i64",    "f32",
                                          "f64",  "v128", "tagged", "tagged address"};
  return names[static_cast<size_t>(type)];
}

std::string to_text(const Function& function) { return Printer(function).run(); }

}  // namespace i6::internal::mir
