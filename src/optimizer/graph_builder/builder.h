// Builds the graph by abstract interpretation of bytecode and feedback.
//
// The builder walks a function's instructions once, in order, keeping a node for each register and a few
// facts about objects. Where feedback says what an instruction has met, it emits checks for that and then the
// short way; a check that fails resumes in the interpreter, which records the new case. Code that has never
// run is not compiled at all, and that goes for exception handlers too.
//
// A handler that needs branches of its own splits the path, and ends each arm with `finish`, which sends it
// to the next instruction. There the arms merge like any other jumps. Inlining is the same walk over the
// callee, whose returns `finish` the call. A loop is peeled, or entered in its middle, by walking its body
// once as straight code and then coming back to its header.
//
// Handlers are in one file for each family. To speed up a built-in, give it an identity and see builtins.cpp.
#pragma once

#include <memory>
#include <optional>

#include "baseline/execution_counts.h"
#include "bytecode/liveness.h"
#include "bytecode/runtime_functions.h"
#include "codegen/routines.h"
#include "ic/access_case.h"
#include "machine/ir/builder.h"
#include "optimizer/graph_builder/heap_view.h"
#include "optimizer/graph_builder/self_hosted.h"
#include "runtime/operations/iteration.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal::ir {

inline constexpr int32_t no_loop_entry = -1;

// Fills `graph` for `code->function`, or for entering its loop whose header is at `loop_entry`.
// If `closure` is the function's only one, the code serves only that and can treat its variables as
// constants.
void build_graph(Isolate& isolate, Graph& graph, Code* code, JSFunction* closure, int32_t loop_entry);

class Builder {
 public:
  Builder(Isolate& isolate, Graph& graph, Code* code);
  void build(JSFunction* closure, int32_t loop_entry);

 private:
  using Nodes = Vector<Node*>;
  using Maps = Vector<Map*>;

  // The object has one of these maps.
  struct MapFact {
    Node* object;
    Map* maps[4];
    uint8_t count;
    Node* guard;  // The check that says so, or null if it is known in another way.

    std::span<Map* const> all() const { return {maps, count}; }
  };

  // The abstract state at the end of a block that is not yet complete. A path without a block is unreachable.
  struct Path {
    Block* block = nullptr;
    Nodes registers;
    Vector<MapFact> facts;
    // The state to deoptimize to. It lasts until the next effect, since running anything else again is
    // harmless.
    FrameState* checkpoint = nullptr;
    Vector<const Node*> intact_lists;  // New arrays and arguments objects that nothing can have changed.
  };

  struct OpenLoop {
    Block* header;
    Vector<std::pair<uint32_t, Node*>> phis;  // By register.
  };

  struct UnrolledLoop {
    uint32_t remaining;
    uint32_t inlined_size;  // Before the first copy. Each deserves as much inlining.
  };

  // A call as the builder sees it.
  struct Invocation {
    Node* callee;
    Nodes values;                // `this`, then the arguments.
    Node* new_target = nullptr;  // Null for a plain call.
    CalleeSite* site = nullptr;  // Null where the bytecode's site is about another callee.

    size_t count() const { return values.size() - 1; }
  };

  // One function being walked: the outermost, or an inlined one.
  struct Scope {
    SharedFunction* function;
    const Bytecode* bytecode;
    const Liveness& liveness;
    const ExecutionCounts& counts;
    Decoder at;
    Node* closure = nullptr;
    Node* new_target = nullptr;
    Node* constructed = nullptr;
    Nodes arguments;  // If it is inlined.
    Maps array_maps;  // In a self-hosted function: those of the array that it loops over.
    Scope* caller = nullptr;
    FrameState* caller_state = nullptr;
    Nodes caller_registers;
    uint32_t depth = 0;
    double frequency = 1;                       // Runs for each run of the outermost function.
    SortedMap<uint32_t, Vector<Path>> waiting;  // By the offset that they lead to.
    SortedMap<uint32_t, OpenLoop> open_loops;
    SortedMap<uint32_t, uint32_t> peeled_loops;  // With the inlining that had been done before each.
    SortedMap<uint32_t, UnrolledLoop> unrolled_loops;
  };

  // builder.cpp: the walk.
  const Liveness& liveness_of(const Bytecode* bytecode);
  const ExecutionCounts& counts_of(const SharedFunction* function);
  void load_arguments();
  void load_entered_registers();
  void enter_function(Scope& scope, const Nodes& values, Node* context);
  void walk(uint32_t start);
  void visit();
  void visit_variables();
  template <template <typename> typename Instruction>
  const Instruction<int32_t>& op() const {
    return scope_->at.as<Instruction>();
  }
  template <typename Site>
  Site& site(int32_t index) const {
    return site_at<Site>(scope_->bytecode->feedback, index);
  }
  Node* read(int32_t operand);
  Nodes read_list();
  Value constant_operand(int32_t operand) const { return scope_->bytecode->constant(operand); }
  Realm* realm() const { return realm_of(scope_->function); }
  // The instruction that the nodes being made answer to. For a self-hosted function, that is its call.
  Site current_site() const;
  SiteHistory history() const { return history_of(isolate_, current_site()); }
  // Whether the instruction may get code for only the cases that its feedback shows.
  bool speculates() const { return !isolate_.flags.always_opt && !history().defeats_guesses(); }

  // emission.cpp: nodes, and what they do to the state.
  Node* constant(Value value) { return heap_.constant(value); }
  // For a cell that the code refers to by its offset.
  template <typename T>
  T* constant_kept(T* cell) {
    constant(cell);
    return cell;
  }
  Node* integer(int64_t value) { return graph_.int_constant(static_cast<int32_t>(value)); }
  // For a C++ function that takes a plain integer.
  Node* raw(int64_t value) { return graph_.make(Op::WordConstant, {}, Integer{static_cast<int32_t>(value)}); }
  Node* address_of(const void* place) {
    return graph_.make(Op::FixedAddress, {}, CageOffset{cage::offset_of(place)});
  }
  Node* list_address() { return graph_.make(Op::ListAddress); }
  Node* add(Node* node);
  template <typename Data = NoData>
  Node* emit(Op operation, std::initializer_list<Node*> inputs = {}, Data data = {}) {
    return add(graph_.make(operation, inputs, data));
  }
  template <typename Data = NoData>
  Node* check(DeoptReason reason, Op operation, std::initializer_list<Node*> inputs, Data data = {}) {
    Node* node = graph_.make(operation, inputs, data);
    node->guess.reason = reason;
    return add(node);
  }
  Guess guess_for(DeoptReason reason) const;
  Node* load(Node* holder, int32_t offset, Region region, Types result = types::any);
  Node* load_raw(Node* holder, int32_t offset, Region region, Form form);
  void store(Node* holder, int32_t offset, Node* value, Region region,
             StoreKind kind = StoreKind::Overwrites);
  void initialize(Node* holder, int32_t offset, Node* value, Region region) {
    store(holder, offset, value, region, StoreKind::Initializes);
  }
  Node* allocate(const Map* map, uint32_t size, Node* count = nullptr);
  template <typename Function>
  Node* call_runtime(Function* function, const Nodes& arguments, const Nodes& list = {}) {
    return emit_c_call(Op::CallRuntime, to_anchored(function), arguments, list);
  }
  // For a function that runs no script and changes nothing that was there. With CallRuntime it may throw.
  template <typename Function>
  Node* call_helper(Function* function, const Nodes& arguments, Types result, Op kind = Op::CallHelper,
                    const Nodes& list = {}) {
    Node* node = make_c_call(kind, to_anchored(function), arguments, list);
    node->types = result;
    return add(node);
  }
  Node* make_c_call(Op kind, int32_t function, const Nodes& arguments, const Nodes& list);
  Node* emit_c_call(Op kind, int32_t function, const Nodes& arguments, const Nodes& list);
  Node* add_call(Node* node);
  void note_writes(const Node* node);
  void forget_what_effects_can_change();
  FrameState* capture_state(bool is_in_call);
  FrameState* checkpoint();
  void deoptimize(DeoptReason reason);
  // Deoptimizes and returns true, unless running the instruction has left no feedback before.
  bool skip_unless_it_runs();

  // control.cpp: paths.
  bool is_reachable() const { return path_.block != nullptr; }
  void terminate(Node* node, std::span<Block* const> successors = {});
  // Goes on where the test holds, and returns the other path. Either may be unreachable.
  template <typename Data = NoData>
  [[nodiscard]] Path split(Op branch, const Nodes& inputs, Data data = {}) {
    return is_reachable() ? split_at(graph_.make(branch, inputs, data)) : Path{};
  }
  [[nodiscard]] Path split(Node* left, Condition condition, Node* right) {
    return split(Op::BranchInt, {left, right}, condition);
  }
  [[nodiscard]] Path split_at(Node* branch);
  // Says how likely the other path of the last split is.
  void weigh(const Path& otherwise, std::optional<float> probability) const;
  std::optional<float> probability_of(uint32_t target) const;
  // For a chain of tests with one way out. `require` takes what `split` returned. `exclude` goes on where the
  // test fails.
  void require(Vector<Path>& others, Path otherwise) const;
  void exclude(Vector<Path>& others, Path otherwise);
  // Merges another path of the same instruction into this one, and returns a phi for each pair of values.
  Nodes join(Path other, const Nodes& there, Nodes here);
  bool resume(Path path);
  void set_result(Node* value);
  // Gives the instruction's result, if any, and leaves for the next one.
  void finish(Node* value);
  void finish_with_boolean(Path otherwise, bool holds = true);
  void go_to(uint32_t offset);
  void branch_to(Path otherwise, int32_t sense, uint32_t target);
  void return_value(Node* value);
  void merge(Vector<Path> paths, uint32_t offset);
  uint32_t remaining_iterations(const LoopInfo& loop);
  bool unroll(const LoopInfo& loop);
  void enter_loop(const LoopInfo& loop);
  void close_loop();
  void visit_switch();
  void handle_exception(Node* call);

  // arithmetic.cpp
  Node* to_int32(Node* value, Accepts accepts = Accepts::Number);
  Node* truncate(Node* value, Accepts accepts = Accepts::Number);
  Node* to_float64(Node* value, Accepts accepts = Accepts::Number);
  Node* to_smi(Node* value) { return check(DeoptReason::NotASmi, Op::ToSmi, {value}); }
  Node* to_number(Node* value, uint8_t hints);
  Node* count_boolean(Node* value);
  Node* float_call(double (*function)(double, double), Node* left, Node* right);
  void check_type(Node* value, TypeTest test);
  bool trusts(int32_t hints) const;
  void visit_binary();
  Node* number_operation(Opcode operation, Node* left, Node* right, uint8_t hints);
  bool is_joined_again() const;
  void concatenate(Node* left, Node* right);
  void visit_unary();
  void visit_comparison();
  Path compare_numbers(Opcode comparison, Node* left, Node* right, uint8_t hints);
  Path compare_with_itself(Node* value);
  Node* intern_for_tests(Node* value, uint32_t length);
  Path compare_strictly(Node* left, Node* right);
  void order_by_first_character(Node* left, Node* right);
  bool compare_if_both(Node* left, Node* right, TypeTest type);

  // exact_products.cpp. Each gives null where it does not apply.
  Node* word_operation(mir::Opcode operation, Node* left, Node* right);
  Node* word_constant(int32_t value) { return emit(Op::IntToWord, {integer(value)}); }
  Node* as_word(Node* value, Node*& all_bits);
  Node* exact_word(Node* value);
  Node* divide_exactly(Node* dividend, Node* divisor, mir::Opcode wanted);
  Node* exact_quotient(Node* value);
  Node* exact_remainder(Node* dividend, Node* divisor);
  Node* truncate_exactly(Node* value);
  Node* floor_exactly(Node* value);

  // facts.cpp: maps.
  std::optional<Maps> known_maps(Node* object);
  bool has_stable_constant_map(const Node* object);
  bool has_only_type(Node* object, Type type);
  void learn_maps(Node* object, std::span<Map* const> maps, Node* guard = nullptr);
  // For a load that is safe from any object with the maps that this one is known to have.
  Node* guarded_by_maps(Node* load, const Node* object);
  static Node* guarded_by(Node* load, Node* guard);
  void check_maps(Node* object, const Maps& maps);
  [[nodiscard]] Path split_on_maps(Node* object, const Maps& maps);
  void change_map(Node* object, std::span<Map* const> from, Map* to);

  // properties.cpp: access cases.
  struct CaseGroup {
    const AccessCase* model;
    Maps maps;
    AccessShape shape;
  };
  struct PropertyAccess {
    PropertySite& site;
    Node* receiver;
    Node* key;
    Node* value = nullptr;
    Node* self = nullptr;  // What a getter gets, and for `instanceof` the value tested.
  };
  void visit_property();
  void access_property(const PropertyAccess& access);
  Vector<CaseGroup> usable_cases(const PropertyAccess& access, Vector<const AccessCase*> cases,
                                 bool& is_complete);
  Vector<const AccessCase*> cases_for_known_maps(const PropertyAccess& access);
  bool can_join(const CaseGroup& group, const AccessCase* other) const;
  Path guard_case(const PropertyAccess& access, const CaseGroup& group, bool is_last);
  void emit_case(const PropertyAccess& access, const CaseGroup& group);
  // Each finishes the instruction where it applies, and goes on elsewhere.
  void try_listed_field(const PropertyAccess& access);
  void try_present_element(const PropertyAccess& access);
  void access_generically(const PropertyAccess& access);
  void watch_namespace(const PropertyAccess& access);
  bool can_load_data(const PropertyAccess& access) const;
  void load_data(const PropertyAccess& access);
  Node* load_named(Node* object, const CaseGroup& group);
  Node* load_properties(Node* object);
  Node* load_field(Node* object, const Maps& maps, Value name);
  Node* load_cell(PropertyCell* cell);
  void store_cell(PropertyCell* cell, Node* value);
  Region region_of_field(Value name) { return graph_.regions.of_field(name.bits()); }
  Node* checked_for_field(Node* value, Representation representation);
  void store_field(Node* holder, const Map* map, uint32_t index, Node* value, StoreKind kind);
  void store_named(const PropertyAccess& access, const CaseGroup& group);
  void add_field(const PropertyAccess& access, const CaseGroup& group);
  void call_accessor(const PropertyAccess& access, const CaseGroup& group);
  void test_instance(Node* value, Node* prototype);
  void visit_global();

  // elements.cpp
  Node* load_elements(Node* object) {
    return guarded_by_maps(load(object, offsetof(JSObject, elements), Region::Elements, types::internal),
                           object);
  }
  Maps tagged_array_maps();
  Node* load_length(Node* array);
  Node* load_count(Node* cell);
  Node* check_bounds(Node* index, Node* length) {
    return check(DeoptReason::OutOfBounds, Op::CheckBounds, {index, length});
  }
  // Finishes the instruction with `missing_result` where the index is out of bounds, and goes on elsewhere.
  void finish_if_out_of_bounds(Node* index, Node* length, Node* missing_result);
  // The same if that is allowed, and otherwise a check, which it returns.
  Node* require_in_bounds(Node* index, Node* length, bool allows_missing);
  Node* load_fast_length(Node* view, size_t offset);
  Node* load_fast_element(Node* elements, Node* index, ElementsKind kind);
  Node* checked_for_elements(Node* value, ElementsKind kind);
  void store_fast_element(Node* elements, Node* index, Node* value, ElementsKind kind);
  Node* reserve_element(Node* object, Node* index, Growth growth);
  void load_element(Node* object, Node* key, AccessShape shape);
  void test_element(Node* object, Node* key, AccessShape shape);
  void store_element(Node* object, Node* key, Node* value, AccessShape shape);
  void access_typed_element(Node* view, Node* key, Node* value, AccessShape shape);
  Node* typed_operation(Op operation, Node* view, Node* index, Node* value, TypedAccess access);
  Node* load_present_element(Node* array, const Maps& maps, Node* index);
  void append(Node* array, Node* value, const Maps& maps);
  void append_suited(Node* array, Node* value, ElementsKind kind);
  void change_elements_kind(Node* object, Map* from, Map* to);
  Node* load_character(Node* string, Node* index);
  Node* character_to_string(Node* unit);

  // creation.cpp
  Node* allocate_object(const Map* map, Node* elements = nullptr);
  // The values suit the fields.
  Node* allocate_record(Map* map, const Nodes& values, Node* elements = nullptr);
  Node* allocate_elements(const Nodes& values, ElementsKind kind);
  Node* allocate_array(const Nodes& values, ElementsKind kind, size_t spare_room = 0);
  Node* allocate_roomy_array(ElementsKind kind);
  Node* remember_list(Node* list, Nodes values);
  // Null unless it is one of the intact lists.
  const Nodes* values_in(const Node* list) const;
  Node* allocate_context(Node* parent, const Nodes& slots);
  Node* outer_context(Node* context, int32_t depth);
  Node* guess_shared_context(Node* context, int32_t depth);
  Node* load_from_context(Node* context, size_t offset, Region region);
  Node* load_slot();
  Node* allocate_closure(const SharedFunction* shared, Node* context);
  Node* create_closure();
  Node* create_object();
  Node* create_array();
  Node* create_arguments();

  // calls.cpp
  void visit_call();
  void call(Invocation call);
  void finish_method_load(Node* method);
  void recall_facts(const Node* phi, const Node* choice, Node* object);
  bool speculate_on_callee(Invocation& call, SharedFunction*& shared);
  void call_function(const Invocation& call, SharedFunction* shared);
  void emit_call(const Invocation& call, const SharedFunction* shared);
  void emit_direct_call(const Invocation& call, SharedFunction* shared);
  const char* reason_not_to_inline(const Invocation& call, const SharedFunction* shared, double frequency);
  void inline_call(const Invocation& call, SharedFunction* shared, Node* constructed, double frequency,
                   const Maps& array_maps = {});
  Map* initial_map_for(Node* new_target, Type type = Type::Object);

  void visit_runtime_call();

  // builtins.cpp. Each returns false, having emitted nothing that matters, if it leaves the call as it is.
  bool inline_builtin(const Invocation& call, Builtin builtin);
  bool forward_call(const Invocation& call, Builtin builtin);
  bool inline_math(const Invocation& call, Builtin builtin);
  bool inline_string_method(const Invocation& call, Builtin builtin);
  bool inline_affix_test(const Invocation& call, Builtin builtin);
  bool inline_substring(const Invocation& call, Builtin builtin);
  bool inline_array_method(const Invocation& call, Builtin builtin);
  bool push_several(const Invocation& call, const Maps& maps);
  void pop(Node* array, ElementsKind kind);
  bool inline_array_loop(const Invocation& call, Builtin builtin);
  bool inline_array_search(const Invocation& call, Builtin builtin);
  bool inline_view_method(const Invocation& call, Builtin builtin);
  bool inline_collection_method(const Invocation& call, Builtin builtin);

  // bound_functions.cpp
  bool inline_bind(const Invocation& call, Builtin builtin);
  void call_unknown_bound_function(const Invocation& call);

  // spread.cpp
  bool expand_spread(RuntimeFunction function, const Nodes& values);
  bool append_array(Node* array, Node* source);
  bool pass_array_itself(Node* copy, Node* source);
  void copy_properties();
  bool copy_fields(Node* target, Node* source, Map* from);

  // value_builtins.cpp
  bool inline_value_function(const Invocation& call, Builtin builtin);
  Node* guess_with(Node* outcome);
  void test_own_property(Node* object, Node* key);
  void test_number(Node* value, Builtin test);
  bool finish_if_type(Node* value, TypeTest test);

  // iteration.cpp
  void open_iterator();
  void step_iterator();
  bool depend_on_plain_iteration();
  void step_list(const Nodes& values, size_t index);
  void step_array(const Maps& maps);
  void skip_iterator_close();
  void open_for_in();
  void open_plain_for_in();
  void step_for_in();
  void finish_step(Node* value);

  // generators.cpp
  void inline_resumption(Vector<Path> others, JSFunction* next, Resumption kind, Node* generator, Node* sent);
  bool inline_generator_method(const Invocation& call, Builtin builtin);
  void step_generator();
  Node* allocate_generator(Node* closure);
  bool expand_resumption(RuntimeFunction function, const Nodes& values);
  void resume_generator();
  void suspend_generator();

  // builtin_iterators.cpp. Each `step_` gives the value, or the two of a pair, and adds to `others` where it
  // does not apply.
  void step_unobservably(int32_t kinds);
  bool require_iterator(Vector<Path>& others, Intrinsic prototype, Builtin next, Type type);
  Nodes step_string(Vector<Path>& others);
  Nodes step_array_entries(Vector<Path>& others);
  Nodes step_array_iterator(Vector<Path>& others, Node* iterator, IterationKind kind);
  bool inline_iterator_method(const Invocation& call, Builtin builtin);
  template <typename Iterator, typename Table>
  Nodes step_collection(Vector<Path>& others, bool gives_pairs);
  Nodes step_by_helper(bool gives_pairs);
  Node* load_position(Node* holder, int32_t offset);
  void advance(Node* iterator, int32_t offset, Node* position);

  // bigints.cpp
  // The low 64 bits of a BigInt, and whether they are all of it as an unsigned number.
  struct LowWord {
    Node* bits;
    bool is_whole;
  };
  Node* bigint_operation(Opcode operation, Node* left, Node* right);
  LowWord low_word(Node* bigint);
  Node* box_word(Node* word, Signedness signedness);
  bool inline_bigint_function(const Invocation& call, Builtin builtin);

  Isolate& isolate_;
  Graph& graph_;
  Code* code_;
  HeapView heap_;
  const Routines& routines_;
  Scope* scope_ = nullptr;
  Path path_;
  SortedMap<const Bytecode*, std::unique_ptr<Liveness>> livenesses_;
  SortedMap<const SharedFunction*, std::unique_ptr<ExecutionCounts>> counts_;
  // What a new context or closure was made with. These fields never change.
  HashMap<const Node*, Node*> contexts_of_;
  HashMap<const Node*, SharedFunction*> functions_of_;
  // For a phi of functions: the facts on each way into it.
  HashMap<const Node*, Vector<Vector<MapFact>>> facts_behind_;
  HashMap<const Node*, Nodes> lists_;  // What each of Path::intact_lists was made with.
  // The context of a function with several closures, and what it is in one of them.
  const Node* varying_context_ = nullptr;
  Value example_context_;
  HashMap<const Node*, Node*> string_checks_;  // The latest of each value.
  HashMap<const Node*, Node*> typeof_operands_;
  // The string literals that a value has been compared with.
  struct LiteralTests {
    uint32_t count = 0;
    InternedLengths interned{};
    Nodes nodes;  // Those that intern it.
  };
  HashMap<const Node*, LiteralTests> literal_tests_;
  // A key that `for…in` gives: its number in the list, and the map that the list belongs to, if any.
  struct ListedKey {
    Node* index;
    Node* guard;
  };
  HashMap<const Node*, ListedKey> listed_keys_;
  HashMap<const Node*, LowWord> low_words_;
  HashMap<const Node*, std::pair<Node*, Node*>> divisions_;  // As they were before folding.
  HashSet<const Node*> split_products_;  // The sums that have been checked to be exact somewhere.
  Nodes strings_to_join_;                // Between the two instructions that join three.
  uint32_t inlined_size_ = 0;
  bool is_in_builtin_ = false;  // It is being inlined, on guesses about its arguments.
  bool enters_loop_ = false;
};

}  // namespace i6::internal::ir
