// Testing one character against a set.
#include <algorithm>

#include "regexp/native_compiler.h"

namespace i6::internal::regexp {
namespace {

constexpr size_t max_compared_ranges = 10;

CodePointSet clip(CodePointRanges ranges, char32_t min, char32_t max) {
  CodePointSet clipped;
  for (const auto [first, last] : ranges) {
    if (last >= min && first <= max) clipped.add(std::max(first, min), std::min(last, max));
  }
  return clipped;
}

CodePointSet outside_of(CodePointRanges ranges, char32_t min, char32_t max) {
  CodePointSet outside(ranges);
  outside.invert();
  return clip(outside.ranges(), min, max);
}

}  // namespace

bool NativeCompiler::has_every_unit(uint32_t set) const {
  return outside_of(program_.set(set).ranges(), 0, max_unit(program_.encoding)).empty();
}

// It leaves the unit less the range's first.
void NativeCompiler::branch_on_range(CodePointRange range, Membership membership, Label target) {
  if (range.first != 0) subtract(work, uint32_t{range.first});
  branch(work, membership == Membership::Inside ? Condition::BelowOrEqual : Condition::Above,
         uint32_t{range.last - range.first}, target);
}

// A binary search, which never falls through.
void NativeCompiler::search_ranges(CodePointRanges ranges, Label inside, Label outside) {
  if (ranges.empty()) return jump(outside);
  const size_t middle = ranges.size() / 2;
  const Label below = middle == 0 ? outside : new_label();
  branch(work, Condition::Below, uint32_t{ranges[middle].first}, below);
  branch(work, Condition::BelowOrEqual, uint32_t{ranges[middle].last}, inside);
  search_ranges(ranges.subspan(middle + 1), inside, outside);
  if (middle == 0) return;
  bind(below);
  search_ranges(ranges.first(middle), inside, outside);
}

void NativeCompiler::branch_on_set(uint32_t set, char32_t max, Membership membership, Label target) {
  const bool if_inside = membership == Membership::Inside;
  const CodePointSet inside = clip(program_.set(set).ranges(), 0, max);
  if (inside.ranges().size() == 1) {
    branch_on_range(inside.ranges()[0], membership, target);
    return;
  }
  if (const CodePointSet outside = outside_of(inside.ranges(), 0, max); outside.ranges().size() == 1) {
    branch_on_range(outside.ranges()[0], if_inside ? Membership::Outside : Membership::Inside, target);
    return;
  }

  const Label other = new_label();
  if (max > max_latin1) branch_on_wide_unit(set, if_inside ? target : other, if_inside ? other : target);
  branch(Address{tables, byte_table_for(set), work}, if_inside ? Condition::NotEqual : Condition::Equal, 0,
         target, Width::Byte);
  bind(other);
}

// Falls through, with the unit intact, if it is Latin-1.
void NativeCompiler::branch_on_wide_unit(uint32_t set, Label inside, Label outside) {
  const CodePointSet members = clip(program_.set(set).ranges(), max_latin1 + 1, max_code_unit);
  if (members.empty() || members.ranges()[0] == CodePointRange{max_latin1 + 1, max_code_unit}) {
    branch(work, Condition::Above, uint32_t{max_latin1}, members.empty() ? outside : inside);
    return;
  }

  const Label narrow = new_label();
  branch(work, Condition::BelowOrEqual, uint32_t{max_latin1}, narrow);
  if (members.ranges().size() <= max_compared_ranges) {
    char32_t subtracted = 0;
    for (const auto [first, last] : members.ranges()) {
      branch_on_range({first - subtracted, last - subtracted}, Membership::Inside, inside);
      subtracted = first;
    }
  } else {
    branch_if_bit_is_set({tables, bitmap_for(set, members)}, work, inside);
  }
  jump(outside);
  bind(narrow);
}

// The offset among the tables of one that has a byte for each Latin-1 unit.
int32_t NativeCompiler::byte_table_for(uint32_t set) {
  const auto [table, is_new] = byte_tables_.try_emplace(set, data_.size());
  if (is_new) {
    for (char32_t unit = 0; unit <= max_latin1; ++unit)
      data_.push_back(program_.set(set).contains(unit) ? 1 : 0);
  }
  return table->second;
}

// The offset of one that has a bit for each unit.
int32_t NativeCompiler::bitmap_for(uint32_t set, const CodePointSet& members) {
  const auto [bitmap, is_new] = bitmaps_.try_emplace(set, data_.size());
  if (is_new) {
    data_.resize(data_.size() + ((max_code_unit + 1) / 8));
    for (const auto [first, last] : members.ranges()) {
      for (char32_t unit = first; unit <= last; ++unit)
        data_[bitmap->second + (unit / 8)] |= 1U << (unit % 8);
    }
  }
  return bitmap->second;
}

}  // namespace i6::internal::regexp
