// Alternations and loops: the terms that can match in more than one way.
#include <algorithm>

#include "regexp/generator.h"

namespace i6::internal::regexp {
namespace {

constexpr size_t min_blocked_count = 12;
constexpr size_t block_size = 5;

bool starts_with_test(const Term& term) {
  const Term& first = term.kind == Term::Kind::Sequence && !term.children.empty() ? term.body() : term;
  return first.kind == Term::Kind::Unit;
}

// Whether a set has all surrogates and all that they encode, as `.` and `[^x]` do. A run of its code points
// is then a run of its code units.
bool ignores_pairing(CodePointRanges set) {
  const auto covers = [&](char32_t first, char32_t last) {
    return std::ranges::any_of(
        set, [&](CodePointRange range) { return range.first <= first && last <= range.last; });
  };
  return covers(first_lead_surrogate, last_trail_surrogate) && covers(max_code_unit + 1, max_code_point);
}

}  // namespace

Generator::Arrival Generator::arrive() {
  prepare_to_move();
  return {failure_.label, code_.emit({Opcode::PushTarget}, failure_.label)};
}

// Returns the failure after the meeting point. The pushes stay only if the paths disagree about it.
Label Generator::meet(std::span<const Arrival> arrivals) {
  const bool agree =
      std::ranges::all_of(arrivals, [&](Arrival other) { return other.failure == arrivals[0].failure; });
  for (const Arrival arrival : arrivals) {
    if (agree || arrival.failure == backtrack_) code_.erase(arrival.push);
  }
  return agree ? arrivals[0].failure : backtrack_;
}

void Generator::emit_alternation(const Term& term, const Continuation& rest) {
  const Terms alternatives = term.children;
  std::vector<NextUnits> later(alternatives.size());
  for (size_t i = alternatives.size(); i-- > 1;)
    later[i - 1] = later[i] | alternatives[i]->followed_by(rest).first;

  require(term.min_length, failure_.label);
  release_position();
  const Cursor cursor = cursor_;
  const Failure failure = failure_;
  const bool needed_undoing = std::exchange(captures_need_undoing_, true);
  const Label done = code_.new_label();
  std::vector<Arrival> arrivals;
  std::vector<Label> ends(alternatives.size());
  for (Label& end : ends) end = code_.new_label();
  for (size_t i = 0; i < alternatives.size(); ++i) {
    const Term& alternative = *alternatives[i];
    const Label next = ends[i];
    cursor_ = cursor;
    failure_ = failure;
    // In a long list, one test passes over a whole block of alternatives.
    if (i % block_size == 0 && i + block_size < alternatives.size() &&
        alternatives.size() >= min_blocked_count) {
      NextUnits first;
      for (const Term* member : alternatives.subspan(i, block_size)) first |= member->followed_by(rest).first;
      guard(first, ends[i + block_size - 1]);
    }
    if (i + 1 < alternatives.size()) {
      // If the next unit rules out all later alternatives, there is no need to come back to them.
      const NextUnits first = alternative.followed_by(rest).first;
      const bool is_exclusive = (first & later[i]).none();
      if (is_exclusive || !starts_with_test(alternative)) guard(first, next);
      if (!is_exclusive) failure_ = {next, true};
    }
    emit(alternative, rest);
    if (rest.never_fails) failure_ = failure;
    arrivals.push_back(arrive());
    code_.jump(done);
    code_.bind(next);
  }
  code_.bind(done);
  failure_ = {meet(arrivals)};
  captures_need_undoing_ = needed_undoing;
}

bool Generator::can_scan(const Term& repeat) const {
  const Term& body = repeat.body();
  if (direction_ == MatchDirection::Backward) return false;
  return body.kind == Kind::Unit || (body.kind == Kind::CodePoint && repeat.min == 0 &&
                                     repeat.max == unbounded && ignores_pairing(body.set));
}

// Lowering has split a repeated character into its required and its optional part.
void Generator::emit_repeat(const Term& term, const Continuation& rest) {
  if (!term.is_greedy) return emit_lazy_loop(term, rest);
  if (term.min > 0) return can_scan(term) ? emit_exact_scan(term) : emit_greedy_loop(term, rest);
  const bool is_simple = can_scan(term) || (term.body().is_character() && term.max == unbounded);
  return is_simple ? emit_character_loop(term, rest) : emit_greedy_loop(term, rest);
}

void Generator::emit_exact_scan(const Term& term) {
  const auto count = static_cast<int32_t>(term.min);
  const uint32_t end = new_register();
  const Label passed = code_.new_label();
  require(term.min, failure_.label);
  prepare_to_move();
  code_.emit({.opcode = Opcode::StorePosition, .operand = end, .value = count});
  code_.emit({.opcode = Opcode::Scan, .operand = code_.add_set(term.body().set), .value = count});
  code_.emit({.opcode = Opcode::JumpIfAtPosition, .operand = end}, passed);
  code_.jump(failure_.label);
  code_.bind(passed);
}

// A greedy loop over one character runs to its end and then gives characters back one by one. All it has to
// remember is where it began, and not even that if giving back cannot help.
void Generator::emit_character_loop(const Term& term, const Continuation& rest) {
  const Term& body = term.body();
  const bool is_possessive = rest.never_fails || (body.starts_with & rest.first).none();
  prepare_to_move();
  const Failure failure = failure_;
  if (!is_possessive) code_.emit({Opcode::PushPosition});

  if (can_scan(term)) {
    code_.emit({.opcode = Opcode::Scan,
                .operand = code_.add_set(body.set),
                .value = static_cast<int32_t>(term.max)});
  } else {
    const Label head = code_.new_label();
    const Label done = code_.new_label();
    code_.bind(head);
    failure_ = {done};
    emit(body, {});
    prepare_to_move();
    code_.emit({Opcode::Loop}, head);
    code_.bind(done);
    failure_ = failure;
  }
  // Unrolling may have copied the loop, and only the first copy leads.
  if (&term == leading_scan_) {
    code_.emit({.opcode = Opcode::StorePosition, .operand = last_tried_register_});
    leading_scan_ = nullptr;
  }
  if (is_possessive) return;

  const Label retry = code_.new_label();
  code_.bind(retry);
  const Label give_back = code_.out_of_line([&] {
    code_.emit({.opcode = Opcode::GiveBack, .value = -step()}, failure.label);
    code_.emit({Opcode::Loop}, retry);
  });
  failure_ = {give_back, true};
  if (body.kind == Kind::CodePoint) reject_inside_pair();
  guard(rest.first, give_back);
}

Generator::LoopFrame Generator::begin_loop(const Term& term) {
  LoopFrame loop{.is_counted = term.min > 0 || term.max != unbounded,
                 .head = code_.new_label(),
                 .head_failure = code_.new_label()};
  if (loop.is_counted) {
    loop.counter = new_register();
    save_register(loop.counter);
    code_.emit({.opcode = Opcode::SetRegister, .operand = loop.counter, .value = 0});
  }
  loop.entry = arrive();
  failure_ = {loop.head_failure};
  return loop;
}

// RepeatMatcher in the specification.
void Generator::emit_iteration(const Term& term, const LoopFrame& loop, const Continuation& rest) {
  const Term& body = term.body();
  const bool may_be_empty = body.min_length == 0;
  const uint32_t start = may_be_empty ? new_register() : 0;
  if (may_be_empty) {
    save_register(start);
    code_.emit({.opcode = Opcode::StorePosition, .operand = start});
  }
  for (uint32_t capture = body.first_capture; capture < body.end_capture; ++capture) {
    save_register(2 * capture);
    save_register(2 * capture + 1);
  }
  clear_captures(body);

  const bool needed_undoing = std::exchange(captures_need_undoing_, tree_.has_backreferences);
  emit(body, {.first = body.starts_with | rest.first,
              .never_fails = rest.never_fails && term.min <= 1 && !may_be_empty});
  captures_need_undoing_ = needed_undoing;

  if (may_be_empty) {
    const Label counts = code_.new_label();
    catch_up();
    if (term.min > 0) {
      code_.emit(
          {.opcode = Opcode::JumpIfLess, .operand = loop.counter, .value = static_cast<int32_t>(term.min)},
          counts);
    }
    code_.emit({.opcode = Opcode::JumpIfAtPosition, .operand = start}, failure_.label);
    code_.bind(counts);
  }
  if (loop.is_counted) {
    code_.emit({.opcode = Opcode::AddToRegister, .operand = loop.counter, .value = 1});
    failure_.label = code_.out_of_line([&] {
      code_.emit({.opcode = Opcode::AddToRegister, .operand = loop.counter, .value = -1});
      code_.jump(failure_.label);
    });
  }
}

// An iteration that leaves nothing to undo fails to where the one before it did, and so on back to the entry:
// such a loop runs in constant space.
void Generator::end_loop(const LoopFrame& loop) {
  Arrival back_edge = arrive();
  if (back_edge.failure == loop.head_failure) back_edge.failure = loop.entry.failure;
  const Arrival arrivals[] = {loop.entry, back_edge};
  code_.alias(loop.head_failure, meet(arrivals));
  code_.emit({Opcode::Loop}, loop.head);
}

void Generator::emit_greedy_loop(const Term& term, const Continuation& rest) {
  const Term& body = term.body();
  const LoopFrame loop = begin_loop(term);
  const Label exit = code_.new_label();
  // If nothing after the loop can fail, a finished iteration is never taken back.
  const bool is_possessive = rest.never_fails && term.min == 0;
  const uint32_t height = is_possessive ? new_register() : 0;
  if (is_possessive) code_.emit({.opcode = Opcode::SaveStack, .operand = height});

  code_.bind(loop.head);
  if (term.max != unbounded) {
    code_.emit(
        {.opcode = Opcode::JumpIfAtLeast, .operand = loop.counter, .value = static_cast<int32_t>(term.max)},
        exit);
  }
  const NextUnits first = term.min == 0 ? body.starts_with : body.followed_by({}).first;
  const bool is_exclusive = term.min == term.max || (first & rest.first).none();
  if (is_exclusive || !starts_with_test(body)) guard(first, exit);
  if (!is_exclusive) failure_ = {exit, true};
  emit_iteration(term, loop, rest);
  if (is_possessive) {
    code_.emit({.opcode = Opcode::RestoreStack, .operand = height});
    failure_ = {loop.head_failure};
  }
  end_loop(loop);

  code_.bind(exit);
  failure_ = {loop.head_failure};
  if (term.min > 0) {
    code_.emit(
        {.opcode = Opcode::JumpIfLess, .operand = loop.counter, .value = static_cast<int32_t>(term.min)},
        failure_.label);
  }
}

void Generator::emit_lazy_loop(const Term& term, const Continuation& rest) {
  const LoopFrame loop = begin_loop(term);
  const Label iterate = code_.new_label();
  const Label exit = code_.new_label();
  code_.bind(loop.head);
  if (term.min > 0) {
    code_.emit(
        {.opcode = Opcode::JumpIfLess, .operand = loop.counter, .value = static_cast<int32_t>(term.min)},
        iterate);
  }
  if (!loop.is_counted && can_scan(term)) {
    // There is no use in stopping before a unit that the rest cannot start with.
    CodePointSet skipped(term.body().set);
    skipped.remove(units_of(rest.first).ranges());
    code_.emit({.opcode = Opcode::Scan, .operand = code_.add_set(skipped.ranges()), .value = unbounded});
  }
  guard(rest.first, iterate);
  const Cursor cursor = std::exchange(cursor_, {});
  code_.jump(exit);

  code_.bind(iterate);
  if (term.max != unbounded) {
    code_.emit(
        {.opcode = Opcode::JumpIfAtLeast, .operand = loop.counter, .value = static_cast<int32_t>(term.max)},
        failure_.label);
  }
  emit_iteration(term, loop, rest);
  end_loop(loop);

  code_.bind(exit);
  cursor_ = cursor;
  failure_ = {iterate, true};
}

}  // namespace i6::internal::regexp
