#include "objects/text_codecs.h"

#include <climits>
#include <vector>

namespace i6::internal {
namespace {

using base64::chunk_bytes;
using base64::chunk_digits;
using base64::digit_bits;

enum class BadBytes : uint8_t { AreReplaced, AreRefused };

// Bytes that decode by themselves, and are few enough to do so between two looks at the limits.
struct Utf8Piece {
  std::string_view bytes;
  Utf8Measure measure;
};

template <typename Unit>
I6_INLINE Completion<String*> read_pieces(Heap& heap, std::span<const Utf8Piece> pieces, size_t length) {
  String* string = TRY(String::allocate<Unit>(heap, length));
  Unit* output = string->units<Unit>();
  for (const Utf8Piece& piece : pieces) {
    if (pieces.size() > 1) TRY(check_stop(heap));
    read_utf8(piece.bytes, piece.measure, output);
    output += piece.measure.length;
  }
  return string;
}

I6_INLINE Completion<String*> join_pieces(Heap& heap, std::span<const Utf8Piece> pieces, BadBytes bad_bytes) {
  size_t length = 0;
  bool fits_latin1 = true;
  for (const Utf8Piece& piece : pieces) {
    if (!piece.measure.is_valid && bad_bytes == BadBytes::AreRefused) return static_cast<String*>(nullptr);
    length += piece.measure.length;
    fits_latin1 &= piece.measure.fits_latin1;
  }
  // Shorter strings exist already.
  if (fits_latin1 && length == 1)
    return String::from_unit(heap, static_cast<uint8_t>(decode_utf8_sequence(pieces[0].bytes).point));
  if (length == 0) return String::create(heap, Text());
  return fits_latin1 ? read_pieces<uint8_t>(heap, pieces, length)
                     : read_pieces<char16_t>(heap, pieces, length);
}

Completion<String*> decode_utf8(Heap& heap, std::string_view bytes, BadBytes bad_bytes) {
  if (I6_LIKELY(bytes.size() <= chunk_length)) {
    const Utf8Piece only[] = {{bytes, measure_utf8(bytes)}};
    return join_pieces(heap, only, bad_bytes);
  }
  std::vector<Utf8Piece> pieces;
  while (!bytes.empty()) {
    TRY(check_stop(heap));
    const std::string_view piece = bytes.substr(0, next_utf8_boundary(bytes, chunk_length));
    pieces.push_back({piece, measure_utf8(piece)});
    bytes.remove_prefix(piece.size());
  }
  return join_pieces(heap, pieces, bad_bytes);
}

class Base64Decoder {
 public:
  Base64Decoder(Heap& heap, Text text, Base64Options options, std::span<uint8_t> output)
      : heap_(heap), text_(text), options_(options), output_(output) {}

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
  // loop. Returns whether there were any.
  bool decode_whole_chunks() {
    const size_t limit =
        std::min<size_t>({(text_.length() - index_) / chunk_digits,
                          (output_.size() - result_.written - 1) / chunk_bytes, chunk_length});
    const Text digits = text_.slice(index_, index_ + static_cast<uint32_t>(limit * chunk_digits));
    const size_t count = base64::decode_chunks(digits, *options_.alphabet, &output_[result_.written]);
    if (count == 0) return false;
    index_ += static_cast<uint32_t>(count * chunk_digits);
    result_.read = index_;
    result_.written += count * chunk_bytes;
    return true;
  }

  // Each of the next three returns the error, or null.
  const char* decode_chunks() {
    while (skip_white_space() && !heap_.poll.is_stopping()) {
      if (digit_count_ == 0 && decode_whole_chunks()) continue;
      const char16_t unit = text_[index_++];
      if (unit == '=') return finish_padded();
      const uint8_t value = options_.alphabet->value_of(unit);
      if (value == base64::not_a_digit) return invalid_character;
      // A chunk yields one byte fewer than it has digits.
      if (digit_count_ > output_.size() - result_.written) return nullptr;
      bits_ = (bits_ << digit_bits) | value;
      if (++digit_count_ < chunk_digits) continue;
      flush();
      if (result_.written == output_.size()) return nullptr;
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

}  // namespace

Completion<size_t> utf8_size(Heap& heap, Text text) {
  size_t size = 0;
  TRY(for_each_piece(heap, text,
                     [&](uint32_t begin, uint32_t end) { size += utf8_size(text.slice(begin, end)); }));
  return size;
}

Completion<Utf8Progress> write_utf8(Heap& heap, Text text, std::span<uint8_t> output) {
  Utf8Progress total;
  TRY(for_each_piece(heap, text, [&](uint32_t begin, uint32_t end) {
    const bool is_full = total.read < begin;
    if (is_full) return;
    const Utf8Progress progress = write_utf8(text.slice(begin, end), output.subspan(total.written));
    total.read += progress.read;
    total.written += progress.written;
  }));
  return total;
}

Completion<String*> String::from_utf8(Heap& heap, std::string_view bytes) {
  return decode_utf8(heap, bytes, BadBytes::AreReplaced);
}

Completion<String*> string_from_valid_utf8(Heap& heap, std::string_view bytes) {
  return decode_utf8(heap, bytes, BadBytes::AreRefused);
}

Completion<String*> encode_base64(Heap& heap, std::span<const uint8_t> bytes,
                                  const base64::Alphabet& alphabet, Padding padding) {
  if (bytes.empty()) return String::create(heap, Text());
  const size_t chunk_count = (bytes.size() + chunk_bytes - 1) / chunk_bytes;
  const size_t digit_count = bytes.size() + chunk_count;
  const size_t length = padding == Padding::Add ? chunk_count * chunk_digits : digit_count;
  String* string = TRY(String::allocate<uint8_t>(heap, length));
  uint8_t* output = string->units<uint8_t>();
  TRY(in_chunks(heap, chunk_count, [&](size_t begin, size_t end) {
    const std::span<const uint8_t> up_to_end = bytes.first(std::min(bytes.size(), end * chunk_bytes));
    base64::encode(up_to_end.subspan(begin * chunk_bytes), alphabet, output + (begin * chunk_digits));
  }));
  std::fill(output + digit_count, output + length, '=');
  return string;
}

Completion<Decoded> decode_base64(Heap& heap, Text text, Base64Options options, std::span<uint8_t> output) {
  return Base64Decoder(heap, text, options, output).decode();
}

Completion<Decoded> Base64Bytes::decode(Text text, Base64Options options) {
  // With room to spare, so that the decoder never stops early.
  const size_t size = size_t{(text.length() / chunk_digits) + 1} * chunk_bytes;
  if (size > sizeof(small_room_)) room_ = TRY(large_room_.allocate(size));
  return decode_base64(heap_, text, options, {room_, size});
}

}  // namespace i6::internal
