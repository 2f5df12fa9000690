// The files that a report talks about: scripts, or what they were compiled from.
#pragma once

#include <deque>
#include <functional>

#include "inspect/explain/source_map.h"
#include "inspect/profile/recording.h"

namespace i6::internal::explain {

struct Location {
  uint32_t file = 0;
  uint32_t line = 0;    // From 1.
  uint32_t column = 0;  // From 1, in UTF-16 code units.
  const SharedFunction* function = nullptr;

  std::pair<uint32_t, uint32_t> file_and_line() const { return {file, line}; }
};

// Part of a line, without control characters. A long line is clipped around the column.
struct Excerpt {
  std::string before;  // The column.
  std::string rest;
};

class Sources {
 public:
  // Gets the source map at a URL, for a script of this name. An error is a message for the report.
  struct MapOrError {
    std::optional<SourceMap> map;
    std::string error;
  };
  using MapLoader = std::function<MapOrError(std::string_view url, const std::string& script_name)>;

  explicit Sources(MapLoader load_map) : load_map_(std::move(load_map)) {}

  // For a visible place.
  Location locate(profile::Place place);
  Location locate_start(const SharedFunction* function);

  const std::string& name_of(uint32_t file) const { return files_[file].name; }
  uint32_t line_count(uint32_t file) const { return static_cast<uint32_t>(files_[file].line_starts.size()); }
  Excerpt excerpt(const Location& location) const;

  std::vector<std::string> warnings;

 private:
  struct File {
    std::string name;
    std::string text;
    std::vector<size_t> line_starts;
  };
  struct KnownScript {
    uint32_t file;
    std::optional<SourceMap> map;
    std::unordered_map<uint32_t, uint32_t> original_files;
  };

  uint32_t add_file(std::string name, std::string text);
  KnownScript& know(const Script* script);
  Location locate_position(const SharedFunction* function, uint32_t position);

  MapLoader load_map_;
  std::deque<File> files_;
  std::unordered_map<const Script*, KnownScript> scripts_;
};

}  // namespace i6::internal::explain
