// The layout: the work of the function's calls, and then its site histories.
#include "api/tiering_hints.h"

#include <algorithm>

#include "interpreter/interpreter.h"
#include "objects/without_throwing.h"
#include "optimizer/site_history.h"

namespace i6::internal {
namespace {

// Baseline code has not paid for itself in a function whose calls used fewer of its first budgets than this.
// It then gets one more.
constexpr int32_t budgets_to_pay_off = 3;
constexpr uint32_t ample_work = UINT32_MAX;

// With these flags, a run says nothing about ordinary ones.
bool are_tiers_forced(const Flags& flags) {
  return flags.always_baseline || flags.always_opt || flags.no_opt || flags.deopt_every_n_times != 0;
}

// In the units of a budget. Loops are not counted: one that is hot soon uses up a longer budget too.
uint32_t work_of_calls(const SharedFunction* function) {
  const bool was_optimized = function->optimized_code != nullptr || function->deoptimization_count != 0 ||
                             function->invalidation_count != 0;
  if (was_optimized) return ample_work;
  const uint64_t work = uint64_t{function->bytecode->call_count} * entry_cost(function->bytecode);
  return static_cast<uint32_t>(std::min<uint64_t>(work, ample_work));
}

// A site may fail a few times in every run as it meets its classes, so those failures must not add up.
SiteHistory for_next_run(SiteHistory history) {
  history.revision = 0;
  if (!history.defeats_guesses()) history.failure_count = 0;
  return history;
}

std::vector<uint32_t> collect(const SharedFunction* function) {
  if (function->baseline_code == nullptr || are_tiers_forced(function->heap().flags)) return {};
  std::vector<SiteHistory> histories;
  if (const ByteArray* table = function->bytecode->site_histories)
    std::ranges::transform(table->view<SiteHistory>(), std::back_inserter(histories), for_next_run);
  WordWriter output;
  output.write(work_of_calls(function));
  output.write_items(std::span(histories));
  return output.finish();
}

void apply(SharedFunction* function, Words hints) {
  Heap& heap = function->heap();
  if (are_tiers_forced(heap.flags)) return;
  WordReader input(hints);
  const int64_t work = input.read<uint32_t>();
  const int64_t budget = function->budget;
  if (function->baseline_code == nullptr && work < budget * budgets_to_pay_off)
    function->budget = static_cast<int32_t>(std::min<int64_t>(budget * (budgets_to_pay_off + 1), INT32_MAX));

  const std::span histories = input.read_items<SiteHistory>();
  if (histories.empty() || function->bytecode->site_histories != nullptr) return;
  function->bytecode->site_histories =
      if_affordable(heap, histories.size_bytes(), [&] { return ByteArray::try_of(heap, histories); });
}

}  // namespace

HintHooks hint_hooks() { return {.collect = collect, .apply = apply}; }

}  // namespace i6::internal
