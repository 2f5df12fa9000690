#include "optimizer/lasting_sites.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "optimizer/tiering.h"
#include "runtime/errors/places.h"

namespace i6::internal {
namespace {

constexpr uint32_t samples_for_verdict = 32;
constexpr uint32_t survivors_to_become_lasting = 28;
constexpr uint32_t survivors_to_stay_lasting = 20;
constexpr size_t max_sites = 4096;

struct Tally {
  Value
      code;  // Of the latest sample. A major collection drops the samples, so this is alive when one is told.
  uint32_t samples = 0;
  uint32_t survivors = 0;
  bool has_failed = false;  // It was lasting once, and then was not. It gets no second chance.
};

struct AllocationSites {
  explicit AllocationSites(Isolate& isolate) : verdicts(isolate) {}

  std::unordered_map<uint64_t, Tally> tallies;
  ValueList verdicts;  // For each: the code, the bytecode, the offset, and whether it is lasting.
};

AllocationSites& sites_of(Isolate& isolate) {
  return isolate.service<AllocationSites>(Service::AllocationSites);
}

void set_lasting(Isolate& isolate, Bytecode* bytecode, Value offset, bool is_lasting) {
  const std::span<const Value> sites = GrowingList::values(isolate, bytecode->lasting_sites);
  const auto found = std::ranges::find(sites, offset);
  if (is_lasting == (found != sites.end())) return;
  if (is_lasting) {
    bytecode->lasting_sites = GrowingList::append(isolate, bytecode->lasting_sites, offset);
  } else {
    bytecode->lasting_sites->as<GrowingList>(isolate)->at(found - sites.begin()) = Value::cleared();
  }
  if (isolate.flags.trace_gc && bytecode->function != nullptr && bytecode->function->script != nullptr) {
    fmt::print("[gc] objects from {} {}\n", locate_place(bytecode->function, offset.to_smi()),
               is_lasting ? "last, and now skip the scavenger" : "no longer last");
  }
}

}  // namespace

bool is_lasting_site(const Bytecode* bytecode, uint32_t offset) {
  return std::ranges::count(GrowingList::values(bytecode->heap(), bytecode->lasting_sites),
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
  const bool was_lasting = is_lasting_site(bytecode, offset);
  const bool is_lasting =
      tally.survivors >= (was_lasting ? survivors_to_stay_lasting : survivors_to_become_lasting);
  tally.samples = tally.survivors = 0;
  if (is_lasting == was_lasting || tally.has_failed) return;
  tally.has_failed = was_lasting;
  const Value verdict[] = {tally.code, bytecode, Value::smi(offset), Value::boolean(is_lasting)};
  sites.verdicts.append(verdict);
  heap.poll.request(Interrupt::CompileFinished);
}

void apply_verdicts(Isolate& isolate) {
  if (!isolate.has_service(Service::AllocationSites)) return;
  const Code* retired = nullptr;
  for (ValueList& verdicts = sites_of(isolate).verdicts; !verdicts.empty();) {
    const bool is_lasting = verdicts.pop_back().is_true();
    const Value offset = verdicts.pop_back();
    auto* bytecode = verdicts.pop_back().as<Bytecode>(isolate);
    auto* code = verdicts.pop_back().as<Code>(isolate);
    set_lasting(isolate, bytecode, offset, is_lasting);
    // The code is still right, and an interrupt cannot invalidate it: frames that run it go on.
    if (!code->is_invalid && std::exchange(retired, code) != code) forget_optimized_code(code);
  }
}

}  // namespace i6::internal
