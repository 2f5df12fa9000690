// A list of weak references, for the engine's own bookkeeping. The Smi zero stands for an empty one.
//
// Adding never fails. A list that is full is replaced by a copy of its live entries, with room to spare. If
// there is no memory for that, the script ends at its next poll, and meanwhile a small list is chained in
// front of the full one. The next copy unites them.
#pragma once

#include "objects/arrays.h"

namespace i6::internal {

// A FixedArray: these fields, then the entries.
struct WeakList : Sized {
  Value size_word;
  Field<WeakList> older;  // The full list that this one continues, or null.

  // Returns the list to keep from now on. A cell that is the last entry already is not added again.
  [[nodiscard]] static Value add(Value list, const Cell* cell);

  // Calls `function(T*)` for each cell that is still alive.
  template <typename T, typename Function>
  static void for_each(const Heap& heap, Value list, Function&& function) {
    if (list.is_zero()) return;
    for (const WeakList* part = list.as<WeakList>(heap); part != nullptr; part = part->older) {
      for (const Value& entry : part->entries()) {
        if (entry.is_live_weak()) function(entry.strong().as<T>(heap));
      }
    }
  }

 private:
  static constexpr uint32_t header_words = 2;

  uint32_t size() const { return size_word.to_count(); }
  bool is_full() const { return header_words + size() == length(); }
  std::span<const Value> entries() const { return {&at_byte<Value>(sizeof(WeakList)), size()}; }
  Field<Value>& at(size_t index) const { return at_byte(sizeof(WeakList) + (index * word_size)); }

  static WeakList* create(Heap& heap, uint32_t capacity);
  I6_NOINLINE WeakList* with_room();
};

}  // namespace i6::internal
