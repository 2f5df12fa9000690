// The methods of String.prototype that make a changed copy.
#include <algorithm>
#include <utility>

#include "base/unicode/icu.h"
#include "base/unicode/unicode.h"
#include "builtins/intl/intl.h"
#include "builtins/string/string.h"
#include "objects/long_work.h"
#include "objects/string_builder.h"

namespace i6::internal {
namespace {

using intl::Case;

// The loops have no exits or branches, so that they vectorize.
Completion<Value> convert_case(Isolate& isolate, String* string, Case wanted) {
  const Text text = string->text();
  if (text.is_latin1()) {
    const uint8_t first = wanted == Case::Lower ? 'A' : 'a';
    const auto change = [first](uint8_t unit) -> uint8_t {
      return static_cast<uint8_t>(unit - first) <= 'z' - 'a' ? ascii_case_bit : 0;
    };
    uint8_t all_bits = 0;
    uint8_t changes = 0;
    const auto piece = [&](size_t begin, size_t end) { return text.latin1().subspan(begin, end - begin); };
    TRY(in_chunks(isolate, text.length(), [&](size_t begin, size_t end) {
      uint8_t bits_here = 0;
      uint8_t changes_here = 0;
      for (const uint8_t unit : piece(begin, end)) {
        bits_here |= unit;
        changes_here |= change(unit);
      }
      all_bits |= bits_here;
      changes |= changes_here;
    }));
    if (all_bits <= max_ascii) {
      if (changes == 0) return string;
      if (text.length() == 1) return single_character(text[0] ^ changes);
      String* result = TRY(String::allocate<uint8_t>(isolate, text.length()));
      TRY(in_chunks(isolate, text.length(), [&](size_t begin, size_t end) {
        std::ranges::transform(piece(begin, end), result->units<uint8_t>() + begin,
                               [change](uint8_t unit) { return unit ^ change(unit); });
      }));
      return result;
    }
  }
  StringBuilder result(isolate);
  TRY(for_each_piece(isolate, text, [&](uint32_t begin, uint32_t end) {
    if (result.has_overflowed()) return;
    result.append(
        std::u16string_view((wanted == Case::Lower ? to_lower_case : to_upper_case)(text, begin, end)));
  }));
  return result.finish();
}

Completion<Value> convert_locale_case(Isolate& isolate, String* string, Case wanted, Value locales) {
  if (String* special = TRY(intl::convert_case_by_language(isolate, string, wanted, locales))) return special;
  return convert_case(isolate, string, wanted);
}

enum class Ends : uint8_t { Start, End, Both };

// TrimString
Completion<Value> trim(String* string, Ends ends) {
  const Text text = string->text();
  uint32_t begin = 0;
  uint32_t end = text.length();
  const auto is_kept = [&](size_t index) { return !is_white_space_or_line_terminator(text[index]); };
  if (ends != Ends::End) begin = TRY(find_in_chunks(string->heap(), 0, end, is_kept));
  if (ends != Ends::Start)
    end -= TRY(
        find_in_chunks(string->heap(), 0, end - begin, [&](size_t back) { return is_kept(end - 1 - back); }));
  return string->substring(begin, end);
}

Completion<Value> string_trim_start(Isolate& isolate, const Arguments& arguments) {
  return trim(TRY(this_string(isolate, arguments, "trimLeft")), Ends::Start);
}

Completion<Value> string_trim_end(Isolate& isolate, const Arguments& arguments) {
  return trim(TRY(this_string(isolate, arguments, "trimRight")), Ends::End);
}

// The first `length` units of `pattern` repeated without end.
template <typename Unit>
Completion<String*> fill_with(Isolate& isolate, Text pattern, size_t length) {
  String* result = TRY(String::allocate<Unit>(isolate, length));
  Unit* units = result->units<Unit>();
  if (pattern.length() == 1) {
    TRY(fill_in_chunks(isolate, units, length, static_cast<Unit>(pattern[0])));
    return result;
  }
  size_t filled = std::min<size_t>(pattern.length(), length);
  pattern.slice(0, filled).copy_to(units);
  for (; filled < length; filled *= 2)
    TRY(move_in_chunks(isolate, units + filled, units, std::min(filled, length - filled) * sizeof(Unit)));
  return result;
}

Completion<String*> fill(Isolate& isolate, String* pattern, double length) {
  if (length <= pattern->length()) return pattern->substring(0, static_cast<uint32_t>(length));
  if (length > String::max_length) return throw_range_error(isolate, messages::invalid_string_length);
  return pattern->is_latin1() ? fill_with<uint8_t>(isolate, pattern->text(), static_cast<size_t>(length))
                              : fill_with<char16_t>(isolate, pattern->text(), static_cast<size_t>(length));
}

// StringPaddingBuiltinsImpl
Completion<Value> pad(Isolate& isolate, String* string, const Arguments& arguments, Ends placement) {
  const uint64_t length = TRY(to_length(isolate, arguments[0]));
  if (length <= string->length()) return string;
  String* filler =
      TRY(to_flat_string(isolate, arguments[1].is_undefined() ? single_character(' ') : arguments[1]));
  if (filler->length() == 0) return string;
  String* padding = TRY(fill(isolate, filler, static_cast<double>(length - string->length())));
  return placement == Ends::Start ? String::concat(isolate, padding, string)
                                  : String::concat(isolate, string, padding);
}

Completion<icu::NormalForm> to_normal_form(Isolate& isolate, Value value) {
  if (value.is_undefined()) return icu::NormalForm::Nfc;
  const Text name = TRY(to_flat_string(isolate, value))->text();
  if (name == "NFC") return icu::NormalForm::Nfc;
  if (name == "NFD") return icu::NormalForm::Nfd;
  if (name == "NFKC") return icu::NormalForm::Nfkc;
  if (name == "NFKD") return icu::NormalForm::Nfkd;
  return throw_range_error(isolate, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
}

// Where the next piece for ICU ends: before a character that nothing earlier combines with.
Completion<uint32_t> end_of_normalized_piece(Isolate& isolate, Text text, uint32_t begin,
                                             icu::NormalForm form) {
  if (text.length() - begin <= icu::max_marks) return text.length();
  for (uint32_t end = begin + icu::max_marks; end > begin; --end) {
    const bool splits_pair = code_point_at(text, end - 1) > max_code_unit;
    if (!splits_pair && icu::starts_normalized_run(code_point_at(text, end), form)) return end;
  }
  return throw_range_error(isolate, "Cannot normalize {} or more combining marks in a row", icu::max_marks);
}

// The length of the text if there is none from `from` on.
Completion<size_t> find_lone_surrogate(Heap& heap, Text text, size_t from) {
  if (text.is_latin1()) return text.length();
  const std::span<const char16_t> units = text.utf16();
  return find_in_chunks(heap, from, units.size(), [&](size_t index) {
    if (is_lead_surrogate(units[index]))
      return index + 1 == units.size() || !is_trail_surrogate(units[index + 1]);
    return is_trail_surrogate(units[index]) && (index == 0 || !is_lead_surrogate(units[index - 1]));
  });
}

}  // namespace

Completion<Value> string_to_lower_case(Isolate& isolate, const Arguments& arguments) {
  return convert_case(isolate, TRY(this_string(isolate, arguments, "toLowerCase")), Case::Lower);
}

Completion<Value> string_to_upper_case(Isolate& isolate, const Arguments& arguments) {
  return convert_case(isolate, TRY(this_string(isolate, arguments, "toUpperCase")), Case::Upper);
}

Completion<Value> string_to_locale_lower_case(Isolate& isolate, const Arguments& arguments) {
  return convert_locale_case(isolate, TRY(this_string(isolate, arguments, "toLocaleLowerCase")), Case::Lower,
                             arguments[0]);
}

Completion<Value> string_to_locale_upper_case(Isolate& isolate, const Arguments& arguments) {
  return convert_locale_case(isolate, TRY(this_string(isolate, arguments, "toLocaleUpperCase")), Case::Upper,
                             arguments[0]);
}

Completion<Value> string_trim(Isolate& isolate, const Arguments& arguments) {
  return trim(TRY(this_string(isolate, arguments, "trim")), Ends::Both);
}

Completion<Value> string_pad_start(Isolate& isolate, const Arguments& arguments) {
  return pad(isolate, TRY(this_string_or_rope(isolate, arguments, "padStart")), arguments, Ends::Start);
}

Completion<Value> string_pad_end(Isolate& isolate, const Arguments& arguments) {
  return pad(isolate, TRY(this_string_or_rope(isolate, arguments, "padEnd")), arguments, Ends::End);
}

Completion<Value> string_repeat(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string_or_rope(isolate, arguments, "repeat"));
  const double count = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (count < 0 || std::isinf(count))
    return throw_range_error(isolate, "Invalid count value: {}", arguments[0]);
  if (count == 1) return string;
  TRY(string->flatten());
  return fill(isolate, string, count * string->length());
}

Completion<Value> string_normalize(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "normalize"));
  const icu::NormalForm form = TRY(to_normal_form(isolate, arguments[0]));
  const Text text = string->text();
  // Latin-1 has no combining marks, and ASCII nothing to decompose.
  if (text.is_latin1() &&
      (form == icu::NormalForm::Nfc || is_ascii({static_cast<const char*>(text.data()), text.length()})))
    return string;
  if (!icu::library())
    return throw_type_error(isolate,
                            "String.prototype.normalize needs the ICU library, which could not be loaded");

  StringBuilder result(isolate);
  for (uint32_t begin = 0; begin < text.length() && !result.has_overflowed();) {
    TRY(check_stop(isolate));
    const uint32_t end = TRY(end_of_normalized_piece(isolate, text, begin, form));
    const std::optional<std::u16string> piece =
        icu::normalize(text.slice(std::exchange(begin, end), end), form);
    if (!piece) return fail_for_memory(isolate);
    result.append(std::u16string_view(*piece));
  }
  return result.finish();
}

Completion<Value> string_is_well_formed(Isolate& isolate, const Arguments& arguments) {
  const Text text = TRY(this_string(isolate, arguments, "isWellFormed"))->text();
  return Value::boolean(TRY(find_lone_surrogate(isolate, text, 0)) == text.length());
}

Completion<Value> string_to_well_formed(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "toWellFormed"));
  const Text text = string->text();
  size_t lone = TRY(find_lone_surrogate(isolate, text, 0));
  if (lone == text.length()) return string;
  String* result = TRY(String::allocate<char16_t>(isolate, text.length()));
  TRY(move_in_chunks(isolate, result->units<char16_t>(), text.data(), text.utf16().size_bytes()));
  for (; lone < text.length(); lone = TRY(find_lone_surrogate(isolate, text, lone + 1))) {
    TRY(check_stop(isolate));
    result->units<char16_t>()[lone] = replacement_character;
  }
  return result;
}

Completion<Value> create_html(Isolate& isolate, const Arguments& arguments, const HtmlMethod& method) {
  const String* string = TRY(this_string(isolate, arguments, method.name));
  StringBuilder html(isolate);
  const auto append_all = [&](std::initializer_list<Text> parts) {
    for (const Text part : parts) html.append(part);
  };
  append_all({"<", method.tag});
  if (method.has_attribute()) {
    const Text value = TRY(to_flat_string(isolate, arguments[0]))->text();
    append_all({" ", method.attribute, "=\""});
    TRY(in_chunks(isolate, value.length(), [&](uint32_t begin, uint32_t end) {
      for (uint32_t i = begin; i < end; ++i) html.append(value[i] == '"' ? "&quot;" : value.slice(i, i + 1));
    }));
    html.append('"');
  }
  append_all({">", string->text(), "</", method.tag, ">"});
  return html.finish();
}

const IntrinsicSpec string_trim_start_spec{.function = string_trim_start, .name = "trimStart"};
const IntrinsicSpec string_trim_end_spec{.function = string_trim_end, .name = "trimEnd"};

}  // namespace i6::internal
