// Which registers matter where, and what each loop changes.
#pragma once

#include <map>
#include <vector>

#include "base/containers/bit_set.h"
#include "bytecode/decoder.h"

namespace i6::internal {

struct LoopInfo {
  uint32_t end;  // The offset of its Loop instruction.
  BitSet assigned;
  bool is_innermost = true;
};

class Liveness {
 public:
  // The analysis takes a bit for each register at each instruction.
  static bool is_affordable(const Bytecode* bytecode);

  explicit Liveness(const Bytecode* bytecode);

  // `this` is, for stack traces. So are the parameters that `f.arguments` can show.
  bool is_always_live(int32_t reg) const { return reg >= this_register && reg < always_live_end_; }

  // Whether the instruction at `offset`, or anything after it, can read the register's present value.
  bool is_live(uint32_t offset, uint32_t reg) const {
    I6_ASSERT(offsets_[index_[offset]] == offset && reg < bytecode_->register_count);
    return ((row(index_[offset])[reg / 64] >> (reg % 64)) & 1) != 0;
  }
  template <typename Function>
  void for_each_live(uint32_t offset, Function&& function) const {
    I6_ASSERT(offsets_[index_[offset]] == offset);
    const uint64_t* words = row(index_[offset]);
    for (size_t index = 0; index < row_words_; ++index) {
      for (uint64_t word = words[index]; word != 0; word &= word - 1)
        function(static_cast<uint32_t>((index * 64) + std::countr_zero(word)));
    }
  }

  // Null unless `offset` is a loop's header.
  const LoopInfo* loop_at(uint32_t offset) const;
  bool has_loops() const { return !loops_.empty(); }

 private:
  const uint64_t* row(uint32_t index) const { return &rows_[size_t{index} * row_words_]; }
  bool update(const Decoder& at, std::vector<uint64_t>& live);
  void find_loops(Decoder& at);

  const Bytecode* bytecode_;
  int32_t always_live_end_;
  size_t row_words_;
  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> index_;  // Of the instruction at each offset.
  std::vector<uint64_t> rows_;
  std::map<uint32_t, LoopInfo> loops_;
};

}  // namespace i6::internal
