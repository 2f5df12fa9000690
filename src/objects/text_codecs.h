// UTF-8 and base64 for texts of any length: the loops of base/, a chunk at a time, under the limits. The
// built-ins and the public API share them.
#pragma once

#include "base/text/base64.h"
#include "base/unicode/utf8.h"
#include "objects/long_work.h"
#include "objects/string.h"

namespace i6::internal {

// UTF-8. A lone surrogate becomes U+FFFD.

Completion<size_t> utf8_size(Heap& heap, Text text);
Completion<Utf8Progress> write_utf8(Heap& heap, Text text, std::span<uint8_t> output);
// As String::from_utf8, but null unless the bytes are valid.
Completion<String*> string_from_valid_utf8(Heap& heap, std::string_view bytes);

// Base64.

enum class Padding : uint8_t { Add, Omit };
Completion<String*> encode_base64(Heap& heap, std::span<const uint8_t> bytes,
                                  const base64::Alphabet& alphabet, Padding padding);

enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

// The defaults are those of the web's forgiving decoder.
struct Base64Options {
  const base64::Alphabet* alphabet = &base64::standard_alphabet;
  LastChunk last_chunk = LastChunk::Loose;
};

// What has been decoded stays valid when there is an error.
struct Decoded {
  uint32_t read = 0;
  size_t written = 0;
  const char* error = nullptr;
};

// FromBase64 (ECMA-262, 23.3.3). It stops once the output is full.
Completion<Decoded> decode_base64(Heap& heap, Text text, Base64Options options, std::span<uint8_t> output);

// Room for all the bytes of a text in base64, whose number is known only once it is decoded.
class Base64Bytes {
 public:
  explicit Base64Bytes(Heap& heap) : heap_(heap), large_room_(heap) {}

  // For one use.
  Completion<Decoded> decode(Text text, Base64Options options);
  const uint8_t* data() const { return room_; }

 private:
  Heap& heap_;
  ScratchArray<uint8_t> large_room_;
  uint8_t* room_ = small_room_;
  uint8_t small_room_[256];
};

}  // namespace i6::internal
