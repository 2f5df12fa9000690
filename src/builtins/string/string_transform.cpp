// The methods of String.prototype that make a changed copy.
#include <algorithm>

#include "base/icu.h"
#include "base/unicode.h"
#include "builtins/intl/intl.h"
#include "builtins/string/string.h"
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
    for (const uint8_t unit : text.latin1()) {
      all_bits |= unit;
      changes |= change(unit);
    }
    if (all_bits <= max_ascii) {
      if (changes == 0) return string;
      if (text.length() == 1) return single_character(text[0] ^ changes);
      String* result = TRY(String::allocate<uint8_t>(isolate, text.length()));
      std::ranges::transform(text.latin1(), result->units<uint8_t>(),
                             [&](uint8_t unit) { return unit ^ change(unit); });
      return result;
    }
  }
  return string_from_units(
      isolate, std::u16string_view(wanted == Case::Lower ? to_lower_case(text) : to_upper_case(text)));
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
  while (ends != Ends::End && begin < end && is_white_space_or_line_terminator(text[begin])) ++begin;
  while (ends != Ends::Start && begin < end && is_white_space_or_line_terminator(text[end - 1])) --end;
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
    std::fill_n(units, length, static_cast<Unit>(pattern[0]));
    return result;
  }
  size_t filled = std::min<size_t>(pattern.length(), length);
  pattern.slice(0, filled).copy_to(units);
  for (; filled < length; filled *= 2)
    std::memcpy(units + filled, units, std::min(filled, length - filled) * sizeof(Unit));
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

// The length of the text if there is none from `from` on.
uint32_t find_lone_surrogate(Text text, uint32_t from) {
  if (text.is_latin1()) return text.length();
  while (from < text.length()) {
    const char32_t point = code_point_at(text, from);
    if (is_surrogate(point)) break;
    from += utf16_length(point);
  }
  return from;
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
  return pad(isolate, TRY(this_string(isolate, arguments, "padStart")), arguments, Ends::Start);
}

Completion<Value> string_pad_end(Isolate& isolate, const Arguments& arguments) {
  return pad(isolate, TRY(this_string(isolate, arguments, "padEnd")), arguments, Ends::End);
}

Completion<Value> string_repeat(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "repeat"));
  const double count = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (count < 0 || std::isinf(count))
    return throw_range_error(isolate, "Invalid count value: {}", arguments[0]);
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
  const std::optional<std::u16string> normalized = icu::normalize(text, form);
  if (!normalized)
    return throw_type_error(isolate,
                            "String.prototype.normalize needs the ICU library, which could not be loaded");
  return string_from_units(isolate, std::u16string_view(*normalized));
}

Completion<Value> string_locale_compare(Isolate& isolate, const Arguments& arguments) {
  const String* string = TRY(this_string(isolate, arguments, "localeCompare"));
  const String* that = TRY(to_flat_string(isolate, arguments[0]));
  return Value::smi(TRY(intl::compare_strings(isolate, string, that, arguments[1], arguments[2])));
}

Completion<Value> string_is_well_formed(Isolate& isolate, const Arguments& arguments) {
  const Text text = TRY(this_string(isolate, arguments, "isWellFormed"))->text();
  return Value::boolean(find_lone_surrogate(text, 0) == text.length());
}

Completion<Value> string_to_well_formed(Isolate& isolate, const Arguments& arguments) {
  String* string = TRY(this_string(isolate, arguments, "toWellFormed"));
  const Text text = string->text();
  uint32_t lone = find_lone_surrogate(text, 0);
  if (lone == text.length()) return string;
  String* result = TRY(String::allocate<char16_t>(isolate, text.length()));
  text.copy_to(result->units<char16_t>());
  for (; lone < text.length(); lone = find_lone_surrogate(text, lone + 1))
    result->units<char16_t>()[lone] = replacement_character;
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
    for (uint32_t i = 0; i < value.length(); ++i)
      html.append(value[i] == '"' ? "&quot;" : value.slice(i, i + 1));
    html.append('"');
  }
  append_all({">", string->text(), "</", method.tag, ">"});
  return html.finish();
}

const IntrinsicSpec string_trim_start_spec{.function = string_trim_start, .name = "trimStart"};
const IntrinsicSpec string_trim_end_spec{.function = string_trim_end, .name = "trimEnd"};

}  // namespace i6::internal
