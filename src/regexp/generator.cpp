#include "regexp/generator.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "syntax/regexp_parser.h"

namespace i6::internal::regexp {
namespace {

constexpr size_t max_program_size = size_t{32} << 20;
// Together these keep an offset within its 16 bits.
constexpr int32_t max_offset = 1 << 14;
constexpr size_t max_unit_run = 1 << 10;
// Longer than any subject, yet safe to add an offset to.
constexpr uint32_t max_required = INT32_MAX - 2 * max_offset;

// A set that one comparison recognizes: `unit | ignored == value`. The two cases of most letters are one.
struct MaskedUnit {
  char16_t value;
  char16_t ignored;
};

std::optional<MaskedUnit> as_masked_unit(CodePointRanges set) {
  uint32_t size = 0;
  for (const auto [first, last] : set) size += last - first + 1;
  if (size == 0 || size > 2) return std::nullopt;
  const auto difference = static_cast<char16_t>(set.front().first ^ set.back().last);
  if (std::popcount<uint16_t>(difference) > 1) return std::nullopt;
  return MaskedUnit{static_cast<char16_t>(set.back().last), difference};
}

// Packs units so that they compare equal with the subject's bytes on a machine of either byte order.
template <typename Unit>
Instruction literal_of(std::span<const MaskedUnit> units, int32_t offset) {
  Unit values[sizeof(uint32_t) / sizeof(Unit)] = {};
  Unit ignored[sizeof(uint32_t) / sizeof(Unit)] = {};
  for (size_t i = 0; i < units.size(); ++i) {
    values[i] = static_cast<Unit>(units[i].value);
    ignored[i] = static_cast<Unit>(units[i].ignored);
  }
  return {.opcode = Opcode::Literal,
          .units = static_cast<int8_t>(units.size()),
          .offset = static_cast<int16_t>(offset),
          .operand = std::bit_cast<uint32_t>(ignored),
          .value = std::bit_cast<int32_t>(values)};
}

Instruction literal_of(std::span<const MaskedUnit> units, int32_t offset, Encoding encoding) {
  return encoding == Encoding::Latin1 ? literal_of<uint8_t>(units, offset)
                                      : literal_of<char16_t>(units, offset);
}

CodePointSet complement_of(CodePointRanges set) {
  CodePointSet complement(set);
  complement.invert();
  return complement;
}

// If a pattern starts with `x*` or `x+` and fails, it would fail at every later start in that run of x too,
// having the same ends to try. Skipping them makes `.*y` linear. This finds such a loop.
const Term* find_leading_scan(const Term& root) {
  const Term* term = &root;
  while (term->kind == Term::Kind::Capture ||
         (term->kind == Term::Kind::Sequence && !term->children.empty())) {
    const Term* first = term->children[0];
    const auto other = std::ranges::find_if(term->children, [&](const Term* part) { return part != first; });
    const bool is_unrolled = other != term->children.end() && (*other)->kind == Term::Kind::Repeat &&
                             &(*other)->body() == first && first->is_character();
    term = is_unrolled ? *other : first;
  }
  const bool is_scan = term->kind == Term::Kind::Repeat && term->is_greedy && term->min == 0 &&
                       term->max == unbounded && term->body().is_character();
  return is_scan ? term : nullptr;
}

// A pattern that starts with `\b` and then a word character can match only at the start of a word. This finds
// such an assertion.
const Term* find_leading_word_start(const Term& root) {
  const Term* term = &root;
  while (term->kind == Term::Kind::Capture || (term->kind == Term::Kind::Sequence && !term->children.empty()))
    term = term->children[0];
  if (term->kind != Term::Kind::BoundaryAssertion || term->is_negated || root.min_length == 0) return nullptr;
  const bool may_start_otherwise =
      intersects(units_of(root.starts_with).ranges(), complement_of(term->set).ranges());
  return may_start_otherwise ? nullptr : term;
}

}  // namespace

Compilation Generator::generate(const Term& root) {
  Program header{.encoding = encoding_,
                 .reads_code_points = encoding_ == Encoding::Utf16 && tree_.flags.is_either_unicode(),
                 .capture_count = tree_.capture_count,
                 .min_length = std::min(root.min_length, max_required),
                 .max_distance_from_end = unbounded};
  backtrack_ = code_.out_of_line([&] { code_.emit({Opcode::Backtrack}); });
  failure_ = {code_.out_of_line([&] { code_.emit({Opcode::Fail}); })};
  clear_captures({.first_capture = 1, .end_capture = tree_.capture_count});
  if (!tree_.flags.has(RegExpFlag::Sticky) && !root.touches_start) {
    emit_search(root, header);
  } else if (root.min_length > 0) {
    for (uint32_t unit = 0; unit <= max_latin1; ++unit)
      header.excluded_first[unit / PackedSet::word_bits] |= (root.starts_with[unit] ? 0U : 1U)
                                                            << (unit % PackedSet::word_bits);
  }
  code_.emit({.opcode = Opcode::StorePosition, .operand = 0});
  emit(root, {});
  code_.emit({.opcode = Opcode::StorePosition, .operand = 1, .value = cursor_.offset});
  code_.emit({Opcode::Succeed});
  if (error_ != nullptr) return {.error = error_};
  header.register_count = register_count_;
  return {code_.finish(header)};
}

void Generator::emit_search(const Term& root, Program& header) {
  const std::vector<CodePointSet> sets = choose_prefilters(root, header);
  for (Prefilter& prefilter : std::span(header.prefilters, header.prefilter_count))
    prefilter.set = code_.add_set(sets[prefilter.set].ranges());
  if (root.touches_end) header.max_distance_from_end = root.max_length;
  if (!tree_.has_backreferences) leading_scan_ = find_leading_scan(root);

  const Label search = code_.new_label();
  code_.bind(search);
  code_.emit({Opcode::Search}, failure_.label);
  cursor_.available = header.min_length;
  const bool may_split_pair = header.reads_code_points && root.followed_by({}).first[wide_unit_bit];
  if (leading_scan_ != nullptr || may_split_pair) {
    last_tried_register_ = leading_scan_ != nullptr ? new_register() : 0;
    code_.emit({.opcode = Opcode::StorePosition, .operand = last_tried_register_});
  }
  failure_ = {code_.out_of_line([&] {
    code_.emit({.opcode = Opcode::LoadPosition, .operand = last_tried_register_});
    if (const Term* boundary = find_leading_word_start(root))
      code_.emit({.opcode = Opcode::Scan, .operand = code_.add_set(boundary->set), .value = unbounded});
    code_.emit({.opcode = Opcode::Advance, .value = 1});
    code_.emit({Opcode::Loop}, search);
  })};
  if (may_split_pair) reject_inside_pair();
}

// Lets the machine's position change.
void Generator::release_position() {
  if (!failure_.needs_position) return;
  code_.emit({Opcode::PushPosition});
  failure_ = {code_.out_of_line([&] {
    code_.emit({Opcode::PopPosition});
    code_.jump(failure_.label);
  })};
}

// Moves the machine's position to the cursor.
void Generator::catch_up() {
  if (cursor_.offset == 0) return;
  release_position();
  code_.emit({.opcode = Opcode::Advance, .value = std::exchange(cursor_.offset, 0)});
}

// Comes before code that moves by a distance not known here.
void Generator::prepare_to_move() {
  release_position();
  catch_up();
  cursor_ = {};
}

void Generator::save_register(uint32_t number) {
  code_.emit({.opcode = Opcode::PushRegister, .operand = number});
  failure_.label = code_.out_of_line([&] {
    code_.emit({.opcode = Opcode::PopRegister, .operand = number});
    code_.jump(failure_.label);
  });
}

void Generator::clear_captures(const Term& term) {
  if (!may_continue()) return;
  for (uint32_t capture = term.first_capture; capture < term.end_capture; ++capture) {
    code_.emit({.opcode = Opcode::SetRegister, .operand = 2 * capture, .value = unmatched});
    code_.emit({.opcode = Opcode::SetRegister, .operand = 2 * capture + 1, .value = unmatched});
  }
}

// A group is always unmatched when it is entered, since a loop clears its groups for each iteration. So
// there is no old value to save.
void Generator::clear_captures_on_failure(const Term& term) {
  if (!term.has_captures()) return;
  failure_.label = code_.out_of_line([&] {
    clear_captures(term);
    code_.jump(failure_.label);
  });
}

void Generator::require(uint32_t count, Label otherwise) {
  count = std::min(count, max_required);
  if (count <= cursor_.available) return;
  cursor_.available = count;
  const int32_t distance = static_cast<int32_t>(count) + step() * cursor_.offset;
  if (distance <= 0) return;
  code_.emit({.opcode = step() > 0 ? Opcode::RequireAhead : Opcode::RequireBehind, .value = distance},
             otherwise);
}

// Like `require`, but on either side, and for code that goes on whichever way the test went.
void Generator::require_neighbor(MatchDirection side, Label otherwise) {
  const MatchDirection direction = std::exchange(direction_, side);
  const uint32_t available = cursor_.available;
  if (side != direction) cursor_.available = 0;
  require(1, otherwise);
  cursor_.available = available;
  direction_ = direction;
}

void Generator::test_neighbor(MatchDirection side, CodePointRanges set, Label otherwise) {
  test_unit(side == MatchDirection::Forward ? cursor_.offset : cursor_.offset - 1, set, otherwise);
}

void Generator::test_unit(int32_t offset, CodePointRanges set, Label otherwise) {
  const char32_t limit = max_unit(encoding_);
  while (!set.empty() && set.back().first > limit) set = set.first(set.size() - 1);
  if (set.empty()) return code_.jump(otherwise);
  if (set[0].first == 0 && set[0].last >= limit) return;
  if (const std::optional<MaskedUnit> unit = set.back().last <= limit ? as_masked_unit(set) : std::nullopt) {
    code_.emit(literal_of({&*unit, 1}, offset, encoding_), otherwise);
  } else {
    code_.emit(
        {.opcode = Opcode::InSet, .offset = static_cast<int16_t>(offset), .operand = code_.add_set(set)},
        otherwise);
  }
}

void Generator::guard(const NextUnits& allowed, Label otherwise) {
  if ((cursor_.next & ~allowed).none()) return;
  const Label passed = code_.new_label();
  if (allowed[subject_end_bit]) {
    require_neighbor(direction_, passed);
  } else {
    require(1, otherwise);
  }
  test_neighbor(direction_, units_of(allowed).ranges(), otherwise);
  code_.bind(passed);
  cursor_.next &= allowed;
}

void Generator::reject_inside_pair() {
  constexpr CodePointRange leads[] = {{first_lead_surrogate, first_trail_surrogate - 1}};
  constexpr CodePointRange trails[] = {{first_trail_surrogate, last_trail_surrogate}};
  const Label passed = code_.new_label();
  require_neighbor(MatchDirection::Forward, passed);
  test_neighbor(MatchDirection::Forward, trails, passed);
  require_neighbor(MatchDirection::Backward, passed);
  test_neighbor(MatchDirection::Backward, complement_of(leads).ranges(), failure_.label);
  code_.bind(passed);
}

bool Generator::may_continue() {
  if (poll_.must_stop()) error_ = regexp_stack_overflow;
  if (code_.size_in_bytes() > std::min(max_program_size, poll_.working_memory / 2)) error_ = regexp_too_large;
  return error_ == nullptr;
}

void Generator::emit(const Term& term, const Continuation& rest) {
  if (!may_continue()) return;
  switch (term.kind) {
    case Kind::Unit: {
      const Term* unit = &term;
      return emit_units({&unit, 1});
    }
    case Kind::CodePoint:
      prepare_to_move();
      code_.emit({.opcode = Opcode::CodePoint, .units = step(), .operand = code_.add_set(term.set)},
                 failure_.label);
      return;
    case Kind::Sequence: return emit_sequence(term, rest);
    case Kind::Alternation: return emit_alternation(term, rest);
    case Kind::Capture: return emit_capture(term, rest);
    case Kind::Repeat: return emit_repeat(term, rest);
    case Kind::Lookaround: return emit_lookaround(term);
    case Kind::Backreference: return emit_backreference(term);
    case Kind::EdgeAssertion: return emit_edge_assertion(term);
    case Kind::BoundaryAssertion: return emit_boundary_assertion(term);
  }
}

void Generator::emit_sequence(const Term& term, const Continuation& rest) {
  const Terms parts = term.children;
  std::vector<Continuation> after(parts.size(), rest);
  for (size_t i = parts.size(); i-- > 1;) after[i - 1] = parts[i]->followed_by(after[i]);

  uint32_t remaining = term.min_length;
  for (size_t i = 0; i < parts.size();) {
    size_t run = 0;
    while (run < max_unit_run && i + run < parts.size() && parts[i + run]->kind == Kind::Unit) ++run;
    // One check serves all the parts until one of them moves by an unknown distance.
    if (std::max<size_t>(run, parts[i]->min_length) > cursor_.available) require(remaining, failure_.label);
    if (run > 0) {
      emit_units(parts.subspan(i, run));
    } else {
      emit(*parts[i], after[i]);
    }
    for (const size_t end = i + std::max<size_t>(run, 1); i < end; ++i)
      remaining -= std::min(remaining, parts[i]->min_length);
  }
}

void Generator::emit_units(Terms units) {
  if (std::abs(cursor_.offset) > max_offset) catch_up();
  require(units.size(), failure_.label);
  while (!units.empty()) {
    NextUnits untested = cursor_.next & ~NextUnits(units[0]->starts_with).reset(wide_unit_bit);
    const bool is_known = untested.reset(subject_end_bit).none();
    size_t count = is_known ? 1 : emit_literal(units);
    if (count == 0) {
      test_neighbor(direction_, units[0]->set, failure_.label);
      count = 1;
    }
    cursor_ = {.offset = cursor_.offset + step() * static_cast<int32_t>(count),
               .available = cursor_.available - static_cast<uint32_t>(count)};
    units = units.subspan(count);
  }
}

// Compares several units at once if it can, and returns how many.
size_t Generator::emit_literal(Terms units) {
  MaskedUnit masked[sizeof(uint32_t)];
  size_t count = 0;
  for (; count < std::min(units.size(), sizeof(uint32_t) / unit_size(encoding_)); ++count) {
    const std::optional<MaskedUnit> unit = as_masked_unit(units[count]->set);
    if (!unit) break;
    masked[count] = *unit;
  }
  count = std::bit_floor(count);
  if (count == 0) return 0;
  int32_t offset = cursor_.offset;
  if (direction_ == MatchDirection::Backward) {
    std::reverse(masked, masked + count);
    offset -= static_cast<int32_t>(count);
  }
  code_.emit(literal_of({masked, count}, offset, encoding_), failure_.label);
  return count;
}

void Generator::emit_capture(const Term& term, const Continuation& rest) {
  const uint32_t entry_register = 2 * term.capture + (direction_ == MatchDirection::Forward ? 0 : 1);
  if (captures_need_undoing_)
    clear_captures_on_failure({.first_capture = term.capture, .end_capture = term.capture + 1});
  code_.emit({.opcode = Opcode::StorePosition, .operand = entry_register, .value = cursor_.offset});
  emit(term.body(), rest);
  code_.emit({.opcode = Opcode::StorePosition, .operand = entry_register ^ 1, .value = cursor_.offset});
}

// Nothing backtracks into a lookaround, so whatever its body has pushed is dropped.
void Generator::emit_lookaround(const Term& term) {
  const Cursor cursor = cursor_;
  const Failure failure = failure_;
  const uint32_t position = new_register();
  const uint32_t height = new_register();
  const size_t saves[] = {code_.emit({.opcode = Opcode::StorePosition, .operand = position}),
                          code_.emit({.opcode = Opcode::SaveStack, .operand = height})};
  const size_t effects = code_.effect_count();

  const Label body_failed = code_.new_label();
  if (term.is_negated) failure_ = {body_failed, true};
  if (term.direction != direction_) cursor_ = {.offset = cursor.offset};
  const MatchDirection direction = std::exchange(direction_, term.direction);
  const bool needed_undoing = std::exchange(captures_need_undoing_, true);
  emit(term.body(), {});
  captures_need_undoing_ = needed_undoing;
  direction_ = direction;

  if (code_.effect_count() == effects) {
    for (const size_t save : saves) code_.erase(save);
  } else {
    code_.emit({.opcode = Opcode::RestoreStack, .operand = height});
    code_.emit({.opcode = Opcode::LoadPosition, .operand = position});
  }
  cursor_ = cursor;
  failure_ = failure;
  if (term.is_negated) {
    clear_captures(term);
    code_.jump(failure_.label);
    code_.bind(body_failed);
  } else {
    clear_captures_on_failure(term);
  }
}

void Generator::emit_backreference(const Term& term) {
  const bool is_unicode = tree_.flags.is_either_unicode();
  Comparison comparison = Comparison::Exact;
  if (term.ignores_case) comparison = is_unicode ? Comparison::SimpleFolding : Comparison::UpperCase;
  prepare_to_move();
  code_.emit({.opcode = Opcode::Backreference,
              .units = step(),
              .operand = term.capture,
              .value = static_cast<int32_t>(comparison)},
             failure_.label);
  if (is_unicode && encoding_ == Encoding::Utf16) reject_inside_pair();
}

void Generator::emit_edge_assertion(const Term& term) {
  const Label passed = code_.new_label();
  require_neighbor(term.direction, passed);
  test_neighbor(term.direction, term.set, failure_.label);
  code_.bind(passed);
}

void Generator::emit_boundary_assertion(const Term& term) {
  const Label outside_word = code_.new_label();
  const Label passed = code_.new_label();
  const auto expect_word = [&] {
    require_neighbor(MatchDirection::Forward, failure_.label);
    test_neighbor(MatchDirection::Forward, term.set, failure_.label);
  };
  const auto expect_other = [&] {
    require_neighbor(MatchDirection::Forward, passed);
    test_neighbor(MatchDirection::Forward, complement_of(term.set).ranges(), failure_.label);
  };
  require_neighbor(MatchDirection::Backward, outside_word);
  test_neighbor(MatchDirection::Backward, term.set, outside_word);
  if (term.is_negated) {
    expect_word();
  } else {
    expect_other();
  }
  code_.jump(passed);
  code_.bind(outside_word);
  if (term.is_negated) {
    expect_other();
  } else {
    expect_word();
  }
  code_.bind(passed);
}

}  // namespace i6::internal::regexp
