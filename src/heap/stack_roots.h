// Finding the references on the native stack.
//
// One false reference can keep everything alive: if it names a dead node of a linked queue, that node keeps
// all later ones. So as little as possible is guessed:
//   - The layers above describe the frames of scripts, and exclude those of the host and of the interpreter's
//     loop (StackMap).
//   - What is left are the frames of the engine's own C++, which are scanned conservatively. There a 32-bit
//     word counts only if it is tagged and names the start of a cell. A pointer into a cell counts only as a
//     whole address.
//   - The words that such a frame leaves unused hold what earlier calls left there, so the dead part of the
//     stack is cleared from time to time (StackCleaner).
#pragma once

#include <cstdint>
#include <vector>

#include "base/poll.h"
#include "heap/value.h"

namespace i6::internal {

// What is known about the stack at one collection.
class StackMap {
 public:
  // The range is not scanned. Ranges may overlap.
  void exclude(const void* begin, const void* end) {
    excluded_.push_back({reinterpret_cast<uintptr_t>(begin), reinterpret_cast<uintptr_t>(end)});
  }
  // The value's cell stays alive and in place. The word may also be garbage, as in a register not yet
  // written.
  void add_root(Value value) {
    if (value.is_reference()) roots_.push_back(value.offset());
  }

 private:
  friend class StackScanner;

  struct Range {
    uintptr_t begin;
    uintptr_t end;
  };

  std::vector<Range> excluded_;
  std::vector<uint32_t> roots_;
};

// Clears the dead stack at the polls that follow a collection.
//
// A stale word in a frame cannot be told from a live one, but it can be wiped while the frame is dead:
// between two turns of the loop that calls it. That loop may be any of the running ones, so a number of polls
// take part. The number grows with the heap, and so a leak brings about its own end.
class StackCleaner {
 public:
  void start(Poll& poll, size_t poll_count);
  // Serves Interrupt::ClearStack.
  void serve(Poll& poll);
  void serve_entry();

  // Whether a new entry into the engine should start on a cleared stack.
  bool is_due_at_entry = true;

 private:
  size_t polls_left_ = 0;
  uintptr_t highest_position_ = 0;
};

}  // namespace i6::internal
