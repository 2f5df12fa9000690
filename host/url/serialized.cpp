// The fast path for the usual URL: one of the web that is serialized already, and so needs only its layout.
#include "characters.h"
#include "url.h"

namespace i6::host::url {
namespace {

constexpr ByteSet not_in_name = ByteSet().with_range('a', 'z').with_range('0', '9').with("-._").complement();
constexpr ByteSet needs_care_in_path = path_set.with("\\.%");

// The end of a run of bytes that are not in the set.
uint32_t skip(std::string_view text, uint32_t position, const ByteSet& set) {
  return position + static_cast<uint32_t>(set.find_in(text.substr(position)));
}

// Stops at whatever may need a change, such as a segment that starts with a dot or an escape.
uint32_t skip_plain_path(std::string_view text, uint32_t position) {
  while (true) {
    position = skip(text, position, needs_care_in_path);
    const bool is_dot_or_escape = position < text.size() && (text[position] == '.' || text[position] == '%');
    if (!is_dot_or_escape || text[position - 1] == '/') return position;
    ++position;
  }
}

}  // namespace

std::optional<Layout> layout_of_plain_origin(std::string_view text) {
  const uint32_t scheme_end = text.starts_with("https://") ? 5 : 4;
  if (scheme_end == 4 && !text.starts_with("http://")) return std::nullopt;
  const uint32_t host_start = scheme_end + 3;
  const uint32_t host_end = skip(text, host_start, not_in_name);
  if (host_end == text.size() || text[host_end] != '/') return std::nullopt;
  // A last label that starts with a letter is no number, so the host is no address.
  uint32_t last_label = host_end;
  while (last_label > host_start && text[last_label - 1] != '.') --last_label;
  if (!is_letter(text[last_label])) return std::nullopt;
  return Layout{.scheme_end = scheme_end,
                .username_end = host_start,
                .host_start = host_start,
                .host_end = host_end,
                .path_start = host_end};
}

std::optional<Layout> layout_if_serialized(std::string_view text) {
  std::optional<Layout> layout = layout_of_plain_origin(text);
  if (!layout) return std::nullopt;
  uint32_t position = skip_plain_path(text, layout->path_start);
  layout->query_start = position;
  if (text.substr(position).starts_with('?')) position = skip(text, position + 1, special_query_set);
  layout->fragment_start = position;
  if (text.substr(position).starts_with('#')) position = skip(text, position + 1, fragment_set);
  if (position != text.size()) return std::nullopt;
  return layout;
}

}  // namespace i6::host::url
