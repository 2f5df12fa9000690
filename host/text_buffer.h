// Work on text whose size a script has chosen: how a host function stops in time, and keeps its working
// memory under the heap limit.
#pragma once

#include <i6/i6.h>

#include <algorithm>
#include <cstring>

namespace i6::host {

// So many bytes take well under a millisecond.
inline constexpr size_t chunk_size = size_t{1} << 16;

// Fails if the script is to end.
Result<void> check_limits(Isolate& js);

// Calls `body(begin, end)` for one part of [0, count) after another, and can stop between them.
template <typename Body>
Result<void> in_chunks(Isolate& js, size_t count, Body&& body) {
  for (size_t begin = 0; begin < count; begin += chunk_size) {
    if (begin != 0) I6_TRY(check_limits(js));
    body(begin, std::min(count, begin + chunk_size));
  }
  return {};
}

// The characters of a string that is stored as Latin-1, and is at most a chunk long. Empty for anything else.
// They stay valid only until the isolate is next used.
std::string_view borrow_short_latin1(const Value& string);

// Bytes that count toward the heap limit. Once something has failed, the buffer no longer grows and `status`
// has the error, so that the code that fills it need not check each step.
class TextBuffer {
 public:
  explicit TextBuffer(Isolate& js) : js_(js) {}
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;
  ~TextBuffer() {
    if (data_ != inline_bytes_) release();
  }

  Isolate& isolate() const { return js_; }
  size_t size() const { return size_; }
  std::span<char> bytes() { return {data_, size_}; }
  std::string_view text() const { return {data_, size_}; }

  // Adds so many bytes for the caller to write. Null if there is no room.
  char* extend(size_t count) {
    if (count > capacity_ - size_ && !grow(count)) [[unlikely]]
      return nullptr;
    return data_ + std::exchange(size_, size_ + count);
  }
  void append(char byte) {
    if (char* room = extend(1)) *room = byte;
  }
  void append(std::string_view text) {
    if (char* room = extend(text.size())) std::ranges::copy(text, room);
  }
  // Appends a string in UTF-8.
  Result<void> append_string(const Value& string);
  void truncate(size_t size) { size_ = std::min(size_, size); }

  // For a loop to ask after it has worked through so many bytes. False once it should give up.
  bool may_go_on(size_t bytes_done) {
    unchecked_bytes_ += bytes_done;
    return unchecked_bytes_ < chunk_size || poll();
  }
  void fail(const Error& error);
  const Result<void>& status() const { return status_; }
  // The text as a string, or else the error.
  Result<Value> to_string() const;

 private:
  bool grow(size_t count);
  bool poll();
  void release();

  Isolate& js_;
  Result<void> status_;
  char* data_ = inline_bytes_;
  size_t size_ = 0;
  size_t capacity_ = sizeof(inline_bytes_);
  size_t unchecked_bytes_ = 0;
  alignas(char16_t) char inline_bytes_[512];
};

}  // namespace i6::host
