// Strings in and out: text.h, and the codecs of hosting.h.
#include <i6/hosting.h>
#include <i6/text.h>

#include "api/handles.h"
#include "objects/text_codecs.h"
#include "runtime/buffers/buffers.h"
#include "runtime/errors/errors.h"

namespace i6 {
namespace {

using internal::Completion;
using internal::String;
using internal::Text;
using ValueCompletion = Completion<internal::Value>;

// Runs `body(isolate, text)` with the characters of a string.
template <typename Body>
I6_INLINE auto enter_with_text(const Value& handle, Body body) {
  constexpr const char* expected = "a string";
  const auto run = [&](internal::Isolate& isolate, internal::Value value) -> decltype(body(isolate, Text())) {
    auto* string = value.try_as<String>(isolate);
    if (string == nullptr) return throw_type_error(isolate, "{} is not {}", value, +expected);
    return body(isolate, TRY(string->flatten()));
  };
  return detail::enter_with(handle, expected, run);
}

CodeUnits code_units_of(Text text) { return {text.data(), text.length(), text.is_latin1()}; }

template <typename Unit>
Result<Value> make_string_of(Isolate& js, const Unit* units, size_t length) {
  // Any length that a Text cannot hold is too long for a string all the same.
  const Text text(units, static_cast<uint32_t>(std::min<size_t>(length, String::max_length + 1)));
  return detail::enter(
      js, [&](internal::Isolate& isolate, detail::Engine&) { return String::try_create(isolate, text); });
}

}  // namespace

Result<CodeUnits> borrow_code_units(const Value& string) {
  if (const auto* cell = detail::peek<String>(string); cell != nullptr && !cell->is_rope())
    return code_units_of(cell->text());
  // The end of an entry may run the host's destructors, which may move the string.
  I6_TRY(enter_with_text(string, [](internal::Isolate&, Text) { return Completion<void>(); }));
  return borrow_code_units(string);
}

Result<Value> make_latin1_string(Isolate& js, std::span<const uint8_t> units) {
  return make_string_of(js, units.data(), units.size());
}

Result<Value> make_utf16_string(Isolate& js, std::u16string_view units) {
  return make_string_of(js, units.data(), units.size());
}

Result<size_t> utf8_size(const Value& string) {
  size_t size = 0;
  I6_TRY(enter_with_text(string, [&](internal::Isolate& isolate, Text text) -> Completion<void> {
    size = TRY(internal::utf8_size(isolate, text));
    return {};
  }));
  return size;
}

Result<Utf8Progress> write_utf8(const Value& string, std::span<char> output) {
  const std::span bytes(reinterpret_cast<uint8_t*>(output.data()), output.size());
  return enter_with_text(string, [&](internal::Isolate& isolate, Text text) -> Completion<Utf8Progress> {
    const internal::Utf8Progress progress = TRY(internal::write_utf8(isolate, text, bytes));
    return Utf8Progress{progress.read, progress.written};
  });
}

Result<Value> encode_utf8(const Value& string) {
  return enter_with_text(string, [](internal::Isolate& isolate, Text text) -> ValueCompletion {
    const size_t size = TRY(internal::utf8_size(isolate, text));
    const internal::JSTypedArray* array =
        TRY(create_typed_array(isolate, internal::ElementsKind::Uint8, size));
    if (text.is_latin1() && size == text.length()) {
      TRY(move_in_chunks(isolate, array->data, text.data(), size));
    } else {
      TRY(internal::write_utf8(isolate, text, bytes_of(array)));
    }
    return array;
  });
}

Result<Value> decode_valid_utf8(Isolate& js, std::string_view bytes) {
  return detail::enter(js, [&](internal::Isolate& isolate, detail::Engine&) -> ValueCompletion {
    const String* string = TRY(string_from_valid_utf8(isolate, bytes));
    return string != nullptr ? internal::Value(string) : internal::Value::undefined();
  });
}

Result<Value> encode_base64(const Value& string) {
  return enter_with_text(string, [](internal::Isolate& isolate, Text text) -> ValueCompletion {
    if (!text.is_latin1()) {
      if (!text.fits_latin1()) return internal::Value::undefined();
      text = TRY(String::try_create(isolate, text))->text();
    }
    return TRY(internal::encode_base64(isolate, text.latin1(), internal::base64::standard_alphabet,
                                       internal::Padding::Add));
  });
}

Result<Value> decode_base64(const Value& string) {
  return enter_with_text(string, [](internal::Isolate& isolate, Text text) -> ValueCompletion {
    internal::Base64Bytes bytes(isolate);
    const internal::Decoded decoded = TRY(bytes.decode(text, {}));
    if (decoded.error != nullptr) return internal::Value::undefined();
    return TRY(String::try_create(isolate, Text(bytes.data(), static_cast<uint32_t>(decoded.written))));
  });
}

}  // namespace i6
