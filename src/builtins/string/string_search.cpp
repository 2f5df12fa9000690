// The methods of String.prototype that look for a string, or hand the search to a regular expression.
#include "base/text/text_search.h"
#include "builtins/regexp/regexp_object.h"
#include "builtins/string/replacement.h"
#include "builtins/string/string.h"
#include "objects/long_work.h"

namespace i6::internal {
namespace {

I6_INLINE Completion<String*> to_search_string(Isolate& isolate, Value value, const char* method_name) {
  if (value.is<JSObject>(isolate) && TRY(is_regexp(isolate, value))) {
    return throw_type_error(isolate, "First argument to String.prototype.{} must not be a regular expression",
                            method_name);
  }
  return to_flat_string(isolate, value);
}

I6_INLINE bool occurs_at(Text text, Text part, int64_t position) {
  constexpr uint32_t short_length = 8;
  if (position < 0 || position + part.length() > text.length()) return false;
  if (part.length() > short_length || !text.is_latin1() || !part.is_latin1())
    return text.slice(position, position + part.length()) == part;
  for (uint32_t index = 0; index < part.length(); ++index) {
    if (text.latin1()[position + index] != part.latin1()[index]) return false;
  }
  return true;
}

// The method by which an object takes over a search, or undefined.
Completion<Value> find_delegate(Isolate& isolate, Value searcher, StaticName symbol) {
  return searcher.is<JSObject>(isolate) ? get_method(isolate, searcher, symbol) : Value::undefined();
}

Completion<void> require_global_if_regexp(Isolate& isolate, Value searcher, const char* message) {
  if (!TRY(is_regexp(isolate, searcher))) return {};
  const Value flags = TRY(get_value(isolate, searcher, names::flags));
  if (flags.is_nullish())
    return throw_type_error(isolate, "The .flags property of the argument cannot be null or undefined");
  if (TextSearch(TRY(to_flat_string(isolate, flags))->text(), "g").find(0) != TextSearch::not_found)
    return {};
  return throw_type_error(isolate, message);
}

// The steps that `match`, `matchAll` and `search` share.
Completion<Value> search_by_regexp(Isolate& isolate, const Arguments& arguments, StaticName symbol,
                                   Value flags) {
  const Value delegate = TRY(find_delegate(isolate, arguments[0], symbol));
  if (!delegate.is_undefined()) return call(isolate, delegate, arguments[0], arguments.receiver());
  String* string = TRY(to_string(isolate, arguments.receiver()));
  JSRegExp* regexp = TRY(regexp_create(isolate, arguments[0], flags));
  return call(isolate, TRY(get(isolate, regexp, symbol)), regexp, string);
}

enum class Occurrences : uint8_t { First, All };

Completion<Value> replace(Isolate& isolate, const Arguments& arguments, Occurrences occurrences) {
  const Value delegate = TRY(find_delegate(isolate, arguments[0], symbols::replace));
  if (!delegate.is_undefined())
    return call(isolate, delegate, arguments[0], arguments.receiver(), arguments[1]);
  String* string = TRY(to_flat_string(isolate, arguments.receiver()));
  const Text pattern = TRY(to_flat_string(isolate, arguments[0]))->text();
  const Value replacer = TRY(to_replacer(isolate, arguments[1]));

  const TextSearch search(string->text(), pattern);
  SpanList matches(isolate);
  for (int32_t found = search.find(0); found != TextSearch::not_found;
       found = search.find(found + std::max(pattern.length(), 1U))) {
    TRY(isolate.check_stack());
    TRY(matches.append(Span::between(found, found + pattern.length())));
    if (occurrences == Occurrences::First) break;
  }
  return replace_matches(isolate, string, {matches.spans()}, replacer);
}

Completion<Value> split_into_units(Isolate& isolate, Text text) {
  if (text.empty()) return create_array(isolate);
  if (text.length() > JSObject::max_fast_capacity)
    return throw_range_error(isolate, messages::invalid_array_length);
  FixedArray* units = TRY(FixedArray::try_create(isolate, text.length()));
  if (text.is_latin1()) {
    TRY(in_chunks(isolate, text.length(), [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) units->at(i).initialize(single_character(text.latin1()[i]));
    }));
  } else {
    for (uint32_t i = 0; i < text.length(); ++i) {
      TRY(isolate.check_stack());
      units->set(i, String::from_unit(isolate, text[i]));
    }
  }
  return create_array_with_elements(isolate, ElementsKind::Packed, units, text.length());
}

}  // namespace

Completion<Value> string_index_of(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "indexOf"));
  const String* pattern = TRY(to_flat_string(isolate, arguments[0]));
  const uint32_t start = TRY(to_position(isolate, arguments[1], string->length(), 0));
  return Value::smi(TextSearch(string->text(), pattern->text()).find(start));
}

Completion<Value> string_last_index_of(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "lastIndexOf"));
  const Text pattern = TRY(to_flat_string(isolate, arguments[0]))->text();
  const double limit = arguments[1].is_undefined() ? NAN : TRY(to_number(isolate, arguments[1]));
  const Text text = string->text();
  int64_t position = int64_t{text.length()} - pattern.length();
  if (limit < static_cast<double>(position))
    position = std::min(position, limit > 0 ? static_cast<int64_t>(limit) : 0);
  if (pattern.empty()) return Value::smi(position);
  for (const char16_t first = pattern[0]; position >= 0; --position) {
    if (text[position] != first && position % chunk_length != 0) continue;
    if (occurs_at(text, pattern, position)) return Value::smi(position);
    TRY(isolate.check_stack());
  }
  return Value::smi(TextSearch::not_found);
}

Completion<Value> string_includes(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "includes"));
  const String* pattern = TRY(to_search_string(isolate, arguments[0], "includes"));
  const uint32_t start = TRY(to_position(isolate, arguments[1], string->length(), 0));
  return Value::boolean(TextSearch(string->text(), pattern->text()).find(start) != TextSearch::not_found);
}

Completion<Value> string_starts_with(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "startsWith"));
  const String* prefix = TRY(to_search_string(isolate, arguments[0], "startsWith"));
  const uint32_t start = TRY(to_position(isolate, arguments[1], string->length(), 0));
  return Value::boolean(occurs_at(string->text(), prefix->text(), start));
}

Completion<Value> string_ends_with(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "endsWith"));
  const String* suffix = TRY(to_search_string(isolate, arguments[0], "endsWith"));
  const int64_t end = TRY(to_position(isolate, arguments[1], string->length(), string->length()));
  return Value::boolean(occurs_at(string->text(), suffix->text(), end - suffix->length()));
}

Completion<Value> string_match(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "match"));
  if (JSRegExp* regexp = as_unmodified_regexp(isolate, arguments[0]))
    return regexp_match(isolate, regexp, arguments.receiver());
  return search_by_regexp(isolate, arguments, symbols::match, Value::undefined());
}

Completion<Value> string_match_all(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "matchAll"));
  TRY(require_global_if_regexp(isolate, arguments[0],
                               "String.prototype.matchAll called with a non-global RegExp argument"));
  return search_by_regexp(isolate, arguments, symbols::match_all, single_character('g'));
}

Completion<Value> string_search(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "search"));
  if (JSRegExp* regexp = as_unmodified_regexp(isolate, arguments[0]))
    return regexp_search(isolate, regexp, arguments.receiver());
  return search_by_regexp(isolate, arguments, symbols::search, Value::undefined());
}

Completion<Value> string_replace(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "replace"));
  if (JSRegExp* regexp = as_unmodified_regexp(isolate, arguments[0])) {
    return regexp_replace(isolate, regexp, arguments.receiver(), arguments[1]);
  }
  return replace(isolate, arguments, Occurrences::First);
}

Completion<Value> string_replace_all(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "replaceAll"));
  if (JSRegExp* regexp = as_unmodified_regexp(isolate, arguments[0]);
      regexp != nullptr && regexp->has(RegExpFlag::Global)) {
    return regexp_replace(isolate, regexp, arguments.receiver(), arguments[1]);
  }
  TRY(require_global_if_regexp(isolate, arguments[0],
                               "String.prototype.replaceAll called with a non-global RegExp argument"));
  return replace(isolate, arguments, Occurrences::All);
}

Completion<Value> string_split(Isolate& isolate, const Arguments& arguments) {
  TRY(require_coercible_receiver(isolate, arguments.receiver(), "split"));
  if (JSRegExp* regexp = as_unmodified_regexp(isolate, arguments[0])) {
    return regexp_split(isolate, regexp, arguments.receiver(), arguments[1]);
  }
  const Value delegate = TRY(find_delegate(isolate, arguments[0], symbols::split));
  if (!delegate.is_undefined())
    return call(isolate, delegate, arguments[0], arguments.receiver(), arguments[1]);

  String* string = TRY(to_flat_string(isolate, arguments.receiver()));
  const uint32_t limit = TRY(to_split_limit(isolate, arguments[1]));
  const Text separator = TRY(to_flat_string(isolate, arguments[0]))->text();
  if (separator.empty())
    return split_into_units(isolate, string->text().slice(0, std::min(limit, string->length())));

  const TextSearch search(string->text(), separator);
  SpanList pieces(isolate);
  for (uint32_t start = 0; pieces.size() < limit;) {
    TRY(isolate.check_stack());
    const int32_t found = arguments[0].is_undefined() ? TextSearch::not_found : search.find(start);
    TRY(pieces.append(Span::between(start, found == TextSearch::not_found ? string->length() : found)));
    if (found == TextSearch::not_found) break;
    start = found + separator.length();
  }
  return array_of_substrings(isolate, string, pieces.spans());
}

}  // namespace i6::internal
