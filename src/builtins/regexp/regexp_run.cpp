#include "builtins/regexp/regexp_run.h"

#include "codegen/code_space.h"
#include "regexp/native.h"
#include "regexp/regexp.h"

namespace i6::internal {
namespace {

// Work is counted in characters of the subjects. Interpreting this many takes about as long as generating
// code.
constexpr int64_t work_before_native_code = 3000;
constexpr int64_t work_of_starting = 50;

// An array with the three properties of every match, inside the object.
struct JSRegExpResult : JSArray {
  static constexpr ElementsKind initial_elements_kind = ElementsKind::Packed;
  static constexpr uint8_t field_count = 3;

  Field<Value>& field(uint32_t index) const { return at_byte(sizeof(JSArray) + (size_t{index} * word_size)); }
};

I6_NOINLINE void create_result_map(Realm* realm) {
  Map* map = Map::for_instances(realm->heap(), realm->intrinsic(Intrinsic::ArrayPrototype),
                                instance_spec<JSRegExpResult>(JSRegExpResult::field_count));
  // Fields that can hold anything are never generalized, so the map is never deprecated.
  for (const Value name : {names::index.value, names::input.value, names::groups.value}) {
    map = map->with_property(name, Attributes::All, Representation::Any);
  }
  realm->slot(RealmSlot::RegExpResultMap) = map;
}

// MakeMatchIndicesIndexPairArray
Completion<Value> create_indices(Isolate& isolate, Spans groups, const GroupNames* group_names) {
  ValueList pairs(isolate);
  for (const Span group : groups) {
    const Value pair[] = {Value::smi(group.begin), Value::smi(group.end)};
    pairs.push_back(group.exists() ? TRY(create_array_from_list(isolate, pair)) : Value::undefined());
  }
  JSArray* indices = TRY(create_array_from_list(isolate, pairs));
  indices->add_named(names::groups, create_groups_object(isolate, group_names, pairs.data()));
  return indices;
}

I6_INLINE Completion<Value> create_result(Isolate& isolate, const RegExpPattern* pattern, String* subject,
                                          Spans groups) {
  Realm* realm = isolate.realm();
  Field<Value>& map = realm->slot(RealmSlot::RegExpResultMap);
  if (I6_UNLIKELY(map->is_zero())) create_result_map(realm);

  FixedArray* elements = FixedArray::create(isolate, groups.size());
  for (size_t i = 0; i < groups.size(); ++i) elements->set(i, groups[i].value_in(subject));
  const GroupNames* group_names = pattern->names;
  const Value named_groups = group_names == nullptr
                                 ? Value::undefined()
                                 : create_groups_object(isolate, group_names, elements->data());

  auto* result =
      isolate.allocate<JSRegExpResult>(map, sizeof(JSArray) + (JSRegExpResult::field_count * word_size));
  result->properties.initialize(empty_array);
  result->elements.initialize(elements);
  result->length_value.initialize(elements->length_word);
  result->field(0).initialize(Value::smi(groups[0].begin));
  result->field(1).initialize(subject);
  result->field(2).initialize(named_groups);
  if (pattern->flags().has(RegExpFlag::HasIndices)) {
    result->add_named(names::indices, TRY(create_indices(isolate, groups, pattern->names)));
  }
  return result;
}

}  // namespace

LastMatch* LastMatch::create_for(Realm* realm) {
  constexpr Span nothing[] = {{0, 0}};
  auto* last = Record::create<LastMatch>(realm->heap(), Generation::Old);
  last->spans = ByteArray::create(realm->heap(), sizeof(nothing), Generation::Old);
  last->record(names::empty.value.as<String>(realm->heap()), nothing);
  realm->slot(RealmSlot::RegExpLastMatch) = last;
  return last;
}

Completion<void> RegExpRun::compile_program(Isolate& isolate, RegExpPattern* pattern, const String* subject,
                                            RegExpPattern::Compiled& compiled) {
  const regexp::Encoding encoding = subject->is_latin1() ? regexp::Encoding::Latin1 : regexp::Encoding::Utf16;
  const regexp::Compilation compilation =
      regexp::compile(pattern->source->text(), pattern->flags(), encoding, isolate.poll);
  if (compilation.error != nullptr)
    return RegExpPattern::throw_error(isolate, pattern->source, pattern->flags(), compilation.error);
  const std::span words(compilation.words);
  ByteArray* program = TRY(ByteArray::try_create(isolate, words.size_bytes(), Generation::Old));
  std::memcpy(program->data(), words.data(), words.size_bytes());
  compiled.program = program;
  return {};
}

regexp::MatchResult RegExpRun::match_without_code(uint32_t start) {
  const Value work = compiled_->work;
  if (work.is_smi()) {
    const int64_t total = work.to_smi() + work_of_starting + (subject_->length() - start);
    if (total < work_before_native_code && !isolate_.flags.always_baseline) {
      compiled_->work = Value::smi(total);
    } else {
      compiled_->work = Value::undefined();
      generate_code();
    }
  }
  return matcher_.match(start, code_ != nullptr ? code_ : regexp::interpret);
}

void RegExpRun::generate_code() {
  CodeSpace* space = CodeSpace::of(isolate_);
  if (space == nullptr) return;
  const AssembledCode assembled{.bytes = regexp::compile_to_native(program_)};
  if (assembled.bytes.empty()) return;
  compiled_->code = space->install(assembled, Code::Kind::RegExp, "regular expression");
  if (compiled_->code != nullptr) code_ = entry_of(compiled_->code);
}

Completion<bool> RegExpRun::recover(regexp::MatchResult failure, uint32_t start) {
  // Without an interrupt, what has stopped the matcher is the end of the native stack.
  const bool may_succeed = failure == regexp::MatchResult::OutOfMemory
                               ? matcher_.raise_stack_budget(isolate_.room() / 2)
                               : isolate_.poll.interrupts.load() != 0;
  if (!may_succeed) return throw_stack_overflow(isolate_);
  // An interrupt need not end the script: a collection may find room after all.
  TRY(isolate_.check_stack());
  return find(start);
}

Completion<Value> regexp_builtin_exec(Isolate& isolate, JSRegExp* regexp, String* subject) {
  return regexp_builtin_exec(isolate, regexp, subject, [&](Spans groups) {
    return create_result(isolate, regexp->pattern, subject, groups);
  });
}

Completion<Value> regexp_exec(Isolate& isolate, JSObject* regexp, String* subject) {
  if (JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp))
    return regexp_builtin_exec(isolate, unmodified, subject);
  const Value exec = TRY(get(isolate, regexp, names::exec));
  if (!is_callable(isolate, exec)) {
    if (JSRegExp::matches(regexp))
      return regexp_builtin_exec(isolate, static_cast<JSRegExp*>(regexp), subject);
    return throw_type_error(isolate, messages::incompatible_receiver, "RegExp.prototype.exec", regexp);
  }
  const Value result = TRY(call(isolate, exec, regexp, subject));
  if (result.is_null() || result.is<JSObject>(isolate)) return result;
  return throw_type_error(isolate, "{} is not an object or null", result);
}

Completion<Value> regexp_test(Isolate& isolate, JSObject* regexp, String* subject) {
  JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp);
  const auto no_result = [](Spans /*unused*/) -> Completion<Value> { return Value(); };
  const Value result =
      TRY(unmodified != nullptr ? regexp_builtin_exec(isolate, unmodified, subject, no_result)
                                : regexp_exec(isolate, regexp, subject));
  return Value::boolean(!result.is_null());
}

}  // namespace i6::internal
