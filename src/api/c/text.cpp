// The C API: strings in and out.
#include <i6/text.h>

#include "api/c/bridge.h"

using namespace i6::c;  // NOLINT(google-build-using-namespace)

namespace {

// Writes the text where the caller gets it, and not first into a std::string.
i6::Result<i6_text> copy_directly(const i6::Value& string) {
  const size_t size = I6_TRY(i6::utf8_size(string));
  I6_TRY(I6_TRY(string.isolate())->charge(size));
  std::unique_ptr<char[]> bytes(new char[size + 1]);
  I6_TRY(i6::write_utf8(string, {bytes.get(), size}));
  bytes[size] = '\0';
  return i6_text{bytes.release(), size};
}

}  // namespace

i6_error* i6_to_string(const i6_value* value, i6_text* text) {
  if (from_c(value).is_string()) return deliver(copy_directly(from_c(value)), text);
  return deliver(from_c(value).to_string(), text);
}

i6_error* i6_borrow_code_units(const i6_value* string, i6_code_units* units) {
  return deliver(i6::borrow_code_units(from_c(string)), units, [](const i6::CodeUnits& borrowed) {
    return i6_code_units{borrowed.data, borrowed.length, borrowed.is_latin1};
  });
}

i6_error* i6_make_latin1_string(i6_isolate* js, const uint8_t* units, size_t length, i6_value* result) {
  return deliver(i6::make_latin1_string(*js, {units, length}), result);
}

i6_error* i6_make_utf16_string(i6_isolate* js, const uint16_t* units, size_t length, i6_value* result) {
  return deliver(i6::make_utf16_string(*js, {reinterpret_cast<const char16_t*>(units), length}), result);
}

i6_error* i6_utf8_size(const i6_value* string, size_t* size) {
  return deliver(i6::utf8_size(from_c(string)), size);
}

i6_error* i6_write_utf8(const i6_value* string, char* output, size_t capacity, i6_utf8_progress* progress) {
  return deliver(i6::write_utf8(from_c(string), {output, capacity}), progress,
                 [](const i6::Utf8Progress& made) { return i6_utf8_progress{made.read, made.written}; });
}
