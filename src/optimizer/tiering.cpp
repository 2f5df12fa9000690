#include "optimizer/tiering.h"

#include "base/system/system_memory.h"
#include "baseline/baseline.h"
#include "codegen/code_space.h"
#include "interpreter/interpreter.h"
#include "objects/observer.h"
#include "objects/weak_list.h"
#include "optimizer/compiler_thread.h"
#include "optimizer/deopt/deoptimizer.h"
#include "optimizer/deopt/optimized_frame.h"
#include "optimizer/graph_builder/graph_builder.h"
#include "optimizer/pretenuring.h"
#include "optimizer/weak_constants.h"

namespace i6::internal {
namespace {

// Compiling baseline code takes about as long as interpreting this much, plus so many runs of the function.
constexpr int32_t baseline_fixed_cost = 4000;
constexpr int32_t runs_before_baseline = 16;
// The same for optimized code, against running baseline code. On the script's own thread it costs more.
constexpr int32_t optimizer_fixed_cost = 120000;
constexpr int32_t runs_before_optimizing = 1600;
constexpr int doublings_without_thread = 1;
// Between looks at whether a compilation has finished.
constexpr int32_t waiting_budget = 20000;

constexpr uint32_t max_optimized_size = 300000;
constexpr uint32_t max_optimized_registers = 4000;
// About what the optimizer needs, in the worst case, which has to fit under the heap limit.
constexpr size_t compiler_bytes_per_unit = 600;
constexpr size_t compiler_bytes_per_unit_and_register = 6;
// The estimate is for the worst case, and asking the system for each hot function would slow the script.
constexpr size_t ordinary_compiler_bytes = size_t{32} << 20;
constexpr size_t max_compiler_bytes = size_t{512} << 20;
// Each failed check teaches something, so they come to an end. At worst the function then runs in baseline
// code for about as long as compiling it takes. Nothing bounds the other discards, so their wait goes on
// growing.
constexpr int max_doublings_for_failed_checks = 5;
constexpr int max_doublings = 12;
constexpr int discards_per_doubling = 3;
// With the flags that test the optimizer.
constexpr int max_forced_discards = 30;

CompilationQueue& queue_of(Isolate& isolate) { return isolate.service<CompilationQueue>(Service::Optimizer); }

bool can_optimize(Isolate& isolate, const SharedFunction* function) {
  const Bytecode* bytecode = function->bytecode;
  if (isolate.flags.no_opt || function->is(SharedFunction::NeverOptimize) ||
      bytecode->unit_count() > max_optimized_size || bytecode->register_count > max_optimized_registers)
    return false;
  const size_t bytes_per_unit =
      compiler_bytes_per_unit + (bytecode->register_count * compiler_bytes_per_unit_and_register);
  const size_t bytes = bytecode->unit_count() * bytes_per_unit;
  if (bytes > std::min(isolate.room(), max_compiler_bytes)) return false;
  if (bytes > ordinary_compiler_bytes && !system_has_room(bytes)) return false;
  return isolate.flags.opt_limit == 0 || isolate.optimized_count < isolate.flags.opt_limit;
}

void count_discard(SharedFunction* function, Discard cause) {
  uint8_t& count =
      cause == Discard::FailedCheck ? function->deoptimization_count : function->invalidation_count;
  if (count < UINT8_MAX) ++count;
}

void wait_to_optimize(SharedFunction* function) {
  const Flags& flags = function->heap().flags;
  const int64_t size =
      std::max<int64_t>(entry_cost(function->bytecode), function->bytecode->unit_count() / 8);
  // Code that keeps being thrown away is made less and less often.
  const int doublings =
      std::min(function->deoptimization_count / discards_per_doubling, max_doublings_for_failed_checks) +
      (function->invalidation_count / discards_per_doubling) +
      (flags.single_threaded ? doublings_without_thread : 0);
  const int64_t budget = (optimizer_fixed_cost + (size * runs_before_optimizing))
                         << std::min(doublings, max_doublings);
  function->budget = flags.always_opt ? 0 : static_cast<int32_t>(std::min<int64_t>(budget, INT32_MAX));
  function->flags &= ~SharedFunction::IsStuckInLoop;
}

Code* find_code(const SharedFunction* function, EntryPoint wanted) {
  if (wanted == EntryPoint::main()) return function->optimized_code;
  for (const Value entry : GrowingList::values(function->heap(), function->other_entries)) {
    Code* code = entry.is_cleared() ? nullptr : entry.as<Code>(function->heap());
    if (code != nullptr && DeoptData::of(code)->entry() == wanted) return code;
  }
  return nullptr;
}

enum class Timing : uint8_t { InBackground, AtOnce };

void request_compilation(Isolate& isolate, JSFunction* function, EntryPoint entry, Timing timing);

// A function gets its unboxed entry once it is optimized itself, and some caller has asked for one.
void request_unboxed_entry(Isolate& isolate, JSFunction* closure, Timing timing) {
  const SharedFunction* function = closure->shared;
  if (function->optimized_code != nullptr && function->bytecode->signature.is_decided() &&
      can_optimize(isolate, function))
    request_compilation(isolate, closure, EntryPoint::unboxed(), timing);
}

void install(Isolate& isolate, Compilation& compilation, Timing timing) {
  SharedFunction* function = compilation.function();
  Code* code = compilation.install();
  if (code == nullptr) {
    count_discard(function, Discard::Invalidated);
    wait_to_optimize(function);
    return;
  }
  if (compilation.entry() == EntryPoint::main()) {
    if (function->optimized_code != nullptr)
      forget_optimized_code(function->optimized_code, Discard::Invalidated);
    function->optimized_code = code;
    function->entry = compilation.general_entry();
    if (has_direct_entry(function->bytecode)) function->direct_entry = compilation.direct_entry();
    request_unboxed_entry(isolate, compilation.closure(), timing);
  } else {
    if (compilation.entry().is_loop()) function->budget = 0;
    if (compilation.entry() == EntryPoint::unboxed()) function->bytecode->unboxed_entry = code->start;
    function->other_entries = GrowingList::append(isolate, function->other_entries, code);
  }
  for (uint32_t index = 0; index < code->constants->length(); ++index) {
    // A collection in this loop may have weakened it already.
    const Value constant = code->constants->get(index);
    if (constant.is_cleared()) return;
    if (auto* callee = constant.strong().try_as<JSFunction>(isolate))
      request_unboxed_entry(isolate, callee, timing);
  }
  weaken_constants(code);
}

void install_finished(Isolate& isolate, Timing timing) {
  const WorkScope work(isolate, Work::Compiling);
  apply_verdicts(isolate);
  const CodeSpace::Batch batch(isolate);
  while (const std::unique_ptr<Compilation> compilation = queue_of(isolate).take_finished())
    install(isolate, *compilation, timing);
}

void request_compilation(Isolate& isolate, JSFunction* function, EntryPoint entry, Timing timing) {
  if (find_code(function->shared, entry) != nullptr) return;
  CompilationQueue& queue = queue_of(isolate);
  if (entry == EntryPoint::unboxed()) {
    // Nothing would ask for it again, so it goes even into a full queue.
    if (queue.contains(function->shared, entry)) return;
  } else if (timing == Timing::InBackground && (queue.contains(function->shared, entry) || queue.is_full())) {
    return;
  }
  const WorkScope work(isolate, Work::Compiling);
  ++isolate.optimized_count;
  auto compilation = std::make_unique<Compilation>(isolate, function, entry);
  if (timing == Timing::AtOnce) {
    compilation->compile();
    install(isolate, *compilation, timing);
  } else {
    queue.submit(std::move(compilation));
  }
}

// The optimized frame takes the place of the running one until it is done, or hands it back.
Value enter_optimized_loop(Isolate& isolate, Frame* frame, const Code* code) {
  if (Poll::stack_position() < isolate.poll.stack_limit + (64 << 10)) return keep_running;
  isolate.top_frame = frame->caller;
  const Value result = CodeSpace::of(isolate)->enter(code->start, frame->function.as<JSFunction>(isolate),
                                                     static_cast<FrameLink*>(frame), 0, frame->new_target);
  isolate.top_frame = frame;
  return result;
}

Value optimize(Isolate& isolate, JSFunction* closure, Frame* running_loop) {
  SharedFunction* function = closure->shared;
  const Flags& flags = isolate.flags;
  const bool is_marked = function->is(SharedFunction::IsMarkedForOptimization) || flags.always_opt;
  const bool must_wait = is_marked || flags.single_threaded || flags.print_ir != nullptr;
  const Timing timing = must_wait ? Timing::AtOnce : Timing::InBackground;
  function->flags &= ~SharedFunction::IsMarkedForOptimization;
  function->budget = waiting_budget;
  // A loop gets code of its own only if it is still running after the function as a whole was asked for.
  const bool is_called_often =
      function->bytecode->call_count > 1 && !function->is(SharedFunction::IsTopLevel);
  const bool wants_loop = running_loop != nullptr &&
                          (is_marked || !is_called_often || function->is(SharedFunction::IsStuckInLoop));
  if (running_loop == nullptr || (is_called_often && !is_marked))
    request_compilation(isolate, closure, EntryPoint::main(), timing);
  if (running_loop == nullptr) return keep_running;
  // While that compiles, loops keep running out of budget.
  if (!queue_of(isolate).contains(function, EntryPoint::main()))
    function->flags |= SharedFunction::IsStuckInLoop;
  const EntryPoint loop = EntryPoint::loop(running_loop->position);
  if (wants_loop) request_compilation(isolate, closure, loop, timing);
  const Code* code = find_code(function, loop);
  if (code == nullptr) return keep_running;
  function->budget = 0;
  return enter_optimized_loop(isolate, running_loop, code);
}

// A function is warm once it has spent this much. It gets baseline code before it has spent half as much
// again.
int32_t cost_of_baseline(const SharedFunction* function) {
  return baseline_fixed_cost + (entry_cost(function->bytecode) * runs_before_baseline);
}

// Making code memory writable, and executable again, takes longer than compiling a small function. So all the
// warm functions are compiled together.
bool compile_with_warm_functions(Isolate& isolate, SharedFunction* function) {
  const CodeSpace::Batch batch(isolate);
  if (!compile_baseline(isolate, function)) return false;
  const Value list = std::exchange(root(isolate, Root::WarmFunctions), Value());
  for (const Value entry : GrowingList::values(isolate, list)) {
    auto* warm = entry.as<SharedFunction>(isolate);
    if (warm->is(SharedFunction::IsWarm) && warm->baseline_code == nullptr &&
        !warm->is(SharedFunction::IsMarkedForOptimization) && compile_baseline(isolate, warm))
      wait_to_optimize(warm);
  }
  return true;
}

Value tier_up(Isolate& isolate, JSFunction* closure, Frame* running_loop, Tier running) {
  SharedFunction* function = closure->shared;
  const Flags& flags = isolate.flags;
  const bool is_urgent =
      flags.always_baseline || flags.always_opt || function->is(SharedFunction::IsMarkedForOptimization);
  if (!function->is(SharedFunction::HasBudget) && !is_urgent) {
    function->flags |= SharedFunction::HasBudget;
    function->budget = cost_of_baseline(function);
    return keep_running;
  }
  const bool had_baseline = function->baseline_code != nullptr;
  if (!had_baseline && !function->is(SharedFunction::IsWarm) && !is_urgent) {
    function->flags |= SharedFunction::IsWarm;
    root(isolate, Root::WarmFunctions) =
        GrowingList::append(isolate, root(isolate, Root::WarmFunctions), function);
    function->budget = cost_of_baseline(function) / 2;
    return keep_running;
  }
  if (had_baseline && !function->has_machine_code()) function->entry = function->baseline_code->start;
  if (!had_baseline && !compile_with_warm_functions(isolate, function)) {
    function->budget = INT32_MAX;
    return keep_running;
  }
  if (!can_optimize(isolate, function)) {
    function->budget = INT32_MAX;
  } else if (!had_baseline && !flags.always_opt && !function->is(SharedFunction::IsMarkedForOptimization)) {
    wait_to_optimize(function);
  } else if (const Value result = optimize(isolate, closure, running_loop); result != keep_running) {
    return result;
  }
  return running_loop != nullptr && running == Tier::Interpreter ? enter_baseline_loop(isolate, running_loop)
                                                                 : keep_running;
}

}  // namespace

void install_tiering_hooks(Isolate& isolate) {
  isolate.upper.tier_up = tier_up;
  isolate.upper.install_compiled_code = [](Isolate& owner) { install_finished(owner, Timing::InBackground); };
  isolate.upper.deoptimize = deoptimize;
  isolate.upper.describe_optimized_roots = describe_optimized_roots;
  isolate.upper.describe_optimized_frame = describe_optimized_frame;
  isolate.upper.read_optimized_receiver = read_optimized_receiver;
  isolate.upper.read_optimized_arguments = read_optimized_arguments;
  isolate.hooks.survival_known = note_survival;
  isolate.hooks.code_invalidated = discard_code;
  isolate.checks_until_deoptimization = static_cast<int32_t>(isolate.flags.deopt_every_n_times);
}

void finish_compilations(Isolate& isolate) {
  if (!isolate.has_service(Service::Optimizer)) return;
  queue_of(isolate).finish_all();
  install_finished(isolate, Timing::AtOnce);
}

void mark_for_optimization(SharedFunction* function) {
  function->flags |= SharedFunction::IsMarkedForOptimization;
  // Baseline code would finish the call that notices the mark. The interpreter's entry hands it over.
  if (function->optimized_code == nullptr) function->entry = SharedFunction::interpreter_entry;
  function->budget = 0;
}

void optimize_in_background(Isolate& isolate, JSFunction* closure) {
  SharedFunction* function = closure->shared;
  if (isolate.flags.jitless || function->bytecode == nullptr || !can_optimize(isolate, function)) return;
  if (function->baseline_code == nullptr && !compile_baseline(isolate, function)) return;
  function->flags |= SharedFunction::HasBudget;
  wait_to_optimize(function);
  const Timing timing = isolate.flags.single_threaded ? Timing::AtOnce : Timing::InBackground;
  request_compilation(isolate, closure, EntryPoint::main(), timing);
}

void deoptimize_function(SharedFunction* function) { for_each_optimized_code(function, invalidate_code); }

void discard_all_code(Isolate& isolate) {
  finish_compilations(isolate);
  WeakList::for_each<Bytecode>(isolate, root(isolate, Root::Bytecodes), [&](const Bytecode* bytecode) {
    SharedFunction* function = bytecode->function;
    if (function == nullptr || function->baseline_code == nullptr) return;
    const uint8_t invalidation_count = function->invalidation_count;
    deoptimize_function(function);
    function->invalidation_count = invalidation_count;
    function->baseline_code = nullptr;
    function->entry = SharedFunction::interpreter_entry;
    function->flags &= ~(SharedFunction::HasBudget | SharedFunction::IsWarm);
    function->budget = 0;
  });
}

void forget_optimized_code(Code* code, Discard cause) {
  SharedFunction* function = code->function;
  if (function->optimized_code == code) {
    function->optimized_code = nullptr;
    function->entry = function->baseline_code->start;
    function->direct_entry = SharedFunction::adapter_entry;
  }
  const std::span<const Value> entries = GrowingList::values(code->heap(), function->other_entries);
  if (const auto found = std::ranges::find(entries, Value(code)); found != entries.end()) {
    function->other_entries->as<GrowingList>(code->heap())->at(found - entries.begin()) = Value::cleared();
  }
  if (function->bytecode->unboxed_entry == code->start) {
    function->bytecode->unboxed_entry = 0;
    // That has made the same guesses. When it is compiled again, so is the unboxed entry. A collection leaves
    // it alone, since it may be running.
    if (function->optimized_code != nullptr && cause != Discard::DeadConstant)
      invalidate_code(function->optimized_code);
  }
  count_discard(function, cause);
  const Flags& flags = code->heap().flags;
  if ((flags.always_opt || flags.deopt_every_n_times != 0) &&
      function->deoptimization_count + function->invalidation_count >= max_forced_discards)
    function->flags |= SharedFunction::NeverOptimize;
  wait_to_optimize(function);
}

}  // namespace i6::internal
