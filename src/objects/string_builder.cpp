#include "objects/string_builder.h"

#include <algorithm>

#include "objects/long_work.h"
#include "objects/string_pieces.h"

namespace i6::internal {

namespace {

constexpr size_t min_spare_bytes = size_t{16} << 10;
constexpr size_t max_spare_bytes = size_t{1} << 20;

template <typename Unit>
I6_INLINE bool copy_unless_stopping(const Heap& heap, Text text, Unit* destination) {
  for (; I6_UNLIKELY(text.length() > chunk_length); text = text.slice(chunk_length, text.length())) {
    destination = copy_text(text.slice(0, chunk_length), destination);
    if (heap.poll.is_stopping()) return false;
  }
  copy_text(text, destination);
  return true;
}

}  // namespace

void StringBuilder::free_buffer() {
  if (buffer_ == inline_buffer_) return;
  heap_.count_scratch(-static_cast<ptrdiff_t>(buffer_bytes_));
  const bool is_worth_keeping = buffer_bytes_ >= min_spare_bytes && buffer_bytes_ <= max_spare_bytes &&
                                (heap_.spare_buffer == nullptr || heap_.spare_buffer_size < buffer_bytes_);
  if (!is_worth_keeping) {
    delete[] buffer_;
    return;
  }
  heap_.spare_buffer.reset(buffer_);
  heap_.spare_buffer_size = buffer_bytes_;
}

bool StringBuilder::reserve(size_t extra, bool needs_two_bytes) {
  const size_t needed = length_ + extra;
  const bool widens = needs_two_bytes && is_latin1_;
  if (I6_LIKELY(needed <= capacity_ && !widens)) return true;
  const size_t unit_size = is_latin1_ && !widens ? 1 : 2;
  // Half of the room is for the string that this becomes.
  const auto byte_limit = [this] { return (heap_.room() + buffer_bytes_) / 2; };
  if (!has_overflowed_ && needed <= String::max_length && needed * unit_size > byte_limit())
    heap_.collect(Collection::Major, "near the heap limit");
  const size_t max_bytes = byte_limit();
  const auto overflow = [this] {
    has_overflowed_ = true;
    capacity_ = 0;
    return false;
  };
  if (has_overflowed_ || needed > String::max_length || needed * unit_size > max_bytes) return overflow();
  size_t capacity = needed <= capacity_ ? capacity_
                                        : std::min({std::max(needed, size_t{capacity_} * 2),
                                                    size_t{String::max_length}, max_bytes / unit_size});
  const bool takes_spare = heap_.spare_buffer != nullptr && capacity * unit_size <= heap_.spare_buffer_size &&
                           heap_.spare_buffer_size <= max_bytes;
  if (takes_spare) capacity = heap_.spare_buffer_size / unit_size;
  auto* grown = takes_spare ? heap_.spare_buffer.release() : new (std::nothrow) uint8_t[capacity * unit_size];
  if (grown == nullptr) return overflow();
  if (!(unit_size == 1 ? copy_unless_stopping(heap_, text(), grown)
                       : copy_unless_stopping(heap_, text(), reinterpret_cast<char16_t*>(grown)))) {
    delete[] grown;
    return overflow();
  }
  free_buffer();
  buffer_ = grown;
  buffer_bytes_ = static_cast<uint32_t>(capacity * unit_size);
  heap_.count_scratch(buffer_bytes_);
  capacity_ = static_cast<uint32_t>(capacity);
  is_latin1_ = unit_size == 1;
  return true;
}

void StringBuilder::append(Text text) {
  const bool widens = is_latin1_ && !text.is_latin1() && !text.fits_latin1();
  if ((widens || size_t{length_} + text.length() > capacity_) && !reserve(text.length(), widens)) return;
  const bool is_whole =
      is_latin1_ ? copy_unless_stopping(heap_, text, buffer_ + length_)
                 : copy_unless_stopping(heap_, text, reinterpret_cast<char16_t*>(buffer_) + length_);
  if (I6_LIKELY(is_whole)) {
    length_ += text.length();
  } else {
    has_overflowed_ = true;
  }
}

void StringBuilder::append(const String* string) {
  if (!string->is_rope()) {
    append(string->text());
    return;
  }
  if (!reserve(string->length(), !string->is_latin1())) return;
  if (is_latin1_) {
    write_characters(string, buffer_ + length_);
  } else {
    write_characters(string, reinterpret_cast<char16_t*>(buffer_) + length_);
  }
  length_ += string->length();
}

void StringBuilder::append_code_point(char32_t point) {
  if (point > 0xffff) append(static_cast<char16_t>(0xd7c0 + (point >> 10)));
  append(static_cast<char16_t>(point > 0xffff ? 0xdc00 + (point & 0x3ff) : point));
}

Completion<String*> StringBuilder::finish() {
  if (has_overflowed_) {
    heap_.hooks.allocation_failed(heap_, AllocationFailure::StringTooLong);
    return Thrown{};
  }
  if (length_ <= inline_capacity) return String::create(heap_, text());
  String* string = TRY(is_latin1_ ? String::allocate<uint8_t>(heap_, length_)
                                  : String::allocate<char16_t>(heap_, length_));
  void* units = is_latin1_ ? static_cast<void*>(string->units<uint8_t>()) : string->units<char16_t>();
  TRY(move_in_chunks(heap_, units, buffer_, is_latin1_ ? length_ : size_t{length_} * 2));
  return string;
}

}  // namespace i6::internal
