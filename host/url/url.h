// URLs (the WHATWG URL standard, 4).
//
// A URL is kept as its serialized text and a Layout of it, so that reading a part is taking a slice. To make
// one takes two steps. First the parser (parser.cpp) or a setter (setters.cpp) says which pieces of text its
// Parts come from. Then the writer (writer.cpp) checks, normalizes and encodes them.
//
// The standard's state machine takes one code point at a time. Taking one part at a time gives the same
// results, is quicker, and lets the setters share the steps. All text is UTF-8, and a serialized URL is
// ASCII.
#pragma once

#include "../text_buffer.h"

namespace i6::host::url {

// Positions in a serialized URL, in ascending order. A part that is missing is empty. scripts/url.js reads
// them in this order.
//
//   https://user:password@example.com:8080/a/b?query#fragment
//        |      |         |          |    |   |     `- fragment_start
//        |      |         |          |    |   `- query_start
//        |      |         |          |    `- path_start
//        |      |         |          `- host_end
//        |      |         `- host_start
//        |      `- username_end
//        `- scheme_end
struct Layout {
  uint32_t scheme_end;
  uint32_t username_end;
  uint32_t host_start;
  uint32_t host_end;
  uint32_t path_start;
  uint32_t query_start;
  uint32_t fragment_start;
};

struct Scheme {
  static Scheme named(std::string_view name);

  std::string_view name;  // In any case, unless it is special.
  bool is_special = false;
  bool is_file = false;
  std::optional<uint16_t> default_port = {};
};

// None has its delimiters, and any may still need encoding.
struct Parts {
  static Parts of(std::string_view serialized, const Layout& layout);
  bool has_credentials() const { return !username.empty() || !password.empty(); }

  Scheme scheme;
  std::string_view username = {};
  std::string_view password = {};
  std::optional<std::string_view> host = {};
  bool is_host_serialized = false;
  std::string_view port = {};
  // The path is this, with a slash before each segment, and then the new segments, with slashes between them.
  std::string_view serialized_path = {};
  std::optional<std::string_view> new_segments = {};
  std::optional<std::string_view> opaque_path = {};  // Stands in for both in a URL such as mailto:a@b.
  std::optional<std::string_view> query = {};
  std::optional<std::string_view> fragment = {};
};

// These two return false for failure. The parts refer to `input`, which is changed in place, and to the
// base's text. `base` may be null.
bool parse(std::span<char> input, const Parts* base, Parts& parts);
// A setter of the URL class, by its name.
bool change(Parts& parts, std::string_view setter, std::span<char> input);

// Nothing if the host or the port is not valid. If the output fails, the result is of no use.
std::optional<Layout> write(const Parts& parts, TextBuffer& output);
// Whether `write` would succeed.
bool can_write(const Parts& parts, TextBuffer& scratch);

// Fast paths (serialized.cpp) for a short text, which may be Latin-1. Where they give nothing, the general
// functions decide. The first looks only as far as the path, after which a URL cannot fail to parse.
std::optional<Layout> layout_of_plain_origin(std::string_view text);
std::optional<Layout> layout_if_serialized(std::string_view text);

// The steps that several of those share.

inline std::string_view text_of(std::span<char> bytes) { return {bytes.data(), bytes.size()}; }
std::span<char> remove_tabs_and_newlines(std::span<char> text);
// In a special URL, a backslash is a slash.
std::string_view with_plain_slashes(std::span<char> text, const Scheme& scheme);
// The length of what could be a scheme at the start of the text.
size_t scheme_length(std::string_view text);

struct Split {
  std::string_view before;
  std::optional<std::string_view> after;  // Nothing if there is no separator.
};
Split split_host_and_port(std::string_view text);
std::optional<uint16_t> parse_port(std::string_view digits);

// Such as "C:" or "C|".
bool is_drive_letter(std::string_view segment);
// A file's drive letter stays.
std::string_view without_last_segment(std::string_view serialized_path, const Scheme& scheme);

}  // namespace i6::host::url
