// Collects the characters of a string outside the heap, as Latin-1 for as long as it can.
#pragma once

#include "objects/string.h"

namespace i6::internal {

class StringBuilder {
 public:
  explicit StringBuilder(Heap& heap) : heap_(heap) {}
  StringBuilder(const StringBuilder&) = delete;
  StringBuilder& operator=(const StringBuilder&) = delete;
  ~StringBuilder() { free_buffer(); }

  I6_INLINE void append(char16_t unit) {
    if (I6_LIKELY(length_ < capacity_ && is_latin1_ && unit <= 0xff)) {
      buffer_[length_++] = static_cast<uint8_t>(unit);
    } else if (length_ < capacity_ && !is_latin1_) {
      reinterpret_cast<char16_t*>(buffer_)[length_++] = unit;
    } else {
      append(Text(&unit, 1));
    }
  }
  I6_INLINE void append(char ascii) { append(static_cast<char16_t>(static_cast<uint8_t>(ascii))); }
  void append_code_point(char32_t point);
  void append(Text text);
  void append(const String* string);

  // Where more units can be written: empty unless the text has this kind now. `commit` then makes so many of
  // them part of the text.
  template <typename Unit>
  I6_INLINE std::span<Unit> spare_room() const {
    if (is_latin1_ != (sizeof(Unit) == 1) || length_ > capacity_) return {};
    return {reinterpret_cast<Unit*>(buffer_) + length_, capacity_ - length_};
  }
  void commit(uint32_t count) {
    I6_ASSERT(count == 0 || length_ + count <= capacity_);
    length_ += count;
  }

  bool is_latin1() const { return is_latin1_; }
  uint32_t length() const { return length_; }
  Text text() const {
    return is_latin1_ ? Text(buffer_, length_) : Text(reinterpret_cast<const char16_t*>(buffer_), length_);
  }
  void truncate(uint32_t length) {
    I6_ASSERT(length <= length_ || has_overflowed_);
    length_ = length;
  }
  // Once the text is too long for a string or for the heap, appending does nothing and `finish` throws.
  // A loop that could go on for long should stop early.
  bool has_overflowed() const { return has_overflowed_; }

  Completion<String*> finish();

 private:
  static constexpr uint32_t inline_capacity = 256;

  bool reserve(size_t extra, bool needs_two_bytes);
  void free_buffer();

  Heap& heap_;
  uint8_t* buffer_ = inline_buffer_;
  uint32_t buffer_bytes_ = 0;  // Unless it is the inline one.
  uint32_t length_ = 0;
  uint32_t capacity_ = inline_capacity;  // In characters.
  bool is_latin1_ = true;
  bool has_overflowed_ = false;
  alignas(char16_t) uint8_t inline_buffer_[inline_capacity];
};

}  // namespace i6::internal
