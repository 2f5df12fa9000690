#include "characters.h"

namespace i6::host::url {
namespace {

constexpr std::string_view hex_digits = "0123456789ABCDEF";

// Copies the bytes that are not in the set. At each that is, `replace(rest)` writes what stands for it, and
// returns the number of bytes that it has taken.
template <typename Replace>
void replace_members(std::string_view text, const ByteSet& set, TextBuffer& output, Replace replace) {
  while (!text.empty()) {
    size_t taken = set.find_in(text.substr(0, chunk_size));
    output.append(text.substr(0, taken));
    if (taken < text.size() && set.has(text[taken])) taken += replace(text.substr(taken));
    text.remove_prefix(taken);
    if (!output.may_go_on(taken)) return;
  }
}

}  // namespace

void percent_encode(std::string_view text, const ByteSet& set, TextBuffer& output, Spaces spaces) {
  replace_members(text, set, output, [&](std::string_view rest) {
    const auto byte = static_cast<uint8_t>(rest[0]);
    if (byte == ' ' && spaces == Spaces::ArePluses) {
      output.append('+');
    } else {
      const char escape[] = {'%', hex_digits[byte / hex_digits.size()], hex_digits[byte % hex_digits.size()]};
      output.append({escape, sizeof(escape)});
    }
    return 1;
  });
}

void percent_decode(std::string_view text, TextBuffer& output, Spaces spaces) {
  static constexpr ByteSet markers = ByteSet().with("%+");
  replace_members(text, markers, output, [&](std::string_view rest) {
    const bool is_escape = rest[0] == '%' && rest.size() >= 3 && digit_value(rest[1]) < hex_digits.size() &&
                           digit_value(rest[2]) < hex_digits.size();
    if (!is_escape) {
      output.append(rest[0] == '+' && spaces == Spaces::ArePluses ? ' ' : rest[0]);
      return 1;
    }
    output.append(static_cast<char>((digit_value(rest[1]) * hex_digits.size()) + digit_value(rest[2])));
    return 3;
  });
}

}  // namespace i6::host::url
