// The layout: the number of functions, the size of their records, their sorted positions, the offset of
// each one's record, the records, and the packed names that records refer to.
#include "syntax/function_summaries.h"

#include <algorithm>

#include "base/check.h"

namespace i6::internal {

namespace {

enum HeaderWord : uint8_t { FunctionCount, RecordsSize, HeaderSize };

// Each free variable follows as its name's offset, with "is assigned" in the lowest bit.
enum RecordWord : uint8_t { End, Traits, ParameterCount, Length, FreeCount, RecordSize };

}  // namespace

void SummaryWriter::add(const FunctionLiteral& function, std::span<const FreeVariable> free_variables) {
  index_.push_back({function.position, static_cast<uint32_t>(records_.size())});
  records_.insert(records_.end(), {function.end, function.traits.bits(), function.parameter_count,
                                   function.length, static_cast<uint32_t>(free_variables.size())});
  for (const FreeVariable& variable : free_variables) {
    Name& name = *variable.name;
    if (name.summary_offset == 0) {
      name.summary_offset = static_cast<uint32_t>(names_.size()) + 1;
      PackedName::append(names_, name);
    }
    I6_ASSERT(name.summary_offset <= UINT32_MAX >> 1);
    records_.push_back(((name.summary_offset - 1) << 1) | (variable.is_assigned ? 1 : 0));
  }
}

void SummaryWriter::forget_from(uint32_t position) {
  while (!index_.empty() && index_.back().position >= position) {
    records_.resize(index_.back().offset);
    index_.pop_back();
  }
}

std::vector<uint32_t> SummaryWriter::finish() {
  if (index_.empty()) return {};
  std::ranges::sort(index_, {}, &IndexEntry::position);
  std::vector<uint32_t> words = {static_cast<uint32_t>(index_.size()),
                                 static_cast<uint32_t>(records_.size())};
  words.reserve(HeaderSize + (2 * index_.size()) + records_.size() + names_.size());
  for (const IndexEntry& entry : index_) words.push_back(entry.position);
  for (const IndexEntry& entry : index_) words.push_back(entry.offset);
  words.insert(words.end(), records_.begin(), records_.end());
  words.insert(words.end(), names_.begin(), names_.end());
  return words;
}

bool read_summary(std::span<const uint32_t> summaries, NameTable& names, FunctionLiteral& function,
                  std::vector<FreeVariable>& free_variables) {
  if (summaries.empty()) return false;
  const size_t count = summaries[FunctionCount];
  const uint32_t* positions = summaries.data() + HeaderSize;
  const uint32_t* found = std::lower_bound(positions, positions + count, function.position);
  if (found == positions + count || *found != function.position) return false;

  const uint32_t* records = positions + (2 * count);
  const uint32_t* packed_names = records + summaries[RecordsSize];
  const uint32_t* record = records + found[count];
  function.end = record[End];
  function.traits = FunctionTraits::from_bits(record[Traits]);
  function.parameter_count = record[ParameterCount];
  function.length = record[Length];
  free_variables.clear();
  for (const uint32_t word : std::span(record + RecordSize, record[FreeCount])) {
    const PackedName packed(packed_names + (word >> 1));
    free_variables.push_back(
        {names.intern(packed.text(), packed.hash()), function.position, (word & 1) != 0});
  }
  return true;
}

}  // namespace i6::internal
