#include "host_parser.h"

#include <arpa/inet.h>

#include <charconv>

#include "characters.h"

namespace i6::host::url {
namespace {

using namespace std::string_view_literals;

constexpr ByteSet forbidden_in_host = ByteSet().with("\0\t\n\r #/:<>?@[\\]^|"sv);
constexpr ByteSet forbidden_in_domain = forbidden_in_host.with_range(0, 0x1f).with("%\x7f");
constexpr ByteSet not_ascii = ByteSet().with_range(0x80, 0xff);
constexpr ByteSet not_in_plain_domain = forbidden_in_domain.with_range(0x80, 0xff).with_range('A', 'Z');

void append_number(uint32_t number, int base, TextBuffer& output) {
  char digits[10];
  output.append({digits, std::to_chars(std::begin(digits), std::end(digits), number, base).ptr});
}

// IPv4.

// A number that is too large for an address comes out as some other such number.
std::optional<uint64_t> parse_ipv4_number(std::string_view text) {
  if (text.empty()) return std::nullopt;
  unsigned base = text[0] == '0' ? 8 : 10;
  if (equals_in_any_case(text.substr(0, 2), "0x")) {
    base = 16;
    text.remove_prefix(2);
  }
  uint64_t number = 0;
  for (const char digit : text) {
    if (digit_value(digit) >= base) return std::nullopt;
    number = std::min((number * base) + digit_value(digit), uint64_t{UINT32_MAX} + 1);
  }
  return number;
}

std::string_view without_final_dot(std::string_view domain) {
  return domain.ends_with('.') ? domain.substr(0, domain.size() - 1) : domain;
}

bool ends_in_number(std::string_view domain) {
  domain = without_final_dot(domain);
  const std::string_view label = domain.substr(domain.rfind('.') + 1);
  if (label.empty() || !is_digit(label[0])) return false;
  return std::ranges::all_of(label, is_digit) || parse_ipv4_number(label);
}

// Each number is one byte, but for the last, which stands for all that are left.
std::optional<uint32_t> parse_ipv4(std::string_view text) {
  text = without_final_dot(text);
  uint64_t address = 0;
  for (int bits_left = 32; bits_left > 0; bits_left -= 8) {
    const size_t dot = text.find('.');
    const std::optional<uint64_t> number = parse_ipv4_number(text.substr(0, dot));
    const int bits = dot == std::string_view::npos ? bits_left : 8;
    if (!number || (*number >> bits) != 0) break;
    address = (address << bits) | *number;
    if (dot == std::string_view::npos) return static_cast<uint32_t>(address);
    text.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

void append_ipv4(uint32_t address, TextBuffer& output) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    append_number((address >> shift) & 0xff, 10, output);
    if (shift != 0) output.append('.');
  }
}

// IPv6.

using Ipv6Address = std::array<uint16_t, 8>;

// The system's `inet_ntop` would write some addresses with dots.
void append_ipv6(const Ipv6Address& pieces, TextBuffer& output) {
  // The first of the longest runs of zeros is left out, if it has two or more.
  size_t gap_start = pieces.size();
  size_t gap_length = 1;
  for (size_t index = 0, run = 0; index < pieces.size(); ++index) {
    run = pieces[index] == 0 ? run + 1 : 0;
    if (run <= gap_length) continue;
    gap_start = index + 1 - run;
    gap_length = run;
  }
  output.append('[');
  for (size_t index = 0; index < pieces.size();) {
    if (index == gap_start) {
      output.append("::");
      index += gap_length;
      continue;
    }
    if (index != 0 && index != gap_start + gap_length) output.append(':');
    append_number(ntohs(pieces[index++]), 16, output);
  }
  output.append(']');
}

bool parse_ipv6_in_brackets(std::string_view text, TextBuffer& output) {
  if (!text.ends_with(']') || text.size() > INET6_ADDRSTRLEN + 2 || text.find('\0') != std::string_view::npos)
    return false;
  Ipv6Address pieces;
  if (inet_pton(AF_INET6, std::string(text.substr(1, text.size() - 2)).c_str(), pieces.data()) != 1)
    return false;
  append_ipv6(pieces, output);
  return true;
}

// Domains.

// Appends a domain that may have escapes, capitals or characters beyond ASCII.
bool normalize_domain(std::string_view text, TextBuffer& output) {
  const size_t start = output.size();
  percent_decode(text, output);
  // An ASCII name stands even if a label that starts with "xn--" is no valid Punycode.
  if (not_ascii.occurs_in(output.text().substr(start))) {
    const Result<std::optional<std::string>> ascii = domain_to_ascii(output.text().substr(start));
    if (!ascii) output.fail(ascii.error());
    if (!ascii || !*ascii) return false;
    output.truncate(start);
    output.append(**ascii);
  }
  for (char& byte : output.bytes().subspan(start)) byte = to_lower_case(byte);
  return !forbidden_in_domain.occurs_in(output.text().substr(start));
}

}  // namespace

bool parse_domain_or_address(std::string_view text, TextBuffer& output) {
  if (text.starts_with('[')) return parse_ipv6_in_brackets(text, output);
  const size_t start = output.size();
  if (!not_in_plain_domain.occurs_in(text)) {
    output.append(text);
  } else if (!normalize_domain(text, output)) {
    return false;
  }
  const std::string_view domain = output.text().substr(start);
  if (!ends_in_number(domain)) return !domain.empty();
  const std::optional<uint32_t> address = parse_ipv4(domain);
  if (!address) return false;
  output.truncate(start);
  append_ipv4(*address, output);
  return true;
}

bool parse_opaque_host_or_address(std::string_view text, TextBuffer& output) {
  if (text.starts_with('[')) return parse_ipv6_in_brackets(text, output);
  if (forbidden_in_host.occurs_in(text)) return false;
  percent_encode(text, control_set, output);
  return true;
}

}  // namespace i6::host::url
