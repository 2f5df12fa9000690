// From the parts of a URL to its serialized text (URL, 4.5), and back.
#include <charconv>

#include "characters.h"
#include "host_parser.h"
#include "url.h"

namespace i6::host::url {
namespace {

// The number of dots in ".", ".." and their escaped forms. Zero for any other segment.
int count_dots(std::string_view segment) {
  constexpr std::string_view escaped_dot = "%2e";
  for (int count = 1; count <= 2; ++count) {
    if (segment.starts_with('.')) {
      segment.remove_prefix(1);
    } else if (equals_in_any_case(segment.substr(0, escaped_dot.size()), escaped_dot)) {
      segment.remove_prefix(escaped_dot.size());
    } else {
      break;
    }
    if (segment.empty()) return count;
  }
  return 0;
}

class Writer {
 public:
  Writer(const Parts& parts, TextBuffer& output) : parts_(parts), output_(output) {}

  // Returns false if the host or the port is not valid.
  bool write_scheme_and_authority() {
    output_.append(parts_.scheme.name);
    if (!parts_.scheme.is_special) {
      for (char& byte : output_.bytes()) byte = to_lower_case(byte);
    }
    layout_.scheme_end = position();
    output_.append(':');
    if (!parts_.host) {
      layout_.username_end = layout_.host_start = layout_.host_end = position();
      return true;
    }
    output_.append("//");
    write_credentials();
    layout_.host_start = position();
    if (!write_host(*parts_.host)) return false;
    layout_.host_end = position();
    return write_port();
  }

  Layout write_rest() {
    layout_.path_start = position();
    if (parts_.opaque_path) {
      write_opaque_path(*parts_.opaque_path);
    } else {
      write_path();
    }
    layout_.query_start = position();
    if (parts_.query) {
      output_.append('?');
      percent_encode(*parts_.query, parts_.scheme.is_special ? special_query_set : query_set, output_);
    }
    layout_.fragment_start = position();
    if (parts_.fragment) {
      output_.append('#');
      percent_encode(*parts_.fragment, fragment_set, output_);
    }
    return layout_;
  }

 private:
  // Text that is too long for this is too long for a string too.
  uint32_t position() const { return static_cast<uint32_t>(output_.size()); }
  std::string_view path() const { return output_.text().substr(layout_.path_start); }

  void write_credentials() {
    layout_.username_end = position();
    if (!parts_.has_credentials()) return;
    percent_encode(parts_.username, userinfo_set, output_);
    layout_.username_end = position();
    if (!parts_.password.empty()) output_.append(':');
    percent_encode(parts_.password, userinfo_set, output_);
    output_.append('@');
  }

  bool write_host(std::string_view host) {
    if (parts_.is_host_serialized || (parts_.scheme.is_file && host.empty())) {
      output_.append(host);
      return true;
    }
    if (!parts_.scheme.is_special) return parse_opaque_host_or_address(host, output_);
    if (!parse_domain_or_address(host, output_)) return false;
    if (parts_.scheme.is_file && output_.text().substr(layout_.host_start) == "localhost")
      output_.truncate(layout_.host_start);
    return true;
  }

  bool write_port() {
    if (parts_.port.empty()) return true;
    const std::optional<uint16_t> port = parse_port(parts_.port);
    if (!port) return false;
    if (port == parts_.scheme.default_port) return true;
    output_.append(':');
    output_.append(std::to_string(*port));
    return true;
  }

  void write_opaque_path(std::string_view text) {
    // A space at the end would be lost once the query and the fragment are removed.
    const bool ends_in_space = text.ends_with(' ');
    percent_encode(text.substr(0, text.size() - (ends_in_space ? 1 : 0)), control_set, output_);
    if (ends_in_space) output_.append("%20");
  }

  void write_path() {
    output_.append(parts_.serialized_path);
    if (parts_.new_segments) write_segments(*parts_.new_segments);
    if (parts_.host || !path().starts_with("//")) return;
    // Or else the path would read as a host.
    constexpr std::string_view guard = "/.";
    output_.append(guard);
    std::ranges::rotate(output_.bytes().subspan(layout_.path_start), output_.bytes().end() - guard.size());
    layout_.path_start += guard.size();
  }

  void write_segments(std::string_view text) {
    if (!parts_.scheme.is_file && !may_have_dot_segment(text)) {
      output_.append('/');
      percent_encode(text, path_set, output_);
      return;
    }
    for (bool is_last = false; !is_last;) {
      const std::string_view segment = text.substr(0, text.find('/'));
      is_last = segment.size() == text.size();
      text.remove_prefix(segment.size() + (is_last ? 0 : 1));
      write_segment(segment, is_last);
      if (!output_.may_go_on(segment.size() + 1)) return;
    }
  }

  static bool may_have_dot_segment(std::string_view text) {
    if (text.starts_with('.') || text.find('%') != std::string_view::npos) return true;
    for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
      if (text[dot - 1] == '/' || dot > chunk_size) return true;
    }
    return false;
  }

  void write_segment(std::string_view segment, bool is_last) {
    const int dots = count_dots(segment);
    if (dots == 2) output_.truncate(layout_.path_start + without_last_segment(path(), parts_.scheme).size());
    if (dots != 0) {
      if (is_last) output_.append('/');
      return;
    }
    const bool is_drive = parts_.scheme.is_file && path().empty() && is_drive_letter(segment);
    output_.append('/');
    if (is_drive) {
      output_.append(segment[0]);
      output_.append(':');
    } else {
      percent_encode(segment, path_set, output_);
    }
  }

  const Parts& parts_;
  TextBuffer& output_;
  Layout layout_{};
};

}  // namespace

std::optional<uint16_t> parse_port(std::string_view digits) {
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return port;
}

bool is_drive_letter(std::string_view segment) {
  return segment.size() == 2 && is_letter(segment[0]) && (segment[1] == ':' || segment[1] == '|');
}

std::string_view without_last_segment(std::string_view serialized_path, const Scheme& scheme) {
  if (serialized_path.empty()) return serialized_path;
  if (scheme.is_file && is_drive_letter(serialized_path.substr(1)) && serialized_path.ends_with(':'))
    return serialized_path;
  return serialized_path.substr(0, serialized_path.rfind('/'));
}

std::optional<Layout> write(const Parts& parts, TextBuffer& output) {
  Writer writer(parts, output);
  if (!writer.write_scheme_and_authority()) return std::nullopt;
  return writer.write_rest();
}

bool can_write(const Parts& parts, TextBuffer& scratch) {
  return Writer(parts, scratch).write_scheme_and_authority();
}

Parts Parts::of(std::string_view serialized, const Layout& layout) {
  const auto between = [&](size_t begin, size_t end) {
    return begin < end && end <= serialized.size() ? serialized.substr(begin, end - begin)
                                                   : std::string_view();
  };
  Parts parts{.scheme = Scheme::named(between(0, layout.scheme_end)), .is_host_serialized = true};
  const size_t authority_start = layout.scheme_end + std::string_view("://").size();
  if (layout.host_start >= authority_start) {
    parts.username = between(authority_start, layout.username_end);
    parts.password = between(layout.username_end + 1, layout.host_start - 1);
    parts.host = between(layout.host_start, layout.host_end);
    parts.port = between(layout.host_end + 1, layout.path_start);
  }
  const std::string_view path = between(layout.path_start, layout.query_start);
  if (parts.host || path.starts_with('/')) {
    parts.serialized_path = path;
  } else {
    parts.opaque_path = path;
  }
  if (layout.query_start < layout.fragment_start)
    parts.query = between(layout.query_start + 1, layout.fragment_start);
  if (layout.fragment_start < serialized.size())
    parts.fragment = between(layout.fragment_start + 1, serialized.size());
  return parts;
}

}  // namespace i6::host::url
