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

// The compilations of a source's functions, by their positions. It is read in place.
class FunctionTable {
 public:
  using Compilations = std::map<uint32_t, Words>;

  explicit FunctionTable(Words words);
  static std::vector<uint32_t> write(const Compilations& compilations);

  // Empty if there is none.
  Words find(uint32_t position) const;
  Compilations all() const;

 private:
  struct Row {
    uint32_t position;
    uint32_t start;  // In `compilations_`.
    uint32_t size;
  };

  std::span<const Row> rows_;  // Sorted.
  Words compilations_;
};

struct CacheEntry {
  Words top_level;           // A compilation.
  Words module_description;  // See modules/description.h.
  Words summaries;           // For functions that must be parsed after all: see syntax/function_summaries.h.
  Words functions;           // A FunctionTable.

  // Nothing if the bytes are damaged, or are for another key. The result points into them or, if they are
  // not aligned, into `copy`.
  static std::optional<CacheEntry> read(std::string_view bytes, const CacheKey& key,
                                        std::vector<uint32_t>& copy);
  std::vector<uint32_t> write(const CacheKey& key) const;
};

}  // namespace i6::internal
