// Plain data as a run of 32-bit words, to be read back by the same build in the same order.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "base/check.h"
#include "base/text/text.h"

namespace i6::internal {

using Words = std::span<const uint32_t>;

constexpr size_t words_for_bytes(size_t bytes) { return (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t); }

// Whole words without padding, so that equal values are written alike.
template <typename T>
concept FillsWords = std::has_unique_object_representations_v<T> && sizeof(T) % sizeof(uint32_t) == 0;

class WordWriter {
 public:
  template <FillsWords T>
  void write(const T& value) {
    if constexpr (sizeof(T) == sizeof(uint32_t)) {
      words_.push_back(std::bit_cast<uint32_t>(value));
    } else {
      append(&value, sizeof(T));
    }
  }
  void write_count(size_t count) {
    I6_ASSERT(count <= UINT32_MAX);
    words_.push_back(static_cast<uint32_t>(count));
  }
  // These write the length too.
  template <typename T>
  void write_items(std::span<T> items) {
    write_count(items.size());
    append(items.data(), items.size_bytes());
  }
  void write_text(Text text) {
    write_count((size_t{text.length()} << 1) | (text.is_latin1() ? 0 : 1));
    append(text.data(), size_t{text.length()} * (text.is_latin1() ? 1 : 2));
  }

  void reserve(size_t word_count) { words_.reserve(word_count); }
  std::vector<uint32_t> finish() { return std::move(words_); }

 private:
  void append(const void* bytes, size_t size) {
    if (size == 0) return;
    const size_t start = words_.size();
    words_.resize(start + words_for_bytes(size));
    std::memcpy(&words_[start], bytes, size);
  }

  std::vector<uint32_t> words_;
};

// It trusts the words. The spans and texts that it returns point into them.
class WordReader {
 public:
  explicit WordReader(Words words) : rest_(words) {}

  bool done() const { return rest_.empty(); }

  template <FillsWords T>
  T read() {
    T value;
    std::memcpy(static_cast<void*>(&value), take(sizeof(T)), sizeof(T));
    return value;
  }
  uint32_t read_count() { return read<uint32_t>(); }
  template <typename T>
  std::span<const T> read_items() {
    static_assert(alignof(T) <= alignof(uint32_t));
    const size_t count = read_count();
    return {static_cast<const T*>(take(count * sizeof(T))), count};
  }
  Text read_text() {
    const uint32_t length_and_width = read_count();
    const uint32_t length = length_and_width >> 1;
    if ((length_and_width & 1) == 0) return {static_cast<const uint8_t*>(take(length)), length};
    return {static_cast<const char16_t*>(take(size_t{length} * 2)), length};
  }

 private:
  const void* take(size_t bytes) {
    I6_ASSERT(words_for_bytes(bytes) <= rest_.size());
    const uint32_t* start = rest_.data();
    rest_ = rest_.subspan(words_for_bytes(bytes));
    return start;
  }

  Words rest_;
};

}  // namespace i6::internal
