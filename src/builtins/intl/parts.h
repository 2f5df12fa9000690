// Formatted text, as a string or cut into the parts that formatToParts gives.
#pragma once

#include "builtins/intl/icu_calls.h"

namespace i6::internal::intl {

enum class Output : uint8_t { String, Parts };

inline constexpr const char* literal_type = "literal";
inline constexpr std::string_view zone_name_type = "timeZoneName";

struct Part {
  const char* type;
  std::u16string value;
  const char* source = nullptr;  // In a range.
  const char* unit = nullptr;
};
using Parts = std::vector<Part>;

// Text with labelled spans. They may nest, and the narrowest label wins.
struct LabelledText {
  struct Span {
    const char* label;
    int32_t begin;
    int32_t end;
  };

  std::u16string text;
  std::vector<Span> types;
  std::vector<Span> sources;  // Of a range: which end a span belongs to.

  // Copies the text and fields of ICU's result.
  static LabelledText of(const UFormattedValue* value, Status& status);
  // Puts other text in the place of a span, and moves the spans around and after it to suit.
  void replace(Span old, std::u16string_view replacement);
  Parts partition() const;
  // The same, and every part has a source.
  Parts partition_range() const;
};

// The type of a part that ICU formats as this UDateFormatField.
const char* date_part_type(int32_t field);

// Valid until ICU's result changes.
std::u16string_view text_of(const UFormattedValue* value, Status& status);
// Makes a string of ICU's output, unless ICU failed.
Completion<Value> finish(Isolate& isolate, std::u16string_view text, const Status& status);
Completion<Value> finish(Isolate& isolate, const Parts& parts, Output output, const Status& status);

JSObject* create_part(Isolate& isolate, const char* type, Value value);

}  // namespace i6::internal::intl
