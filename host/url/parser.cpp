// The basic URL parser (URL, 4.4), as far as it finds the parts.
#include "characters.h"
#include "url.h"

namespace i6::host::url {
namespace {

constexpr size_t npos = std::string_view::npos;

constexpr Scheme special_schemes[] = {
    {.name = "https", .is_special = true, .default_port = 443},
    {.name = "http", .is_special = true, .default_port = 80},
    {.name = "file", .is_special = true, .is_file = true},
    {.name = "wss", .is_special = true, .default_port = 443},
    {.name = "ws", .is_special = true, .default_port = 80},
    {.name = "ftp", .is_special = true, .default_port = 21},
};

Split split_at(std::string_view text, size_t separator) {
  if (separator == npos) return {text, std::nullopt};
  return {text.substr(0, separator), text.substr(separator + 1)};
}
Split split_once(std::string_view text, char separator) { return split_at(text, text.find(separator)); }

std::span<char> trim_controls_and_spaces(std::span<char> text) {
  while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ') text = text.subspan(1);
  while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ') text = text.first(text.size() - 1);
  return text;
}

bool starts_with_drive_letter(std::string_view segments) {
  return is_drive_letter(split_once(segments, '/').before);
}

// `text` is what follows the two slashes.
bool parse_authority_and_path(std::string_view text, Parts& parts) {
  if (parts.scheme.is_special) text.remove_prefix(std::min(text.find_first_not_of('/'), text.size()));
  const auto [authority, path] = split_once(text, '/');
  std::string_view host_and_port = authority;
  if (authority.find('@') != npos) {
    const auto [credentials, rest] = split_at(authority, authority.rfind('@'));
    const auto [username, password] = split_once(credentials, ':');
    parts.username = username;
    parts.password = password.value_or("");
    host_and_port = *rest;
  }
  const auto [host, port] = split_host_and_port(host_and_port);
  parts.host = host;
  parts.port = port.value_or("");
  if (path || parts.scheme.is_special) parts.new_segments = path.value_or("");
  return !host.empty() || authority.empty();
}

void inherit_authority(const Parts& base, Parts& parts) {
  parts.username = base.username;
  parts.password = base.password;
  parts.host = base.host;
  parts.is_host_serialized = true;
  parts.port = base.port;
}

void parse_relative_path(std::string_view text, const Parts& base, Parts& parts) {
  if (text.empty()) {
    parts.serialized_path = base.serialized_path;
    if (!parts.query) parts.query = base.query;
    return;
  }
  if (!parts.scheme.is_file || !starts_with_drive_letter(text))
    parts.serialized_path = without_last_segment(base.serialized_path, parts.scheme);
  parts.new_segments = text;
}

void parse_file(std::string_view text, const Parts* base, Parts& parts) {
  parts.host = "";
  if (text.starts_with("//")) {
    const auto [host, path] = split_once(text.substr(2), '/');
    if (!is_drive_letter(host)) parts.host = host;
    parts.new_segments = is_drive_letter(host) ? text.substr(2) : path.value_or("");
    return;
  }
  if (base == nullptr) {
    parts.new_segments = text.substr(text.starts_with('/') ? 1 : 0);
    return;
  }
  inherit_authority(*base, parts);
  if (!text.starts_with('/')) return parse_relative_path(text, *base, parts);
  parts.new_segments = text.substr(1);
  // A path from the root stays on the base's drive, unless it names one itself.
  if (starts_with_drive_letter(base->serialized_path.substr(1)) && !starts_with_drive_letter(text.substr(1)))
    parts.serialized_path = base->serialized_path.substr(0, std::string_view("/C:").size());
}

// `text` is what lies between the scheme and the query, and `base` one that it may be relative to.
bool parse_hierarchy(std::string_view text, const Parts* base, Parts& parts) {
  if (parts.scheme.is_file) {
    parse_file(text, base, parts);
    return true;
  }
  if (text.starts_with("//")) return parse_authority_and_path(text.substr(2), parts);
  if (parts.scheme.is_special && base == nullptr) return parse_authority_and_path(text, parts);
  if (base != nullptr) inherit_authority(*base, parts);
  if (base != nullptr && !text.starts_with('/')) {
    parse_relative_path(text, *base, parts);
  } else {
    parts.new_segments = text.substr(1);
  }
  return true;
}

bool parse_with_scheme(std::span<char> rest, const Parts* base, Parts& parts) {
  const std::string_view text = with_plain_slashes(rest, parts.scheme);
  if (!parts.scheme.is_special && !text.starts_with('/')) {
    parts.opaque_path = text;
    return true;
  }
  const bool may_be_relative =
      base != nullptr && parts.scheme.is_special && parts.scheme.name == base->scheme.name;
  return parse_hierarchy(text, may_be_relative ? base : nullptr, parts);
}

bool parse_without_scheme(std::span<char> text, const Parts& base, Parts& parts) {
  parts.scheme = base.scheme;
  if (!base.opaque_path) return parse_hierarchy(with_plain_slashes(text, parts.scheme), &base, parts);
  const bool is_only_fragment = text.empty() && !parts.query && parts.fragment;
  parts.opaque_path = base.opaque_path;
  parts.query = base.query;
  return is_only_fragment;
}

}  // namespace

Scheme Scheme::named(std::string_view name) {
  for (const Scheme& special : special_schemes) {
    if (equals_in_any_case(name, special.name)) return special;
  }
  return {.name = name};
}

std::span<char> remove_tabs_and_newlines(std::span<char> text) {
  // With no early exit, this vectorizes.
  uint8_t lowest = UINT8_MAX;
  for (const char byte : text) lowest = std::min(lowest, static_cast<uint8_t>(byte));
  if (lowest > '\r') return text;
  const auto is_removed = [](char byte) { return byte == '\t' || byte == '\n' || byte == '\r'; };
  return {text.begin(), std::ranges::remove_if(text, is_removed).begin()};
}

std::string_view with_plain_slashes(std::span<char> text, const Scheme& scheme) {
  if (scheme.is_special && text_of(text).find('\\') != npos) std::ranges::replace(text, '\\', '/');
  return text_of(text);
}

size_t scheme_length(std::string_view text) {
  static constexpr ByteSet in_scheme =
      ByteSet().with_range('a', 'z').with_range('A', 'Z').with_range('0', '9').with("+-.");
  if (text.empty() || !is_letter(text[0])) return 0;
  return std::ranges::find_if_not(text, [](char byte) { return in_scheme.has(byte); }) - text.begin();
}

// A colon between brackets belongs to an IPv6 address.
Split split_host_and_port(std::string_view text) {
  return split_at(text, text.find(':', text.starts_with('[') ? text.find(']') : 0));
}

bool parse(std::span<char> input, const Parts* base, Parts& parts) {
  input = remove_tabs_and_newlines(trim_controls_and_spaces(input));
  const auto [before_fragment, fragment] = split_once(text_of(input), '#');
  const auto [before_query, query] = split_once(before_fragment, '?');
  parts.query = query;
  parts.fragment = fragment;
  input = input.first(before_query.size());

  const size_t colon = scheme_length(before_query);
  if (colon != 0 && before_query.substr(colon).starts_with(':')) {
    parts.scheme = Scheme::named(before_query.substr(0, colon));
    return parse_with_scheme(input.subspan(colon + 1), base, parts);
  }
  return base != nullptr && parse_without_scheme(input, *base, parts);
}

}  // namespace i6::host::url
