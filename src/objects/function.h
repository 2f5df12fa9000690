// Functions, and the code behind them. All of these but JSFunction are born old and never move.
#pragma once

#include "objects/js_object.h"

namespace i6::internal {

struct SharedFunction;

// One piece of source text.
struct Script : Record {
  Field<String> source;  // Flat.
  Field<Value> name;     // A string, or undefined.
  Field<Value> realm;
  Field<Value> module;       // The module that it is, or that its direct eval ran in; or zero.
  Field<Value> eval_origin;  // For eval and new Function, the calling SharedFunction; or zero.
  Field<Value> eval_position;
  Field<ByteArray> line_starts;  // Computed on demand, and kept if there is memory to spare.

  struct Location {
    uint32_t line;    // From 1.
    uint32_t column;  // From 1.
    uint32_t line_start;
    uint32_t line_end;
  };
  Location locate(uint32_t position);
  // Slow unless `locate` has been called before.
  Location locate_without_allocating(uint32_t position) const;
};

// Instructions in [begin, end) that throw go to `target`. Inner ranges come first.
struct Handler {
  uint32_t begin;
  uint32_t end;
  uint32_t target;
};

// What a function's unboxed entry takes and gives. The first caller that wants one decides, for good.
struct UnboxedSignature {
  uint8_t double_parameters : 7;  // A bit for each.
  bool returns_double : 1;

  bool is_decided() const { return double_parameters != 0; }
  bool takes_double(size_t parameter) const { return ((double_parameters >> parameter) & 1) != 0; }
};

// The instructions of one function (bytecode/instructions.h). Offsets into them count operand-sized units.
struct Bytecode : ArrayOf<Bytecode, StaticMap::Bytecode> {
  static constexpr Layout cell_layout{.fixed_size = 64, .tagged_end = 36, .item_size = 1};

  Field<FixedArray> constants;  // Old cells and Smis, last first: see `constant`.
  Field<FixedArray> feedback;   // The words of all sites, zero at first.
  Field<ByteArray> handlers;
  Field<ByteArray> positions;        // See bytecode/source_positions.h.
  Field<SharedFunction> function;    // Set when it first runs.
  Field<ByteArray> site_histories;   // See optimizer/site_history.h.
  Field<ByteArray> saved_registers;  // See bytecode/saved_registers.h.
  uint32_t call_count;               // In the lower tiers. It may wrap.
  uint32_t register_count;
  uint32_t parameter_count;  // Registers that are filled from the arguments, after the context and `this`.
  uint32_t local_count;      // Registers after those that start as undefined. The rest start as garbage.
  int32_t unboxed_entry;     // From the cage's base, or zero: see runtime/calls/frame.h.
  UnboxedSignature signature;
  bool is_wide;              // Units are 32 bits rather than 16.
  bool uses_arguments;       // Has CreateArguments or CreateRest.
  bool exposes_arguments;    // Of a plain sloppy function: `f.arguments` gives them to whoever it calls.
  uint8_t seen_calls;        // The low bits of `call_count` at the last major collection.
  uint8_t idle_collections;  // Major ones in a row that saw no call.

  // Whether its frames must be able to find the caller's list of values.
  bool keeps_arguments() const { return uses_arguments || exposes_arguments; }

  uint8_t* units() const { return &at_byte<uint8_t>(cell_layout.fixed_size); }
  uint32_t unit_count() const { return length() / (is_wide ? 4 : 2); }
  // `operand` is negative: -1 names the first constant.
  Value constant(int32_t operand) const { return constants->get(constants->length() + operand); }
  const Handler* find_handler(uint32_t offset) const;
};

// A run of machine code. The memory is freed when this cell dies.
struct Code : CellOf<StaticMap::Code> {
  enum class Kind : uint8_t { Stub, Baseline, Optimized, RegExp };
  static constexpr Layout cell_layout{.fixed_size = 28, .tagged_end = 16};

  Field<FixedArray> constants;  // Cells that the code embeds.
  Field<SharedFunction> function;
  Field<Value> data;  // For its tier.
  int32_t start;      // From the cage's base.
  uint32_t size;
  Kind kind;
  bool is_invalid;  // An assumption has failed.

  // Still without code: see CodeSpace::install.
  static Code* create(Heap& heap, Kind kind) {
    auto* code = heap.allocate<Code>(own_map, sizeof(Code), Generation::Old);
    code->kind = kind;
    return code;
  }
};

// Built-ins that the compilers know (runtime/realms/builtin_identities.h).
enum class Builtin : uint16_t;

// What all closures of one function have in common. It belongs to one realm.
struct SharedFunction : CellOf<StaticMap::SharedFunction> {
  enum Flag : uint32_t {
    IsNative = 1 << 0,
    IsStrict = 1 << 1,
    IsConstructor = 1 << 2,
    IsClassConstructor = 1 << 3,
    // `new` allocates no receiver, and expects an object back: derived and native constructors.
    CreatesOwnReceiver = 1 << 4,
    IsGenerator = 1 << 5,
    IsAsync = 1 << 6,
    IsArrow = 1 << 7,
    IsTopLevel = 1 << 8,  // The code of a script, module or eval.
    IsHiddenFromTraces = 1 << 9,
    NeverOptimize = 1 << 10,
    CoercesThis = 1 << 11,  // It has been called with a primitive as `this`.
    HasBudget = 1 << 12,
    ServesManyClosures = 1 << 13,       // Its optimized code must not assume one context.
    SharesNoContext = 1 << 14,          // Nor that its closures have an outer context in common.
    IsMarkedForOptimization = 1 << 15,  // At its next call or loop, without waiting.
    IsStuckInLoop = 1 << 16,            // A loop went on running after the function was optimized.
    // Bytecode that the optimizer inlines for a built-in, which is its closure's context.
    IsSelfHosted = 1 << 17,
    KeepsBytecode = 1 << 18,  // Optimized code or a template object depends on it.
    IsWarm = 1 << 19,         // It gets baseline code with the next function that does.
  };
  static constexpr Layout cell_layout{.fixed_size = 80, .tagged_end = 48};

  Field<Value> realm;
  Field<Map> closure_map;      // Null until the first closure is made.
  Field<Value> name;           // The `name` property: a string.
  Field<Value> inferred_name;  // For traces of anonymous functions: a string, or zero.
  Field<Script> script;        // Null for a native function.
  Field<Value> outer_scope;    // For the compiler: the scopes around the function.
  Field<Value> parse_data;     // For the compiler: what the first parse found out about inner functions.
  Field<Bytecode> bytecode;    // Null until the first call.
  Field<Code> baseline_code;
  Field<Code> optimized_code;
  Field<Value> other_entries;  // A GrowingList of optimized Code: for running loops, and the unboxed entry.
  int32_t entry;               // Where generated code calls, from the cage's base.
  union {
    int32_t direct_entry;  // The same for a direct call: see runtime/calls/frame.h.
    int32_t native;        // The NativeFunction, anchored (base/system/anchor.h).
  };
  union {
    int32_t budget;  // Runs down as the function executes. Below zero, it asks for the next tier.
    Builtin builtin;
  };
  uint32_t source_start;  // What Function.prototype.toString shows.
  uint32_t source_end;
  uint32_t flags;
  uint16_t length;
  uint8_t syntax_kind;           // For the compiler.
  uint8_t deoptimization_count;  // How often its optimized code has been discarded because a check failed,
  uint8_t invalidation_count;    // and how often for another reason.
  uint8_t closure_count;         // Stops at two.
  uint8_t expected_fields;       // A guess at how many properties a constructor adds.

  bool is(Flag flag) const { return (flags & flag) != 0; }
  // Whether it is a plain sloppy function, whose `caller` and `arguments` tell about its latest running call.
  bool exposes_calls() const { return (flags & (IsConstructor | IsNative | IsStrict)) == IsConstructor; }
  // For any other function it is undefined. A suspended call is resumed with its generator as new.target.
  bool takes_new_target() const { return (flags & new_target_flags) != 0; }
  static constexpr uint32_t new_target_flags = IsConstructor | IsGenerator | IsAsync | IsTopLevel;
  bool has_machine_code() const { return entry > native_entry; }

  // Every code space starts with the stubs that call functions without machine code.
  static constexpr int32_t interpreter_entry = cage::code_offset;
  static constexpr int32_t native_entry = cage::code_offset + 128;
  static constexpr int32_t adapter_entry = cage::code_offset + 512;  // For direct calls.

  static SharedFunction* create(Heap& heap, Value realm, uint32_t flags);
};

// Every object that can be called has a SharedFunction here, so that a call needs no cases.
struct JSCallable : JSObject {
  Field<SharedFunction> shared;

  static bool matches(const HeapObject* cell) { return cell->map()->is(Map::IsCallable); }
};

// A function written in JavaScript, a built-in, or a bound function.
struct JSFunction : ObjectOf<Type::Function, JSCallable> {
  Field<Value> context;  // The enclosing Context, or whatever a native function captured.
  Field<Map>
      initial_map;  // Of the objects that `new` creates. Null until needed, and after `prototype` changes.

  I6_INLINE static JSFunction* create(Heap& heap, const SharedFunction* shared, Value context) {
    auto* function = heap.allocate<JSFunction>(shared->closure_map.value());
    function->properties.initialize(empty_array);
    function->elements.initialize(empty_array);
    function->shared.initialize(shared);
    function->context.initialize(context);
    return function;
  }
};

struct JSProxy : ObjectOf<Type::Proxy, JSCallable> {
  static constexpr ElementsKind initial_elements_kind = ElementsKind::Dictionary;

  Field<JSObject> target;   // Null once revoked.
  Field<JSObject> handler;  // Null once revoked.
};

// A suspended call: a generator, an async function, an async generator, or a module's body.
struct JSGenerator : JSObject {
  enum class State : uint8_t { SuspendedStart, SuspendedYield, Executing, Completed, AwaitingReturn };
  enum class ResumeMode : uint8_t { Next, Throw, Return };

  Field<JSFunction> function;
  Field<FixedArray> registers;  // As many as the function has.
  Field<Value>
      resume_point;  // Set by Suspend: a Smi. `running` from Resume on, and so after a return or throw.
  Field<Value> suspend_offset;  // Of the last Suspend, for traces.
  Field<Value> sent_value;
  Field<Value> resume_mode;
  Field<Value> state;
  Field<Value> promise_or_queue;  // An async function's promise, or an async generator's requests.

  static constexpr Value running = Value::smi(-1);

  static bool matches(const HeapObject* cell) {
    return cell->map()->type >= Type::Generator && cell->map()->type <= Type::AsyncGenerator;
  }
};

static_assert(sizeof(Bytecode) == Bytecode::cell_layout.fixed_size &&
              sizeof(Code) == Code::cell_layout.fixed_size &&
              sizeof(SharedFunction) == SharedFunction::cell_layout.fixed_size);

}  // namespace i6::internal
