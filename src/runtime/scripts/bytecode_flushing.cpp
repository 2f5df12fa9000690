#include "runtime/scripts/bytecode_flushing.h"

#include <algorithm>

#include "objects/weak_list.h"
#include "runtime/scripts/parsed_source.h"

namespace i6::internal {
namespace {

constexpr uint8_t idle_collections_before_flush = 6;

// A suspended call needs the very instructions that it left, and some functions have no text of their own.
bool can_be_compiled_again(const SharedFunction* function) {
  constexpr uint32_t obstacles = SharedFunction::IsGenerator | SharedFunction::IsAsync |
                                 SharedFunction::IsTopLevel | SharedFunction::IsSelfHosted |
                                 SharedFunction::KeepsBytecode;
  if ((function->flags & obstacles) != 0) return false;
  // The whole text counts, since inner functions would be made anew too.
  const Text text = function->script->source->text().slice(function->source_start, function->source_end);
  if (may_have_template(text)) return false;
  const FunctionTraits traits = ParsedSource::request_for(function).traits;
  return traits.kind != FunctionKind::ClassInitializer && !traits.is_default_constructor &&
         !traits.is_common_js;
}

void flush(SharedFunction* function) {
  // An error may still have to name a place in it.
  parse_data_of(function)->flushed_positions = function->bytecode->positions.get();
  function->bytecode = nullptr;
  function->baseline_code = nullptr;
  function->entry = SharedFunction::interpreter_entry;
  function->budget = 0;
  function->flags &= ~(SharedFunction::HasBudget | SharedFunction::IsWarm);
}

}  // namespace

void flush_cold_functions(Heap& heap, std::span<const uint32_t> stack_roots) {
  if (heap.observer != nullptr) return;  // Its report reads the instructions and their feedback.
  for (auto* frame = static_cast<Frame*>(static_cast<Isolate&>(heap).top_frame); frame != nullptr;
       frame = frame->previous()) {
    if (Bytecode* running = frame->function.as<JSCallable>(heap)->shared->bytecode)
      running->idle_collections = 0;
  }
  // The runtime may be about to run or to compile one.
  const auto is_on_stack = [&](const Cell* cell) {
    return std::ranges::binary_search(stack_roots, cell->offset());
  };
  WeakList::for_each<Bytecode>(heap, root(heap, Root::Bytecodes), [&](Bytecode* bytecode) {
    const auto calls = static_cast<uint8_t>(bytecode->call_count);
    if (std::exchange(bytecode->seen_calls, calls) != calls) bytecode->idle_collections = 0;
    if (++bytecode->idle_collections <= idle_collections_before_flush) return;
    bytecode->idle_collections = 0;
    SharedFunction* function = bytecode->function;
    if (function != nullptr && function->bytecode == bytecode && can_be_compiled_again(function) &&
        !is_on_stack(function) && !is_on_stack(bytecode))
      flush(function);
  });
}

}  // namespace i6::internal
