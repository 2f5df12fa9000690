// The formats of the tables that tools/unicode/generate.mjs writes. Read them through unicode.h and
// code_point_set.h.
//
// No table holds a pointer, so none is touched, or even paged in, before its first use.
#pragma once

#include <cstdint>
#include <span>

namespace i6::internal::unicode_tables {

// Sets that are searched in place, as the ascending code points at which membership changes.
std::span<const char32_t> id_start();
std::span<const char32_t> id_continue();
std::span<const char32_t> cased();
std::span<const char32_t> case_ignorable();

// Many scripts alternate capital and small letters, so a run has one distance to the mapped character for
// even offsets from `first` and one for odd offsets.
struct MappingRun {
  char32_t first;
  char32_t last;
  int32_t deltas[2];

  char32_t map(char32_t point) const { return point + deltas[(point - first) % 2]; }
};

std::span<const MappingRun> lower_case();
std::span<const MappingRun> upper_case();
// These map a character to the next one that equals it when case is ignored.
std::span<const MappingRun> folding_cycles();
std::span<const MappingRun> upper_case_cycles();

struct Expansion {
  char16_t from;
  char16_t to[3];  // Padded with zeros.
};

std::span<const Expansion> upper_case_expansions();

enum class PropertyKind : uint8_t { Binary, GeneralCategory, Script, ScriptExtensions, Strings };

// `property_data` holds numbers at seven bits to a byte, lowest first, with the top bit set where more
// follow. A set of code points is the distances between its boundaries. A set of strings has, for each, the
// length of the prefix it shares with the one before, the length of the rest, and the rest.
struct Property {
  char names[41];  // Separated by spaces.
  PropertyKind kind;
  uint16_t size;
  uint32_t offset;
};

std::span<const Property> properties();
std::span<const uint8_t> property_data();

}  // namespace i6::internal::unicode_tables
