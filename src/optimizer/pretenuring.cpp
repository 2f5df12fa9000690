#include "optimizer/pretenuring.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "optimizer/tiering.h"
#include "runtime/errors/places.h"

namespace i6::internal {
namespace {

constexpr uint32_t samples_for_verdict = 32;
constexpr uint32_t survivors_to_pretenure = 28;
constexpr uint32_t survivors_to_stay_pretenured = 20;
constexpr size_t max_sites = 4096;

struct Tally {
  Value
      code;  // Of the latest sample. A major collection drops the samples, so this is alive when one is told.
  uint32_t samples = 0;
  uint32_t survivors = 0;
  bool has_failed = false;  // It was pretenured once, and then was not. It gets no second chance.
};

struct AllocationSites {
  explicit AllocationSites(Isolate& isolate) : verdicts(isolate) {}

  std::unordered_map<uint64_t, Tally> tallies;
  ValueList verdicts;  // For each: the code, the bytecode, the offset, and whether it is pretenured.
};

AllocationSites& sites_of(Isolate& isolate) {
  return isolate.service<AllocationSites>(Service::AllocationSites);
}

void apply_verdict(Isolate& isolate, const Bytecode* bytecode, Value offset, bool is_pretenured) {
  const Site site{bytecode->offset(), offset.to_count()};
  if (history_of(isolate, site).is_pretenured == is_pretenured) return;
  set_pretenured(isolate, site, is_pretenured);
  if (isolate.flags.trace_gc && bytecode->function != nullptr && bytecode->function->script != nullptr) {
    fmt::print("[gc] objects from {} {}\n", locate_place(bytecode->function, offset.to_smi()),
               is_pretenured ? "live long, and are now pretenured" : "are no longer pretenured");
  }
}

}  // namespace

void sample_allocation(Isolate& isolate, const Cell* cell, Code* code, Site site) {
  const auto key = std::bit_cast<uint64_t>(site);
  if (!isolate.watch_survival(cell, key)) return;
  auto& tallies = sites_of(isolate).tallies;
  if (tallies.size() == max_sites) tallies.clear();
  tallies[key].code = code;
}

void note_survival(Heap& heap, uint64_t key, bool has_survived) {
  AllocationSites& sites = sites_of(static_cast<Isolate&>(heap));
  const auto found = sites.tallies.find(key);
  if (found == sites.tallies.end()) return;
  Tally& tally = found->second;
  tally.survivors += has_survived ? 1 : 0;
  if (++tally.samples < samples_for_verdict) return;

  const auto site = std::bit_cast<Site>(key);
  const bool was_pretenured = history_of(heap, site).is_pretenured;
  const bool is_pretenured =
      tally.survivors >= (was_pretenured ? survivors_to_stay_pretenured : survivors_to_pretenure);
  tally.samples = tally.survivors = 0;
  if (is_pretenured == was_pretenured || tally.has_failed) return;
  tally.has_failed = was_pretenured;
  const Value verdict[] = {tally.code, heap.at<Bytecode>(site.bytecode), Value::smi(site.offset),
                           Value::boolean(is_pretenured)};
  sites.verdicts.append(verdict);
  heap.poll.request(Interrupt::CompileFinished);
}

void apply_verdicts(Isolate& isolate) {
  if (!isolate.has_service(Service::AllocationSites)) return;
  const Code* retired = nullptr;
  for (ValueList& verdicts = sites_of(isolate).verdicts; !verdicts.empty();) {
    const bool is_pretenured = verdicts.pop_back().is_true();
    const Value offset = verdicts.pop_back();
    auto* bytecode = verdicts.pop_back().as<Bytecode>(isolate);
    auto* code = verdicts.pop_back().as<Code>(isolate);
    apply_verdict(isolate, bytecode, offset, is_pretenured);
    // The code is still right, so the frames that run it go on.
    if (!code->is_invalid && std::exchange(retired, code) != code)
      forget_optimized_code(code, Discard::Invalidated);
  }
}

}  // namespace i6::internal
