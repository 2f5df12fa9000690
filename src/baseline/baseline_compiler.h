// The baseline compiler's state and helpers. Its handlers are in a file for each family. Private to this
// folder.
#pragma once

#include <vector>

#include "baseline/execution_counts.h"
#include "bytecode/decoder.h"
#include "codegen/code_space.h"
#include "codegen/value_assembler.h"

namespace i6::internal {

// Where to enter the code for the loop whose header is at `offset`.
struct LoopEntry {
  uint32_t offset;
  uint32_t position;
  uint32_t frame_size;
};

struct BaselineCode {
  AssembledCode assembled;
  std::vector<LoopEntry> loop_entries;
  std::vector<CodeComment> comments;
};

class BaselineCompiler : public ValueAssembler {
 public:
  BaselineCompiler(Isolate& isolate, SharedFunction* function, const Routines& routines);

  uint32_t counter_count() const { return counter_places_.count(); }
  // `counters` has room for so many, or is null if there are none.
  BaselineCode compile(const ByteArray* counters);

 private:
  // An instruction is compiled in line, and then once more out of line if that used its `slow` label.
  struct SlowPath {
    uint32_t offset;
    Label entry;
    Label rejoin;
    Label retry;  // Where the code in line can go on after all.
    int32_t held_register;
  };

  // A LoopEntry and a CodeComment, until positions in the code are known.
  struct Loop {
    uint32_t header;
    Label entry;
  };
  struct Comment {
    Label place;
    std::string text;
  };

  static constexpr int32_t nothing_held = -1;

  // baseline_compiler.cpp: the frame, and what all handlers use.
  void scan();
  void emit_prologue();
  void emit_slow_prologue();
  void emit_return(int32_t source);
  void emit_instruction();
  void emit_slow_path(const SlowPath& path);
  void emit_counter();
  void emit_sample_point();
  void emit_slow_sample_point(const SlowPath& path);
  void emit_loop_entries();
  BaselineCode finish_code();

  Address slot(int32_t index) const;
  Operand operand(int32_t index) const;
  bool is_smi_constant(int32_t index) const { return index < 0 && bytecode_->constant(index).is_smi(); }
  void load(Register target, int32_t index);
  void store_result(int32_t index);
  Label label_at(uint32_t offset) const { return labels_[offset]; }
  Label slow();
  Label on_throw() const;
  void record_position() { move(position_field, at_.offset()); }
  void check_exception() { branch(registers::result, Condition::Equal, Value::exception(), on_throw()); }
  // Lets the interpreter run the instruction, and goes where it went.
  void step();
  Address site_word(int32_t site, int32_t offset);
  void store_list();
  void pass_hints(Register target);

  // arithmetic.cpp
  void emit_binary();
  void emit_smi_binary(Opcode operation, Operand right);
  void emit_boxed_binary(Label otherwise);
  void emit_binary_call();
  void emit_unary();
  void emit_comparison();
  void emit_slow_comparison(Label compare_bits, Label rejoin);
  void check_smis(int32_t left, int32_t right);

  // control.cpp
  void emit_loop();
  void emit_slow_loop();
  void emit_truthiness();
  void emit_slow_truthiness(Label rejoin);
  void emit_switch();
  void emit_call(int32_t result, int32_t callee, int32_t site, Map::Flag ability);
  void emit_slow_call(int32_t site, Map::Flag ability, Label retry);
  void emit_runtime_call();
  void emit_step_iterator();
  void emit_slow_step_iterator();
  void emit_step_for_in();

  // suspension.cpp
  void emit_resume();
  void emit_suspend();
  void emit_load_resumed();

  // properties.cpp
  Address context_slot(int32_t context, int32_t depth, int32_t index);
  void store_variable_result(int32_t index);
  void emit_slow_variable_load(Label retry);
  void emit_create_context();
  void emit_create_closure();
  void emit_create_object();
  void emit_create_array();
  void emit_copy_properties();
  void emit_load_global();
  void emit_store_global();
  void emit_named_load(int32_t result, int32_t object, int32_t site);
  void emit_named_store();
  void emit_keyed_load();
  void emit_keyed_store();
  void emit_instance_of();
  void emit_cache_call();
  bool has_inline_entry(int32_t site) const;
  void check_site_map(Register object, Address weak_map);
  Address cached_element(int32_t object, int32_t key, int32_t site);

  Isolate& isolate_;
  SharedFunction* function_;
  const Bytecode* bytecode_;
  const Routines& routines_;
  CounterPlaces counter_places_;
  const uint32_t* next_counter_ = nullptr;
  Decoder at_;
  uint32_t frame_size_ = 0;
  std::vector<Label> labels_;  // By offset, for those that are targets.
  std::vector<SlowPath> slow_paths_;
  std::vector<SlowPath> sample_points_;
  std::vector<Loop> loops_;
  std::vector<Comment> comments_;
  Label unwind_{};
  Label leave_{};
  Label too_few_arguments_{};
  Label has_parameters_{};
  Label entry_is_due_{};
  Label return_is_due_{};
  Label body_{};
  // The bytecode register whose value is still in the machine's result register.
  int32_t held_ = nothing_held;
  int32_t will_hold_ = nothing_held;  // After this instruction.
};

}  // namespace i6::internal
