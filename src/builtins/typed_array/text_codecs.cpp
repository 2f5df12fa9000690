// Uint8Array to and from base64 and hexadecimal (ECMA-262, 23.3).
#include <algorithm>
#include <climits>
#include <vector>

#include "base/unicode/unicode.h"
#include "builtins/typed_array/typed_array.h"
#include "objects/long_work.h"

namespace i6::internal {
namespace {

constexpr uint32_t digit_bits = 6;
constexpr uint32_t chunk_digits = 4;
constexpr uint32_t chunk_bytes = 3;
constexpr uint8_t not_a_digit = UINT8_MAX;

struct Alphabet {
  constexpr explicit Alphabet(std::string_view characters) : digits(characters) {
    values.fill(not_a_digit);
    for (size_t value = 0; value < digits.size(); ++value)
      values[static_cast<size_t>(digits[value])] = static_cast<uint8_t>(value);
  }
  uint8_t value_of(char16_t unit) const { return unit <= max_ascii ? values[unit] : not_a_digit; }

  std::string_view digits;
  std::array<uint8_t, max_ascii + 1> values{};
};

// In the order of their names in `read_alphabet`.
constexpr Alphabet alphabets[] = {
    Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"),
    Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")};

enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

struct Base64Options {
  const Alphabet* alphabet = nullptr;
  LastChunk last_chunk = LastChunk::Loose;
};

// What has been decoded stays valid when there is an error.
struct Decoded {
  uint32_t read = 0;
  size_t written = 0;
  const char* error = nullptr;
};

class Base64Decoder {
 public:
  Base64Decoder(Heap& heap, Text text, Base64Options options, std::span<uint8_t> output)
      : heap_(heap), text_(text), options_(options), output_(output) {}

  // FromBase64
  Completion<Decoded> decode() {
    result_.error = output_.empty() ? nullptr : decode_chunks();
    TRY(check_stop(heap_));
    return result_;
  }

 private:
  static constexpr const char* invalid_character =
      "Found a character that cannot be part of a valid base64 string.";
  static constexpr const char* incomplete =
      "The base64 input terminates with a single character, excluding padding (=).";

  // Returns whether there is more.
  bool skip_white_space() {
    constexpr std::u16string_view white_space = u"\t\n\f\r ";
    while (index_ < text_.length() && text_[index_] <= ' ' &&
           white_space.find(text_[index_]) != white_space.npos && !heap_.poll.is_stopping())
      ++index_;
    return index_ < text_.length();
  }

  // The common case: chunks of four digits with nothing between them. It leaves some room for the general
  // loop.
  void decode_whole_chunks() {
    const Alphabet& alphabet = *options_.alphabet;
    const size_t limit =
        std::min<size_t>({(text_.length() - index_) / chunk_digits,
                          (output_.size() - result_.written - 1) / chunk_bytes, chunk_length});
    uint8_t* output = output_.data() + result_.written;
    const uint32_t count = text_.slice(index_, text_.length()).visit([&](auto units) {
      for (uint32_t chunk = 0;; ++chunk, output += chunk_bytes) {
        if (chunk == limit) return chunk;
        const auto digit = [&](uint32_t i) -> uint32_t {
          return alphabet.value_of(units[(chunk * chunk_digits) + i]);
        };
        if ((digit(0) | digit(1) | digit(2) | digit(3)) == not_a_digit) return chunk;
        const uint32_t bits = (digit(0) << (3 * digit_bits)) | (digit(1) << (2 * digit_bits)) |
                              (digit(2) << digit_bits) | digit(3);
        for (uint32_t i = 0; i < chunk_bytes; ++i)
          output[i] = static_cast<uint8_t>(bits >> ((chunk_bytes - 1 - i) * CHAR_BIT));
      }
    });
    if (count == 0) return;
    result_.read = index_ += count * chunk_digits;
    result_.written += size_t{count} * chunk_bytes;
  }

  // Each of the next three returns the error, or null.
  const char* decode_chunks() {
    while (skip_white_space() && !heap_.poll.is_stopping()) {
      const char16_t unit = text_[index_++];
      if (unit == '=') return finish_padded();
      const uint8_t value = options_.alphabet->value_of(unit);
      if (value == not_a_digit) return invalid_character;
      // A chunk yields one byte fewer than it has digits.
      if (digit_count_ > output_.size() - result_.written) return nullptr;
      bits_ = (bits_ << digit_bits) | value;
      if (++digit_count_ < chunk_digits) continue;
      flush();
      if (result_.written == output_.size()) return nullptr;
      decode_whole_chunks();
    }
    return finish_unpadded();
  }

  const char* finish_unpadded() {
    if (digit_count_ != 0 && options_.last_chunk == LastChunk::StopBeforePartial) return nullptr;
    if (digit_count_ == 1 || (digit_count_ != 0 && options_.last_chunk == LastChunk::Strict))
      return incomplete;
    flush();
    return nullptr;
  }

  const char* finish_padded() {
    if (digit_count_ < 2) return invalid_character;
    if (digit_count_ == 2) {
      if (!skip_white_space())
        return options_.last_chunk == LastChunk::StopBeforePartial ? nullptr : incomplete;
      if (text_[index_] == '=') ++index_;
    }
    if (skip_white_space()) return invalid_character;
    if (options_.last_chunk == LastChunk::Strict &&
        bits_ % (1U << (digit_count_ * digit_bits % CHAR_BIT)) != 0)
      return "The base64 input terminates with non-zero padding bits.";
    flush();
    return nullptr;
  }

  void flush() {
    for (uint32_t unread = digit_count_ * digit_bits; unread >= CHAR_BIT; unread -= CHAR_BIT)
      output_[result_.written++] = static_cast<uint8_t>(bits_ >> (unread - CHAR_BIT));
    bits_ = digit_count_ = 0;
    result_.read = index_;
  }

  Heap& heap_;
  Text text_;
  Base64Options options_;
  std::span<uint8_t> output_;
  Decoded result_;
  uint32_t index_ = 0;
  uint32_t bits_ = 0;
  uint32_t digit_count_ = 0;
};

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

Completion<const Alphabet*> read_alphabet(Isolate& isolate, Value options) {
  return &alphabets[TRY(read_choice(isolate, options, "alphabet", {"base64", "base64url"}))];
}

Completion<Base64Options> read_decoding_options(Isolate& isolate, Value options) {
  const Alphabet* alphabet = TRY(read_alphabet(isolate, options));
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
  // With room to spare, so that the decoder never stops early.
  const size_t size = size_t{(text.length() / chunk_digits) + 1} * chunk_bytes;
  ScratchArray<uint8_t> room(isolate);
  const std::span bytes(TRY(room.allocate(size)), size);
  const Decoded decoded = TRY(Base64Decoder(isolate, text, options, bytes).decode());
  if (decoded.error != nullptr) return throw_syntax_error(isolate, decoded.error);
  const JSTypedArray* result = TRY(create_typed_array(isolate, ElementsKind::Uint8, decoded.written));
  TRY(move_in_chunks(isolate, result->data, bytes.data(), decoded.written));
  return result;
}

Completion<Value> uint8_array_set_from_base64(Isolate& isolate, const Arguments& arguments) {
  TRY(this_uint8_array(isolate, arguments));
  const Text text = TRY(input_text(isolate, arguments[0]));
  const Base64Options options = TRY(read_decoding_options(isolate, arguments[1]));
  return report_progress(
      isolate, TRY(Base64Decoder(isolate, text, options, TRY(current_bytes(isolate, arguments))).decode()));
}

Completion<Value> uint8_array_to_base64(Isolate& isolate, const Arguments& arguments) {
  TRY(this_uint8_array(isolate, arguments));
  const std::string_view digits = TRY(read_alphabet(isolate, arguments[0]))->digits;
  const bool omits_padding = to_boolean(isolate, TRY(read_option(isolate, arguments[0], "omitPadding")));
  const std::span<const uint8_t> bytes = TRY(current_bytes(isolate, arguments));
  const size_t digit_count = ((bytes.size() * CHAR_BIT) + digit_bits - 1) / digit_bits;
  const size_t length =
      omits_padding ? digit_count : (digit_count + chunk_digits - 1) / chunk_digits * chunk_digits;
  String* result = TRY(String::allocate<uint8_t>(isolate, length));
  uint8_t* output = result->units<uint8_t>();
  const auto encode = [&](size_t start, size_t count) __attribute__((always_inline)) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < chunk_bytes; ++i) bits = (bits << CHAR_BIT) | (i < count ? bytes[start + i] : 0);
    for (uint32_t i = 0; i <= count; ++i)
      *output++ =
          static_cast<uint8_t>(digits[(bits >> ((chunk_bytes - i) * digit_bits)) % (1U << digit_bits)]);
  };
  const size_t rest = bytes.size() % chunk_bytes;
  TRY(in_chunks(isolate, bytes.size() / chunk_bytes, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) encode(index * chunk_bytes, chunk_bytes);
  }));
  if (rest != 0) encode(bytes.size() - rest, rest);
  std::fill_n(output, length - digit_count, '=');
  return result;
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
