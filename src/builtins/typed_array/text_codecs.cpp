// Uint8Array to and from base64 and hexadecimal (ECMA-262, 23.3).
#include <algorithm>

#include "base/unicode/unicode.h"
#include "builtins/typed_array/typed_array.h"
#include "objects/text_codecs.h"

namespace i6::internal {
namespace {

// FromHex
Completion<Decoded> decode_hex(Heap& heap, Text text, std::span<uint8_t> output) {
  constexpr const char* malformed = "Input string must contain hex characters in even length";
  if (text.length() % 2 != 0) return Decoded{.error = malformed};
  Decoded result;
  for (; result.read < text.length() && result.written < output.size(); result.read += 2) {
    if (result.read % chunk_length == 0) TRY(check_stop(heap));
    const int high = hex_digit_value(text[result.read]);
    const int low = hex_digit_value(text[result.read + 1]);
    if (high < 0 || low < 0) return Decoded{.error = malformed};
    output[result.written++] = static_cast<uint8_t>((high * 16) + low);
  }
  return result;
}

Completion<JSTypedArray*> this_uint8_array(Isolate& isolate, const Arguments& arguments) {
  auto* array = arguments.receiver().try_as<JSTypedArray>(isolate);
  if (array != nullptr && array->elements_kind() == ElementsKind::Uint8) return array;
  return throw_type_error(isolate, messages::incompatible_receiver,
                          qualified_method_name(isolate, arguments, "Uint8Array.prototype"),
                          arguments.receiver());
}

Completion<std::span<uint8_t>> current_bytes(Isolate& isolate, const Arguments& arguments) {
  return bytes_of(TRY(open_typed_array(isolate, arguments)).array);
}

Completion<Text> input_text(Isolate& isolate, Value input) {
  if (!input.is<String>(isolate)) return throw_type_error(isolate, "input argument must be a string");
  return input.as<String>(isolate)->flatten();
}

Completion<Value> read_option(Isolate& isolate, Value options, const char* name) {
  if (options.is_undefined()) return options;
  if (!options.is<JSObject>(isolate)) return throw_type_error(isolate, messages::not_an_object, options);
  return get_value(isolate, options, PropertyKey::from_text(isolate, name));
}

// The position of the option's value among the choices. The first is the default.
Completion<size_t> read_choice(Isolate& isolate, Value options, const char* name,
                               std::initializer_list<Text> choices) {
  const Value value = TRY(read_option(isolate, options, name));
  if (value.is_undefined()) return 0;
  if (auto* string = value.try_as<String>(isolate)) {
    const Text* found = std::find(choices.begin(), choices.end(), TRY(string->flatten()));
    if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
  }
  return throw_type_error(isolate, "invalid option {}", value);
}

Completion<const base64::Alphabet*> read_alphabet(Isolate& isolate, Value options) {
  const size_t choice = TRY(read_choice(isolate, options, "alphabet", {"base64", "base64url"}));
  return choice == 0 ? &base64::standard_alphabet : &base64::url_alphabet;
}

Completion<Base64Options> read_decoding_options(Isolate& isolate, Value options) {
  const base64::Alphabet* alphabet = TRY(read_alphabet(isolate, options));
  const size_t last_chunk =
      TRY(read_choice(isolate, options, "lastChunkHandling", {"loose", "strict", "stop-before-partial"}));
  return Base64Options{alphabet, static_cast<LastChunk>(last_chunk)};
}

Completion<Value> report_progress(Isolate& isolate, const Decoded& decoded) {
  if (decoded.error != nullptr) return throw_syntax_error(isolate, decoded.error);
  JSObject* result = create_plain_object(isolate);
  result->add_named(String::intern(isolate, "read"), Value::smi(decoded.read));
  result->add_named(String::intern(isolate, "written"), Value::smi(static_cast<int64_t>(decoded.written)));
  return result;
}

}  // namespace

Completion<Value> uint8_array_from_base64(Isolate& isolate, const Arguments& arguments) {
  const Text text = TRY(input_text(isolate, arguments[0]));
  const Base64Options options = TRY(read_decoding_options(isolate, arguments[1]));
  Base64Bytes bytes(isolate);
  const Decoded decoded = TRY(bytes.decode(text, options));
  if (decoded.error != nullptr) return throw_syntax_error(isolate, decoded.error);
  const JSTypedArray* result = TRY(create_typed_array(isolate, ElementsKind::Uint8, decoded.written));
  TRY(move_in_chunks(isolate, result->data, bytes.data(), decoded.written));
  return result;
}

Completion<Value> uint8_array_set_from_base64(Isolate& isolate, const Arguments& arguments) {
  TRY(this_uint8_array(isolate, arguments));
  const Text text = TRY(input_text(isolate, arguments[0]));
  const Base64Options options = TRY(read_decoding_options(isolate, arguments[1]));
  return report_progress(isolate,
                         TRY(decode_base64(isolate, text, options, TRY(current_bytes(isolate, arguments)))));
}

Completion<Value> uint8_array_to_base64(Isolate& isolate, const Arguments& arguments) {
  TRY(this_uint8_array(isolate, arguments));
  const base64::Alphabet* alphabet = TRY(read_alphabet(isolate, arguments[0]));
  const bool omits_padding = to_boolean(isolate, TRY(read_option(isolate, arguments[0], "omitPadding")));
  const std::span<const uint8_t> bytes = TRY(current_bytes(isolate, arguments));
  return TRY(encode_base64(isolate, bytes, *alphabet, omits_padding ? Padding::Omit : Padding::Add));
}

Completion<Value> uint8_array_from_hex(Isolate& isolate, const Arguments& arguments) {
  const Text text = TRY(input_text(isolate, arguments[0]));
  const JSTypedArray* result = TRY(create_typed_array(isolate, ElementsKind::Uint8, text.length() / 2));
  if (const char* error = TRY(decode_hex(isolate, text, bytes_of(result))).error)
    return throw_syntax_error(isolate, error);
  return result;
}

Completion<Value> uint8_array_set_from_hex(Isolate& isolate, const Arguments& arguments) {
  TRY(this_uint8_array(isolate, arguments));
  const Text text = TRY(input_text(isolate, arguments[0]));
  return report_progress(isolate, TRY(decode_hex(isolate, text, TRY(current_bytes(isolate, arguments)))));
}

Completion<Value> uint8_array_to_hex(Isolate& isolate, const Arguments& arguments) {
  constexpr std::string_view digits = "0123456789abcdef";
  TRY(this_uint8_array(isolate, arguments));
  const std::span<const uint8_t> bytes = TRY(current_bytes(isolate, arguments));
  String* result = TRY(String::allocate<uint8_t>(isolate, bytes.size() * 2));
  uint8_t* output = result->units<uint8_t>();
  TRY(in_chunks(isolate, bytes.size(), [&](size_t begin, size_t end) {
    for (const uint8_t byte : bytes.subspan(begin, end - begin)) {
      *output++ = static_cast<uint8_t>(digits[byte / digits.size()]);
      *output++ = static_cast<uint8_t>(digits[byte % digits.size()]);
    }
  }));
  return result;
}

}  // namespace i6::internal
