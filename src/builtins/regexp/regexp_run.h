// Running a pattern over a string: RegExpExec, and the parts of it that the fast paths use alone.
#pragma once

#include "builtins/regexp/regexp_object.h"
#include "regexp/matcher.h"

namespace i6::internal {

// What `RegExp.$1` and its kin show. A match only copies its offsets here; strings are made when asked for.
struct LastMatch : Record {
  Field<String> input;  // A script may assign it.
  Field<String> subject;
  Field<Value> group_count;
  Field<ByteArray> spans;  // May be longer than needed.

  I6_INLINE static LastMatch* of(Realm* realm) {
    const Value existing = realm->slot(RealmSlot::RegExpLastMatch);
    return I6_LIKELY(!existing.is_zero()) ? existing.as<LastMatch>(realm->heap()) : create_for(realm);
  }
  Spans groups() const { return spans->view<Span>().first(group_count->to_count()); }

  I6_INLINE void record(String* matched, Spans found) {
    I6_ASSERT(!matched->is_rope() && !found.empty() && found[0].exists());
    if (I6_UNLIKELY(spans->length() < found.size_bytes()))
      spans = ByteArray::create(heap(), found.size_bytes(), Generation::Old);
    Span* output = spans->view<Span>().data();
    for (const Span& group : found) *output++ = group.copy();
    group_count.initialize(Value::smi(static_cast<int64_t>(found.size())));
    input = matched;
    subject = matched;
  }

 private:
  static LastMatch* create_for(Realm* realm);
};

// One pattern at work on one subject, for any number of matches. It must be on the stack.
class RegExpRun {
 public:
  // The pattern compiled for the subject's encoding, which the constructor needs.
  I6_INLINE static Completion<RegExpPattern::Compiled*> compile(Isolate& isolate, RegExpPattern* pattern,
                                                                const String* subject) {
    RegExpPattern::Compiled* compiled = &pattern->compiled[subject->is_latin1() ? 0 : 1];
    if (I6_UNLIKELY(compiled->program == nullptr)) TRY(compile_program(isolate, pattern, subject, *compiled));
    return compiled;
  }

  static const regexp::Program& program_of(const RegExpPattern::Compiled* compiled) {
    return *reinterpret_cast<const regexp::Program*>(compiled->program->data());
  }

  // `subject` is not a rope.
  I6_INLINE RegExpRun(Isolate& isolate, RegExpPattern::Compiled* compiled, String* subject)
      : isolate_(isolate),
        compiled_(compiled),
        subject_(subject),
        code_(compiled->code == nullptr ? nullptr : entry_of(compiled->code)),
        program_(program_of(compiled)),
        registers_(program_.register_count <= inline_register_count ? inline_registers_
                                                                    : new int32_t[program_.register_count]),
        matcher_(program_, subject->text(), {registers_, program_.register_count}, isolate.poll,
                 first_stack_budget) {}
  RegExpRun(const RegExpRun&) = delete;
  RegExpRun& operator=(const RegExpRun&) = delete;
  ~RegExpRun() {
    if (registers_ != inline_registers_) delete[] registers_;
    keep_alive(subject_);
    keep_alive(reinterpret_cast<const Cell*>(compiled_));
  }

  // `start` is at most the subject's length.
  I6_INLINE Completion<bool> find(uint32_t start) {
    const regexp::MatchResult result =
        I6_LIKELY(code_ != nullptr) ? matcher_.match(start, code_) : match_without_code(start);
    return I6_LIKELY(result <= regexp::MatchResult::Match) ? result == regexp::MatchResult::Match
                                                           : recover(result, start);
  }

  // Of the match that `find` has just reported.
  Spans groups() const { return {reinterpret_cast<const Span*>(registers_), program_.capture_count}; }
  Span match() const { return groups()[0].copy(); }
  uint32_t group_count() const { return program_.capture_count; }
  // AdvanceStringIndex
  uint32_t index_after(uint32_t index) const {
    const bool may_be_pair = program_.reads_code_points && index < subject_->length();
    return index + (may_be_pair ? utf16_length(code_point_at(subject_->text(), index)) : 1);
  }

 private:
  static constexpr uint32_t inline_register_count = 64;
  // Spares the common match from asking the heap for its limit. A match that needs more starts again.
  static constexpr size_t first_stack_budget = size_t{64} << 10;

  static Completion<void> compile_program(Isolate& isolate, RegExpPattern* pattern, const String* subject,
                                          RegExpPattern::Compiled& compiled);
  regexp::MatchFunction entry_of(const Code* code) const {
    return reinterpret_cast<regexp::MatchFunction>(isolate_.at<std::byte>(code->start));
  }
  regexp::MatchResult match_without_code(uint32_t start);
  void generate_code();
  Completion<bool> recover(regexp::MatchResult failure, uint32_t start);

  Isolate& isolate_;
  RegExpPattern::Compiled* compiled_;
  String* subject_;
  regexp::MatchFunction code_;
  const regexp::Program& program_;
  int32_t* registers_;
  regexp::Matcher matcher_;
  int32_t inline_registers_[inline_register_count];
};

// RegExpBuiltinExec up to the point where it makes the result. `on_match(groups)` does that, and returns a
// Completion<Value>. Null if there is no match.
template <typename OnMatch>
I6_INLINE Completion<Value> regexp_builtin_exec(Isolate& isolate, JSRegExp* regexp, String* subject,
                                                OnMatch on_match) {
  Realm* realm = isolate.realm();
  const bool is_plain = regexp->has_initial_map(realm) && regexp->last_index()->is_smi();
  const uint64_t last_index = I6_LIKELY(is_plain)
                                  ? std::max(regexp->last_index()->to_smi(), 0)
                                  : TRY(to_length(isolate, TRY(get(isolate, regexp, names::last_index))));
  RegExpPattern* pattern = regexp->pattern;
  const bool uses_last_index =
      pattern->flags().has(RegExpFlag::Global) || pattern->flags().has(RegExpFlag::Sticky);
  const uint64_t start = uses_last_index ? last_index : 0;

  RegExpPattern::Compiled* compiled = TRY(RegExpRun::compile(isolate, pattern, subject));
  if (is_plain && start < subject->length() &&
      RegExpRun::program_of(compiled).cannot_start_with(subject->text()[start])) {
    if (uses_last_index) regexp->last_index().initialize(Value::smi(0));
    return Value::null();
  }
  RegExpRun run(isolate, compiled, subject);
  const bool found = start <= subject->length() && TRY(run.find(static_cast<uint32_t>(start)));
  if (uses_last_index) {
    const Value end = Value::smi(found ? run.match().end : 0);
    if (I6_LIKELY(is_plain)) {
      regexp->last_index().initialize(end);
    } else {
      TRY(set(isolate, regexp, names::last_index, end));
    }
  }
  if (!found) return Value::null();
  LastMatch::of(realm)->record(subject, run.groups());
  return on_match(run.groups());
}

// In all of these, `subject` is not a rope.
Completion<Value> regexp_builtin_exec(Isolate& isolate, JSRegExp* regexp, String* subject);
// RegExpExec: an object, or null.
Completion<Value> regexp_exec(Isolate& isolate, JSObject* regexp, String* subject);
Completion<Value> regexp_test(Isolate& isolate, JSObject* regexp, String* subject);

}  // namespace i6::internal
