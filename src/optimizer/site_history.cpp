#include "optimizer/site_history.h"

#include <algorithm>

#include "objects/without_throwing.h"

namespace i6::internal {
namespace {

// In the order of their offsets.
std::span<SiteHistory> histories_in(const Bytecode* bytecode) {
  if (bytecode->site_histories == nullptr) return {};
  return bytecode->site_histories->view<SiteHistory>();
}

// Without memory to spare, the lesson is lost.
void save(Heap& heap, Site site, const SiteHistory& history) {
  auto* bytecode = heap.at<Bytecode>(site.bytecode);
  const std::span<SiteHistory> old = histories_in(bytecode);
  const auto place = std::ranges::lower_bound(old, site.offset, {}, &SiteHistory::offset);
  if (place != old.end() && place->offset == site.offset) {
    *place = history;
    return;
  }
  std::vector<SiteHistory> grown(old.begin(), old.end());
  grown.insert(grown.begin() + (place - old.begin()), history);
  const std::span all(grown);
  ByteArray* table = if_affordable(heap, all.size_bytes(), [&] { return ByteArray::try_of(heap, all); });
  if (table != nullptr) bytecode->site_histories = table;
}

}  // namespace

SiteHistory history_of(const Heap& heap, Site site) {
  const std::span<SiteHistory> all = histories_in(heap.at<Bytecode>(site.bytecode));
  const auto found = std::ranges::lower_bound(all, site.offset, {}, &SiteHistory::offset);
  if (found == all.end() || found->offset != site.offset) return {.offset = site.offset};
  return *found;
}

void record_failure(Heap& heap, const Guess& guess) {
  SiteHistory history = history_of(heap, guess.site);
  if (history.revision != guess.revision) return;
  ++history.revision;
  if (guess.is_for_builtin && !history.builtin_has_failed) {
    // Scanners read past the end as a matter of course, so the first such failure only adds a path for that.
    const bool is_first_overrun = guess.reason == DeoptReason::OutOfBounds && !history.builtin_read_past_end;
    history.builtin_read_past_end = true;
    history.builtin_has_failed = !is_first_overrun;
  } else {
    if (!has_remedy(guess.reason) || history.has_failed_for(guess.reason)) ++history.failure_count;
    history.reasons |= 1U << static_cast<int>(guess.reason);
  }
  save(heap, guess.site, history);
}

void set_pretenured(Heap& heap, Site site, bool is_pretenured) {
  SiteHistory history = history_of(heap, site);
  history.is_pretenured = is_pretenured;
  save(heap, site, history);
}

}  // namespace i6::internal
