#include "text_buffer.h"

#include <i6/text.h>

#include <cstdlib>
#include <numeric>

namespace i6::host {
namespace {

// Less working memory than a chunk is not worth counting.
int64_t counted_part_of(size_t capacity) {
  return capacity > chunk_size ? static_cast<int64_t>(capacity) : 0;
}

// With no early exit, this vectorizes.
bool is_ascii(std::span<const uint8_t> bytes) {
  return std::reduce(bytes.begin(), bytes.end(), uint8_t{0}, std::bit_or<uint8_t>()) < 0x80;
}

}  // namespace

Result<void> check_limits(Isolate& js) {
  return js.convert([&js] { return js.charge(0); });
}

std::string_view borrow_short_latin1(const Value& string) {
  const Result<CodeUnits> units = borrow_code_units(string);
  if (!units || !units->is_latin1 || units->length > chunk_size) return {};
  return {static_cast<const char*>(units->data), units->length};
}

Result<void> TextBuffer::append_string(const Value& string) {
  const CodeUnits units = I6_TRY(borrow_code_units(string));
  if (units.is_latin1 && units.length <= capacity_ - size_ && is_ascii(units.latin1())) {
    append({static_cast<const char*>(units.data), units.length});
    return {};
  }
  constexpr size_t max_bytes_for_unit = 3;
  // A short string is not worth measuring first.
  size_t room = units.length * max_bytes_for_unit;
  if (room > capacity_ - size_) room = I6_TRY(utf8_size(string));
  char* start = extend(room);
  if (start == nullptr) return status_;
  const Utf8Progress progress = I6_TRY(write_utf8(string, {start, room}));
  size_ -= room - progress.written;
  return {};
}

void TextBuffer::fail(const Error& error) {
  if (status_) status_ = error;
  unchecked_bytes_ = chunk_size;
}

Result<Value> TextBuffer::to_string() const {
  if (!status_) return status_.error();
  return js_.make_string(text());
}

bool TextBuffer::grow(size_t count) {
  if (!status_) return false;
  const size_t capacity = std::max(size_ + count, capacity_ + (capacity_ / 2));
  const int64_t more = counted_part_of(capacity) - counted_part_of(capacity_);
  if (const Result<void> fits = more != 0 ? js_.charge(more) : Result<void>(); !fits) {
    fail(fits.error());
    return false;
  }
  const bool is_inline = data_ == inline_bytes_;
  auto* larger = static_cast<char*>(std::realloc(is_inline ? nullptr : data_, capacity));
  if (larger == nullptr) {
    fail(Error("Out of memory", Error::Type::RangeError));
    return false;
  }
  if (is_inline) std::memcpy(larger, inline_bytes_, size_);
  data_ = larger;
  capacity_ = capacity;
  if (more != 0) js_.report_memory(more);
  return true;
}

bool TextBuffer::poll() {
  if (!status_) return false;
  unchecked_bytes_ = 0;
  if (const Result<void> outcome = check_limits(js_); !outcome) fail(outcome.error());
  return static_cast<bool>(status_);
}

void TextBuffer::release() {
  std::free(data_);
  if (const int64_t counted = counted_part_of(capacity_); counted != 0) js_.report_memory(-counted);
}

}  // namespace i6::host
