// Passing over many characters: Scan and Search.
//
// Sixteen bytes are tested at once with two table lookups. The low nibble of each picks a row of a 16 by 8
// bitmap of ASCII, and the high nibble picks the bit in that row.
#include "regexp/native_compiler.h"

namespace i6::internal::regexp {
namespace {

using registers::floats;
using Vector = NativeCompiler::Vector;

constexpr int nibble_bits = 4;
constexpr uint8_t nibble_mask = 0xf;
constexpr Vector bit_of_high_nibble = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
constexpr Vector low_byte_of_each_unit = {0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0,
                                          0xff, 0, 0xff, 0, 0xff, 0, 0xff, 0};

// The vector registers that change in a loop.
constexpr Register units = floats[0];
constexpr Register later_units = floats[1];
constexpr Register rows = floats[2];
constexpr Register bits = floats[3];
constexpr Register candidates = floats[4];
// Those that hold constants.
constexpr Register nibble_masks = floats[5];
constexpr Register nibble_bits_table = floats[6];
constexpr Register low_bytes = floats[7];
constexpr Register ascii_bits = floats[8];
constexpr Register set_tables[Program::max_prefilters] = {floats[9], floats[10], floats[11]};

Vector repeated(uint8_t byte) {
  Vector bytes;
  bytes.fill(byte);
  return bytes;
}

// Members above ASCII, as far as `max`, share the bit of the ASCII character 128 below them.
Vector bitmap_rows(const PackedSet& set, char32_t max) {
  Vector bitmap{};
  for (char32_t unit = 0; unit <= max; ++unit) {
    if (set.contains(unit)) bitmap[unit & nibble_mask] |= bit_of_high_nibble[unit >> nibble_bits];
  }
  return bitmap;
}

bool is_single_byte(const PackedSet& set) {
  return set.range_count == 1 && set.ranges()[0].first == set.ranges()[0].last;
}

}  // namespace

void NativeCompiler::load_constant(Register target, const Vector& value) {
  load_vector(target, {tables, static_cast<int32_t>(data_.size())});
  data_.insert(data_.end(), value.begin(), value.end());
}

// Loads sixteen units as bytes. `narrowing` combines a wide one with 255, to make it fit.
void NativeCompiler::load_units(Register target, Register index, int32_t offset, VectorOperation narrowing) {
  load_vector(target, unit_address(index, offset));
  if (unit_size_ == 1) return;
  load_vector(later_units, unit_address(index, offset + (vector_units / 2)));
  apply(narrowing, target, target, low_bytes);
  apply(narrowing, later_units, later_units, low_bytes);
  apply(VectorOperation::NarrowHalves, target, target, later_units);
}

// Sets each lane of `bytes` to all ones if it has that membership of `table`, and otherwise to zero. A byte
// whose top bit is set is outside, so the caller clears that bit if it should not matter.
void NativeCompiler::test_bytes(Register bytes, Register table, Membership membership) {
  apply(VectorOperation::LookUpBytes, rows, table, bytes);
  shift_halves_right(bytes, bytes, nibble_bits);
  apply(VectorOperation::And, bytes, bytes, nibble_masks);
  apply(VectorOperation::LookUpBytes, bits, nibble_bits_table, bytes);
  apply(membership == Membership::Inside ? VectorOperation::And : VectorOperation::NotAnd, rows, rows, bits);
  apply(VectorOperation::EqualBytes, bytes, rows, bits);
}

// The lane mask in `work` is not zero.
void NativeCompiler::advance_to_first_lane() {
  find_first_lane(work, work);
  add(position, work, Width::Pointer);
}

void NativeCompiler::emit_scan(const Instruction& instruction) {
  const uint32_t set = instruction.operand;
  const char32_t max = max_unit(program_.encoding);
  const bool is_bounded = instruction.value != unbounded && instruction.value != 1;
  const Register end = is_bounded ? spare : length;
  if (is_bounded) {
    load_address(end, {position, instruction.value});
    move_if(end, Condition::Greater, length, end, length, Width::Pointer);
  }
  if (instruction.value != 1 && has_every_unit(set)) {
    move_pointer(position, end);
    return;
  }

  // Many scans end at once, and should not pay for the vector loop.
  const Label done = new_label();
  branch(position, Condition::GreaterOrEqual, end, done, Width::Pointer);
  load_unit(work, unit_address(position));
  branch_on_set(set, max, Membership::Outside, done);
  if (instruction.value >= vector_units) emit_vector_scan(program_.set(set), end);

  const Label next = here();
  add(position, 1, Width::Pointer);
  if (instruction.value != 1) {
    branch(position, Condition::GreaterOrEqual, end, done, Width::Pointer);
    load_unit(work, unit_address(position));
    branch_on_set(set, max, Membership::Inside, next);
  }
  bind(done);
}

// The unit at the position is in the set. Moves to the last of the ASCII members that follow it, as far as
// whole vectors reach.
void NativeCompiler::emit_vector_scan(const PackedSet& set, Register end) {
  const Label stop = new_label();
  const Label done = new_label();
  load_address(work, {position, vector_units});
  branch(work, Condition::GreaterOrEqual, end, done, Width::Pointer);
  load_constant(nibble_masks, repeated(nibble_mask));
  load_constant(nibble_bits_table, bit_of_high_nibble);
  load_constant(set_tables[0], bitmap_rows(set, max_ascii));
  if (unit_size_ == 2) load_constant(low_bytes, low_byte_of_each_unit);

  const Label next = here();
  load_units(units, position, 1, VectorOperation::MinimumHalves);
  test_bytes(units, set_tables[0], Membership::Outside);
  make_lane_mask(work, units);
  branch(work, Condition::NotEqual, 0, stop, Width::Pointer);
  add(position, vector_units, Width::Pointer);
  load_address(work, {position, vector_units});
  branch(work, Condition::Less, end, next, Width::Pointer);
  jump(done);
  bind(stop);
  advance_to_first_lane();
  bind(done);
}

void NativeCompiler::emit_search(Label otherwise) {
  const bool has_prefilter = program_.prefilter_count > 0;
  const Register last_start = spare;
  const Label found = new_label();
  const Label next = new_label();
  if (has_prefilter && program_.prefilters_are_selective) emit_vector_search(found, otherwise);

  load_address(last_start, {length, -static_cast<int32_t>(program_.min_length)});
  if (has_prefilter) {
    subtract(position, 1, Width::Pointer);
    bind(next);
    add(position, 1, Width::Pointer);
  }
  branch(position, Condition::Greater, last_start, otherwise, Width::Pointer);
  if (has_prefilter) {
    // The match itself is as quick a test as the other prefilters would be.
    const Prefilter rarest = program_.prefilters[0];
    extend(work, unit_address(position, static_cast<int32_t>(rarest.offset)), Width::Byte,
           Signedness::Unsigned);
    branch_on_set(rarest.set, max_latin1, Membership::Outside, next);
  }
  bind(found);
}

// Falls through if the subject is too short for one vector.
void NativeCompiler::emit_vector_search(Label found, Label otherwise) {
  const Register last_vector = spare;  // Its last lane is the last position at which a match fits.
  const Label tail = new_label();
  const Label hit = new_label();
  const Label too_short = new_label();
  move_pointer(last_vector, length);
  subtract_and_branch(last_vector, program_.min_length + vector_units - 1, Outcome::Negative, too_short,
                      Width::Pointer);
  load_prefilter_constants();

  branch(position, Condition::Greater, last_vector, tail, Width::Pointer);
  const Label next = here();
  apply_prefilters(position);
  branch(work, Condition::NotEqual, 0, hit, Width::Pointer);
  add(position, vector_units, Width::Pointer);
  branch(position, Condition::LessOrEqual, last_vector, next, Width::Pointer);

  // The last vector overlaps positions that have been tried, whose lanes are dropped.
  const Register overlap = last_vector;
  bind(tail);
  apply_prefilters(last_vector);
  negate(overlap, Width::Pointer);
  add(overlap, position, Width::Pointer);
  branch(overlap, Condition::GreaterOrEqual, vector_units, otherwise, Width::Pointer);
  drop_lanes(work, overlap);
  branch(work, Condition::Equal, 0, otherwise, Width::Pointer);
  bind(hit);
  advance_to_first_lane();
  jump(found);
  bind(too_short);
}

void NativeCompiler::load_prefilter_constants() {
  bool needs_nibbles = false;
  for (size_t number = 0; number < program_.prefilter_count; ++number) {
    const PackedSet& set = program_.set(program_.prefilters[number].set);
    needs_nibbles |= !is_single_byte(set);
    load_constant(set_tables[number],
                  is_single_byte(set) ? repeated(set.ranges()[0].first) : bitmap_rows(set, max_latin1));
  }
  if (needs_nibbles) {
    load_constant(nibble_masks, repeated(nibble_mask));
    load_constant(nibble_bits_table, bit_of_high_nibble);
    load_constant(ascii_bits, repeated(max_ascii));
  }
  if (unit_size_ == 2) load_constant(low_bytes, low_byte_of_each_unit);
}

// Leaves in `work` the lane mask of those of the sixteen positions from `index` on that pass all prefilters.
void NativeCompiler::apply_prefilters(Register index) {
  for (size_t number = 0; number < program_.prefilter_count; ++number) {
    const Prefilter prefilter = program_.prefilters[number];
    const Register passing = number == 0 ? candidates : units;
    load_units(passing, index, static_cast<int32_t>(prefilter.offset), VectorOperation::And);
    if (is_single_byte(program_.set(prefilter.set))) {
      apply(VectorOperation::EqualBytes, passing, passing, set_tables[number]);
    } else {
      apply(VectorOperation::And, passing, passing, ascii_bits);
      test_bytes(passing, set_tables[number], Membership::Inside);
    }
    if (passing != candidates) apply(VectorOperation::And, candidates, candidates, passing);
  }
  make_lane_mask(work, candidates);
}

}  // namespace i6::internal::regexp
