// Classes of ASCII characters, and percent-encoded bytes (URL, 1.3).
#pragma once

#include <array>

#include "../text_buffer.h"

namespace i6::host::url {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char to_lower_case(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}
constexpr bool is_letter(char byte) { return to_lower_case(byte) >= 'a' && to_lower_case(byte) <= 'z'; }
// 16 for anything but a hexadecimal digit.
constexpr unsigned digit_value(char byte) {
  const char letter = to_lower_case(byte);
  if (letter >= 'a' && letter <= 'f') return letter - 'a' + 10;
  return is_digit(byte) ? byte - '0' : 16;
}

constexpr bool equals_in_any_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, {}, to_lower_case);
}

class ByteSet {
 public:
  constexpr ByteSet with(std::string_view bytes) const {
    ByteSet larger = *this;
    for (const char byte : bytes) larger.members_[static_cast<uint8_t>(byte)] = true;
    return larger;
  }
  constexpr ByteSet with_range(uint8_t first, uint8_t last) const {
    ByteSet larger = *this;
    for (size_t byte = first; byte <= last; ++byte) larger.members_[byte] = true;
    return larger;
  }
  constexpr ByteSet complement() const {
    ByteSet others = *this;
    for (bool& is_member : others.members_) is_member = !is_member;
    return others;
  }

  constexpr bool has(char byte) const { return members_[static_cast<uint8_t>(byte)]; }
  // The position of the first member in the text, or else its size.
  size_t find_in(std::string_view text) const {
    size_t index = 0;
    // One branch for several bytes is quicker.
    const auto flag = [&](size_t offset) { return static_cast<int>(has(text[index + offset])); };
    while (text.size() - index >= 4 && (flag(0) | flag(1) | flag(2) | flag(3)) == 0) index += 4;
    while (index < text.size() && !has(text[index])) ++index;
    return index;
  }
  bool occurs_in(std::string_view text) const { return find_in(text) != text.size(); }

 private:
  std::array<bool, 256> members_{};
};

// The percent-encode sets. None but the last has `%`, so encoding twice changes nothing.
inline constexpr ByteSet control_set = ByteSet().with_range(0, 0x1f).with_range(0x7f, 0xff);
inline constexpr ByteSet fragment_set = control_set.with(" \"<>`");
inline constexpr ByteSet query_set = control_set.with(" \"#<>");
inline constexpr ByteSet special_query_set = query_set.with("'");
inline constexpr ByteSet path_set = query_set.with("?^`{}");
inline constexpr ByteSet userinfo_set = path_set.with("/:;=@[\\]|");
inline constexpr ByteSet form_set = userinfo_set.with("$%&+,!'()~");

// A form writes a space as a plus.
enum class Spaces : uint8_t { AreOrdinary, ArePluses };

void percent_encode(std::string_view text, const ByteSet& set, TextBuffer& output,
                    Spaces spaces = Spaces::AreOrdinary);
void percent_decode(std::string_view text, TextBuffer& output, Spaces spaces = Spaces::AreOrdinary);

}  // namespace i6::host::url
