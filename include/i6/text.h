// Strings with fewer copies than Value::to_string makes, or in other encodings than UTF-8.
//
// Each `string` must be one: anything else is a TypeError, and is not converted.
#pragma once

#include <i6/isolate.h>

namespace i6 {

// The UTF-16 code units of a string, as the engine stores them: in one byte each, or in two. Lone surrogates
// are kept. A string that could be Latin-1 may still be stored in two.
struct CodeUnits {
  const void* data = nullptr;
  size_t length = 0;
  bool is_latin1 = true;

  // Whichever `is_latin1` says.
  std::span<const uint8_t> latin1() const { return {static_cast<const uint8_t*>(data), length}; }
  std::u16string_view utf16() const { return {static_cast<const char16_t*>(data), length}; }
};

// Copies nothing. Strings move, so the units stay valid only until the isolate is next used, even to make a
// value from them.
I6_EXPORT Result<CodeUnits> borrow_code_units(const Value& string);

I6_EXPORT Result<Value> make_latin1_string(Isolate& js, std::span<const uint8_t> units);
I6_EXPORT Result<Value> make_utf16_string(Isolate& js, std::u16string_view units);

// The size in bytes of what `write_utf8` writes if it has the room.
I6_EXPORT Result<size_t> utf8_size(const Value& string);

struct Utf8Progress {
  size_t read = 0;     // In code units.
  size_t written = 0;  // In bytes.
};

// Writes as many whole characters as fit, and no zero byte after them. A lone surrogate becomes U+FFFD.
I6_EXPORT Result<Utf8Progress> write_utf8(const Value& string, std::span<char> output);

}  // namespace i6
