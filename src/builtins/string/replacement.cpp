#include "builtins/string/replacement.h"

#include <algorithm>

#include "base/text/text_copy.h"
#include "base/text/text_search.h"
#include "base/unicode/unicode.h"
#include "objects/long_work.h"

namespace i6::internal {
namespace {

// Below this, copying the subject is cheaper than a rope that is flattened later.
constexpr uint32_t min_length_for_rope = 256;

// The two sources of what `$` patterns stand for. This one has offsets and runs no script.
struct FoundGroups {
  Text subject;
  Spans spans;
  const GroupNames* names;

  uint32_t size() const { return static_cast<uint32_t>(spans.size()); }
  Span whole() const { return spans[0]; }
  bool has_names() const { return names != nullptr; }
  void append(StringBuilder& result, uint32_t group) const { result.append(spans[group].text_in(subject)); }
  Completion<void> append_named(Isolate& isolate, StringBuilder& result, Text name) const {
    for (uint32_t i = 0; i < names->size(); ++i) {
      if (names->name(i).as<String>(isolate)->text() == name) append(result, names->group(i));
    }
    return {};
  }
};

struct ReportedGroups {
  Isolate& owner;
  ReportedMatch match;

  uint32_t size() const { return static_cast<uint32_t>(match.groups.size()); }
  Span whole() const {
    return Span::between(match.position, match.position + match.groups[0].as<String>(owner)->length());
  }
  bool has_names() const { return !match.named_groups.is_undefined(); }
  void append(StringBuilder& result, uint32_t group) const {
    if (!match.groups[group].is_undefined()) result.append(match.groups[group].as<String>(owner));
  }
  Completion<void> append_named(Isolate& isolate, StringBuilder& result, Text name) const {
    const PropertyKey key = PropertyKey::from_interned(TRY(String::try_intern(isolate, name)));
    const Value value = TRY(get_value(isolate, match.named_groups, key));
    if (!value.is_undefined()) result.append(TRY(to_string(isolate, value)));
    return {};
  }
};

// Appends what follows a `$` at the start of `rest`. Returns how much of `rest` that was.
template <typename Groups>
Completion<uint32_t> append_reference(Isolate& isolate, StringBuilder& result, Text subject,
                                      const Groups& groups, Text rest) {
  const char16_t first = rest.empty() ? 0 : rest[0];
  switch (first) {
    case '$': result.append('$'); return 1;
    case '&': groups.append(result, 0); return 1;
    case '`': result.append(subject.slice(0, groups.whole().begin)); return 1;
    case '\'':
      result.append(
          subject.slice(std::min<uint32_t>(groups.whole().end, subject.length()), subject.length()));
      return 1;
    default: break;
  }
  if (is_decimal_digit(first)) {
    uint32_t group = first - '0';
    const bool has_two_digits =
        rest.length() > 1 && is_decimal_digit(rest[1]) && (group * 10) + (rest[1] - '0') < groups.size();
    if (has_two_digits) group = (group * 10) + (rest[1] - '0');
    if (group > 0 && group < groups.size()) {
      groups.append(result, group);
      return has_two_digits ? 2 : 1;
    }
  } else if (first == '<' && groups.has_names()) {
    if (const int32_t end = TextSearch(rest, ">").find(0); end != TextSearch::not_found) {
      TRY(groups.append_named(isolate, result, rest.slice(1, end)));
      return end + 1;
    }
  }
  result.append('$');
  return 0;
}

// GetSubstitution
template <typename Groups>
Completion<void> append_substitution(Isolate& isolate, StringBuilder& result, Text subject,
                                     const Groups& groups, Text pattern) {
  uint32_t literal_start = 0;
  for (uint32_t i = 0; i < pattern.length();) {
    if (pattern[i++] != '$') continue;
    TRY(isolate.check_stack());
    if (i - 1 > literal_start) result.append(pattern.slice(literal_start, i - 1));
    i += TRY(append_reference(isolate, result, subject, groups, pattern.slice(i, pattern.length())));
    literal_start = i;
  }
  if (literal_start < pattern.length()) result.append(pattern.slice(literal_start, pattern.length()));
  return {};
}

// `values` holds `this` and the groups.
Completion<String*> call_replacer(Isolate& isolate, Value replacer, ValueList& values, uint32_t position,
                                  String* subject, Value named_groups) {
  values.push_back(Value::smi(position));
  values.push_back(subject);
  if (!named_groups.is_undefined()) values.push_back(named_groups);
  if (values.size() > max_argument_count) return throw_stack_overflow(isolate);
  const auto count = static_cast<uint32_t>(values.size() - 1);
  return to_string(isolate,
                   TRY(invoke_callable(isolate, replacer.as<JSCallable>(isolate), values.data(), count)));
}

// The length of the result is known beforehand, so it is written in place.
template <typename Unit>
Completion<Value> replace_with_constant(Isolate& isolate, Text subject, const Matches& matches,
                                        Text replacement) {
  size_t length = subject.length();
  for (size_t i = 0; i < matches.spans.size(); i += matches.group_count) {
    length = length + replacement.length() - matches.spans[i].length();
  }
  if (length == 0) return names::empty;
  String* result = TRY(String::allocate<Unit>(isolate, length));
  Unit* output = result->units<Unit>();
  uint32_t copied = 0;
  for (size_t i = 0; i < matches.spans.size(); i += matches.group_count) {
    TRY(check_stop(isolate));
    output = copy_text(replacement, copy_text(subject.slice(copied, matches.spans[i].begin), output));
    copied = matches.spans[i].end;
  }
  copy_text(subject.slice(copied, subject.length()), output);
  return result;
}

Completion<Value> splice(Isolate& isolate, String* subject, Span removed, String* inserted) {
  String* head = TRY(String::concat(isolate, subject->substring(0, removed.begin), inserted));
  return String::concat(isolate, head, subject->substring(removed.end, subject->length()));
}

Completion<Value> replace_one_by_one(Isolate& isolate, String* subject, const Matches& matches,
                                     Value replacer) {
  const Text text = subject->text();
  const bool is_single = matches.spans.size() == matches.group_count;
  const bool is_spliced = is_single && text.length() >= min_length_for_rope;
  StringBuilder result(isolate);
  ValueList values(isolate);
  uint32_t copied = 0;
  for (size_t i = 0; i < matches.spans.size(); i += matches.group_count) {
    TRY(isolate.check_stack());
    const Spans groups = matches.spans.subspan(i, matches.group_count);
    if (!is_spliced) result.append(text.slice(copied, groups[0].begin));
    copied = groups[0].end;
    if (const String* pattern = replacer.try_as<String>(isolate)) {
      TRY(append_substitution(isolate, result, text, FoundGroups{text, groups, matches.names},
                              pattern->text()));
      continue;
    }
    values.clear();
    values.push_back(Value::undefined());
    for (const Span group : groups) values.push_back(group.value_in(subject));
    const Value named_groups = create_groups_object(isolate, matches.names, values.data() + 1);
    String* inserted = TRY(call_replacer(isolate, replacer, values, groups[0].begin, subject, named_groups));
    if (is_single && inserted->length() >= min_length_for_rope)
      return splice(isolate, subject, groups[0], inserted);
    result.append(inserted);
  }
  if (is_spliced) return splice(isolate, subject, matches.spans[0], TRY(result.finish()));
  result.append(text.slice(copied, text.length()));
  return result.finish();
}

bool has_dollar(Text text) {
  return text.visit([](auto units) { return std::ranges::find(units, '$') != units.end(); });
}

}  // namespace

Completion<Value> replace_matches(Isolate& isolate, String* subject, const Matches& matches, Value replacer) {
  if (matches.spans.empty()) return subject;
  String* constant = replacer.try_as<String>(isolate);
  if (constant == nullptr || has_dollar(constant->text()))
    return replace_one_by_one(isolate, subject, matches, replacer);
  if (matches.spans.size() == matches.group_count &&
      subject->length() + constant->length() >= min_length_for_rope) {
    return splice(isolate, subject, matches.spans[0], constant);
  }
  return subject->is_latin1() && constant->is_latin1()
             ? replace_with_constant<uint8_t>(isolate, subject->text(), matches, constant->text())
             : replace_with_constant<char16_t>(isolate, subject->text(), matches, constant->text());
}

Completion<void> append_replacement(Isolate& isolate, StringBuilder& result, String* subject,
                                    const ReportedMatch& match, Value replacer) {
  if (const String* pattern = replacer.try_as<String>(isolate)) {
    ReportedGroups groups{isolate, match};
    if (groups.has_names()) groups.match.named_groups = TRY(to_object(isolate, match.named_groups));
    return append_substitution(isolate, result, subject->text(), groups, pattern->text());
  }
  ValueList values(isolate);
  values.push_back(Value::undefined());
  values.append(match.groups);
  result.append(TRY(call_replacer(isolate, replacer, values, match.position, subject, match.named_groups)));
  return {};
}

}  // namespace i6::internal
