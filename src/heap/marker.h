// Marks the old generation, a step at a time, while the script goes on between the steps. Private to this
// folder.
//
// The script may store a reference in a cell that has been scanned. That dirties a card, and each scavenge
// hands the cards that it cleans to the marker, which scans them again. Young cells are never marked: what
// they and the roots refer to is found in the last step, right after a scavenge has left only pinned ones.
//
// Where the host allows it, the steps run on another thread, beside the script but never during a pause. That
// needs little more than this: an old cell has its map and length before anything refers to
// it, and its size and the range of its tagged words only ever shrink.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "base/system/background_thread.h"
#include "heap/spaces.h"
#include "heap/waiting_ephemerons.h"

namespace i6::internal {

class Marker final : BackgroundTask {
 public:
  // The last marking must have been swept.
  explicit Marker(Spaces& spaces);
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;
  ~Marker() { stop(); }

  // Each of the other methods needs the marker stopped, but for the next one.
  void run_in_background();
  void stop();
  // In the background, and with work left.
  bool is_running() const { return is_running_.load(std::memory_order_relaxed); }

  // The table of marks has moved.
  void follow_marks() { marks_ = spaces_.marks; }

  void reach_roots(std::span<const uint32_t> stack_roots);
  void rescan(Run card);
  // Scans about so many bytes. Returns whether that was all.
  bool step(size_t bytes);

  // To end, scavenge with Promotion::FirstSurvival and reach the roots, then call this. If more than so many
  // bytes turn out to be left, it returns false and marking can go on. Otherwise it has cleared the weak
  // references to dead cells, and run their finalizers.
  bool finish(size_t bytes);

 private:
  bool work() override;
  void count_marked(uint32_t offset, uint32_t size) const;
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
  uint32_t cold_blocks_;  // The thread has yet to touch their mark bits.
  ptrdiff_t budget_ = 0;
  bool is_offered_ = false;
  std::atomic<bool> is_running_ = false;
  // To be scanned again, last of all: the script may well dirty them once more.
  std::vector<uint32_t> cards_;
  std::vector<bool> is_card_listed_;
  std::vector<uint32_t> pending_;  // Small cells that are marked but not scanned.
  std::vector<Run> ranges_;        // Of large cells, in whole cards.
  std::vector<Run> late_ranges_;   // Ephemerons, which wait until most keys are marked.
  // Their targets may die. A listed slot has its own mark bit set, so that it is listed only once.
  std::vector<uint32_t> weak_slots_;
  WaitingEphemerons waiting_ephemerons_;
};

}  // namespace i6::internal
