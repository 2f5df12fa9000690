#include "inspect/explain/sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/explain/words.h"
#include "inspect/profile/names.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal::explain {
namespace {

constexpr size_t max_excerpt_size = 120;

// The size of the line terminator that `text` starts with, or zero.
size_t terminator_size(std::string_view text) {
  if (text[0] == '\r') return text.starts_with("\r\n") ? 2 : 1;
  if (text[0] == '\n') return 1;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

size_t byte_at_column(std::string_view line, uint32_t column) {
  size_t at = 0;
  for (uint32_t units = 1; at < line.size() && units < column;) {
    units += static_cast<uint8_t>(line[at]) >= 0xf0 ? 2 : 1;
    for (++at; at < line.size() && is_continuation(line[at]);) ++at;
  }
  return at;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char byte : text) {
    if (byte == '\t') {
      shown += "  ";
    } else if (byte != '\r' && byte != '\n') {
      shown += static_cast<uint8_t>(byte) < ' ' ? ' ' : byte;
    }
  }
  return shown;
}

}  // namespace

uint32_t Sources::add_file(std::string name, std::string text) {
  File& file = files_.emplace_back(File{std::move(name), std::move(text), {0}});
  const std::string_view all = file.text;
  for (size_t at = 0; at < all.size();) {
    const size_t size = terminator_size(all.substr(at));
    at += std::max<size_t>(size, 1);
    if (size != 0 && at < all.size()) file.line_starts.push_back(at);
  }
  return static_cast<uint32_t>(files_.size() - 1);
}

Sources::KnownScript& Sources::know(const Script* script) {
  const auto [entry, is_new] = scripts_.try_emplace(script);
  KnownScript& known = entry->second;
  if (!is_new) return known;
  known.file = add_file(profile::script_name(script), script->source->to_utf8());
  const File& file = files_[known.file];
  if (const std::string_view url = find_source_map_url(file.text); !url.empty()) {
    MapOrError loaded = load_map_(url, file.name);
    known.map = std::move(loaded.map);
    if (!known.map)
      warnings.push_back(fmt::format("The source map of {} is not used: {}.", file.name, loaded.error));
  }
  return known;
}

Location Sources::locate_position(const SharedFunction* function, uint32_t position) {
  KnownScript& known = know(function->script);
  const Script::Location found = function->script->locate(position);
  const SourceMap::Segment* segment =
      known.map ? known.map->find({found.line - 1, found.column - 1}) : nullptr;
  if (segment == nullptr) return {known.file, found.line, found.column, function};
  const auto [entry, is_new] = known.original_files.try_emplace(segment->original);
  if (is_new) {
    SourceMap::Original& original = known.map->originals[segment->original];
    entry->second = add_file(original.name, std::move(original.text));
  }
  return {entry->second, segment->position.line + 1, segment->position.column + 1, function};
}

Location Sources::locate(profile::Place place) {
  return locate_position(place.function, source_position(place.function, place.offset));
}

Location Sources::locate_start(const SharedFunction* function) {
  return locate_position(function, function->source_start);
}

Excerpt Sources::excerpt(const Location& location) const {
  const File& file = files_[location.file];
  if (location.line > file.line_starts.size()) return {};
  const size_t start = file.line_starts[location.line - 1];
  const size_t end =
      location.line < file.line_starts.size() ? file.line_starts[location.line] : file.text.size();
  const std::string_view line = std::string_view(file.text).substr(start, end - start);
  const size_t column = byte_at_column(line, location.column);
  size_t first = line.size() <= max_excerpt_size ? 0 : column - std::min(column, max_excerpt_size / 2);
  size_t last = std::min(line.size(), first + max_excerpt_size);
  while (first > 0 && is_continuation(line[first])) --first;
  while (last < line.size() && is_continuation(line[last])) ++last;
  return {(first > 0 ? "..." : "") + printable(line.substr(first, column - first)),
          printable(line.substr(column, last - column)) + (last + 1 < line.size() ? "..." : "")};
}

}  // namespace i6::internal::explain
