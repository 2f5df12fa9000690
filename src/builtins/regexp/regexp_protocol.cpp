// @@match, @@matchAll, @@replace, @@search and @@split. Each has a fast path for an unmodified object, which
// is tested for after the arguments are converted, since that can run script.
#include "base/text/text_search.h"
#include "builtins/regexp/regexp_run.h"
#include "builtins/string/replacement.h"

namespace i6::internal {
namespace {

// What the generic algorithms learn from the `flags` property.
struct ReadFlags {
  String* letters;

  bool has(Text letter) const { return TextSearch(letters->text(), letter).find(0) != TextSearch::not_found; }
  bool is_global() const { return has("g"); }
  bool is_full_unicode() const { return has("u") || has("v"); }
};

Completion<ReadFlags> read_flags(Isolate& isolate, JSObject* regexp) {
  return ReadFlags{TRY(to_flat_string(isolate, TRY(get(isolate, regexp, names::flags))))};
}

Completion<uint64_t> get_last_index(Isolate& isolate, JSObject* regexp) {
  return to_length(isolate, TRY(get(isolate, regexp, names::last_index)));
}

Completion<bool> set_last_index(Isolate& isolate, JSObject* regexp, uint64_t index) {
  return set(isolate, regexp, names::last_index, make_integer(isolate, static_cast<int64_t>(index)));
}

uint64_t advance_string_index(const String* string, uint64_t index, ReadFlags flags) {
  const bool may_be_pair = index < string->length() && !string->is_latin1() && flags.is_full_unicode();
  return index +
         (may_be_pair ? utf16_length(code_point_at(string->text(), static_cast<uint32_t>(index))) : 1);
}

// Returns the text that a global search has found. If there is none, moves on so as not to find it again.
Completion<String*> take_global_match(Isolate& isolate, JSObject* regexp, const String* subject, Value result,
                                      ReadFlags flags) {
  TRY(isolate.check_stack());
  String* matched = TRY(to_string(isolate, TRY(get_index(isolate, result.as<JSObject>(isolate), 0))));
  if (matched->length() == 0) {
    TRY(set_last_index(isolate, regexp,
                       advance_string_index(subject, TRY(get_last_index(isolate, regexp)), flags)));
  }
  return matched;
}

// Appends every match with all its groups, as calling `exec` until it fails would find them. Returns the
// number of groups.
I6_INLINE Completion<uint32_t> find_all(Isolate& isolate, JSRegExp* regexp, String* subject,
                                        SpanList& found) {
  regexp->last_index().initialize(Value::smi(0));
  RegExpRun run(isolate, TRY(RegExpRun::compile(isolate, regexp->pattern, subject)), subject);
  for (uint32_t start = 0; start <= subject->length() && TRY(run.find(start));) {
    TRY(isolate.check_stack());
    TRY(found.append(run.groups()));
    start = run.match().length() == 0 ? run.index_after(run.match().end) : run.match().end;
  }
  if (found.size() > 0)
    LastMatch::of(isolate.realm())->record(subject, found.spans().last(run.group_count()));
  return run.group_count();
}

Completion<Value> match_unmodified(Isolate& isolate, JSRegExp* regexp, String* subject) {
  if (!regexp->has(RegExpFlag::Global)) return regexp_builtin_exec(isolate, regexp, subject);
  SpanList found(isolate);
  const uint32_t group_count = TRY(find_all(isolate, regexp, subject, found));
  if (found.size() == 0) return Value::null();
  found.keep_every(group_count);
  return array_of_substrings(isolate, subject, found.spans());
}

Completion<Value> replace_unmodified(Isolate& isolate, JSRegExp* regexp, String* subject, Value replacer) {
  const GroupNames* group_names = regexp->pattern->names;
  if (regexp->has(RegExpFlag::Global)) {
    SpanList found(isolate);
    const uint32_t group_count = TRY(find_all(isolate, regexp, subject, found));
    if (found.size() == 0) return subject;
    return replace_matches(isolate, subject, {found.spans(), group_count, group_names}, replacer);
  }
  const Value result = TRY(regexp_builtin_exec(isolate, regexp, subject, [&](Spans groups) {
    return replace_matches(isolate, subject, {groups, static_cast<uint32_t>(groups.size()), group_names},
                           replacer);
  }));
  return result.is_null() ? subject : result;
}

// Appends the replacement for one result of `exec`, unless it lies before `copied`. Returns the new `copied`.
Completion<uint32_t> replace_result(Isolate& isolate, StringBuilder& output, String* subject,
                                    JSObject* result, Value replacer, uint32_t copied) {
  const uint64_t length = TRY(length_of_array_like(isolate, result));
  ValueList groups(isolate);
  String* matched = TRY(to_string(isolate, TRY(get_index(isolate, result, 0))));
  groups.push_back(matched);
  const double index = TRY(to_integer_or_infinity(isolate, TRY(get(isolate, result, names::index))));
  const auto position = static_cast<uint32_t>(std::fmin(std::fmax(index, 0), subject->length()));
  for (uint64_t i = 1; i < length; ++i) {
    TRY(isolate.check_stack());
    if (i > max_argument_count) return throw_stack_overflow(isolate);
    const Value capture = TRY(get_index(isolate, result, i));
    groups.push_back(capture.is_undefined() ? capture : TRY(to_string(isolate, capture)));
  }
  const Value named_groups = TRY(get(isolate, result, names::groups));

  const uint32_t length_before = output.length();
  if (position >= copied) output.append(subject->text().slice(copied, position));
  TRY(append_replacement(isolate, output, subject, {groups, position, named_groups}, replacer));
  if (position >= copied) return position + matched->length();
  output.truncate(length_before);
  return copied;
}

Completion<Value> search_unmodified(Isolate& isolate, JSRegExp* regexp, String* subject) {
  RegExpRun run(isolate, TRY(RegExpRun::compile(isolate, regexp->pattern, subject)), subject);
  if (!TRY(run.find(0))) return Value::smi(-1);
  LastMatch::of(isolate.realm())->record(subject, run.groups());
  return Value::smi(run.match().begin);
}

// The specification tries a sticky copy at each position in turn, which is to say that it searches.
Completion<Value> split_unmodified(Isolate& isolate, JSRegExp* regexp, String* subject, uint32_t limit) {
  RegExpPattern* pattern = regexp->pattern;
  if (regexp->has(RegExpFlag::Sticky)) {
    pattern = TRY(RegExpPattern::find_or_create(isolate, pattern->source,
                                                pattern->flags().without(RegExpFlag::Sticky)));
  }
  RegExpRun run(isolate, TRY(RegExpRun::compile(isolate, pattern, subject)), subject);
  const uint32_t size = subject->length();
  if (limit == 0 || (size == 0 && TRY(run.find(0)))) return create_array(isolate);

  LastMatch* last_match = LastMatch::of(isolate.realm());
  SpanList pieces(isolate);
  uint32_t piece_start = 0;
  for (uint32_t start = 0; start < size && pieces.size() < limit && TRY(run.find(start));) {
    TRY(isolate.check_stack());
    const Span separator = run.match();
    if (static_cast<uint32_t>(separator.begin) == size) break;
    last_match->record(subject, run.groups());
    if (static_cast<uint32_t>(separator.end) != piece_start) {
      TRY(pieces.append(Span::between(piece_start, separator.begin)));
      TRY(pieces.append(run.groups().subspan(1)));
      piece_start = separator.end;
    }
    start = separator.length() == 0 ? run.index_after(separator.end) : separator.end;
  }
  TRY(pieces.append(Span::between(piece_start, size)));
  return array_of_substrings(isolate, subject, pieces.spans().first(std::min<size_t>(pieces.size(), limit)));
}

Completion<Value> split_with(Isolate& isolate, JSObject* splitter, String* subject, ReadFlags flags,
                             uint32_t limit) {
  JSArray* pieces = create_array(isolate);
  const uint32_t size = subject->length();
  if (limit == 0 || (size == 0 && !TRY(regexp_exec(isolate, splitter, subject)).is_null())) return pieces;
  uint32_t piece_start = 0;
  for (uint32_t position = 0; position < size;) {
    TRY(isolate.check_stack());
    TRY(set_last_index(isolate, splitter, position));
    const Value result = TRY(regexp_exec(isolate, splitter, subject));
    const uint64_t end =
        result.is_null() ? piece_start : std::min<uint64_t>(TRY(get_last_index(isolate, splitter)), size);
    if (end == piece_start) {
      position = static_cast<uint32_t>(advance_string_index(subject, position, flags));
      continue;
    }
    TRY(pieces->push(subject->substring(piece_start, position)));
    if (pieces->length() == limit) return pieces;
    const uint64_t length = TRY(length_of_array_like(isolate, result.as<JSObject>(isolate)));
    for (uint64_t i = 1; i < length; ++i) {
      TRY(isolate.check_stack());
      TRY(pieces->push(TRY(get_index(isolate, result.as<JSObject>(isolate), i))));
      if (pieces->length() == limit) return pieces;
    }
    position = piece_start = static_cast<uint32_t>(end);
  }
  TRY(pieces->push(subject->substring(piece_start, size)));
  return pieces;
}

struct JSRegExpStringIterator : ObjectOf<Type::RegExpStringIterator> {
  Field<JSObject> regexp;  // Null once it is done.
  Field<String> subject;
  Field<String> flags;
};

Completion<Value> regexp_string_iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator =
      TRY(receiver_as<JSRegExpStringIterator>(isolate, arguments, "%RegExpStringIterator%.prototype.next"));
  JSObject* regexp = iterator->regexp;
  const Value result =
      regexp == nullptr ? Value::null() : TRY(regexp_exec(isolate, regexp, iterator->subject));
  const ReadFlags flags{iterator->flags};
  if (!result.is_null() && flags.is_global()) {
    TRY(take_global_match(isolate, regexp, iterator->subject, result, flags));
  } else {
    iterator->regexp = nullptr;
  }
  return create_iterator_result(isolate, result.is_null() ? Value::undefined() : result, result.is_null());
}

constexpr BuiltinProperty iterator_properties[] = {
    method(names::next, regexp_string_iterator_next, 0),
    to_string_tag("RegExp String Iterator"),
};

}  // namespace

Completion<Value> regexp_match(Isolate& isolate, JSObject* regexp, Value string) {
  String* subject = TRY(to_flat_string(isolate, string));
  if (JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp))
    return match_unmodified(isolate, unmodified, subject);

  const ReadFlags flags = TRY(read_flags(isolate, regexp));
  if (!flags.is_global()) return regexp_exec(isolate, regexp, subject);
  TRY(set_last_index(isolate, regexp, 0));
  JSArray* matches = create_array(isolate);
  while (true) {
    const Value result = TRY(regexp_exec(isolate, regexp, subject));
    if (result.is_null()) return matches->length() == 0 ? Value::null() : matches;
    TRY(matches->push(TRY(take_global_match(isolate, regexp, subject, result, flags))));
  }
}

Completion<Value> regexp_match_all(Isolate& isolate, JSObject* regexp, Value string) {
  String* subject = TRY(to_flat_string(isolate, string));
  const Value constructor = TRY(species_constructor(isolate, regexp, Intrinsic::RegExpConstructor));
  const ReadFlags flags = TRY(read_flags(isolate, regexp));
  JSObject* matcher = TRY(construct(isolate, constructor, Value(regexp), Value(flags.letters)));
  TRY(set_last_index(isolate, matcher, TRY(get_last_index(isolate, regexp))));
  auto* iterator = create_object<JSRegExpStringIterator>(isolate, Intrinsic::RegExpStringIteratorPrototype);
  iterator->regexp = matcher;
  iterator->subject = subject;
  iterator->flags = flags.letters;
  return iterator;
}

Completion<Value> regexp_replace(Isolate& isolate, JSObject* regexp, Value string, Value replace_value) {
  String* subject = TRY(to_flat_string(isolate, string));
  const Value replacer = TRY(to_replacer(isolate, replace_value));
  if (JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp))
    return replace_unmodified(isolate, unmodified, subject, replacer);

  const ReadFlags flags = TRY(read_flags(isolate, regexp));
  const bool is_global = flags.is_global();
  if (is_global) TRY(set_last_index(isolate, regexp, 0));
  JSArray* results = create_array(isolate);
  while (true) {
    const Value result = TRY(regexp_exec(isolate, regexp, subject));
    if (result.is_null()) break;
    TRY(results->push(result));
    if (!is_global) break;
    TRY(take_global_match(isolate, regexp, subject, result, flags));
  }

  StringBuilder output(isolate);
  uint32_t copied = 0;
  for (uint32_t i = 0; i < results->length(); ++i) {
    TRY(isolate.check_stack());
    auto* result = TRY(get_index(isolate, results, i)).as<JSObject>(isolate);
    copied = TRY(replace_result(isolate, output, subject, result, replacer, copied));
  }
  if (copied < subject->length()) output.append(subject->text().slice(copied, subject->length()));
  return output.finish();
}

Completion<Value> regexp_search(Isolate& isolate, JSObject* regexp, Value string) {
  String* subject = TRY(to_flat_string(isolate, string));
  if (JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp))
    return search_unmodified(isolate, unmodified, subject);

  const Value previous = TRY(get(isolate, regexp, names::last_index));
  if (!previous.is_zero()) TRY(set_last_index(isolate, regexp, 0));
  const Value result = TRY(regexp_exec(isolate, regexp, subject));
  if (!same_value(isolate, TRY(get(isolate, regexp, names::last_index)), previous)) {
    TRY(set(isolate, regexp, names::last_index, previous));
  }
  return result.is_null() ? Value::smi(-1) : get_value(isolate, result, names::index);
}

Completion<Value> regexp_split(Isolate& isolate, JSObject* regexp, Value string, Value limit) {
  String* subject = TRY(to_flat_string(isolate, string));
  if (JSRegExp* unmodified = as_unmodified_regexp(isolate, regexp);
      unmodified != nullptr && !limit.is<JSObject>(isolate)) {
    return split_unmodified(isolate, unmodified, subject, TRY(to_split_limit(isolate, limit)));
  }

  const Value constructor = TRY(species_constructor(isolate, regexp, Intrinsic::RegExpConstructor));
  const ReadFlags flags = TRY(read_flags(isolate, regexp));
  const Value sticky_flags =
      flags.has("y") ? flags.letters
                     : TRY(String::concat(isolate, flags.letters, String::from_unit(isolate, 'y')));
  JSObject* splitter = TRY(construct(isolate, constructor, Value(regexp), sticky_flags));
  return split_with(isolate, splitter, subject, flags, TRY(to_split_limit(isolate, limit)));
}

const IntrinsicSpec regexp_string_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                          .properties = iterator_properties};

}  // namespace i6::internal
