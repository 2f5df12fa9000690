// Source maps (ECMA-426). Lines and columns here count from zero.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace i6::internal::explain {

struct SourceMap {
  struct Original {
    std::string name;
    std::string text;  // Empty if it cannot be had.
  };
  struct Position {
    uint32_t line;
    uint32_t column;

    auto operator<=>(const Position&) const = default;
  };
  struct Segment {
    static constexpr uint32_t unmapped = UINT32_MAX;

    Position generated;
    uint32_t original;  // An index in `originals`.
    Position position;
  };

  std::vector<Original> originals;
  std::vector<Segment> segments;  // In order.

  // Adds the `mappings` of a map, or of a section that begins at `start`, whose `sources` are the originals
  // from `first_original` on. Returns false if they are malformed.
  [[nodiscard]] bool add_mappings(std::string_view mappings, Position start, uint32_t first_original);
  // Null if that part of the line comes from nowhere.
  const Segment* find(Position generated) const;
};

// What the script's last `//# sourceMappingURL=` comment names, or nothing.
std::string_view find_source_map_url(std::string_view script);
// The contents of a `data:` URL.
std::optional<std::string> decode_data_url(std::string_view url);
// The path of the file that `url` names in the file at `base`. Nothing if it is no file's URL.
std::optional<std::string> resolve_file_url(std::string_view url, std::string_view base);

}  // namespace i6::internal::explain
