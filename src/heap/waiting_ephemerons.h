// The pairs of weak tables whose keys the marker has yet to reach, by key. Private to this folder.
//
// Every entry of every WeakMap may wait here at once, so this is a compact hash table: a standard multimap
// would take more memory than the heap itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace i6::internal {

// Keys and pairs are offsets in the cage.
class WaitingEphemerons {
 public:
  bool is_empty() const { return waiting_count_ == 0; }

  void add(uint32_t key, uint32_t pair) {
    if (entries_.size() >= heads_.size()) grow();
    // A table that the script keeps changing is scanned many times.
    if (const uint32_t latest = *link_to(key, &head_for(key));
        latest != none && entries_[latest].pair == pair)
      return;
    entries_.push_back({key, pair, std::exchange(head_for(key), static_cast<uint32_t>(entries_.size()))});
    ++waiting_count_;
  }

  // Removes the key's pairs, and calls `function(pair)` for each. That must not add any.
  template <typename Function>
  void release(uint32_t key, Function&& function) {
    for (uint32_t* link = link_to(key, &head_for(key)); *link != none; link = link_to(key, link)) {
      Entry& entry = entries_[*link];
      *link = entry.next;
      entry.key = released;
      --waiting_count_;
      function(entry.pair);
    }
  }

  template <typename Function>
  void for_each_pair(Function&& function) const {
    for (const Entry& entry : entries_) {
      if (entry.key != released) function(entry.pair);
    }
  }

 private:
  struct Entry {
    uint32_t key;
    uint32_t pair;
    uint32_t next;  // In its bucket, from newest to oldest.
  };
  static constexpr uint32_t none = UINT32_MAX;
  static constexpr uint32_t released = 0;
  static constexpr size_t min_bucket_count = 64;

  uint32_t& head_for(uint32_t key) {
    const uint32_t hash = key * 0x9e3779b1U;
    return heads_[(hash * heads_.size()) >> 32];
  }

  // Follows a chain to the link that leads to an entry with this key, or nowhere.
  uint32_t* link_to(uint32_t key, uint32_t* link) {
    while (*link != none && entries_[*link].key != key) link = &entries_[*link].next;
    return link;
  }

  void grow() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.key == released; });
    heads_.assign(std::max(entries_.size() * 2, min_bucket_count), none);
    for (uint32_t index = 0; index < entries_.size(); ++index)
      entries_[index].next = std::exchange(head_for(entries_[index].key), index);
  }

  std::vector<uint32_t> heads_;
  std::vector<Entry> entries_;
  size_t waiting_count_ = 0;
};

}  // namespace i6::internal
