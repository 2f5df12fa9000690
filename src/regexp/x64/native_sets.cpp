// Testing characters against sets.
//
// Sixteen bytes are tested at once with two byte shuffles. The low nibble of each picks a row of a 16 by 8
// bitmap of ASCII, and the high nibble picks the bit in that row.
#include <algorithm>

#include "regexp/x64/native_compiler.h"

namespace i6::internal::regexp {
namespace {

using Bytes16 = std::array<uint8_t, 16>;

constexpr size_t max_compared_ranges = 10;
constexpr int nibble_bits = 4;
constexpr uint8_t nibble_mask = 0xf;
constexpr Bytes16 bit_of_high_nibble = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
constexpr Bytes16 low_byte_of_each_unit = {0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0,
                                           0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0};

// The vector registers that hold constants.
constexpr Xbyak::Xmm nibble_masks(8);
constexpr Xbyak::Xmm nibble_bits_table(9);
constexpr Xbyak::Xmm low_bytes(10);
constexpr Xbyak::Xmm ascii_bits(11);
constexpr int first_set_register = 12;

Bytes16 repeated(uint8_t byte) {
  Bytes16 bytes;
  bytes.fill(byte);
  return bytes;
}

// Members above ASCII, as far as `max`, share the bit of the ASCII character 128 below them.
Bytes16 bitmap_rows(const PackedSet& set, char32_t max) {
  Bytes16 rows{};
  for (char32_t unit = 0; unit <= max; ++unit) {
    if (set.contains(unit)) rows[unit & nibble_mask] |= bit_of_high_nibble[unit >> nibble_bits];
  }
  return rows;
}

bool is_single_byte(const PackedSet& set) {
  return set.range_count == 1 && set.ranges()[0].first == set.ranges()[0].last;
}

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

size_t NativeCompiler::add_data(std::span<const uint8_t> bytes) {
  data_.insert(data_.end(), bytes.begin(), bytes.end());
  return data_.size() - bytes.size();
}

void NativeCompiler::load_constant(const Xmm& destination, const Vector& value) {
  movdqu(destination, ptr[tables_ + add_data(value)]);
}

// Leaves "below or equal" if eax is in the range.
void NativeCompiler::compare_with_range(CodePointRange range) {
  if (range.first != 0) sub(eax, range.first);
  cmp(eax, range.last - range.first);
}

void NativeCompiler::branch_on_set(uint32_t set, char32_t max, Branch branch, const Label& target) {
  const PackedSet& packed = program_.set(set);
  const CodePointSet inside = clip(packed.ranges(), 0, max);
  if (inside.ranges().size() == 1) {
    compare_with_range(inside.ranges()[0]);
    return branch == Branch::IfInside ? jbe(target) : ja(target);
  }
  if (const CodePointSet outside = outside_of(inside.ranges(), 0, max); outside.ranges().size() == 1) {
    compare_with_range(outside.ranges()[0]);
    return branch == Branch::IfInside ? ja(target) : jbe(target);
  }

  Label other;
  if (max > max_latin1) {
    branch_on_wide_unit(set, branch == Branch::IfInside ? target : other,
                        branch == Branch::IfInside ? other : target);
  }
  const auto [table, is_new] = byte_tables_.try_emplace(set, data_.size());
  for (char32_t unit = 0; is_new && unit <= max_latin1; ++unit)
    data_.push_back(packed.contains(unit) ? 1 : 0);
  cmp(byte[tables_ + rax + table->second], 0);
  branch == Branch::IfInside ? jne(target) : je(target);
  L(other);
}

// Falls through, with eax intact, if the unit is Latin-1.
void NativeCompiler::branch_on_wide_unit(uint32_t set, const Label& inside, const Label& outside) {
  const CodePointSet members = clip(program_.set(set).ranges(), max_latin1 + 1, max_code_unit);
  cmp(eax, max_latin1);
  if (members.empty()) return ja(outside);
  if (members.ranges()[0] == CodePointRange{max_latin1 + 1, max_code_unit}) return ja(inside);

  Label narrow;
  jbe(narrow);
  if (members.ranges().size() <= max_compared_ranges) {
    char32_t subtracted = 0;
    for (const auto [first, last] : members.ranges()) {
      compare_with_range({first - subtracted, last - subtracted});
      jbe(inside);
      subtracted = first;
    }
  } else {
    const auto [bitmap, is_new] = wide_bitmaps_.try_emplace(set, data_.size());
    if (is_new) {
      data_.resize(data_.size() + ((max_code_unit + 1) / 8));
      for (const auto [first, last] : members.ranges()) {
        for (char32_t unit = first; unit <= last; ++unit)
          data_[bitmap->second + (unit / 8)] |= 1U << (unit % 8);
      }
    }
    bt(dword[tables_ + bitmap->second], eax);
    jc(inside);
  }
  jmp(outside);
  L(narrow);
}

// Sets the lanes of `bytes` to all ones where `table` lacks the byte, and to zero elsewhere. A byte whose top
// bit is set picks no row, so the caller clears that bit if it should not matter.
void NativeCompiler::find_outsiders(const Xmm& bytes, const Xmm& table) {
  movdqa(xmm2, table);
  pshufb(xmm2, bytes);
  psrlw(bytes, nibble_bits);
  pand(bytes, nibble_masks);
  movdqa(xmm3, nibble_bits_table);
  pshufb(xmm3, bytes);
  pand(xmm2, xmm3);
  pxor(bytes, bytes);
  pcmpeqb(bytes, xmm2);
}

void NativeCompiler::emit_scan(const Instruction& instruction) {
  const PackedSet& set = program_.set(instruction.operand);
  const char32_t max = max_unit(program_.encoding);
  const bool is_bounded = instruction.value != unbounded && instruction.value != 1;
  const Reg64 end = is_bounded ? rcx : length_;
  if (is_bounded) {
    lea(end, ptr[position_ + instruction.value]);
    cmp(end, length_);
    cmovg(end, length_);
  }
  if (instruction.value != 1 && outside_of(set.ranges(), 0, max).empty()) return mov(position_, end);

  // Many scans end at once, and should not pay for the vector loop.
  Label done;
  cmp(position_, end);
  jge(done);
  load_unit(eax, unit_address(position_));
  branch_on_set(instruction.operand, max, Branch::IfOutside, done);
  if (instruction.value >= vector_units) emit_vector_scan(set, end);

  Label next;
  L(next);
  inc(position_);
  if (instruction.value != 1) {
    cmp(position_, end);
    jge(done);
    load_unit(eax, unit_address(position_));
    branch_on_set(instruction.operand, max, Branch::IfInside, next);
  }
  L(done);
}

// The unit at the position is in the set. Moves to the last of the ASCII members that follow it, as far as
// whole vectors reach.
void NativeCompiler::emit_vector_scan(const PackedSet& set, const Reg64& end) {
  const Xmm table(first_set_register);
  Label next;
  Label stop;
  Label done;
  const auto compare_room = [&] {
    lea(rax, ptr[position_ + vector_units]);
    cmp(rax, end);
  };
  compare_room();
  jge(done);
  load_constant(nibble_masks, repeated(nibble_mask));
  load_constant(nibble_bits_table, bit_of_high_nibble);
  load_constant(table, bitmap_rows(set, max_ascii));
  if (unit_size_ == 2) load_constant(low_bytes, low_byte_of_each_unit);

  L(next);
  movdqu(xmm0, ptr[unit_address(position_, 1)]);
  if (unit_size_ == 2) {
    movdqu(xmm1, ptr[unit_address(position_, 1 + (vector_units / 2))]);
    pminuw(xmm0, low_bytes);
    pminuw(xmm1, low_bytes);
    packuswb(xmm0, xmm1);
  }
  find_outsiders(xmm0, table);
  pmovmskb(eax, xmm0);
  test(eax, eax);
  jnz(stop, T_SHORT);
  add(position_, vector_units);
  compare_room();
  jl(next);
  jmp(done, T_SHORT);
  L(stop);
  advance_to_lowest_lane();
  L(done);
}

void NativeCompiler::emit_search(const Label& otherwise) {
  Label found;
  if (program_.prefilter_count > 0 && program_.prefilters_are_selective) emit_vector_search(found, otherwise);

  Label next;
  lea(rcx, ptr[length_ - program_.min_length]);
  if (program_.prefilter_count > 0) {
    dec(position_);
    L(next);
    inc(position_);
  }
  cmp(position_, rcx);
  jg(otherwise);
  if (program_.prefilter_count > 0) {
    // The match itself is as quick a test as the other prefilters would be.
    movzx(eax, byte[unit_address(position_, static_cast<int32_t>(program_.prefilters[0].offset))]);
    branch_on_set(program_.prefilters[0].set, max_latin1, Branch::IfOutside, next);
  }
  L(found);
}

// Falls through if the subject is too short for one vector.
void NativeCompiler::emit_vector_search(const Label& found, const Label& otherwise) {
  const Reg64 last_vector = rcx;  // Its last lane is the last position at which a match fits.
  Label next;
  Label tail;
  Label hit;
  Label too_short;
  mov(last_vector, length_);
  sub(last_vector, program_.min_length + vector_units - 1);
  js(too_short);

  bool needs_nibbles = false;
  for (int i = 0; i < program_.prefilter_count; ++i) {
    const PackedSet& set = program_.set(program_.prefilters[i].set);
    needs_nibbles |= !is_single_byte(set);
    load_constant(Xmm(first_set_register + i),
                  is_single_byte(set) ? repeated(set.ranges()[0].first) : bitmap_rows(set, max_latin1));
  }
  if (needs_nibbles) {
    load_constant(nibble_masks, repeated(nibble_mask));
    load_constant(nibble_bits_table, bit_of_high_nibble);
    load_constant(ascii_bits, repeated(max_ascii));
  }
  if (unit_size_ == 2) load_constant(low_bytes, low_byte_of_each_unit);

  cmp(position_, last_vector);
  jg(tail);
  L(next);
  apply_prefilters(position_);
  test(eax, eax);
  jnz(hit);
  add(position_, vector_units);
  cmp(position_, last_vector);
  jle(next);

  // The last vector overlaps positions that have been tried, which are shifted out.
  L(tail);
  apply_prefilters(last_vector);
  neg(last_vector);
  add(last_vector, position_);
  cmp(last_vector, vector_units);
  jge(otherwise);
  shr(eax, cl);
  jz(otherwise);
  L(hit);
  advance_to_lowest_lane();
  jmp(found);
  L(too_short);
}

// Leaves in eax a bit for each of the sixteen positions from `index` on that passes all prefilters.
void NativeCompiler::apply_prefilters(const Reg64& index) {
  pcmpeqb(xmm4, xmm4);
  for (int i = 0; i < program_.prefilter_count; ++i) {
    const auto offset = static_cast<int32_t>(program_.prefilters[i].offset);
    const Xmm table(first_set_register + i);
    movdqu(xmm0, ptr[unit_address(index, offset)]);
    if (unit_size_ == 2) {
      movdqu(xmm1, ptr[unit_address(index, offset + (vector_units / 2))]);
      pand(xmm0, low_bytes);
      pand(xmm1, low_bytes);
      packuswb(xmm0, xmm1);
    }
    if (is_single_byte(program_.set(program_.prefilters[i].set))) {
      pcmpeqb(xmm0, table);
      pand(xmm4, xmm0);
    } else {
      pand(xmm0, ascii_bits);
      find_outsiders(xmm0, table);
      pandn(xmm0, xmm4);
      movdqa(xmm4, xmm0);
    }
  }
  pmovmskb(eax, xmm4);
}

// Moves the position by the number of the lowest bit in eax, which is not zero.
void NativeCompiler::advance_to_lowest_lane() {
  tzcnt(eax, eax);  // Older CPUs run it as `bsf`, with the same result.
  add(position_, rax);
}

}  // namespace i6::internal::regexp
