// Turns the graph into machine code, in one pass, through the macro assembler. Slow paths go after the body.
// The lowerings are in one file for each family.
#pragma once

#include <functional>

#include "codegen/disassembler.h"
#include "codegen/routines.h"
#include "optimizer/backend/register_allocator.h"
#include "optimizer/deopt/deopt_data.h"

namespace i6::internal::ir {

// What the back end needs to know about the heap and the function.
struct CodeTarget {
  Routines routines;
  Value code;
  uint32_t constants_offset;
  uint32_t parameter_count;
  bool keeps_arguments;
  bool enters_loop;
  bool forces_deoptimization;
  bool wants_comments;
  bool wants_probes;
};

struct EmittedCode {
  AssembledCode assembled;
  DeoptTables tables;
  std::vector<CodeComment> comments;
};

EmittedCode emit_code(Graph& graph, const CodeTarget& target);

class Emitter : public ValueAssembler {
 public:
  Emitter(Graph& graph, const CodeTarget& target);
  EmittedCode run();

 private:
  using Sharing = RegisterAllocator::Sharing;
  using Move = RegisterAllocator::Move;
  using Helper = uint32_t(Isolate&, uint32_t, uint32_t, uint32_t);

  // emitter.cpp
  void clear_words(Address begin, Address end);
  void clear_incoming();
  void emit_prologue();
  void emit_node();
  Node* input(size_t index) const { return node_->inputs[index]; }
  // Returns the label of code that is emitted later, out of line.
  Label defer(std::function<void()> path);
  // Emits a call of C++ that keeps every register, for a slow path. Its result is in `scratch`.
  std::function<void(std::initializer_list<Operand>)> preserving_call(Helper* helper);
  // The same for one of lookup_routines.h.
  void call_lookup(int32_t routine, Operand first, Operand second);
  void reserve_outgoing(size_t words) { outgoing_words_ = std::max(outgoing_words_, words); }

  // deopt_exits.cpp
  Label deoptimize() { return deoptimize(node_); }
  Label deoptimize(const Node* node);
  void force_deoptimization();
  uint32_t record_site(const Node* node);
  TableRange record_values(const Node* node, std::span<Node* const> values);
  DeoptValue locate(const Node* node, const Node* value, size_t index);

  // numbers.cpp
  void convert_to_int32();
  void convert_to_float64();
  void convert_to_tagged();
  void convert_to_smi();
  std::optional<Label> deoptimize_if_fallible();
  void unbox(Register value, FloatRegister target, Accepts accepts, std::optional<Label> fail);
  void truncate_to(Register target, FloatRegister number);
  Label box_slowly(Register target, Value map, Label done, std::function<FloatRegister()> number);
  void integer_operation();
  void checked_operation();
  void remainder();
  void float_operation();
  void round_half_up(FloatRegister target, FloatRegister number, FloatRegister spare);
  void select_float();

  // words.cpp
  void load_low_word();
  void convert_word();
  void divide_word();
  void word_operation();

  // memory.cpp
  Address field_of(Node* holder, int32_t offset);
  Address element_address(Register elements, Operand index, uint8_t shift);
  Operand register_or_immediate(Node* value);
  void store_value(Address place, Operand value, const Node* stored);
  void compare_maps(Register object, Label matches, Label is_smi);
  void emit_check();
  void allocate_cell();
  void access_field();
  void access_boxed_field();
  void load_listed_field();
  void access_element();
  void access_typed_element();
  void access_view();
  void access_string();
  void intern_if_short();
  void load_data();
  void reserve_fields();
  void reserve_element();
  void change_elements_kind();
  void migrate_if_deprecated();

  // control.cpp
  Label label_for_edge(const Block* successor);
  bool is_next(Label label) const;
  void go_to(Label label);
  void emit_goto();
  void emit_branch();
  void emit_switch();
  void emit_return();
  std::function<void()> stop_check();
  void test_same(Operand left, Operand right, Label holds, Label fails);
  void test_truthy(Operand value, Label holds, Label fails);
  void test_floats(Operand left, Operand right, Label holds, Label fails);
  void branch_to(Condition condition, Label holds, Label fails);
  void test_equal(Register left, Operand right, Label holds, Label fails);
  void has_prototype();
  // With a `target`, it goes there and not on.
  void emit_poll(std::optional<Label> target = std::nullopt);

  // probes.cpp
  void complete_origins();
  void start_probing(const Block* block);
  void probe_before(const Node* node);
  void emit_probe();
  std::function<void()> probe_call(const FrameState* origin);

  // calls.cpp
  void store_list(size_t first);
  void start_call(Vector<Move> arguments, RegisterAllocator::Callee callee);
  void check_exception();
  void finish_call();
  void call_function();
  void call_built_in();
  void call_cache();
  void call_native_code();
  void call_float_function();

  Graph& graph_;
  const CodeTarget& target_;
  RegisterAllocator allocator_;
  DeoptTables tables_;
  std::vector<CodeComment> comments_;
  Vector<Label> labels_;
  Vector<bool> is_skipped_;
  std::deque<std::pair<Label, std::function<void()>>> deferred_;
  const Block* block_ = nullptr;
  Node* node_ = nullptr;
  const Node* node_with_exit_ = nullptr;
  Label exit_{};
  bool polls_on_return_ = false;
  Label unwind_{};
  Label leave_for_interpreter_{};
  uint32_t frame_size_position_ = 0;
  size_t outgoing_words_ = 3;
  const FrameState* unprobed_origin_ = nullptr;  // Of the last node, unless a probe has followed it.
  uint32_t unprobed_nodes_ = 0;
};

}  // namespace i6::internal::ir
