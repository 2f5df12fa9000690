#include "builtins/intl/settings.h"

#include <algorithm>
#include <charconv>

#include "base/unicode/unicode.h"
#include "builtins/builtin.h"
#include "builtins/intl/language_tag.h"

namespace i6::internal::intl {
namespace {

enum class ShownAs : uint8_t { Text, Boolean, Integer, List };

constexpr struct {
  const char* name;
  ShownAs type;
} option_table[] = {
#define I6_ENTRY(name, property, type) {property, ShownAs::type},
    I6_INTL_OPTIONS(I6_ENTRY)
#undef I6_ENTRY
};

constexpr uint8_t first_marker = max_ascii + 1;
static_assert(std::size(option_table) <= first_marker);

char marker_of(Option option) { return static_cast<char>(first_marker + static_cast<uint8_t>(option)); }

}  // namespace

const char* name_of(Option option) { return option_table[static_cast<size_t>(option)].name; }

std::string_view take_word(Words& words, char separator) {
  const std::string_view word = words.substr(0, words.find(separator));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

int index_in(Words words, std::string_view word) {
  for (int index = 0; !words.empty(); ++index) {
    if (take_word(words) == word) return index;
  }
  return -1;
}

std::string_view word_at(Words words, int index) {
  for (; index > 0; --index) take_word(words);
  return take_word(words);
}

std::string_view Settings::operator[](Option option) const {
  const size_t marker = text_.find(marker_of(option));
  if (marker == std::string::npos) return {};
  size_t end = marker + 1;
  while (end < text_.size() && static_cast<uint8_t>(text_[end]) < first_marker) ++end;
  return std::string_view(text_).substr(marker + 1, end - marker - 1);
}

int Settings::integer(Option option, int if_absent) const {
  const std::string_view digits = (*this)[option];
  std::from_chars(digits.data(), digits.data() + digits.size(), if_absent);
  return if_absent;
}

void Settings::set(Option option, std::string_view value) {
  if (const std::string_view old = (*this)[option]; !old.empty())
    text_.erase(old.data() - text_.data() - 1, old.size() + 1);
  if (!value.empty()) (text_ += marker_of(option)) += value;
}

Completion<Value> Settings::to_object(Isolate& isolate, std::span<const Option> shown) const {
  JSObject* object = create_plain_object(isolate);
  for (const Option option : shown) {
    std::string_view text = (*this)[option];
    if (text.empty()) continue;
    const ShownAs type = option_table[static_cast<size_t>(option)].type;
    Value value;
    if (type == ShownAs::Integer) {
      value = Value::smi(integer(option));
    } else if (type == ShownAs::Boolean && is_among("true false", text)) {
      value = Value::boolean(text == "true");
    } else if (type == ShownAs::List) {
      std::vector<std::string> items;
      while (!text.empty()) items.emplace_back(take_word(text));
      value = TRY(to_array(isolate, items));
    } else {
      value = String::intern(isolate, text);
    }
    add_property(object, name_of(option), value);
  }
  return object;
}

Completion<std::string> to_identifier(Isolate& isolate, Value value) {
  constexpr uint32_t max_length = 1024;
  const Text text = TRY(to_flat_string(isolate, value))->text();
  if (text.length() > max_length) return std::string("?");
  std::string identifier(text.length(), '\0');
  for (uint32_t index = 0; index < text.length(); ++index) {
    if (text[index] > max_ascii) return std::string("?");
    identifier[index] = static_cast<char>(text[index]);
  }
  return identifier;
}

Completion<void> OptionReader::open(Value options, PrimitiveOptions primitives) {
  if (options.is_undefined()) return {};
  if (!options.is<JSObject>(isolate) && (primitives == PrimitiveOptions::Refuse || options.is_null()))
    return throw_type_error(isolate, "The options of Intl.{} must be an object, not {}", owner_, options);
  object_ = TRY(to_object(isolate, options));
  return {};
}

Completion<Value> OptionReader::get(Option option) {
  if (object_ == nullptr) return Value::undefined();
  return internal::get(isolate, object_, PropertyKey::from_name(String::intern(isolate, name_of(option))));
}

Thrown OptionReader::throw_invalid(Option option, Value value) {
  return throw_range_error(isolate, "Value {} out of range for Intl.{} options property {}", value, owner_,
                           name_of(option));
}

Completion<std::string_view> OptionReader::to_choice(Option option, Value value, Words choices) {
  const String* given = TRY(to_flat_string(isolate, value));
  // One value has a space in it, which a list spells as an underscore.
  if (given->text() == "best fit" && is_among(choices, "best_fit")) return std::string_view("best fit");
  while (!choices.empty()) {
    const std::string_view word = take_word(choices);
    if (given->text() == word && word != "best_fit") return word;
  }
  return throw_invalid(option, given);
}

Completion<std::string_view> OptionReader::peek_choice(Option option, Words choices,
                                                       std::string_view fallback) {
  const Value value = TRY(get(option));
  return value.is_undefined() ? fallback : to_choice(option, value, choices);
}

Completion<std::string_view> OptionReader::choice(Option option, Words choices, std::string_view fallback) {
  const std::string_view word = TRY(peek_choice(option, choices, fallback));
  settings.set(option, word);
  return word;
}

Completion<void> OptionReader::boolean(Option option) {
  const Value value = TRY(get(option));
  if (!value.is_undefined()) settings.set(option, to_boolean(isolate, value) ? "true" : "false");
  return {};
}

Completion<int> OptionReader::to_integer(Option option, Value value, int minimum, int maximum, int fallback) {
  if (value.is_undefined()) return fallback;
  const double number = TRY(to_number(isolate, value));
  if (number >= minimum && number <= maximum) return static_cast<int>(number);
  return throw_range_error(isolate, "{} value is out of range.", name_of(option));
}

Completion<void> OptionReader::integer(Option option, int minimum, int maximum, std::optional<int> fallback) {
  const Value value = TRY(get(option));
  if (!value.is_undefined() || fallback)
    settings.set(option, TRY(to_integer(option, value, minimum, maximum, fallback.value_or(0))));
  return {};
}

Completion<void> OptionReader::identifier(Option option, bool (*is_valid)(std::string_view)) {
  const Value value = TRY(get(option));
  if (value.is_undefined()) return {};
  const String* given = TRY(to_string(isolate, value));
  const std::string text = ascii_lower(TRY(to_identifier(isolate, given)));
  if (!is_valid(text)) return throw_invalid(option, given);
  settings.set(option, text);
  return {};
}

Completion<void> OptionReader::keyword(Option option) { return identifier(option, is_keyword_value); }

Completion<void> OptionReader::locale_matcher() {
  // Both values mean the specification's lookup.
  TRY(peek_choice(Option::LocaleMatcher, "lookup best_fit"));
  return {};
}

void add_property(JSObject* object, const char* name, Value value) {
  object->add_named(String::intern(object->heap(), name), value);
}

Completion<Value> to_array(Isolate& isolate, std::span<const std::string> names) {
  JSArray* array = create_array(isolate);
  for (const std::string& name : names) TRY(array->push(String::create(isolate, Text(name))));
  return array;
}

}  // namespace i6::internal::intl
