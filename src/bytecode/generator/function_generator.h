// The state of generating one function, and its parts by file. Only this folder includes it.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "bytecode/builder.h"
#include "bytecode/generator/generator.h"
#include "bytecode/runtime_functions.h"
#include "syntax/ast.h"

namespace i6::internal {

// Generates some code. It borrows a lambda for the length of a call.
class Emitter {
 public:
  template <typename Lambda>
  Emitter(const Lambda& lambda)
      : lambda_(&lambda), call_([](const void* erased) { (*static_cast<const Lambda*>(erased))(); }) {}

  void operator()() const { call_(lambda_); }

 private:
  const void* lambda_;
  void (*call_)(const void*);
};

class FunctionGenerator {
 public:
  FunctionGenerator(const FunctionLiteral& function, SharedFunction* shared, GeneratorHost& host);

  // Null if it had to give up.
  Bytecode* generate();

 private:
  using Arguments = std::initializer_list<BytecodeBuilder::Argument>;
  using Operands = std::vector<Operand>;

  // For an object that starts empty, or whose size only run time can tell.
  static constexpr size_t default_spare_fields = 4;

  enum class RegisterUse : uint8_t { Temporary, Variable, AssignedVariable };
  // Whether a target is being given its first value.
  enum class Binding : uint8_t { Initialize, Assign };
  enum class Read : uint8_t { Value, ForTypeOf, ForCall };
  enum class Access : uint8_t { Once, ReadThenWrite };
  enum class Protocol : uint8_t { Sync, Async };

  // Frees the registers that were allocated during its life.
  class RegisterScope {
   public:
    explicit RegisterScope(FunctionGenerator& generator)
        : registers_(generator.registers_), size_(registers_.size()) {}
    RegisterScope(const RegisterScope&) = delete;
    RegisterScope& operator=(const RegisterScope&) = delete;
    ~RegisterScope() {
      I6_ASSERT(registers_.size() >= size_);
      registers_.resize(size_);
    }

    bool owns(Operand operand) const { return operand.encoded >= static_cast<int32_t>(size_); }

   private:
    std::vector<RegisterUse>& registers_;
    size_t size_;
  };

  struct ActiveContext {
    const Scope* scope;
    Register holder;
  };

  struct SlotAddress {
    Register context;
    uint32_t depth;
    uint32_t slot;
  };

  // Something that can be read or assigned, with its parts evaluated.
  struct Reference {
    enum class Kind : uint8_t { Variable, Dynamic, Named, Keyed, Super, PrivateMethod, Invalid };

    Kind kind;
    const Node* node;
    Register object{};  // Dynamic: what has the binding, or undefined. Super: where the search starts.
    Operand key{};
    Register receiver{};  // Of a call through the reference.
  };

  struct Iterator {
    Register object;
    Register next;
    Protocol protocol;
    uint32_t position;
  };

  // A way to leave statements early.
  struct Exit {
    enum class Kind : uint8_t { Break, Continue, Return };

    Kind kind;
    const Node* statement;  // Null for a return.
    Label label{};
  };

  // Code that cannot be left without cleaning up. Exits from it go to labels that its owner binds.
  struct Guard {
    Register value;  // What is being returned or thrown.
    BytecodeBuilder::Range range{};
    std::vector<Exit> exits{};
  };

  // Either where an exit ends, or a guard in its way.
  struct Control {
    Exit exit;
    Guard* guard = nullptr;
  };

  // The Switch that sends a resumed generator on, at the function's entry or at a loop's header.
  struct ResumeDispatch {
    BytecodeBuilder::JumpTable table;
    Label header;
  };

  // emitting.cpp: registers, constants and short sequences.
  Register new_register(RegisterUse use = RegisterUse::Temporary);
  // `result` if it may hold intermediate values, or else a new register.
  Register scratch(Register result);
  Register to_register(Operand operand);
  Register copy_of(Operand operand);
  // The operand, or a copy if it is a variable that code to come may assign.
  Operand preserve(Operand operand, bool may_be_assigned);
  Operand constant(Value value) { return builder_.constant(value); }
  Operand undefined() { return constant(Value::undefined()); }
  Operand hole() { return constant(Value::hole()); }
  Operand boolean(bool truth) { return constant(Value::boolean(truth)); }
  Operand smi(auto number) { return constant(Value::smi(static_cast<int64_t>(number))); }
  Operand number(double value) { return constant(make_number(heap_, value, Generation::Old)); }
  // What was allocated. If that failed, so does the generator, and it goes on with the empty string.
  Value or_fail(Completion<Value> allocated);
  Value intern(Text text);
  Operand string(Text text) { return constant(intern(text)); }
  Operand string(const Name* name) { return string(name->text); }
  Operand list_constant(std::span<const Value> values);
  // A name as a property key: a number if it spells an index.
  Operand key_constant(const Name* name);
  bool is_name(Operand key) const;
  void emit(Opcode opcode, Arguments arguments, std::span<const Operand> list = {}) {
    builder_.emit(opcode, arguments, list);
  }
  void at(const Node* node) { builder_.set_position(node->position); }
  Label new_label() { return builder_.new_label(); }
  void bind(Label label) { builder_.bind(label); }
  void move(Register result, Operand source);
  void jump(Label target) { emit(Opcode::Jump, {target}); }
  void jump_if_same(Register source, Value other, bool sense, Label target);
  void jump_if_type(Register source, TypeTest test, bool sense, Label target);
  void call(Register result, Register callee, std::initializer_list<Operand> values);
  Register call_runtime(Register result, RuntimeFunction function, std::initializer_list<Operand> arguments);
  void call_runtime(RuntimeFunction function, std::initializer_list<Operand> arguments);
  void throw_fault(Fault fault, std::initializer_list<Operand> details = {});
  void require_object(Register value, Fault fault);
  // Every recursion asks this first.
  bool must_stop();

  // functions.cpp
  void allocate_frame();
  void generate_function();
  void generate_default_constructor();
  void generate_module_instantiation();
  void bind_implicit_variables();
  void create_arguments();
  void bind_parameters();
  void generate_body();
  void emit_return(Operand result);
  void return_from_derived_constructor(Operand result);
  Register create_closure(const FunctionLiteral* function, Register result, Register home = {},
                          size_t field_count = 0);

  // scopes.cpp
  void allocate_registers(Scope* scope);
  void enter_scope(Scope* scope);
  void leave_scope(const Scope* scope, Scope* outer);
  void create_context(const Scope* scope);
  void clone_context(const Scope* scope);
  void hoist_functions(const Scope* scope);
  void declare_outside(const Scope* scope);
  void in_scope(Scope* scope, Emitter body);
  void in_allocated_scope(Scope* scope, Emitter body);
  void with_disposal(const Scope* scope, Emitter body);
  void dispose_resources(Disposal disposal);
  Register current_context() const;
  SlotAddress address_of(const Variable* variable) const;

  // variables.cpp
  std::optional<Operand> direct_variable(const Identifier* identifier);
  Register load_slot(const Variable* variable, Register result, uint32_t offset = 0);
  void store_slot(const Variable* variable, Operand source, uint32_t offset = 0);
  Register load_unchecked(const Variable* variable, Register result);
  // The variable's own register, or a new one to compute its value in.
  Register load_target(const Variable* variable);
  Operand load_variable(const Identifier* identifier, Register result, Read read = Read::Value);
  void check_initialized(const Identifier* identifier, Register source);
  void write_variable(const Variable* variable, Operand source);
  void initialize_variable(const Identifier* identifier, Operand source);
  void assign_variable(const Identifier* identifier, Operand source);
  // The target's own register, if storing to it is just writing that.
  Register register_of(const Node* target, Binding binding) const;
  bool is_dynamic(const Identifier* identifier) const;
  const Scope* next_dynamic_scope(const Scope* scope, const Identifier* identifier) const;
  Reference resolve_dynamically(const Identifier* identifier);
  const Variable* caller_variable_object() const;

  // references.cpp
  Reference reference(const Node* node, bool value_may_assign, Access access = Access::Once);
  Reference member_reference(const Member* member, Register object, bool value_may_assign);
  Reference super_reference(const Member* member, bool value_may_assign);
  void convert_key_once(Reference& target);
  Operand load(const Reference& source, Register result, Read read = Read::Value);
  void store(const Reference& target, Operand source);
  void note_field(const Member* member);
  void get_property(Register result, Register object, Operand key);
  Operand assignment(const Binary* node, Register result);
  Operand logical_assignment(const Binary* node, Register result);
  // `result` does not exist if the value is not needed.
  Operand update(const Unary* node, Register result);
  Operand deletion(const Node* operand, Register result);
  Operand delete_variable(const Identifier* identifier, Register result);

  // expressions.cpp
  // Returns a constant, a variable's register, or `hint`; without a hint, a new register instead. If the
  // hint is a variable, it is written only when nothing else is left to do.
  Operand value(const Node* node, Register hint = {});
  Register value_in_register(const Node* node, Register hint = {});
  void value_into(const Node* node, Register result) { move(result, value(node, result)); }
  void effect(const Node* node);
  // The operand for a node that takes no instructions.
  std::optional<Operand> direct_operand(const Node* node);
  Operand evaluate(const Node* node, Register result);
  Operand typeof_operand(const Node* node, Register result);
  Operand unary(const Unary* node, Register result);
  Operand binary_chain(const Binary* node, Register result);
  Operand binary(const Binary* node, Operand left, Register result);
  Operand arithmetic(Token op, Operand left, Operand right, Register result);
  std::optional<Operand> fold(Opcode operation, Operand left, Operand right);
  Operand logical(const Binary* node, Register result);
  Operand conditional(const Conditional* node, Register result);

  // conditions.cpp
  // Jumps if the node's truth equals `sense`.
  void branch(const Node* node, bool sense, Label target);
  void branch_on_value(Operand source, bool sense, Label target);
  void branch_on_logical(const Binary* node, bool sense, Label target);
  void branch_on_typeof(const Binary* node, bool sense, Label target);
  void branch_on_comparison(const Binary* node, Operand left, bool sense, Label target);
  void branch_on_equality(Opcode opcode, Operand left, Operand right, bool sense, Label target);
  void short_circuit(Token op, Register left, Label target);
  Operand boolean_of(const Node* test, Register result);
  // Gives false where control is, and true at `if_true`.
  Operand materialize_boolean(Label if_true, Register result);
  static std::vector<const Node*> operands_of(const Binary* logical);
  static bool is_comparison(Token op) { return op >= Token::Equal && op <= Token::GreaterEqual; }
  // Whether the node gives a boolean that is made by jumping. It may miss some.
  static bool is_test(const Node* node);
  // As in `typeof x === "string"`.
  static bool is_typeof_test(const Binary* node);

  // calls.cpp
  // If `receiver` exists and the node is a member, it gets the object.
  Operand chain(const Node* node, Register result, Register receiver = {});
  Operand optional_chain(const Unary* node, Register result, Register receiver = {});
  Operand callee_and_receiver(const Node* node, Register result, Operand& receiver);
  void skip_if_nullish(Register source);
  void finish_optional_chain(Label outer_end, Register result, Operand if_skipped, Register receiver = {});
  void emit_call(const Call* node, Register callee, Operand receiver, Register result);
  Register resolve_eval(const Call* node, Register callee, Operand source);
  void emit_construct(const Call* node, Register callee, Register new_target, Register result);
  void append_values(NodeList nodes, Operands& values);
  Operand construct(const Call* node, Register result);
  Operand super_call(const SuperCall* node, Register result);
  Operand runtime_expression(const Call* node, Register result);

  // literals.cpp
  Operand bigint_literal(const StringLiteral* node);
  Operand template_literal(const TemplateLiteral* node, Register result);
  Operand template_object(const TemplateLiteral* node, Register result);
  // The value of a primitive literal other than a BigInt, or of a negated number.
  Value constant_value(const Node* node);
  void append_constants(Register array, NodeList constants);
  void define_constants(Register object, NodeList properties);
  Register array_literal(NodeList items, Register result);
  Operand object_literal(const ListNode* node, Register result);
  void create_object(Register result, std::span<const Name* const> names, NodeList field_values,
                     size_t spare);
  void define_property(const Property* property, Register object);
  Operand property_key(const Property* property);
  // The value of a property, which gets its name from `key` if it is a function without one.
  Operand named_value(const Property* property, Operand key, Register home);

  // classes.cpp
  Operand class_literal(const ClassLiteral* node, Register result, std::optional<Operand> name = {});
  void define_members(const ClassLiteral* node, Register constructor, Register prototype);
  void create_private_names(const ClassLiteral* node, Register constructor);
  void define_member(const Property* member, Register home);
  void generate_class_initializer();
  void define_field(const Property* field);
  void require_new();
  void initialize_instance(Register instance, Register constructor);
  void check_brand(const Reference& member);
  Operand load_private_method(const Reference& source, Register result);
  void store_private_method(const Reference& target, Operand source);
  Operand private_in(const Binary* node, Register result);

  // patterns.cpp
  void bind_target(const Node* target, Operand source, Binding binding, const Node* subject = nullptr);
  void bind_element(const Node* element, Binding binding, Register& slot, Emitter fetch);
  void apply_default(const Node* initializer, Register slot);
  void bind_object_pattern(const ListNode* pattern, Register source, Binding binding);
  bool bind_plain_array_pattern(const ListNode* pattern, const Iterator& iterator, Binding binding);
  void bind_array_pattern(const ListNode* pattern, const Iterator& iterator, Binding binding);
  void collect_rest(const Iterator& iterator, Register done, Register result);

  // iteration.cpp
  Iterator new_iterator(Protocol protocol, const Node* subject);
  void get_iterator(const Iterator& iterator, Register source);
  void open_iterator(const Iterator& iterator, Register source);
  // `result` does not exist if the value is not needed.
  void step_iterator(const Iterator& iterator, Register result, Label done);
  void call_return_method(const Iterator& iterator, Register result, Label if_absent);
  void close_iterator(const Iterator& iterator);
  void close_iterator_and_throw(const Iterator& iterator, Register exception);
  // Closes it, unless the register `done` exists and is true, on each way out of the guard.
  void close_on_exits(const Iterator& iterator, const Guard& guard, Register done = {});
  Register loop_subject(const ForEach* node);

  Register loop_item(const ForEach* node);
  void loop_iteration(const ForEach* node, Register item);
  void for_in_statement(const ForEach* node);
  void for_of_statement(const ForEach* node);

  // statements.cpp
  void statements(NodeList nodes);
  void statement(const Node* node);
  void declaration(const Declaration* node);
  void bind_declared(DeclarationKind kind, const Node* target, Operand source, const Node* subject = nullptr);
  void copy_out_function(const FunctionDeclaration* node);
  void if_statement(const Conditional* node);
  void loop_statement(const Loop* node);
  void switch_statement(const Switch* node);
  bool emit_jump_table(const Switch* node, Register discriminant, std::span<const Label> labels,
                       Label otherwise);
  void with_statement(const With* node);
  void return_statement(const Unary* node);
  void return_value_of(const Node* node);
  void clear_completion();

  // control.cpp
  Label begin_loop();
  void end_loop(Label header);
  // Binds the exit's label after the body.
  void with_exit(Exit::Kind kind, const Node* statement, Emitter body);
  void with_exit_to(Exit exit, Emitter body);
  void take_exit(Exit exit, Operand result);
  void guarded(Guard& guard, Emitter body);
  void try_catch(Register exception, Emitter body, Emitter handler);
  void try_finally(Emitter body, Emitter finalizer);
  void try_statement(const Try* node);
  void catch_clause(const Try* node);

  // suspension.cpp
  bool is_resumable() const { return traits_.is_async || traits_.is_generator; }
  bool is_async_function() const { return traits_.is_async && !traits_.is_generator; }
  void dispatch_resumption();
  void create_generator(RuntimeFunction function);
  void suspend(Operand source);
  Register await(Operand source, Register result);
  Operand yield(const Unary* node, Register result);
  Operand yield_star(const Unary* node, Register result);
  void forward_to_delegate(const Iterator& iterator, Register received, Register mode, Register result);

  Heap& heap_;
  const FunctionLiteral& function_;
  const FunctionTraits traits_;
  SharedFunction* shared_;
  GeneratorHost& host_;
  BytecodeBuilder builder_;

  std::vector<RegisterUse> registers_;  // Those in use.
  BytecodeBuilder::FrameShape frame_{};
  Scope* scope_ = nullptr;
  std::vector<ActiveContext> contexts_;
  uint32_t dynamic_scopes_ = 0;  // How many of the scopes around have an `object`.
  std::vector<Control> controls_;
  std::vector<const Node*> links_;        // Of the chains being generated.
  std::vector<const Name*> field_names_;  // What the function assigns to `this`.
  Label chain_end_;                       // Where a `?.` skips to.
  Register completion_;                   // The value of a script or an eval so far.
  Register resources_;                    // Of the innermost scope with `using`.
  Register derived_result_;
  Label bad_derived_result_;
  Register generator_;
  Register resume_point_;
  std::vector<ResumeDispatch> dispatches_;
  int32_t resume_point_count_ = 0;
  bool is_strict_;
  bool has_failed_ = false;
};

}  // namespace i6::internal
