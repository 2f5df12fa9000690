// The setters of the URL class (URL, 6.1). Each returns false to leave the URL as it is.
#include "characters.h"
#include "url.h"

namespace i6::host::url {
namespace {

bool can_have_credentials_or_port(const Parts& parts) {
  return parts.host && !parts.host->empty() && !parts.scheme.is_file;
}

// Whatever follows the digits is ignored.
bool take_port(Parts& parts, std::string_view text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  if (!parse_port(digits)) return false;
  parts.port = digits;
  return true;
}

bool set_protocol(Parts& parts, std::span<char> input) {
  const std::string_view text = text_of(remove_tabs_and_newlines(input));
  const size_t length = scheme_length(text);
  if (length == 0 || (length != text.size() && text[length] != ':')) return false;
  const Scheme scheme = Scheme::named(text.substr(0, length));
  if (scheme.is_special != parts.scheme.is_special) return false;
  if (scheme.is_file && (parts.has_credentials() || !parts.port.empty())) return false;
  if (parts.scheme.is_file && parts.host == "") return false;
  parts.scheme = scheme;
  return true;
}

template <std::string_view Parts::* Credential>
bool set_credential(Parts& parts, std::span<char> input) {
  parts.*Credential = text_of(input);
  return can_have_credentials_or_port(parts);
}

enum class Port : uint8_t { IsAllowed, IsRefused };

template <Port Rule>
bool set_host(Parts& parts, std::span<char> input) {
  static constexpr ByteSet ends_of_host = ByteSet().with("/?#");
  std::string_view text = with_plain_slashes(remove_tabs_and_newlines(input), parts.scheme);
  text = text.substr(0, ends_of_host.find_in(text));
  const auto [host, port] = parts.scheme.is_file ? Split{text, std::nullopt} : split_host_and_port(text);
  if (parts.opaque_path || (port && Rule == Port::IsRefused)) return false;
  if (host.empty() && (port || parts.has_credentials() || !parts.port.empty())) return false;
  parts.host = host;
  parts.is_host_serialized = false;
  if (port) take_port(parts, *port);
  return true;
}

bool set_port(Parts& parts, std::span<char> input) {
  if (!can_have_credentials_or_port(parts)) return false;
  if (!input.empty()) return take_port(parts, text_of(remove_tabs_and_newlines(input)));
  parts.port = {};
  return true;
}

bool set_pathname(Parts& parts, std::span<char> input) {
  const std::string_view text = with_plain_slashes(remove_tabs_and_newlines(input), parts.scheme);
  parts.serialized_path = {};
  if (!text.empty() || parts.scheme.is_special || !parts.host)
    parts.new_segments = text.substr(text.starts_with('/') ? 1 : 0);
  return !parts.opaque_path;
}

template <std::optional<std::string_view> Parts::* Suffix, char Delimiter>
bool set_suffix(Parts& parts, std::span<char> input) {
  parts.*Suffix = std::nullopt;
  if (!input.empty())
    parts.*Suffix = text_of(remove_tabs_and_newlines(input.subspan(input[0] == Delimiter ? 1 : 0)));
  return true;
}

struct Setter {
  std::string_view name;
  bool (*run)(Parts&, std::span<char>);
};

constexpr Setter setters[] = {
    {"protocol", set_protocol},
    {"username", set_credential<&Parts::username>},
    {"password", set_credential<&Parts::password>},
    {"host", set_host<Port::IsAllowed>},
    {"hostname", set_host<Port::IsRefused>},
    {"port", set_port},
    {"pathname", set_pathname},
    {"search", set_suffix<&Parts::query, '?'>},
    {"hash", set_suffix<&Parts::fragment, '#'>},
};

}  // namespace

bool change(Parts& parts, std::string_view setter, std::span<char> input) {
  const Setter* found = std::ranges::find(setters, setter, &Setter::name);
  return found != std::end(setters) && found->run(parts, input);
}

}  // namespace i6::host::url
