// Assembles instructions into a Bytecode.
//
// The builder knows whether control can reach the place it is at, and drops what is emitted where it cannot.
// So its user needs no special cases for code after a `return`, and no tier ever sees unreachable code.
#pragma once

#include <initializer_list>
#include <type_traits>
#include <vector>

#include "bytecode/constant_pool.h"
#include "bytecode/instructions.h"
#include "bytecode/source_positions.h"

namespace i6::internal {

struct Register {
  int32_t index = -1;

  bool exists() const { return index >= 0; }
  bool operator==(const Register&) const = default;
};

// A register or a constant.
struct Operand {
  int32_t encoded = 0;

  Operand() = default;
  Operand(Register source) : encoded(source.index) {}
  explicit Operand(int32_t bits) : encoded(bits) {}

  bool is_constant() const { return encoded < 0; }
  Register as_register() const { return {encoded}; }
  bool operator==(const Operand&) const = default;
};

struct Label {
  uint32_t id = 0;
};

class BytecodeBuilder {
 public:
  // One operand of `emit`. Assertions check its type against the instruction table.
  struct Argument {
    enum class Type : uint8_t { Register, Constant, Number, Label };

    Argument(Register source) : value(source.index), type(Type::Register) {}
    Argument(Operand source)
        : value(source.encoded), type(source.is_constant() ? Type::Constant : Type::Register) {}
    Argument(Label label) : value(static_cast<int32_t>(label.id)), type(Type::Label) {}
    template <typename Number>
      requires std::is_integral_v<Number> || std::is_enum_v<Number>
    Argument(Number number) : value(static_cast<int32_t>(number)), type(Type::Number) {}

    int32_t value;
    Type type;
  };

  struct FrameShape {
    uint32_t register_count;
    uint32_t parameter_count;
    uint32_t local_count;
    bool exposes_arguments = false;
  };

  // Instructions that share a handler.
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  // A Switch, whose targets are added later. It is left out if there are none.
  struct JumpTable {
    uint32_t id = 0;
  };

  BytecodeBuilder(Heap& heap, uint32_t position);

  Operand constant(Value value) { return Operand(constants_.add(value)); }
  Value value_of(Operand constant) const {
    I6_ASSERT(constant.is_constant());
    return constants_.at(constant.encoded);
  }

  // `arguments` are in the table's order, without Site and Hints operands.
  void emit(Opcode opcode, std::initializer_list<Argument> arguments, std::span<const Operand> list = {});
  // Where in the source the next instructions come from.
  void set_position(uint32_t position) { position_ = position; }
  bool is_reachable() const { return is_reachable_; }

  Label new_label();
  bool is_used(Label label) const {
    I6_ASSERT(label.id < labels_.size());
    return labels_[label.id].is_used;
  }
  void bind(Label label);
  // For the target of a Loop, which comes later.
  Label bind_loop_header();

  JumpTable emit_switch(Register source, int32_t first);
  void add_target(JumpTable table, Label target);
  // Resume loads as many registers as any Suspend saves, so the builder fills in its count.
  void emit_resume(Register point, Register generator);

  uint32_t mark();
  // Starts the handler of `range`, where control must not fall into it. Inner ranges come first.
  void begin_handler(Range range);
  // The same for one that takes the exception, as all but the optimizer's own do.
  void emit_catch(Range range, Register exception);

  // The number of units so far.
  uint32_t offset() const { return static_cast<uint32_t>(units_.size()); }
  Completion<Bytecode*> finish(FrameShape frame);

 private:
  static constexpr uint32_t nowhere = UINT32_MAX;

  struct LabelState {
    uint32_t offset = nowhere;
    bool is_used = false;
  };
  struct Use {
    uint32_t instruction;
    uint32_t operand;  // Holds the label's id until the end.
  };
  struct Table {
    uint32_t offset;
    std::vector<Label> targets;
    int32_t growth = 0;  // Of the code, up to and with this table.
  };

  void drop_jump_before(Label label);
  void insert_jump_tables();
  uint32_t after_insertion(uint32_t offset) const;
  Completion<Bytecode*> encode() const;

  Heap& heap_;
  ConstantPool constants_;
  std::vector<int32_t> units_;
  std::vector<LabelState> labels_;
  std::vector<Use> uses_;
  std::vector<Table> tables_;
  std::vector<Handler> handlers_;
  std::vector<SourcePosition> positions_;
  uint32_t position_;
  uint32_t site_words_ = 0;
  uint32_t last_jump_ = nowhere;  // The last instruction, if it is a Jump and nothing refers to its end.
  uint32_t last_branch_end_ = nowhere;  // Of the last conditional jump, if nothing refers to that place.
  uint32_t resume_count_at_ = nowhere;
  bool is_reachable_ = true;
  bool is_at_header_ = true;  // No instruction has followed the function's entry or a loop's header.
  bool uses_arguments_ = false;
};

}  // namespace i6::internal
