// Writes the common pieces of JSON straight into a StringBuilder's spare room: strings that need no escape,
// and the other primitives. What it cannot write, or has no room for, it refuses.
#pragma once

#include <charconv>

#include "base/system/sanitizers.h"
#include "builtins/json/scan.h"
#include "objects/long_work.h"
#include "objects/string_builder.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal {

// `Unit` is the builder's present kind of unit. Each method returns false if it refuses. Only what comes
// before a call of `accept` becomes part of the text.
template <typename Unit>
class QuickWriter {
 public:
  explicit QuickWriter(StringBuilder& output) : output_(output) {
    const std::span<Unit> room = output.spare_room<Unit>();
    begin_ = accepted_ = cursor_ = room.data();
    end_ = begin_ + std::min(room.size(), chunk_length);  // Its user cannot poll.
  }
  QuickWriter(const QuickWriter&) = delete;
  QuickWriter& operator=(const QuickWriter&) = delete;
  ~QuickWriter() { output_.commit(static_cast<uint32_t>(accepted_ - begin_)); }

  void accept() { accepted_ = cursor_; }

  I6_INLINE bool write(char character) {
    if (!has_room(1)) return false;
    *cursor_++ = character;
    return true;
  }

  // The first `length` units of an array. Copying all of it needs no branch.
  template <typename Source, size_t Size>
  I6_INLINE bool write(const std::array<Source, Size>& units, size_t length) {
    if (!has_room(Size)) return false;
    for (size_t index = 0; index < Size; ++index) cursor_[index] = static_cast<uint8_t>(units[index]);
    cursor_ += length;
    return true;
  }

  I6_INLINE bool write_quoted(const String* string) {
    if (string->is_rope()) return false;
    if (string->is_latin1()) return write_quoted(string->text().latin1());
    if constexpr (sizeof(Unit) == sizeof(char16_t)) return write_quoted(string->text().utf16());
    return false;
  }

  I6_INLINE bool write_number(double number) {
    if (!std::isfinite(number)) return write_ascii("null");
    NumberBuffer buffer;
    return write_ascii(format_number(number, buffer));
  }

  // `value` may also be a field's box.
  I6_INLINE bool write_primitive(const Heap& heap, Value value) {
    if (value.is_smi()) return write_smi(value.to_smi());
    if (value.is<String>(heap)) return write_quoted(value.as<String>(heap));
    if (value.is<HeapNumber>(heap)) return write_number(number_value(heap, value));
    if (value.is<MutableDouble>(heap)) return write_number(value.as<MutableDouble>(heap)->value);
    if (value.is<MutableInteger>(heap)) return write_number(value.as<MutableInteger>(heap)->value);
    if (value.is_boolean()) return value.is_true() ? write_ascii("true") : write_ascii("false");
    return value.is_null() && write_ascii("null");
  }

 private:
  bool has_room(size_t count) const { return static_cast<size_t>(end_ - cursor_) >= count; }

  // Text is moved in whole blocks, so that no branch depends on the length of a short one. Some of the last
  // block is read from whatever follows the text.
  template <typename Source>
  I6_INLINE bool write_quoted(std::span<const Source> units) {
    constexpr size_t block_length = json_block_size / sizeof(Source);
    if (!has_room(units.size() + block_length + 2)) return false;
    Unit* copy = cursor_ + 1;
    for (size_t done = 0; done < units.size(); done += block_length) {
      const size_t count = std::min(block_length, units.size() - done);
      Source block[block_length] = {};
      std::memcpy(block, &units[done], (address_sanitizer::is_on ? count : block_length) * sizeof(Source));
      if (count_plain_in_block<Surrogates::AreSpecial>(block) < count) return false;
      std::copy_n(block, block_length, copy + done);
    }
    *cursor_ = '"';
    copy[units.size()] = '"';
    cursor_ = copy + units.size() + 1;
    return true;
  }

  I6_INLINE bool write_ascii(std::string_view text) {
    if (!has_room(text.size())) return false;
    if constexpr (sizeof(Unit) == 1) {
      move_bytes(cursor_, text.data(), text.size());
    } else {
      std::ranges::copy(text, cursor_);
    }
    cursor_ += text.size();
    return true;
  }

  I6_INLINE bool write_smi(int32_t integer) {
    constexpr size_t max_length = sizeof("-1073741824");
    if constexpr (sizeof(Unit) == 1) {
      if (!has_room(max_length)) return false;
      auto* digits = reinterpret_cast<char*>(cursor_);
      cursor_ += std::to_chars(digits, digits + max_length, integer).ptr - digits;
      return true;
    }
    char digits[max_length];
    return write_ascii({digits, std::to_chars(digits, std::end(digits), integer).ptr});
  }

  StringBuilder& output_;
  Unit* begin_;
  Unit* accepted_;
  Unit* cursor_;
  Unit* end_;
};

// Calls `write(QuickWriter&)`, and accepts what it has written unless it refuses.
template <typename Write>
I6_INLINE bool write_quickly(StringBuilder& output, Write&& write) {
  const auto attempt = [&]<typename Unit>(QuickWriter<Unit> writer) {
    const bool has_written = write(writer);
    if (has_written) writer.accept();
    return has_written;
  };
  return output.is_latin1() ? attempt(QuickWriter<uint8_t>(output)) : attempt(QuickWriter<char16_t>(output));
}

}  // namespace i6::internal
