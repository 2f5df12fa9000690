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

void set_pretenured(Isolate& isolate, Bytecode* bytecode, Value offset, bool is_pretenured) {
  const std::span<const Value> sites = GrowingList::values(isolate, bytecode->pretenured_sites);
  const auto found = std::ranges::find(sites, offset);
  if (is_pretenured == (found != sites.end())) return;
  if (is_pretenured) {
    bytecode->pretenured_sites = GrowingList::append(isolate, bytecode->pretenured_sites, offset);
  } else {
    bytecode->pretenured_sites->as<GrowingList>(isolate)->at(found - sites.begin()) = Value::cleared();
  }
  if (isolate.flags.trace_gc && bytecode->function != nullptr && bytecode->function->script != nullptr) {
    fmt::print("[gc] objects from {} {}\n", locate_place(bytecode->function, offset.to_smi()),
               is_pretenured ? "live long, and are now pretenured" : "are no longer pretenured");
  }
}

}  // namespace

bool is_pretenured_site(const Bytecode* bytecode, uint32_t offset) {
  return std::ranges::count(GrowingList::values(bytecode->heap(), bytecode->pretenured_sites),
                            Value::smi(offset)) != 0;
}

void sample_allocation(Isolate& isolate, const Cell* cell, Code* code, uint32_t bytecode, uint32_t offset) {
  const uint64_t site = (uint64_t{bytecode} << 32) | offset;
  if (!isolate.watch_survival(cell, site)) return;
  auto& tallies = sites_of(isolate).tallies;
  if (tallies.size() == max_sites) tallies.clear();
  tallies[site].code = code;
}

void note_survival(Heap& heap, uint64_t site, bool has_survived) {
  AllocationSites& sites = sites_of(static_cast<Isolate&>(heap));
  const auto found = sites.tallies.find(site);
  if (found == sites.tallies.end()) return;
  Tally& tally = found->second;
  tally.survivors += has_survived ? 1 : 0;
  if (++tally.samples < samples_for_verdict) return;

  const auto* bytecode = heap.at<Bytecode>(static_cast<intptr_t>(site >> 32));
  const auto offset = static_cast<uint32_t>(site);
  const bool was_pretenured = is_pretenured_site(bytecode, offset);
  const bool is_pretenured =
      tally.survivors >= (was_pretenured ? survivors_to_stay_pretenured : survivors_to_pretenure);
  tally.samples = tally.survivors = 0;
  if (is_pretenured == was_pretenured || tally.has_failed) return;
  tally.has_failed = was_pretenured;
  const Value verdict[] = {tally.code, bytecode, Value::smi(offset), Value::boolean(is_pretenured)};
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
    set_pretenured(isolate, bytecode, offset, is_pretenured);
    // The code is still right, and an interrupt cannot invalidate it: frames that run it go on.
    if (!code->is_invalid && std::exchange(retired, code) != code) forget_optimized_code(code);
  }
}

}  // namespace i6::internal
