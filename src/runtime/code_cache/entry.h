// The bytes that the host keeps for one source: a header with a checksum and the key, and then the sections.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "base/containers/word_stream.h"
#include "base/system/sha256.h"

namespace i6::internal {

using CacheKey = Sha256::Digest;

// Some words for each of a source's functions, by their positions. It is read in place.
class FunctionTable {
 public:
  using Items = std::map<uint32_t, Words>;

  explicit FunctionTable(Words words);
  static std::vector<uint32_t> write(const Items& items);

  // Empty if there is none.
  Words find(uint32_t position) const;
  Items all() const;

 private:
  struct Row {
    uint32_t position;
    uint32_t start;  // In `items_`.
    uint32_t size;
  };

  std::span<const Row> rows_;  // Sorted.
  Words items_;
};

struct CacheEntry {
  Words top_level;           // A compilation.
  Words module_description;  // See modules/description.h.
  Words summaries;           // For functions that must be parsed after all: see syntax/function_summaries.h.
  Words functions;           // A FunctionTable of compilations.
  Words hints;               // A FunctionTable of what HintHooks::collect has given.

  // Nothing if the bytes are damaged, or are for another key. The result points into them or, if they are
  // not aligned, into `copy`.
  static std::optional<CacheEntry> read(std::string_view bytes, const CacheKey& key,
                                        std::vector<uint32_t>& copy);
  std::vector<uint32_t> write(const CacheKey& key) const;
};

}  // namespace i6::internal
