// The intrinsics have V8's names and meanings, but for %GetInlineCaches.
#include "inspect/native_syntax.h"

#include <algorithm>

#include "inspect/cache_list.h"
#include "inspect/debug_print.h"
#include "optimizer/tiering.h"
#include "runtime/errors/errors.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

using Values = std::span<const Value>;

Completion<Value> have_same_map(Isolate& isolate, Values values) {
  return Value::boolean(values[0].is_reference() && values[1].is_reference() &&
                        values[0].as<Cell>(isolate)->map_word == values[1].as<Cell>(isolate)->map_word);
}

Completion<Value> has_fast_properties(Isolate& isolate, Values values) {
  return Value::boolean(values[0].is<JSObject>(isolate) &&
                        values[0].as<JSObject>(isolate)->has_fast_properties());
}

template <bool (*Test)(ElementsKind)>
Completion<Value> has_elements(Isolate& isolate, Values values) {
  return Value::boolean(values[0].is<JSObject>(isolate) &&
                        Test(values[0].as<JSObject>(isolate)->elements_kind()));
}
constexpr bool holds_objects(ElementsKind kind) {
  return kind == ElementsKind::Packed || kind == ElementsKind::Holey;
}
constexpr bool may_have_holes(ElementsKind kind) { return is_fast(kind) && is_holey(kind); }
constexpr bool is_dictionary(ElementsKind kind) { return kind == ElementsKind::Dictionary; }

Completion<Value> is_smi(Isolate& /*isolate*/, Values values) { return Value::boolean(values[0].is_smi()); }

Completion<Value> in_young_generation(Isolate& isolate, Values values) {
  return Value::boolean(values[0].is_reference() && isolate.is_young(values[0]));
}

template <Collection Type>
Completion<Value> collect(Isolate& isolate, Values /*values*/) {
  isolate.collect(Type, "asked for by the script");
  return Value::undefined();
}

Completion<Value> print_for_debugging(Isolate& isolate, Values values) {
  debug_print(isolate, values[0]);
  return values[0];
}

Completion<SharedFunction*> script_function(Isolate& isolate, Value value) {
  const auto* function = value.try_as<JSFunction>(isolate);
  if (function == nullptr || function->shared->is(SharedFunction::IsNative))
    return throw_type_error(isolate, "{} is not a function written in JavaScript", value);
  return function->shared.get();
}

// The bits of V8's %GetOptimizationStatus.
enum Status : uint16_t {
  IsFunction = 1,
  NeverOptimizes = 2,
  IsOptimized = 8,
  IsByTopTier = 32,
  IsInterpreted = 64,
  IsBaseline = 1 << 14
};

uint32_t status_of(const Isolate& isolate, const SharedFunction* function) {
  const uint32_t common = IsFunction | (isolate.flags.no_opt || isolate.flags.jitless ? NeverOptimizes : 0);
  if (function->optimized_code != nullptr) return common | IsOptimized | IsByTopTier;
  if (function->baseline_code != nullptr) return common | IsBaseline;
  return function->bytecode != nullptr ? common | IsInterpreted : common;
}

Completion<Value> optimization_status(Isolate& isolate, Values values) {
  return Value::smi(status_of(isolate, TRY(script_function(isolate, values[0]))));
}

template <Status Bit>
Completion<Value> active_tier_is(Isolate& isolate, Values values) {
  return Value::boolean((status_of(isolate, TRY(script_function(isolate, values[0]))) & Bit) != 0);
}

// Feedback is collected from the first call on, so there is nothing to prepare.
void leave_as_it_is(SharedFunction* /*function*/) {}
void never_optimize(SharedFunction* function) { function->flags |= SharedFunction::NeverOptimize; }

template <void (*Change)(SharedFunction*)>
Completion<Value> change_function(Isolate& isolate, Values values) {
  Change(TRY(script_function(isolate, values[0])));
  return Value::undefined();
}

Completion<Value> optimize_running_loop(Isolate& isolate, Values /*values*/) {
  mark_for_optimization(ActivationIterator(isolate)->function->shared);
  return Value::undefined();
}

Completion<Value> start_optimizing(Isolate& isolate, Values values) {
  TRY(script_function(isolate, values[0]));
  optimize_in_background(isolate, values[0].as<JSFunction>(isolate));
  return Value::undefined();
}

Completion<Value> finish_optimizing(Isolate& isolate, Values /*values*/) {
  finish_compilations(isolate);
  return Value::undefined();
}

Completion<Value> is_being_optimized_code(Isolate& isolate, Values /*values*/) {
  return Value::boolean(static_cast<Frame*>(isolate.top_frame)->is_optimized());
}

Completion<Value> inline_caches(Isolate& isolate, Values values) {
  SharedFunction* function = TRY(script_function(isolate, values[0]));
  if (function->bytecode == nullptr) TRY(compile_function(isolate, function));
  return list_inline_caches(isolate, function);
}

struct NativeSyntax {
  const char* name;
  size_t argument_count;  // At least.
  Completion<Value> (*run)(Isolate&, Values);
};

constexpr NativeSyntax table[] = {
    {"DebugPrint", 1, print_for_debugging},
    {"HaveSameMap", 2, have_same_map},
    {"HasFastProperties", 1, has_fast_properties},
    {"IsSmi", 1, is_smi},
    {"InYoungGeneration", 1, in_young_generation},
    {"HasSmiElements", 1, has_elements<holds_smis>},
    {"HasDoubleElements", 1, has_elements<holds_doubles>},
    {"HasObjectElements", 1, has_elements<holds_objects>},
    {"HasHoleyElements", 1, has_elements<may_have_holes>},
    {"HasDictionaryElements", 1, has_elements<is_dictionary>},
    {"CollectGarbage", 0, collect<Collection::Major>},
    {"Scavenge", 0, collect<Collection::Scavenge>},
    {"GetInlineCaches", 1, inline_caches},
    {"ActiveTierIsIgnition", 1, active_tier_is<IsInterpreted>},
    {"ActiveTierIsSparkplug", 1, active_tier_is<IsBaseline>},
    {"ActiveTierIsTurbofan", 1, active_tier_is<IsOptimized>},
    {"CurrentFrameIsTurbofan", 0, is_being_optimized_code},
    {"GetOptimizationStatus", 1, optimization_status},
    {"PrepareFunctionForOptimization", 1, change_function<leave_as_it_is>},
    {"OptimizeFunctionOnNextCall", 1, change_function<mark_for_optimization>},
    {"OptimizeFunctionInBackground", 1, start_optimizing},
    {"FinalizeOptimization", 0, finish_optimizing},
    {"NeverOptimizeFunction", 1, change_function<never_optimize>},
    {"DeoptimizeFunction", 1, change_function<deoptimize_function>},
    {"OptimizeOsr", 0, optimize_running_loop},
};

}  // namespace

Completion<Value> call_native_syntax(Isolate& isolate, String* name, std::span<const Value> arguments) {
  const auto* entry = std::ranges::find_if(
      table, [&](const NativeSyntax& candidate) { return name->text() == Text(candidate.name); });
  if (entry == std::end(table)) return throw_syntax_error(isolate, "%{} is not defined", name);
  if (arguments.size() < entry->argument_count)
    return throw_type_error(isolate, "%{} takes {} argument{}", name, entry->argument_count,
                            entry->argument_count == 1 ? "" : "s");
  return entry->run(isolate, arguments);
}

}  // namespace i6::internal
