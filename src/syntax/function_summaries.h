// What the first parse of a script notes about nested functions, so that no later parse reads them again
// until they are themselves compiled: where each ends, its traits and the outer variables it uses.
//
// One array of words, with no addresses in it, serves the whole script.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntax/ast.h"

namespace i6::internal {

struct FreeVariable {
  Name* name;
  uint32_t position;
  bool is_assigned;
};

class SummaryWriter {
 public:
  void add(const FunctionLiteral& function, std::span<const FreeVariable> free_variables);
  // Forgets the functions from `position` on, which the parser is about to read again.
  void forget_from(uint32_t position);
  std::vector<uint32_t> finish();
  size_t bytes() const { return ((2 * index_.size()) + records_.size() + names_.size()) * sizeof(uint32_t); }

 private:
  struct IndexEntry {
    uint32_t position;
    uint32_t offset;
  };

  std::vector<IndexEntry> index_;
  std::vector<uint32_t> records_;
  std::vector<uint32_t> names_;
};

// Completes `function`, which is found by its position, and lists its free variables. False if it has no
// summary.
bool read_summary(std::span<const uint32_t> summaries, NameTable& names, FunctionLiteral& function,
                  std::vector<FreeVariable>& free_variables);

}  // namespace i6::internal
