// Marks the old generation, a step at a time, while the script goes on between the steps. Private to this
// folder.
//
// The script may store a reference in a cell that has been scanned. That dirties a card, and each scavenge
// hands the cards that it cleans to the marker, which scans them again. Young cells are never marked: what
// they and the roots refer to is found in the last step, right after a scavenge has left only pinned ones.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "heap/spaces.h"

namespace i6::internal {

class Marker {
 public:
  // The last marking must have been swept.
  explicit Marker(Spaces& spaces);

  void reach_roots(std::span<const uint32_t> stack_roots);
  void rescan(Run cards) { ranges_.push_back(cards); }
  // Scans about so many bytes. Returns whether that was all.
  bool step(size_t bytes);

  // To end, scavenge with Promotion::FirstSurvival and reach the roots, then call this. If more than so many
  // bytes turn out to be left, it returns false and marking can go on. Otherwise it has cleared the weak
  // references to dead cells, and run their finalizers.
  bool finish(size_t bytes);

 private:
  bool is_alive(uint32_t offset) const;
  void reach(uint32_t offset);
  void visit(Value& slot);
  void scan(Cell* cell, uint32_t from, uint32_t to);
  void scan_ephemerons(Cell* table, uint32_t from, uint32_t to);
  void release_ephemerons(uint32_t key);
  void drain_cells();
  void scan_part_of(std::vector<Run>& ranges);
  template <typename Function>
  void for_each_young_cell(Function&& function);
  void clear_dead();

  Spaces& spaces_;
  CellBits marks_;
  ptrdiff_t budget_ = 0;
  std::vector<uint32_t> pending_;  // Small cells that are marked but not scanned.
  std::vector<Run> ranges_;        // Large cells, and cards.
  std::vector<Run> late_ranges_;   // Ephemerons, which wait until most keys are marked.
  std::vector<Value*> weak_slots_;
  std::unordered_multimap<uint32_t, Value*> waiting_ephemerons_;  // Pairs, by their key.
};

}  // namespace i6::internal
