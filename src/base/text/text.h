// A borrowed run of UTF-16 code units, stored in one byte each (Latin-1) or two.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace i6::internal {

class Text {
 public:
  static constexpr uint32_t max_quoted_length = 1U << 14;

  constexpr Text() = default;
  constexpr Text(const uint8_t* units, uint32_t length) : data_(units), length_(length) {}
  constexpr Text(const char16_t* units, uint32_t length) : data_(units), length_(length), is_latin1_(false) {}
  constexpr Text(std::string_view latin1)
      : data_(latin1.data()), length_(static_cast<uint32_t>(latin1.size())) {}
  constexpr Text(const char* latin1) : Text(std::string_view(latin1)) {}
  constexpr Text(std::u16string_view units) : Text(units.data(), static_cast<uint32_t>(units.size())) {}

  uint32_t length() const { return length_; }
  bool empty() const { return length_ == 0; }
  // Two-byte text may still hold only Latin-1 characters.
  bool is_latin1() const { return is_latin1_; }
  const void* data() const { return data_; }
  std::span<const uint8_t> latin1() const { return {static_cast<const uint8_t*>(data_), length_}; }
  std::span<const char16_t> utf16() const { return {static_cast<const char16_t*>(data_), length_}; }

  char16_t operator[](uint32_t index) const { return is_latin1_ ? latin1()[index] : utf16()[index]; }
  Text slice(uint32_t begin, uint32_t end) const {
    return is_latin1_ ? Text(latin1().data() + begin, end - begin)
                      : Text(utf16().data() + begin, end - begin);
  }

  // Calls `function` with a span of whichever unit the text is stored in.
  template <typename Function>
  decltype(auto) visit(Function&& function) const {
    return is_latin1_ ? function(latin1()) : function(utf16());
  }

  bool fits_latin1() const;
  void copy_to(uint8_t* destination) const;
  void copy_to(char16_t* destination) const;
  // A lone surrogate becomes U+FFFD.
  std::string to_utf8() const;
  // The same for a message, which quotes only the start of a long text.
  std::string abridged() const;
  // Orders by code unit: negative, zero or positive.
  int compare(Text other) const;
  bool operator==(Text other) const;

 private:
  const void* data_ = "";
  uint32_t length_ = 0;
  bool is_latin1_ = true;
};

}  // namespace i6::internal
